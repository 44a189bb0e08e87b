//go:build conformance

package engine_test

import (
	"archive/tar"
	"compress/gzip"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/robotscensus/robotscensus/engine"
)

func dataFiles(t *testing.T, glob string) []string {
	t.Helper()
	dir := os.Getenv("ROBOTSCENSUS_DATA")
	names, err := filepath.Glob(filepath.Join(dir, glob))
	if dir == "" || err != nil || len(names) == 0 {
		t.Fatalf("ROBOTSCENSUS_DATA=%q holds no %s", dir, glob)
	}
	return names
}

func openData(t *testing.T, name string) io.Reader {
	t.Helper()
	file, err := os.Open(name)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { file.Close() })
	if !strings.HasSuffix(name, ".gz") {
		return file
	}
	unzipped, err := gzip.NewReader(file)
	if err != nil {
		t.Fatal(err)
	}
	return unzipped
}

func bodiesByHost(t *testing.T, name string) map[string][]byte {
	t.Helper()
	bodies := map[string][]byte{}
	archive := tar.NewReader(openData(t, name))
	for {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			return bodies
		} else if err != nil {
			t.Fatal(err)
		}
		if header.Typeflag == tar.TypeReg {
			if bodies[path.Base(header.Name)], err = io.ReadAll(archive); err != nil {
				t.Fatal(err)
			}
		}
	}
}

// csvRows leaves out the header.
func csvRows(t *testing.T, name string) [][]string {
	t.Helper()
	rows, err := csv.NewReader(openData(t, name)).ReadAll()
	if err != nil || len(rows) < 2 {
		t.Fatalf("%s: %d rows, %v", name, len(rows), err)
	}
	return rows[1:]
}

func TestConformanceVerdicts(t *testing.T) {
	popular := bodiesByHost(t, dataFiles(t, "corpora/popular-2019.tar.gz")[0])
	for _, name := range dataFiles(t, "conformance/*.jsonl*") {
		t.Run(filepath.Base(name), func(t *testing.T) {
			cases := 0
			for lines := json.NewDecoder(openData(t, name)); lines.More(); {
				var c struct {
					Body                        []byte `json:"robots_b64"`
					Host                        string `json:"robots_file"`
					Agent, URL, Google, RFC9309 string
				}
				if err := lines.Decode(&c); err != nil {
					t.Fatal(err)
				}
				cases++
				if c.Host != "" {
					c.Body = popular[path.Base(c.Host)]
				}
				for d, want := range map[engine.Dialect]string{engine.Google: c.Google, engine.RFC9309: c.RFC9309} {
					if got := engine.Parse(c.Body, d).For(c.Agent).Allowed(c.URL); got != (want == "allow") {
						t.Errorf("case %d, %s: %s asks for %q: allowed is %t, want %s", cases, d, c.Agent, c.URL, got, want)
					}
				}
			}
			t.Logf("%d cases in each dialect", cases)
		})
	}
}

func TestConformanceSnapshots(t *testing.T) {
	for _, name := range dataFiles(t, "corpora/*.tar.gz") {
		snapshot := strings.TrimSuffix(filepath.Base(name), ".tar.gz")
		t.Run(snapshot, func(t *testing.T) {
			figures, rules := census(t, bodiesByHost(t, name))
			expected := dataFiles(t, "expected/"+snapshot+".csv")[0]
			compareFigures(t, figures, csvRows(t, expected))
			if rows, _ := filepath.Glob(strings.TrimSuffix(expected, ".csv") + ".rules.csv.gz"); rows != nil {
				compareRules(t, rules, csvRows(t, rows[0]))
			}
			t.Logf("%d files, %d rules", figures["parsed"], figures["rules"])
		})
	}
}

// census gives a snapshot's figures, and "probe,effect" for each "host,line".
func census(t *testing.T, bodies map[string][]byte) (figures map[string]int, rules map[string]string) {
	figures, rules = map[string]int{"asked": len(bodies)}, map[string]string{}
	for host, body := range bodies {
		if engine.IsHTML(body) {
			figures["html_answers"]++
			continue
		}
		figures["parsed"]++
		a := engine.Audit(body)
		if err := checkEvidence(body, a); err != nil {
			t.Errorf("%s: %v", host, err)
		}
		for _, c := range a.Counts {
			figures[c.Measure] += c.N
		}
		for _, r := range a.Rules {
			rules[fmt.Sprintf("%s,%d", host, r.Line)] = fmt.Sprintf("%s,%s", r.Probe, r.Effect)
		}
		for _, token := range []string{"gptbot", "claudebot", "ccbot", "googlebot"} {
			figures["access:"+token+":"+classAndVia(a, token)]++
		}
	}
	return figures, rules
}

func classAndVia(a *engine.Analysis, token string) string {
	found := "open:none"
	for _, access := range a.Access {
		switch access.Token {
		case token:
			return string(access.Class) + ":named"
		case "*":
			found = string(access.Class) + ":wildcard"
		}
	}
	return found
}

func compareFigures(t *testing.T, got map[string]int, expected [][]string) {
	for _, limit := range []string{"undecided_rules", "cut_files:library_search"} {
		if got[limit] != 0 {
			t.Errorf("%s is %d", limit, got[limit])
		}
	}
	for _, row := range expected {
		if strconv.Itoa(got[row[0]]) != row[1] {
			t.Errorf("%s is %d, want %s", row[0], got[row[0]], row[1])
		}
	}
}

func compareRules(t *testing.T, got map[string]string, expected [][]string) {
	if len(got) != len(expected) {
		t.Errorf("%d rules, want %d", len(got), len(expected))
	}
	for _, row := range expected {
		if place, want := row[0]+","+row[1], row[2]+","+row[3]; got[place] != want {
			t.Errorf("%s is %q, want %q", place, got[place], want)
		}
	}
}
