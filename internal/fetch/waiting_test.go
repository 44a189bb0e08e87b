package fetch

import (
	"context"
	"net"
	"net/http"
	"runtime"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/robotscensus/robotscensus/internal/loopback"
)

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
		synctest.Test(t, func(t *testing.T) {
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
			for !f.waiting.full() && f.Status().Waiting[waitsForTurn] < redirects-maxConnections {
				time.Sleep(10 * time.Millisecond)
			}
			if now := heap(); now > before+tc.mostMB {
				t.Errorf("%s: %d MB are held by %v", tc.name, now-before, f.Status().Waiting)
			}
			stop()
			running.Wait()
		})
	}
}
