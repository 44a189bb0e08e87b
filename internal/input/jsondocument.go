package input

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
)

// A jsonDocument is a decoder that knows its line, and holds one row at a time.
type jsonDocument struct {
	*json.Decoder
	unread bytes.Buffer // what the decoder has had, from offset on
	offset int64
	line   int
}

func newJSONDocument(text io.Reader, line int) *jsonDocument {
	d := &jsonDocument{line: line}
	d.Decoder = json.NewDecoder(io.TeeReader(readerFunc(func(p []byte) (int, error) {
		if d.unread.Len() > maxRow {
			return 0, errLongRow
		}
		return text.Read(p)
	}), &d.unread))
	return d
}

// advance counts the lines that the decoder has passed, and gives err its place.
func (d *jsonDocument) advance(err error) error {
	d.line += countLineEnds(d.unread.Next(int(d.InputOffset() - d.offset)))
	d.offset = d.InputOffset()
	if _, syntax := errors.AsType[*json.SyntaxError](err); syntax {
		err = fmt.Errorf("invalid JSON: %w", err)
	} else if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		err = errors.New("the JSON ends early")
	} else if !errors.Is(err, errLongRow) {
		return err
	}
	rest := d.unread.Bytes()
	return fmt.Errorf("line %d: %w", d.line+countLineEnds(rest[:len(rest)-len(bytes.TrimLeft(rest, " \t\r\n,:"))]), err)
}

func (d *jsonDocument) token() (json.Token, error) {
	token, err := d.Token()
	return token, d.advance(err)
}

// nextRow reads the next element of an array, or the next of several values.
func (d *jsonDocument) nextRow(t *Table, r *Row) error {
	if !d.More() {
		if t.Format == JSON {
			return io.EOF // its closing bracket is read later
		}
		return cmp.Or(d.end(), io.EOF)
	}
	var value json.RawMessage
	if err := d.advance(d.Decode(&value)); err != nil {
		return err
	}
	r.Line, r.Source = d.line-countLineEnds(value), string(value)
	t.fill(r, r.Source)
	return nil
}

// end checks that nothing follows.
func (d *jsonDocument) end() error {
	_, err := d.Token()
	if errors.Is(err, io.EOF) {
		return nil
	} else if err == nil {
		return fmt.Errorf("line %d: invalid JSON: more follows its end", d.line)
	}
	return d.advance(err)
}
