package figures

import (
	"cmp"
	"strings"

	"github.com/robotscensus/robotscensus/engine"
	"github.com/robotscensus/robotscensus/pipeline/internal/store"
)

// Sites is the origins of a crawl that pass some filters. An empty filter passes all.
type Sites struct {
	Crawl store.Crawl
	// Unanalyzed leaves out all that an analysis gives, since the crawl has none or an old one.
	Unanalyzed bool
	Where      []Filter
	Behind     *Counted // its figure has the Where

	Agent  engine.Agent // the crawler whose stance is shown, or AnyTraining
	Stance string       // a stance, or known
	Via    string       // a via, or unnamed for any but named

	Search, Finding, Generator, Outcome string

	Order string // one of siteOrders; the default is by origin
}

// SiteRow is a row of a list of Sites. Nil is what does not apply, or is not known.
type SiteRow struct {
	Origin, Host string
	Rank         *int64
	Outcome      string
	Status       *int64
	Agent        string
	Stance, Via  *string
	Rules, Bytes *int64
	Generators   []string
}

// siteOrders gives the orders of a list, by name.
var siteOrders = map[string]string{
	"":      "origin",
	"rank":  "rank, origin",
	"rules": "rules DESC NULLS LAST, origin",
	"bytes": "bytes DESC NULLS LAST, origin",
}

// SQL gives a SiteRow for each origin, in order.
func (s Sites) SQL() string {
	return s.with() + "SELECT origin, host, rank, outcome, status, " + literal(s.Agent.Token) + ` AS agent, stance, via,
       CASE WHEN measures IS NOT NULL THEN coalesce((measures ->> 'rules')::bigint, 0) END AS rules,
       CASE outcome WHEN 'file' THEN bytes END AS bytes, generators` + s.from(true) + "\nORDER BY " + siteOrders[s.Order]
}

// CountSQL gives the number of rows of SQL.
func (s Sites) CountSQL() string {
	return s.with() + "SELECT count(*)" + s.from(s.Stance != "" || s.Via != "")
}

func (s Sites) with() string {
	if !s.Unanalyzed {
		return ""
	}
	return withClause([]query{{name: "origins", sql: "SELECT *, NULL::jsonb AS stances, NULL::jsonb AS measures, NULL::text[] AS generators FROM fetches"}})
}

func (s Sites) from(withStance bool) string {
	selection, conditions := Selection{Where: s.Where}, s.conditions()
	if s.Behind != nil {
		selection.Where = nil
		conditions = append(conditions, "origin IN (\n  "+indented(s.Behind.Figure.Behind(s.Behind.Column, s.Behind.Keys...))+")")
	}
	from := "\nFROM (" + indented(selection.SQL(s.Crawl.Name)) + ") listed"
	if withStance && s.Agent == AnyTraining {
		from += "\nLEFT JOIN LATERAL (" + strictestTraining(agentsOf(s.Crawl.OwnAgents, s.Crawl.Name), "") + ") taken ON true"
	} else if withStance {
		from += ", " + stanceTowards(s.Agent)
	}
	return from + clause("\nWHERE ", strings.Join(conditions, "\n  AND "))
}

func (s Sites) conditions() (conditions []string) {
	stance := cmp.Or(map[string]string{"known": isKnown}[s.Stance], "stance = %s")
	via := cmp.Or(map[string]string{"unnamed": "via <> 'named'"}[s.Via], "via = %s")
	for _, filter := range [][2]string{
		{containing(s.Search), "origin LIKE %s"}, {s.Stance, stance}, {s.Via, via},
		{s.Outcome, "outcome = %s"}, {s.Finding, "findings ? %s"}, {s.Generator, "%s = ANY (generators)"},
	} {
		if filter[0] != "" {
			conditions = append(conditions, strings.Replace(filter[1], "%s", literal(filter[0]), 1))
		}
	}
	return conditions
}

func indented(sql string) string { return strings.ReplaceAll(sql, "\n", "\n  ") }

// containing gives the pattern of LIKE for a text, or nothing for none.
func containing(text string) string {
	if text == "" {
		return ""
	}
	return "%" + strings.NewReplacer(`\`, `\\`, "%", `\%`, "_", `\_`).Replace(text) + "%"
}
