-- The damage that an import met, and fresh answers before carried ones.

-- +goose Up
ALTER TABLE stored_crawls ADD damaged_records bigint NOT NULL DEFAULT 0 CHECK (damaged_records >= 0);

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

-- What an interrupted import has staged was not checked against its digests, so it reads its paths again.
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
