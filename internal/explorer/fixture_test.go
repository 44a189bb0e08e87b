package explorer_test

import (
	"context"
	"io"
	"net"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"github.com/robotscensus/robotscensus/internal/explorer"
	"github.com/robotscensus/robotscensus/internal/pgtest"
	"github.com/robotscensus/robotscensus/pipeline"
)

func TestMain(m *testing.M) {
	debug.SetGCPercent(500) // thousands of pages leave much garbage beside a small heap
	pgtest.Main(m)
}

// fixture is an explorer on loopback, over a database that begins empty.
type fixture struct {
	*pipeline.Census
	t        *testing.T
	database string // its URL
	base     string // the explorer's URL, without a final slash
}

func newFixture(t *testing.T, options explorer.Config) *fixture {
	return serveDatabase(t, pgtest.Migrated(t), options)
}

func serveDatabase(t *testing.T, database string, options explorer.Config) *fixture {
	f := &fixture{t: t, database: database}
	var err error
	f.Census, err = pipeline.Open(t.Context(), pipeline.Config{DatabaseURL: database, Warn: func(message string) { t.Log(message) }})
	f.check(err)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	f.check(err)
	f.base = "http://" + listener.Addr().String()
	ctx, stop := context.WithCancel(context.Background())
	served := make(chan error)
	options.Store, options.SeriesOf, options.Version = f.Store(), f.SeriesOf, pipeline.Version()
	options.Warn = func(message string) { t.Log(message) }
	go func() { served <- explorer.Serve(ctx, listener, options) }()
	t.Cleanup(func() {
		stop()
		f.check(<-served)
		f.check(f.Close())
	})
	return f
}

func (f *fixture) check(err error) {
	f.t.Helper()
	if err != nil {
		f.t.Fatal(err)
	}
}

// addSample crawls and analyzes the sample web, as the crawl "sample".
func (f *fixture) addSample() {
	f.t.Helper()
	_, err := f.Replay(f.t.Context(), "", pipeline.CrawlOptions{})
	f.check(err)
	f.analyze("sample")
}

// addCrawl crawls and analyzes a web of these bodies, by host.
func (f *fixture) addCrawl(name string, bodies map[string]string) {
	f.t.Helper()
	f.fetchBodies(name, bodies)
	f.analyze(name)
}

func (f *fixture) fetchBodies(name string, bodies map[string]string) {
	f.t.Helper()
	folder := f.t.TempDir()
	for host, body := range bodies {
		f.check(os.WriteFile(filepath.Join(folder, host), []byte(body), 0o644))
	}
	_, err := f.Replay(f.t.Context(), folder, pipeline.CrawlOptions{Name: name})
	f.check(err)
}

func (f *fixture) analyze(name string) {
	f.t.Helper()
	_, err := f.Analyze(f.t.Context(), name)
	f.check(err)
}

// reply is an answer of the explorer, read whole.
type reply struct {
	t      *testing.T
	path   string
	status int
	header http.Header
	body   string
}

func (f *fixture) get(path string) reply {
	f.t.Helper()
	return f.send(f.request(http.MethodGet, path, ""))
}

func (f *fixture) post(path string, form url.Values) reply {
	f.t.Helper()
	request := f.request(http.MethodPost, path, form.Encode())
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	return f.send(request)
}

func (f *fixture) request(method, path, body string) *http.Request {
	f.t.Helper()
	request, err := http.NewRequestWithContext(f.t.Context(), method, f.base+path, strings.NewReader(body))
	f.check(err)
	return request
}

func (f *fixture) send(request *http.Request) reply {
	f.t.Helper()
	response, err := http.DefaultClient.Do(request)
	f.check(err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	f.check(err)
	return reply{f.t, request.URL.RequestURI(), response.StatusCode, response.Header, string(body)}
}

// want fails the test unless the reply has this status and each of these parts.
func (r reply) want(status int, parts ...string) reply {
	r.t.Helper()
	if r.status != status {
		r.t.Fatalf("%.200s: status %d, want %d:\n%.3000s", r.path, r.status, status, r.body)
	}
	for _, part := range parts {
		if !strings.Contains(r.body, part) {
			r.t.Errorf("%.200s lacks %q:\n%.6000s", r.path, part, r.body)
		}
	}
	return r
}

// encoded writes names and values, in turn, as the query of a URL.
func encoded(pairs ...string) string {
	values := url.Values{}
	for pair := range slices.Chunk(pairs, 2) {
		values.Add(pair[0], pair[1])
	}
	return values.Encode()
}
