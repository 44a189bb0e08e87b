package query

import (
	"context"
	"strings"

	"github.com/robotscensus/robotscensus/engine"
	"github.com/robotscensus/robotscensus/internal/store"
	"github.com/robotscensus/robotscensus/internal/usage"
)

// Standing is what all the origins of one profile answered, allow and permit.
type Standing struct {
	Outcome  string
	Stances  []string // towards each of the crawlers that were asked about
	Verdicts []string // on each of usage.Uses, as in the view usage; empty if nothing could be read
}

// Standings gives those of a crawl, by the column profile of its facts. It works out the stances
// of each distinct file once, and profiles that stand alike share one value.
func Standings(ctx context.Context, snapshot *store.Snapshot, crawl store.Crawl, agents []engine.Agent) (map[int64]*Standing, error) {
	var stances, verdicts []string
	for _, agent := range agents {
		stances = append(stances, "(SELECT stance FROM "+StanceTowards(agent)+")")
	}
	for _, use := range usage.Uses() {
		verdicts = append(verdicts, "coalesce(max(verdict) FILTER (WHERE use = "+Literal(use.String())+"), '')")
	}
	ofCrawl := ofCrawls([]string{crawl.Name})
	// Origins with one profile have the same verdicts, so the first stands for all.
	profiles, err := store.Collect[struct {
		Profile           int64
		Outcome, Verdicts string
	}](ctx, snapshot, "SELECT profile, outcome, (SELECT concat_ws(' ', "+strings.Join(verdicts, ", ")+") FROM usage WHERE "+ofCrawl+" AND origin = examples.origin)"+
		"\nFROM (SELECT profile, min(origin) AS origin FROM facts WHERE "+ofCrawl+" GROUP BY 1) examples JOIN profiles USING (profile) WHERE "+ofCrawl)
	if err != nil {
		return nil, err
	}
	alike, err := store.Collect[struct {
		Stances  string
		Profiles []int64
	}](ctx, snapshot, Source{crawls: []string{crawl.Name}}.withOwnAgents(crawl.OwnAgents).listed()+
		"SELECT array_to_string(ARRAY["+strings.Join(stances, ", ")+"], ' ', ''), profiles"+
		"\nFROM (SELECT stances, array_agg(profile) AS profiles FROM profiles WHERE "+ofCrawl+" GROUP BY 1) alike")
	taken := make(map[int64]string, len(profiles))
	for _, group := range alike {
		for _, profile := range group.Profiles {
			taken[profile] = group.Stances
		}
	}
	standings, distinct := make(map[int64]*Standing, len(profiles)), map[[3]string]*Standing{}
	for _, p := range profiles {
		key := [3]string{p.Outcome, taken[p.Profile], p.Verdicts}
		if distinct[key] == nil {
			distinct[key] = &Standing{p.Outcome, strings.Split(taken[p.Profile], " "), strings.Split(p.Verdicts, " ")}
		}
		standings[p.Profile] = distinct[key]
	}
	return standings, err
}
