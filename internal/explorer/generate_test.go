package explorer_test

import (
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/robotscensus/robotscensus/engine"
	"github.com/robotscensus/robotscensus/internal/explorer"
)

func TestGeneratorWritesWhatTheEngineDoes(t *testing.T) {
	t.Parallel()
	f := newFixture(t, explorer.Config{})
	plan := engine.Plan{
		Preset: engine.BlockAITraining, AllowAgents: []string{"CCBot"}, BlockAgents: []string{"PetalBot", "OddBot"}, Sitemaps: []string{"https://a.test/map.xml"},
		Paths: []engine.PathRule{{Kind: engine.Disallow, Pattern: "/cart/"}, {Kind: engine.Disallow, Pattern: "/?a=b"}, {Agent: "GPTBot", Kind: engine.Allow, Pattern: "/press/"}},
	}
	form := url.Values{
		"policy": {"block-ai-training"}, "crawler.ccbot": {"allow"}, "crawler.PetalBot": {"Block"}, "block-agent": {"OddBot,"},
		"disallow": {" /cart/ \r\n\r\n/?a=b"}, "allow": {"GPTBot=/press/"}, "sitemap": {"https://a.test/map.xml"},
	}
	f.get("/generate?"+form.Encode()).want(http.StatusOK).
		wantIn("generated", "User-agent: OddBot", "Allow: /press/").wantIn("preview", "Only some paths are allowed. GPTBot")
	form.Set("then", "check")
	f.post("/check/generated", form).wantIn("main", "No defects").wantIn("robots", "Allow: /press/")
	form.Set("then", "download")
	for _, existing := range []string{"", "# caf\xe9\r\nUser-agent: *\r\nDisallow: /old\r\n"} {
		plan.Existing = []byte(existing)
		want, err := engine.Generate(plan)
		f.check(err)
		f.upload("/generate", existing, form).wantDownload(string(want.Body))
	}
}

func TestGeneratorRefusesBesideTheField(t *testing.T) {
	t.Parallel()
	f := newFixture(t, explorer.Config{})
	for _, c := range []struct {
		form           url.Values
		field, message string
	}{
		{url.Values{"policy": {"none"}}, "policy", "Unknown policy"},
		{url.Values{"disallow": {"cart"}, "allow": {"/a"}}, "disallow", "must start with /"},
		{url.Values{"disallow": {"/a"}, "allow": {"/a#b"}}, "allow", "starts a comment"},
		{url.Values{"disallow": {"/a"}, "allow": {"/a"}}, "disallow", "both allowed and disallowed"},
		{url.Values{"sitemap": {"map.xml"}, "disallow": {"cart"}}, "sitemap", "full http or https URL"},
		{url.Values{"sitemap": {"https://a.test/maps/1.xml"}, "disallow": {"/maps/"}}, "disallow", "own sitemap"},
		{url.Values{"block-agent": {"GPTBot"}, "crawler.gptbot": {"allow"}}, "block-agent", "both let in and kept out"},
		{url.Values{"block-agent": {"Screaming Frog SEO Spider"}}, "block-agent", "not a crawler's token"},
		{url.Values{"block-agent": {"CCBot"}, "crawler.gptbot": {"deny"}}, "block-agent", "not among the choices"},
		{url.Values{"block-agent": {"CCBot"}, "crawler.oddbot": {"block"}}, "block-agent", "not among the choices"},
		{url.Values{"allow-agent": {"a/b"}}, "allow-agent", "not a crawler's token"},
		{url.Values{"disallow": {strings.Repeat("/a\n", 201)}}, "disallow", "the limit is 200"},
		{url.Values{"robots": {"<html>"}}, "robots", "an HTML page"},
		{url.Values{"robots": {strings.Repeat("# x\n", 130_000)}}, "robots", "over the 500 KiB"},
	} {
		c.form.Set("then", "download")
		got := f.post("/generate", c.form).wantRefused(c.field, c.message).wantIn("preview", c.message)
		if c.field != "policy" {
			got.wantIn(c.field, strings.Fields(c.form.Get(c.field))[0])
		}
	}
}

func TestGeneratorAddsToASitesFile(t *testing.T) {
	t.Parallel()
	web, _ := siteServer(t, func(w http.ResponseWriter, r *http.Request) {
		if r.Host == "gone.test" {
			w.WriteHeader(http.StatusNotFound)
		}
		_, _ = io.WriteString(w, shopFile)
	})
	f := newFixture(t, explorer.Config{Fetch: web})
	got := f.post("/generate", url.Values{"site": {"http://shop.test"}, "disallow": {"/new"}}).want(http.StatusOK).
		wantIn("robots", "Allow: /cart/help").wantIn("generated", "Allow: /cart/help", "Disallow: /new").wantIn("preview", "Now blocked /new")
	if site := attributeOf(got.byID("site"), "value"); site != "" {
		t.Errorf("the form would fetch %s again", site)
	}
	f.post("/generate", url.Values{"site": {"http://gone.test"}, "robots": {"# kept"}, "then": {"fetch"}}).
		wantRefused("site", "no file to add to").wantIn("robots", "# kept").wantIn("generated", "# kept")
	f.post("/generate", url.Values{"site": {"http://shop.test"}, "robots": {"# kept"}}).wantIn("generated", "# kept").wantIn("preview", "not part of this")
}

func TestGeneratorsAddressLeadsBackOrSaysWhatIsGone(t *testing.T) {
	t.Parallel()
	f := newFixture(t, explorer.Config{})
	restarted := serveDatabase(t, f.database, explorer.Config{})
	addressOf := func(r reply) string { return attributeOf(r.byID("preview"), "data-address") }

	uploaded := addressOf(f.upload("/generate", "# caf\xe9\nUser-agent: *\nDisallow: /old\n", url.Values{"disallow": {"/new"}}))
	f.get(uploaded).want(http.StatusOK).wantIn("generated", `caf\xE9`, "Disallow: /old Disallow: /new")
	gone := restarted.get(uploaded).wantRefused("robots", "no longer holds saved.txt").wantIn("disallow", "/new")
	if addressOf(gone) != uploaded {
		t.Errorf("the address %s has become %s", uploaded, addressOf(gone))
	}
	restarted.get("/generate?file=%00").wantRefused("robots", "no longer holds the file")

	long := "/" + strings.Repeat("é", 1000)
	many := addressOf(f.post("/generate", url.Values{"disallow": {long}, "block-agent": {"OneBot", "TwoBot"}, "robots": {"# kept"}}))
	f.get(many).want(http.StatusOK).wantIn("disallow", long).wantIn("block-agent", "OneBot, TwoBot").wantIn("robots", "# kept")
	restarted.get(many).want(http.StatusNotFound, "no longer holds them")
}

func TestGeneratorAsksTheCheckerWithinItsLimits(t *testing.T) {
	t.Parallel()
	f := newFixture(t, explorer.Config{})
	for _, padding := range []string{"", strings.Repeat("a", 1000)} {
		form := url.Values{"then": {"check"}, "disallow": {"*.pdf$", "//x", "/a b"}}
		for i := range 30 {
			form.Add("disallow", fmt.Sprintf("bot%d=/%d/%s", i, i, padding))
		}
		f.post("/check/generated", form).want(http.StatusOK).wantIn("url", "/x.pdf //x /a%20b /0/").wantIn("agent", "bot0, bot1")
	}
}
