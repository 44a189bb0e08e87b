package publish_test

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/robotscensus/robotscensus/internal/chromiumtest"
	"github.com/robotscensus/robotscensus/internal/store"
	"github.com/robotscensus/robotscensus/pipeline"
)

// TestSampleWeb publishes a crawl that has every outcome and every kind of document.
func TestSampleWeb(t *testing.T) {
	t.Parallel()
	census, out := openCensus(t), filepath.Join(t.TempDir(), "under", "a path")
	_, err := census.Replay(t.Context(), "", pipeline.CrawlOptions{Fetch: pipeline.FetchOptions{Also: []string{"all"}}})
	check(t, err)
	site := publish(t, census, pipeline.PublishOptions{Out: out})

	t.Run("every link resolves", func(t *testing.T) {
		if counts := site.checkLinks(t); counts < 20 {
			t.Errorf("only %d counts lead to their sites", counts)
		}
	})

	t.Run("no address of the crawler's network is told", func(t *testing.T) { site.wantNowhere(t, "127.0.0.1") })

	t.Run("sites.csv has the rows of the views", func(t *testing.T) {
		snapshot, err := census.Store().Snapshot(t.Context())
		check(t, err)
		defer snapshot.Close()
		cells, err := store.Collect[struct{ Origin, Column, Value string }](t.Context(), snapshot, `SELECT origin, 'stance_' || agent, stance FROM stances
			UNION ALL SELECT origin, 'use_' || use, coalesce(verdict, '') FROM usage UNION ALL SELECT origin, 'outcome', outcome FROM fetches`)
		check(t, err)
		records, byOrigin := site.records(t, "crawls/sample/sites.csv"), map[string][]string{}
		for _, record := range records[1:] {
			byOrigin[record[0]] = record
		}
		for _, cell := range cells {
			if got := byOrigin[cell.Origin][slices.Index(records[0], cell.Column)]; got != cell.Value {
				t.Fatalf("%s has %q for %s, want %q", cell.Origin, got, cell.Column, cell.Value)
			}
		}
		if len(cells) < 50*len(byOrigin) || len(byOrigin) < 100 {
			t.Errorf("only %d cells of %d origins were compared", len(cells), len(byOrigin))
		}
	})

	t.Run("in a browser, from the disk", func(t *testing.T) {
		base := "file://" + strings.ReplaceAll(out, " ", "%20") + "/"
		b := tab{t, chromiumtest.Open(t, func() string { return base })}
		check(t, chromedp.Do(b.ctx, chromedp.EmulateViewport(360, 740)))

		b.load(chromedp.Navigate(base + "index.html"))
		const headline = "#key-findings + ul a"
		blockers := b.text(headline)
		b.load(click(headline))
		if rows := b.run(`String(document.querySelectorAll("tbody tr:has(.stance.blocked)").length)`); rows != blockers || b.text("#total") != blockers+" sites" {
			t.Errorf("the headline says %s, and its list %q with %s rows", blockers, b.text("#total"), rows)
		}
		const named = `[...document.querySelectorAll("tbody tr")].find(row => row.textContent.includes("by name")).querySelector("a")`
		host := b.run(named + `.id = "named", ` + named + ".textContent")
		b.load(click("#named"))
		b.want("h1", host)
		b.run(`[...document.querySelectorAll("[data-stance=blocked] a")].find(a => a.textContent === "GPTBot").click(), ""`)
		b.want(".file-listing :target", "User-agent: GPTBot")

		b.load(click(".brand"))
		b.load(chromedp.SendKeys(chromedp.CSS("#q"), "https://www."+strings.ToUpper(host)+"/news\n"))
		b.want("#total", "1 of ")
		b.want("#rows tr", host)
		b.load(chromedp.Navigate(base + "sites.html"))
		static := b.run(`document.querySelector("#rows").rows[0].outerHTML`)
		b.run(`find.show.value = "gptbot:blocked", find.dispatchEvent(new Event("input")), ""`)
		b.want("#total", blockers+" of ")
		b.run(`find.show.value = "", document.querySelector("[data-sort=training] button").click(), ""`)
		b.want("#rows tr [data-column$=training]", "reserved")
		b.load(chromedp.Navigate(base + "sites.html?sort=rank"))
		if drawn := b.run(`document.querySelector("#rows").rows[0].outerHTML.replace(/ data-value="[^"]*"/g, "")`); drawn != static {
			t.Errorf("the script draws a row as\n%s\nand the page has\n%s", drawn, static)
		}
		for _, page := range []string{"crawls/index.html", "crawls/sample/index.html", "crawls/sample/appendix.html", "trend/index.html", "data.html", "method.html"} {
			b.load(chromedp.Navigate(base + page))
		}
	})
}

type tab struct {
	t   *testing.T
	ctx context.Context
}

func click(selector string) chromedp.Action[chromedp.Void] {
	return chromedp.Click(chromedp.CSS(selector))
}

// load takes a step that leads to another page, which must have its styles and fit the screen.
func (b tab) load(step chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	_, err := chromedp.RunResponse(b.ctx, step)
	check(b.t, err)
	if fault := b.run(`getComputedStyle(document.querySelector(".masthead")).display !== "flex" ? "has no styles" : document.documentElement.scrollWidth > 360 ? "is too wide" : ""`); fault != "" {
		b.t.Errorf("%s %s", b.run("location.href"), fault)
	}
}

func (b tab) run(script string) string {
	b.t.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[string](`{ const find = document.getElementById("find"); `+script+" }"))
	check(b.t, err)
	return value
}

func (b tab) text(selector string) string {
	b.t.Helper()
	return b.run(fmt.Sprintf(`document.querySelector(%q)?.textContent ?? ""`, selector))
}

func (b tab) want(selector, part string) {
	b.t.Helper()
	if text := b.text(selector); !strings.Contains(text, part) {
		b.t.Errorf("%s: %s lacks %q:\n%.1000s", b.run("location.href"), selector, part, text)
	}
}
