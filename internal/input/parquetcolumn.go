package input

import (
	"cmp"
	"io"
	"math/big"
	"strconv"
	"time"

	"github.com/apache/arrow-go/v18/parquet"
	"github.com/apache/arrow-go/v18/parquet/file"
	"github.com/apache/arrow-go/v18/parquet/schema"
)

// parquetBatch is small, since each value may be a whole file.
const parquetBatch = 64

// A columnCursor reads one column of a row group as text. Each value has two
// levels: one says whether it is null, the other whether it starts a row.
type columnCursor struct {
	chunk             file.ColumnChunkReader
	column            *schema.Column
	readBatch         func() (levels int64, err error)
	text              func(value int) string
	defined, repeated [parquetBatch]int16
	level, levels     int
	value             int
}

func newColumnCursor(chunk file.ColumnChunkReader) *columnCursor {
	c := &columnCursor{chunk: chunk, column: chunk.Descriptor()}
	logical := c.column.LogicalType()
	switch r := chunk.(type) {
	case *file.BooleanColumnChunkReader:
		bind(c, r.ReadBatch, strconv.FormatBool)
	case *file.Int32ColumnChunkReader:
		bind(c, r.ReadBatch, func(v int32) string { return integerText(int64(v), 32, logical) })
	case *file.Int64ColumnChunkReader:
		bind(c, r.ReadBatch, func(v int64) string { return integerText(v, 64, logical) })
	case *file.Int96ColumnChunkReader:
		bind(c, r.ReadBatch, func(v parquet.Int96) string { return timeText(v.ToTime()) })
	case *file.Float32ColumnChunkReader:
		bind(c, r.ReadBatch, func(v float32) string { return strconv.FormatFloat(float64(v), 'f', -1, 32) })
	case *file.Float64ColumnChunkReader:
		bind(c, r.ReadBatch, func(v float64) string { return strconv.FormatFloat(v, 'f', -1, 64) })
	case *file.ByteArrayColumnChunkReader:
		bind(c, r.ReadBatch, func(v parquet.ByteArray) string { return bytesText(v, logical) })
	case *file.FixedLenByteArrayColumnChunkReader:
		bind(c, r.ReadBatch, func(v parquet.FixedLenByteArray) string { return bytesText(v, logical) })
	}
	return c
}

func bind[T any](c *columnCursor, read func(int64, []T, []int16, []int16) (int64, int, error), text func(T) string) {
	values := make([]T, parquetBatch)
	c.text = func(i int) string { return text(values[i]) }
	c.readBatch = func() (int64, error) {
		levels, _, err := read(parquetBatch, values, c.defined[:], c.repeated[:])
		return levels, err
	}
}

// readRow adds the next row's value, or the elements of its list.
func (c *columnCursor) readRow(r *Row, column int) error {
	for first := true; first || c.column.MaxRepetitionLevel() > 0; first = false {
		if c.level == c.levels {
			levels, err := c.readBatch()
			c.level, c.levels, c.value = 0, int(levels), 0
			if err != nil || levels == 0 && first {
				return cmp.Or(err, c.chunk.Err(), io.ErrUnexpectedEOF)
			}
		}
		if !first && (c.levels == 0 || c.repeated[c.level] == 0) {
			break
		}
		if c.defined[c.level] == c.column.MaxDefinitionLevel() {
			r.add(column, c.text(c.value))
			c.value++
		}
		c.level++
	}
	return nil
}

func timeText(t time.Time) string { return t.UTC().Format(time.RFC3339Nano) }

func integerText(v int64, bits int, logical schema.LogicalType) string {
	switch logical := logical.(type) {
	case schema.DateLogicalType:
		return time.Unix(v*24*60*60, 0).UTC().Format(time.DateOnly)
	case schema.TimestampLogicalType:
		switch logical.TimeUnit() {
		case schema.TimeUnitMillis:
			return timeText(time.UnixMilli(v))
		case schema.TimeUnitMicros:
			return timeText(time.UnixMicro(v))
		}
		return timeText(time.Unix(0, v))
	case schema.DecimalLogicalType:
		return decimalText(big.NewInt(v), logical)
	case schema.IntLogicalType:
		if !logical.IsSigned() {
			return strconv.FormatUint(uint64(v)<<(64-bits)>>(64-bits), 10)
		}
	}
	return strconv.FormatInt(v, 10)
}

func bytesText(v []byte, logical schema.LogicalType) string {
	decimal, ok := logical.(schema.DecimalLogicalType)
	if !ok || len(v) == 0 {
		return string(v)
	}
	unscaled := new(big.Int).SetBytes(v)
	if v[0] >= 0x80 { // two's complement
		unscaled.Sub(unscaled, new(big.Int).Lsh(big.NewInt(1), uint(8*len(v))))
	}
	return decimalText(unscaled, decimal)
}

// decimalText has no needless zeros, since "1.000" could be read as a thousand.
func decimalText(unscaled *big.Int, decimal schema.DecimalLogicalType) string {
	v, _ := strconv.ParseFloat(unscaled.String()+"e-"+strconv.Itoa(int(decimal.Scale())), 64)
	return strconv.FormatFloat(v, 'f', -1, 64)
}
