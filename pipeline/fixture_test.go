package pipeline_test

import (
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/robotscensus/robotscensus/engine"
	"github.com/robotscensus/robotscensus/internal/pgtest"
	"github.com/robotscensus/robotscensus/pipeline"
	"github.com/robotscensus/robotscensus/reports"
)

// fixture is an empty database and a folder for its input.
type fixture struct {
	*pipeline.Census
	t           *testing.T
	url, folder string
	mutex       sync.Mutex
	warnings    []string
}

func newFixture(t *testing.T) *fixture {
	f := &fixture{t: t, url: pgtest.Migrated(t), folder: t.TempDir()}
	var err error
	f.Census, err = pipeline.Open(t.Context(), pipeline.Config{DatabaseURL: f.url, Warn: func(message string) {
		f.mutex.Lock()
		defer f.mutex.Unlock()
		f.warnings = append(f.warnings, strings.ReplaceAll(message, f.folder+"/", ""))
	}})
	f.check(err)
	t.Cleanup(func() { _ = f.Close() })
	return f
}

func (f *fixture) check(err error) {
	f.t.Helper()
	if err != nil {
		f.t.Fatal(err)
	}
}

func (f *fixture) file(name string, parts ...string) string {
	path := filepath.Join(f.folder, name)
	f.check(os.MkdirAll(filepath.Dir(path), 0o755))
	f.check(os.WriteFile(path, []byte(strings.Join(parts, "")), 0o644))
	return path
}

func (f *fixture) want(query string, rows ...string) {
	f.t.Helper()
	pgtest.Want(f.t, f.url, query, strings.Join(rows, "\n"))
}

// await waits for a query to give these rows.
func (f *fixture) await(query string, rows ...string) {
	f.t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); time.Now().Before(deadline); time.Sleep(50 * time.Millisecond) {
		if pgtest.Rows(f.t, f.url, query) == strings.Join(rows, "\n") {
			return
		}
	}
	f.want(query, rows...)
	f.t.FailNow()
}

// crawlBodies crawls and analyzes a web of these bodies, by host.
func (f *fixture) crawlBodies(name string, bodies map[string]string) {
	f.t.Helper()
	var list strings.Builder
	for host := range bodies {
		list.WriteString("http://" + host + "\n")
	}
	web := serveWeb(f.t, func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/plain")
		_, _ = io.WriteString(w, bodies[r.Host])
	})
	_, err := f.Crawl(f.t.Context(), listOf(list.String()), pipeline.CrawlOptions{Name: name, Fetch: web})
	f.check(err)
	_, err = f.Analyze(f.t.Context(), name)
	f.check(err)
}

func sentences(texts []reports.Text) (plain []string) {
	for _, text := range texts {
		plain = append(plain, text.String())
	}
	return plain
}

// blockedByName counts, for each crawl, the files that block a crawler by name.
func blockedByName(trend pipeline.Trend, agent engine.Agent) (files []int64) {
	for _, share := range trend.Shares(agent, "by_name") {
		files = append(files, share.N)
	}
	return files
}
