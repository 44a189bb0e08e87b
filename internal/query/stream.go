package query

import (
	"context"
	"encoding/json"

	"github.com/robotscensus/robotscensus/internal/store"
)

// Stream counts a figure that may have too many rows to hold or to store, and calls visit with each.
func Stream(ctx context.Context, snapshot *store.Snapshot, f Figure, visit func(Row) error) error {
	return stream(ctx, snapshot, f, f.SQL(), visit)
}

func stream(ctx context.Context, snapshot *store.Snapshot, f Figure, statement string, visit func(Row) error) error {
	statement, err := f.Source.overCopies(ctx, snapshot, statement)
	if err != nil {
		return err
	}
	return snapshot.Stream(ctx, "SELECT row_to_json(figure_row) FROM ("+statement+") figure_row", func(rows *store.Query) error {
		return rows.Rows(ctx, func(values [][]byte) error {
			row := Row{Figure: &f}
			if err := json.Unmarshal(values[0], &row.cells); err != nil {
				return err
			}
			return visit(row)
		})
	})
}
