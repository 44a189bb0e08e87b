//go:build conformance

package pipeline_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/robotscensus/robotscensus/pipeline"
)

// importSnapshots imports each archive of a series, the latest first, under its own name and date.
func importSnapshots(t *testing.T, series string) *fixture {
	f := newFixture(t)
	paths, err := filepath.Glob(filepath.Join(os.Getenv("ROBOTSCENSUS_DATA"), "corpora", series+"-*.tar.gz"))
	f.check(err)
	for _, path := range slices.Backward(paths) {
		name := strings.TrimSuffix(filepath.Base(path), ".tar.gz")
		date, err := time.Parse(time.DateOnly, strings.TrimPrefix(name, series+"-"))
		f.check(err)
		_, err = f.Import(t.Context(), []string{path}, pipeline.ImportOptions{Name: name, Date: date})
		f.check(err)
	}
	return f
}

func TestConformanceTrend(t *testing.T) {
	f := importSnapshots(t, "top1k")
	trend, err := f.Trend(t.Context(), nil, pipeline.TrendOptions{Out: f.folder})
	f.check(err)
	if got, want := trend.Agents[0].BlockedByName, []int64{0, 0, 0, 97, 117, 123, 123}; !slices.Equal(got, want) {
		t.Errorf("%s is blocked by name in %v files, want %v", trend.Agents[0].Name, got, want)
	}
	f.wantInFile(filepath.Join(f.folder, "trend.md"), "| 2023-07-02 | 0 of 805 ", "| 2023-10-01 | 97 of 805 ", "| 2024-01-07 | 117 of 805 ", "| 2024-07-14 | 123 of 805 ")
}

func TestConformanceChanges(t *testing.T) {
	f := importSnapshots(t, "usgov")
	const before, after = "usgov-2024-01-06", "usgov-2025-03-01"
	changes, err := f.Changes(t.Context(), before, after, pipeline.ChangesOptions{Out: f.folder})
	f.check(err)
	f.wantInFile(filepath.Join(f.folder, "changes.md"), "| **All origins** | **9,269** | **9,327** |")
	f.want("SELECT count(old_origin), count(DISTINCT old_origin), count(new_origin), count(DISTINCT new_origin) FROM pairs('"+before+"', '"+after+"')", "9269|9269|9327|9327")
	f.wantChangesByDefinition(before, after)
	for _, c := range changes.Agents[:3] {
		f.want(`SELECT count(*) FILTER (WHERE o.class = 'blocked'), count(*) FILTER (WHERE n.class = 'blocked') FROM access o JOIN access n USING (origin, agent)
			WHERE o.crawl = '`+before+`' AND n.crawl = '`+after+`' AND agent = '`+c.Agent+`'`, fmt.Sprintf("%d|%d", c.BlockedBefore, c.BlockedNow))
	}
}
