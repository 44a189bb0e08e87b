package store

import (
	"context"
	"fmt"
	"slices"

	"github.com/jackc/pgx/v5"
)

// Revision is the state of all that figures are counted from. Each part changes whenever its data does.
type Revision struct {
	Crawls map[string]string // by name: the answers and their analysis
	Agents string
	Labels string
	Schema int64
}

// Of gives the part of the revision that holds for a figure of these crawls.
func (r Revision) Of(crawls []string, withLabels bool) string {
	text := fmt.Sprint(r.Schema, " ", r.Agents)
	for _, name := range crawls {
		text += " " + r.Crawls[name]
	}
	if withLabels {
		text += " " + r.Labels
	}
	return text
}

// Users write to agents directly, so its revision is a hash. A set of labels is never changed, but replaced
// under a new id. A restored crawl's own crawlers last as long as it does, but its labels can be removed.
const selectRevision = `
	SELECT (SELECT coalesce(jsonb_object_agg(name, coalesce(revision::text, '')), '{}') FROM stored_crawls),
	       encode(sha256(convert_to(ARRAY(SELECT a FROM agents a ORDER BY token)::text, 'UTF8')), 'hex'),
	       ARRAY(SELECT id FROM stored_label_sets ORDER BY 1)::text || ARRAY(SELECT DISTINCT crawl FROM stored_restored_labels ORDER BY 1)::text,
	       (SELECT max(version_id) FROM ` + versionTable + `)`

// Revision gives the present one.
func (s *Store) Revision(ctx context.Context) (Revision, error) {
	rows, _ := s.pool.Query(ctx, selectRevision)
	return pgx.CollectExactlyOneRow(rows, pgx.RowToStructByPos[Revision])
}

// Revision gives that of the snapshot.
func (s *Snapshot) Revision(ctx context.Context) (Revision, error) {
	revisions, err := Collect[Revision](ctx, s, selectRevision)
	if err != nil {
		return Revision{}, err
	}
	return revisions[0], nil
}

// StoredFigure is the rows of a figure, as JSON. Its key must hold the revision that they were counted from.
type StoredFigure struct {
	Key    string
	Crawls []string
	Rows   []byte
}

// StoredFigures gives the rows that are stored under any of these keys. They may be younger than the snapshot.
func (s *Snapshot) StoredFigures(ctx context.Context, keys []string) (map[string][]byte, error) {
	rows, _ := s.store.pool.Query(ctx, "SELECT key, crawls, rows FROM stored_figures WHERE key = ANY ($1)", keys)
	figures, err := pgx.CollectRows(rows, pgx.RowToStructByPos[StoredFigure])
	byKey := map[string][]byte{}
	for _, figure := range figures {
		byKey[figure.Key] = figure.Rows
	}
	return byKey, err
}

// These bound what the readers of an explorer can make it store. Whatever is left out is counted again.
const (
	maxFigureBytes  = 1 << 20
	figuresOfACrawl = 2000
)

// SaveFigures stores figures for later readers, unless the role can only read. Past the limit for a crawl, the oldest go.
func (s *Snapshot) SaveFigures(ctx context.Context, figures []StoredFigure) error {
	for len(figures) > 0 {
		crawls := figures[0].Crawls
		var keys, rows []string
		for ; len(figures) > 0 && slices.Equal(figures[0].Crawls, crawls); figures = figures[1:] {
			if len(figures[0].Rows) <= maxFigureBytes {
				keys, rows = append(keys, figures[0].Key), append(rows, string(figures[0].Rows))
			}
		}
		if err := s.store.saveFigures(ctx, crawls, keys, rows); MayNotWrite(err) {
			return nil
		} else if err != nil {
			return err
		}
	}
	return nil
}

// Writers cannot deadlock, since they add rows in the order of the keys and delete one at a time.
// Rows that a crash loses need not wait for the disk.
func (s *Store) saveFigures(ctx context.Context, crawls, keys, rows []string) error {
	_, err := s.pool.Exec(ctx, `
		INSERT INTO stored_figures (key, crawls, rows)
		SELECT key, $1, rows FROM unnest($2::text[], $3::text[]) AS figure (key, rows), set_config('synchronous_commit', 'off', true)
		WHERE $1 <@ ARRAY(SELECT name FROM stored_crawls) AND has_table_privilege('stored_figures', 'DELETE')
		ORDER BY key ON CONFLICT DO NOTHING`, crawls, keys, rows)
	if err != nil {
		return err
	}
	var oldest []string
	err = s.pool.QueryRow(ctx, "SELECT ARRAY(SELECT key FROM stored_figures WHERE crawls = $1 ORDER BY id DESC OFFSET $2)", crawls, figuresOfACrawl).Scan(&oldest)
	if err != nil {
		return err
	}
	for _, key := range oldest {
		if _, err := s.pool.Exec(ctx, "DELETE FROM stored_figures USING set_config('synchronous_commit', 'off', true) WHERE key = $1", key); err != nil {
			return err
		}
	}
	return nil
}

const deleteFigures = "DELETE FROM stored_figures WHERE $1 = ANY (crawls)"

// JSON gives the values of the one row of a query of our own.
func (s *Snapshot) JSON(ctx context.Context, query string) (documents [][]byte, err error) {
	err = s.read(ctx, func(tx pgx.Tx) error {
		// Several such queries run at once, and workers within each would only add work.
		// One that pairs two large crawls holds five hash tables at once, which must fit in 512 MB beside the shared buffers.
		if _, err := tx.Exec(ctx, "SET LOCAL max_parallel_workers_per_gather = 0; SET LOCAL hash_mem_multiplier = 1.5"); err != nil {
			return err
		}
		result := tx.Conn().PgConn().ExecParams(ctx, query, nil, nil, nil, nil).Read()
		if result.Err == nil {
			documents = result.Rows[0]
		}
		return result.Err
	})
	return documents, err
}
