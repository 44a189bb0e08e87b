package engine

import (
	"slices"

	"github.com/robotscensus/robotscensus/engine/internal/library"
	"github.com/robotscensus/robotscensus/engine/internal/parse"
	"github.com/robotscensus/robotscensus/engine/internal/pattern"
)

// libraryDiffSteps bounds the search for examples in one pair of files.
const libraryDiffSteps = 200_000_000

// diffAs tries the home page and each rule's own path. That proves nothing, so every token stays undecided.
func diffAs(l *library.Library, old, updated []byte) (d Difference) {
	before, after := l.Read(library.Source{Body: old}), l.Read(library.Source{Body: updated})
	budget := pattern.NewBudget(libraryDiffSteps)
	d.Undecided = []string{parse.Wildcard}
	listed := map[string]bool{parse.Wildcard: true, "": true}
	for _, a := range slices.Concat(parse.Body(old, parse.RFC9309).Agents, parse.Body(updated, parse.RFC9309).Agents) {
		if !listed[a.Token] {
			listed[a.Token], d.Undecided = true, append(d.Undecided, a.Token)
		}
	}
	for _, token := range d.Undecided {
		if budget.Spent() {
			break
		}
		d.Changes = append(d.Changes, changesBetween(token, before.For(token, budget), after.For(token, budget), budget)...)
	}
	return d
}

func changesBetween(token string, before, after *library.Policy, budget *pattern.Budget) (changes []Change) {
	for _, rule := range slices.Concat([]parse.Rule{{Value: "/"}}, before.Rules, after.Rules) {
		path, ok := pattern.OwnPath(rule.Value)
		if !ok || len(changes) == 2 || budget.Spent() {
			continue
		}
		path = pattern.EscapeHigh(path)
		was, is := before.DecideWithin(path, budget), after.DecideWithin(path, budget)
		allowed := is.Rank.Allows()
		if allowed != was.Rank.Allows() && !budget.Spent() && (changes == nil || changes[0].Allowed != allowed) {
			changes = append(changes, Change{token, path, allowed, ruleAt(before.Rules, was.Rule), ruleAt(after.Rules, is.Rule)})
		}
	}
	return changes
}
