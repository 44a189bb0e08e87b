package finding

import "github.com/robotscensus/robotscensus/engine/internal/parse"

func init() {
	register(Check{
		Code:    "repeated_group",
		Class:   information,
		Summary: "A token is named by more than one group",
		Source:  rfcAgents,
		file:    repeatedGroup,
	})
}

func repeatedGroup(f *File) {
	if len(f.Groups) < 2 {
		return
	}
	firstOf := make(map[string]*parse.Agent, len(f.Agents))
	for i := range f.Agents {
		a := &f.Agents[i]
		switch first := firstOf[a.Token]; {
		case first == nil:
			firstOf[a.Token] = a
		case first.Group != a.Group && a.Token != "":
			f.report(int(a.Line), quote(a.Token)+" is also named on "+lineName(first.Line)+". Its groups are merged, but an old parser reads only one. "+f.joinAdvice(first.Group, a.Group))
		}
	}
}

// joinAdvice minds that rules which move to another group reach all of its crawlers.
func (f *File) joinAdvice(a, b int32) string {
	if f.Groups[a].Agents.Len() > 1 || f.Groups[b].Agents.Len() > 1 {
		return "Give it one group of its own, with the rules of both."
	}
	return "Move these rules to that group, and remove this User-agent line."
}
