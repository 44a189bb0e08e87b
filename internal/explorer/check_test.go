package explorer_test

import (
	"encoding/base64"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"strings"
	"sync"
	"testing"

	"github.com/robotscensus/robotscensus/internal/explorer"
	"github.com/robotscensus/robotscensus/internal/loopback"
	"github.com/robotscensus/robotscensus/pipeline"
)

func TestCheckerExplainsVerdictsAndLines(t *testing.T) {
	t.Parallel()
	f := newFixture(t, explorer.Config{})
	f.post("/check", url.Values{"robots": {shopFile}, "agent": {"Googlebot, bingbot; GPTBot\ngptbot"}, "url": {"/cart/help\r\n\r\n /admin "}}).
		want(http.StatusOK).
		wantIn("why-1", "Allowed Googlebot, bingbot Group * on line 1 Rule Allow: /cart/help on line 4",
			"Lost Disallow: /cart/ on line 2: it is shorter", "Blocked urllib.robotparser of Python 3.11").
		wantIn("why-3", "Blocked GPTBot Group gptbot on line 7 Rule Disallow: / on line 8", "Allow: /cart/help on line 4: it is for *").
		wantIn("why-4", "Allowed Googlebot", "None matches", "Blocked Google's open-source parser: Disallow: /admin on line 5", "Blocked Protego").
		wantIn("L2", "closes /cart/").wantIn("L3", "Dead rule", "Without it, line 2 decides").wantIn("L5", "Syntax", "misspelt_key").
		wantIn("L8", "closes / for gptbot").wantIn("fix", "-Disalow: /admin +Disallow: /admin", "Now blocked /admin").
		wantIn("main", "1 defect to look at", "2 groups and 4 rules, of which 1 is dead")
	f.post("/check", url.Values{"robots": {shopFile}, "use": {"fixed"}}).wantIn("main", "No defects").wantIn("robots", "Disallow: /admin")
	f.upload("/check", "User-agent: *\nDisallow: /caf\xe9\n", nil).wantIn("why-1", "Allowed Googlebot", "Fails urllib.robotparser")
	f.upload("/check", "", nil).want(http.StatusOK, "empty_file")
	f.post("/check", url.Values{"robots": {"<!doctype html><html>Not found"}}).want(http.StatusOK, "html_answer")
}

func TestCheckerListsWhatItLinksToInALongFile(t *testing.T) {
	t.Parallel()
	f := newFixture(t, explorer.Config{})
	form := url.Values{"robots": {"User-agent: *\n" + strings.Repeat("#\n", 2000) + "Disallow: /a\n#\nDisalow: /b\n#\n"}, "url": {"/a"}}
	first := f.post("/check", form).wantIn("L2002", "Disallow: /a").wantIn("L2004", "Syntax").wantIn("main", "1,003 lines are checked, but not shown")
	if first.byID("L2003") != nil {
		t.Error("a line past the first thousand is listed, though nothing links to it")
	}
	form.Set("lines", "all")
	f.post("/check", form).wantIn("L2005", "#")

	// Line 2 leads to line 2003, which is dead through a line that is not listed.
	chain := "User-agent: *\nDisallow: /a/b/c\n" + strings.Repeat("#\n", 2000) + "Disallow: /a/b\nDisallow: /a\n"
	got := f.post("/check", url.Values{"robots": {chain}}).wantIn("L2", "line 2003 decides").wantIn("L2003", "Dead rule")
	if strings.Contains(got.body, "#L2004") {
		t.Error("the page links to a line that it does not list")
	}
}

func TestEditedTextKeepsTheFilesLineEnds(t *testing.T) {
	t.Parallel()
	f := newFixture(t, explorer.Config{})
	for original, want := range map[string]string{
		"":                        "User-agent: *\nDisallow: /new\n",
		"\uFEFF# old\r\n":         "\uFEFFUser-agent: *\r\nDisallow: /new\r\n",
		"# old\r":                 "User-agent: *\rDisallow: /new\r",
		inUTF16("# old\r\n#\r\n"): "User-agent: *\nDisallow: /new\n",
	} {
		form := url.Values{"original": {base64.StdEncoding.EncodeToString([]byte(original))}, "robots": {"User-agent: *\r\nDisalow: /new\r\n"}, "use": {"download"}}
		f.post("/check", form).wantDownload(want)
	}
}

func TestCheckerRefusesBesideTheField(t *testing.T) {
	t.Parallel()
	f := newFixture(t, explorer.Config{})
	var crawlers string
	for i := range 21 {
		crawlers += fmt.Sprint(", bot", i)
	}
	for _, c := range []struct{ field, value, message string }{
		{"agent", crawlers, "These are 21 crawlers, and the limit is 20."},
		{"url", strings.Repeat("/a\n", 26), "These are 26 URLs, and the limit is 25."},
		{"url", "/" + strings.Repeat("a", 2048), "limit of 2,048 bytes"},
		{"url", strings.Repeat("/"+strings.Repeat("a", 2000)+"\n", 3), "limit of 5,000 bytes"},
		{"url", "/a, /b", "several URLs"},
		{"url", "ftp://a.test/", "http or https"},
		{"site", "no site", "no site"},
		{"from", "site", ""},
	} {
		got := f.post("/check", url.Values{"robots": {shopFile}, c.field: {c.value}}).wantIn("robots", "Disalow: /admin")
		if c.field == "from" {
			got.wantRefused("site", "Name a site")
		} else {
			got.wantRefused(c.field, c.message).wantIn(c.field, strings.Fields(c.value)[0])
		}
	}
	f.post("/check", url.Values{"url": {"/kept"}}).wantRefused("robots", "Paste the text").wantIn("url", "/kept")
	f.upload("/check", strings.Repeat("#", 1<<20+1), url.Values{"robots": {"# kept"}}).wantRefused("upload", "limit of 1 MiB").wantIn("robots", "# kept")
	f.upload("/check", "\x1f\x8b\x08", url.Values{"robots": {"# kept"}}).wantRefused("upload", "saved.txt is compressed with gzip").wantIn("robots", "# kept")
	f.post("/check", url.Values{"original": {"!"}}).wantRefused("robots", "upload it again")
	f.post("/check", url.Values{"use": {"download"}}).wantRefused("robots", "Paste the text")
	f.post("/check", url.Values{"use": {"fixed"}, "robots": {"<html>"}}).wantRefused("robots", "An HTML page").wantIn("robots", "<html>")
	f.post("/check", url.Values{"robots": {"%PDF-1.4"}}).wantRefused("robots", "not text")
}

func TestCheckerFetchesOnlyOnAPost(t *testing.T) {
	t.Parallel()
	web, asked := siteServer(t, func(w http.ResponseWriter, r *http.Request) {
		switch r.Host {
		case "gone.test":
			w.WriteHeader(http.StatusNotFound)
		case "down.test":
			w.WriteHeader(http.StatusInternalServerError)
		case "odd.test":
			w.WriteHeader(http.StatusNoContent)
		default:
			_, _ = io.WriteString(w, shopFile)
		}
	})
	web.Exclude = []string{"never.test"}
	f := newFixture(t, explorer.Config{Fetch: web})
	f.get("/check?site=http://shop.test").want(http.StatusOK).wantIn("site", "http://shop.test")
	f.get("/generate?site=http://shop.test").want(http.StatusOK)
	f.post("/check", url.Values{"site": {"http://shop.test"}, "url": {"/a /b"}}).wantRefused("url", "several URLs")
	f.post("/check", url.Values{"site": {"http://shop.test"}, "from": {"file"}, "robots": {"#"}}).want(http.StatusOK)
	f.post("/check", url.Values{"site": {"http://never.test"}}).wantRefused("site", "never to ask")
	if asked.Load() != 0 {
		t.Fatalf("the site was asked %d times", asked.Load())
	}
	f.post("/check", url.Values{"site": {" http://shop.test/cart/x "}}).
		wantIn("main", "http://shop.test/robots.txt: status 200", "http://shop.test/cart/x").wantIn("why-1", "Blocked Googlebot", "Disallow: /cart/ on line 2")
	f.post("/check", url.Values{"site": {"http://gone.test"}}).wantIn("main", "No file (404 or 410)").wantIn("why-1", "Allowed Googlebot")
	f.post("/check", url.Values{"site": {"http://down.test"}}).wantIn("main", "disallow all").wantIn("why-1", "Blocked Googlebot")
	f.post("/check", url.Values{"site": {"http://odd.test"}}).want(http.StatusOK, "RFC 9309 does not say")
}

func TestCheckerFetchesASiteByNameOverTLS(t *testing.T) {
	t.Parallel()
	authority, err := loopback.NewAuthority()
	if err != nil {
		t.Fatal(err)
	}
	authority.Flawed = true
	server, err := loopback.Listen(loopback.HTTP(authority, func(conn net.Conn, r *http.Request) {
		if r.TLS == nil || !strings.HasPrefix(r.Host, "shop.test:") {
			t.Errorf("%s was asked, with TLS: %t", r.Host, r.TLS != nil)
		}
		loopback.Answer(http.StatusOK, []byte(shopFile), "Content-Type: text/plain")(conn, r)
	}))
	if err != nil {
		t.Fatal(err)
	}
	defer server.Close()
	address := netip.MustParseAddrPort(server.Address())
	resolver, err := loopback.ListenDNS(func(name string) loopback.Record {
		if name == "gone.test" {
			return loopback.NoSuchName
		}
		return loopback.Record{Addresses: []netip.Addr{address.Addr()}}
	})
	if err != nil {
		t.Fatal(err)
	}
	defer resolver.Close()
	at := func(host string) string { return fmt.Sprintf("https://%s:%d", host, address.Port()) }

	web := pipeline.FetchOptions{Resolver: resolver.Address(), CACert: authority.PEM()}
	f := newFixture(t, explorer.Config{Fetch: web})
	f.post("/check", url.Values{"site": {at("shop.test")}}).wantRefused("site", "not public")

	web.AllowPrivate = true
	f = serveDatabase(t, f.database, explorer.Config{Fetch: web})
	f.post("/check", url.Values{"site": {at("shop.test") + "/cart/x"}}).want(http.StatusOK).
		wantIn("main", at("shop.test")+"/robots.txt: status 200, text/plain").wantIn("why-1", "Blocked Googlebot", "Disallow: /cart/ on line 2")
	f.post("/check", url.Values{"site": {at("mismatched.test")}}).wantIn("main", "certificate", "disallow all")
	f.post("/check", url.Values{"site": {at("gone.test")}}).wantIn("main", "no such host")
}

func TestCheckerAsksNoPrivateAddress(t *testing.T) {
	t.Parallel()
	private := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("a loopback address was asked") }))
	defer private.Close()
	f := newFixture(t, explorer.Config{})
	for _, path := range []string{"/check", "/generate"} {
		f.post(path, url.Values{"site": {private.URL}}).wantRefused("site", "not public")
	}
}

func TestCheckerLimitsFetchesAtOnce(t *testing.T) {
	t.Parallel()
	arrived, release := make(chan struct{}), make(chan struct{})
	web, _ := siteServer(t, func(http.ResponseWriter, *http.Request) {
		arrived <- struct{}{}
		<-release
	})
	f := newFixture(t, explorer.Config{Fetch: web})
	var running sync.WaitGroup
	defer running.Wait()
	defer close(release)
	for i := range 4 {
		running.Go(func() {
			f.post("/check", url.Values{"site": {fmt.Sprintf("http://site%d.test", i)}}).want(http.StatusOK)
		})
		<-arrived
	}
	f.post("/check", url.Values{"site": {"http://fifth.test"}}).wantRefused("site", "4 sites are being fetched")
}
