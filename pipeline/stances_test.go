package pipeline_test

import (
	"io"
	"net/http"
	"os"
	"testing"

	"github.com/robotscensus/robotscensus/engine"
	"github.com/robotscensus/robotscensus/internal/pgtest"
	"github.com/robotscensus/robotscensus/pipeline"
)

// crawlEachStance crawls one host of each stance towards Applebot, and does not analyze them.
func (f *fixture) crawlEachStance(name string) {
	bodies := map[string]string{
		"named.test":    "User-agent: Applebot\nDisallow: /\nUser-agent: Googlebot\nAllow: /",
		"fallback.test": "User-agent: *\nDisallow: /\nUser-agent: Googlebot\nDisallow: /cart",
		"wildcard.test": "User-agent: *\nDisallow: /\nAllow: /about/",
		"none.test":     "# welcome",
		"stray.test":    `{"error": "no such route"}`,
	}
	web := serveWeb(f.t, func(w http.ResponseWriter, r *http.Request) {
		switch r.Host {
		case "missing.test":
			w.WriteHeader(http.StatusNotFound)
		case "refused.test":
			w.WriteHeader(http.StatusForbidden)
		case "stray.test":
			w.Header().Set("Content-Type", "application/json")
		}
		_, _ = io.WriteString(w, bodies[r.Host])
	})
	list := "url,stratum\nhttp://missing.test,gone\nhttp://refused.test,gone\n"
	for host := range bodies {
		list += "http://" + host + ",there\n"
	}
	_, err := f.Crawl(f.t.Context(), listOf(list), pipeline.CrawlOptions{Name: name, Fetch: web})
	f.check(err)
}

// wantStanceMeasures compares the measures with a count of the view's rows.
func (f *fixture) wantStanceMeasures() {
	f.t.Helper()
	f.want(`SELECT stratum, measure, n, total FROM measures WHERE measure LIKE 'stance:%' ORDER BY 1, 2`, pgtest.Rows(f.t, f.url, `
		SELECT stratum, 'stance:' || agent || ':' || stance, count(*), sum(count(*)) OVER (PARTITION BY stratum, agent)
		FROM stances JOIN fetches USING (crawl, origin), unnest(strata || 'all'::text) AS stratum GROUP BY stratum, agent, stance ORDER BY 1, 2`))
}

func TestStances(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.crawlEachStance("c")
	f.want(`SELECT * FROM stances`)
	f.analyze("c")
	f.want(`SELECT host, stance, via FROM stances WHERE agent = 'applebot' ORDER BY 1`,
		"fallback.test|partial|fallback", "missing.test|no_file|none", "named.test|blocked|named", "none.test|open|none",
		"refused.test|unknown|none", "stray.test|unknown|none", "wildcard.test|closed_by_default|wildcard")
	f.want(`SELECT host, class, via FROM access WHERE agent = 'applebot' AND host IN ('fallback.test', 'stray.test') ORDER BY 1`,
		"fallback.test|blocked|wildcard", "stray.test|open|none")
	f.want(`SELECT code FROM findings WHERE host = 'stray.test'`, "stray_text")
	f.want(`SELECT DISTINCT s.* FROM origins, stance_of(stances, 'unknown') s WHERE host IN ('refused.test', 'fallback.test') ORDER BY 1`,
		"blocked|wildcard", "unknown|none")
	f.wantStanceMeasures()

	f.want(`INSERT INTO agents (token, fallback) VALUES ('NewBot', 'Applebot'); UPDATE agents SET fallback = NULL WHERE token = 'applebot';
		DELETE FROM agents WHERE token = 'ccbot'`)
	f.want(`SELECT agent, host, via FROM stances WHERE agent IN ('newbot', 'applebot') AND stance = 'blocked' ORDER BY 1, 2`,
		"applebot|fallback.test|wildcard", "applebot|named.test|named", "newbot|fallback.test|wildcard", "newbot|named.test|fallback")
	f.wantStanceMeasures()
}

func TestAReleasedDatabaseGainsStancesWhenAnalyzed(t *testing.T) {
	t.Parallel()
	f := &fixture{t: t, url: pgtest.URL(t)}
	dump, err := os.ReadFile("testdata/schema-4.sql")
	f.check(err)
	pgtest.Exec(t, f.url, string(dump))
	f.want(`DELETE FROM agents WHERE token = 'ccbot'; UPDATE agents SET purpose = 'training' WHERE token = 'applebot'`)
	f.Census, err = pipeline.Open(t.Context(), pipeline.Config{DatabaseURL: f.url})
	f.check(err)
	defer f.Close()

	for _, agent := range engine.Agents() {
		if agent.Fallback != "" {
			f.want(`SELECT fallback FROM agents WHERE token = '`+agent.Token+`'`, agent.Fallback)
		}
	}
	f.want(`SELECT token, purpose FROM agents WHERE token IN ('ccbot', 'applebot', 'tavilybot') ORDER BY 1`, "applebot|training", "tavilybot|search")
	f.want(`SELECT crawl FROM stances UNION SELECT crawl FROM measures WHERE measure LIKE 'stance:%'`)
	f.analyze("june")
	f.want(`SELECT crawl, host, stance FROM stances WHERE agent = 'ownbot' ORDER BY 2`, "june|a.test|partial", "june|b.test|unknown")
	f.wantStanceMeasures()
}
