package report

import (
	"sync"

	"github.com/robotscensus/robotscensus/engine"
	"github.com/robotscensus/robotscensus/pipeline/internal/figures"
	"github.com/robotscensus/robotscensus/pipeline/internal/store"
	"github.com/robotscensus/robotscensus/reports"
)

var checks = sync.OnceValue(func() map[string]engine.Check {
	byCode := map[string]engine.Check{}
	for _, check := range engine.Checks() {
		byCode[check.Code] = check
	}
	return byCode
})

func (w *writer) mistakes() {
	w.Add(reports.Heading("Mistakes"), sentences(
		say("A **syntax** fault is a line that crawlers ignore, or do not read as it was meant. A **likely mistake** is valid, but probably not what the author wanted; it may be deliberate."),
		say("A file counts once for a finding, however many of its lines have it.")))
	if !w.has(w.Defects()) {
		w.Add(say("No file has a syntax fault or a likely mistake."))
	}
	const charted = 10
	chart := reports.ShareChart{Name: "defects", Title: "The commonest syntax faults and likely mistakes, as a share of files."}
	defects := w.table(w.Defects()).Rows
	for _, row := range defects[:min(len(defects), charted)] {
		chart.Bars = append(chart.Bars, row.Share("n").Bar(row.Text("code")))
	}
	w.addChart(chart)
	w.showFindings(w.Defects())
	w.showTopicByLabel("Mistakes", figures.OfMistakes)
	if w.has(w.OtherFindings()) {
		about := say("**Delivery** is how a file is encoded or served. **Information** is worth knowing, and no fault; a finding above is only that where it does no harm, or where a platform wrote the line.")
		if w.Crawl.Observed != store.ObservedHeaders {
			about = sentences(about, say("The source did not keep every answer's headers, so a wrong content type can go unseen."))
		}
		w.Add(reports.Subheading("Other findings"), about)
		w.showFindings(w.OtherFindings())
	}
}

func (w *writer) showFindings(f figures.Figure) {
	w.show(f, wording{"class": asWords, "code": func(code string) reports.Text { return say("{}\n`{}`", checks()[code].Summary, code) }})
	var cases []reports.Text
	for _, row := range w.table(f).Rows {
		code, class := row.Text("code"), engine.FindingClass(row.Text("class"))
		if class == engine.FindingInformation {
			continue
		}
		cases = append(cases, w.cases("finding:"+code, 1, func(e store.Example) reports.Text {
			if e.Line == 0 && class == engine.FindingDelivery {
				return say("**{}** on {}. {}", code, cite(e), e.Detail)
			}
			return say("**{}** on {}", code, cite(e))
		})...)
	}
	w.addExamples("Examples", cases)
}
