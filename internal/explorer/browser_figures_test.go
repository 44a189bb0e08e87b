package explorer_test

import (
	"encoding/csv"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/robotscensus/robotscensus/internal/explorer"
	"github.com/robotscensus/robotscensus/pipeline"
	"github.com/robotscensus/robotscensus/seeds"
)

func hostileText(where string) string {
	return `"'></code></pre></textarea></svg><img/src=x/onerror=` + where + `()><script>a</script>&lt;`
}

// addHostileCrawls makes the crawls "before" and "after", with markup in files, headers, strata and labels.
func (f *fixture) addHostileCrawls() {
	for _, name := range []string{"before", "after"} {
		web, _ := siteServer(f.t, func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Type", hostileText("type"))
			w.Header().Set("Server", hostileText("header"))
			switch {
			case r.Host == "page.test":
				fmt.Fprint(w, "<html>", hostileText("page"))
			case r.Host == "gone.test":
				w.WriteHeader(http.StatusNotFound)
			case name == "before" && r.Host != "same.test":
				fmt.Fprint(w, shopFile)
			default:
				fmt.Fprintf(w, "User-agent: CCBot %s\nDisallow: /\n\nUser-agent: *\nDisallow: /%s\nDisalow: /\x00\x1b\xff\u202e\nSitemap: javascript:a()\nContent-Signal: %s\n",
					hostileText("agent"), hostileText("rule"), hostileText("signal"))
			}
		})
		_, err := f.Crawl(f.t.Context(), func(yield func(seeds.Seed, error) bool) {
			for _, host := range []string{"a.test", "b.test", "same.test", "page.test", "gone.test"} {
				if !yield(seeds.Seed{Origin: seeds.Origin{Scheme: "http", Host: host}, Stratum: hostileText("stratum")}, nil) {
					return
				}
			}
		}, pipeline.CrawlOptions{Name: name, Fetch: web})
		f.check(err)
		f.analyze(name)
	}
	var table strings.Builder
	f.check(csv.NewWriter(&table).WriteAll([][]string{{"host", "owner"}, {"a.test", hostileText("label")}, {"b.test", "plain"}}))
	path := filepath.Join(f.t.TempDir(), "owners.csv")
	f.check(os.WriteFile(path, []byte(table.String()), 0o644))
	_, err := f.AddLabels(f.t.Context(), path, pipeline.LabelOptions{})
	f.check(err)
}

type shownCount struct {
	Href  string `json:"href"`
	Count string `json:"count"`
}

const shownCounts = `[...document.querySelectorAll("article a[href*='/sites?']")]
	.map(a => ({href: a.getAttribute("href"), count: a.textContent.replaceAll(",", "")})).filter(a => /^\d+$/.test(a.count))`

// readDocument opens each section of a page of figures, and follows one of its counts to the list.
func (b *tab) readDocument(path string) (text string) {
	b.t.Helper()
	b.visit(path)
	b.see("article")
	followed := 0
	for _, section := range evaluate[[]string](b, `[...document.querySelectorAll(".contents a")].map(a => a.getAttribute("href"))`) {
		b.visit(section)
		b.see("article")
		text += evaluate[string](b, "document.body.textContent")
		if counts := evaluate[[]shownCount](b, shownCounts); len(counts) > 0 {
			middle := counts[len(counts)/2]
			b.visit(middle.Href)
			if rows := strconv.Itoa(b.countRows()); rows != middle.Count {
				b.t.Errorf("%s says %s, and %s lists %s", section, middle.Count, middle.Href, rows)
			}
			followed++
		}
	}
	if followed == 0 {
		b.t.Errorf("%s links no count to a list", path)
	}
	return text
}

// countRows pages through the list that is shown.
func (b *tab) countRows() int {
	rows := evaluate[int](b, `document.querySelectorAll("tbody tr").length`)
	if evaluate[bool](b, `document.querySelector("[rel=next]") !== null`) {
		b.load(click("[rel=next]"))
		rows += b.countRows()
	}
	return rows
}

func TestBrowserFollowsAFigureToASite(t *testing.T) {
	t.Parallel()
	b := newFixture(t, explorer.Config{}).openTab()
	b.addSample()
	b.do(chromedp.EmulateViewport(320, 800))
	b.visit("/")
	b.load(click("a[href='/crawls/sample']"))
	b.readDocument(b.address())

	b.visit("/crawls/sample/sites?agent=gptbot&stance=blocked")
	b.load(click(".choices summary"), typeIn("#q", "code-host"+kb.Enter))
	b.see("#total", "1 site")
	b.load(click("tbody a"))
	b.see("h1", "code-host.test")
	b.see("[data-stance=blocked]", "GPTBot")
	b.load(typeIn("#url", "/about"+kb.Enter))
	b.see("#why-3", "Blocked", "GPTBot")
	b.load(click("main a[href^='/check?']"))
	b.see("#robots", "User-agent: GPTBot")

	b.visit("/")
	b.load(typeIn("#host", "https://Water-Board.example/a"+kb.Enter))
	b.see("main", "No file (404 or 410)")
}

func TestBrowserShowsHostileTextAsText(t *testing.T) {
	t.Parallel()
	b := newFixture(t, explorer.Config{}).openTab()
	b.addHostileCrawls()
	for path, places := range map[string][]string{
		"/crawls/after?by=owner":                 {"label"},
		"/changes?old=before&new=after&by=owner": {"label"},
		"/trend?crawl=before&crawl=after":        nil,
	} {
		text := b.readDocument(path)
		for _, where := range places {
			if !strings.Contains(text, hostileText(where)) {
				t.Errorf("%s does not show the text of the %s", path, where)
			}
		}
	}
	b.visit("/sites/page.test")
	b.see("main", "An HTML page", hostileText("type"))
	b.visit("/sites/a.test")
	b.load(typeIn("#url", "/"+hostileText("rule")), chromedp.SetValue(chromedp.CSS("#agent"), hostileText("typed")), click("#try-url"))
	b.see("main", hostileText("type"), hostileText("header"), hostileText("stratum"), hostileText("label"), hostileText("typed"), hostileText("signal"))
	b.see("#why-1", "Blocked", "Disallow: /"+hostileText("rule"))
	b.see(".file-listing", hostileText("agent"), `\x00\x1B\xFF\u202E`)
	b.see("#change-2", "+Disallow: /"+hostileText("rule"))
	site := b.address()
	if got := b.save(click("a[href*='/robots.txt?']")); !strings.Contains(got, "\x00\x1b\xff\u202e") {
		t.Errorf("the download is %q", got)
	}
	b.load(click("a[href*='where=owner']"))
	b.see("#total", "1 site")
	b.see("main", hostileText("label"))
	b.visit(site)
	b.load(click("main a[href^='/check?']"))
	b.see(".file-listing", hostileText("rule"))
	b.load(click("#to-generator"))
	b.see("#generated", hostileText("rule"))
}
