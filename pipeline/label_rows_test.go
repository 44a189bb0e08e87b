package pipeline_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/robotscensus/robotscensus/internal/pgtest"
	"github.com/robotscensus/robotscensus/pipeline"
	"github.com/robotscensus/robotscensus/seeds"
)

func (f *fixture) addLabels(name, table string) {
	f.t.Helper()
	_, err := f.AddLabels(f.t.Context(), f.file(name, table), pipeline.LabelOptions{})
	f.check(err)
}

// rowsWith gives the lines of a file that hold a text, joined by spaces.
func rowsWith(file, text string) string {
	var rows []string
	for line := range strings.Lines(file) {
		if strings.Contains(line, text) {
			rows = append(rows, strings.TrimSpace(strings.Replace(line, text, " ", 1)))
		}
	}
	return strings.Join(rows, "; ")
}

// In yearlyLabels, a.example blocks GPTBot in the crawl "new", and b.example does not.
func yearlyLabels(t *testing.T) *fixture {
	f := newFixture(t)
	f.snapshot("old", "2025-01-01", map[string]string{"a.example": opensAll, "b.example": opensAll})
	f.snapshot("new", "2025-02-01", map[string]string{"a.example": blocksGPTBot, "b.example": opensAll})
	f.addLabels("years.csv", `host,year,sector,visits
a.example,2024,Éco,1
a.example,2025,shops,2
a.example,2025,éco,4
a.example,2025,ÉCO,4
a.example,,shops,8
b.example,2024,shops,16
b.example,2025,Éco,32
`)
	f.addLabels("countries.csv", "host,country\na.example,FR\na.example,BE\nb.example,FR\n")
	return f
}

func TestAConditionSelectsRows(t *testing.T) {
	t.Parallel()
	f := yearlyLabels(t)
	for _, c := range []struct {
		name, by, weight, where string
		want                    string // value, stance, origins and weight
	}{
		{"one year", "", "visits", "year=2025", "all blocked,1,6; all open,1,32"},
		{"two conditions hold in one row", "", "visits", "year=2024 sector=SHOPS", "all open,1,16"},
		{"each value has its own weight", "year", "visits", "", "2024 blocked,1,1; 2024 open,1,16; 2025 blocked,1,6; 2025 open,1,32; blocked,1,8"},
		{"values of the selected rows", "sector", "", "year=2024", "shops open,1,1; Éco blocked,1,1"},
		{"values from another table", "country", "visits", "sector=éCO", "BE blocked,1,5; FR blocked,1,5; FR open,1,32"},
		{"a condition on another table", "sector", "visits", "country=be", "shops blocked,1,10; Éco blocked,1,5"},
	} {
		selection := pipeline.Selection{By: c.by, Weight: c.weight, Where: strings.Fields(c.where)}
		files := f.report(pipeline.ReportOptions{Crawl: "new", NoParquet: true, Focus: &pipeline.Focus{Selection: selection}})
		if got := rowsWith(files["stances.csv"], ",gptbot,"); got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}

func TestSeriesSelectRows(t *testing.T) {
	t.Parallel()
	f := yearlyLabels(t)
	selection := &pipeline.Selection{By: "sector", Weight: "visits", Where: []string{"year=2025"}}
	for _, panel := range []bool{false, true} {
		out := t.TempDir()
		trend, err := f.Trend(t.Context(), []string{"old", "new"}, pipeline.TrendOptions{Out: out, Panel: panel, Selection: selection})
		f.check(err)
		if got := fmt.Sprint(trend.Shares(trend.Charted()[0], "blocked")[1]); got != "1 of 2 (50.0%; 15.8% by weight)" {
			t.Errorf("trend: got %s", got)
		}
		f.wantInFile(filepath.Join(out, "trend-stances.csv"), ",sector,Éco,gptbot,blocked,named,1,4\n", ",sector,shops,gptbot,blocked,named,1,2\n")
		f.wantSQLToRun(filepath.Join(out, "trend.md"))
	}
	out := t.TempDir()
	_, err := f.Changes(t.Context(), "old", "new", pipeline.ChangesOptions{Out: out, Agents: []string{"GPTBot"}, Selection: selection})
	f.check(err)
	f.wantInFile(filepath.Join(out, "changes.md"), "1 of 2 (50.0%; 15.8% by weight)", "1 of 2 (50.0%; 11.1% by weight)")
}

func TestValuesHaveTheirCommonestSpelling(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.crawlBodies("c", map[string]string{"a.test": "", "b.test": "", "c.test": ""})
	const values = `SELECT host, value FROM labels WHERE label = 'city' ORDER BY 1`
	f.addLabels("first.csv", "host,City\na.test,gießen\nb.test,GIESSEN\n")
	f.want(values, "a.test|GIESSEN", "b.test|GIESSEN")
	f.addLabels("second.csv", "host,city\nc.test,gießen\n")
	f.want(values, "a.test|gießen", "b.test|gießen", "c.test|gießen")
	f.check(f.RemoveLabels(t.Context(), "first"))
	f.addLabels("third.csv", "host,city\na.test,Gießen\n")
	f.want(values, "a.test|Gießen", "c.test|Gießen")
	f.check(f.RemoveLabels(t.Context(), "third"))
	f.want(values, "c.test|gießen")
	f.want(`SELECT fold_case('ΟΔΌΣ') = fold_case('οδός'), fold_case('İzmir') = fold_case('izmir'), fold_case('é') = fold_case('e')`, "t|t|f")
}

func TestStrataIgnoreCase(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	askNobody := pipeline.FetchOptions{Exclude: []string{"test"}, ConnectTo: []string{"::127.0.0.1:1"}}
	f.crawlSeeds([]seeds.Seed{seedOf("a.test", "Ärzte", 1), seedOf("a.test", "ärzte", 1), seedOf("b.test", "ärzte", 2), seedOf("c.test", "ALL", 3)},
		pipeline.CrawlOptions{Name: "old", Fetch: askNobody})
	f.crawlSeeds([]seeds.Seed{seedOf("a.test", "ÄRZTE", 1), seedOf("a.test", "shops", 1)}, pipeline.CrawlOptions{Name: "new", Fetch: askNobody})
	f.want(`SELECT crawl, host, strata FROM fetches ORDER BY 1, 2`,
		"new|a.test|{shops,ÄRZTE}", "old|a.test|{ärzte}", "old|b.test|{ärzte}", `old|c.test|{"all (listed)"}`)

	out := t.TempDir()
	_, err := f.Trend(t.Context(), []string{"old", "new"}, pipeline.TrendOptions{Out: out, Stratum: "Ärzte", Selection: &pipeline.Selection{By: "stratum"}})
	f.check(err)
	f.wantInFile(filepath.Join(out, "trend.csv"), ",ärzte,asked,2,2\n", ",ärzte,asked,1,1\n")
	stances, err := os.ReadFile(filepath.Join(out, "trend-stances.csv"))
	if f.check(err); strings.Contains(string(stances), "ÄRZTE") || strings.Count(string(stances), ",ärzte,gptbot,") < 2 {
		t.Errorf("the crawls' spellings are not one value:\n%s", stances)
	}

	// A table changes only the origins that it gives a value, and takes over the crawl's spelling.
	f.addLabels("own.csv", "host,stratum,rank\nc.test,ÄrZtE,\nb.test,,9\nunasked.test,x,1\n")
	f.want(`SELECT host, label, value FROM labels WHERE crawl = 'old' ORDER BY 1, 2`,
		"a.test|rank|1", "a.test|stratum|ärzte", "b.test|rank|9", "b.test|stratum|ärzte", "c.test|rank|3", "c.test|stratum|ärzte")
}

func TestLabelsOfSchema8AreMended(t *testing.T) {
	t.Parallel()
	f := &fixture{t: t, url: pgtest.URL(t), folder: t.TempDir()}
	dump, err := os.ReadFile("testdata/schema-8.sql")
	f.check(err)
	pgtest.Exec(t, f.url, string(dump)+`;
		UPDATE stored_fetches SET strata = CASE host WHEN 'a.test' THEN '{News,news}' ELSE '{news}' END::text[] WHERE crawl = 'june';
		UPDATE stored_label_sets SET labels = '{kind,guessed,late,mixed,plain}';
		UPDATE stored_label_rows SET cells = '{Shop,1.500,1.500,0.5,"1,500"}', weights = '{NULL,1.5,1.5,0.5,1500}';
		INSERT INTO stored_label_rows (set_id, number, line, host, cells, weights)
		VALUES (1, 2, 3, 'b.test', '{shop,900,"0,5","0,5",0.25}', '{NULL,900,0.5,0.5,0.25}')`)
	f.Census, err = pipeline.Open(t.Context(), pipeline.Config{DatabaseURL: f.url})
	f.check(err)
	defer f.Close()
	f.want(`SELECT label, string_agg(coalesce(weight::text, value), ' ' ORDER BY host) FROM labels
		WHERE crawl = 'june' AND label IN ('kind', 'late', 'plain', 'stratum') GROUP BY 1 ORDER BY 1`,
		"kind|Shop Shop", "late|1500 0.5", "plain|1500 0.25", "stratum|news news")
	f.wantNoWeights("guessed", `line 2: "1.500" can be read in two ways`)
	f.wantNoWeights("mixed", `line 3: "0,5" does not fit the decimal mark`)
	f.report(pipeline.ReportOptions{Crawl: "june", NoParquet: true})
	f.want(`SELECT stratum, n FROM measures WHERE (crawl, measure) = ('june', 'asked') ORDER BY 1`, "all|2", "news|2")

	// Its path was relative, so this may be another file.
	added, err := f.AddLabels(t.Context(), f.file("sites.csv", "host,owner\na.test,x\n"), pipeline.LabelOptions{})
	if f.check(err); added.Replaced || added.Name != "sites-2" {
		t.Errorf("got %+v", added)
	}
}
