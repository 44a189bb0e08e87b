package pipeline_test

import (
	"context"
	"fmt"
	"maps"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/robotscensus/robotscensus/pipeline"
)

// documentWeb serves the same few documents on every host, and counts its requests.
type documentWeb struct {
	mu    sync.Mutex
	asked map[string]int
	// trouble may answer in the web's place.
	trouble func(w http.ResponseWriter, r *http.Request) bool
}

func (web *documentWeb) options(t *testing.T, also ...string) pipeline.FetchOptions {
	web.asked = map[string]int{}
	options := serveWeb(t, func(w http.ResponseWriter, r *http.Request) {
		web.mu.Lock()
		web.asked[r.Host+r.URL.Path]++
		trouble := web.trouble
		web.mu.Unlock()
		if trouble != nil && trouble(w, r) {
			return
		}
		switch r.URL.Path {
		case "/robots.txt":
			fmt.Fprint(w, "License: /terms.xml\nUser-agent: *\nDisallow: /llms.txt\n")
		case "/":
			w.Header()["X-Robots-Tag"] = []string{"GPTBot: noindex", "noai"}
			fmt.Fprintf(w, "<head><title>%s</title></head><body>Private words</body>", r.Host)
		case "/terms.xml":
			fmt.Fprint(w, "<rsl/>")
		default:
			http.NotFound(w, r)
		}
	})
	options.Also = also
	return options
}

func (web *documentWeb) setTrouble(trouble func(http.ResponseWriter, *http.Request) bool) (askedSoFar map[string]int) {
	web.mu.Lock()
	defer web.mu.Unlock()
	askedSoFar, web.asked, web.trouble = web.asked, map[string]int{}, trouble
	return askedSoFar
}

const documentsByKind = "SELECT kind, outcome, failure, count(*) FROM documents GROUP BY 1, 2, 3 ORDER BY 1, 2"

func TestDocumentsAreStoredAndRemovedWithTheirCrawl(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	var web documentWeb
	summary, err := f.Crawl(t.Context(), listOf(numberedHosts(3)), pipeline.CrawlOptions{Name: "c", Fetch: web.options(t, "LLMS, license", "page", "ai-txt")})
	f.check(err)
	f.want(documentsByKind, "ai-txt|missing||3", "license|file||3", "llms|skipped|disallowed|3", "page|file||3")
	f.want("SELECT options -> 'also' FROM crawls", `["page", "license", "ai-txt", "llms"]`)
	f.want("SELECT convert_from(body, 'UTF8'), repeated_headers FROM documents JOIN stored_bodies USING (sha256) WHERE url = 'http://site1.test/'",
		`<head><title>site1.test</title></head>|{"x-robots-tag": ["GPTBot: noindex", "noai"]}`)
	if len(summary.Documents) != 4 || summary.Retryable != 0 {
		t.Errorf("the summary has %v, and %d to retry", summary.Documents, summary.Retryable)
	}

	_, err = f.Crawl(t.Context(), listOf(numberedHosts(1)), pipeline.CrawlOptions{Name: "plain", Fetch: web.options(t)})
	f.check(err)
	if asked := web.setTrouble(nil); !maps.Equal(asked, map[string]int{"site0.test/robots.txt": 1}) {
		t.Errorf("a crawl without documents asked for %v", asked)
	}
	_, err = f.Crawl(t.Context(), listOf(numberedHosts(1)), pipeline.CrawlOptions{Name: "other", Fetch: web.options(t, "license")})
	f.check(err)
	_, err = f.Remove(t.Context(), "c")
	f.check(err)
	f.want("SELECT (SELECT count(*) FROM documents), count(*) FROM stored_bodies", "1|2")

	_, err = f.Crawl(t.Context(), listOf(numberedHosts(1)), pipeline.CrawlOptions{Fetch: web.options(t, "ads")})
	if err == nil || !strings.Contains(err.Error(), `or all, not "ads"`) {
		t.Errorf("an unknown kind gave %v", err)
	}
}

func TestRetryAsksOnlyForTheDocumentsThatFailed(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	var web documentWeb
	options := web.options(t, "page", "license", "ai-txt")
	web.setTrouble(func(w http.ResponseWriter, r *http.Request) bool {
		fails := r.Host+r.URL.Path == "site0.test/robots.txt" || r.Host+r.URL.Path == "site1.test/"
		if fails {
			w.WriteHeader(http.StatusBadGateway)
		}
		return fails
	})
	summary, err := f.Crawl(t.Context(), listOf(numberedHosts(3)), pipeline.CrawlOptions{Name: "c", Fetch: options})
	f.check(err)
	f.want(documentsByKind, "ai-txt|missing||2", "ai-txt|skipped|robots_unknown|1", "license|file||2",
		"page|file||1", "page|server_error||1", "page|skipped|robots_unknown|1")

	web.setTrouble(nil)
	retry, err := f.Retry(t.Context(), "c")
	f.check(err)
	f.want(documentsByKind, "ai-txt|missing||3", "license|file||3", "page|file||3")
	want := map[string]int{"site0.test/robots.txt": 1, "site0.test/": 1, "site0.test/terms.xml": 1, "site0.test/ai.txt": 1, "site1.test/": 1}
	if asked := web.setTrouble(nil); !maps.Equal(asked, want) || summary.Retryable != 2 || retry.Retried != 2 || retry.Retryable != 0 {
		t.Errorf("asked %v; %d could be retried, %d were, and %d are left", asked, summary.Retryable, retry.Retried, retry.Retryable)
	}
}

func TestAWorkerTakesUpTheDocumentsThatAnotherLeft(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	var web documentWeb
	options := web.options(t, "page", "license", "ai-txt")
	options.Timeout = 5 * time.Minute
	web.setTrouble(func(_ http.ResponseWriter, r *http.Request) bool {
		if r.URL.Path == "/terms.xml" {
			<-r.Context().Done()
		}
		return r.URL.Path == "/terms.xml"
	})
	_, err := f.Enqueue(t.Context(), listOf(numberedHosts(60)), pipeline.CrawlOptions{Name: "c", Fetch: options})
	f.check(err)
	workUntil := func(query, want string) {
		ctx, stop := context.WithCancel(t.Context())
		ended := make(chan error)
		go func() { ended <- f.Work(ctx, pipeline.WorkOptions{}) }()
		f.await(query, want)
		stop()
		f.check(<-ended)
	}
	workUntil("SELECT count(*), (SELECT count(*) FROM pending_documents) FROM documents", "60|120")
	_, err = f.Analyze(t.Context(), "c")
	f.check(err)
	f.want("SELECT state, pending FROM crawls", "queued|0")

	web.setTrouble(nil)
	workUntil("SELECT finished_at IS NOT NULL AND NOT queued, analyzed_fetches FROM stored_crawls", "t|60")
	f.want(documentsByKind, "ai-txt|missing||60", "license|file||60", "page|file||60")
	for url, times := range web.setTrouble(nil) {
		if !strings.HasSuffix(url, "/terms.xml") && !strings.HasSuffix(url, "/ai.txt") {
			t.Errorf("%s was asked for again, %d times", url, times)
		}
	}
}
