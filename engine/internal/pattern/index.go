package pattern

import (
	"cmp"
	"iter"
	"slices"
	"strings"
)

// Index finds patterns by their literal prefix. The patterns that share a
// prefix form a bucket; buckets are sorted, and each points to the longest other
// prefix that its own starts with. All that can match a path lie on one such chain.
type Index struct {
	entries []entry
	buckets []bucket
	byGrams map[int32]*gramIndex // of the few buckets that hold very many patterns
}

type entry struct {
	*Pattern
	pairs uint64 // of the text past the prefix; a path that lacks one cannot match
}

type bucket struct {
	prefix     string
	start, end int32 // its entries, the highest rank first
	parent     int32 // or -1
}

// The steps that a budget is charged, apart from those for bytes.
const (
	stepsPerSearch = 60
	stepsPerMatch  = 20
)

func newIndex(patterns []Pattern) *Index {
	entries := make([]entry, len(patterns))
	for i := range patterns {
		p := &patterns[i]
		entries[i] = entry{p, pairsIn(p.Text[p.literal:])}
	}
	slices.SortFunc(entries, func(a, b entry) int {
		if order := strings.Compare(a.Prefix(), b.Prefix()); order != 0 {
			return order
		}
		return cmp.Or(cmp.Compare(b.Rank, a.Rank), cmp.Compare(a.Rule, b.Rule))
	})
	x := &Index{entries: entries, buckets: make([]bucket, 0, len(entries))}
	for i, e := range entries {
		last := int32(len(x.buckets) - 1)
		if last >= 0 && x.buckets[last].prefix == e.Prefix() {
			x.buckets[last].end++
			continue
		}
		x.buckets = append(x.buckets, bucket{e.Prefix(), int32(i), int32(i + 1), x.climb(last, e.Prefix())})
	}
	for at, b := range x.buckets {
		if b.end-b.start > gramsAbove {
			if x.byGrams == nil {
				x.byGrams = map[int32]*gramIndex{}
			}
			x.byGrams[int32(at)] = newGramIndex(entries[b.start:b.end])
		}
	}
	return x
}

// pairsIn hashes each two neighbouring bytes, stars apart, to one bit.
func pairsIn(s string) (pairs uint64) {
	for i := 1; i < len(s); i++ {
		if a, b := s[i-1], s[i]; a != '*' && b != '*' {
			pairs |= 1 << ((uint32(a)<<8 | uint32(b)) * 0x9E3779B1 >> 26)
		}
	}
	return pairs
}

// climb goes up from a bucket to the first whose prefix starts the path.
func (x *Index) climb(at int32, path string) int32 {
	if at < 0 {
		return at
	}
	prefix, shared := x.buckets[at].prefix, 0
	if strings.HasPrefix(path, prefix) {
		return at
	}
	for shared < len(path) && prefix[shared] == path[shared] {
		shared++
	}
	for at >= 0 && len(x.buckets[at].prefix) > shared {
		at = x.buckets[at].parent
	}
	return at
}

// floor is the last bucket that does not sort after the path, or -1.
func (x *Index) floor(path string) int32 {
	low, high := 0, len(x.buckets)
	for low < high {
		if middle := int(uint(low+high) >> 1); x.buckets[middle].prefix <= path {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return int32(low - 1)
}

// Best finds the winner for a respelled path among all rules but one, which may be NoRule.
func (x *Index) Best(path string, except int32, budget *Budget) Winner {
	if !budget.Spend(stepsPerSearch + 2*len(path)) {
		return Default
	}
	l := lookup{except: except, budget: budget, best: Default}
	for at := x.climb(x.floor(path), path); at >= 0; at = x.buckets[at].parent {
		b := &x.buckets[at]
		if b.end-b.start > gramsAbove && len(path) <= gramPathLimit {
			x.byGrams[at].search(path[len(b.prefix):], budget, func(entries []entry) { l.scan(entries, path) })
		} else {
			l.scan(x.entries[b.start:b.end], path)
		}
	}
	return l.best
}

// lookup is one call of Best.
type lookup struct {
	except int32
	budget *Budget
	pairs  uint64 // of the path, once they are needed
	best   Winner
}

// scan tries entries whose prefix starts the path, listed with the highest rank first.
func (l *lookup) scan(entries []entry, path string) {
	if l.pairs == 0 && len(entries) > 2 {
		l.pairs = pairsIn(path) | 1
	}
	var lacking uint64
	if l.pairs != 0 {
		lacking = ^l.pairs
	}
	seen := len(entries)
	for i := range entries {
		e := &entries[i]
		if e.pairs&lacking != 0 || e.Rule == l.except {
			continue
		}
		if e.Beats(l.best) && l.budget.Spend(e.matchSteps(path)) {
			if !e.matchesPastPrefix(path) {
				continue
			}
			l.best = Winner{e.Rule, e.Rank}
		}
		seen = i
		break
	}
	l.budget.Spend(4 + seen)
}

func (p *Pattern) matchSteps(path string) int {
	if !p.Wild() {
		return 4
	}
	return stepsPerMatch + 2*(len(path)-int(p.literal)) + 4*(len(p.Text)-int(p.literal))
}

// Crossing yields the patterns of one kind, ranked between low and high but at
// neither, whose prefix does not rule out a path in common with p.
func (x *Index) Crossing(p *Pattern, allow bool, low, high Rank, budget *Budget) iter.Seq[*Pattern] {
	return func(yield func(*Pattern) bool) {
		visit := func(b *bucket) bool {
			if !budget.Spend(4 + int(p.literal)/16) {
				return false
			}
			for _, e := range x.entries[b.start:b.end] {
				if e.Rank <= low || !budget.Spend(2) {
					break
				}
				if e.Rank < high && e.Rank.Allows() == allow && (!yield(e.Pattern) || budget.Spent()) {
					return false
				}
			}
			return true
		}
		prefix := p.Prefix()
		floor := x.floor(prefix)
		for at := x.climb(floor, prefix); at >= 0; at = x.buckets[at].parent {
			if !visit(&x.buckets[at]) {
				return
			}
		}
		for at := int(floor) + 1; at < len(x.buckets) && strings.HasPrefix(x.buckets[at].prefix, prefix); at++ {
			if !visit(&x.buckets[at]) {
				return
			}
		}
	}
}
