package figures

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Headline is a fact of an origin that is counted in every cut of a crawl.
type Headline struct {
	Name  string
	Label string // of the origins that it holds of
	// holds is true or false of a row of the view origins, or null if the origin is not among those in question.
	holds string
}

// The names of the headlines.
const (
	BlocksAgent    = "blocks_agent"
	ClosedToAgent  = "closed_to_agent"
	BlocksTraining = "blocks_training"
	HasDeadRule    = "dead_rule"
	AllowsAllDead  = "allows_all_dead"
	HasDefect      = "defect"
	HasRawRule     = "raw_rule"
	DoublesEscape  = "doubled_escape"
)

// Headlines lists them.
func (s Scope) Headlines() []Headline {
	agent := s.Asked[0]
	takes := func(stance string) string {
		return fmt.Sprintf("(SELECT nullif(stance, 'unknown') = '%s' FROM %s)", stance, stanceTowards(agent))
	}
	return []Headline{
		{BlocksAgent, "Block " + agent.Name, takes("blocked")},
		{ClosedToAgent, "Are closed by default to " + agent.Name, takes("closed_by_default")},
		{BlocksTraining, "Block an AI training crawler by name", `CASE WHEN NOT stances @? '$.** ? (@ == "blocked" || @ == "unknown")' THEN false
       WHEN stances ?| ARRAY(SELECT token FROM ` + s.agentsTable() + ` WHERE purpose = 'training')
        AND stances @> ANY (ARRAY(SELECT jsonb_build_object(token, 'blocked') FROM ` + s.agentsTable() + ` WHERE purpose = 'training')) THEN true
       WHEN NOT stances @? '$.** ? (@ == "unknown")' THEN false END`},
		{HasDeadRule, "Have a rule that changes no verdict", "measures ?| ARRAY['allow_dead', 'disallow_dead']"},
		{AllowsAllDead, "Have Allow rules that are all dead", "CASE WHEN measures ? 'allow_files' THEN measures ? 'allow_all_dead_files' END"},
		{HasDefect, "Have a syntax fault or a likely mistake", `CASE WHEN outcome = 'file' THEN findings @? '$.* ? (@ == "syntax" || @ == "likely_mistake")' END`},
		{HasRawRule, "Have a raw non-ASCII character in a rule", "measures ? 'non_ascii_rule_files'"},
		{DoublesEscape, "Have escapes, and write one in two ways", "CASE WHEN measures ? 'escape_files' THEN measures ? 'doubled_files' END"},
	}
}

// Headline finds one by its name.
func (s Scope) Headline(name string) Headline {
	for _, h := range s.Headlines() {
		if h.Name == name {
			return h
		}
	}
	return Headline{}
}

// eachHeadline turns the columns of a marked origin into rows.
func (s Scope) eachHeadline() string {
	var rows [][]string
	for i, h := range s.Headlines() {
		rows = append(rows, []string{strconv.Itoa(i + 1), literal(h.Name), h.Name})
	}
	return "LATERAL " + values(rows, "h (place, figure, holds)")
}

// headlineShare is the columns that count a headline.
func (s Scope) headlineShare(name string) []Column {
	return []Column{count(name, s.Headline(name).Label, name).of(name + "_of"), total(name+"_of", name+" IS NOT NULL")}
}

// HeadlineCounts has one row, with a share for each headline.
func (s Scope) HeadlineCounts() Figure {
	f := s.figure("headlines", s.byMarks())
	for _, h := range s.Headlines() {
		f.Columns = append(f.Columns, s.headlineShare(h.Name)...)
	}
	return f
}

// Weights has one row, with the origins that weigh anything. It needs a Weight.
func (s Scope) Weights() Figure {
	return s.figure("weights", s.marked(), count("weighed", "With a weight", "weight > 0").of("asked"), total("asked", ""),
		count("weightless", "Without a weight", "weight = 0").of("asked"))
}

// CountedOnce counts each headline over files, over final URLs and over
// templates. The first origin stands for all that share one.
func (s Scope) CountedOnce() Figure {
	f := s.figure("counted-once", s.firsts(), key("figure", "Files that", "figure"),
		count("files", "Every file", "holds").of("of_files"), total("of_files", ""),
		count("urls", "Once for each final URL", "holds AND first_of_url").of("of_urls"), total("of_urls", "first_of_url"),
		count("templates", "Once for each template", "holds AND first_of_template").of("of_templates"), total("of_templates", "first_of_template"))
	if s.OnlyBodies() { // and so no redirects
		f.Columns = slices.Delete(f.Columns, 3, 5)
	}
	f.from, f.where, f.having, f.orderBy = "firsts, "+s.eachHeadline(), "holds IS NOT NULL", "bool_or(holds)", "min(place)"
	// The weight of the one origin that stands for many would mean nothing.
	f.Weighted = false
	return f
}

// Concentration lists each template, generator and registrable domain that
// gives more than a quarter of a headline, and the headline without it.
func (s Scope) Concentration() Figure {
	several, shown := " AND origins > 1", "source"
	if s.Weighted() {
		several = " AND (origins > 1 OR kind = 'domain')" // one heavy origin can be the whole story
	}
	if s.NoExamples {
		shown = "CASE kind WHEN 'domain' THEN 'no. ' || row_number() OVER (PARTITION BY figure, kind ORDER BY size DESC, source) ELSE source END"
	}
	f := s.figure("concentration", s.bySource(), key("figure", "Figure", "figure"), key("kind", "Kind", "kind"), key("source", "Source", "shown"),
		value("marks", "Bears the marks of", "max(generators[1]) FILTER (WHERE kind = 'template' AND inside)"),
		value("rules", "Rules", "max(rules) FILTER (WHERE kind = 'template' AND inside)"),
		count("given", "Its part", "holds AND inside").of("whole"), count("whole", "Of the figure", "holds"),
		count("rest", "The figure without it", "holds AND NOT inside").of("of_rest"), total("of_rest", "NOT inside"))
	if !s.NoExamples {
		f.Columns = append(f.Columns, value("example", "Example", "min(origin) FILTER (WHERE holds AND inside)"))
	}
	f.with = []query{{name: "sources", sql: fmt.Sprintf(`SELECT place, figure, kind, source, %s AS shown
FROM (SELECT place, figure, kind, source, sum(origins) AS origins, %s AS size,
             sum(%[2]s) FILTER (WHERE kind = 'domain') OVER (PARTITION BY figure) AS whole
      FROM by_source, %s,
           LATERAL (SELECT 'template', template UNION ALL SELECT 'domain', domain
                    UNION ALL SELECT 'generator', unnest(generators)) AS s (kind, source)
      WHERE holds GROUP BY 1, 2, 3, 4) parts
WHERE source IS NOT NULL AND 4 * size > whole%s`, shown, "sum("+s.size()+")", strings.ReplaceAll(s.eachHeadline(), "\n", "\n          "), several)}}
	var cases strings.Builder
	for _, h := range s.Headlines() {
		fmt.Fprintf(&cases, "\n    WHEN '%s' THEN %[1]s", h.Name)
	}
	f.from = "by_source, sources, LATERAL (SELECT CASE figure" + cases.String() + ` END AS holds,
  CASE kind WHEN 'template' THEN source = template WHEN 'domain' THEN source = domain ELSE source = ANY (generators) END IS TRUE AS inside) h`
	f.where, f.orderBy = "holds IS NOT NULL", "min(place), "+s.largest("given")+", 2, 3"
	return f
}
