package export

import (
	"bufio"
	"context"
	"io"

	"github.com/robotscensus/robotscensus/internal/store"
)

// textFile is how a text format sets out a result in the format store.AsText.
type textFile struct {
	head, tail string
	row        func(line []byte, values [][]byte) ([]byte, error) // appends to line
}

// write streams the result. A query that fails early writes nothing at all.
func (f textFile) write(ctx context.Context, w io.Writer, rows store.Rows) error {
	buffered := bufio.NewWriterSize(w, 1<<16)
	line := []byte(f.head)
	err := rows(ctx, func(values [][]byte) (err error) {
		if line, err = f.row(line, values); err == nil {
			_, err = buffered.Write(line)
		}
		line = line[:0]
		return err
	})
	if err != nil {
		return err
	}
	if _, err := buffered.Write(append(line, f.tail...)); err != nil {
		return err
	}
	return buffered.Flush()
}
