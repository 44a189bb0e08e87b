package finding

import (
	"slices"
	"strings"

	"github.com/robotscensus/robotscensus/engine/internal/parse"
	"github.com/robotscensus/robotscensus/engine/internal/pattern"
)

func init() {
	register(Check{
		Code:    "named_group_opens",
		Class:   likelyMistake,
		Summary: "A named group leaves open a path that * closes",
		Source:  rfcAgents,
		file:    namedGroupOpens,
	})
}

// guests fetch a page for an advertisement or a link's preview, or fetch only
// pictures. A site names them in order to let them go where others may not.
var guests = []string{
	"adsbot", "mediapartners", "adidxbot", "googlebot-image", "googlebot-video", "twitterbot",
	"facebookexternalhit", "facebot", "linkedinbot", "pinterest", "slackbot", "grapeshot", "proximic", "yandexdirect",
}

// A closedPath is a Disallow of the wildcard groups, with a path that it closes.
type closedPath struct {
	*parse.Rule
	path string
}

// Where * is closed by default or altogether, the named groups are a list of those who may enter.
func namedGroupOpens(f *File) {
	if len(f.Groups) < 2 || f.closes(parse.Wildcard) || !slices.ContainsFunc(f.Agents, f.mayOpen) {
		return
	}
	wildcard := f.groupsOf(parse.Wildcard)
	closedPaths := f.closedPathsOf(wildcard)
	if len(closedPaths) == 0 {
		return
	}
	o := opening{File: f, closedPaths: closedPaths, wildcard: f.Merge(wildcard), budget: pattern.NewBudget(matchingSteps)}
	groupsOf := map[string][]int32{}
	for _, a := range f.Agents {
		if groups := groupsOf[a.Token]; f.mayOpen(a) && (groups == nil || groups[len(groups)-1] != a.Group) {
			groupsOf[a.Token] = append(groups, a.Group)
		}
	}
	var last []int32
	for _, a := range f.Agents {
		groups := groupsOf[a.Token]
		if groups == nil || slices.Equal(groups, last) {
			continue // one finding serves all the tokens of a group
		}
		last, groupsOf[a.Token] = groups, nil
		if c := o.firstOpened(groups); c != nil {
			f.add(int(a.Line), o.opened(a, groups, c))
		}
	}
}

// The finding is harmless if the crawler is not one that owners care about, or
// if its groups repeat a shared rule: then the owner knows, and chose which.
func (o *opening) opened(a parse.Agent, groups []int32, c *closedPath) note {
	agents := o.agentsOf(a.Group)
	o.budget.Spend(32 * (len(agents) + o.Size(groups)))
	if at := slices.IndexFunc(agents, o.matters); at >= 0 && slices.Equal(o.groupsOf(agents[at].Token), groups) {
		a = agents[at]
	}
	n := say(quote(a.Value) + " may fetch " + quote(c.path) + ", which " + lineName(c.Line) + " closes to *: a crawler that is named reads only its own groups.")
	if !o.matters(a) {
		return n.harmlessIf(true)
	}
	if o.values == nil {
		o.values = map[string]bool{}
		for _, c := range o.closedPaths {
			o.values[c.Value] = true
		}
	}
	for _, group := range groups {
		if slices.ContainsFunc(o.rulesOf(group), func(r parse.Rule) bool { return !r.Allow && o.values[r.Value] }) {
			return n.harmlessIf(true)
		}
	}
	n.fact += " It needs its own copy of the rules for *."
	if rules := o.sharedRules(); len(rules) > 0 {
		n.Fix = addingBelow(int(agents[len(agents)-1].Line), rules...)
	}
	return n
}

func (f *File) matters(a parse.Agent) bool {
	c := f.Known.byToken[a.Token]
	return c != nil && (isMainEngine(a.Token) || c.AI && !c.Retired) && f.mayOpen(a)
}

// sharedRules gives the rules of * for another group to repeat, unless they close the site or are very many.
func (f *File) sharedRules() []string {
	const mostBytes = 16 << 10
	if f.shared == nil && !f.closes(parse.Wildcard) {
		f.shared = []string{}
		for _, group := range f.groupsOf(parse.Wildcard) {
			for _, r := range f.rulesOf(group) {
				f.shared = append(f.shared, recordText(f.line(r.Line)))
			}
		}
		if len(strings.Join(f.shared, "")) > mostBytes {
			f.shared = []string{}
		}
	}
	return f.shared
}

func (f *File) mayOpen(a parse.Agent) bool {
	return a.Token != "" && a.Token != parse.Wildcard && !f.blocks(a.Token) &&
		!slices.ContainsFunc(guests, func(guest string) bool { return strings.HasPrefix(a.Token, guest) })
}

// closedPathsOf takes a rule's witness for its path. A rule that is written twice
// has none, and closes its own path all the same.
func (f *File) closedPathsOf(groups []int32) []closedPath {
	closedPaths := make([]closedPath, 0, f.Size(groups))
	for _, group := range groups {
		span := f.Groups[group].Rules
		for i := span.Start; i < span.End; i++ {
			if r := &f.Rules[i]; !r.Allow {
				closedPaths = append(closedPaths, closedPath{r, f.Report.Proofs[i].Witness})
			}
		}
	}
	return closedPaths
}

type opening struct {
	*File
	closedPaths []closedPath
	values      map[string]bool // of their rules
	wildcard    *pattern.Set
	budget      *pattern.Budget
}

// firstOpened finds a path that is closed to * and open to the readers of some
// groups, other than by an Allow that singles it out.
func (o *opening) firstOpened(groups []int32) *closedPath {
	if o.budget.Spent() || o.isExempted(groups) || !o.budget.Spend(16*len(o.closedPaths)+len(groups)) {
		return nil
	}
	named := o.Merge(groups)
	for i := range named.Patterns {
		o.budget.Spend(128 + len(named.Patterns[i].Text)) // to copy and index it
	}
	repeated := o.rulesOf(groups[0])
	for _, c := range o.closedPaths {
		// Shared rules are mostly repeated in their order, which spares the matching.
		near := repeated[:min(len(repeated), 8)]
		if at := slices.IndexFunc(near, func(r parse.Rule) bool { return !r.Allow && r.Value == c.Value }); at >= 0 {
			repeated = repeated[at+1:]
			continue
		}
		o.budget.Spend(len(c.Value))
		own, _ := pattern.OwnPath(c.Value)
		for _, path := range [...]string{own, c.path} {
			if path == "" || !o.opens(named, path) {
				continue
			}
			closer := decide(o.wildcard, path, o.budget)
			if !closer.Rank.Allows() && !o.budget.Spent() {
				return &closedPath{&o.Rules[closer.Rule], path}
			}
		}
		if o.budget.Spent() {
			break
		}
	}
	return nil
}

// isExempted recognises the usual way to free a crawler from the shared rules:
// a group with nothing but an empty Disallow.
func (o *opening) isExempted(groups []int32) bool {
	if o.Size(groups) > 0 {
		return false
	}
	agents := o.agentsOf(groups[0])
	for _, line := range o.Lines[agents[len(agents)-1].Line:] {
		if !o.budget.Spend(1) || line.IsRule() {
			return true
		}
	}
	return false
}

func (o *opening) opens(named *pattern.Set, path string) bool {
	winner := decide(named, path, o.budget)
	if winner.Rule == pattern.NoRule {
		return true
	}
	value := o.Rules[winner.Rule].Value
	return winner.Rank.Allows() && (value == "/" || value == "/*" || value == "*")
}
