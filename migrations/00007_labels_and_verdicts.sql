-- What users bring to a crawl: labels of hosts, and URLs to decide.

-- +goose Up
-- Labels are matched to origins when read, so they hold for every crawl, past and future.
CREATE TABLE stored_label_sets (
    id       integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    name     text COLLATE "C" NOT NULL UNIQUE,
    file     text NOT NULL,
    match    text NOT NULL CHECK (match IN ('host', 'domain')),
    labels   text[] COLLATE "C" NOT NULL,
    rows     bigint NOT NULL,
    added_at timestamptz NOT NULL DEFAULT now()
);

-- +goose StatementBegin
CREATE FUNCTION without_www(host text) RETURNS text LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT CASE WHEN host LIKE 'www.%.%' THEN substr(host, 5) ELSE host END
$$;
-- +goose StatementEnd

CREATE TABLE stored_label_rows (
    set_id  integer NOT NULL,
    number  integer NOT NULL, -- of the row in its set; a row of JSON may have several hosts
    line    integer NOT NULL,
    file    text, -- only for a member of an archive
    host    text COLLATE "C" NOT NULL,
    site    text COLLATE "C" NOT NULL GENERATED ALWAYS AS (without_www(host)) STORED,
    -- One element for each label of the set, or fewer.
    cells   text[] NOT NULL, -- empty where the row has no value
    weights double precision[] NOT NULL -- null where the cell is no weight
);
CREATE INDEX ON stored_label_rows (set_id, site);
ALTER TABLE stored_label_rows ALTER cells SET STATISTICS 0, ALTER weights SET STATISTICS 0;

-- The rows that an origin takes a label from: those of the nearest name that is
-- listed, and among them those that spell it as the origin does. www.gov.uk is
-- one site, so it does not stand in for a parent above the registrable domain.
CREATE VIEW stored_label_matches AS
SELECT crawl, origin, host, label, set_id, number, value, weight
FROM (
    SELECT f.crawl, f.origin, f.host, l.label, r.set_id, r.number,
           nullif(r.cells[l.position], '') AS value, r.weights[l.position] AS weight,
           rank() OVER (PARTITION BY f.crawl, f.origin, l.label ORDER BY length(r.site) DESC, r.host <> f.host, length(r.host)) AS nearness
    FROM stored_label_sets s
    CROSS JOIN LATERAL unnest(s.labels) WITH ORDINALITY AS l (label, position)
    JOIN stored_label_rows r ON r.set_id = s.id
    JOIN (
        SELECT crawl, origin, host, domain, without_www(host) AS site, true AS own FROM stored_fetches
        UNION ALL
        SELECT crawl, origin, host, domain, array_to_string(parts[first:], '.'), false
        FROM stored_fetches, string_to_array(without_www(host), '.') AS parts, generate_series(2, cardinality(parts) - 1) AS first
        WHERE EXISTS (SELECT FROM stored_label_sets WHERE match = 'domain')
    ) f ON f.site = r.site AND (f.own OR s.match = 'domain' AND (r.host = r.site OR length(r.site) >= length(f.domain)))
) candidates
WHERE nearness = 1;

CREATE VIEW labels AS
SELECT crawl, origin, label, value, host, sum(share) AS weight
FROM (SELECT *, weight / count(*) OVER (PARTITION BY crawl, label, set_id, number) AS share FROM stored_label_matches WHERE value IS NOT NULL) shared
GROUP BY crawl, origin, label, value, host
UNION ALL
SELECT crawl, origin, 'stratum', stratum, host, NULL FROM stored_fetches, unnest(strata) AS stratum
WHERE NOT EXISTS (SELECT FROM stored_label_sets WHERE 'stratum' = ANY (labels))
UNION ALL
SELECT crawl, origin, 'rank', rank::text, host, rank FROM stored_fetches
WHERE rank IS NOT NULL AND NOT EXISTS (SELECT FROM stored_label_sets WHERE 'rank' = ANY (labels));
CALL describe_view('labels', 'One row for each origin asked and value that it has for a label. An origin has several values if it was listed in several strata, or its host in several rows',
    'label', 'The name of a column of a table of labels, in lower case; or stratum or rank, from the crawl''s list unless a table has that column',
    'value', 'The cell as written. An empty cell gives no row',
    'weight', 'The value as a number, divided among the origins of the crawl that its row matches; null if it is no number, or negative');

CREATE VIEW stored_label_names AS
SELECT unnest(labels) AS label FROM stored_label_sets UNION VALUES ('rank'), ('stratum');

-- +goose StatementBegin
CREATE FUNCTION stored_known_label(written text) RETURNS text LANGUAGE sql STABLE AS $$
    SELECT label FROM stored_label_names
    WHERE translate(lower(label COLLATE "default"), ' _-', '') = translate(lower(written COLLATE "default"), ' _-', '')
$$;
-- +goose StatementEnd

-- +goose StatementBegin
CREATE FUNCTION label_named(written text) RETURNS text LANGUAGE plpgsql STABLE AS $$
BEGIN
    IF stored_known_label(written) IS NULL THEN
        RAISE 'no label is called "%": there are "%", and `crawl label add` stores more',
            written, (SELECT string_agg(label, '", "' ORDER BY label) FROM stored_label_names);
    END IF;
    RETURN stored_known_label(written);
END $$;
-- +goose StatementEnd
COMMENT ON FUNCTION label_named IS 'The label of this name as the labels view spells it, whatever the letter case, spaces, hyphens and underscores; an error if there is none';

-- +goose StatementBegin
CREATE FUNCTION weight_label_named(written text) RETURNS text LANGUAGE plpgsql STABLE AS $$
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
-- +goose StatementEnd
COMMENT ON FUNCTION weight_label_named IS 'As label_named, with an error that gives the file and line if a value of the label is no number, or negative';

-- +goose StatementBegin
CREATE FUNCTION weights(crawl text, label text) RETURNS TABLE (origin text, weight double precision) LANGUAGE plpgsql STABLE ROWS 10000 AS $$
DECLARE
    named text := weight_label_named(label);
BEGIN
    RETURN QUERY EXECUTE 'SELECT origin, sum(weight) FROM labels WHERE crawl = $1 AND label = $2 GROUP BY origin' USING crawl, named;
END $$;
-- +goose StatementEnd
COMMENT ON FUNCTION weights IS 'One row for each origin of the crawl that has the label, with the sum of its weights in the labels view. A value that is no number, or negative, is an error that gives its file and line';

-- Verdicts on URLs, as `analyze urls --save` keeps them.
CREATE TABLE stored_verdict_lists (
    id       integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    name     text COLLATE "C" NOT NULL,
    crawl    text COLLATE "C" NOT NULL REFERENCES stored_crawls ON DELETE CASCADE,
    dialect  text NOT NULL,
    match    text NOT NULL,
    agents   text[] COLLATE "C" NOT NULL,
    urls     bigint NOT NULL DEFAULT 0,
    saved_at timestamptz NOT NULL DEFAULT now(),
    CONSTRAINT one_list_of_a_name_for_a_crawl UNIQUE (name, crawl)
);

-- One row for a URL, however many crawlers were asked about.
CREATE TABLE stored_verdicts (
    position bigint NOT NULL,
    weight   double precision NOT NULL,
    list_id  integer NOT NULL,
    url      text NOT NULL,
    origin   text COLLATE "C",
    -- One element for each of the list's agents.
    grounds  bytea NOT NULL,
    lines    integer[] NOT NULL
);
CREATE INDEX ON stored_verdicts (list_id);
ALTER TABLE stored_verdicts ALTER url SET STATISTICS 0, ALTER lines SET STATISTICS 0;

-- A foreign key would slow the COPY.
-- +goose StatementBegin
CREATE FUNCTION delete_verdicts() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    DELETE FROM stored_verdicts WHERE list_id = OLD.id;
    RETURN NULL;
END $$;
-- +goose StatementEnd
CREATE TRIGGER delete_verdicts AFTER DELETE ON stored_verdict_lists FOR EACH ROW EXECUTE FUNCTION delete_verdicts();

CREATE VIEW verdict_lists AS
SELECT name AS list, crawl, urls, agents, dialect, match, saved_at FROM stored_verdict_lists;
CALL describe_view('verdict_lists', 'One row for each list of verdicts that was saved for a crawl',
    'list', 'The name that it was saved under',
    'urls', 'The rows that were decided',
    'agents', 'The tokens of the crawlers',
    'dialect', 'How the files were read',
    'match', 'origin, host or site: which other origin could stand in for a URL''s own',
    'saved_at', 'When the verdicts were made. They do not follow later changes to the crawl');

-- The numbers are those of verdicts.Ground in Go.
CREATE VIEW verdicts AS
SELECT l.name AS list, l.crawl, v.url, v.origin, a.agent, g.verdict, g.via, nullif(v.lines[a.place], 0) AS line, g.reason, v.position, v.weight
FROM stored_verdict_lists l
CROSS JOIN LATERAL unnest(l.agents) WITH ORDINALITY AS a (agent, place)
JOIN stored_verdicts v ON v.list_id = l.id
LEFT JOIN (VALUES (0, 'allow', 'named', NULL), (1, 'allow', 'fallback', NULL), (2, 'allow', 'wildcard', NULL), (3, 'allow', 'none', NULL),
                  (4, 'allow', 'none', 'no_file'),
                  (5, 'disallow', 'named', NULL), (6, 'disallow', 'fallback', NULL), (7, 'disallow', 'wildcard', NULL),
                  (8, 'unknown', 'none', 'no_url'), (9, 'unknown', 'none', 'not_in_crawl'), (10, 'unknown', 'none', 'no_answer'),
                  (11, 'unknown', 'none', 'stray_text'), (12, 'unknown', 'none', 'library_error')
) g (ground, verdict, via, reason) ON g.ground = get_byte(v.grounds, a.place::integer - 1);
CALL describe_view('verdicts', 'One row for each saved URL and crawler',
    'list', 'The name that it was saved under',
    'url', 'The URL as it was given',
    'origin', 'The origin whose answer was read, or else the URL''s own; null for a cell that is no URL',
    'agent', 'The token of the crawler',
    'verdict', 'allow, disallow or unknown',
    'via', 'Which groups the crawler reads: named, fallback, wildcard or none',
    'line', 'The line of the rule that decided; null if none did',
    'reason', 'Why no file was read: no_file, no_url, not_in_crawl, no_answer, stray_text or library_error; null if one was',
    'position', 'The place of the URL in the input, counted from 1',
    'weight', 'Its value in the column of weights, or 1');
