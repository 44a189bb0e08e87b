package store

import (
	"context"
	"fmt"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgtype"
)

// View is a view as its comments describe it.
type View struct {
	Name, Description string
	Columns           []Column // as they arrive in the format AsBinary
	wire              []int16
	export            viewExport
}

// View describes a view that can be exported. Unless origins is empty, it is a
// query with that column, and the view is cut to the origins that it gives.
func (s *Snapshot) View(ctx context.Context, name, origins string) (View, error) {
	export, ok := exports[name]
	view := View{Name: name, export: export.cutTo(origins)}
	if !ok {
		return view, fmt.Errorf("no view named %q can be exported", name)
	}
	err := s.read(ctx, func(tx pgx.Tx) error {
		statement, err := tx.Conn().PgConn().Prepare(ctx, "", view.export.query, nil)
		if err != nil {
			return err
		}
		view.Columns, view.wire = describeFields(statement.Fields, AsBinary)
		var comments map[string]string
		err = tx.QueryRow(ctx, `
			SELECT coalesce(obj_description(attrelid, 'pg_class'), ''), jsonb_object_agg(attname, coalesce(col_description(attrelid, attnum), ''))
			FROM pg_attribute WHERE attrelid = $1::text::regclass GROUP BY attrelid`, name).Scan(&view.Description, &comments)
		for i := range view.Columns {
			view.Columns[i].Description = comments[view.Columns[i].Name]
		}
		return err
	})
	return view, err
}

// Rows calls row with each of some rows, and stops at the first error. A null
// is nil, and the values are valid only during the call.
type Rows func(ctx context.Context, row func(values [][]byte) error) error

// ViewPages calls page with each page of the crawl's rows of the view, in
// order. Pages may be read later and at the same time. Their format is AsBinary.
func (s *Snapshot) ViewPages(ctx context.Context, view View, crawl Crawl, page func(Rows) error) error {
	export := view.export
	return s.read(ctx, func(tx pgx.Tx) error {
		if _, err := tx.Exec(ctx, "DECLARE keys NO SCROLL CURSOR FOR "+export.keys, crawl.Name); err != nil {
			return err
		}
		for {
			rows, _ := tx.Query(ctx, fmt.Sprintf("FETCH %d FROM keys", export.pageKeys), pgx.QueryExecModeExec)
			keys, err := pgx.CollectRows(rows, pgx.RowTo[string])
			if err != nil || len(keys) == 0 {
				return err
			}
			if err := page(s.page(view, crawl, keys)); err != nil {
				return err
			}
		}
	})
}

func (s *Snapshot) page(view View, crawl Crawl, keys []string) Rows {
	return func(ctx context.Context, row func([][]byte) error) error {
		return s.read(ctx, func(tx pgx.Tx) error {
			// Starting workers costs more than a page does.
			if _, err := tx.Exec(ctx, "SET LOCAL max_parallel_workers_per_gather = 0"); err != nil {
				return err
			}
			if view.export.likeness != "" {
				return view.readAlike(ctx, tx, crawl, keys, row)
			}
			return view.read(ctx, tx, crawl, keys, row)
		})
	}
}

func (v View) read(ctx context.Context, tx pgx.Tx, crawl Crawl, keys []string, row func([][]byte) error) error {
	array, err := tx.Conn().TypeMap().Encode(pgtype.TextArrayOID, pgx.TextFormatCode, keys, nil)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	result := tx.Conn().PgConn().ExecParams(ctx, v.export.query, [][]byte{[]byte(crawl.Name), array}, nil, nil, v.wire)
	return eachRow(result, cancel, row)
}

// eachRow reads a result to its end. If row fails it calls cancel, without
// which every remaining row would be read.
func eachRow(result *pgconn.ResultReader, cancel context.CancelFunc, row func(values [][]byte) error) error {
	for result.NextRow() {
		if err := row(result.Values()); err != nil {
			cancel()
			_, _ = result.Close() // it can only say that it was cancelled
			return err
		}
	}
	_, err := result.Close()
	return err
}
