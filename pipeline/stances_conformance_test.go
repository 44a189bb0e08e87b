//go:build conformance

package pipeline_test

import (
	"encoding/hex"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/robotscensus/robotscensus/engine"
	"github.com/robotscensus/robotscensus/internal/pgtest"
)

// TestConformanceStances checks both the view and the engine against each expected stance.
func TestConformanceStances(t *testing.T) {
	data := os.Getenv("ROBOTSCENSUS_DATA")
	expected, _ := filepath.Glob(filepath.Join(data, "stances", "*.csv.gz"))
	if len(expected) == 0 {
		t.Fatalf("%q holds no expected stances", data)
	}
	f := newFixture(t)
	known := engine.Agents()
	for _, path := range expected {
		name := strings.TrimSuffix(filepath.Base(path), ".csv.gz")
		f.run(name, filepath.Join(data, "corpora", name+".tar.gz"))
		f.analyze(name)
		rows := f.readCSV(path)
		agents := map[string]bool{}
		for _, row := range rows {
			agents[row[1]] = true
		}
		got := map[string]string{}
		for agent := range agents {
			for line := range strings.Lines(pgtest.Rows(t, f.url, "SELECT host, stance FROM stances WHERE crawl = '"+name+"' AND agent = '"+agent+"'")) {
				host, stance, _ := strings.Cut(strings.TrimSpace(line), "|")
				got[host+" "+agent] = stance
			}
		}
		if len(got) != len(rows) {
			t.Errorf("%s: %d stances, want %d", name, len(got), len(rows))
		}
		audits := map[string]*engine.Analysis{}
		for line := range strings.Lines(pgtest.Rows(t, f.url, "SELECT host, body FROM files JOIN bodies USING (sha256) WHERE crawl = '"+name+"'")) {
			host, digits, _ := strings.Cut(strings.TrimSpace(line), `|\x`)
			body, err := hex.DecodeString(digits)
			f.check(err)
			audits[host] = engine.Audit(body)
		}
		for _, row := range rows {
			host, agent, want := row[0], row[1], row[2]
			if got[host+" "+agent] != want {
				t.Errorf("%s: the stance of %s towards %s is %q, want %s", name, host, agent, got[host+" "+agent], want)
			}
			if audit := audits[host]; audit != nil {
				if stance, _ := audit.Stance(engine.FindAgent(known, agent)); string(stance) != want {
					t.Errorf("%s: the engine gives %s the stance %s towards %s, want %s", name, host, stance, agent, want)
				}
			}
		}
		t.Logf("%s: compared %d stances", name, len(rows))
	}
}
