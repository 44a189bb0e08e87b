package figures

import (
	"fmt"
	"strings"

	"github.com/robotscensus/robotscensus/engine"
)

func stanceTowards(agent engine.Agent) string {
	if agent.Fallback == "" {
		return "stance_of(stances, " + literal(agent.Token) + ")"
	}
	return "stance_of(stances, " + literal(agent.Token) + ", " + literal(agent.Fallback) + ")"
}

const isKnown = "stance <> 'unknown'"

// stanceColumns counts rows that have a stance and a via.
func (s Scope) stanceColumns(first Column) []Column {
	taking := func(stance, heading string) Column {
		return count(stance, heading, "stance = '"+stance+"'").of("known").listedBy("stance=" + stance)
	}
	columns := []Column{
		first, taking("blocked", "Blocked"), total("known", isKnown).listedBy("stance=known"),
		count("by_name", "Of those, by name", "stance = 'blocked' AND via = 'named'").listedBy("stance=blocked&via=named"),
		taking("closed_by_default", "Closed by default"), taking("partial", "Partial"), taking("open", "Open"),
	}
	if !s.OnlyBodies() {
		columns = append(columns, taking("no_file", "No file"))
	}
	return append(columns, count("unknown", "Unknown", "stance = 'unknown'").listedBy("stance=unknown"),
		Column{Name: "bounds", Heading: "Bounds on blocked", Kind: Bounds, Of: "blocked"})
}

// Coverage has one row, which divides the origins by whether their stances are known.
func (s Scope) Coverage() Figure {
	return s.figure("coverage", s.byStances(),
		count("known", "Stance known", `stances <> '"unknown"'`).of("asked"), total("asked", ""),
		count("files", "Files", "outcome = 'file'").of("asked"),
		count("stray", "Stray texts", `outcome = 'file' AND stances = '"unknown"'`),
		count("no_file", "No file", `stances = '"no_file"'`),
		count("unknown", "Unknown", `stances = '"unknown"'`))
}

// Compared are the crawlers asked about, then Googlebot, and the wildcard for any crawler that no file names.
func (s Scope) Compared() []engine.Agent {
	return withAgent(withAgent(s.Asked, engine.FindAgent(s.Known, "Googlebot")), engine.Agent{Token: "*", Name: "*"})
}

// crawlers is a table of the token and fallback of each crawler that is known, or is among the others.
func (s Scope) crawlers(others []engine.Agent) string {
	var unknown strings.Builder
	for _, agent := range others {
		if agent.Purpose == "" {
			unknown.WriteString(" UNION ALL SELECT " + literal(agent.Token) + ", NULL")
		}
	}
	return "(SELECT token, fallback FROM " + s.agentsTable() + unknown.String() + ") crawlers"
}

// byCrawler has a row for each token, stance and via, for the crawlers that are known or compared.
func (s Scope) byCrawler() grain {
	from := "\nFROM by_stances, " + s.crawlers(s.Compared()) + ", stance_of(stances, token, fallback)"
	return s.byStances().then("by_crawler",
		"SELECT token, stance, via, "+s.sums()+from+"\nGROUP BY 1, 2, 3", "SELECT *"+from)
}

// AskedStances counts the stances towards the crawlers of Compared.
func (s Scope) AskedStances() Figure {
	f := s.figure("asked-stances", s.byCrawler(), s.stanceColumns(key("token", "Crawler", "token"))...)
	var tokens []string
	for _, agent := range s.Compared() {
		tokens = append(tokens, agent.Token)
	}
	f.from, f.orderBy = "by_crawler JOIN unnest(ARRAY["+literals(tokens)+"]) WITH ORDINALITY AS asked (token, place) USING (token)", "min(place)"
	return f
}

// AIStances counts the stances towards each known AI crawler that some file addresses.
func (s Scope) AIStances() Figure { return s.knownStances("ai-stances", "ai") }

// OtherStances is AIStances for the other known crawlers.
func (s Scope) OtherStances() Figure { return s.knownStances("other-stances", "NOT ai") }

func (s Scope) knownStances(name, which string) Figure {
	f := s.figure(name, s.byCrawler(), s.stanceColumns(key("token", "Crawler", "token"))...)
	f.from, f.where = "by_crawler JOIN "+s.agentsTable()+" USING (token)", which
	f.having, f.orderBy = "bool_or(via IN ('named', 'fallback'))", s.largest("blocked")+", token"
	return f
}

// Pairs sets each training crawler against its operator's main search crawler, taken to be the one with the shortest token.
func (s Scope) Pairs() Figure {
	search := func(name, heading, condition string) Column {
		return count(name, heading, condition).of("training_blocked")
	}
	f := s.figure("pairs", s.byStances(), key("training", "Training crawler", "training.token"), key("search", "Search crawler", "search.token"),
		count("training_blocked", "Block training by name", ""),
		search("named_blocked", "Name search, and block it", "s.via = 'named' AND s.stance = 'blocked'"),
		search("named_let_in", "Name search, and let it in", "s.via = 'named' AND s.stance <> 'blocked'"),
		search("unnamed_blocked", "Do not name search; it is blocked", "s.via <> 'named' AND s.stance = 'blocked'"),
		search("unnamed_let_in", "Do not name search; it is let in", "s.via <> 'named' AND s.stance <> 'blocked'"))
	f.from = `by_stances, ` + s.agentsTable() + ` training
JOIN (SELECT DISTINCT ON (operator) * FROM ` + s.agentsTable() + ` WHERE purpose = 'search' AND NOT retired AND operator <> ''
      ORDER BY operator, length(token), token) search USING (operator),
stance_of(stances, training.token, training.fallback) t, stance_of(stances, search.token, search.fallback) s`
	f.where = "training.purpose = 'training' AND NOT training.retired AND t.via = 'named' AND t.stance = 'blocked' AND s.stance <> 'unknown'"
	f.orderBy = s.largest("training_blocked") + ", 1"
	return f
}

// TokensShown is how many rows Tokens has at most.
const TokensShown = 25

// Tokens lists the tokens that most files name, known or not.
func (s Scope) Tokens() Figure {
	f := s.figure("tokens", s.byStances(), key("token", "Token", `token COLLATE "C"`),
		count("naming", "Files that name it", "").of("files"), wholeTotal("files", "outcome = 'file'"),
		count("blocking", "Of those, blocking it", "stances ->> token = 'blocked'").of("naming"))
	f.from = "by_stances, jsonb_object_keys(CASE jsonb_typeof(stances) WHEN 'object' THEN stances END) AS token"
	if s.NoExamples {
		f.where = "token IN (SELECT token FROM " + s.agentsTable() + " UNION SELECT '*')"
	}
	f.orderBy, f.limit = s.largest("naming")+", 1", TokensShown
	return f
}

// StanceRows is the SQL of stances.csv: the origins and the weight of each value
// of By, crawler and stance that has any. The crawlers are the known ones and those asked about.
func (s Scope) StanceRows() string {
	return fmt.Sprintf(`WITH alike AS MATERIALIZED (SELECT value, stances, count(*) AS origins, sum(weight) AS weight FROM (%s) selected GROUP BY 1, 2)
SELECT %s COLLATE "C" AS value, token COLLATE "C" AS agent, stance, sum(origins) AS origins, sum(weight)::float8 AS weight
FROM alike, %s, stance_of(stances, token, fallback)
GROUP BY 1, 2, 3 ORDER BY 1, 2, 3`, s.withValues(), s.aliasSQL("value"), s.crawlers(s.Asked))
}
