package report

import (
	"github.com/robotscensus/robotscensus/reports"
)

func (w *writer) templates() {
	w.Add(reports.Heading("Templates and generators"), sentences(
		say("One platform can write the file of thousands of sites. Files have the same **template** if they are the same once hosts, comments, spacing and the case of keys and tokens are set aside."),
		say("A **generator** is known by its marks: a comment or a set of rules that it writes. Marks show where text came from, not what runs the site today.")))
	words := wording{
		"figure":   func(name string) reports.Text { return say("{}", w.Headline(name).Label) },
		"template": asCode, "source": asCode, "stance": asWords, "marks": asGenerator, "generator": asGenerator, "example": site,
	}
	if w.has(w.Templates()) {
		w.Add(reports.Subheading("The largest templates"))
		w.show(w.Templates(), words)
	} else {
		w.Add(say("No two files share a template."))
	}
	if w.has(w.Generators()) {
		w.Add(reports.Subheading("Generators"), say("A file can bear the marks of several."))
		w.show(w.Generators(), words)
	}
	if w.has(w.Concentration()) {
		w.Add(reports.Subheading("Figures that rest on one source"),
			say("Each of these templates, generators and registrable domains gives more than a quarter of a figure. They can overlap. The figure without a source leaves its origins out of the total too."))
		w.show(w.Concentration(), words)
	}
	if w.has(w.CountedOnce()) {
		about := say("Here each figure is counted among files only, and then as if all files with one template were one.")
		if !w.OnlyBodies() {
			about = sentences(about, say("Origins that redirect to one URL share a file too."))
		}
		if w.Weighted() {
			about = sentences(about, say("This table alone has no weights, since one origin stands for many in it."))
		}
		w.Add(reports.Subheading("The main figures, with copies counted once"), about)
		w.show(w.CountedOnce(), words)
	}
}

func (w *writer) sizesAndSubdomains() {
	w.Add(reports.Heading("Sizes of files"), say("Sizes are those of the decoded bodies. RFC 9309 lets a crawler stop reading after 500 KiB."))
	w.show(w.Sizes(), nil)
	if w.has(w.Subdomains()) {
		w.Add(reports.Heading("Subdomains against their apex"),
			say("A robots.txt holds for one host only. Here the file of each subdomain is compared with that of its apex: the registrable domain itself, or else its `www`. Both must be among the origins covered, with a file and a known stance."))
		w.show(w.Subdomains(), nil)
	}
}
