package main

import (
	"fmt"
	"strings"

	"github.com/robotscensus/robotscensus/internal/history"
	"github.com/robotscensus/robotscensus/internal/plaintext"
)

// The most that the text shows of one origin's terms.
const documentsShown, excerptLinesShown, meaningsShown = 20, 40, 8

// writeTerms tells what an answer states about the use of its content, unless it has neither a statement nor another document.
func writeTerms(w *strings.Builder, answer history.Answer) {
	t := answer.Terms
	if len(t.Excerpts) == 0 && len(t.Documents) == 0 {
		return
	}
	line := func(format string, values ...any) {
		w.WriteString(strings.TrimRight(plaintext.Printable(fmt.Sprintf(format, values...)), " ") + "\n")
	}
	more := func(n int, one, many string) {
		if n > 0 {
			line("  and %s in --format json", plaintext.Count(n, one, many))
		}
	}
	line("")
	if len(t.Uses) == 0 {
		line("In %s nothing of %s could be read, so it is unknown what it permits.", answer.Crawl, answer.Origin)
	} else {
		line("In %s, the verdicts on %s/ for a crawler that it does not name:", answer.Crawl, answer.Origin)
	}
	for _, u := range t.Uses {
		line("  %-9s %-10s %s", u.Use, u.Verdict, u.Grounds())
	}
	if unasked := t.Unasked(); unasked != "" {
		line("%s", unasked)
	}
	for _, excerpt := range t.Excerpts {
		line("")
		line("%s", plaintext.Clip(excerpt.URL))
		for _, l := range excerpt.Lines[:min(excerptLinesShown, len(excerpt.Lines))] {
			mark, place := " ", fmt.Sprint(l.Number)
			if len(l.Says) > 0 {
				mark = ">"
			}
			if l.Number == 0 {
				place = "header"
			}
			line("%s %6s  %s", mark, place, plaintext.Clip(strings.ReplaceAll(l.Text, "\t", " ")))
			for _, m := range l.Says[:min(meaningsShown, len(l.Says))] {
				line("%12s%s: %s%s", "", m.Verdict, m.Scope(), strings.TrimSuffix(". "+m.Cause.Label(), ". "))
			}
			more(len(l.Says)-meaningsShown, "more statement", "more statements")
		}
		more(len(excerpt.Lines)-excerptLinesShown, "more line", "more lines")
	}
	for i, d := range t.Documents[:min(documentsShown, len(t.Documents))] {
		if i == 0 {
			line("")
			line("Other documents:")
		}
		line("  %-9s  %s  %s", d.Kind, plaintext.Clip(d.URL), d.Fate)
	}
	more(len(t.Documents)-documentsShown, "more document", "more documents")
}
