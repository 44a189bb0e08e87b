package explorer_test

import (
	"net/http"
	"os"
	"sync"
	"testing"

	"github.com/robotscensus/robotscensus/internal/explorer"
	"github.com/robotscensus/robotscensus/internal/localpg"
	"github.com/robotscensus/robotscensus/pipeline"
	"github.com/robotscensus/robotscensus/seeds"
)

func TestBrowserFollowsARunningCrawl(t *testing.T) {
	t.Parallel()
	b := newFixture(t, explorer.Config{}).openTab()
	slowAsked, held := make(chan struct{}), make(chan struct{})
	noteAsked := sync.OnceFunc(func() { close(slowAsked) })
	web, _ := siteServer(t, func(_ http.ResponseWriter, r *http.Request) {
		if r.Host == "slow.test" {
			noteAsked()
			<-held
		}
	})
	var crawling sync.WaitGroup
	release := sync.OnceFunc(func() { close(held) })
	defer crawling.Wait()
	defer release()
	crawling.Go(func() {
		defer noteAsked()
		_, err := b.Crawl(t.Context(), func(yield func(seeds.Seed, error) bool) {
			for _, host := range []string{"a.test", "b.test", "slow.test"} {
				if !yield(seeds.Seed{Origin: seeds.Origin{Scheme: "http", Host: host}}, nil) {
					return
				}
			}
		}, pipeline.CrawlOptions{Name: "live", Fetch: web})
		if err != nil {
			t.Error(err)
		}
	})
	<-slowAsked
	b.visit("/")
	b.see("tbody tr", "live", "Running", "2 of 3 (66.7%)")
	b.get("/crawls/live/sites").want(http.StatusOK, "Running", "2 sites", "has no figures")
	release()
	b.see("tbody tr", "live", "Finished", "not analyzed yet") // with no reload
}

func TestPagesOutlastTheDatabase(t *testing.T) {
	t.Parallel()
	home, err := os.MkdirTemp("", "explorer") // t.TempDir is too long for a socket, and closed to the server's user
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(home) })
	server, err := localpg.Join(t.Context(), home)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = server.Leave() }) // it has left already if the test failed half way
	f := serveDatabase(t, server.URL(), explorer.Config{})
	f.addCrawl("june", map[string]string{"a.example": policies[2]})
	pages := map[string]string{
		"/": "june", "/crawls/june": "Key findings", "/crawls/june/sites?format=csv": "a.example", "/sites/a.example": "Disallow: /", "/trend": "june",
	}
	for path, part := range pages {
		f.page(path).want(http.StatusOK, part)
	}

	f.check(server.Leave())
	for range 4 { // on each connection that was open, and then on none
		for path := range pages {
			f.get(path).want(http.StatusServiceUnavailable, "The database does not answer")
		}
	}

	restarted, err := localpg.Join(t.Context(), home)
	f.check(err)
	server = restarted
	for path, part := range pages {
		f.page(path).want(http.StatusOK, part)
	}
}
