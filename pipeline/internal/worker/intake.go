package worker

import (
	"context"
	"sync"

	"github.com/riverqueue/river/riverdriver"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"

	"github.com/robotscensus/robotscensus/internal/store"
)

// intake limits the batches that a worker takes by how many still have origins
// to begin. River can only limit those that run, and a batch runs on until its
// one silent host has timed out twice.
type intake struct {
	mu       sync.Mutex
	notBegun map[int64]bool // by job
}

func (in *intake) room() int {
	in.mu.Lock()
	defer in.mu.Unlock()
	return store.BatchesAtOnce - len(in.notBegun)
}

func (in *intake) taken(job int64) {
	in.mu.Lock()
	defer in.mu.Unlock()
	in.notBegun[job] = true
}

func (in *intake) begun(job int64) {
	in.mu.Lock()
	defer in.mu.Unlock()
	delete(in.notBegun, job)
}

// limitedDriver is River's driver, but that it locks no more batches than the intake has room for.
type limitedDriver struct {
	*riverpgxv5.Driver
	intake *intake
}

func (d limitedDriver) GetExecutor() riverdriver.Executor {
	return limitedExecutor{d.Driver.GetExecutor(), d.intake}
}

type limitedExecutor struct {
	riverdriver.Executor
	intake *intake
}

func (e limitedExecutor) JobGetAvailable(ctx context.Context, params *riverdriver.JobGetAvailableParams) (*riverdriver.JobGetAvailableResult, error) {
	if params.Queue != (store.BatchJob{}).Kind() {
		return e.Executor.JobGetAvailable(ctx, params)
	}
	if params.MaxToLock = min(params.MaxToLock, e.intake.room()); params.MaxToLock <= 0 {
		return &riverdriver.JobGetAvailableResult{}, nil
	}
	result, err := e.Executor.JobGetAvailable(ctx, params)
	if err == nil {
		for _, job := range result.Jobs {
			e.intake.taken(job.ID)
		}
	}
	return result, err
}
