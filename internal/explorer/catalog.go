package explorer

import (
	"context"
	"net/url"
	"slices"

	"github.com/robotscensus/robotscensus/engine"
	"github.com/robotscensus/robotscensus/internal/store"
)

// catalog is the crawls, crawlers and labels that a reader can choose from.
type catalog struct {
	crawls   []listedCrawl // by date
	agents   []engine.Agent
	labels   []string
	revision store.Revision
}

// listedCrawl is a crawl, and whether it has figures.
type listedCrawl struct {
	store.Crawl
	complete bool // its analysis covers every fetch
	// OtherAgents says that the known crawlers have changed since it was analyzed.
	OtherAgents bool
}

func (e *explorer) catalog(ctx context.Context) (c catalog, err error) {
	if c.agents, err = e.Store.Agents(ctx); err != nil {
		return c, err
	}
	if c.labels, err = e.Store.LabelNames(ctx); err != nil {
		return c, err
	}
	if c.revision, err = e.Store.Revision(ctx); err != nil {
		return c, err
	}
	agentsHash := store.AgentsHash(c.agents)
	crawls, err := e.Store.Crawls(ctx)
	if err != nil {
		return c, err
	}
	states, err := e.Store.AnalysisStates(ctx)
	for _, crawl := range crawls {
		if at := slices.IndexFunc(states, func(s store.AnalysisState) bool { return s.Crawl == crawl.Name }); at >= 0 {
			c.crawls = append(c.crawls, listedCrawl{crawl, states[at].Complete, !crawl.OwnAgents && states[at].AgentsHash != agentsHash})
		}
	}
	slices.SortStableFunc(c.crawls, func(a, b listedCrawl) int { return a.StartedAt.Compare(b.StartedAt) })
	return c, err
}

func (c catalog) crawl(name string) (listedCrawl, error) {
	if at := slices.IndexFunc(c.crawls, func(crawl listedCrawl) bool { return crawl.Name == name }); at >= 0 {
		return c.crawls[at], nil
	}
	return listedCrawl{}, notFound("No crawl is named “%.100s”. It may have been removed.", name)
}

// Unready says why the crawl has no figures, or is empty if it has.
func (c listedCrawl) Unready() string {
	switch {
	case c.AnalyzerVersion == 0:
		return "not analyzed yet"
	case c.AnalyzerVersion < engine.Version:
		return "analyzed by an earlier release"
	case c.NeedsUpgrade():
		return "analyzed by a later release"
	case !c.complete:
		return "changed since it was analyzed"
	}
	return ""
}

// NeedsUpgrade reports whether only a later release can read the analysis.
func (c listedCrawl) NeedsUpgrade() bool { return c.AnalyzerVersion > engine.Version }

// Answered is how many origins have their fetch.
func (c listedCrawl) Answered() int64 { return c.Asked - c.Pending }

// Path is that of the crawl's page.
func (c listedCrawl) Path() string { return crawlPath(c.Name) }

func crawlPath(name string) string { return "/crawls/" + url.PathEscape(name) }

// quickOrigins is how many origins can be counted while a reader waits.
const quickOrigins = 50_000

func areSmall(crawls ...listedCrawl) bool {
	var origins int64
	for _, crawl := range crawls {
		origins += crawl.Asked
	}
	return origins <= quickOrigins
}
