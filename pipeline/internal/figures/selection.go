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
}

// Filter passes the origins that have one of the values, in any letter case, for a label.
type Filter struct {
	Label  string   `json:"label"`
	Values []string `json:"values"`
}

// Resolve gives each label its stored spelling, and joins the filters of one
// label. It fails on a label that does not exist or cannot serve as a weight.
func (s Selection) Resolve(ctx context.Context, database *store.Store) (resolved Selection, err error) {
	if s.By != "" {
		if resolved.By, err = database.LabelNamed(ctx, s.By); err != nil {
			return resolved, err
		}
	}
	if s.Weight != "" {
		if resolved.Weight, err = database.WeightLabelNamed(ctx, s.Weight); err != nil {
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
	var labels, gathered, tests []string
	columns, join, values, partition := "o.*, 1 AS weight", "LEFT JOIN", "", ""
	if s.By != "" {
		labels = append(labels, s.By)
		gathered = append(gathered, "array_agg(value) FILTER (WHERE label = "+literal(s.By)+") AS by_values")
		values, partition = "\nLEFT JOIN unnest(by_values) AS v (value) ON true", "PARTITION BY value "
	}
	if s.Weighted() {
		labels = append(labels, s.Weight)
		gathered = append(gathered, "sum(weight::numeric) FILTER (WHERE label = "+literal(s.Weight)+") AS weight")
		columns = "o.*, coalesce(l.weight, 0) AS weight,\n  CASE WHEN row_number() OVER (" + partition +
			"ORDER BY l.weight DESC NULLS LAST, origin) <= 10 THEN coalesce(l.weight, 0) ELSE 0 END AS heaviest"
	}
	if s.By != "" {
		columns += ", value"
	}
	for _, filter := range s.Where {
		var lowered []string
		for _, value := range filter.Values {
			lowered = append(lowered, "lower("+literal(value)+")")
		}
		labels, join = append(labels, filter.Label), "JOIN"
		tests = append(tests, fmt.Sprintf("bool_or(label = %s AND lower(value) IN (%s))", literal(filter.Label), strings.Join(lowered, ", ")))
	}
	if len(labels) == 0 {
		return "SELECT " + columns + " FROM origins o WHERE crawl = " + crawl
	}
	having := ""
	if len(tests) > 0 {
		having = "\n  HAVING " + strings.Join(tests, " AND ")
	}
	return fmt.Sprintf("SELECT %s\nFROM origins o %s (\n  SELECT %s\n  FROM labels WHERE crawl = %s AND label IN (%s) GROUP BY origin%s\n) l USING (origin)%s\nWHERE crawl = %[4]s",
		columns, join, strings.Join(append([]string{"origin"}, gathered...), ", "), crawl, literals(labels), having, values)
}
