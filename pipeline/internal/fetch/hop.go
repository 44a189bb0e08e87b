package fetch

import (
	"context"
	"crypto/tls"
	"net"
	"net/netip"
	"time"

	"github.com/robotscensus/robotscensus/pipeline/internal/capture"
)

// hop makes one connection, to the route's first address. Without a fault the
// request is then done, redirected, or left to try its next address.
func (f *Fetcher) hop(ctx context.Context, q *request) *fault {
	deadline := q.startClock(f.timeout)
	defer q.stopClock()
	q.capture.Address = q.route.addresses[0].String()

	conn, problem := f.connect(ctx, q.route, deadline)
	if problem != nil {
		if problem.stop != nil || len(q.route.addresses) == 1 {
			return problem
		}
		q.route.addresses = q.route.addresses[1:]
		return nil
	}
	defer conn.Close()
	if err := conn.SetDeadline(deadline); err != nil {
		return f.exchangeFault(connecting, err, q.route)
	}
	defer interruptWhenDone(ctx, conn)()

	if at, err := f.exchange(conn, q); err != nil {
		return f.exchangeFault(at, err, q.route)
	}
	return nil
}

// connect leaves each of the remaining addresses an equal share of the time.
func (f *Fetcher) connect(ctx context.Context, r route, deadline time.Time) (net.Conn, *fault) {
	dialing, cancel := context.WithTimeout(ctx, time.Until(deadline)/time.Duration(len(r.addresses)))
	defer cancel()
	peer := netip.AddrPortFrom(r.addresses[0], r.port)
	contactsBefore := f.contacts.count.Load()
	conn, err := f.dial(dialing, "tcp", peer.String())
	noRoute, outage := f.judgeDial(ctx, peer, err, contactsBefore)
	if outage != nil {
		return nil, &fault{stop: outage}
	}
	if err != nil {
		problem := f.exchangeFault(connecting, err, r)
		problem.noRoute = noRoute
		return nil, problem
	}
	return conn, nil
}

func (f *Fetcher) exchange(conn net.Conn, q *request) (stage, error) {
	if q.url.Scheme == "https" {
		config := f.tls.Clone()
		config.ServerName = q.url.Hostname()
		secured := tls.Client(conn, config)
		if err := secured.Handshake(); err != nil {
			return handshaking, err
		}
		conn = secured
	}
	if err := f.writeRequest(conn, q.url); err != nil {
		return readingHead, err
	}
	answer, c := capture.OpenMessage(conn), q.capture
	defer answer.Close()
	if err := answer.ReadHead(c); err != nil {
		return readingHead, err
	}
	if capture.IsRedirect(c.Status) && q.follow(c.Header.Get("Location")) {
		return stage{}, nil
	}
	q.done = true
	return readingBody, answer.ReadBody(c, nil)
}

// interruptWhenDone makes conn's reads and writes time out once ctx has ended.
func interruptWhenDone(ctx context.Context, conn net.Conn) (stop func() bool) {
	return context.AfterFunc(ctx, func() { _ = conn.SetDeadline(time.Unix(1, 0)) })
}
