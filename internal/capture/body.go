package capture

import (
	"cmp"
	"errors"
	"io"
	"strings"
	"sync"
)

// MaxBodyBytes is how much of a decoded body is kept.
const MaxBodyBytes = 1 << 20

// DecodeError is a body that arrived but could not be decompressed.
type DecodeError struct{ Err error }

func (e *DecodeError) Error() string { return "cannot decode the body: " + e.Err.Error() }
func (e *DecodeError) Unwrap() error { return e.Err }

// ReadBody decodes r into Body, and sets Truncated, Gzip and Encoding. It reads
// little more than MaxBodyBytes however long r is. The error is r's own, or a
// *DecodeError; Body is then nil.
//
// A caller that knows r to have been cut sets Truncated first: a body or a
// compressed stream that stops short then gives what it holds.
func (c *Capture) ReadBody(r io.Reader, declaredEncoding string) error {
	knownCut := c.Truncated
	c.Body, c.Truncated = nil, false
	c.Encoding = strings.ToLower(strings.TrimSpace(declaredEncoding))

	source := &watchedReader{reader: r}
	var layers decoding
	defer layers.release()
	buffer := bodyBuffers.Get().(*bodyBuffer)
	defer bodyBuffers.Put(buffer)
	buffer.bytes = buffer.bytes[:0]

	decoded, err := layers.open(source, c.Encoding)
	c.Gzip = layers.sawGzip
	if err == nil {
		err = buffer.fill(decoded)
	}
	overlong := len(buffer.bytes) > MaxBodyBytes
	switch {
	case overlong: // whatever went wrong lies beyond what is kept
	case knownCut && errors.Is(cmp.Or(source.err, err), io.ErrUnexpectedEOF):
	case source.err != nil:
		return source.err
	case err != nil:
		return &DecodeError{err}
	}
	c.Truncated = knownCut || overlong
	c.Body = append([]byte{}, buffer.bytes[:min(len(buffer.bytes), MaxBodyBytes)]...)
	return nil
}

// watchedReader remembers its reader's error, which tells a broken connection
// from a broken stream whatever a decoder makes of it.
type watchedReader struct {
	reader io.Reader
	err    error
}

func (w *watchedReader) Read(p []byte) (int, error) {
	if w.err != nil {
		return 0, w.err
	}
	n, err := w.reader.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		w.err = err
	}
	return n, err
}

type bodyBuffer struct{ bytes []byte }

var bodyBuffers = sync.Pool{New: func() any { return &bodyBuffer{make([]byte, 0, 16<<10)} }}

// fill reads up to one byte more than is kept. Unlike bytes.Buffer it never
// grows past that.
func (b *bodyBuffer) fill(r io.Reader) error {
	for len(b.bytes) <= MaxBodyBytes {
		if len(b.bytes) == cap(b.bytes) {
			size := 4 * cap(b.bytes)
			if size >= MaxBodyBytes {
				size = MaxBodyBytes + 1
			}
			b.bytes = append(make([]byte, 0, size), b.bytes...)
		}
		n, err := r.Read(b.bytes[len(b.bytes):cap(b.bytes)])
		b.bytes = b.bytes[:len(b.bytes)+n]
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
	}
	return nil
}
