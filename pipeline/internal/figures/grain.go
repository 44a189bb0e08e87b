package figures

import (
	"slices"
	"strings"
)

// A grain is the rows that a figure is counted from. A row stands for all the
// selected origins that are alike in what the figure looks at, so a body that a
// thousand origins serve is looked at once. It has their number in origins,
// their weight and heaviest if the scope is weighted, and the first of them in origin.
type grain struct {
	queries []query // the last gives the rows
	// ungrouped has the same names and columns, with a row for each origin.
	ungrouped []query
}

func (g grain) name() string { return g.queries[len(g.queries)-1].name }

// shared names the query that is worth running once for all the figures that read it.
func (g grain) shared() string { return g.queries[1].name }

func (g grain) then(name, grouped, ungrouped string) grain {
	return grain{
		append(slices.Clip(g.queries), query{name: name, sql: grouped}),
		append(slices.Clip(g.ungrouped), query{name: name, sql: ungrouped}),
	}
}

// regrouped merges rows of the grain. Ungrouped, they stay as they are.
func (g grain) regrouped(name, sql string) grain { return g.then(name, sql, "SELECT * FROM "+g.name()) }

func selected(sql string) grain {
	queries := []query{{name: "selected", sql: sql, hint: inlined}} // too wide to store
	return grain{queries, queries}
}

// weights writes something for each column that holds a weight, with its name in place of $.
func (s Scope) weights(format string) string {
	if !s.Weighted() {
		return ""
	}
	return strings.ReplaceAll(format, "$", "weight") + strings.ReplaceAll(format, "$", "heaviest")
}

// sums is the columns that a row takes over from those that it merges.
func (s Scope) sums() string { return "sum(origins)::bigint AS origins" + s.weights(", sum($) AS $") }

const eachOrigin = "SELECT *, 1 AS origins FROM selected"

// groupSQL groups the selected origins by some of their columns.
func (s Scope) groupSQL(columns, where string) string {
	return "SELECT " + columns + ", count(*) AS origins" + s.weights(", sum($) AS $") + ", min(origin) AS origin, min(rank) AS rank\n" +
		"FROM selected" + where + " GROUP BY " + columns
}

func (s Scope) groupedBy(name, columns, where string) grain {
	return selected(s.SQL(s.Crawl.Name)).then(name, s.groupSQL(columns, where), eachOrigin+where)
}

const onlyFiles = " WHERE outcome = 'file'"

func (s Scope) byAnswer() grain   { return s.groupedBy("by_answer", "outcome, status, failure", "") }
func (s Scope) byStances() grain  { return s.groupedBy("by_stances", "outcome, stances", "") }
func (s Scope) byFindings() grain { return s.groupedBy("by_findings", "findings", onlyFiles) }

// byBody fetches what is known of a body after the grouping, which then carries narrow rows.
func (s Scope) byBody() grain {
	return selected(s.SQL(s.Crawl.Name)).then("by_body",
		"SELECT b.*, bytes, stances, template, generators, measures\nFROM ("+strings.ReplaceAll(s.groupSQL("sha256", onlyFiles), "\n", "\n      ")+") b\n"+
			"JOIN origins o ON o.crawl = "+literal(s.Crawl.Name)+" AND o.origin = b.origin",
		eachOrigin+onlyFiles)
}

// byMeasures is for figures that read nothing else of a body. Half of all bodies have the measures of another.
func (s Scope) byMeasures() grain {
	return s.byBody().regrouped("by_measures", "SELECT measures, "+s.sums()+" FROM by_body GROUP BY 1")
}

// byMeasure has a row for each measure, in id, and each number n that a file
// adds to it. Of the files that add anything, down_to add n or more. It avoids
// jsonb_each, each call of which holds memory until the query ends.
func (s Scope) byMeasure() grain {
	const counted = `
FROM (SELECT *, coalesce((measures ->> id)::bigint, 1) AS n
      FROM (SELECT *, jsonb_object_keys(measures) AS id FROM by_measures UNION ALL SELECT *, 'parsed' FROM by_measures) keys) counted`
	return s.byMeasures().then("by_measure",
		"SELECT id, n, "+s.sums()+`,
       sum(sum(origins)) OVER (PARTITION BY id ORDER BY n DESC) AS down_to, sum(sum(origins)) OVER (PARTITION BY id) AS files`+counted+"\nGROUP BY id, n",
		"SELECT *"+counted)
}
