package store

import (
	"context"
	"fmt"

	"github.com/jackc/pgx/v5"

	"github.com/robotscensus/robotscensus/engine"
	"github.com/robotscensus/robotscensus/pipeline/internal/measure"
)

// wholeCrawl is the stratum that every origin is in.
const wholeCrawl = "all"

const eachStratum = `unnest(f.strata || '` + wholeCrawl + `'::text) AS stratum`

// TotalsCurrent reports whether the crawl's totals were made by this analyzer,
// from all its fetches and with this table of crawlers.
func (s *Store) TotalsCurrent(ctx context.Context, crawl Crawl, agentsHash string) (current bool, err error) {
	err = s.pool.QueryRow(ctx, `
		SELECT EXISTS (SELECT FROM stored_crawls WHERE id = $1 AND analyzer_version = $3 AND analyzed_agents = $4
		               AND analyzed_fetches = (SELECT count(*) FROM stored_fetches WHERE crawl = $2))`,
		crawl.ID, crawl.Name, engine.Version, agentsHash).Scan(&current)
	return current, err
}

// SaveTotals replaces the crawl's per-fetch findings and its totals, and turns its
// views to the audits of this version, all at once. The crawl must be paused
// and all its files analyzed.
func (s *Store) SaveTotals(ctx context.Context, crawl Crawl, agentsHash string, judge func(Served) []engine.Finding) error {
	err := s.write(ctx, func(tx pgx.Tx) error {
		if err := stillExists(ctx, tx, crawl); err != nil {
			return err
		}
		if err := replaceFetchFindings(ctx, tx, crawl, judge); err != nil {
			return err
		}
		if err := gatherMembers(ctx, tx, crawl); err != nil {
			return err
		}
		counts, err := countMeasures(ctx, tx, crawl)
		if err != nil {
			return err
		}
		var batch pgx.Batch
		batch.Queue("DELETE FROM stored_totals WHERE crawl = $1", crawl.Name)
		batch.Queue("DELETE FROM stored_token_totals WHERE crawl = $1", crawl.Name)
		batch.Queue(insertTokenTotals, crawl.Name)
		batch.Queue("UPDATE stored_crawls SET analyzer_version = $2, analyzed_fetches = $3, analyzed_agents = $4 WHERE id = $1",
			crawl.ID, engine.Version, counts[wholeCrawl][measure.Asked], agentsHash)
		// These read the views, so they follow the change of version.
		batch.Queue("DELETE FROM stored_stance_totals WHERE crawl = $1", crawl.Name)
		batch.Queue("INSERT INTO stored_stance_totals SELECT * FROM stored_count_stances($1, ARRAY(SELECT token FROM agents_of($1)))", crawl.Name)
		if err := tx.SendBatch(ctx, &batch).Close(); err != nil {
			return err
		}
		if err := insertTotals(ctx, tx, crawl, counts); err != nil || crawl.AnalyzerVersion == 0 || crawl.AnalyzerVersion == engine.Version {
			return err
		}
		_, err = tx.Exec(ctx, deleteAudits("version < $1 AND version NOT IN (SELECT coalesce(analyzer_version, 0) FROM stored_crawls)"), engine.Version)
		return err
	})
	if err != nil {
		return err
	}
	return s.refreshStatistics(ctx, "stored_crawls, stored_agents, stored_fetch_findings, stored_totals, stored_token_totals, stored_stance_totals")
}

// gatherMembers makes the temporary table members: how many files of each stratum share each audit.
func gatherMembers(ctx context.Context, tx pgx.Tx, crawl Crawl) error {
	_, err := tx.Exec(ctx, `
		CREATE TEMPORARY TABLE members ON COMMIT DROP AS
		SELECT stratum, a.id AS audit_id, coalesce(a.wildcard_class, 'none') AS wildcard_class, files
		FROM (SELECT stratum, sha256, count(*)::integer AS files FROM stored_fetches f, `+eachStratum+`
		      WHERE crawl = $1 AND outcome = 'file' GROUP BY 1, 2) f
		LEFT JOIN stored_audits a ON a.sha256 = f.sha256 AND a.version = $2`, crawl.Name, engine.Version)
	if err != nil {
		return err
	}
	var lacking bool
	if err := tx.QueryRow(ctx, "SELECT EXISTS (SELECT FROM members WHERE audit_id IS NULL)").Scan(&lacking); err != nil {
		return err
	}
	if lacking {
		return fmt.Errorf("crawl %q has files that are not analyzed: run `analyze` again", crawl.Name)
	}
	_, err = tx.Exec(ctx, "ANALYZE members (audit_id, stratum)")
	return err
}

// countMeasures gives the n of each measure that is not 0, by stratum. It
// avoids jsonb_each, each call of which holds memory until the query ends.
func countMeasures(ctx context.Context, tx pgx.Tx, crawl Crawl) (map[string]measure.Counts, error) {
	rows, _ := tx.Query(ctx, `
		SELECT stratum, measure, sum(origins)::bigint
		FROM (SELECT stratum, outcome, status, failure, count(*) AS origins FROM stored_fetches f, `+eachStratum+`
		      WHERE crawl = $1 GROUP BY 1, 2, 3, 4) funnel,
		     unnest(ARRAY['asked', 'outcome:' || outcome, 'status:' || status, 'failure:' || failure,
		                  CASE outcome WHEN 'file' THEN 'parsed' WHEN 'html' THEN 'html_answers' END]) AS measure
		WHERE measure IS NOT NULL GROUP BY 1, 2
		UNION ALL
		SELECT stratum, key, sum((measures -> key)::integer * files::bigint)::bigint
		FROM (SELECT stratum, files, measures, jsonb_object_keys(measures) AS key
		      FROM members JOIN stored_audits a ON a.id = audit_id) counted GROUP BY 1, 2
		UNION ALL
		SELECT stratum, 'finding:' || code, count(*)
		FROM (SELECT DISTINCT origin, code FROM stored_fetch_findings WHERE crawl = $1) found
		JOIN stored_fetches f ON f.crawl = $1 AND f.origin = found.origin, `+eachStratum+` GROUP BY 1, 2`, crawl.Name)
	counts := map[string]measure.Counts{wholeCrawl: {}}
	var stratum, id string
	var n int64
	_, err := pgx.ForEachRow(rows, []any{&stratum, &id, &n}, func() error {
		if counts[stratum] == nil {
			counts[stratum] = measure.Counts{}
		}
		counts[stratum][id] += n
		return nil
	})
	return counts, err
}

func insertTotals(ctx context.Context, tx pgx.Tx, crawl Crawl, counts map[string]measure.Counts) error {
	rows := newCopy("stored_totals", "crawl, stratum, measure, n, total")
	for stratum, ofStratum := range counts {
		for _, figure := range ofStratum.Figures() {
			rows.row().text(crawl.Name).text(stratum).text(figure.ID).bigint(figure.N).bigint(figure.Total)
		}
		if err := rows.sendIfLarge(ctx, tx); err != nil {
			return err
		}
	}
	return rows.send(ctx, tx)
}

// A token too long for the agents table is left out: it could overflow the index.
const insertTokenTotals = `
	INSERT INTO stored_token_totals (crawl, stratum, token, class, wildcard_class, n)
	SELECT $1, stratum, token, class, wildcard_class, sum(files)
	FROM members JOIN stored_tokens USING (audit_id) WHERE length(token) <= 200 GROUP BY stratum, token, class, wildcard_class
	UNION ALL
	SELECT $1, stratum, '*', wildcard_class, wildcard_class, sum(files) FROM members GROUP BY stratum, wildcard_class`
