package dataset

import (
	"cmp"
	"context"
	"slices"
)

// A decidedRow is one URL with its verdicts. Its texts and lists hold only until the next row.
type decidedRow struct {
	URL    string
	Origin string // the one whose answer was read, or else the URL's own; "" if it is no URL
	Weight float64
	// These have an element for each crawler.
	Grounds []Ground
	Lines   []int32  // 0 if no rule decided
	Rules   []string // likewise ""

	Uses      []DecidedUse // their statements only if lines are asked for
	AgentUses []useVerdict // for each crawler, one for each use

	source    string
	cut, kept bool
}

// Verdict is Disallow if any crawler is disallowed.
func (r *decidedRow) Verdict() Verdict { return overAll(r.Grounds) }

// putOut gives the rows of a decided batch to the tally and the outputs, in the order in which they were read.
func (d *decider) putOut(ctx context.Context, b *batch) error {
	var r row
	var out decidedRow
	c := cells{question: &d.question}
	c.reset(1)
	rows := 0
	return b.rows.each(func() error {
		if rows++; rows%4096 == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		if verdicts := b.readRow(&r); verdicts == nil {
			c.reset(1)
		} else if _, err := verdicts.next(); err != nil {
			return err
		} else {
			c.read(&verdicts.fieldReader)
		}
		return d.putOutRow(&r, &c, &out)
	})
}

// putOutRow uses out for its room.
func (d *decider) putOutRow(r *row, c *cells, out *decidedRow) error {
	matched := d.matches(r)
	if !matched {
		if r.origin != none && c.grounds[0].Verdict() != Unknown {
			d.tally.Gain[r.distance].add(r.weight)
		}
		if fill(c.grounds, NotInCrawl); r.noURL {
			fill(c.grounds, NoURL)
		}
	}
	verdict := overAll(c.grounds)
	used := usedRow{cells: c.uses, wanted: slices.Contains(d.Keep, verdict) || len(d.Keep) == 0 && verdict != Disallow}
	if len(d.Uses) > 0 {
		d.completeUses(c, r.origin, matched, &used)
	}
	kept := len(d.Keep) > 0 && used.wanted && !slices.ContainsFunc(used.cells, useCell.refuses)
	if d.tally.addRow(r, c.grounds, verdict, &used); kept {
		d.tally.Kept++
	}
	if d.Outputs == nil {
		return nil
	}
	*out = decidedRow{
		URL: r.url, Origin: r.shownOrigin, Weight: r.weight, Grounds: c.grounds, Lines: c.lines, Rules: c.rules,
		Uses: out.Uses[:0], AgentUses: c.agentUses, source: r.source, cut: r.cut, kept: kept,
	}
	for u := range d.Uses {
		out.Uses = append(out.Uses, d.decidedUse(c, r.origin, u))
	}
	for _, output := range d.Outputs {
		if err := output(out); err != nil {
			return err
		}
	}
	return nil
}

// completeUses adds to a decided row what could not be read.
func (d *decider) completeUses(c *cells, origin int32, matched bool, used *usedRow) {
	if matched && (c.grounds[0] != NoAnswer || !d.origins.unheard[origin]) {
		if len(d.Kinds) > 0 {
			used.coverage = d.sites[origin].coverage
		}
		used.unread = c.grounds[0] == NoAnswer || c.grounds[0] == StrayText || used.coverage.hasUnread()
		return
	}
	if used.coverage = allUnread; matched {
		used.coverage = d.sites[origin].coverage // an archive may hold documents, and no robots.txt
	}
	for u := range c.uses {
		c.uses[u].verdict = cmp.Or(c.uses[u].verdict, unknownUse)
	}
	for at := range c.agentUses {
		c.agentUses[at] = cmp.Or(c.agentUses[at], unknownUse)
	}
}

func (d *decider) decidedUse(c *cells, origin int32, u int) (decided DecidedUse) {
	if d.WithLines {
		if decided = c.explanations[u]; decided.Signal != "" && decided.Source == "" {
			decided.Source = d.origins.name(origin) + "/robots.txt"
		}
	}
	decided.Use, decided.Verdict = d.Uses[u].String(), c.uses[u].verdict.String()
	return decided
}
