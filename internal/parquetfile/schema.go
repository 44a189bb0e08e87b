package parquetfile

import (
	"bytes"
	"encoding/base64"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/ipc"
	"github.com/apache/arrow-go/v18/parquet"
	"github.com/apache/arrow-go/v18/parquet/metadata"
	"github.com/apache/arrow-go/v18/parquet/schema"

	"github.com/robotscensus/robotscensus/internal/store"
)

// Table is the shape of a file.
type Table struct {
	Description string
	Fields      []Field // no two of one name
}

// Field is a column of a file.
type Field struct {
	store.Column
	Decimal bool // a Numeric whose values were found to fit one; any other is text
	Scale   int
}

// DecimalDigits is the most that a Decimal holds, on both sides of the point together.
const DecimalDigits = 38

const decimalBytes = 16

type fieldType struct {
	physical parquet.Type
	logical  schema.LogicalType
	arrow    arrow.DataType
}

var fieldTypes = map[store.Kind]fieldType{
	store.Boolean:   {parquet.Types.Boolean, schema.NoLogicalType{}, arrow.FixedWidthTypes.Boolean},
	store.Bytes:     {parquet.Types.ByteArray, schema.NoLogicalType{}, arrow.BinaryTypes.Binary},
	store.Int16:     {parquet.Types.Int32, schema.NewIntLogicalType(16, true), arrow.PrimitiveTypes.Int16},
	store.Int32:     {parquet.Types.Int32, schema.NoLogicalType{}, arrow.PrimitiveTypes.Int32},
	store.Int64:     {parquet.Types.Int64, schema.NoLogicalType{}, arrow.PrimitiveTypes.Int64},
	store.Float32:   {parquet.Types.Float, schema.NoLogicalType{}, arrow.PrimitiveTypes.Float32},
	store.Float64:   {parquet.Types.Double, schema.NoLogicalType{}, arrow.PrimitiveTypes.Float64},
	store.Date:      {parquet.Types.Int32, schema.DateLogicalType{}, arrow.FixedWidthTypes.Date32},
	store.Timestamp: {parquet.Types.Int64, schema.NewTimestampLogicalType(false, schema.TimeUnitMicros), &arrow.TimestampType{Unit: arrow.Microsecond}},
	store.Instant:   {parquet.Types.Int64, schema.NewTimestampLogicalType(true, schema.TimeUnitMicros), arrow.FixedWidthTypes.Timestamp_us},
}

func (f Field) isText() bool {
	_, typed := fieldTypes[f.Kind]
	return !typed && !f.Decimal
}

// valueType is the type of the field, or of a list's elements.
func (f Field) valueType() fieldType {
	switch {
	case f.Decimal:
		return fieldType{parquet.Types.FixedLenByteArray, schema.NewDecimalLogicalType(DecimalDigits, int32(f.Scale)),
			&arrow.Decimal128Type{Precision: DecimalDigits, Scale: int32(f.Scale)}}
	case f.isText():
		return fieldType{parquet.Types.ByteArray, schema.StringLogicalType{}, arrow.BinaryTypes.String}
	}
	return fieldTypes[f.Kind]
}

func (t Table) schema() (*schema.GroupNode, error) {
	const noID = -1
	nodes := make(schema.FieldList, len(t.Fields))
	for i, f := range t.Fields {
		name, length := f.Name, -1
		if f.List {
			name = "element"
		}
		if f.Decimal {
			length = decimalBytes
		}
		var err error
		nodes[i], err = schema.NewPrimitiveNodeLogical(name, parquet.Repetitions.Optional, f.valueType().logical, f.valueType().physical, length, noID)
		if f.List && err == nil {
			nodes[i], err = schema.ListOfWithName(f.Name, nodes[i], parquet.Repetitions.Optional, noID)
		}
		if err != nil {
			return nil, err
		}
	}
	return schema.NewGroupNode("schema", parquet.Repetitions.Required, nodes, noID)
}

// descriptions gives each one twice: Arrow's readers find it on its field,
// and the others can read only the file's own keys.
func (t Table) descriptions() (metadata.KeyValueMetadata, error) {
	const key = "description"
	pairs := metadata.NewKeyValueMetadata()
	if t.Description == "" {
		return pairs, nil
	}
	keys, values := []string{key}, []string{t.Description}
	fields := make([]arrow.Field, len(t.Fields))
	for i, f := range t.Fields {
		keys, values = append(keys, key+":"+f.Name), append(values, f.Description)
		fields[i] = arrow.Field{Name: f.Name, Type: f.valueType().arrow, Nullable: true, Metadata: arrow.NewMetadata([]string{key}, []string{f.Description})}
		if f.List {
			fields[i].Type = arrow.ListOfField(arrow.Field{Name: "element", Type: fields[i].Type, Nullable: true})
		}
	}
	var encoded bytes.Buffer
	err := ipc.NewWriter(&encoded, ipc.WithSchema(arrow.NewSchema(fields, new(arrow.NewMetadata(keys, values))))).Close()
	keys, values = append(keys, "ARROW:schema"), append(values, base64.StdEncoding.EncodeToString(encoded.Bytes()))
	for i := 0; err == nil && i < len(keys); i++ {
		err = pairs.Append(keys[i], values[i])
	}
	return pairs, err
}
