// Package queue hands out the work of queued crawls, as River jobs. A job only
// says what to look at: the store knows what is left to do, so a job that runs
// twice does no harm.
package queue

import (
	"context"
	"log/slog"
	"slices"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"
	"github.com/riverqueue/river/rivermigrate"
)

// Crawl names a crawl. The id tells it from a later one of the same name.
type Crawl struct {
	CrawlID int32  `json:"crawl_id"`
	Name    string `json:"crawl"`
}

// Batch is the job of fetching and analyzing a span of a crawl's list.
type Batch struct {
	Crawl
	First int64 `json:"first"`
	Last  int64 `json:"last"`
}

// Conclusion is the job of totalling a crawl whose batches are done.
type Conclusion struct{ Crawl }

// Kind names the job, and the queue that it waits in.
func (Batch) Kind() string { return "batch" }

// Kind names the job, and the queue that it waits in.
func (Conclusion) Kind() string { return "conclusion" }

// A job that was given up would leave its crawl unfinished for ever. At one
// attempt a minute, this is a week.
const maxAttempts = 10_000

func inserter() (*river.Client[pgx.Tx], error) {
	return river.NewClient(riverpgxv5.New(nil), &river.Config{MaxAttempts: maxAttempts, Logger: slog.New(slog.DiscardHandler)})
}

// AddBatches enqueues batches when tx commits.
func AddBatches(ctx context.Context, tx pgx.Tx, batches []Batch) error {
	client, err := inserter()
	if err != nil {
		return err
	}
	for chunk := range slices.Chunk(batches, 5000) {
		jobs := make([]river.InsertManyParams, len(chunk))
		for i, batch := range chunk {
			jobs[i] = river.InsertManyParams{Args: batch, InsertOpts: &river.InsertOpts{Queue: batch.Kind()}}
		}
		if _, err := client.InsertManyFastTx(ctx, tx, jobs); err != nil {
			return err
		}
	}
	return nil
}

// AddConclusion enqueues a conclusion when tx commits, unless the crawl has one.
func AddConclusion(ctx context.Context, tx pgx.Tx, job Conclusion) error {
	client, err := inserter()
	if err != nil {
		return err
	}
	_, err = client.InsertTx(ctx, tx, job, &river.InsertOpts{Queue: job.Kind(), UniqueOpts: river.UniqueOpts{ByArgs: true}})
	return err
}

// Migrate brings River's own tables to a version. A newer River that needs a
// later one gets a new migration of ours.
func Migrate(ctx context.Context, pool *pgxpool.Pool, version int) error {
	migrator, err := rivermigrate.New(riverpgxv5.New(pool), &rivermigrate.Config{Logger: slog.New(slog.DiscardHandler)})
	if err != nil {
		return err
	}
	done, err := migrator.ExistingVersions(ctx)
	if err != nil || len(done) >= version {
		return err
	}
	_, err = migrator.Migrate(ctx, rivermigrate.DirectionUp, &rivermigrate.MigrateOpts{TargetVersion: version})
	return err
}
