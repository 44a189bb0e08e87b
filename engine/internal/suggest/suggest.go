// Package suggest makes up the paths that test the edges of a wildcard pattern.
package suggest

import (
	"slices"
	"strings"

	"github.com/robotscensus/robotscensus/engine/internal/pattern"
)

// Variant is a path and the sort of test that it is.
type Variant struct{ Name, Path string }

// Variants gives the paths for a rule's value: none unless it holds '*' or ends in '$'.
func Variants(value string) []Variant {
	open, anchored := strings.CutSuffix(value, "$")
	if _, ok := pattern.OwnPath(value); !ok || !anchored && !strings.Contains(value, "*") {
		return nil
	}
	rule := pattern.Set{Spelling: pattern.Normal, Patterns: pattern.Normal.Append(nil, value, false, 0)}
	intended := Fill(open)
	separator := "?"
	if strings.Contains(intended, "?") {
		separator = "&"
	}
	variants := []Variant{{"intended", intended}}
	for _, v := range []Variant{
		{"near_miss", nearMiss(&rule, intended)},
		{"query", intended + separator + "ref=1"},
		{"case", otherCase(open)},
		{"nested", nested(open)},
	} {
		if v.Path != "" && !slices.ContainsFunc(variants, func(known Variant) bool { return known.Path == v.Path }) {
			variants = append(variants, v)
		}
	}
	return variants
}

// Fill puts a word in place of each run of stars, and spells the path as a crawler would send it.
func Fill(open string) string {
	for strings.Contains(open, "**") {
		open = strings.ReplaceAll(open, "**", "*")
	}
	if path, query, found := strings.Cut(open, "?*"); found && query != "" && isLetter(query[0]) {
		open = path + "?*=1&" + query // so that the name of a parameter stays whole
	}
	return pattern.Normal.Unspell(pattern.Normal.Path("/" + strings.TrimPrefix(strings.ReplaceAll(open, "*", "page"), "/")))
}

// AsParameter gives a path with a query for a rule such as /*sort= or /*&page=,
// whose star stands for the '?'. For any other rule it gives "".
func AsParameter(value string) string {
	mark := strings.IndexAny(value, "=&?")
	if mark < 0 || strings.Contains(value, "?") || value[0] != '/' && value[0] != '*' {
		return ""
	}
	star := strings.LastIndexAny(value[:mark], "*/")
	if star < 0 || value[star] != '*' {
		return ""
	}
	before, query := strings.TrimRight(value[:star], "*"), strings.TrimRight(strings.TrimSuffix(value[star+1:], "$"), "*")
	switch query[0] {
	case '&':
		query = "q=1" + query
	case '=':
		query = "q" + query
	}
	if strings.HasSuffix(query, "=") && !strings.HasSuffix(value, "$") {
		query += "1"
	}
	return Fill(before + "?" + query)
}

// nearMiss changes one character, as late in the path as makes the rule miss.
func nearMiss(rule *pattern.Set, path string) string {
	const tries = 64
	for i := len(path) - 1; i > 0 && i >= len(path)-tries; i-- {
		start, other := i, "x"
		if _, ok := pattern.EscapeAt(path, max(i-2, 0)); ok {
			start = i - 2
		}
		if path[i] == 'x' {
			other = "y"
		}
		if miss := path[:start] + other + path[i+1:]; len(rule.Matching(miss)) == 0 {
			return miss
		}
		i = start
	}
	if miss := path + "x"; len(rule.Matching(miss)) == 0 {
		return miss
	}
	return ""
}

// otherCase turns the case of the pattern's own letters. Respelling puts the escapes right again.
func otherCase(open string) string {
	turned := []byte(open)
	for i, c := range turned {
		if isLetter(c) {
			turned[i] ^= 0x20
		}
	}
	return Fill(string(turned))
}

// nested lets the first star cross a folder, or else puts the whole path in one.
func nested(open string) string {
	path, _, _ := strings.Cut(open, "?")
	if before, after, found := strings.Cut(open, "*"); found && len(before) < len(path) {
		return Fill(before + "folder/*" + after)
	}
	return "/folder" + Fill(open)
}

func isLetter(c byte) bool { return c|0x20-'a' < 26 }
