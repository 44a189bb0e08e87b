package sections

import (
	"github.com/robotscensus/robotscensus/internal/query"
	"github.com/robotscensus/robotscensus/reports"
)

// findings counts the compared origins that gained or lost each finding.
func (c Comparison) findings() query.Figure {
	return query.Figure{Name: "findings", Source: c.Changed("finding_changes"), OrderBy: `sum(origins) DESC, min(code COLLATE "C")`, Columns: []query.Column{
		findingKey, query.Origins("came", "Gained it", "change = 'came'"), query.Origins("went", "Lost it", "change = 'went'"),
	}}
}

func (r *Changes) addFindings(d *reports.Document) {
	d.Add(reports.Heading("Findings that came and went"))
	if !r.has(r.findings()) {
		d.Add(say("No {} gained or lost a kind of finding.", r.PairBy))
		return
	}
	table := reports.Table{Columns: []string{"Finding", "Came", "Went"}}
	for _, finding := range r.table(r.findings()).Rows {
		code := finding.Text("code")
		table.Rows = append(table.Rows, cells(say("`{}` {}", code, checks()[code].Summary), finding.Count("came"), finding.Count("went")))
	}
	d.Add(say("A finding came if the {} had none of its kind before and has one now. One that moved to another line is no change.", r.PairBy),
		table, sqlOf(r.findings()))
}
