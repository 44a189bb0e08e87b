package fetch

import (
	"context"
	"net"
	"net/http"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/robotscensus/robotscensus/internal/capture"
	"github.com/robotscensus/robotscensus/internal/loopback"
)

func TestALostNetworkIsWaitedOut(t *testing.T) {
	t.Parallel()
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
		simulateCase(t, tc.name, func(t *testing.T) {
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
				for n := tc.after; network == "tcp" && dials.Load() >= n && !f.network.peers.ever() && sleep(ctx, time.Millisecond); {
				}
				if network == "tcp" && dials.Add(1) > tc.after && tc.dial != nil && lost() {
					return tc.dial(ctx, network, address)
				}
				return nil
			}
			const timeout = 2 * time.Second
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
