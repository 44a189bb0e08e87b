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

	"github.com/jackc/pgx/v5"

	"github.com/robotscensus/robotscensus/engine"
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
	if got, want := blockedByName(trend, trend.Charted()[0]), []int64{0, 0, 0, 97, 117, 123, 123}; !slices.Equal(got, want) {
		t.Errorf("%s is blocked by name in %v files, want %v", trend.Charted()[0].Name, got, want)
	}
	f.wantInFile(filepath.Join(f.folder, "trend.md"), "**GPTBot** went from 41 of 804 (5.1%) to **163 of 803 (20.3%)**", "| 2024-07-14 | 123 of 803 ")
}

func TestConformanceChanges(t *testing.T) {
	f := importSnapshots(t, "usgov")
	const before, after = "usgov-2024-01-06", "usgov-2025-03-01"
	changes, err := f.Changes(t.Context(), before, after, pipeline.ChangesOptions{Out: f.folder})
	f.check(err)
	f.wantInFile(filepath.Join(f.folder, "changes.md"), "| **All origins** | **9,269** | **9,327** |")
	f.want("SELECT count(old_origin), count(DISTINCT old_origin), count(new_origin), count(DISTINCT new_origin) FROM pairs('"+before+"', '"+after+"')", "9269|9269|9327|9327")
	f.wantChangesByDefinition(before, after)
	f.wantInFile(filepath.Join(f.folder, "changes.md"), "and 422 stopped", "314 made the same edit (edit 1; 313 now serve one template)", "and 108 stopped", "34 now serve an empty file")
	f.wantEachEditProved(before, after, 2655)
	for _, c := range changes.Crawlers[:3] {
		f.want(`SELECT count(*) FILTER (WHERE o.stance = 'blocked'), count(*) FILTER (WHERE n.stance = 'blocked') FROM stances o JOIN stances n USING (origin, agent)
			WHERE o.crawl = '`+before+`' AND n.crawl = '`+after+`' AND 'unknown' NOT IN (o.stance, n.stance) AND agent = '`+c.Token+`'`,
			fmt.Sprintf("%d|%d", c.BlockedBefore.N, c.BlockedNow.N))
	}
}

// wantEachEditProved checks the stored rows of each changed file with the matcher, and that Diff finds no difference where there are none.
func (f *fixture) wantEachEditProved(before, after string, files int) {
	conn, err := pgx.Connect(f.t.Context(), f.url)
	f.check(err)
	defer conn.Close(f.t.Context())
	rows, _ := conn.Query(f.t.Context(), `
		SELECT origin, o.body, n.body, tokens, directions, witnesses
		FROM pairs($1, $2) JOIN bodies o ON o.sha256 = old_sha256 JOIN bodies n ON n.sha256 = new_sha256
		LEFT JOIN (SELECT origin, array_agg(token) AS tokens, array_agg(direction) AS directions, array_agg(coalesce(witness, '')) AS witnesses
		           FROM path_changes($1, $2) GROUP BY 1) changed USING (origin)
		WHERE state = 'compared' AND old_sha256 <> new_sha256`, before, after)
	var origin string
	var old, updated []byte
	var tokens, directions, witnesses []string
	tag, err := pgx.ForEachRow(rows, []any{&origin, &old, &updated, &tokens, &directions, &witnesses}, func() error {
		was, is := engine.Parse(old, engine.RFC9309), engine.Parse(updated, engine.RFC9309)
		policies, found := map[string][2]*engine.Policy{}, map[[2]string]bool{}
		for i, token := range tokens {
			if policies[token][0] == nil {
				policies[token] = [2]*engine.Policy{was.For(token), is.For(token)}
			}
			found[[2]string{token, directions[i]}] = true
			if policies[token][0].Allowed(witnesses[i]) != (directions[i] == "closed") || policies[token][1].Allowed(witnesses[i]) != (directions[i] == "opened") {
				f.t.Errorf("%s: %q is not %s for %s", origin, witnesses[i], directions[i], token)
			}
		}
		difference := engine.Diff(old, updated, engine.RFC9309)
		if len(difference.Changes) != len(found) || len(difference.Undecided) > 0 {
			f.t.Errorf("%s has rows for %v, but differs in %+v", origin, found, difference)
		}
		return nil
	})
	f.check(err)
	if tag.RowsAffected() != int64(files) {
		f.t.Errorf("%d files changed, want %d", tag.RowsAffected(), files)
	}
}
