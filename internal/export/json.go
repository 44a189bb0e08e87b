package export

import (
	"bytes"
	"context"
	"encoding/json"
	"io"

	"github.com/jackc/pgx/v5/pgtype"

	"github.com/robotscensus/robotscensus/internal/store"
)

// JSON writes a result in the format store.AsText as an array of objects, one a line.
func JSON(ctx context.Context, w io.Writer, query *store.Query) error {
	var out jsonText
	out.strings, out.types = json.NewEncoder(&out), pgtype.NewMap()
	out.strings.SetEscapeHTML(false)
	names, before := distinctNames(query.Columns), "\n{"
	file := textFile{head: "[", tail: "\n]\n", row: func(line []byte, values [][]byte) ([]byte, error) {
		out.Reset()
		for i, value := range values {
			out.WriteString(before)
			out.quote(names[i])
			out.WriteByte(':')
			if err := out.value(query.Columns[i], value); err != nil {
				return nil, err
			}
			before = ","
		}
		before = ",\n{"
		return append(append(line, out.Bytes()...), '}'), nil
	}}
	return file.write(ctx, w, query.Rows)
}

type jsonText struct {
	bytes.Buffer
	strings *json.Encoder
	types   *pgtype.Map
}

func (t *jsonText) quote(text string) {
	_ = t.strings.Encode(text) // any string can be encoded, and a buffer takes any write
	t.Truncate(t.Len() - len("\n"))
}

func (t *jsonText) value(column store.Column, value []byte) error {
	switch {
	case value == nil:
		t.WriteString("null")
	case column.List:
		var array pgtype.Array[pgtype.Text]
		if err := t.types.Scan(pgtype.TextArrayOID, pgtype.TextFormatCode, value, &array); err != nil {
			return err
		}
		return t.array(store.Column{Kind: column.Kind}, array.Dims, array.Elements)
	case column.Kind == store.JSON:
		return json.Compact(&t.Buffer, value)
	case column.Kind == store.Boolean, isNumber(column) && isFinite(value):
		t.Write(Cell(column, value))
	default:
		t.quote(string(Cell(column, value)))
	}
	return nil
}

func (t *jsonText) array(of store.Column, dimensions []pgtype.ArrayDimension, elements []pgtype.Text) (err error) {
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
