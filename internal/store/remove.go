package store

import (
	"context"
	"fmt"

	"github.com/jackc/pgx/v5"
)

// Remove deletes a crawl, and with it the bodies and audits that only it used.
// It returns how many bodies went. The caller holds the claim.
func (s *Store) Remove(ctx context.Context, crawl Crawl) (bodies int64, err error) {
	err = s.write(ctx, func(tx pgx.Tx) error {
		if _, err := tx.Exec(ctx, fmt.Sprintf("SELECT pg_advisory_xact_lock(%s, %d); %s", fetchesKey, crawl.ID, createReleased)); err != nil {
			return err
		}
		if err := stillExists(ctx, tx, crawl); err != nil {
			return err
		}
		var batch pgx.Batch
		batch.Queue(`
			WITH fetches AS (DELETE FROM stored_fetches WHERE crawl = $1 RETURNING sha256),
			     documents AS (DELETE FROM stored_documents WHERE crawl = $1 RETURNING sha256)
			INSERT INTO released SELECT sha256 FROM (TABLE fetches UNION TABLE documents) gone WHERE sha256 IS NOT NULL`, crawl.Name)
		for _, table := range []string{
			"stored_pending", "stored_visits", "stored_pages", "stored_listings", "stored_retries", "stored_fetch_findings", "stored_facts", "stored_draws", "stored_undrawn",
			"stored_profiles", "stored_statements", "stored_totals", "stored_token_totals", "stored_stance_totals",
		} {
			batch.Queue("DELETE FROM "+table+" WHERE crawl = $1", crawl.Name)
		}
		batch.Queue(deleteFigures, crawl.Name)
		batch.Queue("DELETE FROM river_job WHERE state <> 'running' AND args @> jsonb_build_object('crawl_id', $1::integer)", crawl.ID)
		batch.Queue("DELETE FROM stored_crawls WHERE id = $1", crawl.ID)
		batch.Queue(staging(crawl, dropStaging))
		if err := tx.SendBatch(ctx, &batch).Close(); err != nil {
			return err
		}
		bodies, err = deleteReleased(ctx, tx)
		return err
	})
	return bodies, err
}

// createReleased makes the table of bodies that a transaction has stopped referring to.
const createReleased = `CREATE TEMPORARY TABLE released (sha256 text COLLATE "C") ON COMMIT DROP`

// deleteReleased deletes those of the released bodies that nothing else refers
// to. Writers of every crawl wait from here to the end of the transaction.
func deleteReleased(ctx context.Context, tx pgx.Tx) (int64, error) {
	_, err := tx.Exec(ctx, `
		ANALYZE released;
		SELECT pg_advisory_xact_lock(`+bodiesKey+`, 0);
		DELETE FROM released r WHERE EXISTS (SELECT FROM stored_fetches f WHERE f.sha256 = r.sha256);
		`+deleteAudits("sha256 IN (SELECT sha256 FROM released)")+`;
		DELETE FROM released r WHERE EXISTS (SELECT FROM stored_documents d WHERE d.sha256 = r.sha256)`)
	if err != nil {
		return 0, err
	}
	tag, err := tx.Exec(ctx, "DELETE FROM stored_bodies WHERE sha256 IN (SELECT sha256 FROM released)")
	return tag.RowsAffected(), err
}

// deleteAudits is the statement that deletes some audits with all their rows.
func deleteAudits(condition string) string {
	statement := "WITH gone AS (DELETE FROM stored_audits WHERE " + condition + " RETURNING id)"
	for _, table := range auditTables {
		statement += fmt.Sprintf(", %[1]s_gone AS (DELETE FROM %[1]s WHERE audit_id IN (SELECT id FROM gone))", table.name)
	}
	for _, side := range []string{"old", "new"} {
		statement += fmt.Sprintf(", %[1]s_gone AS (DELETE FROM stored_edits WHERE %[1]s_audit IN (SELECT id FROM gone))", side)
	}
	return statement + " SELECT"
}
