package usage

import (
	"cmp"
	"slices"

	"github.com/robotscensus/robotscensus/engine"
	"github.com/robotscensus/robotscensus/engine/terms"
)

// Policy is what a site states to one crawler. It is safe for concurrent use, and nil states nothing.
type Policy struct {
	byUse [terms.NumUses][]source
}

// A source is a table, with what its statements may leave out.
type source struct {
	table *terms.Table
	url   string
	agent string
	place int // of its signal
}

func (from *source) complete(s Statement) Statement {
	s.Agent = cmp.Or(s.Agent, from.agent)
	return presentable(s, from.url)
}

// For gives a crawler's policy, or nil if the site states nothing to it. Only the crawler's
// Token and Fallback count; see [engine.FindAgent]. The zero Agent is one that the site does not name.
func (s *Site) For(agent engine.Agent) *Policy {
	if s.isEmpty() {
		return nil
	}
	p := &Policy{}
	for _, f := range s.files {
		token := f.Token(agent.Token, agent.Fallback)
		p.add(source{url: f.url}, f.Tables(token)...)
		if len(s.licences) == 0 {
			continue
		}
		for _, r := range f.Readings(token) {
			for _, l := range s.licensed(r) {
				p.add(source{agent: r.Agent}, l.table(r.Missed))
			}
		}
	}
	var ownTDM []Statement
	for _, statements := range s.answers {
		statements = slices.DeleteFunc(slices.Clone(statements), func(s Statement) bool { return s.Agent != "" && s.Agent != agent.Token })
		p.add(source{}, terms.LongestMatch(statements))
		ownTDM = append(ownTDM, slices.DeleteFunc(statements, func(s Statement) bool { return s.Signal != TDMRep || s.Verdict == Unclear })...)
	}
	for _, l := range s.lists {
		if l.table.Signal == TDMRep && len(ownTDM) > 0 { // an answer's own header or tag takes the file's place
			p.add(source{}, terms.LongestMatch(ownTDM).Else(l.table))
		} else {
			p.add(source{}, l.table)
		}
	}
	if !slices.ContainsFunc(Uses(), p.Speaks) {
		return nil
	}
	return p
}

func (p *Policy) add(from source, tables ...*terms.Table) {
	for _, table := range tables {
		for _, use := range Uses() {
			if table.Speaks(use) {
				from.table, from.place = table, placeOf(table.Signal)
				p.byUse[use] = append(p.byUse[use], from)
			}
		}
	}
}

// Speaks reports whether any URL can have a verdict other than Unstated.
func (p *Policy) Speaks(use Use) bool { return p != nil && len(p.byUse[use]) > 0 }

// Decision is a verdict and the grounds for it.
type Decision struct {
	Verdict Verdict
	// BySignal has each signal's own verdict, in the order of [AllSignals].
	BySignal [maxSignals]Verdict

	statements [maxSignals]*Statement
	sources    [maxSignals]*source
}

// Decide gives the verdict on a path or URL, whose scheme and host are not looked at. It allocates nothing.
func (p *Policy) Decide(pathOrURL string, use Use) (d Decision) {
	if p == nil {
		return d
	}
	for i := range p.byUse[use] {
		from := &p.byUse[use][i]
		if s := from.table.Decide(pathOrURL, use); s != nil && s.Verdict > d.BySignal[from.place] {
			d.Verdict, d.BySignal[from.place] = max(d.Verdict, s.Verdict), s.Verdict
			d.statements[from.place], d.sources[from.place] = s, from
		}
	}
	return d
}

// Decide gives the site's own verdict: that of "/", for a crawler that it does not name.
func (s *Site) Decide(use Use) Decision { return s.For(engine.Agent{}).Decide("/", use) }

// Of gives one signal's own verdict.
func (d Decision) Of(signal Signal) Verdict {
	if at := placeOf(signal); at >= 0 {
		return d.BySignal[at]
	}
	return Unstated
}

// Statements gives the deciding statement of each signal that says anything, in the order of [AllSignals].
func (d Decision) Statements() (statements []Statement) {
	for at, s := range d.statements {
		if s != nil {
			statements = append(statements, d.sources[at].complete(*s))
		}
	}
	return statements
}

// Statement gives the statement that decided, unless the verdict is Unstated.
func (d Decision) Statement() (Statement, bool) {
	if d.Verdict == Unstated {
		return Statement{}, false
	}
	at := slices.Index(d.BySignal[:], d.Verdict)
	return d.sources[at].complete(*d.statements[at]), true
}
