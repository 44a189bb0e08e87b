package reports

import (
	"html"
	"regexp"
	"strings"
	"unicode"

	"github.com/robotscensus/robotscensus/internal/plaintext"
)

// Every string reaches a page through one of the functions in this file.

// visible spells out what has no shape of its own (joiners apart, which scripts need), could
// reorder the text around it or drive a terminal, or is not allowed in XML.
func visible(s string) string {
	return plaintext.Escape(s, func(r rune) bool {
		return !unicode.Is(unicode.Join_Control, r) && unicode.In(r, unicode.Cf, unicode.Z, unicode.Noncharacter_Code_Point)
	})
}

// htmlText serves for SVG too, and for quoted attributes.
func htmlText(s string) string { return html.EscapeString(visible(s)) }

// The last three keep a renderer from making a link of an address.
var markdownEscapes = strings.NewReplacer(
	"&", "&amp;", "<", "&lt;", ">", "&gt;", "`", "&#96;", "|", "&#124;",
	`\`, `\\`, "*", `\*`, "_", `\_`, "[", `\[`, "]", `\]`, "~", `\~`, "#", `\#`, "$", `\$`,
	"://", `\://`, "www.", `www\.`, "@", `\@`)

func markdownText(s string) string { return markdownEscapes.Replace(visible(s)) }

// markdownCode uses backticks only around what every renderer leaves inside
// them: they differ on a bar in a table, and a broken span would free a tag.
func markdownCode(s string) string {
	if s = visible(s); strings.ContainsAny(s, "`|<>") || strings.Contains(s, "](") || strings.TrimSpace(s) != s {
		return "<code>" + markdownText(s) + "</code>"
	}
	return "`" + s + "`"
}

var blockMarker = regexp.MustCompile(`^(\d*)([-+=.)])(\s|[-=]|$)`)

// markdownLine is for text that starts a line, where it could open a list or a rule.
func markdownLine(t Text) string {
	return blockMarker.ReplaceAllString(strings.TrimLeft(t.inlineMarkdown(), " "), `$1\$2$3`)
}

// visibleLines keeps the line ends of preformatted text.
func visibleLines(s string) string {
	lines := strings.Split(strings.TrimSpace(s), "\n")
	for i, line := range lines {
		lines[i] = visible(line)
	}
	return strings.Join(lines, "\n")
}

func markdownFence(language, code string) string {
	fence := "```"
	for strings.Contains(code, fence) {
		fence += "`"
	}
	return fence + language + "\n" + visibleLines(code) + "\n" + fence + "\n"
}

func htmlPreformatted(code string) string {
	return "<pre><code>" + html.EscapeString(visibleLines(code)) + "</code></pre>\n"
}
