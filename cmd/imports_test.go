package cmd_test

import (
	"os/exec"
	"path"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/robotscensus/robotscensus/"

// floors ranks every package, the highest first. One imports only those that stand after it.
// A package that is not named has the rank of the nearest folder above it, and may import its neighbours there.
var floors = [][]string{
	{"cmd"},
	// Front end
	{"internal/explorer"},
	// Stages
	{"pipeline", "pipeline/internal/worker", "pipeline/internal/replay", "pipeline/internal/importer", "pipeline/internal/labels", "internal/dataset"},
	// Pages
	{"internal/publish", "internal/site"},
	// Topics
	{"internal/reportfolder", "internal/sections", "internal/history"},
	// Counting
	{"internal/query", "internal/export", "internal/parquetfile"},
	// The outside world
	{"internal/fetch", "internal/pgtest", "internal/store", "internal/warc", "internal/loopback", "internal/localpg", "internal/chromiumtest"},
	// Pure
	{"internal/measure", "internal/inspect", "internal/document", "internal/usage", "internal/capture"},
	// Leaves
	{"internal/sample", "seeds", "reports", "migrations", "engine", "internal/weight", "internal/input", "internal/sitemap", "internal/origin", "internal/atomicfile", "internal/plaintext"},
}

// forbidden has the imports that point downwards and are wrong all the same.
var forbidden = map[string][]string{
	"internal/sections": {"internal/fetch"},            // a report reads only what was stored
	"internal/query":    {"internal/fetch", "reports"}, // and counting knows no wording
	"internal/warc":     {"seeds"},                     // records are no list of hosts
}

func mayImport(name, target string) bool {
	return rankOf(target) >= rankOf(name) && !strings.HasPrefix(name, target+"/internal/") && !slices.Contains(forbidden[name], target)
}

// rankOf gives -1 for a package that has no floor.
func rankOf(name string) int {
	for ranked := slices.Concat(floors...); name != "."; name = path.Dir(name) {
		if rank := slices.Index(ranked, name); rank >= 0 {
			return rank
		}
	}
	return -1
}

func TestImportsPointDownwards(t *testing.T) {
	out, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, module+"...").Output()
	if err != nil || len(out) == 0 {
		t.Fatalf("go list: %v", err)
	}
	for line := range strings.Lines(string(out)) {
		paths := strings.Fields(line)
		name := strings.TrimPrefix(paths[0], module)
		if rankOf(name) < 0 {
			t.Errorf("%s has no floor", name)
		}
		for _, imported := range paths[1:] {
			target, ours := strings.CutPrefix(imported, module)
			switch host, _, _ := strings.Cut(imported, "/"); {
			case !ours && rankOf(name) == rankOf("engine") && strings.Contains(host, "."):
				t.Errorf("%s imports %s, which is not in the standard library", name, imported)
			case ours && !mayImport(name, target):
				t.Errorf("%s imports %s, which is above it or forbidden to it", name, target)
			}
		}
	}
}

func TestWrongImportsAreRefused(t *testing.T) {
	for _, wrong := range [][2]string{
		{"pipeline", "internal/explorer"},
		{"pipeline/internal/worker", "pipeline"},
		{"internal/sections", "internal/fetch"},
		{"internal/query", "internal/fetch"},
		{"internal/query", "reports"},
		{"internal/export", "internal/reportfolder"},
		{"internal/store", "pipeline/internal/worker"},
		{"internal/store", "internal/fetch"},
		{"internal/warc", "seeds"},
		{"internal/capture", "internal/inspect"},
	} {
		if name, target := wrong[0], wrong[1]; rankOf(name) < 0 || rankOf(target) < 0 || mayImport(name, target) {
			t.Errorf("%s may import %s, or one of them has no floor", name, target)
		}
	}
}
