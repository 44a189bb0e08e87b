package dataset

import (
	"context"
	"slices"

	"github.com/robotscensus/robotscensus/internal/document"
	"github.com/robotscensus/robotscensus/internal/store"
	"github.com/robotscensus/robotscensus/internal/usage"
)

// Most origins state no more than their robots.txt does, and share its policies. One that has
// headers or documents is loaded when its first row comes. If they state nothing, it is never loaded again.

// terms are what a body, or one origin, states to the crawlers.
type terms struct {
	policies []usage.SharedPolicy // only those that speak of a use that is asked about
	size     int
}

func (q *question) termsOf(s *usage.Site) terms {
	policies := slices.DeleteFunc(s.ForAll(q.Agents), func(p usage.SharedPolicy) bool { return !slices.ContainsFunc(q.Uses, p.Speaks) })
	return terms{policies, s.Size() * len(policies)}
}

// A waitingQuery is one whose origin has yet to be loaded.
type waitingQuery struct {
	query
	terms *bodyTerms // of its body
}

// decideUses decides the rows of one body, and adds to waiting those that it cannot decide yet.
func (d *decider) decideUses(c *cells, body *bodyTerms, rows []query, waiting []waitingQuery) []waitingQuery {
	for i := range rows {
		switch row := &rows[i]; {
		case row.distance > d.Match:
		case d.sites[row.origin].toLoad == 0:
			d.recordUses(c, row, body.policies)
		case d.keptTerms[row.origin] != nil:
			d.recordUses(c, row, d.keptTerms[row.origin].policies)
		default:
			waiting = append(waiting, waitingQuery{*row, body})
		}
	}
	return waiting
}

// decideWaiting loads the origins of some rows, a few at a time. No other worker has rows of these origins.
func (d *decider) decideWaiting(ctx context.Context, c *cells, waiting []waitingQuery) error {
	slices.SortFunc(waiting, func(x, y waitingQuery) int { return int(x.origin - y.origin) })
	for len(waiting) > 0 {
		var names []string
		end := 0
		for size := int32(0); end < len(waiting); end++ {
			if origin := waiting[end].origin; end == 0 || origin != waiting[end-1].origin {
				if size >= limits.loadBytes {
					break
				}
				names, size = append(names, d.origins.name(origin)), size+d.sites[origin].toLoad
			}
		}
		stored, err := d.snapshot.SitesForUsage(ctx, d.crawl, names, d.Kinds)
		if err != nil {
			return err
		}
		var policies []usage.SharedPolicy
		for i, row := range waiting[:end] {
			if i == 0 || row.origin != waiting[i-1].origin {
				policies = d.policiesOf(row.origin, row.terms, stored[d.origins.name(row.origin)])
			}
			d.recordUses(c, &row.query, policies)
		}
		waiting = waiting[end:]
	}
	return nil
}

// policiesOf gives the policies of an origin that has been loaded, and keeps them if there is room.
func (d *decider) policiesOf(origin int32, body *bodyTerms, stored *store.Site) []usage.SharedPolicy {
	s := document.UsageWith(body.stated, stored.Robots, stored.Documents)
	if s.OnlyIn(body.stated) {
		d.sites[origin].toLoad = 0
		return body.policies
	}
	own := d.termsOf(s)
	if d.keptTermsSize.Load() < limits.keptBytes {
		size := own.size + body.size
		for _, read := range stored.Documents {
			if read.Capture.Header == nil { // a page's tags are copied, but other statements may hold on to all of their document
				size += len(read.Capture.Body)
			}
		}
		d.keptTermsSize.Add(int64(size))
		d.keptTerms[origin] = &own
	}
	return own.policies
}

// recordUses asks each policy about one row.
func (d *decider) recordUses(c *cells, row *query, policies []usage.SharedPolicy) {
	for _, policy := range policies {
		for u, use := range d.Uses {
			decision := policy.Decide(row.url, use)
			if decision.Verdict == usage.Unstated {
				continue
			}
			at, verdict := int(row.index)*len(d.Uses)+u, useVerdict(decision.Verdict)
			cell := &c.uses[at]
			if d.WithLines && verdict > cell.verdict {
				s, _ := decision.Statement()
				c.explanations[at] = explanationOf(s)
			}
			cell.verdict = max(cell.verdict, verdict)
			for place, said := range &decision.BySignal {
				if said.Refuses() {
					cell.refusing |= 1 << place
				}
				if said == usage.Reserved {
					cell.reserving |= 1 << place
				}
			}
			if d.WithLines {
				for _, agent := range policy.Agents {
					c.agentUses[(int(row.index)*len(d.Agents)+agent)*len(d.Uses)+u] = verdict
				}
			}
		}
	}
}

// bodyTerms are what a robots.txt states by itself. Their statements have no source, as many origins share them.
type bodyTerms struct {
	stated *usage.Robots
	terms
}

// noTerms are those of a body that states nothing, and of an origin that has none.
var noTerms = &bodyTerms{}

func (q *question) readTerms(body []byte) *bodyTerms {
	if len(q.Uses) == 0 {
		return noTerms
	}
	stated := usage.ReadRobots(body)
	if stated == nil {
		return noTerms
	}
	t := &bodyTerms{stated, q.termsOf(usage.NewSite("", stated))}
	t.size += len(body)
	return t
}
