package export

import (
	"context"
	"fmt"
	"io"

	"github.com/robotscensus/robotscensus/pipeline/internal/edition"

	"github.com/robotscensus/robotscensus/pipeline/internal/store"
)

var views = []string{"fetches", "bodies", "files", "rules", "findings", "access", "measures", "origins", "stances", "records", "agents", "labels", "retries", "library_disagreements"}

// Views adds the crawl's rows of each exported view to e, as <view>.parquet:
// of the origins that a query gives, or of all if origins is empty.
// It tells progress the rows written so far, in all the files together.
func Views(ctx context.Context, snapshot *store.Snapshot, crawl store.Crawl, origins string, e *edition.Edition, progress func(rows int64)) error {
	var total int64
	for _, name := range views {
		if name == "measures" && origins != "" {
			continue // its totals are those of the whole crawl
		}
		err := e.AddTable(name+".parquet", func(w io.Writer) (rows int64, err error) {
			err = View(ctx, snapshot, crawl, name, origins, w, func(batch int64) {
				rows, total = rows+batch, total+batch
				progress(total)
			})
			return rows, err
		})
		if err != nil {
			return fmt.Errorf("writing %s.parquet: %w", name, err)
		}
	}
	return nil
}

// View writes the crawl's rows of one view as Parquet, and tells written the rows of each batch.
func View(ctx context.Context, snapshot *store.Snapshot, crawl store.Crawl, name, origins string, w io.Writer, written func(rows int64)) error {
	view, err := snapshot.View(ctx, name, origins)
	if err != nil {
		return err
	}
	pages := func(ctx context.Context, page func(store.Rows) error) error {
		return snapshot.ViewPages(ctx, view, crawl, page)
	}
	return writeParquet(ctx, w, table{view.Description, fieldsOf(view.Columns)}, pages, written)
}
