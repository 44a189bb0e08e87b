package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/robotscensus/robotscensus/pipeline/internal/figures"
	"github.com/robotscensus/robotscensus/reports"
)

// Changes words the figures of a comparison.
type Changes struct {
	*figures.Changes
	Before, Now figures.SeriesCrawl
}

// pairGroups divide the origins of both crawls, in the order of the report.
var pairGroups = []struct{ name, label, short string }{
	{"compared", "Gave a file both times", ""},
	{"gained_file", "Said that it had no file, and has one now", "gained a file"},
	{"lost_file", "Had a file, and now says that it has none", "lost a file"},
	{"no_file", "Said both times that it has no file", "had no file either time"},
	{"unusable", "Gave no usable answer in one crawl or both", "with no usable answer in one crawl or both"},
	{"pending", "In both, but not yet asked in one", "not yet asked"},
	{"left", "Left: only in the old crawl", "left"},
	{"joined", "Joined: only in the new crawl", "joined"},
	{"set_aside", "Set aside: another origin stands for its host", "set aside for another origin of the host"},
}

var pairByHost = reports.Either(say("add `--pair-by host`"), say("pair them by host"))

// knownGroups is how many of the groups, from the first, have stances to compare.
const knownGroups = 4

func groupOf(p figures.PairCount) string {
	usable := func(outcome string) bool { return outcome == "file" || outcome == "missing" }
	if strings.HasSuffix(p.State, "_file") && (!usable(p.OldOutcome) || !usable(p.NewOutcome)) {
		return "unusable"
	}
	return p.State
}

type groupCount struct{ pairs, old, new, edited int64 }

func (r Changes) inGroup(group string) (count groupCount) {
	for _, p := range r.Pairs.Rows {
		if groupOf(p) != group {
			continue
		}
		count.pairs, count.edited = count.pairs+p.Pairs, count.edited+p.Edited
		if p.OldOutcome != "" {
			count.old += p.Pairs
		}
		if p.NewOutcome != "" {
			count.new += p.Pairs
		}
	}
	return count
}

// units is a count of what is paired: "1 origin", "2 hosts".
func (r Changes) units(n int64, link string) reports.Text {
	return say("{} {}", reports.Count(n, link), agree(n, r.PairBy, r.PairBy+"s"))
}

func groupLink(group string) string { return figures.Link("group", group) }

func linkedShare(n, total int64, link, totalLink string) reports.WeightedShare {
	return reports.WeightedShare{Share: share(n, total), Link: link, TotalLink: totalLink}
}

// Headline says what was compared and what was not, and how the listed crawlers fared.
func (r Changes) Headline() []reports.Text {
	compared, before, now := r.inGroup("compared"), day(r.Before.Crawl), day(r.Now.Crawl)
	first := say("**{}** gave a file in both `{}` ({}) and `{}` ({}); the bytes changed in {}.",
		r.units(compared.pairs, groupLink("compared")), r.Old, before, r.New, now,
		linkedShare(compared.edited, compared.pairs, groupLink("edited"), groupLink("compared")))
	if compared.pairs == 0 {
		first = say("**No {}** gave a file in both `{}` ({}) and `{}` ({}).", r.PairBy, r.Old, before, r.New, now)
		if r.PairBy == "origin" && r.inGroup("left").pairs > 0 && r.inGroup("joined").pairs > 0 {
			first = sentences(first, say("If one crawl holds `http` origins and the other `https`, {}.", pairByHost))
		}
	}
	lines := []reports.Text{first}
	if selection := seriesSelection(r.Selection); selection != nil {
		if r.Weighted() {
			selection = sentences(selection, say("Files, edits and paths are counted without weights."))
		}
		lines = []reports.Text{selection, first}
	}
	if r.Unproved {
		lines = append(lines, say("The paths that closed or opened are left out, since {}.", reports.Either(
			say("this role may not store their proofs: run `report changes` once as one that may"),
			say("their proofs are not stored yet. To see them here, run `report changes {} {}{}` once", r.Old, r.New, map[string]string{"host": " --pair-by host"}[r.PairBy]))))
	} else if compared.edited > 0 {
		lines = append(lines, r.meaningSentence())
	}
	lines = append(lines, r.coverage()...)
	if carried := carriedNotice(r.Before, r.Now); carried != nil {
		lines = append(lines, carried)
	}
	if before > now {
		lines = append(lines, say("The old crawl has the later date, so this comparison runs backwards in time."))
	}
	for _, crawler := range r.Listed {
		if crawler.Known.Origins > 0 {
			lines = append(lines, r.crawlerSentences(crawler))
		}
	}
	return lines
}

// coverage says which other origins have stances to compare, and which have none.
func (r Changes) coverage() (lines []reports.Text) {
	var also, apart []reports.Text
	usable := r.inGroup("compared").pairs
	for i, group := range pairGroups[1:] {
		if n := r.inGroup(group.name).pairs; n > 0 && i+1 < knownGroups {
			also, usable = append(also, say("{} {}", reports.Count(n, groupLink(group.name)), group.short)), usable+n
		} else if n > 0 {
			apart = append(apart, say("{} {}", reports.Count(n, groupLink(group.name)), group.short))
		}
	}
	if len(also) > 0 {
		lines = append(lines, say("Also compared, since having no file is a stance: {}.", joined(", ", also)))
	}
	var known int64
	for _, crawler := range r.Crawlers {
		known = max(known, crawler.Known.Origins)
	}
	if stray := usable - known; stray > 0 && len(r.Crawlers) > 0 {
		apart = slices.Insert(apart, 0, say("{} whose body is no robots.txt in one crawl or both", reports.Count(stray, groupLink("stray"))))
	}
	if len(apart) > 0 {
		lines = append(lines, say("Counted apart, and never as a change of policy: {}.", joined(", ", apart)))
	}
	return lines
}

// Document words the comparison.
func (r Changes) Document() *reports.Document {
	d := &reports.Document{Title: fmt.Sprintf("Changes in robots.txt from %s to %s", r.Old, r.New)}
	d.Add(caveats(r.Before, r.Now)...)
	d.Add(reports.List(r.Headline()))
	if len(r.Moves.Rows) > 0 {
		r.addCrawlers(d)
	}
	if r.inGroup("compared").edited > 0 && !r.Unproved {
		r.addEdits(d)
	}
	if r.inGroup("compared").pairs > 0 {
		r.addFindings(d)
	}
	r.addAccounting(d)
	r.addMethod(d)
	return d
}

func (r Changes) addAccounting(d *reports.Document) {
	groups := reports.Table{Columns: []string{"Origin", "In " + r.Old, "In " + r.New}}
	var all groupCount
	for _, group := range pairGroups {
		if count := r.inGroup(group.name); count.pairs > 0 {
			groups.Rows = append(groups.Rows, cells(group.label,
				reports.Count(count.old, figures.Link("group", group.name, "side", "old")), reports.Count(count.new, figures.Link("group", group.name, "side", "new"))))
			all.old, all.new = all.old+count.old, all.new+count.new
		}
	}
	groups.Rows = append(groups.Rows, []reports.Text{say("**All origins**"),
		say("**{}**", reports.Count(all.old, figures.Link("side", "old"))), say("**{}**", reports.Count(all.new, figures.Link("side", "new")))})
	d.Add(reports.Heading("Every origin of both crawls"), groups)

	outcomes := reports.Table{Columns: []string{"Outcome before", "Outcome now", "Count"}}
	for _, p := range r.Pairs.Rows {
		if groupOf(p) == "unusable" {
			link := figures.Link("group", "unusable", "old_outcome", p.OldOutcome, "new_outcome", p.NewOutcome)
			outcomes.Rows = append(outcomes.Rows, []reports.Text{say("`{}`", p.OldOutcome), say("`{}`", p.NewOutcome), reports.Count(p.Pairs, link)})
		}
	}
	if len(outcomes.Rows) > 0 {
		d.Add(say("An origin that failed, refused or sent a web page has no known stance. These are counted here and nowhere else:"), outcomes)
	}
	d.Add(reports.SQL(r.Pairs.SQL))
}

func (r Changes) addFindings(d *reports.Document) {
	d.Add(reports.Heading("Findings that came and went"))
	if len(r.Findings.Rows) == 0 {
		d.Add(say("No {} gained or lost a kind of finding.", r.PairBy))
		return
	}
	table := reports.Table{Columns: []string{"Finding", "Came", "Went"}}
	for _, f := range largestFirst(r.Findings.Rows, func(f figures.FindingChange) int64 { return f.Came + f.Went }) {
		table.Rows = append(table.Rows, cells(say("`{}` {}", f.Code, checks()[f.Code].Summary),
			reports.Count(f.Came, figures.Link("came", f.Code)), reports.Count(f.Went, figures.Link("went", f.Code))))
	}
	d.Add(say("A finding came if the {} had none of its kind before and has one now. One that moved to another line is no change.", r.PairBy),
		table, reports.SQL(r.Findings.SQL))
}

func (r Changes) addMethod(d *reports.Document) {
	pairing := say("Origins are paired as listed, so `http://example.com` and `https://example.com` are two; {} makes them one.",
		reports.Either(say("`--pair-by host`"), say("pairing by host")))
	if r.PairBy == "host" {
		pairing = say("Hosts are paired. Where a host has several origins in a crawl, one stands for it: one that gave a file, at best in both crawls; then `https`; then the default port.")
	}
	method := reports.List{
		pairing,
		say("Both crawls were read as RFC 9309 says, by version {} of the analyzer. A crawler's stance also follows the fallback token that its operator documents; paths are given by token, without that.", r.Now.AnalyzerVersion),
		say("A file that blocked a crawler through `*` and now blocks it by name has not changed its stance. A stance that is unknown in either crawl is no change."),
		say("Two crawls show two moments. A block that came and went between them is not seen, and the counts describe these lists, not the web."),
		summedFromSQL,
		inFiles(say("`stance-changes.csv` has every changed stance, `path-changes.csv` every rule that closed or opened a path, `file-changes.csv` every changed file, " +
			"`changes.csv` every changed class of access, `finding-changes.csv` every finding that came or went, and `pairs.csv` every origin of both crawls.")),
	}
	if r.By != "" || r.Weighted() || len(r.Where) > 0 {
		method = slices.Insert(method, 1, say("An origin has the labels that it has in `{}`, unless it is only in `{}`.", r.New, r.Old))
	}
	d.Add(reports.Heading("Method and limits"), method)
}
