package misread

import (
	"slices"

	"github.com/robotscensus/robotscensus/engine/internal/library"
	"github.com/robotscensus/robotscensus/engine/internal/pattern"
	"github.com/robotscensus/robotscensus/engine/internal/reach"
	"github.com/robotscensus/robotscensus/engine/internal/scan"
)

// A reading is a file in one library, and a caller's policy in it.
//
// Most rules give a library the very patterns that they give RFC 9309, whose
// index is built already. So the policy is held as a difference from the RFC's:
// one search of that index then serves all the libraries.
type reading struct {
	*library.File
	best     [Fails]found
	compared []comparison // with the present reader

	names  []*library.Name
	same   []int32     // for each of the RFC's rules, its index in Lines if the policy has the same patterns, or else absent
	own    pattern.Set // the policy's other patterns, whose Rule is an index into Lines
	ownAt  []int32     // for each of the RFC's rules, where its patterns start in own, or else absent
	extra  []int32     // the lines of its rules that the RFC's policy lacks
	allows pattern.Set // those of own that allow
}

const (
	absent        = -1
	stepsPerMatch = 20 // to score it
)

// A comparison is remembered so that callers with the same rules are not compared twice.
type comparison struct {
	spans            uint64 // a hash of the lines that the rules stand among
	known, blockedAI bool
}

type found struct {
	Example
	flaws flaws
}

func newReading(file *library.File, rules int) reading {
	none := found{flaws: noExample}
	places := make([]int32, 2*rules)
	return reading{File: file, same: places[:rules], ownAt: places[rules:], best: [...]found{none, none, none}}
}

// wants reports whether a caller could give a first or a better example of a kind.
func (r *reading) wants(kind Kind, c *caller) bool { return r.lacks(kind, c.flaws(), c) }

// lacks is wants for an example with some flaws.
func (r *reading) lacks(kind Kind, flaws flaws, c *caller) bool {
	impossible := kind == Fetches && c.class == reach.Open || kind == StaysOut && c.class == reach.Blocked
	return !impossible && r.best[kind].flaws > flaws
}

// isNew reports whether comparing the chosen names could give a first or a better example.
func (r *reading) isNew(c caller, blockedAI bool, budget *pattern.Budget) bool {
	next := comparison{known: c.known, blockedAI: blockedAI}
	for _, n := range r.names {
		next.spans = (next.spans ^ uint64(n.Lines.Start)<<32 ^ uint64(n.Lines.End)) * 0x9E3779B97F4A7C15
		next.spans ^= next.spans >> 29
	}
	covers := func(old comparison) bool {
		return old.spans == next.spans && (old.known || !next.known) && (old.blockedAI || !blockedAI)
	}
	if !budget.Spend(50+4*len(r.names)+2*len(r.compared)) || slices.ContainsFunc(r.compared, covers) {
		return false
	}
	r.compared = append(r.compared, next)
	return true
}

// load sets the rules of the chosen names beside the reader's. Both are in the order of their lines.
func (r *reading) load(s *search) {
	standard, own := s.reader.Set.Patterns, r.own.Patterns[:0]
	r.extra = r.extra[:0]
	steps := 10 * len(standard)
	for i := range standard {
		r.same[standard[i].Rule], r.ownAt[standard[i].Rule] = absent, absent
	}
	for index, line := range r.Rules(r.names) {
		for len(standard) > 0 && int(s.Rules[standard[0].Rule].Line) < line.Number {
			standard = standard[1:]
		}
		shared := len(standard) > 0 && s.isRule(line, standard[0].Rule) && r.same[standard[0].Rule] == absent
		if shared && r.KeepsRule(s.traits[standard[0].Rule]) {
			r.same[standard[0].Rule] = index
			continue
		}
		steps += library.StepsPerRule + 8*len(line.Value)
		had := len(own)
		if own = r.AppendPatterns(own, line, index); !shared {
			r.extra = append(r.extra, index)
		} else if areAlike(own[had:], standard) {
			own, r.same[standard[0].Rule] = own[:had], index
		} else if len(own) > had {
			r.ownAt[standard[0].Rule] = int32(had)
		}
	}
	if n := len(r.names); n > 0 {
		steps += 2 * int(r.names[n-1].Lines.End-r.names[0].Lines.Start)
	}
	s.budget.Spend(steps)
	r.own, r.allows = pattern.Set{Patterns: own}, pattern.Set{Patterns: appendAllows(r.allows.Patterns[:0], own)}
}

func (s *search) isRule(line *scan.Line, rule int32) bool {
	r := &s.Rules[rule]
	return int(r.Line) == line.Number && r.Value == line.Value && r.Allow == (line.Kind == scan.Allow)
}

// areAlike reports whether a rule has one pattern, and the first rule of standard has only that one too.
func areAlike(own, standard []pattern.Pattern) bool {
	if len(own) != 1 || len(standard) > 1 && standard[1].Rule == standard[0].Rule {
		return false
	}
	return own[0].Text == standard[0].Text && own[0].Rank == standard[0].Rank && own[0].Anchored == standard[0].Anchored
}

// A verdict is a library's.
type verdict struct {
	allowed bool
	line    int32 // of the rule that won, as an index into Lines, or absent
}

// decide gives the library's verdict on a path, whose matches among the RFC's patterns the search has found.
func (r *reading) decide(s *search, p *probe) verdict {
	path, shared := p.asked, s.matches
	s.scratch = s.scratch[:0]
	if !r.KeepsPath(p.traits) {
		s.budget.Spend(8 * len(path))
		if path = r.Path(path); path != p.respelled {
			s.scratch = s.reader.Set.AppendMatching(s.scratch, path, s.budget)
			shared = s.scratch
		}
	}
	v, best := verdict{true, absent}, -1
	enter := func(match *pattern.Pattern, line int32) {
		if score := r.Score(match, path); score > best || score == best && line < v.line {
			v, best = verdict{match.Rank.Allows(), line}, score
		}
	}
	s.budget.Spend(10 + stepsPerMatch*len(shared))
	for _, match := range shared {
		if line := r.same[match.Rule]; line != absent {
			enter(match, line)
		}
	}
	s.scratch = r.own.AppendMatching(s.scratch[:0], path, s.budget)
	s.budget.Spend(stepsPerMatch * len(s.scratch))
	for _, match := range s.scratch {
		enter(match, match.Rule)
	}
	if r.Exempt(path) {
		return verdict{true, absent}
	}
	return v
}

func (r *reading) appendExamples(examples []Example, index int) []Example {
	if r.Failure.Line != 0 {
		return append(examples, Example{Library: index, Kind: Fails, Blame: Blame{Cause: r.Failure.Cause, Line: r.Failure.Line}})
	}
	for kind, f := range r.best {
		if f.flaws != noExample {
			f.Library, f.Kind = index, Kind(kind)
			f.BareQuery, f.OddPath = f.flaws&bareQuery != 0, f.flaws&(bareQuery|oddPath) != 0
			examples = append(examples, f.Example)
		}
	}
	return examples
}
