package inspect

import (
	"maps"
	"slices"

	"github.com/robotscensus/robotscensus/engine"
)

// Access is what the file tells one crawler under RFC 9309.
type Access struct {
	Agent       string         `json:"agent"`
	Purpose     engine.Purpose `json:"purpose,omitempty"`
	Class       engine.Class   `json:"class"`
	Via         engine.Via     `json:"via"`
	HomeAllowed bool           `json:"home_allowed"`
}

// Stance is whether a site blocks one crawler, as in the stances view.
type Stance struct {
	Agent    string        `json:"agent"`
	Stance   engine.Stance `json:"stance"`
	Via      engine.Via    `json:"via"`
	Fallback string        `json:"fallback,omitempty"` // the token whose groups it reads, where Via says so

	Name   string `json:"-"` // as its operator spells it
	Caveat string `json:"-"` // why a stance that comes from "*" may not hold
}

// stanceOf takes the analysis of a source, or nil if that is no file.
func stanceOf(s *Source, a *engine.Analysis, agent engine.Agent) Stance {
	stance := Stance{Agent: agent.Token, Stance: engine.StanceUnknown, Via: engine.ViaNone, Name: agent.Name}
	if s.isMissing() {
		stance.Stance = engine.StanceNoFile
	} else if a != nil {
		stance.Stance, stance.Via = a.Stance(agent)
	}
	switch stance.Via {
	case engine.ViaFallback:
		stance.Fallback = agent.Fallback
	case engine.ViaWildcard:
		stance.Caveat = agent.Caveat()
	}
	return stance
}

// currentAgents gives the wildcard, and then each crawler that is not retired, by token.
func currentAgents(known []engine.Agent) []engine.Agent {
	latest := map[string]engine.Agent{}
	for _, agent := range known {
		latest[agent.Token] = agent
	}
	agents := []engine.Agent{{Token: "*", Name: "*"}}
	for _, token := range slices.Sorted(maps.Keys(latest)) {
		if !latest[token].Retired {
			agents = append(agents, latest[token])
		}
	}
	return agents
}

func accessOf(a *engine.Analysis, agent engine.Agent) Access {
	row := Access{Agent: agent.Token, Purpose: agent.Purpose, Class: engine.ClassOpen, Via: engine.ViaNone, HomeAllowed: true}
	for _, named := range a.Access {
		if named.Token == "*" {
			row.Class, row.Via, row.HomeAllowed = named.Class, engine.ViaWildcard, named.HomeAllowed
		} else if named.Token == agent.Token {
			row.Class, row.Via, row.HomeAllowed = named.Class, engine.ViaNamed, named.HomeAllowed
			break
		}
	}
	return row
}

func (m *Matrix) addStances(names []string) {
	var analysis *engine.Analysis
	if m.Source.IsFile() {
		if analysis = engine.Audit(m.Source.Body); analysis.StrayText {
			m.Warnings.add(m.Source.Name + " holds no line of a robots.txt file, so it restricts nobody and says nothing of what its site wants")
		}
	}
	for _, name := range names {
		stance := stanceOf(m.Source, analysis, engine.FindAgent(m.known, name))
		if m.Stances = append(m.Stances, stance); stance.Caveat != "" {
			m.Warnings.add(stance.Caveat)
		}
	}
}
