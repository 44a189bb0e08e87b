package fetch

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"net/netip"
	"net/url"
	"sync"
	"syscall"

	"github.com/robotscensus/robotscensus/internal/capture"
)

// KnownPeers is how many addresses that have answered are kept to check the network on.
const KnownPeers = 8

// peer is a server that has answered, or has refused a connection.
type peer struct {
	address netip.AddrPort
	url     *url.URL
}

// Remember tells of an answer that the crawl had before this Fetcher was made,
// so that it has a peer to check its network on.
func (f *Fetcher) Remember(finalURL, address string) {
	u, urlErr := url.Parse(finalURL)
	if ip, err := netip.ParseAddr(address); err == nil && urlErr == nil && ip.Is4() {
		site := endpointOf(u)
		f.network.addPeer(peer{netip.AddrPortFrom(ip, cmp.Or(divert(f.diversions, site).port, site.port)), u})
	}
}

func (n *network) addPeer(p peer) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.silent, n.noRoute = nil, nil
	for i := range n.peers {
		if n.peers[i].address.Addr() == p.address.Addr() {
			n.peers[i] = p
			return
		}
	}
	n.peers = append(n.peers, p)
	n.peers = n.peers[max(0, len(n.peers)-KnownPeers):]
}

// reachAny tries one peer after another until one answers. A connection is
// enough, unless so much is silent that a proxy may be accepting them all.
func (f *Fetcher) reachAny(ctx context.Context, peers []peer, inFull bool) {
	var tries sync.WaitGroup
	ctx, stop := context.WithTimeout(ctx, f.timeout/2)
	defer stop()
	for _, i := range rand.Perm(len(peers)) {
		tries.Go(func() {
			if !f.reach(ctx, peers[i], inFull) {
				return
			}
			if inFull { // only that ends the run of silent addresses
				f.network.addPeer(peers[i])
			}
			f.network.answers.Add(1)
			f.hadAnswer.Store(true)
			stop()
		})
		if !sleep(ctx, f.tick/2) {
			break
		}
	}
	tries.Wait()
}

func (f *Fetcher) reach(ctx context.Context, p peer, inFull bool) bool {
	conn, err := f.dial(ctx, "tcp", p.address.String())
	if err != nil {
		return errors.Is(err, syscall.ECONNREFUSED)
	}
	defer conn.Close()
	if !inFull {
		return true
	}
	defer interruptWhenDone(ctx, conn)()
	at, err := f.exchange(conn, &request{url: p.url, capture: &capture.Capture{}})
	return err == nil || at == readingBody || f.exchangeFault(at, err).cause == ""
}
