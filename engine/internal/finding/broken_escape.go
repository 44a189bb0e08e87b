package finding

import (
	"strings"

	"github.com/robotscensus/robotscensus/engine/internal/pattern"
)

func init() {
	register(Check{
		Code:    "broken_escape",
		Class:   syntax,
		Summary: "A % in a pattern is not followed by two hex digits",
		Source:  uriEscapes,
		anyOf:   "%",
		rule:    brokenEscape,
	})
}

func brokenEscape(_ *File, r *rule) note {
	for i := range len(r.Value) {
		if r.Value[i] != '%' {
			continue
		}
		if _, ok := pattern.EscapeAt(r.Value, i); !ok && !startsAnyEscape(r.Value[:i], r.Value[i+1:]) {
			return say(quote(r.Value[i:min(i+3, len(r.Value))]) + " is not an escape. Write % and two hex digits, or %25 for a percent sign.").
				harmlessIf(i == len(r.Value)-1 || strings.Contains(r.Value, "*")) // such rules aim at URLs that are broken themselves
		}
	}
	return note{}
}

// startsAnyEscape recognises "/*%", "/%*" and "/%2*", which match many escapes
// at that place, and are meant to.
func startsAnyEscape(before, after string) bool {
	if len(after) > 1 && (isDigit(after[0]) || lower(after[0])-'a' < 6) && after[1] == '*' {
		return true
	}
	return after == "" && (strings.HasSuffix(before, "*") || strings.HasSuffix(before, "/")) || strings.HasPrefix(after, "*")
}
