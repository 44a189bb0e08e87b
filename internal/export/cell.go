package export

import (
	"bytes"
	"slices"

	"github.com/robotscensus/robotscensus/internal/store"
)

// Cell respells a value in the format store.AsText for readers other than
// psql: true and false in full, and times as in RFC 3339. Numbers keep every digit.
func Cell(column *store.Column, value []byte) []byte {
	switch {
	case value == nil || column.List:
	case column.Kind == store.Boolean && value[0] == 't':
		return []byte("true")
	case column.Kind == store.Boolean:
		return []byte("false")
	case column.Kind == store.Instant || column.Kind == store.Timestamp:
		value = bytes.Replace(value, []byte(" "), []byte("T"), 1)
		if local, ok := bytes.CutSuffix(value, []byte("+00")); ok {
			return append(local, 'Z')
		}
	}
	return value
}

func isNumber(column *store.Column) bool {
	switch column.Kind {
	case store.Numeric, store.Int16, store.Int32, store.Int64, store.Float32, store.Float64:
		return !column.List
	}
	return false
}

// isFinite tells a number's digits from NaN, Infinity and -Infinity.
func isFinite(number []byte) bool { return !bytes.ContainsAny(number, "NI") }

// A byteSet is quicker than bytes.ContainsAny, which makes its set anew for every cell.
type byteSet [256]bool

func newByteSet(has func(b rune) bool) *byteSet {
	var set byteSet
	for b := range set {
		set[b] = has(rune(b))
	}
	return &set
}

func (s *byteSet) anyIn(value []byte) bool {
	return slices.ContainsFunc(value, func(b byte) bool { return s[b] })
}
