package reports

import "strings"

// MarkdownRow is one line of a Markdown table, for a table too long to hold as a [Table].
func MarkdownRow(cells []string) string {
	var line strings.Builder
	size := 0
	for _, cell := range cells {
		size += len(cell) + len("|  |\n")
	}
	line.Grow(size)
	for _, cell := range cells {
		line.WriteString("| ")
		_, _ = markdownEscapes.WriteString(&line, visible(cell)) // a builder takes any write
		line.WriteByte(' ')
	}
	line.WriteString("|\n")
	return line.String()
}
