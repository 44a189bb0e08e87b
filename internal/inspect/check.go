package inspect

import (
	"cmp"
	"slices"

	"github.com/robotscensus/robotscensus/engine"
	"github.com/robotscensus/robotscensus/internal/plaintext"
)

// Check is the audit of one source.
type Check struct {
	Passed   bool      `json:"passed"`
	Source   *Source   `json:"source"`
	Groups   []Group   `json:"groups"`
	Access   []Access  `json:"access"`
	Rules    []Proof   `json:"rules"`
	Findings []Finding `json:"findings"`
	Ignored  int       `json:"ignored"`

	Lines []string `json:"-"`
}

// Group is a run of User-agent lines, and how many rules it has.
type Group struct {
	Line   int      `json:"line"`
	Agents []string `json:"agents"`
	Rules  int      `json:"rules"`
	Dead   int      `json:"dead"`
}

// Access is what the file tells one crawler.
type Access struct {
	Agent       string         `json:"agent"`
	Purpose     engine.Purpose `json:"purpose,omitempty"`
	Class       engine.Class   `json:"class"`
	Via         engine.Via     `json:"via"`
	HomeAllowed bool           `json:"home_allowed"`

	Name string `json:"-"` // as its operator spells it
}

// Proof is a rule and what it does.
type Proof struct {
	Rule
	Effect       engine.Effect `json:"effect"`
	Reason       engine.Reason `json:"reason,omitempty"`
	Witness      string        `json:"witness,omitempty"`
	WitnessAgent string        `json:"witness_agent,omitempty"`
}

// Finding is one thing that a check noticed.
type Finding struct {
	Line    int                 `json:"line"`
	Code    string              `json:"code"`
	Class   engine.FindingClass `json:"class"`
	Message string              `json:"message"`
	Fails   bool                `json:"fails"`
	Rival   *Rule               `json:"rival,omitempty"` // of a dead rule: the one that decides in its place
}

// NewCheck audits a source. Later rows of known take the place of earlier ones.
func NewCheck(s *Source, known []engine.Agent, strictness Strictness) *Check {
	c := &Check{Passed: true, Source: s, Groups: []Group{}, Access: []Access{}, Rules: []Proof{}, Findings: []Finding{}}
	file, found := engine.Parse(s.Body, engine.RFC9309), s.Delivery.Findings()
	if s.IsFile() {
		c.Lines = file.Lines()
		found = append(found, c.audit(engine.Audit(s.Body), known)...)
	} else if s.Outcome != outcomeHTML {
		// An answer that closes the site does what Disallow: / does.
		c.Passed = !strictness.failsOn("", engine.FindingDelivery) &&
			(!s.ClosesSite() || !strictness.failsOn("site_blocked", engine.FindingLikelyMistake))
	}
	slices.SortStableFunc(found, func(a, b engine.Finding) int { return a.Line - b.Line })
	for _, f := range found {
		if covers(strictness.Ignore, f.Code, f.Class) || engine.Waives(c.Line(f.Line), f.Code) {
			c.Ignored++
			continue
		}
		fails := strictness.failsOn(f.Code, f.Class)
		c.Findings = append(c.Findings, Finding{Line: f.Line, Code: f.Code, Class: f.Class, Message: f.Message, Fails: fails})
		c.Passed = c.Passed && !fails
	}
	c.findRivals(file)
	return c
}

// findRivals stops after so many groups, since it must build a policy for each.
func (c *Check) findRivals(file *engine.File) {
	policies, left := map[int]*engine.Policy{}, 200
	for i, f := range c.Findings {
		after, _ := slices.BinarySearchFunc(c.Groups, f.Line, func(g Group, line int) int { return g.Line - line })
		if f.Code != "dead_rule" || left == 0 || len(c.Groups[after-1].Agents) == 0 {
			continue
		}
		if policies[after] == nil {
			policies[after] = file.For(c.Groups[after-1].Agents[0])
			left--
		}
		c.Findings[i].Rival = ruleOf(policies[after].Rival(f.Line))
	}
}

// Line gives the text of a line, or "" if there is none of that number.
func (c *Check) Line(number int) string {
	if number < 1 || number > len(c.Lines) {
		return ""
	}
	return c.Lines[number-1]
}

func (c *Check) audit(a *engine.Analysis, known []engine.Agent) []engine.Finding {
	var agentLines []engine.AgentLine
	for _, g := range a.Groups {
		agentLines = append(agentLines, g.Agents...)
		agents := []string{}
		for _, agent := range g.Agents {
			if agent.Token != "" {
				agents = append(agents, agent.Token)
			}
		}
		c.Groups = append(c.Groups, Group{Line: g.Line, Agents: agents})
	}
	for _, r := range a.Rules {
		c.Rules = append(c.Rules, Proof{Rule{r.Line, r.Kind, plaintext.Printable(r.Pattern)}, r.Effect, r.Reason, r.Witness, r.WitnessAgent})
		if c.Groups[r.Group].Rules++; r.Effect == engine.EffectDead {
			c.Groups[r.Group].Dead++
		}
	}
	c.Access = accessOf(a, known)
	return append(a.Findings, engine.NewTokenCheck(known).Findings(agentLines)...)
}

// accessOf gives the access of the wildcard, and then of each current crawler.
func accessOf(a *engine.Analysis, known []engine.Agent) []Access {
	named := map[string]engine.Access{}
	for _, n := range a.Access {
		named[n.Token] = n
	}
	others := Access{Agent: "*", Class: engine.ClassOpen, Via: engine.ViaNone, HomeAllowed: true}
	if wildcard, ok := named["*"]; ok {
		others.Class, others.Via, others.HomeAllowed = wildcard.Class, engine.ViaWildcard, wildcard.HomeAllowed
	}
	latest := map[string]engine.Agent{}
	for _, agent := range known {
		latest[agent.Token] = agent
	}
	rows := []Access{others}
	for token, agent := range latest {
		row := others
		if own, ok := named[token]; ok {
			row.Class, row.Via, row.HomeAllowed = own.Class, engine.ViaNamed, own.HomeAllowed
		}
		if row.Agent, row.Purpose, row.Name = token, agent.Purpose, agent.Name; !agent.Retired {
			rows = append(rows, row)
		}
	}
	slices.SortFunc(rows, func(a, b Access) int { return cmp.Compare(a.Agent, b.Agent) })
	return rows
}
