package fetch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/netip"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/robotscensus/robotscensus/internal/capture"
)

const (
	// maxSilentAddresses is how many different addresses in a row may fail
	// before a firewall on the crawler's side is the likelier cause.
	maxSilentAddresses = 100
	// leastRememberedPeers must be gone to show an outage by themselves. Fewer may just have closed down.
	leastRememberedPeers = 3
)

// network is what connections have shown of the crawler's own. It leaves out
// IPv6, since a machine without it could otherwise never finish a crawl.
type network struct {
	answers atomic.Int64

	mu       sync.Mutex
	peers    []peer              // the latest, each at an address of its own
	silent   map[netip.Addr]bool // since the last answer
	noRoute  error               // likewise, from this machine to some address
	accepted bool                // some connection was, though nothing came of it
}

// noteHop records how a connection to p ended.
func (f *Fetcher) noteHop(ctx context.Context, p peer, end hopEnd) {
	answered := end.fault == nil || end.fault.cause == "" && end.fault.stop == nil || end.status != 0
	if ctx.Err() != nil {
		return // the run cut it short
	} else if answered {
		f.hadAnswer.Store(true)
	}
	n := &f.network
	switch {
	case !p.address.Addr().Is4():
	case answered:
		n.addPeer(p)
		n.answers.Add(1)
	default:
		var noRoute error
		if end.fault.failure == capture.FailureConnect {
			noRoute = f.lackOfRoute(ctx, p.address)
		}
		n.mu.Lock()
		defer n.mu.Unlock()
		if n.silent == nil {
			n.silent = map[netip.Addr]bool{}
		}
		if len(n.silent) < maxSilentAddresses {
			n.silent[p.address.Addr()] = true
		}
		n.noRoute, n.accepted = cmp.Or(n.noRoute, noRoute), n.accepted || end.accepted
	}
}

// lackOfRoute connects a UDP socket, which sends nothing and only consults this machine's routes.
func (f *Fetcher) lackOfRoute(ctx context.Context, address netip.AddrPort) error {
	conn, err := f.dial(ctx, "udp", address.String())
	if err == nil {
		_ = conn.Close()
	} else if isUnroutable(err) {
		return fmt.Errorf("it has no route to %s (%s)", address.Addr(), plainText(err))
	}
	return nil
}

// checkNetwork finds the network working if any site answers meanwhile, or else
// one that has answered before. The end of a large crawl is all silent
// addresses and their retries, and that is no outage.
func (f *Fetcher) checkNetwork(ctx context.Context) (health, error) {
	n := &f.network
	before := n.answers.Load()
	if sleep(ctx, f.tick/4); n.answers.Load() > before {
		return working, nil
	}
	n.mu.Lock()
	peers, manySilent := slices.Clone(n.peers), len(n.silent) >= maxSilentAddresses
	noRoute, accepted := n.noRoute, n.accepted
	n.mu.Unlock()
	if f.reachAny(ctx, peers, manySilent); n.answers.Load() > before {
		return working, nil
	}
	switch {
	case before > 0 || len(peers) >= leastRememberedPeers:
		return down, cmp.Or(noRoute, errors.New("the sites that answered last are silent too; the network is down, or a firewall is in the way"))
	case accepted:
		return working, nil
	case manySilent:
		return down, cmp.Or(noRoute, fmt.Errorf("%d addresses in a row could not be reached; the network is down, or a firewall is in the way", maxSilentAddresses))
	case len(f.slots) > 0:
		return unknown, nil // the requests in progress will tell
	case noRoute != nil:
		return down, noRoute
	}
	// No site has answered and none is left to ask, so only the resolver can tell.
	if f.resolver.asked.Load() {
		if err := f.resolver.control(ctx, f.dial); err != nil {
			return down, f.resolver.outage(err)
		}
	}
	return working, nil
}
