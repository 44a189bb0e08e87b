package engine

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// listedPurposes are the categories of ai.robots.txt that state a purpose.
// Its other entries describe theirs in free text, which is not guessed at.
var listedPurposes = map[string]Purpose{
	"ai data scrapers":   PurposeTraining,
	"ai search crawlers": PurposeSearch,
	"ai assistants":      PurposeUserTriggered,
	"ai agents":          PurposeUserTriggered,
	"ai coding agents":   PurposeUserTriggered,
}

var markdownLink = regexp.MustCompile(`\[([^\]]*)\]\([^)]*\)`)

// readAgentsJSON reads the robots.json of ai.robots.txt. A name is cut to its
// token as a User-agent line would be, and names that share one are one crawler.
func readAgentsJSON(text string) ([]Agent, error) {
	var listed map[string]struct{ Operator, Function string }
	if err := json.Unmarshal([]byte(text), &listed); err != nil {
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			return nil, fmt.Errorf("line %d: invalid JSON: %w", 1+strings.Count(text[:syntax.Offset], "\n"), err)
		}
		return nil, errors.New(`JSON must have the form of ai.robots.txt: {"ExampleBot": {"operator": "Example Inc."}}`)
	}
	var agents []Agent
	seen := map[string]bool{}
	for _, name := range slices.Sorted(maps.Keys(listed)) {
		agent := FindAgent(bundledAgents(), name)
		if agent.Operator == "" {
			var err error
			agent, err = agentOf(map[string]string{
				"token": agent.Token, "name": name, "ai": "true",
				"operator": cmp.Or(strings.Join(strings.Fields(markdownLink.ReplaceAllString(listed[name].Operator, "$1")), " "), "Unknown"),
				"purpose":  string(cmp.Or(listedPurposes[strings.ToLower(listed[name].Function)], PurposeOther)),
			})
			if err != nil {
				return nil, fmt.Errorf("the crawler %.60q: %w", name, err)
			}
		}
		if !seen[agent.Token] {
			agents, seen[agent.Token] = append(agents, agent), true
		}
	}
	return agents, nil
}
