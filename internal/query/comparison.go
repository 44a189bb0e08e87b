package query

import (
	"fmt"

	"github.com/robotscensus/robotscensus/internal/store"
)

// Comparison is two analyzed crawls, and which of their origins count.
// An origin has the labels that it has in the new crawl, unless it is only in the old.
//
// Each row of its sources has the columns origin, host, old_origin and new_origin.
type Comparison struct {
	store.Comparison
	Selection
	Unproved  bool // the edits' proofs are not stored, so the figures of files and paths are left out
	OwnAgents bool // both crawls have crawlers of their own
}

// Call is one of the SQL functions that compare crawls, with this comparison's arguments.
func (c Comparison) Call(function string) string {
	if c.PairBy == "origin" {
		return fmt.Sprintf("%s(%s)", function, Literals([]string{c.Old, c.New}))
	}
	return fmt.Sprintf("%s(%s)", function, Literals([]string{c.Old, c.New, c.PairBy}))
}

// SQL gives the rows of such a function for the selected origins.
func (c Comparison) SQL(function string) string {
	return c.selected(function, c.filtered()).origins[0].SQL
}

// selected joins a function's rows to a selection, and gives them its value and weights.
func (c Comparison) selected(function string, s Selection) Source {
	source, rows := s.source(c.New), "SELECT * FROM "+c.Call(function)
	source.crawls = []string{c.Old, c.New}
	var columns, joined string
	if s.By != "" {
		columns, joined = ", value", ", s.value"
	}
	for _, column := range source.weights {
		columns, joined = columns+", "+column, joined+", s."+column
	}
	switch {
	case s.IsZero():
	case function == "pairs":
		sides := fmt.Sprintf("SELECT origin, false AS gone%s FROM (%s) n\nUNION ALL SELECT origin, true%[1]s FROM (%[3]s) o",
			columns, source.origins[0].SQL, s.source(c.Old).origins[0].SQL)
		rows = hashJoin("c.*"+joined, rows, sides, " AND s.gone = (c.new_origin IS NULL)")
	default:
		rows = hashJoin("c.*"+joined, rows, source.origins[0].SQL, "")
	}
	source.origins = []CTE{{Name: "selected", SQL: rows}}
	return source.withOwnAgents(c.OwnAgents)
}

// Changed has the selected rows of a function that gives changes of compared origins, without weights.
func (c Comparison) Changed(function string) Source {
	sides := "SELECT *, origin AS new_origin FROM selected"
	switch {
	case function != "finding_changes": // which alone lacks old_origin
	case c.PairBy == "origin":
		sides = "SELECT *, origin AS old_origin, origin AS new_origin FROM selected"
	default:
		sides = hashJoin("c.*, s.old_origin, s.new_origin", "SELECT * FROM selected", "SELECT * FROM "+c.Call("pairs")+" WHERE state = 'compared'", "")
	}
	return c.selected(function, c.filtered()).Select("changed", sides)
}

// Pairs has the selected rows of the function pairs, merged. They keep state,
// old_outcome and new_outcome, and gain edited, old_stances and new_stances.
func (c Comparison) Pairs() Source {
	c.By = ""
	return c.pairs("")
}

// PairsByValue is Pairs with a row for each value of By, as [Scope.Values] has.
func (c Comparison) PairsByValue() Source { return c.pairs("value, ") }

func (c Comparison) pairs(value string) Source {
	var facts, profiles string
	for _, side := range [][2]string{{"old", c.Old}, {"new", c.New}} {
		name, crawl := side[0], Literal(side[1])
		facts += fmt.Sprintf("\nLEFT JOIN (SELECT origin AS %s_origin, profile AS %[1]s_profile FROM facts WHERE crawl = %s) %[1]s_facts USING (%[1]s_origin)", name, crawl)
		profiles += fmt.Sprintf("\nLEFT JOIN (SELECT profile AS %s_key, stances AS %[1]s_stances FROM profiles WHERE crawl = %s) %[1]s_profiles ON %[1]s_key = %[1]s_profile", name, crawl)
	}
	kept := value + "state, old_outcome, new_outcome, edited"
	return c.selected("pairs", c.Selection).
		Select("paired", "SELECT *, old_sha256 <> new_sha256 AS edited FROM selected"+facts).
		Merge("by_profiles", "", kept+", old_profile, new_profile").
		Merge("by_stances", profiles, kept+", old_stances, new_stances")
}
