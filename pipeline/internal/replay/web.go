// Package replay serves saved bodies, or a sample web, on loopback, so that the
// real fetcher can crawl with no network.
package replay

import (
	"errors"
	"io"
	"iter"
	"slices"
	"time"

	"github.com/robotscensus/robotscensus/internal/fetch"
	"github.com/robotscensus/robotscensus/seeds"
)

// Web is a set of origins that are being served.
type Web struct {
	seeds     []seeds.Seed
	connectTo []string
	caCert    string
	resolver  string
	timeout   time.Duration // zero leaves the caller's, and its concurrency
	servers   []io.Closer
}

// Seeds lists the origins.
func (w *Web) Seeds() iter.Seq2[seeds.Seed, error] {
	return func(yield func(seeds.Seed, error) bool) {
		for _, seed := range w.seeds {
			if !yield(seed, nil) {
				return
			}
		}
	}
}

// Options returns o changed so that every connection and lookup stays in this web.
func (w *Web) Options(o fetch.Options) fetch.Options {
	o.ConnectTo, o.CACert, o.Resolver, o.AllowPrivate = w.connectTo, w.caCert, w.resolver, false
	if w.timeout != 0 {
		o.Timeout, o.Concurrency = w.timeout, sampleConcurrency
		o.Exclude = append(slices.Clone(o.Exclude), optedOutHost)
	}
	return o
}

// Close stops serving.
func (w *Web) Close() error {
	var errs []error
	for _, server := range w.servers {
		errs = append(errs, server.Close())
	}
	w.servers = nil
	return errors.Join(errs...)
}
