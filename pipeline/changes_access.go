package pipeline

import (
	"cmp"
	"context"
	"slices"

	"github.com/robotscensus/robotscensus/pipeline/internal/figures"
	"github.com/robotscensus/robotscensus/pipeline/internal/store"
)

// AgentChange counts, for one crawler, origins that gave a file in both crawls.
type AgentChange struct {
	Agent string // its token
	Name  string
	// BlockedBefore and BlockedNow are how many block it in the old crawl and in the new.
	BlockedBefore, BlockedNow int64
	// Began and Stopped blocking it. BeganNamed is those that began to do so by name.
	Began, BeganNamed, Stopped int64
	// Narrowed went from open to partial, and Widened from partial to open.
	Narrowed, Widened int64
}

// BlockChange is an origin that began or stopped blocking a crawler. Its fields
// are those of the SQL function changes.
type BlockChange struct{ Agent, Origin, OldClass, NewClass, OldVia, NewVia string }

// addAccess fills in Agents and Origins. The tokens are those asked for.
func (c *Changes) addAccess(ctx context.Context, snapshot *store.Snapshot, comparison store.Comparison, tokens []string) error {
	crawlers, err := snapshot.CrawlerChanges(ctx, comparison)
	if err != nil {
		return err
	}
	slices.SortStableFunc(crawlers, func(a, b store.CrawlerChange) int {
		return cmp.Or(figures.ByPlace(tokens, a.Token, b.Token), cmp.Compare(b.Singled, a.Singled),
			cmp.Compare(b.Began+b.Stopped, a.Began+a.Stopped), figures.ByPlace(figures.SeriesTokens, a.Token, b.Token))
	})
	listed := tokens
	for i, a := range crawlers {
		c.Agents = append(c.Agents, AgentChange{a.Token, a.Name, a.BlockedBefore, a.BlockedNow, a.Began, a.BeganNamed, a.Stopped, a.Narrowed, a.Widened})
		if len(tokens) == 0 && i < figures.CrawlersListed {
			listed = append(listed, a.Token)
		}
	}
	origins, err := snapshot.BlockChanges(ctx, comparison, listed)
	for _, origin := range origins {
		c.Origins = append(c.Origins, BlockChange(origin))
	}
	return err
}
