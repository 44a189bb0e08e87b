//go:build conformance

package engine_test

import (
	"encoding/base64"
	"encoding/json"
	"path"
	"path/filepath"
	"testing"

	"github.com/robotscensus/robotscensus/engine"
)

func TestConformanceLibraries(t *testing.T) {
	popular := bodiesByHost(t, dataFiles(t, "corpora/popular-2019.tar.gz")[0])
	for _, name := range dataFiles(t, "libraries/*.jsonl*") {
		t.Run(filepath.Base(name), func(t *testing.T) {
			cases, source, files := 0, "none", map[engine.Dialect]*engine.File{}
			for lines := json.NewDecoder(openData(t, name)); lines.More(); {
				var c map[string]string
				if err := lines.Decode(&c); err != nil {
					t.Fatal(err)
				}
				cases++
				body, err := base64.StdEncoding.DecodeString(c["robots_b64"])
				if err != nil {
					t.Fatal(err)
				} else if c["robots_file"] != "" {
					body = popular[path.Base(c["robots_file"])]
				}
				for _, d := range libraries {
					if string(body) != source {
						files[d] = engine.Parse(body, d)
					}
					if got := verdictOf(files[d], c["agent"], c["url"]); got != c[d.String()] {
						t.Errorf("case %d, %s: %q asks %.200q for %q: %s, want %s", cases, d, c["agent"], body, c["url"], got, c[d.String()])
					}
				}
				source = string(body)
			}
			t.Logf("%d cases in each library", cases)
		})
	}
}

// `make libraries` has the real libraries confirm each of these examples.
func TestConformanceLibraryDisagreementsArePinned(t *testing.T) {
	figures, _ := census(t, bodiesByHost(t, dataFiles(t, "corpora/top1k-2024-07-14.tar.gz")[0]))
	for measure, want := range map[string]int{
		"python-3.11:fetches": 506, "python-3.11:stays_out": 198, "python-3.11:loses_block": 6,
		"python-3.14:fetches": 176, "python-3.14:stays_out": 72,
		"protego:fetches": 273, "protego:fetches_bare_query": 90, "protego:stays_out": 63,
		"python-3.11:fetches_odd_path": 2, "python-3.14:fetches_odd_path": 4, "protego:fetches_odd_path": 185, "robots-parser:fetches_odd_path": 176,
		"robots-parser:fetches": 202, "robots-parser:fetches_bare_query": 164, "robots-parser:stays_out": 12,
	} {
		if got := figures["library:"+measure]; got != want {
			t.Errorf("%s: %d files, pinned at %d", measure, got, want)
		}
	}
}
