package pipeline

import (
	"github.com/robotscensus/robotscensus/internal/dataset"
	"github.com/robotscensus/robotscensus/internal/store"
)

// Amount is some URLs and what they weigh. Without a column of weights each weighs 1.
type Amount struct {
	URLs   int64   `json:"urls"`
	Weight float64 `json:"weight"`
}

// VerdictAmounts part all the URLs by verdict.
type VerdictAmounts struct {
	Allow    Amount `json:"allow"`
	Disallow Amount `json:"disallow"`
	Unknown  Amount `json:"unknown"`
}

// AgentAmounts are one crawler's verdicts. The last three add up to Disallow.
type AgentAmounts struct {
	Agent string `json:"agent"` // its token
	Name  string `json:"name"`
	VerdictAmounts
	ByName     Amount `json:"disallow_named"`
	ByFallback Amount `json:"disallow_fallback"`
	ByWildcard Amount `json:"disallow_wildcard"`
}

// Closure is a site, or a rule, and the URLs that it disallows for any of the crawlers.
type Closure struct {
	// Rule counts in every file that has it. Origin and Line are then one such place.
	Rule   string `json:"rule,omitempty"`
	Origin string `json:"origin"`
	Line   int    `json:"line,omitempty"`
	Amount
}

// URLSummary says what DecideURLs found.
type URLSummary struct {
	Crawl store.Crawl `json:"-"`
	Amount
	// Any is over all the crawlers: a URL is disallowed if it is for any.
	Any    VerdictAmounts `json:"any"`
	Agents []AgentAmounts `json:"agents"`
	// Reasons has the URLs for which no file was read, by the reasons of the verdicts view.
	Reasons map[string]Amount `json:"reasons"`
	// Gains has, for each looser match, the unknown URLs that it would give a verdict.
	Gains map[string]Amount `json:"gains"`
	// Sites and Rules are the ten that disallow most weight.
	Sites []Closure `json:"sites"`
	Rules []Closure `json:"rules"`
	// RulesAtLeast is set if there were too many rules to count them all, so that one may disallow more.
	RulesAtLeast bool `json:"rules_at_least"`
	// Kept counts the rows that URLOptions.Keep wrote.
	Kept int64 `json:"kept"`
}

const closuresShown = 10

func (j *urlJob) summarize(audit *dataset.Audit, sums *dataset.Summary) URLSummary {
	s := URLSummary{
		Crawl: j.crawl, Amount: Amount(sums.Allowed.Plus(sums.Disallowed).Plus(sums.Unknown)),
		Any:     VerdictAmounts{Amount(sums.Allowed), Amount(sums.Disallowed), Amount(sums.Unknown)},
		Reasons: map[string]Amount{}, Gains: map[string]Amount{}, Sites: []Closure{}, Rules: []Closure{}, RulesAtLeast: sums.RulesCut,
	}
	for i, agent := range j.question.Agents {
		byGround, byVerdict := sums.ByAgent[i], map[Verdict]dataset.Amount{}
		for g, amount := range byGround {
			ground := dataset.Ground(g)
			byVerdict[ground.Verdict()] = byVerdict[ground.Verdict()].Plus(amount)
			if ground.Reason() != "" {
				s.Reasons[ground.Reason()] = Amount(amount)
			}
		}
		s.Agents = append(s.Agents, AgentAmounts{
			agent.Token, agent.Name, VerdictAmounts{Amount(byVerdict[VerdictAllow]), Amount(byVerdict[VerdictDisallow]), Amount(byVerdict[VerdictUnknown])},
			Amount(byGround[dataset.DisallowedByName]), Amount(byGround[dataset.DisallowedByFallback]), Amount(byGround[dataset.DisallowedByWildcard]),
		})
	}
	var gain dataset.Amount
	for match := j.question.Match + 1; match <= dataset.MatchSite; match++ {
		gain = gain.Plus(sums.Gain[match])
		s.Gains[matchNames[match]] = Amount(gain)
	}
	for _, site := range audit.ClosingSites(closuresShown) {
		s.Sites = append(s.Sites, Closure{Origin: site.Origin, Amount: Amount(site.Amount)})
	}
	for _, rule := range audit.ClosingRules(closuresShown) {
		s.Rules = append(s.Rules, Closure{rule.Rule, rule.Origin, rule.Line, Amount(rule.Amount)})
	}
	if j.keeper != nil {
		s.Kept = j.keeper.Kept
	}
	return s
}
