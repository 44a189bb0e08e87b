package store

import (
	"context"
	"fmt"

	"github.com/jackc/pgx/v5"

	"github.com/robotscensus/robotscensus/engine"
	"github.com/robotscensus/robotscensus/internal/document"
)

// Each body is read once, for a hash of all that its profile will show. The
// stances of a stray text do not tell the access that its groups give.
const gatherAudits = `
	CREATE TEMPORARY TABLE audited ON COMMIT DROP AS
	SELECT id, origins, rules, sha256, template, first_origin,
	       ('x' || left(encode(sha256(convert_to(concat_ws(' ', stances, generators, signals, findings, measures, library_causes,
	           CASE WHEN stances = '"unknown"' AND groups > 0 THEN sha256 END), 'UTF8')), 'hex'), 16))::bit(64)::bigint AS results
	FROM (SELECT sha256, count(*) AS origins, min(origin) AS first_origin FROM stored_fetches WHERE crawl = %[1]s AND outcome = 'file' GROUP BY 1) served
	JOIN stored_audits USING (sha256) WHERE version = %[2]d;
	ANALYZE audited (sha256, template)`

// A profile's key is a hash of what it holds, so an origin needs no lookup to find its own.
const gatherAnswers = `
	CREATE TEMPORARY TABLE answered ON COMMIT DROP AS
	SELECT coalesce(results, 0) # hashtextextended(concat_ws(' ', crawl, outcome, status, failure, challenge, served, documents, stated), 0) AS profile,
	       a.id AS audit_id, rank, status, rules, CASE outcome WHEN 'file' THEN bytes END AS bytes,
	       template_origins, coalesce(domain_origins, 1) AS domain_origins,
	       outcome = 'file' AND coalesce(origin = shared.first_origin, true) AS first_of_url, (origin = a.first_origin AND first_body) IS TRUE AS first_of_template,
	       outcome, failure, challenge, served, documents, statement_set, origin, host, domain, strata, template
	FROM stored_fetches f
	LEFT JOIN (SELECT *, sha256 = min(sha256) OVER family AS first_body, (sum(origins) OVER family)::integer AS template_origins
	           FROM audited WINDOW family AS (PARTITION BY template)) a ON a.sha256 = f.sha256 AND outcome = 'file'
	LEFT JOIN (SELECT final_url COLLATE "C" AS url, min(origin) AS first_origin FROM stored_fetches
	           WHERE crawl = %[1]s AND outcome = 'file' GROUP BY 1 HAVING count(*) > 1) shared ON url = final_url
	LEFT JOIN (SELECT domain, count(*)::integer AS domain_origins FROM stored_fetches WHERE crawl = %[1]s GROUP BY 1 HAVING count(*) > 1) d USING (domain)
	LEFT JOIN (SELECT origin, jsonb_object_agg(code, class ORDER BY class <> 'information') AS served
	           FROM stored_fetch_findings WHERE crawl = %[1]s GROUP BY origin) s USING (origin)
	LEFT JOIN (SELECT origin, array_agg(DISTINCT kind || ':' || outcome ORDER BY kind || ':' || outcome) AS documents
	           FROM (SELECT origin, kind, CASE failure WHEN 'disallowed' THEN failure ELSE outcome END AS outcome FROM stored_documents WHERE crawl = %[1]s
	                 UNION ALL SELECT origin, kind, 'pending' FROM pending_documents WHERE crawl = %[1]s) known GROUP BY origin) k USING (origin)
	LEFT JOIN (stated_origins JOIN (SELECT statement_set, hashtextextended(concat(verdicts, opt_outs), 0) AS stated FROM stated_sets OFFSET 0) sets
	           USING (statement_set)) u USING (origin)
	WHERE crawl = %[1]s`

// $2 is the crawl's kinds of document that can state a use, and $3 is those that are asked for only where a site names one.
// The empty path unpacks stances, which would otherwise be copied as the audit packed them.
const insertProfiles = `
	INSERT INTO stored_profiles (crawl, profile, outcome, status, failure, challenge, stances, classes, generators, signals,
	                             findings, finding_classes, measures, amounts, library_causes, documents, answered, verdicts, opt_outs)
	SELECT $1, profile, outcome, status, failure, challenge, taken.stances #> '{}',
	       CASE outcome WHEN 'file' THEN jsonb_strip_nulls(jsonb_build_object('*', wildcard_class)) ||
	           coalesce((SELECT jsonb_object_agg(token, class) FROM stored_tokens WHERE audit_id = a.id), '{}') END,
	       generators, signals, codes, classes, ids, amounts, coalesce(library_causes, '{}'), documents,
	       CASE WHEN $2::text[] = '{}' THEN '{}' ELSE ARRAY(
	           SELECT kind FROM unnest($2) kind
	           WHERE coalesce((SELECT bool_and(split_part(d, ':', 2) IN ('file', 'missing', 'html')) FROM unnest(documents) d WHERE split_part(d, ':', 1) = kind),
	                          kind = ANY ($3::text[]) AND taken.stances <> '"unknown"')) END,
	       coalesce(verdicts, CASE WHEN taken.stances <> '"unknown"' OR documents && ARRAY(SELECT unnest($2) || ':file') THEN '{}'::jsonb END), opt_outs
	FROM (SELECT profile, outcome, status, failure, challenge, served, coalesce(documents, '{}') AS documents,
	             min(audit_id) AS audit_id, min(statement_set) AS statement_set FROM answered GROUP BY 1, 2, 3, 4, 5, 6, 7) p
	LEFT JOIN stated_sets USING (statement_set)
	LEFT JOIN stored_audits a ON a.id = p.audit_id,
	LATERAL (SELECT CASE outcome WHEN 'file' THEN a.stances WHEN 'missing' THEN '"no_file"' ELSE '"unknown"' END AS stances) taken,
	LATERAL (SELECT coalesce(array_agg(code), '{}') AS codes, coalesce(array_agg(found ->> code), '{}') AS classes
	         FROM (SELECT coalesce(a.findings || served, a.findings, served) AS found) f, jsonb_object_keys(found) AS code) found,
	LATERAL (SELECT array_agg(id ORDER BY id COLLATE "C") AS ids, array_agg(coalesce((a.measures -> id)::integer, 1) ORDER BY id COLLATE "C") AS amounts
	         FROM (SELECT jsonb_object_keys(a.measures) UNION SELECT 'finding:' || unnest(codes)
	               UNION SELECT unnest(ARRAY['asked', 'outcome:' || outcome, 'status:' || status, 'failure:' || failure,
	                                         CASE outcome WHEN 'file' THEN 'parsed' WHEN 'html' THEN 'html_answers' END])) added (id)
	         WHERE id IS NOT NULL) added`

// Rows in the order of their origins fill the primary key quickly, and let a list read them in sequence.
const insertFacts = `
	INSERT INTO stored_facts (crawl, profile, audit_id, origin, host, domain, strata, rank, bytes, rules, template, template_origins, domain_origins, first_of_url, first_of_template, statement_set)
	SELECT $1, profile, audit_id, origin, host, domain, strata, rank, bytes, rules, template, template_origins, domain_origins, first_of_url, first_of_template, statement_set
	FROM answered ORDER BY origin`

// replaceFacts writes the crawl's rows of the views facts and profiles, from its fetches, audits, findings and statements.
func replaceFacts(ctx context.Context, tx pgx.Tx, crawl Crawl) error {
	// CREATE TABLE AS takes no parameters.
	var name string
	if err := tx.QueryRow(ctx, "SELECT quote_literal($1::text)", crawl.Name).Scan(&name); err != nil {
		return err
	}
	if _, err := tx.Exec(ctx, fmt.Sprintf(gatherAudits+";"+gatherAnswers, name, engine.Version)); err != nil {
		return err
	}
	var lacking bool
	if err := tx.QueryRow(ctx, "SELECT EXISTS (SELECT FROM answered WHERE outcome = 'file' AND audit_id IS NULL)").Scan(&lacking); err != nil {
		return err
	}
	if lacking {
		return fmt.Errorf("crawl %q has files that are not analyzed: run `analyze` again", crawl.Name)
	}
	for _, statement := range []string{"DELETE FROM stored_facts WHERE crawl = $1", "DELETE FROM stored_profiles WHERE crawl = $1", insertFacts} {
		if _, err := tx.Exec(ctx, statement, crawl.Name); err != nil {
			return err
		}
	}
	onlyIfNamed := []string{}
	for _, kind := range document.Kinds() {
		if kind.Path == "" {
			onlyIfNamed = append(onlyIfNamed, kind.Name)
		}
	}
	if _, err := tx.Exec(ctx, insertProfiles, crawl.Name, statingKinds(crawl), onlyIfNamed); err != nil {
		return err
	}
	if err := replaceDraws(ctx, tx, crawl); err != nil {
		return err
	}
	_, err := tx.Exec(ctx, "ANALYZE (SKIP_LOCKED) stored_facts, stored_profiles")
	return err
}
