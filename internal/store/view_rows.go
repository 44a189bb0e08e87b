package store

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
)

// View is one analyzed crawl's part of a view, as its comments describe it.
type View struct {
	Description string
	Columns     []Column // as they arrive in the format AsBinary

	snapshot  *Snapshot
	crawl     string
	wire      []int16
	export    viewExport
	arguments []string // of its query
}

// Part is the rows of a crawl that a report publishes.
type Part struct {
	Origins string   // a query with that column; empty for all
	Labels  []string // beside the strata and ranks of the crawl's own list
}

// View describes a view that can be exported, which is cut to a part unless that is nil.
func (s *Snapshot) View(ctx context.Context, crawl Crawl, name string, part *Part) (View, error) {
	export, ok := exports[name]
	if !ok {
		return View{}, fmt.Errorf("no view named %q can be exported", name)
	}
	arguments := []string{crawl.Name}
	if part != nil && export.published != "" {
		export.query, arguments = export.published, append(arguments, textArray(part.Labels))
	}
	if part != nil && part.Origins != "" {
		export.query = strings.Replace(export.query, selected, " AND origin IN (SELECT origin FROM ("+part.Origins+") selected)", 1)
	}
	view := View{snapshot: s, crawl: crawl.Name, export: export, arguments: arguments}
	err := s.read(ctx, func(tx pgx.Tx) error {
		statement, err := tx.Conn().PgConn().Prepare(ctx, "", "TABLE "+name, nil)
		if err != nil {
			return err
		}
		view.Columns, view.wire = describeFields(statement.Fields, AsBinary)
		var comments map[string]string
		err = tx.QueryRow(ctx, `
			SELECT coalesce(obj_description(attrelid, 'pg_class'), ''), jsonb_object_agg(attname, coalesce(col_description(attrelid, attnum), ''))
			FROM pg_attribute WHERE attrelid = $1::text::regclass GROUP BY attrelid`, name).Scan(&view.Description, &comments)
		for i := range view.Columns {
			column := &view.Columns[i]
			column.Description, column.Unnested = comments[column.Name], slices.Contains(export.unnested, column.Name)
		}
		return err
	})
	return view, err
}

// Rows gives the rows of a view that is not Shared, in order and in the format AsBinary.
// A null is nil, and the values are valid only during the call.
func (v View) Rows(ctx context.Context, row func(values [][]byte) error) error {
	return v.read(ctx, func(conn *pgconn.PgConn) error {
		return eachRow(ctx, conn, v.export.query, v.arguments, v.wire, row)
	})
}

func (v View) read(ctx context.Context, do func(*pgconn.PgConn) error) error {
	return v.snapshot.read(ctx, func(tx pgx.Tx) error {
		// Several views are read at once, and workers within each would only add work.
		if _, err := tx.Exec(ctx, "SET LOCAL max_parallel_workers_per_gather = 0; SET LOCAL cursor_tuple_fraction = 1"); err != nil {
			return err
		}
		return do(tx.Conn().PgConn())
	})
}
