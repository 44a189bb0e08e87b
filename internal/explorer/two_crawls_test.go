package explorer_test

import (
	"encoding/csv"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/robotscensus/robotscensus/internal/pgtest"
	"github.com/robotscensus/robotscensus/pipeline"
)

// hostileValues are values of a label that would be markup, SQL, a formula or a part of a URL, if they were not kept as text.
var hostileValues = []string{`<script>alert("x")</script>`, `o'clock'); --\`, `=1+1&where=a=b#%zz`, "News", "news", "right\u202eleft", ""}

const (
	hostileLabel = `kind="><b>`
	// Commands refuse such a name, but anyone who can write to the database can store one.
	hostileCrawl = `new'"<i>&?#%/é`
)

var policies = []string{
	"User-agent: *\nDisallow:\n",
	"User-agent: *\nDisallow: /cart\nDisallow: /cart/a\n",
	"User-agent: *\nDisallow: /\n",
	"User-agent: GPTBot\nDisallow: /\n\nUser-agent: *\nDisallow: /<script>'\\\nNoindex: /a\n",
	"User-agent: *\nAllow: /public\nDisallow: /\n\nUser-agent: Googlebot\nDisallow: /wp-admin/\nAllow: /wp-admin/admin-ajax.php\n",
	"",
	"Oops, something went wrong",
	"<!DOCTYPE html><html><body>Hello</body></html>",
	"404",
}

// addTwoCrawls imports "old" and hostileCrawl, in which each policy has become each other one, and labels their hosts.
func (f *fixture) addTwoCrawls() {
	f.t.Helper()
	old := [][]string{{"url", "status", "body"}, {"https://left.example", "200", policies[2]}, {"http://moved.example", "200", policies[0]}}
	updated := [][]string{old[0], {"https://joined.example", "200", policies[3]}, {"https://moved.example", "200", policies[3]}}
	labels := [][]string{{"host", hostileLabel, "visits"}, {"site1.example", hostileValues[0], "1"}}
	row := func(origin, policy string) []string {
		if policy == "404" {
			return []string{origin, policy, ""}
		}
		return []string{origin, "200", policy}
	}
	for i := range len(policies) * len(policies) {
		host := fmt.Sprintf("site%d.example", i)
		old, updated = append(old, row("https://"+host, policies[i/len(policies)])), append(updated, row("https://"+host, policies[i%len(policies)]))
		labels = append(labels, []string{host, hostileValues[i%len(hostileValues)], fmt.Sprint(i % 5)})
	}
	old, updated = append(old, row("http://site3.example", policies[1])), append(updated, row("http://site3.example", policies[3]))
	f.importTable("old", time.January, old)
	f.importTable("new", time.February, updated)
	pgtest.Exec(f.t, f.database, fmt.Sprintf("UPDATE stored_crawls SET name = $$%s$$ WHERE name = 'new'; UPDATE stored_fetches SET crawl = $$%[1]s$$ WHERE crawl = 'new'", hostileCrawl))
	f.analyze("old")
	f.analyze(hostileCrawl)
	f.addLabels(labels)
}

func (f *fixture) importTable(name string, month time.Month, rows [][]string) {
	f.t.Helper()
	_, err := f.Import(f.t.Context(), []string{f.tableFile(rows)}, pipeline.ImportOptions{Name: name, Date: time.Date(2025, month, 1, 0, 0, 0, 0, time.UTC)})
	f.check(err)
}

func (f *fixture) addLabels(rows [][]string) {
	f.t.Helper()
	_, err := f.AddLabels(f.t.Context(), f.tableFile(rows), pipeline.LabelOptions{Name: "labels"})
	f.check(err)
}

func (f *fixture) tableFile(rows [][]string) string {
	f.t.Helper()
	var table strings.Builder
	f.check(csv.NewWriter(&table).WriteAll(rows))
	path := filepath.Join(f.t.TempDir(), "table.csv")
	f.check(os.WriteFile(path, []byte(table.String()), 0o644))
	return path
}

// proveEdits does what `report changes` does.
func (f *fixture) proveEdits(byHost bool) {
	f.t.Helper()
	_, err := f.Changes(f.t.Context(), "old", hostileCrawl, pipeline.ChangesOptions{Out: f.t.TempDir(), ByHost: byHost})
	f.check(err)
}
