package store

import (
	"context"
	"maps"
	"slices"

	"github.com/jackc/pgx/v5"
)

// Body is a stored body and its key.
type Body struct {
	SHA256 string
	Bytes  []byte
}

// addBodies stores the bodies that are new. The caller shares the bodies lock
// and adds its references to them in the same transaction.
func addBodies(ctx context.Context, tx pgx.Tx, bodies []Body) error {
	fresh := make(map[string][]byte, len(bodies))
	for _, body := range bodies {
		fresh[body.SHA256] = body.Bytes
	}
	// Asking first spares sending and compressing what an earlier crawl stored.
	rows, _ := tx.Query(ctx, "SELECT sha256 FROM stored_bodies WHERE sha256 = ANY ($1)", slices.Collect(maps.Keys(fresh)))
	var known string
	_, err := pgx.ForEachRow(rows, []any{&known}, func() error {
		delete(fresh, known)
		return nil
	})
	if err != nil || len(fresh) == 0 {
		return err
	}

	keys := slices.Sorted(maps.Keys(fresh)) // one order for all writers, so that they cannot deadlock
	contents := make([][]byte, len(keys))
	escaped := make([]*string, len(keys))
	for i, key := range keys {
		contents[i] = fresh[key]
		if text := asText(string(contents[i])); len(text) != len(contents[i]) {
			escaped[i] = &text
		}
	}
	_, err = tx.Exec(ctx, `
		INSERT INTO stored_bodies (sha256, body, escaped)
		SELECT unnest($1::text[]), unnest($2::bytea[]), unnest($3::text[]) ON CONFLICT DO NOTHING`,
		keys, contents, escaped)
	return err
}

// Bodies loads the bodies with these keys, of those that still exist.
func (s *Store) Bodies(ctx context.Context, keys []string) ([]Body, error) {
	rows, _ := s.pool.Query(ctx, "SELECT sha256, body FROM stored_bodies WHERE sha256 = ANY ($1)", keys)
	return pgx.CollectRows(rows, pgx.RowToStructByPos[Body])
}
