-- Verdicts on URLs, as `analyze urls --save` keeps them.

-- +goose Up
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
