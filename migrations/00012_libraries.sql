-- Limits on what one body's rows repeat, and what crawler libraries make of a file.

-- +goose Up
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
    dialect    text NOT NULL,
    direction  text NOT NULL,
    cause      text NOT NULL,
    agent      text,
    path       text
);
CREATE INDEX ON stored_library_disagreements (audit_id);
ALTER TABLE stored_library_disagreements ALTER path SET STATISTICS 0;

CREATE VIEW library_disagreements AS
SELECT crawl, origin, host, dialect, direction, cause, line, agent, path, bare_query
FROM stored_files JOIN stored_library_disagreements USING (audit_id);
CALL describe_view('library_disagreements', 'One example for each file, crawler library and direction in which that was seen to depart from rfc9309; a lower bound',
    'dialect', 'The library''s dialect, such as protego',
    'direction', 'fetches (what the RFC closes), stays_out (of what it opens), loses_block (lets in an AI crawler that it blocks altogether) or fails',
    'cause', 'Why, in this example; the file may have other causes too',
    'line', 'The line that the library reads otherwise',
    'agent', 'The name of the crawler that asks, or *; null where the library fails',
    'path', 'The path on which the verdicts differ',
    'bare_query', 'Whether the path ends in a ? with no query, and no other was seen to differ');
