package library

import (
	"slices"
	"strings"

	"github.com/robotscensus/robotscensus/engine/internal/parse"
	"github.com/robotscensus/robotscensus/engine/internal/pattern"
)

var python314 = Library{
	Name: "python-3.14", Title: "urllib.robotparser of Python 3.14.8", Precedence: WidestMatch,
	read: readPython314, choose: choosePython314, patterns: patternsOfPython314, path: pathInPython314, score: byCover,
	exemptsOwnFile: true, keptInRules: star | endMark | query | doubleSlash | indexPage, keptInPaths: query | indexPage,
}

func readPython314(f *File, source Source) {
	f.Lines = source.lines(asItIs, pythonLineEnds, isPythonSpace)
	f.group(pythonRole)
	for i := range f.Names {
		f.Names[i].Text = lower(f.Names[i].Text)
	}
}

func choosePython314(f *File, chosen []*Name, caller string, budget *pattern.Budget) []*Name {
	if chosen = f.named(chosen, lower(caller)); len(chosen) > 0 {
		return chosen
	}
	name := parse.Wildcard
	if chosen = f.namedWithin(chosen, lower(beforeSlash(caller))); len(chosen) > 0 {
		name = f.firstBeside(chosen, budget)
	}
	return f.named(chosen[:0], name)
}

// firstBeside finds the first name that has one of some others, written alike, in all of its groups.
func (f *File) firstBeside(others []*Name, budget *pattern.Budget) string {
	if !budget.Spend(100*len(others) + 20*len(f.Names)) {
		return parse.Wildcard
	}
	type place struct {
		group   parse.Span
		written string
	}
	stands, writtenIn := map[place]bool{}, map[parse.Span][]string{}
	for _, n := range others {
		if at := (place{n.Lines, f.Lines[n.Line].Value}); !stands[at] {
			stands[at], writtenIn[n.Lines] = true, append(writtenIn[n.Lines], at.written)
		}
	}
	var all []*Name
	for group := range f.groups {
		candidates := writtenIn[group[0].Lines]
		for i := 0; len(candidates) > 0 && i < len(group) && budget.Spend(len(f.Names)); i++ {
			all = f.named(all[:0], group[i].Text)
			for _, written := range candidates {
				if !slices.ContainsFunc(all, func(n *Name) bool { return !budget.Spend(30) || !stands[place{n.Lines, written}] }) {
					return group[i].Text
				}
			}
		}
	}
	return parse.Wildcard
}

var (
	queryBytes                          = setOf(unreserved + "/=&")
	patternPathBytes, patternQueryBytes = setOf(unreserved + "/*$"), setOf(unreserved + "/=&*$")
)

func respellSides(s string, rawInPath, rawInQuery *byteSet) string {
	path, query, hasQuery := strings.Cut(s, "?")
	newPath, newQuery := respell(path, rawInPath, pathBytes), respell(query, rawInQuery, pathBytes)
	switch {
	case !hasQuery:
		return newPath
	case newPath == path && newQuery == query:
		return s
	}
	return newPath + "?" + newQuery
}

func pathInPython314(path string) string {
	if path = withoutTabs(path); strings.HasPrefix(path, "//") {
		path = "//" + path
	}
	return respellSides(path, pathBytes, queryBytes)
}

func patternsOfPython314(list []pattern.Pattern, value string, allow bool, rule int32) []pattern.Pattern {
	if open, after, anchored := strings.Cut(value, "$"); strings.Trim(after, "$*") != "" {
		return list
	} else if anchored {
		value = value[:len(open)+1]
	}
	for strings.Contains(value, "**") {
		value = strings.ReplaceAll(value, "**", "*")
	}
	text := respellSides(value, patternPathBytes, patternQueryBytes)
	return pattern.AppendSpelled(list, text, len(text), allow || value == "", rule)
}

// byCover ranks a pattern by how much of the path it matches, and then Allow above Disallow.
func byCover(p *pattern.Pattern, path string) int {
	covered := len(p.Text)
	if p.Rank.Length() > len(p.Text) { // it ends in '*' or '$'
		covered = len(path)
	} else if p.Wild() {
		last := p.Text[strings.LastIndexByte(p.Text, '*')+1:]
		covered = strings.LastIndex(path, last) + len(last)
	}
	return int(pattern.RankOf(covered, p.Rank.Allows()))
}
