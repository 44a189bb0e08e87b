package sections

import (
	"context"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/robotscensus/robotscensus/engine"
	"github.com/robotscensus/robotscensus/internal/query"
	"github.com/robotscensus/robotscensus/internal/store"
	"github.com/robotscensus/robotscensus/reports"
)

// Series is crawls to follow over time. Its methods give their figures.
type Series struct {
	query.Series
	Known    []engine.Agent // the agents table
	Asked    []engine.Agent // known or not
	Measures []string       // beside the usual ones
	// Chosen says how the series was chosen, and LeftOut names the other crawls, if the reader named none.
	Chosen  string
	LeftOut []string
}

// Trend is a series that has been counted.
type Trend struct {
	Series
	counted
	steps []step // those that were explained
}

// Count reads the figures.
func (s Series) Count(ctx context.Context, snapshot *store.Snapshot) (*Trend, error) {
	if err := s.CheckGroups(ctx, snapshot, s.Crawls...); err != nil {
		return nil, err
	}
	r := &Trend{Series: s, counted: counted{query.Tables{}}}
	figures := append([]query.Figure{s.sizes(), s.stances(), s.stanceRows(), s.tokens(), s.tokenTotals(), s.measures(), s.optOuts(), s.signals()}, carried(s.Crawls...)...)
	if s.By != "" {
		figures = append(figures, s.blocksByValue(), s.stanceRowsByValue())
	}
	if s.hasDifferences() {
		figures = append(figures, s.differences())
	}
	for _, place := range s.newUserAgents() {
		figures = append(figures, s.refusals(place))
	}
	if err := r.tables.Read(ctx, snapshot, figures...); err != nil {
		return nil, err
	}
	if err := r.checkSelected(); err != nil {
		return nil, err
	}
	return r, r.explainSteps(ctx, snapshot)
}

var crawlKey = query.Key("crawl", "", "crawl")

// isListed reports whether the counts lead to sites. No list keeps to a panel or a stratum.
func (s Series) isListed() bool { return !s.Panel && s.Stratum == "" }

// sizes counts what each crawl's shares are taken of. Its value common is the origins that are known in every crawl.
func (s Series) sizes() query.Figure {
	return query.Figure{Name: "trend-sizes", Source: s.WithKnown(), OrderBy: "1", Unlisted: !s.isListed(), Columns: []query.Column{
		crawlKey, query.Origins("asked", allOrigins), query.Origins("files", allFiles, isFile), query.Origins("known", allKnown, "known").Of("asked"),
		query.Value("common", "", fmt.Sprintf("(SELECT count(*) FROM (SELECT FROM with_known WHERE known GROUP BY origin HAVING count(*) = %d) everywhere)", len(s.Crawls))),
	}}
}

func (r *Trend) size(crawl int) row { return r.table(r.sizes()).Row(r.Crawls[crawl].Name) }

// Files gives the number of selected files in a crawl, by its place in the series.
func (r *Trend) Files(crawl int) int64 { return r.size(crawl).N("files") }

// common is how many origins have known stances in every crawl.
func (r *Trend) common() int64 { return r.size(0).N("common") }

// checkSelected refuses a selection that leaves nothing to count.
func (r *Trend) checkSelected() error {
	sizes := r.table(r.sizes()).Rows
	_, mostKnown := r.knownRange()
	switch {
	case r.Weighted() && mostKnown > 0 && !slices.ContainsFunc(sizes, func(size row) bool { return size.Weight("known") > 0 }):
		return r.NoWeightError()
	case len(sizes) > 0:
	case r.Panel:
		return query.EmptyError("no selected origin has a known stance in every one of these crawls, so the panel is empty: name fewer crawls, or leave out --panel")
	case len(r.Where) > 0:
		return errNoneSelected
	case r.Stratum != "":
		return fmt.Errorf("none of the crawls has a stratum named %q", r.Stratum)
	}
	return nil
}

// Document words the series.
func (r *Trend) Document() *reports.Document {
	first, last := r.Crawls[0], r.Crawls[len(r.Crawls)-1]
	d := &reports.Document{Title: fmt.Sprintf("robots.txt over time, %s to %s", day(first), day(last))}
	if day(first) == day(last) {
		d.Title = "robots.txt from crawl to crawl, " + day(first)
	}
	d.Add(caveats(r.Crawls...)...)
	d.Add(caveatOf(r.Asked...)...)
	for _, notice := range r.Notices() {
		d.Add(reports.Notice(notice))
	}
	d.Add(reports.List(r.Headline()))
	r.addStances(d)
	r.addBlocks(d)
	r.addOptOuts(d)
	r.addRising(d)
	r.addMeasures(d)
	r.addCrawls(d)
	method := reports.List{
		say("A crawl stands at the date on which it began. Lines between crawls are drawn straight: nothing was observed there."),
		say("All were read as RFC 9309 says, by version {} of the analyzer. A crawler is blocked if no path but `/robots.txt` is allowed to it.", last.AnalyzerVersion),
		say("An origin's stance towards any AI training crawler is its most restrictive towards the crawlers whose purpose in the `agents` view is `training`. " +
			"That is today's list at every date, so a block through `*` counts before the crawler existed."),
		say("The figures describe these lists, not the web. An origin whose stance is unknown is in no share of stances."),
		say("Edits that many sites made alike are looked for in the {} largest steps of each charted crawler.", stepsExplained),
		summedFromSQL,
		inFiles(say("`trend-stances.csv` has every stance towards every crawler, and `trend-tokens.csv` the rising tokens. " +
			"`trend.csv` has every measure with its denominator, for whole crawls or a stratum, whatever else was selected.")),
	}
	if slices.ContainsFunc(r.Crawls, isSample) {
		method = append(method, inFiles(say("`trend.csv` counts the sample alone. The list's shares follow from the column `weight` of `trend-stances.csv`, and are in the column `share` of `trend-tokens.csv`.")))
	}
	if r.hasDifferences() {
		method = slices.Insert(method, 3, aboutDifferences(r.Weighted(), r.Crawls...))
	}
	d.Add(reports.Heading(MethodTitle), method)
	return d
}

// Notices are what a reader must know about the choice of crawls and origins.
func (r *Trend) Notices() (notices []reports.Text) {
	if len(r.LeftOut) > 0 {
		notices = append(notices, say("This series is {}. Left out: {}. Name crawls to choose others.", r.Chosen, crawlNames(r.LeftOut)))
	}
	for _, notice := range []reports.Text{samplesNotice(r.Panel, r.Crawls...), r.carriedNotice(r.Crawls...), r.scope()} {
		if notice != nil {
			notices = append(notices, notice)
		}
	}
	for _, place := range r.newUserAgents() {
		notices = append(notices, userAgentNotice(r.Crawls[place-1], r.Crawls[place], r.table(r.refusals(place)).Row(), "origins"))
	}
	least, most := r.knownRange()
	if common := r.common(); common < most {
		sizes := say("Denominators differ: the crawls know the stances of {} to {} origins", least, most)
		if least == most {
			sizes = say("Denominators differ in their members: each crawl knows the stances of {}", count(most, "origins"))
		}
		advice := say("{} keeps to those.", reports.Either(say("`--panel`"), say("A panel")))
		if common == 0 || r.Panel {
			advice = nil
		}
		notices = append(notices, sentences(say("{}, and {} {} known in all. So a share can move when no site changes its mind.", sizes, common, agree(common, "is", "are")), advice))
	}
	return notices
}

func (r *Trend) knownRange() (least, most int64) {
	least = math.MaxInt64
	sizes := r.table(r.sizes())
	for _, crawl := range r.Crawls {
		known := sizes.Row(crawl.Name).N("known")
		least, most = min(least, known), max(most, known)
	}
	return least, most
}

// scope says which origins count and what they weigh, unless that is all with a weight of 1.
func (r *Trend) scope() (scope reports.Text) {
	if r.Stratum != "" {
		scope = say("Only the stratum `{}`.", r.Stratum)
	}
	if r.Panel {
		scope = sentences(scope, say("Only origins whose stances are known in every crawl."))
	}
	scope = sentences(scope, seriesSelection(r.Selection))
	if r.Panel && (r.Stratum != "" || !r.IsZero()) {
		scope = sentences(scope, say("Each origin keeps the labels that it has in the last crawl."))
	}
	if last := r.size(len(r.Crawls) - 1); r.Weighted() && last.Weight("known") > 0 && last.N("known") > 10 {
		scope = sentences(scope, say("In the last crawl the ten heaviest hold {} of the weight.", last.Share("known").HeldByHeaviest()))
	}
	return scope
}

// Headline gives each crawler's first share and its last, and then the steps that are one edit at many sites.
func (r *Trend) Headline() (lines []reports.Text) {
	_, most := r.knownRange()
	related := r.common()*2 > most
	if r.hasDifferences() {
		lines = beforeDifferences(r.Crawls...)
	}
	for _, agent := range r.subjects() {
		blocked, named := r.Shares(agent, "blocked"), r.Shares(agent, "by_name")
		first, last := slices.IndexFunc(blocked, reports.Share.Defined), len(blocked)-1
		for first >= 0 && !blocked[last].Defined() {
			last--
		}
		switch {
		case first < 0:
			lines = append(lines, say("There is no share to give for {}: no origin has a known stance.", agent.Name))
		case first == last:
			lines = append(lines, say("Origins that block **{}**: {}, {} of them by name.", agent.Name, blocked[last], named[last].Count()))
		case !related:
			lines = append(lines, say("Origins that block **{}**: {} in `{}`, and {} in `{}`. Most are not known in every crawl, so the difference may only be that of the lists.",
				agent.Name, blocked[first], r.Crawls[first].Name, blocked[last], r.Crawls[last].Name))
		default:
			line := say("Origins that block **{}** went from {} to **{}**.", agent.Name, blocked[first], blocked[last])
			if a, b := blocked[first], blocked[last]; a.N == b.N && a.Total == b.Total && a.Weight == b.Weight && a.TotalWeight == b.TotalWeight {
				line = say("Origins that block **{}** were **{}** in the first crawl and in the last.", agent.Name, blocked[last])
			}
			if r.hasDifferences() {
				line = sentences(line, differenceSentence(r.table(r.differences()).Row(agent.Token)))
			}
			if named[first].N != named[last].N {
				line = sentences(line, say("Blocks by name went from {} to {}.", named[first].Count(), named[last].Count()))
			}
			closed := r.Shares(agent, "closed")
			lines = append(lines, sentences(line, withClosed(blocked[first], blocked[last], closed[first], closed[last])))
		}
	}
	if optOuts := r.optOutSentence(); optOuts != nil {
		lines = append(lines, optOuts)
	}
	if len(r.Crawls) == 1 {
		lines = append(lines, say("There is only one crawl, so there is no trend to see yet."))
	}
	return append(lines, r.massEdits()...)
}

func (r *Trend) addCrawls(d *reports.Document) {
	table := reports.Table{Columns: []string{"Date", "Crawl", "Source", "Origins", "Files", "Known stance"}}
	carried := r.carriedNotice(r.Crawls...) != nil
	if carried {
		table.Columns = append(table.Columns, "Carried, in the whole crawl")
	}
	for i, crawl := range r.Crawls {
		size := r.size(i)
		row := cells(day(crawl), crawl.Name, crawl.Source, size.Count("asked"), size.Count("files"), size.Count("known"), share(r.carriedIn(crawl), crawl.Asked))
		table.Rows = append(table.Rows, row[:len(table.Columns)])
	}
	d.Add(reports.Heading("The crawls"), table, sqlOf(r.sizes()))
}

// points names the crawls by their dates, if those tell them apart.
func (r *Trend) points() []string {
	var days []string
	for _, crawl := range r.Crawls {
		days = append(days, day(crawl))
	}
	if len(slices.Compact(slices.Clone(days))) < len(days) {
		return r.Names()
	}
	return days
}

// addChart adds a chart, and its figures as a table with a row for each crawl.
func (r *Trend) addChart(d *reports.Document, chart reports.TimeChart) {
	d.Add(r.dated(chart), r.tableOf(chart))
}

func (r *Trend) tableOf(chart reports.TimeChart) reports.Table {
	table := reports.Table{Columns: []string{"Crawl"}}
	for _, point := range r.points() {
		table.Rows = append(table.Rows, cells(point))
	}
	for _, series := range chart.Series {
		table.Columns = append(table.Columns, series.Name)
		for i, share := range series.Values {
			table.Rows[i] = append(table.Rows[i], say("{}", share))
		}
	}
	return table
}

// dated gives a chart its name, its times and all that must stay with it when it is copied.
func (r *Trend) dated(chart reports.TimeChart) reports.TimeChart {
	chart.Name, chart.Times = "trend-"+chart.Name, make([]time.Time, len(r.Crawls))
	for i, crawl := range r.Crawls {
		chart.Times[i] = crawl.StartedAt
	}
	if r.Weighted() {
		chart.Title += ", weighted by " + r.Weight
	}
	note := sentences(say("{}.", count(int64(len(r.Crawls)), "crawls")), say("{}", chart.Note), r.scope())
	if samplesNotice(r.Panel, r.Crawls...) != nil {
		note = sentences(note, say("The shares of a sample are estimates for its list."))
	}
	if r.carriedNotice(r.Crawls...) != nil {
		note = sentences(note, say("Some answers were carried over from earlier periods."))
	}
	chart.Note = note.String()
	return chart
}
