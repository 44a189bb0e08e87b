package pipeline_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/robotscensus/robotscensus/internal/pgtest"
	"github.com/robotscensus/robotscensus/pipeline"
)

// snapshot imports bodies by host as a crawl of the given date.
func (f *fixture) snapshot(name, date string, bodies map[string]string) {
	f.t.Helper()
	for host, body := range bodies {
		f.file(filepath.Join(name, host), body)
	}
	day, err := time.Parse(time.DateOnly, date)
	f.check(err)
	_, err = f.Import(f.t.Context(), []string{filepath.Join(f.folder, name)}, pipeline.ImportOptions{Name: name, Date: day})
	f.check(err)
}

func (f *fixture) analyze(names ...string) {
	f.t.Helper()
	for _, name := range names {
		_, err := f.Analyze(f.t.Context(), name)
		f.check(err)
	}
}

func (f *fixture) wantInFile(path string, parts ...string) {
	f.t.Helper()
	content, err := os.ReadFile(path)
	f.check(err)
	for _, part := range parts {
		if !strings.Contains(string(content), part) {
			f.t.Errorf("%s lacks %q:\n%s", filepath.Base(path), part, content)
		}
	}
}

const (
	opensAll     = "User-agent: *\nDisallow:\n"
	closesCart   = "User-agent: *\nDisallow: /cart\n"
	closesAll    = "User-agent: *\nDisallow: /\n"
	blocksGPTBot = "User-agent: GPTBot\nDisallow: /\n\n" + closesCart
	webPage      = "<!DOCTYPE html><html><body>Hello</body></html>"
)

// juneAndJuly has an origin for each thing that can happen between two crawls. July is created first.
func juneAndJuly(t *testing.T) *fixture {
	f := newFixture(t)
	f.snapshot("july", "2025-07-01", map[string]string{
		"began.example": blocksGPTBot, "stopped.example": closesCart, "closed.example": closesAll, "same.example": blocksGPTBot,
		"named.example": "User-agent: GPTBot\nDisallow: /\n\n" + closesAll, "narrowed.example": closesCart + "Noindex: /old\n",
		"lost.example": webPage, "gained.example": blocksGPTBot, "never.example": webPage, "joined.example": blocksGPTBot,
	})
	f.snapshot("june", "2025-06-01", map[string]string{
		"began.example": closesCart, "stopped.example": blocksGPTBot, "closed.example": closesCart + "Foo: bar\n", "same.example": blocksGPTBot,
		"named.example": closesAll, "narrowed.example": opensAll,
		"lost.example": blocksGPTBot, "gained.example": webPage, "never.example": webPage, "left.example": blocksGPTBot, "also-left.example": opensAll,
	})
	return f
}

// relist stores a host's fetch under another origin, as an archive might hold it.
func (f *fixture) relist(crawl, host, asHost, asOrigin string) {
	f.t.Helper()
	pgtest.Exec(f.t, f.url, "UPDATE stored_fetches SET host = '"+asHost+"', origin = '"+asOrigin+"' WHERE crawl = '"+crawl+"' AND origin = 'https://"+host+"'")
}
