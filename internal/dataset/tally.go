package dataset

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// Amount is some URLs, and what they weigh. Without a column of weights each weighs 1.
type Amount struct {
	URLs   int64   `json:"urls"`
	Weight float64 `json:"weight"`
}

func (a *Amount) add(weight float64) { a.URLs, a.Weight = a.URLs+1, a.Weight+weight }

// Plus is the sum of two amounts.
func (a Amount) Plus(b Amount) Amount { return Amount{a.URLs + b.URLs, a.Weight + b.Weight} }

func heavierFirst(a, b Amount) int {
	return cmp.Or(cmp.Compare(b.Weight, a.Weight), cmp.Compare(b.URLs, a.URLs))
}

// counts add up the verdicts on some rows: all, or those that have one value of --by.
type counts struct {
	ByAgent [][groundCount]Amount
	Any     VerdictAmounts // over all the crawlers
	stated  useCounts
}

func newCounts(q *question) counts {
	return counts{ByAgent: make([][groundCount]Amount, len(q.Agents)), stated: newUseCounts(q)}
}

func (c *counts) add(weight float64, grounds []Ground, verdict Verdict, used *usedRow) {
	for agent, g := range grounds {
		c.ByAgent[agent][g].add(weight)
	}
	c.Any.of(verdict).add(weight)
	c.stated.add(weight, used)
}

// tally adds up all that the summary tells.
type tally struct {
	counts
	ByValue []counts              // by the number of a value of --by
	Gain    [MatchSite + 1]Amount // the unknown URLs that would have a verdict from each match on
	// RulesCut says that lesser rules were forgotten on the way, so that a rule may close more than it shows.
	RulesCut bool
	Kept     int64

	question *question
	byOrigin []Amount
	byRule   map[string]*Blocker
}

func (s *tally) addRow(r *row, grounds []Ground, verdict Verdict, used *usedRow) {
	s.add(r.weight, grounds, verdict, used)
	for _, value := range r.values {
		for len(s.ByValue) <= int(value) {
			s.ByValue = append(s.ByValue, newCounts(s.question))
		}
		s.ByValue[value].add(r.weight, grounds, verdict, used)
	}
	if verdict == Disallow {
		s.byOrigin[r.origin].add(r.weight)
	}
}

// maxRules bounds the distinct rules that are counted at one time.
const maxRules = 100_000

// addRule keeps no hold on the rule's texts.
func (s *tally) addRule(rule Blocker) {
	sum := s.byRule[rule.Rule]
	if sum == nil {
		sum = &Blocker{Rule: strings.Clone(rule.Rule)}
		s.byRule[sum.Rule] = sum
	}
	// The example must not depend on which file came first.
	if sum.URLs == 0 || cmp.Or(cmp.Compare(rule.Origin, sum.Origin), rule.Line-sum.Line) < 0 {
		sum.Origin, sum.Line = strings.Clone(rule.Origin), rule.Line
	}
	sum.Amount = sum.Plus(rule.Amount)
	if len(s.byRule) > maxRules {
		s.RulesCut = true
		for _, rule := range s.rankedRules()[maxRules/2:] {
			delete(s.byRule, rule.Rule)
		}
	}
}

func writeBlocker(s *stream, rule *Blocker) error {
	s.putText(rule.Rule)
	s.putText(rule.Origin)
	s.putCount(rule.Line)
	s.putCount(int(rule.URLs))
	s.putFloat(rule.Weight)
	return s.endRecord()
}

func readBlocker(s *stream) Blocker {
	return Blocker{Rule: s.text(), Origin: s.text(), Line: s.count(), Amount: Amount{int64(s.count()), s.float()}}
}

func (s *tally) rankedRules() []*Blocker {
	return slices.SortedFunc(maps.Values(s.byRule), func(a, b *Blocker) int {
		return cmp.Or(heavierFirst(a.Amount, b.Amount), cmp.Compare(a.Rule, b.Rule))
	})
}

// topRules gives the n rules that disallow most.
func (d *decider) topRules(n int) []Blocker {
	ranked, rules := d.tally.rankedRules(), []Blocker{}
	for _, rule := range ranked[:min(n, len(ranked))] {
		rules = append(rules, *rule)
	}
	return rules
}

// topSites gives the n origins that disallow most.
func (d *decider) topSites(n int) []Blocker {
	sites := []Blocker{}
	for i, closed := range d.tally.byOrigin {
		if closed.URLs == 0 {
			continue
		}
		site := Blocker{Origin: d.origins.name(int32(i)), Amount: closed}
		at, _ := slices.BinarySearchFunc(sites, site, func(a, b Blocker) int {
			return cmp.Or(heavierFirst(a.Amount, b.Amount), cmp.Compare(a.Origin, b.Origin))
		})
		sites = slices.Insert(sites, at, site)
		sites = sites[:min(n, len(sites))]
	}
	return sites
}
