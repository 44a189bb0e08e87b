//go:build conformance

package seeds

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/robotscensus/robotscensus/internal/input"
)

func TestConformanceLists(t *testing.T) {
	data := os.Getenv("ROBOTSCENSUS_DATA")
	if data == "" {
		t.Fatal("set ROBOTSCENSUS_DATA to the data folder")
	}
	for _, c := range []struct {
		file, first string
		origins     int
	}{
		{"top1k.txt", "google.com", 977},
		{"dotgov-federal.csv", "access-board.gov", 1321},
		{"universities.json.gz", "fho.edu.br", 10572},
	} {
		t.Run(c.file, func(t *testing.T) {
			n := 0
			for s, err := range Distinct(Open([]string{filepath.Join(data, "lists", c.file)}, Options{BadRow: func(b BadRow) { t.Error(b) }})) {
				if err != nil {
					t.Fatal(err)
				}
				if n++; n == 1 && s.Origin.Host != c.first {
					t.Errorf("the first host is %s, want %s", s.Origin.Host, c.first)
				}
			}
			if n != c.origins {
				t.Errorf("%d origins, want %d", n, c.origins)
			}
		})
	}
	// A table of crawlers has URLs in it, but is no host list.
	if got, err := spell(Open([]string{filepath.Join(data, "lists", "ai-robots.json")}, Options{})); got != "" || !errors.Is(err, input.ErrNoHosts) {
		t.Errorf("ai-robots.json gave %q, %v", got, err)
	}
}
