// Package fetch asks origins for /robots.txt over the network, politely and
// within fixed limits, and then for any other documents that it allows (visit.go).
//
// A failure is delivered only once it is shown to be the site's. It sets its job
// aside until a monitor has found how others fared at the time (monitor.go), is
// weighed by that (job.go), and is retried until the weights come to proof. One
// NXDOMAIN, refused connection or untrusted certificate is proof while other
// names resolve, connections are accepted and certificates verify. SERVFAIL,
// REFUSED, silence, a lost connection, 429, and 503 with Retry-After take several.
// Meanwhile the resolver (resolver_pace.go) or the address (throttle.go) is asked
// more slowly, the address only for as long as that helps (trial.go).
package fetch

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"sync"
	"sync/atomic"
	"time"

	"github.com/robotscensus/robotscensus/internal/capture"
	"github.com/robotscensus/robotscensus/internal/document"
)

// What a zero Concurrency and Patience stand for.
const (
	DefaultConcurrency = 256
	DefaultPatience    = 10 * time.Minute
)

// ErrOutage marks trouble on the crawler's side: its network, a firewall, its
// resolver or its file descriptors. The origins that it touched are not delivered.
var ErrOutage = errors.New("this machine cannot crawl")

// Options say how origins are asked. The zero value has the defaults.
// They are stored with a crawl, so they hold contents and no file names.
type Options struct {
	Concurrency  int           `json:"concurrency"`             // requests at once
	Timeout      time.Duration `json:"timeout"`                 // for one origin: DNS, redirects and body
	UserAgent    string        `json:"user_agent,omitempty"`    // in place of the project's own
	Contact      string        `json:"contact,omitempty"`       // the operator's URL or address, for the user agent
	Fallback     []string      `json:"fallback,omitempty"`      // "www" and "http": what to try when a bare host name fails
	ConnectTo    []string      `json:"connect_to,omitempty"`    // HOST1:PORT1:HOST2:PORT2, as in curl
	Exclude      []string      `json:"exclude,omitempty"`       // domains (with their subdomains) and networks never to ask
	CACert       string        `json:"cacert,omitempty"`        // PEM, trusted beside the system's authorities
	AllowPrivate bool          `json:"allow_private,omitempty"` // ask loopback and private addresses too
	Resolver     string        `json:"resolver,omitempty"`      // the address of a DNS server, in place of the system's
	Patience     time.Duration `json:"patience,omitempty"`      // how long an outage is waited out; negative for not at all

	Also        []string `json:"also,omitempty"`         // kinds of document to ask for beside robots.txt, or "all"
	MaxSitemaps int      `json:"max_sitemaps,omitempty"` // files read for one origin
	MaxPages    int      `json:"max_pages,omitempty"`    // kept of those that they list

	// AcceptFailures blames the sites when all fail in a way that a firewall or the resolver could also cause.
	AcceptFailures bool `json:"accept_failures,omitempty"`
}

// Plan is nil if only robots.txt is asked for.
func (o Options) Plan() (*document.Plan, error) {
	return document.NewPlan(o.Also, o.MaxSitemaps, o.MaxPages)
}

// Target is one origin to ask.
type Target struct {
	Origin string
	Bare   bool  // listed as a host name alone, so fallbacks apply
	ID     int64 // the caller's

	// Robots is set if the origin has been asked, and only the pending documents of Progress are left.
	Robots   *capture.Capture
	Progress document.Progress
}

// Result is a step in asking a target. It is the last if no document is pending.
type Result struct {
	Robots    *capture.Capture // only in the step that got it
	Documents document.Progress
}

// Then gives two steps as one.
func (r Result) Then(next Result) Result {
	return Result{cmp.Or(r.Robots, next.Robots), r.Documents.Then(next.Documents)}
}

type dialFunc func(ctx context.Context, network, address string) (net.Conn, error)

// Fetcher holds the limits that all its runs share.
type Fetcher struct {
	tick           time.Duration // the unit of every wait that does not follow from the timeout; a second, but in tests
	timeout        time.Duration
	patience       time.Duration
	longestWait    time.Duration // for a Retry-After
	firstFetch     sync.Once     // shortens both, while other calls of Fetch wait
	requestTail    string
	fallbacks      fallbacks
	diversions     []diversion
	exclusions     exclusions
	allowPrivate   bool
	acceptFailures bool
	tls            *tls.Config
	trustsNobody   bool
	chains         verifiedChains
	issuers        issuers
	plan           *document.Plan
	delays         crawlDelays

	dial     dialFunc
	hasIPv6  func() bool
	resolver *resolver
	slots    chan struct{}
	idle     chan *job // to goroutines that have none
	turns    turns
	waiting  waitingJobs

	network      network
	certificates certificateEvidence
	admitting    atomic.Int32 // runs that are reading their targets
	hadAnswer    atomic.Bool
	delivered    atomic.Int64
	lastRecovery atomic.Pointer[time.Time] // when a throttled origin was last answered
	monitorsLock sync.Mutex
	monitors     *monitors // nil without a run
}

// New checks the options. It touches no network.
func New(o Options) (*Fetcher, error) { return newWithTick(o, time.Second) }

func newWithTick(o Options, tick time.Duration) (*Fetcher, error) {
	if o.Concurrency < 0 {
		return nil, fmt.Errorf("--concurrency must be at least 1, not %d", o.Concurrency)
	}
	if o.Timeout < 0 {
		return nil, fmt.Errorf("--timeout must be more than zero, not %s", o.Timeout)
	}
	f := &Fetcher{
		timeout:        cmp.Or(o.Timeout, capture.DefaultTimeout),
		tick:           tick,
		patience:       cmp.Or(o.Patience, DefaultPatience),
		longestWait:    longestRetryAfter * tick,
		allowPrivate:   o.AllowPrivate,
		issuers:        issuers{downloads: map[string]*download{}, answers: map[string]*issuerAnswer{}},
		delays:         crawlDelays{next: map[string]time.Time{}},
		idle:           make(chan *job),
		turns:          turns{tick: tick, queues: map[place]*queue{}},
		waiting:        waitingJobs{jobs: map[*run]map[*job]struct{}{}},
		dial:           (&net.Dialer{KeepAlive: -1}).DialContext,
		slots:          make(chan struct{}, cmp.Or(o.Concurrency, DefaultConcurrency)),
		acceptFailures: o.AcceptFailures,
		hasIPv6:        hasGlobalIPv6Address,
	}
	var err error
	if f.requestTail, err = requestTail(o.UserAgent, o.Contact); err != nil {
		return nil, err
	}
	if f.plan, err = o.Plan(); err != nil {
		return nil, err
	}
	if f.fallbacks, err = parseFallbacks(o.Fallback); err != nil {
		return nil, err
	}
	if f.diversions, err = parseDiversions(o.ConnectTo); err != nil {
		return nil, err
	}
	if f.exclusions, err = parseExclusions(o.Exclude); err != nil {
		return nil, err
	}
	if f.resolver, err = newResolver(o.Resolver, f.timeout, tick); err != nil {
		return nil, err
	}
	if f.tls, f.trustsNobody, err = newTLSConfig(o.CACert); err != nil {
		return nil, err
	}
	return f, nil
}

// LimitPatience lowers the patience, if it is above this. Call it before any run.
func (f *Fetcher) LimitPatience(limit time.Duration) { f.patience = min(f.patience, limit) }

// Fetch asks one origin as Run would, but for someone who is waiting: from now
// on the Fetcher waits out no outage, and no Retry-After of more than a moment.
func (f *Fetcher) Fetch(ctx context.Context, target Target) (whole Result, err error) {
	f.firstFetch.Do(func() { f.patience, f.longestWait = 0, 2*f.tick })
	err = f.Run(ctx,
		func(yield func(Target, error) bool) { yield(target, nil) },
		func(_ Target, step Result) error { whole = whole.Then(step); return nil })
	return whole, err
}

// Excludes reports whether an origin is on the exclusion list by its name, and
// so would not be asked.
func (f *Fetcher) Excludes(origin string) bool {
	u, err := robotsURL(origin)
	return err == nil && f.exclusions.coverHost(u.Hostname())
}
