package query

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/robotscensus/robotscensus/engine"
	"github.com/robotscensus/robotscensus/internal/store"
)

// Scope is what the figures of one crawl are about.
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
		agent, err := Crawler(s.Known, name)
		if err != nil {
			return s, err
		}
		s.Asked = WithAgent(s.Asked, agent)
	}
	return s, nil
}

// Crawler gives the one that a reader names, known or not.
func Crawler(known []engine.Agent, name string) (engine.Agent, error) {
	agent := engine.FindAgent(known, name)
	if agent.Token == "" || agent.Token == "*" {
		return agent, fmt.Errorf("%q is no crawler's token: write it as a User-agent line would, such as GPTBot", name)
	}
	if agent.Purpose == "" && !strings.EqualFold(agent.Name, agent.Token) {
		agent.Name = agent.Token // such as the rest of a whole user agent, which plays no part
	}
	return agent, nil
}

// WithAgent adds a crawler to a list that lacks it.
func WithAgent(agents []engine.Agent, agent engine.Agent) []engine.Agent {
	if slices.ContainsFunc(agents, func(a engine.Agent) bool { return a.Token == agent.Token }) {
		return agents
	}
	return append(slices.Clip(agents), agent)
}

// Breakdown is the label whose values are set side by side: By, or else the strata.
func (s Scope) Breakdown() string { return cmp.Or(s.By, Stratum) }

// Origins has a row for each selected origin, with the columns of the view facts.
func (s Scope) Origins() Source {
	s.By = ""
	return s.drawnIn(false, s.Crawl).source(s.Crawl.Name).withOwnAgents(s.Crawl.OwnAgents)
}

// Values has a row for each selected origin and value that it has for the label of the breakdown,
// in the column value, which is null if it has none. The heaviest origins are those of each value.
func (s Scope) Values() Source {
	s.By = s.Breakdown()
	return s.drawnIn(false, s.Crawl).source(s.Crawl.Name).withOwnAgents(s.Crawl.OwnAgents)
}

// Ranked has the selected origins with the column band, which is the last rank of their band or null.
// If TableBands holds, it has a row for each band that an origin is in, as Values has.
func (s Scope) Ranked() Source {
	if s.tableBands {
		s.By = RankBand
		return s.Values().Select("ranked", "SELECT *, value AS band FROM selected")
	}
	return s.Origins().Select("ranked", "SELECT *, "+bandOf("rank")+" AS band FROM selected")
}

// TableBands reports whether Ranked goes by a table of labels, and not by the list.
func (s Scope) TableBands() bool { return s.tableBands }

// ForDeduplication is Origins without weights, for figures of files, in which first_of_url and first_of_template hold among the selected ones.
func (s Scope) ForDeduplication() Source {
	source := s.Origins().Unweighted()
	if len(s.Where) == 0 {
		return source
	}
	return source.Select("deduplicated", `SELECT origin, profile, rank, rules, bytes,
  row_number() OVER (PARTITION BY coalesce(final_url, origin) COLLATE "C" ORDER BY origin) = 1 AS first_of_url,
  row_number() OVER (PARTITION BY template ORDER BY sha256, origin) = 1 AS first_of_template
FROM selected JOIN (SELECT origin, sha256, final_url FROM fetches WHERE `+ofCrawls(source.crawls)+" AND outcome = 'file') f USING (origin)")
}

// Subset is a query for the selected origins, or empty if they are the whole crawl.
func (s Scope) Subset() string {
	if len(s.Where) == 0 {
		return ""
	}
	return s.filtered().source(s.Crawl.Name).origins[0].SQL
}

// ObservedStatuses reports whether the source recorded how each origin answered, or only kept files.
func (s Scope) ObservedStatuses() bool { return s.Crawl.Observed != store.ObservedBodies }

// OnlyBodies reports whether the source recorded no status at all, so that no origin can be known to have no file.
func (s Scope) OnlyBodies() bool {
	return !s.ObservedStatuses() && s.Crawl.ImportKind != store.FromMixed
}
