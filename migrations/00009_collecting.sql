-- What a crawl or an import collects: samples of a list, more of each answer,
-- and the documents beside robots.txt.

-- +goose Up

-- Crawls and samples.

ALTER TABLE stored_crawls
    ADD damaged_records bigint NOT NULL DEFAULT 0 CHECK (damaged_records >= 0),
    ADD sample jsonb, -- a sample.Design in Go, or null for a whole list
    ADD listed boolean NOT NULL DEFAULT false; -- whether it is an import that was given a list
ALTER TABLE stored_schedules ADD sample jsonb;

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
       c.import_kind, c.observed, c.dated_by, c.series, c.period, c.damaged_records
FROM stored_crawls c;
CALL describe_view('crawls', 'One row for each crawl',
    'damaged_records', 'How many records, rows or files an import left out because they were damaged. The lost end of a file that was cut short counts as one. Each part of a split import has the count of the whole import');

CREATE VIEW samples AS
SELECT c.name AS crawl, (sample ->> 'size')::bigint AS size, sample ? 'per_stratum' AS per_stratum, sample ->> 'seed' AS seed,
       place::integer, nullif(s.name, '') AS stratum, s.listed, drawn, s.listed::float8 / drawn AS weight
FROM stored_crawls c, ROWS FROM (jsonb_to_recordset(sample -> 'strata') AS (name text, listed bigint, drawn bigint)) WITH ORDINALITY AS s (name, listed, drawn, place);
CALL describe_view('samples', 'One row for each part of a list that a sample was drawn from: each stratum with --per-stratum, and otherwise the whole list',
    'size', 'The N of --sample',
    'per_stratum', 'Whether N origins were drawn from each stratum',
    'seed', 'The seed of the draw',
    'place', 'The part''s number, from 1. An origin with several strata belongs to the first of them',
    'stratum', 'The stratum. Null for the origins without one, or for the whole list',
    'listed', 'How many distinct origins of the list belong to this part',
    'drawn', 'How many of those were drawn',
    'weight', 'How many origins of the list each drawn one stands for');

-- Those of a crawl, or of a schedule for its runs to copy.
CREATE TABLE stored_undrawn (
    crawl    text COLLATE "C",
    schedule text COLLATE "C",
    origin   text COLLATE "C" NOT NULL,
    host     text COLLATE "C" NOT NULL,
    domain   text COLLATE "C" NOT NULL,
    CHECK (num_nonnulls(crawl, schedule) = 1),
    UNIQUE (crawl, origin)
);

CREATE VIEW undrawn AS SELECT crawl, origin, host, domain FROM stored_undrawn WHERE crawl IS NOT NULL;
CALL describe_view('undrawn', 'One row for each origin of a sample''s list that was not drawn, and whose host ends in the same two labels as a drawn one. A row of labels can match both, and its weight is then divided among them all',
    'domain', 'The registrable domain');

-- Earlier releases staged an import's records without checking their digests, so an interrupted import starts again.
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

-- Fetches.

ALTER TABLE stored_fetches ADD challenge text, ADD certificate_fault text, ADD repeated_headers jsonb;
ALTER TABLE stored_fetches ALTER repeated_headers SET STATISTICS 0;

CREATE OR REPLACE VIEW fetches AS
SELECT f.crawl, origin, host, domain, strata, rank, outcome, status, failure, error, attempts, answered, final_url,
       redirects, chain, address, headers, content_type, encoding, gzip, truncated, bytes, sha256, fetched_at, elapsed_ms,
       carried, challenge, certificate_fault, repeated_headers
FROM stored_fetches f JOIN stored_crawls c ON c.name = f.crawl;
CALL describe_view('fetches', 'One row for each origin asked',
    'outcome', 'file, html, missing, refused, server_error, redirect, other_status, unreachable, skipped, or absent (the archive of an import has no answer, though its list has the origin or it holds other documents of it). Only file tells a policy',
    'failure', 'Why the origin was unreachable, or why it was skipped: excluded, private_address, or no_ipv6 (the site has only IPv6, which the crawler lacked)',
    'challenge', 'The vendor whose bot challenge came in place of an answer: cloudflare, aws_waf or vercel; or null. Its outcome is refused, whatever the status',
    'certificate_fault', 'What was wrong with the certificates that were accepted, at any hop: expired, missing_intermediate, not_yet_valid or unused_certificate, joined by commas in that order. Null if nothing was, or if it is not known',
    'repeated_headers', 'The separate lines of each header that came on several, which headers joins with commas; null if there is none, or if they were not kept');
COMMENT ON COLUMN retries.cause IS 'resolver (it failed or was silent), network (the crawler''s was down), throttled (429, or 503 with Retry-After), connection (one that failed or timed out) or replaced (by crawl retry)';

-- The two procedures below correct the outcomes that earlier releases stored: those of
-- all crawls now, and later those of a crawl that is restored from such a release's report.

-- As Capture.Challenge in Go. The values of a repeated header are stored with commas between them.
-- +goose StatementBegin
CREATE FUNCTION stored_challenge(headers jsonb) RETURNS text LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT CASE WHEN NOT headers ?| '{cf-mitigated,x-amzn-waf-action,x-vercel-mitigated}' THEN NULL
                WHEN headers ->> 'cf-mitigated' ~* '(^|,)[ \t]*challenge[ \t]*(,|$)' THEN 'cloudflare'
                WHEN headers ->> 'x-amzn-waf-action' ~* '(^|,)[ \t]*(challenge|captcha)[ \t]*(,|$)' THEN 'aws_waf'
                WHEN headers ->> 'x-vercel-mitigated' ~* '(^|,)[ \t]*challenge[ \t]*(,|$)' THEN 'vercel' END
$$;
-- +goose StatementEnd

-- +goose StatementBegin
CREATE PROCEDURE stored_mark_challenges(crawls text[]) LANGUAGE sql AS $$
    UPDATE stored_fetches SET challenge = stored_challenge(headers), outcome = 'refused', failure = NULL, error = NULL
    WHERE (crawls IS NULL OR crawl = ANY (crawls)) AND stored_challenge(headers) IS NOT NULL
$$;
-- +goose StatementEnd
CALL stored_mark_challenges(NULL);

-- Whether an answer's body is meant as the whole file, as capture.OffersFile decides it.
CREATE FUNCTION stored_offers_file(status integer, headers jsonb) RETURNS boolean LANGUAGE sql IMMUTABLE
RETURN CASE status WHEN 206 THEN coalesce(
    substring(headers ->> 'content-range' FROM '(?i)^bytes +0+-([0-9]{1,18})/[0-9]{1,18}$')::bigint + 1 =
    substring(headers ->> 'content-range' FROM '/([0-9]{1,18})$')::bigint, false) ELSE status IN (200, 203) END;

-- Earlier releases stored a 203 or a whole 206 as other_status, with its body if all of that came.
-- A page is told from a file as by engine.IsHTML, once the bytes that UTF-16 and a byte order mark add are gone.
-- +goose StatementBegin
CREATE PROCEDURE stored_mend_outcomes(crawls text[]) LANGUAGE sql AS $$
    UPDATE stored_fetches f SET outcome = (
        SELECT CASE WHEN content ~ '^[ \t\r\n]*<' AND content !~* '[\r\n][ \t]*user-agent[ \t]*:' THEN 'html' ELSE 'file' END
        FROM stored_bodies b, regexp_replace(encode(body, 'escape'), '^(\\357\\273\\277|\\377\\376|\\376\\377)|\\000', '', 'g') AS content
        WHERE b.sha256 = f.sha256)
    WHERE (crawls IS NULL OR crawl = ANY (crawls)) AND outcome = 'other_status' AND stored_offers_file(status, headers) AND sha256 IS NOT NULL
      AND (bytes > 0 OR headers <> '{}') -- a table's null was stored as an empty body
      AND CASE WHEN status = 203 OR truncated OR gzip OR encoding IS NOT NULL THEN true
               ELSE bytes >= substring(headers ->> 'content-range' FROM '/([0-9]{1,18})$')::bigint END
$$;
-- +goose StatementEnd
CALL stored_mend_outcomes(NULL);

-- Of a host's origins, one with a fresh answer comes before one whose answer was carried over.
-- +goose StatementBegin
CREATE OR REPLACE FUNCTION pairs(old text, new text, pair_by text DEFAULT 'origin')
RETURNS TABLE (origin text, host text, state text, old_origin text, new_origin text,
               old_outcome text, new_outcome text, old_sha256 text, new_sha256 text)
LANGUAGE sql STABLE AS $$
    WITH listed AS NOT MATERIALIZED (
        SELECT crawl, origin, host, outcome, sha256, carried, fetched_at FROM stored_fetches
        UNION ALL
        SELECT crawl, origin, host, 'pending', NULL, false, NULL FROM stored_pending
    ), sides AS NOT MATERIALIZED (
        -- With a null name the planner would drop the whole query, its checks too.
        SELECT 'old' AS side, * FROM listed WHERE crawl = coalesce($1, '') UNION ALL SELECT 'new', * FROM listed WHERE crawl = coalesce($2, '')
    ), contested AS (
        -- A redirect from http, as a rule to https, makes no other answer stale.
        SELECT *, (carried AND fetched_at < max(date_trunc('day', fetched_at, 'UTC'))
                   FILTER (WHERE outcome <> 'redirect' OR starts_with(origin, 'https:')) OVER (PARTITION BY host, side)) IS TRUE AS stale
        FROM sides WHERE $3 = 'host' AND host IN (SELECT host FROM sides GROUP BY host HAVING min(origin) <> max(origin))
    ), counted AS (
        SELECT *, count(*) FILTER (WHERE outcome = 'file' AND NOT stale) OVER (PARTITION BY origin) AS files FROM contested
    ), aside AS MATERIALIZED (
        SELECT * FROM (SELECT *, row_number() OVER (PARTITION BY host, side
                           ORDER BY stale, outcome = 'file' DESC, files DESC, starts_with(origin, 'https:') DESC, length(origin), origin) AS place
                       FROM counted) ranked
        WHERE place > 1
    ), paired AS NOT MATERIALIZED (
        SELECT *, CASE $3 WHEN 'host' THEN host ELSE origin END AS key FROM sides s
        WHERE NOT EXISTS (SELECT FROM aside a WHERE $3 = 'host' AND a.side = s.side AND a.origin = s.origin)
    )
    SELECT coalesce(n.origin, o.origin), coalesce(n.host, o.host),
           CASE WHEN o.origin IS NULL THEN 'joined'
                WHEN n.origin IS NULL THEN 'left'
                WHEN 'pending' IN (o.outcome, n.outcome) THEN 'pending'
                WHEN o.outcome = 'file' AND n.outcome = 'file' THEN 'compared'
                WHEN o.outcome = 'file' THEN 'lost_file'
                WHEN n.outcome = 'file' THEN 'gained_file'
                ELSE 'no_file' END,
           o.origin, n.origin, o.outcome, n.outcome, o.sha256, n.sha256
    FROM (SELECT * FROM paired WHERE side = 'old') o FULL JOIN (SELECT * FROM paired WHERE side = 'new') n USING (key)
    WHERE stored_comparable($1, $2, $3)
    UNION ALL
    SELECT origin, host, 'set_aside',
           CASE side WHEN 'old' THEN origin END, CASE side WHEN 'new' THEN origin END,
           CASE side WHEN 'old' THEN outcome END, CASE side WHEN 'new' THEN outcome END,
           CASE side WHEN 'old' THEN sha256 END, CASE side WHEN 'new' THEN sha256 END
    FROM aside WHERE $3 = 'host'
$$;
-- +goose StatementEnd
COMMENT ON FUNCTION pairs IS 'Every origin of two crawls, once, beside its counterpart. state is compared (a file both times), lost_file, gained_file, no_file, pending, joined, left or set_aside. With pair_by ''host'', one origin stands for its host in each crawl and the others are set aside. A carried answer gives way to one of a later day. Of the rest it is one that gave a file, at best both times; then https; then the default port. origin is the new one if there is one';

-- Documents. Their kinds are registered in Go, and not listed here.

CREATE TABLE stored_documents (
    fetched_at       timestamptz,
    status           integer,
    attempts         integer NOT NULL,
    redirects        integer NOT NULL,
    elapsed_ms       integer,
    bytes            integer,
    listed_pages     integer NOT NULL,
    listed_elsewhere integer NOT NULL,
    listed_files     integer NOT NULL,
    cut_files        integer NOT NULL,
    saved            boolean NOT NULL,
    crawl            text COLLATE "C" NOT NULL,
    origin           text COLLATE "C" NOT NULL,
    kind             text COLLATE "C" NOT NULL,
    outcome          text NOT NULL,
    failure          text,
    sha256           text COLLATE "C",
    url              text COLLATE "C" NOT NULL,
    final_url        text,
    error            text,
    challenge        text,
    content_type     text,
    headers          jsonb,
    repeated_headers jsonb
);
-- An origin's rows share one entry. A unique key would hold every URL again.
CREATE INDEX ON stored_documents (crawl, origin);
CREATE INDEX ON stored_documents (sha256) WHERE sha256 IS NOT NULL;
ALTER TABLE stored_documents ALTER headers SET STATISTICS 0, ALTER repeated_headers SET STATISTICS 0;

-- An origin has a row here from the transaction that stores its robots.txt
-- to the one that stores its last document, if those are not the same.
CREATE TABLE stored_visits (
    crawl    text COLLATE "C" NOT NULL,
    position bigint NOT NULL,  -- that it had in stored_pending
    finished integer NOT NULL, -- its rows of stored_documents
    origin   text COLLATE "C" NOT NULL,
    pending  jsonb NOT NULL,   -- an array of kinds and URLs
    PRIMARY KEY (crawl, position)
);

-- One row for an origin, since its URLs are much alike and compress well together.
CREATE TABLE stored_pages (
    crawl  text COLLATE "C" NOT NULL,
    origin text COLLATE "C" NOT NULL,
    cut    boolean NOT NULL,
    urls   text[] NOT NULL,
    PRIMARY KEY (crawl, origin)
);
ALTER TABLE stored_pages ALTER urls SET STATISTICS 0;

CREATE VIEW documents AS
SELECT crawl, origin, kind, url, outcome, status, failure, error, challenge, attempts, final_url, redirects, content_type,
       headers, repeated_headers, bytes, sha256, fetched_at, elapsed_ms, listed_pages, listed_elsewhere, listed_files, cut_files, saved
FROM stored_documents;
CALL describe_view('documents', 'One row for each document beside robots.txt that was asked for or passed over',
    'kind', 'As --also names it',
    'url', 'Where it was to be asked for',
    'outcome', 'As in fetches: file if it was read, html if a web page came in its place, skipped if it was not asked for, and absent if the archive of an import lacks it',
    'status', 'Of the last answer; null if there was none',
    'failure', 'As in fetches. A document is also skipped as disallowed, robots_unknown, crawl_delay, throttled, over_limit or bad_url. One that was read may have the flaw too_large, malformed, loop or not_sitemap',
    'error', 'More on the failure, in words',
    'challenge', 'As in fetches',
    'attempts', 'How often it was asked for',
    'final_url', 'Where its redirects led',
    'redirects', 'How many were followed',
    'content_type', 'As in fetches',
    'headers', 'As in fetches, for a page that was read; otherwise null',
    'repeated_headers', 'Likewise',
    'bytes', 'The size of what is kept of it; null if nothing is',
    'sha256', 'The key of that in bodies. Of a page only the head is kept, and of a sitemap only the rows of pages',
    'fetched_at', 'When it was asked for; null if it was not',
    'elapsed_ms', 'As in fetches',
    'listed_pages', 'How many pages of the origin a sitemap lists, repeated ones too',
    'listed_elsewhere', 'How many of its entries are pages of other origins, or no URL',
    'listed_files', 'How many further sitemaps it lists',
    'cut_files', 'How many of those were left out, with no row of their own',
    'saved', 'Whether it was imported from a site''s folder, which keeps no headers and does not tell the scheme');

CREATE VIEW pending_documents AS
SELECT crawl, origin, kind, url FROM stored_visits, jsonb_to_recordset(pending) AS ref (kind text, url text);
CALL describe_view('pending_documents', 'One row for each document that an unfinished crawl knows of and has yet to ask for',
    'kind', 'As in documents',
    'url', 'As in documents');

CREATE VIEW pages AS
SELECT crawl, origin, url, cut FROM stored_pages, unnest(urls) AS url;
CALL describe_view('pages', 'One row for each page that was kept from an origin''s sitemaps',
    'url', 'With its path as the sitemap spells it',
    'cut', 'Whether the sitemaps that were read list more pages than were kept, so that these are a sample');
