package explorer

import (
	"fmt"
	"net/http"
	"strings"

	"github.com/robotscensus/robotscensus/pipeline/internal/figures"
	"github.com/robotscensus/robotscensus/pipeline/internal/report"
)

type changedSitesPage struct {
	*choices
	Old, New    string
	AgentName   string
	Agent, Move selectField
	Filters     []activeFilter
	Summary     []string
	List        *list[figures.ChangedRow]
}

func (e *explorer) changedSites(w http.ResponseWriter, r *http.Request) error {
	c, err := e.readChoices(w, r, append(figures.ChangeFilters(), "page", "format", "old", "new", "pair")...)
	if c == nil || err != nil {
		return err
	}
	compared := readComparison(c)
	if len(compared.sides) < 2 || len(compared.Unready) > 0 || c.Errors["new"]+c.Errors["pair"] != "" {
		http.Redirect(w, r, c.Address.At("/changes", "old", "new", "pair").String(), http.StatusSeeOther) // which says what is wrong
		return nil
	}
	p, sites := readChangeFilters(compared)
	if filter := sites.Check(); filter != "" && c.Errors[filter] == "" {
		return badRequest("The address has a value for “%s” that no list has. It may have been cut short when it was copied.", filter)
	}
	if err := c.refuseWithoutField("by", "weight"); err != nil {
		return err
	}
	ctx := r.Context()
	snapshot, err := e.Store.Snapshot(ctx)
	if err != nil {
		return err
	}
	defer snapshot.Close()
	if sites.NeedsProofs() {
		if lacks, err := snapshot.LacksProofs(ctx, sites.Comparison.Comparison); err != nil {
			return err
		} else if lacks {
			return refusal{http.StatusConflict, "What the edits between these crawls did is not worked out yet. The page of their changes says what to run."}
		}
	}
	switch {
	case c.status() != http.StatusOK:
	case c.Address.query.Has("format"):
		return e.sendList(w, r, snapshot, sites, "changes-"+p.Old+"-to-"+p.New)
	default:
		rows := func(offset, limit int) ([]figures.ChangedRow, error) { return sites.Rows(ctx, snapshot, offset, limit) }
		if p.List, err = readList(ctx, snapshot, c.Address, sites, areSmall(compared.sides...), rows); err != nil {
			return err
		}
	}
	return e.render(w, page{Template: "changes_sites", Title: fmt.Sprintf("Changes from %s to %s", p.Old, p.New), Section: "changes", Status: c.status(), Data: p})
}

func readChangeFilters(compared *changesPage) (*changedSitesPage, figures.ChangedSites) {
	c := compared.choices
	agent := c.agent("agent", usualAgent)
	moves := []option{anyOption}
	for _, move := range report.Moves {
		moves = append(moves, option{move.Name, move.Label})
	}
	p := &changedSitesPage{
		choices: c, Old: compared.Old.Value, New: compared.New.Value,
		AgentName: agent.Name, Agent: c.agentField(agent), Move: c.offer("move", "Change", ungrouped(moves...)),
	}
	filters := c.Address.Without("q", "move")
	sites := figures.ChangedSites{Comparison: compared.comparison, Agent: agent, Filters: filters.query}
	if words := report.DescribeChanges(sites); len(words) > 0 {
		p.Filters = append(p.Filters, activeFilter{strings.Join(words, " · "), c.Address.At(c.Address.path, "old", "new", "pair", "agent", "move", "q", "where")})
	}
	p.Filters = append(p.Filters, c.Conditions()...)
	if p.Move.Value != "" {
		filters, p.Summary = filters.With("move", p.Move.Value), []string{agent.Name + ": " + p.Move.chosen()}
	}
	if search := searchText(c.Address.Get("q")); search != "" {
		filters = filters.With("q", search)
	}
	sites.Filters = filters.query
	return p, sites
}
