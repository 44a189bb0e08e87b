package pattern

// AppendSpelled adds a pattern that is compared as it is given, and ranked by some length.
func AppendSpelled(list []Pattern, text string, length int, allow bool, rule int32) []Pattern {
	return add(list, text, star|dollar, rule, RankOf(length, allow))
}

// AppendMatching appends every pattern that matches a respelled path, in no
// order. It serves those who choose a winner by other means than rank.
func (s *Set) AppendMatching(found []*Pattern, path string, budget *Budget) []*Pattern {
	if s.wantsIndex() {
		return s.Index().appendMatching(found, path, budget)
	}
	budget.Spend(4 * len(s.Patterns))
	for i := range s.Patterns {
		if p := &s.Patterns[i]; p.mayStart(path) && budget.Spend(len(p.Text)+p.matchSteps(path)) && p.Matches(path) {
			found = append(found, p)
		}
	}
	return found
}

func (x *Index) appendMatching(found []*Pattern, path string, budget *Budget) []*Pattern {
	if !budget.Spend(stepsPerSearch + 2*len(path)) {
		return found
	}
	var pairs uint64
	scan := func(entries []entry) {
		if !budget.Spend(4 + len(entries)) {
			return
		}
		for _, e := range entries {
			if e.pairs != 0 && pairs == 0 {
				pairs = pairsIn(path) | 1
			}
			if e.pairs&^pairs == 0 && budget.Spend(e.matchSteps(path)) && e.matchesPastPrefix(path) {
				found = append(found, e.Pattern)
			}
		}
	}
	for at := x.climb(x.floor(path), path); at >= 0; at = x.buckets[at].parent {
		b := &x.buckets[at]
		if b.end-b.start > gramsAbove && len(path) <= gramPathLimit {
			x.byGrams[at].search(path[len(b.prefix):], budget, scan)
		} else {
			scan(x.entries[b.start:b.end])
		}
	}
	return found
}
