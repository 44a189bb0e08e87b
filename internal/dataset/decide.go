package dataset

import (
	"context"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/robotscensus/robotscensus/engine"
	"github.com/robotscensus/robotscensus/internal/store"
)

const maxWorkers = 8

// decide answers the queries of each bucket, and adds the rules that disallow to the tally.
func (d *decider) decide(ctx context.Context, b *batch) error {
	workers, ctx := errgroup.WithContext(ctx)
	workers.SetLimit(min(runtime.GOMAXPROCS(0)+1, maxWorkers)) // one more, since each waits for Postgres
	start, queries := 0, 0
	for i := range b.buckets { // small ones go together, so that their bodies are loaded together
		if queries += b.buckets[i].size; queries >= limits.taskQueries || i == len(b.buckets)-1 {
			task := b.buckets[start : i+1]
			workers.Go(func() error { return d.decideBuckets(ctx, task, b.width) })
			start, queries = i+1, 0
		}
	}
	err := workers.Wait()
	for i := 0; i < len(b.buckets) && err == nil; i++ { // in order, or sums would depend on which worker was first
		rules := &b.buckets[i].rules
		err = rules.each(func() error {
			d.tally.addRule(readBlocker(rules))
			return nil
		})
	}
	return err
}

func (d *decider) decideBuckets(ctx context.Context, buckets []bucket, width int32) (err error) {
	c := d.chunks.Get().(*chunk)
	defer d.chunks.Put(c)
	for rules := &buckets[0].rules; len(buckets) > 0; {
		if buckets, err = c.fill(buckets, width); err != nil {
			return err
		}
		if err := d.decideChunk(ctx, c, rules); err != nil {
			return err
		}
		if err := c.writeVerdicts(); err != nil {
			return err
		}
	}
	return nil
}

// decideChunk fills the chunk's cells. No other worker has queries for its files.
func (d *decider) decideChunk(ctx context.Context, c *chunk, rules *stream) error {
	for groups := c.groups; len(groups) > 0; {
		var waiting []waitingQuery
		var keys []store.BodyKey
		end := 0
		for size := int32(0); end < len(groups) && size < limits.loadBytes; end++ {
			if body := groups[end][0].body; d.kept[body] == nil {
				key := d.origins.bodies[body]
				keys, size = append(keys, key), size+key.Bytes
			}
		}
		// The groups take their turns whether their bodies are kept or loaded, so that weights are added in one order.
		turns := groups[:end]
		groups = groups[end:]
		decideNext := func(r *reading) error {
			queries := c.queriesAt(turns[0])
			if d.decideQueries(&c.cells, r, queries); len(d.Uses) > 0 {
				waiting = d.decideUses(&c.cells, r.terms, queries, waiting)
			}
			turns = turns[1:]
			return r.writeClosing(rules)
		}
		decideKept := func() (err error) {
			for err == nil && len(turns) > 0 && d.kept[turns[0][0].body] != nil {
				err = decideNext(d.kept[turns[0][0].body])
			}
			return err
		}
		if err := decideKept(); err != nil {
			return err
		}
		err := d.snapshot.EachBody(ctx, keys, func(body []byte) error {
			r, group := readBody(body, d.Dialect, d.Agents), turns[0]
			r.terms = d.readTerms(body)
			for _, policy := range r.policies {
				policy.Expect(len(group))
			}
			if err := decideNext(r); err != nil {
				return err
			}
			if d.keptSize.Load() < limits.keptBytes {
				d.keptSize.Add(r.size(body, d.Dialect))
				d.kept[group[0].body] = r
			}
			return decideKept()
		})
		if err != nil {
			return err
		}
		if err := d.decideWaiting(ctx, &c.cells, waiting); err != nil {
			return err
		}
	}
	return ctx.Err()
}

// decideQueries asks each policy about the queries of one body.
func (d *decider) decideQueries(c *cells, r *reading, queries []query) {
	closedBy := make([]string, 0, 8) // the patterns that a row has counted for
	for i := range queries {
		q, first := &queries[i], int(queries[i].index)*len(d.Agents)
		if r.policies == nil || q.distance > d.Match {
			// The summary needs to know whether a row that is too far would have had a verdict.
			fill(c.grounds[first:first+len(d.Agents)], r.instead)
			continue
		}
		closedBy = closedBy[:0]
		for p := range r.policies {
			policy := &r.policies[p]
			decision := policy.Decide(q.url)
			c.record(first, policy.readers, &decision)
			if !decision.Allowed && !slices.Contains(closedBy, decision.Rule.Pattern) {
				closedBy = append(closedBy, decision.Rule.Pattern)
				r.countClosed(decision.Rule, d.origins, q)
			}
		}
	}
}

// record gives a decision to the crawlers that share it, in the row whose cells start at first.
func (c *cells) record(first int, readers []reader, d *engine.Decision) {
	var text string
	if c.rules != nil && d.Rule.Line != 0 {
		text = ruleText(d.Rule)
	}
	for _, r := range readers {
		cell := first + r.agent
		if c.grounds[cell] = r.disallowed; d.Allowed {
			c.grounds[cell] = r.allowed
		}
		if c.lines != nil {
			c.lines[cell] = int32(d.Rule.Line)
		}
		if c.rules != nil {
			c.rules[cell] = text
		}
	}
}

func fill(grounds []Ground, with Ground) {
	for i := range grounds {
		grounds[i] = with
	}
}
