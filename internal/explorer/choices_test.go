package explorer_test

import (
	"net/http"
	"net/url"
	"testing"

	"github.com/robotscensus/robotscensus/internal/explorer"
)

func TestNoChoiceIsPassedOverInSilence(t *testing.T) {
	t.Parallel()
	f := newFixture(t, explorer.Config{})
	const blocking = "User-agent: GPTBot\nDisallow: /\n"
	f.addCrawl("a", map[string]string{"news.test": ""})
	f.addCrawl("b", map[string]string{"news.test": blocking, "shop.test": ""})
	const header = "Mozilla/5.0 (KHTML, like Gecko); compatible; GPTBot/1.2"

	for path, message := range map[string]string{
		"/crawls/b/sites?crawler=CCBot&stance=blocked":     "no choice called “crawler”",
		"/crawls/b/sites?Stance=blocked&format=csv":        "no choice called “Stance”",
		"/crawls/b/sites?stance=blocked&stance=open":       "more than once",
		"/crawls/b/sites?agent=" + url.QueryEscape(header): "whole User-Agent header",
		"/crawls/b?sector=news":                            "no choice called “sector”",
		"/changes/sites?old=a&new=b&stance=blocked":        "no choice called “stance”",
		"/changes/sites?old=a&new=b&agent=GTPBot":          "not a known crawler",
		"/trend?crawl=a&crawl=b&panel=0":                   "cannot be “0”",
	} {
		f.get(path).want(http.StatusBadRequest, message)
	}
	for _, path := range []string{"/crawls/b?", "/crawls/b/sites?"} {
		f.get(path+"agent=GTPBot").want(http.StatusOK, "“GTPBot” is not a known crawler", "Did you mean GPTBot?")
	}
	for _, typed := range []string{"https://www.news.test/today", "news.test:443"} {
		f.get("/crawls/b/sites?format=count&q="+url.QueryEscape(typed)).want(http.StatusOK, "1 site")
	}

	form := url.Values{"robots": {blocking}, "url": {"/"}, "agent": {"CCBot, " + header}}
	f.post("/check", form).wantRefused("agent", "whole User-Agent header")
	form.Set("agent", "GPTBot, CCBot (Common Crawl, Inc.)")
	f.post("/check", form).wantIn("why-1", "Blocked GPTBot").wantIn("why-2", "Allowed CCBot (Common Crawl, Inc.)")
}
