package pipeline_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/robotscensus/robotscensus/internal/history"
	"github.com/robotscensus/robotscensus/internal/pgtest"
)

func TestSiteHistory(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	for i, body := range []string{closesCart, webPage, "Not found", closesCart, blocksGPTBot, blocksGPTBot + "# hello\n", webPage, ""} {
		f.snapshot(fmt.Sprint("c", i), fmt.Sprintf("2025-0%d-01", i+1), map[string]string{"www.news.example": body})
	}
	f.relist("c0", "www.news.example", "www.news.example", "http://www.news.example")
	pgtest.Exec(t, f.url, "UPDATE stored_fetches SET outcome = 'missing', status = 404 WHERE crawl = 'c6'")
	site, err := f.Site(t.Context(), "HTTPS://News.example/robots.txt")
	f.check(err)
	var got []string
	for _, answer := range site.Answers {
		line := fmt.Sprint(answer.Crawl, " ", answer.Stances["gptbot"])
		if c := answer.Change; c != nil {
			line += fmt.Sprintf(" %s since %s, equal %t", c.File, c.OldCrawl, c.Equal)
		}
		got = append(got, line)
	}
	if want := []string{
		"c0 {partial wildcard}", "c1 {unknown none}", "c2 {unknown none}", "c3 {partial wildcard}", "c4 {blocked named} edited since c3, equal false",
		"c5 {blocked named} edited since c4, equal true", "c6 {no_file none} lost since c5, equal false", "c7 {open none} gained since c6, equal true",
	}; !slices.Equal(got, want) || site.Host != "www.news.example" {
		t.Errorf("got %s: %q", site.Host, got)
	}
	if _, err := f.Site(t.Context(), "other.example"); !errors.Is(err, history.ErrNoSite) {
		t.Errorf("a host that no crawl has gives %v", err)
	}
}
