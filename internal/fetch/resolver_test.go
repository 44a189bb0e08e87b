package fetch

import (
	"context"
	"fmt"
	"net"
	"net/netip"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/robotscensus/robotscensus/internal/loopback"
)

func TestSystemFiles(t *testing.T) {
	got := fmt.Sprint(
		parseResolvConf("search corp.test\n#nameserver 192.0.2.9\nnameserver 192.0.2.1\nnameserver ::1 # local\n"),
		parseResolvConf(""),
		parseHosts("192.0.2.1 A.test b # c\nnonsense\n"))
	if want := "[192.0.2.1:53 [::1]:53] [127.0.0.1:53] map[a.test:[192.0.2.1] b:[192.0.2.1]]"; got != want {
		t.Errorf("got %s", got)
	}
}

func TestADeadNameIsAskedOnceAsWritten(t *testing.T) {
	simulate(t, func(t *testing.T) {
		asked := make(chan string, 10)
		web := newTestWeb(t, func(name string) loopback.Record {
			if strings.HasPrefix(name, "intranet") {
				asked <- name
			}
			return loopback.NoSuchName
		}, serveRules)
		must(crawl(t, t.Context(), web.fetcher(Options{}), "https://intranet"))
		if first := <-asked; first != "intranet" || len(asked) > 0 {
			t.Errorf("asked for %s and %d more", first, len(asked))
		}
	})
}

// The resolver answers only once it has every question, which the run can give it only by asking them all at once.
func TestSlowLookupsUseTheWholeConcurrency(t *testing.T) {
	simulate(t, func(t *testing.T) {
		const concurrency = 600
		all := make(chan struct{})
		var open gauge
		var asked atomic.Int32
		web := newTestWeb(t, func(name string) loopback.Record {
			if strings.HasPrefix(name, "dead") {
				defer open.enter()()
				if asked.Add(1) == concurrency {
					close(all)
				}
				select {
				case <-all:
				case <-time.After(time.Minute):
				}
			}
			return loopback.NoSuchName
		}, serveRules)
		f := web.fetcher(Options{Concurrency: concurrency, AcceptFailures: true})
		f.resolver.waits = []time.Duration{2 * time.Minute}
		must(crawl(t, t.Context(), f, numbered("dead%d.test", concurrency)...))
		if open.peak != concurrency {
			t.Errorf("%d questions at once", open.peak)
		}
	})
}

func TestTheNextServerIsTriedAndThenPreferred(t *testing.T) {
	simulate(t, func(t *testing.T) {
		records := map[string]loopback.Record{"127.0.0.1:53": {Silent: true}, "127.0.0.2:53": serverFail, "127.0.0.3:53": recordOf("11.0.0.1")}
		r := &resolver{waits: []time.Duration{time.Second, time.Second}, pace: newLookupPace(time.Second)}
		r.servers = parseResolvConf("nameserver 127.0.0.1\nnameserver 127.0.0.2\nnameserver 127.0.0.3")
		var asked []int
		dial := func(_ context.Context, _, address string) (net.Conn, error) {
			asked = append(asked, slices.Index(r.servers, netip.MustParseAddrPort(address)))
			return dialDNS(always(records[address])), nil
		}
		for range 2 {
			must(r.lookUp(t.Context(), dial, "a.test"))
		}
		if !slices.Equal(asked, []int{0, 1, 2, 2}) {
			t.Errorf("asked servers %v", asked)
		}
	})
}
