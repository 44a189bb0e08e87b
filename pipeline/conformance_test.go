//go:build conformance

package pipeline_test

import (
	"compress/gzip"
	"encoding/csv"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/robotscensus/robotscensus/internal/pgtest"
	"github.com/robotscensus/robotscensus/pipeline"
)

// TestConformanceFigures takes each corpus through the database, and reads the views.
func TestConformanceFigures(t *testing.T) {
	data := os.Getenv("ROBOTSCENSUS_DATA")
	expected, _ := filepath.Glob(filepath.Join(data, "expected", "*.csv"))
	if len(expected) == 0 {
		t.Fatalf("%q holds no expected figures", data)
	}
	f := newFixture(t)
	for _, path := range expected {
		name := strings.TrimSuffix(filepath.Base(path), ".csv")
		source := filepath.Join(data, "corpora", name+".tar.gz")
		if _, err := os.Stat(source); err != nil {
			source = filepath.Join(data, "warc", name+".warc.gz")
		}
		f.run(name, source)
		f.wantExpected(name, path)
		if name == "popular-2019" {
			_, err := f.Replay(t.Context(), source, pipeline.CrawlOptions{Name: "replayed"})
			f.check(err)
			f.wantExpected("replayed", path)
		}
	}
}

func (f *fixture) wantExpected(crawl, path string) {
	_, err := f.Analyze(f.t.Context(), crawl)
	f.check(err)
	got := map[string]string{}
	for line := range strings.Lines(pgtest.Rows(f.t, f.url, "SELECT measure, n FROM measures WHERE stratum = 'all' AND crawl = '"+crawl+"'")) {
		measure, n, _ := strings.Cut(strings.TrimSpace(line), "|")
		got[measure] = n
	}
	figures := f.readCSV(path)
	for _, figure := range figures {
		if n := got[figure[0]]; n != figure[1] && (n != "" || figure[1] != "0") {
			f.t.Errorf("%s: %s is %q, want %s", crawl, figure[0], n, figure[1])
		}
	}
	var want []string
	if rules := strings.TrimSuffix(path, ".csv") + ".rules.csv.gz"; fileExists(rules) {
		for _, row := range f.readCSV(rules) {
			want = append(want, strings.Join(row, "|"))
		}
		rows := strings.Split(pgtest.Rows(f.t, f.url, "SELECT host, line, probe, effect FROM rules WHERE crawl = '"+crawl+"'"), "\n")
		slices.Sort(rows)
		if slices.Sort(want); !slices.Equal(rows, want) {
			f.t.Errorf("%s: the %d rows of rules differ from the %d expected", crawl, len(rows), len(want))
		}
	}
	f.t.Logf("%s: compared %d figures and %d rule rows", crawl, len(figures), len(want))
}

func fileExists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// readCSV returns the rows below the header.
func (f *fixture) readCSV(path string) [][]string {
	file, err := os.Open(path)
	f.check(err)
	defer file.Close()
	var text io.Reader = file
	if strings.HasSuffix(path, ".gz") {
		text, err = gzip.NewReader(file)
		f.check(err)
	}
	rows, err := csv.NewReader(text).ReadAll()
	f.check(err)
	return rows[1:]
}
