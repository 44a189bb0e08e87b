package pipeline

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"

	"github.com/robotscensus/robotscensus/pipeline/internal/edition"
	"github.com/robotscensus/robotscensus/pipeline/internal/report"

	"github.com/robotscensus/robotscensus/pipeline/internal/store"
)

// ChangesOptions describe a comparison of two crawls.
type ChangesOptions struct {
	// Out is the folder to write in. The default is reports/changes-OLD-to-NEW.
	Out string
	// ByHost pairs hosts rather than origins, so that http meets https.
	ByHost bool
	// Agents are the crawlers whose origins are listed. The default is the three that changed most.
	Agents []string
}

// Changes is what changed between two crawls.
type Changes struct {
	Old, New Crawl
	Dir      string
	// Headline says in a few sentences what was compared and what was not.
	Headline []string
	// Agents has every known crawler: those asked for, then the most changed.
	Agents []AgentChange
	// Origins has each origin that began or stopped blocking one of the listed crawlers: see ChangesOptions.Agents.
	Origins []BlockChange
}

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

// Changes compares the origins that gave a file in both crawls, and accounts
// for the others. It analyzes the crawls if need be, and writes changes.md,
// changes.html and the full lists as CSV.
func (c *Census) Changes(ctx context.Context, oldName, newName string, options ChangesOptions) (Changes, error) {
	if _, err := c.findCrawls(ctx, []string{oldName, newName}); err != nil {
		return Changes{}, err
	}
	agents, _, err := c.findAgents(ctx, options.Agents)
	if err != nil {
		return Changes{}, err
	}
	comparison := store.Comparison{Old: oldName, New: newName, PairBy: "origin"}
	if options.ByHost {
		comparison.PairBy = "host"
	}
	crawls, snapshot, err := c.snapshotAfter(ctx, func() error { return c.proveEdits(ctx, comparison) }, oldName, newName)
	if err != nil {
		return Changes{}, err
	}
	defer snapshot.Close()
	compared, err := report.Compare(ctx, snapshot, comparison, crawls[0], crawls[1], agents)
	if err != nil {
		return Changes{}, err
	}
	changes := Changes{Old: describe(crawls[0]), New: describe(crawls[1])}
	changes.Dir = cmp.Or(options.Out, filepath.Join("reports", fmt.Sprintf("changes-%s-to-%s", oldName, newName)))
	for _, sentence := range compared.Headline() {
		changes.Headline = append(changes.Headline, sentence.String())
	}
	for _, a := range compared.Crawlers {
		changes.Agents = append(changes.Agents, AgentChange{
			Agent: a.Token, Name: a.Name, BlockedBefore: a.BlockedBefore, BlockedNow: a.BlockedNow,
			Began: a.Began, BeganNamed: a.BeganNamed, Stopped: a.Stopped, Narrowed: a.Narrowed, Widened: a.Widened,
		})
	}
	for _, origin := range compared.Origins {
		changes.Origins = append(changes.Origins, BlockChange(origin))
	}
	return changes, edition.Publish(ctx, changes.Dir, "changes-manifest.json", Version(), func(e *edition.Edition) error {
		e.AddCrawls(crawls...)
		for name, list := range map[string]store.ChangeList{
			"changes.csv": store.ListChanges, "finding-changes.csv": store.ListFindingChanges, "pairs.csv": store.ListPairs,
		} {
			if err := snapshot.ChangeRows(ctx, comparison, list, intoCSV(ctx, e, name)); err != nil {
				return err
			}
		}
		return e.AddDocument("changes", compared.Document())
	})
}
