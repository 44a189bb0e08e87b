-- Labels keep the identity of their rows, values and strata ignore letter case,
-- and no weight rests on a guess at its decimal mark.

-- +goose Up
-- lower() follows the database's locale, which on a private server knows only
-- ASCII. So other text goes to ICU, or to what a server without ICU has.
-- Going by way of the capitals makes ß meet ss, and ς meet σ.
-- +goose StatementBegin
DO $do$
BEGIN
    EXECUTE format($create$
        CREATE FUNCTION fold_case(value text) RETURNS text LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
            SELECT CASE WHEN octet_length(value) = length(value) THEN lower(value COLLATE "C")
                        ELSE normalize(replace(lower(upper(lower(value COLLATE %I))), 'i̇', 'i')) COLLATE "C" END
        $$ $create$,
        coalesce((SELECT name FROM unnest('{und-x-icu,C.utf8,en_US.UTF-8}'::text[]) AS name WHERE to_regcollation(quote_ident(name)) IS NOT NULL LIMIT 1), 'default'));
END $do$;
-- +goose StatementEnd
COMMENT ON FUNCTION fold_case IS 'The same text for all spellings that differ only in letter case, in any alphabet. Values of labels and strata are compared by it';

-- +goose StatementBegin
CREATE OR REPLACE FUNCTION stored_known_label(written text) RETURNS text LANGUAGE sql STABLE AS $$
    SELECT label FROM stored_label_names
    WHERE translate(fold_case(label), ' _-', '') = translate(fold_case(written), ' _-', '')
    ORDER BY label <> written, label
$$;
-- +goose StatementEnd

-- The absolute path without links, by which a file is known when it is added
-- again. It is null for a pipe, and where only a relative path was stored.
ALTER TABLE stored_label_sets ADD path text;
UPDATE stored_label_sets SET path = file WHERE file LIKE '/%';

ALTER TABLE stored_label_sets DROP CONSTRAINT stored_label_sets_match_check, ADD CHECK (match IN ('host', 'site', 'domain'));

-- Spellings.

-- As cells, but null except where another spelling of the value is commoner.
ALTER TABLE stored_label_rows ADD respelled text[];
ALTER TABLE stored_label_rows ALTER respelled SET STATISTICS 0;

-- Finds the commonest spelling of each value of a label, among the rows of all
-- sets. Of two that are equally common, the first in the order of bytes wins.
-- +goose StatementBegin
CREATE PROCEDURE stored_respell_label(label text) LANGUAGE sql SET enable_nestloop = off AS $$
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
-- +goose StatementEnd

-- How each crawl spells the strata of its list.
CREATE TABLE stored_strata (
    crawl   text COLLATE "C" NOT NULL REFERENCES stored_crawls ON DELETE CASCADE,
    folded  text COLLATE "C" NOT NULL,
    stratum text COLLATE "C" NOT NULL
);
CREATE INDEX ON stored_strata USING hash (folded);

-- Gives each stratum of a crawl the spelling that most of its origins have, once
-- they are all stored. Totals of strata that merge are dropped, for analyze to make again.
-- +goose StatementBegin
CREATE PROCEDURE stored_respell_strata(crawl_name text) LANGUAGE plpgsql AS $$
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
END $$;
-- +goose StatementEnd

-- Weights.

-- Whether a cell is a number such as 1.500 or 1,500, whose mark may be a decimal one or part thousands.
-- +goose StatementBegin
CREATE FUNCTION stored_is_ambiguous(cell text) RETURNS boolean LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT cell ~ '^\+?[1-9][0-9]{0,2}[.,][0-9]{3}$'
$$;
-- +goose StatementEnd

-- Reads the ambiguous cells of a column that still lack a weight, now that its decimal mark is known.
-- +goose StatementBegin
CREATE PROCEDURE stored_settle_weights(id integer, place integer, first_row integer, last_row integer, mark text) LANGUAGE sql AS $$
    UPDATE stored_label_rows SET weights[place] = translate(cells[place], mark || '.,', '.')::double precision
    WHERE set_id = id AND number BETWEEN first_row AND last_row AND weights[place] IS NULL AND stored_is_ambiguous(cells[place])
$$;
-- +goose StatementEnd

-- The labels that have a cell which is no weight, so that the others pass as weights without being read.
ALTER TABLE stored_label_sets ADD non_weights text[] COLLATE "C";
-- +goose StatementBegin
CREATE PROCEDURE stored_find_non_weights() LANGUAGE sql AS $$
    UPDATE stored_label_sets SET non_weights = ARRAY(
        SELECT label FROM unnest(labels) WITH ORDINALITY AS l (label, place)
        WHERE EXISTS (SELECT FROM stored_label_rows WHERE set_id = id AND cells[place] <> '' AND weights[place] IS NULL))
    WHERE non_weights IS NULL
$$;
-- +goose StatementEnd

-- +goose StatementBegin
CREATE OR REPLACE FUNCTION weight_label_named(written text) RETURNS text LANGUAGE plpgsql STABLE AS $$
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
END $$;
-- +goose StatementEnd
COMMENT ON FUNCTION weight_label_named IS 'As label_named, with an error that gives the file and line if a value of the label is no number, negative or ambiguous';

-- Restored labels. A crawl that is restored from its report keeps the labels that
-- its figures rest on. They hold for that crawl alone.

-- The labels that a crawl takes from its report, and so from no stored table.
CREATE TABLE stored_restored_labels (
    crawl     text COLLATE "C" NOT NULL REFERENCES stored_crawls ON DELETE CASCADE,
    label     text COLLATE "C" NOT NULL,
    -- An origin has several values, and the report does not say which of them stood in a row with which other cell.
    rows_lost boolean NOT NULL DEFAULT false,
    PRIMARY KEY (crawl, label)
);

-- Their cells, as label_rows gave them.
CREATE TABLE stored_restored_cells (
    weight    double precision CHECK (weight >= 0 AND weight < 'Infinity'),
    undivided double precision, -- the column number of label_rows
    number    integer NOT NULL,
    crawl     text COLLATE "C" NOT NULL,
    origin    text COLLATE "C" NOT NULL,
    host      text COLLATE "C" NOT NULL,
    label     text COLLATE "C" NOT NULL,
    label_set text COLLATE "C" NOT NULL,
    value     text
);
CREATE INDEX ON stored_restored_cells (crawl, origin);

-- A foreign key would slow the restore.
-- +goose StatementBegin
CREATE FUNCTION stored_delete_cells() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    DELETE FROM stored_restored_cells WHERE crawl = OLD.crawl AND label = OLD.label;
    RETURN NULL;
END $$;
-- +goose StatementEnd
CREATE TRIGGER delete_cells AFTER DELETE ON stored_restored_labels FOR EACH ROW EXECUTE FUNCTION stored_delete_cells();

-- Views.

CREATE VIEW stored_table_label_names AS
SELECT unnest(labels) AS label FROM stored_label_sets UNION ALL SELECT label FROM stored_restored_labels;

CREATE OR REPLACE VIEW stored_label_names AS
SELECT label FROM stored_table_label_names UNION VALUES ('rank'), ('stratum');

-- The origins that a row's weight is divided among. Those that a sample did not draw
-- take their part too, since each drawn origin's weight is later scaled up to the whole list.
CREATE VIEW stored_label_targets AS
SELECT crawl, origin, host, domain, true AS asked FROM stored_fetches
UNION ALL
SELECT crawl, origin, host, domain, false FROM stored_undrawn;

-- The rows that an origin takes a label from: those of the nearest name that is listed,
-- and among them those that spell it as the origin does, with or without www. Matched by
-- site, both spellings are equally near. www.gov.uk is one site, so it does not stand in
-- for a parent above the registrable domain.
CREATE OR REPLACE VIEW stored_label_matches AS
SELECT crawl, origin, host, label, set_id, number, value, weight, label_set, asked
FROM (
    SELECT f.crawl, f.origin, f.host, f.asked, l.label, r.set_id, r.number, s.name AS label_set,
           coalesce(r.respelled[l.position], nullif(r.cells[l.position], '')) AS value, r.weights[l.position] AS weight,
           rank() OVER (PARTITION BY f.crawl, f.origin, l.label ORDER BY length(r.site) DESC, s.match <> 'site' AND r.host <> f.host, s.match <> 'site' AND r.host <> r.site) AS nearness
    FROM stored_label_sets s
    CROSS JOIN LATERAL unnest(s.labels) WITH ORDINALITY AS l (label, position)
    JOIN stored_label_rows r ON r.set_id = s.id
    JOIN (
        SELECT crawl, origin, host, domain, asked, without_www(host) AS site, true AS own FROM stored_label_targets
        UNION ALL
        SELECT crawl, origin, host, domain, asked, array_to_string(parts[first:], '.'), false
        FROM stored_label_targets, string_to_array(without_www(host), '.') AS parts, generate_series(2, cardinality(parts) - 1) AS first
        WHERE EXISTS (SELECT FROM stored_label_sets WHERE match = 'domain')
    ) f ON f.site = r.site AND (f.own OR s.match = 'domain' AND (r.host = r.site OR length(r.site) >= length(f.domain)))
) candidates
WHERE nearness = 1;

-- The labels of a crawl's own list. Each stratum is a row, and the rank is another.
CREATE VIEW stored_list_labels AS
SELECT crawl, origin, host, 'stratum'::text COLLATE "C" AS label, number::integer, value, NULL::double precision AS weight
FROM stored_fetches, unnest(strata) WITH ORDINALITY AS listed (value, number)
UNION ALL
SELECT crawl, origin, host, 'rank'::text COLLATE "C", 0, rank::text, rank::double precision FROM stored_fetches WHERE rank IS NOT NULL;

-- The cells of stored tables and of restored reports. Where to_share is true, weight is still that of the whole row.
CREATE VIEW stored_table_labels AS
SELECT crawl, origin, host, label, label_set, number, value, weight, true AS to_share, weight AS undivided, asked
FROM stored_label_matches WHERE ((crawl, label) IN (SELECT crawl, label FROM stored_restored_labels)) IS NOT TRUE
UNION ALL
SELECT crawl, origin, host, label, label_set, number, value, weight, false, undivided, true FROM stored_restored_cells;

-- Every source of labels is one branch of this view, which is quick for a few origins too.
CREATE VIEW stored_origin_labels AS
SELECT * FROM stored_table_labels WHERE label NOT IN ('stratum', 'rank')
UNION ALL
SELECT crawl, origin, host, label, NULL, number, value, weight, false, weight, true
FROM stored_list_labels WHERE label <> ALL (ARRAY(TABLE stored_table_label_names))
UNION ALL
-- A table's stratum or rank takes the place of the list's, for the origins that it
-- gives one. A window finds those, since a join might be planned as a nested loop.
SELECT crawl, origin, host, label, label_set, number,
       coalesce(CASE WHEN from_table AND label = 'stratum' THEN
           (SELECT stratum COLLATE "default" FROM stored_strata s WHERE s.crawl = rivals.crawl AND folded = fold_case(value)) END, value),
       weight, to_share, undivided, asked
FROM (
    SELECT *, bool_or(label_set IS NOT NULL AND value IS NOT NULL) OVER (PARTITION BY crawl, origin, host, label) AS from_table
    FROM (
        SELECT * FROM stored_table_labels WHERE label IN ('stratum', 'rank')
        UNION ALL
        SELECT crawl, origin, host, label, NULL, number, value, weight, false, weight, true
        FROM stored_list_labels WHERE label = ANY (ARRAY(TABLE stored_table_label_names))
    ) both_sources
) rivals
WHERE from_table = (label_set IS NOT NULL);

CREATE VIEW label_rows AS
SELECT crawl, origin, host, label_set, number AS row_number, label, value, weight / sharers AS weight, undivided AS number
FROM (SELECT *, count(*) OVER (PARTITION BY crawl, label, label_set, number) AS sharers FROM stored_origin_labels WHERE to_share) shared
WHERE asked
UNION ALL
SELECT crawl, origin, host, label_set, number, label, value, weight, undivided FROM stored_origin_labels WHERE NOT to_share;
CALL describe_view('label_rows', 'One row for each origin asked and cell of a row of labels that it matches. Cells with the same origin, label_set and row_number stand in one row, such as a year and its visits',
    'label_set', 'The name of the table of labels; null for a stratum or rank from the crawl''s list',
    'row_number', 'Tells apart the rows of one set',
    'label', 'As in labels',
    'value', 'As in labels; null for an empty cell',
    'weight', 'The value as a number, divided among the origins of the crawl that the row matches, those in undrawn too; null if it is no number, negative or ambiguous',
    'number', 'The value as a number, undivided; null in the same cases');

CREATE OR REPLACE VIEW labels AS
SELECT crawl, origin, label, value, host, sum(weight) AS weight FROM label_rows WHERE value IS NOT NULL
GROUP BY crawl, origin, label, value, host;
CALL describe_view('labels', 'One row for each origin asked and value that it has for a label. An origin has several values if it was listed in several strata, or its host in several rows',
    'label', 'The name of a column of a table of labels, in lower case; or stratum or rank, from the crawl''s list unless a table gives the origin one',
    'value', 'The cell, in the commonest of the spellings that differ only in letter case. An empty cell gives no row',
    'weight', 'The value as a number, divided among the origins of the crawl that its row matches, those in undrawn too; null if it is no number, negative or ambiguous');
COMMENT ON COLUMN strata.stratum IS 'A group of origins, in the commonest of the list''s spellings that differ only in letter case';

-- The labels and strata that earlier releases stored.

-- They told the decimal mark from a column's first rows, or else guessed it. The
-- whole column now tells it. A cell that it leaves open, or that goes against it, loses its weight.
-- +goose StatementBegin
CREATE FUNCTION stored_mark_shown(cell text) RETURNS text LANGUAGE sql IMMUTABLE AS $$
    SELECT CASE WHEN stored_is_ambiguous(cell) THEN NULL WHEN cell LIKE '%.%.%' THEN ',' WHEN cell LIKE '%,%,%' THEN '.'
                ELSE nullif(right(translate(cell, translate(cell, '.,', ''), ''), 1), '') END
$$;
-- +goose StatementEnd
-- +goose StatementBegin
DO $$
DECLARE
    c record;
BEGIN
    FOR c IN
        SELECT set_id, place, min(number) AS first_row, max(number) AS last_row,
               (array_agg(stored_mark_shown(cells[place]) ORDER BY number) FILTER (WHERE weights[place] IS NOT NULL AND NOT stored_is_ambiguous(cells[place])))[1] AS mark
        FROM stored_label_rows, generate_subscripts(cells, 1) AS place
        WHERE cells[place] ~ '^[^a-zA-Z]*[.,]' GROUP BY set_id, file, place
    LOOP
        UPDATE stored_label_rows SET weights[c.place] = NULL
        WHERE set_id = c.set_id AND number BETWEEN c.first_row AND c.last_row AND weights[c.place] IS NOT NULL
          AND (stored_is_ambiguous(cells[c.place]) OR stored_mark_shown(cells[c.place]) <> c.mark OR cells[c.place] ~ ',[0-9]{3}[eE]');
        IF c.mark IS NOT NULL THEN
            CALL stored_settle_weights(c.set_id, c.place, c.first_row, c.last_row, c.mark);
        END IF;
    END LOOP;
    CALL stored_find_non_weights();
    FOR c IN SELECT label FROM stored_label_names LOOP
        CALL stored_respell_label(c.label);
    END LOOP;
    FOR c IN SELECT name FROM stored_crawls LOOP
        CALL stored_respell_strata(c.name);
    END LOOP;
END $$;
-- +goose StatementEnd
DROP FUNCTION stored_mark_shown;
