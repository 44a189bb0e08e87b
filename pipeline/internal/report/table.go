package report

import (
	"slices"
	"strconv"
	"strings"

	"github.com/robotscensus/robotscensus/pipeline/internal/figures"
	"github.com/robotscensus/robotscensus/pipeline/internal/measure"
	"github.com/robotscensus/robotscensus/reports"
)

// wording says how the keys and values of some columns are written. The rest stand as they are.
type wording map[string]func(string) reports.Text

// show adds a figure's table and the SQL that made it, unless it has no rows.
func (w *writer) show(f figures.Figure, words wording) {
	if !w.has(f) {
		return
	}
	columns := slices.DeleteFunc(slices.Clone(f.Columns), func(c figures.Column) bool { return c.Heading == "" })
	// A table that ends in its only share has room to give that three columns.
	last := columns[len(columns)-1]
	spreadOut := f.HoldsTotal(last) && !slices.ContainsFunc(columns[:len(columns)-1], figures.Column.IsCount)
	var table reports.Table
	for _, c := range columns {
		if f.Weighted && c.IsCount() && c.Of != "" && !spreadOut {
			c.Heading += " (% by weight)"
		} else if f.Weighted && c.Kind == figures.Value && c.Of != "" {
			c.Heading += " (% unweighted)"
		}
		table.Columns = append(table.Columns, c.Heading)
	}
	switch {
	case spreadOut && f.Weighted:
		table.Columns = append(table.Columns, "Share by weight", "Part of it from the ten heaviest of all")
	case spreadOut:
		table.Columns = append(table.Columns, "Share", "95% interval")
	}
	for _, row := range w.table(f).Rows {
		var written []reports.Text
		for _, c := range columns {
			written = append(written, cellOf(f, c, row, words[c.Name]))
		}
		if spreadOut {
			s := row.Share(last.Name)
			written = append(written[:len(written)-1], cells(say("{} of {}", s.Count(), s.Whole()), s.Percent(), uncertainty(s))...)
		}
		table.Rows = append(table.Rows, written)
	}
	w.Add(table, reports.SQL(f.SQL()))
}

func cellOf(f figures.Figure, c figures.Column, row figures.Row, word func(string) reports.Text) reports.Text {
	switch {
	case word != nil:
		return word(row.Text(c.Name))
	case c.Kind == figures.Bounds:
		return between(row.Bounds(c.Of))
	case c.Kind == figures.Key:
		return say("{}", row.Text(c.Name))
	case c.Of == "":
		if _, err := strconv.ParseInt(row.Text(c.Name), 10, 64); err == nil {
			return row.Count(c.Name)
		}
		return say("{}", row.Text(c.Name))
	}
	s := row.Share(c.Name)
	percent := say(" ({})", s.Percent())
	if !s.Defined() {
		percent = nil
	}
	switch {
	case !f.HoldsTotal(c):
		return say("{}{}", s.Count(), percent)
	case c.Kind == figures.Amount || !s.Defined() || s.Weighted && s.Weight == 0:
		return say("{} of {}{}", s.Count(), s.Whole(), percent)
	case s.Weighted:
		return say("{} of {}{}\nten heaviest: {}", s.Count(), s.Whole(), percent, uncertainty(s))
	}
	return say("{} of {}{}\n{}", s.Count(), s.Whole(), percent, uncertainty(s))
}

// uncertainty tells how much a share can bear.
func uncertainty(s reports.WeightedShare) string {
	if s.Weighted {
		return s.HeldByHeaviest()
	}
	return s.Interval()
}

func (w *writer) uncertaintyName() string {
	if w.Weighted() {
		return "the part of its weight that comes from the ten heaviest of all origins"
	}
	return "its 95% interval"
}

func (w *writer) showMeasures(set figures.MeasureSet) {
	w.show(w.Measures(set), wording{"measure": measureLabel})
}

// measureLabel names a measure, and its total unless the label makes that plain.
func measureLabel(id string) reports.Text {
	m := measure.ByID(id)
	if slices.Contains([]string{id, measure.Parsed, "rules", "allow_rules", "disallow_rules", "allow_dead", "disallow_dead", "non_ascii_rules"}, m.Of) {
		return say("{}", m.Label)
	}
	of := measure.ByID(m.Of).Label
	if !strings.HasPrefix(of, "Allow") && !strings.HasPrefix(of, "Disallow") {
		of = lowerFirst(of)
	}
	return say("{}\n(among {})", m.Label, of)
}

func lowerFirst(s string) string { return strings.ToLower(s[:1]) + s[1:] }

// addChart adds a chart that has something to compare. Its title must hold where it is shown alone.
func (w *writer) addChart(chart reports.ShareChart) {
	if len(w.Where) > 0 {
		chart.Title += " Only origins whose " + w.conditions().String() + "."
	}
	if w.Weighted() {
		chart.Title += " Weighted by " + w.Weight + "."
	} else if slices.ContainsFunc(chart.Bars, func(bar reports.ShareBar) bool { return bar.High > 0 }) {
		chart.Title += " Lines are 95% intervals."
	}
	if len(chart.Bars) > 1 {
		w.Add(chart)
	}
}
