package store

import (
	"context"

	"github.com/jackc/pgx/v5"
)

// restoreAgents keeps, for this crawl alone, where its report's crawlers differ from the agents table.
func (p Published) restoreAgents(ctx context.Context, tx pgx.Tx, name string) error {
	if p.Agents == nil {
		return nil
	}
	if err := loadRows(ctx, tx, p.Agents); err != nil {
		return err
	}
	_, err := tx.Exec(ctx, `
		WITH published AS (
			SELECT token, operator, purpose, name, ai, retired, nullif(successor, ''), nullif(fallback, '')
			FROM published_rows, jsonb_populate_record(NULL::agents, cells))
		INSERT INTO stored_restored_agents (crawl, known, token, operator, purpose, name, ai, retired, successor, fallback)
		SELECT $1, true, * FROM (TABLE published EXCEPT TABLE agents) other
		UNION ALL
		SELECT $1, false, * FROM agents WHERE token NOT IN (SELECT token FROM published)`, name)
	return err
}

// Restored is what a crawl has from its report in place of the database's own.
type Restored struct {
	Labels        []string
	Known, Hidden []string // the tokens that only it has, or has otherwise; and those that it lacks
}

// Restored tells of a crawl's own labels and crawlers.
func (s *Store) Restored(ctx context.Context, crawl string) (r Restored, err error) {
	err = s.pool.QueryRow(ctx, `
		SELECT ARRAY(SELECT label FROM stored_restored_labels WHERE crawl = $1 ORDER BY 1),
		       ARRAY(SELECT token FROM stored_restored_agents WHERE crawl = $1 AND known ORDER BY 1),
		       ARRAY(SELECT token FROM stored_restored_agents WHERE crawl = $1 AND NOT known ORDER BY 1)`, crawl).Scan(&r.Labels, &r.Known, &r.Hidden)
	return r, err
}
