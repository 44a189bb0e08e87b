package pipeline

import (
	"context"
	"fmt"
	"iter"
	"strings"
	"time"

	"github.com/robfig/cron/v3"

	"github.com/robotscensus/robotscensus/internal/store"
	"github.com/robotscensus/robotscensus/seeds"
)

// AddSchedule stores a list and its options under options.Name. The cron
// expression has five fields, or is one such as "@daily" or "@every 6h". It is
// read in UTC unless it starts with a zone, as in "CRON_TZ=Europe/Paris 0 3 * * 1".
func (c *Census) AddSchedule(ctx context.Context, cronExpression string, list iter.Seq2[seeds.Seed, error], options CrawlOptions) (store.Schedule, error) {
	if err := checkSpelling("schedule", options.Name); err != nil {
		return store.Schedule{}, err
	}
	times, err := parseCron(cronExpression)
	if err != nil {
		return store.Schedule{}, err
	}
	schedule := store.Schedule{Name: options.Name, Cron: cronExpression, NextRun: times.Next(time.Now().UTC()), List: options.List}
	if schedule.Options, err = encodeOptions(options.Fetch); err != nil {
		return store.Schedule{}, err
	}
	return c.store.AddSchedule(ctx, schedule, list)
}

func parseCron(expression string) (cron.Schedule, error) {
	spaced := strings.TrimSpace(expression)
	if !strings.Contains(spaced, " ") && strings.Contains(spaced, "TZ=") {
		spaced += " " // or the parser panics
	}
	times, err := cron.ParseStandard(spaced)
	if err != nil {
		return nil, fmt.Errorf("--cron %q: %w", expression, err)
	}
	if times.Next(time.Now()).IsZero() {
		return nil, fmt.Errorf("--cron %q: that time never comes", expression)
	}
	return times, nil
}

// planRun makes one run of all the ticks up to now, named after the last of them.
func planRun(due store.Schedule, now time.Time) (store.Run, error) {
	times, err := parseCron(due.Cron)
	if err != nil {
		return store.Run{}, err
	}
	tick := due.NextRun.UTC()
	next := times.Next(tick)
	for !next.IsZero() && !next.After(now) {
		tick, next = next, times.Next(next)
	}
	layout := "2006-01-02T1504"
	if tick.Second() != 0 {
		layout += "05"
	}
	return store.Run{NextRun: next, Crawl: store.NewCrawl{
		Name: due.Name + "-" + tick.UTC().Format(layout), Numbered: true, Source: sourceNetwork, Queued: true, Schedule: due.Name,
		List: due.List, ListSHA256: due.ListSHA256, Options: due.Options, ToolVersion: Version(),
	}}, nil
}
