package pipeline

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/robotscensus/robotscensus/internal/capture"
	"github.com/robotscensus/robotscensus/internal/fetch"
	"github.com/robotscensus/robotscensus/internal/plaintext"
)

const progressEvery = 500 * time.Millisecond

// tracker tells of a stage's progress at fixed times, so that a stage that is stuck is heard of too.
type tracker struct {
	done atomic.Int64
	stop func()
}

// track tells what the fetcher is waiting for too, unless it is nil.
func (c *Census) track(progress Progress, fetcher *fetch.Fetcher) *tracker {
	t := &tracker{}
	t.done.Store(progress.Done)
	tell := func() {
		if progress.Done = t.done.Load(); fetcher != nil {
			progress.Waiting = describeStatus(fetcher.Status())
		}
		c.progress(progress)
	}
	tell()
	ctx, cancel := context.WithCancel(context.Background())
	var telling sync.WaitGroup
	telling.Go(func() {
		for sleep(ctx, progressEvery) {
			tell()
		}
		tell()
	})
	t.stop = func() { cancel(); telling.Wait() }
	return t
}

func (t *tracker) add(done int) { t.done.Add(int64(done)) }

// waits are what an origin can be set aside for.
var waits = []struct {
	cause capture.RetryCause
	text  string
}{
	{capture.CauseResolver, "for the resolver"},
	{capture.CauseThrottled, "for servers that throttle"},
	{capture.CauseConnection, "to retry a connection"},
	{fetch.WaitsForTurn, "for a turn at a shared address or domain"},
}

func describeStatus(status fetch.Status) string {
	var parts []string
	if status.Outage != "" {
		parts = append(parts, status.Outage)
	} else if status.LookupRate > 0 {
		parts = append(parts, fmt.Sprintf("lookups slowed to %s a second", plaintext.Number(int(status.LookupRate))))
	}
	if status.Asking > 0 {
		parts = append(parts, plaintext.Number(status.Asking)+" being asked")
	}
	for _, wait := range waits {
		if n := status.Waiting[wait.cause]; n > 0 {
			parts = append(parts, plaintext.Number(n)+" waiting "+wait.text)
		}
	}
	return strings.Join(parts, "; ")
}
