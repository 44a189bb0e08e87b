package pipeline_test

import (
	"bytes"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/parquet-go/parquet-go"

	"github.com/robotscensus/robotscensus/internal/export"
	"github.com/robotscensus/robotscensus/internal/pgtest"
	"github.com/robotscensus/robotscensus/internal/store"
	"github.com/robotscensus/robotscensus/pipeline"
)

// viewOrders has every view that a report exports, with the order of its file.
var viewOrders = map[string]string{
	"facts": "origin", "profiles": "profile",
	"fetches": "origin", "bodies": "sha256", "files": "origin", "origins": "origin",
	"rules": "origin, line", "records": "origin, line", "access": "origin, agent", "stances": "origin, agent",
	"findings":              `origin, code COLLATE "C", class COLLATE "C", line NULLS FIRST, message COLLATE "C"`,
	"library_disagreements": `origin, dialect COLLATE "C", direction COLLATE "C"`,
	"labels":                `origin, label COLLATE "C", value COLLATE "C"`,
	"retries":               "origin, failed_at", "measures": "stratum, measure", "agents": "token",
	"documents": "origin, kind, url", "pages": `origin, url COLLATE "C"`, "usage": `origin, use COLLATE "C"`,
	"listings": "origin", "page_findings": `origin, code COLLATE "C"`,
	"statements": `origin, source_url COLLATE "C", line, signal COLLATE "C", agent COLLATE "C", pattern COLLATE "C", use COLLATE "C"`,
}

// cellSQL writes a column as exactRows does.
var cellSQL = map[string]string{
	"integer[]":                "array_to_string(%s, ',')",
	"bytea":                    "encode(%s, 'hex')",
	"timestamp with time zone": "(extract(epoch FROM %s) * 1000000)::bigint::text",
	"text[]":                   "array_to_string(%s, ',')",
}

// exactRows gives a file's column names and its rows, in which a null differs from empty text and an empty list.
func exactRows(t *testing.T, content []byte) (names, lines []string) {
	t.Helper()
	file, err := parquet.OpenFile(bytes.NewReader(content), int64(len(content)))
	if err != nil {
		t.Fatal(err)
	}
	fields, reader, rows := file.Schema().Fields(), parquet.NewReader(file), make([]parquet.Row, 100)
	for _, field := range fields {
		names = append(names, field.Name())
	}
	for err == nil {
		var n int
		n, err = reader.ReadRows(rows)
		for _, row := range rows[:n] {
			var line strings.Builder
			for _, value := range row {
				line.WriteByte("|,"[value.RepetitionLevel()])
				switch {
				case value.DefinitionLevel() == 0:
					line.WriteString("NULL")
				case value.IsNull():
				case fields[value.Column()].Type().String() == "BYTE_ARRAY":
					line.WriteString(hex.EncodeToString(value.ByteArray()))
				default:
					line.WriteString(value.String())
				}
			}
			lines = append(lines, line.String()[1:])
		}
	}
	if !errors.Is(err, io.EOF) {
		t.Fatal(err)
	}
	return names, lines
}

// wantFilesEqualViews exports each view of an analyzed crawl, and
// compares every cell with SQL's. Unless origins is empty, it is a query that selects some.
func (f *fixture) wantFilesEqualViews(crawlName, origins string) (rows map[string]int) {
	f.t.Helper()
	database, err := store.Open(f.t.Context(), f.url)
	f.check(err)
	defer database.Close()
	snapshot, err := database.Snapshot(f.t.Context())
	f.check(err)
	defer snapshot.Close()
	rows = map[string]int{}
	labels, err := database.LabelNames(f.t.Context())
	f.check(err)
	part := &store.Part{Origins: origins, Labels: labels}
	for view, order := range viewOrders {
		var content bytes.Buffer
		f.check(export.View(f.t.Context(), snapshot, store.Crawl{Name: crawlName}, view, part, &content, func(n int64) { rows[view] += int(n) }))
		var columns, cells []string
		for line := range strings.SplitSeq(pgtest.Rows(f.t, f.url, "SELECT name, type FROM dictionary WHERE view = '"+view+"' ORDER BY position"), "\n") {
			name, kind, _ := strings.Cut(line, "|")
			cell := name + "::text"
			if format, special := cellSQL[kind]; special {
				cell = fmt.Sprintf(format, name)
			}
			columns, cells = append(columns, name), append(cells, "coalesce("+cell+", 'NULL')")
		}
		where := "crawl = '" + crawlName + "'"
		if origins != "" && view != "measures" {
			where += " AND origin IN (" + origins + ")"
		}
		switch view {
		case "agents":
			where = "true"
		case "profiles":
			where = "profile IN (SELECT profile FROM facts WHERE " + where + ")"
		case "bodies":
			where = "sha256 IN (SELECT sha256 FROM fetches WHERE " + where + " UNION SELECT sha256 FROM documents WHERE " + where + ")"
		}
		want := pgtest.Rows(f.t, f.url, fmt.Sprintf("SELECT %s FROM %s WHERE %s ORDER BY %s", strings.Join(cells, ", "), view, where, order))
		names, lines := exactRows(f.t, content.Bytes())
		if !slices.Equal(names, columns) || len(lines) != rows[view] {
			f.t.Errorf("%s: got the columns %v and %d rows, want %v and %d", view, names, len(lines), columns, rows[view])
		}
		for got := strings.Join(lines, "\n"); got != want; {
			gotLine, gotRest, _ := strings.Cut(got, "\n")
			wantLine, wantRest, _ := strings.Cut(want, "\n")
			if gotLine != wantLine {
				f.t.Fatalf("%s has the row\n%.500s\nwhere its view has\n%.500s", view, gotLine, wantLine)
			}
			got, want = gotRest, wantRest
		}
	}
	return rows
}

// alikeBodies has more origins than are read at once. Bodies recur far apart, and some differ in one fact alone.
func alikeBodies() map[string]string {
	bodies := map[string]string{
		"a-bad.example": "User-agent: a\nUser-agent: b\nDisallow: /\xff\x00x\n", "empty.example": "", "page.example": webPage,
		"terms.example": "User-agent: *\nContent-Signal: ai-train=no, search=yes\nAllow: /",
		"home.example":  "User-agent: GPTBot\nDisallow: /a", "no-home.example": "User-agent: GPTBot\nDisallow: /$",
		"any-home.example": "User-agent: *\nDisallow: /a", "any-no-home.example": "User-agent: *\nDisallow: /$",
		"retired.example":  "Sitemap: x\nDisallow: /early\nUser-agent: anthropic-ai\nFoo: 1\nDisallow: /\nUser-agent:\nDisallow:\nAllow: x",
		"retired2.example": "Sitemap: x\nDisallow: /early\nUser-agent: anthropic-ai\nFoo: 1\nDisallow: /\nUser-agent:\nDisallow:\nAllow: x",
	}
	for i := range 1100 {
		bodies[fmt.Sprintf("h%d.example", i)] = fmt.Sprintf("%sAllow: /%d\nFoo: 1\n%s", blocksGPTBot, i%40, numberedLines(i%20, "Disallow: /*/%d$\n"))
	}
	return bodies
}

func TestEachParquetFileEqualsItsView(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.crawlEachStance("live")
	f.want(`INSERT INTO stored_retries VALUES (now(), 'live', 'http://named.test', 'resolver', 'silent')`)
	f.snapshot("c", "2025-06-01", alikeBodies())
	f.analyze("live", "c")
	f.want(`INSERT INTO agents (token, fallback) VALUES ('a', NULL), ('OwnBot', 'gptbot')`)
	f.want(`UPDATE stored_groups SET cut_agents = '{b}' WHERE agents = '{a,b}'`)

	live, imported := f.wantFilesEqualViews("live", ""), f.wantFilesEqualViews("c", "")
	if some := f.wantFilesEqualViews("c", "SELECT origin FROM fetches WHERE host LIKE '%7%'"); some["rules"] == 0 || some["rules"] >= imported["rules"] {
		t.Errorf("a part of the crawl has %d rules of %d", some["rules"], imported["rules"])
	}
	for name := range f.report(pipeline.ReportOptions{Crawl: "live"}) {
		if view, ok := strings.CutSuffix(name, ".parquet"); ok && live[view]+imported[view] == 0 {
			t.Errorf("no row of %s was compared", name)
		}
	}
}

func TestParquetFilesOfReleasedDatabasesEqualTheirViews(t *testing.T) {
	t.Parallel()
	dumps, _ := filepath.Glob("testdata/schema-*.sql")
	for _, path := range dumps {
		f := &fixture{t: t, url: pgtest.URL(t)}
		dump, err := os.ReadFile(path)
		f.check(err)
		pgtest.Exec(t, f.url, string(dump))
		f.Census, err = pipeline.Open(t.Context(), pipeline.Config{DatabaseURL: f.url})
		f.check(err)
		defer f.Close()
		f.analyze("june")
		if rows := f.wantFilesEqualViews("june", ""); rows["rules"] != 2 || rows["access"] == 0 {
			t.Errorf("%s: got the rows %v", path, rows)
		}
	}
}

func TestTheSameRowsGiveTheSameParquet(t *testing.T) {
	f, other, bodies := newFixture(t), newFixture(t), alikeBodies()
	f.snapshot("c", "2025-06-01", bodies)
	f.analyze("c")
	// The other database has the same crawl, under other keys and beside another.
	other.snapshot("earlier", "2025-05-01", map[string]string{"z.example": bodies["h7.example"], "y.example": closesAll})
	other.snapshot("c", "2025-06-01", bodies)
	other.analyze("earlier", "c")
	files := f.report(pipeline.ReportOptions{Crawl: "c"})
	cores := runtime.GOMAXPROCS(1)
	others := other.report(pipeline.ReportOptions{Crawl: "c"})
	runtime.GOMAXPROCS(cores)
	for view := range viewOrders {
		if view == "documents" || view == "pages" || view == "listings" || view == "page_findings" { // only a crawl with documents has them
			continue
		}
		content := []byte(files[view+".parquet"])
		if string(content) != others[view+".parquet"] {
			t.Errorf("%s differs between two databases", view)
		}
		file, err := parquet.OpenFile(bytes.NewReader(content), int64(len(content)))
		f.check(err)
		if about, _ := file.Lookup("description:" + file.Schema().Fields()[1].Name()); about == "" {
			t.Errorf("%s has no descriptions", view)
		}
		for _, group := range file.Metadata().RowGroups {
			if codec := group.Columns[0].MetaData.Codec.String(); codec != "ZSTD" {
				t.Errorf("%s is compressed with %s", view, codec)
			}
		}
	}
}
