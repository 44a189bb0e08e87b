package figures

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/robotscensus/robotscensus/engine"
	"github.com/robotscensus/robotscensus/pipeline/internal/store"
	"github.com/robotscensus/robotscensus/reports"
)

// Series is analyzed crawls in the order of their dates, and which of their origins count.
type Series struct {
	Crawls []SeriesCrawl
	Selection
	Stratum string // empty for all
	Panel   bool   // count only the origins whose stances are known in every crawl, with their labels in the last

	Known    []engine.Agent // the agents table
	Asked    []engine.Agent // known or not
	Measures []string       // beside the usual ones
}

// Trend is the figures of a series.
type Trend struct {
	Series
	Sizes   Queried[SeriesSize] // one for each crawl, in order
	Stances Queried[SeriesStance]
	// ValueStances is for the subjects alone, if origins are grouped by a label.
	ValueStances Queried[SeriesStance]
	Tokens       Queried[SeriesToken]
	Counts       Queried[SeriesMeasure]
	// Rising is the tokens that more and more origins name, those that gained most first.
	Rising []RisingToken

	place map[string]int // of each crawl
}

// SeriesSize is what a crawl's shares are taken of.
type SeriesSize struct {
	Crawl                 string
	Origins, Files, Known int64
	Weight, Heaviest      float64 // of the known origins, and of the ten heaviest of them
	Common                int64   // the known origins that are known in every other crawl too
}

// SeriesStance is the origins of a crawl with one stance towards a crawler.
type SeriesStance struct {
	Crawl  string
	Value  string // of the label that origins are grouped by; empty for those without it
	Agent  string
	Stance engine.Stance
	Via    engine.Via
	Weighed
}

// AnyTraining stands for all crawlers whose purpose is training. An origin's stance
// towards it is its most restrictive towards any of them. No token holds a space.
var AnyTraining = engine.Agent{Token: "any training", Name: "any AI training crawler"}

// Charted is the crawlers that are set side by side: those asked for, or else the usual ones.
func (s Series) Charted() (charted []engine.Agent) {
	if len(s.Asked) > 0 {
		return s.Asked
	}
	for _, token := range SeriesTokens {
		if slices.Contains(TokensOf(s.Known), token) {
			charted = append(charted, engine.FindAgent(s.Known, token))
		}
	}
	return charted
}

// Subjects is the crawlers whose stances are charted in full.
func (s Series) Subjects() []engine.Agent {
	if len(s.Asked) > 0 {
		return append(slices.Clone(s.Asked), AnyTraining)
	}
	charted := s.Charted()
	return append([]engine.Agent{AnyTraining}, charted[:min(1, len(charted))]...)
}

// Trend counts the series.
func (s Series) Trend(ctx context.Context, snapshot *store.Snapshot) (*Trend, error) {
	t := &Trend{Series: s, place: map[string]int{}}
	for i, crawl := range s.Crawls {
		t.place[crawl.Name] = i
	}
	group, groupCtx := errgroup.WithContext(ctx)
	group.SetLimit(queriesAtOnce)
	group.Go(func() error { return t.Sizes.run(groupCtx, snapshot, s.sizesSQL()) })
	group.Go(func() error { return t.Stances.run(groupCtx, snapshot, s.stancesSQL(false)) })
	group.Go(func() error { return t.Tokens.run(groupCtx, snapshot, s.tokensSQL()) })
	group.Go(func() error { return t.Counts.run(groupCtx, snapshot, s.measuresSQL()) })
	if s.By != "" {
		group.Go(func() error { return t.ValueStances.run(groupCtx, snapshot, s.stancesSQL(true)) })
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	t.Rising = t.rising()
	return t, t.checkSelected()
}

// checkSelected refuses a selection that leaves nothing to count.
func (t *Trend) checkSelected() error {
	some := func(holds func(SeriesSize) bool) bool { return slices.ContainsFunc(t.Sizes.Rows, holds) }
	switch {
	case some(func(size SeriesSize) bool { return size.Known > 0 }) && !some(func(size SeriesSize) bool { return size.Weight > 0 }):
		return t.NoWeightError()
	case some(func(size SeriesSize) bool { return size.Origins > 0 }):
	case t.Panel:
		return EmptyError("no selected origin has a known stance in every one of these crawls, so the panel is empty: name fewer crawls, or leave out --panel")
	case len(t.Where) > 0:
		return errNoneSelected
	case t.Stratum != "":
		return fmt.Errorf("none of the crawls has a stratum named %q", t.Stratum)
	}
	return nil
}

// Names lists the crawls.
func (s Series) Names() (names []string) {
	for _, crawl := range s.Crawls {
		names = append(names, crawl.Name)
	}
	return names
}

const hasKnownStances = `stances <> '"unknown"'`

// with opens a query with the crawls as series, and their selected origins as counted.
func (s Series) with(byValue bool) string {
	selection := s.Selection
	if !byValue {
		selection.By = ""
	}
	inStratum := ""
	if s.Stratum != "" {
		inStratum = " WHERE EXISTS (SELECT FROM unnest(strata) AS stratum WHERE " + inAnyCase("stratum", s.Stratum) + ")"
	}
	counted := "SELECT o.* FROM series, LATERAL (" + selection.labelled("series.name") + ") o" + inStratum
	if s.Panel {
		// Labels and weights are those of the last crawl, since a stratum or a shared weight can move with the list.
		last := "(SELECT * FROM (" + selection.labelled(literal(s.Crawls[len(s.Crawls)-1].Name)) + ") o" + inStratum + ")"
		known := "SELECT origin FROM series JOIN origins ON crawl = name WHERE " + hasKnownStances + fmt.Sprintf("\nGROUP BY 1 HAVING count(*) = %d", len(s.Crawls))
		panel := "SELECT * FROM " + hashJoin("c.*", last, known, "s.origin = c.origin")
		columns := "c.*, s.weight"
		if selection.By != "" {
			columns += ", s.value"
		}
		counted = "SELECT * FROM " + hashJoin(columns, "(SELECT o.* FROM series JOIN origins o ON crawl = name)", panel, "s.origin = c.origin")
	}
	return "WITH series (name, place) AS (SELECT * FROM unnest(ARRAY[" + literals(s.Names()) + "]) WITH ORDINALITY),\ncounted AS (\n  " +
		strings.ReplaceAll(counted, "\n", "\n  ") + "),\n"
}

func (s Series) sizesSQL() string {
	heaviest := "0"
	if s.Weighted() {
		heaviest = "CASE WHEN row_number() OVER (PARTITION BY crawl, " + hasKnownStances + " ORDER BY weight DESC) <= 10 THEN weight ELSE 0 END"
	}
	return s.with(false) + fmt.Sprintf(`marked AS MATERIALIZED (
  SELECT crawl, origin, outcome = 'file' AS file, %s AS known, weight, %s AS heaviest FROM counted)
SELECT name AS crawl, count(origin) AS origins, count(*) FILTER (WHERE file) AS files, count(*) FILTER (WHERE known) AS known,
  coalesce(sum(weight) FILTER (WHERE known), 0) AS weight, coalesce(sum(heaviest) FILTER (WHERE known), 0) AS heaviest,
  (SELECT count(*) FROM (SELECT FROM marked WHERE known GROUP BY origin HAVING count(*) = %d) everywhere) AS common
FROM series LEFT JOIN marked ON crawl = name GROUP BY name, place ORDER BY place`, hasKnownStances, heaviest, len(s.Crawls))
}

func (s Series) agentsTable() string {
	return agentsOf(!slices.ContainsFunc(s.Crawls, func(c SeriesCrawl) bool { return !c.OwnAgents }), s.Names()...)
}

func (s Series) stancesSQL(byValue bool) string {
	value, crawlers := "'all'", "SELECT token, fallback FROM "+s.agentsTable()
	if byValue {
		value, crawlers = "coalesce(value, '')", crawlers+" WHERE token = ANY (ARRAY["+literals(TokensOf(s.Subjects()))+"])"
	}
	for _, agent := range s.Asked {
		if !slices.Contains(TokensOf(s.Known), agent.Token) {
			crawlers += " UNION SELECT " + literal(agent.Token) + ", NULL"
		}
	}
	return s.with(byValue) + fmt.Sprintf(`alike AS MATERIALIZED (
  SELECT crawl, %s AS value, stances, count(*) AS origins, sum(weight) AS weight FROM counted WHERE stances IS NOT NULL GROUP BY 1, 2, 3),
respelled AS (
  SELECT *, first_value(value) OVER (PARTITION BY fold_case(value) ORDER BY uses DESC, value COLLATE "C") AS commonest
  FROM (SELECT *, sum(origins) OVER (PARTITION BY value) AS uses FROM alike) spellings)
SELECT crawl, commonest AS value, agent, stance, via, sum(origins) AS origins, sum(weight) AS weight
FROM respelled, LATERAL (
  SELECT token AS agent, stance, via FROM (%s) crawlers, stance_of(stances, token, fallback)
  UNION ALL
  (%s)) taken
GROUP BY 1, 2, 3, 4, 5 ORDER BY 2, 3, 1, 4, 5`, value, crawlers, strictestTraining(s.agentsTable(), literal(AnyTraining.Token)+", "))
}

// strictestTraining selects the stance and the via towards AnyTraining, after some other columns.
func strictestTraining(agents, columns string) string {
	return "SELECT " + columns + "stance, via FROM " + agents + `, stance_of(stances, token, fallback) WHERE purpose = 'training'
   ORDER BY array_position('{blocked,unknown,closed_by_default,partial}', stance), via <> 'named', via LIMIT 1`
}

// Shares gives, for each crawl, the share of the origins with a known stance towards a crawler that a test holds of.
func (t *Trend) Shares(token string, holds func(SeriesStance) bool) []reports.WeightedShare {
	return t.shares(t.Stances.Rows, token, holds)
}

func (t *Trend) shares(rows []SeriesStance, token string, holds func(SeriesStance) bool) []reports.WeightedShare {
	parts, wholes := make([]Weighed, len(t.Crawls)), make([]Weighed, len(t.Crawls))
	for _, row := range rows {
		if row.Agent != token || row.Stance == engine.StanceUnknown {
			continue
		}
		if wholes[t.place[row.Crawl]].add(row.Weighed); holds(row) {
			parts[t.place[row.Crawl]].add(row.Weighed)
		}
	}
	shares := make([]reports.WeightedShare, len(parts))
	for i := range shares {
		shares[i] = t.ShareOfWeighed(parts[i], wholes[i])
	}
	return shares
}

// IsNamed reports whether a selected origin of some crawl names a crawler that was asked for.
func (t *Trend) IsNamed(token string) bool {
	return token == "*" || slices.ContainsFunc(t.Stances.Rows, func(s SeriesStance) bool { return s.Agent == token && s.Via == engine.ViaNamed })
}

// Blocks is a test for Shares.
func (s SeriesStance) Blocks() bool { return s.Stance == engine.StanceBlocked }

// BlocksByName is a test for Shares.
func (s SeriesStance) BlocksByName() bool { return s.Blocks() && s.Via == engine.ViaNamed }

// ValueTrend is the share that blocks a crawler in each crawl, among the origins with one value of a label.
type ValueTrend struct {
	Value   string // empty for those without the label
	Blocked []reports.WeightedShare
	Largest int64 // of its totals
}

// Values gives a subject's trend for each value, the largest first.
func (t *Trend) Values(token string) (trends []ValueTrend) {
	for rest := t.ValueStances.Rows; len(rest) > 0; {
		n := 1
		for n < len(rest) && rest[n].Value == rest[0].Value {
			n++
		}
		trend := ValueTrend{Value: rest[0].Value, Blocked: t.shares(rest[:n], token, SeriesStance.Blocks)}
		for _, share := range trend.Blocked {
			trend.Largest = max(trend.Largest, share.Total)
		}
		if rest = rest[n:]; trend.Largest > 0 {
			trends = append(trends, trend)
		}
	}
	slices.SortStableFunc(trends, func(a, b ValueTrend) int { return int(b.Largest - a.Largest) })
	return trends
}
