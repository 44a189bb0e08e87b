package pipeline_test

import (
	"errors"
	"path/filepath"
	"strings"
	"testing"

	"github.com/robotscensus/robotscensus/internal/warc/warctest"
	"github.com/robotscensus/robotscensus/pipeline"
)

const (
	datedTable = `host,date,status,body
b.example,2024-04-02,200,Allow: /b4
a.example,2024-01-05,200,Allow: /a0
a.example,2024-01-31T23:59:59Z,200,Allow: /a1
c.example,2024-02-01,404,none
b.example,2024-01-09,200,Allow: /b1
`
	seriesRows = `SELECT crawl, host, carried, (fetched_at AT TIME ZONE 'UTC')::date, text FROM fetches LEFT JOIN bodies USING (sha256) WHERE crawl <> 's' ORDER BY 1, 2`
)

func (f *fixture) split(period string, carry bool, paths ...string) (pipeline.ImportSummary, error) {
	return f.Import(f.t.Context(), paths, pipeline.ImportOptions{Name: "s", Split: period, Carry: carry})
}

func TestImportSplitsAndCarries(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	table := f.file("answers.csv", datedTable)
	if whole := f.run("s", table); whole.SetAside != 2 || whole.Asked != 3 {
		t.Errorf("unsplit: %+v", whole)
	}
	summary, err := f.split("month", true, table)
	f.check(err)
	if summary.SetAside != 1 || summary.Carried != 4 || len(summary.Crawls) != 3 || summary.Name != "s-2024-04" {
		t.Errorf("split: %+v", summary)
	}
	f.want(seriesRows,
		"s-2024-01|a.example|f|2024-01-31|Allow: /a1", "s-2024-01|b.example|f|2024-01-09|Allow: /b1",
		"s-2024-02|a.example|t|2024-01-31|Allow: /a1", "s-2024-02|b.example|t|2024-01-09|Allow: /b1", "s-2024-02|c.example|f|2024-02-01|none",
		"s-2024-04|a.example|t|2024-01-31|Allow: /a1", "s-2024-04|b.example|f|2024-04-02|Allow: /b4", "s-2024-04|c.example|t|2024-02-01|none")
	f.want(`SELECT name, state, asked, (started_at AT TIME ZONE 'UTC')::date, series, period, import_kind, observed, dated_by FROM crawls WHERE name <> 's' ORDER BY 1`,
		"s-2024-01|finished|2|2024-01-09|s|month|table|statuses|source", "s-2024-02|finished|3|2024-02-01|s|month|table|statuses|source",
		"s-2024-04|finished|3|2024-04-02|s|month|table|statuses|source")
	f.want(`SELECT string_agg(name, ' ' ORDER BY name) FROM crawls GROUP BY list_sha256 ORDER BY 1`, "s s-2024-02 s-2024-04", "s-2024-01")
	f.wantNoLeftovers()
}

func TestSplitFollowsRedirectsWithinTheirPeriod(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	const target = "http://b.example/rules"
	moved := func(date string) string {
		return warctest.Record("response", robotsOf("a.example"), warctest.HTTP(301, "", "Location: "+target), "WARC-Date: "+date)
	}
	_, err := f.split("day", false, f.file("1.warc",
		moved("2024-05-01T00:00:00Z"), warctest.OK(target, "first", warcDay(1)), moved("2024-05-03T12:00:00Z"),
		moved("2024-05-05T23:59:59Z"), warctest.OK(target, "after midnight", warcDay(6))))
	f.check(err)
	f.want(seriesRows, "s-2024-05-01|a.example|f|2024-05-01|first", "s-2024-05-03|a.example|f|2024-05-03|", "s-2024-05-05|a.example|f|2024-05-05|after midnight")
}

func TestSplitStoresAllOrNothing(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.run("s-2024-04", f.file("kept.warc", warctest.OK(robotsOf("kept.example"), "kept")))
	if _, err := f.split("month", false, f.file("answers.csv", datedTable)); !errors.Is(err, pipeline.ErrNameTaken) {
		t.Errorf("the last period's name is taken: %v", err)
	}
	if _, err := f.split("day", false, f.file("bad.csv", datedTable, "d.example,3/4/2024,200,x\n")); err == nil || !strings.Contains(err.Error(), "bad.csv: line 7: ") {
		t.Errorf("the last row is bad: %v", err)
	}
	f.want("SELECT name FROM crawls UNION ALL SELECT text FROM bodies", "s-2024-04", "kept")
	f.wantNoLeftovers()
}

func TestDatedFoldersDateTheirFilesOnlyInASplit(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	newer, older := filepath.Dir(f.file("2024-02-01/a.example", "Allow: /new")), filepath.Dir(f.file("2024-01-01/a.example", "Allow: /old"))
	if whole := f.run("s", newer, older); whole.SetAside != 1 || whole.PassedFiles != 1 {
		t.Errorf("unsplit: %+v", whole)
	}
	f.want("SELECT dated_by, text FROM crawls, bodies", "import|Allow: /new")
	_, err := f.split("month", false, newer, older)
	f.check(err)
	f.want(seriesRows, "s-2024-01|a.example|f|2024-01-01|Allow: /old", "s-2024-02|a.example|f|2024-02-01|Allow: /new")
}
