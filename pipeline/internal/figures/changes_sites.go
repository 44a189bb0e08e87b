package figures

import (
	"cmp"
	"fmt"
	"net/url"
	"strings"

	"github.com/robotscensus/robotscensus/engine"
)

// ChangedSites is the pairs of a comparison that pass some filters.
type ChangedSites struct {
	Comparison
	Agent engine.Agent // the crawler whose stances are shown and filtered by
	// Filters are as in a Link of the report on changes. Check must have passed them.
	Filters url.Values
}

// ChangedRow is a row of a list of ChangedSites. Nil is a side that has no origin.
type ChangedRow struct {
	Origin, Host           string
	OldOrigin              *string
	OldOutcome, NewOutcome *string
	Agent                  string
	OldStance, OldVia      *string
	NewStance, NewVia      *string
}

const (
	knownTwice = "'unknown' NOT IN (old_stance, new_stance)"
	began      = "old_stance NOT IN ('blocked', 'unknown') AND new_stance = 'blocked'"
	usable     = "old_outcome IN ('file', 'missing') AND new_outcome IN ('file', 'missing')"
)

// pairConditions has the filters with a fixed set of values. They select what CrawlerChange and the report's groups of pairs count.
var pairConditions = map[string]map[string]string{
	"move": {
		"known":          knownTwice,
		"blocked_before": "old_stance = 'blocked' AND " + knownTwice,
		"blocked_now":    "new_stance = 'blocked' AND " + knownTwice,
		"began":          began,
		"began_by_name":  began + " AND new_via = 'named'",
		"stopped":        "old_stance = 'blocked' AND new_stance NOT IN ('blocked', 'unknown')",
		"narrowed":       narrower("new_stance", "old_stance"),
		"widened":        narrower("old_stance", "new_stance"),
	},
	"group": {
		"compared":    "state = 'compared'",
		"edited":      "state = 'compared' AND old_sha256 <> new_sha256",
		"gained_file": "state = 'gained_file' AND " + usable,
		"lost_file":   "state = 'lost_file' AND " + usable,
		"no_file":     "state = 'no_file' AND " + usable,
		"unusable":    "state IN ('gained_file', 'lost_file', 'no_file') AND NOT (" + usable + ")",
		"stray":       usable + " AND 'unknown' IN (old_stance, new_stance)",
		"pending":     "state = 'pending'", "left": "state = 'left'", "joined": "state = 'joined'", "set_aside": "state = 'set_aside'",
	},
	"side": {"old": "old_outcome IS NOT NULL", "new": "new_outcome IS NOT NULL"},
	"for":  {"wildcard": "", "named": ""},
}

func narrower(a, b string) string {
	return fmt.Sprintf("(%s = 'partial' AND %s IN ('open', 'no_file') OR %[1]s = 'closed_by_default' AND %[2]s IN ('open', 'no_file', 'partial'))", a, b)
}

// ChangeFilters names the filters of ChangedSites.
func ChangeFilters() []string {
	return strings.Fields("q move group side of came went meaning kind edit closed opened for old_stance new_stance old_outcome new_outcome")
}

// Check names a filter that has a value which it cannot have, if there is one.
func (s ChangedSites) Check() (filter string) {
	for name, conditions := range pairConditions {
		if _, known := conditions[s.Filters.Get(name)]; !known && s.Filters.Has(name) {
			return name
		}
	}
	if s.Filters.Has("of") && s.By == "" {
		return "of"
	}
	return ""
}

// NeedsProofs reports whether the filters are about what the edits did.
func (s ChangedSites) NeedsProofs() bool { return s.edits() != "" }

// SQL gives a ChangedRow for each pair, in order.
func (s ChangedSites) SQL() string {
	return s.with() + "SELECT origin, host, old_origin, old_outcome, new_outcome, " + literal(s.Agent.Token) + " AS agent, old_stance, old_via, new_stance, new_via\n" +
		"FROM compared" + s.where() + "\nORDER BY origin COLLATE \"C\", state, old_origin"
}

// CountSQL gives the number of rows of SQL.
func (s ChangedSites) CountSQL() string {
	return s.with() + "SELECT count(*) FROM compared" + s.where()
}

func (s ChangedSites) with() string {
	pairs := s.rowsOf("pairs")
	for _, subset := range s.subsets() {
		pairs = hashJoin("c.*", "(SELECT * FROM "+pairs+" WHERE state <> 'set_aside')", subset, "s.origin = c.origin")
	}
	fallback := cmp.Or(map[string]string{"": "NULL"}[s.Agent.Fallback], literal(s.Agent.Fallback))
	return withClause([]query{{name: "compared", sql: fmt.Sprintf(`SELECT p.*, o.stance AS old_stance, o.via AS old_via, n.stance AS new_stance, n.via AS new_via
FROM (SELECT * FROM %s) p
LEFT JOIN origins before ON before.crawl = %s AND before.origin = p.old_origin
LEFT JOIN origins now ON now.crawl = %s AND now.origin = p.new_origin,
stance_of(before.stances, %s, %s) o, stance_of(now.stances, %[4]s, %[5]s) n`, pairs, literal(s.Old), literal(s.New), literal(s.Agent.Token), fallback)}})
}

// subsets gives queries that each pass some origins, once.
func (s ChangedSites) subsets() (queries []string) {
	if s.Filters.Has("of") {
		queries = append(queries, "SELECT origin FROM ("+s.sqlByValue(s.New)+") v WHERE "+inAnyCase("coalesce(value, '')", s.Filters.Get("of")))
	}
	for _, change := range []string{"came", "went"} {
		if s.Filters.Has(change) {
			queries = append(queries, fmt.Sprintf("SELECT origin FROM %s WHERE change = '%s' AND code = %s", s.call("finding_changes"), change, literal(s.Filters.Get(change))))
		}
	}
	if edits := s.edits(); edits != "" {
		queries = append(queries, "SELECT origin FROM "+s.call("file_changes")+" WHERE "+edits)
	}
	return queries
}

func (s ChangedSites) edits() string {
	conditions := s.equal("meaning", "kind", "edit")
	for _, direction := range []string{"closed", "opened"} {
		if s.Filters.Has(direction) {
			wanted := map[string]string{"": "IS NOT NULL", "wildcard": "IS TRUE", "named": "IS FALSE"}[s.Filters.Get("for")]
			conditions = append(conditions, fmt.Sprintf("(SELECT bool_or(token = '*') FROM edit_rules(edit) WHERE direction = '%s' AND pattern = %s) %s",
				direction, literal(s.Filters.Get(direction)), wanted))
		}
	}
	return strings.Join(conditions, " AND ")
}

// equal gives a condition for each of these columns that is a filter too.
func (s ChangedSites) equal(columns ...string) (conditions []string) {
	for _, column := range columns {
		if s.Filters.Has(column) {
			conditions = append(conditions, column+" = "+literal(s.Filters.Get(column)))
		}
	}
	return conditions
}

func (s ChangedSites) where() string {
	conditions := s.equal("old_stance", "new_stance", "old_outcome", "new_outcome")
	for _, name := range []string{"move", "group", "side"} {
		if s.Filters.Has(name) {
			conditions = append(conditions, pairConditions[name][s.Filters.Get(name)])
		}
	}
	if s.Filters.Has("q") {
		conditions = append(conditions, "origin LIKE "+literal(containing(s.Filters.Get("q"))))
	}
	return clause("\nWHERE ", strings.Join(conditions, "\n  AND "))
}
