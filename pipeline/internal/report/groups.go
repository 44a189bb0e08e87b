package report

import (
	"fmt"
	"strings"

	"github.com/robotscensus/robotscensus/pipeline/internal/figures"
	"github.com/robotscensus/robotscensus/reports"
)

// valueName names a group of origins.
func (w *writer) valueName(value string) string { return groupName(w.Alias(value)) }

func (w *writer) showByValue(f figures.Figure) {
	w.show(f, wording{"value": func(value string) reports.Text {
		if value == "" {
			return say("{}", w.valueName(value))
		}
		return reports.Linked(figures.Link("only", w.Breakdown()+"="+value), say("{}", w.valueName(value)))
	}})
}

// showTopicByLabel ends a section with its headlines for each value of the label that the reader chose.
func (w *writer) showTopicByLabel(title string, topic figures.Topic) {
	if w.By != "" && w.onlyRow(w.Values()).N("distinct_values") > 0 {
		w.Add(reports.Subheading(title + ", by " + w.By))
		w.showByValue(w.ByValue(topic))
	}
}

func (w *writer) aboutValues() reports.Text {
	values := w.onlyRow(w.Values())
	text := say("The label `{}` has {} here.", w.Breakdown(), count(values.N("distinct_values"), "values"))
	if without := values.N("unlabelled"); without > 0 {
		text = sentences(text, say("{} of {} {} none.", values.Count("unlabelled"), countOf(w.onlyRow(w.Coverage()), "asked", "origins"), agree(without, "has", "have")))
	}
	if values.N("memberships") > w.asked() {
		text = sentences(text, say("An origin with several values counts under each."))
	}
	if values.N("distinct_values")+min(values.N("unlabelled"), 1) > figures.ValuesShown {
		where := say("`stances.csv` has the stances of them all")
		if w.By == "" {
			where = say("the view `measures` has every measure of every stratum")
		}
		text = sentences(text, say("The tables show the {} {} groups{}.", figures.ValuesShown, map[bool]string{false: "largest", true: "heaviest"}[w.Weighted()], inFiles(say(", and {}", where))))
	}
	if w.Weighted() {
		text = sentences(text, say("Here the ten heaviest origins are those of each group."))
	}
	return sentences(text, say("Rows are not adjusted for each other, and among many some will differ by chance."))
}

func (w *writer) byLabel() {
	if w.By == "" {
		return
	}
	w.Add(reports.Heading("Crawlers, by " + w.By))
	if w.onlyRow(w.Values()).N("distinct_values") == 0 {
		w.Add(say("No origin that this report covers has the label `{}`.", w.By))
		return
	}
	w.Add(w.aboutValues())
	for i, agent := range w.Asked {
		f := w.StancesByValue(agent)
		w.Add(reports.Subheading("Stances towards " + agent.Name))
		chart := reports.ShareChart{
			Name: fmt.Sprint("stances-by-label-", i+1), Title: "Stances towards " + agent.Name + " by " + w.By + ", among origins whose stance is known.",
		}
		w.addStanceChart(chart, f, w.table(f).Rows, w.valueName)
		w.showByValue(f)
	}
	w.Add(reports.Subheading("The main figures side by side"))
	w.showByValue(w.ByValue(figures.SideBySide))
}

// strataAndRanks sets side by side the groups that the list itself names.
func (w *writer) strataAndRanks() {
	if w.By == "" && w.onlyRow(w.Values()).N("distinct_values") > 0 {
		f := w.ByValue(figures.SideBySide)
		w.Add(reports.Heading("Strata"), sentences(say("A stratum is a group that the list names."), w.aboutValues(), inFiles(say("`report --by stratum` gives more for each."))))
		w.trainingChart("strata", "stratum", f, w.valueName)
		w.showByValue(f)
	}
	bands := w.table(w.RankBands()).Rows
	if len(bands) < 2 {
		return
	}
	name := func(last string) string { return bandName(last, last == bands[0].Text("up_to_rank")) }
	w.Add(reports.Heading("Rank bands"), say("An origin has the best rank that the list gave it."))
	w.trainingChart("rank-bands", "rank", w.RankBands(), name)
	w.show(w.RankBands(), wording{"up_to_rank": func(last string) reports.Text { return say("{}", name(last)) }})
}

func (w *writer) trainingChart(name, by string, f figures.Figure, label func(key string) string) {
	chart := reports.ShareChart{Name: name, Title: "Origins that block an AI training crawler by name, by " + by + "."}
	for _, row := range w.table(f).Rows {
		if s := row.Share(figures.BlocksTraining); s.Defined() {
			chart.Bars = append(chart.Bars, s.Bar(label(row.Text(f.Columns[0].Name))))
		}
	}
	if w.headline(figures.BlocksTraining).N > 0 {
		w.addChart(chart)
	}
}

// bandName writes the ranks up to a power of ten. The first band has no lower
// end, since in a list of buckets, such as CrUX's, rank 1000 means the top 1,000.
func bandName(last string, first bool) string {
	power := func(zeros int) string { return []string{"1", "10", "100"}[zeros%3] + strings.Repeat(",000", zeros/3) }
	switch zeros := len(last) - 1; {
	case last == "":
		return "No rank"
	case first:
		return "Up to " + power(zeros)
	default:
		return strings.TrimSuffix(power(zeros-1), "0") + "1 to " + power(zeros)
	}
}
