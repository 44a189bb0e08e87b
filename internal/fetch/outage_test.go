package fetch

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/miekg/dns"

	"github.com/robotscensus/robotscensus/internal/capture"
	"github.com/robotscensus/robotscensus/internal/loopback"
)

type interception = func(ctx context.Context, network, address string) error

// failing fails dials on the networks named.
func failing(networks string, errno syscall.Errno) interception {
	return func(_ context.Context, network, _ string) error {
		if strings.Contains(networks, network) {
			return connectError(errno)
		}
		return nil
	}
}

func dropping(ctx context.Context, network, _ string) error {
	if network == "tcp" {
		<-ctx.Done()
	}
	return ctx.Err()
}

func always(record loopback.Record) func(string) loopback.Record {
	return func(string) loopback.Record { return record }
}

func TestAnOutageBlamesNoSite(t *testing.T) {
	t.Parallel()
	silent := always(loopback.Record{Silent: true})
	for _, tc := range []struct {
		name    string
		dial    interception
		lookUp  func(string) loopback.Record
		system  bool // the resolver is not the operator's choice
		hosts   int
		message string
	}{
		{name: "no network", dial: failing("tcp udp", syscall.ENETUNREACH), message: "network is unreachable"},
		{name: "no route but to the resolver", dial: func(_ context.Context, _, address string) error {
			if strings.HasPrefix(address, "127.") {
				return nil
			}
			return connectError(syscall.ENETUNREACH)
		}, message: "no route to 11."},
		{name: "cable pulled", dial: dropping, lookUp: silent, message: "no answer"},
		{name: "resolver gone", dial: failing("udp", syscall.ECONNREFUSED), message: "connection refused"},
		{name: "resolver silent", lookUp: silent, message: "no answer"},
		{name: "resolver cut off", lookUp: always(serverFail), message: "SERVFAIL"},
		{name: "resolver denies everything", lookUp: always(loopback.NoSuchName), system: true, message: "denies"},
		{name: "only the resolver's cache is left", dial: dropping, lookUp: func(name string) loopback.Record {
			if strings.HasPrefix(name, "site") {
				return publicRecord(name)
			}
			return serverFail
		}, message: "is down"},
		{name: "firewall", dial: dropping, hosts: 300, message: "firewall"},
		{name: "no descriptors for connections", dial: failing("tcp", syscall.EMFILE), message: "ulimit"},
		{name: "no descriptors for lookups", dial: failing("udp", syscall.ENFILE), message: "ulimit"},
	} {
		for when, healthy := range map[string]int{"from the start": 0, "in mid-crawl": 10} {
			simulateCase(t, tc.name+" "+when, func(t *testing.T) {
				patience := testTick
				if healthy == 0 {
					patience = time.Hour // none of which is spent
				}
				var files atomic.Int64
				broken := func() bool { return files.Load() >= int64(healthy) }
				web := newTestWeb(t, func(name string) loopback.Record {
					if broken() && tc.lookUp != nil {
						return tc.lookUp(name)
					}
					return publicRecord(name)
				}, serveRules)
				web.intercept = func(ctx context.Context, network, address string) error {
					if broken() && tc.dial != nil {
						return tc.dial(ctx, network, address)
					}
					return nil
				}
				f := web.fetcher(Options{Concurrency: 120, Timeout: 2 * time.Second, Patience: patience})
				f.resolver.chosen = !tc.system
				err := f.Run(t.Context(), func(yield func(Target, error) bool) {
					for i, origin := range numbered("http://site%d.test", healthy+max(tc.hosts, 3)) {
						for end := time.Now().Add(10 * time.Second); i == healthy && !broken() && time.Now().Before(end); {
							time.Sleep(time.Millisecond)
						}
						if !yield(Target{Origin: origin}, nil) {
							return
						}
					}
				}, func(_ Target, result Result) error {
					c := result.Robots
					if files.Add(1); c.Failure != "" {
						t.Errorf("%s was blamed: %s", c.Origin, c.Error)
					}
					return nil
				})
				if !errors.Is(err, ErrOutage) || !strings.Contains(err.Error(), tc.message) || !broken() {
					t.Errorf("got %v after %d files, want an outage with %q", err, files.Load(), tc.message)
				}
			})
		}
	}
}

func TestDeadSitesAreNoOutage(t *testing.T) {
	t.Parallel()
	for _, tc := range []struct {
		name   string
		hosts  []string
		dial   interception
		system bool
		want   capture.Failure
	}{
		{name: "NXDOMAIN", hosts: numbered("dead%d.test", 300), want: "dns"},
		{name: "NXDOMAIN from the system's resolver", hosts: numbered("dead%d.test", 300), system: true, want: "dns"},
		{name: "some SERVFAIL", hosts: slices.Concat(numbered("servfail%d.test", 50), numbered("dead%d.test", 100)), want: "dns"},
		{name: "only SERVFAIL", hosts: numbered("servfail%d.test", 150), want: "dns"},
		{name: "silent names", hosts: numbered("mute%d.test", 10), want: "dns"},
		{name: "refused", hosts: numbered("site%d.test", manySites-1), dial: failing("tcp", syscall.ECONNREFUSED), want: "connect"},
		{name: "a few silent", hosts: numbered("site%d.test", 3), dial: dropping, want: "timeout"},
		{name: "a silent address", hosts: []string{"11.0.0.1"}, dial: dropping, want: "timeout"},
		{name: "IPv6 only, on a machine without", hosts: numbered("[2a00::%d]", 150), dial: failing("tcp udp", syscall.ENETUNREACH), want: "no_ipv6"},
	} {
		simulateCase(t, tc.name, func(t *testing.T) {
			web := newTestWeb(t, publicRecord, serveRules)
			web.intercept = tc.dial
			f := web.fetcher(Options{Concurrency: 16, Timeout: time.Second})
			f.resolver.chosen = !tc.system
			captures, err := crawl(t, t.Context(), f, tc.hosts...)
			if err != nil || len(captures) != len(tc.hosts) {
				t.Fatalf("%d of %d delivered: %v", len(captures), len(tc.hosts), err)
			}
			for host, c := range captures {
				if c.Failure != tc.want {
					t.Errorf("%s: %s (%s)", host, row(c), c.Error)
				}
			}
		})
	}
}

func TestASilentEndOfTheListIsNoFirewall(t *testing.T) {
	t.Parallel()
	for name, resumed := range map[string]bool{"in one run": false, "after a resume": true} {
		simulateCase(t, name, func(t *testing.T) {
			web := newTestWeb(t, publicRecord, serveRules)
			web.intercept = func(ctx context.Context, network, address string) error {
				if address == addressOf("alive.test", "80") {
					return nil
				}
				return dropping(ctx, network, address)
			}
			f := web.fetcher(Options{Timeout: 2 * time.Second})
			hosts := numbered("http://silent%d.test", 150)
			if resumed {
				f.Remember("http://alive.test/robots.txt", publicRecord("alive.test").Addresses[0].String())
			} else {
				hosts = append([]string{"http://alive.test"}, hosts...)
			}
			if captures, err := crawl(t, t.Context(), f, hosts...); err != nil || len(captures) != len(hosts) {
				t.Errorf("%d of %d delivered: %v", len(captures), len(hosts), err)
			}
		})
	}
}

func TestOneAddressWithoutARoute(t *testing.T) {
	t.Parallel()
	const lost, alive = "http://lost.test", "http://alive.test"
	for _, tc := range []struct {
		name       string
		hosts      []string
		pause      time.Duration // after each row of the list
		remembered string
		outage     bool
	}{
		{name: "first in the list", hosts: []string{lost, alive}},
		{name: "first in a slow list", hosts: []string{lost, alive}, pause: testTick},
		{name: "last in the list", hosts: []string{alive, lost}},
		{name: "all that a resume has left", hosts: []string{lost}, remembered: "11.0.0.1"},
		{name: "nothing else to go by", hosts: []string{lost}, outage: true},
		{name: "only IPv6 answers", hosts: []string{lost, "http://[2a00::1]"}, outage: true},
	} {
		simulateCase(t, tc.name, func(t *testing.T) {
			web := newTestWeb(t, publicRecord, serveRules)
			web.intercept = func(_ context.Context, _, address string) error {
				if address == addressOf("lost.test", "80") {
					return connectError(syscall.EHOSTUNREACH)
				}
				return nil
			}
			f := web.fetcher(Options{Concurrency: 1, Timeout: 2 * time.Second, Patience: map[bool]time.Duration{true: -1}[tc.outage]})
			if tc.remembered != "" {
				f.Remember(alive+"/robots.txt", tc.remembered)
			}
			rows := map[string]string{}
			err := f.Run(t.Context(), func(yield func(Target, error) bool) {
				for _, origin := range tc.hosts {
					if !yield(Target{Origin: origin}, nil) {
						return
					}
					time.Sleep(tc.pause)
				}
			}, func(target Target, result Result) error {
				c := result.Robots
				rows[target.Origin] = row(c)
				return nil
			})
			if tc.outage {
				if !errors.Is(err, ErrOutage) || rows[lost] != "" {
					t.Errorf("got %v, %v; want an outage", rows, err)
				}
			} else if err != nil || len(rows) != len(tc.hosts) || !strings.HasPrefix(rows[lost], "unreachable 0 connect") {
				t.Errorf("got %v, %v", rows, err)
			}
		})
	}
}

func TestAResolverForAFewZonesIsNoOutage(t *testing.T) {
	simulate(t, func(t *testing.T) {
		web := newTestWeb(t, func(name string) loopback.Record {
			if strings.HasSuffix(name, ".test") {
				return publicRecord(name)
			}
			return loopback.Record{Code: dns.RcodeRefused}
		}, serveRules)
		captures, err := crawl(t, t.Context(), web.fetcher(Options{Timeout: 2 * time.Second}), "a.test", "outside.example")
		if err != nil || captures["outside.example"].Failure != capture.FailureDNS {
			t.Errorf("got %v, %v", captures, err)
		}
	})
}

func TestNoAuthorityToTrustIsAnOutage(t *testing.T) {
	simulate(t, func(t *testing.T) {
		f := newTestWeb(t, publicRecord, serveRules).fetcher(Options{})
		f.tls.RootCAs = must(New(Options{})).tls.RootCAs
		if c := must(f.Fetch(t.Context(), Target{Origin: "https://a.test"})).Robots; c.Failure != capture.FailureTLS {
			t.Errorf("an unknown authority gave %s", row(c))
		}
		f.trustsNobody = true
		if _, err := f.Fetch(t.Context(), Target{Origin: "https://a.test"}); !errors.Is(err, ErrOutage) {
			t.Errorf("got %v", err)
		}
	})
}

func TestOutagesWithNothingDeliveredBetweenThemAreOne(t *testing.T) {
	simulate(t, func(t *testing.T) {
		for name, delivered := range map[string]int64{"nothing": 0, "an origin": 1} {
			f := must(newWithTick(Options{Resolver: "127.0.0.1:1"}, testTick))
			ctx, stop := context.WithCancel(t.Context())
			m, checks := &monitor{wanted: make(chan struct{}, 1)}, 0
			m.check = func(context.Context) (health, error) {
				signal(m.wanted)
				if checks++; checks%2 == 1 {
					return down, errNoAnswer
				}
				if f.delivered.Add(delivered); checks > 2*leastPatience+2 {
					stop()
				}
				sleep(ctx, testTick)
				return working, nil
			}
			signal(m.wanted)
			if err := f.watch(ctx, m); errors.Is(err, ErrOutage) != (delivered == 0) {
				t.Errorf("with %s between them: %v after %d checks", name, err, checks)
			}
			stop()
		}
	})
}

func TestAConnectionThatIsCutShortIsNoAnswer(t *testing.T) {
	simulate(t, func(t *testing.T) {
		ctx, stop := context.WithCancel(t.Context())
		web := newTestWeb(t, publicRecord, serveRules)
		web.intercept = func(context.Context, string, string) error { stop(); return ctx.Err() }
		f := web.fetcher(Options{})
		if _, err := crawl(t, ctx, f, "11.0.0.1"); !errors.Is(err, context.Canceled) || f.hadAnswer.Load() || f.network.peers.ever() {
			t.Errorf("got %v, and the peers %v", err, f.network.peers.list())
		}
	})
}
