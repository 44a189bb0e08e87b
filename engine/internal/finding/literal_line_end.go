package finding

import (
	"slices"
	"strings"

	"github.com/robotscensus/robotscensus/engine/internal/scan"
)

var literalLineEndCheck = register(Check{
	Code:    "literal_line_end",
	Class:   syntax,
	Summary: "A line end is written out as a backslash and n",
	Source:  rfcSyntax,
	damage:  literalLineEnd,
})

func literalLineEnd(f *File, line *scan.Line) note {
	if !strings.Contains(line.Raw, `\n`) {
		return note{}
	}
	parts := splitAtLiteralLineEnds(line.Raw)
	if parts[0] == line.Raw || !slices.ContainsFunc(parts, func(part string) bool { return keyAt(strings.TrimSpace(part)) != "" }) {
		return note{}
	}
	return say(`The two characters \n are no line end, so they and all that follows are read as part of this line.`).with(f.mend(line))
}

// splitAtLiteralLineEnds leaves alone a backslash within a path, as in /docs\news.
func splitAtLiteralLineEnds(text string) (parts []string) {
	start := 0
	for i := 0; i < len(text); i++ {
		if text[i] != '\\' || !strings.HasPrefix(text[i:], `\n`) {
			continue
		}
		rest := strings.TrimLeft(text[i+2:], " \t")
		if rest == "" || rest[0] == '#' || strings.HasPrefix(rest, `\n`) || strings.HasPrefix(rest, `\r`) || keyAt(rest) != "" {
			parts, start = append(parts, strings.TrimSuffix(text[start:i], `\r`)), i+2
		}
	}
	if parts == nil || strings.TrimSpace(text[start:]) != "" {
		parts = append(parts, text[start:])
	}
	return parts
}
