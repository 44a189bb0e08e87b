package finding

import (
	"slices"

	"github.com/robotscensus/robotscensus/engine/internal/parse"
	"github.com/robotscensus/robotscensus/engine/internal/pattern"
)

func init() {
	register(Check{
		Code:    "allowed_and_disallowed",
		Class:   likelyMistake,
		Summary: "One crawler is both allowed and disallowed the same pattern",
		Source:  rfcRules,
		file:    allowedAndDisallowed,
	})
}

// A side is an Allow rule and its group.
type side struct{ line, group int32 }

// Allow wins the tie, so a Disallow that takes effect for its only reader is not the other side.
func allowedAndDisallowed(f *File) {
	var allowed sieve
	for i := range f.Rules {
		if f.Rules[i].Allow {
			allowed.add(f.Rules[i].Value)
		}
	}
	var allows map[string][]side
	budget := pattern.NewBudget(matchingSteps)
	for group, g := range f.Groups {
		for i := g.Rules.Start; i < g.Rules.End; i++ {
			r := &f.Rules[i]
			if r.Allow || !allowed.admits(r.Value) || f.Report.Proofs[i].Witness != "" && g.Agents.Len() == 1 {
				continue
			}
			if allows == nil {
				allows = f.allowsByValue()
			}
			for _, allow := range allows[r.Value] {
				if f.shareReader(allow.group, int32(group), budget) {
					f.report(int(r.Line), "The same pattern is allowed on "+lineName(allow.line)+", and Allow wins a tie. "+f.dropOneOf(allow.group, int32(group)))
					break
				}
				if budget.Spent() {
					return
				}
			}
		}
	}
}

// dropOneOf never advises to leave a group with no rule line, which would join it to the next.
func (f *File) dropOneOf(a, b int32) string {
	if f.Groups[a].Rules.Len() == 1 || f.Groups[b].Rules.Len() == 1 {
		return `Write an empty "Disallow:" in the place of the line that is not meant.`
	}
	return "Remove the line that is not meant."
}

// A sieve is a set of values that may also admit a few others. It spares
// nearly every file the building of a map.
type sieve [64]uint64

func place(value string) (word int, bit uint64) {
	n := len(value)*521 + int(value[len(value)/2])*37 + int(value[len(value)*3/4])*11 + int(value[len(value)-1])
	return n / 64 % len(sieve{}), 1 << (n % 64)
}

func (s *sieve) add(value string) {
	word, bit := place(value)
	s[word] |= bit
}

func (s *sieve) admits(value string) bool {
	word, bit := place(value)
	return s[word]&bit != 0
}

// allowsByValue gathers the Allow rules that a Disallow may repeat. Of a
// group's equal rules it keeps the first.
func (f *File) allowsByValue() map[string][]side {
	var disallowed sieve
	for i := range f.Rules {
		if !f.Rules[i].Allow {
			disallowed.add(f.Rules[i].Value)
		}
	}
	allows := map[string][]side{}
	for group := range int32(len(f.Groups)) {
		for _, r := range f.rulesOf(group) {
			if !r.Allow || !disallowed.admits(r.Value) {
				continue
			}
			if sides := allows[r.Value]; sides == nil || sides[len(sides)-1].group != group {
				allows[r.Value] = append(sides, side{r.Line, group})
			}
		}
	}
	return allows
}

func (f *File) shareReader(a, b int32, budget *pattern.Budget) bool {
	if a == b {
		return true
	}
	others := f.agentsOf(b)
	for _, agent := range f.agentsOf(a) {
		if !budget.Spend(8 * len(others)) {
			return false
		}
		if agent.Token != "" && slices.ContainsFunc(others, func(other parse.Agent) bool { return other.Token == agent.Token }) {
			return true
		}
	}
	return false
}
