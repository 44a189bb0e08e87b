package store

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"

	"github.com/robotscensus/robotscensus/pipeline/internal/capture"
)

// ErrNothingStaged is the error for an import with no answer for any /robots.txt.
var ErrNothingStaged = errors.New("nothing to import")

// Resolution is what finishing an import needs to know.
type Resolution struct {
	NewCrawl // of the run that finishes it
	Provenance
	Inputs int // how many must have been staged
	// Overruled is told of each answer of the Watched inputs that loses to
	// another input's answer for the same origin.
	Watched   []int
	Overruled func(origin string, input, by int)
}

// FinishImport turns the staged answers into the crawl's fetches.
func (s *Store) FinishImport(ctx context.Context, crawl Crawl, r Resolution) error {
	return s.write(ctx, func(tx pgx.Tx) error {
		var staged int
		if err := tx.QueryRow(ctx, staging(crawl, "SELECT count(*) FROM {inputs}")).Scan(&staged); err != nil {
			return err
		}
		if staged != r.Inputs {
			return errors.New("the database restarted and lost what had been read")
		}
		// From here on, no body that we find to be stored can be deleted.
		if err := beginAdding(ctx, tx, crawl); err != nil {
			return err
		}
		// The staging tables have no indexes, so a nested loop that was chosen
		// on a low estimate would take quadratic time.
		_, err := tx.Exec(ctx, staging(crawl, `
			SET LOCAL enable_nestloop = off;
			SET LOCAL default_statistics_target = 10;
			ANALYZE {answers} (id, revisit, url, origin, redirect, digest, status), {bodies} (sha256)`))
		if err != nil {
			return err
		}
		if err := resolveRevisits(ctx, tx, crawl); err != nil {
			return err
		}
		if _, err := tx.Exec(ctx, staging(crawl, chooseAnswers)); err != nil {
			return err
		}
		asked, listSHA256, err := hashChosen(ctx, tx)
		if err != nil {
			return err
		}
		if asked == 0 {
			return ErrNothingStaged
		}
		if err := reportOverruled(ctx, tx, crawl, r); err != nil {
			return err
		}
		if err := judgeRevisits(ctx, tx, crawl); err != nil {
			return err
		}
		var batch pgx.Batch
		batch.Queue(staging(crawl, addChosenFetches), crawl.Name, capture.MaxRedirects, capture.ErrTooManyRedirects.Error())
		batch.Queue(staging(crawl, addChosenBodies))
		batch.Queue(`
			UPDATE stored_crawls SET asked = $2, list = $3, list_sha256 = $4, options = $5, import_kind = $6, observed = $7, dated_by = $8,
				(started_at, finished_at) = (SELECT min(fetched_at), max(fetched_at) FROM chosen)
			WHERE id = $1`, crawl.ID, asked, asText(r.List), listSHA256, r.Options, r.ImportKind, r.Observed, r.DatedBy)
		batch.Queue(staging(crawl, dropStaging))
		// Before the commit, so that an import which is killed after it has nothing left undone.
		batch.Queue("SET LOCAL default_statistics_target = 25")
		batch.Queue("ANALYZE (SKIP_LOCKED) stored_crawls, stored_fetches, stored_bodies")
		return tx.SendBatch(ctx, &batch).Close()
	})
}

// chooseAnswers makes the table chosen: for each origin its latest answer, and
// the last answer that the redirects from there lead to.
var chooseAnswers = fmt.Sprintf(`
	CREATE TEMPORARY TABLE targets ON COMMIT DROP AS
	SELECT DISTINCT ON (url) url, id, status, redirect, sha256, revisit FROM {answers}
	WHERE url IN (SELECT redirect FROM {answers}) ORDER BY url, fetched_at DESC, id DESC;
	ANALYZE targets (url);

	CREATE TEMPORARY TABLE chosen ON COMMIT DROP AS
	WITH RECURSIVE hops AS (
		(SELECT DISTINCT ON (origin) origin, host, domain, fetched_at, id AS first_id, id, url, status, redirect, sha256, revisit,
		        0 AS redirects, '[]'::jsonb AS chain
		 FROM {answers} WHERE origin IS NOT NULL ORDER BY origin, fetched_at DESC, id DESC)
		UNION ALL
		SELECT h.origin, h.host, h.domain, h.fetched_at, h.first_id, t.id, t.url, t.status, t.redirect, t.sha256, t.revisit,
		       h.redirects + 1, h.chain || jsonb_build_object('url', h.url, 'status', h.status)
		FROM hops h JOIN targets t ON t.url = h.redirect WHERE h.redirects < %[1]d
	)
	SELECT origin, host, domain, fetched_at, first_id, id, sha256, revisit, redirects, chain
	FROM hops h LEFT JOIN (SELECT url AS found FROM targets) t ON t.found = h.redirect
	WHERE found IS NULL OR redirects = %[1]d;
	ANALYZE chosen (id, sha256, revisit)`, capture.MaxRedirects)

const addChosenFetches = `
	INSERT INTO stored_fetches (crawl, origin, answered, host, domain, strata, fetched_at, attempts, redirects, chain, final_url,
		outcome, status, failure, address, headers, content_type, encoding, gzip, truncated, sha256, bytes, payload_digest, error)
	SELECT $1, c.origin, c.origin, c.host, c.domain, '{}', c.fetched_at, 1, c.redirects, c.chain, a.url,
		outcome, status, failure, address, headers, content_type, encoding, gzip, truncated, a.sha256, bytes,
		CASE WHEN a.sha256 IS NOT NULL AND length(digest) <= 200 THEN digest END,
		CASE WHEN redirect IS NULL THEN error WHEN redirects = $2 THEN $3 ELSE 'the archive lacks ' || redirect END
	FROM chosen c JOIN {answers} a USING (id)`

// The order is that of addBodies, so that the two cannot deadlock.
const addChosenBodies = `
	INSERT INTO stored_bodies (sha256, body, escaped)
	SELECT DISTINCT ON (sha256) sha256, body, escaped FROM {bodies}
	WHERE sha256 IN (SELECT sha256 FROM chosen) ORDER BY sha256 ON CONFLICT DO NOTHING`

// hashChosen counts the origins, and hashes them as a sorted list would be.
func hashChosen(ctx context.Context, tx pgx.Tx) (asked int64, sum string, err error) {
	hash := sha256.New()
	var origin string
	rows, _ := tx.Query(ctx, "SELECT origin FROM chosen ORDER BY origin")
	tag, err := pgx.ForEachRow(rows, []any{&origin}, func() error {
		_, err := hash.Write([]byte(origin + "\t\t0\n"))
		return err
	})
	return tag.RowsAffected(), hex.EncodeToString(hash.Sum(nil)), err
}

func reportOverruled(ctx context.Context, tx pgx.Tx, crawl Crawl, r Resolution) error {
	if len(r.Watched) == 0 || r.Inputs == 1 {
		return nil
	}
	var origin string
	var input, by int
	rows, _ := tx.Query(ctx, staging(crawl, `
		SELECT origin, a.id >> $1, c.first_id >> $1 FROM {answers} a JOIN chosen c USING (origin)
		WHERE a.id <> c.first_id AND a.id >> $1 = ANY ($2) ORDER BY a.id`), placeBits, r.Watched)
	_, err := pgx.ForEachRow(rows, []any{&origin, &input, &by}, func() error {
		r.Overruled(origin, input, by)
		return nil
	})
	return err
}
