-- What changed between two crawls, in stances and in paths.

-- +goose Up
-- +goose StatementBegin
CREATE FUNCTION stored_comparable(old text, new text, pair_by text) RETURNS boolean LANGUAGE plpgsql STABLE AS $$
DECLARE
    wanted text;
    stored stored_crawls;
    versions integer[];
BEGIN
    IF (pair_by IN ('origin', 'host')) IS NOT TRUE THEN
        RAISE 'crawls are paired by ''origin'' or by ''host'', not by %', quote_nullable(pair_by);
    END IF;
    FOREACH wanted IN ARRAY ARRAY[old, new] LOOP
        SELECT * INTO stored FROM stored_crawls WHERE name = wanted;
        IF NOT FOUND THEN
            RAISE 'no such crawl: "%"; `crawl list` shows the names', wanted;
        ELSIF stored.analyzed_fetches IS DISTINCT FROM (SELECT count(*) FROM stored_fetches WHERE crawl = wanted) THEN
            RAISE 'crawl "%" has fetches that are not analyzed: run `analyze --crawl %`', wanted, wanted;
        END IF;
        versions := versions || stored.analyzer_version;
    END LOOP;
    IF versions[1] <> versions[2] THEN
        RAISE 'crawls "%" and "%" were analyzed by versions % and % of the analyzer, whose differences would pass for changes: run `analyze --all`',
            old, new, versions[1], versions[2];
    END IF;
    RETURN true;
END $$;
-- +goose StatementEnd

-- The same rows as before. The planner now inlines it, and only hosts with several origins are sorted.
-- +goose StatementBegin
CREATE OR REPLACE FUNCTION pairs(old text, new text, pair_by text DEFAULT 'origin')
RETURNS TABLE (origin text, host text, state text, old_origin text, new_origin text,
               old_outcome text, new_outcome text, old_sha256 text, new_sha256 text)
LANGUAGE sql STABLE AS $$
    WITH listed AS NOT MATERIALIZED (
        SELECT crawl, origin, host, outcome, sha256 FROM stored_fetches
        UNION ALL
        SELECT crawl, origin, host, 'pending', NULL FROM stored_pending
    ), sides AS NOT MATERIALIZED (
        -- With a null name the planner would drop the whole query, its checks too.
        SELECT 'old' AS side, * FROM listed WHERE crawl = coalesce($1, '') UNION ALL SELECT 'new', * FROM listed WHERE crawl = coalesce($2, '')
    ), contested AS (
        SELECT *, count(*) FILTER (WHERE outcome = 'file') OVER (PARTITION BY origin) AS files FROM sides
        WHERE $3 = 'host' AND host IN (SELECT host FROM sides GROUP BY host HAVING min(origin) <> max(origin))
    ), aside AS MATERIALIZED (
        SELECT * FROM (SELECT *, row_number() OVER (PARTITION BY host, side
                           ORDER BY outcome = 'file' DESC, files DESC, starts_with(origin, 'https:') DESC, length(origin), origin) AS place
                       FROM contested) ranked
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

-- The same rows as before. What a body's audit found can differ only where the bodies do.
-- +goose StatementBegin
CREATE OR REPLACE FUNCTION finding_changes(old text, new text, pair_by text DEFAULT 'origin')
RETURNS TABLE (origin text, host text, code text, change text)
LANGUAGE sql STABLE AS $$
    WITH compared AS MATERIALIZED (
        SELECT origin, host, old_origin, nullif(old_sha256, new_sha256) AS old_sha256, nullif(new_sha256, old_sha256) AS new_sha256
        FROM pairs($1, $2, $3) WHERE old_outcome = 'file' AND new_outcome = 'file'
    )
    SELECT p.origin, p.host, f.* FROM compared p CROSS JOIN LATERAL (
        SELECT code, min(CASE a.sha256 WHEN p.old_sha256 THEN 'went' ELSE 'came' END)
        FROM stored_audits a JOIN stored_findings ON audit_id = a.id
        WHERE a.sha256 IN (p.old_sha256, p.new_sha256) AND a.version = (SELECT analyzer_version FROM stored_crawls WHERE name = $1)
        GROUP BY code HAVING min(a.id) = max(a.id)) f
    WHERE p.old_sha256 IS NOT NULL
    UNION ALL
    SELECT origin, host, code, min(change) FROM (
        SELECT p.origin, p.host, f.code, 'went' AS change FROM compared p JOIN stored_fetch_findings f ON f.crawl = $1 AND f.origin = p.old_origin
        UNION ALL
        SELECT p.origin, p.host, f.code, 'came' FROM compared p JOIN stored_fetch_findings f ON f.crawl = $2 AND f.origin = p.origin
    ) seen GROUP BY origin, host, code HAVING min(change) = max(change)
$$;
-- +goose StatementEnd

-- +goose StatementBegin
CREATE FUNCTION stored_has_stances(crawl text) RETURNS boolean LANGUAGE plpgsql STABLE AS $$
BEGIN
    IF (SELECT analyzer_version FROM stored_crawls WHERE name = crawl) < 2 THEN
        RAISE 'crawl "%" was analyzed before there were stances: run `analyze --all`', crawl;
    END IF;
    RETURN true;
END $$;
-- +goose StatementEnd

-- +goose StatementBegin
CREATE FUNCTION paired_stances(old text, new text, pair_by text DEFAULT 'origin')
RETURNS TABLE (origin text, host text, old_stances jsonb, new_stances jsonb, same_answer boolean, old_origin text)
LANGUAGE sql STABLE AS $$
    SELECT p.origin, p.host,
           CASE old_outcome WHEN 'file' THEN o.stances WHEN 'missing' THEN '"no_file"' ELSE '"unknown"' END,
           CASE new_outcome WHEN 'file' THEN n.stances WHEN 'missing' THEN '"no_file"' ELSE '"unknown"' END,
           old_outcome = new_outcome AND old_sha256 IS NOT DISTINCT FROM new_sha256, p.old_origin
    FROM pairs($1, $2, $3) p
    LEFT JOIN stored_audits o ON o.sha256 = p.old_sha256 AND o.version = (SELECT analyzer_version FROM stored_crawls WHERE name = $1)
    LEFT JOIN stored_audits n ON n.sha256 = p.new_sha256 AND n.version = (SELECT analyzer_version FROM stored_crawls WHERE name = $2)
    WHERE old_outcome <> 'pending' AND new_outcome <> 'pending' AND stored_has_stances($1)
$$;
-- +goose StatementEnd
COMMENT ON FUNCTION paired_stances IS 'One row for each origin that both crawls asked, with what stance_of needs for each. same_answer says that its outcome and body are as they were';

-- +goose StatementBegin
CREATE FUNCTION stance_changes(old text, new text, pair_by text DEFAULT 'origin')
RETURNS TABLE (origin text, host text, agent text, old_stance text, new_stance text, old_via text, new_via text, old_origin text)
LANGUAGE sql STABLE AS $$
    WITH differing AS MATERIALIZED (SELECT * FROM paired_stances($1, $2, $3) WHERE NOT same_answer AND old_stances <> new_stances)
    SELECT p.origin, p.host, a.token, o.stance, n.stance, o.via, n.via, p.old_origin
    FROM differing p CROSS JOIN stored_agents a, stance_of(old_stances, a.token, a.fallback) o, stance_of(new_stances, a.token, a.fallback) n
    WHERE o.stance <> n.stance AND 'unknown' NOT IN (o.stance, n.stance)
$$;
-- +goose StatementEnd
COMMENT ON FUNCTION stance_changes IS 'One row for each origin and known crawler whose stance is known in both crawls and differs between them. Gaining or losing a file is a change; a stance that is unknown on either side is none';

-- What the engine proved of two bodies, whoever served them. The arrays from
-- tokens on have an element for each rule and token.
CREATE TABLE stored_edits (
    old_audit bigint NOT NULL,
    new_audit bigint NOT NULL,
    emptied   boolean NOT NULL,
    edit      text COLLATE "C",
    undecided text[] NOT NULL,
    tokens    text[] NOT NULL,
    allows    boolean[] NOT NULL,
    came      boolean[] NOT NULL,
    lines     integer[] NOT NULL,
    patterns  text[] NOT NULL,
    witnesses text[] NOT NULL,
    PRIMARY KEY (old_audit, new_audit)
);
CREATE INDEX ON stored_edits (edit) WHERE edit IS NOT NULL;
ALTER TABLE stored_edits ALTER tokens SET STATISTICS 0, ALTER allows SET STATISTICS 0, ALTER came SET STATISTICS 0,
    ALTER lines SET STATISTICS 0, ALTER patterns SET STATISTICS 0, ALTER witnesses SET STATISTICS 0;

-- +goose StatementBegin
DO $$
BEGIN
    ALTER TABLE stored_edits ALTER tokens SET COMPRESSION lz4, ALTER allows SET COMPRESSION lz4, ALTER came SET COMPRESSION lz4,
        ALTER lines SET COMPRESSION lz4, ALTER patterns SET COMPRESSION lz4, ALTER witnesses SET COMPRESSION lz4;
EXCEPTION WHEN feature_not_supported THEN
    NULL; -- A server built without lz4 keeps its slower default.
END $$;
-- +goose StatementEnd

-- The compared origins whose bytes changed. meaning is null where that is yet to be proved.
-- +goose StatementBegin
CREATE FUNCTION stored_edited(old text, new text, pair_by text)
RETURNS TABLE (origin text, host text, meaning text, kind text, edit text, template text, generators text[],
               old_origin text, old_audit bigint, new_audit bigint)
LANGUAGE sql STABLE AS $$
    WITH edited AS MATERIALIZED (SELECT * FROM pairs($1, $2, $3) WHERE old_outcome = 'file' AND new_outcome = 'file' AND old_sha256 <> new_sha256)
    SELECT p.origin, p.host,
           CASE WHEN e.undecided <> '{}' THEN 'undecided' WHEN e.edit IS NOT NULL THEN 'changed' WHEN e.old_audit IS NOT NULL THEN 'same' END,
           CASE WHEN '"unknown"' IN (o.stances, n.stances) THEN 'stray_text' WHEN e.emptied THEN 'emptied' ELSE 'edited' END,
           e.edit, n.template, n.generators, p.old_origin, o.id, n.id
    FROM edited p
    JOIN stored_audits o ON o.sha256 = p.old_sha256 AND o.version = (SELECT analyzer_version FROM stored_crawls WHERE name = $1)
    JOIN stored_audits n ON n.sha256 = p.new_sha256 AND n.version = o.version
    LEFT JOIN stored_edits e ON e.old_audit = o.id AND e.new_audit = n.id
$$;
-- +goose StatementEnd

-- This runs to its end before it gives a row, so no filter or limit of the caller's can hide a missing proof.
-- +goose StatementBegin
CREATE FUNCTION stored_proved(old text, new text, pair_by text)
RETURNS TABLE (origin text, host text, meaning text, kind text, edit text, template text, generators text[],
               old_origin text, old_audit bigint, new_audit bigint)
LANGUAGE plpgsql STABLE ROWS 10000 AS $$
BEGIN
    PERFORM stored_comparable(old, new, pair_by); -- the join below may end before it reads pairs
    FOR origin, host, meaning, kind, edit, template, generators, old_origin, old_audit, new_audit IN
        SELECT * FROM stored_edited(old, new, pair_by) ORDER BY 1
    LOOP
        IF meaning IS NULL THEN
            RAISE 'the paths that changed from "%" to "%" are not worked out yet: run `report changes % %`',
                old, new, old, new || CASE pair_by WHEN 'host' THEN ' --pair-by host' ELSE '' END;
        END IF;
        RETURN NEXT;
    END LOOP;
END $$;
-- +goose StatementEnd

-- +goose StatementBegin
CREATE FUNCTION file_changes(old text, new text, pair_by text DEFAULT 'origin')
RETURNS TABLE (origin text, host text, meaning text, kind text, edit text, template text, generators text[], old_origin text)
LANGUAGE sql STABLE AS $$
    SELECT origin, host, meaning, kind, edit, template, generators, old_origin FROM stored_proved($1, $2, $3)
$$;
-- +goose StatementEnd
COMMENT ON FUNCTION file_changes IS 'One row for each origin that gave a file in both crawls and whose bytes changed. meaning is same (proved to decide every path as before), changed or undecided. kind is emptied if nothing but white space is left, stray_text if either body is one, and otherwise edited. Origins whose rows in path_changes name the same rules share an edit. template and generators are those of the new file. It is an error until report changes has compared the crawls';

-- OFFSET 0 keeps the planner from starting with stored_edits, and stopping if that is empty.
-- +goose StatementBegin
CREATE FUNCTION path_changes(old text, new text, pair_by text DEFAULT 'origin')
RETURNS TABLE (origin text, host text, token text, direction text, pattern text, witness text, kind text, change text, line integer, old_origin text)
LANGUAGE sql STABLE AS $$
    SELECT p.origin, p.host, r.token,
           CASE WHEN r.came <> r.allow THEN 'closed' WHEN r.came = r.allow THEN 'opened' ELSE 'undecided' END, r.pattern, r.witness,
           CASE r.allow WHEN true THEN 'allow' WHEN false THEN 'disallow' END, CASE r.came WHEN true THEN 'came' WHEN false THEN 'went' END,
           r.line, p.old_origin
    FROM stored_proved($1, $2, $3) p CROSS JOIN LATERAL (
        SELECT unnest(tokens || undecided) AS token, unnest(allows) AS allow, unnest(came) AS came,
               unnest(lines) AS line, unnest(patterns) AS pattern, unnest(witnesses) AS witness
        FROM stored_edits e WHERE e.old_audit = p.old_audit AND e.new_audit = p.new_audit OFFSET 0) r
$$;
-- +goose StatementEnd
COMMENT ON FUNCTION path_changes IS 'For the origins of file_changes and each token that either file names, * included: one row for each rule that came or went and so closed or opened some path. witness is such a path. line is in the new file for a rule that came, and in the old for one that went. A token whose proof outran the budget of steps has a row with the direction undecided. It is an error until report changes has compared the crawls';

-- +goose StatementBegin
CREATE FUNCTION edit_rules(edit text) RETURNS TABLE (token text, direction text, pattern text, kind text) LANGUAGE sql STABLE AS $$
    SELECT token, CASE WHEN came <> allow THEN 'closed' ELSE 'opened' END, pattern, CASE WHEN allow THEN 'allow' ELSE 'disallow' END
    FROM (SELECT unnest(tokens) AS token, unnest(allows) AS allow, unnest(came) AS came, unnest(patterns) AS pattern
          FROM (SELECT * FROM stored_edits e WHERE e.edit = $1 LIMIT 1) e) r
$$;
-- +goose StatementEnd
COMMENT ON FUNCTION edit_rules IS 'The rows of path_changes that all origins with this edit in file_changes share';
