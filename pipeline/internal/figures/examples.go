package figures

import (
	"fmt"
	"slices"
	"strings"
)

const (
	examplesOfEach = 3
	examplesPrefix = "examples-"
)

// examples gives figures that pick a few origins for each key of store.Snapshot.Examples.
func (s Scope) examples() []Figure {
	measures := slices.Concat(strings.Fields("non_ascii_rules escape_rules doubled_files capital_rules allow_probe_missed"), Reasons.IDs, Disagreements.IDs)
	measures = slices.DeleteFunc(append(measures, LibraryMeasures.IDs...), func(id string) bool {
		return strings.HasSuffix(id, oddPath) || strings.HasSuffix(id, bareQuery)
	})
	agent := literal(s.Asked[0].Token)
	return []Figure{
		s.pick(s.byBody(), "id", "template", "(SELECT *, jsonb_object_keys(measures) AS id FROM by_body) keys WHERE id IN ("+literals(measures)+") AND NOT measures ? (id || '"+oddPath+"')"),
		s.pick(s.byFindings(), "'finding:' || code", "findings", eachFinding+" WHERE findings ->> code <> 'information'"),
		s.pick(s.byStances(), "'named:' || "+agent, "stances", "by_stances WHERE stances ->> "+agent+" = 'blocked'"),
		s.pick(s.bySignals(), "'record:' || signal", "signals", eachSignal+" WHERE signal NOT LIKE '%:%'"),
		s.pick(s.byAnswer(), "'outcome:' || outcome", "status, failure", "by_answer WHERE outcome NOT IN ('file', 'skipped')"),
	}
}

// pick takes one origin of each kind, and of those the best ranked, then the shortest.
func (s Scope) pick(g grain, shows, kind, from string) Figure {
	f := s.figure(examplesPrefix+g.name(), g, key("shows", "Shows", "shows"), key("origin", "Origin", "origin"))
	f.from = fmt.Sprintf(`(SELECT *, row_number() OVER (PARTITION BY shows ORDER BY rank, length(origin), origin) AS place
FROM (SELECT %s AS shows, min(origin) AS origin, min(rank) AS rank FROM %s GROUP BY 1, %s) kinds) ranked`, shows, from, kind)
	f.where, f.orderBy = fmt.Sprint("place <= ", examplesOfEach), "1, min(place)"
	return f
}

// Examples gives the origins that were picked, by what they show.
func (t Tables) Examples() map[string][]string {
	picked := map[string][]string{}
	for name, table := range t {
		for i := 0; strings.HasPrefix(name, examplesPrefix) && i < len(table.Rows); i++ {
			shows := table.Rows[i].Text("shows")
			picked[shows] = append(picked[shows], table.Rows[i].Text("origin"))
		}
	}
	return picked
}
