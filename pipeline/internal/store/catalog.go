package store

import (
	"context"

	"github.com/jackc/pgx/v5"
)

// This file tells a reader that cannot analyze what is ready to be read.

// AnalysisState is how a crawl's analysis stands to its fetches.
type AnalysisState struct {
	Crawl      string
	Complete   bool   // it covers every fetch
	AgentsHash string // of the crawlers that were known
	Revision   string // changes whenever the crawl is analyzed or retried
}

// AnalysisStates gives the state of each crawl. It counts no fetches, unless the crawl's own row disagrees with itself.
func (s *Store) AnalysisStates(ctx context.Context) ([]AnalysisState, error) {
	rows, _ := s.pool.Query(ctx, `
		SELECT name, CASE WHEN analyzed_fetches IS NULL THEN false WHEN analyzed_fetches = asked AND finished_at IS NOT NULL THEN true
		                  ELSE analyzed_fetches = (SELECT count(*) FROM stored_fetches WHERE crawl = name) END,
		       coalesce(analyzed_agents, ''), id || '.' || xmin
		FROM stored_crawls`)
	return pgx.CollectRows(rows, pgx.RowToStructByPos[AnalysisState])
}

// LabelNames lists the labels. The revision changes whenever a table of labels does.
func (s *Store) LabelNames(ctx context.Context) (names []string, revision string, err error) {
	err = s.pool.QueryRow(ctx, `
		SELECT ARRAY(SELECT label FROM stored_label_names ORDER BY 1),
		       ARRAY(SELECT id FROM stored_label_sets ORDER BY 1)::text || ARRAY(SELECT DISTINCT crawl FROM stored_restored_labels ORDER BY 1)::text`).Scan(&names, &revision)
	return names, revision, err
}

// StanceTotal is how many origins of a crawl take one stance towards a crawler.
type StanceTotal struct {
	Token, Stance string
	Origins       int64
}

// StanceTotals gives what the crawl's analysis stored for these crawlers, at once whatever its size.
func (s *Store) StanceTotals(ctx context.Context, crawl Crawl, tokens []string) ([]StanceTotal, error) {
	rows, _ := s.pool.Query(ctx, `
		SELECT t.token, stance, n FROM stored_stance_totals t JOIN agents_of($1) a ON a.token = t.token AND a.fallback IS NOT DISTINCT FROM t.fallback
		WHERE crawl = $1 AND stratum = $2 AND t.token = ANY ($3)`, crawl.Name, wholeCrawl, tokens)
	return pgx.CollectRows(rows, pgx.RowToStructByPos[StanceTotal])
}

// StoredEdits counts the pairs of bodies whose changes are proved.
func (s *Store) StoredEdits(ctx context.Context) (edits int64, err error) {
	err = s.pool.QueryRow(ctx, "SELECT count(*) FROM stored_edits").Scan(&edits)
	return edits, err
}

// LacksProofs reports whether a comparison has a changed file that `report changes` is yet to work out.
func (s *Snapshot) LacksProofs(ctx context.Context, c Comparison) (lacks bool, err error) {
	err = s.read(ctx, func(tx pgx.Tx) error {
		return tx.QueryRow(ctx, "SELECT count(*) > 0 FROM stored_edited($1, $2, $3) WHERE meaning IS NULL", c.Old, c.New, c.PairBy).Scan(&lacks)
	})
	return lacks, err
}
