package inspect

import (
	"slices"

	"github.com/robotscensus/robotscensus/engine"
	"github.com/robotscensus/robotscensus/engine/terms"
	"github.com/robotscensus/robotscensus/internal/capture"
	"github.com/robotscensus/robotscensus/internal/document"
	"github.com/robotscensus/robotscensus/internal/usage"
)

// UseVerdict is what a site states of one use, and where.
type UseVerdict struct {
	Use     usage.Use `json:"use"`
	Verdict string    `json:"verdict"` // unknown if no answer came from the site
	// Statements has the deciding one of each signal that says anything. The first gave the verdict.
	Statements []Statement `json:"statements"`
}

// Statement is what one line, tag or header says.
type Statement struct {
	Signal  usage.Signal  `json:"signal"`
	Verdict usage.Verdict `json:"verdict"`
	Source  string        `json:"source_url,omitempty"`
	Line    int           `json:"line"` // 0 for a header
	Text    string        `json:"text"`
	Cause   terms.Cause   `json:"cause,omitempty"` // why it is unclear
}

// Refuses reports whether the site reserved the use, or tried to.
func (v UseVerdict) Refuses() bool { return len(v.Statements) > 0 && v.Statements[0].Verdict.Refuses() }

// DecideUses gives a policy's verdicts on a path or URL.
func DecideUses(policy *usage.Policy, url string, uses []usage.Use) (verdicts []UseVerdict) {
	for _, use := range uses {
		decision := policy.Decide(url, use)
		v := UseVerdict{use, decision.Verdict.String(), []Statement{}}
		for _, s := range decision.Statements() {
			v.Statements = append(v.Statements, Statement{s.Signal, s.Verdict, s.Source, s.Line, s.Text, s.Cause})
		}
		slices.SortStableFunc(v.Statements, func(a, b Statement) int { return int(b.Verdict) - int(a.Verdict) })
		verdicts = append(verdicts, v)
	}
	return verdicts
}

// A stated is all that a source states of uses.
type stated struct {
	*usage.Site
	unheard  bool
	policies map[string]*usage.Policy // by token
}

func statedBy(s *Source) *stated {
	site := usage.NewSite(s.Name, usage.ReadRobots(s.Body))
	if s.answer != nil {
		site = document.Usage(s.answer, s.Documents)
	}
	return &stated{site, document.IsUnheard(s.Outcome) || s.Challenge != "", map[string]*usage.Policy{}}
}

func (s *stated) decide(agent engine.Agent, url string, uses []usage.Use) []UseVerdict {
	if _, made := s.policies[agent.Token]; !made {
		s.policies[agent.Token] = s.For(agent)
	}
	verdicts := DecideUses(s.policies[agent.Token], url, uses)
	for i := range verdicts {
		if s.unheard && len(verdicts[i].Statements) == 0 {
			verdicts[i].Verdict = usage.Unknown
		}
	}
	return verdicts
}

// Documents says what verdicts on uses rest on, beside robots.txt.
type Documents struct {
	Asked []Document `json:"asked"`
	// Unnamed has the kinds that were wanted, but to which nothing that was read points.
	Unnamed []string `json:"unnamed"`
	// NotAsked has the other kinds that can state a use.
	NotAsked []string `json:"not_asked"`
}

// Document is what became of one, as in the view documents.
type Document struct {
	document.Ref
	Outcome   capture.Outcome   `json:"outcome"`
	Status    int               `json:"status,omitempty"`
	Failure   capture.Failure   `json:"failure,omitempty"`
	Error     string            `json:"error,omitempty"`
	Challenge capture.Challenge `json:"challenge,omitempty"`
	FinalURL  string            `json:"final_url,omitempty"`

	Fate string `json:"-"`
}

func documentsOf(s *Source) *Documents {
	all := &Documents{Asked: []Document{}, Unnamed: []string{}, NotAsked: []string{}}
	for _, d := range s.Documents {
		c := d.Capture
		all.Asked = append(all.Asked, Document{d.Ref, d.Outcome, c.Status, c.Failure, c.Error, d.Challenge, c.FinalURL, d.Fate()})
	}
	for _, kind := range document.StatingNames() {
		if !slices.Contains(s.Also, kind) {
			all.NotAsked = append(all.NotAsked, kind)
		} else if !slices.ContainsFunc(all.Asked, func(d Document) bool { return d.Kind == kind }) {
			all.Unnamed = append(all.Unnamed, kind)
		}
	}
	return all
}
