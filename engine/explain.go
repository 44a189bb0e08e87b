package engine

import (
	"slices"

	"github.com/robotscensus/robotscensus/engine/internal/parse"
	"github.com/robotscensus/robotscensus/engine/internal/pattern"
	"github.com/robotscensus/robotscensus/engine/internal/reach"
	"github.com/robotscensus/robotscensus/engine/internal/scan"
	"github.com/robotscensus/robotscensus/engine/internal/suggest"
)

// Match is a rule that matches a path.
type Match struct {
	Rule
	Length int // the bytes by which it is ranked
}

// Matches lists the policy's rules that match a path or URL, the highest ranked
// first. That one wins, except on /robots.txt, which RFC9309 always allows.
func (p *Policy) Matches(pathOrURL string) []Match {
	var matches []Match
	for _, m := range p.matcher.Matching(pathOrURL) {
		matches = append(matches, Match{ruleAt(p.rules, m.Rule), m.Rank.Length()})
	}
	return matches
}

// Rival gives the rule that would decide a typical path of the rule on a line,
// if that were gone: for a dead rule, the one that repeats, covers or outranks
// it. Its Line is 0 if there is none, if the policy has no rule on that line, or in a library's dialect.
func (p *Policy) Rival(line int) Rule {
	set, proved := p.matcher.(*pattern.Set)
	if !proved {
		return Rule{}
	}
	patterns := set.Patterns
	at, found := slices.BinarySearchFunc(patterns, line, func(own pattern.Pattern, line int) int {
		return int(p.rules[own.Rule].Line) - line
	})
	if !found {
		return Rule{}
	}
	return ruleAt(p.rules, reach.Rival(set, &patterns[at]).Rule)
}

// Suggestion is a path that shows where a wildcard rule starts or stops matching.
type Suggestion struct {
	Rule    Rule
	Agent   string // a token that reads the rule
	Variant string // "intended", "near_miss", "query", "case" or "nested"
	Path    string
}

// Suggestions makes up paths to test for each rule that holds '*' or ends in '$'.
func (f *File) Suggestions() []Suggestion {
	var suggestions []Suggestion
	for _, group := range f.parsed.Groups {
		reader := readerAmong(f.parsed.Agents[group.Agents.Start:group.Agents.End])
		for i := group.Rules.Start; reader != "" && i < group.Rules.End; i++ {
			for _, v := range suggest.Variants(f.parsed.Rules[i].Value) {
				suggestions = append(suggestions, Suggestion{ruleAt(f.parsed.Rules, i), reader, v.Name, v.Path})
			}
		}
	}
	return suggestions
}

func readerAmong(agents []parse.Agent) (token string) {
	for _, a := range agents {
		if token == "" || a.Token == parse.Wildcard {
			token = a.Token
		}
	}
	return token
}

// Lines gives the lines that were read, without their ends. Line n is at index n-1.
func (f *File) Lines() []string {
	var lines []string
	for s := scan.New(f.parsed.Text.Content, scan.Strict); s.Next(); {
		lines = append(lines, s.Raw)
	}
	return lines
}

// Cut reports whether the body went on past the 500 KiB that are read.
func (f *File) Cut() bool { return f.parsed.Text.Cut }
