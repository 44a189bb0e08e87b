package pattern

import (
	"slices"
	"sort"
)

// Remove takes a rule, given as its patterns, out of the index. Its set's
// Patterns stay as they are, and nobody else may be using either.
func (x *Index) Remove(rule []Pattern) {
	for i := range rule {
		at := x.floor(rule[i].Prefix())
		b := &x.buckets[at]
		b.end = b.start + int32(len(without(x.entries[b.start:b.end], &rule[i])))
		if c := x.byGrams[at]; c != nil {
			c.gramless = without(c.gramless, &rule[i])
			for gram := range rule[i].grams {
				c.byGram[gram] = without(c.byGram[gram], &rule[i])
			}
		}
	}
}

// without drops the patterns of p's rule and rank from a list in the order of a bucket.
func without(entries []entry, p *Pattern) []entry {
	start := sort.Search(len(entries), func(i int) bool { return !entries[i].Beats(Winner{p.Rule, p.Rank}) })
	end := start
	for end < len(entries) && entries[end].Rule == p.Rule {
		end++
	}
	return slices.Delete(entries, start, end)
}
