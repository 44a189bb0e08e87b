package export

import (
	"context"
	"io"

	"github.com/robotscensus/robotscensus/internal/store"
	"github.com/robotscensus/robotscensus/reports"
)

// Markdown writes a result in the format store.AsText as a table.
func Markdown(ctx context.Context, w io.Writer, query *store.Query) error {
	cells, rule := make([]string, len(query.Columns)), "|"
	for i, column := range query.Columns {
		if cells[i] = column.Name; isNumber(column) {
			rule += " ---: |"
		} else {
			rule += " --- |"
		}
	}
	file := textFile{head: reports.MarkdownRow(cells) + rule + "\n", row: func(line []byte, values [][]byte) ([]byte, error) {
		for i, value := range values {
			cells[i] = string(Cell(query.Columns[i], value))
		}
		return append(line, reports.MarkdownRow(cells)...), nil
	}}
	return file.write(ctx, w, query.Rows)
}
