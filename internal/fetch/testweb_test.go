package fetch

import (
	"context"
	"hash/crc32"
	"iter"
	"net"
	"net/http"
	"net/netip"
	"os"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/miekg/dns"

	"github.com/robotscensus/robotscensus/internal/capture"
	"github.com/robotscensus/robotscensus/internal/loopback"
)

// testTick makes the fetcher's clocks ten times as quick.
const testTick = 100 * time.Millisecond

const rules = "User-agent: *\nDisallow: /private/\n"

var (
	serveRules = loopback.Answer(http.StatusOK, []byte(rules))
	serverFail = loopback.Record{Code: dns.RcodeServerFailure}
)

// testWeb looks like the public web to a fetcher, but its dialer connects only
// to the test's own servers, whatever address it is given. It needs a simulated clock.
type testWeb struct {
	authority *loopback.Authority
	serve     func(net.Conn)
	lookUp    func(string) loopback.Record
	// intercept may fail a dial. It is set before the first fetch.
	intercept func(ctx context.Context, network, address string) error

	mu      sync.Mutex
	dialled []string
}

// publicRecord gives each name that is not "dead*", "servfail*" or "mute*" an address of its own.
func publicRecord(name string) loopback.Record {
	switch {
	case strings.HasPrefix(name, "dead"):
		return loopback.NoSuchName
	case strings.HasPrefix(name, "servfail"):
		return serverFail
	case strings.HasPrefix(name, "mute"):
		return loopback.Record{Silent: true}
	}
	sum := crc32.ChecksumIEEE([]byte(name))
	return recordOf(netip.AddrFrom4([4]byte{11, byte(sum >> 16), byte(sum >> 8), byte(sum)}).String())
}

func isControl(name string) bool { return strings.HasPrefix(name, "robotscensus-") }

func recordOf(addresses ...string) (record loopback.Record) {
	for _, address := range addresses {
		record.Addresses = append(record.Addresses, netip.MustParseAddr(address))
	}
	return record
}

func addressOf(name, port string) string {
	return publicRecord(name).Addresses[0].String() + ":" + port
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func newTestWeb(t *testing.T, lookUp func(string) loopback.Record, handle loopback.Handler) *testWeb {
	w := &testWeb{authority: must(loopback.NewAuthority()), lookUp: lookUp}
	w.authority.Flawed = true
	w.serve = loopback.HTTP(w.authority, handle)
	t.Cleanup(func() { time.Sleep(time.Minute) }) // the clock stops with the test, and servers may be asleep
	return w
}

func (w *testWeb) fetcher(o Options) *Fetcher {
	o.CACert, o.Resolver = w.authority.PEM(), "127.0.0.1"
	f := must(newWithTick(o, testTick))
	f.resolver.waits = []time.Duration{500 * time.Millisecond, 1500 * time.Millisecond}
	f.hasIPv6 = func() bool { return false }
	f.dial = func(ctx context.Context, network, address string) (net.Conn, error) {
		if w.intercept != nil {
			if err := w.intercept(ctx, network, address); err != nil {
				return nil, &net.OpError{Op: "dial", Net: network, Addr: &net.TCPAddr{}, Err: err}
			}
		}
		if network == "udp" {
			return dialDNS(w.lookUp), nil
		}
		w.mu.Lock()
		w.dialled = append(w.dialled, address)
		w.mu.Unlock()
		return dialTCP(ctx, w.serve)
	}
	return f
}

func connectError(errno syscall.Errno) error { return os.NewSyscallError("connect", errno) }

func targetsOf(hosts ...string) iter.Seq2[Target, error] {
	return func(yield func(Target, error) bool) {
		for _, host := range hosts {
			target := Target{Origin: host}
			if !strings.Contains(host, "://") {
				target = Target{Origin: "https://" + host, Bare: true}
			}
			if !yield(target, nil) {
				return
			}
		}
	}
}

// crawl runs to the end, and fails the test if an origin is delivered twice.
func crawl(t *testing.T, ctx context.Context, f *Fetcher, hosts ...string) (map[string]*capture.Capture, error) {
	var mu sync.Mutex
	captures := map[string]*capture.Capture{}
	err := f.Run(ctx, targetsOf(hosts...), func(target Target, result Result) error {
		c := result.Robots
		mu.Lock()
		defer mu.Unlock()
		host := strings.TrimPrefix(target.Origin, "https://")
		if captures[host] != nil {
			t.Errorf("%s was delivered twice", host)
		}
		captures[host] = c
		return nil
	})
	return captures, err
}
