package fetch

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/robotscensus/robotscensus/pipeline/internal/capture"
	"github.com/robotscensus/robotscensus/pipeline/internal/loopback"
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
	var cases together
	defer cases.Wait()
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
		cases.run(t, tc.name, func(t *testing.T) {
			web := newTestWeb(t, onAddresses(tc.addresses), func(conn net.Conn, request *http.Request) {
				if strings.HasPrefix(request.Host, "shared") && !tc.allow() {
					tc.refusal(conn, request)
				} else {
					serveRules(conn, request)
				}
			})
			f := web.fetcher(Options{})
			f.timeout = time.Minute
			const sites = 200
			hosts := among(numbered("http://shared%d.test", sites), numbered("http://other%d.test", 50))
			captures, refused := must(crawl(t, t.Context(), f, hosts...)), 0
			for host, c := range captures {
				if c.Outcome() != capture.OutcomeFile {
					refused++
				}
				if strings.Contains(host, "other") && c.Attempts > 1 {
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
	var cases together
	defer cases.Wait()
	const noon = "Mon, 01 Jan 2024 12:00:0"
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
		cases.run(t, tc.name, func(t *testing.T) {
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
	var cases together
	defer cases.Wait()
	for name, every := range map[string]int{"all its sites": 1, "a fifth of them": 5} {
		cases.run(t, name, func(t *testing.T) {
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
			f := must(newWithTick(Options{Resolver: web.resolver.Address()}, testTick/4))
			f.dial = web.fetcher(Options{}).dial
			for host, c := range must(crawl(t, t.Context(), f, numbered("http://shared%d.test", 200)...)) {
				if (c.Status == 429) != refuses(host) || c.Attempts > 7 {
					t.Errorf("%s: %s", host, row(c))
				}
			}
		})
	}
}

func TestHostsAtASilentAddressShareAVerdict(t *testing.T) {
	var cases together
	defer cases.Wait()
	for _, tc := range []struct {
		name     string
		hosts    int
		accepts  bool
		live     string
		fallback bool // port 80 works
	}{
		{name: "no connection", hosts: 200},
		{name: "no connection, and very many", hosts: 3000},
		{name: "no connection on port 443", hosts: 200, fallback: true},
		{name: "no answer", hosts: 40, accepts: true},
		{name: "no answer but from one host", hosts: 40, accepts: true, live: "shared30.test"},
	} {
		cases.run(t, tc.name, func(t *testing.T) {
			web := newTestWeb(t, onAddresses(1), func(conn net.Conn, request *http.Request) {
				if request.Host == "alive.test" || request.Host == tc.live || tc.fallback {
					serveRules(conn, request)
				} else {
					loopback.Stall(conn, request)
				}
			})
			var dials atomic.Int32
			web.intercept = func(ctx context.Context, network, address string) error {
				if address == "11.0.0.1:443" {
					dials.Add(1)
					return dropping(ctx, network, address)
				}
				return nil
			}
			o, format := Options{Timeout: 1500 * time.Millisecond}, "shared%d.test"
			if tc.accepts {
				format = "http://" + format
			}
			if tc.fallback {
				o.Fallback = []string{"http"}
			}
			captures := must(crawl(t, t.Context(), web.fetcher(o), append(numbered(format, tc.hosts), "http://alive.test")...))
			fullTries := 0
			for host, c := range captures {
				want := capture.FailureTimeout
				if tc.fallback || host == "http://alive.test" || host == "http://"+tc.live {
					want = ""
				}
				if c.Failure != want {
					t.Errorf("%s: %s (%s)", host, row(c), c.Error)
				}
				for _, retry := range append(c.Retries, capture.Retry{Error: c.Error}) {
					if strings.HasPrefix(retry.Error, "timed out") {
						fullTries++
					} else if want != "" && !strings.HasPrefix(retry.Error, capture.SharedVerdict) && retry.Cause != capture.CauseResolver {
						t.Errorf("%s: %s", host, retry.Error)
					}
				}
			}
			// Four at a time: with 200 brief tries, these come to 15 timeouts.
			if most := 15*maxConnections - briefTries/briefShare; fullTries < fewestSilentHosts || fullTries > most || int(dials.Load()) > most {
				t.Errorf("%d tries took a whole timeout, of %d connections", fullTries, dials.Load())
			}
		})
	}
}

func TestBriefTriesEnd(t *testing.T) {
	f := must(New(Options{}))
	parked := &turn{job: &job{run: &run{Fetcher: f, monitors: &monitors{}}}, places: []place{{}}}
	f.turns.enter(parked)
	asked := 0
	for range 1000 {
		if _, ask := f.turns.sharedVerdict(parked); ask {
			asked++
			f.turns.queues[place{}].noteSilence(parked, hopEnd{accepted: true, took: f.timeout, fault: connectionFault(capture.FailureTimeout, "")})
		}
	}
	if asked != fewestSilentHosts+briefTries {
		t.Errorf("%d hosts were asked", asked)
	}
}

func TestALostNetworkIsWaitedOut(t *testing.T) {
	var cases together
	defer cases.Wait()
	for _, tc := range []struct {
		name   string
		lookUp func(string) loopback.Record
		after  int32
		dial   interception // nil leaves a proxy that accepts connections and stalls
	}{
		{"dropped packets", publicRecord, 20, dropping},
		{"no route", publicRecord, 20, failing("tcp", syscall.ENETUNREACH)},
		{"at the very end", publicRecord, 148, dropping},
		{"with every site at one address", onAddresses(1), 20, dropping},
		{"behind a proxy", publicRecord, 20, nil},
	} {
		cases.run(t, tc.name, func(t *testing.T) {
			var dials atomic.Int32
			var over atomic.Bool
			lost := func() bool { return dials.Load() > tc.after && !over.Load() }
			web := newTestWeb(t, tc.lookUp, func(conn net.Conn, request *http.Request) {
				if tc.dial == nil && lost() {
					loopback.Stall(conn, request)
				}
				serveRules(conn, request)
			})
			var f *Fetcher
			web.intercept = func(ctx context.Context, network, address string) error {
				for n := tc.after; network == "tcp" && dials.Load() >= n && f.network.answers.Load() == 0 && sleep(ctx, time.Millisecond); {
				}
				if network == "tcp" && dials.Add(1) > tc.after && tc.dial != nil && lost() {
					return tc.dial(ctx, network, address)
				}
				return nil
			}
			const timeout = time.Second
			f = web.fetcher(Options{Timeout: timeout})
			var ending sync.WaitGroup
			defer ending.Wait()
			ctx, stop := context.WithCancel(t.Context())
			defer stop()
			ending.Go(func() { // once it is noticed, it lasts long enough for every attempt to fail
				for f.Status().Outage == "" && sleep(ctx, time.Millisecond) {
				}
				over.Store(sleep(ctx, 3*timeout))
			})
			captures := must(crawl(t, ctx, f, numbered("http://shared%d.test", 150)...))
			for host, c := range captures {
				if c.Outcome() != capture.OutcomeFile {
					t.Errorf("%s: %s (%s)", host, row(c), c.Error)
				}
			}
			if retriesFor(capture.CauseNetwork, captures) == 0 {
				t.Error("no retry was put down to the network")
			}
		})
	}
}

func TestWaitingRedirectsHoldLittleMemory(t *testing.T) {
	const redirects = 500
	padding := strings.Repeat("x", 200<<10)
	for _, tc := range []struct {
		name     string
		redirect loopback.Handler
		mostMB   uint64
	}{
		{"large headers", loopback.Answer(302, nil, "Location: http://target.test/", "X: "+padding), 20},
		{"a long Location", loopback.Redirect(302, "http://target.test/"+padding), 120},
	} {
		t.Run(tc.name, func(t *testing.T) {
			ctx, stop := context.WithCancel(t.Context())
			web := newTestWeb(t, publicRecord, func(conn net.Conn, request *http.Request) {
				if request.Host == "target.test" {
					<-ctx.Done()
				}
				tc.redirect(conn, request)
			})
			heap := func() uint64 {
				var stats runtime.MemStats
				runtime.GC()
				runtime.ReadMemStats(&stats)
				return stats.HeapAlloc >> 20
			}
			f, before := web.fetcher(Options{Concurrency: 8, Timeout: time.Hour}), heap()
			var running sync.WaitGroup
			running.Go(func() { _, _ = crawl(t, ctx, f, numbered("http://site%d.test", redirects)...) })
			for !f.waiting.full() && f.Status().Waiting[WaitsForTurn] < redirects-maxConnections {
				time.Sleep(10 * time.Millisecond)
			}
			if now := heap(); now > before+tc.mostMB {
				t.Errorf("%d MB are held by %v", now-before, f.Status().Waiting)
			}
			stop()
			running.Wait()
		})
	}
}
