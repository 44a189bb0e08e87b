package parquetfile

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"math/big"
	"strings"

	"github.com/apache/arrow-go/v18/parquet"

	"github.com/robotscensus/robotscensus/internal/store"
)

// Postgres counts time from 2000-01-01, and Parquet from 1970-01-01.
const (
	epochDays         = 10_957
	epochMicroseconds = epochDays * 86_400_000_000
)

var errInfinite = errors.New("an infinite date cannot go into Parquet: cast it to text")

// lengthBytes stand before each value of a byte array.
const lengthBytes = 4

func word(b []byte) int32 { return int32(binary.BigEndian.Uint32(b)) }

// appendPlain turns a value in the format store.AsBinary into Parquet's plain encoding. A boolean stays a whole byte.
func (f *Field) appendPlain(out, value []byte) ([]byte, error) {
	little := binary.LittleEndian
	switch f.Kind {
	case store.Boolean:
		return append(out, value[0]), nil
	case store.Int16:
		return little.AppendUint32(out, uint32(int16(binary.BigEndian.Uint16(value)))), nil
	case store.Int32, store.Float32:
		return little.AppendUint32(out, uint32(word(value))), nil
	case store.Int64, store.Float64:
		return little.AppendUint64(out, binary.BigEndian.Uint64(value)), nil
	case store.Date:
		if word(value) == math.MinInt32 || word(value) == math.MaxInt32 {
			return nil, errInfinite
		}
		return little.AppendUint32(out, uint32(word(value)+epochDays)), nil
	case store.Timestamp, store.Instant:
		n := int64(binary.BigEndian.Uint64(value))
		if n == math.MinInt64 || n > math.MaxInt64-epochMicroseconds {
			return nil, errInfinite
		}
		return little.AppendUint64(out, uint64(n+epochMicroseconds)), nil
	}
	if f.Decimal {
		return f.appendUnscaled(out, string(value))
	}
	return append(little.AppendUint32(out, uint32(len(value))), value...), nil
}

// appendUnscaled moves the point in the text itself, so nothing is rounded, and gives the digits in two's complement.
func (f *Field) appendUnscaled(out []byte, text string) ([]byte, error) {
	whole, fraction, _ := strings.Cut(text, ".")
	n, ok := new(big.Int).SetString(whole+fraction+strings.Repeat("0", f.Scale-len(fraction)), 10)
	if !ok {
		return nil, fmt.Errorf("%q is not a decimal number", text)
	}
	return append(out, n.Mod(n, new(big.Int).Lsh(big.NewInt(1), 8*decimalBytes)).FillBytes(make([]byte, decimalBytes))...), nil
}

// order compares plain values without their lengths. It is nil for bytes and JSON,
// whose least and greatest help no reader, and for floats, which NaN leaves unordered.
func (f *Field) order() func(a, b []byte) int {
	little := binary.LittleEndian
	switch physical := f.valueType().physical; {
	case f.Kind == store.Bytes, f.Kind == store.JSON, f.Kind == store.Float32, f.Kind == store.Float64:
		return nil
	case physical == parquet.Types.Int32:
		return func(a, b []byte) int { return cmp.Compare(int32(little.Uint32(a)), int32(little.Uint32(b))) }
	case physical == parquet.Types.Int64:
		return func(a, b []byte) int { return cmp.Compare(int64(little.Uint64(a)), int64(little.Uint64(b))) }
	case f.Decimal:
		return func(a, b []byte) int { return cmp.Or(cmp.Compare(int8(a[0]), int8(b[0])), bytes.Compare(a, b)) }
	}
	return bytes.Compare
}
