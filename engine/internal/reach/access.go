package reach

import "github.com/robotscensus/robotscensus/engine/internal/pattern"

// Class sums up a policy's verdicts on every path but /robots.txt.
type Class uint8

// The classes of access.
const (
	ClassUndecided Class = iota
	Open
	Partial
	Blocked
)

// classify gives a policy's class. If a rule wins on any path then it wins on
// one of its own general paths, and if any path has no winner then the
// general path of "/" has none; so those paths show every verdict that occurs.
// usual is the verdict on that last path, which no rule singles out.
func classify(set *pattern.Set, budget *pattern.Budget) (class Class, usual bool) {
	index := set.Index()
	usual = index.Best(shape("/*").general(), pattern.NoRule, budget).Rank.Allows()
	for i := range set.Patterns {
		p := &set.Patterns[i]
		if p.Rank.Allows() == usual {
			continue
		}
		for _, own := range shapesOf(p) {
			general := own.general()
			allowed := index.Best(general, pattern.NoRule, budget).Rank.Allows()
			if budget.Spent() {
				return ClassUndecided, usual
			}
			if allowed != usual && !set.Spelling.Exempt(general) {
				return Partial, usual
			}
		}
	}
	switch {
	case budget.Spent():
		return ClassUndecided, usual
	case usual:
		return Open, usual
	}
	return Blocked, usual
}
