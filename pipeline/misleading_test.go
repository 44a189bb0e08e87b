package pipeline_test

import (
	"fmt"
	"io"
	"net/http"
	"path/filepath"
	"strings"
	"testing"

	"github.com/robotscensus/robotscensus/internal/pgtest"
	"github.com/robotscensus/robotscensus/pipeline"
)

const (
	opensOnlyAds   = "User-agent: *\nDisallow: /\nAllow: /ads.txt\n"
	closedToGPTBot = "User-agent: GPTBot\nDisallow: /\nAllow: /about\n"
	wordPressRules = "User-agent: *\nDisallow: /wp-admin/\nAllow: /wp-admin/admin-ajax.php\n"
)

// sitesOf makes n hosts for each body. The path /# in a body becomes the host's number, so that those files differ.
func sitesOf(bodies map[string]int) map[string]string {
	sites := map[string]string{}
	for body, n := range bodies {
		for range n {
			sites[fmt.Sprint("s", len(sites), ".example")] = strings.ReplaceAll(body, "/#", fmt.Sprint("/", len(sites)))
		}
	}
	return sites
}

func (f *fixture) reportOnSites(bodies map[string]int) reportFiles {
	f.snapshot("c", "2025-01-01", sitesOf(bodies))
	files := f.report(pipeline.ReportOptions{NoParquet: true})
	f.wantQueriesAgree(files.markdown())
	return files
}

func TestAMoveBetweenClosedStancesIsNoBeginningOrStop(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.snapshot("old", "2025-01-01", map[string]string{"a.example": closesAll, "b.example": opensOnlyAds, "c.example": closedToGPTBot, "d.example": closesAll, "e.example": opensAll})
	f.snapshot("new", "2025-02-01", map[string]string{"a.example": opensOnlyAds, "b.example": closesAll, "c.example": blocksGPTBot, "d.example": closesCart, "e.example": opensAll})
	changes, err := f.Changes(t.Context(), "old", "new", pipeline.ChangesOptions{Out: f.folder, Agents: []string{"GPTBot"}})
	f.check(err)
	var moves []string
	for _, b := range changes.Blocks() {
		moves = append(moves, b.Verb+" "+b.Origin)
	}
	if got := strings.Join(moves, ", "); got != "stopped https://d.example, loosened https://a.example, tightened https://b.example, tightened https://c.example" {
		t.Errorf("got %s", got)
	}
	f.wantInFile(filepath.Join(f.folder, "changes.md"),
		"**0 origins began blocking GPTBot** and 1 stopped. Apart from that, 2 origins tightened from closed by default to blocked and 1 origin loosened from blocked to closed by default.",
		"the figure was 4 of 5 (80.0%) and is 3 of 5 (60.0%).", "**Stopped blocking:** `d.example` (now partial through `*`).",
		"**Loosened to closed by default:** `a.example`", "| GPTBot | 2 of 5 (40.0%) | 0 | 0 | 1 | 2 | 1 | 2 of 5 (40.0%) | 0<br>")
}

func TestHeadlinesAddThoseClosedByDefault(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	files := f.reportOnSites(map[string]int{blocksGPTBot: 3, closesAll: 1, closedToGPTBot: 2, opensOnlyAds: 1, opensAll: 3})
	f.wantWords(files.markdown(), "**4 of 10 origins (40.0%) block GPTBot**",
		"A further 3 (30.0%) are closed to it by default, allowing only some listed paths, and 2 of them name it. "+
			"**Together, 7 of 10 (70.0%) block GPTBot or are closed to it by default.** In all, 5 of those name it.",
		"A further 2 (20.0%) name one and are closed to it by default. **Together, 5 of 10 (50.0%) block one that they name")
}

func TestASourceThatIsMerelyCommonIsNotNamed(t *testing.T) {
	t.Parallel()
	const own, block = "Disallow: /#\n", "User-agent: GPTBot\nDisallow: /\n"
	for name, c := range map[string]struct {
		blocking, others int // of the files with the generator's marks; of the rest, 2 of 10 block
		named            bool
	}{"less often": {2, 9, false}, "as often": {2, 8, false}, "a little more often": {3, 7, false}, "far more often": {6, 2, true}} {
		t.Run(name, func(t *testing.T) {
			files := newFixture(t).reportOnSites(map[string]int{wordPressRules + own + block: c.blocking, wordPressRules + own: c.others, closesCart + own + block: 2, closesCart + own: 8})
			if named := strings.Contains(files.markdown(), "bear the marks of WordPress"); named != c.named {
				t.Errorf("it is named: %t", named)
			}
		})
	}
}

func TestATemplateBearsTheMarksOfMostOfItsFiles(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	const mark = "# START YOAST BLOCK\n"
	files := f.reportOnSites(map[string]int{opensAll: 2, mark + opensAll: 2, closesAll: 1, mark + closesAll: 2})
	f.wantWords(files.markdown(), "| 0 | open |  | `s", "| 1 | blocked | WordPress, Yoast | `s", "| Block GPTBot | template |")
}

func TestDeadRulesThatOnlyAllowTheRootAreSetApart(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	const root = closesCart + "Allow: /\n"
	files := f.reportOnSites(map[string]int{root: 2, root + "Allow: /\n": 1, root + "Allow: /a\n": 1, root + "Disallow: /cart/x\n": 1, closesAll + "Allow: /\nAllow: /b\n": 1, closesCart: 1})
	f.wantWords(files.markdown(), "In 3 of those 6, the only dead rule is `Allow: /`.", "In 4 of those 5, the only Allow rule is `Allow: /`.")
}

func TestATrendTellsOfAMassEditAndGivesThePairedDifference(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	const vendor = "User-agent: CCBot\nDisallow: /\n" + closesCart
	old, updated := map[string]string{}, map[string]string{}
	for i, move := range [][2]string{
		{vendor, closesCart}, {vendor, closesCart}, {vendor, closesCart}, {vendor, closesCart}, {closesAll, opensAll},
		{opensAll, blocksGPTBot + "User-agent: CCBot\nDisallow: /\n"}, {opensAll, opensAll}, {opensAll, opensAll}, {closesAll, closesAll}, {closesAll, closesAll},
	} {
		old[fmt.Sprint(i, ".example")], updated[fmt.Sprint(i, ".example")] = move[0], move[1]
	}
	f.snapshot("jan", "2025-01-01", old)
	f.snapshot("feb", "2025-02-01", old)
	f.snapshot("mar", "2025-03-01", updated)
	page := filepath.Join(f.folder, "trend.md")
	_, err := f.Trend(t.Context(), nil, pipeline.TrendOptions{Out: f.folder, Panel: true})
	f.check(err)
	f.wantInFile(page, "From `feb` to `mar`, 5 origins stopped blocking **any AI training crawler** and **CCBot**. Of those that stopped, 4 made the same edit (all now serve one template); that leaves 1.",
		"That is no clear change: the paired difference is −40.0 points (95% interval −72.0 to +8.7).", "| CCBot | 7 of 10 (70.0%) | 3 of 10 (30.0%) | −40.0<br>−72.0 to +8.7 |",
		"more than chance would have them.\n- Origins that block")
	f.wantSQLToRun(page)

	// The edits of a crawl that is still running are not proved.
	pgtest.Exec(t, f.url, "UPDATE stored_crawls SET finished_at = NULL WHERE name = 'mar'")
	_, err = f.Trend(t.Context(), nil, pipeline.TrendOptions{Out: f.folder, Force: true})
	f.check(err)
	f.wantInFile(page, "Of those that stopped, 4 now serve one template; that leaves 1.")
}

func TestPairedDifferencesHonourWeights(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	old, updated, labels := map[string]string{}, map[string]string{}, "host,visits\n"
	for i := 1; i <= 12; i++ {
		host := fmt.Sprint("s", i, ".example")
		old[host], updated[host], labels = opensAll, opensAll, labels+fmt.Sprintln(host+",", i)
	}
	updated["s1.example"], updated["s9.example"] = blocksGPTBot, closesAll
	f.snapshot("old", "2025-01-01", old)
	f.snapshot("new", "2025-02-01", updated)
	_, err := f.AddLabels(t.Context(), f.file("labels.csv", labels), pipeline.LabelOptions{})
	f.check(err)
	weighted := &pipeline.Selection{Weight: "visits"}
	_, err = f.Changes(t.Context(), "old", "new", pipeline.ChangesOptions{Out: f.folder, Selection: weighted})
	f.check(err)
	_, err = f.Trend(t.Context(), nil, pipeline.TrendOptions{Out: f.folder, Selection: weighted, Panel: true})
	f.check(err)
	for _, name := range []string{"changes.md", "trend.md"} {
		f.wantInFile(filepath.Join(f.folder, name), "That is no clear change: the paired difference is +12.8 points by weight (95% interval −20.0 to +44.7).")
	}
}

func TestComparisonsTellOfDifferentUserAgents(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	refuses := map[string]string{"a.example": "Second", "b.example": "Second", "c.example": "First"}
	web := serveWeb(t, func(w http.ResponseWriter, r *http.Request) {
		if refuses[r.Host] == r.UserAgent() {
			w.WriteHeader(http.StatusForbidden)
		}
		_, _ = io.WriteString(w, closesCart)
	})
	for _, crawl := range [][2]string{{"one", "First"}, {"two", "Second"}, {"three", "Second"}} {
		web.UserAgent = crawl[1]
		_, err := f.Crawl(t.Context(), listOf("http://a.example\nhttp://b.example\nhttp://c.example\nhttp://d.example\n"), pipeline.CrawlOptions{Name: crawl[0], Fetch: web})
		f.check(err)
	}
	f.snapshot("archive", "2020-01-01", map[string]string{"d.example": closesCart})
	headline := func(before, now string) string {
		changes, err := f.Changes(t.Context(), before, now, pipeline.ChangesOptions{Out: t.TempDir()})
		f.check(err)
		return strings.Join(sentences(changes.Headline()), "\n")
	}
	const notice = "The user agents differ: one asked as First, and two asked as Second. A site can answer each differently, so a change may not be one over time. " +
		"2 origins answered the first and refused the second, and 1 refused the first and answered the second."
	f.wantWords(headline("one", "two"), notice)
	f.wantWords(headline("archive", "one"), "The user agents may differ: that of archive is not recorded, and one asked as First.")
	if same := headline("two", "three"); strings.Contains(same, "user agent") {
		t.Errorf("got %s", same)
	}
	trend, err := f.Trend(t.Context(), []string{"one", "two", "three"}, pipeline.TrendOptions{Out: t.TempDir(), Panel: true})
	f.check(err)
	f.wantWords(strings.Join(sentences(trend.Notices()), "\n"), notice)
}
