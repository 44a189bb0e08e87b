package fetch

import (
	"context"
	"time"

	"golang.org/x/time/rate"
)

// Questions for each tick. Even the most keeps a burst from overflowing the resolver's socket.
const (
	mostQuestions     = 10_000
	cautiousQuestions = 300 // from a run of failures until the check that follows
	fewestQuestions   = 4
	firstGrowth       = 0.05
)

// lookupCounts is what became of the lookups for sites over some time.
type lookupCounts struct {
	answered, failed int  // sendings
	recovered        int  // names that had failed and now resolved
	failureRun       bool // many names failed close together, though others have resolved
}

// lookupPace keeps questions to the rate that the resolver answers at.
type lookupPace struct {
	tick    time.Duration
	limiter *rate.Limiter
	first   chan struct{} // held by the next in line, so that a new rate applies to all behind it
}

func newLookupPace(tick time.Duration) *lookupPace {
	p := &lookupPace{tick: tick, limiter: rate.NewLimiter(rate.Inf, 1), first: make(chan struct{}, 1)}
	p.set(mostQuestions)
	return p
}

func (p *lookupPace) wait(ctx context.Context) {
	select {
	case p.first <- struct{}{}:
		if delay := p.limiter.Reserve().Delay(); delay > 0 {
			sleep(ctx, delay)
		}
		<-p.first
	case <-ctx.Done():
	}
}

func (p *lookupPace) set(perTick float64) {
	perTick = min(max(perTick, fewestQuestions), mostQuestions)
	p.limiter.SetLimit(rate.Limit(perTick / p.tick.Seconds()))
	p.limiter.SetBurst(1 + int(perTick/100))
}

// slowedTo gives the questions allowed for each tick, or 0 at the full pace.
func (p *lookupPace) slowedTo() float64 {
	if perTick := float64(p.limiter.Limit()) * p.tick.Seconds(); perTick < mostQuestions-1 {
		return perTick
	}
	return 0
}

// adjustPace follows a check that took some ticks and in which this share of the
// controls passed. While they pass it grows, since the names that fail are lame.
func (c *resolverCheck) adjustPace(seen lookupCounts, passed, ticks float64) {
	p := c.resolver.pace
	sent, answered := float64(seen.answered+seen.failed)/ticks, float64(seen.answered)/ticks
	switch {
	case passed == 1 || answered >= 0.95*sent:
		if now := p.slowedTo(); now > 0 {
			c.growth = min(max(2*c.growth, firstGrowth), 1)
			p.set(now * (1 + c.growth))
		}
		return
	case passed <= 0.5:
		p.set(max(answered, passed*sent))
	case passed <= 0.75:
		p.set(0.9 * sent) // gently, since a resolver may fail this often at any pace
	}
	c.growth = 0
}
