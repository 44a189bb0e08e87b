package store

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/robotscensus/robotscensus/internal/measure"
)

// wholeCrawl is the stratum that every origin is in.
const wholeCrawl = "all"

// Totals is the queries whose rows stand behind the view measures. They read the crawl's facts.
type Totals struct {
	Measures string // stratum, measure, n
	Tokens   string // stratum, token, class, wildcard_class, n
	Stances  string // stratum, token, fallback, stance, n
}

// replaceTotals gives the number of origins that it counted.
func replaceTotals(ctx context.Context, tx pgx.Tx, crawl Crawl, totals Totals) (origins int64, _ error) {
	var batch pgx.Batch
	for _, table := range []string{"stored_totals", "stored_token_totals", "stored_stance_totals"} {
		batch.Queue("DELETE FROM "+table+" WHERE crawl = $1", crawl.Name)
	}
	batch.Queue("INSERT INTO stored_token_totals (crawl, stratum, token, class, wildcard_class, n) SELECT $1, * FROM ("+totals.Tokens+") t", crawl.Name)
	batch.Queue("INSERT INTO stored_stance_totals (crawl, stratum, token, fallback, stance, n) SELECT $1, * FROM ("+totals.Stances+") t", crawl.Name)
	if err := tx.SendBatch(ctx, &batch).Close(); err != nil {
		return 0, err
	}
	counts, err := countMeasures(ctx, tx, totals.Measures)
	if err != nil {
		return 0, err
	}
	rows := newCopy("stored_totals", "crawl, stratum, measure, n, total")
	for stratum, ofStratum := range counts {
		for _, share := range ofStratum.Shares() {
			rows.row().text(crawl.Name).text(stratum).text(share.ID).bigint(share.N).bigint(share.Total)
		}
		if err := rows.sendIfLarge(ctx, tx); err != nil {
			return 0, err
		}
	}
	return counts[wholeCrawl][measure.Asked], rows.send(ctx, tx)
}

// countMeasures gives the n of each measure that is not 0, by stratum.
func countMeasures(ctx context.Context, tx pgx.Tx, query string) (map[string]measure.Counts, error) {
	rows, _ := tx.Query(ctx, query)
	counts := map[string]measure.Counts{wholeCrawl: {}}
	var stratum, id string
	var n int64
	_, err := pgx.ForEachRow(rows, []any{&stratum, &id, &n}, func() error {
		if counts[stratum] == nil {
			counts[stratum] = measure.Counts{}
		}
		counts[stratum][id] = n
		return nil
	})
	return counts, err
}
