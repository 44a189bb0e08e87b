package fetch

import (
	"fmt"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/robotscensus/robotscensus/internal/capture"
	"github.com/robotscensus/robotscensus/internal/document"
	"github.com/robotscensus/robotscensus/internal/loopback"
)

// pages answers by host and path, and gives 404 for the rest.
type pages map[string]loopback.Handler

// visitedWeb is a testWeb that logs its requests.
type visitedWeb struct {
	*testWeb
	asked []string
	times []time.Time
}

func newVisitedWeb(t *testing.T, lookUp func(string) loopback.Record, served pages) *visitedWeb {
	w := &visitedWeb{}
	w.testWeb = newTestWeb(t, lookUp, func(conn net.Conn, request *http.Request) {
		w.mu.Lock()
		w.asked, w.times = append(w.asked, request.Host+request.URL.Path), append(w.times, time.Now())
		w.mu.Unlock()
		if handle := served[request.Host+request.URL.Path]; handle != nil {
			handle(conn, request)
		} else {
			loopback.Answer(http.StatusNotFound, []byte("<h1>Not found</h1>"))(conn, request)
		}
	})
	return w
}

func text(body string) loopback.Handler { return loopback.Answer(http.StatusOK, []byte(body)) }

func moved(location string) loopback.Handler {
	return loopback.Answer(http.StatusMovedPermanently, []byte("Moved"), "Location: "+location)
}

func documentRows(documents []document.Document) string {
	var rows []string
	for _, d := range documents {
		rows = append(rows, strings.TrimSpace(fmt.Sprint(d.Kind, " ", d.Outcome, " ", d.Capture.Failure)))
	}
	return strings.Join(rows, ", ")
}

func TestVisits(t *testing.T) {
	t.Parallel()
	const all = "a.test/robots.txt a.test/ a.test/ai.txt"
	const bothRead, unknown = "page file, ai-txt file", "page skipped robots_unknown, ai-txt skipped robots_unknown"
	const chunked = "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n2\r\n# \r\n0\r\nX-Sum: 1\r\n\r\n"
	staysOpen := func(answer string) loopback.Handler {
		return func(conn net.Conn, request *http.Request) { loopback.Raw(answer)(conn, request); request.Close = false }
	}
	for name, tc := range map[string]struct {
		served      pages
		want, asked string
		connections int
	}{
		"one connection":    {pages{"a.test/robots.txt": serveRules}, bothRead, all, 1},
		"no robots.txt":     {pages{}, bothRead, all, 1},
		"a refused one":     {pages{"a.test/robots.txt": loopback.Answer(403, nil)}, bothRead, all, 1},
		"chunks, a trailer": {pages{"a.test/robots.txt": staysOpen(chunked)}, bothRead, all, 1},
		"a silent close":    {pages{"a.test/robots.txt": loopback.Raw("HTTP/1.1 200 OK\r\nContent-Length: 1\r\n\r\n#")}, bothRead, all, 2},
		"a stated close":    {pages{"a.test/robots.txt": loopback.Answer(200, nil, "Connection: Close")}, bothRead, all, 2},
		"a short length":    {pages{"a.test/robots.txt": staysOpen("HTTP/1.1 200 OK\r\nContent-Length: 1\r\n\r\n# more")}, bothRead, all, 2},
		"a page for a file": {pages{"a.test/ai.txt": text("\n<!-- shell --><!DOCTYPE html><p>Hello")}, "page file, ai-txt html", all, 1},

		"a server error": {pages{"a.test/robots.txt": loopback.Answer(500, nil)}, unknown, "a.test/robots.txt", 1},
		"a challenge":    {pages{"a.test/robots.txt": loopback.Answer(403, nil, "cf-mitigated: challenge")}, unknown, "a.test/robots.txt", 1},
		"no answer":      {pages{"a.test/robots.txt": loopback.Raw("220 mail\r\n")}, unknown, "a.test/robots.txt", 1},
		"closed to all": {pages{"a.test/robots.txt": text("User-agent: *\nDisallow: /*.txt")},
			"page file, ai-txt skipped disallowed", "a.test/robots.txt a.test/", 1},
		"closed to us": {pages{"a.test/robots.txt": text("User-agent: *\nAllow: /\nUser-agent: RobotsCensus\nDisallow: /")},
			"page skipped disallowed, ai-txt skipped disallowed", "a.test/robots.txt", 1},
		"too long a delay": {pages{"a.test/robots.txt": text("User-agent: *\nCrawl-delay: 31")},
			"page skipped crawl_delay, ai-txt skipped crawl_delay", "a.test/robots.txt", 1},

		"a redirect to a closed path": {pages{"a.test/robots.txt": serveRules, "a.test/": moved("/private/")},
			"page skipped disallowed, ai-txt file", all, 1},
		"a redirect to an open origin": {pages{"a.test/": moved("https://b.test/"), "b.test/": text("<head>")},
			bothRead, "a.test/robots.txt a.test/ b.test/robots.txt b.test/ a.test/ai.txt", 2},
		"a redirect to a closed origin": {pages{"a.test/": moved("https://b.test/"), "b.test/robots.txt": text("User-agent: *\nDisallow: /")},
			"page skipped disallowed, ai-txt file", "a.test/robots.txt a.test/ b.test/robots.txt a.test/ai.txt", 2},
		"a redirect to a failing origin": {pages{"a.test/": moved("https://b.test/"), "b.test/robots.txt": loopback.Answer(502, nil)},
			"page skipped robots_unknown, ai-txt file", "a.test/robots.txt a.test/ b.test/robots.txt a.test/ai.txt", 2},
		"a redirect to an excluded origin": {pages{"a.test/": moved("https://www.excluded.test/")}, "page skipped excluded, ai-txt file", all, 1},
		"a redirect to a private address":  {pages{"a.test/": moved("http://127.0.0.1:9/")}, "page skipped private_address, ai-txt file", all, 1},
		"a site that has moved": {
			pages{
				"a.test/robots.txt": moved("https://b.test/robots.txt"), "a.test/": moved("https://b.test/"), "a.test/ai.txt": moved("https://b.test/ai.txt"),
				"b.test/robots.txt": serveRules, "b.test/": text("<head>"), "b.test/ai.txt": serveRules,
			},
			bothRead, "a.test/robots.txt b.test/robots.txt a.test/ b.test/ a.test/ai.txt b.test/ai.txt", 2,
		},
		"a page that is throttled": {pages{"a.test/": loopback.Answer(429, nil, "Retry-After: 3600")},
			"page refused, ai-txt skipped throttled", "a.test/robots.txt a.test/", 1},
	} {
		simulateCase(t, name, func(t *testing.T) {
			for path, handle := range (pages{"a.test/": text("<head></head>"), "a.test/ai.txt": serveRules}) {
				if tc.served[path] == nil {
					tc.served[path] = handle
				}
			}
			web := newVisitedWeb(t, publicRecord, tc.served)
			f := web.fetcher(Options{Also: []string{"ai-txt,page"}, Exclude: []string{"excluded.test"}})
			result := must(f.Fetch(t.Context(), Target{Origin: "https://a.test"}))
			if got := documentRows(result.Documents.Finished); got != tc.want {
				t.Errorf("got %q, want %q", got, tc.want)
			}
			if got := strings.Join(web.asked, " "); got != tc.asked || len(web.dialled) != tc.connections {
				t.Errorf("asked %q on %d connections, want %q on %d", got, len(web.dialled), tc.asked, tc.connections)
			}
			if held := f.turns.places(); held > 0 && !strings.Contains(name, "throttled") {
				t.Errorf("turns are still held at %d places", held)
			}
		})
	}
}

func TestAStalledDocumentCostsNoOther(t *testing.T) {
	simulate(t, func(t *testing.T) {
		web := newVisitedWeb(t, publicRecord, pages{"a.test/": loopback.Stall, "a.test/ai.txt": serveRules})
		result := must(web.fetcher(Options{Also: []string{"page", "ai-txt"}, Timeout: time.Second}).Fetch(t.Context(), Target{Origin: "https://a.test"}))
		if got, want := documentRows(result.Documents.Finished), "page unreachable timeout, ai-txt file"; got != want || result.Robots.Retries != nil {
			t.Errorf("got %q and the retries %v, want %q and none", got, result.Robots.Retries, want)
		}
	})
}

func TestCrawlDelayIsKeptBetweenAllRequestsToAnOrigin(t *testing.T) {
	simulate(t, func(t *testing.T) {
		for _, seconds := range []int{1, shortDelay + 1} {
			web := newVisitedWeb(t, publicRecord, pages{
				"a.test/robots.txt": text(fmt.Sprint("User-agent: *\nCrawl-delay: ", seconds)), "a.test/": moved("/home"),
			})
			must(web.fetcher(Options{Also: []string{"page", "ai-txt"}}).Fetch(t.Context(), Target{Origin: "https://a.test"}))
			if len(web.times) != 4 {
				t.Fatalf("asked %q", web.asked)
			}
			for i := 1; i < len(web.times); i++ {
				if gap := web.times[i].Sub(web.times[i-1]); gap < time.Duration(seconds)*testTick {
					t.Errorf("with a delay of %d ticks, %s came after %s", seconds, web.asked[i], gap)
				}
			}
		}
	})
}

// Each site holds a connection while it wants another at the same address, which has room for four.
func TestVisitsAtOneAddressKeepItsLimit(t *testing.T) {
	simulate(t, func(t *testing.T) {
		served, hosts := pages{}, []string{}
		for i := range 30 {
			host := fmt.Sprintf("site%d.test", i)
			hosts, served[host+"/"], served["www."+host+"/"] = append(hosts, host), moved("https://www."+host+"/"), text("<head>")
		}
		web := newVisitedWeb(t, func(string) loopback.Record { return recordOf("11.0.0.1") }, served)
		f := web.fetcher(Options{Also: []string{"page", "llms"}})
		var mu sync.Mutex
		var rows []string
		err := f.Run(t.Context(), targetsOf(hosts...), func(_ Target, step Result) error {
			f.turns.mu.Lock()
			for _, q := range f.turns.queues {
				if q.connected > maxConnections {
					t.Errorf("%d connections at once", q.connected)
				}
			}
			f.turns.mu.Unlock()
			mu.Lock()
			defer mu.Unlock()
			if step.Robots == nil {
				rows = append(rows, documentRows(step.Documents.Finished))
			}
			return nil
		})
		slices.Sort(rows)
		if want := append(slices.Repeat([]string{"llms missing"}, 30), slices.Repeat([]string{"page file"}, 30)...); err != nil || !slices.Equal(rows, want) {
			t.Errorf("got %q, %v", rows, err)
		}
	})
}

func TestAResumedVisitAsksAgainForAnOldRobotsFile(t *testing.T) {
	simulate(t, func(t *testing.T) {
		for age, want := range map[time.Duration]string{time.Minute: "a.test/ai.txt", 48 * time.Hour: "a.test/robots.txt"} {
			web := newVisitedWeb(t, publicRecord, pages{"a.test/robots.txt": text("User-agent: *\nDisallow: /")})
			must(web.fetcher(Options{Also: []string{"ai-txt"}}).Fetch(t.Context(), Target{
				Origin:   "https://a.test",
				Robots:   &capture.Capture{Origin: "https://a.test", Status: http.StatusNotFound, FetchedAt: time.Now().Add(-age)},
				Progress: document.Progress{Pending: []document.Ref{{Kind: "ai-txt", URL: "https://a.test/ai.txt"}}},
			}))
			if got := strings.Join(web.asked, " "); got != want {
				t.Errorf("after %s it asked for %q, want %q", age, got, want)
			}
		}
	})
}
