package dataset

import (
	"fmt"
	"os"
	"slices"
	"sync"

	"github.com/robotscensus/robotscensus/internal/atomicfile"
)

// A spool is a temporary file that many streams share. It is made when the first of them outgrows its buffer.
type spool struct {
	mutex sync.Mutex
	file  *os.File
	size  int64
}

// A block is the place of some whole records in a spool.
type block struct {
	offset int64
	bytes  int
}

func (s *spool) write(records []byte) (block, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.file == nil {
		file, err := atomicfile.Temporary()
		if err != nil {
			return block{}, spoolError(err)
		}
		s.file = file
	}
	written := block{s.size, len(records)}
	s.size += int64(len(records))
	_, err := s.file.WriteAt(records, written.offset)
	return written, spoolError(err)
}

func (s *spool) close() {
	if s.file != nil {
		_ = s.file.Close() // nothing in it is wanted any more
	}
}

func spoolError(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("keep URLs in a temporary file, whose folder TMPDIR names: %w", err)
}

// A stream is records that are written, and then read once in the same order.
// It holds one block in memory.
type stream struct {
	fieldWriter
	fieldReader // of the writer's buffer

	spool   *spool
	blocks  []block
	reading bool
}

// endRecord follows the last field of each record.
func (s *stream) endRecord() error {
	if len(s.buffer) >= limits.blockBytes {
		return s.spill()
	}
	if len(s.buffer) > limits.blockBytes/32 && cap(s.buffer) < limits.blockBytes { // at once, not by append's many steps
		s.buffer = slices.Grow(s.buffer, limits.blockBytes)
	}
	return nil
}

func (s *stream) spill() error {
	written, err := s.spool.write(s.buffer)
	s.blocks = append(s.blocks, written)
	s.emptyBuffer()
	return err
}

// emptyBuffer keeps the room, unless a huge record has stretched it.
func (s *stream) emptyBuffer() {
	if s.buffer = s.buffer[:0]; cap(s.buffer) > 4*limits.blockBytes {
		s.buffer = nil
	}
}

// next reports whether there is another record, and makes its fields ready.
// The texts of the last one hold no longer.
func (s *stream) next() (bool, error) {
	if len(s.unread) > 0 {
		return true, nil
	}
	return s.nextBlock()
}

func (s *stream) nextBlock() (bool, error) {
	if !s.reading && len(s.buffer) > 0 {
		if s.blocks == nil { // it never left memory
			s.unread, s.reading = s.buffer, true
			return true, nil
		}
		if err := s.spill(); err != nil {
			return false, err
		}
	}
	s.emptyBuffer()
	if s.reading = true; len(s.blocks) == 0 {
		s.buffer, s.unread = nil, nil
		return false, nil
	}
	first := s.blocks[0]
	s.buffer = slices.Grow(s.buffer, first.bytes)[:first.bytes]
	s.unread, s.blocks = s.buffer, s.blocks[1:]
	_, err := s.spool.file.ReadAt(s.buffer, first.offset)
	return err == nil, spoolError(err)
}

// each calls read once for each record.
func (s *stream) each(read func() error) error {
	for {
		if more, err := s.next(); !more {
			return err
		}
		if err := read(); err != nil {
			return err
		}
	}
}
