package pipeline_test

import (
	"crypto/sha1"
	"fmt"
	"os"
	"testing"

	"github.com/robotscensus/robotscensus/internal/pgtest"
	"github.com/robotscensus/robotscensus/internal/warc/warctest"
	"github.com/robotscensus/robotscensus/pipeline"
)

func TestArchivedAnswersOf203And206(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	const all, part = "Content-Range: bytes 0-4/5", "Content-Range: bytes 0-4/9"
	record := func(kind, host, block string, fields ...string) string {
		return warctest.Record(kind, robotsOf(host+".example"), block, fields...)
	}
	digest := func(body string) string { return fmt.Sprintf("WARC-Payload-Digest: sha1:%x", sha1.Sum([]byte(body))) }
	answer := warctest.HTTP
	f.run("c", f.file("1.warc",
		record("response", "a", answer(203, "rules"), digest("rules")),
		record("response", "b", answer(206, "rules", all)),
		record("response", "c", answer(206, "rules", part)),
		record("revisit", "d", answer(203, ""), digest("rules")),
		record("revisit", "e", answer(206, "", all), digest("rules")),
		record("revisit", "f", answer(206, "", part), digest("rules")),
		record("revisit", "g", answer(203, ""), digest("lost")),
		record("revisit", "h", answer(206, "", all), digest("lost")),
		record("revisit", "i", answer(206, "", part), digest("lost")),
		record("response", "j", answer(200, "older"), warcDay(1)),
		record("response", "j", answer(206, "newer", all), warcDay(2)),
		record("response", "j", answer(206, "piece", part), warcDay(3)),
		record("revisit", "j", answer(304, ""), warcDay(4)),
	))
	f.want("SELECT left(host, 1), outcome, status, failure, text FROM fetches LEFT JOIN bodies USING (sha256) ORDER BY 1",
		"a|file|203||rules", "b|file|206||rules", "c|other_status|206||rules", "d|file|203||rules", "e|file|206||rules", "f|other_status|206||rules",
		"g|unreachable|203|revisit_missing|", "h|unreachable|206|revisit_missing|", "i|other_status|206||", "j|file|206||newer")
}

func TestTableRowsOf203And206(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.run("c", f.file("answers.jsonl", `{"host": "a.example", "status": 203, "body": "User-agent: *\nDisallow: /"}
{"host": "b.example", "status": 206, "body": "User-agent: *\nDisallow: /"}
{"host": "c.example", "status": 203, "body": null}
`))
	f.want("SELECT host, outcome FROM fetches ORDER BY 1", "a.example|file", "b.example|other_status")
}

func TestUpgradeMendsStoredAnswersOf203And206(t *testing.T) {
	t.Parallel()
	f := &fixture{t: t, url: pgtest.URL(t)}
	dump, err := os.ReadFile("testdata/schema-8.sql")
	f.check(err)
	pgtest.Exec(t, f.url, string(dump))
	const server, rules = `{"server": "x"}`, "User-agent: *\nDisallow: /\n"
	var want []string
	for i, row := range []struct {
		status              int
		headers, body, want string
	}{
		{203, server, rules, "file"},
		{203, server, "", "file"},
		{203, "{}", "", "other_status"}, // perhaps a table's null
		{203, server, "\xEF\xBB\xBF\n<p>User-agent: *", "html"},
		{203, server, "\xFF\xFE<\x00p\x00>\x00", "html"},
		{203, server, "<pre>\r USER-AGENT : *", "file"},
		{206, `{"content-range": "bytes 0-25/26"}`, rules, "file"},
		{206, `{"content-range": "bytes 0-25/27"}`, rules, "other_status"},
		{206, `{"content-range": "bytes 0-26/27"}`, rules, "other_status"},
		{206, server, rules, "other_status"},
		{202, server, rules, "other_status"},
	} {
		pgtest.Exec(t, f.url, fmt.Sprintf(`
			INSERT INTO stored_bodies (sha256, body, escaped) VALUES (encode(sha256('\x%[1]x'), 'hex'), '\x%[1]x', '') ON CONFLICT DO NOTHING;
			INSERT INTO stored_fetches SELECT (jsonb_populate_record(f, jsonb_build_object('origin', 'http://old%02[2]d.test', 'outcome', 'other_status',
				'status', %[3]d, 'headers', '%[4]s'::jsonb, 'sha256', encode(sha256('\x%[1]x'), 'hex'), 'bytes', %[5]d))).*
			FROM stored_fetches f WHERE (crawl, origin) = ('july', 'http://a.test')`, row.body, i, row.status, row.headers, len(row.body)))
		want = append(want, row.want)
	}
	f.Census, err = pipeline.Open(t.Context(), pipeline.Config{DatabaseURL: f.url})
	f.check(err)
	defer f.Close()
	f.want("SELECT outcome FROM fetches WHERE origin LIKE 'http://old%' ORDER BY origin", want...)
	_, err = f.Analyze(t.Context(), "july")
	f.check(err)
	f.want("SELECT n FROM measures WHERE (crawl, measure) = ('july', 'parsed')", "5")
}
