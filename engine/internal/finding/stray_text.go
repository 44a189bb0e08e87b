package finding

import (
	"encoding/json"
	"strings"
)

var strayTextCheck = register(Check{
	Code:    "stray_text",
	Class:   delivery,
	Summary: "The answer is an error message, JSON or other text with no line of a robots.txt file",
	Source:  rfcAccess,
})

// strayText is the only finding of such a file, whose every line would be a fault.
func strayText(f *File) Finding {
	text := strings.TrimSpace(f.Text.Content)
	var what string
	switch {
	case isUnmarkedUTF16(f.Text.Content):
		return Finding{Check: utf16Check, note: say(utf16Message)}
	case isRichText(text):
		what = "The answer is rich text (RTF), in which a crawler finds no rules. Save it as plain text."
	case strings.IndexAny(text, "{[") == 0 && json.Valid([]byte(text)):
		what = "The answer is JSON, not a robots.txt file. Serve a text file at /robots.txt, or answer 404."
	default:
		what = "The answer has no User-agent, Allow, Disallow or Sitemap line, so it is no robots.txt file. " + strayAdvice(f)
	}
	return Finding{Check: strayTextCheck, note: say(what)}
}

func strayAdvice(f *File) string {
	for _, r := range recordsOf(f.Lines) {
		if r.key != "" && r.form != known {
			return "If " + lineName(int32(r.Number)) + ` is meant as one, start it with "` + r.key + `:".`
		}
	}
	return "Serve a text file of rules at /robots.txt, or answer 404."
}
