package figures

import (
	"context"
	"fmt"

	"github.com/robotscensus/robotscensus/pipeline/internal/store"
)

// Rows gives some rows of the list. The planner cannot tell how many origins a
// filter passes, and may test a million to find fifty. So it is first shown only
// the crawl's first origins, as many as each of the prefixes says.
func (s Sites) Rows(ctx context.Context, snapshot *store.Snapshot, offset, limit int, prefixes ...int) ([]SiteRow, error) {
	for _, prefix := range prefixes {
		if !s.gainsFromPrefix() || offset+limit > prefix {
			continue
		}
		last, err := store.Collect[struct{ Origin string }](ctx, snapshot, page("SELECT origin FROM fetches WHERE crawl = "+literal(s.Crawl.Name)+" ORDER BY origin", prefix-1, 1))
		if err != nil || len(last) == 0 {
			break // the query below has the error too
		}
		rows, err := store.CollectWithoutHashing[SiteRow](ctx, snapshot, page(s.upTo(last[0].Origin), offset, limit))
		if err != nil || len(rows) == limit {
			return rows, err
		}
	}
	return store.Collect[SiteRow](ctx, snapshot, page(s.SQL(), offset, limit))
}

// gainsFromPrefix is false where a part of the crawl would give other rows: in
// another order, and behind a figure that weighs origins or sets them against each other.
func (s Sites) gainsFromPrefix() bool {
	if s.Order != "" || s.Unanalyzed {
		return false
	}
	if s.Behind != nil {
		return !s.Behind.Figure.Weighted && len(s.Behind.Figure.with) == 0
	}
	return len(s.Where) > 0 || s.Stance+s.Via+s.Finding+s.Generator != ""
}

// upTo hides the views behind parts of them. The view label_rows would share out the weights of the whole crawl first.
func (s Sites) upTo(origin string) string {
	early := "origin <= " + literal(origin)
	return withClause([]query{
		{name: "origins", hint: inlined, sql: "SELECT * FROM origins WHERE " + early},
		{name: "label_rows", hint: inlined, sql: "SELECT crawl, origin, label_set, number AS row_number, label, value FROM stored_origin_labels WHERE " + early},
	}) + "SELECT * FROM (" + s.SQL() + ") early ORDER BY origin"
}

// Rows gives some rows of the list.
func (s ChangedSites) Rows(ctx context.Context, snapshot *store.Snapshot, offset, limit int) ([]ChangedRow, error) {
	return store.Collect[ChangedRow](ctx, snapshot, page(s.SQL(), offset, limit))
}

func page(sql string, offset, limit int) string {
	return fmt.Sprintf("%s LIMIT %d OFFSET %d", sql, limit, offset)
}
