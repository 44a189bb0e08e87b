package figures

import (
	"fmt"
	"slices"
	"strings"
)

// marked has a row for each origin, with a column for each headline. A pass over
// it takes a second for a million, so most figures read a grain that merges its rows.
func (s Scope) marked() grain {
	return s.withHeadlines("marked", s.SQL(s.Crawl.Name), "outcome, domain, host, rank, strata, final_url, sha256, template, generators,\n  coalesce((measures -> 'rules')::integer, 0) AS rules")
}

func (s Scope) withHeadlines(name, origins, columns string) grain {
	sql := "SELECT origin, 1 AS origins" + s.weights(", $") + ", " + columns
	for _, h := range s.Headlines() {
		sql += ",\n  " + h.holds + " AS " + h.Name
	}
	sql += "\nFROM selected"
	return selected(origins).then(name, sql, sql)
}

// forEachHeadline writes something for each headline, with its name in place of $.
func (s Scope) forEachHeadline(format, separator string) string {
	var parts []string
	for _, h := range s.Headlines() {
		parts = append(parts, strings.ReplaceAll(format, "$", h.Name))
	}
	return strings.Join(parts, separator)
}

func (s Scope) headlineNames() string { return s.forEachHeadline("$", ", ") }

// rankDigits tells the band of a rank.
const rankDigits = "length((rank - 1)::text)"

// byMarks merges the origins of one band of ranks that have the same outcome, strata, generators and headlines.
func (s Scope) byMarks() grain {
	alike := "outcome, strata, generators, " + s.headlineNames()
	return s.marked().regrouped("by_marks", "SELECT "+alike+",\n       "+s.sums()+", min(rank) AS rank\nFROM marked\nGROUP BY "+rankDigits+", "+alike)
}

// valued has a row for each origin and value that it has for the label of the breakdown.
func (s Scope) valued() grain {
	s.By = s.Breakdown()
	g := s.withHeadlines("valued", s.withValues(), "value, outcome, stances")
	g.queries[1].hint = stored // or the planner would sort every row to merge them
	return g
}

// byOwnStrata reports whether a label's values can be had without the labels
// view. With weights they cannot, since each value has its own heaviest origins,
// nor with a filter that leaves out some of an origin's strata.
func (s Scope) byOwnStrata(label string) bool {
	return label == stratum && !s.strataFromTable && !s.Weighted() &&
		!slices.ContainsFunc(s.Where, func(f Filter) bool { return f.Label == stratum })
}

const eachStratum = " LEFT JOIN unnest(strata) AS v (value) ON true"

// withValues gives the rows of sqlByValue.
func (s Scope) withValues() string {
	if s.byOwnStrata(s.By) {
		return "SELECT * FROM (" + s.SQL(s.Crawl.Name) + ") o" + eachStratum
	}
	return s.sqlByValue(s.Crawl.Name)
}

// byValue merges the origins with the same value, outcome and headlines.
func (s Scope) byValue() grain {
	if s.byOwnStrata(s.Breakdown()) {
		const sql = "SELECT * FROM by_marks" + eachStratum
		return s.byMarks().then("by_value", sql, sql)
	}
	alike := "value, outcome, " + s.headlineNames()
	return s.valued().regrouped("by_value", "SELECT "+alike+",\n       "+s.sums()+"\nFROM valued\nGROUP BY "+alike)
}

// size names the column by which one set of origins is larger than another.
func (s Scope) size() string {
	if s.Weighted() {
		return "weight"
	}
	return "origins"
}

// bySource merges the origins with the same template, generators and headlines.
// Only a domain that gives over a quarter of a headline is kept apart; the others are null.
func (s Scope) bySource() grain {
	several := "count(*) > 1 AND "
	if s.Weighted() {
		several = ""
	}
	large := s.forEachHeadline(fmt.Sprintf("4 * sum(%s) FILTER (WHERE $) > (SELECT sum(%[1]s) FROM by_marks WHERE $)", s.size()), " OR\n    ")
	return s.byMarks().regrouped("by_source", fmt.Sprintf(`SELECT CASE WHEN domain = ANY (ARRAY(
  SELECT domain FROM marked WHERE %s
  GROUP BY domain HAVING %s(
    %s))) THEN domain END AS domain,
  template, generators, %s,
  %s, min(origin) AS origin, max(rules) AS rules
FROM marked
GROUP BY 1, template, generators, %[4]s`, s.forEachHeadline("$", " OR "), several, large, s.headlineNames(), s.sums()))
}

// firsts merges files by their headlines, and by whether each is the first of its final URL and of its template.
func (s Scope) firsts() grain {
	firstOfURL := `row_number() OVER (PARTITION BY coalesce(final_url, origin) COLLATE "C" ORDER BY origin) = 1`
	if s.OnlyBodies() { // and so no redirects
		firstOfURL = "true"
	}
	files := firstOfURL + " AS first_of_url FROM marked" + onlyFiles
	return s.marked().then("firsts", fmt.Sprintf(`SELECT first_of_url, first_of_template, %[1]s,
       sum(origins) AS origins
FROM (SELECT *, (first = min(first) OVER (PARTITION BY template))::integer AS firsts
      FROM (SELECT template, first_of_url, %[1]s,
                   count(*) AS files, min(sha256 || origin) AS first
            FROM (SELECT *, %[2]s) files
            GROUP BY 1, 2, %[1]s) alike) families,
     LATERAL (VALUES (true, firsts), (false, files - firsts)) AS parts (first_of_template, origins)
GROUP BY 1, 2, %[1]s`, s.headlineNames(), files),
		"SELECT *, row_number() OVER (PARTITION BY template ORDER BY sha256, origin) = 1 AS first_of_template, "+files)
}
