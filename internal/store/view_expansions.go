package store

import (
	"bytes"
	"encoding/json"
	"slices"

	"github.com/robotscensus/robotscensus/engine"
)

// These are the parts of the three largest views that would cost Postgres more than all the rest of their export.

// Values in the format AsBinary.
var (
	binaryFalse, binaryTrue = []byte{0}, []byte{1}
	viaNone                 = []byte("none")
)

// addPatternBytes gives a run of rules the bytes of their patterns, which are stored only if they differ from the text.
func addPatternBytes(values [][]byte) {
	const patterns, patternsBytes = 2, 3
	if values[patternsBytes] == nil {
		values[patternsBytes] = values[patterns]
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
	if stances[0] == '"' {
		forAll, via = bytes.Trim(stances, `"`), viaNone
	} else {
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
