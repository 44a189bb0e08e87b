package explorer_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/robotscensus/robotscensus/internal/explorer"
)

func TestGuards(t *testing.T) {
	t.Parallel()
	f := newFixture(t, explorer.Config{Hosts: []string{"census.test"}})
	for host, status := range map[string]int{
		"localhost:8309": 200, "[::1]:8309": 200, "127.0.0.1": 200, "Census.test:80": 200,
		"other.test": 403, "localhost.other.test": 403, "127.0.0.1.other.test:8309": 403,
	} {
		request := f.request(http.MethodGet, "/", "")
		request.Host = host
		if got := f.send(request); got.status != status {
			t.Errorf("Host %s: status %d, want %d", host, got.status, status)
		}
	}
	for name, value := range map[string]string{"Sec-Fetch-Site": "cross-site", "Origin": "http://other.test"} {
		request := f.request(http.MethodPost, "/check", "")
		request.Header.Set(name, value)
		f.send(request).want(http.StatusForbidden, "sent from another site")
	}
	f.get("/?q="+strings.Repeat("a", 17<<10)).want(http.StatusRequestURITooLong, "16 KiB")
	f.post("/nowhere", nil).want(http.StatusNotFound, "no page at this address")
	for _, path := range []string{"/", "/nowhere", "/static/base.css"} {
		if policy := f.get(path).header.Get("Content-Security-Policy"); !strings.HasPrefix(policy, "default-src 'none'") || strings.Contains(policy, "unsafe") {
			t.Errorf("%s has the policy %q", path, policy)
		}
	}
}
