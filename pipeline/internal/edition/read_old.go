package edition

import (
	"html"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"
)

var markdownEscape = regexp.MustCompile(`\\(.)`)

// restorationFromText reads the table "About the crawl" of a report of schema 4 or 8,
// whose manifest has no restoration. It gives nothing if the text was edited.
func (e *Edition) restorationFromText(dir string) (r Restoration) {
	const name = "report.md"
	content, err := os.ReadFile(filepath.Join(dir, name))
	if err != nil || e.verify(dir, name) != nil {
		return r
	}
	_, table, _ := strings.Cut(string(content), "\n| About the crawl | Value |")
	cell := func(row string) string {
		_, rest, _ := strings.Cut(table, "\n| "+row+" | ")
		value, _, _ := strings.Cut(rest, " |\n")
		return value
	}
	text := func(markdown string) string {
		if len(markdown) > 1 && markdown[0] == '`' {
			return strings.Trim(markdown, "`")
		}
		markdown = strings.TrimSuffix(strings.TrimPrefix(markdown, "<code>"), "</code>")
		return html.UnescapeString(markdownEscape.ReplaceAllString(markdown, "$1"))
	}
	r.List = text(cell("List"))
	_, timeout, _ := strings.Cut(strings.TrimSuffix(cell("Request"), " for each origin"), "certificates verified, ")
	if r.Method.Timeout, err = time.ParseDuration(timeout); err != nil { // an import has none
		return r
	}
	r.Method.UserAgent = text(cell("User agent"))
	r.Method.Diverted = strings.Contains(string(content), "\n> **Connections were diverted**")
	if fallbacks := cell("Fallbacks"); !strings.HasPrefix(fallbacks, "None") {
		r.Method.Fallback = strings.Split(fallbacks, ", ")
	}
	return r
}
