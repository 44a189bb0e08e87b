package figures

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/robotscensus/robotscensus/engine"
	"github.com/robotscensus/robotscensus/pipeline/internal/measure"
	"github.com/robotscensus/robotscensus/reports"
)

// The measures that every trend charts, in sets that share a scale.
var (
	TrendDeadRules = []string{"allow_dead", "disallow_dead"}
	TrendSpelling  = []string{"escape_files", "non_ascii_rule_files", "bom_files"}
)

// SeriesMeasure is a measure in one crawl.
type SeriesMeasure struct {
	Crawl, Measure string
	N              int64
	Weight         float64
}

// Declaration describes a measure, those of the open-ended families too.
func (s Series) Declaration(id string) (_ engine.Measure, ok bool) {
	if i := slices.IndexFunc(measure.Declared(), func(m engine.Measure) bool { return m.ID == id }); i >= 0 {
		return measure.Declared()[i], true
	}
	switch parts := strings.Split(id, ":"); {
	case len(parts) == 2 && parts[0] == "status":
		return engine.Measure{ID: id, Label: "Answered with status " + parts[1], Unit: "origins", Of: measure.Asked},
			len(parts[1]) == 3 && strings.Trim(parts[1], "0123456789") == ""
	case len(parts) == 3 && parts[0] == "stance":
		return engine.Measure{ID: id, Label: id, Unit: "origins", Of: measure.Asked},
			slices.Contains(TokensOf(s.Known), parts[1]) && slices.Contains(engine.Stances(), engine.Stance(parts[2]))
	case len(parts) == 4 && parts[0] == "access":
		return engine.Measure{ID: id, Label: id, Unit: "files", Of: measure.Parsed}, slices.Contains(TokensOf(s.Known), parts[1]) &&
			slices.Contains([]string{"blocked", "partial", "open"}, parts[2]) && slices.Contains([]string{"named", "wildcard", "none"}, parts[3])
	}
	return engine.Measure{}, false
}

// usesTotals reports whether the stored totals of the measures view are those of the selected origins.
func (s Series) usesTotals() bool { return !s.Panel && !s.Weighted() && len(s.Where) == 0 }

// CheckMeasures shows a mistake before any crawl is analyzed.
func (s Series) CheckMeasures() error {
	for _, id := range s.Measures {
		if _, ok := s.Declaration(id); !ok {
			return fmt.Errorf("%q is no measure: `report sql 'SELECT DISTINCT measure FROM measures'` lists them", id)
		}
		if !s.usesTotals() && !slices.ContainsFunc(engine.Measures(), func(m engine.Measure) bool { return m.ID == id }) {
			return fmt.Errorf("the measure %q is totalled only for whole crawls and strata: leave out --where, --weight and --panel, or use --stratum", id)
		}
	}
	return nil
}

func (s Series) measuresSQL() string {
	var ids []string
	for _, id := range slices.Concat(TrendDeadRules, TrendSpelling, s.Measures) {
		declared, _ := s.Declaration(id)
		ids = append(ids, id, declared.Of)
	}
	slices.Sort(ids)
	wanted := literals(slices.Compact(ids))
	if s.usesTotals() {
		return fmt.Sprintf("SELECT crawl, measure, n, n AS weight FROM measures\nWHERE crawl IN (%s) AND %s\n  AND measure IN (%s)\nORDER BY 2, 1",
			literals(s.Names()), inAnyCase("stratum", cmp.Or(s.Stratum, "all")), wanted)
	}
	return s.with(false) + `added AS (
  SELECT crawl, measure, weight, CASE measure WHEN 'parsed' THEN 1 ELSE (measures ->> measure)::bigint END AS n
  FROM counted, unnest(ARRAY[` + wanted + `]) AS measure WHERE outcome = 'file')
SELECT crawl, measure, sum(n) AS n, sum(n * weight) AS weight FROM added WHERE n > 0 GROUP BY 1, 2 ORDER BY 2, 1`
}

// Measure gives a charted measure in each crawl, as a share of its total.
func (t *Trend) Measure(id string) []reports.WeightedShare {
	declared, _ := t.Declaration(id)
	shares := make([]reports.WeightedShare, len(t.Crawls))
	for _, row := range t.Counts.Rows {
		share := &shares[t.place[row.Crawl]]
		if share.Weighted = t.Weighted(); row.Measure == id {
			share.N, share.Weight = row.N, row.Weight
		}
		if row.Measure == declared.Of {
			share.Total, share.TotalWeight = row.N, row.Weight
		}
	}
	return shares
}
