package query

import (
	"context"
	"fmt"

	"github.com/robotscensus/robotscensus/internal/store"
)

// List is rows that are read a page at a time: a [SiteList], a [PairList] or a [FigureList].
type List[Row any] interface {
	Rows(context.Context, *store.Snapshot, Page) ([]Row, error)
	SQL(Page) string
	CountSQL() string
	Source() Source
}

// Page is some rows of a list. The zero Page is all of them.
type Page struct{ Offset, Limit int }

func (p Page) clause() string {
	if p.Limit == 0 {
		return ""
	}
	return fmt.Sprintf(" LIMIT %d OFFSET %d", p.Limit, p.Offset)
}

// Length counts the rows of a list.
func Length[Row any](ctx context.Context, snapshot *store.Snapshot, list List[Row]) (int64, error) {
	rows, err := collect[struct{ N int64 }](ctx, snapshot, list.Source(), list.CountSQL())
	if err != nil {
		return 0, err
	}
	return rows[0].N, nil
}

func collect[Row any](ctx context.Context, snapshot *store.Snapshot, source Source, statement string) ([]Row, error) {
	statement, err := source.overCopies(ctx, snapshot, statement)
	if err != nil {
		return nil, err
	}
	return store.Collect[Row](ctx, snapshot, statement)
}

// Download calls read with all the rows of a list, as they arrive.
func Download[Row any](ctx context.Context, snapshot *store.Snapshot, list List[Row], read func(*store.Query) error) error {
	statement, err := list.Source().overCopies(ctx, snapshot, list.SQL(Page{}))
	if err != nil {
		return err
	}
	return snapshot.Stream(ctx, statement, read)
}
