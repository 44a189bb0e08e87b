package fetch

import (
	"fmt"
	"net"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/robotscensus/robotscensus/internal/capture"
	"github.com/robotscensus/robotscensus/internal/loopback"
)

// onAddresses puts the names "sharedN…" on so many addresses.
func onAddresses(addresses int) func(string) loopback.Record {
	return func(name string) loopback.Record {
		var n int
		if _, err := fmt.Sscanf(name, "shared%d", &n); err != nil {
			return publicRecord(name)
		}
		return recordOf(fmt.Sprint("11.0.0.", 1+n%addresses))
	}
}

func TestARateLimitedCDNIsAskedMoreSlowly(t *testing.T) {
	t.Parallel()
	for _, tc := range []struct {
		name      string
		addresses int
		allow     func() bool
		refusal   loopback.Handler
	}{
		{"429", 6, bucket(6), loopback.Answer(429, nil, "Retry-After: 1")},
		{"503", 6, window(6), loopback.Answer(503, nil, "Retry-After: 1")},
		{"no Retry-After", 6, bucket(6), loopback.Answer(429, nil)},
		{"a Retry-After of a day", 1, bucket(6), loopback.Answer(429, nil, "Retry-After: 86400")},
		{"an address for each site", 200, bucket(20), loopback.Answer(429, nil)},
	} {
		simulateCase(t, tc.name, func(t *testing.T) {
			web := newTestWeb(t, onAddresses(tc.addresses), func(conn net.Conn, request *http.Request) {
				if strings.HasPrefix(request.Host, "shared") && !tc.allow() {
					tc.refusal(conn, request)
				} else {
					serveRules(conn, request)
				}
			})
			f := web.fetcher(Options{Timeout: time.Minute})
			const sites = 200
			hosts := among(numbered("http://shared%d.test", sites), numbered("http://other%d.test", 50))
			captures, refused := must(crawl(t, t.Context(), f, hosts...)), 0
			for host, c := range captures {
				if c.Outcome() != capture.OutcomeFile {
					refused++
				}
				if strings.Contains(host, "other") && retriesFor(capture.CauseThrottled, map[string]*capture.Capture{host: c}) > 0 {
					t.Errorf("%s: %s", host, row(c))
				}
			}
			if retries := retriesFor(capture.CauseThrottled, captures); refused*100 >= sites || retries > 3*sites {
				t.Errorf("%d of %d refused, after %d retries", refused, sites, retries)
			}
		})
	}
}

func TestASiteThatAlwaysThrottles(t *testing.T) {
	t.Parallel()
	const noon = "Fri, 01 Jan 1999 12:00:0"
	for _, tc := range []struct {
		name    string
		status  int
		headers []string
		apart   time.Duration // the least between its requests
		want    string
	}{
		{"in seconds", 429, []string{"Retry-After: 1"}, time.Second, "refused 429 attempts=4"},
		{"by its own clock", 503, []string{"Date: " + noon + "0 GMT", "Retry-After: " + noon + "3 GMT"}, 3 * time.Second, "server_error 503 attempts=2"},
		{"a date that is past", 429, []string{"Retry-After: " + noon + "0 GMT"}, 0, "refused 429 attempts=4"},
		{"nonsense", 429, []string{"Retry-After: -soon"}, 0, "refused 429 attempts=4"},
		{"an hour", 429, []string{"Retry-After: 3600"}, 0, "refused 429"},
		{"more than a number holds", 503, []string{"Retry-After: " + strings.Repeat("9", 400)}, 0, "server_error 503"},
		{"503 alone is an answer", 503, nil, 0, "server_error 503"},
	} {
		simulateCase(t, tc.name, func(t *testing.T) {
			var last atomic.Pointer[time.Time]
			web := newTestWeb(t, onAddresses(1), func(conn net.Conn, request *http.Request) {
				if request.Host != "shared0.test" {
					serveRules(conn, request)
					return
				}
				if before := last.Swap(new(time.Now())); before != nil && time.Since(*before) < tc.apart {
					t.Errorf("asked again after %s", time.Since(*before))
				}
				loopback.Answer(tc.status, nil, tc.headers...)(conn, request)
			})
			f := web.fetcher(Options{})
			c := must(crawl(t, t.Context(), f, numbered("http://shared%d.test", 20)...))["http://shared0.test"]
			if slowed := f.turns.throttleAt(place{address: recordOf("11.0.0.1").Addresses[0]}).slowedAt; row(c) != tc.want || !slowed.IsZero() {
				t.Errorf("got %q, want %q; its neighbours were slowed at %v", row(c), tc.want, slowed)
			}
		})
	}
}

func TestAnAddressThatRefusesAtAnyPaceIsNotWaitedFor(t *testing.T) {
	t.Parallel()
	for name, every := range map[string]int{"all its sites": 1, "a fifth of them": 5} {
		simulateCase(t, name, func(t *testing.T) {
			refuses := func(host string) bool {
				var n int
				_, _ = fmt.Sscanf(strings.TrimPrefix(host, "http://"), "shared%d", &n)
				return n%every == 0
			}
			web := newTestWeb(t, onAddresses(1), func(conn net.Conn, request *http.Request) {
				if refuses(request.Host) {
					loopback.Answer(429, nil)(conn, request)
				} else {
					serveRules(conn, request)
				}
			})
			f := web.fetcher(Options{})
			for host, c := range must(crawl(t, t.Context(), f, numbered("http://shared%d.test", 200)...)) {
				if (c.Status == 429) != refuses(host) || c.Attempts > 7 {
					t.Errorf("%s: %s", host, row(c))
				}
			}
		})
	}
}
