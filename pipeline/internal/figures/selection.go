package figures

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/robotscensus/robotscensus/pipeline/internal/store"
)

// Selection says which origins are counted, how they are grouped and what each
// weighs. Its zero value is the whole crawl, with a weight of 1 for each origin.
type Selection struct {
	By     string   `json:"by,omitempty"`     // a label
	Weight string   `json:"weight,omitempty"` // a label; an origin without it weighs 0
	Where  []Filter `json:"where,omitempty"`  // an origin must pass all

	listStrata bool // By stratum means those of the list, whatever a table says
}

// Filter passes the rows of a table that have one of the values, in any letter case,
// for a label, and the origins of those rows. No other row of it gives a value or a weight.
type Filter struct {
	Label  string   `json:"label"`
	Values []string `json:"values"`
}

// Resolve gives each label its stored spelling, and joins the filters of one
// label. It fails on a label that does not exist or cannot serve as a weight in the crawls.
func (s Selection) Resolve(ctx context.Context, database *store.Store, crawls ...string) (resolved Selection, err error) {
	if s.By != "" {
		if resolved.By, err = database.LabelNamed(ctx, s.By); err != nil {
			return resolved, err
		}
	}
	if s.Weight != "" {
		if resolved.Weight, err = database.WeightLabelNamed(ctx, s.Weight, crawls...); err != nil {
			return resolved, err
		}
	}
	for _, filter := range s.Where {
		label, err := database.LabelNamed(ctx, filter.Label)
		if err != nil {
			return resolved, err
		}
		at := slices.IndexFunc(resolved.Where, func(f Filter) bool { return f.Label == label })
		if at < 0 {
			at, resolved.Where = len(resolved.Where), append(resolved.Where, Filter{Label: label})
		}
		resolved.Where[at].Values = append(resolved.Where[at].Values, filter.Values...)
	}
	return resolved, nil
}

// Labels lists the labels that the selection uses, with some more, each once.
func (s Selection) Labels(more ...string) []string {
	labels := append([]string{s.By, s.Weight}, more...)
	for _, filter := range s.Where {
		labels = append(labels, filter.Label)
	}
	slices.Sort(labels)
	return slices.DeleteFunc(slices.Compact(labels), func(label string) bool { return label == "" })
}

// Weighted reports whether origins differ in weight.
func (s Selection) Weighted() bool { return s.Weight != "" }

// NoWeightError is the error for a selection whose origins all weigh nothing.
func (s Selection) NoWeightError() error {
	return EmptyError(fmt.Sprintf("no origin that the report covers has a weight above 0 in the label %q: `crawl label list` shows the labels", s.Weight))
}

// SQL is a query with one row for each selected origin of a crawl. It has the
// columns of the view origins, and weight. With a Weight it also has heaviest:
// the weight again for the ten heaviest origins, and 0 for the rest.
func (s Selection) SQL(crawl string) string {
	s.By = ""
	return s.labelled(literal(crawl))
}

// sqlByValue is SQL with one row for each selected origin and value that it has
// for the label By, in the column value: null if it has none, and "all" without
// By. The heaviest origins are those of each value.
func (s Selection) sqlByValue(crawl string) string {
	if s.By == "" {
		return "SELECT *, 'all' AS value FROM (" + s.SQL(crawl) + ") o"
	}
	return s.labelled(literal(crawl))
}

// labelled reads all its labels in one pass and one join, because the planner
// cannot estimate that view, and would nest two joins with it in a loop.
// The crawl is given as an expression of SQL.
func (s Selection) labelled(crawl string) string {
	if s.By == "" && !s.Weighted() && len(s.Where) == 0 {
		return "SELECT o.*, 1 AS weight FROM origins o WHERE crawl = " + crawl
	}
	columns, gathered, values, weight, partition := "o.*, 1 AS weight", "origin", "", "l.weight", ""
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
	join, tests := "LEFT JOIN", []string{}
	for i := range s.Where {
		join, tests = "JOIN", append(tests, fmt.Sprintf("bool_or(has_condition_%d)", i+1))
	}
	return fmt.Sprintf("SELECT %s\nFROM origins o %s (\n  SELECT %s\n  FROM (%s) chosen\n  GROUP BY origin%s\n) l USING (origin)%s\nWHERE crawl = %s",
		columns, join, gathered, indented(indented(s.chosenRows(crawl))), clause(" HAVING ", strings.Join(tests, " AND ")), values, crawl)
}

// chosenRows is a query with one row for each origin and row of labels that
// fails no filter. A row fails only the filters on its own table's columns.
func (s Selection) chosenRows(crawl string) string {
	var labels, tests []string
	columns := []string{"origin"}
	if s.By != "" {
		labels = append(labels, s.By)
		columns = append(columns, fmt.Sprintf("bool_or(label = %s) AS has_by, min(value) FILTER (WHERE label = %[1]s) AS value", literal(s.By)))
	}
	if s.Weighted() {
		labels = append(labels, s.Weight)
		columns = append(columns, "min(weight) FILTER (WHERE label = "+literal(s.Weight)+")::numeric AS weight")
	}
	for i, filter := range s.Where {
		labels = append(labels, filter.Label)
		columns = append(columns, fmt.Sprintf("bool_or(label = %s) AS has_condition_%d", literal(filter.Label), i+1))
		tests = append(tests, fmt.Sprintf("every(label <> %s OR (%s) IS TRUE)", literal(filter.Label), inAnyCase("value", filter.Values...)))
	}
	from := "label_rows"
	if s.listStrata && s.By == stratum {
		from = "(SELECT crawl, origin, label_set, row_number, label, value, weight FROM label_rows WHERE label <> 'stratum' UNION ALL\n" +
			"  SELECT crawl, origin, NULL, place, 'stratum', value, NULL FROM origins, unnest(strata) WITH ORDINALITY AS listed (value, place)) cells"
	}
	return fmt.Sprintf("SELECT %s\nFROM %s WHERE crawl = %s AND label IN (%s)\nGROUP BY origin, label_set, row_number%s",
		strings.Join(columns, ", "), from, crawl, literals(labels), clause("\nHAVING ", strings.Join(tests, " AND ")))
}

// inAnyCase is the condition that an expression is one of the values, in any letter case.
func inAnyCase(expression string, values ...string) string {
	folded := make([]string, len(values))
	for i, value := range values {
		folded[i] = "fold_case(" + literal(value) + ")"
	}
	return "fold_case(" + expression + ") IN (" + strings.Join(folded, ", ") + ")"
}
