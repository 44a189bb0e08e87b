package fetch

import (
	"context"
	"errors"
	"fmt"
	"net/netip"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/miekg/dns"

	"github.com/robotscensus/robotscensus/internal/capture"
)

var (
	errNoSuchHost = errors.New(capture.NoSuchHost)
	errNoAddress  = errors.New(capture.NoAddress)
)

// resolver stands in for net.Resolver, which denies real names with a hyphen at
// a label's edge and hides the causes that tell an outage from a dead name.
// It knows no search domains.
type resolver struct {
	servers []netip.AddrPort
	chosen  bool // by --resolver
	hosts   map[string][]netip.Addr
	waits   []time.Duration // for each sending of one question
	pace    *lookupPace

	checkWanted  chan struct{}
	preferred    atomic.Int32 // the server that answered last
	asked        atomic.Bool
	lastAnswered atomic.Pointer[string] // not from a cache alone
	resolved     successes[dns.Question]
	recursive    atomic.Bool // it has answered a control question

	countsLock    sync.Mutex
	counts        lookupCounts // since they were last taken
	denied        distinct     // sites
	namesAnswered int
	failureRun    int
}

// newResolver's sendings of one question take no longer in all than the timeout.
func newResolver(address string, timeout, tick time.Duration) (*resolver, error) {
	r := &resolver{chosen: address != "", pace: newLookupPace(tick), checkWanted: make(chan struct{}, 1)}
	for _, wait := range []time.Duration{1500 * time.Millisecond, 3 * time.Second, 5 * time.Second} {
		if timeout > 0 {
			r.waits = append(r.waits, min(wait, timeout))
		}
		timeout -= wait
	}
	if !r.chosen {
		// As for the C library, a missing file means the defaults.
		conf, _ := os.ReadFile("/etc/resolv.conf")
		hosts, _ := os.ReadFile("/etc/hosts")
		r.servers, r.hosts = parseResolvConf(string(conf)), parseHosts(string(hosts))
		return r, nil
	}
	server, ok := parseServer(address)
	if !ok {
		return nil, fmt.Errorf("--resolver %q is not an IP address with an optional port, as in 127.0.0.1:53", address)
	}
	r.servers = []netip.AddrPort{server}
	return r, nil
}

func parseServer(text string) (netip.AddrPort, bool) {
	if rest, ok := strings.CutPrefix(text, "localhost"); ok && (rest == "" || rest[0] == ':') {
		text = "127.0.0.1" + rest
	}
	if address, err := netip.ParseAddr(strings.Trim(text, "[]")); err == nil {
		return netip.AddrPortFrom(address, 53), true
	}
	server, err := netip.ParseAddrPort(text)
	return server, err == nil && server.Port() != 0
}

func parseResolvConf(text string) (servers []netip.AddrPort) {
	for line := range strings.Lines(text) {
		if fields := strings.Fields(line); len(fields) > 1 && fields[0] == "nameserver" {
			if server, ok := parseServer(fields[1]); ok {
				servers = append(servers, server)
			}
		}
	}
	if servers == nil {
		return []netip.AddrPort{netip.MustParseAddrPort("127.0.0.1:53")}
	}
	return servers
}

func parseHosts(text string) map[string][]netip.Addr {
	hosts := map[string][]netip.Addr{}
	for line := range strings.Lines(strings.ToLower(text)) {
		line, _, _ = strings.Cut(line, "#")
		fields := strings.Fields(line)
		if len(fields) < 2 {
			continue
		}
		if address, err := netip.ParseAddr(fields[0]); err == nil {
			for _, name := range fields[1:] {
				hosts[name] = append(hosts[name], address.Unmap())
			}
		}
	}
	return hosts
}

// known returns the addresses of a host that needs no lookup, or nil.
func (r *resolver) known(host string) []netip.Addr {
	if address, err := netip.ParseAddr(host); err == nil {
		return []netip.Addr{address.Unmap()}
	}
	if host == "localhost" || strings.HasSuffix(host, ".localhost") {
		return []netip.Addr{netip.AddrFrom4([4]byte{127, 0, 0, 1}), netip.IPv6Loopback()}
	}
	return slices.Clone(r.hosts[host])
}

// lookUp asks for IPv6 addresses only when a name has no IPv4 one, which halves
// the questions and makes results the same on machines with and without IPv6.
func (r *resolver) lookUp(ctx context.Context, dial dialFunc, host string) (reply, error) {
	if !r.asked.Swap(true) {
		// An early check finds a crawl that has no network, and learns whether the resolver is recursive.
		time.AfterFunc(r.pace.tick, func() { signal(r.checkWanted) })
	}
	found, err := r.ask(ctx, dial, host+".", dns.TypeA, forSite)
	if (err == nil || errors.Is(err, errNoRecursion)) && len(found.addresses) == 0 {
		unanswered := err
		found, err = r.ask(ctx, dial, host+".", dns.TypeAAAA, forSite)
		if err == nil && len(found.addresses) == 0 {
			err = unanswered // a name without IPv6 may yet have IPv4
		}
	}
	if err == nil && len(found.addresses) == 0 {
		err = errNoAddress
	}
	if (err == nil || isDeadName(err)) && !found.cached {
		r.lastAnswered.Store(&host)
	}
	return found, err
}

// noteName keeps what the check of denials goes by.
func (r *resolver) noteName(host string, addresses []netip.Addr, err error) {
	if err == nil {
		question := dns.Question{Name: host + ".", Qtype: dns.TypeA}
		if addresses[0].Is6() {
			question.Qtype = dns.TypeAAAA
		}
		r.resolved.add(host, question, time.Now())
	} else if isDeadName(err) {
		r.countsLock.Lock()
		defer r.countsLock.Unlock()
		r.denied.add(siteOf(host))
	}
}

func (r *resolver) deniedSites() int {
	r.countsLock.Lock()
	defer r.countsLock.Unlock()
	return len(r.denied)
}

func (r *resolver) server() netip.AddrPort { return r.servers[r.preferred.Load()] }

func (r *resolver) countSending(answered bool) {
	r.countsLock.Lock()
	defer r.countsLock.Unlock()
	if answered {
		r.counts.answered++
	} else {
		r.counts.failed++
		signal(r.checkWanted)
	}
}

// A run of failures is longRun names in a row, or more among which over a third fail.
// Lookups end in any order, so the last answers before an outage come among its failures.
const (
	longRun         = 20
	answersToCancel = 2 // one failure
)

func (r *resolver) countName(failed, failedBefore bool) {
	const full = longRun * answersToCancel
	r.countsLock.Lock()
	defer r.countsLock.Unlock()
	switch {
	case failed && failedBefore:
	case failed:
		if r.failureRun = min(r.failureRun+answersToCancel, full); r.failureRun == full && r.pace.slowedTo() == 0 {
			r.pace.set(cautiousQuestions)
		}
		r.counts.failureRun = r.counts.failureRun || r.failureRun == full
	case failedBefore:
		r.counts.recovered++
	default:
		r.namesAnswered, r.failureRun = r.namesAnswered+1, max(0, r.failureRun-1)
	}
}

func (r *resolver) takeCounts() lookupCounts {
	r.countsLock.Lock()
	defer r.countsLock.Unlock()
	counts := r.counts
	r.counts = lookupCounts{}
	counts.failureRun = counts.failureRun && r.namesAnswered >= longRun // or it is a list of lame names
	return counts
}

func isDeadName(err error) bool {
	return errors.Is(err, errNoSuchHost) || errors.Is(err, errNoAddress)
}
