package finding

import (
	"slices"

	"github.com/robotscensus/robotscensus/engine/internal/parse"
)

func init() {
	register(Check{
		Code:    "search_engine_blocked",
		Class:   likelyMistake,
		Summary: "A search engine is blocked altogether by name",
		Source:  googleSpec,
		file:    searchEngineBlocked,
	})
}

// Where * is blocked too, site_blocked says it.
func searchEngineBlocked(f *File) {
	if f.blocks(parse.Wildcard) {
		return
	}
	var reported []string
	for _, a := range f.Agents {
		if !f.Known.isSearchEngine(a.Token) || !f.blocks(a.Token) || slices.Contains(reported, a.Token) {
			continue
		}
		reported = append(reported, a.Token)
		if f.isJoinedIntoBlock(a) {
			continue
		}
		f.add(int(a.Line), say(f.Known.nameOf(a.Token)+" is blocked altogether by "+lineName(f.closingLine(a.Token))+
			", so its search engine cannot read the site. Unless that is meant, narrow that rule.").harmlessIf(!isMainEngine(a.Token)))
	}
}

// isJoinedIntoBlock reports whether joined_agents, which runs earlier, has named the cause.
func (f *File) isJoinedIntoBlock(a parse.Agent) bool {
	agents := f.agentsOf(a.Group)
	return slices.ContainsFunc(f.found, func(found Finding) bool {
		return found.Check == joinedAgentsCheck && !found.harmless && int(a.Line) < found.Line && found.Line <= int(agents[len(agents)-1].Line)
	})
}
