package input

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/robotscensus/robotscensus/internal/origin"
)

// A Row is one row of a table. It lasts until the next is read; its strings last.
// Its methods take any column, even [NoColumn]: one that the row lacks is null.
type Row struct {
	Line   int    // where it starts, from 1; in Parquet and workbooks, the row's number
	Source string // as written, after decoding: with its line end, or a JSON element alone; "" in Parquet and workbooks
	Err    error  // what is wrong with its syntax; it then has no cells

	table  *Table
	cells  []cell
	hashed bool // it starts with "#", and may be a comment

	quoted   bool // it was read by the rules of CSV for quotes
	lastLine int  // where it ends, if it is quoted
}

type cell struct {
	raw  string
	more []string // the further elements of an array
	set  bool

	number bool // in JSON
}

// add puts a value in a column, or another beside it.
func (r *Row) add(column int, raw string) {
	for len(r.cells) <= column {
		r.cells = append(r.cells, cell{})
	}
	if c := &r.cells[column]; c.set {
		c.more = append(c.more, raw)
	} else {
		*c = cell{raw: raw, set: true}
	}
}

// set puts a value in a column, in place of any other.
func (r *Row) set(column int, raw string) {
	r.add(column, raw)
	r.cells[column] = cell{raw: raw, set: true}
}

func (r *Row) spansLines() bool { return r.lastLine > r.Line }

// Width is the number of the row's cells. In CSV it may differ from the table's.
func (r *Row) Width() int { return len(r.cells) }

// Fault says why a row's cells cannot be trusted: its syntax is bad, or it has
// more than the table has columns, so that they may have shifted. Else it is nil.
func (r *Row) Fault() error {
	for i := len(r.table.Columns); i < len(r.cells); i++ {
		if r.Text(i) != "" {
			return fmt.Errorf("the row has %d cells, and the table %d columns; put quotes around a cell that holds the separator", len(r.cells), len(r.table.Columns))
		}
	}
	return r.Err
}

// Null reports whether the cell is null or absent. An empty cell of CSV is not.
func (r *Row) Null(column int) bool {
	return column < 0 || column >= len(r.cells) || !r.cells[column].set
}

// IsArray reports whether the cell has several values.
func (r *Row) IsArray(column int) bool { return !r.Null(column) && r.cells[column].more != nil }

// Raw gives a cell's bytes unchanged. An array's elements are joined by ", ".
func (r *Row) Raw(column int) string {
	if r.Null(column) {
		return ""
	}
	c := &r.cells[column]
	if c.more == nil {
		return c.raw
	}
	return c.raw + ", " + strings.Join(c.more, ", ")
}

// Text gives a cell as trimmed UTF-8, with the hosts of a "host_rev" column the
// right way round. The first cell of a column that it reads as Windows-1252 gives a warning.
func (r *Row) Text(column int) string { return r.text(column, r.Raw(column)) }

// Texts is [Row.Text] for each element of an array, or for the one value, if not empty.
func (r *Row) Texts(column int) []string {
	if r.Null(column) {
		return nil
	}
	var texts []string
	for _, raw := range append([]string{r.cells[column].raw}, r.cells[column].more...) {
		if text := r.text(column, raw); text != "" {
			texts = append(texts, text)
		}
	}
	return texts
}

func (r *Row) text(column int, raw string) string {
	text, assumed := toUTF8(raw)
	text = origin.TrimSpace(text)
	if t := r.table; assumed && !slices.Contains(t.assumed, column) && (column != t.host || t.options.WholeURLs || isHostAssumed(raw)) {
		t.assumed = append(t.assumed, column)
		t.Warn(r.Line, fmt.Errorf("%s %w", origin.Quote(text), errAssumed))
	}
	return r.table.unreversed(column, text)
}

var beforePath = regexp.MustCompile(`^[^/?#]*(//[^/?#]*)?`)

// isHostAssumed tells a host that is not UTF-8 from a path or a title that is not.
func isHostAssumed(raw string) bool {
	host := beforePath.FindString(raw)
	return !utf8.ValidString(host) && strings.Contains(host, ".")
}

// Glance gives the first value of each cell, with no warning, for judging the layout.
func (r *Row) Glance() []string {
	texts := make([]string, len(r.cells))
	for i, c := range r.cells {
		texts[i] = cleanText(c.raw)
	}
	return texts
}

func (r *Row) firstHost() int {
	return slices.IndexFunc(r.cells, func(c cell) bool { return origin.IsHost(cleanText(c.raw)) })
}

func cleanText(raw string) string {
	text, _ := toUTF8(raw)
	return origin.TrimSpace(text)
}

// isBlank knows the empty rows of spreadsheets. In JSON, an element is there on purpose.
func (r *Row) isBlank() bool {
	if t := r.table; t.Format == JSON || t.Format == JSONLines || t.Format == CDXJ || t.Format == Parquet || t.options.EveryRow && strings.HasPrefix(r.Source, `""`) && r.Width() == 1 {
		return false
	}
	for _, c := range r.cells {
		if c.more != nil || origin.TrimSpace(c.raw) != "" {
			return false
		}
	}
	return r.Err == nil
}
