package library

import (
	"cmp"
	"strings"

	"github.com/robotscensus/robotscensus/engine/internal/parse"
	"github.com/robotscensus/robotscensus/engine/internal/pattern"
	"github.com/robotscensus/robotscensus/engine/internal/scan"
)

// It parses URLs as Node 20.20.2 does.
var robotsParser = Library{
	Name: "robots-parser", Title: "robots-parser 3.0.1 (Crawlee)",
	read: readRobotsParser, choose: chooseRobotsParser, patterns: patternsOfRobotsParser, path: pathInBrowser, score: byRank,
	keptInRules: ^Unusual, keptInPaths: query | pathEquals | pathAmp | doubleSlash | indexPage,
}

func readRobotsParser(f *File, source Source) {
	f.Lines = source.lines(replaceInvalid, "", isScriptSpace)
	f.group(func(line *scan.Line) role {
		switch {
		case line.Kind == scan.UserAgent:
			return naming
		case line.Kind != scan.Other || line.Key == "":
			return nothing
		case line.HasKey("crawl-delay"):
			return delay
		}
		return record
	})
	for i := range f.Names {
		n := &f.Names[i]
		n.Ignored = n.Bare || n.Text == ""
		n.Text = nameInRobotsParser(n.Text)
	}
}

func nameInRobotsParser(name string) string {
	return lower(strings.TrimFunc(beforeSlash(name), isScriptSpace))
}

func chooseRobotsParser(f *File, chosen []*Name, caller string, _ *pattern.Budget) []*Name {
	if chosen = f.named(chosen, nameInRobotsParser(cmp.Or(caller, parse.Wildcard))); len(chosen) > 0 {
		return chosen
	}
	return f.named(chosen, parse.Wildcard)
}

var (
	rawInScriptPattern = printableBut("\"<>[]\\^`{|}")
	rawInBrowserPath   = printableBut("\"<>`{}")
	rawInBrowserQuery  = printableBut("\"<>'")
)

func patternsOfRobotsParser(list []pattern.Pattern, value string, allow bool, rule int32) []pattern.Pattern {
	if value == "" {
		return list
	}
	text := respell(value, rawInScriptPattern, noBytes)
	return pattern.AppendSpelled(list, text, len(text), allow, rule)
}

func pathInBrowser(url string) string {
	url, _, _ = strings.Cut(withoutTabs(strings.TrimRightFunc(url, isControlOrSpace)), "#")
	path, query, _ := strings.Cut(url, "?")
	newPath := resolveDots(respell(strings.ReplaceAll(path, `\`, "/"), rawInBrowserPath, noBytes))
	newQuery := respell(query, rawInBrowserQuery, noBytes)
	if newPath == path && newQuery == query && query != "" {
		return url
	}
	return newPath + prefixed("?", newQuery)
}

// resolveDots takes a path whose escapes are in upper case.
func resolveDots(path string) string {
	if !strings.Contains(path, "/.") && !strings.Contains(path, "/%2E") {
		return path
	}
	var kept []string
	endsInDots := false
	for segment := range strings.SplitSeq(path[1:], "/") {
		dots := strings.ReplaceAll(segment, "%2E", ".")
		if endsInDots = dots == "." || dots == ".."; !endsInDots {
			kept = append(kept, segment)
		} else if dots == ".." && len(kept) > 0 {
			kept = kept[:len(kept)-1]
		}
	}
	if endsInDots {
		kept = append(kept, "")
	}
	return "/" + strings.Join(kept, "/")
}
