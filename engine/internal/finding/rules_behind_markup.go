package finding

import (
	"strings"

	"github.com/robotscensus/robotscensus/engine/internal/scan"
)

var rulesBehindMarkupCheck = register(Check{
	Code:    "rules_behind_markup",
	Class:   syntax,
	Summary: "Markup stands before a key, so the line is not read",
	Source:  rfcSyntax,
	damage:  rulesBehindMarkup,
})

func rulesBehindMarkup(f *File, line *scan.Line) note {
	content := contentOf(line)
	start := keyBehindMarkup(content)
	if start < 0 {
		return note{}
	}
	return say("The markup " + quote(content[:start]) + " stands before " + keyAt(content[start:]) + ", so no crawler reads the line.").with(f.mend(line))
}

// keyBehindMarkup gives the place of the first key of a line if a tag ends just before it, or else -1.
func keyBehindMarkup(content string) int {
	if !strings.HasPrefix(strings.TrimLeft(content, " \t"), "<") {
		return -1
	}
	before := splitAtKeys(content)[0]
	if before == content || !strings.HasSuffix(before, ">") {
		return -1
	}
	return len(content) - len(strings.TrimLeft(content[len(before):], " \t"))
}

// hiddenInPage finds the group that a web page would have without its markup.
func hiddenInPage(f *File) []Finding {
	if text := scan.Lower(f.Text.Content); !strings.Contains(text, "user-agent") || !strings.Contains(text, "allow:") {
		return nil
	}
	for i := range f.Lines {
		content := contentOf(&f.Lines[i])
		if start := keyBehindMarkup(content); start >= 0 && keyAt(content[start:]) == keyUserAgent {
			n := rulesBehindMarkup(f, &f.Lines[i])
			n.fact += " That leaves the file with no group, so everything is allowed."
			return []Finding{{Line: i + 1, Check: rulesBehindMarkupCheck, note: n}}
		}
	}
	return nil
}
