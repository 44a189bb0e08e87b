package finding

import (
	"strings"

	"github.com/robotscensus/robotscensus/engine/internal/scan"
)

var severalPathsCheck = register(Check{
	Code:    "several_paths",
	Class:   syntax,
	Summary: "One rule holds several paths",
	Source:  rfcSyntax,
	anyOf:   " \t,;",
	damage:  lostLineEnd,
	rule:    severalPaths,
})

func lostLineEnd(f *File, line *scan.Line) note {
	if !line.IsRule() || !strings.Contains(line.Value, ":") || len(splitAtKeys(contentOf(line))) == 1 {
		return note{}
	}
	return say("A line end was lost, so " + quote(line.Value) + " is read as one path.").with(f.mend(line))
}

func severalPaths(f *File, r *rule) note {
	if !holdsSeveralPaths(r.Value) {
		return note{}
	}
	return say(quote(r.Value) + " is read as one path: each needs a line of its own.").with(f.mend(f.line(r.Line)))
}

func holdsSeveralPaths(value string) bool {
	for i := 1; i < len(value); i++ {
		if startsPath(value[i-1], value[i:]) {
			return true
		}
	}
	return false
}

// A space alone proves nothing: "/My Documents/" and "/* */" are one path each.
func startsPath(before byte, text string) bool {
	spaced := before == ' ' || before == '\t'
	if len(text) < 2 || !spaced && before != ',' && before != ';' {
		return false
	}
	if text[0] == '*' {
		return spaced && len(text) > 2 && (text[1] == '.' || text[1] == '/') && isLetter(text[2])
	}
	return text[0] == '/' && text[1] != ' ' && text[1] != '/'
}
