package report

import (
	"slices"
	"strings"

	"github.com/robotscensus/robotscensus/pipeline/internal/figures"
	"github.com/robotscensus/robotscensus/reports"
)

// edited links to the files that the tables of edits and of paths count.
const edited = "meaning=changed&kind=edited"

// fileGroups divide the files whose bytes changed. A file is in the first that it fits.
var fileGroups = []struct {
	label, short string
	link         string
	fits         func(figures.EditedFiles) bool
}{
	{"Proved to decide every path as before", "proved to decide every path as before", "meaning=same", func(f figures.EditedFiles) bool { return f.Meaning == "same" }},
	{"Undecided: the proof outran its budget of steps", "undecided", "meaning=undecided", func(f figures.EditedFiles) bool { return f.Meaning == "undecided" }},
	{"Became empty, and so opened every path", "emptied, which opened every path", "meaning=changed&kind=emptied", func(f figures.EditedFiles) bool { return f.Kind == "emptied" }},
	{"Became or replaced a text that is no robots.txt", "changed to or from a text that is no robots.txt", "meaning=changed&kind=stray_text", func(f figures.EditedFiles) bool { return f.Kind == "stray_text" }},
	{"Closed or opened some path by an edit", "edited so as to close or open some path", edited, func(figures.EditedFiles) bool { return true }},
}

func (r Changes) fileCounts() []int64 {
	counts := make([]int64, len(fileGroups))
	for _, files := range r.Files.Rows {
		for i, group := range fileGroups {
			if group.fits(files) {
				counts[i] += files.Origins
				break
			}
		}
	}
	return counts
}

func (r Changes) meaningSentence() reports.Text {
	var parts []reports.Text
	for i, n := range slices.Backward(r.fileCounts()) {
		if n > 0 {
			parts = append(parts, say("{} {} {}", reports.Count(n, fileGroups[i].link), agree(n, "was", "were"), fileGroups[i].short))
		}
	}
	return say("Of the changed files, {}.", joined("; ", parts))
}

// editRemarks says what suggests one author, and which row of the table of edits it is.
func (r Changes) editRemarks(edit figures.SharedEdit) reports.Text {
	var remarks []reports.Text
	if at := slices.IndexFunc(r.Edits.Rows, func(e figures.SharedEdit) bool { return e.Edit == edit.Edit }); at >= 0 {
		remarks = append(remarks, say("edit {}", at+1))
	}
	if remarks = append(remarks, sharedTraits(edit)...); len(remarks) == 0 {
		return nil
	}
	return say(" ({})", joined("; ", remarks))
}

// sharedTraits gives the marks and the template that most of an edit's new files share.
func sharedTraits(edit figures.SharedEdit) (traits []reports.Text) {
	most := func(n int64) reports.Text {
		if n == edit.Origins {
			return say("{}", agree(n-1, "both", "all"))
		}
		return say("{}", n)
	}
	if edit.Generators != "" && edit.Marked*2 > edit.Origins {
		var names []reports.Text
		for _, id := range strings.Split(edit.Generators, ", ") {
			names = append(names, asGenerator(id))
		}
		traits = append(traits, say("{} bear the marks of {}", most(edit.Marked), listed(names)))
	}
	if edit.OneTemplate*2 > edit.Origins {
		traits = append(traits, say("{} now serve one template", most(edit.OneTemplate)))
	}
	return traits
}

func (r Changes) addEdits(d *reports.Document) {
	counts, changed := r.fileCounts(), r.inGroup("compared").edited
	table := reports.Table{Columns: []string{"Files whose bytes changed", "Count"}}
	for i, n := range slices.Backward(counts) {
		if n > 0 {
			table.Rows = append(table.Rows, cells(fileGroups[i].label, linkedShare(n, changed, fileGroups[i].link, groupLink("edited"))))
		}
	}
	d.Add(reports.Heading("What the edits did"),
		say("A rule that came or went counts only if some path's verdict changed with it, for `*` or a token that either file names. "+
			"A line that repeats what was already blocked is no change, nor is a comment or a sitemap."), table, reports.SQL(r.Files.SQL))
	r.addSharedEdits(d, counts[len(counts)-1])
	r.addPaths(d, "closed", "Paths closed most often")
	r.addPaths(d, "opened", "Paths opened most often")
	if len(r.Paths.Rows) > 0 {
		d.Add(say("Each figure counts {}s. A pattern closed paths if it came as a Disallow or went as an Allow, and opened them otherwise; it may have done so for only some of the paths that it matches. "+
			"Patterns that always changed together share a row, and no one edit is the commonest in more than three rows. Files that became empty, or that are no robots.txt, are left out.", r.PairBy), reports.SQL(r.Paths.SQL))
	}
}

func (r Changes) addSharedEdits(d *reports.Document, rest int64) {
	if len(r.Edits.Rows) == 0 {
		return
	}
	table := reports.Table{Columns: []string{"Edit", "Made by", "Closed", "Opened", "For example"}}
	for i, edit := range r.Edits.Rows {
		var examples []reports.Text
		for _, origin := range edit.Examples {
			examples = append(examples, site(origin))
		}
		table.Rows = append(table.Rows, cells(say("Edit {}", i+1), joined("; ", slices.Insert(sharedTraits(edit), 0, r.units(edit.Origins, edited+"&edit="+edit.Edit))),
			r.rulesOf(edit.Edit, "closed"), r.rulesOf(edit.Edit, "opened"), oneALine(examples)))
		rest -= edit.Origins
	}
	d.Add(reports.Subheading("The same edit at many sites"),
		say("Sites made the same edit if the same rules closed and opened paths for the same crawlers. If their files also share a template or a generator, that is likely one decision by a vendor, and not many."), table)
	if rest > 0 {
		d.Add(say("Other edits were made by {}.", r.units(rest, "")))
	}
	d.Add(reports.SQL(r.Edits.SQL), reports.SQL(r.EditRules.SQL))
}

func (r Changes) rulesOf(edit, direction string) reports.Text {
	var lines []reports.Text
	var all int64
	for _, rule := range r.EditRules.Rows {
		if rule.Edit != edit || rule.Direction != direction {
			continue
		}
		line := asCode(rule.Pattern)
		if !slices.Equal(rule.Tokens, []string{"*"}) {
			line = say("{} for {}", line, firstFew(rule.Tokens, rule.AllTokens))
		}
		lines, all = append(lines, line), rule.AllRules
	}
	if more := all - int64(len(lines)); more > 0 {
		lines = append(lines, say("and {} more", more))
	}
	return oneALine(lines)
}

func (r Changes) addPaths(d *reports.Document, direction, title string) {
	table := reports.Table{Columns: []string{"Pattern", "Sites", "For *", "Only for named crawlers", "In the commonest edit", "Different edits"}}
	for _, p := range r.Paths.Rows {
		if p.Direction == direction {
			link := edited + "&" + figures.Link(direction, p.Patterns[0])
			table.Rows = append(table.Rows, cells(firstFew(p.Patterns, p.Together), reports.Count(p.Origins, link),
				reports.Count(p.Wildcard, link+"&for=wildcard"), reports.Count(p.Origins-p.Wildcard, link+"&for=named"), p.Largest, p.Edits))
		}
	}
	if len(table.Rows) > 0 {
		d.Add(reports.Subheading(title), table)
	}
}
