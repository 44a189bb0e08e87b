-- Rules and findings that are alike share a row, with what tells them apart in arrays.
-- Their views give the same rows as before. docs/architecture.md says why.

-- +goose Up
ALTER TABLE stored_rules RENAME TO single_rules;
ALTER TABLE stored_findings RENAME TO single_findings;

-- A row is a run of consecutive rules, so the view gives a file's rules in their order.
CREATE TABLE stored_rules (
    audit_id       bigint NOT NULL,
    group_number   integer NOT NULL,
    kind           text NOT NULL,
    probe          text NOT NULL,
    effect         text NOT NULL,
    reason         text,
    witness_agent  text,
    -- One element for each rule.
    lines          integer[] NOT NULL,
    patterns       text[] NOT NULL,
    witnesses      text[], -- null if no rule has one
    patterns_bytes bytea[] -- null if all are the same as their text
);

-- A row is a body's findings of one code and class.
CREATE TABLE stored_findings (
    audit_id bigint NOT NULL,
    code     text NOT NULL,
    class    text NOT NULL,
    -- One element for each finding.
    lines    integer[] NOT NULL,
    messages text[] NOT NULL
);

-- +goose StatementBegin
DO $$
BEGIN
    ALTER TABLE stored_rules ALTER lines SET COMPRESSION lz4, ALTER patterns SET COMPRESSION lz4,
        ALTER witnesses SET COMPRESSION lz4, ALTER patterns_bytes SET COMPRESSION lz4;
    ALTER TABLE stored_findings ALTER lines SET COMPRESSION lz4, ALTER messages SET COMPRESSION lz4;
EXCEPTION WHEN feature_not_supported THEN
    NULL; -- A server built without lz4 keeps its slower default.
END $$;
-- +goose StatementEnd

-- Within a run, a rule's place in its file and its place among those like it rise together.
INSERT INTO stored_rules
SELECT audit_id, group_number, kind, probe, effect, reason, witness_agent, array_agg(line ORDER BY place), array_agg(pattern ORDER BY place),
       CASE WHEN count(witness) > 0 THEN array_agg(witness ORDER BY place) END,
       CASE WHEN count(pattern_bytes) > 0 THEN array_agg(coalesce(pattern_bytes, convert_to(pattern, 'UTF8')) ORDER BY place) END
FROM (SELECT DISTINCT audit_id FROM single_rules ORDER BY 1) audits, LATERAL (
    SELECT group_number, kind, probe, effect, reason, witness_agent, line, pattern, witness, pattern_bytes,
           row_number() OVER (ORDER BY line) AS place,
           row_number() OVER (PARTITION BY group_number, kind, probe, effect, reason, witness_agent ORDER BY line) AS place_among_alike
    FROM single_rules WHERE audit_id = audits.audit_id) r
GROUP BY audit_id, group_number, kind, probe, effect, reason, witness_agent, place - place_among_alike
ORDER BY audit_id, min(place);

INSERT INTO stored_findings
SELECT audit_id, code, class, array_agg(line ORDER BY line NULLS FIRST), array_agg(message ORDER BY line NULLS FIRST, message COLLATE "C")
FROM single_findings GROUP BY 1, 2, 3 ORDER BY 1, 2, 3;

-- Without "+ 0" the planner may join by audit alone, which sets each row of a file against each of its groups.
CREATE OR REPLACE VIEW rules AS
SELECT crawl, origin, host, line, kind, pattern, coalesce(pattern_bytes, convert_to(pattern, 'UTF8')) AS pattern_bytes,
       coalesce(g.cut_agents, g.agents) AS agents, probe, effect, reason, witness, witness_agent, r.group_number,
       g.cut_agents IS NOT NULL AS agents_cut
FROM stored_files JOIN stored_rules r USING (audit_id)
LEFT JOIN stored_groups g ON g.audit_id = r.audit_id + 0 AND g.group_number = r.group_number,
LATERAL (SELECT unnest(r.lines) AS line, unnest(patterns) AS pattern, unnest(witnesses) AS witness, unnest(patterns_bytes) AS pattern_bytes) each_rule;

CREATE OR REPLACE VIEW findings AS
SELECT crawl, origin, host, line, code, class, message FROM stored_files JOIN stored_findings USING (audit_id),
LATERAL (SELECT unnest(lines) AS line, unnest(messages) AS message) each_finding
UNION ALL
SELECT crawl, origin, host, line, code, class, message FROM stored_fetch_findings JOIN stored_fetches USING (crawl, origin);

DROP TABLE single_rules, single_findings;

-- As with the other tables of an audit, n_distinct gives the usual rows to one.
CREATE INDEX ON stored_rules (audit_id);
ALTER TABLE stored_rules ALTER audit_id SET (n_distinct = -0.1),
    ALTER lines SET STATISTICS 0, ALTER patterns SET STATISTICS 0, ALTER witnesses SET STATISTICS 0, ALTER patterns_bytes SET STATISTICS 0;
CREATE INDEX ON stored_findings (audit_id);
ALTER TABLE stored_findings ALTER audit_id SET (n_distinct = -0.4), ALTER lines SET STATISTICS 0, ALTER messages SET STATISTICS 0;
ANALYZE stored_rules, stored_findings;
