package cmd_test

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// mayImport gives, for each top folder, the folders of the project that it may use beside its own.
var mayImport = map[string][]string{
	"cmd":        {"pipeline", "engine", "seeds", "internal/inspect", "internal/plaintext", "internal/input", "internal/origin", "internal/atomicfile"},
	"pipeline":   {"engine", "seeds", "migrations", "reports", "internal/inspect", "internal/plaintext", "internal/input", "internal/origin", "internal/atomicfile"},
	"engine":     {},
	"seeds":      {"internal/input", "internal/origin"},
	"migrations": {},
	"reports":    {"internal/plaintext"},

	"internal/atomicfile": {},
	"internal/inspect":    {"engine", "internal/plaintext", "internal/origin"},
	"internal/input":      {"internal/origin", "internal/atomicfile"},
	"internal/origin":     {},
	"internal/plaintext":  {},
}

// topOf gives a package's top folder. Each folder in the root's internal counts as one.
func topOf(name string) string {
	top, rest, _ := strings.Cut(name, "/")
	if top == "internal" {
		second, _, _ := strings.Cut(rest, "/")
		return top + "/" + second
	}
	return top
}

func TestImportsPointDownwards(t *testing.T) {
	const module = "github.com/robotscensus/robotscensus/"
	out, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, module+"...").Output()
	if err != nil || len(out) == 0 {
		t.Fatalf("go list: %v", err)
	}
	for line := range strings.Lines(string(out)) {
		paths := strings.Fields(line)
		name := strings.TrimPrefix(paths[0], module)
		top := topOf(name)
		allowed, known := mayImport[top]
		if !known {
			t.Errorf("%s is outside the layout", name)
		}
		for _, path := range paths[1:] {
			target, ours := strings.CutPrefix(path, module)
			targetTop := topOf(target)
			switch {
			case !ours && top == "engine" && strings.Contains(targetTop, "."):
				t.Errorf("%s imports %s, which is not in the standard library", name, path)
			case ours && targetTop != top && !slices.Contains(allowed, targetTop):
				t.Errorf("%s may not import %s", name, target)
			case ours && target == top && strings.Contains(name, "/internal/"):
				t.Errorf("%s imports upwards", name)
			}
		}
	}
}
