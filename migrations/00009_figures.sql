-- What the figures of a report count of each origin, in one view.

-- +goose Up
ALTER TABLE stored_audits ADD findings jsonb, ADD signals text[]; -- as in origins; null before version 2
ALTER TABLE stored_audits ALTER findings SET STATISTICS 0, ALTER signals SET STATISTICS 0;

-- A join whose columns are not asked for is left out of the plan.
CREATE OR REPLACE VIEW origins AS
SELECT f.crawl, f.origin, f.host,
       CASE f.outcome WHEN 'file' THEN a.stances WHEN 'missing' THEN '"no_file"' ELSE '"unknown"' END AS stances,
       f.outcome, f.sha256, f.domain, f.strata, f.rank,
       f.status, f.failure, f.final_url, f.bytes, a.template, a.generators, a.measures, a.signals,
       coalesce(a.findings || served.findings, a.findings, served.findings) AS findings
FROM stored_fetches f
JOIN stored_crawls c ON c.name = f.crawl AND c.analyzer_version >= 2
LEFT JOIN stored_audits a ON a.sha256 = f.sha256 AND a.version = c.analyzer_version AND f.outcome = 'file'
LEFT JOIN (SELECT crawl, origin, jsonb_object_agg(code, class ORDER BY class <> 'information') AS findings
           FROM stored_fetch_findings GROUP BY crawl, origin) served ON served.crawl = f.crawl AND served.origin = f.origin;
CALL describe_view('origins', 'One row for each origin asked in an analyzed crawl, with all that stance_of and the figures of a report need. Few origins differ in stances, so group by it first to count a large crawl quickly',
    'status', 'As in fetches',
    'failure', 'As in fetches',
    'final_url', 'As in fetches',
    'bytes', 'As in fetches',
    'template', 'As in files; null without a file',
    'generators', 'As in files; null without a file',
    'measures', 'As in files; null without a file',
    'signals', 'Which of content-signal, content-usage and license the file has a line for, and each known preference on them, as in content-signal: ai-train=no',
    'findings', 'An object with the class of each code in findings; information only if the code has no other class here');
