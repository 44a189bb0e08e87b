package report

import (
	"cmp"

	"github.com/robotscensus/robotscensus/engine"
	"github.com/robotscensus/robotscensus/pipeline/internal/figures"
	"github.com/robotscensus/robotscensus/reports"
)

func (w *writer) spelling() {
	if w.measure("rules").N == 0 && !w.has(w.Measures(figures.SpellingFiles)) {
		return
	}
	w.Add(reports.Heading("How rules are spelt"),
		sentences(say("{} a raw non-ASCII character in a rule.", claim(w.headline(figures.HasRawRule), "files", "has", "have")), w.concentration(figures.HasRawRule),
			say("{} a percent escape in a rule.", claim(w.measure("escape_files"), "files", "has", "have"))),
		say("Paths are compared case-sensitively, so `/Admin` does not cover `/admin`. A `*` at the end of a rule matches nothing more, though it makes the rule longer, and the longest rule wins."))
	w.showMeasures(figures.SpellingFiles)
	w.showMeasures(figures.SpellingRules)
	w.addExamples("Rules with a capital letter", w.cases("capital_rules", examplesShown, cite))
	w.rawRules()
	w.escapes()
	w.showTopicByLabel("Spelling", figures.OfSpelling)
}

func (w *writer) rawRules() {
	w.Add(reports.Subheading("What each dialect makes of raw rules"), sentences(
		say("A crawler asks for `/caf%C3%A9/`, never for `/café/`. Whether a rule applies then depends on the dialect, the way the crawler reads the file."),
		say("`rfc9309` gives rule and path one spelling before it compares them. `google`, the behaviour of Google's open-source parser, respells only the rule. `literal` compares text as written.")),
		spellingMatrix())
	if w.measure("non_ascii_rules").N == 0 {
		return
	}
	applies := func(id string) string {
		return lowerFirst(claim(w.measure(id), "raw rules", "applies", "apply").String())
	}
	w.Add(sentences(
		say("Each raw rule here was tried on its own path, as a crawler sends it. Under RFC 9309, {}. Where text is compared as written, {}.",
			applies("non_ascii_bound:rfc9309"), applies("non_ascii_bound:literal")),
		say("A rule that names no path, or that no crawler reads, matches in no dialect.")))
	w.showMeasures(figures.RawRulesBound)
	w.addExamples("Rules with a raw non-ASCII character", w.cases("non_ascii_rules", examplesShown, cite))
}

// spellingMatrix asks the engine itself.
func spellingMatrix() reports.Table {
	dialects := []engine.Dialect{engine.RFC9309, engine.Google, engine.Literal}
	table := reports.Table{Columns: []string{"Rule", "Path"}}
	for _, dialect := range dialects {
		table.Columns = append(table.Columns, dialect.String())
	}
	const raw, encoded = "/café/", "/caf%C3%A9/"
	for _, c := range [][2]string{{raw, encoded}, {raw, raw}, {encoded, encoded}, {encoded, raw}, {"/a%2Bb", "/a%2bb"}, {"/a%2bb", "/a%2Bb"}} {
		row := cells(say("`Disallow: {}`", c[0]), say("`{}`", c[1]))
		for _, dialect := range dialects {
			verdict := say("applies")
			if engine.Parse([]byte("User-agent: *\nDisallow: "+c[0]), dialect).For("*").Allowed(c[1]) {
				verdict = say("**misses**")
			}
			row = append(row, verdict)
		}
		table.Rows = append(table.Rows, row)
	}
	return table
}

func (w *writer) escapes() {
	if w.measure("escape_files").N == 0 {
		return
	}
	w.Add(reports.Subheading("The case of percent escapes"), sentences(
		say("RFC 3986 makes `%2B` and `%2b` the same octet, and recommends upper case."),
		say("{} one octet in more than one spelling.", claim(w.measure("doubled_files"), "files with an escape", "writes", "write")),
		w.concentration(figures.DoublesEscape)))
	w.showMeasures(figures.EscapeCases)
	w.addExamples("Rules with an escape", w.cases("escape_rules", examplesShown, cite))
	if w.table(w.DoublingGenerators()).Row("").N("n") < w.measure("doubled_files").N {
		w.Add(say("The files that write an octet in two ways bear these generators' marks. A file can bear several."))
		w.show(w.DoublingGenerators(), wording{"generator": func(id string) reports.Text { return say("{}", cmp.Or(GeneratorName(id), "No known generator")) }})
	}
	w.addExamples("Lower-case escapes in files that write an octet in two ways", w.cases("doubled_files", examplesShown, cite))
}
