package query

import "github.com/robotscensus/robotscensus/internal/store"

// EachMeasure joins a profile to the id of each measure that its origins add to, and the n that each of them adds.
const EachMeasure = ", unnest(measures, amounts) AS m (id, n)"

// Totals gives the figures behind the view measures, for each stratum of a crawl and for all.
func Totals(crawl store.Crawl) store.Totals {
	source := Selection{}.source(crawl.Name).withOwnAgents(crawl.OwnAgents).Select("in_strata", "SELECT *, unnest(strata || 'all'::text) AS stratum FROM selected").Profiles("stratum")
	stratum, n := Key("stratum", "", "stratum"), Origins("n", "")
	measures := Figure{Source: source, Join: EachMeasure, Columns: []Column{stratum, Key("measure", "", "id"), n.Adding("n::bigint")}}
	// The token * counts every file. One too long for the agents table is left out: it could overflow the index.
	tokens := Figure{
		Source:  source.Only("of_files", "outcome = 'file'").Merge("by_classes", "", "stratum, classes"),
		Join:    `, coalesce(classes ->> '*', 'none') AS wildcard_class, jsonb_each_text('{"*": "none"}' || classes) AS named (token, class)`,
		Where:   "length(token) <= 200",
		Columns: []Column{stratum, Key("token", "", "token"), Key("class", "", "class"), Key("wildcard_class", "", "wildcard_class"), n},
	}
	stances := Figure{
		Source: source.Merge("by_stances", "", "stratum, stances"), Join: ", agents, stance_of(stances, token, fallback)",
		Columns: []Column{stratum, Key("token", "", "token"), Key("fallback", "", "fallback"), Key("stance", "", "stance"), n},
	}
	return store.Totals{Measures: measures.SQL(), Tokens: tokens.SQL(), Stances: stances.SQL()}
}
