package explorer_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/robotscensus/robotscensus/internal/explorer"
)

const longOwner = "DEPARTMENT OF WOMEN, MEMORIALS AND MONUMENTS 60"

// addOwnedSeries imports a-b, may and june, each of 60 sites with an owner each, and last a crawl of other sites.
// In june every third site blocks CCBot, and bbc.example has added 100 rules to 1,200 lines that repeat.
func (f *fixture) addOwnedSeries() {
	long := strings.Repeat("User-agent: *\nDisallow: /a\n\n", 400)
	var added strings.Builder
	for i := range 100 {
		fmt.Fprintf(&added, "Disallow: /new-%d\n", i)
	}
	header, labels := []string{"url", "status", "body"}, [][]string{{"host", "owner", "visits"}}
	old := [][]string{header, {"https://bbc.example", "200", "# old\n" + long}}
	updated := [][]string{header, {"https://bbc.example", "200", long + added.String() + "User-agent: OtherBot\nUser-agent: GPTBot\nDisallow: /\n"}}
	for i := 1; i <= 60; i++ {
		host, owner, body := fmt.Sprintf("www.s%d.example", i), fmt.Sprint("Owner ", i), policies[1]
		if i%3 == 0 {
			body = "User-agent: CCBot\nDisallow: /\n"
		}
		if i == 60 {
			owner = longOwner
		}
		old, updated = append(old, []string{"https://" + host, "200", policies[1]}), append(updated, []string{"https://" + host, "200", body})
		labels = append(labels, []string{host, owner, fmt.Sprint(i * i)})
	}
	f.importTable("a-b", time.April, old)
	f.importTable("may", time.May, old)
	f.importTable("june", time.June, updated)
	f.importTable("other", time.July, [][]string{header, {"https://other.example", "200", policies[0]}})
	for _, name := range []string{"a-b", "may", "june", "other"} {
		f.analyze(name)
	}
	f.addLabels(labels)
}

// reader works a page by mouse, or by keyboard alone.
type reader struct {
	*tab
	press func(selector string) step
}

func (r reader) follow(selector string) {
	r.t.Helper()
	r.load(r.press(selector))
}

func (r reader) unfold() {
	r.t.Helper()
	if !evaluate[bool](r.tab, `document.querySelector(".choices").open`) {
		r.do(r.press(".choices summary"))
	}
}

// fill types into a field. A drop-down list forgets the keys before a pause of a second,
// which a busy machine can cause, so the reader then begins again.
func (r reader) fill(id, text string) {
	r.t.Helper()
	chosen := fmt.Sprintf(`document.getElementById(%q).selectedOptions?.[0].text.toLowerCase().startsWith(%q) ?? true`, id, strings.ToLower(text))
	for range 5 {
		if r.do(typeIn("#"+id, text)); evaluate[bool](r.tab, chosen) {
			return
		}
		r.do(chromedp.KeyEvent(kb.Escape), chromedp.Sleep(1100*time.Millisecond)) // a space may have opened the list
	}
	r.t.Fatalf("%s: typing %q does not choose it in #%s", r.address(), text, id)
}

// send types into fields, given by id and text in turn, and sends the form.
func (r reader) send(fields ...string) {
	r.t.Helper()
	r.unfold()
	for i := 0; i < len(fields); i += 2 {
		r.fill(fields[i], fields[i+1])
	}
	r.follow(".choices button")
}

func (r reader) holds(condition string) {
	r.t.Helper()
	if !evaluate[bool](r.tab, condition) {
		r.t.Errorf("%s: not true: %s", r.address(), condition)
	}
}

const targetInSight = `(box => box.top >= 0 && box.bottom <= innerHeight)(document.querySelector(":target").getBoundingClientRect())`

func TestBrowserKeepsChoices(t *testing.T) {
	t.Parallel()
	f := newFixture(t, explorer.Config{})
	f.addOwnedSeries()
	b := f.openTab()
	byMouseAndKeyboard(b, func(press func(string) step) {
		r := reader{b, press}
		r.keepsTheCrawlerAcrossTabs()
		r.listsAllGroups()
		r.groupsFromASection()
		r.startsFromASeries()
		r.findsASiteAndItsLines()
	})
}

func (r reader) keepsTheCrawlerAcrossTabs() {
	r.visit("/crawls/june")
	r.send("agent", "CCBot", "by", "owner", "weight", "visits")
	r.follow(".tabs a[href*='/sites']")
	r.see("thead", "Stance towards CCBot")
	r.send("stance", "Blocked")
	r.see("#total", "20 sites")
	r.follow(".tabs a:first-child")
	r.see("article", "Crawlers, by owner", "Stances towards CCBot", "by weight")

	r.send("agent", "Bingbot")
	r.see("article", "Stances towards Bingbot")
	r.do(chromedp.Evaluate[chromedp.Void]("history.back()"))
	r.see("article", "Stances towards CCBot")
	r.see("#agent", "ccbot")

	r.visit(r.address()) // chromedp cannot find elements in a page that Back has restored
	r.follow("article table a[href*='column=blocked']")
	r.follow(".filters a")
	r.see("thead", "Stance towards CCBot")
	r.send("agent", "Any unnamed")
	r.follow(".tabs a:first-child")
	r.see("main", "GPTBot stands in for any unnamed crawler", "Crawlers, by owner")

	r.visit("/changes?old=may&new=june&agent=ccbot&by=owner")
	r.follow(".tabs a[href*='/sites']")
	r.follow(".tabs a:first-child")
	r.see("#agent", "ccbot")
	r.see("article", "Crawlers, by owner")

	r.follow(".masthead nav a[href^='/trend']")
	r.see("#agent", "ccbot")
	r.follow(".masthead nav a:first-child")
	r.follow("#crawls a[href^='/crawls/june']")
	r.see("#agent", "ccbot")
}

func (r reader) listsAllGroups() {
	r.visit("/crawls/june?agent=ccbot&by=owner")
	r.follow("article a[href*='table=stances']")
	r.see("#total", "61 groups")
	if rows := r.countRows(); rows != 61 {
		r.t.Errorf("the pages list %d groups, want 61", rows)
	}
	r.send("sort", "Blocked: highest")
	r.see("tbody tr", longOwner, "1 of 1 (100%)")
	r.follow("tbody a[href*='column=blocked']")
	r.see("tbody", "www.s60.example")

	r.unfold()
	r.fill("label", "owner")
	r.see("#values option[value='Owner 59']")
}

func (r reader) groupsFromASection() {
	r.visit("/crawls/june?section=method-and-limits")
	r.send("by", "owner")
	r.see("article h2", "Crawlers, by owner")

	r.visit("/crawls/june?section=lines-that-change-no-verdict")
	r.send("by", "owner")
	r.see(":target", "Dead rules, by owner")
	r.holds(targetInSight)

	for _, path := range []string{"/changes?old=may&new=june&section=method-and-limits", "/trend?crawl=may&crawl=june&section=the-crawls"} {
		r.visit(path)
		r.send("by", "owner")
		r.see("article h2", "Crawlers, by owner")
		r.follow(".tabs a[href*='/groups']")
		r.see("tbody", "Owner 1")
	}
}

func (r reader) startsFromASeries() {
	r.visit("/trend")
	r.holds(`[...document.querySelectorAll("[name=crawl]:checked")].filter(e => (box => document.elementFromPoint(box.x + 5, box.y + 5) === e)(e.getBoundingClientRect())).map(e => e.value).join() === "a-b,may,june"`)
	r.visit("/changes")
	r.send()
	r.see("h1", "Changes from may to june")
	r.holds(`innerWidth > 320 || getComputedStyle([...document.querySelectorAll("td")].find(e => e.dataset.column === "Before"), "::before").content.includes("Before")`)
	r.visit("/changes/sites?old=a_b&new=june")
	r.see("#old-error", "No crawl is named “a_b”")
}

func (r reader) findsASiteAndItsLines() {
	r.visit("/crawls/june/sites")
	r.send("q", "WWW.BBC.example")
	r.see("#total", "1 site")

	r.visit("/crawls/june?section=crawlers")
	r.follow(".examples a[href*='bbc.example']")
	r.see(":target", "1302", "User-agent: GPTBot")
	r.holds(targetInSight)
	r.load(typeIn("#url", "/x"+kb.Enter))
	r.see("#why-3", "gptbot on line 1302")
	r.follow("a[href*='lines=all']")
	r.see("#why-3", "gptbot on line 1302")
	r.see("#L1250", "Disallow: /new-49")

	r.holds(`document.querySelectorAll(".edit-text .removed").length === 1 && document.querySelectorAll(".edit-text .added").length === 103`)
	const lastLineShows = `[...document.querySelectorAll(".edit-text .added")].at(-1).checkVisibility()`
	r.holds("!" + lastLineShows)
	r.do(r.press(".edit-text summary"))
	r.holds(lastLineShows)
	r.lookOver()
}
