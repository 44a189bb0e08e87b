package pipeline

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"iter"
	"log/slog"
	"os"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/robotscensus/robotscensus/internal/metrics"
	"github.com/robotscensus/robotscensus/internal/queue"
	"github.com/robotscensus/robotscensus/internal/store"
	"github.com/robotscensus/robotscensus/seeds"
)

// Enqueue stores a crawl for workers to fetch and analyze, and returns at once.
func (c *Census) Enqueue(ctx context.Context, list iter.Seq2[seeds.Seed, error], options CrawlOptions) (store.Crawl, error) {
	return c.create(ctx, store.NewCrawl{Name: "crawl-" + today(), Source: sourceNetwork, Queued: true}, list, options)
}

// WorkOptions describe a worker.
type WorkOptions struct {
	// Reports is the folder under which each scheduled run gets its report. The default is "reports".
	Reports string
	// MetricsAddr, if set, is the address at which Prometheus metrics are served.
	MetricsAddr string
	// Logger defaults to slog's.
	Logger *slog.Logger
}

const (
	upkeepEvery    = 500 * time.Millisecond
	logStatusEvery = 40 // upkeeps
	reconnectAfter = 3 * time.Second
)

// Work fetches and analyzes queued crawls and starts scheduled ones, beside any
// number of other workers, until ctx ends. It then stores what has arrived,
// hands back its jobs and returns nil. It outlasts a loss of its database or network.
func (c *Census) Work(ctx context.Context, options WorkOptions) error {
	quiet := *c
	quiet.progress = func(Progress) {} // many jobs run at once, and the log tells of each
	w := &worker{
		Census: &quiet, reports: cmp.Or(options.Reports, "reports"), log: cmp.Or(options.Logger, slog.Default()),
		metrics: metrics.New(), fetchers: map[int32]*sharedFetcher{},
	}
	if options.Reports != "" {
		if err := os.MkdirAll(options.Reports, 0o755); err != nil {
			return fmt.Errorf("--reports: %w", err)
		}
	}
	if options.MetricsAddr != "" {
		address, stop, err := w.metrics.Serve(options.MetricsAddr)
		if err != nil {
			return fmt.Errorf("--metrics-addr: %w", err)
		}
		defer stop()
		w.log.Info("serving metrics", "url", "http://"+address+"/metrics")
	}
	defer w.log.Info("worker stopped")
	for {
		err := w.session(ctx)
		if ctx.Err() != nil {
			return nil
		}
		w.log.Error("worker paused", "error", w.Explain(ctx, err))
		if !sleep(ctx, reconnectAfter) {
			return nil
		}
	}
}

// session works under one identity until ctx ends or the database is lost.
func (w *worker) session(ctx context.Context) error {
	if w.server != nil {
		if err := w.server.Revive(ctx); err != nil {
			return err
		}
	}
	host, _ := os.Hostname() // only to help a reader of the log
	id := fmt.Sprintf("%.50s-%d-%.8s", host, os.Getpid(), rand.Text())
	w.log.Info("worker started", "id", id, "version", Version())

	group, serving := errgroup.WithContext(ctx)
	group.Go(func() error {
		return w.store.Serve(serving, queue.Worker{
			ID: id, Logger: slog.New(warningsOnly{w.log.Handler()}), Batch: w.batch, Conclude: w.conclude,
		})
	})
	group.Go(func() error {
		for round, next := 1, true; next; round, next = round+1, sleep(serving, upkeepEvery) {
			w.noteStatus(round%logStatusEvery == 0)
			if err := w.upkeep(serving); err != nil && serving.Err() == nil {
				w.log.Warn("upkeep failed", "error", err)
			}
		}
		return nil
	})
	return group.Wait()
}

// upkeep is done by every worker, so it needs no leader.
func (w *worker) upkeep(ctx context.Context) error {
	rescued, err := w.store.Rescue(ctx)
	if err != nil {
		return err
	}
	if rescued > 0 {
		w.metrics.Rescued.Add(float64(rescued))
		w.log.Warn("took back the jobs of a dead worker", "jobs", rescued)
	}
	if err := w.store.EnqueueConclusions(ctx); err != nil {
		return err
	}
	name, err := w.store.StartDueRun(ctx, planRun)
	if name != "" {
		w.metrics.ScheduledRuns.Inc()
		w.log.Info("scheduled run started", "crawl", name)
	}
	return err
}

// sleep reports whether the time passed before ctx ended.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}

// warningsOnly keeps River's running commentary out of the log.
type warningsOnly struct{ slog.Handler }

func (h warningsOnly) Enabled(ctx context.Context, level slog.Level) bool {
	return level >= slog.LevelWarn && h.Handler.Enabled(ctx, level)
}
