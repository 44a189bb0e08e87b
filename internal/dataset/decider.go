// Package dataset decides any number of URLs against a crawl, in bounded memory.
//
// Loading and parsing a body costs as much as deciding dozens of URLs, and a large
// crawl's bodies do not fit in memory. So the rows go to the bodies, in batches on disk:
//
//  1. Each row is written down in order, and its query goes to the bucket of its body.
//  2. Workers share out the buckets, load their bodies, and write a verdict for each query.
//  3. The rows are read back, and each takes the next verdict of its bucket.
//
// While one batch is decided and put out, the next is gathered.
package dataset

import (
	"cmp"
	"context"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/robotscensus/robotscensus/engine"
	"github.com/robotscensus/robotscensus/internal/store"
	"github.com/robotscensus/robotscensus/internal/usage"
)

// question is what is asked about every URL, and who hears the answers.
type question struct {
	Agents  []engine.Agent
	Dialect engine.Dialect
	Match   Match
	Uses    []usage.Use
	Kinds   []string  // of the crawl's documents, those that can state a use; none without Uses
	Keep    []Verdict // the rows that are kept, unless a use is refused
	// Outputs get each row in order, one at a time.
	Outputs []func(*decidedRow) error
	// WithLines and WithRules fill those fields of a decidedRow.
	WithLines, WithRules bool
	Progress             func(moreURLs int)
	Warn                 func(message string)
}

// A decider takes URLs from one goroutine. End it with Finish, whatever happens.
type decider struct {
	question
	snapshot *store.Snapshot
	crawl    store.Crawl
	origins  *origins
	sites    []site // by origin; nil without Uses

	intake intake

	gathering, spare *batch
	deciding         errgroup.Group // at most one batch
	chunks           sync.Pool

	kept          []*reading // by body
	keptSize      atomic.Int64
	keptTerms     []*terms // by origin
	keptTermsSize atomic.Int64
	tally         tally
}

// startDecider reads what the crawl's origins answered.
func startDecider(ctx context.Context, snapshot *store.Snapshot, crawl store.Crawl, q question) (*decider, error) {
	known, err := loadOrigins(ctx, snapshot, crawl)
	if err != nil {
		return nil, err
	}
	d := &decider{
		question: q, snapshot: snapshot, crawl: crawl, origins: known, intake: newIntake(known),
		gathering: newBatch(known, &q), spare: newBatch(known, &q), kept: make([]*reading, len(known.bodies)),
	}
	d.chunks.New = func() any { return &chunk{cells: cells{question: &d.question}} } // a Pool holds any
	d.kept[noFile], d.kept[noAnswer] = &reading{instead: NoFile, terms: noTerms}, &reading{instead: NoAnswer, terms: noTerms}
	if len(q.Uses) > 0 {
		if d.sites, err = loadSites(ctx, snapshot, crawl, known, q.Kinds); err != nil {
			return nil, err
		}
		if err := d.skipSilentSites(ctx); err != nil {
			return nil, err
		}
		d.keptTerms = make([]*terms, len(d.sites))
	}
	d.tally = tally{question: &d.question, counts: newCounts(&q), byOrigin: make([]Amount, len(known.ends)), byRule: map[string]*Blocker{}}
	return d, nil
}

// startBatch waits for the last batch, and starts on the one that has been gathered.
func (d *decider) startBatch(ctx context.Context) error {
	if err := d.deciding.Wait(); err != nil {
		return err
	}
	b := d.gathering
	d.gathering, d.spare = d.spare, b
	d.deciding.Go(func() error {
		defer b.reset()
		if err := d.decide(ctx, b); err != nil {
			return err
		}
		return d.putOut(ctx, b)
	})
	return nil
}

// Flush returns once the outputs have had every row so far.
func (d *decider) Flush(ctx context.Context) error {
	if err := cmp.Or(d.startFiling(ctx), d.intake.filing.Wait()); err != nil {
		return err
	}
	err := d.startBatch(ctx)
	return cmp.Or(d.deciding.Wait(), err)
}

// Finish waits for the work that has been started. After a Flush the summary is whole.
func (d *decider) Finish() {
	_, _ = d.intake.filing.Wait(), d.deciding.Wait() // Flush gives the errors
	d.gathering.spool.close()
	d.spare.spool.close()
}
