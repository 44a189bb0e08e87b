package query

import (
	"fmt"
	"strings"
)

// fromLabels reads all its labels in one pass and one join, because the planner
// cannot estimate that view, and would nest two joins with it in a loop.
// The crawl is given as an expression of SQL.
func (s Selection) fromLabels(crawl string) string {
	if !s.Weighted() && len(s.Where) == 0 { // one label needs no rows
		return fmt.Sprintf("SELECT o.*, value FROM facts o LEFT JOIN (\n  SELECT DISTINCT origin, value FROM label_rows WHERE crawl = %s AND label = %s AND value IS NOT NULL\n"+
			") l USING (origin)\nWHERE crawl = %[1]s", crawl, Literal(s.By))
	}
	columns, gathered, values, weight, partition := "o.*", "origin", "", "l.weight", ""
	switch {
	case s.By != "" && s.Weighted():
		// A weight in the same row as a value goes to that value alone. One from another table goes to each.
		gathered += ", array_agg(value) FILTER (WHERE has_by) AS by_values, array_agg(weight) FILTER (WHERE has_by) AS by_weights,\n" +
			"    sum(weight) FILTER (WHERE NOT has_by) AS weight"
		values = "\nLEFT JOIN LATERAL (SELECT value, sum(weight) AS weight FROM unnest(by_values, by_weights) AS cells (value, weight)\n" +
			"  WHERE value IS NOT NULL OR weight > 0 GROUP BY value) v ON true"
		weight, partition = "v.weight, l.weight", "PARTITION BY value "
	case s.By != "":
		gathered += ", array_agg(DISTINCT value) FILTER (WHERE value IS NOT NULL) AS by_values"
		values = "\nLEFT JOIN unnest(by_values) AS v (value) ON true"
	case s.Weighted():
		gathered += ", sum(weight) AS weight"
	}
	if s.Weighted() {
		columns = fmt.Sprintf("o.*, coalesce(%s, 0) AS weight,\n  CASE WHEN row_number() OVER (%sORDER BY coalesce(%[1]s, 0) DESC, origin) <= 10 "+
			"THEN coalesce(%[1]s, 0) ELSE 0 END AS heaviest", weight, partition)
	}
	if s.By != "" {
		columns += ", value"
	}
	matched, tests := "", []string{}
	for i := range s.Where {
		matched, tests = " AND "+bothSides("l.origin"), append(tests, fmt.Sprintf("bool_or(has_condition_%d)", i+1))
	}
	return fmt.Sprintf("SELECT %s\nFROM facts o LEFT JOIN (\n  SELECT %s\n  FROM (%s) chosen\n  GROUP BY origin%s\n) l USING (origin)%s\nWHERE crawl = %s%s",
		columns, gathered, indented(indented(s.chosenRows(crawl))), clause(" HAVING ", strings.Join(tests, " AND ")), values, crawl, matched)
}

// chosenRows is a query with one row for each origin and row of labels that
// fails no filter. A row fails only the filters on its own table's columns.
func (s Selection) chosenRows(crawl string) string {
	var labels, tests []string
	columns := []string{"origin"}
	if s.By != "" {
		labels = append(labels, s.By)
		columns = append(columns, fmt.Sprintf("bool_or(label = %s) AS has_by, min(value) FILTER (WHERE label = %[1]s) AS value", Literal(s.By)))
	}
	if s.Weighted() {
		labels = append(labels, s.Weight)
		columns = append(columns, "min(weight) FILTER (WHERE label = "+Literal(s.Weight)+")::numeric AS weight")
	}
	for i, filter := range s.Where {
		labels = append(labels, filter.Label)
		columns = append(columns, fmt.Sprintf("bool_or(label = %s) AS has_condition_%d", Literal(filter.Label), i+1))
		tests = append(tests, fmt.Sprintf("every(label <> %s OR (%s) IS TRUE)", Literal(filter.Label), InAnyCase("value", filter.Values...)))
	}
	from := "label_rows"
	if s.listStrata && s.By == Stratum {
		from = "(SELECT crawl, origin, label_set, row_number, label, value, weight FROM label_rows WHERE label <> 'stratum' UNION ALL\n" +
			"  SELECT crawl, origin, NULL, place, 'stratum', value, NULL FROM facts, unnest(strata) WITH ORDINALITY AS listed (value, place)) cells"
	}
	return fmt.Sprintf("SELECT %s\nFROM %s WHERE crawl = %s AND label IN (%s)\nGROUP BY origin, label_set, row_number%s",
		strings.Join(columns, ", "), from, crawl, Literals(labels), clause("\nHAVING ", strings.Join(tests, " AND ")))
}

// InAnyCase is the condition that an expression is one of the values, in any letter case.
func InAnyCase(expression string, values ...string) string {
	folded := make([]string, len(values))
	for i, value := range values {
		folded[i] = "fold_case(" + Literal(value) + ")"
	}
	return "fold_case(" + expression + ") IN (" + strings.Join(folded, ", ") + ")"
}
