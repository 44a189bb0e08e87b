package library

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/robotscensus/robotscensus/engine/internal/parse"
	"github.com/robotscensus/robotscensus/engine/internal/pattern"
	"github.com/robotscensus/robotscensus/engine/internal/scan"
)

var python311 = Library{
	Name: "python-3.11", Title: "urllib.robotparser of Python 3.11.7", Precedence: FirstMatch, LacksWildcards: true,
	read: readPython311, choose: choosePython311, patterns: patternsOfPython311,
	path:        func(path string) string { return escape(rejoinPython(withoutTabs(unescape(path, noBytes))), pathBytes) },
	score:       func(*pattern.Pattern, string) int { return 0 },
	keptInRules: indexPage, keptInPaths: indexPage | doubleSlash,
}

func readPython311(f *File, source Source) {
	f.Lines = source.lines(asItIs, pythonLineEnds, isPythonSpace)
	if source.Lines == nil && !utf8.Valid(source.Body) {
		first := slices.IndexFunc(f.Lines, func(line scan.Line) bool { return !utf8.ValidString(line.Raw) })
		f.Failure = Failure{f.Lines[first].Number, Encoding}
		return
	}
	f.group(func(line *scan.Line) role {
		if line.Raw == "" {
			return closesGroup
		}
		return pythonRole(line)
	})
	for i := range f.Names {
		f.Names[i].Text = lower(unescape(f.Names[i].Text, noBytes))
	}
	wildcardSeen := false
	for group := range f.groups {
		lines := f.Lines[group[0].Lines.Start:group[0].Lines.End]
		for i := range lines {
			if f.Failure.Line == 0 && failsInPython311(&lines[i]) {
				f.Failure = Failure{lines[i].Number, BadValue}
			}
		}
		wildcard := !group[0].Bare && slices.ContainsFunc(group, func(n Name) bool { return n.Text == parse.Wildcard })
		for i := range group {
			n := &group[i]
			n.Ignored = n.Bare || wildcard && (wildcardSeen || n.Text != parse.Wildcard)
		}
		wildcardSeen = wildcardSeen || wildcard
	}
}

func pythonRole(line *scan.Line) role {
	switch {
	case line.Kind == scan.UserAgent:
		return naming
	case line.Kind == scan.Other && (line.HasKey("crawl-delay") || line.HasKey("request-rate")):
		return delay
	}
	return nothing
}

func failsInPython311(line *scan.Line) bool {
	value := line.Value
	switch {
	case line.IsRule():
		if len(value) < 2 || value[0] == '/' && pathBytes[value[1]] && value[1] != '/' {
			return false
		}
		_, host, _ := splitPythonStart(unescape(value, noBytes))
		return isBadHost(host)
	case line.Kind != scan.Other:
		return false
	case line.HasKey("crawl-delay"):
		return isUnreadableNumber(unescape(value, noBytes))
	case line.HasKey("request-rate"):
		requests, seconds, _ := strings.Cut(unescape(value, noBytes), "/")
		return isDigits(requests) && isDigits(seconds) && (isUnreadableNumber(requests) || isUnreadableNumber(seconds))
	}
	return false
}

// otherDigits pass Python's test for digits, and then cannot be converted: raised, lowered, circled and Ethiopic ones.
const otherDigits = "⁰¹²³⁴⁵⁶⁷⁸⁹₀₁₂₃₄₅₆₇₈₉⓪①②③④⑤⑥⑦⑧⑨⑴⑵⑶⑷⑸⑹⑺⑻⑼⒈⒉⒊⒋⒌⒍⒎⒏⒐⓵⓶⓷⓸⓹⓺⓻⓼⓽⓿❶❷❸❹❺❻❼❽❾➀➁➂➃➄➅➆➇➈➊➋➌➍➎➏➐➑➒፩፪፫፬፭፮፯፰፱"

func isDigits(s string) bool {
	s = strings.TrimFunc(s, isPythonSpace)
	return s != "" && !strings.ContainsFunc(s, func(r rune) bool { return !unicode.IsDigit(r) && !strings.ContainsRune(otherDigits, r) })
}

func isUnreadableNumber(s string) bool {
	return usual.span(s) < len(s) && isDigits(s) && strings.ContainsAny(s, otherDigits)
}

func choosePython311(f *File, chosen []*Name, caller string, _ *pattern.Budget) []*Name {
	if chosen = f.namedWithin(chosen, lower(beforeSlash(caller))); len(chosen) > 0 {
		return chosen[:1]
	}
	return f.named(chosen, parse.Wildcard)
}

func patternsOfPython311(list []pattern.Pattern, value string, allow bool, rule int32) []pattern.Pattern {
	scheme, host, rest := splitPythonStart(unescape(value, noBytes))
	if scheme != "" {
		return list // no path starts with one
	}
	text := escape(prefixed("//", host)+rejoinPython(rest), pathBytes)
	return pattern.AppendSpelled(list, text, len(text), allow || value == "", rule)
}

func rejoinPython(url string) string {
	path, rest := splitPythonPath(url)
	if len(path)+len(rest) == len(url) {
		return url
	}
	return path + rest
}
