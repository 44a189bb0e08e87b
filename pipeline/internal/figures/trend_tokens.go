package figures

import (
	"cmp"
	"slices"

	"github.com/robotscensus/robotscensus/engine"
	"github.com/robotscensus/robotscensus/reports"
)

// SeriesToken is how many origins of a crawl name a token.
type SeriesToken struct {
	Token, Crawl string
	Origins      int64
}

// RisingToken is a token that more and more origins name.
type RisingToken struct {
	engine.Agent
	Known  bool            // the agents table has it
	Shares []reports.Share // of the origins with known stances, in each crawl
	gain   float64
}

// tokensSQL leaves out what fewer than two origins of the last crawl name, and what is too long to be a crawler's token.
func (s Series) tokensSQL() string {
	return s.with(false) + `alike AS MATERIALIZED (
  SELECT crawl, stances, count(*) AS origins FROM counted WHERE jsonb_typeof(stances) = 'object' GROUP BY 1, 2),
named AS (
  SELECT token, crawl, sum(origins) AS origins,
    sum(sum(origins)) FILTER (WHERE crawl = ` + literal(s.Crawls[len(s.Crawls)-1].Name) + `) OVER (PARTITION BY token) AS lately
  FROM (SELECT crawl, origins, jsonb_object_keys(stances) COLLATE "C" AS token FROM alike) tokens
  WHERE token <> '*' AND length(token) <= 200 GROUP BY 1, 2)
SELECT token, crawl, origins FROM named WHERE lately > 1 ORDER BY 1, 2`
}

// rising keeps the tokens whose last share is above their first, and above the mean of those before it, which a token that has faded again is not.
func (t *Trend) rising() (rising []RisingToken) {
	last := len(t.Crawls) - 1
	for rows := t.Tokens.Rows; len(rows) > 0; {
		name := rows[0].Token
		token := RisingToken{Agent: engine.FindAgent(t.Known, name), Shares: make([]reports.Share, len(t.Crawls))}
		for ; len(rows) > 0 && rows[0].Token == name; rows = rows[1:] {
			token.Shares[t.place[rows[0].Crawl]].N = rows[0].Origins
		}
		var fractions []float64
		var sum float64
		for i, size := range t.Sizes.Rows {
			if token.Shares[i].Total = size.Known; size.Known > 0 {
				fractions = append(fractions, float64(token.Shares[i].N)/float64(size.Known))
				sum += fractions[len(fractions)-1]
			}
		}
		lately := fractions[len(fractions)-1]
		// A list that shrinks raises the share of whatever stays.
		if token.gain = lately - fractions[0]; token.gain > 0 && lately*float64(len(fractions)) > sum && token.Shares[last].N > token.Shares[0].N {
			token.Known = slices.ContainsFunc(t.Known, func(a engine.Agent) bool { return a.Token == name })
			rising = append(rising, token)
		}
	}
	slices.SortStableFunc(rising, func(a, b RisingToken) int { return cmp.Compare(b.gain, a.gain) })
	return rising
}
