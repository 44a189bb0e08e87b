package fetch

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"time"
)

const (
	// manySites that fail alike, while none succeeds, point to the crawler's side. Fewer are taken at their word.
	manySites = 10
	// manyAddresses are more than one parked or closed service is tried at.
	manyAddresses = maxAddresses + 1
)

// suspicion is an outage that cannot be told from a list of sites that all fail
// in one way. Options.AcceptFailures overrules it.
type suspicion struct {
	text      string
	fromStart bool // nothing has worked yet, so it is not waited out
}

func (s *suspicion) Error() string { return s.text }

// outageError adds to the cause of an outage what the operator may not know.
func outageError(cause error, waited time.Duration) error {
	var advice string
	for _, name := range []string{"HTTPS_PROXY", "https_proxy", "HTTP_PROXY", "http_proxy", "ALL_PROXY", "all_proxy"} {
		if os.Getenv(name) != "" { // its value may hold a password
			advice = fmt.Sprintf(". %s is set, but no proxy is used: the crawler needs a direct connection", name)
			break
		}
	}
	if _, ok := errors.AsType[*suspicion](cause); ok {
		advice += ". If the fault really is the sites' own, add --accept-failures to `crawl resume` or `crawl retry`"
	}
	return fmt.Errorf("%w: %w; waited %s%s", ErrOutage, cause, waited.Round(time.Second), advice)
}

// undecided reports whether origins are still to be heard from that could show
// whose failure it is. A list may well begin with a long run of bad sites.
func (f *Fetcher) undecided() bool {
	return f.admitting.Load() > 0 && !f.waiting.full() || len(f.slots) > 0 || f.waiting.counts()[waitsForTurn] > 0
}

// judge gives the verdict when no site is known to have succeeded. A check must
// find out undecided before it reads the evidence, or it could miss the last of it.
func judge(undecided, many bool, text string) (health, error) {
	var cause error
	if many {
		cause = &suspicion{text: text, fromStart: true}
	}
	switch {
	case undecided:
		return unknown, cause
	case many:
		return down, cause
	}
	return working, nil
}

// distinct counts different values, up to maxSilentAddresses.
type distinct map[string]bool

func (d *distinct) add(value string) {
	if *d == nil {
		*d = distinct{}
	}
	if len(*d) < maxSilentAddresses {
		(*d)[value] = true
	}
}

// siteOf counts a host and its fallback as one.
func siteOf(host string) string { return strings.TrimPrefix(host, "www.") }

// successes are the latest of some kind, kept so that a check can repeat one.
type successes[T any] struct {
	mu     sync.Mutex
	keys   []string
	latest []T
	began  time.Time // when the last to begin did; zero if all were before this Fetcher's time
}

// add replaces an earlier success with the same key.
func (s *successes[T]) add(key string, value T, began time.Time) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if began.After(s.began) {
		s.began = began
	}
	if i := slices.Index(s.keys, key); i >= 0 {
		s.latest[i] = value
		return
	}
	first := max(0, len(s.keys)+1-KnownPeers)
	s.keys, s.latest = append(s.keys[first:], key), append(s.latest[first:], value)
}

func (s *successes[T]) list() []T {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.latest)
}

// since goes by when a success began: one that was under way says nothing of a firewall that has come up meanwhile.
func (s *successes[T]) since(moment time.Time) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.began.After(moment)
}

// ever leaves out those that were only remembered.
func (s *successes[T]) ever() bool { return s.since(time.Time{}) }
