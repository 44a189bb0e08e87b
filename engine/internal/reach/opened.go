package reach

import "github.com/robotscensus/robotscensus/engine/internal/pattern"

// Opened finds a path that one policy allows and another, of the same dialect,
// disallows. The two give the same verdicts if it finds None in both directions.
func Opened(allowing, disallowing *pattern.Set, budget *pattern.Budget) (path string, answer Answer) {
	open, closed := allowing.Index(), disallowing.Index()
	s := search{spelling: allowing.Spelling, budget: budget, test: func(path string) bool {
		return !closed.Best(path, pattern.NoRule, budget).Rank.Allows() && open.Best(path, pattern.NoRule, budget).Rank.Allows()
	}}
	shared := allowsOf(disallowing)
	// On such a path a Disallow wins in the second policy, and an Allow or nothing in the first.
	for i := range disallowing.Patterns {
		p := &disallowing.Patterns[i]
		if !budget.Spend(2) {
			break
		}
		if p.Rank.Allows() {
			continue
		}
		for _, own := range shapesOf(p) {
			if s.openedWithin(p, own, open, closed, shared) {
				return s.result()
			}
		}
	}
	return s.result()
}

func (s *search) openedWithin(p *pattern.Pattern, own shape, open, closed *pattern.Index, shared map[pattern.Key]bool) (stop bool) {
	general := own.general()
	if s.spelling.Exempt(general) || !canWin(p, closed.Best(general, pattern.NoRule, s.budget)) {
		return s.over()
	}
	floor := open.Best(general, pattern.NoRule, s.budget).Rank
	if floor.Allows() {
		return s.try(general)
	}
	for rival := range open.Crossing(p, true, floor, AnyRank, s.budget) {
		// An Allow that both policies hold keeps p from winning wherever it outranks p.
		if rival.Rank > p.Rank && s.budget.Spend(20+len(rival.Text)) && shared[rival.Key()] {
			continue
		}
		worthIt := func(general string) bool {
			return canWin(rival, open.Best(general, pattern.NoRule, s.budget)) && canWin(p, closed.Best(general, pattern.NoRule, s.budget))
		}
		if s.tryOverlaps(p, own, rival, worthIt) {
			break
		}
	}
	return s.over()
}

func allowsOf(set *pattern.Set) map[pattern.Key]bool {
	allows := map[pattern.Key]bool{}
	for i := range set.Patterns {
		if p := &set.Patterns[i]; p.Rank.Allows() {
			allows[p.Key()] = true
		}
	}
	return allows
}
