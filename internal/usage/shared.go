package usage

import (
	"fmt"
	"slices"
	"strings"

	"github.com/robotscensus/robotscensus/engine"
)

// Unknown stands in output in place of a verdict, where no answer came from the site at all.
const Unknown = "unknown"

// SharedPolicy is a policy, with the places of the crawlers that have it.
type SharedPolicy struct {
	*Policy
	Agents []int
}

// ForAll gives the policies of some crawlers, leaving out those to which the site states nothing.
// Crawlers that read the same statements share one, so a dozen seldom cost more than two.
func (s *Site) ForAll(agents []engine.Agent) (policies []SharedPolicy) {
	if s.isEmpty() {
		return nil
	}
	for i, agent := range agents {
		at := slices.IndexFunc(policies, func(p SharedPolicy) bool { return s.readAlike(agents[p.Agents[0]], agent) })
		if at < 0 {
			at, policies = len(policies), append(policies, SharedPolicy{Policy: s.For(agent)})
		}
		policies[at].Agents = append(policies[at].Agents, i)
	}
	return slices.DeleteFunc(policies, func(p SharedPolicy) bool { return p.Policy == nil })
}

func (s *Site) readAlike(a, b engine.Agent) bool {
	for _, f := range s.files {
		if !f.ReadAlike(f.Token(a.Token, a.Fallback), f.Token(b.Token, b.Fallback)) {
			return false
		}
	}
	return !slices.ContainsFunc(s.answers, func(statements []Statement) bool {
		return slices.ContainsFunc(statements, func(s Statement) bool { return s.Agent == a.Token || s.Agent == b.Token })
	})
}

// ParseUses reads names of uses, and gives each use once. The name "none" stands alone, for no use.
func ParseUses(names []string) (uses []Use, err error) {
	if len(names) == 1 && strings.EqualFold(strings.TrimSpace(names[0]), "none") {
		return nil, nil
	}
	for _, name := range names {
		use, err := ParseUse(name)
		if err != nil {
			return nil, fmt.Errorf("%w; none stands alone", err)
		}
		if !slices.Contains(uses, use) {
			uses = append(uses, use)
		}
	}
	return uses, nil
}

// OnlyIn reports whether the site states nothing but what this robots.txt does.
func (s *Site) OnlyIn(robots *Robots) bool {
	return len(s.lists)+len(s.answers)+len(s.licences) == 0 && !slices.ContainsFunc(s.files, func(f file) bool { return f.File != robots })
}

// Size estimates the memory that one of the site's policies takes, apart from the text of its files.
func (s *Site) Size() int {
	const perPolicy, perStatement = 1000, 400
	statements := 0
	for _, f := range s.files {
		statements += len(f.Lines)*len(Uses()) + len(f.Groups)
	}
	for _, l := range s.lists {
		statements += len(l.statements)
	}
	for _, said := range s.answers {
		statements += len(said)
	}
	for _, l := range s.licences {
		statements += len(l.statements)
	}
	return perPolicy + perStatement*statements
}
