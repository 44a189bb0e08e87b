package pipeline

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"os"
	"slices"
	"sync"
	"time"

	"github.com/robotscensus/robotscensus/internal/sample"
	"github.com/robotscensus/robotscensus/internal/store"
	"github.com/robotscensus/robotscensus/pipeline/internal/worker"
	"github.com/robotscensus/robotscensus/seeds"
)

// Enqueue stores a crawl for workers to fetch and analyze, and returns at once.
func (c *Census) Enqueue(ctx context.Context, list iter.Seq2[seeds.Seed, error], options CrawlOptions) (store.Crawl, error) {
	return c.create(ctx, store.NewCrawl{Name: store.DatedName("crawl"), Source: store.SourceNetwork, Queued: true}, list, options)
}

// AddSchedule stores a list and its options under options.Name. The cron
// expression has five fields, or is one such as "@daily" or "@every 6h". It is
// read in UTC unless it starts with a zone, as in "CRON_TZ=Europe/Paris 0 3 * * 1".
func (c *Census) AddSchedule(ctx context.Context, cronExpression string, list iter.Seq2[seeds.Seed, error], options CrawlOptions) (store.Schedule, error) {
	if err := store.CheckSpelling("schedule", options.Name); err != nil {
		return store.Schedule{}, err
	}
	times, err := worker.ParseCron(cronExpression)
	if err != nil {
		return store.Schedule{}, err
	}
	schedule := store.Schedule{Name: options.Name, Cron: cronExpression, NextRun: times.Next(time.Now().UTC()), List: options.List}
	if schedule.Options, err = encodeOptions(options.Fetch); err != nil {
		return store.Schedule{}, err
	}
	if options.Sample == nil {
		return c.store.AddSchedule(ctx, schedule, list, nil)
	}
	whole, err := sample.Read(list, options.Sample)
	if err != nil {
		return store.Schedule{}, err
	}
	defer whole.Close()
	schedule.Sample = whole.Design
	return c.store.AddSchedule(ctx, schedule, whole.Rows(), whole)
}

// WorkOptions describe a worker. The zero value has the defaults, and [worker.Options] has the fields.
type WorkOptions = worker.Options

// Work fetches and analyzes queued crawls and starts scheduled ones, beside any
// number of other workers, until ctx ends. It then stores what has arrived,
// hands back its jobs and returns nil. It outlasts a loss of its database or network.
func (c *Census) Work(ctx context.Context, options WorkOptions) error {
	quiet := *c
	quiet.progress = func(Progress) {} // many jobs run at once, and the log tells of each
	publishRun, err := quiet.publisherOf(options)
	if err != nil {
		return err
	}
	return worker.Run(ctx, worker.Stages{
		Store: c.store, Server: c.server, Version: Version(), Explain: c.Explain,
		Fetcher: c.fetcherOf, Fetch: c.fetchAndStore, Report: quiet.reportRun, Publish: publishRun,
		AnalyzeBodies: func(ctx context.Context, crawl store.Crawl, keys []string) (int64, error) {
			var analysis Analysis
			err := quiet.auditBodies(ctx, crawl, keys, &analysis)
			return analysis.Bodies, err
		},
		Analyze: func(ctx context.Context, name string) (int64, error) {
			analysis, err := quiet.Analyze(ctx, name)
			return analysis.Bodies, err
		},
	}, options)
}

// publisherOf gives nil for a worker that has no site, and refuses at once what no run could publish.
func (c *Census) publisherOf(work WorkOptions) (func(context.Context, store.Crawl) error, error) {
	options := PublishOptions{Out: work.Publish, Title: work.Title, Author: work.Author, License: work.License}
	if options.Out == "" && options.Title+options.Author+options.License != "" {
		return nil, errors.New("--title, --author and --license are those of a site, so they need --publish DIR")
	} else if options.Out == "" {
		return nil, nil
	}
	if err := options.check(); err != nil {
		return nil, err
	}
	if err := os.MkdirAll(options.Out, 0o777); err != nil {
		return nil, fmt.Errorf("--publish: %w", err)
	}
	var oneAtATime sync.Mutex // a run that waited for the folder would hold an old series, and a connection
	return func(ctx context.Context, run store.Crawl) error {
		oneAtATime.Lock()
		defer oneAtATime.Unlock()
		if err := c.publishRun(ctx, run, options); err != nil {
			return fmt.Errorf("`report publish --out %s`: %w", options.Out, err)
		}
		return nil
	}, nil
}

// reportRun reports on a scheduled run, and compares it with the one before it, if there is one.
func (c *Census) reportRun(ctx context.Context, run store.Crawl, out string) error {
	if _, err := c.Report(ctx, ReportOptions{Crawl: run.Name, Out: out}); err != nil {
		return fmt.Errorf("`report --crawl %s --out %s`: %w", run.Name, out, err)
	}
	crawls, err := c.store.Crawls(ctx)
	for _, earlier := range slices.Backward(crawls) {
		if earlier.Schedule == run.Schedule && earlier.ID < run.ID && !earlier.Empty() {
			_, err = c.Changes(ctx, earlier.Name, run.Name, ChangesOptions{Out: out})
			break
		}
	}
	return err
}
