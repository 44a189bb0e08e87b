// Package parse gathers lines into groups of rules, and groups into the policy of a crawler.
package parse

import (
	"slices"
	"strings"

	"github.com/robotscensus/robotscensus/engine/internal/pattern"
	"github.com/robotscensus/robotscensus/engine/internal/scan"
)

// File is a text as one dialect reads it. Nothing changes it once it is read.
type File struct {
	Dialect  Dialect
	Text     scan.Text
	Groups   []Group
	Agents   []Agent
	Rules    []Rule
	Patterns []pattern.Pattern // of all rules, in their order
}

// Group is a run of user-agent lines and the rules that follow it.
type Group struct {
	Agents, Rules, Patterns Span // its part of the File's lists
}

// Span is a part of a list, from Start up to End.
type Span struct{ Start, End int32 }

// Len is the number of items in the span.
func (s Span) Len() int { return int(s.End - s.Start) }

// Agent is a user-agent line.
type Agent struct {
	Value, Token string
	Line, Group  int32
}

// Rule is an allow or disallow line that stands in a group and has a value.
type Rule struct {
	Value string // as written
	Line  int32
	Allow bool
}

// Body reads a body.
func Body(body []byte, d Dialect) *File { return Text(scan.Decode(body, d.Syntax), d) }

// Text reads a text that has been decoded already.
func Text(text scan.Text, d Dialect) *File {
	var rules []Rule
	var patterns []pattern.Pattern
	// How many there will be is unknown and nearly always small, so they gather on the stack.
	agents, groups := make([]Agent, 0, 48), make([]Group, 0, 48)
	inRun := false
	s := scan.New(text.Content, d.Syntax)
	for kind, value := s.NextDirective(); kind != scan.Blank; kind, value = s.NextDirective() {
		if kind == scan.UserAgent {
			if !inRun {
				groups = append(groups, Group{Span{Start: int32(len(agents))}, Span{Start: int32(len(rules))}, Span{Start: int32(len(patterns))}})
			}
			agents = append(agents, Agent{value, d.cutToken(value), int32(s.Number), int32(len(groups) - 1)})
		} else if value != "" && len(groups) > 0 {
			if rules == nil {
				most := mostRules(s.Rest())
				rules, patterns = make([]Rule, 0, most), make([]pattern.Pattern, 0, most)
			}
			patterns = d.Spelling.Append(patterns, value, kind == scan.Allow, int32(len(rules)))
			rules = append(rules, Rule{value, int32(s.Number), kind == scan.Allow})
		}
		inRun = kind == scan.UserAgent
	}
	f := &File{d, text, append([]Group(nil), groups...), append([]Agent(nil), agents...), rules, patterns}
	f.endGroups()
	f.lowerTokens()
	return f
}

// Respelled gives the file in a dialect that finds the same agents and rules in it.
func (f *File) Respelled(d Dialect) *File {
	other := &File{d, f.Text, slices.Clone(f.Groups), f.Agents, f.Rules, make([]pattern.Pattern, 0, len(f.Rules))}
	for g, group := range f.Groups {
		other.Groups[g].Patterns.Start = int32(len(other.Patterns))
		for i := group.Rules.Start; i < group.Rules.End; i++ {
			other.Patterns = d.Spelling.Append(other.Patterns, f.Rules[i].Value, f.Rules[i].Allow, i)
		}
	}
	other.endGroups()
	return other
}

// ReadsAs reports whether two files have the same agents, rules and patterns.
func (f *File) ReadsAs(other *File) bool {
	return slices.Equal(f.Patterns, other.Patterns) && slices.Equal(f.Rules, other.Rules) && slices.Equal(f.Agents, other.Agents)
}

// mostRules counts the first rule, and each further line that could hold one.
func mostRules(rest string) int {
	return 2 + min(strings.Count(rest, "\n"), len(rest)/len("allow:/\n"))
}

// endGroups ends each group where the next starts.
func (f *File) endGroups() {
	agents, rules, patterns := int32(len(f.Agents)), int32(len(f.Rules)), int32(len(f.Patterns))
	for i := len(f.Groups) - 1; i >= 0; i-- {
		g := &f.Groups[i]
		g.Agents.End, g.Rules.End, g.Patterns.End = agents, rules, patterns
		agents, rules, patterns = g.Agents.Start, g.Rules.Start, g.Patterns.Start
	}
}

// lowerTokens puts all tokens in lower case, with one allocation between them.
func (f *File) lowerTokens() {
	joined := make([]byte, 0, 512)
	for i := range f.Agents {
		joined = scan.AppendLower(joined, f.Agents[i].Token)
	}
	lower := string(joined)
	for i := range f.Agents {
		token := &f.Agents[i].Token
		*token, lower = lower[:len(*token)], lower[len(*token):]
	}
}

// GroupLine is the line that starts a group.
func (f *File) GroupLine(group int32) int { return int(f.Agents[f.Groups[group].Agents.Start].Line) }
