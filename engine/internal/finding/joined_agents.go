package finding

import (
	"slices"

	"github.com/robotscensus/robotscensus/engine/internal/parse"
	"github.com/robotscensus/robotscensus/engine/internal/scan"
)

var joinedAgentsCheck = register(Check{
	Code:    "joined_agents",
	Class:   likelyMistake,
	Summary: "User-agent lines that look like separate groups share their rules",
	Source:  rfcSyntax,
	file:    joinedAgents,
})

// Only a group with rules is faulted: without any, joining changes no verdict.
func joinedAgents(f *File) {
	for group, g := range f.Groups {
		if g.Agents.Len() < 2 || g.Rules.Len() == 0 {
			continue
		}
		agents := f.agentsOf(int32(group))
		last := agents[len(agents)-1]
		// A blank line before the rules too shows a file in which blank lines part nothing.
		spaced := f.gapAfter(last.Line) == blankGap
		for i := len(agents) - 1; i > 0; i-- {
			above, below := agents[i-1], agents[i]
			gap := f.gapAfter(above.Line)
			if gap == noGap || above.Token == below.Token || gap == blankGap && (spaced || isSectionedList(agents, i)) {
				continue
			}
			f.add(int(below.Line), f.joined(agents[:i], below))
			break
		}
	}
}

// joined words the finding by the crawler above that fares worst. The join is
// harmless where it only gives a named crawler rules that leave the site open.
func (f *File) joined(upper []parse.Agent, below parse.Agent) note {
	last := upper[len(upper)-1]
	worst, harm := last, 0
	gap := f.gapAfter(last.Line)
	for _, a := range upper {
		if h := f.harmOfJoin(a, gap); h > harm {
			worst, harm = a, h
		}
	}
	first := f.blockedFirst(worst.Token)
	if worst.Token == parse.Wildcard && f.blocks(parse.Wildcard) {
		first = "Every crawler that the file does not name ends up blocked altogether. "
	}
	n := say(first + "This line does not start a new group, so " + quote(worst.Value) + " on " + lineName(worst.Line) + " also obeys the rules below. Only a rule ends a group.")
	if harm == 0 {
		return n.harmlessIf(true)
	}
	rules := []string{keyDisallow + ":"}
	isWildcard := func(a parse.Agent) bool { return a.Token == parse.Wildcard }
	if shared := f.sharedRules(); len(shared) > 0 && !slices.ContainsFunc(f.agentsOf(below.Group), isWildcard) {
		rules = shared // a group of its own would free the crawler from them
	}
	end := below.Line - 1
	for f.line(end).Kind == scan.Blank {
		end--
	}
	return n.with(addingBelow(int(end), rules...))
}

func (f *File) harmOfJoin(a parse.Agent, gap gap) int {
	switch {
	case a.Token == parse.Wildcard && f.closes(a.Token):
		return 5
	case a.Token == parse.Wildcard:
		if slices.ContainsFunc(f.rulesOf(a.Group), func(r parse.Rule) bool { return !r.Allow }) {
			return 2
		}
	case !f.blocks(a.Token):
	case isMainEngine(a.Token):
		return 4
	case gap != recordGap: // without a Crawl-delay or the like, it is one list of crawlers to block
	case f.Known.byToken[a.Token] != nil:
		return 3
	default:
		return 1
	}
	return 0
}

// A gap is what stands between a User-agent line and the next one, or its first rule.
type gap uint8

const (
	noGap gap = iota // nothing, or only comments
	blankGap
	recordGap
)

func (f *File) gapAfter(line int32) gap {
	found := noGap
	for i := int(line); i < len(f.Lines); i++ {
		switch l := &f.Lines[i]; {
		case l.Kind == scan.Other:
			return recordGap
		case l.Kind == scan.Blank && l.Flags&scan.Commented == 0:
			found = blankGap
		case l.Kind != scan.Blank && l.Kind != scan.Invalid:
			return found
		}
	}
	return found
}

// isSectionedList reports whether the blank line above agents[i] merely parts
// one long list of named crawlers, as lists of AI crawlers are parted by operator.
func isSectionedList(agents []parse.Agent, i int) bool {
	return len(agents) > 3 && agents[i-1].Token != parse.Wildcard && agents[i].Token != parse.Wildcard
}
