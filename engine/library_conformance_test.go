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
