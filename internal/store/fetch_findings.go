package store

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/robotscensus/robotscensus/engine"
	"github.com/robotscensus/robotscensus/internal/capture"
)

// Served is an answer, with all that its own findings depend on.
type Served struct {
	capture.Served
	Agents []engine.AgentLine // of the groups that name a token
}

// Answers with one body that were served alike have the same findings, so each such kind is judged once.
const (
	servedKind = `coalesce(f.sha256, '') AS sha256, f.outcome, coalesce(f.content_type, '') AS content_type, f.gzip, coalesce(f.encoding, '') AS encoding,
		coalesce(f.certificate_fault, '') AS certificate_fault, f.redirects`
	servedFrom     = ` FROM stored_fetches f WHERE f.crawl = $1 AND (f.outcome IN ('file', 'html') OR f.certificate_fault IS NOT NULL)`
	kindColumns    = "sha256, outcome, content_type, gzip, encoding, certificate_fault, redirects"
	kindFindings   = "served_findings"
	findingColumns = "line, code, class, message"
)

// replaceFetchFindings stores what judge finds in each file and page of the
// crawl, and in any other answer that came with a faulty certificate.
func replaceFetchFindings(ctx context.Context, tx pgx.Tx, crawl Crawl, judge func(Served) []engine.Finding) error {
	if _, err := tx.Exec(ctx, "DELETE FROM stored_fetch_findings WHERE crawl = $1", crawl.Name); err != nil {
		return err
	}
	_, err := tx.Exec(ctx, `
		CREATE TEMPORARY TABLE `+kindFindings+` (sha256 text COLLATE "C", outcome text, content_type text, gzip boolean, encoding text,
		    certificate_fault text, redirects integer, place integer, line integer, code text, class text, message text) ON COMMIT DROP`)
	if err != nil {
		return err
	}
	if err := judgeKinds(ctx, tx, crawl, judge); err != nil {
		return err
	}
	// Closing frees the cursor's memory before the totals need theirs.
	if _, err := tx.Exec(ctx, "CLOSE served; ANALYZE "+kindFindings+" (sha256)"); err != nil {
		return err
	}
	_, err = tx.Exec(ctx, `
		INSERT INTO stored_fetch_findings (crawl, origin, `+findingColumns+`)
		SELECT $1, origin, `+findingColumns+`
		FROM (SELECT f.origin, `+servedKind+servedFrom+`) f JOIN `+kindFindings+` USING (`+kindColumns+`)
		ORDER BY origin, place`, crawl.Name)
	return err
}

// judgeKinds fills the table kindFindings from the cursor served.
func judgeKinds(ctx context.Context, tx pgx.Tx, crawl Crawl, judge func(Served) []engine.Finding) error {
	_, err := tx.Exec(ctx, `
		DECLARE served NO SCROLL CURSOR FOR
		SELECT f.*, a.measures -> 'finding:stray_text' IS NOT NULL, g.lines, g.written, g.tokens
		FROM (SELECT DISTINCT `+servedKind+servedFrom+`) f
		LEFT JOIN stored_audits a ON a.sha256 = f.sha256 AND a.version = $2
		LEFT JOIN LATERAL (
		    SELECT array_agg(line) AS lines, array_agg(value) AS written, array_agg(token) AS tokens
		    FROM (SELECT unnest(lines) AS line, unnest(written) AS value, unnest(tokens) AS token FROM stored_groups
		          WHERE audit_id = a.id AND agents <> '{*}' AND f.outcome = 'file' ORDER BY group_number) named) g ON true`, crawl.Name, engine.Version)
	if err != nil {
		return err
	}
	findings := newCopy(kindFindings, kindColumns+", place, "+findingColumns)
	var kind Served
	var sha256 string
	var lines []int32
	var written, tokens []string
	columns := []any{&sha256, &kind.Outcome, &kind.ContentType, &kind.Gzip, &kind.Encoding, &kind.CertificateFault, &kind.Redirects,
		&kind.StrayText, &lines, &written, &tokens}
	return findings.fromCursor(ctx, tx, "served", columns, func() {
		kind.Agents = kind.Agents[:0]
		for i, line := range lines {
			kind.Agents = append(kind.Agents, engine.AgentLine{Line: int(line), Value: written[i], Token: tokens[i]})
		}
		for place, finding := range cutFindings(judge(kind), maxFetchFindings) {
			findings.row().text(sha256).text(string(kind.Outcome)).text(kind.ContentType).boolean(kind.Gzip).text(kind.Encoding).
				text(string(kind.CertificateFault)).integer(kind.Redirects).integer(place).
				integerOrNull(finding.Line).text(finding.Code).text(string(finding.Class)).text(finding.Message)
		}
	})
}
