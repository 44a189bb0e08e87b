package engine

import (
	"github.com/robotscensus/robotscensus/engine/internal/compare"
	"github.com/robotscensus/robotscensus/engine/internal/parse"
	"github.com/robotscensus/robotscensus/engine/internal/pattern"
)

// Difference is how two files differ in meaning.
type Difference struct {
	Changes   []Change // for each token, at most one path that became blocked and one that became allowed
	Undecided []string // the tokens for which the budget of steps ended first
}

// Equal reports whether the files are proven to decide every path alike, for every crawler.
func (d Difference) Equal() bool { return len(d.Changes) == 0 && len(d.Undecided) == 0 }

// Change is a path whose verdict has changed.
type Change struct {
	Agent    string // a token, or "*" for every crawler that neither file names
	Path     string
	Allowed  bool // the new verdict
	Old, New Rule // the winning rules; Line is 0 where none won
}

// Diff compares the verdicts of two bodies. Order, comments and records such as Sitemap play no part.
//
// In a library's dialect it only tries some paths. A change is real, but every token is also undecided.
func Diff(old, updated []byte, d Dialect) Difference {
	dialect := d.definition()
	if dialect.library != nil {
		return diffAs(dialect.library, old, updated)
	}
	return differenceOf(parse.Body(old, dialect.standard), parse.Body(updated, dialect.standard), compare.Steps)
}

func differenceOf(before, after *parse.File, steps int) Difference {
	changes, undecided := compare.Files(before, after, steps)
	difference := Difference{Undecided: undecided}
	for _, c := range changes {
		difference.Changes = append(difference.Changes,
			Change{c.Token, c.Path, c.New.Rank.Allows(), ruleAt(before.Rules, c.Old.Rule), ruleAt(after.Rules, c.New.Rule)})
	}
	return difference
}

func ruleAt(rules []parse.Rule, index int32) Rule {
	if index == pattern.NoRule {
		return Rule{}
	}
	r := rules[index]
	return Rule{int(r.Line), kindOf(r.Allow), r.Value}
}
