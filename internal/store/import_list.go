package store

import (
	"context"
	"errors"
	"iter"

	"github.com/jackc/pgx/v5"

	"github.com/robotscensus/robotscensus/internal/sample"
	"github.com/robotscensus/robotscensus/seeds"
)

// ErrNoneListed is the error for an import that has answers, but none from an origin that it is to keep.
var ErrNoneListed = errors.New("no origin that is to be kept has an answer")

// keepToList makes the table wanted from the list, or from a sample of the origins that answered, and drops the other chosen answers.
func keepToList(ctx context.Context, tx pgx.Tx, crawl Crawl, list *sample.List, r *Resolution, resolved *Resolved) (err error) {
	if r.Origins == nil && len(list.Design.Strata) == 0 {
		return ErrNothingStaged
	}
	r.Sample = list.Design
	if r.ListSHA256, err = loadList(ctx, tx, list.Rows()); err != nil {
		return err
	}
	if _, err := tx.Exec(ctx, staging(crawl, matchChosen)); err != nil {
		return err
	}
	var kept int64
	err = tx.QueryRow(ctx, `
		SELECT count(*), count(*) FILTER (WHERE carried), (SELECT count(*) FROM (SELECT origin FROM unmatched EXCEPT SELECT origin FROM chosen) others)
		FROM chosen`).Scan(&kept, &resolved.Carried, &resolved.Unlisted)
	switch {
	case err == nil && kept == 0 && resolved.Unlisted == 0:
		return ErrNothingStaged
	case err == nil && kept == 0:
		return ErrNoneListed
	}
	return err
}

func chosenOrigins(ctx context.Context, tx pgx.Tx) iter.Seq2[seeds.Seed, error] {
	return func(yield func(seeds.Seed, error) bool) {
		rows, _ := tx.Query(ctx, "SELECT DISTINCT origin FROM chosen ORDER BY 1")
		defer rows.Close()
		for rows.Next() {
			origin, _, err := seeds.ParseOrigin(string(rows.RawValues()[0]))
			if !yield(seeds.Seed{Origin: origin}, err) {
				return
			}
		}
		if err := rows.Err(); err != nil {
			yield(seeds.Seed{}, err)
		}
	}
}

// matchChosen gives each chosen answer the wanted origin that it stands for, in listed_as, and
// deletes those that stand for none. A host that was listed without a scheme takes an answer
// under http, unless https has one that is as fresh, or the list has the http origin too. A
// redirect that leads nowhere displaces no other answer. A period with only carried answers makes no crawl.
var matchChosen = `
	CREATE TEMPORARY TABLE wanted (` + pendingColumns + `) ON COMMIT DROP AS ` + mergedList("place") + `;
	ANALYZE wanted (origin, bare);

	CREATE TEMPORARY TABLE matches ON COMMIT DROP AS
	SELECT * FROM (
		SELECT *, bool_and(seen_at IS NULL) OVER (PARTITION BY period) AS all_carried FROM (
			SELECT DISTINCT ON (period, wanted_origin) period, c.origin, wanted_origin, seen_at
			FROM (SELECT DISTINCT ON (candidate) candidate, origin AS wanted_origin
			      FROM wanted, unnest(ARRAY[origin, CASE WHEN bare THEN replace(origin, 'https://', 'http://') END]) AS candidate
			      ORDER BY candidate, candidate <> origin) candidates
			JOIN chosen c ON c.origin = candidate JOIN {answers} a USING (id)
			ORDER BY period, wanted_origin, outcome = 'absent', outcome = 'redirect', carried, c.origin <> wanted_origin) best) counted
	WHERE NOT all_carried;
	ANALYZE matches;

	UPDATE chosen c SET listed_as = wanted_origin FROM matches m WHERE (m.period, m.origin) = (c.period, c.origin);
	CREATE TEMPORARY TABLE unmatched ON COMMIT DROP AS
	WITH gone AS (DELETE FROM chosen WHERE listed_as IS NULL RETURNING origin) SELECT origin FROM gone;
	ANALYZE chosen (period, origin, listed_as, id, sha256)`

// addListing gives the fetches of the crawls $1 their strata and ranks, and adds one for each wanted origin that has none.
const addListing = `
	WITH ranked AS (
		UPDATE stored_fetches f SET strata = w.strata, rank = w.rank FROM wanted w
		WHERE crawl = ANY ($1) AND f.origin = w.origin AND (w.strata <> '{}' OR w.rank IS NOT NULL))
	INSERT INTO stored_fetches (crawl, origin, host, domain, strata, rank, fetched_at, outcome, attempts, redirects, chain, headers, gzip, truncated)
	SELECT name, origin, host, domain, strata, rank, started_at, 'absent', 0, 0, '[]', '{}', false, false
	FROM stored_crawls, wanted w WHERE name = ANY ($1) AND NOT EXISTS (SELECT FROM stored_fetches f WHERE (f.crawl, f.origin) = (name, w.origin))`

// completeFromList makes the crawls, whose answers are stored, those of the table wanted.
func completeFromList(batch *pgx.Batch, r Resolution, crawls []string) {
	batch.Queue(analyzeImported)
	batch.Queue(addListing, crawls)
	batch.Queue("UPDATE stored_crawls SET asked = (SELECT count(*) FROM wanted), list_sha256 = $2, sample = $3, listed = $4 WHERE name = ANY ($1)",
		crawls, r.ListSHA256, r.Sample, r.Origins != nil)
	for _, name := range crawls {
		batch.Queue("CALL stored_respell_strata($1)", name)
	}
}
