package explorer_test

import (
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/robotscensus/robotscensus/internal/explorer"
)

func TestBrowserChecksAndFixesAFile(t *testing.T) {
	t.Parallel()
	web, _ := siteServer(t, func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, shopFile) })
	b := newFixture(t, explorer.Config{Fetch: web}).openTab()
	b.visit("/")
	b.see("main", "no crawls yet")
	b.load(click("main a[href='/check']"))
	b.load(typeIn("#robots", "User-agent: *\nDisalow: /a\n"), typeIn("#url", "/a\n/b"), click("#check"))
	b.see("#why-1", "Allowed", "Google's open-source parser")
	b.load(click("#check-fixed"))
	b.see("#why-1", "Blocked", "Disallow: /a")

	for name, write := range map[string]func(string) string{
		"mixed line ends": func(text string) string { return "\n#\r" + text + "\r\n" },
		"byte order mark": func(text string) string { return "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n") },
		"Windows-1252":    func(text string) string { return "# caf\xe9\n" + text },
		"UTF-16":          inUTF16,
	} {
		b.load(b.chooseFile(write(shopFile)), click("#check"))
		b.load(click("#check")) // the file must also survive the form's second trip
		if got, want := b.save(click("#download-fixed")), write(strings.Replace(shopFile, "Disalow", "Disallow", 1)); got != want {
			t.Errorf("%s: the fixed file is %q, want %q", name, got, want)
		}
	}
	b.do(b.chooseFile(strings.Repeat("#", 5<<20)))
	b.see("#upload-error", "limit of 1 MiB")

	b.load(click("#from-site"), typeIn("#site", "http://shop.test"+kb.Enter))
	b.see(".file-served", "http://shop.test/robots.txt: status 200")
	b.load(click("#to-generator"))
	b.see("#generated", "Allow: /cart/help")
}

func TestBrowserGeneratesAsTheReaderChooses(t *testing.T) {
	t.Parallel()
	web, asked := siteServer(t, func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, shopFile) })
	b := newFixture(t, explorer.Config{Fetch: web}).openTab()
	b.visit("/generate")
	b.do(click("[value=block-ai-training]"))
	b.see("#generated", "User-agent: GPTBot")
	b.do(typeIn("#disallow", "cart"))
	b.see("#disallow-error", "must start with /")
	b.see("#disallow[aria-invalid=true]", "cart")
	b.do(typeIn("#disallow", kb.Home+"/"))
	b.see("#generated", "Disallow: /cart")
	b.visit(b.address())
	b.see("#generated", "User-agent: GPTBot", "Disallow: /cart")

	const existing = "# </textarea></pre><img src=x>\r\nUser-agent: *\r\nDisallow: /old\r\n"
	b.do(click("#existing summary"), typeIn("#site", "http://shop.test"), b.chooseFile(existing))
	b.see("#generated", "<img src=x>", "Disallow: /old", "User-agent: GPTBot")
	b.see("#robots", "Disallow: /old")
	b.lookOver()
	if asked.Load() != 0 {
		t.Error("the preview fetched the site")
	}
	b.see("#preview", "http://shop.test is not part of this")
	if got := b.save(click("#download")); !strings.HasPrefix(got, existing) || !strings.Contains(got, "User-agent: GPTBot\r\n") {
		t.Errorf("the download is %q", got)
	}
	b.load(typeIn("#site", kb.Enter))
	b.see("#generated", "Allow: /cart/help", "User-agent: CCBot")
	b.load(click("#to-checker"))
	b.see("#why-3", "Blocked", "GPTBot")
}

func TestBrowserGeneratesWithoutScript(t *testing.T) {
	t.Parallel()
	b := newFixture(t, explorer.Config{}).openTab()
	_, err := chromedp.Call(b.ctx, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true})
	b.check(err)
	b.visit("/generate")
	b.load(click("[value=block-all]"), click("#update"))
	b.see("#generated", "Disallow: /")
	shown := evaluate[string](b, `document.getElementById("generated").textContent`)
	if got := b.save(click("#download")); got != shown {
		t.Errorf("the download is %q, and the page shows %q", got, shown)
	}
}
