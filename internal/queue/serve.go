package queue

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"
	"github.com/riverqueue/river/rivertype"
)

const (
	// BatchesAtOnce is how many batches a worker has with origins that it has not begun.
	BatchesAtOnce = 16
	// mostBatches includes those that only wait for their last origins.
	mostBatches = 1000
)

// ErrLater puts a job back for a few seconds, without counting an attempt.
var ErrLater = errors.New("not now")

// Worker is what one process does with jobs.
type Worker struct {
	// ID is recorded on each job that it takes, so that the job can be taken back if it dies.
	ID     string
	Logger *slog.Logger
	// Batch calls begun once it has begun all its origins, which makes room for another batch.
	Batch    func(ctx context.Context, batch Batch, begun func()) error
	Conclude func(context.Context, Conclusion) error
}

// Serve works on jobs until ctx ends, and then puts back those it has not finished.
func Serve(ctx context.Context, pool *pgxpool.Pool, w Worker) error {
	workers := river.NewWorkers()
	batches := &intake{notBegun: map[int64]bool{}}
	river.AddWorker(workers, adapt(ctx, func(ctx context.Context, job *river.Job[Batch]) error {
		defer batches.begun(job.ID)
		return w.Batch(ctx, job.Args, func() { batches.begun(job.ID) })
	}))
	river.AddWorker(workers, adapt(ctx, func(ctx context.Context, job *river.Job[Conclusion]) error { return w.Conclude(ctx, job.Args) }))
	client, err := river.NewClient[pgx.Tx](limitedDriver{riverpgxv5.New(pool), batches}, &river.Config{
		ID: w.ID, Logger: w.Logger, Workers: workers, RetryPolicy: retrySoon{},
		Queues: map[string]river.QueueConfig{
			Batch{}.Kind():      {MaxWorkers: mostBatches, FetchPollInterval: 200 * time.Millisecond},
			Conclusion{}.Kind(): {MaxWorkers: 1},
		},
		// River takes a job back by its age, but one domain's batch may rightly
		// take hours. The store takes it back as soon as its worker is gone.
		JobTimeout:           -1,
		RescueStuckJobsAfter: 365 * 24 * time.Hour,
		ReindexerSchedule:    river.NeverSchedule(),
	})
	if err != nil {
		return err
	}
	if err := client.Start(ctx); err != nil {
		return err
	}
	<-client.Stopped()
	return nil
}

func adapt[T river.JobArgs](serving context.Context, do func(context.Context, *river.Job[T]) error) river.Worker[T] {
	return river.WorkFunc(func(ctx context.Context, job *river.Job[T]) error {
		switch err := do(ctx, job); {
		case err != nil && serving.Err() != nil:
			return river.JobSnooze(0)
		case errors.Is(err, ErrLater):
			return river.JobSnooze(5 * time.Second)
		default:
			return err
		}
	})
}

// retrySoon replaces River's back-off, which grows to days.
type retrySoon struct{}

func (retrySoon) NextRetry(job *rivertype.JobRow) time.Time {
	return time.Now().Add(min(time.Duration(len(job.Errors)+1)*2*time.Second, time.Minute))
}
