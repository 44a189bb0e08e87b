package store

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"hash"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
)

// stem is how the names of the import's crawls begin.
func (r Resolution) stem(crawl Crawl) string { return cmp.Or(r.Series, crawl.Name) }

// finishCrawls gives each period of the chosen answers a finished crawl, and returns their names.
func finishCrawls(ctx context.Context, tx pgx.Tx, crawl Crawl, r Resolution) ([]string, error) {
	periods, hashes, err := hashChosen(ctx, tx)
	if err != nil {
		return nil, err
	}
	if len(periods) == 0 {
		return nil, ErrNothingStaged
	}
	var names []string
	for _, period := range periods {
		names = append(names, r.stem(crawl)+period)
	}
	if r.Period != "" {
		if err := replaceBySeries(ctx, tx, crawl, r, names); err != nil {
			return nil, err
		}
	}
	_, err = tx.Exec(ctx, staging(crawl, `
		UPDATE stored_crawls SET list = $4, options = $5, list_sha256 = hashed.sum, asked = p.asked, started_at = p.first, finished_at = p.last,
			damaged_records = $7, import_kind = p.kind, observed = p.observed, dated_by = CASE WHEN p.undated THEN $6 ELSE 'source' END
		FROM unnest($2::text[], $3::text[]) AS hashed (period, sum) JOIN (
			SELECT period, count(*) AS asked, bool_or(undated) AS undated,
			       min(seen_at) AS first, max(seen_at) AS last,
			       CASE WHEN min(a.source) = max(a.source) THEN min(a.source) ELSE 'mixed' END AS kind,
			       CASE WHEN bool_or(status_assumed) THEN $8 WHEN bool_and(a.source = 'warc') THEN $9 ELSE $10 END AS observed
			FROM chosen c JOIN {answers} a USING (id) GROUP BY period) p USING (period)
		WHERE name = $1 || p.period`), r.stem(crawl), periods, hashes, asText(r.List), r.Options, r.DatedBy, r.DamagedRecords, ObservedBodies, ObservedHeaders, ObservedStatuses)
	return names, err
}

func replaceBySeries(ctx context.Context, tx pgx.Tx, crawl Crawl, r Resolution, names []string) error {
	var batch pgx.Batch
	batch.Queue("DELETE FROM stored_crawls WHERE id = $1", crawl.ID)
	for _, name := range names {
		batch.Queue(`
			INSERT INTO stored_crawls (name, source, list, list_sha256, options, tool_version, series, period)
			VALUES ($1, $2, '', '', '{}', $3, $4, $5) ON CONFLICT (name) DO NOTHING`,
			name, r.Source, r.ToolVersion, r.Series, r.Period).Exec(func(tag pgconn.CommandTag) error {
			if tag.RowsAffected() == 0 {
				return NameTaken(name)
			}
			return nil
		})
	}
	return tx.SendBatch(ctx, &batch).Close()
}

// hashChosen lists the periods in order, and hashes the origins of each as a sorted list would be.
func hashChosen(ctx context.Context, tx pgx.Tx) (periods, sums []string, err error) {
	var hashes []hash.Hash
	var period, origin string
	rows, _ := tx.Query(ctx, "SELECT period, origin FROM chosen ORDER BY period, origin")
	_, err = pgx.ForEachRow(rows, []any{&period, &origin}, func() error {
		if len(periods) == 0 || periods[len(periods)-1] != period {
			periods, hashes = append(periods, period), append(hashes, sha256.New())
		}
		_, err := hashes[len(hashes)-1].Write([]byte(origin + "\t\t0\n"))
		return err
	})
	for _, h := range hashes {
		sums = append(sums, hex.EncodeToString(h.Sum(nil)))
	}
	return periods, sums, err
}
