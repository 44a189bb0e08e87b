package pattern

import (
	"cmp"
	"iter"
	"slices"
	"sync/atomic"
)

// An index costs about as much as indexAfter passes over the patterns, and is
// no quicker than a pass over indexAbove of them.
const (
	indexAfter = 16
	indexAbove = 32
)

// Set is the patterns that one crawler obeys. It is safe for concurrent use.
type Set struct {
	Patterns []Pattern // in the order of the file; not to be changed
	Spelling Spelling
	// NoExemption says that /robots.txt is decided like any other path.
	NoExemption bool

	asked atomic.Int32
	index atomic.Pointer[Index]
}

// Index returns the set's index, which is built on first use.
func (s *Set) Index() *Index {
	index := s.index.Load()
	if index == nil {
		index = newIndex(s.Patterns)
		s.index.Store(index)
	}
	return index
}

// wantsIndex counts a question, and reports whether the index is there or has become worth its cost.
func (s *Set) wantsIndex() bool {
	return s.index.Load() != nil || len(s.Patterns) > indexAbove && s.asked.Add(1) == indexAfter
}

// Expect has the next questions not count towards an index, if they are too few to repay it.
func (s *Set) Expect(questions int) {
	if questions < 4*indexAfter {
		s.asked.Add(-int32(questions))
	}
}

// mayStart is a quick test of the prefix. Nearly every one starts with '/', so its last byte tells more than its first.
func (p *Pattern) mayStart(path string) bool {
	n := int(p.literal)
	return n <= len(path) && (n == 0 || p.Text[n-1] == path[n-1])
}

// Decide finds the rule that decides a path or URL, which it respells itself.
func (s *Set) Decide(pathOrURL string) Winner {
	// Respelling at most triples a path. Scratch space stays on the stack, but has to be cleared, so few paths get much.
	if len(pathOrURL) < 128 {
		return s.decide(s.Spelling.pathIn(make([]byte, 0, 3*128), pathOrURL))
	}
	return s.decide(s.Spelling.pathIn(make([]byte, 0, 3*2048), pathOrURL))
}

func (s *Set) decide(path string) Winner {
	if s.Spelling.Exempt(path) && !s.NoExemption {
		return Default
	}
	if s.wantsIndex() {
		return s.Index().Best(path, NoRule, nil)
	}
	best := Default
	for i := range s.Patterns {
		p := &s.Patterns[i]
		if p.mayStart(path) && p.Rank > best.Rank && p.Matches(path) {
			best = Winner{p.Rule, p.Rank}
		}
	}
	return best
}

// Matching lists every rule that matches a path or URL, once each, the winner
// first. It lists them for an exempt path too, although none of them decides it.
func (s *Set) Matching(pathOrURL string) []Winner {
	path := s.Spelling.Path(pathOrURL)
	var matches []Winner
	for i := range s.Patterns {
		p := &s.Patterns[i]
		if !p.Matches(path) {
			continue
		}
		// A rule's patterns stand together, with the highest rank first.
		if len(matches) == 0 || matches[len(matches)-1].Rule != p.Rule {
			matches = append(matches, Winner{p.Rule, p.Rank})
		}
	}
	slices.SortStableFunc(matches, func(a, b Winner) int { return cmp.Compare(b.Rank, a.Rank) })
	return matches
}

// Rules yields the patterns of each rule in turn.
func (s *Set) Rules() iter.Seq[[]Pattern] {
	return func(yield func([]Pattern) bool) {
		for rest := s.Patterns; len(rest) > 0; {
			n := 1
			for n < len(rest) && rest[n].Rule == rest[0].Rule {
				n++
			}
			if !yield(rest[:n]) {
				return
			}
			rest = rest[n:]
		}
	}
}
