package dataset

import (
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/robotscensus/robotscensus/engine"
	"github.com/robotscensus/robotscensus/internal/export"
	"github.com/robotscensus/robotscensus/internal/plaintext"
	"github.com/robotscensus/robotscensus/internal/store"
)

// Table writes one row of verdicts for each URL.
type Table struct {
	out     *Out
	explain bool
	columns []store.Column
	format  tableFormat
}

// A tableFormat takes the cells of a row in order. An empty text and the line 0 are null.
type tableFormat interface {
	word(string) // needs no escape in any format
	text(string)
	line(int32)
	endRow() error
	finish() error
}

// NewTable starts a table in the format that the ending of out names.
func NewTable(out *Out, agents []engine.Agent, explain bool) (t *Table, err error) {
	t = &Table{out: out, explain: explain, columns: []store.Column{{Name: "url"}, {Name: "origin"}}}
	for _, agent := range agents {
		t.columns = append(t.columns, store.Column{Name: agent.Token})
	}
	if explain {
		for _, agent := range agents {
			t.columns = append(t.columns, store.Column{Name: agent.Token + "_line", Kind: store.Int32}, store.Column{Name: agent.Token + "_rule"})
		}
		t.columns = append(t.columns, store.Column{Name: "reason"})
	}
	for i, column := range t.columns {
		if slices.Contains(t.columns[:i], column) {
			return nil, fmt.Errorf("--out: a crawler's token is that of the column %q", column.Name)
		}
	}
	switch out.ending {
	case ".csv":
		t.format = &csvFormat{out: out}
		for _, column := range t.columns {
			t.format.text(column.Name)
		}
		err = t.format.endRow()
	case ".jsonl", ".ndjson":
		t.format = &jsonFormat{out: out, columns: t.columns}
	case ".parquet":
		f := &parquetFormat{}
		f.writer, err = export.NewParquetWriter(out, t.columns)
		t.format = f
	default:
		err = fmt.Errorf("--out %s: the name must end in .csv, .jsonl or .parquet", out.name)
	}
	return t, err
}

// Write adds a row.
func (t *Table) Write(r *Row) error {
	f := t.format
	f.text(validText(r.URL))
	f.word(r.Origin)
	for _, g := range r.Grounds {
		f.word(string(g.Verdict()))
	}
	if t.explain {
		for i, line := range r.Lines {
			f.line(line)
			f.text(validText(r.Rules[i]))
		}
		f.word(r.Grounds[0].Reason())
	}
	return f.endRow()
}

// Finish ends the table and its file.
func (t *Table) Finish() error {
	if err := t.format.finish(); err != nil {
		return err
	}
	return t.out.Finish()
}

func validText(text string) string {
	if utf8.ValidString(text) {
		return text
	}
	return plaintext.Printable(text)
}
