package fetch

import (
	"context"
	"net"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/robotscensus/robotscensus/internal/capture"
	"github.com/robotscensus/robotscensus/internal/loopback"
)

func TestHostsAtASilentAddressShareAVerdict(t *testing.T) {
	t.Parallel()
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
		{name: "no answer but from one host", hosts: 16, accepts: true, live: "shared15.test"},
	} {
		simulateCase(t, tc.name, func(t *testing.T) {
			web := newTestWeb(t, publicRecord, func(conn net.Conn, request *http.Request) {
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
			f := web.fetcher(o)
			f.resolver.hosts = parseHosts("11.0.0.2 alive.test\n11.0.0.1 " + strings.Join(numbered("shared%d.test", tc.hosts), " "))
			captures := must(crawl(t, t.Context(), f, append(numbered(format, tc.hosts), "http://alive.test")...))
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
					} else if want != "" && !strings.HasPrefix(retry.Error, capture.InferredTimeout) {
						t.Errorf("%s: %s", host, retry.Error)
					}
				}
			}
			// They run four at a time, and are to take 15 timeouts with any brief tries.
			const most = 15 * maxConnections
			if fullTries < fewestSilentHosts || dials.Load() > most || tc.accepts && fullTries > most-briefTries/briefShare {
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
		if _, ask := f.turns.inferredTimeout(parked); ask {
			asked++
			f.turns.queues[place{}].noteSilence(parked, hopEnd{accepted: true, took: f.timeout, fault: connectionFault(capture.FailureTimeout, "")})
		}
	}
	if asked != fewestSilentHosts+briefTries {
		t.Errorf("%d hosts were asked", asked)
	}
}
