-- Where imported answers came from, and which origins were asked again.

-- +goose Up
ALTER TABLE stored_crawls
    ADD import_kind text,
    ADD observed    text NOT NULL DEFAULT 'headers',
    ADD dated_by    text NOT NULL DEFAULT 'source',
    ADD series      text COLLATE "C",
    ADD period      text;
ALTER TABLE stored_fetches ADD carried boolean NOT NULL DEFAULT false;

-- Of earlier imports only the rows tell: a saved file is a 200 with no headers and no payload digest.
UPDATE stored_crawls c
SET import_kind = CASE WHEN all_saved THEN 'files' WHEN any_saved THEN 'mixed' ELSE 'warc' END,
    observed = CASE WHEN any_saved THEN 'bodies' ELSE 'headers' END,
    dated_by = CASE WHEN NOT any_saved THEN 'source' WHEN c.options ? 'date' THEN 'user' ELSE 'import' END
FROM (SELECT crawl, bool_and(saved) AS all_saved, bool_or(saved) AS any_saved
      FROM (SELECT crawl, status IS NOT DISTINCT FROM 200 AND headers = '{}' AND payload_digest IS NULL AND address IS NULL
                          AND redirects = 0 AND coalesce(failure, 'decode') = 'decode' AS saved
            FROM stored_fetches WHERE crawl IN (SELECT name FROM stored_crawls WHERE source = 'import')) answers
      GROUP BY crawl) f
WHERE f.crawl = c.name;

-- The staging tables have changed, so an interrupted import reads its paths again.
-- +goose StatementBegin
DO $$
DECLARE
    crawl integer;
BEGIN
    FOR crawl IN SELECT id FROM stored_crawls WHERE source = 'import' AND finished_at IS NULL LOOP
        EXECUTE format('DROP TABLE IF EXISTS staged_inputs_%1$s, staged_answers_%1$s, staged_bodies_%1$s', crawl);
    END LOOP;
END $$;
-- +goose StatementEnd

CREATE OR REPLACE VIEW crawls AS
SELECT c.name, c.source,
       CASE WHEN c.finished_at IS NOT NULL THEN 'finished'
            WHEN EXISTS (SELECT FROM pg_locks l JOIN pg_database d ON d.oid = l.database
                         WHERE d.datname = current_database() AND l.locktype = 'advisory' AND l.granted
                           AND l.classid = 'stored_crawls'::regclass AND l.objid = c.id::oid) THEN 'running'
            WHEN c.queued THEN 'queued'
            ELSE 'interrupted' END AS state,
       c.started_at, c.finished_at, c.asked,
       CASE WHEN c.finished_at IS NULL THEN (SELECT count(*) FROM stored_pending p WHERE p.crawl = c.name) ELSE 0 END AS pending,
       c.analyzer_version, c.list, c.list_sha256, c.options, c.tool_version, c.schedule,
       c.import_kind, c.observed, c.dated_by, c.series, c.period
FROM stored_crawls c;
CALL describe_view('crawls', 'One row for each crawl',
    'import_kind', 'What a finished import was made from: warc, files, table or mixed; or report, for any other crawl that was restored from its report',
    'observed', 'What the source recorded of every answer: headers (and statuses), statuses, or only bodies, whose status 200 is assumed',
    'dated_by', 'Where the dates came from: source, user (some were given with the import) or import (some are the time of the import)',
    'series', 'The name of the split import that made it',
    'period', 'What that import was split by: day, month or year');

CREATE OR REPLACE VIEW fetches AS
SELECT f.crawl, origin, host, domain, strata, rank, outcome, status, failure, error, attempts, answered, final_url,
       redirects, chain, address, headers, content_type, encoding, gzip, truncated, bytes, sha256, fetched_at, elapsed_ms,
       carried
FROM stored_fetches f JOIN stored_crawls c ON c.name = f.crawl;
CALL describe_view('fetches', 'One row for each origin asked',
    'carried', 'Whether a split import carried the answer over from an earlier period; fetched_at is then its true date');

-- Whether the origin was listed as a host name alone, which `crawl retry` needs for --fallback.
ALTER TABLE stored_fetches ADD bare boolean NOT NULL DEFAULT false;

-- Written with the origin's fetch, so an origin that is pending has none.
CREATE TABLE stored_retries (
    failed_at timestamptz NOT NULL,
    crawl     text COLLATE "C" NOT NULL,
    origin    text COLLATE "C" NOT NULL,
    cause     text NOT NULL,
    error     text NOT NULL
);
CREATE INDEX ON stored_retries (crawl, origin);

CREATE VIEW retries AS
SELECT crawl, origin, failed_at, cause, error FROM stored_retries;
CALL describe_view('retries', 'One row for each failure after which an origin was asked again',
    'failed_at', 'When it failed',
    'cause', 'resolver (it failed or was silent), network (the crawler''s was down), throttled (429, or 503 with Retry-After), connection (a timeout or a lost connection) or replaced (by crawl retry)',
    'error', 'The text of the failure');
