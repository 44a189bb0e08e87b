package reports

import (
	"bytes"
	"strings"
)

// MarkdownHead is the first two lines of a Markdown table. With
// [AppendMarkdownRow] it writes one that is too long to hold as a [Table].
func MarkdownHead(columns []string, flushRight func(column int) bool) string {
	rule := "|"
	for i := range columns {
		if flushRight(i) {
			rule += " ---: |"
		} else {
			rule += " --- |"
		}
	}
	return string(AppendMarkdownRow(nil, columns)) + rule + "\n"
}

// AppendMarkdownRow appends a row whose cells are plain text.
func AppendMarkdownRow(line []byte, cells []string) []byte {
	return appendMarkdownRow(line, cells, func(w *bytes.Buffer, cell string) {
		_, _ = markdownEscapes.WriteString(w, visible(cell)) // a buffer takes any write
	})
}

func appendMarkdownRow[Cell string | Text](line []byte, cells []Cell, write func(*bytes.Buffer, Cell)) []byte {
	w := bytes.NewBuffer(line)
	for _, cell := range cells {
		w.WriteString("| ")
		write(w, cell)
		w.WriteByte(' ')
	}
	return append(w.Bytes(), "|\n"...)
}

func (t Table) markdown(w *strings.Builder) {
	w.WriteString(MarkdownHead(t.Columns, t.numeric))
	for _, row := range t.Rows {
		w.Write(appendMarkdownRow(nil, row, func(w *bytes.Buffer, cell Text) { w.WriteString(cell.inlineMarkdown()) }))
	}
}
