package pipeline_test

import (
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/robotscensus/robotscensus/internal/capture"
	"github.com/robotscensus/robotscensus/internal/pgtest"
	"github.com/robotscensus/robotscensus/internal/warc/warctest"
	"github.com/robotscensus/robotscensus/pipeline"
)

const challengeRows = "SELECT host, outcome, status, challenge FROM fetches WHERE crawl = 'c' ORDER BY host"

func TestGoAndSQLKnowTheSameChallenges(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	for name, values := range capture.ChallengeHeaders() {
		for _, value := range append(values, "CHALLENGE", "Captcha", "deny", "", "challenged", "no challenge", "deny,\tchallenge , x") {
			c := capture.Capture{Header: http.Header{name: {value}}}
			f.want(fmt.Sprintf("SELECT 'is', stored_challenge(jsonb_build_object(lower('%s'), '%s'))", name, value), "is|"+string(c.Challenge()))
		}
	}
}

func TestChallengesAreCountedApartAndAskedAgainByRetry(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	var lifted atomic.Bool
	web := serveWeb(t, func(w http.ResponseWriter, r *http.Request) {
		switch {
		case r.Host == "paid.test":
			w.WriteHeader(http.StatusPaymentRequired)
		case r.Host == "plain.test":
			w.WriteHeader(http.StatusForbidden)
		case !lifted.Load():
			w.Header().Set("x-amzn-waf-action", "challenge")
		}
		_, _ = io.WriteString(w, "User-agent: *\nDisallow: /\n")
	})
	summary, err := f.Crawl(t.Context(), listOf("http://paid.test\nhttp://plain.test\nhttp://waf.test\n"), pipeline.CrawlOptions{Name: "c", Fetch: web})
	f.check(err)
	f.want(challengeRows, "paid.test|refused|402|", "plain.test|refused|403|", "waf.test|refused|200|aws_waf")
	if got := fmt.Sprint(summary.Outcomes, summary.Retryable); got != "[{refused   1} {refused  402 1} {refused  challenge 1}] 1" {
		t.Errorf("the summary has %s", got)
	}
	out := filepath.Join(f.folder, "out")
	_, err = f.Report(t.Context(), pipeline.ReportOptions{Crawl: "c", Out: out})
	f.check(err)
	report, err := os.ReadFile(filepath.Join(out, "appendix.md"))
	f.check(err)
	for _, row := range []string{"A bot challenge from AWS WAF", "402 Payment Required", "Any other refusal"} {
		if !strings.Contains(string(report), "| "+row+" | 1 of 3 |") {
			t.Errorf("the report does not count %q once", row)
		}
	}
	lifted.Store(true)
	_, err = f.Retry(t.Context(), "c")
	f.check(err)
	f.want(challengeRows, "paid.test|refused|402|", "plain.test|refused|403|", "waf.test|file|200|")
}

func TestChallengesInAnArchive(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	const marked, digest = "CF-Mitigated: Challenge", "WARC-Payload-Digest: sha1:SHARED"
	response := func(url string, status int, header ...string) string {
		return warctest.Record("response", url, warctest.HTTP(status, "wait", header...), warcDay(2))
	}
	f.run("c", f.file("1.warc",
		response(robotsOf("a-missing.example"), 404, "x-vercel-mitigated: challenge"),
		response(robotsOf("b-denied.example"), 403, "x-vercel-mitigated: deny"),
		warcRedirect(robotsOf("c-moved.example"), "http://z.example/end"), response("http://z.example/end", 202, "x-amzn-waf-action: challenge"),
		response(robotsOf("d-moves.example"), 302, marked, "Location: http://z.example/rules"), warctest.OK("http://z.example/rules", "rules"),
		warctest.Record("response", "http://z.example/page", warctest.HTTP(200, "wait", marked), "WARC-Record-ID: <urn:uuid:1>"),
		warctest.Record("revisit", robotsOf("e-headless.example"), "", "WARC-Refers-To: <urn:uuid:1>"),
		warctest.Record("revisit", robotsOf("f-bodiless.example"), warctest.HTTP(200, "", marked), digest),
		warctest.OK(robotsOf("g-unchanged.example"), "rules", warcDay(1)), response(robotsOf("g-unchanged.example"), 200, marked),
		warctest.Record("revisit", robotsOf("g-unchanged.example"), warctest.HTTP(304, ""), warcDay(3)),
	))
	f.want(challengeRows, "a-missing.example|refused|404|vercel", "b-denied.example|refused|403|", "c-moved.example|refused|202|aws_waf",
		"d-moves.example|refused|302|cloudflare", "e-headless.example|refused|200|cloudflare", "f-bodiless.example|refused|200|cloudflare",
		"g-unchanged.example|file|200|")
}

func TestChallengesInATable(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	csv := func(column, marked, plain string) string {
		return "host,status,body," + column + "\nb.example,404,," + plain + "\na.example,404,," + marked + "\n"
	}
	json := func(marked, plain string) string {
		return `{"host": "b.example", "status": 404, "body": "", "headers": ` + plain + "}\n" +
			`{"host": "a.example", "status": 404, "body": "", "headers": ` + marked + "}\n"
	}
	for name, table := range map[string]string{
		"http.csv":     csv("response_headers", "\"Server: x\r\nCF-Mitigated: challenge\r\n\"", "\"Vary: cf-mitigated\r\nChallenge-Id: 1\""),
		"python.csv":   csv("headers", `"{'cf-mitigated': 'challenge'}"`, `"{'cf-mitigated': 'block'}"`),
		"pairs.csv":    csv("headers", `"[{""name"":""cf-mitigated"",""value"":""challenge""}]"`, "[]"),
		"column.csv":   csv("cf_mitigated", "challenge", ""),
		"object.jsonl": json(`{"Cf-Mitigated": ["challenge"]}`, `{"server": "challenge"}`),
		"pairs.jsonl":  json(`[{"name": "via", "value": null}, {"name": "cf-mitigated", "value": "challenge"}]`, `[{"name": "via", "value": "challenge"}]`),
		"arrays.jsonl": json(`[["cf-mitigated", "challenge"]]`, "null"),
	} {
		f.run(name, f.file(name, table))
		f.want("SELECT crawl, host, outcome, challenge FROM fetches WHERE crawl = '"+name+"' ORDER BY host", name+"|a.example|refused|cloudflare", name+"|b.example|missing|")
	}
}

func TestChallengesOfAReleasedDatabase(t *testing.T) {
	t.Parallel()
	f := &fixture{t: t, url: pgtest.URL(t)}
	dump, err := os.ReadFile("testdata/schema-8.sql")
	f.check(err)
	pgtest.Exec(t, f.url, string(dump)+`UPDATE stored_fetches SET headers = '{"x-amzn-waf-action": "captcha"}' WHERE (crawl, host) = ('june', 'a.test')`)
	f.Census, err = pipeline.Open(t.Context(), pipeline.Config{DatabaseURL: f.url})
	f.check(err)
	defer f.Close()
	_, err = f.Analyze(t.Context(), "june")
	f.check(err)
	f.want("SELECT host, outcome, challenge FROM facts JOIN profiles USING (crawl, profile) WHERE crawl = 'june' ORDER BY 1", "a.test|refused|aws_waf", "b.test|html|")
}

func TestChallengesOfAReportThatDidNotMarkThem(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.run("c", f.file("1.warc", warctest.OK(robotsOf("a.example"), "wait")))
	f.want(`UPDATE stored_fetches SET headers = '{"cf-mitigated": "challenge"}'`)
	out := filepath.Join(f.folder, "out")
	_, err := f.Report(t.Context(), pipeline.ReportOptions{Crawl: "c", Out: out})
	f.check(err)
	_, err = f.Remove(t.Context(), "c")
	f.check(err)
	f.run("c", out)
	f.want(challengeRows, "a.example|refused|200|cloudflare")
}
