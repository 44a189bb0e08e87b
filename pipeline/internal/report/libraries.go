package report

import (
	"github.com/robotscensus/robotscensus/engine"
	"github.com/robotscensus/robotscensus/pipeline/internal/figures"
	"github.com/robotscensus/robotscensus/pipeline/internal/store"
	"github.com/robotscensus/robotscensus/reports"
)

func (w *writer) libraries() {
	w.Add(reports.Heading("What crawler libraries would do"))
	method := say("Each file was also read as the libraries of common crawlers read it, and searched for a crawler and a path that get another verdict than RFC 9309 gives.")
	lowerBound := say("The search tries the paths that the rules suggest, so the counts are lower bounds, and one path is enough even if the site does not have it.")
	if !w.departs() {
		w.Add(sentences(method, say("None was found."), lowerBound))
		return
	}
	var claims []reports.Text
	for _, d := range engine.Libraries() {
		claims = append(claims, w.libraryClaim(d))
	}
	w.Add(sentences(method, lowerBound, say("What the RFC closes is not always what the owner meant to close: sometimes the library is nearer the intent.")),
		reports.List(claims),
		sentences(
			say("A **bare ?** ends a path such as `/search?`, which few links do; the columns that leave it out count only files that show the difference on some other path."),
			say("A library **fails** where it raises an error; such a file is in none of its other columns."),
			say("It **loses an AI block** where the RFC allows an AI crawler nothing, by name or through `*`, and the library allows it the home page and an ordinary page.")))
	w.show(w.Libraries(), nil)
	if w.has(w.LibraryCauses()) {
		w.Add(reports.Subheading("Why they depart"), say("Each file is counted by the cause of its one example in each direction, so a file with several causes shows only one. Examples that need a bare ? are left out."))
		w.show(w.LibraryCauses(), wording{"dialect": asCode})
	}
	w.libraryExamples()
}

func (w *writer) departs() bool {
	for _, id := range figures.LibraryMeasures.IDs {
		if w.measure(id).N > 0 {
			return true
		}
	}
	return false
}

func (w *writer) libraryClaim(d engine.Dialect) reports.Text {
	row := w.table(w.Libraries()).Row(d.Title())
	fetches, otherwise := row.Share("fetches"), row.Share("fetches_otherwise")
	text := say("**{}** fetches what the RFC closes in {}{}", d.Title(), nOf(fetches.Share, "files"), inBrackets(fetches))
	if otherwise.N != fetches.N {
		text = say("{}, or in {}{} without paths that end in a bare ?", text, number(otherwise.N), inBrackets(otherwise))
	}
	return say("{}; it stays out of what the RFC opens in {}.", text, number(row.N("stays_out")))
}

func (w *writer) libraryExamples() {
	var cases []reports.Text
	for _, d := range engine.Libraries() {
		for _, shown := range []struct {
			direction engine.Direction
			deed      string
		}{
			{engine.DirectionFetches, "fetches"}, {engine.DirectionStaysOut, "stays out of"},
			{engine.DirectionLosesBlock, "loses the block, and fetches"}, {engine.DirectionFails, ""},
		} {
			cases = append(cases, w.cases(figures.LibraryMeasure(d, shown.direction), 1, func(e store.Example) reports.Text {
				because := engine.Cause(e.Detail).Explanation()
				if shown.direction == engine.DirectionFails {
					return say("{}. `{}` fails, because {}.", cite(e), d.String(), because)
				}
				return say("{}. For `{}`, `{}` {} `{}`, because {}.", cite(e), clip(e.Agent), d.String(), shown.deed, clip(e.Path), because)
			})...)
		}
	}
	w.addExamples("Examples", cases)
}
