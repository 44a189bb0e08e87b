package explorer_test

import (
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/robotscensus/robotscensus/internal/explorer"
	"github.com/robotscensus/robotscensus/internal/pgtest"
)

func TestAnEmptyDatabaseSaysWhatToRun(t *testing.T) {
	t.Parallel()
	f := newFixture(t, explorer.Config{})
	f.get("/").want(http.StatusOK, "no crawls yet", "crawl replay\nanalyze")
	f.get("/trend").want(http.StatusOK, "no crawls yet")
	f.get("/changes").want(http.StatusOK, "needs two crawls")
}

func TestOnlyACurrentAnalysisGivesFigures(t *testing.T) {
	t.Parallel()
	f := newFixture(t, explorer.Config{})
	bodies := map[string]string{"a.example": policies[2], "b.example": policies[0]}
	f.addCrawl("may", bodies)
	f.fetchBodies("june", bodies)
	for _, c := range []struct{ update, why string }{
		{"analyzer_version = NULL", "not analyzed yet"},
		{"analyzer_version = 1, analyzed_fetches = 2", "analyzed by an earlier release"},
		{"analyzer_version = 99", "analyzed by a later release"},
		{"analyzer_version = (SELECT analyzer_version FROM stored_crawls WHERE name = 'may'), analyzed_fetches = 1", "changed since it was analyzed"},
	} {
		pgtest.Exec(t, f.database, "UPDATE stored_crawls SET "+c.update+" WHERE name = 'june'")
		f.get("/").want(http.StatusOK, c.why)
		for _, path := range []string{"/crawls/june", "/changes?old=may&new=june", "/trend?crawl=may&crawl=june"} {
			if page := f.get(path).want(http.StatusOK, c.why); strings.Contains(page.body, "<article") {
				t.Errorf("%s has figures of a crawl that is %s", path, c.why)
			}
		}
		f.followCounts("/crawls/june", map[string]string{}, 1)
		f.get("/crawls/june/sites?stance=blocked").want(http.StatusBadRequest, "needs an analysis")
	}
	f.analyze("june")
	f.page("/crawls/june").want(http.StatusOK, "Key findings")
}

func TestAnUnfinishedCrawlShowsItsProgress(t *testing.T) {
	t.Parallel()
	f := newFixture(t, explorer.Config{})
	f.addCrawl("june", map[string]string{"a.example": policies[2]})
	pgtest.Exec(t, f.database, `UPDATE stored_crawls SET finished_at = NULL, asked = 4;
		INSERT INTO stored_pending SELECT 'june', i, NULL, false, 'https://' || i, i, i, '{}' FROM generate_series(1, 3) i`)
	f.get("/").want(http.StatusOK, "Interrupted", "1 of 4 (25.0%)")
	f.page("/crawls/june").want(http.StatusOK, "crawl resume june", "This crawl is unfinished", "Key findings")
	pgtest.Exec(t, f.database, "UPDATE stored_crawls SET queued = true")
	f.get("/").want(http.StatusOK, "data-running", `<progress value="1" max="4"`)
}

func TestKeptFiguresFollowTheDatabase(t *testing.T) {
	t.Parallel()
	f := newFixture(t, explorer.Config{})
	const page, blocks = "/crawls/june?by=sector", " blocks GPTBot"
	f.addCrawl("june", map[string]string{"a.example": policies[2]})
	f.addLabels([][]string{{"host", "sector"}, {"a.example", "farming"}})
	f.page(page).want(http.StatusOK, "farming", ">one</strong></a><strong> origin"+blocks)
	f.addLabels([][]string{{"host", "sector"}, {"a.example", "fishing"}})
	f.page(page).want(http.StatusOK, "fishing")
	pgtest.Exec(t, f.database, "UPDATE agents SET operator = 'Another' WHERE token = 'gptbot'")
	f.page(page).want(http.StatusOK, "Another&#39;s crawler", "known crawlers have changed")
	_, err := f.Remove(t.Context(), "june")
	f.check(err)
	f.addCrawl("june", map[string]string{"a.example": policies[0]})
	f.page(page).want(http.StatusOK, "No origin"+blocks)
}

func TestALargeCrawlIsCountedWhileItsPageWaits(t *testing.T) {
	t.Parallel()
	f := newFixture(t, explorer.Config{})
	f.addTwoCrawls()
	pgtest.Exec(t, f.database, "UPDATE stored_crawls SET asked = 100000")
	f.get("/crawls/old/sites").want(http.StatusOK, `data-count href="/crawls/old/sites?format=count">More than 50 sites`)

	holder, err := pgx.Connect(t.Context(), f.database)
	f.check(err)
	defer holder.Close(t.Context())
	_, err = holder.Exec(t.Context(), "BEGIN; LOCK stored_figures")
	f.check(err)
	var readers sync.WaitGroup
	waiting := make([]reply, 8)
	for i, agent := range strings.Fields("gptbot a b c d e f g") {
		readers.Go(func() { waiting[i] = f.get("/crawls/old?agent=" + agent) })
	}
	readers.Wait()
	for _, page := range waiting {
		page.want(http.StatusAccepted, "Counting", `http-equiv="refresh"`)
	}
	f.get("/crawls/old?agent=h").want(http.StatusServiceUnavailable, "Eight other pages")
	_, err = holder.Exec(t.Context(), "ROLLBACK")
	f.check(err)
	f.page("/crawls/old?agent=gptbot").want(http.StatusOK, "Key findings")
}

func TestManyReadersDoNotRunOutOfConnections(t *testing.T) {
	t.Parallel()
	f := newFixture(t, explorer.Config{})
	f.addCrawl("june", map[string]string{"a.example": policies[2]})
	statuses := make([]int, 30)
	var readers sync.WaitGroup
	for i := range statuses {
		readers.Go(func() { statuses[i] = f.get("/crawls/june/sites").status })
	}
	readers.Wait()
	if got := slices.Compact(statuses); !slices.Equal(got, []int{http.StatusOK}) {
		t.Errorf("the statuses are %v", got)
	}
}
