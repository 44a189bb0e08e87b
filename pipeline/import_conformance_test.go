//go:build conformance

package pipeline_test

import (
	"encoding/csv"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/robotscensus/robotscensus/pipeline"
)

func TestConformanceWARC(t *testing.T) {
	const funnel = "SELECT outcome, failure, count(*) FROM fetches WHERE crawl = 'c' GROUP BY 1, 2 ORDER BY 1"
	const rules = "SELECT host, outcome, failure, redirects, rules FROM fetches LEFT JOIN files USING (crawl, origin, host) WHERE crawl = 'c' ORDER BY 1"
	heritrix := []string{"ajax.googleapis.com|file||0|205", "data.gov.uk|file||0|39", "html5shiv.googlecode.com|missing||0|"}
	for _, c := range []struct {
		name, earlier string
		files         []string
		query         string
		want          []string
	}{
		{"Common Crawl", "", []string{"CC-MAIN-2025-51"}, funnel, []string{"file||582", "missing||104", "redirect||137", "refused||61", "server_error||20"}},
		{"Heritrix", "", []string{"heritrix-first"}, rules, heritrix},
		{"revisits of an earlier import", "heritrix-first", []string{"heritrix-revisit"}, rules, heritrix},
		{"revisits of the same import", "", []string{"heritrix-revisit", "heritrix-first"}, rules, heritrix},
		{"revisits alone", "", []string{"heritrix-revisit"}, funnel, []string{"missing||1", "unreachable|revisit_missing|2"}},
		{"wget", "", []string{"wget"}, rules, []string{"archive.org|file||0|8", "www.archive.org|file||1|8"}},
		{"version 0.17", "", []string{"version-0.17"}, rules, []string{"www.archive.org|file||0|1"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			f := newFixture(t)
			path := func(name string) string {
				return filepath.Join(os.Getenv("ROBOTSCENSUS_DATA"), "warc", name+".warc.gz")
			}
			if c.earlier != "" {
				f.run("earlier", path(c.earlier))
			}
			var paths []string
			for _, name := range c.files {
				paths = append(paths, path(name))
			}
			f.run("c", paths...)
			_, err := f.Analyze(t.Context(), "c")
			f.check(err)
			f.want(c.query, c.want...)
			f.wantNoLeftovers()
			if len(f.warnings) > 0 {
				t.Errorf("warnings: %q", f.warnings)
			}
		})
	}
}

func TestConformanceFaultyArchives(t *testing.T) {
	f := newFixture(t)
	const one = "https://example.com|file|31"
	for name, want := range map[string][]string{
		"stray-files":            {one},
		"saved-name":             {one, "https://example.org|file|31"},
		"saved-port.tar":         {"https://example.com:8443|file|31", "https://example.org|file|33"},
		"wacz.wacz":              {one},
		"not-modified.warc":      {one},
		"revisit-reference.warc": {one},
		"stale-brotli.warc":      {one},
		"lowercase-status.warc":  {one},
	} {
		f.run(name, filepath.Join(os.Getenv("ROBOTSCENSUS_DATA"), "faults", name))
		f.want("SELECT origin, outcome, bytes FROM fetches WHERE crawl = '"+name+"' ORDER BY 1", want...)
	}
	if len(f.warnings) != 3 {
		t.Errorf("want the three stray files named, got %q", f.warnings)
	}
}

// TestConformanceSplit reads seven snapshots from their archives, and again from one table in each format.
func TestConformanceSplit(t *testing.T) {
	data := os.Getenv("ROBOTSCENSUS_DATA")
	f := newFixture(t)
	split := func(name string, paths ...string) []pipeline.Summary {
		summary, err := f.Import(t.Context(), paths, pipeline.ImportOptions{Name: name, Split: "day"})
		f.check(err)
		if len(summary.Crawls) != 7 || len(f.warnings) > 0 {
			t.Fatalf("%s gives %d crawls, and the warnings %q", name, len(summary.Crawls), f.warnings)
		}
		return summary.Crawls
	}
	archives, err := filepath.Glob(filepath.Join(data, "corpora", "top1k-*.tar.gz"))
	f.check(err)
	crawls := split("top", archives...)
	const rows = `SELECT final_url AS url, fetched_at, status, %s AS body FROM fetches JOIN bodies USING (sha256) ORDER BY md5(origin || crawl)`
	var asCSV, asJSON, asParquet strings.Builder
	f.check(f.Export(t.Context(), &asParquet, fmt.Sprintf(rows, "body"), pipeline.Parquet))
	table, lines := csv.NewWriter(&asCSV), json.NewEncoder(&asJSON)
	f.check(f.Query(t.Context(), fmt.Sprintf(rows, "encode(body, 'hex')"), func(header []string) { f.check(table.Write(header)) }, func(row pipeline.Row) error {
		body, err := hex.DecodeString(*row[3])
		return errors.Join(err, table.Write([]string{*row[0], *row[1], *row[2], string(body)}),
			lines.Encode(map[string]string{"url": *row[0], "date": *row[1], "status": *row[2], "body": string(body)}))
	}))
	table.Flush()
	for name, content := range map[string]string{"csv": asCSV.String(), "jsonl": asJSON.String(), "parquet": asParquet.String()} {
		f.warnings = nil
		crawls = append(crawls, split(name, f.file(name, content))...)
	}
	for _, crawl := range crawls {
		_, day, _ := strings.Cut(crawl.Name, "-")
		f.wantExpected(crawl.Name, filepath.Join(data, "expected", "top1k-"+day+".csv"))
	}
}
