package explorer_test

import (
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/robotscensus/robotscensus/internal/explorer"
)

const (
	adminFile = "User-agent: *\nDisallow: /admin/\n"
	picture   = "\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR\nDisalow: /a\n"
)

// byMouseAndKeyboard runs a test on a wide screen with clicks, and on a narrow one with Enter.
func byMouseAndKeyboard(b *tab, test func(press func(selector string) step)) {
	b.do(chromedp.EmulateViewport(1280, 800))
	test(click)
	b.do(chromedp.EmulateViewport(320, 640))
	test(func(selector string) step { return typeIn(selector, kb.Enter) })
}

// paste adds text, which may hold what no key types, at the end of a box.
func (b *tab) paste(selector, text string) {
	b.t.Helper()
	evaluate[bool](b, `(e => (e.focus(), e.selectionStart = e.value.length, true))(document.querySelector("`+selector+`"))`)
	_, err := chromedp.Call(b.ctx, input.InsertText, input.InsertTextParams{Text: text})
	b.check(err)
}

// saveWhatIsShown waits for the generator's result to have these parts, and downloads it.
func (b *tab) saveWhatIsShown(download step, parts ...string) {
	b.t.Helper()
	b.see("#generated", parts...)
	if shown, got := evaluate[string](b, `document.getElementById("generated").textContent`), b.save(download); got != shown {
		b.t.Errorf("the download is %q, and the page shows %q", got, shown)
	}
}

func TestBrowserGeneratorKeepsTheFile(t *testing.T) {
	t.Parallel()
	f := newFixture(t, explorer.Config{})
	b := f.openTab()
	byMouseAndKeyboard(b, func(press func(string) step) {
		b.visit("/generate")
		b.do(press("#existing summary"), typeIn("#disallow", "/*.pdf$"), b.chooseFile(adminFile))
		b.see("#generated", "/admin/", ".pdf")
		b.load(chromedp.Reload())
		b.saveWhatIsShown(press("#download"), "/admin/", ".pdf")

		for content, refusal := range map[string]string{picture: "not text, but image/png", "<html>": "an HTML page", strings.Repeat("#", 5<<20): "1 MiB"} {
			b.do(b.chooseFile(content))
			b.see("#upload-error", refusal)
		}
		b.do(typeIn("#site", "http://shop.test"), typeIn(".plan-part summary", kb.Enter), typeIn(`[name="crawler.bytespider"]`, "L"))
		b.see("#preview", "not part of this", "User-agent: Bytespider")
		b.see("#upload-error", " is ")
		b.saveWhatIsShown(press("#download"), "/admin/")

		b.paste("#robots", "Disallow: /typed/\n")
		b.see("#generated", "/typed/")
		b.load(press("#to-checker"))
		b.see("#why-1", "Blocked", "Bytespider", "Disallow: /*.pdf$")
		evaluate[bool](b, "history.back(), true")
		b.see("#generated", "/admin/", "/typed/", ".pdf", "Bytespider")
		b.load(chromedp.Reload()) // chromedp finds no element of a page that the browser kept
		b.saveWhatIsShown(press("#download"), "/admin/", "/typed/", ".pdf", "Bytespider")

		b.load(press("#remove"))
		b.see("#generated", "User-agent: * Disallow: /*.pdf$")
		b.paste("#robots", "User-agent: *\nDisallow: /\n")
		b.see("#preview", "still closes the site to every crawler that it does not name")
	})

	// After a restart, a crawl's file is still there. One that was typed is not, and nothing is written without it.
	typed := b.address()
	f.addCrawl("first", map[string]string{"shop.test": shopFile})
	b.visit("/sites/shop.test")
	b.load(click("main a[href^='/generate']"))
	b.do(typeIn("#disallow", "/new/"))
	b.see("#generated", "/new/")
	stored := b.address()
	f.base = serveDatabase(t, f.database, explorer.Config{}).base
	b.visit(stored)
	b.saveWhatIsShown(click("#download"), "Allow: /cart/help", "/new/")
	b.visit(typed)
	b.do(typeIn("#allow", "open"))
	b.see("#preview", "no longer holds the file")
	b.load(click("#download"))
	b.see("#robots-error", "no longer holds the file")
	b.do(typeIn("#allow", kb.Home+"/"), b.chooseFile(adminFile))
	b.see("#generated", "/admin/", "/open")
}

func TestBrowserCheckerKeepsTheText(t *testing.T) {
	t.Parallel()
	web, _ := siteServer(t, func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, shopFile) })
	b := newFixture(t, explorer.Config{Fetch: web}).openTab()
	byMouseAndKeyboard(b, func(press func(string) step) {
		const pasted = "User-agent: *\nDisallow: \u202a/a\u200e\n# \u2028\u0085\x1b\nDisalow admin/\nDisallow；/b/\n"
		b.visit("/check")
		b.paste("#robots", pasted)
		b.load(b.chooseFile(picture), press("#check"))
		b.see("#upload-error", "not text")
		b.see("#upload:focus")
		if !evaluate[bool](b, `document.getElementById("upload-error").getBoundingClientRect().bottom <= innerHeight`) {
			t.Error("the refusal is below the screen")
		}
		b.load(press("#check"))
		b.see(".file-summary", "3 defects")
		if got := evaluate[string](b, `document.getElementById("robots").value`); got != pasted {
			t.Errorf("the box holds %q, want %q", got, pasted)
		}

		b.do(b.chooseFile(shopFile)) // which gives way to what is typed after it
		b.paste("#robots", "Disalow: /later\n")
		b.paste("#url", "/later")
		if got := b.save(press("#download-fixed")); !strings.HasSuffix(got, "Disallow: /admin/\nDisallow: /b/\nDisallow: /later\n") {
			t.Errorf("the fixed file is %q", got)
		}
		b.load(press("#check-fixed"))
		b.see("#why-1", "Blocked", "Disallow: /later")
		b.paste("#robots", "Disallow: /last\n")
		b.load(press("#to-generator"))
		b.load(chromedp.Reload())
		b.see("#generated", "/later", "/last")

		b.visit("/check?site=http://shop.test")
		b.load(press("#check"))
		b.paste("#url", "/admin")
		b.load(press("#check-fixed"))
		b.see("#why-1", "Blocked", "Disallow: /admin")
	})

	b.load(click("#from-site"), click("#check"))
	b.do(click("#from-file"))
	b.paste("#robots", "Disalow: /since\n")
	b.load(click("#check-fixed"))
	b.see("#robots", "Disallow: /since")
}
