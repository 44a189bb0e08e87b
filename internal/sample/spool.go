package sample

import (
	"bufio"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"iter"
	"math"
	"os"

	"github.com/robotscensus/robotscensus/internal/atomicfile"
	"github.com/robotscensus/robotscensus/seeds"
)

// A spool keeps rows on disk, since a list may be a pipe, and its last row can change what is drawn.
type spool struct {
	file    *os.File
	buffer  *bufio.Writer
	encoder *gob.Encoder
}

func newSpool() (*spool, error) {
	file, err := atomicfile.Temporary()
	if err != nil {
		return nil, spoolError(err)
	}
	buffer := bufio.NewWriter(file)
	return &spool{file, buffer, gob.NewEncoder(buffer)}, nil
}

func spoolError(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("keep the list in a temporary file, whose folder TMPDIR names: %w", err)
}

func (s *spool) add(row seeds.Seed) error { return spoolError(s.encoder.Encode(row)) }

func (s *spool) read() iter.Seq2[seeds.Seed, error] {
	return func(yield func(seeds.Seed, error) bool) {
		err := s.buffer.Flush()
		decoder := gob.NewDecoder(io.NewSectionReader(s.file, 0, math.MaxInt64))
		for err == nil {
			var row seeds.Seed
			if err = decoder.Decode(&row); err == nil && !yield(row, nil) {
				return
			}
		}
		if !errors.Is(err, io.EOF) {
			yield(seeds.Seed{}, spoolError(err))
		}
	}
}

func (s *spool) close() {
	_ = s.file.Close()
	_ = os.Remove(s.file.Name())
}
