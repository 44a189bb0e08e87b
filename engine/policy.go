package engine

import (
	"github.com/robotscensus/robotscensus/engine/internal/parse"
	"github.com/robotscensus/robotscensus/engine/internal/pattern"
)

// Kind says whether a rule allows or disallows.
type Kind string

// The kinds of rule.
const (
	Allow    Kind = "allow"
	Disallow Kind = "disallow"
)

func kindOf(allow bool) Kind {
	if allow {
		return Allow
	}
	return Disallow
}

// Via says which groups a crawler reads.
type Via string

// The ways in which a file reaches a crawler.
const (
	ViaNamed    Via = "named"    // groups name its token
	ViaFallback Via = "fallback" // none does, but some name its fallback token; see File.ForAgent
	ViaWildcard Via = "wildcard" // none does, so it reads those for "*"
	ViaNone     Via = "none"     // there are neither, so everything is allowed
)

// Rule is an allow or disallow line.
type Rule struct {
	Line    int // from 1
	Kind    Kind
	Pattern string // the exact bytes of its value
}

// Decision is a verdict and the grounds for it.
type Decision struct {
	Allowed    bool
	Via        Via
	Token      string // the token of the groups that were read: the crawler's, its fallback, "*", or "" for ViaNone
	GroupLines []int  // the line that starts each of them; shared by a policy's decisions, so do not change it
	Rule       Rule   // the rule that won; its Line is 0 if none did
}

// Policy is the rules that one crawler obeys. It is safe for concurrent use.
// Keep it for many paths: a policy that is asked often indexes its rules.
type Policy struct {
	file       *parse.File
	patterns   *pattern.Set
	token      string
	groupLines []int
	fallback   bool // token is not the crawler's own
}

// For returns the policy of a crawler, named by its token, such as "GPTBot".
// The name "*" gives the policy of any crawler that the file does not name.
func (f *File) For(agent string) *Policy {
	groups, token := f.parsed.GroupsFor(agent)
	lines := make([]int, len(groups))
	for i, g := range groups {
		lines[i] = f.parsed.GroupLine(g)
	}
	return &Policy{file: f.parsed, patterns: f.parsed.Merge(groups), token: token, groupLines: lines}
}

// Allowed reports whether the crawler may fetch a path or URL. A URL's scheme and host are not looked at.
func (p *Policy) Allowed(pathOrURL string) bool {
	return p.patterns.Decide(pathOrURL).Rank.Allows()
}

// Decide gives the verdict of Allowed with the groups and the rule that led to
// it. Where equal rules match, it names the first.
func (p *Policy) Decide(pathOrURL string) Decision {
	winner := p.patterns.Decide(pathOrURL)
	d := Decision{Allowed: winner.Rank.Allows(), Via: ViaNamed, Token: p.token, GroupLines: p.groupLines}
	switch p.token {
	case "":
		d.Via = ViaNone
	case parse.Wildcard:
		d.Via = ViaWildcard
	}
	if p.fallback {
		d.Via = ViaFallback
	}
	if winner.Rule != pattern.NoRule {
		d.Rule = p.rule(winner)
	}
	return d
}

func (p *Policy) rule(w pattern.Winner) Rule {
	r := p.file.Rules[w.Rule]
	return Rule{int(r.Line), kindOf(r.Allow), r.Value}
}
