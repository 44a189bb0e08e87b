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
	{"pipeline", "internal/explorer", "internal/site", "internal/replay", "internal/archive", "internal/labels", "internal/metrics", "internal/dataset"},
	{"internal/reportfolder", "internal/export", "internal/sections", "internal/history", "internal/query"},
	{"internal/store", "internal/queue", "internal/fetch", "internal/warc", "internal/loopback", "internal/pgtest", "internal/localpg", "internal/chromiumtest"},
	{"internal/measure", "internal/capture", "internal/inspect"},
	{"seeds", "reports", "migrations", "engine", "internal/weight", "internal/input", "internal/origin", "internal/atomicfile", "internal/plaintext"},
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
			case ours && (rankOf(target) < rankOf(name) || strings.HasPrefix(name, target+"/internal/")):
				t.Errorf("%s imports %s, which is above it", name, target)
			}
		}
	}
}
