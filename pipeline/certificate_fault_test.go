package pipeline_test

import (
	"testing"

	"github.com/robotscensus/robotscensus/internal/pgtest"
	"github.com/robotscensus/robotscensus/pipeline"
)

func TestCertificateFaultsAndManyRedirectsBecomeFindings(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	_, err := f.Replay(t.Context(), "", pipeline.CrawlOptions{Name: "sample"})
	f.check(err)
	_, err = f.Analyze(t.Context(), "sample")
	f.check(err)
	f.want("SELECT host, outcome, failure, certificate_fault FROM fetches WHERE certificate_fault IS NOT NULL OR failure = 'tls' ORDER BY 1",
		"expired.coupons.example|file||expired", "expired.physics.example|file||expired", "mismatched.permits.example|unreachable|tls|")
	// Other sites serve the same bodies, and get neither finding.
	f.want("SELECT host, code, class FROM findings WHERE code IN ('certificate_fault', 'many_redirects') ORDER BY 1",
		"expired.coupons.example|certificate_fault|delivery", "expired.physics.example|certificate_fault|delivery", "night-school.example|many_redirects|delivery")
}

func TestAnAnswerThatIsNoFileGetsOnlyTheFindingOfItsCertificate(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.run("c", f.file("answers.jsonl", `{"host": "a.example", "status": 404, "body": "User-agent: GTPBot\nDisallow: /"}
{"host": "b.example", "status": 200, "body": "<html>"}
{"host": "c.example", "status": 200, "body": "Not found"}
{"host": "d.example", "status": 200, "body": "User-agent: GTPBot\nDisallow: /"}
`))
	pgtest.Exec(t, f.url, "UPDATE stored_fetches SET certificate_fault = 'expired', redirects = 6, content_type = 'text/html'")
	_, err := f.Analyze(t.Context(), "c")
	f.check(err)
	f.want(`SELECT host, string_agg(code, ' ' ORDER BY code) FROM findings WHERE class = 'delivery' OR code = 'near_miss_token' GROUP BY 1 ORDER BY 1`,
		"a.example|certificate_fault", "b.example|certificate_fault html_answer", "c.example|certificate_fault stray_text",
		"d.example|certificate_fault many_redirects near_miss_token wrong_content_type")
	f.want("SELECT measure, n, total FROM measures WHERE measure IN ('finding:certificate_fault', 'finding:many_redirects') AND stratum = 'all' ORDER BY 1",
		"finding:certificate_fault|4|4", "finding:many_redirects|1|2")
}
