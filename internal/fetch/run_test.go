package fetch

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/robotscensus/robotscensus/internal/capture"
	"github.com/robotscensus/robotscensus/internal/loopback"
)

func numbered(format string, n int) (hosts []string) {
	for i := range n {
		hosts = append(hosts, fmt.Sprintf(format, i))
	}
	return hosts
}

// gauge finds how many are ever inside at once.
type gauge struct {
	mu        sync.Mutex
	now, peak int
}

func (g *gauge) enter() (leave func()) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.now++
	g.peak = max(g.peak, g.now)
	return func() {
		g.mu.Lock()
		defer g.mu.Unlock()
		g.now--
	}
}

// The blocked hosts come first and answer only once every other host has been
// delivered, so the run ends only if they hold nobody up.
func TestNobodyIsHeldUp(t *testing.T) {
	t.Parallel()
	for _, tc := range []struct {
		name     string
		blocked  []string
		wantPeak int
	}{
		{"by stalled hosts", numbered("http://blocked%d.test", 5), 5},
		{"by a crowded domain", numbered("http://blocked%d.crowd.test", 200), maxConnections},
		{"by a crowded address", numbered("http://blocked-shared%d.test", 200), maxConnections},
		{"by a crowded target of redirects", numbered("http://moved%d.test", 200), maxConnections},
	} {
		simulateCase(t, tc.name, func(t *testing.T) {
			others := numbered("http://free%d.test", 50)
			othersDone, stop := context.WithTimeout(t.Context(), 30*time.Second)
			defer stop()
			var open gauge
			web := newTestWeb(t, func(name string) loopback.Record {
				if strings.Contains(name, "shared") {
					return recordOf("11.0.0.1")
				}
				return publicRecord(name)
			}, func(conn net.Conn, request *http.Request) {
				if strings.HasPrefix(request.Host, "moved") {
					loopback.Redirect(http.StatusFound, "http://blocked.test/")(conn, request)
					return
				}
				if strings.HasPrefix(request.Host, "blocked") {
					leave := open.enter()
					<-othersDone.Done()
					leave()
				}
				serveRules(conn, request)
			})
			f := web.fetcher(Options{Concurrency: 6, Timeout: time.Minute})
			var files atomic.Int64
			err := f.Run(t.Context(), targetsOf(append(tc.blocked, others...)...), func(_ Target, result Result) error {
				c := result.Robots
				if c.Outcome() == capture.OutcomeFile && files.Add(1) == int64(len(others)) {
					stop()
				}
				return nil
			})
			if err != nil || int(files.Load()) != len(tc.blocked)+len(others) || !errors.Is(othersDone.Err(), context.Canceled) {
				t.Errorf("%d files, error %v, the others' wait: %v", files.Load(), err, othersDone.Err())
			}
			if open.peak != tc.wantPeak || f.turns.places() != 0 {
				t.Errorf("%d connections at once, want %d; %d places still known", open.peak, tc.wantPeak, f.turns.places())
			}
		})
	}
}

func TestRunsShareLimitsAndWaitingIsNotTimed(t *testing.T) {
	t.Parallel()
	for _, tc := range []struct {
		name, hosts string
		concurrency int
		want        int
	}{
		{"politeness", "http://run%d-%%d.crowd.test", 100, maxConnections},
		{"concurrency", "http://run%d-%%d.test", 3, 3},
	} {
		simulateCase(t, tc.name, func(t *testing.T) {
			var open gauge
			web := newTestWeb(t, publicRecord, func(conn net.Conn, request *http.Request) {
				leave := open.enter()
				time.Sleep(100 * time.Millisecond)
				leave()
				serveRules(conn, request)
			})
			f := web.fetcher(Options{Concurrency: tc.concurrency, Timeout: time.Minute})
			var runs sync.WaitGroup
			var charged atomic.Int64
			start := time.Now()
			for i := range 3 {
				runs.Go(func() {
					for host, c := range must(crawl(t, t.Context(), f, numbered(fmt.Sprintf(tc.hosts, i), 16)...)) {
						charged.Add(int64(c.Elapsed))
						if c.Outcome() != capture.OutcomeFile {
							t.Errorf("%s: %s", host, row(c))
						}
					}
				})
			}
			runs.Wait()
			// Were waiting charged, half of the 48 clocks would run at any time.
			if clocks := float64(charged.Load()) / float64(time.Since(start)); clocks > 16 {
				t.Errorf("%.0f requests were on the clock at once", clocks)
			}
			if open.peak != tc.want {
				t.Errorf("%d connections at once, want %d", open.peak, tc.want)
			}
		})
	}
}

func TestARetryHoldsNoSlot(t *testing.T) {
	simulate(t, func(t *testing.T) {
		web := newTestWeb(t, publicRecord, func(conn net.Conn, request *http.Request) {
			if request.Host == "fine.test" {
				serveRules(conn, request)
			}
		})
		enough := errors.New("enough")
		err := web.fetcher(Options{Concurrency: 1, Timeout: time.Hour}).Run(t.Context(), targetsOf("rude.test", "fine.test"),
			func(target Target, _ Result) error { return fmt.Errorf("%w after %s", enough, target.Origin) })
		if !errors.Is(err, enough) || !strings.HasSuffix(err.Error(), "fine.test") {
			t.Errorf("got %v", err)
		}
	})
}

func TestCancellingDeliversNoFailureAndFreesEveryTurn(t *testing.T) {
	simulate(t, func(t *testing.T) {
		ctx, cancel := context.WithCancel(t.Context())
		var stalled atomic.Int32
		web := newTestWeb(t, publicRecord, func(conn net.Conn, request *http.Request) {
			if request.Host == "later.crowd.test" {
				serveRules(conn, request)
				return
			}
			loopback.Head(conn, []int{200, 404}[stalled.Add(1)%2])
			if stalled.Load() == maxConnections {
				cancel()
			}
			loopback.Stall(conn, request)
		})
		f := web.fetcher(Options{})
		captures, err := crawl(t, ctx, f, numbered("%d.crowd.test", 40)...)
		if !errors.Is(err, context.Canceled) || len(captures) != 0 || len(f.slots) != 0 || f.turns.places() != 0 || f.waiting.bytes.Load() != 0 {
			t.Fatalf("error %v, %d delivered, %d places held, %+v", err, len(captures), f.turns.places(), f.Status())
		}
		if c := must(f.Fetch(t.Context(), Target{Origin: "https://later.crowd.test"})).Robots; row(c) != "file 200 rules" {
			t.Errorf("afterwards: %s", row(c))
		}
	})
}

func TestAnErrorOfTheListStopsTheRun(t *testing.T) {
	simulate(t, func(t *testing.T) {
		damaged := errors.New("damaged list")
		f := newTestWeb(t, publicRecord, serveRules).fetcher(Options{})
		if err := f.Run(t.Context(), func(yield func(Target, error) bool) { yield(Target{}, damaged) }, nil); !errors.Is(err, damaged) {
			t.Errorf("got %v", err)
		}
	})
}

// places counts those that have a queue, which a timer may be about to forget.
func (ts *turns) places() int {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	return len(ts.queues)
}
