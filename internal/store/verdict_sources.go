package store

import (
	"context"
	"encoding/binary"

	"github.com/jackc/pgx/v5"

	"github.com/robotscensus/robotscensus/engine"
	"github.com/robotscensus/robotscensus/internal/capture"
	"github.com/robotscensus/robotscensus/internal/document"
	"github.com/robotscensus/robotscensus/internal/usage"
)

// This file reads what verdicts on URLs need beside the bodies of robots.txt. Bytes that a visitor gets hold only during the call.

// WithUsageHeaders visits each origin whose answer for robots.txt has a header that can state a use.
func (s *Snapshot) WithUsageHeaders(ctx context.Context, crawl Crawl, visit func(origin []byte)) error {
	return s.eachBinaryRow(ctx, "SELECT origin FROM stored_fetches WHERE crawl = $1 AND headers ?| $2::text[]", func(values [][]byte) error {
		visit(values[0])
		return nil
	}, crawl.Name, textArray(usageHeaders()))
}

// WithOwnStatements visits each origin in whose headers or other documents the crawl's analysis
// found a statement. It reports whether that analysis is up to date, and otherwise visits none.
func (s *Snapshot) WithOwnStatements(ctx context.Context, crawl Crawl, visit func(origin []byte)) (analyzed bool, err error) {
	current, err := Collect[struct{ Name string }](ctx, s, `
		SELECT name FROM stored_crawls WHERE name = $1 AND analyzer_version = $2 AND analyzed_kinds <@ $3
		AND analyzed_fetches = asked AND finished_at IS NOT NULL AND revision IS NOT NULL`, crawl.Name, engine.Version, document.Versions())
	if len(current) == 0 {
		return false, err
	}
	// Another document has no source_url either, if it redirects to robots.txt.
	const query = `
		SELECT origin FROM stored_facts WHERE crawl = $1 AND statement_set IN (
			SELECT statement_set FROM stored_statements WHERE crawl = $1 AND (source_url IS NOT NULL OR line IS NULL OR signal <> ALL ($2::text[])))`
	return true, s.eachBinaryRow(ctx, query, func(values [][]byte) error {
		visit(values[0])
		return nil
	}, crawl.Name, textArray([]string{string(usage.ContentSignal), string(usage.ContentUsage), string(usage.Notice)}))
}

// EachDocumentOutcome visits the crawl's documents of some kinds, pending ones too. kind is an index into kinds.
func (s *Snapshot) EachDocumentOutcome(ctx context.Context, crawl Crawl, kinds []string, visit func(origin []byte, kind int, outcome capture.Outcome, bytes int32)) error {
	const query = `
		SELECT origin, array_position($2::text[], kind::text) - 1, outcome, coalesce(bytes, 0) FROM stored_documents WHERE crawl = $1 AND kind = ANY ($2)
		UNION ALL SELECT origin, array_position($2, kind) - 1, 'pending', 0 FROM pending_documents WHERE crawl = $1 AND kind = ANY ($2)`
	return s.eachBinaryRow(ctx, query, func(values [][]byte) error {
		visit(values[0], int(binary.BigEndian.Uint32(values[1])), capture.Outcome(values[2]), int32(binary.BigEndian.Uint32(values[3])))
		return nil
	}, crawl.Name, textArray(kinds))
}

// SitesForUsage loads what [document.UsageWith] needs of some origins: their answers
// for robots.txt without the bodies, and their documents of some kinds that were read.
func (s *Snapshot) SitesForUsage(ctx context.Context, crawl Crawl, origins, kinds []string) (map[string]*Site, error) {
	sites := make(map[string]*Site, len(origins))
	var batch pgx.Batch
	batch.Queue(`
		SELECT origin, coalesce(answered, ''), coalesce(final_url, ''), headers, repeated_headers
		FROM stored_fetches WHERE crawl = $1 AND origin = ANY ($2)`, crawl.Name, origins).Query(func(rows pgx.Rows) error {
		for rows.Next() {
			var c capture.Capture
			var h storedHeaders
			if err := rows.Scan(&c.Origin, &c.Answered, &c.FinalURL, &h.joined, &h.repeated); err != nil {
				return err
			}
			c.Header, sites[c.Origin] = h.header(), &Site{Robots: &c}
		}
		return rows.Err()
	})
	if len(kinds) > 0 {
		batch.Queue(selectReadDocuments, crawl.Name, origins, kinds).
			Query(eachDocument(func(origin string, d document.Document) { sites[origin].Documents = append(sites[origin].Documents, d) }))
	}
	return sites, s.read(ctx, func(tx pgx.Tx) error { return tx.SendBatch(ctx, &batch).Close() })
}

// EachPage visits the crawl's rows of the view pages, in the order of their origins.
func (s *Snapshot) EachPage(ctx context.Context, crawl Crawl, visit func(origin, url []byte, cut bool) error) error {
	const query = "SELECT origin, unnest(urls), cut FROM (SELECT * FROM stored_pages WHERE crawl = $1 ORDER BY origin) ordered"
	return s.eachBinaryRow(ctx, query, func(values [][]byte) error { return visit(values[0], values[1], values[2][0] != 0) }, crawl.Name)
}
