package dataset

import (
	"encoding/binary"
	"math"
	"unsafe"
)

// A fieldWriter encodes the fields of records. A fieldReader must ask for the same, in the same order.
type (
	fieldWriter struct{ buffer []byte }
	fieldReader struct{ unread []byte }
)

func (w *fieldWriter) putInt(n int32) {
	w.buffer = binary.LittleEndian.AppendUint32(w.buffer, uint32(n))
}

func (r *fieldReader) int() int32 { return int32(binary.LittleEndian.Uint32(r.take(4))) }

func (w *fieldWriter) putFloat(f float64) {
	w.buffer = binary.LittleEndian.AppendUint64(w.buffer, math.Float64bits(f))
}

func (r *fieldReader) float() float64 {
	return math.Float64frombits(binary.LittleEndian.Uint64(r.take(8)))
}

func (w *fieldWriter) putByte(b byte) { w.buffer = append(w.buffer, b) }

func (r *fieldReader) byte() byte { return r.take(1)[0] }

func (w *fieldWriter) putBool(is bool) {
	if is {
		w.putByte(1)
	} else {
		w.putByte(0)
	}
}

func (r *fieldReader) bool() bool { return r.byte() != 0 }

// putCount takes one byte for a small number.
func (w *fieldWriter) putCount(n int) { w.buffer = binary.AppendUvarint(w.buffer, uint64(n)) }

func (r *fieldReader) count() int {
	n, size := binary.Uvarint(r.unread)
	r.take(size)
	return int(n)
}

func (w *fieldWriter) putText(text string) {
	w.putCount(len(text))
	w.buffer = append(w.buffer, text...)
}

func (r *fieldReader) text() string { return borrow(r.take(r.count())) }

func putBytes[T ~uint8](w *fieldWriter, list []T) { w.buffer = append(w.buffer, asBytes(list)...) }

func readBytes[T ~uint8](r *fieldReader, into []T) { copy(asBytes(into), r.take(len(into))) }

func asBytes[T ~uint8](list []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(list))), len(list))
}

func (r *fieldReader) take(n int) (field []byte) {
	field, r.unread = r.unread[:n], r.unread[n:]
	return field
}

// borrow gives bytes as a string that holds until their room is used again.
// Fresh room for each would cost a fifth of the time.
func borrow(text []byte) string { return unsafe.String(unsafe.SliceData(text), len(text)) }
