-- What version 2 of the analyzer adds: stances, the origins view that figures
-- count, limits on what one body's rows repeat, and crawler libraries.

-- +goose Up
ALTER TABLE stored_agents ADD fallback text COLLATE "C"
    CONSTRAINT fallback_is_another_token CHECK (fallback ~ '^[a-z0-9._-]{1,200}$' AND fallback <> token);

-- +goose StatementBegin
CREATE OR REPLACE FUNCTION complete_agent() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    NEW.name := coalesce(nullif(NEW.name, ''), NEW.token);
    NEW.token := lower(NEW.token);
    NEW.fallback := nullif(lower(NEW.fallback), '');
    NEW.ai := coalesce(NEW.ai, NEW.purpose IN ('training', 'user-triggered'));
    RETURN NEW;
END $$;
-- +goose StatementEnd

-- The first edition of the bundled crawlers becomes the second in place.
-- Loading the second afresh would undo what a user has changed or deleted.
UPDATE stored_agents SET bundle = '2e9e2e47672ff394',
    fallback = CASE WHEN token IN ('applebot', 'google-cloudvertexbot', 'googlebot-image', 'googlebot-news') THEN 'googlebot'
                    WHEN token = 'yandexbot' THEN 'yandex' END
WHERE bundle = '5544bdf75760b75d';

CREATE OR REPLACE VIEW agents AS
SELECT token, operator, purpose, name, ai, retired, successor, fallback FROM stored_agents;
CALL describe_view('agents', 'One row for each known crawler. A row that you insert shows in access, stances and measures at once, for every crawl',
    'fallback', 'The token whose groups it reads when none names it, before those of *');

ALTER TABLE stored_audits ADD stances jsonb, ADD findings jsonb, ADD signals text[]; -- as in origins; null before version 2
ALTER TABLE stored_audits ALTER stances SET STATISTICS 0, ALTER findings SET STATISTICS 0, ALTER signals SET STATISTICS 0;

-- A join whose columns are not asked for is left out of the plan.
CREATE VIEW origins AS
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
    'stances', 'An object with the stance towards each token that the file names, * included; or the string no_file or unknown, which holds for every crawler. Null for a file fetched since the crawl was analyzed',
    'outcome', 'As in fetches',
    'domain', 'The registrable domain',
    'strata', 'The strata that the origin was listed in',
    'rank', 'The best rank that the origin was listed with',
    'status', 'As in fetches',
    'failure', 'As in fetches',
    'final_url', 'As in fetches',
    'bytes', 'As in fetches',
    'template', 'As in files; null without a file',
    'generators', 'As in files; null without a file',
    'measures', 'As in files; null without a file',
    'signals', 'Which of content-signal, content-usage and license the file has a line for, and each known preference on them, as in content-signal: ai-train=no',
    'findings', 'An object with the class of each code in findings; information only if the code has no other class here');

-- The planner inlines this. Agent.reads in the engine is its twin.
-- +goose StatementBegin
CREATE FUNCTION stance_of(stances jsonb, token text, fallback text DEFAULT NULL) RETURNS TABLE (stance text, via text)
LANGUAGE sql IMMUTABLE PARALLEL SAFE ROWS 1 AS $$
    SELECT CASE jsonb_typeof(stances)
               WHEN 'object' THEN coalesce(stances ->> token, stances ->> fallback, stances ->> '*', 'open')
               ELSE stances #>> '{}' END,
           CASE WHEN jsonb_typeof(stances) = 'string' THEN 'none'
                WHEN token <> '*' AND stances ? token THEN 'named'
                WHEN stances ? fallback THEN 'fallback'
                WHEN stances ? '*' THEN 'wildcard'
                WHEN stances IS NOT NULL THEN 'none' END
$$;
-- +goose StatementEnd
COMMENT ON FUNCTION stance_of IS 'The stance towards any token, known or not, given the stances column of origins: that of its own groups, else its fallback''s, else those of *, else open. Write the tokens in lower case';

CREATE VIEW stances AS
SELECT t.crawl, t.origin, t.host, a.token AS agent, s.stance, s.via
FROM origins t CROSS JOIN stored_agents a CROSS JOIN LATERAL stance_of(t.stances, a.token, a.fallback) s;
CALL describe_view('stances', 'One row for each origin asked and known crawler. A crawl has none until version 2 or later of the analyzer has analyzed it',
    'agent', 'The token of the crawler',
    'stance', 'blocked, closed_by_default, partial, open, no_file or unknown. Null for a file fetched since the crawl was analyzed',
    'via', 'Which groups the crawler reads: named, fallback, wildcard or none');

-- The counts for the crawlers that were known when the crawl was analyzed.
CREATE TABLE stored_stance_totals (
    crawl    text COLLATE "C" NOT NULL,
    n        bigint NOT NULL,
    stratum  text COLLATE "C" NOT NULL,
    token    text COLLATE "C" NOT NULL,
    fallback text COLLATE "C",
    stance   text NOT NULL
);
CREATE INDEX ON stored_stance_totals (crawl, token);

-- +goose StatementBegin
CREATE FUNCTION stored_count_stances(crawl_name text, tokens text[]) RETURNS SETOF stored_stance_totals LANGUAGE plpgsql STABLE AS $$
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
-- +goose StatementEnd

-- A crawler that was added or given another fallback since is counted on the spot.
CREATE VIEW stored_stance_counts AS
SELECT t.crawl, t.stratum, t.token, t.stance, t.n
FROM stored_stance_totals t JOIN stored_agents a ON a.token = t.token AND a.fallback IS NOT DISTINCT FROM t.fallback
UNION ALL
SELECT newer.crawl, t.stratum, t.token, t.stance, t.n
FROM (SELECT c.name AS crawl, array_agg(a.token) AS tokens FROM stored_crawls c CROSS JOIN stored_agents a
      WHERE c.analyzer_version >= 2 AND NOT EXISTS (
          SELECT FROM stored_stance_totals t WHERE t.crawl = c.name AND t.token = a.token AND t.fallback IS NOT DISTINCT FROM a.fallback)
      GROUP BY c.name) newer
CROSS JOIN LATERAL stored_count_stances(newer.crawl, newer.tokens) t;

CREATE OR REPLACE VIEW measures AS
SELECT crawl, measure, stratum, n, total FROM stored_totals
UNION ALL
SELECT crawl, 'access:' || token || ':' || class || ':' || via, stratum, sum(s.n)::bigint, parsed.n
FROM (
    SELECT t.crawl, t.stratum, t.token, t.class, 'named' AS via, t.n
    FROM stored_token_totals t JOIN stored_agents USING (token)
    UNION ALL
    SELECT t.crawl, t.stratum, a.token,
           CASE t.wildcard_class WHEN 'none' THEN 'open' ELSE t.wildcard_class END,
           CASE t.wildcard_class WHEN 'none' THEN 'none' ELSE 'wildcard' END,
           t.n * counted.sign
    FROM stored_agents a
    CROSS JOIN LATERAL (VALUES ('*', 1), (a.token, -1)) AS counted (token, sign)
    JOIN stored_token_totals t ON t.token = counted.token
) s
JOIN (SELECT crawl, stratum, n FROM stored_totals WHERE measure = 'parsed') parsed USING (crawl, stratum)
GROUP BY crawl, stratum, token, class, via, parsed.n
HAVING sum(s.n) > 0
UNION ALL
SELECT crawl, 'stance:' || token || ':' || stance, stratum, s.n, asked.n
FROM stored_stance_counts s JOIN (SELECT crawl, stratum, n FROM stored_totals WHERE measure = 'asked') asked USING (crawl, stratum);

ALTER TABLE stored_groups ADD cut_agents text[]; -- what its rules and records repeat, where that is not all of agents

-- Rows of the first analyzer had no limits, and are shown until their crawl is analyzed again.
WITH large AS (
    SELECT audit_id, group_number, (SELECT sum(4 + length(token)) FROM unnest(agents) AS token) AS bytes
    FROM stored_groups WHERE pg_column_size(agents) > 200
), repeated AS (
    SELECT audit_id, group_number FROM stored_rules WHERE audit_id = ANY (ARRAY(SELECT DISTINCT audit_id FROM large))
    UNION ALL
    SELECT audit_id, group_number FROM stored_records WHERE audit_id = ANY (ARRAY(SELECT DISTINCT audit_id FROM large))
), costly AS (
    SELECT audit_id FROM repeated JOIN large USING (audit_id, group_number) GROUP BY 1 HAVING sum(bytes) > 8 << 20
)
UPDATE stored_groups g
SET cut_agents = ARRAY(SELECT token FROM unnest(g.agents) AS token WHERE token = '*' OR token IN (SELECT token FROM stored_agents) LIMIT 8)
WHERE (audit_id, group_number) IN (SELECT audit_id, group_number FROM large JOIN costly USING (audit_id));

UPDATE stored_rules SET witness_agent = substr(witness_agent, 1, 200) || '…'
WHERE audit_id = ANY (ARRAY(SELECT DISTINCT audit_id FROM stored_tokens WHERE octet_length(token) > 200)) AND octet_length(witness_agent) > 200;

-- Without "+ 0" the planner may join by audit alone, which sets each row of a file against each of its groups.
CREATE OR REPLACE VIEW rules AS
SELECT crawl, origin, host, r.line, kind, pattern, coalesce(pattern_bytes, convert_to(pattern, 'UTF8')) AS pattern_bytes,
       coalesce(g.cut_agents, g.agents) AS agents, probe, effect, reason, witness, witness_agent, r.group_number,
       g.cut_agents IS NOT NULL AS agents_cut
FROM stored_files JOIN stored_rules r USING (audit_id)
LEFT JOIN stored_groups g ON g.audit_id = r.audit_id + 0 AND g.group_number = r.group_number;
CALL describe_view('rules', 'One row for each Allow or Disallow rule of a file',
    'witness_agent', 'The token for which it changes, or *; one of over 200 bytes is cut, and ends in …',
    'agents_cut', 'Whether agents holds only some of them, since the file would repeat over 8 MiB of tokens; groups has them all');

CREATE OR REPLACE VIEW records AS
SELECT crawl, origin, host, line, key, value, r.group_number, coalesce(g.cut_agents, g.agents) AS agents,
       g.cut_agents IS NOT NULL AS agents_cut
FROM stored_files JOIN stored_records r USING (audit_id)
LEFT JOIN stored_groups g ON g.audit_id = r.audit_id + 0 AND g.group_number = r.group_number;
COMMENT ON COLUMN records.agents_cut IS 'Whether agents holds only some of them, as in rules';

CREATE TABLE stored_library_disagreements (
    audit_id   bigint NOT NULL,
    line       integer NOT NULL,
    bare_query boolean NOT NULL,
    odd_path   boolean NOT NULL,
    dialect    text NOT NULL,
    direction  text NOT NULL,
    cause      text NOT NULL,
    agent      text,
    path       text
);
CREATE INDEX ON stored_library_disagreements (audit_id);
ALTER TABLE stored_library_disagreements ALTER path SET STATISTICS 0;

CREATE VIEW library_disagreements AS
SELECT crawl, origin, host, dialect, direction, cause, line, agent, path, bare_query, odd_path
FROM stored_files JOIN stored_library_disagreements USING (audit_id);
CALL describe_view('library_disagreements', 'One example for each file, crawler library and direction in which that was seen to depart from rfc9309; a lower bound',
    'dialect', 'The library''s dialect, such as protego',
    'direction', 'fetches (what the RFC closes), stays_out (of what it opens), loses_block (lets in an AI crawler that it blocks altogether) or fails',
    'cause', 'Why, in this example; the file may have other causes too',
    'line', 'The line that the library reads otherwise',
    'agent', 'The name of the crawler that asks, or *; null where the library fails',
    'path', 'The path on which the verdicts differ',
    'bare_query', 'Whether the path ends in a ? with no query, and no other was seen to differ',
    'odd_path', 'Whether few sites would have such a path, and no ordinary one was seen to differ; true wherever bare_query is');
