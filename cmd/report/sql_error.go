package main

import (
	"strings"

	"github.com/rivo/uniseg"

	"github.com/robotscensus/robotscensus/internal/plaintext"
	"github.com/robotscensus/robotscensus/pipeline"
)

// shownInQuery is a cli.Detailed error that points at its place in the statement.
type shownInQuery struct {
	*pipeline.QueryError
	statement string
}

func (e shownInQuery) Details() []string {
	var details []string
	if e.Line > 0 {
		line := []rune(strings.NewReplacer("\t", " ", "\r", " ").Replace(strings.Split(e.statement, "\n")[e.Line-1]))
		// A line that wraps would part the mark from its place.
		const shownBefore, shownAfter = 50, 20
		at := e.Column - 1
		before, after := string(line[:at]), string(line[at:])
		if at > shownBefore {
			before = "..." + string(line[at-shownBefore:at])
		}
		if end := max(at, shownBefore) + shownAfter; end < len(line) {
			after = string(line[at:end]) + "..."
		}
		details = append(details, "  "+before+after, "  "+strings.Repeat(" ", uniseg.StringWidth(plaintext.Printable(before)))+"^")
	}
	for _, advice := range []string{e.Detail, e.Hint} {
		if advice != "" {
			details = append(details, strings.Split(advice, "\n")...)
		}
	}
	return details
}
