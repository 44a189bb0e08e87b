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


SET default_tablespace = '';

SET default_table_access_method = heap;

CREATE TABLE stored_agents (
    token text NOT NULL COLLATE pg_catalog."C",
    name text DEFAULT ''::text NOT NULL,
    operator text DEFAULT ''::text NOT NULL,
    purpose text DEFAULT 'other'::text NOT NULL,
    ai boolean,
    retired boolean DEFAULT false NOT NULL,
    successor text,
    fallback text COLLATE pg_catalog."C",
    CONSTRAINT fallback_is_another_token CHECK (((fallback ~ '^[a-z0-9._-]{1,200}$'::text) AND (fallback <> token))),
    CONSTRAINT stored_agents_purpose_check CHECK ((purpose = ANY (ARRAY['training'::text, 'search'::text, 'user-triggered'::text, 'other'::text]))),
    CONSTRAINT token_is_letters_digits_dots_and_dashes CHECK ((token ~ '^[a-z0-9._-]{1,200}$'::text))
);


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


CREATE FUNCTION agents_of(VARIADIC crawls text[]) RETURNS SETOF agents
    LANGUAGE plpgsql STABLE ROWS 100 PARALLEL SAFE
    AS $$
BEGIN
    IF cardinality(crawls) > 0 AND crawls COLLATE "C" <@ ARRAY(SELECT crawl FROM stored_restored_agents) THEN
        RETURN QUERY SELECT token, operator, purpose, name, ai, retired, successor, fallback FROM stored_crawl_agents WHERE crawl = crawls[cardinality(crawls)];
    ELSE
        RETURN QUERY TABLE agents;
    END IF;
END $$;


COMMENT ON FUNCTION agents_of(VARIADIC crawls text[]) IS 'The rows of agents that a crawl''s figures go by. They differ only for a crawl that was restored from a report with other crawlers. Of several crawls, it gives those of the last if all are such, and else agents';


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


CREATE FUNCTION fold_case(value text) RETURNS text
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    AS $$
            SELECT CASE WHEN octet_length(value) = length(value) THEN lower(value COLLATE "C")
                        ELSE normalize(replace(lower(upper(lower(value COLLATE "und-x-icu"))), 'i̇', 'i')) COLLATE "C" END
        $$;


COMMENT ON FUNCTION fold_case(value text) IS 'The same text for all spellings that differ only in letter case, in any alphabet. Values of labels and strata are compared by it';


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


CREATE FUNCTION opt_out_of(opt_outs jsonb, read_kinds text[] DEFAULT NULL::text[]) RETURNS TABLE(reserving text[], by_name text[], some_paths text[], permitting text[], causes text[], reserving_ai_input text[], reserving_search text[])
    LANGUAGE sql IMMUTABLE ROWS 1 PARALLEL SAFE
    AS $$
    SELECT coalesce(o.reserving, '{}'), coalesce(o.by_name, '{}'), coalesce(o.some_paths, '{}'), coalesce(o.permitting, '{}'),
           coalesce(o.causes, '{}'), coalesce(o.reserving_ai_input, '{}'), coalesce(o.reserving_search, '{}')
    FROM jsonb_to_record(CASE WHEN opt_outs IS NOT NULL THEN (
             SELECT said FROM jsonb_array_elements(opt_outs) WITH ORDINALITY e (said, place)
             WHERE read_kinds IS NULL OR said -> 'kinds' <@ to_jsonb(read_kinds) ORDER BY place DESC LIMIT 1) END)
         AS o (reserving text[], by_name text[], some_paths text[], permitting text[], causes text[], reserving_ai_input text[], reserving_search text[])
$$;


COMMENT ON FUNCTION opt_out_of(opt_outs jsonb, read_kinds text[]) IS 'Given the column opt_outs of profiles, the signals that reserve training on / for all crawlers, only for a named training crawler, or only on other paths; those that permit it; the causes of failed attempts; and the signals that reserve the other uses. With read_kinds, it is as if only robots.txt and those kinds of document had been read';


CREATE FUNCTION pages_closed_to(closed jsonb, token text, fallback text DEFAULT NULL::text) RETURNS TABLE(lost integer, via text)
    LANGUAGE sql IMMUTABLE ROWS 1 PARALLEL SAFE
    AS $$
    SELECT CASE WHEN closed IS NOT NULL THEN coalesce((coalesce(closed -> token, closed -> fallback, closed -> '*'))::integer, 0) END,
           CASE WHEN token <> '*' AND closed ? token THEN 'named'
                WHEN closed ? fallback THEN 'fallback'
                WHEN closed ? '*' THEN 'wildcard'
                WHEN closed IS NOT NULL THEN 'none' END
$$;


COMMENT ON FUNCTION pages_closed_to(closed jsonb, token text, fallback text) IS 'How many kept pages are disallowed for any token, known or not, and which groups it reads, given the column closed of listings. Write the tokens in lower case';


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
$_$;


COMMENT ON FUNCTION pairs(old text, new text, pair_by text) IS 'Every origin of two crawls, once, beside its counterpart. state is compared (a file both times), lost_file, gained_file, no_file, pending, joined, left or set_aside. With pair_by ''host'', one origin stands for its host in each crawl and the others are set aside. A carried answer gives way to one of a later day. Of the rest it is one that gave a file, at best both times; then https; then the default port. origin is the new one if there is one';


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
    FROM differing p CROSS JOIN agents_of($1, $2) a, stance_of(old_stances, a.token, a.fallback) o, stance_of(new_stances, a.token, a.fallback) n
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


CREATE FUNCTION stored_challenge(headers jsonb) RETURNS text
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    AS $_$
    SELECT CASE WHEN NOT headers ?| '{cf-mitigated,x-amzn-waf-action,x-vercel-mitigated}' THEN NULL
                WHEN headers ->> 'cf-mitigated' ~* '(^|,)[ \t]*challenge[ \t]*(,|$)' THEN 'cloudflare'
                WHEN headers ->> 'x-amzn-waf-action' ~* '(^|,)[ \t]*(challenge|captcha)[ \t]*(,|$)' THEN 'aws_waf'
                WHEN headers ->> 'x-vercel-mitigated' ~* '(^|,)[ \t]*challenge[ \t]*(,|$)' THEN 'vercel' END
$_$;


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
    FROM alike CROSS JOIN agents_of(crawl_name) a CROSS JOIN LATERAL stance_of(alike.stances, a.token, a.fallback) s
    WHERE a.token = ANY (tokens)
    GROUP BY stratum, a.token, a.fallback, s.stance;
END $$;


CREATE FUNCTION stored_delete_cells() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    DELETE FROM stored_restored_cells WHERE crawl = OLD.crawl AND label = OLD.label;
    RETURN NULL;
END $$;


CREATE FUNCTION stored_delete_copied_cells() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    DELETE FROM stored_copied_cells WHERE copy = OLD.id;
    RETURN NULL;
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


CREATE PROCEDURE stored_find_non_weights()
    LANGUAGE sql
    AS $$
    UPDATE stored_label_sets SET non_weights = ARRAY(
        SELECT label FROM unnest(labels) WITH ORDINALITY AS l (label, place)
        WHERE EXISTS (SELECT FROM stored_label_rows WHERE set_id = id AND cells[place] <> '' AND weights[place] IS NULL))
    WHERE non_weights IS NULL
$$;


CREATE FUNCTION stored_has_stances(crawl text) RETURNS boolean
    LANGUAGE plpgsql STABLE
    AS $$
BEGIN
    IF (SELECT analyzer_version FROM stored_crawls WHERE name = crawl) < 2 THEN
        RAISE 'crawl "%" was analyzed before there were stances: run `analyze --all`', crawl;
    END IF;
    RETURN true;
END $$;


CREATE FUNCTION stored_is_ambiguous(cell text) RETURNS boolean
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    AS $_$
    SELECT cell ~ '^\+?[1-9][0-9]{0,2}[.,][0-9]{3}$'
$_$;


CREATE FUNCTION stored_known_label(written text) RETURNS text
    LANGUAGE sql STABLE
    AS $$
    SELECT label FROM stored_label_names
    WHERE translate(fold_case(label), ' _-', '') = translate(fold_case(written), ' _-', '')
    ORDER BY label <> written, label
$$;


CREATE PROCEDURE stored_mark_challenges(IN crawls text[])
    LANGUAGE sql
    AS $$
    UPDATE stored_fetches SET challenge = stored_challenge(headers), outcome = 'refused', failure = NULL, error = NULL
    WHERE (crawls IS NULL OR crawl = ANY (crawls)) AND stored_challenge(headers) IS NOT NULL
$$;


CREATE PROCEDURE stored_mend_outcomes(IN crawls text[])
    LANGUAGE sql
    AS $_$
    UPDATE stored_fetches f SET outcome = (
        SELECT CASE WHEN content ~ '^[ \t\r\n]*<' AND content !~* '[\r\n][ \t]*user-agent[ \t]*:' THEN 'html' ELSE 'file' END
        FROM stored_bodies b, regexp_replace(encode(body, 'escape'), '^(\\357\\273\\277|\\377\\376|\\376\\377)|\\000', '', 'g') AS content
        WHERE b.sha256 = f.sha256)
    WHERE (crawls IS NULL OR crawl = ANY (crawls)) AND outcome = 'other_status' AND stored_offers_file(status, headers) AND sha256 IS NOT NULL
      AND (bytes > 0 OR headers <> '{}') -- a table's null was stored as an empty body
      AND CASE WHEN status = 203 OR truncated OR gzip OR encoding IS NOT NULL THEN true
               ELSE bytes >= substring(headers ->> 'content-range' FROM '/([0-9]{1,18})$')::bigint END
$_$;


CREATE FUNCTION stored_offers_file(status integer, headers jsonb) RETURNS boolean
    LANGUAGE sql IMMUTABLE
    RETURN CASE status WHEN 206 THEN COALESCE(((("substring"((headers ->> 'content-range'::text), '(?i)^bytes +0+-([0-9]{1,18})/[0-9]{1,18}$'::text))::bigint + 1) = ("substring"((headers ->> 'content-range'::text), '/([0-9]{1,18})$'::text))::bigint), false) ELSE (status = ANY (ARRAY[200, 203])) END;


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


CREATE PROCEDURE stored_respell_label(IN label text)
    LANGUAGE sql
    SET enable_nestloop TO 'off'
    AS $$
    WITH places AS (
        SELECT id, array_position(labels, label COLLATE "C") AS place FROM stored_label_sets WHERE label = ANY (labels)
    ), spellings AS (
        SELECT cell, nullif(first_value(cell) OVER (PARTITION BY fold_case(cell) ORDER BY count(*) DESC, cell), cell) AS commoner
        FROM (SELECT cells[place] COLLATE "C" AS cell FROM places JOIN stored_label_rows ON set_id = id WHERE weights[place] IS NULL) words
        WHERE cell <> '' GROUP BY cell
    )
    UPDATE stored_label_rows SET respelled[place] = commoner FROM places, spellings
    WHERE set_id = id AND cells[place] = cell AND respelled[place] IS DISTINCT FROM commoner
$$;


CREATE PROCEDURE stored_respell_strata(IN crawl_name text)
    LANGUAGE plpgsql
    AS $_$
DECLARE
    rarer text[];
    merged text[];
    listing text;
BEGIN
    DELETE FROM stored_strata WHERE crawl = crawl_name;
    WITH listed AS (
        SELECT strata, count(*) AS origins
        FROM (SELECT crawl, strata FROM stored_fetches UNION ALL SELECT crawl, strata FROM stored_pending) asked
        WHERE crawl = crawl_name GROUP BY 1
    ), spellings AS (
        SELECT written, CASE fold_case(written) WHEN 'all' THEN 'all (listed)' -- all is the whole crawl
            ELSE first_value(written) OVER (PARTITION BY fold_case(written) ORDER BY sum(origins) DESC, written COLLATE "C") END AS commonest
        FROM listed, unnest(strata) AS written GROUP BY written
    ), kept AS (
        INSERT INTO stored_strata SELECT DISTINCT crawl_name, fold_case(written), commonest FROM spellings
    )
    SELECT array_agg(written), array_agg(commonest) INTO rarer, merged FROM spellings WHERE written <> commonest;
    IF rarer IS NULL THEN
        RETURN;
    END IF;
    FOREACH listing IN ARRAY '{stored_fetches,stored_pending}'::text[] LOOP
        EXECUTE format('UPDATE %I SET strata = ARRAY(
            SELECT DISTINCT coalesce($3[array_position($2, written)], written) COLLATE "C" FROM unnest(strata) AS written ORDER BY 1)
            WHERE crawl = $1 AND strata && $2', listing) USING crawl_name, rarer, merged;
    END LOOP;
    FOREACH listing IN ARRAY '{stored_totals,stored_token_totals,stored_stance_totals}'::text[] LOOP
        EXECUTE format('DELETE FROM %I WHERE crawl = $1 AND stratum = ANY ($2)', listing) USING crawl_name, rarer || merged;
    END LOOP;
    UPDATE stored_crawls SET analyzed_agents = '' WHERE name = crawl_name AND analyzed_agents IS NOT NULL;
END $_$;


CREATE PROCEDURE stored_settle_weights(IN id integer, IN place integer, IN first_row integer, IN last_row integer, IN mark text)
    LANGUAGE sql
    AS $$
    UPDATE stored_label_rows SET weights[place] = translate(cells[place], mark || '.,', '.')::double precision
    WHERE set_id = id AND number BETWEEN first_row AND last_row AND weights[place] IS NULL AND stored_is_ambiguous(cells[place])
$$;


CREATE FUNCTION strata_named(crawls text[], written text[]) RETURNS text[]
    LANGUAGE sql STABLE PARALLEL SAFE
    AS $$
    SELECT ARRAY(SELECT stratum COLLATE "default" FROM stored_totals
                 WHERE crawl = ANY (crawls) AND measure = 'asked' AND fold_case(stratum) IN (SELECT fold_case(unnest(written))))
$$;


COMMENT ON FUNCTION strata_named(crawls text[], written text[]) IS 'The strata of these analyzed crawls that differ from the written ones at most in letter case, spelled as in facts';


CREATE FUNCTION weight_label_named(written text) RETURNS text
    LANGUAGE plpgsql STABLE
    AS $_$
DECLARE
    label text := label_named(written);
    bad record;
BEGIN
    SELECT coalesce(r.file, s.file) AS file, s.name, r.line, r.cells[place] AS cell INTO bad
    FROM (SELECT * FROM stored_label_sets WHERE label = ANY (non_weights) ORDER BY id LIMIT 1) s, array_position(s.labels, label COLLATE "C") AS place,
    LATERAL (SELECT * FROM stored_label_rows WHERE set_id = s.id AND cells[place] <> '' AND weights[place] IS NULL ORDER BY number LIMIT 1) r;
    IF FOUND THEN
        RAISE '%: line %: "%" %', bad.file, bad.line, left(bad.cell, 60), CASE
            WHEN stored_is_ambiguous(bad.cell) THEN
                format('can be read in two ways, and no value of "%s" shows which mark is the decimal one: add the table again with --name "%s" and --decimal . or --decimal ,', label, bad.name)
            WHEN bad.cell ~ '^\+?([0-9]*[.,][0-9]+|[0-9]{1,3}([., ][0-9]{3})+([.,][0-9]+)?)([eE][-+]?[0-9]{1,2})?$' THEN
                format('does not fit the decimal mark that --decimal or an earlier row gives: write all values of "%s" with one mark, and add the table again', label)
            ELSE format('is no weight: write each value of "%s" as a plain number of 0 or more, such as 1500 or 1.5', label) END;
    ELSIF label = 'stratum' AND NOT EXISTS (SELECT FROM stored_label_sets WHERE label = ANY (labels)) THEN
        RAISE 'a stratum is no weight: `crawl label add` stores a table with a column of numbers';
    END IF;
    RETURN label;
END $_$;


COMMENT ON FUNCTION weight_label_named(written text) IS 'As label_named, with an error that gives the file and line if a value of the label is no number, negative or ambiguous';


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
    signals text[],
    library_causes text[],
    has_terms boolean
);
ALTER TABLE ONLY stored_audits ALTER COLUMN measures SET STATISTICS 0;
ALTER TABLE ONLY stored_audits ALTER COLUMN stances SET STATISTICS 0;
ALTER TABLE ONLY stored_audits ALTER COLUMN findings SET STATISTICS 0;
ALTER TABLE ONLY stored_audits ALTER COLUMN signals SET STATISTICS 0;
ALTER TABLE ONLY stored_audits ALTER COLUMN library_causes SET STATISTICS 0;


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
    period text,
    damaged_records bigint DEFAULT 0 NOT NULL,
    sample jsonb,
    listed boolean DEFAULT false NOT NULL,
    revision uuid,
    analyzed_kinds jsonb,
    CONSTRAINT stored_crawls_damaged_records_check CHECK ((damaged_records >= 0))
);


CREATE TABLE stored_restored_agents (
    crawl text NOT NULL COLLATE pg_catalog."C",
    known boolean NOT NULL,
    token text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL,
    operator text NOT NULL,
    purpose text NOT NULL,
    ai boolean NOT NULL,
    retired boolean NOT NULL,
    successor text,
    fallback text COLLATE pg_catalog."C",
    CONSTRAINT fallback_is_another_token CHECK (((fallback ~ '^[a-z0-9._-]{1,200}$'::text) AND (fallback <> token))),
    CONSTRAINT stored_agents_purpose_check CHECK ((purpose = ANY (ARRAY['training'::text, 'search'::text, 'user-triggered'::text, 'other'::text]))),
    CONSTRAINT token_is_letters_digits_dots_and_dashes CHECK ((token ~ '^[a-z0-9._-]{1,200}$'::text))
);


CREATE VIEW stored_crawl_agents AS
 SELECT c.name AS crawl,
    a.token,
    a.operator,
    a.purpose,
    a.name,
    a.ai,
    a.retired,
    a.successor,
    a.fallback
   FROM (stored_crawls c
     CROSS JOIN stored_agents a)
  WHERE (NOT (EXISTS ( SELECT
           FROM stored_restored_agents r
          WHERE ((r.crawl = c.name) AND (r.token = a.token)))))
UNION ALL
 SELECT stored_restored_agents.crawl,
    stored_restored_agents.token,
    stored_restored_agents.operator,
    stored_restored_agents.purpose,
    stored_restored_agents.name,
    stored_restored_agents.ai,
    stored_restored_agents.retired,
    stored_restored_agents.successor,
    stored_restored_agents.fallback
   FROM stored_restored_agents
  WHERE stored_restored_agents.known;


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
    bare boolean DEFAULT false NOT NULL,
    challenge text,
    certificate_fault text,
    repeated_headers jsonb
);
ALTER TABLE ONLY stored_fetches ALTER COLUMN chain SET STATISTICS 0;
ALTER TABLE ONLY stored_fetches ALTER COLUMN headers SET STATISTICS 0;
ALTER TABLE ONLY stored_fetches ALTER COLUMN payload_digest SET STATISTICS 0;
ALTER TABLE ONLY stored_fetches ALTER COLUMN repeated_headers SET STATISTICS 0;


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
     JOIN stored_crawl_agents a USING (crawl))
     LEFT JOIN stored_tokens t ON (((t.audit_id = f.audit_id) AND (t.token = a.token))));


COMMENT ON VIEW access IS 'One row for each file and known crawler';


COMMENT ON COLUMN access.crawl IS 'The name of the crawl';


COMMENT ON COLUMN access.origin IS 'Scheme, host and port as they were listed, whichever URL answered';


COMMENT ON COLUMN access.host IS 'The host of the origin, in lower case and punycode';


COMMENT ON COLUMN access.agent IS 'The token of the crawler';


COMMENT ON COLUMN access.class IS 'blocked, partial or open, over every path except /robots.txt; undecided if a hostile file outran the budget of steps';


COMMENT ON COLUMN access.via IS 'Which groups the crawler reads: named, wildcard or none';


COMMENT ON COLUMN access.home_allowed IS 'Whether / is allowed';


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
    c.period,
    c.damaged_records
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


COMMENT ON COLUMN crawls.damaged_records IS 'How many records, rows or files an import left out because they were damaged. The lost end of a file that was cut short counts as one. Each part of a split import has the count of the whole import';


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


CREATE TABLE stored_documents (
    fetched_at timestamp with time zone,
    status integer,
    attempts integer NOT NULL,
    redirects integer NOT NULL,
    elapsed_ms integer,
    bytes integer,
    listed_pages integer NOT NULL,
    listed_elsewhere integer NOT NULL,
    listed_files integer NOT NULL,
    cut_files integer NOT NULL,
    saved boolean NOT NULL,
    crawl text NOT NULL COLLATE pg_catalog."C",
    origin text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL COLLATE pg_catalog."C",
    outcome text NOT NULL,
    failure text,
    sha256 text COLLATE pg_catalog."C",
    url text NOT NULL COLLATE pg_catalog."C",
    final_url text,
    error text,
    challenge text,
    content_type text,
    headers jsonb,
    repeated_headers jsonb
);
ALTER TABLE ONLY stored_documents ALTER COLUMN headers SET STATISTICS 0;
ALTER TABLE ONLY stored_documents ALTER COLUMN repeated_headers SET STATISTICS 0;


CREATE VIEW documents AS
 SELECT stored_documents.crawl,
    stored_documents.origin,
    stored_documents.kind,
    stored_documents.url,
    stored_documents.outcome,
    stored_documents.status,
    stored_documents.failure,
    stored_documents.error,
    stored_documents.challenge,
    stored_documents.attempts,
    stored_documents.final_url,
    stored_documents.redirects,
    stored_documents.content_type,
    stored_documents.headers,
    stored_documents.repeated_headers,
    stored_documents.bytes,
    stored_documents.sha256,
    stored_documents.fetched_at,
    stored_documents.elapsed_ms,
    stored_documents.listed_pages,
    stored_documents.listed_elsewhere,
    stored_documents.listed_files,
    stored_documents.cut_files,
    stored_documents.saved
   FROM stored_documents;


COMMENT ON VIEW documents IS 'One row for each document beside robots.txt that was asked for or passed over';


COMMENT ON COLUMN documents.crawl IS 'The name of the crawl';


COMMENT ON COLUMN documents.origin IS 'Scheme, host and port as they were listed, whichever URL answered';


COMMENT ON COLUMN documents.kind IS 'As --also names it';


COMMENT ON COLUMN documents.url IS 'Where it was to be asked for';


COMMENT ON COLUMN documents.outcome IS 'As in fetches: file if it was read, html if a web page came in its place, skipped if it was not asked for, and absent if the archive of an import lacks it';


COMMENT ON COLUMN documents.status IS 'Of the last answer; null if there was none';


COMMENT ON COLUMN documents.failure IS 'As in fetches. A document is also skipped as disallowed, robots_unknown, crawl_delay, throttled, over_limit or bad_url. One that was read may have the flaw too_large, malformed, loop or not_sitemap';


COMMENT ON COLUMN documents.error IS 'More on the failure, in words';


COMMENT ON COLUMN documents.challenge IS 'As in fetches';


COMMENT ON COLUMN documents.attempts IS 'How often it was asked for';


COMMENT ON COLUMN documents.final_url IS 'Where its redirects led';


COMMENT ON COLUMN documents.redirects IS 'How many were followed';


COMMENT ON COLUMN documents.content_type IS 'As in fetches';


COMMENT ON COLUMN documents.headers IS 'As in fetches, for a page that was read; otherwise null';


COMMENT ON COLUMN documents.repeated_headers IS 'Likewise';


COMMENT ON COLUMN documents.bytes IS 'The size of what is kept of it; null if nothing is';


COMMENT ON COLUMN documents.sha256 IS 'The key of that in bodies. Of a page only the head is kept, and of a sitemap only the rows of pages';


COMMENT ON COLUMN documents.fetched_at IS 'When it was asked for; null if it was not';


COMMENT ON COLUMN documents.elapsed_ms IS 'As in fetches';


COMMENT ON COLUMN documents.listed_pages IS 'How many pages of the origin a sitemap lists, repeated ones too';


COMMENT ON COLUMN documents.listed_elsewhere IS 'How many of its entries are pages of other origins, or no URL';


COMMENT ON COLUMN documents.listed_files IS 'How many further sitemaps it lists';


COMMENT ON COLUMN documents.cut_files IS 'How many of those were left out, with no row of their own';


COMMENT ON COLUMN documents.saved IS 'Whether it was imported from a site''s folder, which keeps no headers and does not tell the scheme';


CREATE TABLE stored_draws (
    weight double precision NOT NULL,
    place integer NOT NULL,
    crawl text NOT NULL COLLATE pg_catalog."C",
    origin text NOT NULL COLLATE pg_catalog."C"
);


CREATE VIEW draws AS
 SELECT stored_draws.crawl,
    stored_draws.origin,
    stored_draws.place,
    stored_draws.weight
   FROM stored_draws;


COMMENT ON VIEW draws IS 'One row for each origin of an analyzed crawl that is a sample. To estimate the whole list, add up these weights in place of counting origins';


COMMENT ON COLUMN draws.crawl IS 'The name of the crawl';


COMMENT ON COLUMN draws.origin IS 'Scheme, host and port as they were listed, whichever URL answered';


COMMENT ON COLUMN draws.place IS 'The part of the list that it was drawn from, as in samples';


COMMENT ON COLUMN draws.weight IS 'How many origins of the list it stands for';


CREATE TABLE stored_facts (
    profile bigint NOT NULL,
    rank bigint,
    audit_id bigint,
    bytes integer,
    rules integer,
    template_origins integer,
    domain_origins integer NOT NULL,
    first_of_url boolean NOT NULL,
    first_of_template boolean NOT NULL,
    crawl text NOT NULL COLLATE pg_catalog."C",
    origin text NOT NULL COLLATE pg_catalog."C",
    strata text[] NOT NULL,
    template text COLLATE pg_catalog."C",
    domain text NOT NULL COLLATE pg_catalog."C",
    host text NOT NULL COLLATE pg_catalog."C",
    statement_set integer
);


CREATE VIEW facts AS
 SELECT stored_facts.crawl,
    stored_facts.origin,
    stored_facts.host,
    stored_facts.domain,
    stored_facts.strata,
    stored_facts.rank,
    stored_facts.profile,
    stored_facts.bytes,
    stored_facts.rules,
    stored_facts.template,
    stored_facts.template_origins,
    stored_facts.domain_origins,
    stored_facts.first_of_url,
    stored_facts.first_of_template
   FROM stored_facts;


COMMENT ON VIEW facts IS 'One row for each origin that had been asked when its crawl was analyzed. With profiles, it is what figures are counted from';


COMMENT ON COLUMN facts.crawl IS 'The name of the crawl';


COMMENT ON COLUMN facts.origin IS 'Scheme, host and port as they were listed, whichever URL answered';


COMMENT ON COLUMN facts.host IS 'The host of the origin, in lower case and punycode';


COMMENT ON COLUMN facts.domain IS 'The registrable domain';


COMMENT ON COLUMN facts.strata IS 'The strata that the origin was listed in';


COMMENT ON COLUMN facts.rank IS 'The best rank that the origin was listed with';


COMMENT ON COLUMN facts.profile IS 'The key of its row in profiles. Many origins share one, so group by it before you join';


COMMENT ON COLUMN facts.bytes IS 'As in files; null without a file';


COMMENT ON COLUMN facts.rules IS 'As in files; null without a file';


COMMENT ON COLUMN facts.template IS 'As in files; null without a file';


COMMENT ON COLUMN facts.template_origins IS 'How many of the crawl''s files have that template';


COMMENT ON COLUMN facts.domain_origins IS 'How many of the crawl''s origins are under its domain';


COMMENT ON COLUMN facts.first_of_url IS 'Whether it is the first, by origin, of the files with its final URL';


COMMENT ON COLUMN facts.first_of_template IS 'Whether it is the first, by hash and origin, of the files with its template';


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
    f.carried,
    f.challenge,
    f.certificate_fault,
    f.repeated_headers
   FROM (stored_fetches f
     JOIN stored_crawls c ON ((c.name = f.crawl)));


COMMENT ON VIEW fetches IS 'One row for each origin asked';


COMMENT ON COLUMN fetches.crawl IS 'The name of the crawl';


COMMENT ON COLUMN fetches.origin IS 'Scheme, host and port as they were listed, whichever URL answered';


COMMENT ON COLUMN fetches.host IS 'The host of the origin, in lower case and punycode';


COMMENT ON COLUMN fetches.domain IS 'The registrable domain';


COMMENT ON COLUMN fetches.strata IS 'The strata that the origin was listed in';


COMMENT ON COLUMN fetches.rank IS 'The best rank that the origin was listed with';


COMMENT ON COLUMN fetches.outcome IS 'file, html, missing, refused, server_error, redirect, other_status, unreachable, skipped, or absent (the archive of an import has no answer, though its list has the origin or it holds other documents of it). Only file tells a policy';


COMMENT ON COLUMN fetches.status IS 'The HTTP status of the last answer';


COMMENT ON COLUMN fetches.failure IS 'Why the origin was unreachable, or why it was skipped: excluded, private_address, or no_ipv6 (the site has only IPv6, which the crawler lacked)';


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


COMMENT ON COLUMN fetches.challenge IS 'The vendor whose bot challenge came in place of an answer: cloudflare, aws_waf or vercel; or null. Its outcome is refused, whatever the status';


COMMENT ON COLUMN fetches.certificate_fault IS 'What was wrong with the certificates that were accepted, at any hop: expired, missing_intermediate, not_yet_valid or unused_certificate, joined by commas in that order. Null if nothing was, or if it is not known';


COMMENT ON COLUMN fetches.repeated_headers IS 'The separate lines of each header that came on several, which headers joins with commas; null if there is none, or if they were not kept';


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
    code text NOT NULL,
    class text NOT NULL,
    lines integer[] NOT NULL,
    messages text[] NOT NULL
);
ALTER TABLE ONLY stored_findings ALTER COLUMN audit_id SET (n_distinct=-0.4);
ALTER TABLE ONLY stored_findings ALTER COLUMN lines SET STATISTICS 0;
ALTER TABLE ONLY stored_findings ALTER COLUMN lines SET COMPRESSION lz4;
ALTER TABLE ONLY stored_findings ALTER COLUMN messages SET STATISTICS 0;
ALTER TABLE ONLY stored_findings ALTER COLUMN messages SET COMPRESSION lz4;


CREATE VIEW findings AS
 SELECT stored_files.crawl,
    stored_files.origin,
    stored_files.host,
    each_finding.line,
    stored_findings.code,
    stored_findings.class,
    each_finding.message
   FROM (stored_files
     JOIN stored_findings USING (audit_id)),
    LATERAL ( SELECT unnest(stored_findings.lines) AS line,
            unnest(stored_findings.messages) AS message) each_finding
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
    weights double precision[] NOT NULL,
    respelled text[]
);
ALTER TABLE ONLY stored_label_rows ALTER COLUMN cells SET STATISTICS 0;
ALTER TABLE ONLY stored_label_rows ALTER COLUMN weights SET STATISTICS 0;
ALTER TABLE ONLY stored_label_rows ALTER COLUMN respelled SET STATISTICS 0;


CREATE TABLE stored_label_sets (
    id integer NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    file text NOT NULL,
    match text NOT NULL,
    labels text[] NOT NULL COLLATE pg_catalog."C",
    rows bigint NOT NULL,
    added_at timestamp with time zone DEFAULT now() NOT NULL,
    path text,
    non_weights text[] COLLATE pg_catalog."C",
    CONSTRAINT stored_label_sets_match_check CHECK ((match = ANY (ARRAY['host'::text, 'site'::text, 'domain'::text])))
);


CREATE TABLE stored_undrawn (
    crawl text COLLATE pg_catalog."C",
    schedule text COLLATE pg_catalog."C",
    origin text NOT NULL COLLATE pg_catalog."C",
    host text NOT NULL COLLATE pg_catalog."C",
    domain text NOT NULL COLLATE pg_catalog."C",
    CONSTRAINT stored_undrawn_check CHECK ((num_nonnulls(crawl, schedule) = 1))
);


CREATE VIEW stored_label_targets AS
 SELECT stored_fetches.crawl,
    stored_fetches.origin,
    stored_fetches.host,
    stored_fetches.domain,
    true AS asked
   FROM stored_fetches
UNION ALL
 SELECT stored_undrawn.crawl,
    stored_undrawn.origin,
    stored_undrawn.host,
    stored_undrawn.domain,
    false AS asked
   FROM stored_undrawn;


CREATE VIEW stored_label_matches AS
 SELECT candidates.crawl,
    candidates.origin,
    candidates.host,
    candidates.label,
    candidates.set_id,
    candidates.number,
    candidates.value,
    candidates.weight,
    candidates.label_set,
    candidates.asked
   FROM ( SELECT f.crawl,
            f.origin,
            f.host,
            f.asked,
            l.label,
            r.set_id,
            r.number,
            s.name AS label_set,
            COALESCE(r.respelled[l."position"], NULLIF(r.cells[l."position"], ''::text)) AS value,
            r.weights[l."position"] AS weight,
            rank() OVER (PARTITION BY f.crawl, f.origin, l.label ORDER BY (length(r.site)) DESC, ((s.match <> 'site'::text) AND (r.host <> f.host)), ((s.match <> 'site'::text) AND (r.host <> r.site))) AS nearness
           FROM (((stored_label_sets s
             CROSS JOIN LATERAL unnest(s.labels) WITH ORDINALITY l(label, "position"))
             JOIN stored_label_rows r ON ((r.set_id = s.id)))
             JOIN ( SELECT stored_label_targets.crawl,
                    stored_label_targets.origin,
                    stored_label_targets.host,
                    stored_label_targets.domain,
                    stored_label_targets.asked,
                    without_www(stored_label_targets.host) AS site,
                    true AS own
                   FROM stored_label_targets
                UNION ALL
                 SELECT stored_label_targets.crawl,
                    stored_label_targets.origin,
                    stored_label_targets.host,
                    stored_label_targets.domain,
                    stored_label_targets.asked,
                    array_to_string(parts.parts[first.first:], '.'::text) AS array_to_string,
                    false
                   FROM stored_label_targets,
                    LATERAL string_to_array(without_www(stored_label_targets.host), '.'::text) parts(parts),
                    LATERAL generate_series(2, (cardinality(parts.parts) - 1)) first(first)
                  WHERE (EXISTS ( SELECT
                           FROM stored_label_sets
                          WHERE (stored_label_sets.match = 'domain'::text)))) f ON (((f.site = r.site) AND (f.own OR ((s.match = 'domain'::text) AND ((r.host = r.site) OR (length(r.site) >= length(f.domain))))))))) candidates
  WHERE (candidates.nearness = 1);


CREATE VIEW stored_list_labels AS
 SELECT stored_fetches.crawl,
    stored_fetches.origin,
    stored_fetches.host,
    ('stratum'::text COLLATE "C") AS label,
    (listed.number)::integer AS number,
    listed.value,
    NULL::double precision AS weight
   FROM stored_fetches,
    LATERAL unnest(stored_fetches.strata) WITH ORDINALITY listed(value, number)
UNION ALL
 SELECT stored_fetches.crawl,
    stored_fetches.origin,
    stored_fetches.host,
    ('rank'::text COLLATE "C") AS label,
    0 AS number,
    (stored_fetches.rank)::text AS value,
    (stored_fetches.rank)::double precision AS weight
   FROM stored_fetches
  WHERE (stored_fetches.rank IS NOT NULL);


CREATE TABLE stored_restored_cells (
    weight double precision,
    undivided double precision,
    number integer NOT NULL,
    crawl text NOT NULL COLLATE pg_catalog."C",
    origin text NOT NULL COLLATE pg_catalog."C",
    host text NOT NULL COLLATE pg_catalog."C",
    label text NOT NULL COLLATE pg_catalog."C",
    label_set text NOT NULL COLLATE pg_catalog."C",
    value text,
    CONSTRAINT stored_restored_cells_weight_check CHECK (((weight >= (0)::double precision) AND (weight < 'Infinity'::double precision)))
);


CREATE TABLE stored_restored_labels (
    crawl text NOT NULL COLLATE pg_catalog."C",
    label text NOT NULL COLLATE pg_catalog."C",
    rows_lost boolean DEFAULT false NOT NULL
);


CREATE TABLE stored_strata (
    crawl text NOT NULL COLLATE pg_catalog."C",
    folded text NOT NULL COLLATE pg_catalog."C",
    stratum text NOT NULL COLLATE pg_catalog."C"
);


CREATE VIEW stored_table_label_names AS
 SELECT unnest(stored_label_sets.labels) AS label
   FROM stored_label_sets
UNION ALL
 SELECT stored_restored_labels.label
   FROM stored_restored_labels;


CREATE VIEW stored_table_labels AS
 SELECT stored_label_matches.crawl,
    stored_label_matches.origin,
    stored_label_matches.host,
    stored_label_matches.label,
    stored_label_matches.label_set,
    stored_label_matches.number,
    stored_label_matches.value,
    stored_label_matches.weight,
    true AS to_share,
    stored_label_matches.weight AS undivided,
    stored_label_matches.asked
   FROM stored_label_matches
  WHERE (((stored_label_matches.crawl, stored_label_matches.label) IN ( SELECT stored_restored_labels.crawl,
            stored_restored_labels.label
           FROM stored_restored_labels)) IS NOT TRUE)
UNION ALL
 SELECT stored_restored_cells.crawl,
    stored_restored_cells.origin,
    stored_restored_cells.host,
    stored_restored_cells.label,
    stored_restored_cells.label_set,
    stored_restored_cells.number,
    stored_restored_cells.value,
    stored_restored_cells.weight,
    false AS to_share,
    stored_restored_cells.undivided,
    true AS asked
   FROM stored_restored_cells;


CREATE VIEW stored_origin_labels AS
 SELECT stored_table_labels.crawl,
    stored_table_labels.origin,
    stored_table_labels.host,
    stored_table_labels.label,
    stored_table_labels.label_set,
    stored_table_labels.number,
    stored_table_labels.value,
    stored_table_labels.weight,
    stored_table_labels.to_share,
    stored_table_labels.undivided,
    stored_table_labels.asked
   FROM stored_table_labels
  WHERE (stored_table_labels.label <> ALL (ARRAY['stratum'::text, 'rank'::text]))
UNION ALL
 SELECT stored_list_labels.crawl,
    stored_list_labels.origin,
    stored_list_labels.host,
    stored_list_labels.label,
    NULL::text AS label_set,
    stored_list_labels.number,
    stored_list_labels.value,
    stored_list_labels.weight,
    false AS to_share,
    stored_list_labels.weight AS undivided,
    true AS asked
   FROM stored_list_labels
  WHERE (stored_list_labels.label <> ALL (ARRAY( SELECT stored_table_label_names.label
           FROM stored_table_label_names)))
UNION ALL
 SELECT rivals.crawl,
    rivals.origin,
    rivals.host,
    rivals.label,
    rivals.label_set,
    rivals.number,
    COALESCE(
        CASE
            WHEN (rivals.from_table AND (rivals.label = 'stratum'::text)) THEN ( SELECT (s.stratum COLLATE "default") AS stratum
               FROM stored_strata s
              WHERE ((s.crawl = rivals.crawl) AND (s.folded = fold_case(rivals.value))))
            ELSE NULL::text
        END, rivals.value) AS value,
    rivals.weight,
    rivals.to_share,
    rivals.undivided,
    rivals.asked
   FROM ( SELECT both_sources.crawl,
            both_sources.origin,
            both_sources.host,
            both_sources.label,
            both_sources.label_set,
            both_sources.number,
            both_sources.value,
            both_sources.weight,
            both_sources.to_share,
            both_sources.undivided,
            both_sources.asked,
            bool_or(((both_sources.label_set IS NOT NULL) AND (both_sources.value IS NOT NULL))) OVER (PARTITION BY both_sources.crawl, both_sources.origin, both_sources.host, both_sources.label) AS from_table
           FROM ( SELECT stored_table_labels.crawl,
                    stored_table_labels.origin,
                    stored_table_labels.host,
                    stored_table_labels.label,
                    stored_table_labels.label_set,
                    stored_table_labels.number,
                    stored_table_labels.value,
                    stored_table_labels.weight,
                    stored_table_labels.to_share,
                    stored_table_labels.undivided,
                    stored_table_labels.asked
                   FROM stored_table_labels
                  WHERE (stored_table_labels.label = ANY (ARRAY['stratum'::text, 'rank'::text]))
                UNION ALL
                 SELECT stored_list_labels.crawl,
                    stored_list_labels.origin,
                    stored_list_labels.host,
                    stored_list_labels.label,
                    NULL::text,
                    stored_list_labels.number,
                    stored_list_labels.value,
                    stored_list_labels.weight,
                    false,
                    stored_list_labels.weight,
                    true
                   FROM stored_list_labels
                  WHERE (stored_list_labels.label = ANY (ARRAY( SELECT stored_table_label_names.label
                           FROM stored_table_label_names)))) both_sources) rivals
  WHERE (rivals.from_table = (rivals.label_set IS NOT NULL));


CREATE VIEW label_rows AS
 SELECT shared.crawl,
    shared.origin,
    shared.host,
    shared.label_set,
    shared.number AS row_number,
    shared.label,
    shared.value,
    (shared.weight / (shared.sharers)::double precision) AS weight,
    shared.undivided AS number
   FROM ( SELECT stored_origin_labels.crawl,
            stored_origin_labels.origin,
            stored_origin_labels.host,
            stored_origin_labels.label,
            stored_origin_labels.label_set,
            stored_origin_labels.number,
            stored_origin_labels.value,
            stored_origin_labels.weight,
            stored_origin_labels.to_share,
            stored_origin_labels.undivided,
            stored_origin_labels.asked,
            count(*) OVER (PARTITION BY stored_origin_labels.crawl, stored_origin_labels.label, stored_origin_labels.label_set, stored_origin_labels.number) AS sharers
           FROM stored_origin_labels
          WHERE stored_origin_labels.to_share) shared
  WHERE shared.asked
UNION ALL
 SELECT stored_origin_labels.crawl,
    stored_origin_labels.origin,
    stored_origin_labels.host,
    stored_origin_labels.label_set,
    stored_origin_labels.number AS row_number,
    stored_origin_labels.label,
    stored_origin_labels.value,
    stored_origin_labels.weight,
    stored_origin_labels.undivided AS number
   FROM stored_origin_labels
  WHERE (NOT stored_origin_labels.to_share);


COMMENT ON VIEW label_rows IS 'One row for each origin asked and cell of a row of labels that it matches. Cells with the same origin, label_set and row_number stand in one row, such as a year and its visits';


COMMENT ON COLUMN label_rows.crawl IS 'The name of the crawl';


COMMENT ON COLUMN label_rows.origin IS 'Scheme, host and port as they were listed, whichever URL answered';


COMMENT ON COLUMN label_rows.host IS 'The host of the origin, in lower case and punycode';


COMMENT ON COLUMN label_rows.label_set IS 'The name of the table of labels; null for a stratum or rank from the crawl''s list';


COMMENT ON COLUMN label_rows.row_number IS 'Tells apart the rows of one set';


COMMENT ON COLUMN label_rows.label IS 'As in labels';


COMMENT ON COLUMN label_rows.value IS 'As in labels; null for an empty cell';


COMMENT ON COLUMN label_rows.weight IS 'The value as a number, divided among the origins of the crawl that the row matches, those in undrawn too; null if it is no number, negative or ambiguous';


COMMENT ON COLUMN label_rows.number IS 'The value as a number, undivided; null in the same cases';


CREATE VIEW labels AS
 SELECT label_rows.crawl,
    label_rows.origin,
    label_rows.label,
    label_rows.value,
    label_rows.host,
    sum(label_rows.weight) AS weight
   FROM label_rows
  WHERE (label_rows.value IS NOT NULL)
  GROUP BY label_rows.crawl, label_rows.origin, label_rows.label, label_rows.value, label_rows.host;


COMMENT ON VIEW labels IS 'One row for each origin asked and value that it has for a label. An origin has several values if it was listed in several strata, or its host in several rows';


COMMENT ON COLUMN labels.crawl IS 'The name of the crawl';


COMMENT ON COLUMN labels.origin IS 'Scheme, host and port as they were listed, whichever URL answered';


COMMENT ON COLUMN labels.label IS 'The name of a column of a table of labels, in lower case; or stratum or rank, from the crawl''s list unless a table gives the origin one';


COMMENT ON COLUMN labels.value IS 'The cell, in the commonest of the spellings that differ only in letter case. An empty cell gives no row';


COMMENT ON COLUMN labels.host IS 'The host of the origin, in lower case and punycode';


COMMENT ON COLUMN labels.weight IS 'The value as a number, divided among the origins of the crawl that its row matches, those in undrawn too; null if it is no number, negative or ambiguous';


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


CREATE TABLE stored_listings (
    pages integer NOT NULL,
    redirected integer NOT NULL,
    cut boolean NOT NULL,
    files_left boolean NOT NULL,
    files_failed boolean NOT NULL,
    crawl text NOT NULL COLLATE pg_catalog."C",
    origin text NOT NULL COLLATE pg_catalog."C",
    state text NOT NULL,
    closed jsonb,
    found jsonb,
    examples jsonb
);
ALTER TABLE ONLY stored_listings ALTER COLUMN closed SET STATISTICS 0;
ALTER TABLE ONLY stored_listings ALTER COLUMN found SET STATISTICS 0;
ALTER TABLE ONLY stored_listings ALTER COLUMN examples SET STATISTICS 0;


CREATE VIEW listings AS
 SELECT stored_listings.crawl,
    stored_listings.origin,
    stored_listings.state,
    stored_listings.pages,
    stored_listings.redirected,
    stored_listings.cut,
    stored_listings.files_left,
    stored_listings.files_failed,
    stored_listings.closed,
    stored_listings.found
   FROM stored_listings;


COMMENT ON VIEW listings IS 'One row for each origin in facts whose sitemaps were to be read';


COMMENT ON COLUMN listings.crawl IS 'The name of the crawl';


COMMENT ON COLUMN listings.origin IS 'Scheme, host and port as they were listed, whichever URL answered';


COMMENT ON COLUMN listings.state IS 'decided if it has pages with verdicts. Otherwise: undecided (it has pages, but its robots.txt is unknown or too costly), pending, closed (robots.txt keeps this crawler from a sitemap), failed (a sitemap or robots.txt could not be had or read), no_pages (the sitemaps that were read list none of its own) or no_sitemap';


COMMENT ON COLUMN listings.pages IS 'How many rows it has in pages';


COMMENT ON COLUMN listings.redirected IS 'How many of those are on another origin, such as the one that its robots.txt redirects to';


COMMENT ON COLUMN listings.cut IS 'As in pages';


COMMENT ON COLUMN listings.files_left IS 'Whether it has more sitemap files than were asked for';


COMMENT ON COLUMN listings.files_failed IS 'Whether some sitemap file was closed, could not be had, was too large or was malformed';


COMMENT ON COLUMN listings.closed IS 'An object with the number of pages that the groups of each named token disallow, for the function pages_closed_to; null unless the state is decided';


COMMENT ON COLUMN listings.found IS 'An object with the number of pages for each of its codes in page_findings; null likewise';


CREATE VIEW stored_stance_counts AS
 SELECT t.crawl,
    t.stratum,
    t.token,
    t.stance,
    t.n
   FROM (stored_stance_totals t
     JOIN stored_crawl_agents a ON (((a.crawl = t.crawl) AND (a.token = t.token) AND (NOT (a.fallback IS DISTINCT FROM t.fallback)))))
UNION ALL
 SELECT newer.crawl,
    t.stratum,
    t.token,
    t.stance,
    t.n
   FROM (( SELECT c.name AS crawl,
            array_agg(a.token) AS tokens
           FROM (stored_crawls c
             JOIN stored_crawl_agents a ON ((a.crawl = c.name)))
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
             JOIN stored_crawl_agents USING (crawl, token))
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
           FROM ((stored_crawl_agents a
             CROSS JOIN LATERAL ( VALUES ('*'::text,1), (a.token,'-1'::integer)) counted(token, sign))
             JOIN stored_token_totals t ON (((t.crawl = a.crawl) AND (t.token = counted.token))))) s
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


CREATE TABLE stored_profiles (
    profile bigint NOT NULL,
    status integer,
    crawl text NOT NULL COLLATE pg_catalog."C",
    outcome text NOT NULL,
    failure text,
    challenge text,
    generators text[],
    signals text[],
    findings text[] NOT NULL,
    finding_classes text[] NOT NULL,
    library_causes text[] NOT NULL,
    measures text[] NOT NULL,
    amounts integer[] NOT NULL,
    stances jsonb NOT NULL,
    classes jsonb,
    documents text[] DEFAULT '{}'::text[] NOT NULL,
    answered text[] DEFAULT '{}'::text[] NOT NULL,
    verdicts jsonb,
    opt_outs jsonb
)
WITH (toast_tuple_target='8160');
ALTER TABLE ONLY stored_profiles ALTER COLUMN amounts SET STATISTICS 0;
ALTER TABLE ONLY stored_profiles ALTER COLUMN stances SET COMPRESSION lz4;
ALTER TABLE ONLY stored_profiles ALTER COLUMN classes SET STATISTICS 0;


CREATE VIEW profiles AS
 SELECT stored_profiles.crawl,
    stored_profiles.profile,
    stored_profiles.outcome,
    stored_profiles.status,
    stored_profiles.failure,
    stored_profiles.challenge,
    stored_profiles.stances,
    stored_profiles.classes,
    stored_profiles.generators,
    stored_profiles.signals,
    stored_profiles.findings,
    stored_profiles.finding_classes,
    stored_profiles.measures,
    stored_profiles.amounts,
    stored_profiles.library_causes,
    stored_profiles.documents,
    stored_profiles.answered,
    stored_profiles.opt_outs
   FROM stored_profiles;


COMMENT ON VIEW profiles IS 'One row for each distinct result of analysis in a crawl, whichever origins have it';


COMMENT ON COLUMN profiles.crawl IS 'The name of the crawl';


COMMENT ON COLUMN profiles.profile IS 'Its key, as in facts';


COMMENT ON COLUMN profiles.outcome IS 'As in fetches';


COMMENT ON COLUMN profiles.status IS 'As in fetches';


COMMENT ON COLUMN profiles.failure IS 'As in fetches';


COMMENT ON COLUMN profiles.challenge IS 'As in fetches';


COMMENT ON COLUMN profiles.stances IS 'As in origins';


COMMENT ON COLUMN profiles.classes IS 'An object with the class of each token, as in tokens; null without a file';


COMMENT ON COLUMN profiles.generators IS 'As in files; null without a file';


COMMENT ON COLUMN profiles.signals IS 'As in origins';


COMMENT ON COLUMN profiles.findings IS 'The codes of its findings';


COMMENT ON COLUMN profiles.finding_classes IS 'The class of each of those; information only if the code has no other class here';


COMMENT ON COLUMN profiles.measures IS 'The measures that each of its origins adds to, but for those of access and stance';


COMMENT ON COLUMN profiles.amounts IS 'What each origin adds to each of those: 12 beside rules, for a file with 12 rules';


COMMENT ON COLUMN profiles.library_causes IS 'Its rows of library_disagreements that need no odd path, each as dialect:direction:cause';


COMMENT ON COLUMN profiles.documents IS 'Its rows of documents and pending_documents, each as kind:outcome. The outcome is disallowed if robots.txt closed the document, and pending if it is yet to be asked for';


COMMENT ON COLUMN profiles.answered IS 'The kinds of document that can state a use, and that were read or shown not to be there';


COMMENT ON COLUMN profiles.opt_outs IS 'What its signals come to, for the function opt_out_of; null if they state nothing';


CREATE VIEW operator_stances AS
 SELECT facts.crawl,
    facts.origin,
    facts.host,
    strictest.operator,
    strictest.stance,
    strictest.via,
    strictest.only_retired
   FROM (facts
     JOIN ( SELECT DISTINCT ON (profiles.crawl, profiles.profile, stored_crawl_agents.operator) profiles.crawl,
            profiles.profile,
            stored_crawl_agents.operator,
            stance_of.stance,
            stance_of.via,
            bool_and(stored_crawl_agents.retired) OVER (PARTITION BY profiles.crawl, profiles.profile, stored_crawl_agents.operator, stance_of.stance) AS only_retired
           FROM (profiles
             JOIN stored_crawl_agents USING (crawl)),
            LATERAL stance_of(profiles.stances, stored_crawl_agents.token, stored_crawl_agents.fallback) stance_of(stance, via)
          WHERE ((stored_crawl_agents.purpose = 'training'::text) AND (stored_crawl_agents.operator <> ''::text))
          ORDER BY profiles.crawl, profiles.profile, stored_crawl_agents.operator, (array_position('{blocked,unknown,closed_by_default,partial}'::text[], stance_of.stance)), (stance_of.via <> 'named'::text), stance_of.via) strictest USING (crawl, profile));


COMMENT ON VIEW operator_stances IS 'One row for each origin in facts and operator that has a training crawler, retired or not';


COMMENT ON COLUMN operator_stances.crawl IS 'The name of the crawl';


COMMENT ON COLUMN operator_stances.origin IS 'Scheme, host and port as they were listed, whichever URL answered';


COMMENT ON COLUMN operator_stances.host IS 'The host of the origin, in lower case and punycode';


COMMENT ON COLUMN operator_stances.operator IS 'As in agents';


COMMENT ON COLUMN operator_stances.stance IS 'The strictest of the origin''s stances towards those crawlers: blocked, then closed_by_default, partial and open';


COMMENT ON COLUMN operator_stances.via IS 'As in stances; named if any crawler with that stance is named';


COMMENT ON COLUMN operator_stances.only_retired IS 'Whether all the crawlers with that stance are retired';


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


COMMENT ON VIEW origins IS 'One row for each origin asked in an analyzed crawl, with its results as JSON. To count a large crawl, facts and profiles are quicker';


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


CREATE VIEW page_findings AS
 SELECT stored_listings.crawl,
    stored_listings.origin,
    e.code,
    ((stored_listings.found -> e.code))::integer AS pages,
    e.url,
    e.agent,
    e.line
   FROM stored_listings,
    LATERAL jsonb_to_recordset(stored_listings.examples) e(code text, url text, agent text, line integer);


COMMENT ON VIEW page_findings IS 'One row for each origin and thing that holds for some of its kept pages, with one of them as an example';


COMMENT ON COLUMN page_findings.crawl IS 'The name of the crawl';


COMMENT ON COLUMN page_findings.origin IS 'Scheme, host and port as they were listed, whichever URL answered';


COMMENT ON COLUMN page_findings.code IS 'closed_to_unnamed, closed_to_search, letter_case, escaped_delimiter, escape_spelling, or library:DIALECT: and then fetches, stays_out or fails';


COMMENT ON COLUMN page_findings.pages IS 'How many pages it holds for';


COMMENT ON COLUMN page_findings.url IS 'The example';


COMMENT ON COLUMN page_findings.agent IS 'A token for which it holds there, or *';


COMMENT ON COLUMN page_findings.line IS 'The line of the Disallow in question, or the one at which the library fails';


CREATE VIEW page_losses AS
 SELECT stored_listings.crawl,
    stored_listings.origin,
    stored_agents.token AS agent,
    stored_listings.pages,
    pages_closed_to.lost,
    pages_closed_to.via
   FROM ((stored_listings
     CROSS JOIN stored_agents)
     CROSS JOIN LATERAL pages_closed_to(stored_listings.closed, stored_agents.token, stored_agents.fallback) pages_closed_to(lost, via))
  WHERE (stored_listings.state = 'decided'::text);


COMMENT ON VIEW page_losses IS 'One row for each known crawler and origin whose pages were decided';


COMMENT ON COLUMN page_losses.crawl IS 'The name of the crawl';


COMMENT ON COLUMN page_losses.origin IS 'Scheme, host and port as they were listed, whichever URL answered';


COMMENT ON COLUMN page_losses.agent IS 'The token of the crawler';


COMMENT ON COLUMN page_losses.pages IS 'As in listings';


COMMENT ON COLUMN page_losses.lost IS 'How many of them it may not fetch';


COMMENT ON COLUMN page_losses.via IS 'As in stances';


CREATE TABLE stored_pages (
    crawl text NOT NULL COLLATE pg_catalog."C",
    origin text NOT NULL COLLATE pg_catalog."C",
    cut boolean NOT NULL,
    urls text[] NOT NULL
);
ALTER TABLE ONLY stored_pages ALTER COLUMN urls SET STATISTICS 0;
ALTER TABLE ONLY stored_pages ALTER COLUMN urls SET COMPRESSION lz4;


CREATE VIEW pages AS
 SELECT stored_pages.crawl,
    stored_pages.origin,
    url.url,
    stored_pages.cut
   FROM stored_pages,
    LATERAL unnest(stored_pages.urls) url(url);


COMMENT ON VIEW pages IS 'One row for each page that was kept from an origin''s sitemaps';


COMMENT ON COLUMN pages.crawl IS 'The name of the crawl';


COMMENT ON COLUMN pages.origin IS 'Scheme, host and port as they were listed, whichever URL answered';


COMMENT ON COLUMN pages.url IS 'With its path as the sitemap spells it';


COMMENT ON COLUMN pages.cut IS 'Whether the sitemaps that were read list more pages than were kept, so that these are a sample';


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


CREATE TABLE stored_visits (
    crawl text NOT NULL COLLATE pg_catalog."C",
    "position" bigint NOT NULL,
    finished integer NOT NULL,
    origin text NOT NULL COLLATE pg_catalog."C",
    pending jsonb NOT NULL
);


CREATE VIEW pending_documents AS
 SELECT stored_visits.crawl,
    stored_visits.origin,
    ref.kind,
    ref.url
   FROM stored_visits,
    LATERAL jsonb_to_recordset(stored_visits.pending) ref(kind text, url text);


COMMENT ON VIEW pending_documents IS 'One row for each document that an unfinished crawl knows of and has yet to ask for';


COMMENT ON COLUMN pending_documents.crawl IS 'The name of the crawl';


COMMENT ON COLUMN pending_documents.origin IS 'Scheme, host and port as they were listed, whichever URL answered';


COMMENT ON COLUMN pending_documents.kind IS 'As in documents';


COMMENT ON COLUMN pending_documents.url IS 'As in documents';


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


COMMENT ON COLUMN retries.cause IS 'resolver (it failed or was silent), network (the crawler''s was down), throttled (429, or 503 with Retry-After), connection (one that failed or timed out) or replaced (by crawl retry)';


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
    group_number integer NOT NULL,
    kind text NOT NULL,
    probe text NOT NULL,
    effect text NOT NULL,
    reason text,
    witness_agent text,
    lines integer[] NOT NULL,
    patterns text[] NOT NULL,
    witnesses text[],
    patterns_bytes bytea[]
);
ALTER TABLE ONLY stored_rules ALTER COLUMN audit_id SET (n_distinct=-0.1);
ALTER TABLE ONLY stored_rules ALTER COLUMN lines SET STATISTICS 0;
ALTER TABLE ONLY stored_rules ALTER COLUMN lines SET COMPRESSION lz4;
ALTER TABLE ONLY stored_rules ALTER COLUMN patterns SET STATISTICS 0;
ALTER TABLE ONLY stored_rules ALTER COLUMN patterns SET COMPRESSION lz4;
ALTER TABLE ONLY stored_rules ALTER COLUMN witnesses SET STATISTICS 0;
ALTER TABLE ONLY stored_rules ALTER COLUMN witnesses SET COMPRESSION lz4;
ALTER TABLE ONLY stored_rules ALTER COLUMN patterns_bytes SET STATISTICS 0;
ALTER TABLE ONLY stored_rules ALTER COLUMN patterns_bytes SET COMPRESSION lz4;


CREATE VIEW rules AS
 SELECT stored_files.crawl,
    stored_files.origin,
    stored_files.host,
    each_rule.line,
    r.kind,
    each_rule.pattern,
    COALESCE(each_rule.pattern_bytes, convert_to(each_rule.pattern, 'UTF8'::name)) AS pattern_bytes,
    COALESCE(g.cut_agents, g.agents) AS agents,
    r.probe,
    r.effect,
    r.reason,
    each_rule.witness,
    r.witness_agent,
    r.group_number,
    (g.cut_agents IS NOT NULL) AS agents_cut
   FROM ((stored_files
     JOIN stored_rules r USING (audit_id))
     LEFT JOIN stored_groups g ON (((g.audit_id = (r.audit_id + 0)) AND (g.group_number = r.group_number)))),
    LATERAL ( SELECT unnest(r.lines) AS line,
            unnest(r.patterns) AS pattern,
            unnest(r.witnesses) AS witness,
            unnest(r.patterns_bytes) AS pattern_bytes) each_rule;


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


CREATE VIEW samples AS
 SELECT c.name AS crawl,
    ((c.sample ->> 'size'::text))::bigint AS size,
    (c.sample ? 'per_stratum'::text) AS per_stratum,
    (c.sample ->> 'seed'::text) AS seed,
    (s.place)::integer AS place,
    NULLIF(s.name, ''::text) AS stratum,
    s.listed,
    s.drawn,
    ((s.listed)::double precision / (s.drawn)::double precision) AS weight
   FROM stored_crawls c,
    LATERAL ROWS FROM(jsonb_to_recordset((c.sample -> 'strata'::text)) AS (name text, listed bigint, drawn bigint)) WITH ORDINALITY s(name, listed, drawn, place);


COMMENT ON VIEW samples IS 'One row for each part of a list that a sample was drawn from: each stratum with --per-stratum, and otherwise the whole list';


COMMENT ON COLUMN samples.crawl IS 'The name of the crawl';


COMMENT ON COLUMN samples.size IS 'The N of --sample';


COMMENT ON COLUMN samples.per_stratum IS 'Whether N origins were drawn from each stratum';


COMMENT ON COLUMN samples.seed IS 'The seed of the draw';


COMMENT ON COLUMN samples.place IS 'The part''s number, from 1. An origin with several strata belongs to the first of them';


COMMENT ON COLUMN samples.stratum IS 'The stratum. Null for the origins without one, or for the whole list';


COMMENT ON COLUMN samples.listed IS 'How many distinct origins of the list belong to this part';


COMMENT ON COLUMN samples.drawn IS 'How many of those were drawn';


COMMENT ON COLUMN samples.weight IS 'How many origins of the list each drawn one stands for';


CREATE VIEW stances AS
 SELECT t.crawl,
    t.origin,
    t.host,
    a.token AS agent,
    s.stance,
    s.via
   FROM ((origins t
     JOIN stored_crawl_agents a USING (crawl))
     CROSS JOIN LATERAL stance_of(t.stances, a.token, a.fallback) s(stance, via));


COMMENT ON VIEW stances IS 'One row for each origin asked and known crawler. A crawl has none until version 2 or later of the analyzer has analyzed it';


COMMENT ON COLUMN stances.crawl IS 'The name of the crawl';


COMMENT ON COLUMN stances.origin IS 'Scheme, host and port as they were listed, whichever URL answered';


COMMENT ON COLUMN stances.host IS 'The host of the origin, in lower case and punycode';


COMMENT ON COLUMN stances.agent IS 'The token of the crawler';


COMMENT ON COLUMN stances.stance IS 'blocked, closed_by_default, partial, open, no_file or unknown. Null for a file fetched since the crawl was analyzed';


COMMENT ON COLUMN stances.via IS 'Which groups the crawler reads: named, fallback, wildcard or none';


CREATE TABLE stored_statements (
    statement_set integer NOT NULL,
    line integer,
    crawl text NOT NULL COLLATE pg_catalog."C",
    signal text NOT NULL,
    source_url text,
    agent text,
    pattern text,
    use text NOT NULL,
    verdict text NOT NULL,
    cause text,
    text text NOT NULL
);


CREATE VIEW statements AS
 SELECT f.crawl,
    f.origin,
    f.host,
    stored_statements.signal,
    COALESCE(stored_statements.source_url, stored_fetches.final_url, (COALESCE(stored_fetches.answered, f.origin) || '/robots.txt'::text)) AS source_url,
    stored_statements.line,
    stored_statements.agent,
    stored_statements.pattern,
    stored_statements.use,
    stored_statements.verdict,
    stored_statements.cause,
    stored_statements.text
   FROM ((stored_facts f
     JOIN stored_statements USING (crawl, statement_set))
     JOIN stored_fetches USING (crawl, origin));


COMMENT ON VIEW statements IS 'One row for each thing that a line, tag or header of an origin in facts says of one use, to one crawler. At most 2,000 are kept for an origin and signal';


COMMENT ON COLUMN statements.crawl IS 'The name of the crawl';


COMMENT ON COLUMN statements.origin IS 'Scheme, host and port as they were listed, whichever URL answered';


COMMENT ON COLUMN statements.host IS 'The host of the origin, in lower case and punycode';


COMMENT ON COLUMN statements.signal IS 'content_signal, content_usage, rsl, notice, tdmrep, robots_tag, ai_txt or trust_txt';


COMMENT ON COLUMN statements.source_url IS 'The URL of the document, or of the answer that had the header';


COMMENT ON COLUMN statements.line IS 'The line in that document, counted from 1; null for a header';


COMMENT ON COLUMN statements.agent IS 'The token that it is for: * for crawlers that its file does not name, and null for all. A crawler that misses a line meant for it has an unclear row';


COMMENT ON COLUMN statements.pattern IS 'The paths that it covers, written as in robots.txt; null for all';


COMMENT ON COLUMN statements.use IS 'training, ai_input or search';


COMMENT ON COLUMN statements.verdict IS 'reserved, unclear or permitted. Another statement may override it';


COMMENT ON COLUMN statements.cause IS 'Why it is unclear, as the code of a finding; otherwise null';


COMMENT ON COLUMN statements.text IS 'The line, tag or header, up to 1,000 bytes';


ALTER TABLE stored_audits ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME stored_audits_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


CREATE TABLE stored_bundled_tokens (
    token text NOT NULL COLLATE pg_catalog."C"
);


CREATE TABLE stored_copied_cells (
    copy integer NOT NULL,
    row_number integer,
    origin text NOT NULL COLLATE pg_catalog."C",
    label_set text COLLATE pg_catalog."C",
    value text,
    weight numeric,
    number double precision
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


CREATE TABLE stored_figures (
    id bigint NOT NULL,
    key text NOT NULL COLLATE pg_catalog."C",
    crawls text[] NOT NULL COLLATE pg_catalog."C",
    rows text NOT NULL
);
ALTER TABLE ONLY stored_figures ALTER COLUMN rows SET STATISTICS 0;


ALTER TABLE stored_figures ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME stored_figures_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


CREATE TABLE stored_label_copies (
    id integer NOT NULL,
    crawl text NOT NULL COLLATE pg_catalog."C",
    label text NOT NULL COLLATE pg_catalog."C",
    revision text NOT NULL
);


ALTER TABLE stored_label_copies ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME stored_label_copies_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


CREATE VIEW stored_label_names AS
 SELECT stored_table_label_names.label
   FROM stored_table_label_names
UNION
 SELECT "*VALUES*".column1 AS label
   FROM (VALUES ('rank'::text), ('stratum'::text)) "*VALUES*";


CREATE VIEW stored_label_revisions AS
 SELECT c.name AS crawl,
    l.label,
    concat_ws(' '::text, c.revision, ARRAY( SELECT stored_label_sets.id
           FROM stored_label_sets
          WHERE (l.label = ANY (stored_label_sets.labels))
          ORDER BY stored_label_sets.id), (EXISTS ( SELECT
           FROM stored_restored_labels r
          WHERE ((r.crawl = c.name) AND (r.label = l.label))))) AS revision
   FROM stored_crawls c,
    ( SELECT DISTINCT stored_table_label_names.label
           FROM stored_table_label_names) l
  WHERE (c.revision IS NOT NULL);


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
    options jsonb NOT NULL,
    sample jsonb
);


CREATE TABLE stored_verdict_lists (
    id integer NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    crawl text NOT NULL COLLATE pg_catalog."C",
    dialect text NOT NULL,
    match text NOT NULL,
    agents text[] NOT NULL COLLATE pg_catalog."C",
    urls bigint DEFAULT 0 NOT NULL,
    saved_at timestamp with time zone DEFAULT now() NOT NULL,
    uses text[] DEFAULT '{}'::text[] NOT NULL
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
    lines integer[] NOT NULL,
    use_verdicts bytea,
    statements jsonb
);
ALTER TABLE ONLY stored_verdicts ALTER COLUMN url SET STATISTICS 0;
ALTER TABLE ONLY stored_verdicts ALTER COLUMN lines SET STATISTICS 0;
ALTER TABLE ONLY stored_verdicts ALTER COLUMN statements SET STATISTICS 0;


CREATE VIEW strata AS
 SELECT stored_fetches.crawl,
    stored_fetches.origin,
    stratum.stratum
   FROM stored_fetches,
    LATERAL unnest(stored_fetches.strata) stratum(stratum);


COMMENT ON VIEW strata IS 'One row for each origin asked and stratum that it was listed in';


COMMENT ON COLUMN strata.crawl IS 'The name of the crawl';


COMMENT ON COLUMN strata.origin IS 'Scheme, host and port as they were listed, whichever URL answered';


COMMENT ON COLUMN strata.stratum IS 'A group of origins, in the commonest of the list''s spellings that differ only in letter case';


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


CREATE VIEW undrawn AS
 SELECT stored_undrawn.crawl,
    stored_undrawn.origin,
    stored_undrawn.host,
    stored_undrawn.domain
   FROM stored_undrawn
  WHERE (stored_undrawn.crawl IS NOT NULL);


COMMENT ON VIEW undrawn IS 'One row for each origin of a sample''s list that was not drawn, and whose host ends in the same two labels as a drawn one. A row of labels can match both, and its weight is then divided among them all';


COMMENT ON COLUMN undrawn.crawl IS 'The name of the crawl';


COMMENT ON COLUMN undrawn.origin IS 'Scheme, host and port as they were listed, whichever URL answered';


COMMENT ON COLUMN undrawn.host IS 'The host of the origin, in lower case and punycode';


COMMENT ON COLUMN undrawn.domain IS 'The registrable domain';


CREATE VIEW usage AS
 SELECT stored_facts.crawl,
    stored_facts.origin,
    stored_facts.host,
    uses.use,
        CASE
            WHEN (stored_profiles.verdicts IS NOT NULL) THEN COALESCE(((stored_profiles.verdicts -> uses.use) ->> 'verdict'::text), 'unstated'::text)
            ELSE NULL::text
        END AS verdict,
        CASE
            WHEN (stored_profiles.verdicts ? uses.use) THEN ARRAY( SELECT jsonb_array_elements_text(((stored_profiles.verdicts -> uses.use) -> 'signals'::text)) AS jsonb_array_elements_text)
            ELSE '{}'::text[]
        END AS signals
   FROM (stored_facts
     JOIN stored_profiles USING (crawl, profile)),
    ( VALUES ('training'::text), ('ai_input'::text), ('search'::text)) uses(use);


COMMENT ON VIEW usage IS 'One row for each origin in facts and use, with the verdict on / for a crawler that the site does not name. It rests on the documents that the crawl asked for';


COMMENT ON COLUMN usage.crawl IS 'The name of the crawl';


COMMENT ON COLUMN usage.origin IS 'Scheme, host and port as they were listed, whichever URL answered';


COMMENT ON COLUMN usage.host IS 'The host of the origin, in lower case and punycode';


COMMENT ON COLUMN usage.use IS 'As in statements';


COMMENT ON COLUMN usage.verdict IS 'reserved, unclear, permitted or unstated, which is no consent. Null if nothing could be read: the stances are unknown, no other document that can state a use was read, and no header states one';


COMMENT ON COLUMN usage.signals IS 'The signals that say anything of it';


CREATE VIEW verdict_lists AS
 SELECT stored_verdict_lists.name AS list,
    stored_verdict_lists.crawl,
    stored_verdict_lists.urls,
    stored_verdict_lists.agents,
    stored_verdict_lists.dialect,
    stored_verdict_lists.match,
    stored_verdict_lists.saved_at,
    stored_verdict_lists.uses
   FROM stored_verdict_lists;


COMMENT ON VIEW verdict_lists IS 'One row for each list of verdicts that was saved for a crawl';


COMMENT ON COLUMN verdict_lists.list IS 'The name that it was saved under';


COMMENT ON COLUMN verdict_lists.crawl IS 'The name of the crawl';


COMMENT ON COLUMN verdict_lists.urls IS 'The rows that were decided';


COMMENT ON COLUMN verdict_lists.agents IS 'The tokens of the crawlers';


COMMENT ON COLUMN verdict_lists.dialect IS 'How the files were read';


COMMENT ON COLUMN verdict_lists.match IS 'origin, host or site: which other origin could stand in for a URL''s own';


COMMENT ON COLUMN verdict_lists.saved_at IS 'When the verdicts were made. They do not follow later changes to the crawl';


COMMENT ON COLUMN verdict_lists.uses IS 'The uses that were asked about';


CREATE VIEW verdict_statements AS
 SELECT l.name AS list,
    l.crawl,
    v."position",
    v.url,
    v.origin,
    s.use,
    s.verdict,
    s.signal,
    s.source_url,
    s.line,
    s.text
   FROM (stored_verdict_lists l
     JOIN stored_verdicts v ON ((v.list_id = l.id))),
    LATERAL jsonb_to_recordset(v.statements) s(use text, verdict text, signal text, source_url text, line integer, text text);


COMMENT ON VIEW verdict_statements IS 'One row for each saved URL and use of which its site says anything, with the statement that decided';


COMMENT ON COLUMN verdict_statements.list IS 'As in verdicts';


COMMENT ON COLUMN verdict_statements.crawl IS 'The name of the crawl';


COMMENT ON COLUMN verdict_statements."position" IS 'As in verdicts';


COMMENT ON COLUMN verdict_statements.url IS 'As in verdicts';


COMMENT ON COLUMN verdict_statements.origin IS 'As in verdicts';


COMMENT ON COLUMN verdict_statements.use IS 'training, ai_input or search';


COMMENT ON COLUMN verdict_statements.verdict IS 'The strictest over the list''s crawlers: reserved, unclear or permitted';


COMMENT ON COLUMN verdict_statements.signal IS 'The signal that decided, such as content_signal';


COMMENT ON COLUMN verdict_statements.source_url IS 'The URL of its document, or of the answer that had the header';


COMMENT ON COLUMN verdict_statements.line IS 'The line in that document, counted from 1; null for a header';


COMMENT ON COLUMN verdict_statements.text IS 'The start of the line, tag or header';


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
    v.weight,
    u.words[(1 + get_byte(v.use_verdicts, (u.before + array_position(l.uses, 'training'::text))))] AS training,
    u.words[(1 + get_byte(v.use_verdicts, (u.before + array_position(l.uses, 'ai_input'::text))))] AS ai_input,
    u.words[(1 + get_byte(v.use_verdicts, (u.before + array_position(l.uses, 'search'::text))))] AS search
   FROM ((((stored_verdict_lists l
     CROSS JOIN LATERAL unnest(l.agents) WITH ORDINALITY a(agent, place))
     CROSS JOIN LATERAL ( SELECT ((((a.place)::integer - 1) * cardinality(l.uses)) - 1) AS "?column?",
            ARRAY['unstated'::text, 'permitted'::text, 'unclear'::text, 'reserved'::text, 'unknown'::text] AS "array") u(before, words))
     JOIN stored_verdicts v ON ((v.list_id = l.id)))
     LEFT JOIN ( VALUES (0,'allow'::text,'named'::text,NULL::text), (1,'allow'::text,'fallback'::text,NULL::text), (2,'allow'::text,'wildcard'::text,NULL::text), (3,'allow'::text,'none'::text,NULL::text), (4,'allow'::text,'none'::text,'no_file'::text), (5,'disallow'::text,'named'::text,NULL::text), (6,'disallow'::text,'fallback'::text,NULL::text), (7,'disallow'::text,'wildcard'::text,NULL::text), (8,'unknown'::text,'none'::text,'no_url'::text), (9,'unknown'::text,'none'::text,'not_in_crawl'::text), (10,'unknown'::text,'none'::text,'no_answer'::text), (11,'unknown'::text,'none'::text,'stray_text'::text), (12,'unknown'::text,'none'::text,'library_error'::text)) g(ground, verdict, via, reason) ON ((g.ground = get_byte(v.grounds, ((a.place)::integer - 1)))));


COMMENT ON VIEW verdicts IS 'One row for each saved URL and crawler';


COMMENT ON COLUMN verdicts.list IS 'The name that it was saved under';


COMMENT ON COLUMN verdicts.crawl IS 'The name of the crawl';


COMMENT ON COLUMN verdicts.url IS 'The URL as it was given';


COMMENT ON COLUMN verdicts.origin IS 'Scheme, host and port as they were listed, whichever URL answered';


COMMENT ON COLUMN verdicts.agent IS 'The token of the crawler';


COMMENT ON COLUMN verdicts.verdict IS 'allow, disallow or unknown';


COMMENT ON COLUMN verdicts.via IS 'Which groups the crawler reads: named, fallback, wildcard or none';


COMMENT ON COLUMN verdicts.line IS 'The line in the file, counted from 1';


COMMENT ON COLUMN verdicts.reason IS 'Why no file was read: no_file, no_url, not_in_crawl, no_answer, stray_text or library_error; null if one was';


COMMENT ON COLUMN verdicts."position" IS 'The place of the URL in the input, counted from 1';


COMMENT ON COLUMN verdicts.weight IS 'Its value in the column of weights, or 1';


COMMENT ON COLUMN verdicts.training IS 'reserved, unclear, permitted or unstated for this crawler; unknown if no answer came from the origin, and null if the use was not asked about';


COMMENT ON COLUMN verdicts.ai_input IS 'Likewise';


COMMENT ON COLUMN verdicts.search IS 'Likewise';


ALTER TABLE ONLY river_job ALTER COLUMN id SET DEFAULT nextval('river_job_id_seq'::regclass);


ALTER TABLE ONLY river_notification ALTER COLUMN id SET DEFAULT nextval('river_notification_id_seq'::regclass);


INSERT INTO river_job VALUES (1, 'available', 0, 10000, NULL, '2027-01-01 01:18:10.132138+00', NULL, '2027-01-01 01:18:10.132138+00', 1, '{"last": 2, "crawl": "queued", "first": 1, "crawl_id": 3}', NULL, NULL, 'batch', '{}', 'batch', '{}', NULL, NULL);


INSERT INTO river_migration VALUES ('main', 1, '2027-01-01 01:18:08.740327+00');
INSERT INTO river_migration VALUES ('main', 2, '2027-01-01 01:18:08.750103+00');
INSERT INTO river_migration VALUES ('main', 3, '2027-01-01 01:18:08.776391+00');
INSERT INTO river_migration VALUES ('main', 4, '2027-01-01 01:18:08.777962+00');
INSERT INTO river_migration VALUES ('main', 5, '2027-01-01 01:18:08.787113+00');
INSERT INTO river_migration VALUES ('main', 6, '2027-01-01 01:18:08.810862+00');
INSERT INTO river_migration VALUES ('main', 7, '2027-01-01 01:18:08.81669+00');
INSERT INTO river_migration VALUES ('main', 8, '2027-01-01 01:18:08.832406+00');


INSERT INTO stored_agents VALUES ('ai2bot', 'AI2Bot', 'Ai2', 'training', true, false, NULL, NULL);
INSERT INTO stored_agents VALUES ('ai2bot-dolma', 'Ai2Bot-Dolma', 'Ai2', 'training', true, false, NULL, NULL);
INSERT INTO stored_agents VALUES ('amazonbot', 'Amazonbot', 'Amazon', 'training', true, false, NULL, NULL);
INSERT INTO stored_agents VALUES ('amzn-searchbot', 'Amzn-SearchBot', 'Amazon', 'search', true, false, NULL, NULL);
INSERT INTO stored_agents VALUES ('amzn-user', 'Amzn-User', 'Amazon', 'user-triggered', true, false, NULL, NULL);
INSERT INTO stored_agents VALUES ('anthropic-ai', 'anthropic-ai', 'Anthropic', 'training', true, true, 'claudebot', NULL);
INSERT INTO stored_agents VALUES ('applebot', 'Applebot', 'Apple', 'search', false, false, NULL, 'googlebot');
INSERT INTO stored_agents VALUES ('applebot-extended', 'Applebot-Extended', 'Apple', 'training', true, false, NULL, NULL);
INSERT INTO stored_agents VALUES ('archive.org_bot', 'archive.org_bot', 'Internet Archive', 'other', false, false, NULL, NULL);
INSERT INTO stored_agents VALUES ('azureai-searchbot', 'AzureAI-SearchBot', 'Microsoft', 'search', true, false, NULL, NULL);
INSERT INTO stored_agents VALUES ('baiduspider', 'Baiduspider', 'Baidu', 'search', false, false, NULL, NULL);
INSERT INTO stored_agents VALUES ('bedrockbot', 'bedrockbot', 'Amazon', 'other', true, false, NULL, NULL);
INSERT INTO stored_agents VALUES ('bingbot', 'Bingbot', 'Microsoft', 'search', false, false, NULL, NULL);
INSERT INTO stored_agents VALUES ('bravebot', 'Bravebot', 'Brave', 'search', true, false, NULL, NULL);
INSERT INTO stored_agents VALUES ('bytespider', 'Bytespider', 'ByteDance', 'training', true, false, NULL, NULL);
INSERT INTO stored_agents VALUES ('ccbot', 'CCBot', 'Common Crawl', 'training', true, false, NULL, NULL);
INSERT INTO stored_agents VALUES ('chatgpt-user', 'ChatGPT-User', 'OpenAI', 'user-triggered', true, false, NULL, NULL);
INSERT INTO stored_agents VALUES ('claude-searchbot', 'Claude-SearchBot', 'Anthropic', 'search', true, false, NULL, NULL);
INSERT INTO stored_agents VALUES ('claude-user', 'Claude-User', 'Anthropic', 'user-triggered', true, false, NULL, NULL);
INSERT INTO stored_agents VALUES ('claude-web', 'Claude-Web', 'Anthropic', 'other', true, true, 'claudebot', NULL);
INSERT INTO stored_agents VALUES ('claudebot', 'ClaudeBot', 'Anthropic', 'training', true, false, NULL, NULL);
INSERT INTO stored_agents VALUES ('cloudflare-autorag', 'Cloudflare-AutoRAG', 'Cloudflare', 'other', true, false, NULL, NULL);
INSERT INTO stored_agents VALUES ('cloudflarebrowserrenderingcrawler', 'CloudflareBrowserRenderingCrawler', 'Cloudflare', 'other', true, false, NULL, NULL);
INSERT INTO stored_agents VALUES ('coccocbot-web', 'coccocbot-web', 'Coc Coc', 'search', false, false, NULL, NULL);
INSERT INTO stored_agents VALUES ('cohere-ai', 'cohere-ai', 'Cohere', 'user-triggered', true, false, NULL, NULL);
INSERT INTO stored_agents VALUES ('cohere-training-data-crawler', 'cohere-training-data-crawler', 'Cohere', 'training', true, false, NULL, NULL);
INSERT INTO stored_agents VALUES ('cotoyogi', 'Cotoyogi', 'ROIS', 'training', true, false, NULL, NULL);
INSERT INTO stored_agents VALUES ('deepseekbot', 'DeepSeekBot', 'DeepSeek', 'training', true, false, NULL, NULL);
INSERT INTO stored_agents VALUES ('diffbot', 'Diffbot', 'Diffbot', 'other', true, false, NULL, NULL);
INSERT INTO stored_agents VALUES ('duckassistbot', 'DuckAssistBot', 'DuckDuckGo', 'search', true, false, NULL, NULL);
INSERT INTO stored_agents VALUES ('duckduckbot', 'DuckDuckBot', 'DuckDuckGo', 'search', false, false, NULL, NULL);
INSERT INTO stored_agents VALUES ('exasearchbot', 'ExaSearchBot', 'Exa', 'search', true, false, NULL, NULL);
INSERT INTO stored_agents VALUES ('facebookbot', 'FacebookBot', 'Meta', 'training', true, false, NULL, NULL);
INSERT INTO stored_agents VALUES ('facebookexternalhit', 'facebookexternalhit', 'Meta', 'other', false, false, NULL, NULL);
INSERT INTO stored_agents VALUES ('firecrawlagent', 'FirecrawlAgent', 'Firecrawl', 'other', true, false, NULL, NULL);
INSERT INTO stored_agents VALUES ('gemini-deep-research', 'Gemini-Deep-Research', 'Google', 'user-triggered', true, false, NULL, NULL);
INSERT INTO stored_agents VALUES ('google-agent', 'Google-Agent', 'Google', 'user-triggered', true, false, NULL, NULL);
INSERT INTO stored_agents VALUES ('google-cloudvertexbot', 'Google-CloudVertexBot', 'Google', 'other', true, false, NULL, 'googlebot');
INSERT INTO stored_agents VALUES ('google-extended', 'Google-Extended', 'Google', 'training', true, false, NULL, NULL);
INSERT INTO stored_agents VALUES ('google-notebooklm', 'Google-NotebookLM', 'Google', 'user-triggered', true, false, NULL, NULL);
INSERT INTO stored_agents VALUES ('googleagent-mariner', 'GoogleAgent-Mariner', 'Google', 'user-triggered', true, false, NULL, NULL);
INSERT INTO stored_agents VALUES ('googleagent-urlcontext', 'GoogleAgent-URLContext', 'Google', 'user-triggered', true, false, NULL, NULL);
INSERT INTO stored_agents VALUES ('googlebot', 'Googlebot', 'Google', 'search', false, false, NULL, NULL);
INSERT INTO stored_agents VALUES ('googlebot-image', 'Googlebot-Image', 'Google', 'search', false, false, NULL, 'googlebot');
INSERT INTO stored_agents VALUES ('googlebot-news', 'Googlebot-News', 'Google', 'search', false, false, NULL, 'googlebot');
INSERT INTO stored_agents VALUES ('googleother', 'GoogleOther', 'Google', 'other', false, false, NULL, NULL);
INSERT INTO stored_agents VALUES ('gptbot', 'GPTBot', 'OpenAI', 'training', true, false, NULL, NULL);
INSERT INTO stored_agents VALUES ('icc-crawler', 'ICC-Crawler', 'NICT', 'training', true, false, NULL, NULL);
INSERT INTO stored_agents VALUES ('imagesiftbot', 'ImagesiftBot', 'ImageSift', 'other', true, false, NULL, NULL);
INSERT INTO stored_agents VALUES ('img2dataset', 'img2dataset', 'img2dataset', 'training', true, false, NULL, NULL);
INSERT INTO stored_agents VALUES ('kagi-fetcher', 'kagi-fetcher', 'Kagi', 'user-triggered', true, false, NULL, NULL);
INSERT INTO stored_agents VALUES ('kimi-searchbot', 'Kimi-SearchBot', 'Moonshot AI', 'search', true, false, NULL, NULL);
INSERT INTO stored_agents VALUES ('kimi-user', 'Kimi-User', 'Moonshot AI', 'user-triggered', true, false, NULL, NULL);
INSERT INTO stored_agents VALUES ('kimibot', 'KimiBot', 'Moonshot AI', 'training', true, false, NULL, NULL);
INSERT INTO stored_agents VALUES ('manus-user', 'Manus-User', 'Butterfly Effect', 'user-triggered', true, false, NULL, NULL);
INSERT INTO stored_agents VALUES ('meta-externalagent', 'Meta-ExternalAgent', 'Meta', 'training', true, false, NULL, NULL);
INSERT INTO stored_agents VALUES ('meta-externalfetcher', 'Meta-ExternalFetcher', 'Meta', 'user-triggered', true, false, NULL, NULL);
INSERT INTO stored_agents VALUES ('meta-webindexer', 'Meta-WebIndexer', 'Meta', 'search', true, false, NULL, NULL);
INSERT INTO stored_agents VALUES ('mistralai-index', 'MistralAI-Index', 'Mistral AI', 'search', true, false, NULL, NULL);
INSERT INTO stored_agents VALUES ('mistralai-training', 'MistralAI-Training', 'Mistral AI', 'training', true, false, NULL, NULL);
INSERT INTO stored_agents VALUES ('mistralai-user', 'MistralAI-User', 'Mistral AI', 'user-triggered', true, false, NULL, NULL);
INSERT INTO stored_agents VALUES ('mojeekbot', 'MojeekBot', 'Mojeek', 'search', false, false, NULL, NULL);
INSERT INTO stored_agents VALUES ('oai-searchbot', 'OAI-SearchBot', 'OpenAI', 'search', true, false, NULL, NULL);
INSERT INTO stored_agents VALUES ('omgili', 'omgili', 'Webz.io', 'training', true, false, NULL, NULL);
INSERT INTO stored_agents VALUES ('omgilibot', 'omgilibot', 'Webz.io', 'training', true, false, NULL, NULL);
INSERT INTO stored_agents VALUES ('pangubot', 'PanguBot', 'Huawei', 'training', true, false, NULL, NULL);
INSERT INTO stored_agents VALUES ('perplexity-user', 'Perplexity-User', 'Perplexity', 'user-triggered', true, false, NULL, NULL);
INSERT INTO stored_agents VALUES ('perplexitybot', 'PerplexityBot', 'Perplexity', 'search', true, false, NULL, NULL);
INSERT INTO stored_agents VALUES ('petalbot', 'PetalBot', 'Huawei', 'search', false, false, NULL, NULL);
INSERT INTO stored_agents VALUES ('sbintuitionsbot', 'SBIntuitionsBot', 'SB Intuitions', 'training', true, false, NULL, NULL);
INSERT INTO stored_agents VALUES ('seznambot', 'SeznamBot', 'Seznam', 'search', false, false, NULL, NULL);
INSERT INTO stored_agents VALUES ('shap-user', 'Shap-User', 'Parallel', 'user-triggered', true, false, NULL, NULL);
INSERT INTO stored_agents VALUES ('shapbot', 'ShapBot', 'Parallel', 'search', true, false, NULL, NULL);
INSERT INTO stored_agents VALUES ('slurp', 'Slurp', 'Yahoo', 'search', false, false, NULL, NULL);
INSERT INTO stored_agents VALUES ('tavilybot', 'TavilyBot', 'Tavily', 'search', true, false, NULL, NULL);
INSERT INTO stored_agents VALUES ('terracotta', 'TerraCotta', 'Ceramic', 'search', true, false, NULL, NULL);
INSERT INTO stored_agents VALUES ('tiktokspider', 'TikTokSpider', 'ByteDance', 'training', true, false, NULL, NULL);
INSERT INTO stored_agents VALUES ('timpibot', 'Timpibot', 'Timpi', 'training', true, false, NULL, NULL);
INSERT INTO stored_agents VALUES ('webzio-extended', 'Webzio-Extended', 'Webz.io', 'training', true, false, NULL, NULL);
INSERT INTO stored_agents VALUES ('yandexadditional', 'YandexAdditional', 'Yandex', 'search', true, false, NULL, NULL);
INSERT INTO stored_agents VALUES ('yandexadditionalbot', 'YandexAdditionalBot', 'Yandex', 'search', true, false, NULL, NULL);
INSERT INTO stored_agents VALUES ('yandexbot', 'YandexBot', 'Yandex', 'search', false, false, NULL, 'yandex');
INSERT INTO stored_agents VALUES ('yeti', 'Yeti', 'Naver', 'search', false, false, NULL, NULL);
INSERT INTO stored_agents VALUES ('youbot', 'YouBot', 'You.com', 'search', true, false, NULL, NULL);
INSERT INTO stored_agents VALUES ('ownbot', 'OwnBot', 'Example', 'training', true, false, NULL, NULL);


INSERT INTO stored_audits OVERRIDING SYSTEM VALUE VALUES (1, 4, 1, 2, '35e5b863a5d555ca98f51df7123cf0dc3ceb6833245cff1f4856d0f36a10edfd', 'partial', true, '8f5c489b6860ddbc', '{}', '{"rules": 2, "allow_dead": 1, "allow_files": 1, "allow_rules": 1, "disallow_rules": 1, "allow_dead_root": 1, "non_ascii_files": 1, "non_ascii_rules": 1, "finding:dead_rule": 1, "allow_probed_files": 1, "disallow_effective": 1, "finding:no_sitemap": 1, "finding:crawl_delay": 1, "allow_all_dead_files": 1, "finding:invalid_utf8": 1, "non_ascii_rule_files": 1, "allow_probe_unchanged": 1, "disagree_files:google": 1, "disagree_files:literal": 1, "non_ascii_bound:google": 1, "allow_probe_inert_files": 1, "non_ascii_bound:rfc9309": 1, "finding:library_misreads": 1, "finding:non_ascii_pattern": 1, "library:protego:stays_out": 1, "library:python-3.11:fails": 1, "library:robots-parser:fetches": 1, "library:robots-parser:stays_out": 1, "dead_reason:allow:nothing_to_override": 1}', '{"*": "partial"}', '{"dead_rule": "information", "no_sitemap": "information", "crawl_delay": "information", "invalid_utf8": "delivery", "library_misreads": "information", "non_ascii_pattern": "information"}', '{}', '{python-3.11:fails:encoding,protego:stays_out:spelling,robots-parser:fetches:spelling,robots-parser:stays_out:spelling}', false);
INSERT INTO stored_audits OVERRIDING SYSTEM VALUE VALUES (2, 4, 1, 1, 'be953d708c37820b6b8fbf9619a8820e11a9d3b1c1f54b38f6ba8b3780ea5c21', NULL, NULL, 'f28c195372860384', '{}', '{"rules": 1, "disallow_rules": 1, "disallow_effective": 1, "finding:no_sitemap": 1}', '{"ownbot": "blocked"}', '{"no_sitemap": "information"}', '{}', NULL, false);


INSERT INTO stored_bodies VALUES ('35e5b863a5d555ca98f51df7123cf0dc3ceb6833245cff1f4856d0f36a10edfd', '\x557365722d6167656e743a202a0a446973616c6c6f773a202f636166e90a416c6c6f773a202f0a437261776c2d64656c61793a20350a', 'User-agent: *
Disallow: /caf\xE9
Allow: /
Crawl-delay: 5
');
INSERT INTO stored_bodies VALUES ('b7d082ee12e91b756ea22e8513b8594eebcf5d39fab813da3cb55794dc888ad7', '\x3c68746d6c3e', NULL);
INSERT INTO stored_bodies VALUES ('be953d708c37820b6b8fbf9619a8820e11a9d3b1c1f54b38f6ba8b3780ea5c21', '\x557365722d6167656e743a204f776e426f740a446973616c6c6f773a202f0a', NULL);


INSERT INTO stored_bundled_tokens VALUES ('ai2bot');
INSERT INTO stored_bundled_tokens VALUES ('ai2bot-dolma');
INSERT INTO stored_bundled_tokens VALUES ('amazonbot');
INSERT INTO stored_bundled_tokens VALUES ('amzn-searchbot');
INSERT INTO stored_bundled_tokens VALUES ('amzn-user');
INSERT INTO stored_bundled_tokens VALUES ('anthropic-ai');
INSERT INTO stored_bundled_tokens VALUES ('applebot');
INSERT INTO stored_bundled_tokens VALUES ('applebot-extended');
INSERT INTO stored_bundled_tokens VALUES ('archive.org_bot');
INSERT INTO stored_bundled_tokens VALUES ('azureai-searchbot');
INSERT INTO stored_bundled_tokens VALUES ('baiduspider');
INSERT INTO stored_bundled_tokens VALUES ('bedrockbot');
INSERT INTO stored_bundled_tokens VALUES ('bingbot');
INSERT INTO stored_bundled_tokens VALUES ('bravebot');
INSERT INTO stored_bundled_tokens VALUES ('bytespider');
INSERT INTO stored_bundled_tokens VALUES ('ccbot');
INSERT INTO stored_bundled_tokens VALUES ('chatgpt-user');
INSERT INTO stored_bundled_tokens VALUES ('claude-searchbot');
INSERT INTO stored_bundled_tokens VALUES ('claude-user');
INSERT INTO stored_bundled_tokens VALUES ('claude-web');
INSERT INTO stored_bundled_tokens VALUES ('claudebot');
INSERT INTO stored_bundled_tokens VALUES ('cloudflare-autorag');
INSERT INTO stored_bundled_tokens VALUES ('cloudflarebrowserrenderingcrawler');
INSERT INTO stored_bundled_tokens VALUES ('coccocbot-web');
INSERT INTO stored_bundled_tokens VALUES ('cohere-ai');
INSERT INTO stored_bundled_tokens VALUES ('cohere-training-data-crawler');
INSERT INTO stored_bundled_tokens VALUES ('cotoyogi');
INSERT INTO stored_bundled_tokens VALUES ('deepseekbot');
INSERT INTO stored_bundled_tokens VALUES ('diffbot');
INSERT INTO stored_bundled_tokens VALUES ('duckassistbot');
INSERT INTO stored_bundled_tokens VALUES ('duckduckbot');
INSERT INTO stored_bundled_tokens VALUES ('exasearchbot');
INSERT INTO stored_bundled_tokens VALUES ('facebookbot');
INSERT INTO stored_bundled_tokens VALUES ('facebookexternalhit');
INSERT INTO stored_bundled_tokens VALUES ('firecrawlagent');
INSERT INTO stored_bundled_tokens VALUES ('gemini-deep-research');
INSERT INTO stored_bundled_tokens VALUES ('google-agent');
INSERT INTO stored_bundled_tokens VALUES ('google-cloudvertexbot');
INSERT INTO stored_bundled_tokens VALUES ('google-extended');
INSERT INTO stored_bundled_tokens VALUES ('google-notebooklm');
INSERT INTO stored_bundled_tokens VALUES ('googleagent-mariner');
INSERT INTO stored_bundled_tokens VALUES ('googleagent-urlcontext');
INSERT INTO stored_bundled_tokens VALUES ('googlebot');
INSERT INTO stored_bundled_tokens VALUES ('googlebot-image');
INSERT INTO stored_bundled_tokens VALUES ('googlebot-news');
INSERT INTO stored_bundled_tokens VALUES ('googleother');
INSERT INTO stored_bundled_tokens VALUES ('gptbot');
INSERT INTO stored_bundled_tokens VALUES ('icc-crawler');
INSERT INTO stored_bundled_tokens VALUES ('imagesiftbot');
INSERT INTO stored_bundled_tokens VALUES ('img2dataset');
INSERT INTO stored_bundled_tokens VALUES ('kagi-fetcher');
INSERT INTO stored_bundled_tokens VALUES ('kimi-searchbot');
INSERT INTO stored_bundled_tokens VALUES ('kimi-user');
INSERT INTO stored_bundled_tokens VALUES ('kimibot');
INSERT INTO stored_bundled_tokens VALUES ('manus-user');
INSERT INTO stored_bundled_tokens VALUES ('meta-externalagent');
INSERT INTO stored_bundled_tokens VALUES ('meta-externalfetcher');
INSERT INTO stored_bundled_tokens VALUES ('meta-webindexer');
INSERT INTO stored_bundled_tokens VALUES ('mistralai-index');
INSERT INTO stored_bundled_tokens VALUES ('mistralai-training');
INSERT INTO stored_bundled_tokens VALUES ('mistralai-user');
INSERT INTO stored_bundled_tokens VALUES ('mojeekbot');
INSERT INTO stored_bundled_tokens VALUES ('oai-searchbot');
INSERT INTO stored_bundled_tokens VALUES ('omgili');
INSERT INTO stored_bundled_tokens VALUES ('omgilibot');
INSERT INTO stored_bundled_tokens VALUES ('pangubot');
INSERT INTO stored_bundled_tokens VALUES ('perplexity-user');
INSERT INTO stored_bundled_tokens VALUES ('perplexitybot');
INSERT INTO stored_bundled_tokens VALUES ('petalbot');
INSERT INTO stored_bundled_tokens VALUES ('sbintuitionsbot');
INSERT INTO stored_bundled_tokens VALUES ('seznambot');
INSERT INTO stored_bundled_tokens VALUES ('shap-user');
INSERT INTO stored_bundled_tokens VALUES ('shapbot');
INSERT INTO stored_bundled_tokens VALUES ('slurp');
INSERT INTO stored_bundled_tokens VALUES ('tavilybot');
INSERT INTO stored_bundled_tokens VALUES ('terracotta');
INSERT INTO stored_bundled_tokens VALUES ('tiktokspider');
INSERT INTO stored_bundled_tokens VALUES ('timpibot');
INSERT INTO stored_bundled_tokens VALUES ('webzio-extended');
INSERT INTO stored_bundled_tokens VALUES ('yandexadditional');
INSERT INTO stored_bundled_tokens VALUES ('yandexadditionalbot');
INSERT INTO stored_bundled_tokens VALUES ('yandexbot');
INSERT INTO stored_bundled_tokens VALUES ('yeti');
INSERT INTO stored_bundled_tokens VALUES ('youbot');


INSERT INTO stored_copied_cells VALUES (1, 1, 'http://a.test', 'sites', '7', 7, 7);
INSERT INTO stored_copied_cells VALUES (2, 1, 'http://a.test', 'sites', '7', 7, 7);


INSERT INTO stored_crawls OVERRIDING SYSTEM VALUE VALUES ('june', 1, 'network', '', '83bcf858028439d425b88422ce51c7260268061d985e033e8c0dd674aeec5fdf', '{"timeout": 0, "connect_to": ["::127.0.0.1:40115"], "concurrency": 0}', 'devel', false, NULL, 2, '2027-01-01 01:18:09.458752+00', '2027-01-01 01:18:09.510191+00', 4, 2, '142edfc73bf10aea', NULL, 'headers', 'source', NULL, NULL, 0, NULL, false, 'bdeeecde-931d-4005-a65a-ce233f9421c7', '{}');
INSERT INTO stored_crawls OVERRIDING SYSTEM VALUE VALUES ('july', 2, 'network', '', '7cb1f5616acda5108f7c7e04bd894987a987cfa224a84e659ce7edcb6baccd92', '{"timeout": 0, "connect_to": ["::127.0.0.1:37763"], "concurrency": 0}', 'devel', false, NULL, 1, '2027-01-01 01:18:09.854374+00', '2027-01-01 01:18:09.893609+00', 4, 1, '142edfc73bf10aea', NULL, 'headers', 'source', NULL, NULL, 0, NULL, false, '1f3fe49f-c003-4743-a0c1-6041cc603d52', '{}');
INSERT INTO stored_crawls OVERRIDING SYSTEM VALUE VALUES ('queued', 3, 'network', '', '8c54c175c260b0dc2b686d47519ea9637425714443f0dc6a68fb26236d162acc', '{"exclude": ["test"], "timeout": 0, "connect_to": ["::127.0.0.1:1"], "concurrency": 0}', 'devel', true, NULL, 2, '2027-01-01 01:18:10.12598+00', NULL, NULL, NULL, NULL, NULL, 'headers', 'source', NULL, NULL, 0, NULL, false, NULL, NULL);


INSERT INTO stored_disagreements VALUES (1, 2, true, 'google', '*', '/caf\xE9');
INSERT INTO stored_disagreements VALUES (1, 2, true, 'literal', '*', '/caf%E9');


INSERT INTO stored_edits VALUES (1, 2, false, '18a3563c3031f84b', '{}', '{*,ownbot,ownbot}', '{f,f,t}', '{f,t,f}', '{2,2,3}', '{"/caf\\xE9",/,/}', '{/caf%E9,/,/}');


INSERT INTO stored_facts VALUES (-4144245615124537272, NULL, 1, 54, 2, 1, 1, true, true, 'june', 'http://a.test', '{}', '8f5c489b6860ddbc', 'a.test', 'a.test', NULL);
INSERT INTO stored_facts VALUES (6685890144622420481, NULL, NULL, NULL, NULL, NULL, 1, false, false, 'june', 'http://b.test', '{}', NULL, 'b.test', 'b.test', NULL);
INSERT INTO stored_facts VALUES (5147451789459655286, NULL, 2, 31, 1, 1, 1, true, true, 'july', 'http://a.test', '{}', 'f28c195372860384', 'a.test', 'a.test', NULL);


INSERT INTO stored_fetch_findings VALUES ('june', 'http://b.test', NULL, 'html_answer', 'delivery', 'The answer is a web page, which holds no rules. Serve a text file at /robots.txt, or answer 404.');


INSERT INTO stored_fetches VALUES ('2027-01-01 01:18:09.504625+00', NULL, 200, 1, 0, 0, 6, false, false, 'june', 'http://b.test', 'html', 'b7d082ee12e91b756ea22e8513b8594eebcf5d39fab813da3cb55794dc888ad7', 'b.test', 'b.test', '{}', NULL, NULL, 'http://b.test', 'http://b.test/robots.txt', '127.0.0.1', 'text/plain', NULL, '[]', '{"date": "Fri, 01 Jan 2027 01:18:09 GMT", "connection": "close", "content-type": "text/plain", "content-length": "6"}', NULL, false, false, NULL, NULL, NULL);
INSERT INTO stored_fetches VALUES ('2027-01-01 01:18:09.504582+00', NULL, 200, 1, 0, 0, 54, false, false, 'june', 'http://a.test', 'file', '35e5b863a5d555ca98f51df7123cf0dc3ceb6833245cff1f4856d0f36a10edfd', 'a.test', 'a.test', '{}', NULL, NULL, 'http://a.test', 'http://a.test/robots.txt', '127.0.0.1', 'text/plain', NULL, '[]', '{"date": "Fri, 01 Jan 2027 01:18:09 GMT", "connection": "close", "content-type": "text/plain", "content-length": "54"}', NULL, false, false, NULL, NULL, NULL);
INSERT INTO stored_fetches VALUES ('2027-01-01 01:18:09.890602+00', NULL, 200, 1, 0, 0, 31, false, false, 'july', 'http://a.test', 'file', 'be953d708c37820b6b8fbf9619a8820e11a9d3b1c1f54b38f6ba8b3780ea5c21', 'a.test', 'a.test', '{}', NULL, NULL, 'http://a.test', 'http://a.test/robots.txt', '127.0.0.1', 'text/plain', NULL, '[]', '{"date": "Fri, 01 Jan 2027 01:18:09 GMT", "connection": "close", "content-type": "text/plain", "content-length": "31"}', NULL, false, false, NULL, NULL, NULL);


INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (1, '096cea2b8f12e36db4d19d4ebd01ade15453563090f87f30f9aea087d6e37dde', '{june}', '[{"value":null,"asked":2,"blocks_agent":0,"blocks_agent_of":1,"blocks_training":0,"blocks_training_of":1,"dead_rule":1,"dead_rule_of":1,"defect":0,"defect_of":1}]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (2, '1d1175bef9fe1bd236011e01c8c159c042b2f63c72a47692621fafc1607e521d', '{june}', '[{"value":null,"asked":2,"raw_rule":1,"raw_rule_of":1,"doubled_escape":0,"doubled_escape_of":0}]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (3, '3078cf52500a9b52bb53e1041f2a6a0fd21fc3ed7b58bf1644988e9b76d5f276', '{june}', '[{"value":null,"asked":2,"dead_rule":1,"dead_rule_of":1,"allows_all_dead":1,"allows_all_dead_of":1}]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (4, '657d27a899dae97f4cc7cd37ef6b64bc15aa4210d60c830842a91e02c3068f3f', '{june}', '[{"value":null,"files":1,"asked":2}]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (5, '7663e7073aa5a90a6154735aa6efc38835b81e26b4285e866b3cdc1a4872305d', '{june}', '[{"distinct_values":0,"unlabelled":2,"memberships":2}]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (6, '7d93ce39690ceef3c3c4d093d4511f9beae3223e113cde0400bdec0c6f934174', '{june}', '[{"value":null,"asked":2,"defect":0,"defect_of":1}]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (7, 'b9d9894a27a417da8be2237590bf6cfa93f2cadcb5e0bb204b4d015c15f87145', '{june}', '[{"value":null,"blocked":0,"known":1,"by_name":0,"closed_by_default":0,"partial":1,"open":0,"no_file":0,"unknown":1}]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (8, '24b38bbd65d56c43037d15a2cc6588f96bc1684876e6b434e5793a0174dbb9ce', '{june}', '[{"shows":"non_ascii_rules","origin":"http://a.test"}]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (9, '3cdb34f90a3e0b5e7a746896ef8d3c2b3c9c495443cc252a8a3c9a3c2f909483', '{june}', '[{"shows":"library:protego:stays_out","origin":"http://a.test"}, 
 {"shows":"library:python-3.11:fails","origin":"http://a.test"}, 
 {"shows":"library:robots-parser:fetches","origin":"http://a.test"}, 
 {"shows":"library:robots-parser:stays_out","origin":"http://a.test"}]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (10, '94f78cdb2eb3b3ec05a8f836d016828c5ca23acfb36adbb6e074573f7f3b89c2', '{june}', '[{"shows":"dead_reason:allow:nothing_to_override","origin":"http://a.test"}]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (11, 'edf7e70c8d9ce0125f4bd1f62836328c28b64f8fafc752234bbb34f916a83bb3', '{june}', '[{"shows":"disagree_files:google","origin":"http://a.test"}, 
 {"shows":"disagree_files:literal","origin":"http://a.test"}]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (12, '6c4b125d8c63d061f1e9e7526ad6a4edc757ec8c1b5a1b873b39b0ab8defda77', '{june}', '[]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (13, '478839536433ce4d007fe2c99c69dc4d9241bf954ff45c271f2862b6e6278895', '{june}', '[{"figure":"dead_rule","files":1,"of_files":1,"urls":1,"of_urls":1,"templates":1,"of_templates":1}, 
 {"figure":"allows_all_dead","files":1,"of_files":1,"urls":1,"of_urls":1,"templates":1,"of_templates":1}, 
 {"figure":"raw_rule","files":1,"of_files":1,"urls":1,"of_urls":1,"templates":1,"of_templates":1}]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (14, 'e45d9df8f8a98ceda44b513db05c73378870cb45ba712a33f2107caadca22f52', '{june}', '[{"size":"1 to 100 bytes","n":1,"files":1}]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (15, '6a64e8a0245b94ad9219381a5e4c115f4229fb2f4ef3007853745043c08234df', '{june}', '[]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (16, '4ca56408fa0699e2f8164ba5496e8500944fa5697097a59deb6bd972951173aa', '{june}', '[{"up_to_rank":null,"asked":2,"blocks_agent":0,"blocks_agent_of":1,"blocks_training":0,"blocks_training_of":1,"dead_rule":1,"dead_rule_of":1,"defect":0,"defect_of":1}]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (17, 'aea1b536ed99ef1b39495747a50bed57321e50c359c35782476b3415b0d23cbe', '{june}', '[{"second":1798766289,"step":1,"answered":2,"unreachable":0,"resolver":0,"network":0,"throttled":0,"connection":0}]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (18, '409699ef3d2f888514e1431af987feec33e97b748f3ac182f1c8556d03f8f809', '{june}', '[]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (19, '5fbaa8afe3ea2ff729b5f0806cabfe003b4bb3f9f2633cd744c1e3f22d03c002', '{june}', '[{"n":null}]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (20, '03472ab9c2458b04cc1de02b7a50dd41e9357601495b72d240dc2707cd5891b3', '{june}', '[{"status":200,"n":2,"asked":2}]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (21, '0fd4cf7461e58e077b0a6e9773f7860438c3691bb134505ed7774786e870a7c9', '{june}', '[]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (22, '105d127d25b11082877e6be8de13595a43f405185be546b65565e0ea936645df', '{june}', '[{"means":"unstated","n":1,"known":1,"blocks_gptbot":0}]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (23, '169a74b373cbbf63b36e0f36725d86111ae1135d566009504a9ec35a9fa19a83', '{june}', '[]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (24, '1b1f571662e30420f6dd768efaae65d445c406a570a2b96e8cba5210ffb7830a', '{june}', '[{"shows":"finding:invalid_utf8","origin":"http://a.test"}]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (25, '2e4076bdbe2c197cd02016929036813a1a8284510f2b6a29e72444045819d204', '{june}', '[{"measure":"allow_rules","n":1,"total":2,"files":1,"median":1,"in_ten_largest":1}, 
 {"measure":"allow_dead","n":1,"total":1,"files":1,"median":1,"in_ten_largest":1}, 
 {"measure":"allow_dead_root","n":1,"total":1,"files":1,"median":1,"in_ten_largest":1}, 
 {"measure":"disallow_rules","n":1,"total":2,"files":1,"median":1,"in_ten_largest":1}, 
 {"measure":"disallow_effective","n":1,"total":1,"files":1,"median":1,"in_ten_largest":1}]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (26, '30f92f9399cb14c2d76a063350b267e6c973a7dd2f40bfd5f98091eba8928c89', '{june}', '[]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (27, '3343b3768d982f18611ac00cc086d87fcbc5e32e1f9182cdf7468eaa20c30fdc', '{june}', '[]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (28, '3a94de126a1f60fa51aab4441462d15c4e02818be414c949c96363644eded537', '{june}', '[]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (29, '3cae72dea96df1a8eebe09d8e4545abe76bed2b4a4f8da57a0b8b6c0aaab1e7a', '{june}', '[{"measure":"disagree_files:google","n":1,"total":1}, 
 {"measure":"disagree_files:literal","n":1,"total":1}]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (30, '3cdb1006e2435d8d25779d7b19959863568afe05e3c04a15acd34724178cc353', '{june}', '[]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (31, '440b8e52a53b8363589517f69a2f577c0f32314231b400497b0df928d9a30f4a', '{june}', '[{"token":"gptbot","blocked":0,"known":1,"by_name":0,"closed_by_default":0,"partial":1,"open":0,"no_file":0,"unknown":1}, 
 {"token":"googlebot","blocked":0,"known":1,"by_name":0,"closed_by_default":0,"partial":1,"open":0,"no_file":0,"unknown":1}, 
 {"token":"*","blocked":0,"known":1,"by_name":0,"closed_by_default":0,"partial":1,"open":0,"no_file":0,"unknown":1}]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (32, '5313a7d90bdb3e6f045329961fc9745ceafbaf3571b68411afdcd42b78b3dc86', '{june}', '[{"blocks_agent":0,"blocks_agent_of":1,"closed_to_agent":0,"closed_to_agent_of":1,"blocks_training":0,"blocks_training_of":1,"dead_rule":1,"dead_rule_of":1,"allows_all_dead":1,"allows_all_dead_of":1,"defect":0,"defect_of":1,"raw_rule":1,"raw_rule_of":1,"doubled_escape":0,"doubled_escape_of":0,"closed_to_training":0,"shut_to_training":0,"dead_rule_root":1,"allows_all_dead_root":1}]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (33, '5bcdf3b361928ca8917530668b690d5ec7acca7c9cd4e5f4684082af459ab152', '{june}', '[{"measure":"allow_files","n":1,"total":1}, 
 {"measure":"allow_all_dead_files","n":1,"total":1}, 
 {"measure":"allow_probed_files","n":1,"total":1}, 
 {"measure":"allow_probe_inert_files","n":1,"total":1}]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (63, '15b884f52118a11df71b96ddddca76eadcde48c89105cc93a3de89dc557bfe2b', '{july}', '[{"distinct_values":0,"unlabelled":1,"memberships":1}]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (34, '5e85b208276e01b89a5f7273fc97a1fff9210e743e938386be101526492fe746', '{june}', '[{"token":"perplexitybot","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"anthropic-ai","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"amzn-searchbot","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"perplexity-user","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"duckassistbot","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"manus-user","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"firecrawlagent","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"duckduckbot","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"icc-crawler","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"imagesiftbot","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"slurp","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"amazonbot","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"ai2bot","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"googlebot-image","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"googlebot-news","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"applebot-extended","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"tavilybot","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"webzio-extended","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"baiduspider","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"kagi-fetcher","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"sbintuitionsbot","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"diffbot","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"mojeekbot","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"google-extended","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"deepseekbot","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"claudebot","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"amzn-user","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"mistralai-user","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"tiktokspider","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"shapbot","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"exasearchbot","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"*","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"bravebot","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"mistralai-training","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"googlebot","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"applebot","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"omgilibot","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"bedrockbot","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"gptbot","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"kimibot","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"oai-searchbot","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"claude-searchbot","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"googleother","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"ccbot","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"facebookexternalhit","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"shap-user","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"yeti","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"googleagent-mariner","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"cotoyogi","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"petalbot","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"kimi-searchbot","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"googleagent-urlcontext","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"google-notebooklm","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"seznambot","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"claude-user","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"img2dataset","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"meta-externalfetcher","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"yandexbot","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"cloudflarebrowserrenderingcrawler","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"archive.org_bot","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"cohere-ai","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"facebookbot","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"omgili","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"google-cloudvertexbot","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"bingbot","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"gemini-deep-research","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"meta-webindexer","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"coccocbot-web","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"cloudflare-autorag","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"kimi-user","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"cohere-training-data-crawler","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"timpibot","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"youbot","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"bytespider","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"yandexadditionalbot","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"terracotta","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"yandexadditional","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"chatgpt-user","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"google-agent","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"ownbot","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"claude-web","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"mistralai-index","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"azureai-searchbot","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"meta-externalagent","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"ai2bot-dolma","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"pangubot","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (35, '5f0b73669779165eccc150c214a09b00eccc7820bde86b427ddb625da7cd203a', '{june}', '[]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (36, '65e3a9c137f062ad93da1263cb78eede161298346cb30e2d0e6b59c94c10e642', '{june}', '[]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (37, '6d3dafa3de6d6b5046ade0bb8c3c930cea35033f466022e39b481a748c02a9f2', '{june}', '[{"n":0}]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (38, '6e5cabe54a5f65258ac201b3e14b20a260676198c22cab7b333c7aa5d9e10b9a', '{june}', '[]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (39, '70e8f8782383a20aa10346610037c3d1afe1c1a5d625dc58ba8533cbac22fe33', '{june}', '[{"measure":"dead_reason:allow:nothing_to_override","n":1,"total":1,"files":1,"median":1,"in_ten_largest":1}]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (40, '74ead2e58c1da53fd1eba1c0223ad2782e9b9bd8187b58cd3ce04eb89da1e278', '{june}', '[{"outcome":"file","n":1,"asked":2}, 
 {"outcome":"html","n":1,"asked":2}]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (41, '779a5439fd6f6a6c1b5db2b7ebf3f26a010b66604c63d90b337ae99d018ed7f3', '{june}', '[{"measure":"allow_probe_unchanged","n":1,"total":1,"files":1,"median":1,"in_ten_largest":1}]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (42, '7995dbafcab2c204999b94f5c7f932460a99107ada4c4dc072b8ae3f28b9c755', '{june}', '[{"library":"urllib.robotparser of Python 3.11.7","files":1,"fetches_ordinary":0,"fetches_otherwise":0,"fetches":0,"stays_out_ordinary":0,"stays_out_otherwise":0,"stays_out":0,"fails":1,"loses_block":0}, 
 {"library":"urllib.robotparser of Python 3.14.8","files":1,"fetches_ordinary":0,"fetches_otherwise":0,"fetches":0,"stays_out_ordinary":0,"stays_out_otherwise":0,"stays_out":0,"fails":0,"loses_block":0}, 
 {"library":"Protego 0.5.0 (Scrapy)","files":1,"fetches_ordinary":0,"fetches_otherwise":0,"fetches":0,"stays_out_ordinary":1,"stays_out_otherwise":1,"stays_out":1,"fails":0,"loses_block":0}, 
 {"library":"robots-parser 3.0.1 (Crawlee)","files":1,"fetches_ordinary":1,"fetches_otherwise":1,"fetches":1,"stays_out_ordinary":1,"stays_out_otherwise":1,"stays_out":1,"fails":0,"loses_block":0}]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (43, '7ac7f20a9d969fa65c1e3c9fa0992f1c04c7f1cbd28e37e59e1f6a2823b4b45e', '{june}', '[]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (44, '7e0c51d239033273e25b9be3c747f6635c00a529649ca16d029619cd9967f75d', '{june}', '[{"code":"crawl_delay","class":"information","n":1,"files":1}, 
 {"code":"dead_rule","class":"information","n":1,"files":1}, 
 {"code":"invalid_utf8","class":"delivery","n":1,"files":1}, 
 {"code":"library_misreads","class":"information","n":1,"files":1}, 
 {"code":"no_sitemap","class":"information","n":1,"files":1}, 
 {"code":"non_ascii_pattern","class":"information","n":1,"files":1}]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (45, '85a00af6a7ad159d43987b4500bb5193ca997fc23f3cfb7ae6eff56589ad6502', '{june}', '[]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (46, '884c1d6a3a634be7a97e5070208b6c5c69c08421a83112d2a52bc472b86171f7', '{june}', '[]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (47, '8dc687a15fee47b18e06a4e016a5c70fecae45d511e32bc4715b1fe21eeb58dd', '{june}', '[{"signal":"content_signal","asked":2,"read":1,"reserve":0,"permit":0,"ai_input":0,"search":0}, 
 {"signal":"content_usage","asked":2,"read":1,"reserve":0,"permit":0,"ai_input":0,"search":0}, 
 {"signal":"notice","asked":2,"read":1,"reserve":0,"permit":0,"ai_input":0,"search":0}]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (48, '95cb89c13888bc8a79e13c1ddaf3bcb663e733be6412586f9297b4d137e0296c', '{june}', '[{"measure":"non_ascii_bound:rfc9309","n":1,"total":1,"files":1,"median":1,"in_ten_largest":1}, 
 {"measure":"non_ascii_bound:google","n":1,"total":1,"files":1,"median":1,"in_ten_largest":1}, 
 {"measure":"non_ascii_bound:literal","n":0,"total":1,"files":0,"median":null,"in_ten_largest":0}]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (49, '9cc782f6cf6e63e18776bb5b07f47f49c15d4d77f10ad0dd4c5d2c01b766fc02', '{june}', '[{"token":"*","naming":1,"files":1,"blocking":0}]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (50, 'a10aa44ed4fd4df251c5ea3433c08efd2ac2ec9ba139de604a74d6c3d76c6bfb', '{june}', '[{"measure":"bom_files","n":0,"total":1}, 
 {"measure":"rules","n":2,"total":2}, 
 {"measure":"allow_rules","n":1,"total":2}, 
 {"measure":"disallow_rules","n":1,"total":2}, 
 {"measure":"non_ascii_files","n":1,"total":1}, 
 {"measure":"non_ascii_rule_files","n":1,"total":1}, 
 {"measure":"non_ascii_elsewhere_files","n":0,"total":1}, 
 {"measure":"non_ascii_rules","n":1,"total":2}, 
 {"measure":"non_ascii_bound:rfc9309","n":1,"total":1}, 
 {"measure":"non_ascii_bound:google","n":1,"total":1}, 
 {"measure":"non_ascii_bound:literal","n":0,"total":1}, 
 {"measure":"escape_files","n":0,"total":1}, 
 {"measure":"escape_rules","n":0,"total":2}, 
 {"measure":"raw_and_escaped_files","n":0,"total":1}, 
 {"measure":"capital_files","n":0,"total":1}, 
 {"measure":"capital_rules","n":0,"total":2}, 
 {"measure":"trailing_star_rules","n":0,"total":2}, 
 {"measure":"allow_probe_changed","n":0,"total":1}, 
 {"measure":"allow_probe_unchanged","n":1,"total":1}, 
 {"measure":"allow_unprobed","n":0,"total":1}, 
 {"measure":"allow_tie_wins","n":0,"total":1}, 
 {"measure":"allow_files","n":1,"total":1}, 
 {"measure":"allow_probed_files","n":1,"total":1}, 
 {"measure":"allow_probe_inert_files","n":1,"total":1}, 
 {"measure":"allow_probe_missed","n":0,"total":1}, 
 {"measure":"allow_effective","n":0,"total":1}, 
 {"measure":"allow_dead","n":1,"total":1}, 
 {"measure":"allow_dead_root","n":1,"total":1}, 
 {"measure":"disallow_effective","n":1,"total":1}, 
 {"measure":"disallow_dead","n":0,"total":1}, 
 {"measure":"undecided_rules","n":0,"total":2}, 
 {"measure":"allow_all_dead_files","n":1,"total":1}, 
 {"measure":"dead_reason:allow:duplicate","n":0,"total":1}, 
 {"measure":"dead_reason:allow:covered","n":0,"total":1}, 
 {"measure":"dead_reason:allow:outranked","n":0,"total":1}, 
 {"measure":"dead_reason:allow:nothing_to_override","n":1,"total":1}, 
 {"measure":"dead_reason:allow:matches_no_path","n":0,"total":1}, 
 {"measure":"dead_reason:allow:no_reader","n":0,"total":1}, 
 {"measure":"disagree_files:google","n":1,"total":1}, 
 {"measure":"disagree_files:literal","n":1,"total":1}, 
 {"measure":"library:python-3.11:fetches","n":0,"total":1}, 
 {"measure":"library:python-3.11:fetches_odd_path","n":0,"total":1}, 
 {"measure":"library:python-3.11:fetches_bare_query","n":0,"total":1}, 
 {"measure":"library:python-3.11:stays_out","n":0,"total":1}, 
 {"measure":"library:python-3.11:stays_out_odd_path","n":0,"total":1}, 
 {"measure":"library:python-3.11:stays_out_bare_query","n":0,"total":1}, 
 {"measure":"library:python-3.11:loses_block","n":0,"total":1}, 
 {"measure":"library:python-3.11:fails","n":1,"total":1}, 
 {"measure":"library:python-3.14:fetches","n":0,"total":1}, 
 {"measure":"library:python-3.14:fetches_odd_path","n":0,"total":1}, 
 {"measure":"library:python-3.14:fetches_bare_query","n":0,"total":1}, 
 {"measure":"library:python-3.14:stays_out","n":0,"total":1}, 
 {"measure":"library:python-3.14:stays_out_odd_path","n":0,"total":1}, 
 {"measure":"library:python-3.14:stays_out_bare_query","n":0,"total":1}, 
 {"measure":"library:python-3.14:loses_block","n":0,"total":1}, 
 {"measure":"library:python-3.14:fails","n":0,"total":1}, 
 {"measure":"library:protego:fetches","n":0,"total":1}, 
 {"measure":"library:protego:fetches_odd_path","n":0,"total":1}, 
 {"measure":"library:protego:fetches_bare_query","n":0,"total":1}, 
 {"measure":"library:protego:stays_out","n":1,"total":1}, 
 {"measure":"library:protego:stays_out_odd_path","n":0,"total":1}, 
 {"measure":"library:protego:stays_out_bare_query","n":0,"total":1}, 
 {"measure":"library:protego:loses_block","n":0,"total":1}, 
 {"measure":"library:protego:fails","n":0,"total":1}, 
 {"measure":"library:robots-parser:fetches","n":1,"total":1}, 
 {"measure":"library:robots-parser:fetches_odd_path","n":0,"total":1}, 
 {"measure":"library:robots-parser:fetches_bare_query","n":0,"total":1}, 
 {"measure":"library:robots-parser:stays_out","n":1,"total":1}, 
 {"measure":"library:robots-parser:stays_out_odd_path","n":0,"total":1}, 
 {"measure":"library:robots-parser:stays_out_bare_query","n":0,"total":1}, 
 {"measure":"library:robots-parser:loses_block","n":0,"total":1}, 
 {"measure":"library:robots-parser:fails","n":0,"total":1}, 
 {"measure":"cut_files:library_search","n":0,"total":1}]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (51, 'b726c72caa61faa42b156f0d0800702455cfea0ba3e56383f1127962f81beb2f', '{june}', '[]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (52, 'c775bd64998dcc7d85bd6ddb16473cfe42904446c7ec0b6ff54beca01e98efe2', '{june}', '[{"measure":"rules","n":2,"total":2,"files":1,"median":2,"in_ten_largest":2}]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (53, 'd2bfb38a4ea5ec0eef225018ddcc67242c24bef118dab2b56d8b28bc506124c6', '{june}', '[{"measure":"non_ascii_rules","n":1,"total":2,"files":1,"median":1,"in_ten_largest":1}]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (54, 'd9447ed5bb9f2a58aeb7b2345036ab33b3fed8f7eb56a6ed5b6f3fd2770e25e7', '{june}', '[]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (55, 'df2f68189ab87a9c9c2b0e80d497f49e3a1af3d05f86180bd1ae6d0f9385bf43', '{june}', '[{"known":1,"asked":2,"files":1,"stray":0,"no_file":0,"unknown":1}]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (56, 'e44b0955d8281e12537655ed6eb8c0dad8278b317326b3e4df7d7d44c0eda642', '{june}', '[{"measure":"non_ascii_files","n":1,"total":1}, 
 {"measure":"non_ascii_rule_files","n":1,"total":1}]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (57, 'ed88cb47a96564fdc389517dde44a6960e2d0296d91302ab95365429087dcdb0', '{june}', '[]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (58, 'f1306cd34154f2de2ae93cabf6c75f72eb5a938fd1bc80609a192014e53ccdf1', '{june}', '[{"refuse":0,"merely":0,"missed":0,"only_reserve":0,"failed":0,"contradict":0,"complete":1,"known":1,"targeted":0,"unknown_reserve":0}]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (61, '04e8db6f4ef426e952a93696ab9516bbb10437eca7a001ccc49f11da5f217af6', '{july}', '[{"value":null,"blocked":0,"known":1,"by_name":0,"closed_by_default":0,"partial":0,"open":1,"no_file":0,"unknown":0}]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (62, '063badcd6289e7a7983870891ad02cc9b0ded4c3e0fb9dd21813b09cb8c0919f', '{july}', '[{"value":null,"files":1,"asked":1}]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (59, 'f6d5bd58b001338763fdacb7fe11807951f92183ddda5dcb50579bd6f9d683b0', '{june}', '[{"dialect":"protego","because":"it spells the rule or the path in another way","fetches":0,"stays_out":1,"fails":0,"loses_block":0}, 
 {"dialect":"python-3.11","because":"the file is not UTF-8","fetches":0,"stays_out":0,"fails":1,"loses_block":0}, 
 {"dialect":"robots-parser","because":"it spells the rule or the path in another way","fetches":1,"stays_out":1,"fails":0,"loses_block":0}]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (60, 'f6f677c15640171fdd7d1f953cfa0e68395c794295bb379673f7775604040fa8', '{june}', '[{"shows":"outcome:html","origin":"http://b.test"}]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (64, '3cfb2b0ea74e30dc9f1148701458ba26dd5e66e5f7643d8abb81426e302f723c', '{july}', '[{"value":null,"asked":1,"blocks_agent":0,"blocks_agent_of":1,"blocks_training":1,"blocks_training_of":1,"dead_rule":0,"dead_rule_of":1,"defect":0,"defect_of":1}]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (65, 'b5dd4d546a19ed2ffe48649513d7d1dcb0cea2cb22fc5846909a218fcc1b5302', '{july}', '[{"value":null,"asked":1,"defect":0,"defect_of":1}]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (66, 'cccecc27808f4a817411d9c87dee205319e872298f0dee42b9ed4c55da972437', '{july}', '[{"value":null,"asked":1,"raw_rule":0,"raw_rule_of":1,"doubled_escape":0,"doubled_escape_of":0}]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (67, 'fb3da4371d30b9fb1cc105a26eb79315cdee69cd0aa16bcabbbdc819d480afed', '{july}', '[{"value":null,"asked":1,"dead_rule":0,"dead_rule_of":1,"allows_all_dead":0,"allows_all_dead_of":0}]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (68, '4ec578b9e2812ce651e8160cd7600522a5339be1a3e254208ca73a1041bd703b', '{july}', '[]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (69, '7a54eeb3df81badc87a04df73887023af5353101e2ff532f283de7700f1449dc', '{july}', '[]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (70, '99dd1ae29f8afe2ca9d7750ee28f9f50b5e56555f28163ba3c4f5b4a31bc3fc6', '{july}', '[]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (71, 'e891573a2973dfe1bb646122b7d93cbe1ee852ca6136e6e31fb0bcae170c1038', '{july}', '[]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (72, '99cd8f60b8bb151fcb280e7dc922f49d733075fddd8a09d1ec7faec0f261553f', '{july}', '[]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (73, '5bba42ca81226886812ab65c6f37fc4bc7270137fe875477876a990b5dfb4c3e', '{july}', '[{"figure":"blocks_training","files":1,"of_files":1,"urls":1,"of_urls":1,"templates":1,"of_templates":1}]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (74, '13faea69052fbf1f7e641cf3db328b3a40336675c7eb23ee4aa8e6786f21d61a', '{july}', '[{"size":"1 to 100 bytes","n":1,"files":1}]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (75, '3590adb0e912c15846277f46f55335810c6eeaa59416fdf9e37c3c1f1b348006', '{july}', '[]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (76, '003155d6ca51a643ed551197c1d23307cd44264e0fbf649b0958af4f16a5da17', '{july}', '[{"code":"no_sitemap","class":"information","n":1,"files":1}]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (77, '0202262d3a4e7a2997b29d3baeb26eb39cbb4c8c90d86f3ab4253e8f64a8d858', '{july}', '[]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (78, '03497714ff253e064cb7db9fe2e95effb1f99e6d44e484f1d7d97c3ddc616470', '{july}', '[{"measure":"rules","n":1,"total":1,"files":1,"median":1,"in_ten_largest":1}]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (79, '073ae179d57467fff4dc125492be5863d12d7f1e1bad1585ba0f338c6af982b1', '{july}', '[{"measure":"bom_files","n":0,"total":1}, 
 {"measure":"rules","n":1,"total":1}, 
 {"measure":"allow_rules","n":0,"total":1}, 
 {"measure":"disallow_rules","n":1,"total":1}, 
 {"measure":"non_ascii_files","n":0,"total":1}, 
 {"measure":"non_ascii_rule_files","n":0,"total":1}, 
 {"measure":"non_ascii_elsewhere_files","n":0,"total":1}, 
 {"measure":"non_ascii_rules","n":0,"total":1}, 
 {"measure":"escape_files","n":0,"total":1}, 
 {"measure":"escape_rules","n":0,"total":1}, 
 {"measure":"raw_and_escaped_files","n":0,"total":1}, 
 {"measure":"capital_files","n":0,"total":1}, 
 {"measure":"capital_rules","n":0,"total":1}, 
 {"measure":"trailing_star_rules","n":0,"total":1}, 
 {"measure":"allow_files","n":0,"total":1}, 
 {"measure":"disallow_effective","n":1,"total":1}, 
 {"measure":"disallow_dead","n":0,"total":1}, 
 {"measure":"undecided_rules","n":0,"total":1}, 
 {"measure":"disagree_files:google","n":0,"total":1}, 
 {"measure":"disagree_files:literal","n":0,"total":1}, 
 {"measure":"library:python-3.11:fetches","n":0,"total":1}, 
 {"measure":"library:python-3.11:fetches_odd_path","n":0,"total":1}, 
 {"measure":"library:python-3.11:fetches_bare_query","n":0,"total":1}, 
 {"measure":"library:python-3.11:stays_out","n":0,"total":1}, 
 {"measure":"library:python-3.11:stays_out_odd_path","n":0,"total":1}, 
 {"measure":"library:python-3.11:stays_out_bare_query","n":0,"total":1}, 
 {"measure":"library:python-3.11:loses_block","n":0,"total":1}, 
 {"measure":"library:python-3.11:fails","n":0,"total":1}, 
 {"measure":"library:python-3.14:fetches","n":0,"total":1}, 
 {"measure":"library:python-3.14:fetches_odd_path","n":0,"total":1}, 
 {"measure":"library:python-3.14:fetches_bare_query","n":0,"total":1}, 
 {"measure":"library:python-3.14:stays_out","n":0,"total":1}, 
 {"measure":"library:python-3.14:stays_out_odd_path","n":0,"total":1}, 
 {"measure":"library:python-3.14:stays_out_bare_query","n":0,"total":1}, 
 {"measure":"library:python-3.14:loses_block","n":0,"total":1}, 
 {"measure":"library:python-3.14:fails","n":0,"total":1}, 
 {"measure":"library:protego:fetches","n":0,"total":1}, 
 {"measure":"library:protego:fetches_odd_path","n":0,"total":1}, 
 {"measure":"library:protego:fetches_bare_query","n":0,"total":1}, 
 {"measure":"library:protego:stays_out","n":0,"total":1}, 
 {"measure":"library:protego:stays_out_odd_path","n":0,"total":1}, 
 {"measure":"library:protego:stays_out_bare_query","n":0,"total":1}, 
 {"measure":"library:protego:loses_block","n":0,"total":1}, 
 {"measure":"library:protego:fails","n":0,"total":1}, 
 {"measure":"library:robots-parser:fetches","n":0,"total":1}, 
 {"measure":"library:robots-parser:fetches_odd_path","n":0,"total":1}, 
 {"measure":"library:robots-parser:fetches_bare_query","n":0,"total":1}, 
 {"measure":"library:robots-parser:stays_out","n":0,"total":1}, 
 {"measure":"library:robots-parser:stays_out_odd_path","n":0,"total":1}, 
 {"measure":"library:robots-parser:stays_out_bare_query","n":0,"total":1}, 
 {"measure":"library:robots-parser:loses_block","n":0,"total":1}, 
 {"measure":"library:robots-parser:fails","n":0,"total":1}, 
 {"measure":"cut_files:library_search","n":0,"total":1}]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (80, '0d2b61de1d2b2748b3811adbf237e296c03667e42989761dde7bd598e2572b52', '{july}', '[]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (81, '1ba8c3e684bb5e8e24cfc156dfc99e74c2573be230e7f69821993022036f70f4', '{july}', '[]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (82, '1f63cea94ca65a5a7e7690e69c11264126874c839c5a65e12d545dcc540140df', '{july}', '[{"means":"closed_by_name","n":1,"known":1,"blocks_gptbot":0}]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (83, '26c762d64c83b401dfa6ea118dc9f941ca8bd5beb0babc9d17abdb89e7a823e9', '{july}', '[]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (84, '2784709079daeb6012c860149c05f53eae48eedf7046e49f3423323845182df4', '{july}', '[{"library":"urllib.robotparser of Python 3.11.7","files":1,"fetches_ordinary":0,"fetches_otherwise":0,"fetches":0,"stays_out_ordinary":0,"stays_out_otherwise":0,"stays_out":0,"fails":0,"loses_block":0}, 
 {"library":"urllib.robotparser of Python 3.14.8","files":1,"fetches_ordinary":0,"fetches_otherwise":0,"fetches":0,"stays_out_ordinary":0,"stays_out_otherwise":0,"stays_out":0,"fails":0,"loses_block":0}, 
 {"library":"Protego 0.5.0 (Scrapy)","files":1,"fetches_ordinary":0,"fetches_otherwise":0,"fetches":0,"stays_out_ordinary":0,"stays_out_otherwise":0,"stays_out":0,"fails":0,"loses_block":0}, 
 {"library":"robots-parser 3.0.1 (Crawlee)","files":1,"fetches_ordinary":0,"fetches_otherwise":0,"fetches":0,"stays_out_ordinary":0,"stays_out_otherwise":0,"stays_out":0,"fails":0,"loses_block":0}]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (85, '2ccf23f84e7fbc54a638d64913ca67e69c8c530919fab794a18999272ef984ab', '{july}', '[]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (86, '2dd1b44d50a6ebccc56d04d7130706512684bc67b4ec91c074b73f27aaad3244', '{july}', '[]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (87, '2eb9031960224f61d32505a7b4fc44bfe9d28d3c6405584f03a9f36d773bd918', '{july}', '[]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (88, '377fadd34153b6a51378b07b62b8f239a31e860b52ccf34b0e3a55c7a123e82c', '{july}', '[]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (89, '3fb8f13c7f195b8e6de97edd193ec628aac4cf035cc81cae320a41772627a875', '{july}', '[]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (90, '418c089c67ae39baef2eac539af009cae803be99bba5c5154eb1f1d8ea113cad', '{july}', '[{"signal":"content_signal","asked":1,"read":1,"reserve":0,"permit":0,"ai_input":0,"search":0}, 
 {"signal":"content_usage","asked":1,"read":1,"reserve":0,"permit":0,"ai_input":0,"search":0}, 
 {"signal":"notice","asked":1,"read":1,"reserve":0,"permit":0,"ai_input":0,"search":0}]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (91, '4e6163df6405855481c9b47c5dd4e333dff02b805105b4f099e3e6620ca7f40d', '{july}', '[{"measure":"disallow_rules","n":1,"total":1,"files":1,"median":1,"in_ten_largest":1}, 
 {"measure":"disallow_effective","n":1,"total":1,"files":1,"median":1,"in_ten_largest":1}]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (92, '4f12c7547818f6deb1ba0f329e9707aa3b340ed4c550f70f89457d38b04a9e57', '{july}', '[]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (93, '59133676b261250e99945abca66b5db127da8abac0cf74f11351ed9557fca65c', '{july}', '[]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (94, '673abff4b633c5055e807e8c3e930c85bcd056fad825739854f25799da0c9b69', '{july}', '[]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (95, '7fa274820a3a87b832f533dffb15a7734106d0c60a199df888c168f34473d533', '{july}', '[]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (96, '81b3f589f13a2437864ae3a3bf0666b5ca307279a3f039ae838a73c998b38397', '{july}', '[{"known":1,"asked":1,"files":1,"stray":0,"no_file":0,"unknown":0}]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (97, '92b639c8dc0f82ae4a1090fe53e682a24d175343f4273f2c5e35c14713a2b6e3', '{july}', '[]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (98, '95b0af59bdb2aa22d886091ff55c08befb6bbb0f6564ba86f901e2a106be7233', '{july}', '[]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (99, 'a3e6511f804a70c95fb687c6d56fc24c93e096e39b242a247c85d8d530e8467d', '{july}', '[]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (100, 'a517dbaee26fe53780eb7cfb46eb0da0c9cc394f73c90e0742eaa1dc5d0e6b78', '{july}', '[{"n":0}]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (101, 'a686af59ced14a84485eabae1b2ced54a996bfaf6d04bf4231e648ccf5c275d0', '{july}', '[{"status":200,"n":1,"asked":1}]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (102, 'ac9dd9c515c60ce50c0f860f3702f69a68bed889095c944bc1a561318bd75bcd', '{july}', '[{"token":"ai2bot-dolma","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"pangubot","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"claude-user","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"seznambot","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"perplexitybot","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"anthropic-ai","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"perplexity-user","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"amzn-searchbot","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"duckassistbot","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"img2dataset","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"manus-user","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"meta-externalfetcher","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"firecrawlagent","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"yandexbot","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"imagesiftbot","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"duckduckbot","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"icc-crawler","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"slurp","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"amazonbot","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"ai2bot","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"googlebot-image","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"cloudflarebrowserrenderingcrawler","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"googlebot-news","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"applebot-extended","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"tavilybot","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"webzio-extended","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"baiduspider","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"kagi-fetcher","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"sbintuitionsbot","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"diffbot","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"mojeekbot","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"google-extended","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"deepseekbot","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"claudebot","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"amzn-user","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"mistralai-user","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"archive.org_bot","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"tiktokspider","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"shapbot","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"exasearchbot","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"*","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"bravebot","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"mistralai-training","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"googlebot","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"facebookbot","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"applebot","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"cohere-ai","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"omgilibot","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"omgili","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"google-cloudvertexbot","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"bedrockbot","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"gptbot","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"kimibot","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"oai-searchbot","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"bingbot","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"claude-searchbot","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"googleother","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"gemini-deep-research","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"meta-webindexer","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"ccbot","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"coccocbot-web","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"cloudflare-autorag","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"kimi-user","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"timpibot","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"cohere-training-data-crawler","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"youbot","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"bytespider","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"facebookexternalhit","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"yandexadditionalbot","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"terracotta","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"yandexadditional","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"shap-user","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"yeti","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"googleagent-mariner","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"chatgpt-user","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"cotoyogi","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"google-agent","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"ownbot","unnamed":0,"closed_by_name":0,"shut":1,"known":1,"shut_by_name":1}, 
 {"token":"petalbot","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"kimi-searchbot","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"claude-web","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"googleagent-urlcontext","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"mistralai-index","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"azureai-searchbot","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"google-notebooklm","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}, 
 {"token":"meta-externalagent","unnamed":0,"closed_by_name":0,"shut":0,"known":1,"shut_by_name":0}]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (103, 'b4627ef26b8129e57a31702a0985c7729dc3fd822261bff1ef9cfde17388f844', '{july}', '[{"blocks_agent":0,"blocks_agent_of":1,"closed_to_agent":0,"closed_to_agent_of":1,"blocks_training":1,"blocks_training_of":1,"dead_rule":0,"dead_rule_of":1,"allows_all_dead":0,"allows_all_dead_of":0,"defect":0,"defect_of":1,"raw_rule":0,"raw_rule_of":1,"doubled_escape":0,"doubled_escape_of":0,"closed_to_training":0,"shut_to_training":1,"dead_rule_root":0,"allows_all_dead_root":0}]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (104, 'b7b4730e195b5a36cf8620579e42339a191308e2662c5a8c659c92912ef9c684', '{july}', '[{"token":"gptbot","blocked":0,"known":1,"by_name":0,"closed_by_default":0,"partial":0,"open":1,"no_file":0,"unknown":0}, 
 {"token":"googlebot","blocked":0,"known":1,"by_name":0,"closed_by_default":0,"partial":0,"open":1,"no_file":0,"unknown":0}, 
 {"token":"*","blocked":0,"known":1,"by_name":0,"closed_by_default":0,"partial":0,"open":1,"no_file":0,"unknown":0}]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (105, 'bb6b4dfe9ebefc871d6d952e880e7920fe091d43d0a09065b41bfdbc0a0bad83', '{july}', '[{"refuse":1,"merely":0,"missed":1,"only_reserve":0,"failed":0,"contradict":0,"complete":1,"known":1,"targeted":1,"unknown_reserve":0}]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (106, 'be0b22377b235019cbc62f9eb7c5fead17d15dacc2284fff5e68f0724656994e', '{july}', '[{"outcome":"file","n":1,"asked":1}]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (107, 'bf892366456a376a4a3c665df5f26c013a0526cba080ccc14a3e8c1f429f83e3', '{july}', '[]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (108, 'c5af1ca2bbf96932e97fb532796fd38ed02639e0513a6d349da9b822b551235b', '{july}', '[]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (109, 'c75acd30ed17230356a26afedf169956ed96b206960559ca28e3e9847f303f64', '{july}', '[]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (110, 'ca97636be31cc65e20785ac987c17fcb92677299f58ecf5afbe7845c7f4150d8', '{july}', '[]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (111, 'd18a7acd5b02da6c75502c1975f289404af1c46fdf15ef9bfd47bf0771e0481b', '{july}', '[]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (112, 'd35e2e92896a41f7876573de49bea37a25b8359fd39274c407b8ad062ec74d6f', '{july}', '[{"token":"ownbot","naming":1,"files":1,"blocking":1}]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (113, 'dd21c485a6901a4ed332aca2fec07c35cb8a19351a3ef6bb3a0eabb52bf49595', '{july}', '[]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (114, 'dde62eb8fba5befa5615a32e7d6b3035083f3f50dc7668fa6cdb8912be18f548', '{july}', '[]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (115, 'f71f437666e2a3c92b93b85383f94f6defed345e2561979795f3b84bf9f8d139', '{july}', '[{"token":"ownbot","blocked":1,"known":1,"by_name":1,"closed_by_default":0,"partial":0,"open":0,"no_file":0,"unknown":0}]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (116, 'fa6482aacfc1441642c0ab971c8bb314bc8060665cb2587eb3b0d130235184e0', '{july}', '[{"operator":"Example","blocked":1,"known":1,"by_name":1,"only_retired":0,"closed_by_default":0,"partial":0,"open":0,"no_file":0,"unknown":0}]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (119, '93b2da7e337e24b7204eca61baf9502949c472a220fb35a96d6907e4da1117b6', '{july}', '[{"second":1798766289,"step":1,"answered":1,"unreachable":0,"resolver":0,"network":0,"throttled":0,"connection":0}]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (123, '0f8003c7fc6876d66402523f61dce39e1cc77c7d2b35c172fdd9a7ec87ee3119', '{june,july}', '[{"token":"ai2bot","old_stance":"partial","new_stance":"open","n":1}, 
 {"token":"ai2bot-dolma","old_stance":"partial","new_stance":"open","n":1}, 
 {"token":"amazonbot","old_stance":"partial","new_stance":"open","n":1}, 
 {"token":"amzn-searchbot","old_stance":"partial","new_stance":"open","n":1}, 
 {"token":"amzn-user","old_stance":"partial","new_stance":"open","n":1}, 
 {"token":"anthropic-ai","old_stance":"partial","new_stance":"open","n":1}, 
 {"token":"applebot","old_stance":"partial","new_stance":"open","n":1}, 
 {"token":"applebot-extended","old_stance":"partial","new_stance":"open","n":1}, 
 {"token":"archive.org_bot","old_stance":"partial","new_stance":"open","n":1}, 
 {"token":"azureai-searchbot","old_stance":"partial","new_stance":"open","n":1}, 
 {"token":"baiduspider","old_stance":"partial","new_stance":"open","n":1}, 
 {"token":"bedrockbot","old_stance":"partial","new_stance":"open","n":1}, 
 {"token":"bingbot","old_stance":"partial","new_stance":"open","n":1}, 
 {"token":"bravebot","old_stance":"partial","new_stance":"open","n":1}, 
 {"token":"bytespider","old_stance":"partial","new_stance":"open","n":1}, 
 {"token":"ccbot","old_stance":"partial","new_stance":"open","n":1}, 
 {"token":"chatgpt-user","old_stance":"partial","new_stance":"open","n":1}, 
 {"token":"claude-searchbot","old_stance":"partial","new_stance":"open","n":1}, 
 {"token":"claude-user","old_stance":"partial","new_stance":"open","n":1}, 
 {"token":"claude-web","old_stance":"partial","new_stance":"open","n":1}, 
 {"token":"claudebot","old_stance":"partial","new_stance":"open","n":1}, 
 {"token":"cloudflare-autorag","old_stance":"partial","new_stance":"open","n":1}, 
 {"token":"cloudflarebrowserrenderingcrawler","old_stance":"partial","new_stance":"open","n":1}, 
 {"token":"coccocbot-web","old_stance":"partial","new_stance":"open","n":1}, 
 {"token":"cohere-ai","old_stance":"partial","new_stance":"open","n":1}, 
 {"token":"cohere-training-data-crawler","old_stance":"partial","new_stance":"open","n":1}, 
 {"token":"cotoyogi","old_stance":"partial","new_stance":"open","n":1}, 
 {"token":"deepseekbot","old_stance":"partial","new_stance":"open","n":1}, 
 {"token":"diffbot","old_stance":"partial","new_stance":"open","n":1}, 
 {"token":"duckassistbot","old_stance":"partial","new_stance":"open","n":1}, 
 {"token":"duckduckbot","old_stance":"partial","new_stance":"open","n":1}, 
 {"token":"exasearchbot","old_stance":"partial","new_stance":"open","n":1}, 
 {"token":"facebookbot","old_stance":"partial","new_stance":"open","n":1}, 
 {"token":"facebookexternalhit","old_stance":"partial","new_stance":"open","n":1}, 
 {"token":"firecrawlagent","old_stance":"partial","new_stance":"open","n":1}, 
 {"token":"gemini-deep-research","old_stance":"partial","new_stance":"open","n":1}, 
 {"token":"google-agent","old_stance":"partial","new_stance":"open","n":1}, 
 {"token":"google-cloudvertexbot","old_stance":"partial","new_stance":"open","n":1}, 
 {"token":"google-extended","old_stance":"partial","new_stance":"open","n":1}, 
 {"token":"google-notebooklm","old_stance":"partial","new_stance":"open","n":1}, 
 {"token":"googleagent-mariner","old_stance":"partial","new_stance":"open","n":1}, 
 {"token":"googleagent-urlcontext","old_stance":"partial","new_stance":"open","n":1}, 
 {"token":"googlebot","old_stance":"partial","new_stance":"open","n":1}, 
 {"token":"googlebot-image","old_stance":"partial","new_stance":"open","n":1}, 
 {"token":"googlebot-news","old_stance":"partial","new_stance":"open","n":1}, 
 {"token":"googleother","old_stance":"partial","new_stance":"open","n":1}, 
 {"token":"gptbot","old_stance":"partial","new_stance":"open","n":1}, 
 {"token":"icc-crawler","old_stance":"partial","new_stance":"open","n":1}, 
 {"token":"imagesiftbot","old_stance":"partial","new_stance":"open","n":1}, 
 {"token":"img2dataset","old_stance":"partial","new_stance":"open","n":1}, 
 {"token":"kagi-fetcher","old_stance":"partial","new_stance":"open","n":1}, 
 {"token":"kimi-searchbot","old_stance":"partial","new_stance":"open","n":1}, 
 {"token":"kimi-user","old_stance":"partial","new_stance":"open","n":1}, 
 {"token":"kimibot","old_stance":"partial","new_stance":"open","n":1}, 
 {"token":"manus-user","old_stance":"partial","new_stance":"open","n":1}, 
 {"token":"meta-externalagent","old_stance":"partial","new_stance":"open","n":1}, 
 {"token":"meta-externalfetcher","old_stance":"partial","new_stance":"open","n":1}, 
 {"token":"meta-webindexer","old_stance":"partial","new_stance":"open","n":1}, 
 {"token":"mistralai-index","old_stance":"partial","new_stance":"open","n":1}, 
 {"token":"mistralai-training","old_stance":"partial","new_stance":"open","n":1}, 
 {"token":"mistralai-user","old_stance":"partial","new_stance":"open","n":1}, 
 {"token":"mojeekbot","old_stance":"partial","new_stance":"open","n":1}, 
 {"token":"oai-searchbot","old_stance":"partial","new_stance":"open","n":1}, 
 {"token":"omgili","old_stance":"partial","new_stance":"open","n":1}, 
 {"token":"omgilibot","old_stance":"partial","new_stance":"open","n":1}, 
 {"token":"ownbot","old_stance":"partial","new_stance":"blocked","n":1}, 
 {"token":"pangubot","old_stance":"partial","new_stance":"open","n":1}, 
 {"token":"perplexity-user","old_stance":"partial","new_stance":"open","n":1}, 
 {"token":"perplexitybot","old_stance":"partial","new_stance":"open","n":1}, 
 {"token":"petalbot","old_stance":"partial","new_stance":"open","n":1}, 
 {"token":"sbintuitionsbot","old_stance":"partial","new_stance":"open","n":1}, 
 {"token":"seznambot","old_stance":"partial","new_stance":"open","n":1}, 
 {"token":"shap-user","old_stance":"partial","new_stance":"open","n":1}, 
 {"token":"shapbot","old_stance":"partial","new_stance":"open","n":1}, 
 {"token":"slurp","old_stance":"partial","new_stance":"open","n":1}, 
 {"token":"tavilybot","old_stance":"partial","new_stance":"open","n":1}, 
 {"token":"terracotta","old_stance":"partial","new_stance":"open","n":1}, 
 {"token":"tiktokspider","old_stance":"partial","new_stance":"open","n":1}, 
 {"token":"timpibot","old_stance":"partial","new_stance":"open","n":1}, 
 {"token":"webzio-extended","old_stance":"partial","new_stance":"open","n":1}, 
 {"token":"yandexadditional","old_stance":"partial","new_stance":"open","n":1}, 
 {"token":"yandexadditionalbot","old_stance":"partial","new_stance":"open","n":1}, 
 {"token":"yandexbot","old_stance":"partial","new_stance":"open","n":1}, 
 {"token":"yeti","old_stance":"partial","new_stance":"open","n":1}, 
 {"token":"youbot","old_stance":"partial","new_stance":"open","n":1}]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (124, '1d1a636ff88efd32b0d6eaa5385b7b9136db90286bd749632a223742ce622388', '{june,july}', '[]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (125, '20f71bec7f81fd0c97df8f64d9d7ab7a5a3348cc4079823fca1253a3710ed5a6', '{june,july}', '[{"code":"crawl_delay","came":0,"went":1}, 
 {"code":"dead_rule","came":0,"went":1}, 
 {"code":"invalid_utf8","came":0,"went":1}, 
 {"code":"library_misreads","came":0,"went":1}, 
 {"code":"non_ascii_pattern","came":0,"went":1}]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (126, '4c49f9d3dae86ed6bb48aa5a382c665f5de4270d6f15c24f85f632e856e2bb90', '{june,july}', '[{"pair_group":"compared","pairs":1,"edited":1,"old":1,"new":1,"all_old":2,"all_new":1,"refused_now":0,"refused_before":0}, 
 {"pair_group":"left","pairs":1,"edited":0,"old":1,"new":0,"all_old":2,"all_new":1,"refused_now":0,"refused_before":0}]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (127, '7368a5b1a07fd6465cdf013e804db05bd66b4c153056f963ebd0f90f7ff93366', '{june,july}', '[{"token":"ai2bot","old_stance":"partial","new_stance":"open","old_via":"wildcard","new_via":"none","n":1}, 
 {"token":"ai2bot-dolma","old_stance":"partial","new_stance":"open","old_via":"wildcard","new_via":"none","n":1}, 
 {"token":"amazonbot","old_stance":"partial","new_stance":"open","old_via":"wildcard","new_via":"none","n":1}, 
 {"token":"amzn-searchbot","old_stance":"partial","new_stance":"open","old_via":"wildcard","new_via":"none","n":1}, 
 {"token":"amzn-user","old_stance":"partial","new_stance":"open","old_via":"wildcard","new_via":"none","n":1}, 
 {"token":"anthropic-ai","old_stance":"partial","new_stance":"open","old_via":"wildcard","new_via":"none","n":1}, 
 {"token":"applebot","old_stance":"partial","new_stance":"open","old_via":"wildcard","new_via":"none","n":1}, 
 {"token":"applebot-extended","old_stance":"partial","new_stance":"open","old_via":"wildcard","new_via":"none","n":1}, 
 {"token":"archive.org_bot","old_stance":"partial","new_stance":"open","old_via":"wildcard","new_via":"none","n":1}, 
 {"token":"azureai-searchbot","old_stance":"partial","new_stance":"open","old_via":"wildcard","new_via":"none","n":1}, 
 {"token":"baiduspider","old_stance":"partial","new_stance":"open","old_via":"wildcard","new_via":"none","n":1}, 
 {"token":"bedrockbot","old_stance":"partial","new_stance":"open","old_via":"wildcard","new_via":"none","n":1}, 
 {"token":"bingbot","old_stance":"partial","new_stance":"open","old_via":"wildcard","new_via":"none","n":1}, 
 {"token":"bravebot","old_stance":"partial","new_stance":"open","old_via":"wildcard","new_via":"none","n":1}, 
 {"token":"bytespider","old_stance":"partial","new_stance":"open","old_via":"wildcard","new_via":"none","n":1}, 
 {"token":"ccbot","old_stance":"partial","new_stance":"open","old_via":"wildcard","new_via":"none","n":1}, 
 {"token":"chatgpt-user","old_stance":"partial","new_stance":"open","old_via":"wildcard","new_via":"none","n":1}, 
 {"token":"claude-searchbot","old_stance":"partial","new_stance":"open","old_via":"wildcard","new_via":"none","n":1}, 
 {"token":"claude-user","old_stance":"partial","new_stance":"open","old_via":"wildcard","new_via":"none","n":1}, 
 {"token":"claude-web","old_stance":"partial","new_stance":"open","old_via":"wildcard","new_via":"none","n":1}, 
 {"token":"claudebot","old_stance":"partial","new_stance":"open","old_via":"wildcard","new_via":"none","n":1}, 
 {"token":"cloudflare-autorag","old_stance":"partial","new_stance":"open","old_via":"wildcard","new_via":"none","n":1}, 
 {"token":"cloudflarebrowserrenderingcrawler","old_stance":"partial","new_stance":"open","old_via":"wildcard","new_via":"none","n":1}, 
 {"token":"coccocbot-web","old_stance":"partial","new_stance":"open","old_via":"wildcard","new_via":"none","n":1}, 
 {"token":"cohere-ai","old_stance":"partial","new_stance":"open","old_via":"wildcard","new_via":"none","n":1}, 
 {"token":"cohere-training-data-crawler","old_stance":"partial","new_stance":"open","old_via":"wildcard","new_via":"none","n":1}, 
 {"token":"cotoyogi","old_stance":"partial","new_stance":"open","old_via":"wildcard","new_via":"none","n":1}, 
 {"token":"deepseekbot","old_stance":"partial","new_stance":"open","old_via":"wildcard","new_via":"none","n":1}, 
 {"token":"diffbot","old_stance":"partial","new_stance":"open","old_via":"wildcard","new_via":"none","n":1}, 
 {"token":"duckassistbot","old_stance":"partial","new_stance":"open","old_via":"wildcard","new_via":"none","n":1}, 
 {"token":"duckduckbot","old_stance":"partial","new_stance":"open","old_via":"wildcard","new_via":"none","n":1}, 
 {"token":"exasearchbot","old_stance":"partial","new_stance":"open","old_via":"wildcard","new_via":"none","n":1}, 
 {"token":"facebookbot","old_stance":"partial","new_stance":"open","old_via":"wildcard","new_via":"none","n":1}, 
 {"token":"facebookexternalhit","old_stance":"partial","new_stance":"open","old_via":"wildcard","new_via":"none","n":1}, 
 {"token":"firecrawlagent","old_stance":"partial","new_stance":"open","old_via":"wildcard","new_via":"none","n":1}, 
 {"token":"gemini-deep-research","old_stance":"partial","new_stance":"open","old_via":"wildcard","new_via":"none","n":1}, 
 {"token":"google-agent","old_stance":"partial","new_stance":"open","old_via":"wildcard","new_via":"none","n":1}, 
 {"token":"google-cloudvertexbot","old_stance":"partial","new_stance":"open","old_via":"wildcard","new_via":"none","n":1}, 
 {"token":"google-extended","old_stance":"partial","new_stance":"open","old_via":"wildcard","new_via":"none","n":1}, 
 {"token":"google-notebooklm","old_stance":"partial","new_stance":"open","old_via":"wildcard","new_via":"none","n":1}, 
 {"token":"googleagent-mariner","old_stance":"partial","new_stance":"open","old_via":"wildcard","new_via":"none","n":1}, 
 {"token":"googleagent-urlcontext","old_stance":"partial","new_stance":"open","old_via":"wildcard","new_via":"none","n":1}, 
 {"token":"googlebot","old_stance":"partial","new_stance":"open","old_via":"wildcard","new_via":"none","n":1}, 
 {"token":"googlebot-image","old_stance":"partial","new_stance":"open","old_via":"wildcard","new_via":"none","n":1}, 
 {"token":"googlebot-news","old_stance":"partial","new_stance":"open","old_via":"wildcard","new_via":"none","n":1}, 
 {"token":"googleother","old_stance":"partial","new_stance":"open","old_via":"wildcard","new_via":"none","n":1}, 
 {"token":"gptbot","old_stance":"partial","new_stance":"open","old_via":"wildcard","new_via":"none","n":1}, 
 {"token":"icc-crawler","old_stance":"partial","new_stance":"open","old_via":"wildcard","new_via":"none","n":1}, 
 {"token":"imagesiftbot","old_stance":"partial","new_stance":"open","old_via":"wildcard","new_via":"none","n":1}, 
 {"token":"img2dataset","old_stance":"partial","new_stance":"open","old_via":"wildcard","new_via":"none","n":1}, 
 {"token":"kagi-fetcher","old_stance":"partial","new_stance":"open","old_via":"wildcard","new_via":"none","n":1}, 
 {"token":"kimi-searchbot","old_stance":"partial","new_stance":"open","old_via":"wildcard","new_via":"none","n":1}, 
 {"token":"kimi-user","old_stance":"partial","new_stance":"open","old_via":"wildcard","new_via":"none","n":1}, 
 {"token":"kimibot","old_stance":"partial","new_stance":"open","old_via":"wildcard","new_via":"none","n":1}, 
 {"token":"manus-user","old_stance":"partial","new_stance":"open","old_via":"wildcard","new_via":"none","n":1}, 
 {"token":"meta-externalagent","old_stance":"partial","new_stance":"open","old_via":"wildcard","new_via":"none","n":1}, 
 {"token":"meta-externalfetcher","old_stance":"partial","new_stance":"open","old_via":"wildcard","new_via":"none","n":1}, 
 {"token":"meta-webindexer","old_stance":"partial","new_stance":"open","old_via":"wildcard","new_via":"none","n":1}, 
 {"token":"mistralai-index","old_stance":"partial","new_stance":"open","old_via":"wildcard","new_via":"none","n":1}, 
 {"token":"mistralai-training","old_stance":"partial","new_stance":"open","old_via":"wildcard","new_via":"none","n":1}, 
 {"token":"mistralai-user","old_stance":"partial","new_stance":"open","old_via":"wildcard","new_via":"none","n":1}, 
 {"token":"mojeekbot","old_stance":"partial","new_stance":"open","old_via":"wildcard","new_via":"none","n":1}, 
 {"token":"oai-searchbot","old_stance":"partial","new_stance":"open","old_via":"wildcard","new_via":"none","n":1}, 
 {"token":"omgili","old_stance":"partial","new_stance":"open","old_via":"wildcard","new_via":"none","n":1}, 
 {"token":"omgilibot","old_stance":"partial","new_stance":"open","old_via":"wildcard","new_via":"none","n":1}, 
 {"token":"ownbot","old_stance":"partial","new_stance":"blocked","old_via":"wildcard","new_via":"named","n":1}, 
 {"token":"pangubot","old_stance":"partial","new_stance":"open","old_via":"wildcard","new_via":"none","n":1}, 
 {"token":"perplexity-user","old_stance":"partial","new_stance":"open","old_via":"wildcard","new_via":"none","n":1}, 
 {"token":"perplexitybot","old_stance":"partial","new_stance":"open","old_via":"wildcard","new_via":"none","n":1}, 
 {"token":"petalbot","old_stance":"partial","new_stance":"open","old_via":"wildcard","new_via":"none","n":1}, 
 {"token":"sbintuitionsbot","old_stance":"partial","new_stance":"open","old_via":"wildcard","new_via":"none","n":1}, 
 {"token":"seznambot","old_stance":"partial","new_stance":"open","old_via":"wildcard","new_via":"none","n":1}, 
 {"token":"shap-user","old_stance":"partial","new_stance":"open","old_via":"wildcard","new_via":"none","n":1}, 
 {"token":"shapbot","old_stance":"partial","new_stance":"open","old_via":"wildcard","new_via":"none","n":1}, 
 {"token":"slurp","old_stance":"partial","new_stance":"open","old_via":"wildcard","new_via":"none","n":1}, 
 {"token":"tavilybot","old_stance":"partial","new_stance":"open","old_via":"wildcard","new_via":"none","n":1}, 
 {"token":"terracotta","old_stance":"partial","new_stance":"open","old_via":"wildcard","new_via":"none","n":1}, 
 {"token":"tiktokspider","old_stance":"partial","new_stance":"open","old_via":"wildcard","new_via":"none","n":1}, 
 {"token":"timpibot","old_stance":"partial","new_stance":"open","old_via":"wildcard","new_via":"none","n":1}, 
 {"token":"webzio-extended","old_stance":"partial","new_stance":"open","old_via":"wildcard","new_via":"none","n":1}, 
 {"token":"yandexadditional","old_stance":"partial","new_stance":"open","old_via":"wildcard","new_via":"none","n":1}, 
 {"token":"yandexadditionalbot","old_stance":"partial","new_stance":"open","old_via":"wildcard","new_via":"none","n":1}, 
 {"token":"yandexbot","old_stance":"partial","new_stance":"open","old_via":"wildcard","new_via":"none","n":1}, 
 {"token":"yeti","old_stance":"partial","new_stance":"open","old_via":"wildcard","new_via":"none","n":1}, 
 {"token":"youbot","old_stance":"partial","new_stance":"open","old_via":"wildcard","new_via":"none","n":1}]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (117, 'c06c1c55f185c99da96c2eec36cb64854190e7b191402a6d70c1a241cf52b37c', '{july}', '[{"up_to_rank":null,"asked":1,"blocks_agent":0,"blocks_agent_of":1,"blocks_training":1,"blocks_training_of":1,"dead_rule":0,"dead_rule_of":1,"defect":0,"defect_of":1}]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (118, '56a0c6eb146e6aa19472abe43e2964287c4f81882df6af4c5ec4894744bb724d', '{july}', '[]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (120, 'c4dd5e6a1afa6665d185a1407829025a26f4c29e2e916bcaaf20b55056ac9d68', '{july}', '[{"n":null}]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (121, '40524bffca211ffb51b4c78c1ad2a806fa23ab74a4a4b1fc63517d298c9f9b1c', '{june,july}', '[{"figure":"contradict","before":0,"now":0,"gained":0,"lost":0,"known":1,"complete":1}, 
 {"figure":"failed","before":0,"now":0,"gained":0,"lost":0,"known":1,"complete":1}, 
 {"figure":"merely","before":0,"now":0,"gained":0,"lost":0,"known":1,"complete":1}, 
 {"figure":"missed","before":0,"now":1,"gained":1,"lost":0,"known":1,"complete":1}, 
 {"figure":"only_reserve","before":0,"now":0,"gained":0,"lost":0,"known":1,"complete":1}, 
 {"figure":"refuse","before":0,"now":1,"gained":1,"lost":0,"known":1,"complete":1}]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (122, '90c45980871809094c5d47e5882c1bae9944074f8ea44c1b660c0e35482c79fc', '{june,july}', '[{"signal":"content_signal","before":0,"now":0,"gained":0,"lost":0,"known":1}, 
 {"signal":"content_usage","before":0,"now":0,"gained":0,"lost":0,"known":1}, 
 {"signal":"notice","before":0,"now":0,"gained":0,"lost":0,"known":1}]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (129, '12231d52f4e8df36dd54edf60744a9d19a63fd4facd1c6bc2fb751489e4bd46f', '{june,july}', '[{"direction":"closed","pattern":"/","n":1,"for_wildcard":0,"for_named":1,"largest":1,"edits":1,"patterns":["/"],"together":1}, 
 {"direction":"opened","pattern":"/caf\\xE9","n":1,"for_wildcard":1,"for_named":0,"largest":1,"edits":1,"patterns":["/caf\\xE9"],"together":1}]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (130, '1e2fbbf376eeb7245b1b01b50f538104446f6d8b08db6eff21b0792a46fd92bc', '{june,july}', '[{"file_group":"edited","n":1,"changed":1}]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (131, '96b2c3ab94993d3a719d57b6d6a105d6c99124918a71bd5a67bbafa4f96cf062', '{june,july}', '[]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (132, '218bbc83a2f2875cc16e49dd157bd2607e85feec86cde515bd353572f5551753', '{june,july}', '[]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (128, '985e18ce8e57f608f934d42a2ae11fff706ad6e7389094f966e15ef5611b8eed', '{june,july}', '[{"token":"ai2bot","began":0,"began_by_name":0,"stopped":0,"tightened":0,"loosened":0,"narrowed":0,"widened":1,"blocked_before":0,"blocked_now":0,"known":1,"gained":0,"lost":0,"closed_before":0,"closed_now":0,"named":0,"stray":0}, 
 {"token":"ai2bot-dolma","began":0,"began_by_name":0,"stopped":0,"tightened":0,"loosened":0,"narrowed":0,"widened":1,"blocked_before":0,"blocked_now":0,"known":1,"gained":0,"lost":0,"closed_before":0,"closed_now":0,"named":0,"stray":0}, 
 {"token":"amazonbot","began":0,"began_by_name":0,"stopped":0,"tightened":0,"loosened":0,"narrowed":0,"widened":1,"blocked_before":0,"blocked_now":0,"known":1,"gained":0,"lost":0,"closed_before":0,"closed_now":0,"named":0,"stray":0}, 
 {"token":"amzn-searchbot","began":0,"began_by_name":0,"stopped":0,"tightened":0,"loosened":0,"narrowed":0,"widened":1,"blocked_before":0,"blocked_now":0,"known":1,"gained":0,"lost":0,"closed_before":0,"closed_now":0,"named":0,"stray":0}, 
 {"token":"amzn-user","began":0,"began_by_name":0,"stopped":0,"tightened":0,"loosened":0,"narrowed":0,"widened":1,"blocked_before":0,"blocked_now":0,"known":1,"gained":0,"lost":0,"closed_before":0,"closed_now":0,"named":0,"stray":0}, 
 {"token":"anthropic-ai","began":0,"began_by_name":0,"stopped":0,"tightened":0,"loosened":0,"narrowed":0,"widened":1,"blocked_before":0,"blocked_now":0,"known":1,"gained":0,"lost":0,"closed_before":0,"closed_now":0,"named":0,"stray":0}, 
 {"token":"applebot","began":0,"began_by_name":0,"stopped":0,"tightened":0,"loosened":0,"narrowed":0,"widened":1,"blocked_before":0,"blocked_now":0,"known":1,"gained":0,"lost":0,"closed_before":0,"closed_now":0,"named":0,"stray":0}, 
 {"token":"applebot-extended","began":0,"began_by_name":0,"stopped":0,"tightened":0,"loosened":0,"narrowed":0,"widened":1,"blocked_before":0,"blocked_now":0,"known":1,"gained":0,"lost":0,"closed_before":0,"closed_now":0,"named":0,"stray":0}, 
 {"token":"archive.org_bot","began":0,"began_by_name":0,"stopped":0,"tightened":0,"loosened":0,"narrowed":0,"widened":1,"blocked_before":0,"blocked_now":0,"known":1,"gained":0,"lost":0,"closed_before":0,"closed_now":0,"named":0,"stray":0}, 
 {"token":"azureai-searchbot","began":0,"began_by_name":0,"stopped":0,"tightened":0,"loosened":0,"narrowed":0,"widened":1,"blocked_before":0,"blocked_now":0,"known":1,"gained":0,"lost":0,"closed_before":0,"closed_now":0,"named":0,"stray":0}, 
 {"token":"baiduspider","began":0,"began_by_name":0,"stopped":0,"tightened":0,"loosened":0,"narrowed":0,"widened":1,"blocked_before":0,"blocked_now":0,"known":1,"gained":0,"lost":0,"closed_before":0,"closed_now":0,"named":0,"stray":0}, 
 {"token":"bedrockbot","began":0,"began_by_name":0,"stopped":0,"tightened":0,"loosened":0,"narrowed":0,"widened":1,"blocked_before":0,"blocked_now":0,"known":1,"gained":0,"lost":0,"closed_before":0,"closed_now":0,"named":0,"stray":0}, 
 {"token":"bingbot","began":0,"began_by_name":0,"stopped":0,"tightened":0,"loosened":0,"narrowed":0,"widened":1,"blocked_before":0,"blocked_now":0,"known":1,"gained":0,"lost":0,"closed_before":0,"closed_now":0,"named":0,"stray":0}, 
 {"token":"bravebot","began":0,"began_by_name":0,"stopped":0,"tightened":0,"loosened":0,"narrowed":0,"widened":1,"blocked_before":0,"blocked_now":0,"known":1,"gained":0,"lost":0,"closed_before":0,"closed_now":0,"named":0,"stray":0}, 
 {"token":"bytespider","began":0,"began_by_name":0,"stopped":0,"tightened":0,"loosened":0,"narrowed":0,"widened":1,"blocked_before":0,"blocked_now":0,"known":1,"gained":0,"lost":0,"closed_before":0,"closed_now":0,"named":0,"stray":0}, 
 {"token":"ccbot","began":0,"began_by_name":0,"stopped":0,"tightened":0,"loosened":0,"narrowed":0,"widened":1,"blocked_before":0,"blocked_now":0,"known":1,"gained":0,"lost":0,"closed_before":0,"closed_now":0,"named":0,"stray":0}, 
 {"token":"chatgpt-user","began":0,"began_by_name":0,"stopped":0,"tightened":0,"loosened":0,"narrowed":0,"widened":1,"blocked_before":0,"blocked_now":0,"known":1,"gained":0,"lost":0,"closed_before":0,"closed_now":0,"named":0,"stray":0}, 
 {"token":"claude-searchbot","began":0,"began_by_name":0,"stopped":0,"tightened":0,"loosened":0,"narrowed":0,"widened":1,"blocked_before":0,"blocked_now":0,"known":1,"gained":0,"lost":0,"closed_before":0,"closed_now":0,"named":0,"stray":0}, 
 {"token":"claude-user","began":0,"began_by_name":0,"stopped":0,"tightened":0,"loosened":0,"narrowed":0,"widened":1,"blocked_before":0,"blocked_now":0,"known":1,"gained":0,"lost":0,"closed_before":0,"closed_now":0,"named":0,"stray":0}, 
 {"token":"claude-web","began":0,"began_by_name":0,"stopped":0,"tightened":0,"loosened":0,"narrowed":0,"widened":1,"blocked_before":0,"blocked_now":0,"known":1,"gained":0,"lost":0,"closed_before":0,"closed_now":0,"named":0,"stray":0}, 
 {"token":"claudebot","began":0,"began_by_name":0,"stopped":0,"tightened":0,"loosened":0,"narrowed":0,"widened":1,"blocked_before":0,"blocked_now":0,"known":1,"gained":0,"lost":0,"closed_before":0,"closed_now":0,"named":0,"stray":0}, 
 {"token":"cloudflare-autorag","began":0,"began_by_name":0,"stopped":0,"tightened":0,"loosened":0,"narrowed":0,"widened":1,"blocked_before":0,"blocked_now":0,"known":1,"gained":0,"lost":0,"closed_before":0,"closed_now":0,"named":0,"stray":0}, 
 {"token":"cloudflarebrowserrenderingcrawler","began":0,"began_by_name":0,"stopped":0,"tightened":0,"loosened":0,"narrowed":0,"widened":1,"blocked_before":0,"blocked_now":0,"known":1,"gained":0,"lost":0,"closed_before":0,"closed_now":0,"named":0,"stray":0}, 
 {"token":"coccocbot-web","began":0,"began_by_name":0,"stopped":0,"tightened":0,"loosened":0,"narrowed":0,"widened":1,"blocked_before":0,"blocked_now":0,"known":1,"gained":0,"lost":0,"closed_before":0,"closed_now":0,"named":0,"stray":0}, 
 {"token":"cohere-ai","began":0,"began_by_name":0,"stopped":0,"tightened":0,"loosened":0,"narrowed":0,"widened":1,"blocked_before":0,"blocked_now":0,"known":1,"gained":0,"lost":0,"closed_before":0,"closed_now":0,"named":0,"stray":0}, 
 {"token":"cohere-training-data-crawler","began":0,"began_by_name":0,"stopped":0,"tightened":0,"loosened":0,"narrowed":0,"widened":1,"blocked_before":0,"blocked_now":0,"known":1,"gained":0,"lost":0,"closed_before":0,"closed_now":0,"named":0,"stray":0}, 
 {"token":"cotoyogi","began":0,"began_by_name":0,"stopped":0,"tightened":0,"loosened":0,"narrowed":0,"widened":1,"blocked_before":0,"blocked_now":0,"known":1,"gained":0,"lost":0,"closed_before":0,"closed_now":0,"named":0,"stray":0}, 
 {"token":"deepseekbot","began":0,"began_by_name":0,"stopped":0,"tightened":0,"loosened":0,"narrowed":0,"widened":1,"blocked_before":0,"blocked_now":0,"known":1,"gained":0,"lost":0,"closed_before":0,"closed_now":0,"named":0,"stray":0}, 
 {"token":"diffbot","began":0,"began_by_name":0,"stopped":0,"tightened":0,"loosened":0,"narrowed":0,"widened":1,"blocked_before":0,"blocked_now":0,"known":1,"gained":0,"lost":0,"closed_before":0,"closed_now":0,"named":0,"stray":0}, 
 {"token":"duckassistbot","began":0,"began_by_name":0,"stopped":0,"tightened":0,"loosened":0,"narrowed":0,"widened":1,"blocked_before":0,"blocked_now":0,"known":1,"gained":0,"lost":0,"closed_before":0,"closed_now":0,"named":0,"stray":0}, 
 {"token":"duckduckbot","began":0,"began_by_name":0,"stopped":0,"tightened":0,"loosened":0,"narrowed":0,"widened":1,"blocked_before":0,"blocked_now":0,"known":1,"gained":0,"lost":0,"closed_before":0,"closed_now":0,"named":0,"stray":0}, 
 {"token":"exasearchbot","began":0,"began_by_name":0,"stopped":0,"tightened":0,"loosened":0,"narrowed":0,"widened":1,"blocked_before":0,"blocked_now":0,"known":1,"gained":0,"lost":0,"closed_before":0,"closed_now":0,"named":0,"stray":0}, 
 {"token":"facebookbot","began":0,"began_by_name":0,"stopped":0,"tightened":0,"loosened":0,"narrowed":0,"widened":1,"blocked_before":0,"blocked_now":0,"known":1,"gained":0,"lost":0,"closed_before":0,"closed_now":0,"named":0,"stray":0}, 
 {"token":"facebookexternalhit","began":0,"began_by_name":0,"stopped":0,"tightened":0,"loosened":0,"narrowed":0,"widened":1,"blocked_before":0,"blocked_now":0,"known":1,"gained":0,"lost":0,"closed_before":0,"closed_now":0,"named":0,"stray":0}, 
 {"token":"firecrawlagent","began":0,"began_by_name":0,"stopped":0,"tightened":0,"loosened":0,"narrowed":0,"widened":1,"blocked_before":0,"blocked_now":0,"known":1,"gained":0,"lost":0,"closed_before":0,"closed_now":0,"named":0,"stray":0}, 
 {"token":"gemini-deep-research","began":0,"began_by_name":0,"stopped":0,"tightened":0,"loosened":0,"narrowed":0,"widened":1,"blocked_before":0,"blocked_now":0,"known":1,"gained":0,"lost":0,"closed_before":0,"closed_now":0,"named":0,"stray":0}, 
 {"token":"google-agent","began":0,"began_by_name":0,"stopped":0,"tightened":0,"loosened":0,"narrowed":0,"widened":1,"blocked_before":0,"blocked_now":0,"known":1,"gained":0,"lost":0,"closed_before":0,"closed_now":0,"named":0,"stray":0}, 
 {"token":"google-cloudvertexbot","began":0,"began_by_name":0,"stopped":0,"tightened":0,"loosened":0,"narrowed":0,"widened":1,"blocked_before":0,"blocked_now":0,"known":1,"gained":0,"lost":0,"closed_before":0,"closed_now":0,"named":0,"stray":0}, 
 {"token":"google-extended","began":0,"began_by_name":0,"stopped":0,"tightened":0,"loosened":0,"narrowed":0,"widened":1,"blocked_before":0,"blocked_now":0,"known":1,"gained":0,"lost":0,"closed_before":0,"closed_now":0,"named":0,"stray":0}, 
 {"token":"google-notebooklm","began":0,"began_by_name":0,"stopped":0,"tightened":0,"loosened":0,"narrowed":0,"widened":1,"blocked_before":0,"blocked_now":0,"known":1,"gained":0,"lost":0,"closed_before":0,"closed_now":0,"named":0,"stray":0}, 
 {"token":"googleagent-mariner","began":0,"began_by_name":0,"stopped":0,"tightened":0,"loosened":0,"narrowed":0,"widened":1,"blocked_before":0,"blocked_now":0,"known":1,"gained":0,"lost":0,"closed_before":0,"closed_now":0,"named":0,"stray":0}, 
 {"token":"googleagent-urlcontext","began":0,"began_by_name":0,"stopped":0,"tightened":0,"loosened":0,"narrowed":0,"widened":1,"blocked_before":0,"blocked_now":0,"known":1,"gained":0,"lost":0,"closed_before":0,"closed_now":0,"named":0,"stray":0}, 
 {"token":"googlebot","began":0,"began_by_name":0,"stopped":0,"tightened":0,"loosened":0,"narrowed":0,"widened":1,"blocked_before":0,"blocked_now":0,"known":1,"gained":0,"lost":0,"closed_before":0,"closed_now":0,"named":0,"stray":0}, 
 {"token":"googlebot-image","began":0,"began_by_name":0,"stopped":0,"tightened":0,"loosened":0,"narrowed":0,"widened":1,"blocked_before":0,"blocked_now":0,"known":1,"gained":0,"lost":0,"closed_before":0,"closed_now":0,"named":0,"stray":0}, 
 {"token":"googlebot-news","began":0,"began_by_name":0,"stopped":0,"tightened":0,"loosened":0,"narrowed":0,"widened":1,"blocked_before":0,"blocked_now":0,"known":1,"gained":0,"lost":0,"closed_before":0,"closed_now":0,"named":0,"stray":0}, 
 {"token":"googleother","began":0,"began_by_name":0,"stopped":0,"tightened":0,"loosened":0,"narrowed":0,"widened":1,"blocked_before":0,"blocked_now":0,"known":1,"gained":0,"lost":0,"closed_before":0,"closed_now":0,"named":0,"stray":0}, 
 {"token":"gptbot","began":0,"began_by_name":0,"stopped":0,"tightened":0,"loosened":0,"narrowed":0,"widened":1,"blocked_before":0,"blocked_now":0,"known":1,"gained":0,"lost":0,"closed_before":0,"closed_now":0,"named":0,"stray":0}, 
 {"token":"icc-crawler","began":0,"began_by_name":0,"stopped":0,"tightened":0,"loosened":0,"narrowed":0,"widened":1,"blocked_before":0,"blocked_now":0,"known":1,"gained":0,"lost":0,"closed_before":0,"closed_now":0,"named":0,"stray":0}, 
 {"token":"imagesiftbot","began":0,"began_by_name":0,"stopped":0,"tightened":0,"loosened":0,"narrowed":0,"widened":1,"blocked_before":0,"blocked_now":0,"known":1,"gained":0,"lost":0,"closed_before":0,"closed_now":0,"named":0,"stray":0}, 
 {"token":"img2dataset","began":0,"began_by_name":0,"stopped":0,"tightened":0,"loosened":0,"narrowed":0,"widened":1,"blocked_before":0,"blocked_now":0,"known":1,"gained":0,"lost":0,"closed_before":0,"closed_now":0,"named":0,"stray":0}, 
 {"token":"kagi-fetcher","began":0,"began_by_name":0,"stopped":0,"tightened":0,"loosened":0,"narrowed":0,"widened":1,"blocked_before":0,"blocked_now":0,"known":1,"gained":0,"lost":0,"closed_before":0,"closed_now":0,"named":0,"stray":0}, 
 {"token":"kimi-searchbot","began":0,"began_by_name":0,"stopped":0,"tightened":0,"loosened":0,"narrowed":0,"widened":1,"blocked_before":0,"blocked_now":0,"known":1,"gained":0,"lost":0,"closed_before":0,"closed_now":0,"named":0,"stray":0}, 
 {"token":"kimi-user","began":0,"began_by_name":0,"stopped":0,"tightened":0,"loosened":0,"narrowed":0,"widened":1,"blocked_before":0,"blocked_now":0,"known":1,"gained":0,"lost":0,"closed_before":0,"closed_now":0,"named":0,"stray":0}, 
 {"token":"kimibot","began":0,"began_by_name":0,"stopped":0,"tightened":0,"loosened":0,"narrowed":0,"widened":1,"blocked_before":0,"blocked_now":0,"known":1,"gained":0,"lost":0,"closed_before":0,"closed_now":0,"named":0,"stray":0}, 
 {"token":"manus-user","began":0,"began_by_name":0,"stopped":0,"tightened":0,"loosened":0,"narrowed":0,"widened":1,"blocked_before":0,"blocked_now":0,"known":1,"gained":0,"lost":0,"closed_before":0,"closed_now":0,"named":0,"stray":0}, 
 {"token":"meta-externalagent","began":0,"began_by_name":0,"stopped":0,"tightened":0,"loosened":0,"narrowed":0,"widened":1,"blocked_before":0,"blocked_now":0,"known":1,"gained":0,"lost":0,"closed_before":0,"closed_now":0,"named":0,"stray":0}, 
 {"token":"meta-externalfetcher","began":0,"began_by_name":0,"stopped":0,"tightened":0,"loosened":0,"narrowed":0,"widened":1,"blocked_before":0,"blocked_now":0,"known":1,"gained":0,"lost":0,"closed_before":0,"closed_now":0,"named":0,"stray":0}, 
 {"token":"meta-webindexer","began":0,"began_by_name":0,"stopped":0,"tightened":0,"loosened":0,"narrowed":0,"widened":1,"blocked_before":0,"blocked_now":0,"known":1,"gained":0,"lost":0,"closed_before":0,"closed_now":0,"named":0,"stray":0}, 
 {"token":"mistralai-index","began":0,"began_by_name":0,"stopped":0,"tightened":0,"loosened":0,"narrowed":0,"widened":1,"blocked_before":0,"blocked_now":0,"known":1,"gained":0,"lost":0,"closed_before":0,"closed_now":0,"named":0,"stray":0}, 
 {"token":"mistralai-training","began":0,"began_by_name":0,"stopped":0,"tightened":0,"loosened":0,"narrowed":0,"widened":1,"blocked_before":0,"blocked_now":0,"known":1,"gained":0,"lost":0,"closed_before":0,"closed_now":0,"named":0,"stray":0}, 
 {"token":"mistralai-user","began":0,"began_by_name":0,"stopped":0,"tightened":0,"loosened":0,"narrowed":0,"widened":1,"blocked_before":0,"blocked_now":0,"known":1,"gained":0,"lost":0,"closed_before":0,"closed_now":0,"named":0,"stray":0}, 
 {"token":"mojeekbot","began":0,"began_by_name":0,"stopped":0,"tightened":0,"loosened":0,"narrowed":0,"widened":1,"blocked_before":0,"blocked_now":0,"known":1,"gained":0,"lost":0,"closed_before":0,"closed_now":0,"named":0,"stray":0}, 
 {"token":"oai-searchbot","began":0,"began_by_name":0,"stopped":0,"tightened":0,"loosened":0,"narrowed":0,"widened":1,"blocked_before":0,"blocked_now":0,"known":1,"gained":0,"lost":0,"closed_before":0,"closed_now":0,"named":0,"stray":0}, 
 {"token":"omgili","began":0,"began_by_name":0,"stopped":0,"tightened":0,"loosened":0,"narrowed":0,"widened":1,"blocked_before":0,"blocked_now":0,"known":1,"gained":0,"lost":0,"closed_before":0,"closed_now":0,"named":0,"stray":0}, 
 {"token":"omgilibot","began":0,"began_by_name":0,"stopped":0,"tightened":0,"loosened":0,"narrowed":0,"widened":1,"blocked_before":0,"blocked_now":0,"known":1,"gained":0,"lost":0,"closed_before":0,"closed_now":0,"named":0,"stray":0}, 
 {"token":"ownbot","began":1,"began_by_name":1,"stopped":0,"tightened":0,"loosened":0,"narrowed":0,"widened":0,"blocked_before":0,"blocked_now":1,"known":1,"gained":1,"lost":0,"closed_before":0,"closed_now":1,"named":1,"stray":0}, 
 {"token":"pangubot","began":0,"began_by_name":0,"stopped":0,"tightened":0,"loosened":0,"narrowed":0,"widened":1,"blocked_before":0,"blocked_now":0,"known":1,"gained":0,"lost":0,"closed_before":0,"closed_now":0,"named":0,"stray":0}, 
 {"token":"perplexity-user","began":0,"began_by_name":0,"stopped":0,"tightened":0,"loosened":0,"narrowed":0,"widened":1,"blocked_before":0,"blocked_now":0,"known":1,"gained":0,"lost":0,"closed_before":0,"closed_now":0,"named":0,"stray":0}, 
 {"token":"perplexitybot","began":0,"began_by_name":0,"stopped":0,"tightened":0,"loosened":0,"narrowed":0,"widened":1,"blocked_before":0,"blocked_now":0,"known":1,"gained":0,"lost":0,"closed_before":0,"closed_now":0,"named":0,"stray":0}, 
 {"token":"petalbot","began":0,"began_by_name":0,"stopped":0,"tightened":0,"loosened":0,"narrowed":0,"widened":1,"blocked_before":0,"blocked_now":0,"known":1,"gained":0,"lost":0,"closed_before":0,"closed_now":0,"named":0,"stray":0}, 
 {"token":"sbintuitionsbot","began":0,"began_by_name":0,"stopped":0,"tightened":0,"loosened":0,"narrowed":0,"widened":1,"blocked_before":0,"blocked_now":0,"known":1,"gained":0,"lost":0,"closed_before":0,"closed_now":0,"named":0,"stray":0}, 
 {"token":"seznambot","began":0,"began_by_name":0,"stopped":0,"tightened":0,"loosened":0,"narrowed":0,"widened":1,"blocked_before":0,"blocked_now":0,"known":1,"gained":0,"lost":0,"closed_before":0,"closed_now":0,"named":0,"stray":0}, 
 {"token":"shap-user","began":0,"began_by_name":0,"stopped":0,"tightened":0,"loosened":0,"narrowed":0,"widened":1,"blocked_before":0,"blocked_now":0,"known":1,"gained":0,"lost":0,"closed_before":0,"closed_now":0,"named":0,"stray":0}, 
 {"token":"shapbot","began":0,"began_by_name":0,"stopped":0,"tightened":0,"loosened":0,"narrowed":0,"widened":1,"blocked_before":0,"blocked_now":0,"known":1,"gained":0,"lost":0,"closed_before":0,"closed_now":0,"named":0,"stray":0}, 
 {"token":"slurp","began":0,"began_by_name":0,"stopped":0,"tightened":0,"loosened":0,"narrowed":0,"widened":1,"blocked_before":0,"blocked_now":0,"known":1,"gained":0,"lost":0,"closed_before":0,"closed_now":0,"named":0,"stray":0}, 
 {"token":"tavilybot","began":0,"began_by_name":0,"stopped":0,"tightened":0,"loosened":0,"narrowed":0,"widened":1,"blocked_before":0,"blocked_now":0,"known":1,"gained":0,"lost":0,"closed_before":0,"closed_now":0,"named":0,"stray":0}, 
 {"token":"terracotta","began":0,"began_by_name":0,"stopped":0,"tightened":0,"loosened":0,"narrowed":0,"widened":1,"blocked_before":0,"blocked_now":0,"known":1,"gained":0,"lost":0,"closed_before":0,"closed_now":0,"named":0,"stray":0}, 
 {"token":"tiktokspider","began":0,"began_by_name":0,"stopped":0,"tightened":0,"loosened":0,"narrowed":0,"widened":1,"blocked_before":0,"blocked_now":0,"known":1,"gained":0,"lost":0,"closed_before":0,"closed_now":0,"named":0,"stray":0}, 
 {"token":"timpibot","began":0,"began_by_name":0,"stopped":0,"tightened":0,"loosened":0,"narrowed":0,"widened":1,"blocked_before":0,"blocked_now":0,"known":1,"gained":0,"lost":0,"closed_before":0,"closed_now":0,"named":0,"stray":0}, 
 {"token":"webzio-extended","began":0,"began_by_name":0,"stopped":0,"tightened":0,"loosened":0,"narrowed":0,"widened":1,"blocked_before":0,"blocked_now":0,"known":1,"gained":0,"lost":0,"closed_before":0,"closed_now":0,"named":0,"stray":0}, 
 {"token":"yandexadditional","began":0,"began_by_name":0,"stopped":0,"tightened":0,"loosened":0,"narrowed":0,"widened":1,"blocked_before":0,"blocked_now":0,"known":1,"gained":0,"lost":0,"closed_before":0,"closed_now":0,"named":0,"stray":0}, 
 {"token":"yandexadditionalbot","began":0,"began_by_name":0,"stopped":0,"tightened":0,"loosened":0,"narrowed":0,"widened":1,"blocked_before":0,"blocked_now":0,"known":1,"gained":0,"lost":0,"closed_before":0,"closed_now":0,"named":0,"stray":0}, 
 {"token":"yandexbot","began":0,"began_by_name":0,"stopped":0,"tightened":0,"loosened":0,"narrowed":0,"widened":1,"blocked_before":0,"blocked_now":0,"known":1,"gained":0,"lost":0,"closed_before":0,"closed_now":0,"named":0,"stray":0}, 
 {"token":"yeti","began":0,"began_by_name":0,"stopped":0,"tightened":0,"loosened":0,"narrowed":0,"widened":1,"blocked_before":0,"blocked_now":0,"known":1,"gained":0,"lost":0,"closed_before":0,"closed_now":0,"named":0,"stray":0}, 
 {"token":"youbot","began":0,"began_by_name":0,"stopped":0,"tightened":0,"loosened":0,"narrowed":0,"widened":1,"blocked_before":0,"blocked_now":0,"known":1,"gained":0,"lost":0,"closed_before":0,"closed_now":0,"named":0,"stray":0}]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (133, '374f593e513866ff0cb056f6d06cb188d0975a85ecd870da75148acd1b858c1b', '{june,july}', '[{"token":"ownbot","verb":"began","n":1,"emptied":0,"no_file":0}]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (134, '59add8a30b04f34a63b3c7e06752f8960854625b50ad77f87998c2abc09a9974', '{june,july}', '[]');
INSERT INTO stored_figures OVERRIDING SYSTEM VALUE VALUES (135, 'd0c8cc240144554aae796799c6247404278782771283dddd01134670fbbee739', '{june,july}', '[{"token":"ownbot","verb":"began","origin":"http://a.test","old_stance":"partial","new_stance":"blocked","old_via":"wildcard","new_via":"named","edit":"18a3563c3031f84b"}]');


INSERT INTO stored_findings VALUES (1, 'crawl_delay', 'information', '{4}', '{"Crawl-delay is not in RFC 9309: some crawlers obey it, and Google does not. Limit the rate at the server if it must hold for all."}');
INSERT INTO stored_findings VALUES (1, 'dead_rule', 'information', '{3}', '{"This allows only what is allowed anyway."}');
INSERT INTO stored_findings VALUES (1, 'invalid_utf8', 'delivery', '{2}', '{"This is the first line that is not valid UTF-8. Save the file as UTF-8."}');
INSERT INTO stored_findings VALUES (1, 'library_misreads', 'information', '{2,2}', '{"Protego 0.5.0 (Scrapy) stays out of \"/caf\", which RFC 9309 opens, because it spells the rule or the path in another way. The line is also misread by robots-parser 3.0.1 (Crawlee). All of them read it alike as \"Disallow: /caf%E9\".","urllib.robotparser of Python 3.11.7 raises an error on this file, because the file is not UTF-8. All of them read it alike if the file is saved as UTF-8 with no byte order mark."}');
INSERT INTO stored_findings VALUES (1, 'no_sitemap', 'information', '{NULL}', '{"The file names no sitemap. If the site has one, add a Sitemap line with its full URL."}');
INSERT INTO stored_findings VALUES (1, 'non_ascii_pattern', 'information', '{2}', '{"A crawler that compares bytes as written misses this pattern, because URLs arrive escaped, as \"/caf%E9\"."}');
INSERT INTO stored_findings VALUES (2, 'no_sitemap', 'information', '{NULL}', '{"The file names no sitemap. If the site has one, add a Sitemap line with its full URL."}');


INSERT INTO stored_groups VALUES (1, 1, '{*}', '{1}', '{*}', '{*}', NULL);
INSERT INTO stored_groups VALUES (2, 1, '{ownbot}', '{1}', '{OwnBot}', '{ownbot}', NULL);


INSERT INTO stored_label_copies OVERRIDING SYSTEM VALUE VALUES (1, 'july', 'visits', '1f3fe49f-c003-4743-a0c1-6041cc603d52 {1} f');
INSERT INTO stored_label_copies OVERRIDING SYSTEM VALUE VALUES (2, 'june', 'visits', 'bdeeecde-931d-4005-a65a-ce233f9421c7 {1} f');


INSERT INTO stored_label_rows VALUES (1, 1, 2, NULL, 'a.test', DEFAULT, '{7}', '{7}', NULL);


INSERT INTO stored_label_sets OVERRIDING SYSTEM VALUE VALUES (1, 'sites', 'sites.csv', 'host', '{visits}', 1, '2027-01-01 01:18:10.146404+00', 'sites.csv', '{}');


INSERT INTO stored_library_disagreements VALUES (1, 2, false, false, 'python-3.11', 'fails', 'encoding', NULL, NULL);
INSERT INTO stored_library_disagreements VALUES (1, 2, false, false, 'protego', 'stays_out', 'spelling', '*', '/caf');
INSERT INTO stored_library_disagreements VALUES (1, 2, false, false, 'robots-parser', 'fetches', 'spelling', '*', '/caf%E9');
INSERT INTO stored_library_disagreements VALUES (1, 2, false, false, 'robots-parser', 'stays_out', 'spelling', '*', '/caf%EF%BF%BD');


INSERT INTO stored_migrations VALUES (1, 0, true, '2027-01-01 01:18:08.578301');
INSERT INTO stored_migrations VALUES (2, 1, true, '2027-01-01 01:18:08.595919');
INSERT INTO stored_migrations VALUES (3, 2, true, '2027-01-01 01:18:08.665949');
INSERT INTO stored_migrations VALUES (4, 3, true, '2027-01-01 01:18:08.722987');
INSERT INTO stored_migrations VALUES (5, 4, true, '2027-01-01 01:18:08.836791');
INSERT INTO stored_migrations VALUES (6, 5, true, '2027-01-01 01:18:08.837079');
INSERT INTO stored_migrations VALUES (7, 6, true, '2027-01-01 01:18:08.856398');
INSERT INTO stored_migrations VALUES (8, 7, true, '2027-01-01 01:18:08.894687');
INSERT INTO stored_migrations VALUES (9, 8, true, '2027-01-01 01:18:08.931822');
INSERT INTO stored_migrations VALUES (10, 9, true, '2027-01-01 01:18:08.947386');
INSERT INTO stored_migrations VALUES (11, 10, true, '2027-01-01 01:18:08.984202');
INSERT INTO stored_migrations VALUES (12, 11, true, '2027-01-01 01:18:09.099081');
INSERT INTO stored_migrations VALUES (13, 12, true, '2027-01-01 01:18:09.115684');
INSERT INTO stored_migrations VALUES (14, 13, true, '2027-01-01 01:18:09.234996');


INSERT INTO stored_pending VALUES ('queued', 1, NULL, false, 'http://site0.test', 'site0.test', 'site0.test', '{}');
INSERT INTO stored_pending VALUES ('queued', 2, NULL, false, 'http://site1.test', 'site1.test', 'site1.test', '{}');


INSERT INTO stored_profiles VALUES (-4144245615124537272, 200, 'june', 'file', NULL, NULL, '{}', '{}', '{dead_rule,no_sitemap,crawl_delay,invalid_utf8,library_misreads,non_ascii_pattern}', '{information,information,information,delivery,information,information}', '{python-3.11:fails:encoding,protego:stays_out:spelling,robots-parser:fetches:spelling,robots-parser:stays_out:spelling}', '{allow_all_dead_files,allow_dead,allow_dead_root,allow_files,allow_probe_inert_files,allow_probe_unchanged,allow_probed_files,allow_rules,asked,dead_reason:allow:nothing_to_override,disagree_files:google,disagree_files:literal,disallow_effective,disallow_rules,finding:crawl_delay,finding:dead_rule,finding:invalid_utf8,finding:library_misreads,finding:no_sitemap,finding:non_ascii_pattern,library:protego:stays_out,library:python-3.11:fails,library:robots-parser:fetches,library:robots-parser:stays_out,non_ascii_bound:google,non_ascii_bound:rfc9309,non_ascii_files,non_ascii_rule_files,non_ascii_rules,outcome:file,parsed,rules,status:200}', '{1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,2,1}', '{"*": "partial"}', '{"*": "partial"}', '{}', '{}', '{}', NULL);
INSERT INTO stored_profiles VALUES (6685890144622420481, 200, 'june', 'html', NULL, NULL, NULL, NULL, '{html_answer}', '{delivery}', '{}', '{asked,finding:html_answer,html_answers,outcome:html,status:200}', '{1,1,1,1,1}', '"unknown"', NULL, '{}', '{}', NULL, NULL);
INSERT INTO stored_profiles VALUES (5147451789459655286, 200, 'july', 'file', NULL, NULL, '{}', '{}', '{no_sitemap}', '{information}', '{}', '{asked,disallow_effective,disallow_rules,finding:no_sitemap,outcome:file,parsed,rules,status:200}', '{1,1,1,1,1,1,1,1}', '{"ownbot": "blocked"}', '{"ownbot": "blocked"}', '{}', '{}', '{}', NULL);


INSERT INTO stored_records VALUES (1, 4, 1, 'crawl-delay', '5');


INSERT INTO stored_rules VALUES (1, 1, 'disallow', 'changed', 'effective', NULL, '*', '{2}', '{"/caf\\xE9"}', '{/caf%E9}', '{"\\x2f636166e9"}');
INSERT INTO stored_rules VALUES (1, 1, 'allow', 'unchanged', 'dead', 'nothing_to_override', NULL, '{3}', '{/}', NULL, NULL);
INSERT INTO stored_rules VALUES (2, 1, 'disallow', 'changed', 'effective', NULL, 'ownbot', '{2}', '{/}', '{/}', NULL);


INSERT INTO stored_scheduled VALUES ('weekly', 1, NULL, false, 'http://site0.test', 'site0.test', 'site0.test', '{}');
INSERT INTO stored_scheduled VALUES ('weekly', 2, NULL, false, 'http://site1.test', 'site1.test', 'site1.test', '{}');
INSERT INTO stored_scheduled VALUES ('weekly', 3, NULL, false, 'http://site2.test', 'site2.test', 'site2.test', '{}');


INSERT INTO stored_schedules VALUES ('weekly', '0 3 * * 1', '2027-01-04 03:00:00+00', 3, '', 'ed8d6868f88133c640eaac41c0b07ea133e57ff7145e8f0421cf4bf3d1b50477', '{"exclude": ["test"], "timeout": 0, "connect_to": ["::127.0.0.1:1"], "concurrency": 0}', NULL);


INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'mistralai-index', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'google-agent', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'claude-searchbot', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'bingbot', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'cloudflarebrowserrenderingcrawler', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'shap-user', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'perplexity-user', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'amzn-searchbot', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'perplexitybot', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'cloudflare-autorag', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'kagi-fetcher', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'claudebot', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'bedrockbot', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'gptbot', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'meta-externalfetcher', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'kimi-searchbot', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'mistralai-training', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'google-extended', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'applebot', 'googlebot', 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'pangubot', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'img2dataset', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'applebot-extended', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'youbot', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'ccbot', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'ownbot', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'bravebot', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'amzn-searchbot', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'duckduckbot', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'archive.org_bot', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'googleagent-mariner', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'google-notebooklm', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'facebookbot', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'bedrockbot', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'terracotta', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'baiduspider', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'ai2bot', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'chatgpt-user', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'sbintuitionsbot', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'claude-web', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'tiktokspider', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'google-cloudvertexbot', 'googlebot', 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'cohere-ai', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'slurp', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'chatgpt-user', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'anthropic-ai', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'deepseekbot', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'bravebot', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'googleother', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'yandexadditionalbot', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'diffbot', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'duckduckbot', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'omgili', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'yandexadditionalbot', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'duckassistbot', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'manus-user', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'applebot-extended', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'mojeekbot', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'meta-externalfetcher', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'bytespider', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'gptbot', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'meta-externalagent', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'googlebot-news', 'googlebot', 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'amzn-user', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'meta-webindexer', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'google-notebooklm', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'google-extended', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'yeti', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'azureai-searchbot', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'googlebot', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'imagesiftbot', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'google-cloudvertexbot', 'googlebot', 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'omgili', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'exasearchbot', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'slurp', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'shapbot', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'claude-web', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'imagesiftbot', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'meta-webindexer', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'meta-externalagent', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'icc-crawler', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'cotoyogi', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'anthropic-ai', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'cohere-training-data-crawler', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'cloudflare-autorag', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'kimi-searchbot', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'bingbot', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'manus-user', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'tavilybot', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'facebookexternalhit', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'googleother', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'yeti', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'applebot', 'googlebot', 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'googlebot', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'kimibot', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'googleagent-mariner', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'googleagent-urlcontext', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'ai2bot', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'mistralai-training', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'coccocbot-web', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'timpibot', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'gemini-deep-research', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'shapbot', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'omgilibot', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'mojeekbot', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'mistralai-user', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'azureai-searchbot', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'timpibot', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'tiktokspider', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'googlebot-image', 'googlebot', 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'terracotta', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'firecrawlagent', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'googleagent-urlcontext', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'exasearchbot', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'perplexity-user', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'amazonbot', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'shap-user', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'googlebot-news', 'googlebot', 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'archive.org_bot', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'firecrawlagent', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'duckassistbot', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'kimi-user', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'petalbot', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'omgilibot', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'ownbot', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'perplexitybot', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'facebookbot', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'kagi-fetcher', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'deepseekbot', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'mistralai-user', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'coccocbot-web', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'cloudflarebrowserrenderingcrawler', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'claude-searchbot', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'bytespider', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'yandexbot', 'yandex', 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'amazonbot', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'google-agent', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'cohere-training-data-crawler', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'claudebot', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'img2dataset', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'youbot', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'cohere-ai', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'petalbot', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'claude-user', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'kimi-user', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'sbintuitionsbot', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'cotoyogi', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'tavilybot', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'amzn-user', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'facebookexternalhit', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'seznambot', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'claude-user', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'ccbot', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'googlebot-image', 'googlebot', 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'yandexadditional', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'ai2bot-dolma', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'gemini-deep-research', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'yandexadditional', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'webzio-extended', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'icc-crawler', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'baiduspider', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'ai2bot-dolma', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'oai-searchbot', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'kimibot', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'diffbot', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'mistralai-index', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'yandexbot', 'yandex', 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'webzio-extended', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'seznambot', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'pangubot', NULL, 'partial');
INSERT INTO stored_stance_totals VALUES ('june', 1, 'all', 'oai-searchbot', NULL, 'unknown');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'cohere-ai', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'seznambot', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'baiduspider', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'meta-webindexer', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'yeti', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'gptbot', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'bravebot', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'facebookbot', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'coccocbot-web', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'kimibot', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'cloudflare-autorag', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'bingbot', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'amazonbot', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'bedrockbot', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'exasearchbot', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'ai2bot-dolma', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'googlebot-image', 'googlebot', 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'cotoyogi', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'amzn-searchbot', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'bytespider', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'shapbot', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'img2dataset', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'oai-searchbot', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'gemini-deep-research', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'deepseekbot', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'facebookexternalhit', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'tavilybot', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'kimi-searchbot', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'kimi-user', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'diffbot', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'omgilibot', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'firecrawlagent', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'mistralai-training', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'archive.org_bot', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'omgili', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'manus-user', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'webzio-extended', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'google-cloudvertexbot', 'googlebot', 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'google-agent', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'google-notebooklm', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'ai2bot', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'terracotta', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'googlebot', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'duckduckbot', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'cohere-training-data-crawler', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'claude-searchbot', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'mistralai-user', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'ownbot', NULL, 'blocked');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'googleagent-mariner', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'yandexadditional', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'pangubot', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'claudebot', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'googlebot-news', 'googlebot', 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'ccbot', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'perplexitybot', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'perplexity-user', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'shap-user', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'duckassistbot', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'applebot', 'googlebot', 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'icc-crawler', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'claude-user', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'meta-externalfetcher', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'yandexadditionalbot', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'slurp', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'applebot-extended', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'sbintuitionsbot', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'googleagent-urlcontext', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'anthropic-ai', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'petalbot', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'google-extended', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'yandexbot', 'yandex', 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'mojeekbot', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'mistralai-index', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'imagesiftbot', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'youbot', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'cloudflarebrowserrenderingcrawler', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'timpibot', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'meta-externalagent', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'azureai-searchbot', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'googleother', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'amzn-user', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'claude-web', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'tiktokspider', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'kagi-fetcher', NULL, 'open');
INSERT INTO stored_stance_totals VALUES ('july', 1, 'all', 'chatgpt-user', NULL, 'open');


INSERT INTO stored_token_totals VALUES ('june', 1, 'all', '*', 'partial', 'partial');
INSERT INTO stored_token_totals VALUES ('july', 1, 'all', '*', 'none', 'none');
INSERT INTO stored_token_totals VALUES ('july', 1, 'all', 'ownbot', 'blocked', 'none');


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
INSERT INTO stored_totals VALUES ('june', 0, 2, 'outcome:absent', 'all');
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
INSERT INTO stored_totals VALUES ('june', 0, 2, 'failure:no_ipv6', 'all');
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
INSERT INTO stored_totals VALUES ('june', 1, 1, 'allow_dead_root', 'all');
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
INSERT INTO stored_totals VALUES ('june', 0, 2, 'finding:certificate_fault', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'finding:empty_file', 'all');
INSERT INTO stored_totals VALUES ('june', 1, 2, 'finding:html_answer', 'all');
INSERT INTO stored_totals VALUES ('june', 1, 1, 'finding:invalid_utf8', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'finding:many_redirects', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'finding:stray_text', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'finding:too_large', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'finding:undeclared_gzip', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'finding:utf16', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'finding:wrong_content_type', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'finding:broken_escape', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'finding:doubled_key', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'finding:doubled_origin', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'finding:full_url_pattern', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'finding:glued_record', 'all');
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
INSERT INTO stored_totals VALUES ('june', 0, 1, 'finding:usage_wrong_label', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'finding:usage_wrong_syntax', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'finding:usage_wrong_value', 'all');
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
INSERT INTO stored_totals VALUES ('june', 0, 1, 'finding:usage_after_last_group', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'finding:usage_before_groups', 'all');
INSERT INTO stored_totals VALUES ('june', 0, 1, 'finding:usage_in_wildcard_group', 'all');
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
INSERT INTO stored_totals VALUES ('july', 0, 1, 'outcome:absent', 'all');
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
INSERT INTO stored_totals VALUES ('july', 0, 1, 'failure:no_ipv6', 'all');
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
INSERT INTO stored_totals VALUES ('july', 0, 0, 'allow_dead_root', 'all');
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
INSERT INTO stored_totals VALUES ('july', 0, 1, 'finding:certificate_fault', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'finding:empty_file', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'finding:html_answer', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'finding:invalid_utf8', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'finding:many_redirects', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'finding:stray_text', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'finding:too_large', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'finding:undeclared_gzip', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'finding:utf16', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'finding:wrong_content_type', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'finding:broken_escape', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'finding:doubled_key', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'finding:doubled_origin', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'finding:full_url_pattern', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'finding:glued_record', 'all');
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
INSERT INTO stored_totals VALUES ('july', 0, 1, 'finding:usage_wrong_label', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'finding:usage_wrong_syntax', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'finding:usage_wrong_value', 'all');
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
INSERT INTO stored_totals VALUES ('july', 0, 1, 'finding:usage_after_last_group', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'finding:usage_before_groups', 'all');
INSERT INTO stored_totals VALUES ('july', 0, 1, 'finding:usage_in_wildcard_group', 'all');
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


INSERT INTO stored_verdict_lists OVERRIDING SYSTEM VALUE VALUES (1, 'today', 'july', 'rfc9309', 'origin', '{ownbot}', 1, '2027-01-01 01:18:10.230201+00', '{training}');


INSERT INTO stored_verdicts VALUES (1, 1, 1, 'http://a.test/today', 'http://a.test', '\x05', '{2}', '\x00', NULL);


SELECT pg_catalog.setval('river_job_id_seq', 1, true);


SELECT pg_catalog.setval('river_notification_id_seq', 1, false);


SELECT pg_catalog.setval('stored_audits_id_seq', 2, true);


SELECT pg_catalog.setval('stored_crawls_id_seq', 3, true);


SELECT pg_catalog.setval('stored_figures_id_seq', 135, true);


SELECT pg_catalog.setval('stored_label_copies_id_seq', 2, true);


SELECT pg_catalog.setval('stored_label_sets_id_seq', 1, true);


SELECT pg_catalog.setval('stored_migrations_id_seq', 14, true);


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


ALTER TABLE ONLY stored_bundled_tokens
    ADD CONSTRAINT stored_bundled_tokens_pkey PRIMARY KEY (token);


ALTER TABLE ONLY stored_crawls
    ADD CONSTRAINT stored_crawls_id_key UNIQUE (id);


ALTER TABLE ONLY stored_crawls
    ADD CONSTRAINT stored_crawls_pkey PRIMARY KEY (name);


ALTER TABLE ONLY stored_draws
    ADD CONSTRAINT stored_draws_pkey PRIMARY KEY (crawl, origin);


ALTER TABLE ONLY stored_edits
    ADD CONSTRAINT stored_edits_pkey PRIMARY KEY (old_audit, new_audit);


ALTER TABLE ONLY stored_facts
    ADD CONSTRAINT stored_facts_pkey PRIMARY KEY (crawl, origin) INCLUDE (profile);


ALTER TABLE ONLY stored_fetches
    ADD CONSTRAINT stored_fetches_pkey PRIMARY KEY (crawl, origin);


ALTER TABLE ONLY stored_figures
    ADD CONSTRAINT stored_figures_pkey PRIMARY KEY (key);


ALTER TABLE ONLY stored_groups
    ADD CONSTRAINT stored_groups_pkey PRIMARY KEY (audit_id, group_number);


ALTER TABLE ONLY stored_label_copies
    ADD CONSTRAINT stored_label_copies_crawl_label_revision_key UNIQUE (crawl, label, revision);


ALTER TABLE ONLY stored_label_copies
    ADD CONSTRAINT stored_label_copies_pkey PRIMARY KEY (id);


ALTER TABLE ONLY stored_label_sets
    ADD CONSTRAINT stored_label_sets_name_key UNIQUE (name);


ALTER TABLE ONLY stored_label_sets
    ADD CONSTRAINT stored_label_sets_pkey PRIMARY KEY (id);


ALTER TABLE ONLY stored_listings
    ADD CONSTRAINT stored_listings_pkey PRIMARY KEY (crawl, origin);


ALTER TABLE ONLY stored_migrations
    ADD CONSTRAINT stored_migrations_pkey PRIMARY KEY (id);


ALTER TABLE ONLY stored_pages
    ADD CONSTRAINT stored_pages_pkey PRIMARY KEY (crawl, origin);


ALTER TABLE ONLY stored_pending
    ADD CONSTRAINT stored_pending_pkey PRIMARY KEY (crawl, "position");


ALTER TABLE ONLY stored_profiles
    ADD CONSTRAINT stored_profiles_pkey PRIMARY KEY (crawl, profile);


ALTER TABLE ONLY stored_restored_agents
    ADD CONSTRAINT stored_restored_agents_pkey PRIMARY KEY (crawl, token);


ALTER TABLE ONLY stored_restored_labels
    ADD CONSTRAINT stored_restored_labels_pkey PRIMARY KEY (crawl, label);


ALTER TABLE ONLY stored_scheduled
    ADD CONSTRAINT stored_scheduled_pkey PRIMARY KEY (schedule, "position");


ALTER TABLE ONLY stored_schedules
    ADD CONSTRAINT stored_schedules_pkey PRIMARY KEY (name);


ALTER TABLE ONLY stored_undrawn
    ADD CONSTRAINT stored_undrawn_crawl_origin_key UNIQUE (crawl, origin);


ALTER TABLE ONLY stored_verdict_lists
    ADD CONSTRAINT stored_verdict_lists_pkey PRIMARY KEY (id);


ALTER TABLE ONLY stored_visits
    ADD CONSTRAINT stored_visits_pkey PRIMARY KEY (crawl, "position");


CREATE INDEX river_job_args_index ON river_job USING gin (args);


CREATE INDEX river_job_kind ON river_job USING btree (kind);


CREATE INDEX river_job_metadata_index ON river_job USING gin (metadata);


CREATE INDEX river_job_prioritized_fetching_index ON river_job USING btree (state, queue, priority, scheduled_at, id);


CREATE INDEX river_job_state_and_finalized_at_index ON river_job USING btree (state, finalized_at) WHERE (finalized_at IS NOT NULL);


CREATE UNIQUE INDEX river_job_unique_idx ON river_job USING btree (unique_key) WHERE ((unique_key IS NOT NULL) AND (unique_states IS NOT NULL) AND river_job_state_in_bitmask(unique_states, state));


CREATE INDEX river_notification_created_at_idx ON river_notification USING btree (created_at);


CREATE INDEX river_notification_topic_id_idx ON river_notification USING btree (topic, id);


CREATE INDEX stored_copied_cells_copy_origin_value_idx ON stored_copied_cells USING btree (copy, origin, value);


CREATE INDEX stored_copied_values ON stored_copied_cells USING btree (copy, fold_case(value));
ALTER INDEX stored_copied_values ALTER COLUMN 2 SET STATISTICS 0;


CREATE INDEX stored_disagreements_audit_id_idx ON stored_disagreements USING btree (audit_id);


CREATE INDEX stored_documents_crawl_origin_idx ON stored_documents USING btree (crawl, origin);


CREATE INDEX stored_documents_sha256_idx ON stored_documents USING btree (sha256) WHERE (sha256 IS NOT NULL);


CREATE INDEX stored_edits_edit_idx ON stored_edits USING btree (edit) WHERE (edit IS NOT NULL);


CREATE INDEX stored_facts_crawl_rank_origin_profile_idx ON stored_facts USING btree (crawl, rank, origin) INCLUDE (profile);


CREATE INDEX stored_fetch_findings_crawl_origin_idx ON stored_fetch_findings USING btree (crawl, origin);


CREATE INDEX stored_fetches_host_idx ON stored_fetches USING btree (host);


CREATE INDEX stored_fetches_payload_digest_idx ON stored_fetches USING btree (payload_digest) WHERE (payload_digest IS NOT NULL);


CREATE INDEX stored_fetches_sha256_idx ON stored_fetches USING btree (sha256) WHERE (sha256 IS NOT NULL);


CREATE INDEX stored_figures_crawls_idx ON stored_figures USING hash (crawls);


CREATE INDEX stored_findings_audit_id_idx ON stored_findings USING btree (audit_id);


CREATE INDEX stored_label_rows_set_id_site_idx ON stored_label_rows USING btree (set_id, site);


CREATE INDEX stored_library_disagreements_audit_id_idx ON stored_library_disagreements USING btree (audit_id);


CREATE INDEX stored_records_audit_id_idx ON stored_records USING btree (audit_id);


CREATE INDEX stored_restored_cells_crawl_origin_idx ON stored_restored_cells USING btree (crawl, origin);


CREATE INDEX stored_retries_crawl_origin_idx ON stored_retries USING btree (crawl, origin);


CREATE INDEX stored_rules_audit_id_idx ON stored_rules USING btree (audit_id);


CREATE INDEX stored_stance_totals_crawl_token_idx ON stored_stance_totals USING btree (crawl, token);


CREATE INDEX stored_statements_crawl_statement_set_idx ON stored_statements USING btree (crawl, statement_set);


CREATE INDEX stored_strata_folded_idx ON stored_strata USING hash (folded);


CREATE INDEX stored_token_totals_crawl_token_idx ON stored_token_totals USING btree (crawl, token);


CREATE INDEX stored_tokens_audit_id_idx ON stored_tokens USING btree (audit_id);


CREATE INDEX stored_totals_crawl_measure_idx ON stored_totals USING btree (crawl, measure);


CREATE INDEX stored_verdicts_list_id_idx ON stored_verdicts USING btree (list_id);


CREATE TRIGGER complete BEFORE INSERT OR UPDATE ON stored_agents FOR EACH ROW EXECUTE FUNCTION complete_agent();


CREATE TRIGGER delete_cells AFTER DELETE ON stored_label_copies FOR EACH ROW EXECUTE FUNCTION stored_delete_copied_cells();


CREATE TRIGGER delete_cells AFTER DELETE ON stored_restored_labels FOR EACH ROW EXECUTE FUNCTION stored_delete_cells();


CREATE TRIGGER delete_verdicts AFTER DELETE ON stored_verdict_lists FOR EACH ROW EXECUTE FUNCTION delete_verdicts();


ALTER TABLE ONLY stored_label_copies
    ADD CONSTRAINT stored_label_copies_crawl_fkey FOREIGN KEY (crawl) REFERENCES stored_crawls(name) ON DELETE CASCADE;


ALTER TABLE ONLY stored_restored_agents
    ADD CONSTRAINT stored_restored_agents_crawl_fkey FOREIGN KEY (crawl) REFERENCES stored_crawls(name) ON DELETE CASCADE;


ALTER TABLE ONLY stored_restored_labels
    ADD CONSTRAINT stored_restored_labels_crawl_fkey FOREIGN KEY (crawl) REFERENCES stored_crawls(name) ON DELETE CASCADE;


ALTER TABLE ONLY stored_strata
    ADD CONSTRAINT stored_strata_crawl_fkey FOREIGN KEY (crawl) REFERENCES stored_crawls(name) ON DELETE CASCADE;


ALTER TABLE ONLY stored_verdict_lists
    ADD CONSTRAINT stored_verdict_lists_crawl_fkey FOREIGN KEY (crawl) REFERENCES stored_crawls(name) ON DELETE CASCADE;


