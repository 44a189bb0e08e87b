package input

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"github.com/tidwall/gjson"
)

// "[::1]" and "[news]" start text, not JSON.
var startsJSON = regexp.MustCompile(`^\s*(\{\s*(["}]|$)|\[\s*(["{\[\]]|(null|true|false|[-0-9.]+)\s*[,\]]|$))`)

// startsJSONLines knows a first line that is meant as a whole row, even if it is broken or ends in a comma.
func startsJSONLines(head []byte) bool {
	end := bytes.IndexAny(head, "\r\n")
	if end < 0 {
		return false
	}
	first, rest := bytes.TrimSuffix(bytes.TrimSpace(head[:end]), []byte(",")), head[end:]
	// {"sites": [ with a row on each line after it is one document.
	return json.Valid([]byte(withoutNaN(string(first)))) || first[0] == '{' && len(first) > 1 && !bytes.Contains(first, []byte("[")) && first[len(first)-1] != ':' &&
		bytes.HasPrefix(bytes.TrimSpace(rest), []byte("{"))
}

// jsonTables reads JSON Lines, values one after another, an array, or an array inside an object.
func (f *File) jsonTables(o Options, text io.Reader, comments []byte, visit func(*Table) error) error {
	if _, err := io.CopyN(io.Discard, text, int64(len(comments))); err != nil {
		return err
	}
	// The first value, and whether another follows it, tell the form.
	var seen bytes.Buffer
	var first json.RawMessage
	trial := json.NewDecoder(io.TeeReader(io.LimitReader(text, maxRow), &seen))
	whole := trial.Decode(&first) == nil
	several := whole && trial.More()
	// The decoder may have stopped before the second line.
	if _, err := io.CopyN(&seen, text, bufferBytes); err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	head := bytes.TrimLeft(seen.Bytes(), " \t\r\n\f")
	text = io.MultiReader(bytes.NewReader(seen.Bytes()), text)

	t := f.newTable(o, JSONLines)
	if (several || !whole) && startsJSONLines(head) {
		ls := newLines(text)
		ls.number = countLineEnds(comments)
		t.next = func(r *Row) error { return t.nextLine(ls, r) }
		return t.visit(visit)
	}
	d := newJSONDocument(text, countLineEnds(comments)+1)
	isRow, err := several, error(nil)
	if whole && !several && head[0] == '{' {
		if isRow, err = isLoneRow(string(first), o.Column); err != nil {
			return err
		}
	}
	if isRow {
		t.next = func(r *Row) error { return d.nextRow(t, r) }
		return t.visit(visit)
	}
	return d.visitArray(f, o, visit)
}

func (t *Table) nextLine(ls *lines, r *Row) error {
	for {
		line, err := ls.next()
		if err != nil {
			return err
		}
		if isComment(line) {
			continue
		}
		r.Line, r.Source = ls.number, line
		if value := strings.TrimSuffix(strings.TrimSpace(strings.TrimPrefix(line, byteOrderMark)), ","); json.Valid([]byte(value)) {
			t.fill(r, value)
		} else if value = withoutNaN(value); json.Valid([]byte(value)) {
			t.fill(r, value)
		} else {
			r.Err = fmt.Errorf("invalid JSON: %w", json.Unmarshal([]byte(value), new(json.RawMessage)))
		}
		return nil
	}
}

var nanToNull = strings.NewReplacer("NaN", "null", "-Infinity", "null", "Infinity", "null")

// withoutNaN puts null for NaN and Infinity, which Python writes though JSON has neither.
func withoutNaN(text string) string {
	var mended strings.Builder
	for text != "" {
		between, _, _ := strings.Cut(text, `"`)
		quoted := gjson.Parse(text[len(between):]).Raw
		mended.WriteString(nanToNull.Replace(between) + quoted)
		text = text[len(between)+len(quoted):]
	}
	return mended.String()
}

// fill makes a row of valid JSON. An object's cells go by name; an array's, or a lone value, by position.
func (t *Table) fill(r *Row, valid string) {
	value := gjson.Parse(valid)
	switch {
	case value.IsObject():
		flatten("", 0, value, func(key string, leaf gjson.Result) { t.setField(r, key, leaf) })
	case t.Keyed() && !value.IsArray():
		t.setField(r, "", value)
	case t.Keyed():
		r.Err = errors.New("the row is an array, and those above are objects")
	default:
		column := 0
		value.ForEach(func(_, element gjson.Result) bool { // once, for a lone value
			flatten("", 0, element, func(key string, leaf gjson.Result) {
				if key != "" {
					r.Err = errors.New("the row is an array with objects in it")
				}
				r.setJSON(column, leaf)
			})
			if column++; column > maxColumns {
				r.Err = errWideRow
			}
			return r.Err == nil
		})
		t.positions = max(t.positions, len(r.cells))
	}
	if r.Err != nil {
		r.cells = nil
	}
}

func (t *Table) setField(r *Row, key string, leaf gjson.Result) {
	if t.fields == nil {
		t.fields = map[string]int{}
		t.setColumns(make([]string, t.positions-min(t.positions, len(t.Columns))))
	}
	column, known := t.fields[key]
	if !known {
		if len(t.Columns) >= maxColumns {
			r.Err = errWideRow
			return
		}
		column = len(t.Columns)
		t.fields[strings.Clone(key)] = column
		t.setColumns([]string{cleanText(strings.Clone(key))})
	}
	r.setJSON(column, leaf)
}

// setJSON keeps a number's digits, and a string's bytes even if they are not UTF-8.
func (r *Row) setJSON(column int, leaf gjson.Result) {
	switch leaf.Type {
	case gjson.Null:
	case gjson.String:
		r.add(column, leaf.Str)
	default:
		r.add(column, leaf.Raw)
		r.cells[column].number = leaf.Type == gjson.Number
	}
}

const (
	maxKey   = 200 // bytes of a name that nested values build on
	maxDepth = 16  // a value below this is one cell of JSON text
)

// flatten visits each value under a name such as "site.url". The elements of an array share one.
func flatten(key string, depth int, value gjson.Result, visit func(key string, leaf gjson.Result)) {
	if value.Type != gjson.JSON || depth == maxDepth {
		visit(key, value)
		return
	}
	if value.IsObject() && key != "" {
		key = key[:min(len(key), maxKey)] + "."
	}
	value.ForEach(func(name, inner gjson.Result) bool {
		flatten(key+name.Str, depth+1, inner, visit)
		return true
	})
}
