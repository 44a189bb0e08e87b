package store

import (
	"bytes"
	"encoding/json"
	"slices"

	"github.com/robotscensus/robotscensus/engine"
)

// These are the joins of the three largest views, which cost Postgres more than all the rest of their export.

// Values in the format AsBinary.
var (
	binaryFalse, binaryTrue = []byte{0}, []byte{1}
	viaNone                 = []byte("none")
)

// withAgents gives each rule the agents of its group, whose row comes before
// the audit's rules and has no pattern. It also fills in pattern_bytes.
func withAgents(row func(set int, values [][]byte)) func(set int, values [][]byte) {
	const pattern, patternBytes, agents, groupNumber, agentsCut = 2, 3, 4, 10, 11
	type group struct{ agents, cut []byte }
	var groups map[[4]byte]group
	current := -1
	return func(set int, values [][]byte) {
		if set != current {
			current, groups = set, map[[4]byte]group{}
		}
		number := [4]byte(values[groupNumber])
		if values[pattern] == nil {
			groups[number] = group{bytes.Clone(values[agents]), bytes.Clone(values[agentsCut])}
			return
		}
		g, found := groups[number]
		if values[agents], values[agentsCut] = g.agents, g.cut; !found {
			values[agentsCut] = binaryFalse
		}
		if values[patternBytes] == nil {
			values[patternBytes] = values[pattern]
		}
		row(set, values)
	}
}

// accessDedupKey is a token, its class and its home_allowed, for * and for each known crawler that a file names.
const accessDedupKey = `concat_ws(' ', '* ' || wildcard_class || ' ' || coalesce(wildcard_home_allowed, true), (
	SELECT string_agg(token || ' ' || class || ' ' || home_allowed, ' ') FROM stored_tokens
	WHERE audit_id = f.audit_id AND (token IN (SELECT token FROM agents_of($1))) IS TRUE))`

// expandAccess is the twin of the view access.
func expandAccess(dedupKey []byte, agents []engine.Agent, row func(values ...[]byte)) error {
	type access struct{ class, via, homeAllowed []byte }
	byToken := map[string]access{"*": {[]byte("open"), viaNone, binaryTrue}}
	for words := range slices.Chunk(bytes.Fields(dedupKey), 3) {
		token, a := string(words[0]), access{words[1], []byte("named"), binaryFalse}
		if token == "*" {
			a.via = []byte("wildcard")
		}
		if string(words[2]) == "true" {
			a.homeAllowed = binaryTrue
		}
		byToken[token] = a
	}
	for _, agent := range agents {
		a, named := byToken[agent.Token]
		if !named {
			a = byToken["*"]
		}
		row([]byte(agent.Token), a.class, a.via, a.homeAllowed)
	}
	return nil
}

// expandStances is the twin of the function stance_of.
func expandStances(stances []byte, agents []engine.Agent, row func(values ...[]byte)) error {
	var byToken map[string]string
	var forAll, via []byte
	switch {
	case stances == nil:
	case stances[0] == '"':
		forAll, via = bytes.Trim(stances, `"`), viaNone
	default:
		if err := json.Unmarshal(stances, &byToken); err != nil {
			return err
		}
		if forAll, via = []byte("open"), viaNone; byToken["*"] != "" {
			forAll, via = []byte(byToken["*"]), []byte("wildcard")
		}
	}
	for _, agent := range agents {
		switch token := []byte(agent.Token); {
		case byToken[agent.Token] != "":
			row(token, []byte(byToken[agent.Token]), []byte("named"))
		case agent.Fallback != "" && byToken[agent.Fallback] != "":
			row(token, []byte(byToken[agent.Fallback]), []byte("fallback"))
		default:
			row(token, forAll, via)
		}
	}
	return nil
}
