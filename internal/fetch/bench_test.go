package fetch

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"runtime"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/robotscensus/robotscensus/internal/capture"
	"github.com/robotscensus/robotscensus/internal/loopback"
)

// benchmarkCrawl reports the time taken over the least that the concurrency
// limit allows, given how long the hosts keep their slots in all. Peak memory
// includes the servers'.
func benchmarkCrawl(b *testing.B, o Options, hosts []string, handle loopback.Handler, occupied time.Duration, wantFiles int) {
	authority := must(loopback.NewAuthority())
	server := must(loopback.Listen(loopback.HTTP(authority, handle)))
	defer server.Close()
	o.CACert, o.ConnectTo = authority.PEM(), []string{"::" + server.Address()}
	for b.Loop() {
		var files atomic.Int64
		err := must(New(o)).Run(context.Background(), targetsOf(hosts...), func(_ Target, result Result) error {
			c := result.Robots
			if c.Outcome() == capture.OutcomeFile {
				files.Add(1)
			}
			return nil
		})
		if err != nil || int(files.Load()) != wantFiles {
			b.Fatalf("%d files, want %d: %v", files.Load(), wantFiles, err)
		}
	}
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		b.Fatal(err)
	}
	if runtime.GOOS == "darwin" {
		usage.Maxrss /= 1024
	}
	b.ReportMetric(float64(usage.Maxrss)/1024, "peak-MB")
	b.ReportMetric(b.Elapsed().Seconds()/float64(b.N)/(occupied.Seconds()/float64(o.Concurrency)), "times-the-limit")
}

func BenchmarkATenthStalled(b *testing.B) {
	const origins, timeout = 20_000, 4 * time.Second
	var hosts []string
	for i := range origins {
		hosts = append(hosts, fmt.Sprintf("%d-site%d.test", i%10, i))
	}
	benchmarkCrawl(b, Options{Concurrency: 256, Timeout: timeout}, hosts, func(conn net.Conn, request *http.Request) {
		if strings.HasPrefix(request.Host, "0-") {
			loopback.Stall(conn, request)
		} else {
			serveRules(conn, request)
		}
	}, origins/10*2*timeout, origins-origins/10)
}
