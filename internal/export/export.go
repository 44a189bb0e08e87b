// Package export writes rows as files: CSV, JSON, Markdown and Parquet. Each
// format has one [Writer], and a function that feeds it the result of a query.
package export

import (
	"bufio"
	"context"
	"io"

	"github.com/robotscensus/robotscensus/internal/store"
)

// A Writer writes rows in one format. A null is nil. Parquet takes values in
// the format store.AsBinary, and the others in store.AsText.
type Writer interface {
	Add(values [][]byte) error
	// Close ends the file, and leaves open what it was written to.
	Close() error
}

func copyRows(ctx context.Context, out Writer, query *store.Query) error {
	if err := query.Rows(ctx, out.Add); err != nil {
		return err
	}
	return out.Close()
}

// textWriter is the Writer of every text format. Its head waits for the first
// row, so a query that fails early writes nothing at all.
type textWriter struct {
	out        *bufio.Writer
	line, tail []byte
	appendRow  func(line []byte, values [][]byte) ([]byte, error)
}

func newTextWriter(w io.Writer, head, tail string, appendRow func(line []byte, values [][]byte) ([]byte, error)) Writer {
	return &textWriter{bufio.NewWriterSize(w, 1<<16), []byte(head), []byte(tail), appendRow}
}

func (t *textWriter) Add(values [][]byte) error {
	line, err := t.appendRow(t.line, values)
	if err == nil {
		_, err = t.out.Write(line)
	}
	t.line = line[:0]
	return err
}

func (t *textWriter) Close() error {
	_, _ = t.out.Write(append(t.line, t.tail...)) // Flush has the error
	return t.out.Flush()
}
