package explorer_test

import (
	"net/http"
	"regexp"
	"slices"
	"testing"

	"github.com/robotscensus/robotscensus/internal/explorer"
	"github.com/robotscensus/robotscensus/internal/pgtest"
)

func TestChangesOffersNoEmptyCrawlByDefault(t *testing.T) {
	t.Parallel()
	f := newFixture(t, explorer.Config{})
	f.addCrawl("may", map[string]string{"a.example": policies[0]})
	f.addCrawl("june", map[string]string{"b.example": policies[2]})
	f.fetchBodies("killed", map[string]string{"c.example": policies[0]})
	pgtest.Exec(t, f.database, "DELETE FROM stored_fetches WHERE crawl = 'killed'; UPDATE stored_crawls SET finished_at = NULL, asked = 0 WHERE name = 'killed'")
	var chosen []string
	for _, option := range regexp.MustCompile(`value="(may|june|killed)" selected`).FindAllStringSubmatch(f.get("/changes").want(http.StatusOK).body, -1) {
		chosen = append(chosen, option[1])
	}
	if !slices.Equal(chosen, []string{"may", "june"}) {
		t.Errorf("the form offers %q, want may and june", chosen)
	}
}
