package store

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/robotscensus/robotscensus/internal/capture"
	"github.com/robotscensus/robotscensus/internal/sample"
)

// An origin belongs to the first part of the design that is among its strata, or else to the part without a name, which is the last.
const insertDraws = `
	WITH parts AS MATERIALIZED (SELECT fold_case(coalesce(stratum, '')) AS folded, place, weight FROM samples WHERE crawl = $1),
	listings AS MATERIALIZED (
		SELECT DISTINCT ON (strata) strata, place, weight
		FROM (SELECT DISTINCT strata FROM stored_facts WHERE crawl = $1) listed, unnest(strata || ''::text) AS stratum
		JOIN parts ON folded = fold_case(stratum) ORDER BY strata, place)
	INSERT INTO stored_draws (crawl, origin, place, weight)
	SELECT crawl, origin, place, weight FROM stored_facts JOIN listings USING (strata) WHERE crawl = $1 ORDER BY origin`

// replaceDraws writes a sample's rows of the view draws, from its facts.
func replaceDraws(ctx context.Context, tx pgx.Tx, crawl Crawl) error {
	if crawl.Sample == nil {
		return nil
	}
	var batch pgx.Batch
	batch.Queue("DELETE FROM stored_draws WHERE crawl = $1", crawl.Name)
	// The planner knows nothing yet of this crawl's rows, and would join them in a nested loop.
	batch.Queue("SET LOCAL enable_nestloop = off")
	batch.Queue(insertDraws, crawl.Name)
	batch.Queue("SET LOCAL enable_nestloop TO DEFAULT")
	batch.Queue("ANALYZE (SKIP_LOCKED) stored_draws")
	return tx.SendBatch(ctx, &batch).Close()
}

// addUndrawn stores the rows of the view undrawn for some owners, which are those of the column crawl or schedule. The list is nil if there was no draw.
func addUndrawn(ctx context.Context, tx pgx.Tx, list *sample.List, column string, owners ...string) error {
	if list == nil || !list.Design.Partial() {
		return nil
	}
	if _, err := tx.Exec(ctx, "CREATE TEMPORARY TABLE left_out ON COMMIT DROP AS SELECT origin, host, domain FROM stored_undrawn WITH NO DATA"); err != nil {
		return err
	}
	rows := newCopy("left_out", "origin, host, domain")
	for origin, err := range list.Undrawn() {
		if err == nil {
			err = rows.row().text(origin.String()).text(origin.Host).text(capture.Domain(origin.Host)).sendIfLarge(ctx, tx)
		}
		if err != nil {
			return err
		}
	}
	if err := rows.send(ctx, tx); err != nil {
		return err
	}
	return insertUndrawn(ctx, tx, "INSERT INTO stored_undrawn ("+column+", origin, host, domain) SELECT DISTINCT * FROM unnest($1::text[]), left_out", owners)
}

// insertUndrawn runs an insert into stored_undrawn. Labels are matched slowly unless the planner knows of its rows.
func insertUndrawn(ctx context.Context, tx pgx.Tx, insert string, args ...any) error {
	tag, err := tx.Exec(ctx, insert, args...)
	if err == nil && tag.RowsAffected() > 0 {
		_, err = tx.Exec(ctx, "ANALYZE (SKIP_LOCKED) stored_undrawn")
	}
	return err
}

func (p Published) restoreUndrawn(ctx context.Context, tx pgx.Tx, name string) error {
	if p.Undrawn == nil {
		return nil
	}
	if err := loadRows(ctx, tx, p.Undrawn); err != nil {
		return err
	}
	return insertUndrawn(ctx, tx, `
		INSERT INTO stored_undrawn (crawl, origin, host, domain)
		SELECT $1, origin, host, domain FROM published_rows, jsonb_populate_record(NULL::undrawn, cells)`, name)
}
