package finding

import (
	"github.com/robotscensus/robotscensus/engine/internal/parse"
	"github.com/robotscensus/robotscensus/engine/internal/pattern"
)

// matchingSteps bounds the matching that one check does on one file. Only a
// hostile file reaches it, and then the check reports no more.
const matchingSteps = 20_000_000

// decide is Set.Decide within a budget. Its answer means nothing once that is spent.
func decide(policy *pattern.Set, path string, budget *pattern.Budget) pattern.Winner {
	if len(policy.Patterns)*len(path) < 4096 { // too little work to earn an index
		steps := len(path)
		for i := range policy.Patterns {
			steps += len(path) + 4*len(policy.Patterns[i].Text)
		}
		if !budget.Spend(steps) {
			return pattern.Default
		}
		return policy.Decide(path)
	}
	if path = policy.Spelling.Path(path); policy.Spelling.Exempt(path) {
		return pattern.Default
	}
	return policy.Index().Best(path, pattern.NoRule, budget)
}

// closer gives the Disallow that keeps a crawler from a path, if any, within one budget for the file.
func (f *File) closer(token, path string) *parse.Rule {
	reader := f.Report.ReaderOf(f.speakerFor(token))
	if reader == nil || reader.Set == nil || path == "" {
		return nil
	}
	if f.budget == nil {
		f.budget = pattern.NewBudget(matchingSteps)
	}
	winner := decide(reader.Set, path, f.budget)
	if winner.Rank.Allows() || f.budget.Spent() {
		return nil
	}
	return &f.Rules[winner.Rule]
}
