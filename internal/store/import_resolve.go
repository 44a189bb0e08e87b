package store

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/robotscensus/robotscensus/internal/capture"
	"github.com/robotscensus/robotscensus/internal/document"
	"github.com/robotscensus/robotscensus/internal/sample"
)

// ErrNothingStaged is the error for an import with no answer for any /robots.txt.
var ErrNothingStaged = errors.New("nothing to import")

// Resolution is what finishing an import needs to know.
type Resolution struct {
	NewCrawl        // of the run that finishes it
	Inputs   int    // how many must have been staged
	DatedBy  string // of the answers that had no date of their own
	// DamagedRecords were left out while the inputs were read.
	DamagedRecords int64
	// DamagedPage is told of each further one, which proves to be needed.
	DamagedPage func(damage string)
	// With a Period, each day, month or year that has an answer becomes a crawl
	// named after Series, and the crawl that the answers were staged under goes.
	Series, Period string
	Carry          bool
	// Overruled is told of each saved file that loses to another answer of the same date.
	Overruled func(origin string, loser, winner Place)
	// Origins, if it is set, are the only ones to keep, and each gets a fetch in every crawl.
	Origins *sample.List
	// Draw does the same, where there is no such list, with a sample of the origins that answered.
	Draw *sample.Plan
	// Plan, if it is set, has the documents to take. Unread is then told of each saved file that is none.
	Plan   *document.Plan
	Unread func(Place)
}

// Place is where an answer was read.
type Place struct {
	Input    int
	FileName string
}

// Resolved is what came of finishing an import.
type Resolved struct {
	Crawls   []string // in the order of their dates
	SetAside int64    // answers that lost to a later one, but for those overruled
	Carried  int64
	Unlisted int64 // origins whose answers were left out for Origins or Draw
}

// FinishImport turns the staged answers into fetches, of all crawls or of none.
func (s *Store) FinishImport(ctx context.Context, crawl Crawl, r Resolution) (resolved Resolved, err error) {
	err = s.write(ctx, func(tx pgx.Tx) error {
		if err := prepareStaged(ctx, tx, crawl, r); err != nil {
			return err
		}
		pages, err := dropDamaged(ctx, tx, crawl, r.DamagedPage)
		if err != nil {
			return err
		}
		r.DamagedRecords += pages
		if err := resolveRevisits(ctx, tx, crawl); err != nil {
			return err
		}
		if _, err := tx.Exec(ctx, r.withPeriods(staging(crawl, chooseAnswers))); err != nil {
			return err
		}
		if resolved.SetAside, err = countLosers(ctx, tx, crawl, r); err != nil {
			return err
		}
		if err := judgeRevisits(ctx, tx, crawl); err != nil {
			return err
		}
		if r.Plan != nil {
			if err := chooseRobotless(ctx, tx, crawl, r); err != nil {
				return err
			}
		}
		if r.Carry {
			if resolved.Carried, err = carry(ctx, tx, crawl, r); err != nil {
				return err
			}
		}
		list := r.Origins
		if list == nil && r.Draw != nil {
			if list, err = sample.Read(chosenOrigins(ctx, tx), r.Draw); err != nil {
				return err
			}
			defer list.Close()
		}
		if list != nil {
			if err := keepToList(ctx, tx, crawl, list, &r, &resolved); err != nil {
				return err
			}
		}
		if resolved.Crawls, err = finishCrawls(ctx, tx, crawl, r); err != nil {
			return err
		}
		if err := addUndrawn(ctx, tx, list, "crawl", resolved.Crawls...); err != nil {
			return err
		}
		var batch pgx.Batch
		batch.Queue(staging(crawl, addChosenFetches), r.stem(crawl), capture.MaxRedirects, capture.ErrTooManyRedirects.Error())
		batch.Queue(markChallenges, resolved.Crawls)
		if list != nil {
			completeFromList(&batch, r, resolved.Crawls)
		}
		bodies := chosenBodies
		if r.Plan != nil {
			if err := tx.SendBatch(ctx, &batch).Close(); err != nil {
				return err
			}
			if err := importDocuments(ctx, tx, crawl, r, resolved.Crawls); err != nil {
				return err
			}
			batch, bodies = pgx.Batch{}, bodies+" UNION ALL TABLE kept_bodies"
		}
		// The order is that of addBodies, so that the two cannot deadlock.
		batch.Queue(staging(crawl, "INSERT INTO stored_bodies SELECT DISTINCT ON (sha256) * FROM ("+bodies+") wanted ORDER BY sha256 ON CONFLICT DO NOTHING"))
		batch.Queue(staging(crawl, dropStaging))
		// Before the commit, so that an import which is killed after it has nothing left undone.
		batch.Queue(analyzeImported)
		return tx.SendBatch(ctx, &batch).Close()
	})
	return resolved, err
}

// markChallenges goes by the stored headers, since a revisit may have its
// original's, and the report of an earlier release has no other sign.
const markChallenges = "CALL stored_mark_challenges($1)"

const analyzeImported = `DO $$ BEGIN
	SET LOCAL default_statistics_target = 25;
	ANALYZE (SKIP_LOCKED) stored_crawls, stored_fetches, stored_bodies, stored_documents, stored_pages;
END $$`

// prepareStaged checks that all is staged, and readies the transaction to resolve it.
func prepareStaged(ctx context.Context, tx pgx.Tx, crawl Crawl, r Resolution) error {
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
		SET LOCAL jit = off;
		SET LOCAL default_statistics_target = 10;
		ANALYZE {answers} (id, revisit, url, origin, redirect, digest, status), {bodies} (sha256)`))
	return err
}

// withPeriods has {period} name the period of fetched_at as the end of a
// crawl's name, which is empty if the import is not split. {period before} is
// that of an hour before.
func (r Resolution) withPeriods(statement string) string {
	period := func(moment string) string {
		format := map[string]string{"day": "-YYYY-MM-DD", "month": "-YYYY-MM", "year": "-YYYY"}[r.Period]
		if format == "" {
			return `''::text COLLATE "C"`
		}
		return fmt.Sprintf(`to_char((%s) AT TIME ZONE 'UTC', '%s') COLLATE "C"`, moment, format)
	}
	return strings.NewReplacer("{period}", period("fetched_at"), "{period before}", period("fetched_at - interval '1 hour'")).Replace(statement)
}

// chooseAnswers makes the table chosen: each origin's latest answer in each period, and the
// last answer that the redirects from there lead to. They may run over midnight.
var chooseAnswers = fmt.Sprintf(`
	CREATE TEMPORARY TABLE targets ON COMMIT DROP AS
	SELECT DISTINCT ON (period, url) period, url, id, status, redirect, sha256, revisit
	FROM {answers}, unnest(ARRAY[{period}, {period before}]) WITH ORDINALITY AS serves (period, preference)
	WHERE url IN (SELECT redirect FROM {answers}) ORDER BY period, url, preference, fetched_at DESC, id DESC;
	ANALYZE targets (period, url);

	CREATE TEMPORARY TABLE older_snapshots ON COMMIT DROP AS
	SELECT * FROM (SELECT id, path_date < max(path_date) OVER (PARTITION BY origin, fetched_at) AS older FROM {answers} WHERE path_date IS NOT NULL) dated
	WHERE older;
	ANALYZE older_snapshots;

	CREATE TEMPORARY TABLE chosen ON COMMIT DROP AS
	WITH RECURSIVE hops AS (
		(SELECT DISTINCT ON (period, origin) {period} AS period, origin, host, domain, fetched_at, id AS first_id, file_name,
		        id, url, status, redirect, sha256, revisit, 0 AS redirects, '[]'::jsonb AS chain
		 FROM {answers} LEFT JOIN older_snapshots USING (id) WHERE origin IS NOT NULL
		 -- By name too, so that a folder and its archives agree.
		 ORDER BY period, origin, fetched_at DESC, older NULLS FIRST, id >> %[2]d DESC, file_name DESC, id DESC)
		UNION ALL
		SELECT h.period, h.origin, h.host, h.domain, h.fetched_at, h.first_id, h.file_name, t.id, t.url, t.status, t.redirect, t.sha256, t.revisit,
		       h.redirects + 1, h.chain || jsonb_build_object('url', h.url, 'status', h.status)
		FROM hops h JOIN targets t ON (t.period, t.url) = (h.period, h.redirect) WHERE h.redirects < %[1]d
	)
	SELECT h.period, origin, host, domain, fetched_at, first_id, file_name, id, sha256, revisit, redirects, chain, false AS carried, NULL::text COLLATE "C" AS listed_as,
	       fetched_at AS seen_at -- null where nothing of the origin is from this period
	FROM hops h LEFT JOIN (SELECT period, url AS found FROM targets) t ON (t.period, t.found) = (h.period, h.redirect)
	WHERE found IS NULL OR redirects = %[1]d;
	ANALYZE chosen (period, origin, id, sha256, revisit)`, capture.MaxRedirects, placeBits)

const addChosenFetches = `
	INSERT INTO stored_fetches (crawl, origin, answered, host, domain, strata, fetched_at, attempts, redirects, chain, final_url, carried,
		outcome, status, failure, address, headers, repeated_headers, content_type, encoding, gzip, truncated, sha256, bytes, payload_digest, error)
	SELECT $1 || period, coalesce(listed_as, c.origin), c.origin, c.host, c.domain, '{}', c.fetched_at, (outcome <> 'absent')::integer, c.redirects, c.chain, a.url, carried,
		outcome, status, failure, address, headers, repeated_headers, content_type, encoding, gzip, truncated, a.sha256, bytes,
		CASE WHEN a.sha256 IS NOT NULL AND length(digest) <= 200 THEN digest END,
		CASE WHEN redirect IS NULL THEN error WHEN redirects = $2 THEN $3 ELSE 'the archive lacks ' || redirect END
	FROM chosen c JOIN {answers} a USING (id)`

const chosenBodies = "SELECT * FROM {bodies} WHERE sha256 IN (SELECT sha256 FROM chosen)"

// countLosers tells Overruled of its share of the answers that were not chosen, and counts the rest.
func countLosers(ctx context.Context, tx pgx.Tx, crawl Crawl, r Resolution) (losers int64, err error) {
	err = tx.QueryRow(ctx, staging(crawl, "SELECT count(origin) - (SELECT count(*) FROM chosen) FROM {answers}")).Scan(&losers)
	if err != nil || losers == 0 {
		return 0, err
	}
	var origin string
	var loser, winner Place
	rows, _ := tx.Query(ctx, staging(crawl, `
		SELECT origin, a.id >> $1, a.file_name, c.first_id >> $1, coalesce(c.file_name, '')
		FROM {answers} a JOIN chosen c USING (origin, fetched_at)
		WHERE a.id <> c.first_id AND a.file_name IS NOT NULL ORDER BY a.id`), placeBits)
	tag, err := pgx.ForEachRow(rows, []any{&origin, &loser.Input, &loser.FileName, &winner.Input, &winner.FileName}, func() error {
		r.Overruled(origin, loser, winner)
		return nil
	})
	return losers - tag.RowsAffected(), err
}
