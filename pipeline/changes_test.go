package pipeline_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/robotscensus/robotscensus/internal/pgtest"
	"github.com/robotscensus/robotscensus/pipeline"
)

// wantChangesByDefinition checks the functions that compare crawls against plain queries on the views.
func (f *fixture) wantChangesByDefinition(old, updated string) {
	f.t.Helper()
	for ours, plain := range map[string]string{
		"origin, agent, old_class, new_class, old_via, new_via FROM changes": `origin, agent, o.class, n.class, o.via, n.via
			FROM access o JOIN access n USING (origin, agent) WHERE o.crawl = $1 AND n.crawl = $2 AND o.class <> n.class`,
		"origin, agent, old_stance, new_stance, old_via, new_via FROM stance_changes": `origin, agent, o.stance, n.stance, o.via, n.via
			FROM stances o JOIN stances n USING (origin, agent)
			WHERE o.crawl = $1 AND n.crawl = $2 AND o.stance <> n.stance AND 'unknown' NOT IN (o.stance, n.stance)`,
		"origin, code, change FROM finding_changes": `origin, code, CASE min(crawl) WHEN $1 THEN 'went' ELSE 'came' END FROM findings
			WHERE crawl IN ($1, $2) AND origin IN (SELECT origin FROM files WHERE crawl IN ($1, $2) GROUP BY 1 HAVING count(*) = 2)
			GROUP BY 1, 2 HAVING min(crawl) = max(crawl)`,
	} {
		f.want(strings.NewReplacer("$1", "'"+old+"'", "$2", "'"+updated+"'").Replace("WITH plain AS (SELECT "+plain+"), ours AS (SELECT "+ours+`($1, $2))
			SELECT count(*), EXISTS (TABLE plain) FROM ((TABLE plain EXCEPT ALL TABLE ours) UNION ALL (TABLE ours EXCEPT ALL TABLE plain)) d`), "0|t")
	}
}

func TestChanges(t *testing.T) {
	t.Parallel()
	f := juneAndJuly(t)
	out := filepath.Join(f.folder, "out")
	changes, err := f.Changes(t.Context(), "june", "july", pipeline.ChangesOptions{Out: out, Agents: []string{"GPTBot"}})
	f.check(err)

	if c := changes.Crawlers[0]; fmt.Sprint(c.Name, " ", c.BlockedBefore.N, c.BlockedNow.N, c.Began, c.BeganNamed, c.Stopped) != "GPTBot 3 4 2 1 1" {
		t.Errorf("got %+v", c)
	}
	if got, want := fmt.Sprint(changes.Blocks()), "[{gptbot https://began.example began partial blocked wildcard named} "+
		"{gptbot https://closed.example began partial blocked wildcard wildcard} {gptbot https://stopped.example stopped blocked partial named wildcard}]"; got != want {
		t.Errorf("got %v, want %v", got, want)
	}
	f.wantChangesByDefinition("june", "july")
	f.want("SELECT host, state FROM pairs('june', 'july') WHERE state <> 'compared' ORDER BY 1",
		"also-left.example|left", "gained.example|gained_file", "joined.example|joined", "left.example|left", "lost.example|lost_file", "never.example|no_file")
	f.want("SELECT host, code, change FROM finding_changes('june', 'july') WHERE code IN ('noindex', 'unknown_key', 'html_answer', 'no_sitemap') ORDER BY 1",
		"closed.example|unknown_key|went", "narrowed.example|noindex|came")
	f.wantInFile(filepath.Join(out, "changes.md"), "**6 origins** gave a file in both", "5 of 6 (83.3%)", "| **All origins** | **11** | **10** |",
		"3 with no usable answer in one crawl or both, 2 left, 1 joined.",
		"**2 origins began blocking GPTBot** (1 by name) and 1 stopped. Its blocks went from 3 of 6 (50.0%) to 4 of 6 (66.7%).")
	f.wantInFile(filepath.Join(out, "changes.csv"), "origin,host,agent,old_class,new_class,", "https://began.example,began.example,gptbot,partial,blocked,wildcard,named,")

	same, err := f.Changes(t.Context(), "june", "june", pipeline.ChangesOptions{Out: out, Force: true})
	f.check(err)
	if len(same.Blocks()) > 0 {
		t.Errorf("a crawl differs from itself: %v", same.Blocks())
	}
	if _, err := os.Stat(filepath.Join(out, "changes-began.svg")); err == nil {
		t.Error("the chart of the earlier comparison is still there")
	}
}

func TestAnUndecidedClassIsNoChange(t *testing.T) {
	t.Parallel()
	f := juneAndJuly(t)
	f.analyze("june", "july")
	pgtest.Exec(t, f.url, "UPDATE stored_tokens SET class = 'undecided' WHERE token = 'gptbot'")
	f.want("SELECT host FROM changes('june', 'july') WHERE agent = 'gptbot' ORDER BY 1", "closed.example", "narrowed.example")
}

func TestChangesByHost(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.snapshot("old", "2020-01-01", map[string]string{
		"moved.example": closesCart, "a.example": closesAll, "b.example": closesCart, "c.example": webPage, "d.example": closesCart, "kept.example": closesCart})
	f.snapshot("new", "2025-01-01", map[string]string{
		"moved.example": blocksGPTBot, "two.example": closesCart, "page.example": closesCart, "e.example": closesCart, "kept.example": closesAll})
	for _, r := range [][4]string{
		{"old", "moved.example", "moved.example", "http://moved.example"},
		{"old", "a.example", "two.example", "http://two.example"}, {"old", "b.example", "two.example", "https://two.example:8443"},
		{"old", "c.example", "page.example", "https://page.example"}, {"old", "d.example", "page.example", "http://page.example"},
		{"old", "kept.example", "kept.example", "http://kept.example"}, {"new", "e.example", "kept.example", "http://kept.example"},
	} {
		f.relist(r[0], r[1], r[2], r[3])
	}
	out := filepath.Join(f.folder, "out")
	_, err := f.Changes(t.Context(), "old", "new", pipeline.ChangesOptions{Out: out, ByHost: true})
	f.check(err)
	f.want("SELECT state, old_origin, new_origin FROM pairs('old', 'new', 'host') ORDER BY host, state",
		"compared|http://kept.example|http://kept.example", "set_aside||https://kept.example", // a file both times comes before https
		"compared|http://moved.example|https://moved.example",
		"compared|http://page.example|https://page.example", "set_aside|https://page.example|", // a file comes first
		"compared|https://two.example:8443|https://two.example", "set_aside|http://two.example|")
	f.want("SELECT old_origin, origin, agent FROM changes('old', 'new', 'host')", "http://moved.example|https://moved.example|gptbot")
	f.want("SELECT count(*) FROM changes('old', 'new')", "0")
	f.wantInFile(filepath.Join(out, "changes.md"), "**4 hosts**", "| **All origins** | **6** | **5** |", "changes('old', 'new', 'host')")
}

func TestChangesRefusals(t *testing.T) {
	t.Parallel()
	f := juneAndJuly(t)
	f.analyze("june")
	for _, c := range []struct{ name, before, call, want string }{
		{"unknown", "", "changes('may', 'june')", `no such crawl: "may"`},
		{"null", "", "changes('june', NULL)", "no such crawl"},
		{"not analyzed", "", "finding_changes('june', 'july')", "run `analyze --crawl july`"},
		{"paths, not analyzed", "", "path_changes('july', 'june')", "run `analyze --crawl july`"},
		{"stances, not analyzed", "", "stance_changes('july', 'june')", "run `analyze --crawl july`"},
		{"classes, not analyzed", "", "changes('july', 'june')", "run `analyze --crawl july`"},
		{"pairing", "", "changes('june', 'june', 'domain')", "not by 'domain'"},
		{"analyzed in part", "analyzer_version = 1, analyzed_fetches = 9", "changes('june', 'july')", "run `analyze --crawl july`"},
		{"mixed versions", "analyzer_version = 99, analyzed_fetches = 10", "changes('june', 'july')", "and 99 of the analyzer"},
	} {
		t.Run(c.name, func(t *testing.T) {
			if c.before != "" {
				pgtest.Exec(t, f.url, "UPDATE stored_crawls SET "+c.before+" WHERE name = 'july'")
			}
			if _, err := f.export("SELECT * FROM "+c.call, pipeline.CSV); err == nil || !strings.Contains(err.Error(), c.want) {
				t.Errorf("got %v, want %q", err, c.want)
			}
		})
	}
}

func TestChangesOfAnUnfinishedCrawl(t *testing.T) {
	t.Parallel()
	f := juneAndJuly(t)
	pgtest.Exec(t, f.url, `UPDATE stored_crawls SET finished_at = NULL, asked = asked + 1 WHERE name = 'july';
		INSERT INTO stored_pending (crawl, position, bare, origin, host, domain, strata) VALUES ('july', 1, true, 'https://left.example', 'left.example', 'left.example', '{}')`)
	out := filepath.Join(f.folder, "out")
	_, err := f.Changes(t.Context(), "june", "july", pipeline.ChangesOptions{Out: out})
	f.check(err)
	f.wantInFile(filepath.Join(out, "changes.md"), "`july` is unfinished", "1 not yet asked, 1 left", "| **All origins** | **11** | **11** |")
}

// A change of the wildcard moves every crawler, so those that sites name come first.
func TestChangesRankCrawlersByTheSitesThatNameThem(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.snapshot("old", "2025-06-01", map[string]string{"a.example": opensAll, "b.example": "User-agent: Amazonbot\nDisallow: /x", "c.example": "User-agent: Amazonbot\nDisallow: /x"})
	const closesToOthers = "User-agent: Amazonbot\nDisallow: /x\n" + closesAll
	f.snapshot("new", "2025-07-01", map[string]string{"a.example": "User-agent: Amazonbot\nDisallow: /", "b.example": closesToOthers, "c.example": closesToOthers})
	changes, err := f.Changes(t.Context(), "old", "new", pipeline.ChangesOptions{Out: t.TempDir()})
	f.check(err)
	if first, second := changes.Crawlers[0], changes.Crawlers[1]; fmt.Sprint(first.Token, first.Began, second.Token, second.Began) != "amazonbot1gptbot2" {
		t.Errorf("got %v, then %v", first, second)
	}
}
