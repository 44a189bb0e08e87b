package pipeline_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/robotscensus/robotscensus/internal/dataset"
	"github.com/robotscensus/robotscensus/internal/pgtest"
	"github.com/robotscensus/robotscensus/pipeline"
)

// addKilledImport leaves what an import does that is killed before its end.
func (f *fixture) addKilledImport() {
	pgtest.Rows(f.t, f.url, `INSERT INTO stored_crawls (name, source, list, list_sha256, options, tool_version) VALUES ('killed', 'import', '', '', '{}', '')`)
}

func TestAnEmptyCrawlIsNoDefault(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.crawlBodies("whole", map[string]string{"a.test": "User-agent: *\nDisallow: /\n"})
	f.addKilledImport()
	_, err := f.Enqueue(t.Context(), listOf("http://a.test\n"), pipeline.CrawlOptions{Name: "queued"})
	f.check(err)

	if analysis, err := f.Analyze(t.Context(), ""); err != nil || analysis.Name != "whole" {
		t.Errorf("analyzed %q, %v", analysis.Name, err)
	}
	if urls, err := f.DecideURLs(t.Context(), pipeline.URLOptions{Paths: []string{"/a"}}); err != nil || urls.Any.Disallow.URLs != 1 {
		t.Errorf("decided %+v, %v", urls.Any, err)
	}
	if note := "note: using crawl whole, since queued holds no answer yet; it is still queued"; !slices.Contains(f.warnings, note) {
		t.Errorf("the warnings are %q", f.warnings)
	}
	if _, err := f.Retry(t.Context(), ""); err == nil || !strings.Contains(err.Error(), `"queued" is not finished`) {
		t.Errorf("retry: %v", err)
	}

	_, err = f.Remove(t.Context(), "whole")
	f.check(err)
	if _, err := f.Analyze(t.Context(), ""); !errors.Is(err, pipeline.ErrNoCrawl) {
		t.Errorf("with only empty crawls: %v", err)
	}
}

func TestKeepRefusesACrawlThatCannotDecide(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.crawlBodies("whole", map[string]string{"a.test": "User-agent: *\nDisallow: /\n"})
	f.addKilledImport()
	for _, c := range []struct{ name, crawl, url, want string }{
		{"unfinished", "killed", "http://a.test/", "is unfinished"},
		{"of other origins", "", "http://b.test/", "crawl the dataset first"},
		{"of the other scheme", "", "https://a.test/", "--match host would decide 1 URL"},
	} {
		out := filepath.Join(f.folder, "kept.csv")
		_, err := f.DecideURLs(t.Context(), pipeline.URLOptions{
			Crawl: c.crawl, Files: []string{f.file("urls.csv", "url\n", c.url)}, Out: out,
			Keep: []dataset.Verdict{dataset.Allow, dataset.Unknown},
		})
		if _, missing := os.Stat(out); err == nil || !strings.Contains(err.Error(), c.want) || missing == nil {
			t.Errorf("%s: got %v, and of the file %v", c.name, err, missing)
		}
	}
}
