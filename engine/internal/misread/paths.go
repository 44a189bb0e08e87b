package misread

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/robotscensus/robotscensus/engine/internal/library"
	"github.com/robotscensus/robotscensus/engine/internal/pattern"
	"github.com/robotscensus/robotscensus/engine/internal/reach"
	"github.com/robotscensus/robotscensus/engine/internal/scan"
	"github.com/robotscensus/robotscensus/engine/internal/suggest"
)

// flaws say how unlike a real request an example is. The lowest number is the best example.
type flaws uint8

const (
	unknownCaller flaws = 1 << iota // or, of a lost block, one that the file does not name
	oddPath
	bareQuery
	noExample
)

func (c *caller) flaws() flaws {
	if c.known {
		return 0
	}
	return unknownCaller
}

// A probe is a path, and what RFC 9309 says of it.
type probe struct {
	asked, respelled string
	traits           library.Traits
	winner           pattern.Winner
}

// tryPaths compares the active readings with the reader on the home page and on the paths of each rule.
func (s *search) tryPaths() {
	s.try("/", 0)
	for patterns := range s.reader.Set.Rules() {
		rule := patterns[0].Rule
		value, proof := s.Rules[rule].Value, &s.Report.Proofs[rule]
		if !s.budget.Spend(40 + 4*len(value)) {
			return
		}
		own, traits := value, s.traits[rule]
		if !traits.IsSent() {
			own, _ = pattern.OwnPath(value)
			traits = library.TraitsOf(own)
		}
		if value != "/" && !s.isClosedEverywhere(own, traits, &patterns[0]) {
			s.tryOwnPath(own, value)
		}
		if !s.traits[rule].IsSent() {
			s.tryAsParameter(value)
		}
		if proof.Witness != "" && proof.Probe != reach.Changed { // which would make it the own path
			s.trySpellings(proof.Witness, oddPath)
		}
	}
	all := s.active
	for i, r := range all {
		s.active = all[i : i+1]
		for _, line := range r.extra {
			if rule := &r.Lines[line]; rule.Kind == scan.Allow && r.wants(Fetches, &s.caller) || r.wants(StaysOut, &s.caller) {
				own, _ := pattern.OwnPath(rule.Value)
				s.tryOwnPath(own, rule.Value)
			}
		}
	}
	s.active = all
}

// isClosedEverywhere spares nearly all the work: a Disallow that matches its
// own path closes it, whatever the order of precedence, unless an Allow matches too.
func (s *search) isClosedEverywhere(own string, traits library.Traits, standard *pattern.Pattern) bool {
	hasOtherSpellings := !traits.IsSent() && (own == "" || own[len(own)-1] == '?' || pattern.Normal.Path(own) != own)
	if hasOtherSpellings || !standard.Matches(own) || s.anyMatches(&s.allows, own) {
		return false
	}
	for _, r := range s.active {
		if !r.wants(Fetches, &s.caller) {
			continue
		}
		path, rule := own, standard
		if !r.KeepsPath(traits) {
			s.budget.Spend(8 * len(own))
			path = r.Path(own)
		}
		if at := r.ownAt[standard.Rule]; at != absent {
			rule = &r.own.Patterns[at]
		} else if r.same[standard.Rule] == absent {
			return false
		}
		if (rule != standard || path != own) && (!rule.Matches(path) || r.Exempt(path) || s.anyMatches(&s.allows, path)) || s.anyMatches(&r.allows, path) {
			return false
		}
	}
	return true
}

func (s *search) anyMatches(set *pattern.Set, path string) bool {
	if len(set.Patterns) == 0 {
		return false
	}
	s.scratch = set.AppendMatching(s.scratch[:0], path, s.budget)
	return len(s.scratch) > 0
}

// tryOwnPath takes "" for none. Taking out a star leaves a path that few sites
// have, so where that one shows something, one with a word for the star is tried too.
func (s *search) tryOwnPath(own, value string) {
	if own == "" || !s.budget.Spend(4*len(value)) {
		return
	}
	open := strings.TrimRight(strings.TrimSuffix(value, "$"), "*")
	if !strings.Contains(open, "*") {
		s.trySpellings(own, 0)
		return
	}
	s.scouting = true
	differs := s.trySpellings(own, oddPath)
	if s.scouting = false; differs {
		s.trySpellings(suggest.Fill(open), 0)
	}
}

// tryAsParameter tries a rule such as /*sort= or /*&page= on a query, which is what it is written for.
func (s *search) tryAsParameter(value string) {
	if path := suggest.AsParameter(value); path != "" && s.budget.Spend(8*len(value)) {
		s.try(path, 0)
	}
}

// trySpellings tries a path as a crawler would send it, and as it is written.
// A bare '?' is also tried with a query, and it and a bare ';' are left out.
func (s *search) trySpellings(path string, known flaws) (differs bool) {
	if library.TraitsOf(path).IsSent() {
		return s.try(path, known)
	}
	sent := pattern.Normal.Unspell(pattern.Normal.Path(path))
	if before, bare := strings.CutSuffix(sent, ";"); bare {
		differs = s.try(before, known)
	} else if strings.IndexByte(sent, '?') == len(sent)-1 {
		differs = s.try(sent+"q=1", known)
		differs = s.try(sent[:len(sent)-1], known) || differs
		known |= bareQuery
	}
	differs = s.try(sent, known) || differs
	if path != sent && utf8.ValidString(path) {
		differs = s.try(path, known|oddPath) || differs
	}
	return differs
}

// try reports whether a library that still lacks a good example departs on a path.
func (s *search) try(path string, known flaws) (differs bool) {
	flaws := s.caller.flaws() | known | oddness(path)
	toBeat := flaws
	if s.scouting {
		toBeat = s.caller.flaws()
	}
	if !slices.ContainsFunc(s.active, func(r *reading) bool {
		return r.lacks(Fetches, toBeat, &s.caller) || r.lacks(StaysOut, toBeat, &s.caller)
	}) {
		return false
	}
	p := s.probe(path)
	if pattern.Normal.Exempt(p.respelled) {
		return false // no crawler asks its own rules about that one
	}
	allowed, kind := p.winner.Rank.Allows(), Fetches
	if allowed {
		kind = StaysOut
	}
	for _, r := range s.active {
		if !r.lacks(kind, toBeat, &s.caller) {
			continue
		}
		if v := r.decide(s, &p); v.allowed != allowed {
			differs = true
			s.keep(r, kind, &p, v, flaws)
		}
	}
	return differs
}

func (s *search) probe(path string) probe {
	p := probe{asked: path, respelled: path, traits: library.TraitsOf(path), winner: pattern.Default}
	if !p.traits.IsSent() {
		s.budget.Spend(4 * len(path))
		p.respelled = pattern.Normal.Path(path)
	}
	if p.respelled != s.matched {
		s.matches, s.matched = s.reader.Set.AppendMatching(s.matches[:0], p.respelled, s.budget), p.respelled
	}
	for _, match := range s.matches {
		if match.Beats(p.winner) {
			p.winner = pattern.Winner{Rule: match.Rule, Rank: match.Rank}
		}
	}
	return p
}

// oddness tells the paths that few sites have: a parameter with no query, what is left of a
// regular expression or a placeholder, dot segments, doubled slashes, spaces and a bare ';'.
func oddness(path string) flaws {
	inQuery := false
	for i := range len(path) {
		odd := false
		switch rest := path[i+1:]; path[i] {
		case '?':
			inQuery = true
		case '=', '&', '[', ']':
			odd = !inQuery
		case ';':
			odd = rest == ""
		case '/':
			rest = strings.TrimPrefix(strings.TrimPrefix(rest, "."), ".")
			dots := len(rest) < len(path[i+1:])
			odd = strings.HasPrefix(rest, "/") || dots && !inQuery && (rest == "" || rest[0] == '?')
		case '%':
			odd = slices.Contains([]string{"2A", "24", "20", "5C", "7B"}, rest[:min(2, len(rest))])
		}
		if odd {
			return oddPath
		}
	}
	return 0
}

func (s *search) keep(r *reading, kind Kind, p *probe, v verdict, flaws flaws) {
	if flaws < r.best[kind].flaws && !s.budget.Spent() {
		r.best[kind] = found{Example{Agent: s.caller.name, Path: p.asked, Blame: s.blame(r, p, v)}, flaws}
	}
}

// findLostBlocks is for a caller whom RFC 9309 allows nothing.
func (s *search) findLostBlocks() {
	unnamed := unknownCaller
	if s.caller.named {
		unnamed = 0
	}
	for _, r := range s.active {
		if r.best[LosesBlock].flaws <= unnamed {
			continue
		}
		if page := s.probe("/page"); !r.decide(s, &page).allowed {
			continue
		}
		home := s.probe("/")
		if v := r.decide(s, &home); v.allowed {
			s.keep(r, LosesBlock, &home, v, unnamed)
		}
	}
}
