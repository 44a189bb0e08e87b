package report

import (
	"maps"
	"slices"
	"strings"

	"github.com/robotscensus/robotscensus/engine"
	"github.com/robotscensus/robotscensus/pipeline/internal/figures"
	"github.com/robotscensus/robotscensus/reports"
)

// agent finds a crawler that is known or was asked about. Any other has only its Token.
func (w *writer) agent(token string) engine.Agent {
	agents := slices.Concat(w.Compared(), w.Known)
	if i := slices.IndexFunc(agents, func(a engine.Agent) bool { return a.Token == token }); i >= 0 {
		return agents[i]
	}
	return engine.Agent{Token: token}
}

const anyOther = "Any unnamed crawler"

func (w *writer) crawlerCell(token string) reports.Text {
	agent := w.agent(token)
	switch {
	case token == "*":
		return say("**{}**\n`*`", anyOther)
	case agent.Purpose == "":
		return say("**{}**\nnot a known crawler", agent.Name)
	case agent.Retired:
		return say("**{}**\n{}", agent.Name, joined(", ", cells(agent.Operator, "retired")))
	}
	return say("**{}**\n{}", agent.Name, joined(", ", cells(agent.Operator, agent.Purpose)))
}

// knownStances lists the columns of a figure that together make up the origins with a known stance.
func knownStances(f figures.Figure) (stances []string) {
	for _, c := range f.Columns {
		if c.Of == "known" {
			stances = append(stances, c.Name)
		}
	}
	return stances
}

// addStanceChart stacks the known stances of some rows of a figure.
func (w *writer) addStanceChart(chart reports.ShareChart, f figures.Figure, rows []figures.Row, label func(key string) string) {
	for _, stance := range knownStances(f) {
		chart.Parts = append(chart.Parts, stanceParts[stance])
	}
	for _, row := range rows {
		blocked := row.Share("blocked")
		bar := reports.ShareBar{Label: label(row.Text(f.Columns[0].Name)), Note: say("{} blocked", blocked)}
		for _, stance := range knownStances(f) {
			bar.Parts = append(bar.Parts, row.Share(stance).Fraction())
		}
		if blocked.Defined() {
			chart.Bars = append(chart.Bars, bar)
		}
	}
	w.addChart(chart)
}

// stancesChart shows the crawlers asked about and the AI crawlers blocked most, then those to compare them with.
func (w *writer) stancesChart() {
	const aiShown = 8
	compared := w.table(w.AskedStances()).Rows
	ai := slices.DeleteFunc(slices.Clone(w.table(w.AIStances()).Rows), func(row figures.Row) bool {
		token := row.Text("token")
		return w.agent(token).Retired || slices.ContainsFunc(w.Compared(), func(a engine.Agent) bool { return a.Token == token })
	})
	rows := largestFirst(slices.Concat(compared[:len(w.Asked)], ai[:min(len(ai), aiShown)]), func(row figures.Row) float64 { return row.Share("blocked").Fraction() })
	chart := reports.ShareChart{Name: "crawlers-blocked", Title: "Stances towards crawlers in " + w.Crawl.Name + ", among origins whose stance is known."}
	w.addStanceChart(chart, w.AskedStances(), append(rows, compared[len(w.Asked):]...), func(token string) string {
		if token == "*" {
			return anyOther
		}
		return w.agent(token).Name
	})
}

func (w *writer) crawlers() {
	noFile := say("**No file** is a 404 or 410, which restricts nobody.")
	if !slices.Contains(knownStances(w.AskedStances()), "no_file") {
		noFile = nil
	}
	w.Add(reports.Heading("Crawlers"), sentences(
		say("An origin has **blocked** a crawler if it allows it no path but `/robots.txt`. It is **closed by default** if it allows only the paths that it lists, **partial** if it disallows only those, and **open** if it allows every path."),
		noFile, say("Any other answer leaves the stance **unknown**.")), sentences(
		say("A crawler reads the groups that name it; or else those of its fallback, where its operator documents one; or else the `*` groups. So a block that is not by name may be older than the crawler."),
		say("Shares are of the origins whose stance is known, and under the first stands {}.", w.uncertaintyName()),
		say("The **bounds** are shares of all origins: the lower if none of the unknown ones blocks the crawler, the upper if all do.")))
	crawler := wording{"token": w.crawlerCell}
	w.show(w.AskedStances(), crawler)
	w.addExamples("Groups that block "+w.Asked[0].Name+" by name", w.cases("named:"+w.Asked[0].Token, examplesShown, cite))
	if w.has(w.AIStances()) {
		w.Add(reports.Subheading("AI crawlers"), say("A known crawler that no file addresses is left out: it has the figures of the row for `*` above."))
		w.show(w.AIStances(), crawler)
	}
	if w.has(w.OtherStances()) {
		w.Add(reports.Subheading("Search engines and other crawlers"))
		w.show(w.OtherStances(), crawler)
	}
	w.trainingAgainstSearch()
	w.namedTokens()
	w.signals()
}

func (w *writer) trainingAgainstSearch() {
	if !w.has(w.Pairs()) {
		return
	}
	name := func(token string) reports.Text { return say("{}", w.agent(token).Name) }
	w.Add(reports.Subheading("Training against search"), sentences(
		say("Some operators have one token for training and another for search, so a site can refuse the first and keep the second. Here the origins that block the training crawler by name are divided by what they say of the search crawler."),
		say("Only a site that names it shows a choice. One that lets it in without naming it may never have heard of it. To let in is to allow at least one path.")))
	w.show(w.Pairs(), wording{"training": name, "search": name})
}

func (w *writer) namedTokens() {
	if !w.has(w.Tokens()) {
		return
	}
	which := say("These are the tokens that most files have a User-agent line for, whether the table of crawlers knows them or not.")
	if w.NoExamples {
		which = say("These are the known tokens that most files have a User-agent line for. Other tokens are sites' own text, which this report leaves out.")
	}
	w.Add(reports.Subheading("The most named tokens"), sentences(which, inFiles(say("`report --agent TOKEN` gives the stances towards any token."))))
	w.show(w.Tokens(), wording{"token": func(token string) reports.Text {
		if token == "*" {
			return asCode(token)
		}
		name := reports.Linked(figures.Link("lead", token), asCode(token))
		if w.agent(token).Purpose == "" {
			return say("{}\nnot a known crawler", name)
		}
		return name
	}})
}

func (w *writer) signals() {
	w.Add(reports.Subheading("Content-Signal, Content-Usage and License"))
	about := say("These lines state what a site wants done with its content, or point to its terms. They are not part of RFC 9309 and change no verdict.")
	if !w.has(w.Signals()) {
		w.Add(sentences(about, say("No file has one.")))
		return
	}
	w.Add(sentences(about, say("A file that says both yes and no, for different crawlers or paths, is counted under both.")))
	keys := map[string]string{"content-signal": "Content-Signal", "content-usage": "Content-Usage", "license": "License"}
	w.show(w.Signals(), wording{"signal": func(signal string) reports.Text {
		if key, preference, ok := strings.Cut(signal, ": "); ok {
			return say("`{}: {}`", keys[key], preference)
		}
		return say("Any `{}` line", keys[signal])
	}})
	var cases []reports.Text
	for _, key := range slices.Sorted(maps.Keys(keys)) {
		cases = append(cases, w.cases("record:"+key, 2, cite)...)
	}
	w.addExamples("Examples", cases)
}
