package pipeline_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/robotscensus/robotscensus/internal/pgtest"
	"github.com/robotscensus/robotscensus/pipeline"
)

func TestTrend(t *testing.T) {
	t.Parallel()
	f := juneAndJuly(t)
	f.snapshot("may", "2025-05-01", map[string]string{"never.example": webPage})
	out := filepath.Join(f.folder, "out")
	trend, err := f.Trend(t.Context(), []string{"july", "may", "june"}, pipeline.TrendOptions{Out: out, Measures: []string{"status:503", "access:ccbot:blocked:named"}})
	f.check(err)
	if got := trend.Charted()[0]; got.Token != "gptbot" || got.Name != "GPTBot" || !slices.Equal(blockedByName(trend, got), []int64{0, 4, 5}) || !slices.Equal([]int64{trend.Files(0), trend.Files(1), trend.Files(2)}, []int64{0, 9, 8}) {
		t.Errorf("got %+v", trend)
	}
	f.wantInFile(filepath.Join(out, "trend.csv"), "crawl,date,stratum,measure,n,total\n",
		"may,2025-05-01,all,access:gptbot:blocked:named,0,0\njune,2025-06-01,all,access:gptbot:blocked:named,4,9\njuly,2025-07-01,all,access:gptbot:blocked:named,5,8\n",
		"july,2025-07-01,all,access:gptbot:open:wildcard,0,8\n")
	f.wantInFile(filepath.Join(out, "trend.md"), "Denominators differ", "| 2025-07-01 | 6 of 8 (75.0%) | 2 of 8 (25.0%) |",
		"| 2025-06-01 | 0 of 11 (0%) |", "| 2025-06-01 | 0 of 9 (0%) |")

	for _, c := range []struct {
		crawls  []string
		options pipeline.TrendOptions
		want    string
	}{
		{[]string{"june", "april"}, pipeline.TrendOptions{}, `no such crawl: "april"`},
		{nil, pipeline.TrendOptions{Agents: []string{"nobot"}}, `"nobot" is no known crawler`},
		{nil, pipeline.TrendOptions{Measures: []string{"access:gptbot:shut:named"}}, "is no measure"},
		{nil, pipeline.TrendOptions{Measures: []string{"status:503"}, Panel: true}, "only for whole crawls and strata"},
		{[]string{"may", "june"}, pipeline.TrendOptions{Panel: true}, "the panel is empty"},
		{nil, pipeline.TrendOptions{Selection: &pipeline.Selection{Where: []string{"stratum=news"}}}, "no origin of these crawls meets --where"},
		{nil, pipeline.TrendOptions{Stratum: "news"}, `stratum named "news"`},
	} {
		c.options.Out = t.TempDir()
		if _, err := f.Trend(t.Context(), c.crawls, c.options); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

func TestSeriesSayWhatSavedFilesCannotTell(t *testing.T) {
	t.Parallel()
	f := juneAndJuly(t)
	saved, out := filepath.Join(f.folder, "june"), filepath.Join(f.folder, "out")
	f.run("undated", saved)
	_, err := f.Replay(t.Context(), saved, pipeline.CrawlOptions{Name: "replayed"})
	f.check(err)
	_, err = f.Trend(t.Context(), nil, pipeline.TrendOptions{Out: out})
	f.check(err)
	_, err = f.Changes(t.Context(), "undated", "replayed", pipeline.ChangesOptions{Out: out})
	f.check(err)
	for _, name := range []string{"trend.md", "changes.md"} {
		f.wantInFile(filepath.Join(out, name), "`replayed` is a replay of saved files. It stands at the date of the replay, not of the files",
			"`undated` was imported from an archive", "the files may be much older")
	}
	f.wantInFile(filepath.Join(out, "trend.md"), "Each of `june`, `july` was imported from an archive", "The date was given at import.")
}

// threeMonths has a site that fails in February, and one that only joins in March.
func threeMonths(t *testing.T) *fixture {
	const newBot, fad = "User-agent: NewBot\nDisallow: /\n", "User-agent: Fad\nDisallow: /\n"
	f := newFixture(t)
	f.snapshot("jan", "2025-01-01", map[string]string{"a.example": closesCart, "b.example": opensAll, "c.example": closesAll, "d.example": closesCart})
	f.snapshot("feb", "2025-02-01", map[string]string{"a.example": fad + blocksGPTBot, "b.example": fad + newBot, "c.example": webPage, "d.example": fad + closesCart})
	f.snapshot("mar", "2025-03-01", map[string]string{
		"a.example": newBot + blocksGPTBot, "b.example": newBot + "User-agent: CCBot\nDisallow: /\nAllow: /about\n", "c.example": closesAll,
		"d.example": closesCart + "Disallow: /cart/x\n", "e.example": blocksGPTBot,
	})
	return f
}

func TestTrendOfASelection(t *testing.T) {
	t.Parallel()
	f := threeMonths(t)
	_, err := f.AddLabels(t.Context(), f.file("labels.csv", "host,kind,visits\na.example,news,6\nb.example,news,1\nc.example,shop,2\nd.example,,1\n"), pipeline.LabelOptions{})
	f.check(err)
	var out string
	for _, c := range []struct {
		name     string
		options  pipeline.TrendOptions
		blocked  string
		differ   bool
		inReport []string
	}{
		{"all", pipeline.TrendOptions{}, "[1 of 4 (25.0%) 1 of 3 (33.3%) 3 of 5 (60.0%)]", true, []string{
			"| Crawl | Blocked | Closed by default | Partial | Open |", "| 2025-03-01 | 3 of 5 (60.0%) | 1 of 5 (20.0%) | 1 of 5 (20.0%) | 0 of 5 (0%) |",
			"names 2 tokens, of which the agents table lacks 1.", "| `newbot` | **no** | 2025-02-01 | 0 of 4 (0%) | 2 of 5 (40.0%) |", "| `GPTBot` | yes: training |"}},
		{"panel", pipeline.TrendOptions{Panel: true}, "[0 of 3 (0%) 1 of 3 (33.3%) 1 of 3 (33.3%)]", false, []string{"| 2025-03-01 | 0 of 1 (0%) | 1 of 7 (14.3%) |"}},
		{"a token that is not known", pipeline.TrendOptions{Agents: []string{"NewBot"}}, "[1 of 4 (25.0%) 1 of 3 (33.3%) 3 of 5 (60.0%)]", true, []string{"(trend-stances-newbot.svg)"}},
		{"where", pipeline.TrendOptions{Selection: &pipeline.Selection{Where: []string{"kind=news"}}}, "[0 of 2 (0%) 1 of 2 (50.0%) 1 of 2 (50.0%)]", false, nil},
		{"weight", pipeline.TrendOptions{Selection: &pipeline.Selection{Weight: "visits"}},
			"[1 of 4 (25.0%; 20.0% by weight) 1 of 3 (33.3%; 75.0% by weight) 3 of 5 (60.0%; 80.0% by weight)]", true, nil},
		{"by", pipeline.TrendOptions{Selection: &pipeline.Selection{By: "kind"}}, "[1 of 4 (25.0%) 1 of 3 (33.3%) 3 of 5 (60.0%)]", true, []string{
			"(trend-values-gptbot.svg)", "| Crawl | (no label) | news | shop |", "| 2025-02-01 | 0 of 1 (0%) | 1 of 2 (50.0%) | 0 of 0 |"}},
	} {
		out = t.TempDir()
		c.options.Out = out
		trend, err := f.Trend(t.Context(), nil, c.options)
		f.check(err)
		if got, differ := fmt.Sprint(trend.Shares(trend.Charted()[0], "blocked")), strings.Contains(fmt.Sprint(sentences(trend.Notices())), "Denominators differ"); got != c.blocked || differ != c.differ {
			t.Errorf("%s: got %s and %q", c.name, got, sentences(trend.Notices()))
		}
		f.wantInFile(filepath.Join(out, "trend.md"), c.inReport...)
		f.wantSQLToRun(filepath.Join(out, "trend.md"))
	}
	f.wantInFile(filepath.Join(out, "trend-stances.csv"), "\nmar,2025-03-01,,all,any training,closed_by_default,named,1,1\n", "\nfeb,2025-02-01,kind,shop,gptbot,unknown,none,1,1\n")
	f.wantInFile(filepath.Join(out, "trend-tokens.csv"), "\nfeb,2025-02-01,newbot,false,1,3,0.3333333333333333\n")
}

func TestTrendChoosesTheLatestSeries(t *testing.T) {
	t.Parallel()
	f := threeMonths(t)
	f.snapshot("other", "2025-02-15", map[string]string{"a.example": opensAll, "x.example": opensAll, "y.example": opensAll, "z.example": opensAll})
	f.snapshot("apr", "2025-04-01", map[string]string{"a.example": opensAll, "b.example": opensAll, "c.example": opensAll})
	for _, c := range []struct{ name, change, leftOut, notice string }{
		{"mostly the same origins", "SELECT", "other", "the crawl created last, apr, with any that have mostly the same origins. Left out: other."},
		{"a split import", "UPDATE stored_crawls SET series = 's', period = CASE name WHEN 'jan' THEN 'year' ELSE 'month' END WHERE name <> 'feb'", "jan feb", "the import s, split by month"},
		{"carried answers", "UPDATE stored_fetches SET carried = true WHERE crawl = 'apr'; UPDATE stored_crawls SET analyzed_fetches = NULL", "jan feb", "3 of 12 (25.0%) were carried over"},
		{"a schedule", "UPDATE stored_crawls SET schedule = 'weekly' WHERE name IN ('jan', 'apr')", "feb mar other", "the runs of the schedule weekly"},
	} {
		pgtest.Exec(t, f.url, c.change)
		trend, err := f.Trend(t.Context(), nil, pipeline.TrendOptions{Out: t.TempDir()})
		f.check(err)
		if strings.Join(trend.LeftOut, " ") != c.leftOut || len(trend.Crawls)+len(trend.LeftOut) != 5 || !strings.Contains(fmt.Sprint(sentences(trend.Notices())), c.notice) {
			t.Errorf("%s: left out %q, with %q", c.name, trend.LeftOut, sentences(trend.Notices()))
		}
	}
	_, err := f.Trend(t.Context(), []string{"jan", "feb"}, pipeline.TrendOptions{Out: f.folder, Agents: []string{"Googlebot"}, Panel: true})
	f.check(err)
	f.wantInFile(filepath.Join(f.folder, "trend.md"), "**Googlebot** were **0 of 3 (0%)** in the first crawl and in the last. That is no clear change: the paired difference is 0 points (95% interval −56.1 to +56.1).\n")
	trend, err := f.Trend(t.Context(), []string{"jan", "other"}, pipeline.TrendOptions{Out: t.TempDir()})
	f.check(err)
	if got := fmt.Sprint(sentences(trend.Notices()), sentences(trend.Headline())); strings.Contains(got, "went from") || !strings.Contains(got, "differ in their members") {
		t.Errorf("unrelated lists of one size give %s", got)
	}
}

// In the later crawl a.example shares its row's weight with a subdomain.
func TestAPanelsWeightsDoNotMoveWithTheList(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.snapshot("old", "2025-01-01", map[string]string{"a.example": blocksGPTBot, "b.example": opensAll})
	f.snapshot("new", "2025-02-01", map[string]string{"a.example": blocksGPTBot, "b.example": opensAll, "shop.a.example": opensAll})
	_, err := f.AddLabels(t.Context(), f.file("labels.csv", "host,visits\na.example,6\nb.example,1\n"), pipeline.LabelOptions{Match: "domain"})
	f.check(err)
	trend, err := f.Trend(t.Context(), nil, pipeline.TrendOptions{Out: f.folder, Panel: true, Selection: &pipeline.Selection{Weight: "visits", By: "visits"}})
	f.check(err)
	if got := fmt.Sprint(trend.Shares(trend.Charted()[0], "blocked")); got != "[1 of 2 (50.0%; 75.0% by weight) 1 of 2 (50.0%; 75.0% by weight)]" {
		t.Errorf("got %s", got)
	}
}
