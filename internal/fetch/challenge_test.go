package fetch

import (
	"net"
	"net/http"
	"strings"
	"testing"

	"github.com/robotscensus/robotscensus/internal/capture"
	"github.com/robotscensus/robotscensus/internal/loopback"
)

func TestAChallengeIsFinalAndSlowsNobody(t *testing.T) {
	t.Parallel()
	for name, tc := range map[string]struct {
		serve  loopback.Handler
		vendor capture.Challenge
	}{
		"429":          {loopback.Answer(429, nil, "cf-mitigated: challenge"), "cloudflare"},
		"503":          {loopback.Answer(503, nil, "CF-MITIGATED: Challenge", "Retry-After: 1"), "cloudflare"},
		"202":          {loopback.Answer(202, nil, "x-amzn-waf-action: challenge"), "aws_waf"},
		"405":          {loopback.Answer(405, nil, "X-Amzn-Waf-Action: CAPTCHA"), "aws_waf"},
		"404":          {loopback.Answer(404, nil, "x-vercel-mitigated: challenge"), "vercel"},
		"200":          {loopback.Answer(200, []byte(rules), "x-vercel-mitigated: challenge"), "vercel"},
		"a cut 200":    {loopback.Raw("HTTP/1.1 200 OK\r\ncf-mitigated: challenge\r\nContent-Length: 99\r\n\r\n<"), "cloudflare"},
		"its redirect": {loopback.Answer(302, nil, "cf-mitigated: challenge", "Location: http://other.test/"), "cloudflare"},
	} {
		simulateCase(t, name, func(t *testing.T) {
			web := newTestWeb(t, onAddresses(1), func(conn net.Conn, request *http.Request) {
				if strings.HasPrefix(request.Host, "shared") {
					tc.serve(conn, request)
				} else {
					serveRules(conn, request)
				}
			})
			f := web.fetcher(Options{})
			for host, c := range must(crawl(t, t.Context(), f, numbered("http://shared%d.test", 10)...)) {
				if c.Challenge() != tc.vendor || c.Outcome() != capture.OutcomeRefused || c.Failure != "" || c.Attempts != 1 {
					t.Errorf("%s: %s, challenge %q", host, row(c), c.Challenge())
				}
			}
			if th := f.turns.throttleAt(place{address: recordOf("11.0.0.1").Addresses[0]}); !th.slowedAt.IsZero() {
				t.Error("the address was slowed")
			}
		})
	}
}
