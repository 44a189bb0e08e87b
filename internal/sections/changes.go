package sections

import (
	"context"
	"fmt"
	"slices"

	"github.com/robotscensus/robotscensus/engine"
	"github.com/robotscensus/robotscensus/internal/query"
	"github.com/robotscensus/robotscensus/internal/store"
	"github.com/robotscensus/robotscensus/reports"
)

// Comparison is two crawls to compare. Its methods give their figures.
type Comparison struct {
	query.Comparison
	Known []engine.Agent // the agents table
	Asked []engine.Agent // of those
}

// Changes is a comparison that has been counted.
type Changes struct {
	Comparison
	counted
	Crawlers []Shift // every known crawler: those asked for, then the most changed
	Listed   []Shift // those asked for, or else the first few
}

// Figures lists those whose counts a link can name.
func (c Comparison) Figures() []query.Figure {
	figures := []query.Figure{c.pairs(), c.unusable(), c.findings(), c.shifts(), c.matrix(), c.blockers(c.Known).causes(), c.blockers(c.Known).sharedCauses(), c.optOuts(), c.signals()}
	if !c.Unproved {
		figures = append(figures, c.files(), c.edits(), c.paths())
	}
	if c.By != "" {
		figures = append(figures, c.shiftsByValue(c.Known))
	}
	return figures
}

// Count reads the figures: first those that choose the crawlers and the edits to list, and then the rest.
func (c Comparison) Count(ctx context.Context, snapshot *store.Snapshot) (*Changes, error) {
	if err := c.CheckGroups(ctx, snapshot, c.Now); err != nil {
		return nil, err
	}
	r := &Changes{Comparison: c, counted: counted{query.Tables{}}}
	figures := append([]query.Figure{c.pairs(), c.unusable(), c.shifts(), c.matrix(), c.moves(), c.findings(), c.optOuts(), c.signals()}, carried(c.Before, c.Now)...)
	if !c.Unproved {
		figures = append(figures, c.files(), c.edits(), c.paths())
	}
	if err := r.tables.Read(ctx, snapshot, figures...); err != nil {
		return nil, err
	}
	switch weighs := func(shift row) bool { return shift.Weight("known") > 0 }; {
	case !r.has(c.pairs()) && len(c.Where) > 0:
		return nil, errNoneSelected
	case c.Weighted() && r.has(c.moves()) && !slices.ContainsFunc(r.table(c.shifts()).Rows, weighs):
		return nil, c.NoWeightError()
	}
	r.rankCrawlers()
	figures = nil
	if listed := r.listed(); len(listed) > 0 {
		b := c.blockers(listed)
		figures = append(figures, b.blocks(), b.causes(), b.sharedCauses())
		if c.By != "" {
			figures = append(figures, c.shiftsByValue(listed), c.movesByValue(listed))
		}
	}
	if !c.Unproved {
		figures = append(figures, r.editRules())
	}
	return r, r.tables.Read(ctx, snapshot, figures...)
}

// units is a count of what is paired: "1 origin", "2 hosts".
func (r *Changes) units(of row, column string) reports.Text { return countOf(of, column, r.PairBy+"s") }

// Headline says what was compared and what was not, and how the listed crawlers fared.
func (r *Changes) Headline() []reports.Text {
	var tabled []row
	if !r.Unproved {
		tabled = r.table(r.edits()).Rows
	}
	return append(r.whatWasCompared(), r.howCrawlersFared(tabled)...)
}

// Summary has the news first, and what must be known of it as notices.
func (r *Changes) Summary() *reports.Document {
	d, news, compared := &reports.Document{}, r.howCrawlersFared(nil), r.whatWasCompared()
	if len(news) == 0 {
		news, compared = compared, nil
	}
	d.Add(reports.List(news))
	d.Add(caveats(r.Before, r.Now)...)
	for _, line := range compared {
		d.Add(reports.Notice(line))
	}
	return d
}

func (r *Changes) whatWasCompared() []reports.Text {
	compared, before, now := r.inGroup("compared"), day(r.Before), day(r.Now)
	first := say("**{}** gave a file in both `{}` ({}) and `{}` ({}); the bytes changed in {}.",
		r.units(compared, "pairs"), r.Old, before, r.New, now, withoutLabelWeights(compared.Share("edited")))
	if compared.N("pairs") == 0 {
		first = say("**No {}** gave a file in both `{}` ({}) and `{}` ({}).", r.PairBy, r.Old, before, r.New, now)
		if r.PairBy == "origin" && r.inGroup("left").N("pairs") > 0 && r.inGroup("joined").N("pairs") > 0 {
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
	} else if compared.N("edited") > 0 {
		lines = append(lines, r.meaningSentence())
	}
	lines = append(lines, r.coverage()...)
	if samples := samplesNotice(true, r.Before, r.Now); samples != nil {
		lines = slices.Insert(lines, 0, samples)
	}
	if carried := r.carriedNotice(r.Before, r.Now); carried != nil {
		lines = append(lines, carried)
	}
	if userAgentsDiffer(r.Before, r.Now) {
		lines = append(lines, userAgentNotice(r.Before, r.Now, r.inGroup("unusable"), r.PairBy+"s"))
	}
	if before > now {
		lines = append(lines, say("The old crawl has the later date, so this comparison runs backwards in time."))
	}
	if slices.ContainsFunc(r.Listed, func(crawler Shift) bool { return crawler.BlockedNow.Defined() }) {
		lines = append(lines, beforeDifferences(r.Before, r.Now)...)
	}
	return lines
}

// howCrawlersFared cites the edits by their numbers in a table, if the page has one.
func (r *Changes) howCrawlersFared(tabled []row) (lines []reports.Text) {
	for _, crawler := range r.Listed {
		if crawler.BlockedNow.Total > 0 {
			lines = append(lines, r.crawlerSentences(crawler, tabled))
		}
	}
	if optOuts := r.optOutSentence(); optOuts != nil {
		lines = append(lines, optOuts)
	}
	return lines
}

// Document words the comparison.
func (r *Changes) Document() *reports.Document {
	d := &reports.Document{Title: fmt.Sprintf("Changes in robots.txt from %s to %s", r.Old, r.New)}
	d.Add(caveats(r.Before, r.Now)...)
	d.Add(caveatOf(r.Asked...)...)
	d.Add(reports.List(r.Headline()))
	if r.has(r.moves()) {
		r.addCrawlers(d)
		r.addByLabel(d)
	}
	r.addOptOuts(d)
	if r.inGroup("compared").N("edited") > 0 && !r.Unproved {
		r.addEdits(d)
	}
	if r.inGroup("compared").N("pairs") > 0 {
		r.addFindings(d)
	}
	r.addAccounting(d)
	r.addMethod(d)
	return d
}

func (r *Changes) addMethod(d *reports.Document) {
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
		aboutDifferences(r.Weighted(), r.Before, r.Now),
		summedFromSQL,
		inFiles(say("`stance-changes.csv` has every changed stance, `path-changes.csv` every rule that closed or opened a path, `file-changes.csv` every changed file, " +
			"`changes.csv` every changed class of access, `finding-changes.csv` every finding that came or went, and `pairs.csv` every origin of both crawls.")),
	}
	if !r.IsZero() {
		method = slices.Insert(method, 1, say("An origin has the labels that it has in `{}`, unless it is only in `{}`.", r.New, r.Old))
	}
	d.Add(reports.Heading(MethodTitle), method)
}
