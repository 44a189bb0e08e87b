package single

import (
	"fmt"
	"os"
	"strconv"
	"strings"

	"golang.org/x/term"

	"github.com/robotscensus/robotscensus/engine"
	"github.com/robotscensus/robotscensus/internal/inspect"
	"github.com/robotscensus/robotscensus/internal/plaintext"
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
	return Result{t, t.Warnings, func(p *page) { p.account(&t.Written, inPlace, func(p *page) { p.tidy(t) }) }}
}

// account writes a new file and then, to standard error, what was done to it.
// Of a file that was replaced it writes only that account.
func (p *page) account(w *inspect.Written, inPlace bool, text func(*page)) {
	if inPlace {
		text(p)
		return
	}
	p.written(w)
	_ = p.Flush() // so that the account follows the file; Show reports any error
	stderr := newPage(os.Stderr, term.IsTerminal(int(os.Stderr.Fd())))
	text(stderr)
	_ = stderr.Flush() // there is nowhere left to report it
}

func (p *page) tidy(t *inspect.Tidy) {
	if len(t.Slips) > 0 {
		p.say("Left the slips on " + plaintext.Count(len(t.Slips), "line", "lines") + ", from line " + strconv.Itoa(t.Slips[0]) + " on, for `analyze fix` to mend. Tidy again after that.")
	}
	for _, r := range t.Removed[:min(len(t.Removed), notesPerCode)] {
		p.say("removed " + r.String() + "  (" + reasonWords[r.Reason] + ")")
	}
	if more := len(t.Removed) - notesPerCode; more > 0 {
		p.say("... and " + plaintext.Number(more) + " more; --format json lists all.")
	}
	if !t.Changed {
		p.say("Nothing to tidy.")
		return
	}
	p.say(fmt.Sprintf("Removed %s and escaped %s. No verdict changed in rfc9309.",
		plaintext.Count(len(t.Removed), "dead rule", "dead rules"), plaintext.Count(len(t.Escaped), "raw path", "raw paths")))
}
