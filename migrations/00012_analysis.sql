-- What analyze writes beside the audits: the facts that figures are counted from, what
-- sites state about the use of their content, and the figures that have been counted.

-- +goose Up
ALTER TABLE stored_crawls
    -- Drawn afresh whenever the crawl is analyzed or its answers are replaced. Being random, it is
    -- never used again, even by another crawl of the same name. Null until the crawl has facts.
    ADD revision uuid,
    ADD analyzed_kinds jsonb; -- the version of each kind of document that the analysis read

ALTER TABLE stored_audits
    ADD library_causes text[], -- as in profiles, or null for none
    ADD has_terms boolean;     -- whether the body states any use; null if that is not known
ALTER TABLE stored_audits ALTER library_causes SET STATISTICS 0;

-- Facts.

-- The columns that most figures read come first, where a scan finds them soonest.
CREATE TABLE stored_facts (
    profile           bigint NOT NULL,
    rank              bigint,
    audit_id          bigint, -- null without a file
    bytes             integer,
    rules             integer,
    template_origins  integer,
    domain_origins    integer NOT NULL,
    first_of_url      boolean NOT NULL,
    first_of_template boolean NOT NULL,
    crawl             text COLLATE "C" NOT NULL,
    origin            text COLLATE "C" NOT NULL,
    strata            text[] NOT NULL,
    template          text COLLATE "C",
    domain            text COLLATE "C" NOT NULL,
    host              text COLLATE "C" NOT NULL,
    statement_set     integer, -- null if the origin states nothing
    PRIMARY KEY (crawl, origin) INCLUDE (profile)
);
-- With these two indexes a list in either order stops at the end of its page, and reads nothing else.
CREATE INDEX ON stored_facts (crawl, rank, origin) INCLUDE (profile);

CREATE TABLE stored_profiles (
    profile         bigint NOT NULL,
    status          integer,
    crawl           text COLLATE "C" NOT NULL,
    outcome         text NOT NULL,
    failure         text,
    challenge       text,
    generators      text[],
    signals         text[],
    findings        text[] NOT NULL,
    finding_classes text[] NOT NULL,
    library_causes  text[] NOT NULL,
    measures        text[] NOT NULL,
    amounts         integer[] NOT NULL,
    stances         jsonb NOT NULL,
    classes         jsonb,
    documents       text[] NOT NULL DEFAULT '{}',
    answered        text[] NOT NULL DEFAULT '{}',
    verdicts        jsonb,
    opt_outs        jsonb,
    PRIMARY KEY (crawl, profile)
);
ALTER TABLE stored_profiles ALTER amounts SET STATISTICS 0, ALTER classes SET STATISTICS 0;

-- A figure reads stances several times for each crawler, and would unpack them each time. So only a row that outgrows a page is packed.
ALTER TABLE stored_profiles SET (toast_tuple_target = 8160);

-- +goose StatementBegin
DO $$
BEGIN
    ALTER TABLE stored_profiles ALTER stances SET COMPRESSION lz4;
    ALTER TABLE stored_pages ALTER urls SET COMPRESSION lz4;
EXCEPTION WHEN feature_not_supported THEN
    NULL; -- A server built without lz4 keeps its slower default.
END $$;
-- +goose StatementEnd

CREATE VIEW facts AS
SELECT crawl, origin, host, domain, strata, rank, profile, bytes, rules, template,
       template_origins, domain_origins, first_of_url, first_of_template
FROM stored_facts;
CALL describe_view('facts', 'One row for each origin that had been asked when its crawl was analyzed. With profiles, it is what figures are counted from',
    'domain', 'The registrable domain',
    'strata', 'The strata that the origin was listed in',
    'rank', 'The best rank that the origin was listed with',
    'profile', 'The key of its row in profiles. Many origins share one, so group by it before you join',
    'bytes', 'As in files; null without a file',
    'rules', 'As in files; null without a file',
    'template', 'As in files; null without a file',
    'template_origins', 'How many of the crawl''s files have that template',
    'domain_origins', 'How many of the crawl''s origins are under its domain',
    'first_of_url', 'Whether it is the first, by origin, of the files with its final URL',
    'first_of_template', 'Whether it is the first, by hash and origin, of the files with its template');

CREATE VIEW profiles AS
SELECT crawl, profile, outcome, status, failure, challenge, stances, classes, generators, signals, findings, finding_classes, measures, amounts, library_causes,
       documents, answered, opt_outs
FROM stored_profiles;
CALL describe_view('profiles', 'One row for each distinct result of analysis in a crawl, whichever origins have it',
    'profile', 'Its key, as in facts',
    'outcome', 'As in fetches',
    'status', 'As in fetches',
    'failure', 'As in fetches',
    'challenge', 'As in fetches',
    'stances', 'As in origins',
    'classes', 'An object with the class of each token, as in tokens; null without a file',
    'generators', 'As in files; null without a file',
    'signals', 'As in origins',
    'findings', 'The codes of its findings',
    'finding_classes', 'The class of each of those; information only if the code has no other class here',
    'measures', 'The measures that each of its origins adds to, but for those of access and stance',
    'amounts', 'What each origin adds to each of those: 12 beside rules, for a file with 12 rules',
    'library_causes', 'Its rows of library_disagreements that need no odd path, each as dialect:direction:cause',
    'documents', 'Its rows of documents and pending_documents, each as kind:outcome. The outcome is disallowed if robots.txt closed the document, and pending if it is yet to be asked for',
    'answered', 'The kinds of document that can state a use, and that were read or shown not to be there',
    'opt_outs', 'What its signals come to, for the function opt_out_of; null if they state nothing');

COMMENT ON VIEW origins IS 'One row for each origin asked in an analyzed crawl, with its results as JSON. To count a large crawl, facts and profiles are quicker';

-- +goose StatementBegin
CREATE FUNCTION strata_named(crawls text[], written text[]) RETURNS text[] LANGUAGE sql STABLE PARALLEL SAFE AS $$
    SELECT ARRAY(SELECT stratum COLLATE "default" FROM stored_totals
                 WHERE crawl = ANY (crawls) AND measure = 'asked' AND fold_case(stratum) IN (SELECT fold_case(unnest(written))))
$$;
-- +goose StatementEnd
COMMENT ON FUNCTION strata_named IS 'The strata of these analyzed crawls that differ from the written ones at most in letter case, spelled as in facts';

-- Written with a crawl's facts.
CREATE TABLE stored_draws (
    weight float8 NOT NULL,
    place  integer NOT NULL,
    crawl  text COLLATE "C" NOT NULL,
    origin text COLLATE "C" NOT NULL,
    PRIMARY KEY (crawl, origin)
);

CREATE VIEW draws AS SELECT crawl, origin, place, weight FROM stored_draws;
CALL describe_view('draws', 'One row for each origin of an analyzed crawl that is a sample. To estimate the whole list, add up these weights in place of counting origins',
    'place', 'The part of the list that it was drawn from, as in samples',
    'weight', 'How many origins of the list it stands for');

CREATE VIEW operator_stances AS
SELECT crawl, origin, host, operator, stance, via, only_retired
FROM facts JOIN (
    SELECT DISTINCT ON (crawl, profile, operator) crawl, profile, operator, stance, via,
           bool_and(retired) OVER (PARTITION BY crawl, profile, operator, stance) AS only_retired
    FROM profiles JOIN stored_crawl_agents USING (crawl), stance_of(stances, token, fallback)
    WHERE purpose = 'training' AND operator <> ''
    ORDER BY crawl, profile, operator, array_position('{blocked,unknown,closed_by_default,partial}', stance), via <> 'named', via
) strictest USING (crawl, profile);
CALL describe_view('operator_stances', 'One row for each origin in facts and operator that has a training crawler, retired or not',
    'operator', 'As in agents',
    'stance', 'The strictest of the origin''s stances towards those crawlers: blocked, then closed_by_default, partial and open',
    'via', 'As in stances; named if any crawler with that stance is named',
    'only_retired', 'Whether all the crawlers with that stance are retired');

-- What sites state about uses.

-- Origins that serve the same robots.txt, and state nothing elsewhere, share a set.
CREATE TABLE stored_statements (
    statement_set integer NOT NULL,
    line          integer,
    crawl         text COLLATE "C" NOT NULL,
    signal        text NOT NULL,
    source_url    text, -- null for the origin's answer for robots.txt
    agent         text,
    pattern       text,
    use           text NOT NULL,
    verdict       text NOT NULL,
    cause         text,
    text          text NOT NULL
);
CREATE INDEX ON stored_statements (crawl, statement_set);

CREATE VIEW statements AS
SELECT crawl, origin, f.host, signal, coalesce(source_url, final_url, coalesce(answered, origin) || '/robots.txt') AS source_url,
       line, agent, pattern, use, verdict, cause, text
FROM stored_facts f JOIN stored_statements USING (crawl, statement_set) JOIN stored_fetches USING (crawl, origin);
CALL describe_view('statements', 'One row for each thing that a line, tag or header of an origin in facts says of one use, to one crawler. At most 2,000 are kept for an origin and signal',
    'signal', 'content_signal, content_usage, rsl, notice, tdmrep, robots_tag, ai_txt or trust_txt',
    'source_url', 'The URL of the document, or of the answer that had the header',
    'line', 'The line in that document, counted from 1; null for a header',
    'agent', 'The token that it is for: * for crawlers that its file does not name, and null for all. A crawler that misses a line meant for it has an unclear row',
    'pattern', 'The paths that it covers, written as in robots.txt; null for all',
    'use', 'training, ai_input or search',
    'verdict', 'reserved, unclear or permitted. Another statement may override it',
    'cause', 'Why it is unclear, as the code of a finding; otherwise null',
    'text', 'The line, tag or header, up to 1,000 bytes');

CREATE VIEW usage AS
SELECT crawl, origin, host, use, CASE WHEN verdicts IS NOT NULL THEN coalesce(verdicts -> use ->> 'verdict', 'unstated') END AS verdict,
       CASE WHEN verdicts ? use THEN ARRAY(SELECT jsonb_array_elements_text(verdicts -> use -> 'signals')) ELSE '{}' END AS signals
FROM stored_facts JOIN stored_profiles USING (crawl, profile), (VALUES ('training'), ('ai_input'), ('search')) uses (use);
CALL describe_view('usage', 'One row for each origin in facts and use, with the verdict on / for a crawler that the site does not name. It rests on the documents that the crawl asked for',
    'use', 'As in statements',
    'verdict', 'reserved, unclear, permitted or unstated, which is no consent. Null if nothing could be read: the stances are unknown, no other document that can state a use was read, and no header states one',
    'signals', 'The signals that say anything of it');

-- +goose StatementBegin
CREATE FUNCTION opt_out_of(opt_outs jsonb, read_kinds text[] DEFAULT NULL)
RETURNS TABLE (reserving text[], by_name text[], some_paths text[], permitting text[], causes text[], reserving_ai_input text[], reserving_search text[])
LANGUAGE sql IMMUTABLE PARALLEL SAFE ROWS 1 AS $$
    SELECT coalesce(o.reserving, '{}'), coalesce(o.by_name, '{}'), coalesce(o.some_paths, '{}'), coalesce(o.permitting, '{}'),
           coalesce(o.causes, '{}'), coalesce(o.reserving_ai_input, '{}'), coalesce(o.reserving_search, '{}')
    FROM jsonb_to_record(CASE WHEN opt_outs IS NOT NULL THEN (
             SELECT said FROM jsonb_array_elements(opt_outs) WITH ORDINALITY e (said, place)
             WHERE read_kinds IS NULL OR said -> 'kinds' <@ to_jsonb(read_kinds) ORDER BY place DESC LIMIT 1) END)
         AS o (reserving text[], by_name text[], some_paths text[], permitting text[], causes text[], reserving_ai_input text[], reserving_search text[])
$$;
-- +goose StatementEnd
COMMENT ON FUNCTION opt_out_of IS 'Given the column opt_outs of profiles, the signals that reserve training on / for all crawlers, only for a named training crawler, or only on other paths; those that permit it; the causes of failed attempts; and the signals that reserve the other uses. With read_kinds, it is as if only robots.txt and those kinds of document had been read';

-- The same for saved URLs.

ALTER TABLE stored_verdict_lists ADD uses text[] NOT NULL DEFAULT '{}';
ALTER TABLE stored_verdicts
    ADD use_verdicts bytea, -- for each of the list's agents, one byte for each of its uses
    ADD statements jsonb;   -- null if the site states nothing of the URL
ALTER TABLE stored_verdicts ALTER statements SET STATISTICS 0;

CREATE OR REPLACE VIEW verdict_lists AS
SELECT name AS list, crawl, urls, agents, dialect, match, saved_at, uses FROM stored_verdict_lists;
CALL describe_view('verdict_lists', 'One row for each list of verdicts that was saved for a crawl',
    'uses', 'The uses that were asked about');

-- The numbers are those of dataset.Ground and dataset.useVerdict in Go.
CREATE OR REPLACE VIEW verdicts AS
SELECT l.name AS list, l.crawl, v.url, v.origin, a.agent, g.verdict, g.via, nullif(v.lines[a.place], 0) AS line, g.reason, v.position, v.weight,
       words[1 + get_byte(v.use_verdicts, before + array_position(l.uses, 'training'))] AS training,
       words[1 + get_byte(v.use_verdicts, before + array_position(l.uses, 'ai_input'))] AS ai_input,
       words[1 + get_byte(v.use_verdicts, before + array_position(l.uses, 'search'))] AS search
FROM stored_verdict_lists l
CROSS JOIN LATERAL unnest(l.agents) WITH ORDINALITY AS a (agent, place)
CROSS JOIN LATERAL (SELECT (a.place::integer - 1) * cardinality(l.uses) - 1, ARRAY['unstated', 'permitted', 'unclear', 'reserved', 'unknown']) u (before, words)
JOIN stored_verdicts v ON v.list_id = l.id
LEFT JOIN (VALUES (0, 'allow', 'named', NULL), (1, 'allow', 'fallback', NULL), (2, 'allow', 'wildcard', NULL), (3, 'allow', 'none', NULL),
                  (4, 'allow', 'none', 'no_file'),
                  (5, 'disallow', 'named', NULL), (6, 'disallow', 'fallback', NULL), (7, 'disallow', 'wildcard', NULL),
                  (8, 'unknown', 'none', 'no_url'), (9, 'unknown', 'none', 'not_in_crawl'), (10, 'unknown', 'none', 'no_answer'),
                  (11, 'unknown', 'none', 'stray_text'), (12, 'unknown', 'none', 'library_error')
) g (ground, verdict, via, reason) ON g.ground = get_byte(v.grounds, a.place::integer - 1);
CALL describe_view('verdicts', 'One row for each saved URL and crawler',
    'training', 'reserved, unclear, permitted or unstated for this crawler; unknown if no answer came from the origin, and null if the use was not asked about',
    'ai_input', 'Likewise',
    'search', 'Likewise');

CREATE VIEW verdict_statements AS
SELECT l.name AS list, l.crawl, v.position, v.url, v.origin, s.use, s.verdict, s.signal, s.source_url, s.line, s.text
FROM stored_verdict_lists l JOIN stored_verdicts v ON v.list_id = l.id,
     jsonb_to_recordset(v.statements) AS s (use text, verdict text, signal text, source_url text, line integer, text text);
CALL describe_view('verdict_statements', 'One row for each saved URL and use of which its site says anything, with the statement that decided',
    'list', 'As in verdicts',
    'position', 'As in verdicts',
    'url', 'As in verdicts',
    'origin', 'As in verdicts',
    'use', 'training, ai_input or search',
    'verdict', 'The strictest over the list''s crawlers: reserved, unclear or permitted',
    'signal', 'The signal that decided, such as content_signal',
    'source_url', 'The URL of its document, or of the answer that had the header',
    'line', 'The line in that document, counted from 1; null for a header',
    'text', 'The start of the line, tag or header');

-- What robots.txt does to the pages that a site's sitemaps list.

-- An origin's pages are decided once, by analyze, and only the counts are kept.
CREATE TABLE stored_listings (
    pages        integer NOT NULL,
    redirected   integer NOT NULL,
    cut          boolean NOT NULL,
    files_left   boolean NOT NULL,
    files_failed boolean NOT NULL,
    crawl        text COLLATE "C" NOT NULL,
    origin       text COLLATE "C" NOT NULL,
    state        text NOT NULL,
    closed       jsonb,
    found        jsonb,
    examples     jsonb, -- an array with a code, url, agent and line for each key of found
    PRIMARY KEY (crawl, origin)
);
ALTER TABLE stored_listings ALTER closed SET STATISTICS 0, ALTER found SET STATISTICS 0, ALTER examples SET STATISTICS 0;

CREATE VIEW listings AS
SELECT crawl, origin, state, pages, redirected, cut, files_left, files_failed, closed, found FROM stored_listings;
CALL describe_view('listings', 'One row for each origin in facts whose sitemaps were to be read',
    'state', 'decided if it has pages with verdicts. Otherwise: undecided (it has pages, but its robots.txt is unknown or too costly), pending, closed (robots.txt keeps this crawler from a sitemap), failed (a sitemap or robots.txt could not be had or read), no_pages (the sitemaps that were read list none of its own) or no_sitemap',
    'pages', 'How many rows it has in pages',
    'redirected', 'How many of those are on another origin, such as the one that its robots.txt redirects to',
    'cut', 'As in pages',
    'files_left', 'Whether it has more sitemap files than were asked for',
    'files_failed', 'Whether some sitemap file was closed, could not be had, was too large or was malformed',
    'closed', 'An object with the number of pages that the groups of each named token disallow, for the function pages_closed_to; null unless the state is decided',
    'found', 'An object with the number of pages for each of its codes in page_findings; null likewise');

-- +goose StatementBegin
CREATE FUNCTION pages_closed_to(closed jsonb, token text, fallback text DEFAULT NULL) RETURNS TABLE (lost integer, via text)
LANGUAGE sql IMMUTABLE PARALLEL SAFE ROWS 1 AS $$
    SELECT CASE WHEN closed IS NOT NULL THEN coalesce((coalesce(closed -> token, closed -> fallback, closed -> '*'))::integer, 0) END,
           CASE WHEN token <> '*' AND closed ? token THEN 'named'
                WHEN closed ? fallback THEN 'fallback'
                WHEN closed ? '*' THEN 'wildcard'
                WHEN closed IS NOT NULL THEN 'none' END
$$;
-- +goose StatementEnd
COMMENT ON FUNCTION pages_closed_to IS 'How many kept pages are disallowed for any token, known or not, and which groups it reads, given the column closed of listings. Write the tokens in lower case';

CREATE VIEW page_losses AS
SELECT crawl, origin, token AS agent, pages, lost, via
FROM stored_listings CROSS JOIN stored_agents CROSS JOIN LATERAL pages_closed_to(closed, token, fallback) WHERE state = 'decided';
CALL describe_view('page_losses', 'One row for each known crawler and origin whose pages were decided',
    'agent', 'The token of the crawler',
    'pages', 'As in listings',
    'lost', 'How many of them it may not fetch',
    'via', 'As in stances');

CREATE VIEW page_findings AS
SELECT crawl, origin, code, (found -> code)::integer AS pages, url, agent, line
FROM stored_listings, jsonb_to_recordset(examples) AS e (code text, url text, agent text, line integer);
CALL describe_view('page_findings', 'One row for each origin and thing that holds for some of its kept pages, with one of them as an example',
    'code', 'closed_to_unnamed, closed_to_search, letter_case, escaped_delimiter, escape_spelling, or library:DIALECT: and then fetches, stays_out or fails',
    'pages', 'How many pages it holds for',
    'url', 'The example',
    'agent', 'A token for which it holds there, or *',
    'line', 'The line of the Disallow in question, or the one at which the library fails');

-- Stored figures.

-- The key is a hash of a figure's SQL and of the revision that it was counted
-- from, so rows that are out of date are never found. Deleting any loses nothing.
CREATE TABLE stored_figures (
    id     bigint GENERATED ALWAYS AS IDENTITY,
    key    text COLLATE "C" PRIMARY KEY,
    crawls text[] COLLATE "C" NOT NULL,
    rows   text NOT NULL -- a JSON array of objects
);
CREATE INDEX ON stored_figures USING hash (crawls);
ALTER TABLE stored_figures ALTER rows SET STATISTICS 0;

-- Copies of label_rows, which takes seconds to match a large crawl. As with
-- stored figures, a copy that is out of date is never used, and deleting any loses nothing.
CREATE TABLE stored_label_copies (
    id       integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    crawl    text COLLATE "C" NOT NULL REFERENCES stored_crawls ON DELETE CASCADE,
    label    text COLLATE "C" NOT NULL,
    revision text NOT NULL,
    UNIQUE (crawl, label, revision)
);

CREATE TABLE stored_copied_cells (
    copy       integer NOT NULL,
    row_number integer,
    origin     text COLLATE "C" NOT NULL,
    label_set  text COLLATE "C",
    value      text,
    weight     numeric,
    number     double precision
);
CREATE INDEX ON stored_copied_cells (copy, origin, value);
CREATE INDEX stored_copied_values ON stored_copied_cells (copy, fold_case(value));
-- The origins of a value are hashed only if the planner expects few, and are else searched again for each origin.
ALTER INDEX stored_copied_values ALTER 2 SET STATISTICS 0;

-- A foreign key would slow the copying.
-- +goose StatementBegin
CREATE FUNCTION stored_delete_copied_cells() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    DELETE FROM stored_copied_cells WHERE copy = OLD.id;
    RETURN NULL;
END $$;
-- +goose StatementEnd
CREATE TRIGGER delete_cells AFTER DELETE ON stored_label_copies FOR EACH ROW EXECUTE FUNCTION stored_delete_copied_cells();

-- The revision that a copy must have. A set is never changed, but replaced under a new id.
CREATE VIEW stored_label_revisions AS
SELECT c.name AS crawl, l.label,
       concat_ws(' ', c.revision, ARRAY(SELECT id FROM stored_label_sets WHERE l.label = ANY (labels) ORDER BY 1),
                 EXISTS (SELECT FROM stored_restored_labels r WHERE r.crawl = c.name AND r.label = l.label)) AS revision
FROM stored_crawls c, (SELECT DISTINCT label FROM stored_table_label_names) l WHERE c.revision IS NOT NULL;
