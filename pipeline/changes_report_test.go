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
)

func TestChangesReportTellsCauses(t *testing.T) {
	t.Parallel()
	f := editedFiles(t)
	out := filepath.Join(f.folder, "out")
	changes, err := f.Changes(t.Context(), "old", "new", pipeline.ChangesOptions{Out: out, Agents: []string{"gptbot"}})
	f.check(err)
	want := []string{
		"8 origins gave a file in both old (2025-01-01) and new (2025-02-01); the bytes changed in 7 of 8 (87.5%).",
		"Of the changed files, 4 were edited so as to close or open some path; 1 was changed to or from a text that is no robots.txt; " +
			"1 was emptied, which opened every path; 1 was proved to decide every path as before.",
		"Also compared, since having no file is a stance: 1 gained a file, 1 lost a file.",
		"Counted apart, and never as a change of policy: 1 whose body is no robots.txt in one crawl or both, 1 with no usable answer in one crawl or both.",
		"These lists are not random samples, so the intervals below are no margins of error, and say nothing of other sites. " +
			"They tell only whether the sites that moved lean one way more than chance would have them.",
		"4 origins began blocking GPTBot (3 by name) and 2 stopped. Its blocks went from 3 of 9 (33.3%) to 5 of 9 (55.6%). " +
			"That is no clear change: the paired difference is +22.2 points (95% interval −30.1 to +63.4). " +
			"Of those that began, 3 made the same edit (edit 1; all now serve one template); 1 had no file before. " +
			"Of those that stopped, 1 now serves an empty file; 1 no longer has a file.",
	}
	if !slices.Equal(sentences(changes.Headline()), want) {
		t.Errorf("got\n%s", strings.Join(sentences(changes.Headline()), "\n"))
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
	t.Parallel()
	f := editedFiles(t)
	_, err := f.AddLabels(t.Context(), f.file("labels.csv", "host,kind,visits,land\na.example,news,1,de\nb.example,=shop,2,de\nemptied.example,news,7,de\nc.example,news,90,fr\n"), pipeline.LabelOptions{})
	f.check(err)
	out := filepath.Join(f.folder, "out")
	options := pipeline.ChangesOptions{Out: out, Agents: []string{"GPTBot"}, Selection: &pipeline.Selection{By: "Kind", Weight: "visits", Where: []string{"land=DE"}}}
	changes, err := f.Changes(t.Context(), "old", "new", options)
	f.check(err)
	var got []string
	for _, s := range append(changes.Crawlers[:1:1], changes.ValuesOf(changes.Listed[0].Agent)...) {
		got = append(got, fmt.Sprint(s.Value, ": ", s.BlockedBefore, ", ", s.BlockedNow))
	}
	if want := []string{
		"all: 1 of 3 (33.3%; 70.0% by weight), 2 of 3 (66.7%; 30.0% by weight)", "news: 1 of 2 (50.0%; 87.5% by weight), 1 of 2 (50.0%; 12.5% by weight)", "=shop: 0 of 1 (0%; 0% by weight), 1 of 1 (100%; 100% by weight)",
	}; !slices.Equal(got, want) || len(changes.Blocks()) != 3 {
		t.Errorf("got %q and %v", got, changes.Blocks())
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
	t.Parallel()
	f := newFixture(t)
	plain, hostile := map[string]string{}, map[string]string{}
	for _, host := range []string{"long-token.example", "many-tokens.example", "ordinary.example"} {
		plain[host], hostile[host] = closesCart, hostileBodies[host]
	}
	f.snapshot("old", "2025-01-01", plain)
	f.snapshot("new", "2025-02-01", hostile)
	_, err := f.Changes(t.Context(), "old", "new", pipeline.ChangesOptions{Out: f.folder})
	f.check(err)
	f.want("SELECT host, meaning FROM file_changes('old', 'new')", "long-token.example|undecided", "many-tokens.example|undecided", "ordinary.example|changed")
	f.want("SELECT host FROM path_changes('old', 'new') GROUP BY 1 HAVING count(*) > 500000 OR sum(length(token)) > 21e6")
	f.wantInFile(filepath.Join(f.folder, "changes.md"), "2 were undecided")
}

func TestAFewLikeEditsOfUnrelatedFilesAreNotSetApart(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	old, updated := map[string]string{}, map[string]string{}
	for i, also := range []string{"", "", "User-agent: a\n", "User-agent: b\n", "User-agent: c\n"} {
		host := fmt.Sprint(i, ".example")
		old[host] = fmt.Sprintf("User-agent: *\nDisallow: /%d\n", i)
		updated[host] = also + "User-agent: GPTBot\nDisallow: /\n" + old[host]
	}
	f.snapshot("old", "2025-01-01", old)
	f.snapshot("new", "2025-02-01", updated)
	changes, err := f.Changes(t.Context(), "old", "new", pipeline.ChangesOptions{Out: f.folder})
	f.check(err)
	if got := strings.Join(sentences(changes.Headline()), "\n"); !strings.Contains(got, "to 5 of 5 (100%).") || strings.Contains(got, "same edit") {
		t.Errorf("got %s", got)
	}
	f.wantInFile(filepath.Join(f.folder, "changes.md"), "| Edit 1 | 2 origins | `/` for `gptbot` |")
}

func TestWeightedChangesSayHowFarTheyRestOnAFewOrigins(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	old, updated, labels := map[string]string{}, map[string]string{}, "host,visits\n"
	for i := 1; i <= 12; i++ {
		host := fmt.Sprint("s", i, ".example")
		old[host], updated[host], labels = opensAll, opensAll, labels+fmt.Sprintln(host+",", i)
	}
	const wordpress = "User-agent: *\nDisallow: /wp-admin/\nAllow: /wp-admin/admin-ajax.php\n\nUser-agent: GPTBot\nDisallow: /\n"
	updated["s1.example"], updated["s9.example"] = wordpress, wordpress
	f.snapshot("old", "2025-01-01", old)
	f.snapshot("new", "2025-02-01", updated)
	_, err := f.AddLabels(t.Context(), f.file("labels.csv", labels), pipeline.LabelOptions{})
	f.check(err)
	_, err = f.Changes(t.Context(), "old", "new", pipeline.ChangesOptions{Out: f.folder, Selection: &pipeline.Selection{Weight: "visits"}})
	f.check(err)
	f.wantInFile(filepath.Join(f.folder, "changes.md"), "both bear the marks of WordPress",
		"to 2 of 12 (16.7%; 12.8% by weight).", "The ten heaviest origins give 90.0% of the later weighted figure.")
}
