package export

import (
	"context"
	"io"

	"github.com/robotscensus/robotscensus/internal/store"
	"github.com/robotscensus/robotscensus/reports"
)

// Markdown writes a result as a table.
func Markdown(ctx context.Context, w io.Writer, query *store.Query) error {
	columns, cells := query.Columns, make([]string, len(query.Columns))
	for i, column := range columns {
		cells[i] = column.Name
	}
	head := reports.MarkdownHead(cells, func(i int) bool { return isNumber(&columns[i]) })
	return copyRows(ctx, newTextWriter(w, head, "", func(line []byte, values [][]byte) ([]byte, error) {
		for i, value := range values {
			cells[i] = string(Cell(&columns[i], value))
		}
		return reports.AppendMarkdownRow(line, cells), nil
	}), query)
}
