package pipeline_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/robotscensus/robotscensus/pipeline"
	"github.com/robotscensus/robotscensus/pipeline/internal/pgtest"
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
	f := editedFiles(t)
	_, err := f.Changes(t.Context(), "old", "new", pipeline.ChangesOptions{Out: f.folder})
	f.check(err)
	_, err = f.Remove(t.Context(), "new")
	f.check(err)
	f.want("SELECT tokens FROM stored_edits", "{gptbot}") // both of its bodies are in the old crawl too
}

func TestStanceChangesInSQL(t *testing.T) {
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

func TestChangesReportTellsCauses(t *testing.T) {
	f := editedFiles(t)
	out := filepath.Join(f.folder, "out")
	changes, err := f.Changes(t.Context(), "old", "new", pipeline.ChangesOptions{Out: out, StancesOnly: true, Agents: []string{"gptbot"}})
	f.check(err)
	want := []string{
		"8 origins gave a file in both old (2025-01-01) and new (2025-02-01); the bytes changed in 7 of 8 (87.5%).",
		"Of those files, 4 were edited so as to close or open some path; 1 was changed to or from a text that is no robots.txt; " +
			"1 was emptied, which opened every path; 1 was proved to decide every path as before.",
		"Also compared, since having no file is a stance: 1 gained a file, 1 lost a file.",
		"Counted apart, and never as a change of policy: 1 whose body is no robots.txt in one crawl or both, 1 with no usable answer in one crawl or both.",
		"4 origins began blocking GPTBot (3 by name) and 2 stopped. Its blocks went from 3 of 9 (33.3%) to 5 of 9 (55.6%). " +
			"Of those that began, 3 made the same edit (edit 1; all now serve one template); 1 had no file before. " +
			"Of those that stopped, 1 now serves an empty file; 1 no longer has a file.",
	}
	if !slices.Equal(changes.Headline, want) {
		t.Errorf("got\n%s", strings.Join(changes.Headline, "\n"))
	}
	f.wantInFile(filepath.Join(out, "changes.md"),
		"| Edit 1 | 3 origins; all now serve one template | `/` for `gptbot` |  | `a.example`<br>`b.example`<br>`c.example` |", "Other edits were made by 1 origin.",
		"| `/` | 3 | 0 | 3 | 3 | 1 |\n| `/\\xFF` | 1 | 1 | 0 | 1 | 1 |\n", "| Blocked | 1 | 0 | 1 | 1 |", "`emptied.example` (now open with no group for it)",
		"| `stray_text` ", "| Gave no usable answer in one crawl or both | 1 | 1 |")
	f.wantInFile(filepath.Join(out, "path-changes.csv"), "origin,host,token,direction,pattern,witness,", "\nhttps://a.example,a.example,gptbot,closed,/,/,disallow,came,2,")
	f.wantInFile(filepath.Join(out, "stance-changes.csv"), "\nhttps://lost.example,lost.example,gptbot,blocked,no_file,wildcard,none,")
	f.wantSQLToRun(filepath.Join(out, "changes.md"))
}

// wantSQLToRun runs each query of a report as a reader would.
func (f *fixture) wantSQLToRun(path string) {
	f.t.Helper()
	page, err := os.ReadFile(path)
	f.check(err)
	queries := regexp.MustCompile("(?s)```sql\n(.*?)```").FindAllSubmatch(page, -1)
	for _, query := range queries {
		if _, err := f.export(string(query[1]), pipeline.CSV); err != nil {
			f.t.Errorf("%v in\n%s", err, query[1])
		}
	}
	if len(queries) < 4 {
		f.t.Errorf("%s has %d queries", path, len(queries))
	}
}

func TestChangesOfASelection(t *testing.T) {
	f := editedFiles(t)
	_, err := f.AddLabels(t.Context(), f.file("labels.csv", "host,kind,visits,land\na.example,news,1,de\nb.example,=shop,2,de\nemptied.example,news,7,de\nc.example,news,90,fr\n"), pipeline.LabelOptions{})
	f.check(err)
	out := filepath.Join(f.folder, "out")
	options := pipeline.ChangesOptions{Out: out, Agents: []string{"GPTBot"}, Selection: &pipeline.Selection{By: "Kind", Weight: "visits", Where: []string{"land=DE"}}}
	changes, err := f.Changes(t.Context(), "old", "new", options)
	f.check(err)
	var got []string
	for _, s := range append(changes.Stances[:1:1], changes.Values...) {
		got = append(got, fmt.Sprint(s.Value, ": ", s.BlockedBefore, ", ", s.BlockedNow))
	}
	if want := []string{
		"all: 1 of 3 (70.0% by weight), 2 of 3 (30.0% by weight)", "news: 1 of 2 (87.5% by weight), 1 of 2 (12.5% by weight)", "=shop: 0 of 1 (0% by weight), 1 of 1 (100% by weight)",
	}; !slices.Equal(got, want) || len(changes.Blocks) != 3 {
		t.Errorf("got %q and %v", got, changes.Blocks)
	}
	f.wantInFile(filepath.Join(out, "changes.md"), "Only origins whose land is DE.", "**3 origins** gave a file", "| Edit 1 | 2 origins; both", "| **All origins** | **3** | **3** |")
	f.wantInFile(filepath.Join(out, "stance-moves.csv"), "\nkind,'=shop,gptbot,partial,blocked,wildcard,named,1,2\n")
	f.wantSQLToRun(filepath.Join(out, "changes.md"))

	options.Selection.Where = []string{"land=it"}
	if _, err := f.Changes(t.Context(), "old", "new", options); err == nil || !strings.Contains(err.Error(), "meets --where") {
		t.Errorf("an empty selection gives %v", err)
	}
}

func TestNoOneFileStopsAComparison(t *testing.T) {
	f := newFixture(t)
	plain, hostile := map[string]string{}, map[string]string{}
	for _, host := range []string{"long-token.example", "many-tokens.example", "ordinary.example"} {
		plain[host], hostile[host] = closesCart, hostileBodies[host]
	}
	f.snapshot("old", "2025-01-01", plain)
	f.snapshot("new", "2025-02-01", hostile)
	_, err := f.Changes(t.Context(), "old", "new", pipeline.ChangesOptions{Out: f.folder, StancesOnly: true})
	f.check(err)
	f.want("SELECT host, meaning FROM file_changes('old', 'new')", "long-token.example|undecided", "many-tokens.example|undecided", "ordinary.example|changed")
	f.want("SELECT host FROM path_changes('old', 'new') GROUP BY 1 HAVING count(*) > 500000 OR sum(length(token)) > 21e6")
	f.wantInFile(filepath.Join(f.folder, "changes.md"), "2 were undecided")
}
