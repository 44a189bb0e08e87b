package figures

import (
	"context"
	"fmt"

	"github.com/robotscensus/robotscensus/pipeline/internal/store"
)

// EditedFiles counts the rows of file_changes with one meaning and kind.
type EditedFiles struct {
	Meaning, Kind string
	Origins       int64
}

// SharedEdit is origins at which the same rules closed and opened paths for the same tokens.
type SharedEdit struct {
	Edit        string
	Origins     int64
	OneTemplate int64  // how many of the new files have the commonest template
	Generators  string // the commonest marks among them, which may be none
	Marked      int64  // how many bear those
	Examples    []string
}

// EditRule is one rule of an edit.
type EditRule struct {
	Edit, Direction, Kind, Pattern string
	Tokens                         []string // the first few
	AllTokens                      int64
	AllRules                       int64 // of the edit in this direction
}

// PathCount is a pattern that closed, or opened, paths at many origins.
type PathCount struct {
	Direction string
	Patterns  []string // the first few of those that came or went at exactly these origins
	Together  int64    // how many those are
	Origins   int64
	Wildcard  int64 // of those, the ones where it did so for "*"
	Edits     int64 // how many different edits they made
	Largest   int64 // the origins of the commonest
}

const editsListed, pathsListed, fewOfEach = 10, 15, 3

func (f *Changes) gatherEdits(ctx context.Context, snapshot *store.Snapshot) error {
	files := f.rowsOf("file_changes")
	if err := f.Files.run(ctx, snapshot, "SELECT meaning, kind, count(*) AS origins FROM "+files+" GROUP BY 1, 2 ORDER BY 1, 2"); err != nil {
		return err
	}
	edited := files + " WHERE kind = 'edited' AND meaning = 'changed'"
	err := f.Edits.run(ctx, snapshot, fmt.Sprintf(`WITH edited AS (
  SELECT *, count(*) OVER (PARTITION BY edit, template) AS alike, count(*) OVER (PARTITION BY edit, generators) AS marked
  FROM %s)
SELECT edit, count(*) AS origins, max(alike) AS one_template,
  (array_agg(array_to_string(generators, ', ') ORDER BY marked DESC, generators))[1] AS generators, max(marked) AS marked,
  (array_agg(origin ORDER BY origin COLLATE "C"))[:%d] AS examples
FROM edited GROUP BY 1 HAVING count(*) > 1 ORDER BY 2 DESC, min(origin COLLATE "C") LIMIT %d`, edited, fewOfEach, editsListed))
	if err != nil {
		return err
	}
	var edits []string
	for _, edit := range f.Edits.Rows {
		edits = append(edits, edit.Edit)
	}
	err = f.EditRules.run(ctx, snapshot, fmt.Sprintf(`WITH rules AS (
  SELECT edit, direction, kind, pattern, (array_agg(token ORDER BY token COLLATE "C"))[:%[2]d] AS tokens, count(*) AS all_tokens,
    count(*) OVER (PARTITION BY edit, direction) AS all_rules,
    row_number() OVER (PARTITION BY edit, direction ORDER BY length(pattern), pattern COLLATE "C", kind DESC) AS place
  FROM unnest(ARRAY[%[1]s]::text[]) edit, edit_rules(edit) GROUP BY 1, 2, 3, 4)
SELECT edit, direction, kind, pattern, tokens, all_tokens, all_rules FROM rules WHERE place <= %[2]d ORDER BY 1, 2, place`, literals(edits), fewOfEach))
	if err != nil {
		return err
	}
	return f.Paths.run(ctx, snapshot, fmt.Sprintf(`WITH edits AS (SELECT edit, count(*) AS origins FROM %s GROUP BY 1),
patterns AS (
  SELECT direction, pattern, sum(origins) AS origins, sum(origins * wildcard::integer) AS wildcard, count(*) AS edits, max(origins) AS largest,
    bit_xor(hashtextextended(edit, 0)) AS company, max(ARRAY[origins, hashtextextended(edit, 0)]) AS commonest
  FROM edits, LATERAL (SELECT direction, pattern, bool_or(token = '*') AS wildcard FROM edit_rules(edit) GROUP BY 1, 2) r GROUP BY 1, 2),
together AS (
  SELECT direction, (array_agg(pattern ORDER BY length(pattern), pattern COLLATE "C"))[:%d] AS patterns, count(*) AS together,
    origins, wildcard, edits, largest,
    row_number() OVER (PARTITION BY direction, commonest ORDER BY origins DESC, min(pattern COLLATE "C")) AS place_in_edit
  FROM patterns GROUP BY direction, company, commonest, origins, wildcard, edits, largest),
ranked AS (
  SELECT *, row_number() OVER (PARTITION BY direction ORDER BY origins DESC, patterns COLLATE "C") AS place
  FROM together WHERE place_in_edit <= %[2]d OR largest = 1)
SELECT direction, patterns, together, origins, wildcard, edits, largest FROM ranked WHERE place <= %[3]d ORDER BY 1, place`, edited, fewOfEach, pathsListed))
}
