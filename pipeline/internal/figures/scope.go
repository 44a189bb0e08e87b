package figures

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/robotscensus/robotscensus/engine"
	"github.com/robotscensus/robotscensus/pipeline/internal/store"
)

// Scope is what the figures are about. Its methods give them.
type Scope struct {
	Crawl store.Crawl
	Selection
	Known []engine.Agent // the agents table
	// Asked are the crawlers that the reader asks about, known or not. The first leads the headlines.
	Asked []engine.Agent
	// NoExamples keeps hosts, and tokens that are not known, out of the figures. WithoutExamples sets it.
	NoExamples bool
	domains    map[string]bool   // of the crawl
	aliases    map[string]string // for the values that name a site

	hasStrata       bool
	strataFromTable bool // a table of labels has that column, which may replace the list's
}

// NewScope describes an analyzed crawl. The selection must be resolved. Without
// any names of crawlers, the reader is taken to ask about GPTBot.
func NewScope(ctx context.Context, snapshot *store.Snapshot, crawl store.Crawl, selection Selection, crawlers []string) (s Scope, err error) {
	s = Scope{Crawl: crawl, Selection: selection}
	if s.Known, err = snapshot.KnownAgents(ctx, crawl.Name); err != nil {
		return s, err
	}
	if len(crawlers) == 0 {
		crawlers = []string{"GPTBot"}
	}
	for _, name := range crawlers {
		agent := engine.FindAgent(s.Known, name)
		if agent.Token == "" || agent.Token == "*" {
			return s, fmt.Errorf("%q is no crawler's token: write it as a User-agent line would, such as GPTBot", name)
		}
		if agent.Purpose == "" && !strings.EqualFold(agent.Name, agent.Token) {
			agent.Name = agent.Token // such as the rest of a whole user agent, which plays no part
		}
		s.Asked = withAgent(s.Asked, agent)
	}
	if s.strataFromTable, err = snapshot.HasLabelColumn(ctx, stratum); err != nil {
		return s, err
	}
	s.hasStrata, err = snapshot.HasLabel(ctx, crawl, stratum)
	return s, err
}

// agentsTable is the SQL for the crawlers that are Known.
func (s Scope) agentsTable() string { return agentsOf(s.Crawl.OwnAgents, s.Crawl.Name) }

// agentsOf keeps the plainer SQL unless the crawls have crawlers of their own.
func agentsOf(own bool, crawls ...string) string {
	if own {
		return "agents_of(" + literals(crawls) + ")"
	}
	return "agents"
}

// WithListStrata is the scope for a report that does not publish the label
// stratum, and so sets side by side only the strata of the crawl's own list.
func (s Scope) WithListStrata(ctx context.Context, snapshot *store.Snapshot) (_ Scope, err error) {
	if s.strataFromTable {
		s.strataFromTable, s.listStrata = false, true
		s.hasStrata, err = snapshot.HasListStrata(ctx, s.Crawl)
	}
	return s, err
}

func withAgent(agents []engine.Agent, agent engine.Agent) []engine.Agent {
	if slices.ContainsFunc(agents, func(a engine.Agent) bool { return a.Token == agent.Token }) {
		return agents
	}
	return append(slices.Clip(agents), agent)
}

const stratum = "stratum"

// Breakdown is the label whose values are set side by side: By, or else the strata of a crawl that has any.
func (s Scope) Breakdown() string {
	if s.By == "" && s.hasStrata {
		return stratum
	}
	return s.By
}

// Subset is a query for the selected origins, or empty if they are the whole crawl.
func (s Scope) Subset() string {
	if len(s.Where) == 0 {
		return ""
	}
	return Selection{Where: s.Where}.SQL(s.Crawl.Name)
}

// ObservedStatuses reports whether the source recorded how each origin answered, or only kept files.
func (s Scope) ObservedStatuses() bool { return s.Crawl.Observed != store.ObservedBodies }

// OnlyBodies reports whether the source recorded no status at all, so that no origin can be known to have no file.
func (s Scope) OnlyBodies() bool {
	return !s.ObservedStatuses() && s.Crawl.ImportKind != store.FromMixed
}

// All lists every figure of a report.
func (s Scope) All() []Figure {
	all := []Figure{
		s.HeadlineCounts(), s.Concentration(), s.CountedOnce(),
		s.Coverage(), s.AskedStances(), s.AIStances(), s.OtherStances(), s.Pairs(), s.Tokens(), s.Signals(),
		s.EveryMeasure(), s.DoublingGenerators(), s.Defects(), s.OtherFindings(), s.Libraries(), s.LibraryCauses(),
		s.Templates(), s.Generators(), s.Sizes(), s.Subdomains(), s.RankBands(),
		s.Outcomes(), s.Statuses(), s.Failures(),
	}
	for _, set := range measureSets() {
		all = append(all, s.Measures(set))
	}
	if s.Crawl.Source != "import" {
		all = append(all, s.Retries(), s.Timeline(), s.SharedVerdicts())
	}
	if s.Weighted() {
		all = append(all, s.Weights())
	}
	if s.Breakdown() != "" {
		all = append(all, s.Values(), s.ByValue(SideBySide))
	}
	if s.By != "" {
		all = append(all, s.ByValue(OfDeadLines), s.ByValue(OfSpelling), s.ByValue(OfMistakes), s.ByValue(OfAnswers))
		for _, agent := range s.Asked {
			all = append(all, s.StancesByValue(agent))
		}
	}
	if !s.NoExamples {
		all = append(all, s.examples()...)
	}
	return all
}

// figure starts a figure of the scope.
func (s Scope) figure(name string, g grain, columns ...Column) Figure {
	return Figure{Name: name, Columns: columns, Weighted: s.Weighted(), grain: g}
}

// largest orders rows by a count: by its weight first, if it has one.
func (s Scope) largest(column string) string {
	if s.Weighted() {
		return column + "_weight DESC, " + column + " DESC"
	}
	return column + " DESC"
}
