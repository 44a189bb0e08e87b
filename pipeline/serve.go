package pipeline

import (
	"context"
	"net"

	"github.com/robotscensus/robotscensus/internal/explorer"
	"github.com/robotscensus/robotscensus/internal/fetch"
	"github.com/robotscensus/robotscensus/internal/sections"
	"github.com/robotscensus/robotscensus/internal/store"
)

// ServeOptions configure the explorer.
type ServeOptions struct {
	// Hosts are the names that it answers to, beside localhost and IP addresses.
	Hosts []string
	// Fetch says how the checker asks a site.
	Fetch FetchOptions
}

// Serve serves the explorer's pages until the context ends, and closes the
// listener. It only reads the database, and asks nobody for a password.
func (c *Census) Serve(ctx context.Context, listener net.Listener, options ServeOptions) error {
	return explorer.Serve(ctx, listener, explorer.Config{
		Store: c.store, Version: Version(), Fetch: fetch.Options(options.Fetch), Hosts: options.Hosts, Warn: c.warn,
		LatestSeries: func(ctx context.Context) ([]store.Crawl, error) { return c.latestSeries(ctx, &sections.Series{}) },
	})
}
