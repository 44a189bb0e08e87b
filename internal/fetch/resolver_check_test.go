package fetch

import (
	"hash/crc32"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/miekg/dns"
	"golang.org/x/time/rate"

	"github.com/robotscensus/robotscensus/internal/capture"
	"github.com/robotscensus/robotscensus/internal/loopback"
)

// bucket allows so many a tick, and as many at once.
func bucket(perTick int) func() bool {
	return rate.NewLimiter(rate.Limit(float64(perTick)/testTick.Seconds()), perTick).Allow
}

// window allows the first so many of each tick.
func window(perTick int) func() bool {
	var mu sync.Mutex
	var start time.Time
	var used int
	return func() bool {
		mu.Lock()
		defer mu.Unlock()
		if now := time.Now().Truncate(testTick); now != start {
			start, used = now, 0
		}
		used++
		return used <= perTick
	}
}

// among spreads some hosts evenly among others.
func among(many, few []string) []string {
	hosts := slices.Clone(many)
	for i, host := range few {
		hosts = slices.Insert(hosts, i*len(many)/len(few)+i, host)
	}
	return hosts
}

// wantSitesAnswered holds every "site*" to be a file and every other name to be dead.
func wantSitesAnswered(t *testing.T, f *Fetcher, hosts []string) map[string]*capture.Capture {
	t.Helper()
	captures, err := crawl(t, t.Context(), f, hosts...)
	if err != nil || len(captures) != len(hosts) {
		t.Fatalf("%d of %d delivered: %v", len(captures), len(hosts), err)
	}
	for host, c := range captures {
		if live := strings.Contains(host, "site"); live && c.Outcome() != capture.OutcomeFile || !live && c.Failure != capture.FailureDNS {
			t.Errorf("%s: %s (%s)", host, row(c), c.Error)
		}
	}
	return captures
}

func retriesFor(cause capture.RetryCause, captures map[string]*capture.Capture) (n int) {
	for _, c := range captures {
		for _, retry := range c.Retries {
			if retry.Cause == cause {
				n++
			}
		}
	}
	return n
}

func TestAnOverloadedResolverBlamesNoSite(t *testing.T) {
	t.Parallel()
	refused := loopback.Record{Code: dns.RcodeRefused}
	for _, tc := range []struct {
		name   string
		allow  func() bool
		excess loopback.Record
	}{
		{"REFUSED", bucket(15), refused},
		{"SERVFAIL", bucket(15), serverFail},
		{"dropped", bucket(15), loopback.Record{Silent: true}},
		{"a fixed window", window(20), refused},
		{"a fifth at random", func() bool { return rand.N(5) > 0 }, serverFail},
	} {
		simulateCase(t, tc.name, func(t *testing.T) {
			web := newTestWeb(t, func(name string) loopback.Record {
				if !tc.allow() {
					return tc.excess
				}
				return publicRecord(name)
			}, serveRules)
			f := web.fetcher(Options{})
			hosts := among(numbered("http://site%d.test", 400), slices.Concat(numbered("servfail%d.test", 4), numbered("dead%d.test", 4)))
			// Without slowing down, each name would be refused dozens of times.
			if retries := retriesFor(capture.CauseResolver, wantSitesAnswered(t, f, hosts)); retries == 0 || retries > 4*len(hosts) {
				t.Errorf("%d retries", retries)
			}
		})
	}
}

func TestALostUplinkIsWaitedOut(t *testing.T) {
	t.Parallel()
	const sites = 200
	for _, tc := range []struct {
		name         string
		after        int32 // names
		failure      loopback.Record
		controlsPass bool
		spread       time.Duration // of the time that answers take
	}{
		{name: "in mid-crawl", after: 100, failure: serverFail},
		{name: "at the very end", after: sites - 2, failure: serverFail},
		{name: "with REFUSED", after: 100, failure: loopback.Record{Code: dns.RcodeRefused}},
		{name: "with silence", after: 100, failure: loopback.Record{Silent: true}},
		{name: "with the way to com still open", after: 100, failure: serverFail, controlsPass: true},
		{name: "with earlier answers among its failures", after: 100, failure: serverFail, controlsPass: true, spread: testTick},
	} {
		simulateCase(t, tc.name, func(t *testing.T) {
			// The outage lasts for a number of control questions, enough to have proved a name lame twice over.
			length := int32(12 * controlsPerCheck)
			if tc.failure.Silent {
				length /= 3 // each takes longer
			}
			var names, controls atomic.Int32
			web := newTestWeb(t, func(name string) loopback.Record {
				if isControl(name) {
					if names.Load() > tc.after && controls.Add(1) < length && !tc.controlsPass {
						return tc.failure
					}
					return loopback.NoSuchName
				}
				defer time.Sleep(rand.N(tc.spread + 1))
				if cached := crc32.ChecksumIEEE([]byte(name))%10 == 0; names.Add(1) > tc.after && controls.Load() < length && !cached {
					return tc.failure
				}
				return publicRecord(name)
			}, serveRules)
			f := web.fetcher(Options{})
			f.resolver.recursive.Store(true) // as a crawl of more than a tick would have learnt
			f.hadAnswer.Store(true)
			if wantSitesAnswered(t, f, among(numbered("http://site%d.test", sites), []string{"servfail.test"})); controls.Load() < length {
				t.Errorf("the crawl ended after %d control questions, in the outage", controls.Load())
			}
		})
	}
}
