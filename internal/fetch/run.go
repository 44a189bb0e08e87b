package fetch

import (
	"context"
	"errors"
	"iter"
	"sync"
	"sync/atomic"
	"time"

	"github.com/robotscensus/robotscensus/internal/capture"
	"github.com/robotscensus/robotscensus/internal/document"
)

var errFinished = errors.New("every target is delivered")

// run is one call of Run. A job holds a slot and a goroutine only while it
// uses the network or is being delivered.
type run struct {
	*Fetcher
	ctx      context.Context
	stop     context.CancelCauseFunc
	deliver  func(Target, Result) error
	monitors *monitors

	unfinished atomic.Int64 // jobs not yet delivered, and one more while targets are being read
	resumed    jobQueue
	busy       sync.WaitGroup // the steps in progress, and what starts them
}

// Run asks every target and delivers its results in order, from many goroutines
// at once. A call of deliver holds one of the concurrency slots, so a slow store
// slows the crawl and fills no memory.
//
// Run stops early with the first error of targets or deliver, with the cause of
// ctx's end, or with ErrOutage, in a StopError. Whatever it did not deliver is still to be asked.
func (f *Fetcher) Run(ctx context.Context, targets iter.Seq2[Target, error], deliver func(Target, Result) error) error {
	r := &run{Fetcher: f, deliver: deliver, monitors: f.joinMonitors()}
	defer f.leaveMonitors()
	r.ctx, r.stop = context.WithCancelCause(ctx)
	defer context.AfterFunc(r.monitors.ctx, func() { r.stop(context.Cause(r.monitors.ctx)) })()
	r.resumed.filled = make(chan struct{}, 1)
	r.unfinished.Store(1)
	r.busy.Go(r.dispatchResumed)

	r.admit(targets)
	r.finishOne()
	r.busy.Wait()
	for _, j := range r.resumed.close() {
		r.abandon(j)
	}
	left := f.waiting.forget(r)
	if err := context.Cause(r.ctx); !errors.Is(err, errFinished) {
		return r.stopped(err, left)
	}
	return nil
}

func (r *run) admit(targets iter.Seq2[Target, error]) {
	r.admitting.Add(1)
	defer r.admitting.Add(-1)
	for target, err := range targets {
		if err != nil {
			r.stop(err)
		}
		for r.waiting.full() && sleep(r.ctx, r.tick/100) {
		}
		if r.ctx.Err() != nil {
			return
		}
		r.unfinished.Add(1)
		j := &job{run: r, target: target, asking: asking{origin: target.Origin}}
		if robots := target.Robots; robots != nil {
			j.target.Robots, j.target.Progress = nil, document.Progress{}
			j.beginVisit(r.plan.Resume(robots, target.Progress), robots)
		}
		r.dispatch(j)
	}
}

func (r *run) finishOne() {
	if r.unfinished.Add(-1) == 0 {
		r.stop(errFinished)
	}
}

func (r *run) dispatchResumed() {
	for {
		select {
		case <-r.resumed.filled:
			for _, j := range r.resumed.drain() {
				r.dispatch(j)
			}
		case <-r.ctx.Done():
			return
		}
	}
}

// dispatch waits for a slot. Goroutines are kept and serve any run, since a
// fresh one would grow its stack anew for every handshake.
func (r *run) dispatch(j *job) {
	select {
	case r.slots <- struct{}{}:
	case <-r.ctx.Done():
		r.abandon(j)
		return
	}
	r.busy.Add(1)
	select {
	case r.idle <- j:
	default:
		go r.work(j)
	}
}

func (r *run) abandon(j *job) {
	if j.request != nil && j.request.turn != nil {
		r.turns.release(j.request.turn)
	}
}

func (r *run) work(j *job) {
	for {
		owner := j.run
		owner.step(j)
		<-r.slots
		owner.busy.Done()
		select {
		case j = <-r.idle:
		case <-r.ctx.Done():
			return
		}
	}
}

// step takes a job as far as it can go without waiting.
func (r *run) step(j *job) {
	r.waiting.remove(j)
	for r.settle(j) {
		var result Result
		if j.visit != nil {
			if !j.concludeInVisit() {
				continue
			}
		} else if result.Robots = j.conclude(); result.Robots == nil {
			continue
		} else if j.download != nil {
			j.hangUp()
			r.concludeDownload(j.download, result.Robots)
			return
		} else if r.plan != nil {
			j.beginVisit(r.plan.Begin(result.Robots), result.Robots)
		}
		if r.handOver(j, result) {
			return
		}
	}
}

// settle takes a job to a request whose end stands, or returns false because it has been set aside.
func (r *run) settle(j *job) bool {
	if j.request == nil {
		j.beginAttempt()
	}
	if j.request.done {
		if q := j.request; q.unconfirmed() {
			if retryIn, proved := j.weigh(); !proved {
				r.resumeAfter(j, q.fault.cause, retryIn)
				return false
			}
		}
		return true
	}
	switch {
	case !r.advance(j):
	case r.cutShort(j.request):
		j.request = nil
		r.setAside(j, waitsForTurn) // where Run finds its retries
	case j.request.unconfirmed():
		r.check(j)
	default:
		return true
	}
	return false
}

// handOver delivers a result, and reports whether it was the job's last.
func (r *run) handOver(j *job, result Result) (last bool) {
	if j.visit != nil {
		result.Documents = j.visit.Progress()
	}
	if result.Robots != nil && result.Robots.Failure == capture.FailureDNS {
		r.hadAnswer.Store(true)
	}
	if last = len(result.Documents.Pending) == 0; last {
		j.hangUp()
	}
	r.delivered.Add(1)
	if err := r.deliver(j.target, result); err != nil {
		r.stop(err)
	}
	if last {
		r.finishOne()
	}
	return last
}

// setAside begins a job's wait.
func (r *run) setAside(j *job, cause capture.RetryCause) {
	j.hangUp()
	r.waiting.add(j, cause)
}

// cutShort reports whether a request's end is the run's, and says nothing of the site.
func (r *run) cutShort(q *request) bool {
	if q.fault != nil && q.fault.stop != nil {
		r.stop(q.fault.stop)
	}
	// A dial may notice the context's deadline before the context does.
	if deadline, ok := r.ctx.Deadline(); ok && !time.Now().Before(deadline) {
		<-r.ctx.Done()
	}
	return q.capture.Body == nil && r.ctx.Err() != nil
}

// check sets a job aside until it is known how others fared when it failed.
func (r *run) check(j *job) {
	problem := j.request.fault
	if m := r.monitors.of(j); m != nil {
		r.setAside(j, problem.cause)
		m.hold(j)
	} else {
		r.resumeAfter(j, problem.cause, r.retryDelay())
	}
}

func (r *run) resumeAfter(j *job, cause capture.RetryCause, delay time.Duration) {
	r.setAside(j, cause)
	time.AfterFunc(delay, func() { j.resume() })
}

// resume ends a job's wait. It does not block, and returns false if the run is over.
func (j *job) resume() bool { return j.run.resumed.push(j) }

// sleep reports whether the time passed before ctx ended.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}
