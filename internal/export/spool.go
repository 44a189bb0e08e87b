package export

import (
	"bufio"
	"encoding/binary"
	"os"
	"slices"

	"github.com/klauspost/compress/s2"

	"github.com/robotscensus/robotscensus/internal/atomicfile"
)

// A spool keeps blocks of rows in a temporary file, compressed.
// One goroutine may read the blocks that were flushed while another adds more.
type spool struct {
	file *os.File

	buffered            *bufio.Writer
	open                block
	pending, compressed []byte

	stored, decoded []byte
	values          [][]byte
}

// A block is the place of some rows in a spool.
type block struct {
	offset      int64
	bytes, rows int
}

func newSpool(width int) (*spool, error) {
	file, err := atomicfile.Temporary()
	if err != nil {
		return nil, err
	}
	return &spool{file: file, buffered: bufio.NewWriterSize(file, 1<<16), values: make([][]byte, width)}, nil
}

func (s *spool) close() { _ = s.file.Close() } // nothing in it is wanted any more

// add puts a row in the open block. Each value follows its length plus one, and a null is a 0.
func (s *spool) add(values [][]byte) {
	pending := s.pending
	for _, value := range values {
		if value == nil {
			pending = append(pending, 0)
		} else {
			pending = append(binary.AppendUvarint(pending, uint64(len(value)+1)), value...)
		}
	}
	s.pending = pending
	s.open.rows++
}

// endBlock closes the open block, which may be empty.
func (s *spool) endBlock() block {
	ended := s.open
	if ended.rows > 0 {
		s.compressed = s2.Encode(s.compressed[:cap(s.compressed)], s.pending)
		ended.bytes = len(s.compressed)
		_, _ = s.buffered.Write(s.compressed) // flush has the error
	}
	s.open, s.pending = block{offset: ended.offset + int64(ended.bytes)}, s.pending[:0]
	return ended
}

func (s *spool) flush() error { return s.buffered.Flush() }

// read calls row with each row of a block. The values are valid only during the call.
func (s *spool) read(b block, row func(values [][]byte) error) (err error) {
	if b.rows == 0 {
		return nil
	}
	s.stored = slices.Grow(s.stored[:0], b.bytes)[:b.bytes]
	if _, err := s.file.ReadAt(s.stored, b.offset); err != nil {
		return err
	}
	s.decoded, err = s2.Decode(s.decoded[:cap(s.decoded)], s.stored)
	for rest := s.decoded; err == nil && len(rest) > 0; err = row(s.values) {
		for i := range s.values {
			length, start := binary.Uvarint(rest)
			if s.values[i], rest = nil, rest[start:]; length > 0 {
				s.values[i], rest = rest[:length-1], rest[length-1:]
			}
		}
	}
	return err
}
