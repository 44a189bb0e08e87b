package pipeline_test

import (
	"strings"
	"testing"

	"github.com/robotscensus/robotscensus/internal/pgtest"
	"github.com/robotscensus/robotscensus/pipeline"
)

// editedFiles has an origin for each thing that can happen to a file.
func editedFiles(t *testing.T) *fixture {
	f := newFixture(t)
	old, updated := map[string]string{}, map[string]string{}
	for host, bodies := range map[string][2]string{
		"a.example": {closesCart, blocksGPTBot}, "b.example": {closesCart, blocksGPTBot}, "c.example": {"# c\n" + closesCart, "# c\n" + blocksGPTBot},
		"repeated.example": {closesCart, closesCart + "Disallow: /cart/x\n"}, "raw.example": {opensAll, opensAll + "Disallow: /\xff\n"},
		"emptied.example": {blocksGPTBot, "\n"}, "stray.example": {closesCart, "Not found"},
		"gained.example": {webPage, closesAll}, "lost.example": {closesAll, webPage}, "failed.example": {closesAll, webPage}, "same.example": {closesAll, closesAll},
	} {
		old[host], updated[host] = bodies[0], bodies[1]
	}
	f.snapshot("old", "2025-01-01", old)
	f.snapshot("new", "2025-02-01", updated)
	pgtest.Exec(t, f.url, "UPDATE stored_fetches SET outcome = 'missing', status = 404 WHERE outcome = 'html' AND host <> 'failed.example'")
	f.analyze("old", "new")
	return f
}

func TestPathChangesInSQL(t *testing.T) {
	t.Parallel()
	f := editedFiles(t)
	wantRefusals := func(old, updated string) {
		t.Helper()
		for _, query := range []string{"* FROM path_changes(X)", "* FROM path_changes(X) WHERE token = 'nobody'", "* FROM path_changes(X) LIMIT 1", "count(*) FROM file_changes(X)"} {
			_, err := f.export("SELECT "+strings.Replace(query, "X", "'"+old+"', '"+updated+"'", 1), pipeline.CSV)
			if err == nil || !strings.Contains(err.Error(), "run `report changes "+old+" "+updated+"`") {
				t.Errorf("%s gives %v before there is a proof", query, err)
			}
		}
	}
	wantRefusals("old", "new")
	for range 2 {
		_, err := f.Changes(t.Context(), "old", "new", pipeline.ChangesOptions{Out: f.folder})
		f.check(err)
		f.want("SELECT count(*) FROM stored_edits", "6")
	}
	wantRefusals("new", "old")
	f.want("SELECT host, token, direction, pattern, witness, kind, change, line FROM path_changes('old', 'new') WHERE host <> 'b.example' ORDER BY 1, 2",
		"a.example|gptbot|closed|/|/|disallow|came|2", "c.example|gptbot|closed|/|/|disallow|came|3",
		"emptied.example|*|opened|/cart|/cart|disallow|went|5", "emptied.example|gptbot|opened|/|/|disallow|went|2",
		`raw.example|*|closed|/\xFF|/%FF|disallow|came|3`, "stray.example|*|opened|/cart|/cart|disallow|went|2")
	f.want("SELECT string_agg(host, ' ' ORDER BY host), meaning, kind FROM file_changes('old', 'new') GROUP BY edit, 2, 3 ORDER BY 1",
		"a.example b.example c.example|changed|edited", "emptied.example|changed|emptied", "raw.example|changed|edited",
		"repeated.example|same|edited", "stray.example|changed|stray_text")

	pgtest.Exec(t, f.url, "UPDATE stored_edits SET undecided = '{*}' WHERE edit IS NULL")
	f.want("SELECT token, direction, pattern FROM path_changes('old', 'new') WHERE host = 'repeated.example'", "*|undecided|")

	pgtest.Exec(t, f.url, "DELETE FROM stored_edits WHERE emptied")
	wantRefusals("old", "new")
}

func TestEditsGoWithTheirBodies(t *testing.T) {
	t.Parallel()
	f := editedFiles(t)
	_, err := f.Changes(t.Context(), "old", "new", pipeline.ChangesOptions{Out: f.folder})
	f.check(err)
	_, err = f.Remove(t.Context(), "new")
	f.check(err)
	f.want("SELECT tokens FROM stored_edits", "{gptbot}") // both of its bodies are in the old crawl too
}

func TestStanceChangesInSQL(t *testing.T) {
	t.Parallel()
	f := editedFiles(t)
	f.want("SELECT host, old_stance, new_stance, old_via, new_via FROM stance_changes('old', 'new') WHERE agent = 'gptbot' AND host > 'c' ORDER BY 1",
		"c.example|partial|blocked|wildcard|named", "emptied.example|blocked|open|named|none", "gained.example|no_file|blocked|none|wildcard",
		"lost.example|blocked|no_file|wildcard|none", "raw.example|open|partial|wildcard|wildcard")
	f.wantChangesByDefinition("old", "new")

	pgtest.Exec(t, f.url, "UPDATE stored_crawls SET analyzer_version = 1")
	if _, err := f.export("SELECT * FROM stance_changes('old', 'new')", pipeline.CSV); err == nil || !strings.Contains(err.Error(), "analyze --all") {
		t.Errorf("crawls without stances give %v", err)
	}
}
