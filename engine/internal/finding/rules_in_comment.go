package finding

import (
	"slices"
	"strings"

	"github.com/robotscensus/robotscensus/engine/internal/parse"
	"github.com/robotscensus/robotscensus/engine/internal/scan"
)

var rulesInCommentCheck = register(Check{
	Code:    "rules_in_comment",
	Class:   syntax,
	Summary: "Line ends were lost, so a comment swallows the lines after it",
	Source:  rfcSyntax,
	damage:  rulesInComment,
})

func rulesInComment(f *File, line *scan.Line) note {
	if line.Kind != scan.Blank || !swallowsRules(line.Comment(), len(f.Groups) > 0) {
		return note{}
	}
	n := say("Line ends were lost here: a comment runs to the end of its line, so no crawler reads the records in this one.").with(f.mend(line))
	if closesSiteToAll(n.Fix.lines) {
		n.Fix.Purpose = Suggests // that is also the example which comments quote
	}
	return n
}

func closesSiteToAll(lines []string) bool {
	return slices.ContainsFunc(lines, closesSite) && !slices.ContainsFunc(lines, func(text string) bool {
		line := readLine(text)
		return line.Kind == scan.UserAgent && line.Value != parse.Wildcard
	})
}

// swallowsRules tells lost line ends from a line that was commented out, or a
// comment that quotes a group as an example.
func swallowsRules(comment string, fileHasGroups bool) bool {
	if !strings.Contains(comment, ":") {
		return false
	}
	parts := splitAtKeys(strings.TrimLeft(comment, "# \t"))
	agent := slices.IndexFunc(parts, func(part string) bool { return keyAt(part) == keyUserAgent })
	if agent < 1 || keyAt(parts[0]) != "" {
		return false
	}
	before, records := parts[agent-1], parts[agent:]
	if len(records) == 1 {
		runsOn := strings.Contains(comment, before+records[0]) && isLetter(before[len(before)-1])
		return runsOn && len(strings.Fields(readLine(records[0]).Value)) == 1
	}
	isProse := func(record string) bool { return len(strings.Fields(readLine(record).Value)) > 1 }
	introduced := strings.ContainsAny(before[len(before)-1:], `:"'(`+"`")
	return !introduced && !isProse(records[0]) && (!fileHasGroups || len(records) > 2)
}
