package pipeline_test

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/robotscensus/robotscensus/internal/pgtest"
	"github.com/robotscensus/robotscensus/pipeline"
	"github.com/robotscensus/robotscensus/seeds"
)

var unsound = regexp.MustCompile(`NaN|\bInf\b|\{\}|%!|<nil>`)

// reportFiles are by name.
type reportFiles map[string]string

// markdown is the report followed by its appendix.
func (f reportFiles) markdown() string { return f["report.md"] + f["appendix.md"] }

func (f *fixture) report(options pipeline.ReportOptions) reportFiles {
	f.t.Helper()
	options.Out = f.t.TempDir()
	written, err := f.Report(f.t.Context(), options)
	f.check(err)
	files := map[string]string{}
	for _, name := range append(written.Files, "manifest.json") {
		content, err := os.ReadFile(filepath.Join(written.Dir, name))
		f.check(err)
		files[name] = string(content)
		if bad := unsound.Find(content); bad != nil && !strings.HasSuffix(name, ".parquet") {
			f.t.Errorf("%s holds %s", name, bad)
		}
	}
	return files
}

func (f *fixture) wantWords(text string, wanted ...string) {
	f.t.Helper()
	for _, words := range wanted {
		if !strings.Contains(text, words) {
			f.t.Errorf("the report lacks %q", words)
		}
	}
}

func (f *fixture) wantNowhere(files map[string]string, unwanted ...string) {
	f.t.Helper()
	for name, content := range files {
		for _, words := range unwanted {
			if !strings.HasSuffix(name, ".parquet") && strings.Contains(content, words) {
				f.t.Errorf("%s holds %q", name, words)
			}
		}
	}
}

func (f *fixture) crawlSeeds(list []seeds.Seed, options pipeline.CrawlOptions) {
	f.t.Helper()
	_, err := f.Crawl(f.t.Context(), func(yield func(seeds.Seed, error) bool) {
		for i := 0; i < len(list) && yield(list[i], nil); i++ {
		}
	}, options)
	f.check(err)
}

func seedOf(host, stratum string, rank int64) seeds.Seed {
	return seeds.Seed{Origin: seeds.Origin{Scheme: "http", Host: host}, Stratum: stratum, Rank: rank}
}

func TestReportOfTheSampleWeb(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	_, err := f.Replay(t.Context(), "", pipeline.CrawlOptions{})
	f.check(err)
	files := f.report(pipeline.ReportOptions{})
	f.wantWords(files.markdown()[:200], "**This is a sample.**")
	queries := f.wantQueriesAgree(files.markdown())
	if len(queries) < 25 {
		t.Errorf("only %d queries are shown", len(queries))
	}
	for view := range strings.Lines(pgtest.Rows(t, f.url, "SELECT DISTINCT view FROM dictionary")) {
		view = strings.TrimSpace(view)
		if _, ok := files[view+".parquet"]; !ok && slices.ContainsFunc(queries, regexp.MustCompile(`(FROM|JOIN|FROM .*,) `+view+`\b`).MatchString) {
			t.Errorf("the SQL reads %s, which has no Parquet file", view)
		}
	}
	f.wantNowhere(files, "CERTIFICATE", "127.0.0.1", "Other measures")
	if !maps.Equal(files, f.report(pipeline.ReportOptions{})) {
		t.Error("a second report of the same crawl has other bytes")
	}

	var manifest struct {
		Files []struct {
			Name, SHA256 string
			Rows, Bytes  int
		}
	}
	f.check(json.Unmarshal([]byte(files["manifest.json"]), &manifest))
	if len(manifest.Files) != len(files)-1 {
		t.Errorf("the manifest lists %d of %d files", len(manifest.Files), len(files)-1)
	}
	for _, file := range manifest.Files {
		if content := files[file.Name]; file.Bytes != len(content) || file.SHA256 != fmt.Sprintf("%x", sha256.Sum256([]byte(content))) {
			t.Errorf("the manifest misdescribes %s", file.Name)
		}
		if view, ok := strings.CutSuffix(file.Name, ".parquet"); ok {
			f.want("SELECT count(*) FROM "+view, fmt.Sprint(file.Rows))
		}
	}

	sites := strings.Split(pgtest.Rows(t, f.url, "SELECT host FROM fetches"), "\n")
	f.wantWords(files.markdown(), ", line ", ".example`")
	f.wantNowhere(f.report(pipeline.ReportOptions{NoExamples: true}), append(sites, ", line ", "/collections/", "text/html")...)
}

func TestReportCountsHonestly(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	web := serveWeb(t, func(w http.ResponseWriter, r *http.Request) {
		switch host := r.Host; {
		case host == "moved.test":
			http.Redirect(w, r, "http://shop1.test/robots.txt", http.StatusMovedPermanently)
		case strings.HasPrefix(host, "shop"):
			fmt.Fprintf(w, "# we use Shopify\nUser-agent: *\nDisallow: /*%%2B*\nDisallow: /*%%2b*\nUser-agent: GPTBot\nDisallow: /\nSitemap: https://%s/s.xml", host)
		case host == "closed.test":
			_, _ = io.WriteString(w, "User-agent: *\r\nDisallow: /\r\n\r\nDisallow: /café/\u00a0")
		case host == "empty.test":
		default:
			http.NotFound(w, r)
		}
	})
	web.Contact = "https://me:secret@contact.test/"
	f.crawlSeeds([]seeds.Seed{
		seedOf("shop1.test", "a", 100), seedOf("shop2.test", "a", 101), seedOf("moved.test", "a", 1000), seedOf("gone.test", "a", 1001),
		seedOf("closed.test", "closed.test", 0), seedOf("empty.test", "", 0), seedOf("gone2.test", "b", 0), seedOf("gone3.test", "b", 0),
	}, pipeline.CrawlOptions{Name: "c", List: "/private/place/closed.test.csv", Fetch: web})
	files := f.report(pipeline.ReportOptions{})
	f.wantWords(regexp.MustCompile(`<br>[^|]*% to [^|]*% `).ReplaceAllString(files.markdown(), " "),
		"**Connections were diverted**",
		"**4 of 8 origins (50.0%) block GPTBot**, OpenAI's crawler for AI training: 3 by name, and 1 through a `*` group that does not name it. "+
			"3 of those 4 bear the marks of Shopify; without that generator the figure is 1 of 5 (20.0%).",
		"3 of 8 origins (37.5%) answered that there is no file, and count as restricting nobody.",
		"| Block GPTBot | 4 of 5 (80.0%) | 3 of 4 (75.0%) | 2 of 3 (66.7%) |",
		"| Disallow rules | 11 of 11 (100%) | 4 | 3 | 11 (100%) |",
		"All 3 files with an escape write one octet in more than one spelling.",
		"`http://closed.test`, line 4: `Disallow: /café/\\u00A0`",
		"| GPTBot | OAI-SearchBot | 3 | 0 (0%) | 0 (0%) | 0 (0%) | 3 (100%) |",
		"| a | 4 | 3 of 4 (75.0%) | 3 of 4 (75.0%) |", "| b | 2 | 0 of 2 (0%) | 0 of 2 (0%) | 0 of 0 | 0 of 0 |",
		"| Up to 100 | 1 |", "| 101 to 1,000 | 2 |", "| 1,001 to 10,000 | 1 |", "| No rank | 4 |",
		"| List | closed.test.csv |", "(+https://contact.test/)")
	f.wantQueriesAgree(files.markdown())
	f.wantNowhere(files, "secret", "private/place", "127.0.0.1")
	f.wantNowhere(f.report(pipeline.ReportOptions{NoExamples: true}), "closed.test", "shop1")
}

func TestReportOfLittleOrOddData(t *testing.T) {
	t.Parallel()
	var manyStrata []seeds.Seed
	for i := range 1000 {
		manyStrata = append(manyStrata, seedOf("file.test", fmt.Sprintf("s%04d", i), 0))
	}
	one := func(host string) []seeds.Seed { return []seeds.Seed{seedOf(host, "", 0)} }
	for _, c := range []struct {
		name  string
		list  []seeds.Seed
		after string
		want  []string
	}{
		{"no files", one("gone.test"), "", []string{"**No origin gave a robots.txt file.** The one origin answered that there is none"}},
		{"one empty file", one("empty.test"), "", []string{"**No origin blocks GPTBot**", "The one origin gave a robots.txt file.", "**No file holds an Allow or Disallow rule.**", "No two files share a template."}},
		{"no known crawlers", one("file.test"), "DELETE FROM agents", []string{"**No origin blocks GPTBot**. For comparison"}},
		{"many strata", manyStrata, "", []string{"has 1,000 values here. An origin with several values counts under each. The tables show the 25 largest", "| s0024 |"}},
		{"unfinished", one("file.test"), `UPDATE stored_crawls SET finished_at = NULL, asked = 2;
			INSERT INTO stored_pending (crawl, position, bare, origin, host, domain, strata) VALUES ('c', 2, false, 'http://b.test', 'b.test', 'b.test', '{}')`,
			[]string{"c\n\n> **This crawl is unfinished.** 1 of 2 origins had not been asked"}},
		{"nothing asked yet", one("file.test"), "UPDATE stored_crawls SET finished_at = NULL; DELETE FROM stored_fetches", []string{"No origin has been asked"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			f := newFixture(t)
			f.crawlSeeds(c.list, pipeline.CrawlOptions{Name: "c", Fetch: serveWeb(t, func(w http.ResponseWriter, r *http.Request) {
				switch r.Host {
				case "gone.test":
					http.NotFound(w, r)
				case "file.test":
					_, _ = io.WriteString(w, "User-agent: *\nDisallow: /a")
				}
			})})
			pgtest.Exec(t, f.url, "SELECT; "+c.after)
			markdown := f.report(pipeline.ReportOptions{}).markdown()
			f.wantWords(markdown, c.want...)
			f.wantQueriesAgree(markdown)
		})
	}
}

func TestReportSaysWhatSavedFilesCannotTell(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	folder := filepath.Dir(f.file("private, place/saved/a.example", "User-agent: *\nDisallow: /"))
	f.run("imported", folder)
	_, err := f.Replay(t.Context(), folder, pipeline.CrawlOptions{Name: "replayed"})
	f.check(err)
	for crawl, wanted := range map[string][]string{
		"imported": {"the bounds too narrow", "the files may be much older", "from saved, imported on"},
		"replayed": {"**This is a replay of saved files.**", "not of the files", "from saved, replayed on"},
	} {
		files := f.report(pipeline.ReportOptions{Crawl: crawl})
		f.wantWords(files.markdown(), wanted...)
		f.wantNowhere(files, "private, ", f.folder)
	}
}

func TestReportReadsRankBuckets(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	var list []seeds.Seed
	for _, bucket := range []int64{1000, 5000, 10_000, 50_000, 100_000, 500_000} { // as CrUX ranks
		list = append(list, seedOf(fmt.Sprintf("top%d.test", bucket), "", bucket))
	}
	f.crawlSeeds(list, pipeline.CrawlOptions{Fetch: serveWeb(t, func(http.ResponseWriter, *http.Request) {})})
	f.wantWords(f.report(pipeline.ReportOptions{}).markdown(),
		"| Up to 1,000 | 1 |", "| 1,001 to 10,000 | 2 |", "| 10,001 to 100,000 | 2 |", "| 100,001 to 1,000,000 | 1 |")
}

func TestReportQuotesLinesOfUTF16(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	body := "\xFF\xFE" + strings.Join(strings.Split("User-agent: *\r\nNoindex: /old\r\n", ""), "\x00") + "\x00"
	f.snapshot("c", "2025-06-01", map[string]string{"wide.example": body})
	f.wantWords(f.report(pipeline.ReportOptions{}).markdown(), "`wide.example`, line 2: `Noindex: /old`")
}

func TestReportOfASplitImportNamesItsPeriod(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	_, err := f.split("month", false, f.file("answers.csv", datedTable))
	f.check(err)
	_, err = f.Report(t.Context(), pipeline.ReportOptions{Crawl: "s-2024-01", Out: f.folder, NoParquet: true})
	f.check(err)
	f.wantInFile(filepath.Join(f.folder, "report.md"), "covers 2 origins from one month of the import `s`, dated")
}
