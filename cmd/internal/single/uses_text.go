package single

import (
	"strconv"
	"strings"

	"github.com/robotscensus/robotscensus/internal/document"
	"github.com/robotscensus/robotscensus/internal/inspect"
	"github.com/robotscensus/robotscensus/internal/plaintext"
	"github.com/robotscensus/robotscensus/internal/usage"
)

var useStyles = map[string]style{usage.Reserved.String(): red, usage.Unclear.String(): yellow, usage.Permitted.String(): green}

// uses writes each verdict with the statement that decided, and then what the other signals say.
func (p *page) uses(indent string, verdicts []inspect.UseVerdict) {
	for _, v := range verdicts {
		use, verdict := span{plain, indent + v.Use.String() + ": "}, span{useStyles[v.Verdict], v.Verdict}
		if v.Verdict == usage.Unknown {
			p.line(use, verdict, span{faint, "  (no answer came from the site)"})
		} else if len(v.Statements) == 0 {
			p.line(use, verdict, span{faint, "  (nothing that was read says anything, which is no consent)"})
		}
		for i, s := range v.Statements {
			if i > 0 {
				use, verdict = span{plain, indent + "  also "}, span{useStyles[s.Verdict.String()], s.Verdict.String()}
			}
			place := "a header of " + s.Source
			if s.Line > 0 {
				place = s.Source + ", line " + strconv.Itoa(s.Line)
			}
			p.line(use, verdict, span{plain, " by " + string(s.Signal) + ", in " + place})
			p.line(span{faint, indent + "    | "}, span{plain, plaintext.Clip(strings.Join(strings.Fields(s.Text), " "))})
			if s.Cause != "" {
				p.line(span{plain, indent + "    " + s.Cause.Label() + "."}, span{faint, " [" + string(s.Cause) + "]"})
			}
		}
	}
}

// documents says what was read beside robots.txt, and what was not.
func (p *page) documents(source *inspect.Source, d *inspect.Documents) {
	const kindWidth = 11
	p.heading("Documents")
	for _, asked := range d.Asked {
		p.line(span{plain, "  " + pad(asked.Kind, kindWidth) + plaintext.Clip(asked.URL) + ": "}, span{styleOf(asked), asked.Fate})
	}
	for _, kind := range d.Unnamed {
		p.say("  " + pad(kind, kindWidth) + "nothing that was read names one")
	}
	if len(d.NotAsked) > 0 {
		remedy := "Name them with --also."
		if source.Origin == "" {
			remedy = "Give the site's URL in place of the file."
		}
		p.say("  Not asked for, though they can reserve a use: " + strings.Join(d.NotAsked, ", ") + ". " + remedy)
	}
}

func styleOf(d inspect.Document) style {
	switch coverage := document.CoverageOf(d.Outcome); {
	case coverage == document.Read && d.Failure == "":
		return green
	case coverage == document.Absent:
		return plain
	}
	return yellow
}
