package dataset

import (
	"fmt"
	"slices"

	"github.com/apache/arrow-go/v18/parquet"
	"github.com/apache/arrow-go/v18/parquet/metadata"
	"github.com/apache/arrow-go/v18/parquet/schema"

	"github.com/robotscensus/robotscensus/internal/input"
)

// A sharedSchema holds the rows of all the Parquet shards that were added to it.
// It has the first one's order of columns.
type sharedSchema struct {
	root *schema.GroupNode
	// Writers describe the columns again in the metadata, and readers believe
	// them. So it is taken only from a shard that has just these columns.
	metadata metadata.KeyValueMetadata
}

func (s *sharedSchema) add(t *input.Table) error {
	meta := t.ParquetFile().MetaData()
	shard, err := partitionedRoot(t)
	if err != nil {
		return err
	}
	merged := shard
	if s.root != nil {
		if merged, err = mergeGroups(s.root, shard, s.root.RepetitionType()); err != nil {
			return err
		}
	}
	switch {
	case s.metadata != nil && sameFields(merged, s.root):
	case sameFields(merged, meta.Schema.Root()):
		s.metadata = meta.KeyValueMetadata()
	default:
		s.metadata = nil
	}
	s.root = merged
	return nil
}

// partitionedRoot is a shard's own columns, and then its partitions as text.
func partitionedRoot(t *input.Table) (*schema.GroupNode, error) {
	root := t.ParquetFile().MetaData().Schema.Root()
	fields := fieldsOf(root)
	for _, p := range partitionsOf(t.Path, namesOf(root)) {
		field, err := schema.NewPrimitiveNodeLogical(p.name, parquet.Repetitions.Optional, schema.StringLogicalType{}, parquet.Types.ByteArray, -1, -1)
		if err != nil {
			return nil, err
		}
		fields = append(fields, field)
	}
	return schema.NewGroupNode(root.Name(), root.RepetitionType(), fields, -1)
}

func mergeGroups(a, b *schema.GroupNode, repetition parquet.Repetition) (*schema.GroupNode, error) {
	order, err := matchColumns(namesOf(a), namesOf(b))
	if err != nil {
		return nil, err
	}
	fields := fieldsOf(a)
	for i, place := range order {
		if fields[i], err = mergeNodes(fields[i], b.Field(place)); err != nil {
			return nil, err
		}
	}
	if a.LogicalType().IsNone() { // which NewGroupNodeLogical refuses
		return schema.NewGroupNodeConverted(a.Name(), repetition, fields, a.ConvertedType(), a.FieldID())
	}
	return schema.NewGroupNodeLogical(a.Name(), repetition, fields, a.LogicalType(), a.FieldID())
}

// mergeNodes gives a field that holds the values of both. It may be null if either may.
func mergeNodes(a, b schema.Node) (schema.Node, error) {
	if a.Equals(b) {
		return a, nil
	}
	repetition := a.RepetitionType()
	if repetition != b.RepetitionType() {
		repetition = parquet.Repetitions.Optional
	}
	if hasNullType(a) {
		a = b
	} else if hasNullType(b) && !isRepeated(a) {
		b = a
	}
	if isRepeated(a) == (repetition == parquet.Repetitions.Repeated) && isRepeated(a) == isRepeated(b) && typeOf(a) == typeOf(b) {
		switch a := a.(type) {
		case *schema.GroupNode:
			return mergeGroups(a, b.(*schema.GroupNode), repetition)
		case *schema.PrimitiveNode:
			return schema.NewPrimitiveNodeLogical(a.Name(), repetition, a.LogicalType(), a.PhysicalType(), a.TypeLength(), a.FieldID())
		}
	}
	return nil, fmt.Errorf("its column %.60q is %s, not %s", a.Name(), typeOf(b), typeOf(a))
}

// hasNullType knows the column that pyarrow writes where a shard has no value to tell a type by.
func hasNullType(n schema.Node) bool {
	return n.Type() == schema.Primitive && n.LogicalType().Equals(schema.NullLogicalType{}) && n.RepetitionType() == parquet.Repetitions.Optional
}

func isRepeated(n schema.Node) bool { return n.RepetitionType() == parquet.Repetitions.Repeated }

// typeOf spells all of a node's own type, so that it can be compared as well as shown.
func typeOf(n schema.Node) string {
	text := "a group"
	if leaf, ok := n.(*schema.PrimitiveNode); ok {
		if text = leaf.PhysicalType().String(); leaf.PhysicalType() == parquet.Types.FixedLenByteArray {
			text += fmt.Sprintf("(%d)", leaf.TypeLength())
		}
	}
	if !n.LogicalType().IsNone() {
		text += " as " + n.LogicalType().String()
	}
	if isRepeated(n) {
		text += ", repeated"
	}
	return text
}

func fieldsOf(group *schema.GroupNode) (fields schema.FieldList) {
	for i := range group.NumFields() {
		fields = append(fields, group.Field(i))
	}
	return fields
}

func namesOf(group *schema.GroupNode) (names []string) {
	for _, field := range fieldsOf(group) {
		names = append(names, field.Name())
	}
	return names
}

func sameFields(a, b *schema.GroupNode) bool {
	return slices.EqualFunc(fieldsOf(a), fieldsOf(b), schema.Node.Equals)
}

// A columnSource says where a shard has the values of one column of the output.
type columnSource struct {
	column int // among the shard's own columns, and then its partitions
	// levels has the output's definition level for each of the shard's. A level
	// counts the fields on the column's path that may be absent and are not.
	levels []int16
}

// sourcesOf gives a source for each column of out, which mergeGroups made with shard.
func sourcesOf(out, shard *schema.GroupNode, at columnSource) (sources []columnSource) {
	order, _ := matchColumns(namesOf(out), namesOf(shard))
	starts := []int{at.column}
	for i, field := range fieldsOf(shard) {
		starts = append(starts, starts[i]+countColumns(field))
	}
	for i, place := range order {
		to, from := out.Field(i), shard.Field(place)
		source := columnSource{starts[place], slices.Clone(at.levels)}
		last := len(source.levels) - 1
		switch {
		case from.RepetitionType() != parquet.Repetitions.Required:
			source.levels = append(source.levels, source.levels[last]+1)
		case to.RepetitionType() != parquet.Repetitions.Required:
			source.levels[last]++
		}
		if group, ok := from.(*schema.GroupNode); ok {
			sources = append(sources, sourcesOf(to.(*schema.GroupNode), group, source)...)
		} else { // a null type may stand for a whole group
			sources = append(sources, slices.Repeat([]columnSource{source}, countColumns(to))...)
		}
	}
	return sources
}

func countColumns(n schema.Node) (count int) {
	group, ok := n.(*schema.GroupNode)
	if !ok {
		return 1
	}
	for _, field := range fieldsOf(group) {
		count += countColumns(field)
	}
	return count
}
