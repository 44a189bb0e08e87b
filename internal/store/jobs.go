package store

import (
	"context"
	"log/slog"
	"slices"

	"github.com/jackc/pgx/v5"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"
)

// Job names the queued crawl that a River job is for. The id tells it from a later one of the same name.
// A job only says what to look at: the store knows what is left to do, so a job that runs twice does no harm.
type Job struct {
	CrawlID int32  `json:"crawl_id"`
	Name    string `json:"crawl"`
}

// BatchJob is the job of fetching and analyzing a span of a crawl's list.
type BatchJob struct {
	Job
	First int64 `json:"first"`
	Last  int64 `json:"last"`
}

// ConclusionJob is the job of totalling a crawl whose batches are done.
type ConclusionJob struct{ Job }

// Kind names the job, and the queue that it waits in.
func (BatchJob) Kind() string { return "batch" }

// Kind names the job, and the queue that it waits in.
func (ConclusionJob) Kind() string { return "conclusion" }

// BatchesAtOnce is how many batches a worker has with origins that it has not begun.
const BatchesAtOnce = 16

// A job that was given up would leave its crawl unfinished for ever. At one
// attempt a minute, this is a week.
const maxAttempts = 10_000

func inserter() (*river.Client[pgx.Tx], error) {
	return river.NewClient(riverpgxv5.New(nil), &river.Config{MaxAttempts: maxAttempts, Logger: slog.New(slog.DiscardHandler)})
}

// addBatches enqueues batches when tx commits.
func addBatches(ctx context.Context, tx pgx.Tx, batches []BatchJob) error {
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

// addConclusion enqueues a conclusion when tx commits, unless the crawl has one.
func addConclusion(ctx context.Context, tx pgx.Tx, job ConclusionJob) error {
	client, err := inserter()
	if err != nil {
		return err
	}
	_, err = client.InsertTx(ctx, tx, job, &river.InsertOpts{Queue: job.Kind(), UniqueOpts: river.UniqueOpts{ByArgs: true}})
	return err
}
