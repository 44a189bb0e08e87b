-- The known crawlers: those that come with the program, and those of a restored report.

-- +goose Up
-- Each bundled crawler is added to agents once, so a release that knows more crawlers leaves
-- the rows that users have changed or deleted. A later change to its row needs a migration.
CREATE TABLE stored_bundled_tokens (token text COLLATE "C" PRIMARY KEY);

-- The crawlers that earlier releases bundled.
INSERT INTO stored_bundled_tokens SELECT unnest('{
    ai2bot, ai2bot-dolma, amazonbot, amzn-searchbot, amzn-user, anthropic-ai, applebot, applebot-extended, archive.org_bot,
    baiduspider, bedrockbot, bingbot, bytespider, ccbot, chatgpt-user, claude-searchbot, claude-user, claude-web, claudebot,
    coccocbot-web, cohere-ai, cohere-training-data-crawler, cotoyogi, deepseekbot, diffbot, duckassistbot, duckduckbot,
    facebookbot, facebookexternalhit, firecrawlagent, gemini-deep-research, google-cloudvertexbot, google-extended, googlebot,
    googlebot-image, googlebot-news, googleother, gptbot, icc-crawler, imagesiftbot, img2dataset, kagi-fetcher, kimi-searchbot,
    kimi-user, kimibot, manus-user, meta-externalagent, meta-externalfetcher, meta-webindexer, mistralai-index,
    mistralai-training, mistralai-user, mojeekbot, oai-searchbot, omgili, omgilibot, pangubot, perplexity-user, perplexitybot,
    petalbot, sbintuitionsbot, seznambot, slurp, tiktokspider, timpibot, webzio-extended, yandexadditional, yandexbot, yeti,
    youbot
}'::text[]) WHERE EXISTS (SELECT FROM stored_agents);

ALTER TABLE stored_agents DROP bundle;

-- Where the crawlers of a report differed from those of the database that restored it.
CREATE TABLE stored_restored_agents (
    crawl text COLLATE "C" NOT NULL REFERENCES stored_crawls ON DELETE CASCADE,
    known boolean NOT NULL, -- false for a crawler that the report lacks
    LIKE stored_agents INCLUDING CONSTRAINTS,
    PRIMARY KEY (crawl, token)
);
ALTER TABLE stored_restored_agents ALTER ai SET NOT NULL;

CREATE VIEW stored_crawl_agents AS
SELECT c.name AS crawl, token, operator, purpose, a.name, ai, retired, successor, fallback FROM stored_crawls c CROSS JOIN stored_agents a
WHERE NOT EXISTS (SELECT FROM stored_restored_agents r WHERE r.crawl = c.name AND r.token = a.token)
UNION ALL
SELECT crawl, token, operator, purpose, name, ai, retired, successor, fallback FROM stored_restored_agents WHERE known;

-- +goose StatementBegin
CREATE FUNCTION agents_of(VARIADIC crawls text[]) RETURNS SETOF agents LANGUAGE plpgsql STABLE PARALLEL SAFE ROWS 100 AS $$
BEGIN
    IF cardinality(crawls) > 0 AND crawls COLLATE "C" <@ ARRAY(SELECT crawl FROM stored_restored_agents) THEN
        RETURN QUERY SELECT token, operator, purpose, name, ai, retired, successor, fallback FROM stored_crawl_agents WHERE crawl = crawls[cardinality(crawls)];
    ELSE
        RETURN QUERY TABLE agents;
    END IF;
END $$;
-- +goose StatementEnd
COMMENT ON FUNCTION agents_of IS 'The rows of agents that a crawl''s figures go by. They differ only for a crawl that was restored from a report with other crawlers. Of several crawls, it gives those of the last if all are such, and else agents';

-- The views and functions below go by each crawl's crawlers, in place of stored_agents.

CREATE OR REPLACE VIEW access AS
SELECT f.crawl, f.origin, f.host, a.token AS agent,
       coalesce(t.class, f.wildcard_class, 'open') AS class,
       CASE WHEN t.class IS NOT NULL THEN 'named' WHEN f.wildcard_class IS NOT NULL THEN 'wildcard' ELSE 'none' END AS via,
       coalesce(t.home_allowed, f.wildcard_home_allowed, true) AS home_allowed
FROM stored_files f
JOIN stored_crawl_agents a USING (crawl)
LEFT JOIN stored_tokens t ON t.audit_id = f.audit_id AND t.token = a.token;

CREATE OR REPLACE VIEW stances AS
SELECT t.crawl, t.origin, t.host, a.token AS agent, s.stance, s.via
FROM origins t JOIN stored_crawl_agents a USING (crawl) CROSS JOIN LATERAL stance_of(t.stances, a.token, a.fallback) s;

-- +goose StatementBegin
CREATE OR REPLACE FUNCTION stored_count_stances(crawl_name text, tokens text[]) RETURNS SETOF stored_stance_totals LANGUAGE plpgsql STABLE AS $$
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
-- +goose StatementEnd

CREATE OR REPLACE VIEW stored_stance_counts AS
SELECT t.crawl, t.stratum, t.token, t.stance, t.n
FROM stored_stance_totals t JOIN stored_crawl_agents a ON a.crawl = t.crawl AND a.token = t.token AND a.fallback IS NOT DISTINCT FROM t.fallback
UNION ALL
SELECT newer.crawl, t.stratum, t.token, t.stance, t.n
FROM (SELECT c.name AS crawl, array_agg(a.token) AS tokens FROM stored_crawls c JOIN stored_crawl_agents a ON a.crawl = c.name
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
    FROM stored_token_totals t JOIN stored_crawl_agents USING (crawl, token)
    UNION ALL
    SELECT t.crawl, t.stratum, a.token,
           CASE t.wildcard_class WHEN 'none' THEN 'open' ELSE t.wildcard_class END,
           CASE t.wildcard_class WHEN 'none' THEN 'none' ELSE 'wildcard' END,
           t.n * counted.sign
    FROM stored_crawl_agents a
    CROSS JOIN LATERAL (VALUES ('*', 1), (a.token, -1)) AS counted (token, sign)
    JOIN stored_token_totals t ON t.crawl = a.crawl AND t.token = counted.token
) s
JOIN (SELECT crawl, stratum, n FROM stored_totals WHERE measure = 'parsed') parsed USING (crawl, stratum)
GROUP BY crawl, stratum, token, class, via, parsed.n
HAVING sum(s.n) > 0
UNION ALL
SELECT crawl, 'stance:' || token || ':' || stance, stratum, s.n, asked.n
FROM stored_stance_counts s JOIN (SELECT crawl, stratum, n FROM stored_totals WHERE measure = 'asked') asked USING (crawl, stratum);

-- +goose StatementBegin
CREATE OR REPLACE FUNCTION stance_changes(old text, new text, pair_by text DEFAULT 'origin')
RETURNS TABLE (origin text, host text, agent text, old_stance text, new_stance text, old_via text, new_via text, old_origin text)
LANGUAGE sql STABLE AS $$
    WITH differing AS MATERIALIZED (SELECT * FROM paired_stances($1, $2, $3) WHERE NOT same_answer AND old_stances <> new_stances)
    SELECT p.origin, p.host, a.token, o.stance, n.stance, o.via, n.via, p.old_origin
    FROM differing p CROSS JOIN agents_of($1, $2) a, stance_of(old_stances, a.token, a.fallback) o, stance_of(new_stances, a.token, a.fallback) n
    WHERE o.stance <> n.stance AND 'unknown' NOT IN (o.stance, n.stance)
$$;
-- +goose StatementEnd
