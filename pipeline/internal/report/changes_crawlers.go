package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/robotscensus/robotscensus/engine"
	"github.com/robotscensus/robotscensus/pipeline/internal/figures"
	"github.com/robotscensus/robotscensus/reports"
)

const (
	changesCharted = 10
	originsShown   = 8
	valuesShown    = 25
)

// Blocked gives the shares that block a crawler before and now.
func (r Changes) Blocked(c figures.CrawlerChange) (before, now reports.WeightedShare) {
	before, now = r.ShareOfWeighed(c.BlockedBefore, c.Known), r.ShareOfWeighed(c.BlockedNow, c.Known)
	now.Heaviest = c.HeaviestNow
	return before, now
}

// moveLinks gives the link of each move of a crawler, among the origins that further filters pass.
func moveLinks(c figures.CrawlerChange, filters ...string) func(move string) string {
	return func(move string) string {
		return figures.Link(append([]string{"agent", c.Token, "move", move}, filters...)...)
	}
}

func (r Changes) linkedBlocked(c figures.CrawlerChange, link func(move string) string) (before, now reports.WeightedShare) {
	before, now = r.Blocked(c)
	before.Link, now.Link, before.TotalLink, now.TotalLink = link("blocked_before"), link("blocked_now"), link("known"), link("known")
	return before, now
}

func (r Changes) crawlerSentences(c figures.CrawlerChange) reports.Text {
	link := moveLinks(c)
	before, now := r.linkedBlocked(c, link)
	if c.Began+c.Stopped == 0 {
		return sentences(say("**No {} began or stopped blocking {}.** Of those with a known stance both times, {} {} it.",
			r.PairBy, c.Name, now, agree(now.N, "blocks", "block")), ifWeighted(now))
	}
	byName := say(" ({} by name)", reports.Count(c.BeganNamed, link("began_by_name")))
	if c.Began == 0 {
		byName = nil
	}
	var weighted reports.Text
	if r.Weighted() {
		weighted = say("Unweighted, they went from {} to {}.", before.Share.Percent(), now.Share.Percent())
	}
	if now.Heaviest > 0 && now.Total > 10 {
		weighted = sentences(weighted, say("The ten heaviest origins give {} of the later weighted figure.", now.HeldByHeaviest()))
	}
	return sentences(
		say("**{} began blocking {}**{} and {} stopped. Its blocks went from {} to {}.",
			r.units(c.Began, link("began")), c.Name, byName, reports.Count(c.Stopped, link("stopped")), before, now), weighted,
		r.causeSentence(c, "began"), r.causeSentence(c, "stopped"))
}

// causeSentence sets apart what was not each site's own decision about the crawler.
func (r Changes) causeSentence(c figures.CrawlerChange, verb string) reports.Text {
	causes := r.Causes(c.Token, verb == "began")
	those := func(n int64, filters ...string) reports.Text { return reports.Count(n, moveLinks(c, filters...)(verb)) }
	var parts []reports.Text
	all := int64(len(causes.Origins))
	rest := all - causes.Emptied - causes.NoFile
	// Sites with unrelated files can each think of the same two lines.
	if edit := causes.Largest; edit.Origins*2 > all || edit.Origins*10 > all && sharedTraits(edit) != nil {
		parts, rest = append(parts, say("{} made the same edit{}", those(edit.Origins, "edit", edit.Edit, "kind", "edited"), r.editRemarks(edit))), rest-edit.Origins
	}
	if causes.Emptied > 0 {
		parts = append(parts, say("{} now {} an empty file", those(causes.Emptied, "kind", "emptied"), agree(causes.Emptied, "serves", "serve")))
	}
	if causes.NoFile > 0 && verb == "began" {
		parts = append(parts, say("{} had no file before", those(causes.NoFile, "old_stance", "no_file")))
	} else if causes.NoFile > 0 {
		parts = append(parts, say("{} no longer {} a file", those(causes.NoFile, "new_stance", "no_file"), agree(causes.NoFile, "has", "have")))
	}
	if len(parts) == 0 {
		return nil
	}
	if rest > 0 {
		return say("Of those that {}, {}; that leaves {}.", verb, joined("; ", parts), rest)
	}
	return say("Of those that {}, {}.", verb, joined("; ", parts))
}

func (r Changes) addCrawlers(d *reports.Document) {
	d.Add(reports.Heading("Who began or stopped blocking"))
	chart := reports.ShareChart{Name: "changes-began", Parts: []reports.Part{{Name: "by name", Colour: "#17497a"}, {Name: "through * or a fallback", Colour: "#6fb1e4"}},
		Title: fmt.Sprintf("Began blocking, of the %ss with a known stance both times", r.PairBy)}
	table := reports.Table{Columns: changeColumns("Crawler")}
	for _, c := range r.Crawlers {
		if c.Began > 0 && len(chart.Bars) < changesCharted {
			known := float64(c.Known.Origins)
			chart.Bars = append(chart.Bars, reports.ShareBar{
				Label: c.Name, Parts: []float64{float64(c.BeganNamed) / known, float64(c.Began-c.BeganNamed) / known},
				Note: say("{}", linkedShare(c.Began, c.Known.Origins, moveLinks(c)("began"), moveLinks(c)("known"))),
			})
		}
		if c.Began+c.Stopped+c.Narrowed+c.Widened > 0 {
			table.Rows = append(table.Rows, r.changeRow(say("{}", c.Name), c))
		}
	}
	d.Add(say("A crawler is **blocked** if no path but `/robots.txt` is allowed to it: by name, or through the `*` group, which touches every crawler that the file does not name. " +
		"It is **closed by default** if only paths that a rule singles out are allowed, **partial** if only such paths are disallowed, and **open** if every path is allowed."))
	if len(chart.Bars) > 0 {
		d.Add(chart)
	}
	for _, c := range r.Listed {
		d.Add(reports.Subheading(c.Name))
		r.addMoves(d, c)
		r.addOrigins(d, "Began blocking", r.Causes(c.Token, true), moveLinks(c)("began"))
		r.addOrigins(d, "Stopped blocking", r.Causes(c.Token, false), moveLinks(c)("stopped"))
		r.addValues(d, c)
	}
	if r.By != "" {
		d.Add(reports.SQL(r.ValueMoves.SQL))
	}
	d.Add(reports.SQL(r.Blocks.SQL))
	if len(table.Rows) > 0 {
		d.Add(reports.Subheading("Every crawler with a change"),
			say("Crawlers with the most changes by name come first. Narrowed and widened are moves among the other stances, of which closed by default is the narrowest."), table)
	}
	d.Add(reports.SQL(r.Moves.SQL))
}

func changeColumns(first string) []string {
	return []string{first, "Blocked before", "Began", "Began by name", "Stopped", "Blocked now", "Narrowed", "Widened"}
}

func (r Changes) changeRow(name reports.Text, c figures.CrawlerChange, filters ...string) []reports.Text {
	link := moveLinks(c, filters...)
	before, now := r.linkedBlocked(c, link)
	return cells(name, before, reports.Count(c.Began, link("began")), reports.Count(c.BeganNamed, link("began_by_name")), reports.Count(c.Stopped, link("stopped")),
		now, reports.Count(c.Narrowed, link("narrowed")), reports.Count(c.Widened, link("widened")))
}

// addMoves sets the stances before against the stances now.
func (r Changes) addMoves(d *reports.Document, c figures.CrawlerChange) {
	counts, seen := map[[2]engine.Stance]int64{}, map[engine.Stance]bool{}
	for _, m := range r.Moves.Rows {
		if m.Agent == c.Token {
			counts[[2]engine.Stance{m.OldStance, m.NewStance}] += m.Origins
			seen[m.OldStance], seen[m.NewStance] = true, true
		}
	}
	table := reports.Table{Columns: []string{"Before"}}
	for _, before := range engine.Stances() {
		if !seen[before] {
			continue
		}
		row := cells(StanceName(before))
		for _, now := range engine.Stances() {
			if seen[now] {
				link := figures.Link("agent", c.Token, "old_stance", string(before), "new_stance", string(now))
				row = append(row, reports.Count(counts[[2]engine.Stance{before, now}], link))
			}
		}
		table.Columns, table.Rows = append(table.Columns, StanceName(before)+" now"), append(table.Rows, row)
	}
	if len(table.Rows) > 0 {
		d.Add(table)
	}
}

// addOrigins names some origins, but only one of those that made the commonest edit.
func (r Changes) addOrigins(d *reports.Document, title string, causes figures.BlockCauses, link string) {
	var names []reports.Text
	seenLargest := false
	for _, b := range causes.Origins {
		largest := b.Edit != "" && b.Edit == causes.Largest.Edit && len(causes.Origins) > originsShown
		if len(names) < originsShown && (!largest || !seenLargest) {
			names, seenLargest = append(names, say("{} ({})", site(b.Origin), stanceAndVia(b.NewStance, b.NewVia))), seenLargest || largest
		}
	}
	switch more := len(causes.Origins) - len(names); {
	case more > 0:
		where := reports.Either(say(" in `stance-changes.csv`"), say(": {} in all", reports.Count(int64(len(causes.Origins)), link)))
		d.Add(say("**{}:** {}, and {} more{}.", title, joined(", ", names), more, where))
	case len(names) > 0:
		d.Add(say("**{}:** {}.", title, joined(", ", names)))
	}
}

func stanceAndVia(stance engine.Stance, via engine.Via) reports.Text {
	how := map[engine.Via]reports.Text{engine.ViaNamed: say("by name"), engine.ViaWildcard: say("through `*`"), engine.ViaFallback: say("through its fallback")}[via]
	if stance == engine.StanceOpen && via == engine.ViaNone {
		how = say("with no group for it")
	}
	if stance == engine.StanceBlocked {
		return how
	}
	return sentences(say("now {}", strings.ToLower(StanceName(stance))), how)
}

// ValuesOf gives a listed crawler's changes for each value of the label, the largest first.
func (r Changes) ValuesOf(token string) []figures.CrawlerChange {
	values := slices.DeleteFunc(slices.Clone(r.Values), func(v figures.CrawlerChange) bool { return v.Token != token })
	return largestFirst(values, func(v figures.CrawlerChange) int64 { return v.Known.Origins })
}

func (r Changes) addValues(d *reports.Document, c figures.CrawlerChange) {
	values := r.ValuesOf(c.Token)
	if len(values) == 0 {
		return
	}
	table := reports.Table{Columns: changeColumns(r.By)}
	for _, v := range values[:min(valuesShown, len(values))] {
		table.Rows = append(table.Rows, r.changeRow(say("{}", groupName(v.Value)), v, "of", v.Value))
	}
	d.Add(table)
	if len(values) > valuesShown {
		d.Add(say("These are the {} largest of {} values{}.", valuesShown, len(values), inFiles(say("; `stance-moves.csv` has all"))))
	}
}
