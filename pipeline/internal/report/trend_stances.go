package report

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/robotscensus/robotscensus/engine"
	"github.com/robotscensus/robotscensus/pipeline/internal/figures"
	"github.com/robotscensus/robotscensus/reports"
)

const (
	linesCharted = 7 // as many as have colours of their own
	risingShown  = 15
)

// denominator is the note under a chart of shares of known origins.
func (r Trend) denominator() string {
	least, most := r.knownRange()
	if least == most {
		return say("Shares of {} with a known stance.", count(most, "origins")).String()
	}
	return say("Shares of the {} to {} origins with a known stance.", least, most).String()
}

// link leads to some origins of one crawl. No list keeps to a panel or a stratum, so those have none.
func (r Trend) link(crawl int, filters ...string) string {
	if r.Panel || r.Stratum != "" {
		return ""
	}
	return figures.Link(append(filters, "crawl", r.Crawls[crawl].Name)...)
}

// linked gives shares of the known origins their links. The filters must pass what the shares count.
func (r Trend) linked(shares []reports.WeightedShare, agent engine.Agent, filters ...string) []reports.WeightedShare {
	for i := range shares {
		shares[i].Link = r.link(i, append([]string{"agent", agent.Token}, filters...)...)
		shares[i].TotalLink = r.link(i, "agent", agent.Token, "stance", "known")
	}
	return shares
}

func (r Trend) blocked(agent engine.Agent) []reports.WeightedShare {
	return r.linked(r.Shares(agent.Token, figures.SeriesStance.Blocks), agent, "stance", "blocked")
}

func (r Trend) blockedByName(agent engine.Agent) []reports.WeightedShare {
	return r.linked(r.Shares(agent.Token, figures.SeriesStance.BlocksByName), agent, "stance", "blocked", "via", "named")
}

func (r Trend) addStances(d *reports.Document) {
	d.Add(reports.Heading("Stances"),
		say("A crawler is **blocked** if no path but `/robots.txt` is allowed to it, **closed by default** if only paths that a rule singles out are allowed, "+
			"**partial** if only such paths are disallowed, and **open** if every path is allowed."))
	names := map[string]bool{}
	for i, agent := range r.Subjects() {
		// Tokens that differ only in their punctuation would share a file.
		name := strings.Trim(punctuation.ReplaceAllString(fmt.Sprintf("%.60s", agent.Token), "-"), "-")
		if names[name] || name == "" {
			name += fmt.Sprint("-", i+1)
		}
		names[name] = true
		chart := reports.TimeChart{Name: "stances-" + name, Title: "Stances towards " + agent.Name, Stacked: true, Note: r.denominator()}
		if agent == figures.AnyTraining {
			chart.Title = "Each origin's most restrictive stance towards " + agent.Name
		}
		for _, stance := range engine.Stances() {
			shares := r.linked(r.Shares(agent.Token, func(s figures.SeriesStance) bool { return s.Stance == stance }), agent, "stance", string(stance))
			if slices.ContainsFunc(shares, func(s reports.WeightedShare) bool { return s.N > 0 }) {
				chart.Series = append(chart.Series, reports.TimeSeries{Name: StanceName(stance), Colour: stanceParts[string(stance)].Colour, Values: shares})
			}
		}
		r.addChart(d, chart)
		r.addValues(d, agent, name)
	}
	d.Add(reports.SQL(r.Stances.SQL))
	if r.By != "" {
		d.Add(reports.SQL(r.ValueStances.SQL))
	}
}

var punctuation = regexp.MustCompile(`[^a-z0-9]+`)

// addValues gives further values charts of their own, since more lines than colours cannot be read in one.
func (r Trend) addValues(d *reports.Document, agent engine.Agent, name string) {
	values := r.Values(agent.Token)
	shown := values[:min(len(values), 4*linesCharted)]
	for first := 0; first < len(shown); first += linesCharted {
		chart := reports.TimeChart{Name: "values-" + name, Title: fmt.Sprintf("Origins that block %s, by %s", agent.Name, r.By),
			Note: "Each share is of the value's origins with a known stance."}
		for _, value := range shown[first:min(first+linesCharted, len(shown))] {
			chart.Series = append(chart.Series, reports.TimeSeries{Name: groupName(value.Value), Values: value.Blocked})
		}
		if first > 0 {
			chart.Name += fmt.Sprint("-from-", first+1)
		}
		if len(values) > linesCharted {
			chart.Note += say(" Values {} to {} of {}, by their number of origins.", first+1, first+len(chart.Series), len(values)).String()
		}
		r.addChart(d, chart)
	}
	if len(shown) < len(values) {
		d.Add(inFiles(say("`trend-stances.csv` has all {} values.", len(values))))
	}
}

func (r Trend) addBlocks(d *reports.Document) {
	named := reports.TimeChart{Name: "blocked-by-name", Title: "Origins that block the crawler by name", Note: r.denominator()}
	either := reports.TimeChart{Name: "blocked", Title: "Origins that block the crawler, by name or through *", Note: r.denominator()}
	for _, agent := range r.Charted() {
		named.Series = append(named.Series, reports.TimeSeries{Name: agent.Name, Values: r.blockedByName(agent)})
		either.Series = append(either.Series, reports.TimeSeries{Name: agent.Name, Values: r.blocked(agent)})
	}
	d.Add(reports.Heading("Blocked crawlers"), say("A block by name shows that someone had the crawler in mind."))
	r.addChart(d, named)
	d.Add(say("The next chart adds blocks through the `*` group or a fallback token, which apply to a crawler even before it exists."))
	r.addChart(d, either)

	type row struct {
		cells []reports.Text
		last  int64
	}
	var rows []row
	points, end := r.points(), len(r.Crawls)-1
	for _, agent := range r.Known {
		if shares := r.blockedByName(agent); shares[0].N+shares[end].N > 0 {
			rows = append(rows, row{cells(agent.Name, agent.Purpose, shares[0], shares[end], shares[end].Interval()), shares[end].N})
		}
	}
	if len(rows) == 0 || end == 0 {
		return
	}
	table := reports.Table{Columns: []string{"Crawler", "Purpose", points[0], points[end], "95% interval of the last"}}
	if r.Weighted() {
		table.Columns = table.Columns[:4]
	}
	for _, row := range largestFirst(rows, func(r row) int64 { return r.last }) {
		table.Rows = append(table.Rows, row.cells[:len(table.Columns)])
	}
	d.Add(reports.Subheading("Every crawler blocked by name, first crawl and last"), table)
	if !r.Weighted() {
		d.Add(say("The Wilson interval shows how far the share could stray if the origins were a random sample. A list of chosen sites is not one."))
	}
}

// addRising shows the tokens that gained most, and beside those the first that the agents table lacks.
func (r Trend) addRising(d *reports.Document) {
	if len(r.Rising) == 0 {
		return
	}
	points, end := r.points(), len(r.Crawls)-1
	table := reports.Table{Columns: []string{"Token", "In the agents table", "First named", points[0], points[end]}}
	chart := reports.TimeChart{Name: "rising-tokens", Title: "Origins that name the token, for the tokens that gained most", Note: r.denominator()}
	var unknown int64
	for i, token := range r.Rising {
		known := say("yes: {}", token.Purpose)
		if !token.Known {
			known, unknown = say("**no**"), unknown+1
		}
		if i < risingShown || !token.Known && unknown <= risingShown {
			first := slices.IndexFunc(token.Shares, func(s reports.Share) bool { return s.N > 0 })
			table.Rows = append(table.Rows, cells(asCode(token.Name), known, points[first], token.Shares[0], token.Shares[end]))
		}
		if i < linesCharted {
			series := reports.TimeSeries{Name: token.Name}
			for _, share := range token.Shares {
				series.Values = append(series.Values, reports.WeightedShare{Share: share})
			}
			chart.Series = append(chart.Series, series)
		}
	}
	unweighted := *r.Trend
	unweighted.Weight = ""
	d.Add(reports.Heading("Rising tokens"),
		say("A growing share of origins names {}, of which the agents table lacks {}. An origin counts once here, whatever rules it gives the token.{}",
			count(int64(len(r.Rising)), "tokens"), number(unknown), inFiles(say(" `--agent` charts the stances towards any of them."))),
		Trend{Trend: &unweighted}.dated(chart), table, reports.SQL(r.Tokens.SQL))
}
