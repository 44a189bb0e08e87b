package sections

import (
	"cmp"
	"strings"

	"github.com/robotscensus/robotscensus/engine"
	"github.com/robotscensus/robotscensus/internal/query"
	"github.com/robotscensus/robotscensus/internal/store"
	"github.com/robotscensus/robotscensus/reports"
)

// openingFigures are read by the opening, and may be by any section.
func (s scope) openingFigures() []query.Figure {
	figures := append(carried(s.Crawl), s.coverage())
	if s.Weighted() {
		figures = append(figures, s.weights())
	}
	return figures
}

// coverage has one row, which divides the origins by whether their stances are known.
func (s scope) coverage() query.Figure {
	f := query.Figure{Name: "coverage", Source: s.Origins().Profiles(), Columns: []query.Column{
		query.Origins("known", "Stance known", query.HasKnownStances).Of("asked"), query.Total("asked", "").About(allOrigins),
		query.Origins("files", "Files", isFile).Of("asked"),
		query.Origins("stray", "Stray texts", isFile+` AND stances = '"unknown"'`),
		query.Origins("no_file", "No file", `stances = '"no_file"'`),
		query.Origins("unknown", "Unknown", `stances = '"unknown"'`),
	}}
	if s.Crawl.Source == store.SourceImport {
		f.Columns = append(f.Columns, query.Origins("absent", "Not in the archive", "outcome = 'absent'"))
	}
	return f
}

// weights has one row, with the origins that weigh anything.
func (s scope) weights() query.Figure {
	return query.Figure{Name: "weights", Source: s.Origins(), Columns: []query.Column{
		query.Origins("weighed", "With a weight", "weight > 0").Of("asked"), query.Total("asked", "").About(allOrigins),
		query.Origins("weightless", "Without a weight", "weight = 0").Of("asked"),
	}}
}

// opening says what must be known before any figure is quoted.
func (w *writer) opening() {
	c := w.Crawl
	switch {
	case c.Finished():
	case c.Source == store.SourceImport:
		w.Add(reports.Notice(say("**This import is unfinished.** Its archives have not all been read, so do not quote these figures.")))
	default:
		w.Add(reports.Notice(say("**This crawl is unfinished.** {} had not been asked when the report was made, and {} in no figure, not even in the bounds. Those asked so far are not a random part of the list.",
			nOf(share(c.Pending, c.Asked), "origins"), agree(c.Pending, "is", "are"))))
	}
	switch c.Source {
	case store.SourceSample:
		w.Add(reports.Notice(say("**This is a sample.** Its sites were made up to show every outcome and every measure, and were served on the machine that crawled them. No figure here says anything about the real web.")))
	case store.SourceReplay:
		w.Add(reports.Notice(say("**This is a replay of saved files.** They were served and fetched again on one machine. Hosts that gave no file when they were saved are absent, so the share that answered says nothing about the web, and the bounds leave those hosts out. The dates are those of the replay, not of the files.")))
	case store.SourceImport:
		w.Add(reports.Notice(say("**These answers were imported from an archive**, which holds only what its maker kept. {} {}", w.unanswered(), importDates(c))))
	default:
		if query.MethodOf(c).Diverted {
			w.Add(reports.Notice(say("**Connections were diverted**{}, so answers may not have come from the sites themselves.", inFiles(say(" with `--connect-to`")))))
		}
	}
	if c.Sample != nil {
		w.Add(reports.Notice(w.sampleNotice()))
	}
	if c.DamagedRecords > 0 {
		w.Add(reports.Notice(say("**The archive was damaged.** {}", damageNote(c))))
	}
	if carried := w.carriedIn(c); carried > 0 {
		w.Add(reports.Notice(say("**Some answers are older than this crawl.** For {}, the source has none in this period, and an earlier one was carried over.",
			nOf(share(carried, c.Asked), "origins"))))
	}
	agents := w.Asked
	if w.brief {
		agents = w.leadingAgents()
	}
	for _, agent := range agents {
		if warning := CrawlerCaveat(agent, w.Known); warning != "" {
			w.Add(reports.Notice(say("{}", warning)))
		}
	}
	w.selection()
}

// unanswered says what became of the origins that an archive has no answer from.
func (w *writer) unanswered() string {
	switch {
	case w.Crawl.Listed && w.OnlyBodies():
		return "Listed origins that it has no answer from are absent, and count as unknown. As a rule those with no file are among them, so shares of known stances may be too high; the bounds allow for that."
	case w.Crawl.Listed:
		return "Listed origins that it has no answer from are absent, and count as unknown."
	case w.OnlyBodies():
		return "Origins that it has no answer from are left out, as a rule those with no file too, so shares may be too high and the bounds too narrow."
	}
	return "Origins that it has no answer from are left out, so the share that gave a file may be too high and the bounds too narrow."
}

// CrawlerCaveat says what to know before a crawler's figures are quoted, such as that a misspelt name has figures too.
func CrawlerCaveat(agent engine.Agent, known []engine.Agent) string {
	if agent.Purpose != "" {
		return agent.Caveat()
	}
	warning := "“" + agent.Name + "” is not a known crawler. Where no file names it, its figures are those of any unnamed crawler."
	if meant, found := engine.NewTokenCheck(known).NearMiss(agent.Name); found {
		warning += " Did you mean " + meant + "?"
	}
	return warning
}

func (w *writer) conditions() reports.Text {
	var conditions []reports.Text
	for _, filter := range w.Where {
		var values []reports.Text
		for _, value := range filter.Values {
			values = append(values, say("“{}”", clip(value)))
		}
		conditions = append(conditions, say("`{}` is {}", filter.Label, withBounds(values, filter.Bounds)))
	}
	if w.brief && len(listed(conditions).String()) > 200 {
		return say("labels meet the conditions that the appendix lists")
	}
	return listed(conditions)
}

// withBounds words what a filter passes: any of its values, within all its bounds.
func withBounds(values []reports.Text, bounds []query.Bound) reports.Text {
	var parts []reports.Text
	if len(values) > 0 {
		parts = append(parts, joined(" or ", values))
	}
	for _, bound := range bounds {
		parts = append(parts, say("{}", bound.String()))
	}
	return joined(" and ", parts)
}

// selection says which origins are covered, and what they weigh.
func (w *writer) selection() {
	from := w.list()
	if w.Crawl.Series != "" { // its list names the archives of every period
		from = say("one {} of the import `{}`", w.Crawl.Period, w.Crawl.Series)
	}
	covered := say("This report covers {} from {}, {}.", countOf(w.covered(), "asked", "origins"), from, w.dates())
	if len(w.Where) > 0 {
		covered = say("This report covers the origins whose {}: {} of the {} from {}, {}.",
			w.conditions(), orNone(w.covered().Count("asked")), w.Crawl.Asked-w.Crawl.Pending, from, w.dates())
	}
	if described := agree(w.asked(), "that origin", "those origins"); w.asked() > 0 {
		if w.Crawl.Sample.Partial() {
			described = "the listed origins that they were drawn from"
		}
		covered = sentences(covered, say("An origin is one site: a scheme, a host and a port. The figures describe {}, not the web as a whole.", described))
	}
	w.Add(covered)
	if !w.Weighted() || w.asked() == 0 {
		return
	}
	weighed := w.table(w.weights()).Row().Share("weighed")
	text := say("**Percentages are weighted by `{}`**, unless they are called unweighted or stand before one that is “by weight”; counts are not.", w.Weight)
	if weighed.N > 10 {
		text = sentences(text, say("The ten heaviest origins hold {} of all the weight.", weighed.HeldByHeaviest()))
	}
	if without := weighed.Total - weighed.N; without > 0 {
		text = sentences(text, say("{} {} no weight, and {} in no percentage.", nOf(w.table(w.weights()).Row().Share("weightless"), "origins"), agree(without, "has", "have"), agree(without, "is", "are")))
	}
	w.Add(reports.Notice(text))
}

func damageNote(c store.Crawl) string {
	return say("The import left out {}, and a file that was cut short may have held many more. Origins may be absent, or have an older answer.",
		count(c.DamagedRecords, "damaged records")).String()
}

func importDates(c store.Crawl) string {
	switch c.DatedBy {
	case store.DatedByUser:
		return "The date was given at import."
	case store.DatedByImport:
		return "The date is that of the import: the files may be much older."
	}
	if c.ImportKind == store.FromWARC {
		return "The dates are those of its records, and a redirect whose target it lacks counts as leading nowhere."
	}
	return "The dates are the archive's own."
}

func (w *writer) list() reports.Text {
	name := query.ListName(w.Crawl)
	if w.Withholds(name) {
		return say("a list that is named after a site")
	}
	return say("{}", cmp.Or(name, "a list without a name"))
}

func (w *writer) dates() reports.Text {
	const day = "2 January 2006"
	verb := cmp.Or(map[string]string{store.SourceImport: "dated", store.SourceReplay: "replayed on", store.SourceSample: "served on"}[w.Crawl.Source], "asked on")
	if w.Crawl.DatedBy == store.DatedByImport {
		verb = "imported on"
	}
	first := w.Crawl.StartedAt.UTC().Format(day)
	if !w.Crawl.Finished() {
		return say("begun on {}", first)
	}
	if last := w.Crawl.FinishedAt.UTC().Format(day); last != first {
		return say("{} from {} to {}", strings.TrimSuffix(verb, " on"), first, last)
	}
	return say("{} {}", verb, first)
}
