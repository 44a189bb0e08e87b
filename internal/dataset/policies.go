package dataset

import (
	"bytes"
	"slices"

	"github.com/robotscensus/robotscensus/engine"
	"github.com/robotscensus/robotscensus/internal/plaintext"
)

// A reading is a body as the crawlers read it. Crawlers that read the same
// groups share a policy, so a dozen seldom cost more than two.
type reading struct {
	policies []sharedPolicy
	instead  Ground // of every verdict, if there are no policies
	terms    *bodyTerms

	closing   []Blocker // the rules that have disallowed a URL, with their amounts since writeClosing
	closingAt []int32   // by line, an index into closing plus 1
}

type sharedPolicy struct {
	*engine.Policy
	groups  engine.Decision // any decision, for its token and groups
	readers []reader
}

type reader struct {
	agent               int
	allowed, disallowed Ground
}

func readBody(body []byte, dialect engine.Dialect, agents []engine.Agent) *reading {
	if engine.IsStrayText(body) {
		return &reading{instead: StrayText}
	}
	file := engine.Parse(body, dialect)
	if file.Err() != nil {
		return &reading{instead: LibraryError}
	}
	r := &reading{}
	for i, agent := range agents {
		policy := file.ForAgent(agent)
		groups := policy.Decide("/robots.txt")
		at := slices.IndexFunc(r.policies, func(p sharedPolicy) bool {
			// A library may give the tokens of one group different rules.
			return slices.Equal(p.groups.GroupLines, groups.GroupLines) && (!dialect.IsLibrary() || p.groups.Token == groups.Token)
		})
		if at < 0 {
			at, r.policies = len(r.policies), append(r.policies, sharedPolicy{Policy: policy, groups: groups})
		}
		allowed, disallowed := groundsOf(groups.Via)
		r.policies[at].readers = append(r.policies[at].readers, reader{i, allowed, disallowed})
	}
	return r
}

func (r *reading) countClosed(rule engine.Rule, known *origins, closed *query) {
	if lacking := rule.Line + 1 - len(r.closingAt); lacking > 0 {
		r.closingAt = append(r.closingAt, make([]int32, lacking)...)
	}
	name := known.name(closed.origin)
	if r.closingAt[rule.Line] == 0 {
		r.closing = append(r.closing, Blocker{Rule: ruleText(rule), Origin: name, Line: rule.Line})
		r.closingAt[rule.Line] = int32(len(r.closing))
	}
	sum := &r.closing[r.closingAt[rule.Line]-1]
	sum.Origin = min(sum.Origin, name) // the example must not depend on which row came first
	sum.add(closed.weight)
}

// writeClosing hands on what has been counted. A reading that is kept does so
// too, or the sums would depend on which bodies the workers happened to keep.
func (r *reading) writeClosing(rules *stream) error {
	for i := range r.closing {
		if rule := &r.closing[i]; rule.URLs > 0 {
			if err := writeBlocker(rules, rule); err != nil {
				return err
			}
			rule.Amount = Amount{}
		}
	}
	return nil
}

// ruleText shows a rule as a line, which keeps no hold on its file.
func ruleText(rule engine.Rule) string {
	if rule.Kind == engine.Allow {
		return "Allow: " + plaintext.Clip(rule.Pattern)
	}
	return "Disallow: " + plaintext.Clip(rule.Pattern)
}

// size estimates the memory that the reading of a body takes once its rules are indexed.
func (r *reading) size(body []byte, dialect engine.Dialect) int64 {
	const perLine, perPolicy, libraryFactor = 120, 500, 3
	size := len(body) + perLine*(bytes.Count(body, []byte(":"))+1) + 4*cap(r.closingAt)
	if dialect.IsLibrary() {
		size *= libraryFactor
	}
	return int64(size + perPolicy*len(r.policies) + r.terms.size)
}
