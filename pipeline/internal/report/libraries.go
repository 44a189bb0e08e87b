package report

import (
	"github.com/robotscensus/robotscensus/engine"
	"github.com/robotscensus/robotscensus/pipeline/internal/figures"
	"github.com/robotscensus/robotscensus/pipeline/internal/store"
	"github.com/robotscensus/robotscensus/reports"
)

func (w *writer) libraries() {
	w.Add(reports.Heading("What crawler libraries would do"))
	method := say("Each file was also read as the libraries of common crawlers read it, and searched for a path that gets another verdict than RFC 9309 gives, for `*` or for any crawler that the file names.")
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
			say("An **ordinary path** is the home page or one that a rule spells out, with a word or a query for its stars."),
			say("**Any path** also counts the odd ones that few sites have, such as `/sort=`, `/a//b` or two rules' paths run together; the commonest ends in a **bare ?**, as `/search?` does."),
			say("A library **fails** where it raises an error; such a file is in none of its other columns."),
			say("It **loses an AI block** where the RFC allows an AI crawler nothing, by name or through `*`, and the library allows it the home page and an ordinary page.")))
	w.show(w.Libraries(), nil)
	if w.has(w.LibraryCauses()) {
		w.Add(reports.Subheading("Why they depart"), say("Each file is counted by the cause of its one example in each direction, so a file with several causes shows only one. Examples that need an odd path are left out."))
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
	ordinary, all := row.Share("fetches_ordinary"), row.Share("fetches")
	text := say("**{}** fetches an ordinary path that the RFC closes in {}{}", d.Title(), linkedOf(ordinary, "files"), inBrackets(ordinary))
	if all.N != ordinary.N {
		text = say("{}, or in {}{} if odd paths count too", text, orNone(all.Count()), inBrackets(all))
	}
	return say("{}; it stays out of an ordinary path that the RFC opens in {}.", text, orNone(row.Count("stays_out_ordinary")))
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
