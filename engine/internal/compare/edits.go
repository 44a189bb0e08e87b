package compare

import (
	"strings"

	"github.com/robotscensus/robotscensus/engine/internal/parse"
	"github.com/robotscensus/robotscensus/engine/internal/pattern"
	"github.com/robotscensus/robotscensus/engine/internal/reach"
)

// A change is charged for each of its tokens, which bounds the size of a result as well as the work.
const stepsPerChange, stepsPerByte = 4000, 100

// RuleChange is a rule that only one of two policies has, and a path whose change of verdict it accounts for.
type RuleChange struct {
	Rule    parse.Rule
	Came    bool // the new policy has it
	Witness string
}

// Edit is the changes that some tokens share, because they read the same groups in each file.
type Edit struct {
	Tokens    []string
	Changes   []RuleChange // those that came, then those that went, in the order of their files
	Undecided bool         // there may be more
}

// Edits finds every rule whose coming or going changed a verdict, for the
// wildcard and every token that either file names.
//
// A rule accounts for a changed path if it turns the verdict by itself: when
// added to the other file's policy, or to its own without all the rules of its
// kind that the other lacks. The second names rules that only matter together,
// as a Disallow that takes the place of an Allow. On any changed path the
// higher of the two winners passes the first test, so if no rule is found, no verdict changed.
func Edits(old, updated *parse.File, steps int) (edits []Edit) {
	c := newComparison(old, updated, steps)
	var read []readings
	tokens := map[string][]string{}
	for token, r := range c.differing {
		if tokens[r.place()] == nil {
			read = append(read, r)
		}
		tokens[r.place()] = append(tokens[r.place()], token)
	}
	for _, r := range read {
		before, after, ok := c.merge(r)
		edit := Edit{Tokens: tokens[r.place()], Undecided: !ok}
		if ok {
			c.addChanges(&edit, after, before, true)
			c.addChanges(&edit, before, after, false)
		}
		if edit.Undecided || len(edit.Changes) > 0 {
			edits = append(edits, edit)
		}
	}
	return edits
}

// addChanges judges the rules that own has and other lacks. Of rules that are alike, it judges the first.
func (c *comparison) addChanges(edit *Edit, own, other policy, came bool) {
	shared, judged := make(map[pattern.Key]bool, len(other.Patterns)), make(map[pattern.Key]bool, len(own.Patterns))
	for i := range other.Patterns {
		shared[other.Patterns[i].Key()] = true
	}
	stripped := map[bool]*pattern.Set{true: withoutOwn(own.Set, shared, true), false: withoutOwn(own.Set, shared, false)}
	tokenBytes := len(strings.Join(edit.Tokens, ""))
	for patterns := range own.Rules() {
		rule, witness := own.rules[patterns[0].Rule], ""
		for i := range patterns {
			p := &patterns[i]
			if shared[p.Key()] || judged[p.Key()] {
				continue
			}
			if judged[p.Key()] = true; witness != "" {
				continue
			}
			var answer reach.Answer
			witness, answer = c.witness(p, suggestedPath(rule.Value), own.Set, stripped[rule.Allow], other.Set)
			edit.Undecided = edit.Undecided || answer == reach.Unknown
		}
		if witness == "" {
			continue
		}
		if !c.budget.Spend(len(edit.Tokens)*(stepsPerChange+stepsPerByte*(len(rule.Value)+len(witness))) + stepsPerByte*tokenBytes) {
			edit.Undecided = true
			return
		}
		edit.Changes = append(edit.Changes, RuleChange{rule, came, witness})
	}
}

// withoutOwn leaves out the patterns of one kind that are not shared.
func withoutOwn(set *pattern.Set, shared map[pattern.Key]bool, allow bool) *pattern.Set {
	rest := &pattern.Set{Spelling: set.Spelling, Patterns: make([]pattern.Pattern, 0, len(set.Patterns))}
	for _, p := range set.Patterns {
		if p.Rank.Allows() != allow || shared[p.Key()] {
			rest.Patterns = append(rest.Patterns, p)
		}
	}
	return rest
}

// witness finds a changed path that p accounts for, and has the ordinary matcher confirm it.
func (c *comparison) witness(p *pattern.Pattern, preferred string, own, stripped, other *pattern.Set) (path string, answer reach.Answer) {
	allow := p.Rank.Allows()
	for _, demands := range [][]reach.Demand{
		{{Policy: other, Allowed: !allow, Below: p.Rank}, {Policy: own, Allowed: allow, Below: reach.AnyRank}},
		{{Policy: stripped, Allowed: !allow, Below: p.Rank}, {Policy: other, Allowed: !allow, Below: reach.AnyRank}},
	} {
		var found reach.Answer
		c.budget.Within(c.searchSteps, func() { path, found = reach.Meet(p, demands, preferred, c.budget) })
		if found == reach.Found && own.Decide(path).Rank.Allows() == allow && other.Decide(path).Rank.Allows() != allow {
			return path, found
		}
		if found != reach.None {
			answer = reach.Unknown
		}
	}
	return "", answer
}
