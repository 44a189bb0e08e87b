package figures

import (
	"fmt"
	"strings"
	"unicode"
)

// literal writes text as a constant of SQL. What a page could not show is
// escaped, so that a query means the same when it is copied from one.
func literal(text string) string {
	text = strings.ToValidUTF8(strings.ReplaceAll(text, "\x00", "\uFFFD"), "\uFFFD")
	quoted := strings.ReplaceAll(text, "'", "''")
	if !strings.ContainsFunc(text, needsEscape) {
		return "'" + quoted + "'"
	}
	var escaped strings.Builder
	for _, r := range quoted {
		if needsEscape(r) {
			fmt.Fprintf(&escaped, `\U%08X`, r)
		} else {
			escaped.WriteRune(r)
		}
	}
	return "E'" + escaped.String() + "'"
}

func needsEscape(r rune) bool { return r == '\\' || !unicode.IsPrint(r) }

func literals(texts []string) string {
	quoted := make([]string, len(texts))
	for i, text := range texts {
		quoted[i] = literal(text)
	}
	return strings.Join(quoted, ", ")
}
