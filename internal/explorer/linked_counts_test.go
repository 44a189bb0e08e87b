package explorer_test

import (
	"encoding/csv"
	"html"
	"net/http"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/robotscensus/robotscensus/internal/explorer"
	"github.com/robotscensus/robotscensus/internal/pgtest"
)

var (
	linkedCount   = regexp.MustCompile(`<a href="([^"]*/sites(?:\?[^"]*)?)">(?:<strong>)?([\d,]+|Both|one)<`)
	sectionLink   = regexp.MustCompile(`<a href="([^"]*section=[^"]*)"`)
	listTotal     = regexp.MustCompile(`id="total"[^>]*>([\d,]+) sites?<`)
	linkOrCommand = regexp.MustCompile(`(?s)<pre>.*?</pre>|<a .*?</a>|<code>analyze .*?</code>`)
	tag           = regexp.MustCompile(`<[^>]*>`)
	unlinkedShare = regexp.MustCompile(`[1-9][\d,]* of [\d,]+ (?:origins|files)`)
	flagOrFile    = regexp.MustCompile(`--[a-z]+|\w+\.(?:csv|json)</code>`)
)

// page follows the wait for a document.
func (f *fixture) page(path string) reply {
	f.t.Helper()
	for {
		if got := f.get(path); got.status != http.StatusAccepted {
			return got.want(http.StatusOK)
		}
	}
}

// followCounts compares each linked count in each section of a page with its list, unless it has been already.
func (f *fixture) followCounts(path string, followed map[string]string, atLeast int) {
	f.t.Helper()
	pages, links := []reply{f.page(path)}, 0
	for _, section := range sectionLink.FindAllStringSubmatch(pages[0].body, -1) {
		pages = append(pages, f.page(html.UnescapeString(section[1])))
	}
	for _, page := range pages {
		page.wantOnlyText()
		prose := linkOrCommand.ReplaceAllString(page.body, "LINK")
		if found := unlinkedShare.FindString(tag.ReplaceAllString(prose, "")) + flagOrFile.FindString(prose); found != "" {
			f.t.Errorf("%s has %q, which leads nowhere", page.path, found)
		}
		for _, link := range linkedCount.FindAllStringSubmatch(page.body, -1) {
			href, count := html.UnescapeString(link[1]), strings.NewReplacer("Both", "2", "one", "1").Replace(link[2])
			if links++; followed[href] == "" {
				followed[href] = f.sitesListed(href, len(followed)%10 == 0)
			}
			if followed[href] != count {
				f.t.Errorf("%s counts %s, but %s lists %s", page.path, count, href, followed[href])
			}
		}
	}
	if links < atLeast {
		f.t.Errorf("%s has only %d linked counts", path, links)
	}
}

func (f *fixture) sitesListed(href string, download bool) string {
	f.t.Helper()
	list := f.get(href).want(http.StatusOK)
	list.wantOnlyText()
	total := listTotal.FindStringSubmatch(list.body)
	if total == nil {
		f.t.Fatalf("%s gives no total", href)
	}
	if download {
		if rows := f.csvOf(href); strconv.Itoa(len(rows)-1) != total[1] {
			f.t.Errorf("%s counts %s, and its CSV has %d rows", href, total[1], len(rows)-1)
		}
	}
	return total[1]
}

func (f *fixture) csvOf(href string) [][]string {
	f.t.Helper()
	if !strings.Contains(href, "?") {
		href += "?"
	}
	rows, err := csv.NewReader(strings.NewReader(f.get(href + "&format=csv").want(http.StatusOK).body)).ReadAll()
	f.check(err)
	return rows
}

func (r reply) wantOnlyText() {
	r.t.Helper()
	for _, markup := range []string{"<script>", "<b>", "<i>", "ZgotmplZ"} {
		if strings.Contains(r.body, markup) {
			r.t.Errorf("%s holds %s", r.path, markup)
		}
	}
}

func TestEachCountOfTheSampleWebIsThatOfItsList(t *testing.T) {
	t.Parallel()
	f := newFixture(t, explorer.Config{})
	f.addSample()
	f.followCounts("/crawls/sample", map[string]string{}, 500)
}

func TestEachCountByALabelIsThatOfItsList(t *testing.T) {
	t.Parallel()
	f := newFixture(t, explorer.Config{})
	f.addTwoCrawls()
	page := "/crawls/" + url.PathEscape(hostileCrawl) + "?"
	f.page(page+encoded("by", hostileLabel)).want(http.StatusOK, "&lt;script&gt;alert(&#34;x&#34;)", `right\u202Eleft`, "(no label)")
	f.followCounts(page+encoded("by", hostileLabel, "weight", "visits", "agent", "NewBot",
		"where", hostileLabel+"="+hostileValues[0], "where", hostileLabel+"="+hostileValues[1], "where", hostileLabel+"="+hostileValues[2], "where", hostileLabel+"=NEWS"),
		map[string]string{}, 300)
}

func TestEachCountOfChangesAndTrendIsThatOfItsList(t *testing.T) {
	t.Parallel()
	f := newFixture(t, explorer.Config{})
	f.addTwoCrawls()
	changes, followed := "/changes?"+encoded("old", "old", "new", hostileCrawl), map[string]string{}
	f.page(changes).want(http.StatusOK, "their proofs are not stored yet")
	f.get("/changes/sites?"+encoded("old", "old", "new", hostileCrawl, "figure", "files", "column", "n", "key", "same")).want(http.StatusConflict, "not worked out yet")
	f.proveEdits(true)
	f.proveEdits(false)
	// Most crawlers fare alike, and each would cost eight more lists.
	pgtest.Exec(t, f.database, "DELETE FROM stored_agents WHERE token NOT IN ('gptbot', 'ccbot', 'googlebot', 'applebot')")
	f.page(changes).want(http.StatusOK, "What the edits did")
	where := encoded("where", hostileLabel+"="+hostileValues[1], "where", hostileLabel+"=news")
	f.followCounts(changes+"&"+encoded("by", hostileLabel, "agent", "gptbot"), followed, 100)
	f.followCounts(changes+"&pair=host&agent=applebot", followed, 80)
	f.followCounts(changes+"&weight=visits&"+where, followed, 50)
	f.followCounts("/trend?"+encoded("crawl", hostileCrawl, "crawl", "old")+"&"+where, followed, 50)
}
