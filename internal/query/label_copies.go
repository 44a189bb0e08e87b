package query

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/robotscensus/robotscensus/internal/store"
)

// overCopies makes a statement about the source, which begins with WITH, read
// the stored copies of the view label_rows where there are any. Its rows stay the same.
func (s Source) overCopies(ctx context.Context, snapshot *store.Snapshot, statement string) (string, error) {
	if len(s.labels) == 0 {
		return statement, nil
	}
	copies, err := snapshot.LabelCopies(ctx, s.crawls, s.labels)
	if err != nil || len(copies) == 0 {
		return statement, err
	}
	// Each branch has its crawl and label as constants, so the planner drops those that a query does not read.
	var branches []string
	for _, crawl := range slices.Compact(slices.Sorted(slices.Values(s.crawls))) {
		for _, label := range s.labels {
			from := "label_rows WHERE crawl = " + Literal(crawl) + " AND label = " + Literal(label)
			if at := slices.IndexFunc(copies, func(c store.LabelCopy) bool { return c.Crawl == crawl && c.Label == label }); at >= 0 {
				from = fmt.Sprint("stored_copied_cells WHERE copy = ", copies[at].ID)
			}
			branches = append(branches, fmt.Sprintf(`SELECT %s::text COLLATE "C" AS crawl, %s::text COLLATE "C" AS label, origin, label_set, row_number, value, weight::numeric, number FROM %s`,
				Literal(crawl), Literal(label), from))
		}
	}
	return "WITH label_rows AS " + inlined + "(" + strings.Join(branches, "\nUNION ALL ") + "),\n" + strings.TrimPrefix(statement, "WITH "), nil
}
