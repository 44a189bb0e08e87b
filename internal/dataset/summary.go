package dataset

import (
	"cmp"
	"maps"
	"slices"
)

// Amount is some URLs, and what they weigh.
type Amount struct {
	URLs   int64
	Weight float64
}

func (a *Amount) add(weight float64) { a.URLs, a.Weight = a.URLs+1, a.Weight+weight }

// Plus is the sum of two amounts.
func (a Amount) Plus(b Amount) Amount { return Amount{a.URLs + b.URLs, a.Weight + b.Weight} }

func heavierFirst(a, b Amount) int {
	return cmp.Or(cmp.Compare(b.Weight, a.Weight), cmp.Compare(b.URLs, a.URLs))
}

// ClosingSite is an origin, and its URLs that are disallowed for any crawler.
type ClosingSite struct {
	Origin string
	Amount
}

// ClosingRule is a rule as any file has it, one place where it stands, and the URLs that it disallows.
type ClosingRule struct {
	Rule, Origin string
	Line         int
	Amount
}

// Summary adds up the verdicts.
type Summary struct {
	ByAgent                      [][groundCount]Amount
	Allowed, Disallowed, Unknown Amount                // over all the crawlers
	Gain                         [MatchSite + 1]Amount // the unknown URLs that would have a verdict from each match on
	// RulesCut says that lesser rules were forgotten on the way, so that a rule may close more than it shows.
	RulesCut bool

	byOrigin []Amount
	byRule   map[string]*ClosingRule
}

func (s *Summary) addRow(r *row, grounds []Ground) {
	for agent, g := range grounds {
		s.ByAgent[agent][g].add(r.weight)
	}
	switch overAll(grounds) {
	case Allow:
		s.Allowed.add(r.weight)
	case Disallow:
		s.Disallowed.add(r.weight)
		s.byOrigin[r.origin].add(r.weight)
	case Unknown:
		s.Unknown.add(r.weight)
	}
}

// maxRules bounds the distinct rules that are counted at one time.
const maxRules = 100_000

func (s *Summary) addRules(rules []ClosingRule) {
	for _, rule := range rules {
		if sum := s.byRule[rule.Rule]; sum != nil {
			// The example must not depend on which worker was first.
			if sum.Amount = sum.Plus(rule.Amount); cmp.Or(cmp.Compare(rule.Origin, sum.Origin), rule.Line-sum.Line) < 0 {
				sum.Origin, sum.Line = rule.Origin, rule.Line
			}
		} else {
			s.byRule[rule.Rule] = new(rule)
		}
	}
	if len(s.byRule) > maxRules {
		s.RulesCut = true
		for _, rule := range s.rankedRules()[maxRules/2:] {
			delete(s.byRule, rule.Rule)
		}
	}
}

func (s *Summary) rankedRules() []*ClosingRule {
	return slices.SortedFunc(maps.Values(s.byRule), func(a, b *ClosingRule) int {
		return cmp.Or(heavierFirst(a.Amount, b.Amount), cmp.Compare(a.Rule, b.Rule))
	})
}

// ClosingRules gives the n rules that disallow most.
func (a *Audit) ClosingRules(n int) []*ClosingRule {
	rules := a.summary.rankedRules()
	return rules[:min(n, len(rules))]
}

// ClosingSites gives the n origins that disallow most.
func (a *Audit) ClosingSites(n int) (sites []ClosingSite) {
	for i, closed := range a.summary.byOrigin {
		if closed.URLs == 0 {
			continue
		}
		site := ClosingSite{a.origins.name(int32(i)), closed}
		at, _ := slices.BinarySearchFunc(sites, site, func(a, b ClosingSite) int {
			return cmp.Or(heavierFirst(a.Amount, b.Amount), cmp.Compare(a.Origin, b.Origin))
		})
		sites = slices.Insert(sites, at, site)
		sites = sites[:min(n, len(sites))]
	}
	return sites
}
