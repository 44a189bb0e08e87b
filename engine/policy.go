package engine

import (
	"slices"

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
	matcher    matcher
	rules      []parse.Rule // that the matcher's winners point into
	token      string
	groupLines []int
	agentLines []int
	fallback   bool // token is not the crawler's own
	err        error
}

type matcher interface {
	Decide(pathOrURL string) pattern.Winner
	Matching(pathOrURL string) []pattern.Winner
}

// For returns the policy of a crawler, named by its token, such as "GPTBot".
// The name "*" gives the policy of any crawler that the file does not name.
func (f *File) For(agent string) *Policy {
	policy := f.reading.policyOf(agent)
	policy.err = f.err
	return policy
}

type standardReading struct{ *parse.File }

func (r standardReading) policyOf(agent string) *Policy {
	groups, token := r.GroupsFor(agent)
	p := &Policy{matcher: r.Merge(groups), rules: r.Rules, token: token, groupLines: make([]int, len(groups)), agentLines: make([]int, len(groups))}
	for i, g := range groups {
		agents := r.Agents[r.Groups[g].Agents.Start:r.Groups[g].Agents.End]
		naming := slices.IndexFunc(agents, func(a parse.Agent) bool { return a.Token == token })
		p.groupLines[i], p.agentLines[i] = r.GroupLine(g), int(agents[naming].Line)
	}
	return p
}

// AgentLines gives the User-agent line by which the crawler reads each of its groups.
func (p *Policy) AgentLines() []int { return slices.Clone(p.agentLines) }

// Expect says how many paths are about to be asked, which spares an index that they would not repay. It changes no verdict.
func (p *Policy) Expect(paths int) {
	if set, ok := p.matcher.(*pattern.Set); ok {
		set.Expect(paths)
	}
}

// Allowed reports whether the crawler may fetch a path or URL. A URL's scheme and host are not looked at.
func (p *Policy) Allowed(pathOrURL string) bool {
	return p.matcher.Decide(pathOrURL).Rank.Allows()
}

// Decide gives the verdict of Allowed with the groups and the rule that led to
// it. Where equal rules match, it names the first.
func (p *Policy) Decide(pathOrURL string) Decision {
	winner := p.matcher.Decide(pathOrURL)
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
	d.Rule = ruleAt(p.rules, winner.Rule)
	return d
}
