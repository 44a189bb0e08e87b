package reach

import (
	"math"
	"strings"

	"github.com/robotscensus/robotscensus/engine/internal/pattern"
)

// Demand is a verdict that a policy must give, by a winner ranked below a limit.
type Demand struct {
	Policy  *pattern.Set
	Allowed bool
	Below   pattern.Rank
}

// AnyRank is the limit of a Demand that has none.
const AnyRank pattern.Rank = math.MaxInt32

// Meet finds a path that matches p and meets every demand. It tries the preferred path first.
//
// If some path of a shape meets a demand and the shape's general path does not,
// then the winner on that path outranks the winner on the general path. So it
// is enough to narrow the shape, once for each demand, by each rule that could be that winner.
func Meet(p *pattern.Pattern, demands []Demand, preferred string, budget *pattern.Budget) (path string, answer Answer) {
	s := search{spelling: demands[0].Policy.Spelling, budget: budget, test: func(path string) bool {
		for _, d := range demands {
			if rank := d.Policy.Index().Best(path, pattern.NoRule, budget).Rank; rank.Allows() != d.Allowed || rank >= d.Below {
				return false
			}
		}
		return p.Matches(path)
	}}
	if preferred != "" && s.passes(s.spelling.Path(preferred)) {
		return preferred, Found
	}
	for _, own := range shapesOf(p) {
		if s.narrow(p, own.general(), demands, 0) {
			break
		}
	}
	return s.result()
}

// narrow searches the paths that a general path stands for. Narrowed has a bit for each demand that has had its turn.
func (s *search) narrow(p *pattern.Pattern, general string, demands []Demand, narrowed uint) (stop bool) {
	unmet, floor := -1, pattern.NoMatch
	for i, d := range demands {
		rank := d.Policy.Index().Best(general, pattern.NoRule, s.budget).Rank
		met := rank.Allows() == d.Allowed
		if rank >= d.Below || !met && narrowed&(1<<i) != 0 {
			return s.over()
		}
		if !met && unmet < 0 {
			unmet, floor = i, rank
		}
	}
	if unmet < 0 {
		return s.try(general)
	}
	d, own := demands[unmet], shapeOfGeneral(general)
	o := overlap{budget: s.budget, found: func(general string) bool { return s.narrow(p, general, demands, narrowed|1<<unmet) }}
	for rival := range d.Policy.Index().Crossing(p, d.Allowed, floor, d.Below, s.budget) {
		if !s.budget.Spend(100 + 4*len(rival.Text)) {
			break
		}
		for _, theirs := range shapesOf(rival) {
			if o.walk(own, theirs) {
				return true
			}
		}
	}
	return s.over()
}

func shapeOfGeneral(general string) shape {
	return shape(singleStars(strings.ReplaceAll(general, string(filler), "*")))
}
