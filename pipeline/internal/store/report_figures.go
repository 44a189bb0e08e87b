package store

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/robotscensus/robotscensus/engine"
)

// Crawl reads a crawl's row again, as it stood at the snapshot.
func (s *Snapshot) Crawl(ctx context.Context, name string) (Crawl, error) {
	crawls, err := Collect[Crawl](ctx, s, selectCrawls+"WHERE name = $1", name)
	if err != nil {
		return Crawl{}, err
	}
	if len(crawls) == 0 {
		return Crawl{}, ErrNoCrawl
	}
	return crawls[0], nil
}

// KnownAgents lists the crawlers that a crawl's figures go by, ordered by token.
func (s *Snapshot) KnownAgents(ctx context.Context, crawl string) (agents []engine.Agent, err error) {
	err = s.read(ctx, func(tx pgx.Tx) error {
		rows, _ := tx.Query(ctx, selectAgents, []string{crawl})
		agents, err = pgx.CollectRows(rows, pgx.RowToStructByName[engine.Agent])
		return err
	})
	return agents, err
}

// JSON gives the one value of a query of our own.
func (s *Snapshot) JSON(ctx context.Context, query string) (document []byte, err error) {
	err = s.read(ctx, func(tx pgx.Tx) error {
		// Several such queries run at once, and workers within each would only add work.
		if _, err := tx.Exec(ctx, "SET LOCAL max_parallel_workers_per_gather = 0"); err != nil {
			return err
		}
		return tx.QueryRow(ctx, query, pgx.QueryExecModeExec).Scan(&document)
	})
	return document, err
}

// HasLabel reports whether any origin of the crawl has a label.
func (s *Snapshot) HasLabel(ctx context.Context, crawl Crawl, label string) (has bool, err error) {
	err = s.read(ctx, func(tx pgx.Tx) error {
		return tx.QueryRow(ctx, "SELECT EXISTS (SELECT FROM label_rows WHERE crawl = $1 AND label = $2 AND value IS NOT NULL)", crawl.Name, label).Scan(&has)
	})
	return has, err
}

// HasListStrata reports whether the crawl's own list names any stratum.
func (s *Snapshot) HasListStrata(ctx context.Context, crawl Crawl) (has bool, err error) {
	err = s.read(ctx, func(tx pgx.Tx) error {
		return tx.QueryRow(ctx, "SELECT EXISTS (SELECT FROM strata WHERE crawl = $1)", crawl.Name).Scan(&has)
	})
	return has, err
}

// HasLabelColumn reports whether a table of labels has a column of this name.
func (s *Snapshot) HasLabelColumn(ctx context.Context, label string) (has bool, err error) {
	err = s.read(ctx, func(tx pgx.Tx) error {
		return tx.QueryRow(ctx, "SELECT EXISTS (SELECT FROM stored_table_label_names WHERE label = $1)", label).Scan(&has)
	})
	return has, err
}

// AbsentValues gives those of the values that no origin of the crawl has for a label, in any letter case, and the few that most do have.
func (s *Snapshot) AbsentValues(ctx context.Context, crawl Crawl, label string, values []string) (absent, commonest []string, err error) {
	texts := make([]string, len(values))
	for i, value := range values {
		texts[i] = asText(value)
	}
	err = s.read(ctx, func(tx pgx.Tx) error {
		return tx.QueryRow(ctx, `
			WITH held AS (SELECT value, count(*) AS origins FROM labels WHERE crawl = $1 AND label = $2 GROUP BY 1)
			SELECT ARRAY(SELECT wanted FROM unnest($3::text[]) AS wanted WHERE NOT EXISTS (SELECT FROM held WHERE fold_case(value) = fold_case(wanted))),
			       ARRAY(SELECT left(value, 60) FROM held ORDER BY origins DESC, value LIMIT 5)`, crawl.Name, label, texts).Scan(&absent, &commonest)
	})
	return absent, commonest, err
}

// Carried counts the crawl's origins whose answers were carried over from an earlier period.
func (s *Snapshot) Carried(ctx context.Context, crawl Crawl) (origins int64, err error) {
	err = s.read(ctx, func(tx pgx.Tx) error {
		return tx.QueryRow(ctx, "SELECT count(*) FROM fetches WHERE crawl = $1 AND carried", crawl.Name).Scan(&origins)
	})
	return origins, err
}

// Domains is the set of the registrable domains of the crawl's origins.
func (s *Snapshot) Domains(ctx context.Context, crawl Crawl) (map[string]bool, error) {
	rows, err := Collect[struct{ Domain string }](ctx, s, "SELECT domain FROM fetches WHERE crawl = $1 UNION SELECT domain FROM pending WHERE crawl = $1", crawl.Name)
	domains := make(map[string]bool, len(rows))
	for _, row := range rows {
		domains[row.Domain] = true
	}
	return domains, err
}
