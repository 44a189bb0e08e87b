package pipeline

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/robotscensus/robotscensus/engine"
	"github.com/robotscensus/robotscensus/pipeline/internal/edition"
	"github.com/robotscensus/robotscensus/pipeline/internal/figures"
	"github.com/robotscensus/robotscensus/pipeline/internal/report"
	"github.com/robotscensus/robotscensus/pipeline/internal/store"
	"github.com/robotscensus/robotscensus/reports"
)

// ChangesOptions describe a comparison of two crawls.
type ChangesOptions struct {
	// Out is the folder to write in. The default is reports/changes-OLD-to-NEW.
	Out string
	// ByHost pairs hosts rather than origins, so that http meets https.
	ByHost bool
	// Agents are the crawlers whose origins are listed. The default is the three that changed most.
	Agents []string
	// Selection goes by the labels that origins have in the new crawl. Nil is all of them.
	Selection *Selection
	// StancesOnly leaves Agents and Origins of the result empty, which saves time. The files are the same.
	StancesOnly bool
	// Force replaces whatever the folder holds; see ErrOccupied.
	Force bool
}

// Changes is what changed between two crawls.
type Changes struct {
	Old, New Crawl
	Dir      string
	// Headline says in a few sentences what was compared and what was not, and what changed.
	Headline []string
	// Stances has every known crawler: those asked for, then the most changed.
	Stances []StanceShift
	// Values has the listed crawlers for each value of Selection.By, the largest first.
	Values []StanceShift
	// Blocks has each origin that began or stopped blocking one of the listed crawlers: see ChangesOptions.Agents.
	Blocks []StanceChange
	// PathsLeftOut says that the role may not store the proofs behind path_changes, so that the report lacks them.
	PathsLeftOut bool

	// Agents and Origins are Stances and Blocks in the classes of the access view,
	// among all origins that gave a file in both crawls, whatever the Selection.
	Agents  []AgentChange
	Origins []BlockChange
}

// StanceShift counts, for one crawler, origins whose stance is known in both crawls.
type StanceShift struct {
	Agent                      string // its token
	Name                       string
	Value                      string // "all", or the value of the label; empty for origins without it
	BlockedBefore, BlockedNow  reports.WeightedShare
	Began, BeganNamed, Stopped int64
}

// StanceChange is a row of the SQL function stance_changes.
type StanceChange struct {
	Agent, Origin        string
	OldStance, NewStance engine.Stance
	OldVia, NewVia       engine.Via
}

// Changes compares the stances and the files of the origins that two crawls
// share, and accounts for the others. It analyzes the crawls if need be, stores
// what the SQL function path_changes gives, and writes changes.md, changes.html
// and the full lists as CSV.
func (c *Census) Changes(ctx context.Context, oldName, newName string, options ChangesOptions) (Changes, error) {
	crawls, err := c.findCrawls(ctx, []string{oldName, newName})
	if err != nil {
		return Changes{}, err
	}
	asked, known, err := c.findAgents(ctx, options.Agents, oldName, newName)
	if err != nil {
		return Changes{}, err
	}
	if err := refuseUnknown(asked, known, func(string) bool { return false }); err != nil {
		return Changes{}, err
	}
	comparison := figures.Comparison{Comparison: store.Comparison{Old: oldName, New: newName, PairBy: "origin"}}
	comparison.OwnAgents = crawls[0].OwnAgents && crawls[1].OwnAgents
	if options.ByHost {
		comparison.PairBy = "host"
	}
	if comparison.Selection, err = c.resolve(ctx, options.Selection, newName); err != nil {
		return Changes{}, err
	}
	target := &edition.Target{
		Dir:  cmp.Or(options.Out, filepath.Join("reports", fmt.Sprintf("changes-%s-to-%s", oldName, newName))),
		Kind: edition.Changes, Selection: comparison.Selection, Force: options.Force,
		Files: []string{"changes.md", "changes.html", "stance-moves.csv", "stance-changes.csv"},
	}
	if err := c.checkFolder(ctx, target, crawls...); err != nil {
		return Changes{}, err
	}
	crawls, snapshot, err := c.snapshotAfter(ctx, func() error {
		err := c.proveEdits(ctx, comparison.Comparison)
		if comparison.Unproved = store.MayNotWrite(err); comparison.Unproved {
			return nil
		}
		return err
	}, oldName, newName)
	if err != nil {
		return Changes{}, err
	}
	defer snapshot.Close()
	sides, err := figures.SeriesCrawls(ctx, snapshot, crawls)
	if err != nil {
		return Changes{}, err
	}

	changes := Changes{Old: describe(crawls[0]), New: describe(crawls[1]), Dir: target.Dir, PathsLeftOut: comparison.Unproved}
	if !options.StancesOnly {
		if err := changes.addAccess(ctx, snapshot, comparison.Comparison, figures.TokensOf(asked)); err != nil {
			return Changes{}, err
		}
	}
	err = target.Publish(ctx, crawls, func(e *edition.Edition) error {
		counted, err := comparison.Changes(ctx, snapshot, asked, known, func(function string, rows *store.Query) error {
			return intoCSV(ctx, e, strings.ReplaceAll(function, "_", "-")+".csv")(rows)
		})
		if err != nil {
			return err
		}
		worded := report.Changes{Changes: counted, Before: sides[0], Now: sides[1]}
		changes.addStances(worded)
		if err := addRecords(e, "stance-moves.csv", counted.MoveRecords()); err != nil {
			return err
		}
		return e.AddDocument("changes", worded.Document())
	})
	return changes, err
}

func (c *Changes) addStances(worded report.Changes) {
	c.Headline = plainSentences(worded.Headline())
	shifts := func(crawlers []figures.CrawlerChange) (shifts []StanceShift) {
		for _, crawler := range crawlers {
			before, now := worded.Blocked(crawler)
			shifts = append(shifts, StanceShift{crawler.Token, crawler.Name, crawler.Value, before, now, crawler.Began, crawler.BeganNamed, crawler.Stopped})
		}
		return shifts
	}
	c.Stances = shifts(worded.Crawlers)
	for _, crawler := range worded.Listed {
		c.Values = append(c.Values, shifts(worded.ValuesOf(crawler.Token))...)
	}
	for _, b := range worded.Blocks.Rows {
		c.Blocks = append(c.Blocks, StanceChange{b.Agent, b.Origin, b.OldStance, b.NewStance, b.OldVia, b.NewVia})
	}
}

// changesSinceLastRun compares a scheduled run with the one before it, if there is one.
func (c *Census) changesSinceLastRun(ctx context.Context, run store.Crawl, out string) error {
	crawls, err := c.store.Crawls(ctx)
	for _, earlier := range slices.Backward(crawls) {
		if earlier.Schedule == run.Schedule && earlier.ID < run.ID && !earlier.Empty() {
			_, err = c.Changes(ctx, earlier.Name, run.Name, ChangesOptions{Out: out, StancesOnly: true})
			break
		}
	}
	return err
}
