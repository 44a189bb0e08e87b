package store

import (
	"slices"
	"sync"

	"github.com/robotscensus/robotscensus/engine"
	"github.com/robotscensus/robotscensus/internal/measure"
)

// An analysis is no larger than a few times its body, since its rows share
// their strings. Tables and Parquet files share nothing, so these limits keep
// a file from costing the product of two of its own sizes. Each is many times
// what a real file has been seen to need.
const (
	// maxRepeatedAgents is the bytes of the column agents over all of a file's rows in rules and records.
	maxRepeatedAgents = 8 << 20
	// maxToken is the longest token that the agents table takes.
	maxToken = 200
	// A file with more findings than these keeps only the first of each code.
	maxBodyFindings, maxFetchFindings = 50_000, 1_000
	findingsKeptOfACode               = 100
)

// limitsMet lists the measures of the limits that an analysis meets.
func limitsMet(a *engine.Analysis) (measures []string) {
	if agentsAllowance(a) < maxRepeatedAgents {
		measures = append(measures, measure.CutAgents)
	}
	if slices.ContainsFunc(a.Rules, func(r engine.RuleProof) bool { return len(r.WitnessAgent) > maxToken }) {
		measures = append(measures, measure.CutWitnessAgent)
	}
	if len(a.Findings) > maxBodyFindings {
		measures = append(measures, measure.CutFindings)
	}
	return measures
}

// elementBytes is what a token takes in an array.
func elementBytes(token string) int { return 4 + len(token) }

// agentsAllowance is the bytes of its group's tokens that each rule and record may repeat.
func agentsAllowance(a *engine.Analysis) int {
	sizes := make([]int, len(a.Groups))
	for i, group := range a.Groups {
		for _, agent := range group.Agents {
			sizes[i] += elementBytes(agent.Token)
		}
	}
	repeated := 0
	for i := range a.Rules {
		repeated += sizes[a.Rules[i].Group]
	}
	for _, record := range a.Records {
		if record.Group >= 0 {
			repeated += sizes[record.Group]
		}
	}
	if repeated <= maxRepeatedAgents {
		return maxRepeatedAgents
	}
	return maxRepeatedAgents / (len(a.Rules) + len(a.Records))
}

var knownTokens = sync.OnceValue(func() map[string]bool {
	known := map[string]bool{"*": true}
	for _, agent := range engine.Agents() {
		known[agent.Token] = true
	}
	return known
})

// cutAgents gives the sorted tokens that fit in an allowance. The wildcard and
// the bundled crawlers have the first claim, since those are what people search for.
func cutAgents(sorted []string, allowance int) (kept []string, cut bool) {
	size := 0
	for _, token := range sorted {
		size += elementBytes(token)
	}
	if size <= allowance {
		return sorted, false
	}
	for _, known := range [...]bool{true, false} {
		for _, token := range sorted {
			if knownTokens()[token] == known && elementBytes(token) <= allowance {
				kept, allowance = append(kept, token), allowance-elementBytes(token)
			}
		}
	}
	slices.Sort(kept)
	return kept, true
}

// cutToken ends a shortened token with a character that no token holds.
func cutToken(token string) string {
	if len(token) <= maxToken {
		return token
	}
	return token[:maxToken] + "…"
}

// cutFindings keeps every code, so that no count of files changes.
func cutFindings(findings []engine.Finding, limit int) []engine.Finding {
	if len(findings) <= limit {
		return findings
	}
	var kept []engine.Finding
	seen, last := map[string]int{}, map[string]int{}
	for _, f := range findings {
		switch seen[f.Code]++; {
		case seen[f.Code] <= findingsKeptOfACode:
			last[f.Code], kept = len(kept), append(kept, f)
		case seen[f.Code] == findingsKeptOfACode+1:
			kept[last[f.Code]].Message += " Later lines of this kind are not listed."
		}
	}
	return kept
}
