package pipeline_test

import (
	"archive/zip"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/robotscensus/robotscensus/engine"
	"github.com/robotscensus/robotscensus/internal/query"
	"github.com/robotscensus/robotscensus/pipeline"
	"github.com/robotscensus/robotscensus/seeds"
)

func (f *fixture) label(name, table string) {
	f.t.Helper()
	_, err := f.AddLabels(f.t.Context(), f.file(name, table), pipeline.LabelOptions{Column: "host"})
	f.check(err)
}

func focusOn(by, weight string, where ...string) *pipeline.Focus {
	return &pipeline.Focus{Selection: pipeline.Selection{By: by, Weight: weight, Where: where}}
}

// readable gives a file's text, which for Parquet is its decoded cells.
func readable(t *testing.T, name, content string) string {
	if !strings.HasSuffix(name, ".parquet") {
		return content
	}
	_, lines := exactRows(t, []byte(content))
	return strings.Join(lines, "\n")
}

// study is a crawl with options, a retry, labels and crawlers of its author's. All that is private holds the mark zq.
func study(t *testing.T) *fixture {
	f := newFixture(t)
	web := serveWeb(t, func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprint(w, map[string]string{
			"a.test": "User-agent: HouseBot\nDisallow: /", "b.test": "User-agent: GPTBot\nDisallow: /", "c.test": "User-agent: ReaderBot\nDisallow: /",
		}[r.Host])
	})
	web.UserAgent, web.Contact, web.Timeout = "StudyBot/2", "https://me:zqpassword@lab.test/", 47*time.Second
	web.Exclude, web.Fallback = []string{"zqexcluded.test"}, []string{"www"}
	f.crawlSeeds([]seeds.Seed{seedOf("a.test", "top", 1), seedOf("b.test", "top", 2), seedOf("c.test", "tail", 300)},
		pipeline.CrawlOptions{Name: "c", List: "/zqhome/list.csv", Fetch: web})
	f.want(`INSERT INTO stored_retries SELECT fetched_at, crawl, origin, 'resolver', 'silent' FROM fetches WHERE host = 'a.test'`)
	f.check(f.AddAgents(t.Context(), []engine.Agent{
		{Token: "housebot", Name: "HouseBot", Purpose: "training", AI: true}, {Token: "ccbot", Name: "CCBot", Purpose: "search", Fallback: "housebot"},
	}))
	f.want("DELETE FROM agents WHERE token = 'bytespider'")
	f.label("zqfile.csv", "host,year,visits,sector,zqmail,stratum,rank\n"+
		"a.test,2024,100,news,zq@a.test,zqfriends,987654321\na.test,2025,1,news,zq@a.test,,\nb.test,2025,9,shops,zq@b.test,,\nb.test,,5,,,,\n")
	return f
}

func TestAReportPublishesOnlyTheLabelsThatItIsAskedFor(t *testing.T) {
	t.Parallel()
	f := study(t)
	for _, c := range []struct {
		options pipeline.ReportOptions
		want    string
	}{
		{pipeline.ReportOptions{}, "rank=1 stratum=top"},
		{pipeline.ReportOptions{Focus: focusOn("", "visits", "year=2025"), Labels: []string{"Sector"}},
			"rank=1 sector=news stratum=top visits=1 visits=100 year=2024 year=2025"},
	} {
		files := f.report(c.options)
		for name, content := range files {
			if text := readable(t, name, content); strings.Contains(text, "zq") || strings.Contains(text, "987654321") {
				t.Errorf("%s holds something private", name)
			}
		}
		f.wantWords(files.markdown(), "| top ")
		var got []string
		for line := range strings.SplitSeq(readable(t, "labels.parquet", files["labels.parquet"]), "\n") {
			if cells := strings.Split(line, "|"); cells[1] == "http://a.test" {
				got = append(got, cells[2]+"="+cells[3])
			}
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("got the labels %q, want %s", got, c.want)
		}
	}
	asked := f.report(pipeline.ReportOptions{Focus: focusOn("stratum", "")})
	f.wantWords(asked.markdown(), "zqfriends")
	f.wantWords(readable(t, "labels.parquet", asked["labels.parquet"]), "|stratum|zqfriends|")
}

func TestARestoredCrawlGivesTheSameReport(t *testing.T) {
	t.Parallel()
	f, empty, reader := study(t), newFixture(t), newFixture(t)
	options := pipeline.ReportOptions{Crawl: "c", Focus: focusOn("year", "visits"), Labels: []string{"sector"}, Out: filepath.Join(f.folder, "out")}
	_, err := f.Report(t.Context(), options)
	f.check(err)
	published := f.readFolder(options.Out)
	f.wantWords(published["stances.csv"], "\n2024,housebot,blocked,1,100\n", "\n2025,ccbot,blocked,1,1\n")
	f.wantWords(published.markdown(), "StudyBot/2 (+https://lab.test/)", "47s for each", "Connections were diverted", "Asked again because")

	reader.crawlBodies("mine", map[string]string{"a.test": "User-agent: HouseBot\nDisallow: /"})
	reader.check(reader.AddAgents(t.Context(), []engine.Agent{
		{Token: "housebot", Name: "housebot", Purpose: "search"}, {Token: "readerbot", Name: "ReaderBot", Purpose: "training", AI: true},
	}))
	reader.label("own.csv", "host,Year,visits,stratum,country\na.test,1999,many,ours,FR\nc.test,1999,7,ours,DE\n")
	own := pipeline.ReportOptions{Crawl: "mine", Focus: focusOn("year", "")}
	before := reader.report(own)

	for _, restored := range []*fixture{empty, reader} {
		restored.run("", options.Out)
		again := restored.report(options)
		for name, want := range published {
			if got := ownAgents.ReplaceAllString(again[name], ""); got != want && name != "manifest.json" {
				t.Errorf("%s differs: %s", name, firstDifference(readable(t, name, got), readable(t, name, want)))
			}
		}
		restored.wantQueriesAgree(again.markdown())
		decided, err := restored.DecideURLs(t.Context(), pipeline.URLOptions{Crawl: "c", Paths: []string{"/"}, Agents: []string{"CCBot"}})
		if restored.check(err); decided.Any.Disallow.URLs != 1 {
			t.Errorf("%d URLs are closed to CCBot, want the one that its fallback in the report closes", decided.Any.Disallow.URLs)
		}
		restored.wantWords(restored.report(pipeline.ReportOptions{Crawl: "c", NoParquet: true, Focus: focusOn("", "visits", "year=2025")})["stances.csv"],
			"\nall,gptbot,blocked,1,9\nall,gptbot,open,1,1\n")
		restored.want("SELECT stance FROM stances WHERE crawl = 'c' AND host = 'a.test' AND agent IN ('ccbot', 'bytespider', 'readerbot')", "blocked")
	}

	for name, got := range reader.report(own) {
		if got != before[name] {
			t.Errorf("the restore changed %s of the reader's own crawl", name)
		}
	}
	reader.wantWords(strings.Join(reader.warnings, "\n"), "in place of any of yours: sector, visits, year.", "in place of any of yours: ccbot, housebot.",
		"which its report lacks: bytespider, readerbot.", `Crawl c has "year" from its report, not from your set "own"`)
	_, err = reader.Report(t.Context(), pipeline.ReportOptions{Crawl: "c", Out: t.TempDir(), Focus: focusOn("", "visits", "country=FR")})
	reader.wantWords(fmt.Sprint(err), `"visits" from its report, and "country" from your set "own"`, "`crawl label remove restored/c`")
	reader.check(reader.RemoveLabels(t.Context(), "restored/c"))
	reader.want("SELECT DISTINCT value FROM labels WHERE crawl = 'c' AND label = 'year'", "1999")

	_, err = empty.Import(t.Context(), []string{options.Out}, pipeline.ImportOptions{Name: "copy"})
	empty.check(err)
	_, err = empty.Changes(t.Context(), "c", "copy", pipeline.ChangesOptions{Out: t.TempDir(), Agents: []string{"HouseBot"}})
	empty.check(err)
	trend, err := empty.Trend(t.Context(), []string{"c", "copy"}, pipeline.TrendOptions{Out: t.TempDir()})
	empty.check(err)
	if got := fmt.Sprint(blockedByName(trend, query.AnyTraining)); got != "[2 2]" {
		t.Errorf("%s origins block a training crawler by name, want [2 2]", got)
	}
	_, err = empty.Remove(t.Context(), "c")
	empty.check(err)
	empty.want("SELECT crawl FROM stored_restored_cells UNION SELECT crawl FROM stored_restored_agents", "copy")
}

func firstDifference(got, want string) string {
	at := 0
	for at < min(len(got), len(want)) && got[at] == want[at] {
		at++
	}
	from := max(0, at-60)
	return fmt.Sprintf("got %.160q, want %.160q", got[from:], want[from:])
}

// restoreRelease unpacks the folder that a release wrote into the fixture's, and imports it.
func (f *fixture) restoreRelease(schema int) {
	archive, err := zip.OpenReader(fmt.Sprintf("testdata/report-%d.zip", schema))
	f.check(err)
	f.check(os.CopyFS(f.folder, archive))
	f.check(archive.Close())
	f.run("", f.folder)
}

// Each release replayed two saved files with --user-agent, --timeout and --fallback, added the training
// crawler HouseBot, and wrote a report. That of schema 8 also had labels, two years of them for one host.
func TestFoldersOfEarlierReleasesRestoreWhatTheyHold(t *testing.T) {
	t.Parallel()
	for _, schema := range []int{4, 8} {
		f := newFixture(t)
		f.restoreRelease(schema)
		_, err := f.Report(t.Context(), pipeline.ReportOptions{Out: f.folder}) // it is the crawl's own folder
		f.check(err)
		f.wantWords(f.readFolder(f.folder).markdown(), "1 of 2 origins (50.0%) blocks at least one AI training crawler by name",
			"| List | saved |", "StudyBot/2.0 (a&#124;b)", "7s for each origin", "| Fallbacks | www |")
		f.want("SELECT token, operator, purpose, ai FROM stored_restored_agents WHERE known", "housebot|House|training|t")
		f.want("SELECT count(*) FROM agents_of((SELECT name FROM crawls))", "71") // the release's own, and none bundled since
		if schema == 4 {
			continue
		}
		f.wantWords(f.report(pipeline.ReportOptions{NoParquet: true, Focus: focusOn("sector", "visits")})["stances.csv"], "\nNews,housebot,blocked,1,30\n")
		f.want("SELECT label FROM stored_restored_labels ORDER BY 1", "readers", "sector", "visits", "year")
		_, err = f.Report(t.Context(), pipeline.ReportOptions{Out: t.TempDir(), Focus: focusOn("", "readers", "year=2025")})
		f.wantWords(fmt.Sprint(err), "does not say which rows they stood in")
	}
}

// That release drew two of four saved sites, read their ai.txt, and reported by sector and visits.
// Each site that it drew shares its row of labels with one that it did not.
func TestAFolderOfSchema13RestoresWhatItHolds(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.restoreRelease(13)
	files := f.report(pipeline.ReportOptions{NoParquet: true, Focus: focusOn("sector", "visits")})
	f.wantWords(files["stances.csv"], "\nNews,housebot,blocked,1,15\n")
	f.want("SELECT listed, drawn FROM samples", "4|2")
	f.want("SELECT host FROM undrawn ORDER BY 1", "news.example", "www.shop.example")
	f.want("SELECT host, verdict FROM usage WHERE use = 'training' ORDER BY 1", "shop.example|reserved", "www.news.example|unstated")
	f.want("SELECT outcome FROM documents WHERE kind = 'ai-txt' ORDER BY origin", "file", "file")
}

func TestARestoreKeepsTheDamageOfAnImport(t *testing.T) {
	t.Parallel()
	f, restored := newFixture(t), newFixture(t)
	f.importBody("c", 1, "")
	f.want("UPDATE stored_crawls SET damaged_records = 3")
	folder := f.publish("c")
	var manifest struct {
		Crawls []struct {
			Damaged int `json:"damaged_records"`
		}
	}
	f.check(json.Unmarshal([]byte(f.readFolder(folder)["manifest.json"]), &manifest))
	if manifest.Crawls[0].Damaged != 3 {
		t.Errorf("the manifest has %+v", manifest)
	}
	restored.run("", folder)
	if got, want := restored.report(pipeline.ReportOptions{}).markdown(), f.readFolder(folder).markdown(); got != want {
		t.Error(firstDifference(got, want))
	}
	restored.want("SELECT damaged_records FROM crawls", "3")
}

// ownAgents is what the SQL of a crawl gains if it has crawlers of its own.
var ownAgents = regexp.MustCompile(`agents AS \(\n  SELECT \* FROM agents_of\(\S+\)\),\n`)
