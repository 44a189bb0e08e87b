package explorer_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/robotscensus/robotscensus/internal/explorer"
	"github.com/robotscensus/robotscensus/pipeline"
)

func TestListedPagesLeadToTheirSitesAndLines(t *testing.T) {
	t.Parallel()
	f := newFixture(t, explorer.Config{})
	_, err := f.Replay(t.Context(), "", pipeline.CrawlOptions{Fetch: pipeline.FetchOptions{Also: []string{"sitemap"}}})
	f.check(err)
	f.analyze("sample")
	f.followCounts("/crawls/sample", map[string]string{}, 600)
	f.get("/sites/tax-office.example").want(http.StatusOK, "Of 4 listed pages, 1 is closed to some search crawler.", "1 of 4 (25.0%)",
		`<code>Disallow: /forms/submit</code> on <a href="#L4">`, "https://tax-office.example/internal/staff-handbook</code> for any crawler that")
	if page := f.get("/sites/task-board.test").want(http.StatusOK, "not asked (line 2 of"); strings.Contains(page.body, "none is closed") {
		t.Error("a site whose sitemap was not read is said to close no page")
	}
}
