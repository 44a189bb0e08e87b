package pipeline_test

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/robotscensus/robotscensus/engine"
	"github.com/robotscensus/robotscensus/internal/pgtest"
	"github.com/robotscensus/robotscensus/pipeline"
)

var writeDump = flag.Bool("write-dump", false, "add a dump of the present schema to testdata, with pg_dump")

// Every dump holds the same things: two analyzed crawls, a queued one, a schedule and a user's crawler.
// Those after schema 4 also hold labels, saved verdicts and the proofs of a comparison.
func (f *fixture) fillForDump() {
	f.want(`INSERT INTO agents (token, operator, purpose) VALUES ('OwnBot', 'Example', 'training')`)
	f.crawlBodies("june", map[string]string{"a.test": "User-agent: *\nDisallow: /caf\xe9\nAllow: /\nCrawl-delay: 5\n", "b.test": "<html>"})
	f.crawlBodies("july", map[string]string{"a.test": "User-agent: OwnBot\nDisallow: /\n"})
	// Its hosts are excluded, so finishing it needs no server.
	options := pipeline.CrawlOptions{Name: "queued", Fetch: pipeline.FetchOptions{Exclude: []string{"test"}, ConnectTo: []string{"::127.0.0.1:1"}}}
	_, err := f.Enqueue(f.t.Context(), listOf(numberedHosts(2)), options)
	f.check(err)
	options.Name = "weekly"
	_, err = f.AddSchedule(f.t.Context(), "0 3 * * 1", listOf(numberedHosts(3)), options)
	f.check(err)
	_, err = f.AddLabels(f.t.Context(), f.file("sites.csv", "host,visits\na.test,7\n"), pipeline.LabelOptions{})
	f.check(err)
	_, err = f.DecideURLs(f.t.Context(), pipeline.URLOptions{Crawl: "july", Paths: []string{"/today"}, Agents: []string{"OwnBot"}, Save: "today"})
	f.check(err)
	_, err = f.Changes(f.t.Context(), "june", "july", pipeline.ChangesOptions{Out: f.t.TempDir()})
	f.check(err)
}

func (f *fixture) dump() {
	schema := pgtest.Rows(f.t, f.url, "SELECT current_schema()")
	dump, err := exec.Command("pg_dump", "--inserts", "--no-owner", "--no-privileges", "--schema", schema, f.url).Output()
	f.check(err)
	// What is left loads into whichever schema is first on the search path, and names no folder.
	placed := regexp.MustCompile(`(?m)^(--|\\|CREATE SCHEMA|SELECT pg_catalog.set_config|SET (statement|lock|idle|transaction)).*\n\n*|` + schema + `\.|` + regexp.QuoteMeta(f.folder+"/"))
	name := fmt.Sprintf("testdata/schema-%s.sql", pgtest.Rows(f.t, f.url, "SELECT max(version_id) FROM stored_migrations"))
	f.check(os.WriteFile(name, placed.ReplaceAll(dump, nil), 0o644))
}

func TestReleasedDatabasesOpenWhole(t *testing.T) {
	t.Parallel()
	if *writeDump {
		f := newFixture(t)
		f.fillForDump()
		f.dump()
	}
	dumps, _ := filepath.Glob("testdata/schema-*.sql")
	if len(dumps) == 0 {
		t.Fatal("testdata holds no dump")
	}
	for _, path := range dumps {
		t.Run(filepath.Base(path), func(t *testing.T) {
			f := &fixture{t: t, url: pgtest.URL(t)}
			dump, err := os.ReadFile(path)
			f.check(err)
			pgtest.Exec(t, f.url, string(dump))
			f.Census, err = pipeline.Open(t.Context(), pipeline.Config{DatabaseURL: f.url})
			f.check(err)
			defer f.Close()

			f.want(`SELECT name, state, asked, pending FROM crawls ORDER BY 1`, "july|finished|1|0", "june|finished|2|0", "queued|queued|2|2")
			f.want(`SELECT crawl, origin, outcome, length(body) FROM fetches JOIN bodies USING (sha256) ORDER BY 1, 2`,
				"july|http://a.test|file|31", "june|http://a.test|file|54", "june|http://b.test|html|6")
			f.want(`SELECT line, pattern, pattern_bytes, effect FROM rules WHERE crawl = 'june' ORDER BY 1`, `2|/caf\xE9|\x2f636166e9|effective`, `3|/|\x2f|dead`)
			f.want(`SELECT key, value FROM records`, "crawl-delay|5")
			f.want(`SELECT n, total FROM measures WHERE (crawl, measure) = ('june', 'parsed')`, "1|2")
			f.want(`SELECT old_class, new_class FROM changes('june', 'july') WHERE agent = 'ownbot'`, "partial|blocked")
			if schedules, err := f.Store().Schedules(t.Context()); err != nil || len(schedules) != 1 || schedules[0].Origins != 3 {
				t.Errorf("schedules: %v, %v", schedules, err)
			}
			if filepath.Base(path) != "schema-4.sql" {
				f.want(`SELECT crawl, stance FROM stances WHERE (host, agent) = ('a.test', 'ownbot') ORDER BY 1`, "july|blocked", "june|partial")
				f.want(`SELECT crawl, host, weight FROM labels WHERE label = 'visits' ORDER BY 1`, "july|a.test|7", "june|a.test|7")
				f.want(`SELECT list, url, verdict FROM verdicts`, "today|http://a.test/today|disallow")
				f.want(`SELECT direction, pattern FROM path_changes('june', 'july') WHERE token = 'ownbot' AND change = 'came'`, "closed|/")
			}

			// It is also fit to go on with.
			_, err = f.Resume(t.Context(), "queued")
			f.check(err)
			f.want(`SELECT outcome, count(*) FROM fetches WHERE crawl = 'queued' GROUP BY 1`, "skipped|2")
			f.crawlBodies("august", map[string]string{"a.test": "User-agent: *\nDisallow: /new\n"})
			_, err = f.Report(t.Context(), pipeline.ReportOptions{Crawl: "june", Out: t.TempDir()})
			f.check(err)
			f.want(`SELECT host, verdict FROM usage WHERE (crawl, use) = ('june', 'training') ORDER BY 1`, "a.test|unstated", "b.test|")

			const columns = `SELECT table_name, column_name, data_type FROM information_schema.columns WHERE table_schema = current_schema() ORDER BY 1, 2`
			f.want(columns, pgtest.Rows(t, newFixture(t).url, columns))
		})
	}
}

func TestRulesAndFindingsOfAReleaseStayTheSame(t *testing.T) {
	t.Parallel()
	f := &fixture{t: t, url: pgtest.URL(t)}
	dump, err := os.ReadFile("testdata/schema-8.sql")
	f.check(err)
	// Runs of many lengths, some with a missing witness or a pattern that is not text.
	pgtest.Exec(t, f.url, string(dump)+`;
		INSERT INTO stored_rules
		SELECT id, line, 1, CASE line % 7 WHEN 0 THEN 'allow' ELSE 'disallow' END, 'changed', CASE WHEN line % 20 < 3 THEN 'dead' ELSE 'effective' END, '/' || line,
		       CASE line % 20 WHEN 0 THEN 'covered' END, CASE WHEN line % 20 > 3 THEN '/w' || line END, CASE WHEN line > 30 THEN '*' END, CASE line % 11 WHEN 0 THEN '\xff'::bytea END
		FROM stored_audits, generate_series(10, 70) AS line;
		INSERT INTO stored_findings
		SELECT id, nullif(n / 4, 0), 'code' || n % 2, CASE n % 5 WHEN 0 THEN 'syntax' ELSE 'information' END, 'message ' || 30 - n FROM stored_audits, generate_series(0, 30) AS n`)
	const rules, findings = `SELECT * FROM rules ORDER BY crawl, origin, line`, `SELECT * FROM findings f ORDER BY f`
	rulesBefore, findingsBefore := pgtest.Rows(t, f.url, rules), pgtest.Rows(t, f.url, findings)
	f.Census, err = pipeline.Open(t.Context(), pipeline.Config{DatabaseURL: f.url})
	f.check(err)
	defer f.Close()
	f.want(rules, rulesBefore)
	f.want(findings, findingsBefore)
	f.want(`SELECT line FROM rules WHERE crawl = 'june'`, pgtest.Rows(t, f.url, `VALUES (2), (3) UNION ALL SELECT generate_series(10, 70)`))
}

func TestANewerSchemaIsRefused(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.want(`INSERT INTO stored_migrations (version_id, is_applied) VALUES (9999, true)`)
	_, err := pipeline.Open(t.Context(), pipeline.Config{DatabaseURL: f.url})
	if err == nil || !strings.Contains(err.Error(), "schema version 9999") || !strings.Contains(err.Error(), "upgrade robotscensus") {
		t.Errorf("got %v", err)
	}
}

func TestAReadOnlySessionCanReport(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.crawlBodies("c", map[string]string{"a.test": "User-agent: *\nDisallow: /"})
	reader, err := pipeline.Open(t.Context(), pipeline.Config{DatabaseURL: f.url + "&default_transaction_read_only=on"})
	f.check(err)
	defer reader.Close()
	_, err = reader.Report(t.Context(), pipeline.ReportOptions{Out: t.TempDir()})
	f.check(err)
	f.crawlBodies("d", map[string]string{"a.test": "User-agent: *\nDisallow: /private/"})
	for _, proved := range []bool{false, true} {
		changes, err := reader.Changes(t.Context(), "c", "d", pipeline.ChangesOptions{Agents: []string{"GPTBot"}, Out: t.TempDir()})
		f.check(err)
		_, err = os.Stat(filepath.Join(changes.Dir, "path-changes.csv"))
		if len(changes.Blocks()) != 1 || changes.Unproved == proved || (err == nil) != proved {
			t.Errorf("with proofs stored %t: got %+v, and %v for path-changes.csv", proved, changes, err)
		}
		_, err = f.Changes(t.Context(), "c", "d", pipeline.ChangesOptions{Out: t.TempDir()})
		f.check(err)
	}
	if _, err := reader.Remove(t.Context(), "c"); err == nil {
		t.Error("the session could write")
	}
}

func TestManyOpenOneDatabaseAtOnce(t *testing.T) {
	t.Parallel()
	url := pgtest.URL(t)
	for range 5 { // the first migrates, and each has the bundled crawlers to add
		var opening sync.WaitGroup
		for range 6 {
			opening.Go(func() {
				census, err := pipeline.Open(t.Context(), pipeline.Config{DatabaseURL: url})
				if err == nil {
					err = census.Close()
				}
				if err != nil {
					t.Error(err)
				}
			})
		}
		opening.Wait()
		pgtest.Want(t, url, "WITH gone AS (DELETE FROM agents RETURNING 1), forgotten AS (DELETE FROM stored_bundled_tokens) SELECT count(*) FROM gone", fmt.Sprint(len(engine.Agents())))
	}
}
