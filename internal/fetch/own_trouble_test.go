package fetch

import (
	"context"
	"errors"
	"io"
	"maps"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/miekg/dns"

	"github.com/robotscensus/robotscensus/internal/capture"
	"github.com/robotscensus/robotscensus/internal/loopback"
)

// trouble is something between a crawler and a sound web.
type trouble struct {
	lookUp func(string) loopback.Record
	reject syscall.Errno
	serve  func(net.Conn) // takes the connections
}

func inspection() trouble {
	return trouble{serve: loopback.HTTP(must(loopback.NewAuthority()), serveRules)}
}

// replying sends the same bytes on every connection, and keeps it open.
func replying(text string) trouble {
	return trouble{serve: func(conn net.Conn) {
		_, _ = io.WriteString(conn, text)
		_, _ = io.Copy(io.Discard, conn)
	}}
}

// fewZones denies every name that it does not hold.
func fewZones(name string) loopback.Record {
	if strings.HasSuffix(name, ".test") {
		return publicRecord(name)
	}
	return loopback.NoSuchName
}

// fetcher meets the trouble at each name and address that on is true of.
func (tr trouble) fetcher(t *testing.T, lookUp func(string) loopback.Record, o Options, on func(string) bool) *Fetcher {
	web := newTestWeb(t, func(name string) loopback.Record {
		if tr.lookUp != nil && on(name) {
			return tr.lookUp(name)
		}
		return lookUp(name)
	}, serveRules)
	f := web.fetcher(o)
	dial := f.dial
	f.dial = func(ctx context.Context, network, address string) (net.Conn, error) {
		switch {
		case network != "tcp" || tr.lookUp != nil || !on(address):
			return dial(ctx, network, address)
		case tr.reject != 0:
			return nil, connectError(tr.reject)
		}
		return dialTCP(ctx, tr.serve)
	}
	return f
}

func TestOurOwnTroubleBlamesNoSite(t *testing.T) {
	t.Parallel()
	for _, tc := range []struct {
		name string
		trouble
		message string
	}{
		{"inspection", inspection(), "inspect TLS"},
		{"refusals", trouble{reject: syscall.ECONNREFUSED}, "firewall"},
		{"prohibitions", trouble{reject: syscall.EHOSTUNREACH}, "firewall"},
		{"resets", trouble{serve: func(net.Conn) {}}, "firewall"},
		{"TLS alerts", replying("\x15\x03\x03\x00\x02\x02\x31"), "firewall"},
		{"a page in place of TLS", replying("HTTP/1.1 403 Forbidden\r\n\r\n"), "firewall"},
		{"NXDOMAIN", trouble{lookUp: always(loopback.NoSuchName)}, "denies"},
		{"no records", trouble{lookUp: always(loopback.Record{})}, "denies"},
		{"no recursion", trouble{lookUp: always(loopback.Record{NoRecursion: true})}, "did not look"},
		{"referrals", trouble{lookUp: always(loopback.Record{Referral: true})}, "did not look"},
		{"REFUSED", trouble{lookUp: always(loopback.Record{Code: dns.RcodeRefused})}, "REFUSED"},
	} {
		for when, c := range map[string]struct {
			sound, troubled int
			system, resumed bool
		}{
			"a dozen": {troubled: 12}, "hundreds": {troubled: 200}, "with the system's resolver": {troubled: 12, system: true},
			"in mid-crawl": {sound: 10, troubled: 30}, "after a resume": {troubled: 2, resumed: true},
		} {
			simulateCase(t, tc.name+" "+when, func(t *testing.T) {
				var files atomic.Int64
				begun := func(string) bool { return files.Load() >= int64(c.sound) }
				f := tc.fetcher(t, publicRecord, Options{Patience: -1, Fallback: []string{"www,http"}}, begun)
				f.resolver.chosen = !c.system
				for _, host := range numbered("earlier%d.test", leastRememberedPeers) {
					if c.resumed {
						f.Remember("https://"+host+"/robots.txt", publicRecord(host).Addresses[0].String())
					}
				}
				err := f.Run(t.Context(), func(yield func(Target, error) bool) {
					for i, origin := range numbered("https://site%d.test", c.sound+c.troubled) {
						for i == c.sound && !begun("") && sleep(t.Context(), time.Millisecond) {
						}
						if !yield(Target{Origin: origin, Bare: true}, nil) {
							return
						}
					}
				}, func(Target, Result) error { files.Add(1); return nil })
				if !errors.Is(err, ErrOutage) || !strings.Contains(err.Error(), tc.message) || files.Load() != int64(c.sound) {
					t.Errorf("got %v with %d delivered", err, files.Load())
				}
			})
		}
	}
}

func TestRefusalsOfEveryConnectionBlameNoSiteEvenAtOneAddress(t *testing.T) {
	simulate(t, func(t *testing.T) {
		f := trouble{reject: syscall.ECONNREFUSED}.fetcher(t, always(recordOf("11.0.0.1")), Options{}, func(string) bool { return true })
		if captures, err := crawl(t, t.Context(), f, numbered("site%d.test", 150)...); !errors.Is(err, ErrOutage) || len(captures) > 0 {
			t.Errorf("got %d captures and %v", len(captures), err)
		}
	})
}

func TestAFirewallThatHoldsEveryConnectionBlamesNoSite(t *testing.T) {
	simulate(t, func(t *testing.T) {
		for _, resumed := range []bool{false, true} {
			f := replying("").fetcher(t, publicRecord, Options{Timeout: time.Second, Patience: -1}, func(string) bool { return true })
			if resumed {
				f.Remember("https://earlier.test/robots.txt", "11.0.0.1")
			}
			if captures, err := crawl(t, t.Context(), f, numbered("site%d.test", 30)...); !errors.Is(err, ErrOutage) || len(captures) > 0 {
				t.Errorf("resumed %v: got %d captures and %v", resumed, len(captures), err)
			}
		}
	})
}

func TestSitesThatFailAlikeAreStored(t *testing.T) {
	t.Parallel()
	refusal, everywhere := trouble{reject: syscall.ECONNREFUSED}, func(string) bool { return true }
	run, sound := numbered("run%d.test", 150), numbered("site%d.test", 5)
	inRun := func(where string) bool {
		return slices.ContainsFunc(run, func(host string) bool { return where == host || where == addressOf(host, "443") })
	}
	runAtOneAddress := func(name string) loopback.Record {
		if inRun(name) {
			return recordOf("11.0.0.1")
		}
		return fewZones(name)
	}
	parked := must(loopback.NewAuthority())
	parked.Flawed = true
	for _, tc := range []struct {
		name string
		trouble
		on      func(string) bool
		zones   func(string) loopback.Record
		options Options
		hosts   []string
		want    map[capture.Failure]int
	}{
		{"a few refuse", refusal, everywhere, fewZones, Options{Fallback: []string{"www,http"}}, sound, map[capture.Failure]int{"connect": 5}},
		{"a few are untrusted", inspection(), everywhere, fewZones, Options{}, sound, map[capture.Failure]int{"tls": 5}},
		{"a few are denied", trouble{lookUp: always(loopback.NoSuchName)}, everywhere, fewZones, Options{}, sound, map[capture.Failure]int{"dns": 5}},
		{"one address refuses", refusal, func(where string) bool { return where == "11.0.0.1:443" }, runAtOneAddress, Options{Concurrency: 2},
			slices.Concat(run, sound), map[capture.Failure]int{"connect": 150, "": 5}},
		{"one parked address", trouble{serve: loopback.HTTP(parked, serveRules)}, everywhere, always(recordOf("11.0.0.1")), Options{},
			numbered("mismatched.site%d.test", 30), map[capture.Failure]int{"tls": 30}},
		{"a run refuses first", refusal, inRun, fewZones, Options{Concurrency: 2}, slices.Concat(run, sound), map[capture.Failure]int{"connect": 150, "": 5}},
		{"a run without TLS first", replying("HTTP/1.1 400 Bad Request\r\n\r\n"), inRun, fewZones, Options{Concurrency: 2}, slices.Concat(run, sound), map[capture.Failure]int{"tls": 150, "": 5}},
		{"a national authority first", inspection(), inRun, fewZones, Options{Concurrency: 2}, slices.Concat(run, sound), map[capture.Failure]int{"tls": 150, "": 5}},
		{"a national authority last", inspection(), inRun, fewZones, Options{Concurrency: 2}, slices.Concat(sound, run), map[capture.Failure]int{"tls": 150, "": 5}},
		{"dead names first", trouble{lookUp: always(loopback.NoSuchName)}, inRun, fewZones, Options{Concurrency: 2}, slices.Concat(run, sound), map[capture.Failure]int{"dns": 150, "": 5}},
		{"all dead, and other zones refused", trouble{lookUp: always(loopback.NoSuchName)}, inRun, always(loopback.Record{Code: dns.RcodeRefused}), Options{}, run, map[capture.Failure]int{"dns": 150}},
		{"refusals accepted", refusal, everywhere, fewZones, Options{AcceptFailures: true}, run, map[capture.Failure]int{"connect": 150}},
		{"an issuer accepted", inspection(), everywhere, fewZones, Options{AcceptFailures: true}, run, map[capture.Failure]int{"tls": 150}},
		{"denials accepted", trouble{lookUp: always(loopback.NoSuchName)}, everywhere, fewZones, Options{AcceptFailures: true}, run, map[capture.Failure]int{"dns": 150}},
	} {
		simulateCase(t, tc.name, func(t *testing.T) {
			captures, err := crawl(t, t.Context(), tc.fetcher(t, tc.zones, tc.options, tc.on), tc.hosts...)
			got := map[capture.Failure]int{}
			for _, c := range captures {
				got[c.Failure]++
			}
			if err != nil || !maps.Equal(got, tc.want) {
				t.Errorf("got %v, %v", got, err)
			}
		})
	}
}

func TestTroubleThatEndsBeforeTheVerdictBlamesNoSite(t *testing.T) {
	simulate(t, func(t *testing.T) {
		var over atomic.Bool
		f := trouble{reject: syscall.ECONNREFUSED}.fetcher(t, publicRecord, Options{}, func(string) bool { return !over.Load() })
		var mu sync.Mutex
		got := map[capture.Outcome]int{}
		var checks atomic.Int32
		m := f.joinMonitors()
		defer f.leaveMonitors()
		m.network.check = func(ctx context.Context) (health, error) {
			found, cause := f.checkNetwork(ctx)
			if cause != nil {
				checks.Add(1)
			}
			return found, cause
		}
		err := f.Run(t.Context(), func(yield func(Target, error) bool) {
			for i, origin := range numbered("http://site%d.test", 21) {
				for i == 20 && checks.Load() < 2 && sleep(t.Context(), time.Millisecond) {
				}
				over.Store(i == 20)
				yield(Target{Origin: origin}, nil)
			}
		}, func(_ Target, result Result) error {
			c := result.Robots
			mu.Lock()
			defer mu.Unlock()
			got[c.Outcome()]++
			return nil
		})
		if err != nil || got[capture.OutcomeFile] != 21 {
			t.Errorf("got %v, %v", got, err)
		}
	})
}

func TestAnOutageNamesTheProxyButNotItsPassword(t *testing.T) {
	t.Setenv("HTTPS_PROXY", "")
	t.Setenv("https_proxy", "http://me:secret@proxy.test")
	text := outageError(&suspicion{text: "all fail"}, 0).Error()
	if !strings.Contains(text, "https_proxy is set, but no proxy is used") || !strings.Contains(text, "--accept-failures") || strings.Contains(text, "secret") {
		t.Error(text)
	}
}

func TestASiteWithOnlyIPv6(t *testing.T) {
	t.Parallel()
	for _, tc := range []struct {
		name, unreachable string
		hasIPv6           bool
		record            loopback.Record
		want              string
	}{
		{"on a machine without", "tcp udp", false, recordOf("2a00::1"), "skipped 0 no_ipv6"},
		{"beyond the machine's route", "tcp", false, recordOf("2a00::1"), "unreachable 0 connect attempts=2"},
		{"with no route to this one", "tcp udp", true, recordOf("2a00::1"), "unreachable 0 connect attempts=2"},
	} {
		simulateCase(t, tc.name, func(t *testing.T) {
			web := newTestWeb(t, always(tc.record), serveRules)
			web.intercept = func(ctx context.Context, network, address string) error {
				if strings.HasPrefix(address, "[") {
					return failing(tc.unreachable, syscall.ENETUNREACH)(ctx, network, address)
				}
				return nil
			}
			f := web.fetcher(Options{})
			f.hasIPv6 = func() bool { return tc.hasIPv6 }
			if c := must(f.Fetch(t.Context(), Target{Origin: "https://six.test"})).Robots; row(c) != tc.want {
				t.Errorf("got %s (%s)", row(c), c.Error)
			}
		})
	}
}

// An overloaded resolver refuses the control questions, and so cannot vouch for its denials.
func TestDenialsAreNotBelievedWhileEveryControlIsRefused(t *testing.T) {
	simulate(t, func(t *testing.T) {
		denying := trouble{lookUp: func(name string) loopback.Record {
			if strings.HasPrefix(name, "site") {
				return loopback.NoSuchName
			}
			return loopback.Record{Code: dns.RcodeRefused}
		}}
		f := denying.fetcher(t, fewZones, Options{}, func(string) bool { return true })
		f.Remember("https://earlier.test/robots.txt", "11.0.0.1")
		if captures, err := crawl(t, t.Context(), f, numbered("site%d.test", 20)...); !errors.Is(err, ErrOutage) || len(captures) > 0 {
			t.Errorf("got %d captures and %v", len(captures), err)
		}
	})
}

func TestTroubleThatEndsDuringItsCheckBlamesNoSite(t *testing.T) {
	simulate(t, func(t *testing.T) {
		for name, tr := range map[string]trouble{"denial": {lookUp: always(loopback.NoSuchName)}, "inspection": inspection(), "refusal": {reject: syscall.ECONNREFUSED}} {
			var met atomic.Int32 // by the site, and then by the first control
			f := tr.fetcher(t, publicRecord, Options{}, func(string) bool { return met.Add(1) <= 2 })
			for _, host := range numbered("earlier%d.test", leastRememberedPeers) {
				f.Remember("https://"+host+"/robots.txt", publicRecord(host).Addresses[0].String())
			}
			for _, c := range must(crawl(t, t.Context(), f, "site.test")) {
				if c.Failure != "" {
					t.Errorf("%s: the site is blamed: %s", name, c.Error)
				}
			}
		}
	})
}

func TestOneReferralDoesNotLeaveASiteWithoutAnAddress(t *testing.T) {
	simulate(t, func(t *testing.T) {
		var asked atomic.Bool
		referring := trouble{lookUp: always(loopback.Record{Referral: true})}
		f := referring.fetcher(t, publicRecord, Options{}, func(where string) bool { return where == "site.test" && !asked.Swap(true) })
		for _, c := range must(crawl(t, t.Context(), f, "site.test")) {
			if c.Status != http.StatusOK {
				t.Errorf("the site is blamed: %s", c.Error)
			}
		}
	})
}
