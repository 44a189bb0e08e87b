package pipeline_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"

	"github.com/robotscensus/robotscensus/engine"
	"github.com/robotscensus/robotscensus/pipeline"
)

// measuresFromRows derives figures from the row-level views alone.
const measuresFromRows = `
	WITH rule_file AS (
		SELECT origin, count(*) FILTER (WHERE kind = 'allow') AS allows,
		       count(*) FILTER (WHERE kind = 'allow' AND probe <> 'unprobed') AS probed,
		       count(*) FILTER (WHERE kind = 'allow' AND probe = 'changed') AS changed,
		       count(*) FILTER (WHERE kind = 'allow' AND effect = 'dead') AS dead,
		       bool_or(encode(pattern_bytes, 'hex') ~ '^(..)*[89a-f]') AS raw, bool_or(pattern ~* '%[0-9a-f]{2}') AS escaped
		FROM rules GROUP BY origin
	), counted (origin, measure) AS (
		SELECT origin, unnest(ARRAY['asked', 'outcome:' || outcome, 'status:' || status, 'failure:' || failure]) FROM fetches
		UNION ALL SELECT origin, 'parsed' FROM files
		UNION ALL SELECT origin, 'bom_files' FROM files JOIN bodies USING (sha256) WHERE substr(body, 1, 3) = '\xefbbbf'
		UNION ALL SELECT origin, unnest(ARRAY['rules', kind || '_rules', kind || '_' || effect, 'dead_reason:' || kind || ':' || reason,
			CASE WHEN kind = 'allow' THEN CASE probe WHEN 'unprobed' THEN 'allow_unprobed' ELSE 'allow_probe_' || probe END END,
			CASE WHEN kind = 'allow' AND probe = 'unchanged' AND effect = 'effective' THEN 'allow_probe_missed' END,
			CASE WHEN kind = 'allow' AND effect = 'dead' AND pattern = '/' THEN 'allow_dead_root' END,
			CASE WHEN pattern LIKE '%*' THEN 'trailing_star_rules' END,
			CASE WHEN pattern ~* '%[0-9a-f]{2}' THEN 'escape_rules' END,
			CASE WHEN encode(pattern_bytes, 'hex') ~ '^(..)*[89a-f]' THEN 'non_ascii_rules' END]) FROM rules
		UNION ALL SELECT origin, unnest(ARRAY[
			CASE WHEN allows > 0 THEN 'allow_files' END, CASE WHEN probed > 0 THEN 'allow_probed_files' END,
			CASE WHEN probed > 0 AND changed = 0 THEN 'allow_probe_inert_files' END,
			CASE WHEN allows > 0 AND dead = allows THEN 'allow_all_dead_files' END,
			CASE WHEN raw THEN 'non_ascii_rule_files' END, CASE WHEN escaped THEN 'escape_files' END,
			CASE WHEN raw AND escaped THEN 'raw_and_escaped_files' END]) FROM rule_file
		UNION ALL SELECT origin, 'disagree_files:' || dialect FROM disagreements
		UNION ALL SELECT origin, 'library:' || dialect || ':' || direction || unnest(ARRAY['', CASE WHEN bare_query THEN '_bare_query' END, CASE WHEN odd_path THEN '_odd_path' END]) FROM library_disagreements
		UNION ALL SELECT DISTINCT origin, 'finding:' || code FROM findings
		UNION ALL SELECT origin, concat_ws(':', 'access', agent, class, via) FROM access
	)
	SELECT measure, stratum, count(*) AS n
	FROM counted JOIN (SELECT origin, stratum FROM strata UNION ALL SELECT origin, 'all' FROM fetches) s USING (origin)
	WHERE measure IS NOT NULL GROUP BY 1, 2`

func TestMeasuresFollowFromTheRows(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	_, err := f.Replay(t.Context(), "", pipeline.CrawlOptions{})
	f.check(err)
	_, err = f.Analyze(t.Context(), "")
	f.check(err)
	f.want(`SELECT options ->> 'timeout', options ? 'connect_to' FROM crawls`, "1500000000|f") // the sample web's own
	f.want(`CREATE TABLE derived AS ` + measuresFromRows)
	f.want(`SELECT count(DISTINCT measure) > 200, count(DISTINCT stratum) > 3 FROM derived`, "t|t")
	f.want(`
		SELECT measure, stratum, d.n, m.n FROM derived d FULL JOIN measures m USING (measure, stratum)
		WHERE coalesce(d.n, 0) <> coalesce(m.n, 0)
		  AND (measure IN (SELECT measure FROM derived) OR measure ~ '^(access|library|finding|outcome|status|failure):')`)
	f.want(`SELECT measure, n, total FROM measures WHERE n > total`)
	// The sample web is to show every outcome and measure; only a hostile file is undecided, and only an archive lacks an origin.
	f.want(`SELECT measure FROM measures WHERE stratum = 'all' AND n = 0 AND measure !~ '^(finding|failure|dead_reason|cut_files|library):|^undecided|^outcome:absent|^non_ascii_bound:literal'`)
}

func TestACrawlerAddedLaterShowsInOldCrawls(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.crawlBodies("old", map[string]string{
		"named.test":    "User-agent: NewBot\nDisallow: /\nUser-agent: *\nDisallow: /a",
		"wildcard.test": "User-agent: *\nDisallow: /a",
		"none.test":     "",
	})
	f.want(`INSERT INTO agents (token, operator, purpose) VALUES ('NewBot', 'Example', 'training')`)
	f.want(`SELECT token, name, ai FROM agents WHERE operator = 'Example'`, "newbot|NewBot|t")
	f.want(`SELECT measure, n, total FROM measures WHERE measure LIKE 'access:newbot:%' ORDER BY 1`,
		"access:newbot:blocked:named|1|3", "access:newbot:open:none|1|3", "access:newbot:partial:wildcard|1|3")
	f.want(`SELECT host, class, via, home_allowed FROM access WHERE agent = 'newbot' ORDER BY 1`,
		"named.test|blocked|named|f", "none.test|open|none|t", "wildcard.test|partial|wildcard|t")

	// Findings about tokens follow at the next analysis, which needs no body again.
	f.check(f.AddAgents(t.Context(), []engine.Agent{{Token: "newbot", Name: "NewBot", Purpose: "training", AI: true, Retired: true}}))
	analysis, err := f.Analyze(t.Context(), "old")
	if f.check(err); analysis.UpToDate || analysis.Bodies != 0 {
		t.Errorf("got %+v, want new totals from the stored audits", analysis)
	}
	f.want(`SELECT host, line FROM findings WHERE code LIKE 'retired%'`, "named.test|1")
}

func TestRulesComeInTheOrderOfTheirFile(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.crawlBodies("c", map[string]string{"a.test": "User-agent: *\nDisallow: /a\nDisallow: /\xff\nAllow: /a/b\nDisallow: /c*\nDisallow: /c/d\nUser-agent: b\nDisallow: /a"})
	f.want(`SELECT line, kind, pattern, pattern_bytes, agents, effect, witness FROM rules`,
		`2|disallow|/a|\x2f61|{*}|effective|/a`, `3|disallow|/\xFF|\x2fff|{*}|effective|/%FF`, `4|allow|/a/b|\x2f612f62|{*}|effective|/a/b`,
		`5|disallow|/c*|\x2f632a|{*}|effective|/c`, `6|disallow|/c/d|\x2f632f64|{*}|dead|`, `8|disallow|/a|\x2f61|{b}|effective|/a`)
}

func TestAnOlderAnalysisIsRedoneCrawlByCrawl(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	web := map[string]string{"a.test": "User-agent: *\nDisallow: /a"}
	f.crawlBodies("first", web)
	f.crawlBodies("second", web)
	f.want(`UPDATE stored_audits SET version = -1; UPDATE stored_crawls SET analyzer_version = -1; UPDATE stored_rules SET effect = 'stale'`)

	analysis, err := f.Analyze(t.Context(), "first")
	if f.check(err); analysis.Bodies != 1 || analysis.AnalyzerVersion != engine.Version {
		t.Errorf("got %+v, want the body analyzed again", analysis)
	}
	f.want(`SELECT crawl, effect FROM rules ORDER BY 1`, "first|effective", "second|stale")
	_, err = f.Analyze(t.Context(), "second")
	f.check(err)
	f.want(`SELECT effect FROM stored_rules`, "effective")

	f.want(fmt.Sprintf(`UPDATE stored_crawls SET analyzer_version = %d`, engine.Version+1))
	if _, err := f.Analyze(t.Context(), "first"); err == nil || !strings.Contains(err.Error(), "upgrade") {
		t.Errorf("a newer analysis: %v", err)
	}
}

func TestRemoveKeepsWhatOtherCrawlsUse(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	const shared = "User-agent: GPTBot\nDisallow: /shared\nSitemap: x"
	f.crawlBodies("old", map[string]string{"a.test": shared, "b.test": "User-agent: anthropic-ai\nDisallow: /old\nCrawl-delay: 1"})
	f.crawlBodies("new", map[string]string{"a.test": shared})
	f.want(`SELECT (SELECT count(*) FROM bodies), (SELECT count(*) FROM stored_rules)`, "2|2")

	bodies, err := f.Remove(t.Context(), "old")
	if f.check(err); bodies != 1 {
		t.Errorf("removed %d bodies, want 1", bodies)
	}
	f.want(`SELECT crawl, pattern FROM rules`, "new|/shared")
	_, err = f.Remove(t.Context(), "new")
	f.check(err)
	f.want(`
		SELECT tablename FROM pg_tables WHERE schemaname = current_schema() AND tablename LIKE 'stored%'
		  AND query_to_xml('SELECT FROM ' || quote_ident(tablename), false, true, '')::text <> '' ORDER BY 1`,
		"stored_agents", "stored_bundled_tokens", "stored_migrations")
}

// Crawls come and go at once, all with the same bodies.
func TestRemoveBesideRunningCrawls(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	web := map[string]string{}
	for i := range 20 {
		web[fmt.Sprintf("site%d.test", i)] = fmt.Sprintf("User-agent: *\nDisallow: /%d", i)
	}
	var running sync.WaitGroup
	for _, name := range []string{"a", "b", "c"} {
		running.Go(func() {
			// A subtest has its own goroutine, in which a failure may stop it. Parallel ones would wait for free cores.
			t.Run(name, func(t *testing.T) {
				own := &fixture{Census: f.Census, t: t, url: f.url}
				for range 3 {
					own.crawlBodies(name, web)
					own.want(`SELECT count(*) FROM rules JOIN files USING (crawl, origin) JOIN bodies USING (sha256) WHERE crawl = '`+name+`'`, "20")
					_, err := own.Remove(t.Context(), name)
					own.check(err)
				}
			})
		})
	}
	running.Wait()
	f.want(`SELECT (SELECT count(*) FROM bodies), (SELECT count(*) FROM stored_rules)`, "0|0")
}

// Random letters do not compress, so these would overflow an index.
func TestVeryLongValuesStopNoAnalysis(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	random := rand.New(rand.NewPCG(1, 2))
	long := make([]byte, 20_000)
	for i := range long {
		long[i] = byte('a' + random.IntN(26))
	}
	f.crawlBodies("c", map[string]string{"a.test": fmt.Sprintf("User-agent: %[1]s\nDisallow: /%[1]s\n%[1]s: %[1]s", long)})
	f.want(`SELECT length(token), class FROM tokens`, "20000|partial")
	f.want(`SELECT n FROM measures WHERE measure = 'access:gptbot:open:none'`, "1")
}
