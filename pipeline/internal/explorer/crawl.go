package explorer

import (
	"cmp"
	"context"
	"net/http"
	"slices"

	"github.com/robotscensus/robotscensus/engine"
	"github.com/robotscensus/robotscensus/pipeline/internal/figures"
	"github.com/robotscensus/robotscensus/pipeline/internal/measure"
	"github.com/robotscensus/robotscensus/pipeline/internal/report"
	"github.com/robotscensus/robotscensus/pipeline/internal/store"
	"github.com/robotscensus/robotscensus/reports"
)

type crawlPage struct {
	*choices
	Crawl    listedCrawl
	Agent    selectField
	Document *documentView
	// Totals is what can be shown without the document: stances while it is counted, or outcomes before an analysis.
	Totals []totalsRow
}

type totalsRow struct {
	Label  string
	Counts []linkedCount
}

type linkedCount struct {
	Heading string
	Origins int64
	Sites   address
}

func (e *explorer) crawl(w http.ResponseWriter, r *http.Request) error {
	c, err := e.readChoices(w, r, "section")
	if c == nil || err != nil {
		return err
	}
	agent := c.agent("agent", usualAgent)
	p := crawlPage{choices: c, Agent: c.agentField(agent)}
	if p.Crawl, err = c.crawl(r.PathValue("name")); err != nil {
		return err
	}
	status := c.status()
	if p.Crawl.Unready() != "" {
		p.Totals, err = e.outcomeTotals(r.Context(), p.Crawl)
	} else if status == http.StatusOK {
		p.Document, status, err = e.document(r, e.crawlDocument(c, p.Crawl, agent))
	}
	if status == http.StatusAccepted && len(c.selection.Where) == 0 {
		p.Totals, err = e.stanceTotals(r.Context(), p.Crawl, agent, c.agents)
	}
	if err != nil {
		return err
	}
	return e.render(w, page{Template: "crawl", Title: p.Crawl.Name, Section: "crawls", Status: status, Data: p})
}

func (e *explorer) crawlDocument(c *choices, crawl listedCrawl, agent engine.Agent) documentRequest {
	build := func(ctx context.Context, snapshot *store.Snapshot) (*reports.Document, error) {
		scope, err := figures.NewScope(ctx, snapshot, crawl.Crawl, c.selection, []string{agent.Token})
		if err != nil {
			return nil, err
		}
		scope.Asked[0].Name = agent.Name
		notes, err := absentValues(ctx, snapshot, crawl.Crawl, c.selection.Where)
		if err != nil {
			return nil, err
		}
		document, err := report.Build(ctx, snapshot, scope, e.Version)
		for i := 0; err == nil && i < len(notes); i++ {
			document.Precede(reports.Notice(reports.Say("{}", notes[i])))
		}
		return document, err
	}
	return documentRequest{choices: c, crawls: []listedCrawl{crawl}, build: build, href: c.crawlLinks(crawl.Name)}
}

// warm begins to count the page of the latest large crawl, before anyone asks for it.
func (e *explorer) warm(ctx context.Context) {
	known, err := e.catalog(ctx)
	for i := len(known.crawls) - 1; i >= 0 && err == nil; i-- { // the first page that is asked for tells of an error
		if crawl := known.crawls[i]; crawl.Unready() == "" && !areSmall(crawl) {
			c := &choices{Address: address{path: crawl.Path()}, catalog: known}
			request := e.crawlDocument(c, crawl, c.agent("agent", usualAgent))
			_, _ = e.documents.start(request.key(), documentTimeout, e.builderOf(request))
			return
		}
	}
}

func (e *explorer) stanceTotals(ctx context.Context, crawl listedCrawl, lead engine.Agent, known []engine.Agent) (rows []totalsRow, _ error) {
	usual := figures.Series{Known: known}.Charted()
	agents := append([]engine.Agent{lead}, slices.DeleteFunc(usual, func(a engine.Agent) bool { return a == lead })...)
	totals, err := e.Store.StanceTotals(ctx, crawl.Crawl, figures.TokensOf(agents))
	for _, agent := range agents {
		if !slices.ContainsFunc(totals, func(t store.StanceTotal) bool { return t.Token == agent.Token }) {
			continue
		}
		row := totalsRow{Label: agent.Name}
		for _, stance := range engine.Stances() {
			if stance == engine.StanceNoFile && (figures.Scope{Crawl: crawl.Crawl}).OnlyBodies() {
				continue // its source could not have told
			}
			count := linkedCount{Heading: report.StanceName(stance), Sites: crawl.sites().With("agent", agent.Token).With("stance", string(stance))}
			if at := slices.IndexFunc(totals, func(t store.StanceTotal) bool { return t.Token == agent.Token && t.Stance == string(stance) }); at >= 0 {
				count.Origins = totals[at].Origins
			}
			row.Counts = append(row.Counts, count)
		}
		rows = append(rows, row)
	}
	return rows, err
}

func (e *explorer) outcomeTotals(ctx context.Context, crawl listedCrawl) (rows []totalsRow, _ error) {
	counts, err := e.Store.Outcomes(ctx, crawl.Crawl)
	for _, count := range counts {
		label := outcomeName(count.Outcome)
		at := slices.IndexFunc(rows, func(row totalsRow) bool { return row.Label == label })
		if at < 0 {
			at, rows = len(rows), append(rows, totalsRow{label, []linkedCount{{Heading: "Sites", Sites: crawl.sites().With("outcome", count.Outcome)}}})
		}
		rows[at].Counts[0].Origins += count.Origins
	}
	return rows, err
}

func (c listedCrawl) sites() address { return address{path: c.Path() + "/sites"} }

func outcomeName(outcome string) string {
	return cmp.Or(measure.ByID("outcome:"+outcome).Label, outcome)
}
