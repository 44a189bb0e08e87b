package single

import (
	"fmt"
	"strings"

	"github.com/robotscensus/robotscensus/cmd/internal/cli"
	"github.com/robotscensus/robotscensus/engine"
	"github.com/robotscensus/robotscensus/internal/inspect"
)

// written writes the exact bytes, except to a terminal.
func (p *page) written(w *inspect.Written) {
	if !p.terminal {
		_, _ = p.Write(w.Body) // Flush reports it
		return
	}
	for line := range strings.Lines(strings.NewReplacer("\r\n", "\n", "\r", "\n", "\t", " ").Replace(w.Text)) {
		content, comment, commented := strings.Cut(strings.TrimSuffix(line, "\n"), "#")
		if commented {
			comment = "#" + comment
		}
		p.line(span{plain, content}, span{faint, comment})
	}
}

var reasonWords = map[engine.Reason]string{
	engine.Duplicate:         "another line says the same",
	engine.Covered:           "a broader rule covers it",
	engine.Outranked:         "it is always outranked",
	engine.NothingToOverride: "it allows only what is allowed anyway",
	engine.MatchesNoPath:     "it matches no path; if it was meant to, put it back corrected",
	engine.NoReader:          "its group names no crawler",
}

// Generated is the output of `analyze generate`.
func Generated(w *inspect.Written) Result {
	return Result{w, w.Warnings, func(p *page) { p.written(w) }}
}

// Tidy is the output of `analyze tidy`.
func Tidy(t *inspect.Tidy, inPlace bool) Result {
	return Result{t, t.Warnings, func(p *page) { p.tidy(t, inPlace) }}
}

// tidy gives the account to standard error, unless the file itself is not printed.
func (p *page) tidy(t *inspect.Tidy, inPlace bool) {
	say := p.say
	if !inPlace {
		p.written(&t.Written)
		_ = p.Flush() // so that the account follows the file; Show reports any error
		say = cli.Note
	}
	for _, r := range t.Removed[:min(len(t.Removed), notesPerCode)] {
		say("removed " + r.String() + "  (" + reasonWords[r.Reason] + ")")
	}
	if more := len(t.Removed) - notesPerCode; more > 0 {
		say("... and " + cli.Number(more) + " more; --format json lists all.")
	}
	if !t.Changed {
		say("Nothing to tidy.")
		return
	}
	say(fmt.Sprintf("Removed %s and escaped %s. No verdict changed in rfc9309.",
		cli.Count(len(t.Removed), "dead rule", "dead rules"), cli.Count(len(t.Escaped), "raw path", "raw paths")))
}
