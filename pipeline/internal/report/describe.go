package report

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"github.com/robotscensus/robotscensus/engine"
	"github.com/robotscensus/robotscensus/pipeline/internal/figures"
	"github.com/robotscensus/robotscensus/pipeline/internal/measure"
)

// This file words what a list of sites holds, away from the report whose count led to it.

// DescribeCount gives the row and the column of a count.
func DescribeCount(scope figures.Scope, count figures.Counted) (parts []string) {
	w := &writer{Scope: scope}
	c, columns := count.Column, count.Figure.Columns
	if count.Figure.Name == "concentration" {
		return w.describeConcentration(c.Name, count.Keys[0], count.Keys[1], count.Keys[2])
	}
	for i, key := range count.Figure.Keys() {
		parts = append(parts, key.Heading+": "+w.keyName(key.Name, count.Keys[i]))
	}
	if token, ok := strings.CutPrefix(count.Figure.Name, "stances-by-value-"); ok {
		parts = append(parts, "Crawler: "+w.keyName("token", token))
	}
	share := slices.IndexFunc(columns, func(other figures.Column) bool { return other.Of == c.Name })
	switch {
	case c.Heading == "" && c.IsWhole():
		return []string{cmp.Or(totalNames[c.Name], "All that the shares are taken of")}
	case c.Heading == "" && c.Name == "total" && count.Figure.Keys()[0].Name == "measure":
		return []string{measure.ByID(measure.ByID(count.Keys[0]).Of).Label}
	case c.Heading == "" && share >= 0:
		return append(parts, cmp.Or(totalNames[c.Name], "All that the share “"+columns[share].Heading+"” is taken of"))
	case c.Name == "n" && len(parts) > 0:
		return parts
	}
	if of := slices.IndexFunc(columns, func(other figures.Column) bool { return other.Name == c.Of }); of >= 0 && count.Figure.Name == "pairs" {
		parts = append(parts, columns[of].Heading)
	}
	heading := strings.TrimPrefix(c.Heading, "Of those, ")
	if c.Name == "by_name" {
		heading = "blocked by name"
	}
	return append(parts, strings.ToUpper(heading[:1])+heading[1:])
}

func (w *writer) describeConcentration(column, headline, kind, source string) []string {
	holds, source := w.keyName("figure", headline), kind+" "+w.keyName(kind, source)
	return map[string][]string{
		"given": {holds, "With the " + source}, "whole": {holds},
		"rest": {holds, "Without the " + source}, "of_rest": {"All that the share “" + holds + "” is taken of", "Without the " + source},
	}[column]
}

var totalNames = map[string]string{
	"asked": "All origins", "files": "All that gave a file", "known": "All whose stance is known",
	figures.BlocksAgent + "_of": "All whose stance is known", figures.BlocksTraining + "_of": "All whose stance is known",
	figures.HasDeadRule + "_of": "All that gave a file", figures.HasDefect + "_of": "All that gave a file",
}

func (w *writer) keyName(column, key string) (name string) {
	switch column {
	case "token", "training", "search":
		name = w.agent(key).Name
	case "measure":
		name = measure.ByID(key).Label
	case "outcome", "failure":
		name = measure.ByID(column + ":" + key).Label
	case "code":
		name = checks()[key].Summary
	case "figure":
		name = w.Headline(key).Label
	case "generator":
		name = cmp.Or(GeneratorName(key), "none known")
	case "value":
		name = groupName(key)
	case "class":
		name = asWords(key).String()
	case "up_to_rank":
		name = "the band that ends at " + key
		if key == "" {
			name = "none"
		}
	}
	return clip(cmp.Or(name, key))
}

// Moves are the ways in which a stance can go, in words that the name of a crawler completes.
var Moves = []struct{ Name, Label string }{
	{"began", "Began blocking"}, {"began_by_name", "Began blocking, by name,"}, {"stopped", "Stopped blocking"},
	{"narrowed", "Narrowed its stance towards"}, {"widened", "Widened its stance towards"},
	{"blocked_before", "Blocked, in the old crawl,"}, {"blocked_now", "Blocks, in the new crawl,"}, {"known", "Has a known stance in both crawls towards"},
}

// DescribeChanges gives a phrase for each filter of a list.
func DescribeChanges(sites figures.ChangedSites) (parts []string) {
	filters := sites.Filters
	for _, move := range Moves {
		if filters.Get("move") == move.Name {
			parts = append(parts, move.Label+" "+sites.Agent.Name)
		}
	}
	groups := map[string]string{"edited": "Gave a file both times, and its bytes changed", "stray": "Served a body that is no robots.txt in one crawl or both"}
	for _, group := range pairGroups {
		groups[group.name] = group.label
	}
	stance := func(name string) string { return cmp.Or(StanceName(engine.Stance(name)), name) }
	finding := func(code string) string { return cmp.Or(checks()[code].Summary, code) }
	for _, filter := range []struct {
		name, label string
		word        func(string) string
	}{
		{"group", "", func(name string) string { return groups[name] }},
		{"side", "In the crawl ", func(side string) string { return map[string]string{"old": sites.Old, "new": sites.New}[side] }},
		{"old_stance", "Stance towards " + sites.Agent.Name + " before: ", stance}, {"new_stance", "Stance now: ", stance},
		{"old_outcome", "Outcome before: ", clip}, {"new_outcome", "Outcome now: ", clip},
		{"of", sites.By + ": ", groupName}, {"came", "Gained the finding: ", finding}, {"went", "Lost the finding: ", finding},
		{"edit", "Made the same edit, ", clip}, {"closed", "Closed paths with the pattern ", clip}, {"opened", "Opened paths with the pattern ", clip},
		{"for", "For ", func(whom string) string {
			return map[string]string{"wildcard": "the * group", "named": "named crawlers only"}[whom]
		}},
	} {
		if filters.Has(filter.name) {
			parts = append(parts, filter.label+filter.word(filters.Get(filter.name)))
		}
	}
	return append(parts, describeFiles(filters)...)
}

func describeFiles(filters url.Values) []string {
	if filters.Has("meaning") || filters.Has("kind") {
		for _, group := range fileGroups {
			if group.fits(figures.EditedFiles{Meaning: filters.Get("meaning"), Kind: filters.Get("kind")}) {
				return []string{group.label}
			}
		}
	}
	return nil
}
