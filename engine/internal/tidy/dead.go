package tidy

import (
	"slices"

	"github.com/robotscensus/robotscensus/engine/internal/parse"
	"github.com/robotscensus/robotscensus/engine/internal/pattern"
	"github.com/robotscensus/robotscensus/engine/internal/reach"
)

// The budgets for judging again: of one file, and of one rule.
const (
	fileSteps = 1_500_000_000
	ruleSteps = fileSteps / 16
)

// candidate is a rule that is still in the file.
type candidate struct {
	patterns []pattern.Pattern
	readers  []*reach.Reader
}

// Spare marks, by index, the dead rules that one round removes. Of two that are
// each dead only because of the other, it marks the later.
func Spare(file *parse.File, report *reach.Report) []bool {
	reasons, _ := removable(file, report, nil, 1)
	spare := make([]bool, len(reasons))
	for i, reason := range reasons {
		spare[i] = reason != reach.NoReason
	}
	return spare
}

// removable finds rules that can all go together, each with its reason, and counts those left undecided.
// The rules on the lines of keep stay.
//
// Each is judged in what remains of its policies, since two rules can each be
// dead only because of the other. The later goes first. A removal can also leave
// another rule with nothing to do, so rounds go on until one removes nothing.
func removable(file *parse.File, report *reach.Report, keep map[int]bool, rounds int) (reasons []reach.Reason, undecided int) {
	candidates := candidatesOf(file, report)
	reasons = make([]reach.Reason, len(file.Rules))
	budget := pattern.NewBudget(fileSteps)
	for round, removed := 0, true; removed && round < rounds; round++ {
		removed, undecided = false, 0
		for i, c := range slices.Backward(candidates) {
			if reasons[i] != reach.NoReason || keep[int(file.Rules[i].Line)] {
				continue
			}
			answer, reason := reach.Found, reach.NoReason
			if effect := report.Proofs[i].Effect; effect == reach.Undecided {
				answer = reach.Unknown
			} else if effect == reach.Dead || round > 0 {
				answer, reason = c.judge(file, budget)
			}
			switch answer {
			case reach.Unknown:
				undecided++
			case reach.None:
				reasons[i], removed = reason, true
				for _, reader := range c.readers {
					reader.Set.Index().Remove(c.patterns)
				}
			}
		}
	}
	return reasons, undecided
}

func candidatesOf(file *parse.File, report *reach.Report) []candidate {
	readers := make([][]*reach.Reader, len(file.Groups))
	for _, reader := range report.Readers {
		for _, g := range reader.Groups {
			readers[g] = append(readers[g], reader)
		}
	}
	candidates := make([]candidate, 0, len(file.Rules))
	for g := range file.Groups {
		for patterns := range file.Merge([]int32{int32(g)}).Rules() {
			candidates = append(candidates, candidate{patterns, readers[g]})
		}
	}
	return candidates
}

// judge gives None, and a reason, if the rule changes no verdict for any of its readers.
func (c candidate) judge(file *parse.File, budget *pattern.Budget) (answer reach.Answer, reason reach.Reason) {
	reason = reach.NoReader
	for _, reader := range slices.Backward(c.readers) {
		if reader.Set == nil || !budget.Spend(200) {
			return reach.Unknown, reach.NoReason
		}
		budget.Within(ruleSteps, func() { _, answer, reason = reach.Judge(file, reader.Set, c.patterns, budget) })
		if answer != reach.None {
			return answer, reach.NoReason
		}
	}
	return reach.None, reason
}
