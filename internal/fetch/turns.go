package fetch

import (
	"net/netip"
	"slices"
	"sync"
	"time"

	"github.com/robotscensus/robotscensus/internal/capture"
)

const (
	// maxConnections is how many one address, and one registrable domain, is given at a time.
	maxConnections = 4
	// troubleTicks is how long an idle address's silence or throttling is remembered.
	troubleTicks = 120
)

// turn is a job's claim to one connection, counted against an address and a domain.
type turn struct {
	job     *job
	peer    netip.AddrPort
	places  []place // the address first
	granted time.Time
}

// place is an address or a domain.
type place struct {
	address  netip.Addr
	diverted bool // the operator named the address, so it takes any number of connections
	domain   string
}

// turns keeps the crawl polite. A waiting turn holds nothing, so it delays
// nobody but those behind it at the same place.
type turns struct {
	tick   time.Duration
	mu     sync.Mutex
	others int // workers that ask the same addresses
	queues map[place]*queue
}

type queue struct {
	connected int
	waiting   []*turn
	timer     *time.Timer

	// Only an address has these.
	throttle    throttle
	silence     map[uint16]*silence // by port
	answers     int
	lastTrouble time.Time
}

func newTurn(j *job) *turn {
	q := j.request
	t := &turn{job: j, peer: netip.AddrPortFrom(q.route.addresses[0], q.route.port)}
	t.places = append(make([]place, 0, 2), place{address: t.peer.Addr(), diverted: q.route.diverted})
	if !q.route.diverted {
		t.places = append(t.places, place{domain: capture.Domain(q.url.Hostname())})
	}
	return t
}

// isRetry reports whether this address has throttled the turn's origin before.
func (t *turn) isRetry() bool { return t.job.throttledBy == t.peer.Addr() }

// take gives the turn at once, or else returns false and resumes its job when it is given.
func (ts *turns) take(t *turn) bool {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	blocked := ts.queueIfBlocked(t)
	switch {
	case blocked == nil:
		ts.enter(t)
	case blocked.throttle.slowed():
		t.job.run.waiting.add(t.job, capture.CauseThrottled)
	default:
		t.job.run.waiting.add(t.job, waitsForTurn)
	}
	return blocked == nil
}

// takeIfFree gives the turn only if that needs no wait.
func (ts *turns) takeIfFree(t *turn) bool {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	for _, p := range t.places {
		if q := ts.queues[p]; q != nil && !ts.open(p, q) {
			return false
		}
	}
	ts.enter(t)
	return true
}

// note takes in how a request of the turn ended, and reports whether its address is now slowed.
func (ts *turns) note(t *turn, end hopEnd) (slowed bool) {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	q := ts.queues[t.places[0]]
	if t.job.visit == nil { // a page that stalls says nothing of the robots.txt of other hosts
		q.noteSilence(t, end)
	}
	q.noteThrottling(t, end, ts.tick)
	t.granted = time.Now() // for the next request on its connection
	return q.throttle.slowed()
}

// release ends a turn and passes its places on.
func (ts *turns) release(t *turn) {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	for _, p := range t.places {
		ts.queues[p].connected--
	}
	for _, p := range t.places {
		ts.passOn(p)
	}
}

// ShareAddresses gives this Fetcher one worker's share of each address's connections
// and pace. It may be called at any time; connections that are open run to their end.
func (f *Fetcher) ShareAddresses(workers int) {
	ts := &f.turns
	ts.mu.Lock()
	defer ts.mu.Unlock()
	before := ts.others
	if ts.others = max(workers-1, 0); ts.others < before {
		for p := range ts.queues {
			ts.passOn(p)
		}
	}
}

// hasRoom leaves a domain's limit whole, since one worker has all its listed hosts.
func (ts *turns) hasRoom(p place, q *queue) bool {
	if p.address.IsValid() {
		return p.diverted || q.connected < max(maxConnections/(1+ts.others), 1)
	}
	return q.connected < maxConnections
}

func (ts *turns) open(p place, q *queue) bool {
	return ts.hasRoom(p, q) && (!q.throttle.slowed() || !time.Now().Before(q.throttle.next))
}

// queueIfBlocked returns the queue that the turn has joined, if it had to.
func (ts *turns) queueIfBlocked(t *turn) *queue {
	for _, p := range t.places {
		if q := ts.queues[p]; q != nil && !ts.open(p, q) {
			position := len(q.waiting)
			if t.isRetry() && t.job.refusals <= promptRetries {
				position = 0
			}
			q.waiting = slices.Insert(q.waiting, position, t)
			ts.setTimer(p, q)
			return q
		}
	}
	return nil
}

func (ts *turns) enter(t *turn) {
	t.granted = time.Now()
	for _, p := range t.places {
		q := ts.queues[p]
		if q == nil {
			q = &queue{}
			ts.queues[p] = q
		}
		q.connected++
		q.throttle.next = t.granted.Add(q.throttle.interval * time.Duration(1+ts.others))
	}
}

func (ts *turns) passOn(p place) {
	q := ts.queues[p]
	if q == nil {
		return
	}
	for len(q.waiting) > 0 && ts.open(p, q) {
		next := q.waiting[0]
		q.waiting[0], q.waiting = nil, q.waiting[1:]
		if ts.queueIfBlocked(next) == nil && next.job.resume() {
			ts.enter(next)
		}
	}
	if q.connected == 0 && len(q.waiting) == 0 && (q.lastTrouble.IsZero() || time.Since(q.lastTrouble) >= troubleTicks*ts.tick) {
		delete(ts.queues, p)
	} else {
		ts.setTimer(p, q)
	}
}

// setTimer has passOn called when there is no release to wait for: at a slowed
// address's next turn, or when an idle one is to be forgotten.
func (ts *turns) setTimer(p place, q *queue) {
	var due time.Time
	switch {
	case len(q.waiting) > 0 && ts.hasRoom(p, q):
		due = q.throttle.next
	case len(q.waiting) == 0 && q.connected == 0:
		due = q.lastTrouble.Add(troubleTicks * ts.tick)
	default:
		return
	}
	if q.timer != nil {
		q.timer.Stop()
	}
	q.timer = time.AfterFunc(time.Until(due), func() {
		ts.mu.Lock()
		defer ts.mu.Unlock()
		ts.passOn(p)
	})
}
