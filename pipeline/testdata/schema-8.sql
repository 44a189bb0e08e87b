SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

CREATE TYPE river_job_state AS ENUM (
    'available',
    'cancelled',
    'completed',
    'discarded',
    'pending',
    'retryable',
    'running',
    'scheduled'
);


CREATE FUNCTION changes(old text, new text, pair_by text DEFAULT 'origin'::text) RETURNS TABLE(origin text, host text, agent text, old_class text, new_class text, old_via text, new_via text, old_origin text)
    LANGUAGE sql STABLE
    AS $_$
    WITH edited AS MATERIALIZED (
        SELECT p.origin, p.host, p.old_origin, o.wildcard_class AS old_wildcard, n.wildcard_class AS new_wildcard,
               (SELECT jsonb_object_agg(token, class) FROM stored_tokens WHERE audit_id = o.id) AS old_named,
               (SELECT jsonb_object_agg(token, class) FROM stored_tokens WHERE audit_id = n.id) AS new_named
        FROM pairs($1, $2, $3) p
        JOIN stored_audits o ON o.sha256 = p.old_sha256
        JOIN stored_audits n ON n.sha256 = p.new_sha256 AND n.version = o.version
        WHERE p.state = 'compared' AND p.old_sha256 <> p.new_sha256
          AND o.version = (SELECT analyzer_version FROM stored_crawls WHERE name = $1)
    )
    SELECT * FROM (
        SELECT e.origin, e.host, a.token,
               coalesce(old_named ->> a.token, old_wildcard, 'open') AS old_class,
               coalesce(new_named ->> a.token, new_wildcard, 'open') AS new_class,
               CASE WHEN old_named ? a.token THEN 'named' WHEN old_wildcard IS NOT NULL THEN 'wildcard' ELSE 'none' END,
               CASE WHEN new_named ? a.token THEN 'named' WHEN new_wildcard IS NOT NULL THEN 'wildcard' ELSE 'none' END,
               e.old_origin
        FROM edited e CROSS JOIN stored_agents a
        WHERE (old_wildcard, old_named) IS DISTINCT FROM (new_wildcard, new_named)
    ) classes WHERE old_class <> new_class AND 'undecided' NOT IN (old_class, new_class)
$_$;


COMMENT ON FUNCTION changes(old text, new text, pair_by text) IS 'One row for each origin that gave a file in both crawls and each known crawler whose class of access differs between them. Classes and via are those of the access view; a class that is undecided on either side is no change';


CREATE FUNCTION complete_agent() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    NEW.name := coalesce(nullif(NEW.name, ''), NEW.token);
    NEW.token := lower(NEW.token);
    NEW.fallback := nullif(lower(NEW.fallback), '');
    NEW.ai := coalesce(NEW.ai, NEW.purpose IN ('training', 'user-triggered'));
    RETURN NEW;
END $$;


CREATE FUNCTION delete_verdicts() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    DELETE FROM stored_verdicts WHERE list_id = OLD.id;
    RETURN NULL;
END $$;


CREATE PROCEDURE describe_view(IN view_name regclass, IN about text, VARIADIC pairs text[])
    LANGUAGE plpgsql
    AS $$
DECLARE
    comments jsonb := jsonb_build_object(
        'crawl', 'The name of the crawl',
        'origin', 'Scheme, host and port as they were listed, whichever URL answered',
        'host', 'The host of the origin, in lower case and punycode',
        'line', 'The line in the file, counted from 1',
        'sha256', 'The SHA-256 of the decoded body, in hex; the key of bodies',
        'group_number', 'The group, counted from 1 within the file'
    ) || jsonb_object(pairs);
    column_name text;
BEGIN
    EXECUTE format('COMMENT ON VIEW %s IS %L', view_name, about);
    FOR column_name IN SELECT attname FROM pg_attribute WHERE attrelid = view_name AND comments ? attname LOOP
        EXECUTE format('COMMENT ON COLUMN %s.%I IS %L', view_name, column_name, comments ->> column_name);
    END LOOP;
END $$;


CREATE FUNCTION edit_rules(edit text) RETURNS TABLE(token text, direction text, pattern text, kind text)
    LANGUAGE sql STABLE
    AS $_$
    SELECT token, CASE WHEN came <> allow THEN 'closed' ELSE 'opened' END, pattern, CASE WHEN allow THEN 'allow' ELSE 'disallow' END
    FROM (SELECT unnest(tokens) AS token, unnest(allows) AS allow, unnest(came) AS came, unnest(patterns) AS pattern
          FROM (SELECT * FROM stored_edits e WHERE e.edit = $1 LIMIT 1) e) r
$_$;


COMMENT ON FUNCTION edit_rules(edit text) IS 'The rows of path_changes that all origins with this edit in file_changes share';


CREATE FUNCTION file_changes(old text, new text, pair_by text DEFAULT 'origin'::text) RETURNS TABLE(origin text, host text, meaning text, kind text, edit text, template text, generators text[], old_origin text)
    LANGUAGE sql STABLE
    AS $_$
    SELECT origin, host, meaning, kind, edit, template, generators, old_origin FROM stored_proved($1, $2, $3)
$_$;


COMMENT ON FUNCTION file_changes(old text, new text, pair_by text) IS 'One row for each origin that gave a file in both crawls and whose bytes changed. meaning is same (proved to decide every path as before), changed or undecided. kind is emptied if nothing but white space is left, stray_text if either body is one, and otherwise edited. Origins whose rows in path_changes name the same rules share an edit. template and generators are those of the new file. It is an error until report changes has compared the crawls';


CREATE FUNCTION finding_changes(old text, new text, pair_by text DEFAULT 'origin'::text) RETURNS TABLE(origin text, host text, code text, change text)
    LANGUAGE sql STABLE
    AS $_$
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
$_$;


COMMENT ON FUNCTION finding_changes(old text, new text, pair_by text) IS 'One row for each origin that gave a file in both crawls and each code of finding that it has in only one of them. change is came or went';


CREATE FUNCTION label_named(written text) RETURNS text
    LANGUAGE plpgsql STABLE
    AS $$
BEGIN
    IF stored_known_label(written) IS NULL THEN
        RAISE 'no label is called "%": there are "%", and `crawl label add` stores more',
            written, (SELECT string_agg(label, '", "' ORDER BY label) FROM stored_label_names);
    END IF;
    RETURN stored_known_label(written);
END $$;


COMMENT ON FUNCTION label_named(written text) IS 'The label of this name as the labels view spells it, whatever the letter case, spaces, hyphens and underscores; an error if there is none';


CREATE FUNCTION paired_stances(old text, new text, pair_by text DEFAULT 'origin'::text) RETURNS TABLE(origin text, host text, old_stances jsonb, new_stances jsonb, same_answer boolean, old_origin text)
    LANGUAGE sql STABLE
    AS $_$
    SELECT p.origin, p.host,
           CASE old_outcome WHEN 'file' THEN o.stances WHEN 'missing' THEN '"no_file"' ELSE '"unknown"' END,
           CASE new_outcome WHEN 'file' THEN n.stances WHEN 'missing' THEN '"no_file"' ELSE '"unknown"' END,
           old_outcome = new_outcome AND old_sha256 IS NOT DISTINCT FROM new_sha256, p.old_origin
    FROM pairs($1, $2, $3) p
    LEFT JOIN stored_audits o ON o.sha256 = p.old_sha256 AND o.version = (SELECT analyzer_version FROM stored_crawls WHERE name = $1)
    LEFT JOIN stored_audits n ON n.sha256 = p.new_sha256 AND n.version = (SELECT analyzer_version FROM stored_crawls WHERE name = $2)
    WHERE old_outcome <> 'pending' AND new_outcome <> 'pending' AND stored_has_stances($1)
$_$;


COMMENT ON FUNCTION paired_stances(old text, new text, pair_by text) IS 'One row for each origin that both crawls asked, with what stance_of needs for each. same_answer says that its outcome and body are as they were';


CREATE FUNCTION pairs(old text, new text, pair_by text DEFAULT 'origin'::text) RETURNS TABLE(origin text, host text, state text, old_origin text, new_origin text, old_outcome text, new_outcome text, old_sha256 text, new_sha256 text)
    LANGUAGE sql STABLE
    AS $_$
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
$_$;


COMMENT ON FUNCTION pairs(old text, new text, pair_by text) IS 'Every origin of two crawls, once, beside its counterpart. state is compared (a file both times), lost_file, gained_file, no_file, pending, joined, left or set_aside. With pair_by ''host'', one origin stands for its host in each crawl and the others are set aside: one that gave a file, at best both times; then https; then the default port. origin is the new one if there is one';


CREATE FUNCTION path_changes(old text, new text, pair_by text DEFAULT 'origin'::text) RETURNS TABLE(origin text, host text, token text, direction text, pattern text, witness text, kind text, change text, line integer, old_origin text)
    LANGUAGE sql STABLE
    AS $_$
    SELECT p.origin, p.host, r.token,
           CASE WHEN r.came <> r.allow THEN 'closed' WHEN r.came = r.allow THEN 'opened' ELSE 'undecided' END, r.pattern, r.witness,
           CASE r.allow WHEN true THEN 'allow' WHEN false THEN 'disallow' END, CASE r.came WHEN true THEN 'came' WHEN false THEN 'went' END,
           r.line, p.old_origin
    FROM stored_proved($1, $2, $3) p CROSS JOIN LATERAL (
        SELECT unnest(tokens || undecided) AS token, unnest(allows) AS allow, unnest(came) AS came,
               unnest(lines) AS line, unnest(patterns) AS pattern, unnest(witnesses) AS witness
        FROM stored_edits e WHERE e.old_audit = p.old_audit AND e.new_audit = p.new_audit OFFSET 0) r
$_$;


COMMENT ON FUNCTION path_changes(old text, new text, pair_by text) IS 'For the origins of file_changes and each token that either file names, * included: one row for each rule that came or went and so closed or opened some path. witness is such a path. line is in the new file for a rule that came, and in the old for one that went. A token whose proof outran the budget of steps has a row with the direction undecided. It is an error until report changes has compared the crawls';


CREATE FUNCTION river_job_state_in_bitmask(bitmask bit, state river_job_state) RETURNS boolean
    LANGUAGE sql IMMUTABLE
    AS $$
    SELECT CASE state
        WHEN 'available' THEN get_bit(bitmask, 7)
        WHEN 'cancelled' THEN get_bit(bitmask, 6)
        WHEN 'completed' THEN get_bit(bitmask, 5)
        WHEN 'discarded' THEN get_bit(bitmask, 4)
        WHEN 'pending'   THEN get_bit(bitmask, 3)
        WHEN 'retryable' THEN get_bit(bitmask, 2)
        WHEN 'running'   THEN get_bit(bitmask, 1)
        WHEN 'scheduled' THEN get_bit(bitmask, 0)
        ELSE 0
    END = 1;
$$;


CREATE FUNCTION stance_changes(old text, new text, pair_by text DEFAULT 'origin'::text) RETURNS TABLE(origin text, host text, agent text, old_stance text, new_stance text, old_via text, new_via text, old_origin text)
    LANGUAGE sql STABLE
    AS $_$
    WITH differing AS MATERIALIZED (SELECT * FROM paired_stances($1, $2, $3) WHERE NOT same_answer AND old_stances <> new_stances)
    SELECT p.origin, p.host, a.token, o.stance, n.stance, o.via, n.via, p.old_origin
    FROM differing p CROSS JOIN stored_agents a, stance_of(old_stances, a.token, a.fallback) o, stance_of(new_stances, a.token, a.fallback) n
    WHERE o.stance <> n.stance AND 'unknown' NOT IN (o.stance, n.stance)
$_$;


COMMENT ON FUNCTION stance_changes(old text, new text, pair_by text) IS 'One row for each origin and known crawler whose stance is known in both crawls and differs between them. Gaining or losing a file is a change; a stance that is unknown on either side is none';


CREATE FUNCTION stance_of(stances jsonb, token text, fallback text DEFAULT NULL::text) RETURNS TABLE(stance text, via text)
    LANGUAGE sql IMMUTABLE ROWS 1 PARALLEL SAFE
    AS $$
    SELECT CASE jsonb_typeof(stances)
               WHEN 'object' THEN coalesce(stances ->> token, stances ->> fallback, stances ->> '*', 'open')
               ELSE stances #>> '{}' END,
           CASE WHEN jsonb_typeof(stances) = 'string' THEN 'none'
                WHEN token <> '*' AND stances ? token THEN 'named'
                WHEN stances ? fallback THEN 'fallback'
                WHEN stances ? '*' THEN 'wildcard'
                WHEN stances IS NOT NULL THEN 'none' END
$$;


COMMENT ON FUNCTION stance_of(stances jsonb, token text, fallback text) IS 'The stance towards any token, known or not, given the stances column of origins: that of its own groups, else its fallback''s, else those of *, else open. Write the tokens in lower case';


CREATE FUNCTION stored_comparable(old text, new text, pair_by text) RETURNS boolean
    LANGUAGE plpgsql STABLE
    AS $$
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


SET default_tablespace = '';

SET default_table_access_method = heap;

CREATE TABLE stored_stance_totals (
    crawl text NOT NULL COLLATE pg_catalog."C",
    n bigint NOT NULL,
    stratum text NOT NULL COLLATE pg_catalog."C",
    token text NOT NULL COLLATE pg_catalog."C",
    fallback text COLLATE pg_catalog."C",
    stance text NOT NULL
);


CREATE FUNCTION stored_count_stances(crawl_name text, tokens text[]) RETURNS SETOF stored_stance_totals
    LANGUAGE plpgsql STABLE
    AS $$
BEGIN
    RETURN QUERY
    WITH alike AS MATERIALIZED (
        SELECT stances, stratum, sum(n) AS n
        FROM (SELECT stances, strata, count(*) AS n FROM origins WHERE crawl = crawl_name AND stances IS NOT NULL GROUP BY 1, 2) t,
             unnest(strata || 'all'::text) AS stratum
        GROUP BY 1, 2
    )
    SELECT crawl_name, sum(n)::bigint, stratum, a.token, a.fallback, s.stance
    FROM alike CROSS JOIN stored_agents a CROSS JOIN LATERAL stance_of(alike.stances, a.token, a.fallback) s
    WHERE a.token = ANY (tokens)
    GROUP BY stratum, a.token, a.fallback, s.stance;
END $$;


CREATE FUNCTION stored_edited(old text, new text, pair_by text) RETURNS TABLE(origin text, host text, meaning text, kind text, edit text, template text, generators text[], old_origin text, old_audit bigint, new_audit bigint)
    LANGUAGE sql STABLE
    AS $_$
    WITH edited AS MATERIALIZED (SELECT * FROM pairs($1, $2, $3) WHERE old_outcome = 'file' AND new_outcome = 'file' AND old_sha256 <> new_sha256)
    SELECT p.origin, p.host,
           CASE WHEN e.undecided <> '{}' THEN 'undecided' WHEN e.edit IS NOT NULL THEN 'changed' WHEN e.old_audit IS NOT NULL THEN 'same' END,
           CASE WHEN '"unknown"' IN (o.stances, n.stances) THEN 'stray_text' WHEN e.emptied THEN 'emptied' ELSE 'edited' END,
           e.edit, n.template, n.generators, p.old_origin, o.id, n.id
    FROM edited p
    JOIN stored_audits o ON o.sha256 = p.old_sha256 AND o.version = (SELECT analyzer_version FROM stored_crawls WHERE name = $1)
    JOIN stored_audits n ON n.sha256 = p.new_sha256 AND n.version = o.version
    LEFT JOIN stored_edits e ON e.old_audit = o.id AND e.new_audit = n.id
$_$;


CREATE FUNCTION stored_has_stances(crawl text) RETURNS boolean
    LANGUAGE plpgsql STABLE
    AS $$
BEGIN
    IF (SELECT analyzer_version FROM stored_crawls WHERE name = crawl) < 2 THEN
        RAISE 'crawl "%" was analyzed before there were stances: run `analyze --all`', crawl;
    END IF;
    RETURN true;
END $$;


CREATE FUNCTION stored_known_label(written text) RETURNS text
    LANGUAGE sql STABLE
    AS $$
    SELECT label FROM stored_label_names
    WHERE translate(lower(label COLLATE "default"), ' _-', '') = translate(lower(written COLLATE "default"), ' _-', '')
$$;


CREATE FUNCTION stored_proved(old text, new text, pair_by text) RETURNS TABLE(origin text, host text, meaning text, kind text, edit text, template text, generators text[], old_origin text, old_audit bigint, new_audit bigint)
    LANGUAGE plpgsql STABLE ROWS 10000
    AS $$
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


CREATE FUNCTION weight_label_named(written text) RETURNS text
    LANGUAGE plpgsql STABLE
    AS $$
DECLARE
    label text := label_named(written);
    bad record;
BEGIN
    SELECT coalesce(r.file, s.file) AS file, r.line, r.cells[place] AS cell INTO bad
    FROM stored_label_sets s CROSS JOIN array_position(s.labels, label COLLATE "C") AS place JOIN stored_label_rows r ON r.set_id = s.id
    WHERE r.cells[place] <> '' AND r.weights[place] IS NULL ORDER BY s.id, r.number LIMIT 1;
    IF FOUND THEN
        RAISE '%: line %: "%" is no weight: write each value of "%" as a plain number of 0 or more, such as 1500 or 1.5', bad.file, bad.line, left(bad.cell, 60), label;
    ELSIF label = 'stratum' AND NOT EXISTS (SELECT FROM stored_label_sets WHERE label = ANY (labels)) THEN
        RAISE 'a stratum is no weight: `crawl label add` stores a table with a column of numbers';
    END IF;
    RETURN label;
END $$;


COMMENT ON FUNCTION weight_label_named(written text) IS 'As label_named, with an error that gives the file and line if a value of the label is no number, or negative';


CREATE FUNCTION weights(crawl text, label text) RETURNS TABLE(origin text, weight double precision)
    LANGUAGE plpgsql STABLE ROWS 10000
    AS $_$
DECLARE
    named text := weight_label_named(label);
BEGIN
    RETURN QUERY EXECUTE 'SELECT origin, sum(weight) FROM labels WHERE crawl = $1 AND label = $2 GROUP BY origin' USING crawl, named;
END $_$;


COMMENT ON FUNCTION weights(crawl text, label text) IS 'One row for each origin of the crawl that has the label, with the sum of its weights in the labels view. A value that is no number, or negative, is an error that gives its file and line';


CREATE FUNCTION without_www(host text) RETURNS text
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    AS $$
    SELECT CASE WHEN host LIKE 'www.%.%' THEN substr(host, 5) ELSE host END
$$;


CREATE TABLE stored_agents (
    token text NOT NULL COLLATE pg_catalog."C",
    name text DEFAULT ''::text NOT NULL,
    operator text DEFAULT ''::text NOT NULL,
    purpose text DEFAULT 'other'::text NOT NULL,
    ai boolean,
    retired boolean DEFAULT false NOT NULL,
    successor text,
    bundle text,
    fallback text COLLATE pg_catalog."C",
    CONSTRAINT fallback_is_another_token CHECK (((fallback ~ '^[a-z0-9._-]{1,200}$'::text) AND (fallback <> token))),
    CONSTRAINT stored_agents_purpose_check CHECK ((purpose = ANY (ARRAY['training'::text, 'search'::text, 'user-triggered'::text, 'other'::text]))),
    CONSTRAINT token_is_letters_digits_dots_and_dashes CHECK ((token ~ '^[a-z0-9._-]{1,200}$'::text))
);


CREATE TABLE stored_audits (
    id bigint NOT NULL,
    version integer NOT NULL,
    groups integer NOT NULL,
    rules integer NOT NULL,
    sha256 text NOT NULL COLLATE pg_catalog."C",
    wildcard_class text,
    wildcard_home_allowed boolean,
    template text NOT NULL COLLATE pg_catalog."C",
    generators text[] NOT NULL,
    measures jsonb NOT NULL,
    stances jsonb,
    findings jsonb,
    signals text[]
);
ALTER TABLE ONLY stored_audits ALTER COLUMN measures SET STATISTICS 0;
ALTER TABLE ONLY stored_audits ALTER COLUMN stances SET STATISTICS 0;
ALTER TABLE ONLY stored_audits ALTER COLUMN findings SET STATISTICS 0;
ALTER TABLE ONLY stored_audits ALTER COLUMN signals SET STATISTICS 0;


CREATE TABLE stored_crawls (
    name text NOT NULL COLLATE pg_catalog."C",
    id integer NOT NULL,
    source text NOT NULL,
    list text NOT NULL,
    list_sha256 text NOT NULL,
    options jsonb NOT NULL,
    tool_version text NOT NULL,
    queued boolean DEFAULT false NOT NULL,
    schedule text,
    asked bigint DEFAULT 0 NOT NULL,
    started_at timestamp with time zone DEFAULT now() NOT NULL,
    finished_at timestamp with time zone,
    analyzer_version integer,
    analyzed_fetches bigint,
    analyzed_agents text,
    import_kind text,
    observed text DEFAULT 'headers'::text NOT NULL,
    dated_by text DEFAULT 'source'::text NOT NULL,
    series text COLLATE pg_catalog."C",
    period text
);


CREATE TABLE stored_fetches (
    fetched_at timestamp with time zone NOT NULL,
    rank bigint,
    status integer,
    attempts integer NOT NULL,
    redirects integer NOT NULL,
    elapsed_ms integer,
    bytes integer,
    truncated boolean NOT NULL,
    gzip boolean NOT NULL,
    crawl text NOT NULL COLLATE pg_catalog."C",
    origin text NOT NULL COLLATE pg_catalog."C",
    outcome text NOT NULL,
    sha256 text COLLATE pg_catalog."C",
    host text NOT NULL COLLATE pg_catalog."C",
    domain text NOT NULL COLLATE pg_catalog."C",
    strata text[] NOT NULL,
    failure text,
    error text,
    answered text,
    final_url text,
    address text,
    content_type text,
    encoding text,
    chain jsonb NOT NULL,
    headers jsonb NOT NULL,
    payload_digest text COLLATE pg_catalog."C",
    carried boolean DEFAULT false NOT NULL,
    bare boolean DEFAULT false NOT NULL
);
ALTER TABLE ONLY stored_fetches ALTER COLUMN chain SET STATISTICS 0;
ALTER TABLE ONLY stored_fetches ALTER COLUMN headers SET STATISTICS 0;
ALTER TABLE ONLY stored_fetches ALTER COLUMN payload_digest SET STATISTICS 0;


CREATE VIEW stored_files AS
 SELECT f.crawl,
    f.origin,
    f.host,
    a.id AS audit_id,
    a.wildcard_class,
    a.wildcard_home_allowed
   FROM ((stored_fetches f
     JOIN stored_crawls c ON ((c.name = f.crawl)))
     JOIN stored_audits a ON (((a.sha256 = f.sha256) AND (a.version = c.analyzer_version))))
  WHERE (f.outcome = 'file'::text);


COMMENT ON VIEW stored_files IS 'Private: one row for each analyzed file';


COMMENT ON COLUMN stored_files.crawl IS 'The name of the crawl';


COMMENT ON COLUMN stored_files.origin IS 'Scheme, host and port as they were listed, whichever URL answered';


COMMENT ON COLUMN stored_files.host IS 'The host of the origin, in lower case and punycode';


COMMENT ON COLUMN stored_files.audit_id IS 'The key of its results';


COMMENT ON COLUMN stored_files.wildcard_class IS 'The access that its wildcard groups give; null without one';


COMMENT ON COLUMN stored_files.wildcard_home_allowed IS 'Whether its wildcard groups allow /';


CREATE TABLE stored_tokens (
    audit_id bigint NOT NULL,
    home_allowed boolean NOT NULL,
    token text NOT NULL COLLATE pg_catalog."C",
    class text NOT NULL
);
ALTER TABLE ONLY stored_tokens ALTER COLUMN audit_id SET (n_distinct=-0.1);


CREATE VIEW access AS
 SELECT f.crawl,
    f.origin,
    f.host,
    a.token AS agent,
    COALESCE(t.class, f.wildcard_class, 'open'::text) AS class,
        CASE
            WHEN (t.class IS NOT NULL) THEN 'named'::text
            WHEN (f.wildcard_class IS NOT NULL) THEN 'wildcard'::text
            ELSE 'none'::text
        END AS via,
    COALESCE(t.home_allowed, f.wildcard_home_allowed, true) AS home_allowed
   FROM ((stored_files f
     CROSS JOIN stored_agents a)
     LEFT JOIN stored_tokens t ON (((t.audit_id = f.audit_id) AND (t.token = a.token))));


COMMENT ON VIEW access IS 'One row for each file and known crawler';


COMMENT ON COLUMN access.crawl IS 'The name of the crawl';


COMMENT ON COLUMN access.origin IS 'Scheme, host and port as they were listed, whichever URL answered';


COMMENT ON COLUMN access.host IS 'The host of the origin, in lower case and punycode';


COMMENT ON COLUMN access.agent IS 'The token of the crawler';


COMMENT ON COLUMN access.class IS 'blocked, partial or open, over every path except /robots.txt; undecided if a hostile file outran the budget of steps';


COMMENT ON COLUMN access.via IS 'Which groups the crawler reads: named, wildcard or none';


COMMENT ON COLUMN access.home_allowed IS 'Whether / is allowed';


CREATE VIEW agents AS
 SELECT stored_agents.token,
    stored_agents.operator,
    stored_agents.purpose,
    stored_agents.name,
    stored_agents.ai,
    stored_agents.retired,
    stored_agents.successor,
    stored_agents.fallback
   FROM stored_agents;


COMMENT ON VIEW agents IS 'One row for each known crawler. A row that you insert shows in access, stances and measures at once, for every crawl';


COMMENT ON COLUMN agents.token IS 'The name that it answers to in a User-agent line, in lower case';


COMMENT ON COLUMN agents.operator IS 'Who runs it';


COMMENT ON COLUMN agents.purpose IS 'training, search, user-triggered or other';


COMMENT ON COLUMN agents.name IS 'The token as its operator spells it';


COMMENT ON COLUMN agents.ai IS 'Whether it serves an AI product';


COMMENT ON COLUMN agents.retired IS 'Whether its operator no longer uses the token';


COMMENT ON COLUMN agents.successor IS 'The token that replaced a retired one';


COMMENT ON COLUMN agents.fallback IS 'The token whose groups it reads when none names it, before those of *';


CREATE TABLE stored_bodies (
    sha256 text NOT NULL COLLATE pg_catalog."C",
    body bytea NOT NULL,
    escaped text
);
ALTER TABLE ONLY stored_bodies ALTER COLUMN body SET STATISTICS 0;
ALTER TABLE ONLY stored_bodies ALTER COLUMN body SET COMPRESSION lz4;
ALTER TABLE ONLY stored_bodies ALTER COLUMN escaped SET STATISTICS 0;
ALTER TABLE ONLY stored_bodies ALTER COLUMN escaped SET COMPRESSION lz4;


CREATE VIEW bodies AS
 SELECT stored_bodies.sha256,
    stored_bodies.body,
    COALESCE(stored_bodies.escaped, convert_from(stored_bodies.body, 'UTF8'::name)) AS text
   FROM stored_bodies;


COMMENT ON VIEW bodies IS 'One row for each distinct stored body, whatever the outcome';


COMMENT ON COLUMN bodies.sha256 IS 'The SHA-256 of the decoded body, in hex; the key of bodies';


COMMENT ON COLUMN bodies.body IS 'The decoded body, byte for byte';


COMMENT ON COLUMN bodies.text IS 'The body as text, with each NUL or invalid byte shown as \xNN';


CREATE TABLE stored_pending (
    crawl text NOT NULL COLLATE pg_catalog."C",
    "position" bigint NOT NULL,
    rank bigint,
    bare boolean NOT NULL,
    origin text NOT NULL COLLATE pg_catalog."C",
    host text NOT NULL COLLATE pg_catalog."C",
    domain text NOT NULL COLLATE pg_catalog."C",
    strata text[] NOT NULL
);


CREATE VIEW crawls AS
 SELECT c.name,
    c.source,
        CASE
            WHEN (c.finished_at IS NOT NULL) THEN 'finished'::text
            WHEN (EXISTS ( SELECT
               FROM (pg_locks l
                 JOIN pg_database d ON ((d.oid = l.database)))
              WHERE ((d.datname = current_database()) AND (l.locktype = 'advisory'::text) AND l.granted AND (l.classid = ('stored_crawls'::regclass)::oid) AND (l.objid = (c.id)::oid)))) THEN 'running'::text
            WHEN c.queued THEN 'queued'::text
            ELSE 'interrupted'::text
        END AS state,
    c.started_at,
    c.finished_at,
    c.asked,
        CASE
            WHEN (c.finished_at IS NULL) THEN ( SELECT count(*) AS count
               FROM stored_pending p
              WHERE (p.crawl = c.name))
            ELSE (0)::bigint
        END AS pending,
    c.analyzer_version,
    c.list,
    c.list_sha256,
    c.options,
    c.tool_version,
    c.schedule,
    c.import_kind,
    c.observed,
    c.dated_by,
    c.series,
    c.period
   FROM stored_crawls c;


COMMENT ON VIEW crawls IS 'One row for each crawl';


COMMENT ON COLUMN crawls.name IS 'The name of the crawl';


COMMENT ON COLUMN crawls.source IS 'Where the answers came from: network, import, replay or sample';


COMMENT ON COLUMN crawls.state IS 'running (in one process), queued (left to workers), interrupted or finished';


COMMENT ON COLUMN crawls.started_at IS 'When the crawl began; for an import, the date of its first answer';


COMMENT ON COLUMN crawls.finished_at IS 'When the last origin was stored; for an import, the date of its last answer';


COMMENT ON COLUMN crawls.asked IS 'Origins in the crawl, pending ones included';


COMMENT ON COLUMN crawls.pending IS 'Origins that have no fetch yet';


COMMENT ON COLUMN crawls.analyzer_version IS 'The version of the analyzer behind its rules, findings and measures; null until it is analyzed';


COMMENT ON COLUMN crawls.list IS 'The lists or archives that it was made from';


COMMENT ON COLUMN crawls.list_sha256 IS 'A hash of the origins, strata and ranks as listed';


COMMENT ON COLUMN crawls.options IS 'The options that it ran with';


COMMENT ON COLUMN crawls.tool_version IS 'The version of the program that began it';


COMMENT ON COLUMN crawls.schedule IS 'The schedule that started it';


COMMENT ON COLUMN crawls.import_kind IS 'What a finished import was made from: warc, files, table or mixed; or report, for any other crawl that was restored from its report';


COMMENT ON COLUMN crawls.observed IS 'What the source recorded of every answer: headers (and statuses), statuses, or only bodies, whose status 200 is assumed';


COMMENT ON COLUMN crawls.dated_by IS 'Where the dates came from: source, user (some were given with the import) or import (some are the time of the import)';


COMMENT ON COLUMN crawls.series IS 'The name of the split import that made it';


COMMENT ON COLUMN crawls.period IS 'What that import was split by: day, month or year';


CREATE VIEW dictionary AS
 SELECT (v.relname)::text AS view,
    (a.attnum)::integer AS "position",
    (a.attname)::text AS name,
    format_type(a.atttypid, a.atttypmod) AS type,
    col_description(v.oid, (a.attnum)::integer) AS description,
    obj_description(v.oid, 'pg_class'::name) AS view_description
   FROM (pg_class v
     JOIN pg_attribute a ON ((a.attrelid = v.oid)))
  WHERE ((v.relkind = 'v'::"char") AND (NOT starts_with((v.relname)::text, 'stored_'::text)) AND (v.relnamespace = ( SELECT pg_class.relnamespace
           FROM pg_class
          WHERE (pg_class.oid = ('stored_crawls'::regclass)::oid))))
  ORDER BY v.relname, a.attnum;


COMMENT ON VIEW dictionary IS 'One row for each column of these views';


COMMENT ON COLUMN dictionary.view IS 'The name of the view';


COMMENT ON COLUMN dictionary."position" IS 'The place of the column in it, counted from 1';


COMMENT ON COLUMN dictionary.name IS 'The name of the column';


COMMENT ON COLUMN dictionary.type IS 'Its type in Postgres';


COMMENT ON COLUMN dictionary.description IS 'What it holds';


COMMENT ON COLUMN dictionary.view_description IS 'What a row of the view is';


CREATE TABLE stored_disagreements (
    audit_id bigint NOT NULL,
    line integer NOT NULL,
    allowed boolean NOT NULL,
    dialect text NOT NULL,
    agent text NOT NULL,
    path text NOT NULL
);


CREATE VIEW disagreements AS
 SELECT stored_files.crawl,
    stored_files.origin,
    stored_files.host,
    stored_disagreements.dialect,
    stored_disagreements.line,
    stored_disagreements.agent,
    stored_disagreements.path,
    stored_disagreements.allowed
   FROM (stored_files
     JOIN stored_disagreements USING (audit_id));


COMMENT ON VIEW disagreements IS 'One example for each file and dialect that was seen to decide otherwise than rfc9309; a lower bound';


COMMENT ON COLUMN disagreements.crawl IS 'The name of the crawl';


COMMENT ON COLUMN disagreements.origin IS 'Scheme, host and port as they were listed, whichever URL answered';


COMMENT ON COLUMN disagreements.host IS 'The host of the origin, in lower case and punycode';


COMMENT ON COLUMN disagreements.dialect IS 'google or literal';


COMMENT ON COLUMN disagreements.line IS 'The rule that the path was made from';


COMMENT ON COLUMN disagreements.agent IS 'The token that was asked about, or *';


COMMENT ON COLUMN disagreements.path IS 'The path on which the verdicts differ';


COMMENT ON COLUMN disagreements.allowed IS 'The verdict of that dialect; rfc9309 gives the opposite';


CREATE VIEW fetches AS
 SELECT f.crawl,
    f.origin,
    f.host,
    f.domain,
    f.strata,
    f.rank,
    f.outcome,
    f.status,
    f.failure,
    f.error,
    f.attempts,
    f.answered,
    f.final_url,
    f.redirects,
    f.chain,
    f.address,
    f.headers,
    f.content_type,
    f.encoding,
    f.gzip,
    f.truncated,
    f.bytes,
    f.sha256,
    f.fetched_at,
    f.elapsed_ms,
    f.carried
   FROM (stored_fetches f
     JOIN stored_crawls c ON ((c.name = f.crawl)));


COMMENT ON VIEW fetches IS 'One row for each origin asked';


COMMENT ON COLUMN fetches.crawl IS 'The name of the crawl';


COMMENT ON COLUMN fetches.origin IS 'Scheme, host and port as they were listed, whichever URL answered';


COMMENT ON COLUMN fetches.host IS 'The host of the origin, in lower case and punycode';


COMMENT ON COLUMN fetches.domain IS 'The registrable domain';


COMMENT ON COLUMN fetches.strata IS 'The strata that the origin was listed in';


COMMENT ON COLUMN fetches.rank IS 'The best rank that the origin was listed with';


COMMENT ON COLUMN fetches.outcome IS 'file, html, missing, refused, server_error, redirect, other_status, unreachable or skipped. Only file tells a policy';


COMMENT ON COLUMN fetches.status IS 'The HTTP status of the last answer';


COMMENT ON COLUMN fetches.failure IS 'Why the origin was unreachable or skipped';


COMMENT ON COLUMN fetches.error IS 'The text of the error';


COMMENT ON COLUMN fetches.attempts IS 'How often the origin was asked';


COMMENT ON COLUMN fetches.answered IS 'The origin whose request this row records: the listed one, or its fallback';


COMMENT ON COLUMN fetches.final_url IS 'The last URL asked';


COMMENT ON COLUMN fetches.redirects IS 'Redirects followed';


COMMENT ON COLUMN fetches.chain IS 'The URL and status of each redirect followed';


COMMENT ON COLUMN fetches.address IS 'The IP address of the last hop';


COMMENT ON COLUMN fetches.headers IS 'The headers of the last answer by lower-case name, without cookies; repeats are joined by commas';


COMMENT ON COLUMN fetches.content_type IS 'The Content-Type header';


COMMENT ON COLUMN fetches.encoding IS 'The declared Content-Encoding';


COMMENT ON COLUMN fetches.gzip IS 'Whether the body was gzip, judged by its first bytes';


COMMENT ON COLUMN fetches.truncated IS 'Whether the stored body was cut short';


COMMENT ON COLUMN fetches.bytes IS 'The size of the stored body';


COMMENT ON COLUMN fetches.sha256 IS 'The SHA-256 of the decoded body, in hex; the key of bodies';


COMMENT ON COLUMN fetches.fetched_at IS 'When the origin was asked';


COMMENT ON COLUMN fetches.elapsed_ms IS 'How long the answer took, in milliseconds; null for an import';


COMMENT ON COLUMN fetches.carried IS 'Whether a split import carried the answer over from an earlier period; fetched_at is then its true date';


CREATE VIEW files AS
 SELECT f.crawl,
    f.origin,
    f.host,
    f.sha256,
    f.bytes,
    a.groups,
    a.rules,
    a.template,
    a.generators,
    a.measures,
    f.domain,
    f.strata,
    f.rank,
    f.final_url
   FROM ((stored_fetches f
     JOIN stored_crawls c ON ((c.name = f.crawl)))
     LEFT JOIN stored_audits a ON (((a.sha256 = f.sha256) AND (a.version = c.analyzer_version))))
  WHERE (f.outcome = 'file'::text);


COMMENT ON VIEW files IS 'One row for each fetch with outcome file. Columns from the engine are null until the crawl is analyzed';


COMMENT ON COLUMN files.crawl IS 'The name of the crawl';


COMMENT ON COLUMN files.origin IS 'Scheme, host and port as they were listed, whichever URL answered';


COMMENT ON COLUMN files.host IS 'The host of the origin, in lower case and punycode';


COMMENT ON COLUMN files.sha256 IS 'The SHA-256 of the decoded body, in hex; the key of bodies';


COMMENT ON COLUMN files.bytes IS 'The size of the stored body';


COMMENT ON COLUMN files.groups IS 'Groups in the file';


COMMENT ON COLUMN files.rules IS 'Allow and Disallow rules in the file';


COMMENT ON COLUMN files.template IS 'A hash shared by files that are the same once hosts and comments are set aside';


COMMENT ON COLUMN files.generators IS 'The generators whose marks the file bears';


COMMENT ON COLUMN files.measures IS 'What the bytes of this file add to each measure, where that is not 0';


COMMENT ON COLUMN files.domain IS 'The registrable domain';


COMMENT ON COLUMN files.strata IS 'The strata that the origin was listed in';


COMMENT ON COLUMN files.rank IS 'The best rank that the origin was listed with';


COMMENT ON COLUMN files.final_url IS 'The URL that served the file';


CREATE TABLE stored_fetch_findings (
    crawl text NOT NULL COLLATE pg_catalog."C",
    origin text NOT NULL COLLATE pg_catalog."C",
    line integer,
    code text NOT NULL,
    class text NOT NULL,
    message text NOT NULL
);


CREATE TABLE stored_findings (
    audit_id bigint NOT NULL,
    line integer,
    code text NOT NULL,
    class text NOT NULL,
    message text NOT NULL
);
ALTER TABLE ONLY stored_findings ALTER COLUMN audit_id SET (n_distinct=-0.1);
ALTER TABLE ONLY stored_findings ALTER COLUMN message SET STATISTICS 0;


CREATE VIEW findings AS
 SELECT stored_files.crawl,
    stored_files.origin,
    stored_files.host,
    stored_findings.line,
    stored_findings.code,
    stored_findings.class,
    stored_findings.message
   FROM (stored_files
     JOIN stored_findings USING (audit_id))
UNION ALL
 SELECT stored_fetch_findings.crawl,
    stored_fetch_findings.origin,
    stored_fetches.host,
    stored_fetch_findings.line,
    stored_fetch_findings.code,
    stored_fetch_findings.class,
    stored_fetch_findings.message
   FROM (stored_fetch_findings
     JOIN stored_fetches USING (crawl, origin));


COMMENT ON VIEW findings IS 'One row for each finding';


COMMENT ON COLUMN findings.crawl IS 'The name of the crawl';


COMMENT ON COLUMN findings.origin IS 'Scheme, host and port as they were listed, whichever URL answered';


COMMENT ON COLUMN findings.host IS 'The host of the origin, in lower case and punycode';


COMMENT ON COLUMN findings.line IS 'The line in the file, counted from 1; null for a finding about the whole answer';


COMMENT ON COLUMN findings.code IS 'The stable name of the check';


COMMENT ON COLUMN findings.class IS 'delivery, syntax, likely_mistake or information';


COMMENT ON COLUMN findings.message IS 'What was found and what to change';


CREATE TABLE stored_groups (
    audit_id bigint NOT NULL,
    group_number integer NOT NULL,
    agents text[] NOT NULL,
    lines integer[] NOT NULL,
    written text[] NOT NULL,
    tokens text[] NOT NULL,
    cut_agents text[]
);
ALTER TABLE ONLY stored_groups ALTER COLUMN audit_id SET (n_distinct=-0.2);
ALTER TABLE ONLY stored_groups ALTER COLUMN lines SET STATISTICS 0;
ALTER TABLE ONLY stored_groups ALTER COLUMN written SET STATISTICS 0;
ALTER TABLE ONLY stored_groups ALTER COLUMN tokens SET STATISTICS 0;


CREATE VIEW groups AS
 SELECT stored_files.crawl,
    stored_files.origin,
    stored_files.host,
    stored_groups.group_number,
    stored_groups.lines[1] AS line,
    stored_groups.agents,
    stored_groups.written AS agents_written,
    stored_groups.lines AS agent_lines
   FROM (stored_files
     JOIN stored_groups USING (audit_id));


COMMENT ON VIEW groups IS 'One row for each group of a file';


COMMENT ON COLUMN groups.crawl IS 'The name of the crawl';


COMMENT ON COLUMN groups.origin IS 'Scheme, host and port as they were listed, whichever URL answered';


COMMENT ON COLUMN groups.host IS 'The host of the origin, in lower case and punycode';


COMMENT ON COLUMN groups.group_number IS 'The group, counted from 1 within the file';


COMMENT ON COLUMN groups.line IS 'Its first User-agent line';


COMMENT ON COLUMN groups.agents IS 'Its distinct tokens in lower case, * for the wildcard';


COMMENT ON COLUMN groups.agents_written IS 'The value of each User-agent line, as written';


COMMENT ON COLUMN groups.agent_lines IS 'The number of each User-agent line';


CREATE TABLE stored_label_rows (
    set_id integer NOT NULL,
    number integer NOT NULL,
    line integer NOT NULL,
    file text,
    host text NOT NULL COLLATE pg_catalog."C",
    site text GENERATED ALWAYS AS (without_www(host)) STORED NOT NULL COLLATE pg_catalog."C",
    cells text[] NOT NULL,
    weights double precision[] NOT NULL
);
ALTER TABLE ONLY stored_label_rows ALTER COLUMN cells SET STATISTICS 0;
ALTER TABLE ONLY stored_label_rows ALTER COLUMN weights SET STATISTICS 0;


CREATE TABLE stored_label_sets (
    id integer NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    file text NOT NULL,
    match text NOT NULL,
    labels text[] NOT NULL COLLATE pg_catalog."C",
    rows bigint NOT NULL,
    added_at timestamp with time zone DEFAULT now() NOT NULL,
    CONSTRAINT stored_label_sets_match_check CHECK ((match = ANY (ARRAY['host'::text, 'domain'::text])))
);


CREATE VIEW stored_label_matches AS
 SELECT candidates.crawl,
    candidates.origin,
    candidates.host,
    candidates.label,
    candidates.set_id,
    candidates.number,
    candidates.value,
    candidates.weight
   FROM ( SELECT f.crawl,
            f.origin,
            f.host,
            l.label,
            r.set_id,
            r.number,
            NULLIF(r.cells[l."position"], ''::text) AS value,
            r.weights[l."position"] AS weight,
            rank() OVER (PARTITION BY f.crawl, f.origin, l.label ORDER BY (length(r.site)) DESC, (r.host <> f.host), (length(r.host))) AS nearness
           FROM (((stored_label_sets s
             CROSS JOIN LATERAL unnest(s.labels) WITH ORDINALITY l(label, "position"))
             JOIN stored_label_rows r ON ((r.set_id = s.id)))
             JOIN ( SELECT stored_fetches.crawl,
                    stored_fetches.origin,
                    stored_fetches.host,
                    stored_fetches.domain,
                    without_www(stored_fetches.host) AS site,
                    true AS own
                   FROM stored_fetches
                UNION ALL
                 SELECT stored_fetches.crawl,
                    stored_fetches.origin,
                    stored_fetches.host,
                    stored_fetches.domain,
                    array_to_string(parts.parts[first.first:], '.'::text) AS array_to_string,
                    false
                   FROM stored_fetches,
                    LATERAL string_to_array(without_www(stored_fetches.host), '.'::text) parts(parts),
                    LATERAL generate_series(2, (cardinality(parts.parts) - 1)) first(first)
                  WHERE (EXISTS ( SELECT
                           FROM stored_label_sets
                          WHERE (stored_label_sets.match = 'domain'::text)))) f ON (((f.site = r.site) AND (f.own OR ((s.match = 'domain'::text) AND ((r.host = r.site) OR (length(r.site) >= length(f.domain))))))))) candidates
  WHERE (candidates.nearness = 1);


CREATE VIEW labels AS
 SELECT shared.crawl,
    shared.origin,
    shared.label,
    shared.value,
    shared.host,
    sum(shared.share) AS weight
   FROM ( SELECT stored_label_matches.crawl,
            stored_label_matches.origin,
            stored_label_matches.host,
            stored_label_matches.label,
            stored_label_matches.set_id,
            stored_label_matches.number,
            stored_label_matches.value,
            stored_label_matches.weight,
            (stored_label_matches.weight / (count(*) OVER (PARTITION BY stored_label_matches.crawl, stored_label_matches.label, stored_label_matches.set_id, stored_label_matches.number))::double precision) AS share
           FROM stored_label_matches
          WHERE (stored_label_matches.value IS NOT NULL)) shared
  GROUP BY shared.crawl, shared.origin, shared.label, shared.value, shared.host
UNION ALL
 SELECT stored_fetches.crawl,
    stored_fetches.origin,
    'stratum'::text AS label,
    stratum.stratum AS value,
    stored_fetches.host,
    NULL::double precision AS weight
   FROM stored_fetches,
    LATERAL unnest(stored_fetches.strata) stratum(stratum)
  WHERE (NOT (EXISTS ( SELECT
           FROM stored_label_sets
          WHERE ('stratum'::text = ANY (stored_label_sets.labels)))))
UNION ALL
 SELECT stored_fetches.crawl,
    stored_fetches.origin,
    'rank'::text AS label,
    (stored_fetches.rank)::text AS value,
    stored_fetches.host,
    stored_fetches.rank AS weight
   FROM stored_fetches
  WHERE ((stored_fetches.rank IS NOT NULL) AND (NOT (EXISTS ( SELECT
           FROM stored_label_sets
          WHERE ('rank'::text = ANY (stored_label_sets.labels))))));


COMMENT ON VIEW labels IS 'One row for each origin asked and value that it has for a label. An origin has several values if it was listed in several strata, or its host in several rows';


COMMENT ON COLUMN labels.crawl IS 'The name of the crawl';


COMMENT ON COLUMN labels.origin IS 'Scheme, host and port as they were listed, whichever URL answered';


COMMENT ON COLUMN labels.label IS 'The name of a column of a table of labels, in lower case; or stratum or rank, from the crawl''s list unless a table has that column';


COMMENT ON COLUMN labels.value IS 'The cell as written. An empty cell gives no row';


COMMENT ON COLUMN labels.host IS 'The host of the origin, in lower case and punycode';


COMMENT ON COLUMN labels.weight IS 'The value as a number, divided among the origins of the crawl that its row matches; null if it is no number, or negative';


CREATE TABLE stored_library_disagreements (
    audit_id bigint NOT NULL,
    line integer NOT NULL,
    bare_query boolean NOT NULL,
    odd_path boolean NOT NULL,
    dialect text NOT NULL,
    direction text NOT NULL,
    cause text NOT NULL,
    agent text,
    path text
);
ALTER TABLE ONLY stored_library_disagreements ALTER COLUMN path SET STATISTICS 0;


CREATE VIEW library_disagreements AS
 SELECT stored_files.crawl,
    stored_files.origin,
    stored_files.host,
    stored_library_disagreements.dialect,
    stored_library_disagreements.direction,
    stored_library_disagreements.cause,
    stored_library_disagreements.line,
    stored_library_disagreements.agent,
    stored_library_disagreements.path,
    stored_library_disagreements.bare_query,
    stored_library_disagreements.odd_path
   FROM (stored_files
     JOIN stored_library_disagreements USING (audit_id));


COMMENT ON VIEW library_disagreements IS 'One example for each file, crawler library and direction in which that was seen to depart from rfc9309; a lower bound';


COMMENT ON COLUMN library_disagreements.crawl IS 'The name of the crawl';


COMMENT ON COLUMN library_disagreements.origin IS 'Scheme, host and port as they were listed, whichever URL answered';


COMMENT ON COLUMN library_disagreements.host IS 'The host of the origin, in lower case and punycode';


COMMENT ON COLUMN library_disagreements.dialect IS 'The library''s dialect, such as protego';


COMMENT ON COLUMN library_disagreements.direction IS 'fetches (what the RFC closes), stays_out (of what it opens), loses_block (lets in an AI crawler that it blocks altogether) or fails';


COMMENT ON COLUMN library_disagreements.cause IS 'Why, in this example; the file may have other causes too';


COMMENT ON COLUMN library_disagreements.line IS 'The line that the library reads otherwise';


COMMENT ON COLUMN library_disagreements.agent IS 'The name of the crawler that asks, or *; null where the library fails';


COMMENT ON COLUMN library_disagreements.path IS 'The path on which the verdicts differ';


COMMENT ON COLUMN library_disagreements.bare_query IS 'Whether the path ends in a ? with no query, and no other was seen to differ';


COMMENT ON COLUMN library_disagreements.odd_path IS 'Whether few sites would have such a path, and no ordinary one was seen to differ; true wherever bare_query is';


CREATE VIEW stored_stance_counts AS
 SELECT t.crawl,
    t.stratum,
    t.token,
    t.stance,
    t.n
   FROM (stored_stance_totals t
     JOIN stored_agents a ON (((a.token = t.token) AND (NOT (a.fallback IS DISTINCT FROM t.fallback)))))
UNION ALL
 SELECT newer.crawl,
    t.stratum,
    t.token,
    t.stance,
    t.n
   FROM (( SELECT c.name AS crawl,
            array_agg(a.token) AS tokens
           FROM (stored_crawls c
             CROSS JOIN stored_agents a)
          WHERE ((c.analyzer_version >= 2) AND (NOT (EXISTS ( SELECT
                   FROM stored_stance_totals t_1
                  WHERE ((t_1.crawl = c.name) AND (t_1.token = a.token) AND (NOT (t_1.fallback IS DISTINCT FROM a.fallback)))))))
          GROUP BY c.name) newer
     CROSS JOIN LATERAL stored_count_stances(newer.crawl, newer.tokens) t(crawl, n, stratum, token, fallback, stance));


CREATE TABLE stored_token_totals (
    crawl text NOT NULL COLLATE pg_catalog."C",
    n bigint NOT NULL,
    stratum text NOT NULL COLLATE pg_catalog."C",
    token text NOT NULL COLLATE pg_catalog."C",
    class text NOT NULL,
    wildcard_class text NOT NULL
);


CREATE TABLE stored_totals (
    crawl text NOT NULL COLLATE pg_catalog."C",
    n bigint NOT NULL,
    total bigint NOT NULL,
    measure text NOT NULL COLLATE pg_catalog."C",
    stratum text NOT NULL COLLATE pg_catalog."C"
);


CREATE VIEW measures AS
 SELECT stored_totals.crawl,
    stored_totals.measure,
    stored_totals.stratum,
    stored_totals.n,
    stored_totals.total
   FROM stored_totals
UNION ALL
 SELECT s.crawl,
    ((((('access:'::text || s.token) || ':'::text) || s.class) || ':'::text) || s.via) AS measure,
    s.stratum,
    (sum(s.n))::bigint AS n,
    parsed.n AS total
   FROM (( SELECT t.crawl,
            t.stratum,
            t.token,
            t.class,
            'named'::text AS via,
            t.n
           FROM (stored_token_totals t
             JOIN stored_agents USING (token))
        UNION ALL
         SELECT t.crawl,
            t.stratum,
            a.token,
                CASE t.wildcard_class
                    WHEN 'none'::text THEN 'open'::text
                    ELSE t.wildcard_class
                END AS wildcard_class,
                CASE t.wildcard_class
                    WHEN 'none'::text THEN 'none'::text
                    ELSE 'wildcard'::text
                END AS "case",
            (t.n * counted.sign)
           FROM ((stored_agents a
             CROSS JOIN LATERAL ( VALUES ('*'::text,1), (a.token,'-1'::integer)) counted(token, sign))
             JOIN stored_token_totals t ON ((t.token = counted.token)))) s
     JOIN ( SELECT stored_totals.crawl,
            stored_totals.stratum,
            stored_totals.n
           FROM stored_totals
          WHERE (stored_totals.measure = 'parsed'::text)) parsed USING (crawl, stratum))
  GROUP BY s.crawl, s.stratum, s.token, s.class, s.via, parsed.n
 HAVING (sum(s.n) > (0)::numeric)
UNION ALL
 SELECT s.crawl,
    ((('stance:'::text || s.token) || ':'::text) || s.stance) AS measure,
    s.stratum,
    s.n,
    asked.n AS total
   FROM (stored_stance_counts s
     JOIN ( SELECT stored_totals.crawl,
            stored_totals.stratum,
            stored_totals.n
           FROM stored_totals
          WHERE (stored_totals.measure = 'asked'::text)) asked USING (crawl, stratum));


COMMENT ON VIEW measures IS 'One row for each figure and stratum of an analyzed crawl. A measure that is absent is 0';


COMMENT ON COLUMN measures.crawl IS 'The name of the crawl';


COMMENT ON COLUMN measures.measure IS 'The name of the figure';


COMMENT ON COLUMN measures.stratum IS 'The stratum; all is the whole crawl';


COMMENT ON COLUMN measures.n IS 'The count';


COMMENT ON COLUMN measures.total IS 'The count that n is a part of';


CREATE VIEW origins AS
 SELECT f.crawl,
    f.origin,
    f.host,
        CASE f.outcome
            WHEN 'file'::text THEN a.stances
            WHEN 'missing'::text THEN '"no_file"'::jsonb
            ELSE '"unknown"'::jsonb
        END AS stances,
    f.outcome,
    f.sha256,
    f.domain,
    f.strata,
    f.rank,
    f.status,
    f.failure,
    f.final_url,
    f.bytes,
    a.template,
    a.generators,
    a.measures,
    a.signals,
    COALESCE((a.findings || served.findings), a.findings, served.findings) AS findings
   FROM (((stored_fetches f
     JOIN stored_crawls c ON (((c.name = f.crawl) AND (c.analyzer_version >= 2))))
     LEFT JOIN stored_audits a ON (((a.sha256 = f.sha256) AND (a.version = c.analyzer_version) AND (f.outcome = 'file'::text))))
     LEFT JOIN ( SELECT stored_fetch_findings.crawl,
            stored_fetch_findings.origin,
            jsonb_object_agg(stored_fetch_findings.code, stored_fetch_findings.class ORDER BY (stored_fetch_findings.class <> 'information'::text)) AS findings
           FROM stored_fetch_findings
          GROUP BY stored_fetch_findings.crawl, stored_fetch_findings.origin) served ON (((served.crawl = f.crawl) AND (served.origin = f.origin))));


COMMENT ON VIEW origins IS 'One row for each origin asked in an analyzed crawl, with all that stance_of and the figures of a report need. Few origins differ in stances, so group by it first to count a large crawl quickly';


COMMENT ON COLUMN origins.crawl IS 'The name of the crawl';


COMMENT ON COLUMN origins.origin IS 'Scheme, host and port as they were listed, whichever URL answered';


COMMENT ON COLUMN origins.host IS 'The host of the origin, in lower case and punycode';


COMMENT ON COLUMN origins.stances IS 'An object with the stance towards each token that the file names, * included; or the string no_file or unknown, which holds for every crawler. Null for a file fetched since the crawl was analyzed';


COMMENT ON COLUMN origins.outcome IS 'As in fetches';


COMMENT ON COLUMN origins.sha256 IS 'The SHA-256 of the decoded body, in hex; the key of bodies';


COMMENT ON COLUMN origins.domain IS 'The registrable domain';


COMMENT ON COLUMN origins.strata IS 'The strata that the origin was listed in';


COMMENT ON COLUMN origins.rank IS 'The best rank that the origin was listed with';


COMMENT ON COLUMN origins.status IS 'As in fetches';


COMMENT ON COLUMN origins.failure IS 'As in fetches';


COMMENT ON COLUMN origins.final_url IS 'As in fetches';


COMMENT ON COLUMN origins.bytes IS 'As in fetches';


COMMENT ON COLUMN origins.template IS 'As in files; null without a file';


COMMENT ON COLUMN origins.generators IS 'As in files; null without a file';


COMMENT ON COLUMN origins.measures IS 'As in files; null without a file';


COMMENT ON COLUMN origins.signals IS 'Which of content-signal, content-usage and license the file has a line for, and each known preference on them, as in content-signal: ai-train=no';


COMMENT ON COLUMN origins.findings IS 'An object with the class of each code in findings; information only if the code has no other class here';


CREATE VIEW pending AS
 SELECT stored_pending.crawl,
    stored_pending.origin,
    stored_pending.host,
    stored_pending.domain,
    stored_pending.strata,
    stored_pending.rank
   FROM stored_pending;


COMMENT ON VIEW pending IS 'One row for each origin that an unfinished crawl has yet to ask';


COMMENT ON COLUMN pending.crawl IS 'The name of the crawl';


COMMENT ON COLUMN pending.origin IS 'Scheme, host and port as they were listed, whichever URL answered';


COMMENT ON COLUMN pending.host IS 'The host of the origin, in lower case and punycode';


COMMENT ON COLUMN pending.domain IS 'The registrable domain';


COMMENT ON COLUMN pending.strata IS 'The strata that the origin was listed in';


COMMENT ON COLUMN pending.rank IS 'The best rank that the origin was listed with';


CREATE TABLE stored_records (
    audit_id bigint NOT NULL,
    line integer NOT NULL,
    group_number integer,
    key text NOT NULL,
    value text NOT NULL
);
ALTER TABLE ONLY stored_records ALTER COLUMN audit_id SET (n_distinct=-0.3);
ALTER TABLE ONLY stored_records ALTER COLUMN value SET STATISTICS 0;


CREATE VIEW records AS
 SELECT stored_files.crawl,
    stored_files.origin,
    stored_files.host,
    r.line,
    r.key,
    r.value,
    r.group_number,
    COALESCE(g.cut_agents, g.agents) AS agents,
    (g.cut_agents IS NOT NULL) AS agents_cut
   FROM ((stored_files
     JOIN stored_records r USING (audit_id))
     LEFT JOIN stored_groups g ON (((g.audit_id = (r.audit_id + 0)) AND (g.group_number = r.group_number))));


COMMENT ON VIEW records IS 'One row for each other record of a file: Sitemap, Crawl-delay, Content-Signal, Content-Usage, License and unknown keys';


COMMENT ON COLUMN records.crawl IS 'The name of the crawl';


COMMENT ON COLUMN records.origin IS 'Scheme, host and port as they were listed, whichever URL answered';


COMMENT ON COLUMN records.host IS 'The host of the origin, in lower case and punycode';


COMMENT ON COLUMN records.line IS 'The line in the file, counted from 1';


COMMENT ON COLUMN records.key IS 'The key in lower case';


COMMENT ON COLUMN records.value IS 'The value as written';


COMMENT ON COLUMN records.group_number IS 'The group that it stands in, counted from 1; null before the first';


COMMENT ON COLUMN records.agents IS 'The tokens of that group';


COMMENT ON COLUMN records.agents_cut IS 'Whether agents holds only some of them, as in rules';


CREATE TABLE stored_retries (
    failed_at timestamp with time zone NOT NULL,
    crawl text NOT NULL COLLATE pg_catalog."C",
    origin text NOT NULL COLLATE pg_catalog."C",
    cause text NOT NULL,
    error text NOT NULL
);


CREATE VIEW retries AS
 SELECT stored_retries.crawl,
    stored_retries.origin,
    stored_retries.failed_at,
    stored_retries.cause,
    stored_retries.error
   FROM stored_retries;


COMMENT ON VIEW retries IS 'One row for each failure after which an origin was asked again';


COMMENT ON COLUMN retries.crawl IS 'The name of the crawl';


COMMENT ON COLUMN retries.origin IS 'Scheme, host and port as they were listed, whichever URL answered';


COMMENT ON COLUMN retries.failed_at IS 'When it failed';


COMMENT ON COLUMN retries.cause IS 'resolver (it failed or was silent), network (the crawler''s was down), throttled (429, or 503 with Retry-After), connection (a timeout or a lost connection) or replaced (by crawl retry)';


COMMENT ON COLUMN retries.error IS 'The text of the failure';


CREATE TABLE river_job (
    id bigint NOT NULL,
    state river_job_state DEFAULT 'available'::river_job_state NOT NULL,
    attempt smallint DEFAULT 0 NOT NULL,
    max_attempts smallint DEFAULT 25 NOT NULL,
    attempted_at timestamp with time zone,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    finalized_at timestamp with time zone,
    scheduled_at timestamp with time zone DEFAULT now() NOT NULL,
    priority smallint DEFAULT 1 NOT NULL,
    args jsonb NOT NULL,
    attempted_by text[],
    errors jsonb[],
    kind text NOT NULL,
    metadata jsonb DEFAULT '{}'::jsonb NOT NULL,
    queue text DEFAULT 'default'::text NOT NULL,
    tags character varying(255)[] DEFAULT '{}'::character varying[] NOT NULL,
    unique_key bytea,
    unique_states bit(8),
    CONSTRAINT finalized_or_finalized_at_null CHECK ((((finalized_at IS NULL) AND (state <> ALL (ARRAY['cancelled'::river_job_state, 'completed'::river_job_state, 'discarded'::river_job_state]))) OR ((finalized_at IS NOT NULL) AND (state = ANY (ARRAY['cancelled'::river_job_state, 'completed'::river_job_state, 'discarded'::river_job_state]))))),
    CONSTRAINT kind_length CHECK (((char_length(kind) > 0) AND (char_length(kind) < 128))),
    CONSTRAINT max_attempts_is_positive CHECK ((max_attempts > 0)),
    CONSTRAINT priority_in_range CHECK (((priority >= 1) AND (priority <= 4))),
    CONSTRAINT queue_length CHECK (((char_length(queue) > 0) AND (char_length(queue) < 128)))
);


CREATE SEQUENCE river_job_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


ALTER SEQUENCE river_job_id_seq OWNED BY river_job.id;


CREATE UNLOGGED TABLE river_leader (
    elected_at timestamp with time zone NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    leader_id text NOT NULL,
    name text DEFAULT 'default'::text NOT NULL,
    CONSTRAINT leader_id_length CHECK (((char_length(leader_id) > 0) AND (char_length(leader_id) < 128))),
    CONSTRAINT name_length CHECK ((name = 'default'::text))
);


CREATE TABLE river_migration (
    line text NOT NULL,
    version bigint NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    CONSTRAINT line_length CHECK (((char_length(line) > 0) AND (char_length(line) < 128))),
    CONSTRAINT version_gte_1 CHECK ((version >= 1))
);


CREATE TABLE river_notification (
    id bigint NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    payload text NOT NULL,
    topic text NOT NULL,
    CONSTRAINT topic_length CHECK (((length(topic) > 0) AND (length(topic) < 128)))
);


CREATE SEQUENCE river_notification_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


ALTER SEQUENCE river_notification_id_seq OWNED BY river_notification.id;


CREATE TABLE river_queue (
    name text NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    metadata jsonb DEFAULT '{}'::jsonb NOT NULL,
    paused_at timestamp with time zone,
    updated_at timestamp with time zone DEFAULT CURRENT_TIMESTAMP NOT NULL
);


CREATE TABLE stored_rules (
    audit_id bigint NOT NULL,
    line integer NOT NULL,
    group_number integer NOT NULL,
    kind text NOT NULL,
    probe text NOT NULL,
    effect text NOT NULL,
    pattern text NOT NULL,
    reason text,
    witness text,
    witness_agent text,
    pattern_bytes bytea
);
ALTER TABLE ONLY stored_rules ALTER COLUMN audit_id SET (n_distinct=-0.025);
ALTER TABLE ONLY stored_rules ALTER COLUMN witness SET STATISTICS 0;


CREATE VIEW rules AS
 SELECT stored_files.crawl,
    stored_files.origin,
    stored_files.host,
    r.line,
    r.kind,
    r.pattern,
    COALESCE(r.pattern_bytes, convert_to(r.pattern, 'UTF8'::name)) AS pattern_bytes,
    COALESCE(g.cut_agents, g.agents) AS agents,
    r.probe,
    r.effect,
    r.reason,
    r.witness,
    r.witness_agent,
    r.group_number,
    (g.cut_agents IS NOT NULL) AS agents_cut
   FROM ((stored_files
     JOIN stored_rules r USING (audit_id))
     LEFT JOIN stored_groups g ON (((g.audit_id = (r.audit_id + 0)) AND (g.group_number = r.group_number))));


COMMENT ON VIEW rules IS 'One row for each Allow or Disallow rule of a file';


COMMENT ON COLUMN rules.crawl IS 'The name of the crawl';


COMMENT ON COLUMN rules.origin IS 'Scheme, host and port as they were listed, whichever URL answered';


COMMENT ON COLUMN rules.host IS 'The host of the origin, in lower case and punycode';


COMMENT ON COLUMN rules.line IS 'The line in the file, counted from 1';


COMMENT ON COLUMN rules.kind IS 'allow or disallow';


COMMENT ON COLUMN rules.pattern IS 'The value as written, with each NUL or invalid byte shown as \xNN';


COMMENT ON COLUMN rules.pattern_bytes IS 'The value, byte for byte';


COMMENT ON COLUMN rules.agents IS 'The tokens of its group in lower case, * for the wildcard';


COMMENT ON COLUMN rules.probe IS 'Whether removing the rule changes the verdict on its own path: changed, unchanged or unprobed';


COMMENT ON COLUMN rules.effect IS 'Whether removing the rule changes the verdict on any path: effective, dead or undecided';


COMMENT ON COLUMN rules.reason IS 'Why a dead rule changes nothing';


COMMENT ON COLUMN rules.witness IS 'A path whose verdict an effective rule changes';


COMMENT ON COLUMN rules.witness_agent IS 'The token for which it changes, or *; one of over 200 bytes is cut, and ends in …';


COMMENT ON COLUMN rules.group_number IS 'The group, counted from 1 within the file';


COMMENT ON COLUMN rules.agents_cut IS 'Whether agents holds only some of them, since the file would repeat over 8 MiB of tokens; groups has them all';


CREATE VIEW stances AS
 SELECT t.crawl,
    t.origin,
    t.host,
    a.token AS agent,
    s.stance,
    s.via
   FROM ((origins t
     CROSS JOIN stored_agents a)
     CROSS JOIN LATERAL stance_of(t.stances, a.token, a.fallback) s(stance, via));


COMMENT ON VIEW stances IS 'One row for each origin asked and known crawler. A crawl has none until version 2 or later of the analyzer has analyzed it';


COMMENT ON COLUMN stances.crawl IS 'The name of the crawl';


COMMENT ON COLUMN stances.origin IS 'Scheme, host and port as they were listed, whichever URL answered';


COMMENT ON COLUMN stances.host IS 'The host of the origin, in lower case and punycode';


COMMENT ON COLUMN stances.agent IS 'The token of the crawler';


COMMENT ON COLUMN stances.stance IS 'blocked, closed_by_default, partial, open, no_file or unknown. Null for a file fetched since the crawl was analyzed';


COMMENT ON COLUMN stances.via IS 'Which groups the crawler reads: named, fallback, wildcard or none';


ALTER TABLE stored_audits ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME stored_audits_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


ALTER TABLE stored_crawls ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME stored_crawls_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


CREATE TABLE stored_edits (
    old_audit bigint NOT NULL,
    new_audit bigint NOT NULL,
    emptied boolean NOT NULL,
    edit text COLLATE pg_catalog."C",
    undecided text[] NOT NULL,
    tokens text[] NOT NULL,
    allows boolean[] NOT NULL,
    came boolean[] NOT NULL,
    lines integer[] NOT NULL,
    patterns text[] NOT NULL,
    witnesses text[] NOT NULL
);
ALTER TABLE ONLY stored_edits ALTER COLUMN tokens SET STATISTICS 0;
ALTER TABLE ONLY stored_edits ALTER COLUMN tokens SET COMPRESSION lz4;
ALTER TABLE ONLY stored_edits ALTER COLUMN allows SET STATISTICS 0;
ALTER TABLE ONLY stored_edits ALTER COLUMN allows SET COMPRESSION lz4;
ALTER TABLE ONLY stored_edits ALTER COLUMN came SET STATISTICS 0;
ALTER TABLE ONLY stored_edits ALTER COLUMN came SET COMPRESSION lz4;
ALTER TABLE ONLY stored_edits ALTER COLUMN lines SET STATISTICS 0;
ALTER TABLE ONLY stored_edits ALTER COLUMN lines SET COMPRESSION lz4;
ALTER TABLE ONLY stored_edits ALTER COLUMN patterns SET STATISTICS 0;
ALTER TABLE ONLY stored_edits ALTER COLUMN patterns SET COMPRESSION lz4;
ALTER TABLE ONLY stored_edits ALTER COLUMN witnesses SET STATISTICS 0;
ALTER TABLE ONLY stored_edits ALTER COLUMN witnesses SET COMPRESSION lz4;


CREATE VIEW stored_label_names AS
 SELECT unnest(stored_label_sets.labels) AS label
   FROM stored_label_sets
UNION
 SELECT "*VALUES*".column1 AS label
   FROM (VALUES ('rank'::text), ('stratum'::text)) "*VALUES*";


ALTER TABLE stored_label_sets ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME stored_label_sets_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


CREATE TABLE stored_migrations (
    id integer NOT NULL,
    version_id bigint NOT NULL,
    is_applied boolean NOT NULL,
    tstamp timestamp without time zone DEFAULT now() NOT NULL
);


ALTER TABLE stored_migrations ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME stored_migrations_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


CREATE TABLE stored_scheduled (
    schedule text NOT NULL COLLATE pg_catalog."C",
    "position" bigint NOT NULL,
    rank bigint,
    bare boolean NOT NULL,
    origin text NOT NULL COLLATE pg_catalog."C",
    host text NOT NULL COLLATE pg_catalog."C",
    domain text NOT NULL COLLATE pg_catalog."C",
    strata text[] NOT NULL
);


CREATE TABLE stored_schedules (
    name text NOT NULL COLLATE pg_catalog."C",
    cron text NOT NULL,
    next_run timestamp with time zone NOT NULL,
    origins bigint NOT NULL,
    list text NOT NULL,
    list_sha256 text NOT NULL,
    options jsonb NOT NULL
);


CREATE TABLE stored_verdict_lists (
    id integer NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    crawl text NOT NULL COLLATE pg_catalog."C",
    dialect text NOT NULL,
    match text NOT NULL,
    agents text[] NOT NULL COLLATE pg_catalog."C",
    urls bigint DEFAULT 0 NOT NULL,
    saved_at timestamp with time zone DEFAULT now() NOT NULL
);


ALTER TABLE stored_verdict_lists ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME stored_verdict_lists_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


CREATE TABLE stored_verdicts (
    "position" bigint NOT NULL,
    weight double precision NOT NULL,
    list_id integer NOT NULL,
    url text NOT NULL,
    origin text COLLATE pg_catalog."C",
    grounds bytea NOT NULL,
    lines integer[] NOT NULL
);
ALTER TABLE ONLY stored_verdicts ALTER COLUMN url SET STATISTICS 0;
ALTER TABLE ONLY stored_verdicts ALTER COLUMN lines SET STATISTICS 0;


CREATE VIEW strata AS
 SELECT stored_fetches.crawl,
    stored_fetches.origin,
    stratum.stratum
   FROM stored_fetches,
    LATERAL unnest(stored_fetches.strata) stratum(stratum);


COMMENT ON VIEW strata IS 'One row for each origin asked and stratum that it was listed in';


COMMENT ON COLUMN strata.crawl IS 'The name of the crawl';


COMMENT ON COLUMN strata.origin IS 'Scheme, host and port as they were listed, whichever URL answered';


COMMENT ON COLUMN strata.stratum IS 'A group of origins, as the list names it';


CREATE VIEW tokens AS
 SELECT stored_files.crawl,
    stored_files.origin,
    stored_files.host,
    stored_tokens.token,
    stored_tokens.class,
    stored_tokens.home_allowed
   FROM (stored_files
     JOIN stored_tokens USING (audit_id))
UNION ALL
 SELECT stored_files.crawl,
    stored_files.origin,
    stored_files.host,
    '*'::text AS token,
    stored_files.wildcard_class AS class,
    stored_files.wildcard_home_allowed AS home_allowed
   FROM stored_files
  WHERE (stored_files.wildcard_class IS NOT NULL);


COMMENT ON VIEW tokens IS 'One row for each file and token that it names, known crawler or not';


COMMENT ON COLUMN tokens.crawl IS 'The name of the crawl';


COMMENT ON COLUMN tokens.origin IS 'Scheme, host and port as they were listed, whichever URL answered';


COMMENT ON COLUMN tokens.host IS 'The host of the origin, in lower case and punycode';


COMMENT ON COLUMN tokens.token IS 'The token in lower case, * for the wildcard';


COMMENT ON COLUMN tokens.class IS 'blocked, partial or open, over every path except /robots.txt; undecided if a hostile file outran the budget of steps';


COMMENT ON COLUMN tokens.home_allowed IS 'Whether / is allowed';


CREATE VIEW verdict_lists AS
 SELECT stored_verdict_lists.name AS list,
    stored_verdict_lists.crawl,
    stored_verdict_lists.urls,
    stored_verdict_lists.agents,
    stored_verdict_lists.dialect,
    stored_verdict_lists.match,
    stored_verdict_lists.saved_at
   FROM stored_verdict_lists;


COMMENT ON VIEW verdict_lists IS 'One row for each list of verdicts that was saved for a crawl';


COMMENT ON COLUMN verdict_lists.list IS 'The name that it was saved under';


COMMENT ON COLUMN verdict_lists.crawl IS 'The name of the crawl';


COMMENT ON COLUMN verdict_lists.urls IS 'The rows that were decided';


COMMENT ON COLUMN verdict_lists.agents IS 'The tokens of the crawlers';


COMMENT ON COLUMN verdict_lists.dialect IS 'How the files were read';


COMMENT ON COLUMN verdict_lists.match IS 'origin, host or site: which other origin could stand in for a URL''s own';


COMMENT ON COLUMN verdict_lists.saved_at IS 'When the verdicts were made. They do not follow later changes to the crawl';


CREATE VIEW verdicts AS
 SELECT l.name AS list,
    l.crawl,
    v.url,
    v.origin,
    a.agent,
    g.verdict,
    g.via,
    NULLIF(v.lines[a.place], 0) AS line,
    g.reason,
    v."position",
    v.weight
   FROM (((stored_verdict_lists l
     CROSS JOIN LATERAL unnest(l.agents) WITH ORDINALITY a(agent, place))
     JOIN stored_verdicts v ON ((v.list_id = l.id)))
     LEFT JOIN ( VALUES (0,'allow'::text,'named'::text,NULL::text), (1,'allow'::text,'fallback'::text,NULL::text), (2,'allow'::text,'wildcard'::text,NULL::text), (3,'allow'::text,'none'::text,NULL::text), (4,'allow'::text,'none'::text,'no_file'::text), (5,'disallow'::text,'named'::text,NULL::text), (6,'disallow'::text,'fallback'::text,NULL::text), (7,'disallow'::text,'wildcard'::text,NULL::text), (8,'unknown'::text,'none'::text,'no_url'::text), (9,'unknown'::text,'none'::text,'not_in_crawl'::text), (10,'unknown'::text,'none'::text,'no_answer'::text), (11,'unknown'::text,'none'::text,'stray_text'::text), (12,'unknown'::text,'none'::text,'library_error'::text)) g(ground, verdict, via, reason) ON ((g.ground = get_byte(v.grounds, ((a.place)::integer - 1)))));


COMMENT ON VIEW verdicts IS 'One row for each saved URL and crawler';


COMMENT ON COLUMN verdicts.list IS 'The name that it was saved under';


COMMENT ON COLUMN verdicts.crawl IS 'The name of the crawl';


COMMENT ON COLUMN verdicts.url IS 'The URL as it was given';


COMMENT ON COLUMN verdicts.origin IS 'The origin whose answer was read, or else the URL''s own; null for a cell that is no URL';


COMMENT ON COLUMN verdicts.agent IS 'The token of the crawler';


COMMENT ON COLUMN verdicts.verdict IS 'allow, disallow or unknown';


COMMENT ON COLUMN verdicts.via IS 'Which groups the crawler reads: named, fallback, wildcard or none';


COMMENT ON COLUMN verdicts.line IS 'The line of the rule that decided; null if none did';


COMMENT ON COLUMN verdicts.reason IS 'Why no file was read: no_file, no_url, not_in_crawl, no_answer, stray_text or library_error; null if one was';


COMMENT ON COLUMN verdicts."position" IS 'The place of the URL in the input, counted from 1';


COMMENT ON COLUMN verdicts.weight IS 'Its value in the column of weights, or 1';


ALTER TABLE ONLY river_job ALTER COLUMN id SET DEFAULT nextval('river_job_id_seq'::regclass);


ALTER TABLE ONLY river_notification ALTER COLUMN id SET DEFAULT nextval('river_notification_id_seq'::regclass);


INSERT INTO river_job VALUES (1, 'available', 0, 10000, NULL, '2026-12-25 20:58:04.045303+00', NULL, '2026-12-25 20:58:04.045303+00', 1, '{"last": 2, "crawl": "queued", "first": 1, "crawl_id": 3}', NULL, NULL, 'batch', '{}', 'batch', '{}', NULL, NULL);


INSERT INTO river_migration VALUES ('main', 1, '2026-12-25 20:58:03.009411+00');
INSERT INTO river_migration VALUES ('main', 2, '2026-12-25 20:58:03.022829+00');
INSERT INTO river_migration VALUES ('main', 3, '2026-12-25 20:58:03.06946+00');
INSERT INTO river_migration VALUES ('main', 4, '2026-12-25 20:58:03.082301+00');
INSERT INTO river_migration VALUES ('main', 5, '2026-12-25 20:58:03.097838+00');
INSERT INTO river_migration VALUES ('main', 6, '2026-12-25 20:58:03.149686+00');
INSERT INTO river_migration VALUES ('main', 7, '2026-12-25 20:58:03.169836+00');
INSERT INTO river_migration VALUES ('main', 8, '2026-12-25 20:58:03.205775+00');


INSERT INTO stored_agents VALUES ('ai2bot', 'AI2Bot', 'Ai2', 'training', true, false, NULL, '2e9e2e47672ff394', NULL);
INSERT INTO stored_agents VALUES ('ai2bot-dolma', 'Ai2Bot-Dolma', 'Ai2', 'training', true, false, NULL, '2e9e2e47672ff394', NULL);
INSERT INTO stored_agents VALUES ('amazonbot', 'Amazonbot', 'Amazon', 'training', true, false, NULL, '2e9e2e47672ff394', NULL);
INSERT INTO stored_agents VALUES ('amzn-searchbot', 'Amzn-SearchBot', 'Amazon', 'search', true, false, NULL, '2e9e2e47672ff394', NULL);
INSERT INTO stored_agents VALUES ('amzn-user', 'Amzn-User', 'Amazon', 'user-triggered', true, false, NULL, '2e9e2e47672ff394', NULL);
INSERT INTO stored_agents VALUES ('anthropic-ai', 'anthropic-ai', 'Anthropic', 'training', true, true, 'claudebot', '2e9e2e47672ff394', NULL);
INSERT INTO stored_agents VALUES ('applebot', 'Applebot', 'Apple', 'search', false, false, NULL, '2e9e2e47672ff394', 'googlebot');
INSERT INTO stored_agents VALUES ('applebot-extended', 'Applebot-Extended', 'Apple', 'training', true, false, NULL, '2e9e2e47672ff394', NULL);
INSERT INTO stored_agents VALUES ('archive.org_bot', 'archive.org_bot', 'Internet Archive', 'other', false, false, NULL, '2e9e2e47672ff394', NULL);
INSERT INTO stored_agents VALUES ('baiduspider', 'Baiduspider', 'Baidu', 'search', false, false, NULL, '2e9e2e47672ff394', NULL);
INSERT INTO stored_agents VALUES ('bedrockbot', 'bedrockbot', 'Amazon', 'other', true, false, NULL, '2e9e2e47672ff394', NULL);
INSERT INTO stored_agents VALUES ('bingbot', 'Bingbot', 'Microsoft', 'search', false, false, NULL, '2e9e2e47672ff394', NULL);
INSERT INTO stored_agents VALUES ('bytespider', 'Bytespider', 'ByteDance', 'training', true, false, NULL, '2e9e2e47672ff394', NULL);
INSERT INTO stored_agents VALUES ('ccbot', 'CCBot', 'Common Crawl', 'training', true, false, NULL, '2e9e2e47672ff394', NULL);
INSERT INTO stored_agents VALUES ('chatgpt-user', 'ChatGPT-User', 'OpenAI', 'user-triggered', true, false, NULL, '2e9e2e47672ff394', NULL);
INSERT INTO stored_agents VALUES ('claude-searchbot', 'Claude-SearchBot', 'Anthropic', 'search', true, false, NULL, '2e9e2e47672ff394', NULL);
INSERT INTO stored_agents VALUES ('claude-user', 'Claude-User', 'Anthropic', 'user-triggered', true, false, NULL, '2e9e2e47672ff394', NULL);
INSERT INTO stored_agents VALUES ('claude-web', 'Claude-Web', 'Anthropic', 'other', true, true, 'claudebot', '2e9e2e47672ff394', NULL);
INSERT INTO stored_agents VALUES ('claudebot', 'ClaudeBot', 'Anthropic', 'training', true, false, NULL, '2e9e2e47672ff394', NULL);
INSERT INTO stored_agents VALUES ('coccocbot-web', 'coccocbot-web', 'Coc Coc', 'search', false, false, NULL, '2e9e2e47672ff394', NULL);
INSERT INTO stored_agents VALUES ('cohere-ai', 'cohere-ai', 'Cohere', 'user-triggered', true, false, NULL, '2e9e2e47672ff394', NULL);
INSERT INTO stored_agents VALUES ('cohere-training-data-crawler', 'cohere-training-data-crawler', 'Cohere', 'training', true, false, NULL, '2e9e2e47672ff394', NULL);
INSERT INTO stored_agents VALUES ('cotoyogi', 'Cotoyogi', 'ROIS', 'training', true, false, NULL, '2e9e2e47672ff394', NULL);
INSERT INTO stored_agents VALUES ('deepseekbot', 'DeepSeekBot', 'DeepSeek', 'training', true, false, NULL, '2e9e2e47672ff394', NULL);
INSERT INTO stored_agents VALUES ('diffbot', 'Diffbot', 'Diffbot', 'other', true, false, NULL, '2e9e2e47672ff394', NULL);
INSERT INTO stored_agents VALUES ('duckassistbot', 'DuckAssistBot', 'DuckDuckGo', 'search', true, false, NULL, '2e9e2e47672ff394', NULL);
INSERT INTO stored_agents VALUES ('duckduckbot', 'DuckDuckBot', 'DuckDuckGo', 'search', false, false, NULL, '2e9e2e47672ff394', NULL);
INSERT INTO stored_agents VALUES ('facebookbot', 'FacebookBot', 'Meta', 'training', true, false, NULL, '2e9e2e47672ff394', NULL);
INSERT INTO stored_agents VALUES ('facebookexternalhit', 'facebookexternalhit', 'Meta', 'other', false, false, NULL, '2e9e2e47672ff394', NULL);
INSERT INTO stored_agents VALUES ('firecrawlagent', 'FirecrawlAgent', 'Firecrawl', 'other', true, false, NULL, '2e9e2e47672ff394', NULL);
INSERT INTO stored_agents VALUES ('gemini-deep-research', 'Gemini-Deep-Research', 'Google', 'user-triggered', true, false, NULL, '2e9e2e47672ff394', NULL);
INSERT INTO stored_agents VALUES ('google-cloudvertexbot', 'Google-CloudVertexBot', 'Google', 'other', true, false, NULL, '2e9e2e47672ff394', 'googlebot');
INSERT INTO stored_agents VALUES ('google-extended', 'Google-Extended', 'Google', 'training', true, false, NULL, '2e9e2e47672ff394', NULL);
INSERT INTO stored_agents VALUES ('googlebot', 'Googlebot', 'Google', 'search', false, false, NULL, '2e9e2e47672ff394', NULL);
INSERT INTO stored_agents VALUES ('googlebot-image', 'Googlebot-Image', 'Google', 'search', false, false, NULL, '2e9e2e47672ff394', 'googlebot');
INSERT INTO stored_agents VALUES ('googlebot-news', 'Googlebot-News', 'Google', 'search', false, false, NULL, '2e9e2e47672ff394', 'googlebot');
INSERT INTO stored_agents VALUES ('googleother', 'GoogleOther', 'Google', 'other', false, false, NULL, '2e9e2e47672ff394', NULL);
INSERT INTO stored_agents VALUES ('gptbot', 'GPTBot', 'OpenAI', 'training', true, false, NULL, '2e9e2e47672ff394', NULL);
INSERT INTO stored_agents VALUES ('icc-crawler', 'ICC-Crawler', 'NICT', 'training', true, false, NULL, '2e9e2e47672ff394', NULL);
INSERT INTO stored_agents VALUES ('imagesiftbot', 'ImagesiftBot', 'ImageSift', 'other', true, false, NULL, '2e9e2e47672ff394', NULL);
INSERT INTO stored_agents VALUES ('img2dataset', 'img2dataset', 'img2dataset', 'training', true, false, NULL, '2e9e2e47672ff394', NULL);
INSERT INTO stored_agents VALUES ('kagi-fetcher', 'kagi-fetcher', 'Kagi', 'user-triggered', true, false, NULL, '2e9e2e47672ff394', NULL);
INSERT INTO stored_agents VALUES ('kimi-searchbot', 'Kimi-SearchBot', 'Moonshot AI', 'search', true, false, NULL, '2e9e2e47672ff394', NULL);
INSERT INTO stored_agents VALUES ('kimi-user', 'Kimi-User', 'Moonshot AI', 'user-triggered', true, false, NULL, '2e9e2e47672ff394', NULL);
INSERT INTO stored_agents VALUES ('kimibot', 'KimiBot', 'Moonshot AI', 'training', true, false, NULL, '2e9e2e47672ff394', NULL);
INSERT INTO stored_agents VALUES ('manus-user', 'Manus-User', 'Butterfly Effect', 'user-triggered', true, false, NULL, '2e9e2e47672ff394', NULL);
INSERT INTO stored_agents VALUES ('meta-externalagent', 'Meta-ExternalAgent', 'Meta', 'training', true, false, NULL, '2e9e2e47672ff394', NULL);
INSERT INTO stored_agents VALUES ('meta-externalfetcher', 'Meta-ExternalFetcher', 'Meta', 'user-triggered', true, false, NULL, '2e9e2e47672ff394', NULL);
INSERT INTO stored_agents VALUES ('meta-webindexer', 'Meta-WebIndexer', 'Meta', 'search', true, false, NULL, '2e9e2e47672ff394', NULL);
INSERT INTO stored_agents VALUES ('mistralai-index', 'MistralAI-Index', 'Mistral AI', 'search', true, false, NULL, '2e9e2e47672ff394', NULL);
INSERT INTO stored_agents VALUES ('mistralai-training', 'MistralAI-Training', 'Mistral AI', 'training', true, false, NULL, '2e9e2e47672ff394', NULL);
INSERT INTO stored_agents VALUES ('mistralai-user', 'MistralAI-User', 'Mistral AI', 'user-triggered', true, false, NULL, '2e9e2e47672ff394', NULL);
INSERT INTO stored_agents VALUES ('mojeekbot', 'MojeekBot', 'Mojeek', 'search', false, false, NULL, '2e9e2e47672ff394', NULL);
INSERT INTO stored_agents VALUES ('oai-searchbot', 'OAI-SearchBot', 'OpenAI', 'search', true, false, NULL, '2e9e2e47672ff394', NULL);
INSERT INTO stored_agents VALUES ('omgili', 'omgili', 'Webz.io', 'training', true, false, NULL, '2e9e2e47672ff394', NULL);
INSERT INTO stored_agents VALUES ('omgilibot', 'omgilibot', 'Webz.io', 'training', true, false, NULL, '2e9e2e47672ff394', NULL);
INSERT INTO stored_agents VALUES ('pangubot', 'PanguBot', 'Huawei', 'training', true, false, NULL, '2e9e2e47672ff394', NULL);
INSERT INTO stored_agents VALUES ('perplexity-user', 'Perplexity-User', 'Perplexity', 'user-triggered', true, false, NULL, '2e9e2e47672ff394', NULL);
INSERT INTO stored_agents VALUES ('perplexitybot', 'PerplexityBot', 'Perplexity', 'search', true, false, NULL, '2e9e2e47672ff394', NULL);
INSERT INTO stored_agents VALUES ('petalbot', 'PetalBot', 'Huawei', 'search', false, false, NULL, '2e9e2e47672ff394', NULL);
INSERT INTO stored_agents VALUES ('sbintuitionsbot', 'SBIntuitionsBot', 'SB Intuitions', 'training', true, false, NULL, '2e9e2e47672ff394', NULL);
INSERT INTO stored_agents VALUES ('seznambot', 'SeznamBot', 'Seznam', 'search', false, false, NULL, '2e9e2e47672ff394', NULL);
INSERT INTO stored_agents VALUES ('slurp', 'Slurp', 'Yahoo', 'search', false, false, NULL, '2e9e2e47672ff394', NULL);
INSERT INTO stored_agents VALUES ('tiktokspider', 'TikTokSpider', 'ByteDance', 'training', true, false, NULL, '2e9e2e47672ff394', NULL);
INSERT INTO stored_agents VALUES ('timpibot', 'Timpibot', 'Timpi', 'training', true, false, NULL, '2e9e2e47672ff394', NULL);
INSERT INTO stored_agents VALUES ('webzio-extended', 'Webzio-Extended', 'Webz.io', 'training', true, false, NULL, '2e9e2e47672ff394', NULL);
INSERT INTO stored_agents VALUES ('yandexadditional', 'YandexAdditional', 'Yandex', 'search', true, false, NULL, '2e9e2e47672ff394', NULL);
INSERT INTO stored_agents VALUES ('yandexbot', 'YandexBot', 'Yandex', 'search', false, false, NULL, '2e9e2e47672ff394', 'yandex');
INSERT INTO stored_agents VALUES ('yeti', 'Yeti', 'Naver', 'search', false, false, NULL, '2e9e2e47672ff394', NULL);
INSERT INTO stored_agents VALUES ('youbot', 'YouBot', 'You.com', 'search', true, false, NULL, '2e9e2e47672ff394', NULL);
INSERT INTO stored_agents VALUES ('ownbot', 'OwnBot', 'Example', 'training', true, false, NULL, NULL, NULL);


INSERT INTO stored_audits OVERRIDING SYSTEM VALUE VALUES (1, 2, 1, 2, '35e5b863a5d555ca98f51df7123cf0dc3ceb6833245cff1f4856d0f36a10edfd', 'partial', true, '8f5c489b6860ddbc', '{}', '{"rules": 2, "allow_dead": 1, "allow_files": 1, "allow_rules": 1, "disallow_rules": 1, "non_ascii_files": 1, "non_ascii_rules": 1, "finding:dead_rule": 1, "allow_probed_files": 1, "disallow_effective": 1, "finding:no_sitemap": 1, "finding:crawl_delay": 1, "allow_all_dead_files": 1, "finding:invalid_utf8": 1, "non_ascii_rule_files": 1, "allow_probe_unchanged": 1, "disagree_files:google": 1, "disagree_files:literal": 1, "non_ascii_bound:google": 1, "allow_probe_inert_files": 1, "non_ascii_bound:rfc9309": 1, "finding:library_misreads": 1, "finding:non_ascii_pattern": 1, "library:protego:stays_out": 1, "library:python-3.11:fails": 1, "library:robots-parser:fetches": 1, "library:robots-parser:stays_out": 1, "dead_reason:allow:nothing_to_override": 1}', '{"*": "partial"}', '{"dead_rule": "information", "no_sitemap": "information", "crawl_delay": "information", "invalid_utf8": "delivery", "library_misreads": "information", "non_ascii_pattern": "information"}', '{}');
INSERT INTO stored_audits OVERRIDING SYSTEM VALUE VALUES (2, 2, 1, 1, 'be953d708c37820b6b8fbf9619a8820e11a9d3b1c1f54b38f6ba8b3780ea5c21', NULL, NULL, 'f28c195372860384', '{}', '{"rules": 1, "disallow_rules": 1, "disallow_effective": 1, "finding:no_sitemap": 1}', '{"ownbot": "blocked"}', '{"no_sitemap": "information"}', '{}');


INSERT INTO stored_bodies VALUES ('35e5b863a5d555ca98f51df7123cf0dc3ceb6833245cff1f4856d0f36a10edfd', '\x557365722d6167656e743a202a0a446973616c6c6f773a202f636166e90a416c6c6f773a202f0a437261776c2d64656c61793a20350a', 'User-agent: *
Disallow: /caf\xE9
Allow: /
Crawl-delay: 5
');
INSERT INTO stored_bodies VALUES ('b7d082ee12e91b756ea22e8513b8594eebcf5d39fab813da3cb55794dc888ad7', '\x3c68746d6c3e', NULL);
INSERT INTO stored_bodies VALUES ('be953d708c37820b6b8fbf9619a8820e11a9d3b1c1f54b38f6ba8b3780ea5c21', '\x557365722d6167656e743a204f776e426f740a446973616c6c6f773a202f0a', NULL);


INSERT INTO stored_crawls OVERRIDING SYSTEM VALUE VALUES ('june', 1, 'network', '', '6fbcf63a4c31515aac7d8cf43b063e927651f6668245d42889beb67b4cd1fc46', '{"timeout": 0, "connect_to": ["::127.0.0.1:46789"], "concurrency": 0}', 'devel', false, NULL, 2, '2026-12-25 20:58:03.470609+00', '2026-12-25 20:58:03.530023+00', 2, 2, '9e33015e883118d9', NULL, 'headers', 'source', NULL, NULL);
INSERT INTO stored_crawls OVERRIDING SYSTEM VALUE VALUES ('july', 2, 'network', '', '7cb1f5616acda5108f7c7e04bd894987a987cfa224a84e659ce7edcb6baccd92', '{"timeout": 0, "connect_to": ["::127.0.0.1:34045"], "concurrency": 0}', 'devel', false, NULL, 1, '2026-12-25 20:58:03.737314+00', '2026-12-25 20:58:03.809217+00', 2, 1, '9e33015e883118d9', NULL, 'headers', 'source', NULL, NULL);
INSERT INTO stored_crawls OVERRIDING SYSTEM VALUE VALUES ('queued', 3, 'network', '', '8c54c175c260b0dc2b686d47519ea9637425714443f0dc6a68fb26236d162acc', '{"exclude": ["test"], "timeout": 0, "connect_to": ["::127.0.0.1:1"], "concurrency": 0}', 'devel', true, NULL, 2, '2026-12-25 20:58:04.037516+00', NULL, NULL, NULL, NULL, NULL, 'headers', 'source', NULL, NULL);


INSERT INTO stored_disagreements VALUES (1, 2, true, 'google', '*', '/caf\xE9');
INSERT INTO stored_disagreements VALUES (1, 2, true, 'literal', '*', '/caf%E9');


INSERT INTO stored_edits VALUES (1, 2, false, '18a3563c3031f84b', '{}', '{*,ownbot,ownbot}', '{f,f,t}', '{f,t,f}', '{2,2,3}', '{"/caf\\xE9",/,/}', '{/caf%E9,/,/}');


INSERT INTO stored_fetch_findings VALUES ('june', 'http://b.test', NULL, 'html_answer', 'delivery', 'The answer is a web page, which holds no rules. Serve a text file at /robots.txt, or answer 404.');


INSERT INTO stored_fetches VALUES ('2026-12-25 20:58:03.520712+00', NULL, 200, 1, 0, 0, 54, false, false, 'june', 'http://a.test', 'file', '35e5b863a5d555ca98f51df7123cf0dc3ceb6833245cff1f4856d0f36a10edfd', 'a.test', 'a.test', '{}', NULL, NULL, 'http://a.test', 'http://a.test/robots.txt', '127.0.0.1', 'text/plain', NULL, '[]', '{"date": "Fri, 25 Dec 2026 20:58:03 GMT", "connection": "close", "content-type": "text/plain", "content-length": "54"}', NULL, false, false);
INSERT INTO stored_fetches VALUES ('2026-12-25 20:58:03.52049+00', NULL, 200, 1, 0, 0, 6, false, false, 'june', 'http://b.test', 'html', 'b7d082ee12e91b756ea22e8513b8594eebcf5d39fab813da3cb55794dc888ad7', 'b.test', 'b.test', '{}', NULL, NULL, 'http://b.test', 'http://b.test/robots.txt', '127.0.0.1', 'text/plain', NULL, '[]', '{"date": "Fri, 25 Dec 2026 20:58:03 GMT", "connection": "close", "content-type": "text/plain", "content-length": "6"}', NULL, false, false);
INSERT INTO stored_fetches VALUES ('2026-12-25 20:58:03.779463+00', NULL, 200, 1, 0, 0, 31, false, false, 'july', 'http://a.test', 'file', 'be953d708c37820b6b8fbf9619a8820e11a9d3b1c1f54b38f6ba8b3780ea5c21', 'a.test', 'a.test', '{}', NULL, NULL, 'http://a.test', 'http://a.test/robots.txt', '127.0.0.1', 'text/plain', NULL, '[]', '{"date": "Fri, 25 Dec 2026 20:58:03 GMT", "connection": "close", "content-type": "text/plain", "content-length": "31"}', NULL, false, false);


INSERT INTO stored_findings VALUES (1, NULL, 'no_sitemap', 'information', 'The file names no sitemap. If the site has one, add a Sitemap line with its full URL.');
INSERT INTO stored_findings VALUES (1, 2, 'invalid_utf8', 'delivery', 'This is the first line that is not valid UTF-8. Save the file as UTF-8.');
INSERT INTO stored_findings VALUES (1, 2, 'library_misreads', 'information', 'urllib.robotparser of Python 3.11.7 raises an error on this file, because the file is not UTF-8. All of them read it alike if the file is saved as UTF-8 with no byte order mark.');
INSERT INTO stored_findings VALUES (1, 2, 'library_misreads', 'information', 'Protego 0.5.0 (Scrapy) stays out of "/caf", which RFC 9309 opens, because it spells the rule or the path in another way. The line is also misread by robots-parser 3.0.1 (Crawlee). All of them read it alike as "Disallow: /caf%E9".');
INSERT INTO stored_findings VALUES (1, 2, 'non_ascii_pattern', 'information', 'A crawler that compares bytes as written misses this pattern, because URLs arrive escaped, as "/caf%E9".');
INSERT INTO stored_findings VALUES (1, 3, 'dead_rule', 'information', 'This allows only what is allowed anyway.');
INSERT INTO stored_findings VALUES (1, 4, 'crawl_delay', 'information', 'Crawl-delay is not in RFC 9309: some crawlers obey it, and Google does not. Limit the rate at the server if it must hold for all.');
INSERT INTO stored_findings VALUES (2, NULL, 'no_sitemap', 'information', 'The file names no sitemap. If the site has one, add a Sitemap line with its full URL.');


INSERT INTO stored_groups VALUES (1, 1, '{*}', '{1}', '{*}', '{*}', NULL);
INSERT INTO stored_groups VALUES (2, 1, '{ownbot}', '{1}', '{OwnBot}', '{ownbot}', NULL);


INSERT INTO stored_label_rows VALUES (1, 1, 2, NULL, 'a.test', DEFAULT, '{7}', '{7}');


INSERT INTO stored_label_sets OVERRIDING SYSTEM VALUE VALUES (1, 'sites', 'sites.csv', 'host', '{visits}', 1, '2026-12-25 20:58:04.067889+00');


INSERT INTO stored_library_disagreements VALUES (1, 2, false, false, 'python-3.11', 'fails', 'encoding', NULL, NULL);
INSERT INTO stored_library_disagreements VALUES (1, 2, false, false, 'protego', 'stays_out', 'spelling', '*', '/caf');
INSERT INTO stored_library_disagreements VALUES (1, 2, false, false, 'robots-parser', 'fetches', 'spelling', '*', '/caf%E9');
INSERT INTO stored_library_disagreements VALUES (1, 2, false, false, 'robots-parser', 'stays_out', 'spelling', '*', '/caf%EF%BF%BD');


INSERT INTO stored_migrations VALUES (1, 0, true, '2026-12-25 20:58:02.764311');
INSERT INTO stored_migrations VALUES (2, 1, true, '2026-12-25 20:58:02.779148');
INSERT INTO stored_migrations VALUES (3, 2, true, '2026-12-25 20:58:02.953764');
INSERT INTO stored_migrations VALUES (4, 3, true, '2026-12-25 20:58:02.986391');
INSERT INTO stored_migrations VALUES (5, 4, true, '2026-12-25 20:58:03.207538');
INSERT INTO stored_migrations VALUES (6, 5, true, '2026-12-25 20:58:03.213783');
INSERT INTO stored_migrations VALUES (7, 6, true, '2026-12-25 20:58:03.236283');
INSERT INTO stored_migrations VALUES (8, 7, true, '2026-12-25 20:58:03.29348');
INSERT INTO stored_migrations VALUES (9, 8, true, '2026-12-25 20:58:03.36465');


INSERT INTO stored_pending VALUES ('queued', 1, NULL, false, 'http://site0.test', 'site0.test', 'site0.test', '{}');
INSERT INTO stored_pending VALUES ('queued', 2, NULL, false, 'http://site1.test', 'site1.test', 'site1.test', '{}');


INSERT INTO stored_records VALUES (1, 4, 1, 'crawl-delay', '5');


INSERT INTO stored_rules VALUES (1, 2, 1, 'disallow', 'changed', 'effective', '/caf\xE9', NULL, '/caf%E9', '*', '\x2f636166e9');
INSERT INTO stored_rules VALUES (1, 3, 1, 'allow', 'unchanged', 'dead', '/', 'nothing_to_override', NULL, NULL, NULL);
INSERT INTO stored_rules VALUES (2, 2, 1, 'disallow', 'changed', 'effective', '/', NULL, '/', 'ownbot', NULL);


INSERT INTO stored_scheduled VALUES ('weekly', 1, NULL, false, 'http://site0.test', 'site0.test', 'site0.test', '{}');
INSERT INTO stored_scheduled VALUES ('weekly', 2, NULL, false, 'http://site1.test', 'site1.test', 'site1.test', '{}');
INSERT INTO stored_scheduled VALUES ('weekly', 3, NULL, false, 'http://site2.test', 'site2.test', 'site2.test', '{}');


INSERT INTO stored_schedules VALUES ('weekly', '0 3 * * 1', '2026-12-28 03:00:00+00', 3, '', 'ed8d6868f88133c640eaac41c0b07ea133e57ff7145e8f0421cf4bf3d1b50477', '{"exclude": ["test"], "timeout": 0, "connect_to": ["::127.0.0.1:1"], "concurrency": 0}');


INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'mistralai-index', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'perplexity-user', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'amzn-searchbot', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'kagi-fetcher', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'claudebot', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'gptbot', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'meta-externalfetcher', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'mistralai-training', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'google-extended', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'applebot', 'googlebot', 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'pangubot', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'img2dataset', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'youbot', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'duckduckbot', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'facebookbot', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'claude-web', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'google-cloudvertexbot', 'googlebot', 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'cohere-ai', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'slurp', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'chatgpt-user', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'anthropic-ai', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'diffbot', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'applebot-extended', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'bytespider', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'meta-externalagent', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'googlebot-news', 'googlebot', 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'amzn-user', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'google-extended', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'yeti', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'googlebot', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'omgili', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'claude-web', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'meta-webindexer', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'meta-externalagent', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'anthropic-ai', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'cohere-training-data-crawler', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'facebookexternalhit', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'googlebot', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'ai2bot', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'mistralai-training', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'coccocbot-web', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'timpibot', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'omgilibot', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'mistralai-user', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'timpibot', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'firecrawlagent', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'kimi-user', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'kagi-fetcher', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'mistralai-user', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'claude-searchbot', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'yandexbot', 'yandex', 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'amazonbot', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'cohere-training-data-crawler', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'claudebot', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'img2dataset', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'youbot', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'cohere-ai', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'kimi-user', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'sbintuitionsbot', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'cotoyogi', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'amzn-user', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'facebookexternalhit', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'seznambot', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'yandexadditional', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'gemini-deep-research', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'yandexadditional', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'icc-crawler', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'ai2bot-dolma', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'oai-searchbot', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'kimibot', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'webzio-extended', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'pangubot', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'claude-searchbot', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'bingbot', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'perplexitybot', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'bedrockbot', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'kimi-searchbot', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'applebot-extended', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'ccbot', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'ownbot', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'amzn-searchbot', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'archive.org_bot', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'bedrockbot', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'baiduspider', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'ai2bot', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'chatgpt-user', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'sbintuitionsbot', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'tiktokspider', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'deepseekbot', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'googleother', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'duckduckbot', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'omgili', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'duckassistbot', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'manus-user', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'meta-externalfetcher', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'mojeekbot', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'gptbot', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'meta-webindexer', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'imagesiftbot', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'google-cloudvertexbot', 'googlebot', 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'slurp', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'imagesiftbot', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'icc-crawler', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'cotoyogi', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'kimi-searchbot', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'bingbot', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'manus-user', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'googleother', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'yeti', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'applebot', 'googlebot', 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'kimibot', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'gemini-deep-research', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'mojeekbot', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'tiktokspider', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'googlebot-image', 'googlebot', 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'firecrawlagent', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'perplexity-user', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'amazonbot', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'googlebot-news', 'googlebot', 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'archive.org_bot', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'duckassistbot', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'petalbot', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'omgilibot', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'ownbot', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'perplexitybot', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'facebookbot', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'deepseekbot', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'coccocbot-web', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'bytespider', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'petalbot', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'claude-user', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'claude-user', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'ccbot', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'googlebot-image', 'googlebot', 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'ai2bot-dolma', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'webzio-extended', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'baiduspider', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'diffbot', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'mistralai-index', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'yandexbot', 'yandex', 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'seznambot', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'oai-searchbot', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'meta-webindexer', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'claude-searchbot', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'yandexadditional', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'pangubot', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'meta-externalagent', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'claude-web', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'cohere-ai', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'omgilibot', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'firecrawlagent', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'claudebot', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'applebot', 'googlebot', 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'applebot-extended', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'mojeekbot', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'diffbot', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'ai2bot', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'mistralai-user', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'mistralai-index', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'imagesiftbot', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'baiduspider', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'yeti', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'gptbot', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'kimibot', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'ai2bot-dolma', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'oai-searchbot', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'archive.org_bot', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'googlebot', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'meta-externalfetcher', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'slurp', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'sbintuitionsbot', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'petalbot', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'google-extended', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'seznambot', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'facebookbot', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'coccocbot-web', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'amazonbot', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'googlebot-image', 'googlebot', 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'cotoyogi', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'amzn-searchbot', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'cohere-training-data-crawler', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'ownbot', NULL, 'blocked');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'googlebot-news', 'googlebot', 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'perplexity-user', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'yandexbot', 'yandex', 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'amzn-user', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'tiktokspider', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'bingbot', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'img2dataset', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'kimi-searchbot', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'mistralai-training', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'omgili', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'manus-user', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'webzio-extended', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'google-cloudvertexbot', 'googlebot', 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'duckduckbot', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'ccbot', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'perplexitybot', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'anthropic-ai', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'youbot', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'googleother', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'bytespider', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'icc-crawler', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'kagi-fetcher', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'chatgpt-user', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'bedrockbot', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'gemini-deep-research', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'deepseekbot', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'facebookexternalhit', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'kimi-user', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'duckassistbot', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'claude-user', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'timpibot', NULL, 'open');


INSERT INTO stored_token_totals VALUES ('june', 1, 'all', '*', 'partial', 'partial');
INSERT INTO stored_token_totals VALUES ('july', 1, 'all', 'ownbot', 'blocked', 'none');
INSERT INTO stored_token_totals VALUES ('july', 1, 'all', '*', 'none', 'none');


INSERT INTO stored_tokens VALUES (2, false, 'ownbot', 'blocked');


INSERT INTO stored_totals VALUES ('june', 2, 2, 'asked', 'all');
INSERT INTO stored_totals VALUES ('june', 1, 2, 'parsed', 'all');
INSERT INTO stored_totals VALUES ('june', 1, 2, 'html_answers', 'all');
INSERT INTO stored_totals VALUES ('june', 1, 2, 'outcome:file', 'all');
INSERT INTO stored_totals VALUES ('june', 1, 2, 'outcome:html', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 2, 'outcome:missing', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 2, 'outcome:refused', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 2, 'outcome:server_error', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 2, 'outcome:redirect', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 2, 'outcome:other_status', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 2, 'outcome:unreachable', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 2, 'outcome:skipped', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 2, 'failure:dns', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 2, 'failure:connect', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 2, 'failure:tls', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 2, 'failure:timeout', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 2, 'failure:reset', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 2, 'failure:header_too_large', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 2, 'failure:protocol', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 2, 'failure:decode', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 2, 'failure:revisit_missing', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 2, 'failure:excluded', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 2, 'failure:private_address', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'bom_files', 'all');
INSERT INTO stored_totals VALUES ('june', 2, 2, 'rules', 'all');
INSERT INTO stored_totals VALUES ('june', 1, 2, 'allow_rules', 'all');
INSERT INTO stored_totals VALUES ('june', 1, 2, 'disallow_rules', 'all');
INSERT INTO stored_totals VALUES ('june', 1, 1, 'non_ascii_files', 'all');
INSERT INTO stored_totals VALUES ('june', 1, 1, 'non_ascii_rule_files', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'non_ascii_elsewhere_files', 'all');
INSERT INTO stored_totals VALUES ('june', 1, 2, 'non_ascii_rules', 'all');
INSERT INTO stored_totals VALUES ('june', 1, 1, 'non_ascii_bound:rfc9309', 'all');
INSERT INTO stored_totals VALUES ('june', 1, 1, 'non_ascii_bound:google', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'non_ascii_bound:literal', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'escape_files', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 2, 'escape_rules', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 0, 'escape_numerals_only_files', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 0, 'escape_upper_only_files', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 0, 'escape_lower_only_files', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 0, 'escape_both_cases_files', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 0, 'escaped_octets', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 0, 'doubled_octets', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 0, 'doubled_files', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'raw_and_escaped_files', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'capital_files', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 2, 'capital_rules', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 2, 'trailing_star_rules', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'allow_probe_changed', 'all');
INSERT INTO stored_totals VALUES ('june', 1, 1, 'allow_probe_unchanged', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'allow_unprobed', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'allow_tie_wins', 'all');
INSERT INTO stored_totals VALUES ('june', 1, 1, 'allow_files', 'all');
INSERT INTO stored_totals VALUES ('june', 1, 1, 'allow_probed_files', 'all');
INSERT INTO stored_totals VALUES ('june', 1, 1, 'allow_probe_inert_files', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'allow_probe_missed', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'allow_effective', 'all');
INSERT INTO stored_totals VALUES ('june', 1, 1, 'allow_dead', 'all');
INSERT INTO stored_totals VALUES ('june', 1, 1, 'disallow_effective', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'disallow_dead', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 2, 'undecided_rules', 'all');
INSERT INTO stored_totals VALUES ('june', 1, 1, 'allow_all_dead_files', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'dead_reason:allow:duplicate', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'dead_reason:allow:covered', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'dead_reason:allow:outranked', 'all');
INSERT INTO stored_totals VALUES ('june', 1, 1, 'dead_reason:allow:nothing_to_override', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'dead_reason:allow:matches_no_path', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'dead_reason:allow:no_reader', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 0, 'dead_reason:disallow:duplicate', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 0, 'dead_reason:disallow:covered', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 0, 'dead_reason:disallow:outranked', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 0, 'dead_reason:disallow:matches_no_path', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 0, 'dead_reason:disallow:no_reader', 'all');
INSERT INTO stored_totals VALUES ('june', 1, 1, 'disagree_files:google', 'all');
INSERT INTO stored_totals VALUES ('june', 1, 1, 'disagree_files:literal', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'library:python-3.11:fetches', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'library:python-3.11:fetches_odd_path', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'library:python-3.11:fetches_bare_query', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'library:python-3.11:stays_out', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'library:python-3.11:stays_out_odd_path', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'library:python-3.11:stays_out_bare_query', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'library:python-3.11:loses_block', 'all');
INSERT INTO stored_totals VALUES ('june', 1, 1, 'library:python-3.11:fails', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'library:python-3.14:fetches', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'library:python-3.14:fetches_odd_path', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'library:python-3.14:fetches_bare_query', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'library:python-3.14:stays_out', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'library:python-3.14:stays_out_odd_path', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'library:python-3.14:stays_out_bare_query', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'library:python-3.14:loses_block', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'library:python-3.14:fails', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'library:protego:fetches', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'library:protego:fetches_odd_path', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'library:protego:fetches_bare_query', 'all');
INSERT INTO stored_totals VALUES ('june', 1, 1, 'library:protego:stays_out', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'library:protego:stays_out_odd_path', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'library:protego:stays_out_bare_query', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'library:protego:loses_block', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'library:protego:fails', 'all');
INSERT INTO stored_totals VALUES ('june', 1, 1, 'library:robots-parser:fetches', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'library:robots-parser:fetches_odd_path', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'library:robots-parser:fetches_bare_query', 'all');
INSERT INTO stored_totals VALUES ('june', 1, 1, 'library:robots-parser:stays_out', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'library:robots-parser:stays_out_odd_path', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'library:robots-parser:stays_out_bare_query', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'library:robots-parser:loses_block', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'library:robots-parser:fails', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'cut_files:library_search', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'cut_files:agents', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'cut_files:witness_agent', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'cut_files:findings', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'finding:byte_order_mark', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'finding:empty_file', 'all');
INSERT INTO stored_totals VALUES ('june', 1, 2, 'finding:html_answer', 'all');
INSERT INTO stored_totals VALUES ('june', 1, 1, 'finding:invalid_utf8', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'finding:stray_text', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'finding:too_large', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'finding:undeclared_gzip', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'finding:utf16', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'finding:wrong_content_type', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'finding:broken_escape', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'finding:doubled_key', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'finding:full_url_pattern', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'finding:hash_in_pattern', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'finding:invalid_crawl_delay', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'finding:invisible_character', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'finding:literal_line_end', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'finding:malformed_token', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'finding:markup_in_rule', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'finding:missing_colon', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'finding:misspelt_key', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'finding:no_leading_slash', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'finding:relative_sitemap', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'finding:rich_text', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'finding:rule_before_group', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'finding:rules_behind_markup', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'finding:rules_in_comment', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'finding:several_paths', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'finding:several_tokens', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'finding:unknown_key', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'finding:allowed_and_disallowed', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'finding:assets_blocked', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'finding:closed_by_default', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'finding:damaged_characters', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'finding:dollar_in_middle', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'finding:joined_agents', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'finding:long_crawl_delay', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'finding:named_group_opens', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'finding:near_miss_token', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'finding:noindex', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'finding:regex_syntax', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'finding:retired_token', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'finding:search_engine_blocked', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'finding:short_prefix', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'finding:site_blocked', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'finding:sitemap_blocked', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'finding:sitemap_local', 'all');
INSERT INTO stored_totals VALUES ('june', 1, 1, 'finding:crawl_delay', 'all');
INSERT INTO stored_totals VALUES ('june', 1, 1, 'finding:dead_rule', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'finding:doubled_escape', 'all');
INSERT INTO stored_totals VALUES ('june', 1, 1, 'finding:library_misreads', 'all');
INSERT INTO stored_totals VALUES ('june', 1, 1, 'finding:no_sitemap', 'all');
INSERT INTO stored_totals VALUES ('june', 1, 1, 'finding:non_ascii_pattern', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'finding:repeated_group', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'finding:trailing_star', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'finding:unusual_token_case', 'all');
INSERT INTO stored_totals VALUES ('june', 2, 2, 'status:200', 'all');
INSERT INTO stored_totals VALUES ('july', 1, 1, 'asked', 'all');
INSERT INTO stored_totals VALUES ('july', 1, 1, 'parsed', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'html_answers', 'all');
INSERT INTO stored_totals VALUES ('july', 1, 1, 'outcome:file', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'outcome:html', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'outcome:missing', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'outcome:refused', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'outcome:server_error', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'outcome:redirect', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'outcome:other_status', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'outcome:unreachable', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'outcome:skipped', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'failure:dns', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'failure:connect', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'failure:tls', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'failure:timeout', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'failure:reset', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'failure:header_too_large', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'failure:protocol', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'failure:decode', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'failure:revisit_missing', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'failure:excluded', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'failure:private_address', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'bom_files', 'all');
INSERT INTO stored_totals VALUES ('july', 1, 1, 'rules', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'allow_rules', 'all');
INSERT INTO stored_totals VALUES ('july', 1, 1, 'disallow_rules', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'non_ascii_files', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'non_ascii_rule_files', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'non_ascii_elsewhere_files', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'non_ascii_rules', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 0, 'non_ascii_bound:rfc9309', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 0, 'non_ascii_bound:google', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 0, 'non_ascii_bound:literal', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'escape_files', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'escape_rules', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 0, 'escape_numerals_only_files', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 0, 'escape_upper_only_files', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 0, 'escape_lower_only_files', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 0, 'escape_both_cases_files', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 0, 'escaped_octets', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 0, 'doubled_octets', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 0, 'doubled_files', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'raw_and_escaped_files', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'capital_files', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'capital_rules', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'trailing_star_rules', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 0, 'allow_probe_changed', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 0, 'allow_probe_unchanged', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 0, 'allow_unprobed', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 0, 'allow_tie_wins', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'allow_files', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 0, 'allow_probed_files', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 0, 'allow_probe_inert_files', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 0, 'allow_probe_missed', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 0, 'allow_effective', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 0, 'allow_dead', 'all');
INSERT INTO stored_totals VALUES ('july', 1, 1, 'disallow_effective', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'disallow_dead', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'undecided_rules', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 0, 'allow_all_dead_files', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 0, 'dead_reason:allow:duplicate', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 0, 'dead_reason:allow:covered', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 0, 'dead_reason:allow:outranked', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 0, 'dead_reason:allow:nothing_to_override', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 0, 'dead_reason:allow:matches_no_path', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 0, 'dead_reason:allow:no_reader', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 0, 'dead_reason:disallow:duplicate', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 0, 'dead_reason:disallow:covered', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 0, 'dead_reason:disallow:outranked', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 0, 'dead_reason:disallow:matches_no_path', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 0, 'dead_reason:disallow:no_reader', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'disagree_files:google', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'disagree_files:literal', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'library:python-3.11:fetches', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'library:python-3.11:fetches_odd_path', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'library:python-3.11:fetches_bare_query', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'library:python-3.11:stays_out', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'library:python-3.11:stays_out_odd_path', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'library:python-3.11:stays_out_bare_query', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'library:python-3.11:loses_block', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'library:python-3.11:fails', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'library:python-3.14:fetches', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'library:python-3.14:fetches_odd_path', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'library:python-3.14:fetches_bare_query', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'library:python-3.14:stays_out', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'library:python-3.14:stays_out_odd_path', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'library:python-3.14:stays_out_bare_query', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'library:python-3.14:loses_block', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'library:python-3.14:fails', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'library:protego:fetches', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'library:protego:fetches_odd_path', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'library:protego:fetches_bare_query', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'library:protego:stays_out', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'library:protego:stays_out_odd_path', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'library:protego:stays_out_bare_query', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'library:protego:loses_block', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'library:protego:fails', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'library:robots-parser:fetches', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'library:robots-parser:fetches_odd_path', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'library:robots-parser:fetches_bare_query', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'library:robots-parser:stays_out', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'library:robots-parser:stays_out_odd_path', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'library:robots-parser:stays_out_bare_query', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'library:robots-parser:loses_block', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'library:robots-parser:fails', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'cut_files:library_search', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'cut_files:agents', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'cut_files:witness_agent', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'cut_files:findings', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'finding:byte_order_mark', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'finding:empty_file', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'finding:html_answer', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'finding:invalid_utf8', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'finding:stray_text', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'finding:too_large', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'finding:undeclared_gzip', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'finding:utf16', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'finding:wrong_content_type', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'finding:broken_escape', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'finding:doubled_key', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'finding:full_url_pattern', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'finding:hash_in_pattern', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'finding:invalid_crawl_delay', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'finding:invisible_character', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'finding:literal_line_end', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'finding:malformed_token', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'finding:markup_in_rule', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'finding:missing_colon', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'finding:misspelt_key', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'finding:no_leading_slash', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'finding:relative_sitemap', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'finding:rich_text', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'finding:rule_before_group', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'finding:rules_behind_markup', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'finding:rules_in_comment', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'finding:several_paths', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'finding:several_tokens', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'finding:unknown_key', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'finding:allowed_and_disallowed', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'finding:assets_blocked', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'finding:closed_by_default', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'finding:damaged_characters', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'finding:dollar_in_middle', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'finding:joined_agents', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'finding:long_crawl_delay', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'finding:named_group_opens', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'finding:near_miss_token', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'finding:noindex', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'finding:regex_syntax', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'finding:retired_token', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'finding:search_engine_blocked', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'finding:short_prefix', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'finding:site_blocked', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'finding:sitemap_blocked', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'finding:sitemap_local', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'finding:crawl_delay', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'finding:dead_rule', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'finding:doubled_escape', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'finding:library_misreads', 'all');
INSERT INTO stored_totals VALUES ('july', 1, 1, 'finding:no_sitemap', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'finding:non_ascii_pattern', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'finding:repeated_group', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'finding:trailing_star', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'finding:unusual_token_case', 'all');
INSERT INTO stored_totals VALUES ('july', 1, 1, 'status:200', 'all');


INSERT INTO stored_verdict_lists OVERRIDING SYSTEM VALUE VALUES (1, 'today', 'july', 'rfc9309', 'origin', '{ownbot}', 1, '2026-12-25 20:58:04.115669+00');


INSERT INTO stored_verdicts VALUES (1, 1, 1, 'http://a.test/today', 'http://a.test', '\x05', '{2}');


SELECT pg_catalog.setval('river_job_id_seq', 1, true);


SELECT pg_catalog.setval('river_notification_id_seq', 1, false);


SELECT pg_catalog.setval('stored_audits_id_seq', 2, true);


SELECT pg_catalog.setval('stored_crawls_id_seq', 3, true);


SELECT pg_catalog.setval('stored_label_sets_id_seq', 1, true);


SELECT pg_catalog.setval('stored_migrations_id_seq', 9, true);


SELECT pg_catalog.setval('stored_verdict_lists_id_seq', 1, true);


ALTER TABLE ONLY stored_verdict_lists
    ADD CONSTRAINT one_list_of_a_name_for_a_crawl UNIQUE (name, crawl);


ALTER TABLE ONLY river_job
    ADD CONSTRAINT river_job_pkey PRIMARY KEY (id);


ALTER TABLE ONLY river_leader
    ADD CONSTRAINT river_leader_pkey PRIMARY KEY (name);


ALTER TABLE ONLY river_migration
    ADD CONSTRAINT river_migration_pkey1 PRIMARY KEY (line, version);


ALTER TABLE ONLY river_notification
    ADD CONSTRAINT river_notification_pkey PRIMARY KEY (id);


ALTER TABLE ONLY river_queue
    ADD CONSTRAINT river_queue_pkey PRIMARY KEY (name);


ALTER TABLE ONLY stored_agents
    ADD CONSTRAINT stored_agents_pkey PRIMARY KEY (token);


ALTER TABLE ONLY stored_audits
    ADD CONSTRAINT stored_audits_pkey PRIMARY KEY (id);


ALTER TABLE ONLY stored_audits
    ADD CONSTRAINT stored_audits_sha256_version_key UNIQUE (sha256, version);


ALTER TABLE ONLY stored_bodies
    ADD CONSTRAINT stored_bodies_pkey PRIMARY KEY (sha256);


ALTER TABLE ONLY stored_crawls
    ADD CONSTRAINT stored_crawls_id_key UNIQUE (id);


ALTER TABLE ONLY stored_crawls
    ADD CONSTRAINT stored_crawls_pkey PRIMARY KEY (name);


ALTER TABLE ONLY stored_edits
    ADD CONSTRAINT stored_edits_pkey PRIMARY KEY (old_audit, new_audit);


ALTER TABLE ONLY stored_fetches
    ADD CONSTRAINT stored_fetches_pkey PRIMARY KEY (crawl, origin);


ALTER TABLE ONLY stored_groups
    ADD CONSTRAINT stored_groups_pkey PRIMARY KEY (audit_id, group_number);


ALTER TABLE ONLY stored_label_sets
    ADD CONSTRAINT stored_label_sets_name_key UNIQUE (name);


ALTER TABLE ONLY stored_label_sets
    ADD CONSTRAINT stored_label_sets_pkey PRIMARY KEY (id);


ALTER TABLE ONLY stored_migrations
    ADD CONSTRAINT stored_migrations_pkey PRIMARY KEY (id);


ALTER TABLE ONLY stored_pending
    ADD CONSTRAINT stored_pending_pkey PRIMARY KEY (crawl, "position");


ALTER TABLE ONLY stored_scheduled
    ADD CONSTRAINT stored_scheduled_pkey PRIMARY KEY (schedule, "position");


ALTER TABLE ONLY stored_schedules
    ADD CONSTRAINT stored_schedules_pkey PRIMARY KEY (name);


ALTER TABLE ONLY stored_verdict_lists
    ADD CONSTRAINT stored_verdict_lists_pkey PRIMARY KEY (id);


CREATE INDEX river_job_args_index ON river_job USING gin (args);


CREATE INDEX river_job_kind ON river_job USING btree (kind);


CREATE INDEX river_job_metadata_index ON river_job USING gin (metadata);


CREATE INDEX river_job_prioritized_fetching_index ON river_job USING btree (state, queue, priority, scheduled_at, id);


CREATE INDEX river_job_state_and_finalized_at_index ON river_job USING btree (state, finalized_at) WHERE (finalized_at IS NOT NULL);


CREATE UNIQUE INDEX river_job_unique_idx ON river_job USING btree (unique_key) WHERE ((unique_key IS NOT NULL) AND (unique_states IS NOT NULL) AND river_job_state_in_bitmask(unique_states, state));


CREATE INDEX river_notification_created_at_idx ON river_notification USING btree (created_at);


CREATE INDEX river_notification_topic_id_idx ON river_notification USING btree (topic, id);


CREATE INDEX stored_disagreements_audit_id_idx ON stored_disagreements USING btree (audit_id);


CREATE INDEX stored_edits_edit_idx ON stored_edits USING btree (edit) WHERE (edit IS NOT NULL);


CREATE INDEX stored_fetch_findings_crawl_origin_idx ON stored_fetch_findings USING btree (crawl, origin);


CREATE INDEX stored_fetches_host_idx ON stored_fetches USING btree (host);


CREATE INDEX stored_fetches_payload_digest_idx ON stored_fetches USING btree (payload_digest) WHERE (payload_digest IS NOT NULL);


CREATE INDEX stored_fetches_sha256_idx ON stored_fetches USING btree (sha256) WHERE (sha256 IS NOT NULL);


CREATE INDEX stored_findings_audit_id_idx ON stored_findings USING btree (audit_id);


CREATE INDEX stored_label_rows_set_id_site_idx ON stored_label_rows USING btree (set_id, site);


CREATE INDEX stored_library_disagreements_audit_id_idx ON stored_library_disagreements USING btree (audit_id);


CREATE INDEX stored_records_audit_id_idx ON stored_records USING btree (audit_id);


CREATE INDEX stored_retries_crawl_origin_idx ON stored_retries USING btree (crawl, origin);


CREATE INDEX stored_rules_audit_id_idx ON stored_rules USING btree (audit_id);


CREATE INDEX stored_stance_totals_crawl_token_idx ON stored_stance_totals USING btree (crawl, token);


CREATE INDEX stored_token_totals_crawl_token_idx ON stored_token_totals USING btree (crawl, token);


CREATE INDEX stored_tokens_audit_id_idx ON stored_tokens USING btree (audit_id);


CREATE INDEX stored_totals_crawl_measure_idx ON stored_totals USING btree (crawl, measure);


CREATE INDEX stored_verdicts_list_id_idx ON stored_verdicts USING btree (list_id);


CREATE TRIGGER complete BEFORE INSERT OR UPDATE ON stored_agents FOR EACH ROW EXECUTE FUNCTION complete_agent();


CREATE TRIGGER delete_verdicts AFTER DELETE ON stored_verdict_lists FOR EACH ROW EXECUTE FUNCTION delete_verdicts();


ALTER TABLE ONLY stored_verdict_lists
    ADD CONSTRAINT stored_verdict_lists_crawl_fkey FOREIGN KEY (crawl) REFERENCES stored_crawls(name) ON DELETE CASCADE;


