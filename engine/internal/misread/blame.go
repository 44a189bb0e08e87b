package misread

import (
	"slices"
	"strings"

	"github.com/robotscensus/robotscensus/engine/internal/library"
	"github.com/robotscensus/robotscensus/engine/internal/parse"
	"github.com/robotscensus/robotscensus/engine/internal/pattern"
	"github.com/robotscensus/robotscensus/engine/internal/scan"
)

// Blame says where and why a library departs.
type Blame struct {
	Cause library.Cause
	Line  int // the one to change
	Rival int // the rule that wins in its place, where the library only ranks them otherwise
}

// blame explains two verdicts that differ. Either the library lacks or misses
// the RFC's winner, or the RFC lacks or misses the library's, or they rank the two otherwise.
func (s *search) blame(r *reading, p *probe, v verdict) Blame {
	if s.Text.UTF16 {
		return Blame{Cause: library.Encoding, Line: 1}
	}
	standard := 0
	if p.winner.Rule != pattern.NoRule {
		if blame, found := s.blameLostRule(r, p); found {
			return blame
		}
		standard = int(s.Rules[p.winner.Rule].Line)
	}
	if v.line == absent {
		return Blame{Cause: library.Spelling, Line: standard}
	}
	winner := &r.Lines[v.line]
	if blame, found := s.blameAddedRule(r, p, winner); found {
		return blame
	}
	if r.Precedence == "" { // the two spell them to other lengths
		return Blame{Cause: library.Spelling, Line: standard}
	}
	return Blame{Cause: r.Precedence, Line: standard, Rival: winner.Number}
}

func (s *search) blameLostRule(r *reading, p *probe) (_ Blame, found bool) {
	rule := &s.Rules[p.winner.Rule]
	for index, line := range r.Rules(r.names) {
		if line.Number != int(rule.Line) {
			continue
		}
		path := r.Path(p.asked)
		matches := slices.ContainsFunc(r.AppendPatterns(nil, line, index), func(own pattern.Pattern) bool { return own.Matches(path) })
		return blamePattern(r, line, p.asked), !matches
	}
	return s.blameGroups(r, int(rule.Line)), true
}

func (s *search) blameAddedRule(r *reading, p *probe, winner *scan.Line) (_ Blame, found bool) {
	onItsLine := func(own *pattern.Pattern) bool { return int(s.Rules[own.Rule].Line) == winner.Number }
	switch {
	case winner.Value == "" || slices.ContainsFunc(s.matches, onItsLine):
		return Blame{}, false
	case winner.Number > len(s.Lines):
		return Blame{Cause: library.NoSizeLimit, Line: winner.Number}, true
	case !s.Lines[winner.Number-1].IsRule():
		return Blame{Cause: library.LenientKey, Line: winner.Number}, true
	case slices.ContainsFunc(s.reader.Set.Patterns, func(own pattern.Pattern) bool { return onItsLine(&own) }):
		return blamePattern(r, winner, p.asked), true
	}
	return s.blameGroups(r, 0), true
}

// blamePattern explains a rule that matches a path for only one of the two.
func blamePattern(r *reading, rule *scan.Line, path string) Blame {
	cause := library.Spelling
	switch query := strings.IndexByte(path, '?'); {
	case r.LacksWildcards && (strings.Contains(rule.Value, "*") || strings.HasSuffix(rule.Value, "$")):
		cause = library.NoWildcards
	case strings.HasSuffix(strings.TrimRight(rule.Value, "*$"), "?") && (query < 0 || query == len(path)-1):
		cause = library.BareQuery
	case query >= 0 && escapesParameter(r, rule):
		cause = library.Parameter
	case rule.Kind == scan.Allow && strings.HasSuffix(rule.Value, "/index.html") && strings.HasSuffix(path, "/"):
		cause = library.IndexPage
	}
	return Blame{Cause: cause, Line: rule.Number}
}

// escapesParameter reports whether the library escapes a '=' or '&' that the rule has raw, with no '?' before it.
func escapesParameter(r *reading, rule *scan.Line) bool {
	marks := func(text string) int { return strings.Count(text, "=") + strings.Count(text, "&") }
	patterns := r.AppendPatterns(nil, rule, 0)
	return len(patterns) > 0 && !strings.Contains(rule.Value, "?") && marks(patterns[0].Text) < marks(rule.Value)
}

// blameGroups explains why the library does not give the caller the rule on a
// line or, if that is 0, why it gives it rules that are not its own.
func (s *search) blameGroups(r *reading, ruleLine int) Blame {
	agentLine := s.agentLineFor(ruleLine)
	at := slices.IndexFunc(r.Names, func(n library.Name) bool { return r.Lines[n.Line].Number == agentLine })
	if at < 0 && agentLine == 1 && s.Text.BOM {
		return Blame{Cause: library.ByteOrderMark, Line: 1}
	}
	if at >= 0 {
		name := &r.Names[at]
		if ruleLine > r.Lines[name.Lines.End-1].Number || ruleLine == 0 && name.Bare && name.EndedBy != "" {
			return blameEnd(r, name)
		}
		if len(r.names) > 0 && r.names[0].Text == name.Text && r.names[0].Lines != name.Lines {
			return Blame{Cause: library.RepeatedGroup, Line: agentLine, Rival: r.Lines[r.names[0].Line].Number}
		}
	}
	if len(r.names) == 0 || r.names[0].Text == parse.Wildcard && agentLine > 0 {
		return Blame{Cause: library.AgentName, Line: agentLine}
	}
	chosen := r.Lines[r.names[0].Line].Number
	switch {
	case chosen > len(s.Lines):
		return Blame{Cause: library.NoSizeLimit, Line: chosen}
	case s.Lines[chosen-1].Kind != scan.UserAgent:
		return Blame{Cause: library.LenientKey, Line: chosen}
	case agentLine == 0 || agentLine == chosen:
		return Blame{Cause: library.AgentName, Line: chosen}
	}
	return Blame{Cause: library.AgentName, Line: agentLine, Rival: chosen}
}

// agentLineFor finds the line by which RFC 9309 gives the caller a rule, or its first such line; 0 if it reads no group.
func (s *search) agentLineFor(ruleLine int) (line int) {
	token := s.caller.token
	if !s.caller.named {
		token = parse.Wildcard
	}
	for _, a := range s.Agents {
		if a.Token == token && (line == 0 || int(a.Line) < ruleLine) {
			line = int(a.Line)
		}
	}
	return line
}

// blameEnd finds the line that ends a name's rules early.
func blameEnd(r *reading, name *library.Name) Blame {
	if name.EndedBy == "" { // then by a user-agent line that only the library sees
		return Blame{Cause: library.LenientKey, Line: r.Lines[min(int(name.Lines.End), len(r.Lines)-1)].Number}
	}
	return Blame{Cause: name.EndedBy, Line: r.Lines[name.EndedAt].Number}
}
