package pattern

import "strings"

const (
	// gramsAbove is the size from which a bucket is quicker to search by grams.
	gramsAbove = 96
	// gramPathLimit bounds the check for repeated grams, which is quadratic.
	gramPathLimit = 1024
	gramLength    = 4
	stepsPerGram  = 16
)

// A gramIndex indexes the many patterns of one bucket, such as thousands that
// start with "/*". Each is filed under its rarest gram, a run of four bytes
// that a matching path must hold too, so a path's own grams lead to all that can match it.
type gramIndex struct {
	byGram   map[uint32][]entry
	gramless []entry
}

func gramAt(s string, i int) uint32 {
	return uint32(s[i]) | uint32(s[i+1])<<8 | uint32(s[i+2])<<16 | uint32(s[i+3])<<24
}

// grams yields the grams that stand past the pattern's prefix.
func (p *Pattern) grams(yield func(uint32) bool) {
	run := 0
	for i := int(p.literal); i < len(p.Text); i++ {
		if run++; p.Text[i] == '*' {
			run = 0
		}
		if run >= gramLength && !yield(gramAt(p.Text, i+1-gramLength)) {
			return
		}
	}
}

func newGramIndex(entries []entry) *gramIndex {
	// Grams that share a counter only make a poorer choice, never a wrong one.
	var counts [1 << 13]uint32
	countOf := func(gram uint32) *uint32 { return &counts[gram*0x9E3779B1>>19] }
	for _, e := range entries {
		for gram := range e.grams {
			*countOf(gram)++
		}
	}
	c := &gramIndex{byGram: map[uint32][]entry{}}
	for _, e := range entries {
		var rarest, count uint32
		for gram := range e.grams {
			if n := *countOf(gram); count == 0 || n < count {
				rarest, count = gram, n
			}
		}
		if count == 0 {
			c.gramless = append(c.gramless, e)
		} else {
			c.byGram[rarest] = append(c.byGram[rarest], e)
		}
	}
	return c
}

// search scans the entries that can match a path, whose part past the bucket's prefix is rest.
func (c *gramIndex) search(rest string, budget *Budget, scan func([]entry)) {
	budget.Spend(stepsPerGram * len(rest))
	scan(c.gramless)
	for i := 0; i+gramLength <= len(rest); i++ {
		if entries := c.byGram[gramAt(rest, i)]; entries != nil && strings.Index(rest, rest[i:i+gramLength]) == i {
			scan(entries)
		}
	}
}
