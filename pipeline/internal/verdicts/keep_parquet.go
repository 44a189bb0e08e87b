package verdicts

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/apache/arrow-go/v18/parquet"
	"github.com/apache/arrow-go/v18/parquet/compress"
	"github.com/apache/arrow-go/v18/parquet/file"
	"github.com/apache/arrow-go/v18/parquet/schema"
)

// copyParquet copies the chosen rows of a table that has been decided. It goes
// column by column, below the level of types, so any schema comes through as it is.
func (k *Keeper) copyParquet(ctx context.Context, from *file.Reader) (err error) {
	defer func() {
		if cause := recover(); cause != nil { // the library's way with a damaged file
			err = fmt.Errorf("the Parquet file is damaged: %v", cause)
		}
	}()
	meta := from.MetaData()
	if k.parquet == nil {
		properties := parquet.NewWriterProperties(parquet.WithCompression(compress.Codecs.Zstd), parquet.WithCompressionLevel(1))
		k.parquet, err = file.NewParquetWriterWithError(k.out, meta.Schema.Root(), file.WithWriterProps(properties), file.WithWriteMetadata(meta.KeyValueMetadata()))
		if err != nil {
			return err
		}
	} else if !k.parquet.Schema.Equals(meta.Schema) {
		return k.unlike()
	}
	rest := k.chosen
	k.chosen = nil
	for i := range from.NumRowGroups() {
		group := from.RowGroup(i)
		chosen := rest[:group.NumRows()]
		if rest = rest[len(chosen):]; !slices.Contains(chosen, true) {
			continue
		}
		to, err := k.parquet.AppendRowGroupChecked()
		if err != nil {
			return err
		}
		for c := range group.NumColumns() {
			if err := cmp.Or(copyColumn(group, c, to, chosen), ctx.Err()); err != nil {
				return fmt.Errorf("column %q: %w", meta.Schema.Column(c).Path(), err)
			}
		}
		if err := to.Close(); err != nil {
			return err
		}
	}
	return nil
}

func copyColumn(group *file.RowGroupReader, column int, into file.SerialRowGroupWriter, chosen []bool) error {
	from, err := group.Column(column)
	if err != nil {
		return err
	}
	to, err := into.NextColumn()
	if err != nil {
		return err
	}
	switch r := from.(type) {
	case *file.BooleanColumnChunkReader:
		return copyValues(r.ReadBatch, to.(*file.BooleanColumnChunkWriter).WriteBatch, r.Descriptor(), chosen)
	case *file.Int32ColumnChunkReader:
		return copyValues(r.ReadBatch, to.(*file.Int32ColumnChunkWriter).WriteBatch, r.Descriptor(), chosen)
	case *file.Int64ColumnChunkReader:
		return copyValues(r.ReadBatch, to.(*file.Int64ColumnChunkWriter).WriteBatch, r.Descriptor(), chosen)
	case *file.Int96ColumnChunkReader:
		return copyValues(r.ReadBatch, to.(*file.Int96ColumnChunkWriter).WriteBatch, r.Descriptor(), chosen)
	case *file.Float32ColumnChunkReader:
		return copyValues(r.ReadBatch, to.(*file.Float32ColumnChunkWriter).WriteBatch, r.Descriptor(), chosen)
	case *file.Float64ColumnChunkReader:
		return copyValues(r.ReadBatch, to.(*file.Float64ColumnChunkWriter).WriteBatch, r.Descriptor(), chosen)
	case *file.ByteArrayColumnChunkReader:
		return copyValues(r.ReadBatch, to.(*file.ByteArrayColumnChunkWriter).WriteBatch, r.Descriptor(), chosen)
	case *file.FixedLenByteArrayColumnChunkReader:
		return copyValues(r.ReadBatch, to.(*file.FixedLenByteArrayColumnChunkWriter).WriteBatch, r.Descriptor(), chosen)
	}
	return fmt.Errorf("the type %s is not known", from.Type())
}

// copyValues filters a column by its levels: repetition 0 starts a row, and the
// highest definition marks a value that is not null.
func copyValues[T any](read func(int64, []T, []int16, []int16) (int64, int, error), write func([]T, []int16, []int16) (int64, error), column *schema.Column, chosen []bool) error {
	const atOnce = 256 // each value may be a whole document
	values, defined, repeated := make([]T, atOnce), make([]int16, atOnce), make([]int16, atOnce)
	for row := -1; ; {
		levels, _, err := read(atOnce, values, defined, repeated)
		if err != nil {
			return err
		}
		if levels == 0 && row+1 != len(chosen) {
			return errors.New("it ends early")
		} else if levels == 0 {
			return nil
		}
		keptLevels, keptValues, value := 0, 0, 0
		for level := range levels {
			if repeated[level] == 0 {
				row++
			}
			if defined[level] == column.MaxDefinitionLevel() {
				if chosen[row] {
					values[keptValues] = values[value]
					keptValues++
				}
				value++
			}
			if chosen[row] {
				defined[keptLevels], repeated[keptLevels] = defined[level], repeated[level]
				keptLevels++
			}
		}
		if keptLevels == 0 {
			continue
		}
		if _, err := write(values[:keptValues], defined[:keptLevels], repeated[:keptLevels]); err != nil {
			return err
		}
	}
}
