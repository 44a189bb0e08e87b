package store

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/robotscensus/robotscensus/engine"
)

// Served is a 200 answer, with all that its own findings depend on.
type Served struct {
	HTML        bool
	ContentType string
	Gzip        bool
	Encoding    string
	Agents      []engine.AgentLine // of the groups that name a token
}

// replaceFetchFindings stores what judge finds in each 200 answer of the
// crawl, except a stray text, which has its one finding already.
func replaceFetchFindings(ctx context.Context, tx pgx.Tx, crawl Crawl, judge func(Served) []engine.Finding) error {
	if _, err := tx.Exec(ctx, "DELETE FROM stored_fetch_findings WHERE crawl = $1", crawl.Name); err != nil {
		return err
	}
	// A cursor, since one connection cannot read and COPY at once.
	_, err := tx.Exec(ctx, `
		DECLARE served NO SCROLL CURSOR FOR
		SELECT f.origin, f.outcome = 'html', coalesce(f.content_type, ''), f.gzip, coalesce(f.encoding, ''), g.lines, g.written, g.tokens
		FROM stored_fetches f
		LEFT JOIN stored_audits a ON a.sha256 = f.sha256 AND a.version = $2
		LEFT JOIN stored_groups g ON g.audit_id = a.id AND g.agents <> '{*}'
		WHERE f.crawl = $1 AND f.outcome IN ('file', 'html') AND a.measures -> 'finding:stray_text' IS NULL
		ORDER BY f.origin, g.group_number`, crawl.Name, engine.Version)
	if err != nil {
		return err
	}
	findings := newCopy("stored_fetch_findings", "crawl, origin, "+findingColumns)
	var origin string
	var served Served
	finishOrigin := func() {
		if origin == "" {
			return
		}
		for _, finding := range cutFindings(judge(served), maxFetchFindings) {
			findings.row().text(crawl.Name).text(origin).finding(finding)
		}
	}
	for more := true; more; {
		var next Served
		var nextOrigin string
		var lines []int
		var written, tokens []string
		// The findings of these rows wait in memory, and one row can give hundreds.
		rows, _ := tx.Query(ctx, "FETCH 1000 FROM served")
		tag, err := pgx.ForEachRow(rows, []any{&nextOrigin, &next.HTML, &next.ContentType, &next.Gzip, &next.Encoding, &lines, &written, &tokens}, func() error {
			if nextOrigin != origin {
				finishOrigin()
				origin, served = nextOrigin, next
			}
			for i, line := range lines {
				served.Agents = append(served.Agents, engine.AgentLine{Line: line, Value: written[i], Token: tokens[i]})
			}
			return nil
		})
		if err != nil {
			return err
		}
		if more = tag.RowsAffected() > 0; !more {
			finishOrigin()
		}
		if err := findings.send(ctx, tx); err != nil {
			return err
		}
	}
	_, err = tx.Exec(ctx, "CLOSE served") // to free its sort before the totals need theirs
	return err
}
