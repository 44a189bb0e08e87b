package pipeline_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/robotscensus/robotscensus/pipeline"
	"github.com/robotscensus/robotscensus/pipeline/internal/figures"
	"github.com/robotscensus/robotscensus/pipeline/internal/measure"
	"github.com/robotscensus/robotscensus/pipeline/internal/pgtest"
	"github.com/robotscensus/robotscensus/pipeline/internal/store"
)

// sampleFigures counts every figure of the sample web.
func sampleFigures(t *testing.T, selection figures.Selection) (*fixture, figures.Scope, figures.Tables) {
	f := newFixture(t)
	_, err := f.Replay(t.Context(), "", pipeline.CrawlOptions{})
	f.check(err)
	_, err = f.Analyze(t.Context(), "")
	f.check(err)
	database, err := store.Open(t.Context(), f.url)
	f.check(err)
	defer database.Close()
	snapshot, err := database.Snapshot(t.Context())
	f.check(err)
	defer snapshot.Close()
	crawl, err := snapshot.Crawl(t.Context(), "sample")
	f.check(err)
	scope, err := figures.NewScope(t.Context(), snapshot, crawl, selection, nil)
	f.check(err)
	tables, err := figures.Read(t.Context(), snapshot, scope.All())
	f.check(err)
	return f, scope, tables
}

func TestEachCountIsThatOfTheOriginsBehindIt(t *testing.T) {
	t.Parallel()
	f, _, tables := sampleFigures(t, figures.Selection{By: "stratum"})
	checked := 0
	for _, table := range tables {
		for _, row := range table.Rows[:min(len(table.Rows), 1)] {
			var keys, queries, counts []string
			for _, c := range table.Columns {
				if c.Kind == figures.Key {
					keys = append(keys, row.Text(c.Name))
				}
			}
			for _, c := range table.Columns {
				if c.Kind == figures.Origins {
					queries, counts = append(queries, "(SELECT count(*) FROM ("+table.Behind(c, keys...)+") behind)"), append(counts, fmt.Sprint(row.N(c.Name)))
				}
			}
			if checked += len(queries); len(queries) > 0 {
				f.want("SELECT "+strings.Join(queries, ", "), strings.Join(counts, "|"))
			}
		}
	}
	if checked < 100 {
		t.Errorf("only %d counts were checked", checked)
	}
}

// The totals that analyze stores are counted origin by origin, by other SQL.
func TestFiguresEqualTheStoredMeasures(t *testing.T) {
	t.Parallel()
	f, scope, tables := sampleFigures(t, figures.Selection{})
	stored := map[string]string{}
	for line := range strings.Lines(pgtest.Rows(t, f.url, "SELECT measure, n FROM measures WHERE stratum = 'all' AND n > 0")) {
		id, n, _ := strings.Cut(strings.TrimSpace(line), "|")
		stored[id] = n
	}
	want := func(id string, n int64) {
		if stored[id] != fmt.Sprint(n) && (n != 0 || stored[id] != "") {
			t.Errorf("%s is %d, but %q is stored", id, n, stored[id])
		}
	}
	for _, row := range tables[scope.EveryMeasure().Name].Rows {
		want(row.Text("measure"), row.N("n"))
		want(measure.ByID(row.Text("measure")).Of, row.N("total"))
	}
	for _, row := range tables[scope.AIStances().Name].Rows {
		for _, stance := range []string{"blocked", "closed_by_default", "partial", "open", "no_file", "unknown"} {
			want("stance:"+row.Text("token")+":"+stance, row.N(stance))
		}
	}
	for _, row := range tables[scope.Outcomes().Name].Rows {
		want("outcome:"+row.Text("outcome"), row.N("n"))
	}
	f.want(`SELECT count(DISTINCT origin) FROM findings JOIN files USING (crawl, origin) WHERE class IN ('syntax', 'likely_mistake')`,
		fmt.Sprint(tables[scope.HeadlineCounts().Name].Rows[0].N(figures.HasDefect)))
	rules := tables[scope.Measures(figures.SpellingRules).Name].Row("rules")
	f.want(`SELECT count(*), percentile_cont(0.5) WITHIN GROUP (ORDER BY rules), (SELECT sum(rules) FROM (SELECT rules FROM files ORDER BY 1 DESC LIMIT 10) l) FROM files WHERE rules > 0`,
		rules.Text("files")+"|"+rules.Text("median")+"|"+rules.Text("in_ten_largest"))
}
