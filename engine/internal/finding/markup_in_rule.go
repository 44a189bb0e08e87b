package finding

import (
	"regexp"
	"strings"

	"github.com/robotscensus/robotscensus/engine/internal/scan"
)

var markupInRuleCheck = register(Check{
	Code:    "markup_in_rule",
	Class:   syntax,
	Summary: "A rule, User-agent or Sitemap line holds an HTML tag",
	Source:  rfcSyntax,
	damage:  markupInRule,
})

var (
	// A pattern such as /*<script> is meant to match a tag.
	anyTag = regexp.MustCompile(`(^|[^*])(</?[a-zA-Z!][^<>]{0,200}>)`)
	// layout is the markup that an editor or a template leaves, and no path holds.
	layout = regexp.MustCompile(`(?i)<!-.*?-->|</?(br|p|div|pre|span|body|html|font|li|ul|td|tr|code|b|strong)\b[^<>]*>`)
	// entitySpace is &nbsp; where a space could stand.
	entitySpace = regexp.MustCompile(`(:\s*)(&nbsp;)+|(&nbsp;)+(\s*)$`)
)

func markupInRule(f *File, line *scan.Line) note {
	content := contentOf(line)
	if !mayHoldMarkup(content) || !line.IsRule() && keyAt(strings.TrimLeft(content, " \t")) == "" {
		return note{}
	}
	markup := "&nbsp;"
	if tag := anyTag.FindStringSubmatch(content); tag != nil {
		markup = tag[2]
	} else if tag := layout.FindString(content); tag != "" && (!line.IsRule() || hasPrefixFold(tag, "<br") || tag[1] == '/') {
		markup = tag
	} else if !entitySpace.MatchString(content) {
		return note{}
	}
	return say("The markup " + quote(markup) + " is read as part of the value, which then misses what it was meant for.").with(f.mend(line))
}

func mayHoldMarkup(content string) bool {
	return strings.Contains(content, "<") || strings.Contains(content, "&nbsp;")
}

func withoutMarkup(content string) string {
	if !mayHoldMarkup(content) {
		return content
	}
	content = content[max(keyBehindMarkup(content), 0):]
	return entitySpace.ReplaceAllString(layout.ReplaceAllString(content, ""), "$1$4")
}
