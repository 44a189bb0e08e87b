//go:build conformance

package cmd_test

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/parquet-go/parquet-go"
	"github.com/xuri/excelize/v2"

	"github.com/robotscensus/robotscensus/internal/input"
	"github.com/robotscensus/robotscensus/pipeline"
)

type datasetRow struct {
	Text string `json:"text" parquet:"text"`
	URL  string `json:"url" parquet:"url"`
}

// TestConformanceURLs sets `analyze urls` beside `analyze test --batch`, through each format in and out.
func TestConformanceURLs(t *testing.T) {
	m := newMachine(t, nil)
	m.run("crawl", "import", filepath.Join(os.Getenv("ROBOTSCENSUS_DATA"), "corpora", "top1k-2024-07-14.tar.gz"))
	m.run("analyze")
	agents := []string{"gptbot", "ccbot", "googlebot"}

	var rows []datasetRow
	var questions bytes.Buffer
	m.query("SELECT sha256, encode(body, 'hex') FROM bodies", func(cells pipeline.Row) error {
		body, err := hex.DecodeString(*cells[1])
		return cmp.Or(err, os.WriteFile(filepath.Join(m.dir, *cells[0]), body, 0o600))
	})
	m.query(`SELECT origin || witness, sha256 FROM rules JOIN files USING (crawl, origin)
		WHERE witness ~ '^[!-~]+$' ORDER BY md5(origin || line) LIMIT 20000`, func(cells pipeline.Row) (err error) {
		rows = append(rows, datasetRow{fmt.Sprintf("# Row %d, \"quoted\"", len(rows)), *cells[0]})
		for _, agent := range agents {
			err = cmp.Or(err, json.NewEncoder(&questions).Encode(map[string]string{"agent": agent, "url": *cells[0], "robots_file": *cells[1]}))
		}
		return err
	})
	batch := exec.Command(filepath.Join(binaries, "analyze"), "test", "--batch")
	batch.Dir, batch.Stdin = m.dir, &questions
	answers, err := batch.Output()
	m.check(err)

	var want, wantKept []string
	decoder := json.NewDecoder(bytes.NewReader(answers))
	for _, row := range rows {
		cells, keep := []string{row.URL}, true
		for range agents {
			var answer struct {
				Verdict string
				Line    int
			}
			m.check(decoder.Decode(&answer))
			cells, keep = append(cells, answer.Verdict, strings.TrimPrefix(fmt.Sprint(answer.Line), "0")), keep && answer.Verdict == "allow"
		}
		if want = append(want, strings.Join(cells, " ")); keep {
			wantKept = append(wantKept, row.URL)
		}
	}
	if len(wantKept) == 0 || len(wantKept) == len(want) {
		t.Fatalf("%d of %d URLs are allowed", len(wantKept), len(want))
	}
	var columns []string
	for _, agent := range agents {
		columns = append(columns, agent, agent+"_line")
	}
	for i, name := range m.writeDatasets(rows) {
		out := "verdicts" + []string{".csv", ".jsonl", ".parquet"}[i%3]
		m.run("analyze", "urls", name, "--agent", strings.Join(agents, ","), "--explain", "--out", out)
		if got := m.readColumns(out, columns...); !slices.Equal(got, want) {
			t.Errorf("%s to %s: the %d rows differ from the %d of --batch", name, out, len(got), len(want))
		}
		if strings.HasSuffix(name, ".xlsx") {
			continue
		}
		m.run("analyze", "urls", name, "--agent", strings.Join(agents, ","), "--keep", "allow", "--out", "kept-"+name)
		if got := m.readColumns("kept-" + name); !slices.Equal(got, wantKept) {
			t.Errorf("%s: the %d rows kept differ from the %d that --batch allows", name, len(got), len(wantKept))
		}
	}
	t.Logf("compared %d URLs for %d crawlers; %d are allowed for all", len(want), len(agents), len(wantKept))
}

func (m *machine) query(statement string, row func(pipeline.Row) error) {
	m.check(m.census.Query(m.Context(), statement, func([]string) {}, row))
}

// writeDatasets saves the rows in each format, and gives the files' names.
func (m *machine) writeDatasets(rows []datasetRow) (names []string) {
	var text, table, lines, columnar, workbook bytes.Buffer
	records, book := [][]string{{"text", "url"}}, excelize.NewFile()
	for _, row := range rows {
		fmt.Fprintln(&text, row.URL)
		m.check(json.NewEncoder(&lines).Encode(row))
		records = append(records, []string{row.Text, row.URL})
	}
	for i, record := range records {
		m.check(book.SetSheetRow("Sheet1", fmt.Sprint("A", i+1), &record))
	}
	array, err := json.Marshal(rows)
	m.check(cmp.Or(err, csv.NewWriter(&table).WriteAll(records), parquet.Write(&columnar, rows), book.Write(&workbook)))
	contents := map[string][]byte{
		"urls.txt": text.Bytes(), "rows.csv": table.Bytes(), "rows.jsonl": lines.Bytes(),
		"rows.json": array, "rows.parquet": columnar.Bytes(), "rows.xlsx": workbook.Bytes(),
	}
	for name, content := range contents {
		m.check(os.WriteFile(filepath.Join(m.dir, name), content, 0o600))
	}
	return slices.Sorted(maps.Keys(contents))
}

// readColumns gives each row's URL and the named cells, with spaces between them.
func (m *machine) readColumns(name string, columns ...string) (rows []string) {
	m.check(input.ReadTables(filepath.Join(m.dir, name), input.Options{EveryRow: true}, func(t *input.Table) error {
		urls, err := t.HostColumn("url")
		m.check(err)
		named := t.Called(columns...)
		for row, err := range t.Rows() {
			m.check(err)
			line := row.Text(urls)
			for _, column := range named {
				line += " " + row.Text(column)
			}
			rows = append(rows, line)
		}
		return nil
	}))
	return rows
}
