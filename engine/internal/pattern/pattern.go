// Package pattern spells patterns and paths alike, and finds the rule that decides a path.
package pattern

import (
	"slices"
	"strings"
)

// Rank orders rules: the longer wins, and Allow wins between two of one length.
type Rank int32

// NoMatch is the rank of the default verdict. It allows, and every rule outranks it.
const NoMatch Rank = -1

// RankOf ranks a rule of some length.
func RankOf(length int, allow bool) Rank {
	if allow {
		return Rank(2*length + 1)
	}
	return Rank(2 * length)
}

// Allows is the verdict that a winner of this rank gives.
func (r Rank) Allows() bool { return r&1 == 1 }

// Length is the length that the rule is ranked by.
func (r Rank) Length() int { return int(r >> 1) }

// Pattern is one spelling of a rule. Most rules have one; those that have more match if any does.
type Pattern struct {
	Text     string // respelled, without a last '$' or trailing stars
	Rule     int32  // the rule's index in its file
	Rank     Rank
	literal  int32 // how many bytes precede the first star
	Anchored bool  // the path must end where Text does
}

// NoRule is the index of no rule.
const NoRule int32 = -1

// add appends the pattern for a respelled text. Found holds at least the classes star and dollar, if the text does.
func add(list []Pattern, text string, found uint8, rule int32, rank Rank) []Pattern {
	literal, anchored := len(text), false
	if found&(star|dollar) != 0 {
		text, anchored = strings.CutSuffix(text, "$")
		for text != "" && text[len(text)-1] == '*' {
			text, anchored = text[:len(text)-1], false
		}
		if literal = strings.IndexByte(text, '*'); literal < 0 {
			literal = len(text)
		}
	}
	// Filling it in place is measurably quicker than copying a literal.
	list = slices.Grow(list, 1)[:len(list)+1]
	p := &list[len(list)-1]
	p.Text, p.Rule, p.Rank, p.literal, p.Anchored = text, rule, rank, int32(literal), anchored
	return list
}

// Prefix is the text that every matching path starts with.
func (p *Pattern) Prefix() string { return p.Text[:p.literal] }

// Wild reports whether a star stands inside the pattern.
func (p *Pattern) Wild() bool { return int(p.literal) < len(p.Text) }

// Matches reports whether the pattern matches a respelled path.
func (p *Pattern) Matches(path string) bool {
	return strings.HasPrefix(path, p.Prefix()) && p.matchesPastPrefix(path)
}

// matchesPastPrefix places each run between stars as early as it fits. That
// leaves the most room for the rest, so there is never a reason to go back.
func (p *Pattern) matchesPastPrefix(path string) bool {
	text, path := p.Text[p.literal:], path[p.literal:]
	if text == "" {
		return !p.Anchored || path == ""
	}
	for {
		text = text[1:]
		star := strings.IndexByte(text, '*')
		if star < 0 {
			if p.Anchored {
				return strings.HasSuffix(path, text)
			}
			return strings.Contains(path, text)
		}
		at := strings.Index(path, text[:star])
		if at < 0 {
			return false
		}
		text, path = text[star:], path[at+star:]
	}
}

// Winner is the rule that decides a path.
type Winner struct {
	Rule int32
	Rank Rank
}

// Default is the winner where no rule matches.
var Default = Winner{NoRule, NoMatch}

// Beats reports whether the pattern wins over w, where both match. Of equals, the first line is named.
func (p *Pattern) Beats(w Winner) bool {
	return p.Rank > w.Rank || p.Rank == w.Rank && p.Rule < w.Rule
}
