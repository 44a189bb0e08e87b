package pipeline

import (
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/robotscensus/robotscensus/engine"
	"github.com/robotscensus/robotscensus/internal/export"
	"github.com/robotscensus/robotscensus/internal/query"
	"github.com/robotscensus/robotscensus/internal/reportfolder"
	"github.com/robotscensus/robotscensus/internal/store"
)

// This file holds what the reports on several crawls share.

// findAgents gives each of the crawlers once, whether it is among those known for the crawls or not.
// "*" stands for those that a file does not name.
func (c *Census) findAgents(ctx context.Context, names []string, crawls ...string) (found, known []engine.Agent, err error) {
	if known, err = c.store.Agents(ctx, crawls...); err != nil {
		return nil, nil, err
	}
	for _, name := range names {
		agent, err := query.Crawler(known, name)
		if err != nil && agent.Token != "*" {
			return nil, nil, err
		}
		found = query.WithAgent(found, agent)
	}
	return found, known, nil
}

// refuseUnknown takes a crawler that is neither known nor named by some file for a typing mistake.
func refuseUnknown(asked, known []engine.Agent, named func(token string) bool) error {
	for _, agent := range asked {
		if !slices.Contains(known, agent) && !named(agent.Token) {
			return fmt.Errorf("%q is no known crawler: `report sql 'TABLE agents'` lists them, and `analyze --agents FILE` adds more", agent.Name)
		}
	}
	return nil
}

// findCrawls fails on an unknown name before any crawl is analyzed.
func (c *Census) findCrawls(ctx context.Context, names []string) ([]store.Crawl, error) {
	crawls := make([]store.Crawl, len(names))
	for i, name := range names {
		if name == "" {
			return nil, fmt.Errorf("%w: the name is empty", ErrNoCrawl)
		}
		stored, err := c.store.Crawl(ctx, name)
		if err != nil {
			return nil, err
		}
		crawls[i] = stored
	}
	return crawls, nil
}

// intoCSV returns a function that streams a query's rows into a file of the report.
func intoCSV(ctx context.Context, folder *reportfolder.Contents, name string) func(*store.Query) error {
	return func(rows *store.Query) error {
		return folder.AddFile(name, func(w io.Writer) error { return export.CSV(ctx, w, rows, false) })
	}
}

func addRecords(folder *reportfolder.Contents, name string, records [][]string) error {
	return folder.AddFile(name, func(w io.Writer) error { return export.CSVRecords(w, records) })
}
