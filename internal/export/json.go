package export

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"unicode/utf8"

	"github.com/jackc/pgx/v5/pgtype"

	"github.com/robotscensus/robotscensus/internal/store"
)

// JSON writes a result as an array of objects, one a line.
func JSON(ctx context.Context, w io.Writer, query *store.Query) error {
	objects, before := newJSONObjects(query.Columns), "\n"
	return copyRows(ctx, newTextWriter(w, "[", "\n]\n", func(line []byte, values [][]byte) ([]byte, error) {
		line, before = append(line, before...), ",\n"
		return objects.append(line, values)
	}), query)
}

// NewJSONLines starts a file with an object on each line.
func NewJSONLines(w io.Writer, columns []store.Column) Writer {
	objects := newJSONObjects(columns)
	objects.strings.SetEscapeHTML(true)
	return newTextWriter(w, "", "", func(line []byte, values [][]byte) ([]byte, error) {
		line, err := objects.append(line, values)
		return append(line, '\n'), err
	})
}

// jsonObjects spells rows as objects, one at a time in its buffer.
type jsonObjects struct {
	bytes.Buffer
	columns []store.Column
	keys    []string // each with its punctuation, as in ,"host":
	strings *json.Encoder
	types   *pgtype.Map
}

func newJSONObjects(columns []store.Column) *jsonObjects {
	t := &jsonObjects{columns: columns, types: pgtype.NewMap()}
	t.strings = json.NewEncoder(t)
	t.strings.SetEscapeHTML(false)
	before := "{"
	for _, name := range distinctNames(columns) {
		t.quote([]byte(name))
		t.keys, before = append(t.keys, before+t.String()+":"), ","
		t.Reset()
	}
	return t
}

func (t *jsonObjects) append(line []byte, values [][]byte) ([]byte, error) {
	t.Reset()
	for i, value := range values {
		t.WriteString(t.keys[i])
		if err := t.value(&t.columns[i], value); err != nil {
			return nil, err
		}
	}
	return append(append(line, t.Bytes()...), '}'), nil
}

var needsEncoding = newByteSet(func(b rune) bool { return b < ' ' || b == '"' || b == '\\' || b >= utf8.RuneSelf })

func (t *jsonObjects) quote(text []byte) {
	if !needsEncoding.anyIn(text) {
		t.Write(append(append(append(t.AvailableBuffer(), '"'), text...), '"'))
		return
	}
	_ = t.strings.Encode(string(text)) // any string can be encoded, and a buffer takes any write
	t.Truncate(t.Len() - len("\n"))
}

func (t *jsonObjects) value(column *store.Column, value []byte) error {
	switch {
	case value == nil:
		t.WriteString("null")
	case column.List:
		var array pgtype.Array[pgtype.Text]
		if err := t.types.Scan(pgtype.TextArrayOID, pgtype.TextFormatCode, value, &array); err != nil {
			return err
		}
		return t.array(&store.Column{Kind: column.Kind}, array.Dims, array.Elements)
	case column.Kind == store.JSON:
		return json.Compact(&t.Buffer, value)
	case column.Kind == store.Boolean, isNumber(column) && isFinite(value):
		t.Write(Cell(column, value))
	default:
		t.quote(Cell(column, value))
	}
	return nil
}

func (t *jsonObjects) array(of *store.Column, dimensions []pgtype.ArrayDimension, elements []pgtype.Text) (err error) {
	t.WriteByte('[')
	for start, width := 0, 0; start < len(elements) && err == nil; start += width {
		if width = len(elements) / int(dimensions[0].Length); start > 0 {
			t.WriteByte(',')
		}
		switch {
		case len(dimensions) > 1:
			err = t.array(of, dimensions[1:], elements[start:start+width])
		case elements[start].Valid:
			err = t.value(of, []byte(elements[start].String))
		default:
			err = t.value(of, nil)
		}
	}
	t.WriteByte(']')
	return err
}
