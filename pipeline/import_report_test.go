package pipeline_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/robotscensus/robotscensus/internal/pgtest"
	"github.com/robotscensus/robotscensus/pipeline"
)

func (f *fixture) publish(crawl string) string {
	folder := filepath.Join(f.folder, "reports", crawl)
	_, err := f.Report(f.t.Context(), pipeline.ReportOptions{Crawl: crawl, Out: folder})
	f.check(err)
	return folder
}

func TestReportFoldersRestoreTheirCrawls(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	_, err := f.Replay(t.Context(), "", pipeline.CrawlOptions{Name: "sample"})
	f.check(err)
	_, err = f.split("month", true, f.file("answers.csv", datedTable))
	f.check(err)
	names := []string{"sample", "s-2024-02"}
	restored := newFixture(t)
	restored.run("", f.publish(names[0]), f.publish(names[1]))
	for _, name := range names {
		_, err := restored.Analyze(t.Context(), name)
		f.check(err)
		for _, query := range []string{
			"SELECT f::text, md5(body), md5(text) FROM fetches f LEFT JOIN bodies USING (sha256) WHERE crawl = '%' ORDER BY origin",
			"SELECT m::text FROM measures m WHERE crawl = '%' ORDER BY 1",
			"SELECT source, state, started_at, finished_at, asked, list_sha256, tool_version, observed, dated_by, series, period FROM crawls WHERE name = '%'",
		} {
			query = strings.Replace(query, "%", name, 1)
			restored.want(query, pgtest.Rows(t, f.url, query))
		}
	}
	restored.want("SELECT import_kind FROM crawls ORDER BY name", "table", "report")
	restored.wantNoLeftovers()
}

func TestReportFolderThatIsOldOrDamaged(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.run("c", filepath.Dir(f.file("2024-01-07/a.example", "Disallow: /")))
	published := f.publish("c")
	for _, c := range []struct{ name, file, pattern, replacement, want string }{
		{"changed", "bodies.parquet", `PAR1$`, "", "bodies.parquet is damaged or was changed"},
		{"no-parquet", "manifest.json", `fetches\.parquet`, "report.txt", "made without fetches.parquet, as by --no-parquet"},
		{"bad-manifest", "manifest.json", `"files"`, "", "manifest.json is missing or damaged"},
		{"unfinished", "manifest.json", `"finished": true`, `"finished": false`, "an unfinished crawl"},
		{"short", "manifest.json", `"asked": 1`, `"asked": 2`, "holds 1 of its crawl's 2 fetches"},
		{"c", "manifest.json", `^`, "", "the name is taken"},
		{"old", "manifest.json", `,\s*"(list_sha256|tool_version|import_kind|observed|dated_by)": "[^"]*"`, "", ""},
	} {
		folder := filepath.Join(f.folder, "copies", c.name)
		f.check(os.CopyFS(folder, os.DirFS(published)))
		content, err := os.ReadFile(filepath.Join(folder, c.file))
		f.check(err)
		f.file(filepath.Join("copies", c.name, c.file), regexp.MustCompile(c.pattern).ReplaceAllString(string(content), c.replacement))
		_, err = f.Import(t.Context(), []string{folder}, pipeline.ImportOptions{Name: c.name})
		if (err == nil) != (c.want == "") || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", c.name, err, c.want)
		}
	}
	f.want("SELECT name, asked, import_kind, observed FROM crawls ORDER BY 1", "c|1|files|bodies", "old|1|files|bodies")
	f.wantNoLeftovers()
}
