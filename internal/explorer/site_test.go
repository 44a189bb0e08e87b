package explorer_test

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/robotscensus/robotscensus/internal/explorer"
	"github.com/robotscensus/robotscensus/internal/pgtest"
	"github.com/robotscensus/robotscensus/pipeline"
)

func TestSitePageShowsAnAnswerAndItsHistory(t *testing.T) {
	t.Parallel()
	f := newFixture(t, explorer.Config{})
	const old = "User-agent: *\r\nDisallow: /cart/ # caf\xe9\r\n"
	f.fetchBodies("june", map[string]string{"www.shop.example": old})
	f.fetchBodies("july", map[string]string{"www.shop.example": shopFile})

	f.get("/sites/SHOP.example?url=/cart/help&agent=GPTBot&agent=Bingbot").want(http.StatusOK).
		wantIn("main", "www.shop.example As july has it", "Status 200", "No path is allowed. GPTBot").
		wantIn("why-1", "Blocked GPTBot").wantIn("why-2", "Allowed Bingbot", "Allow: /cart/help on line 4").
		wantIn("L2", "closes /cart/").wantIn("L3", "Dead rule").wantIn("L5", "misspelt_key").
		wantIn("change-2", "From june to july", "Partial to Blocked for GPTBot", "Now allowed /cart/help", "+User-agent: GPTBot")
	f.get("/sites/www.shop.example?crawl=june").wantIn("main", "As june has it", "a later answer").wantIn("L2", `caf\xE9`)
	f.get("/sites/www.shop.example?url=ftp://a.test/").wantRefused("url", "http or https")

	const answer = "?crawl=june&origin=https://www.shop.example"
	f.get("/sites/www.shop.example/robots.txt" + answer).wantDownload(old)
	f.get("/check"+answer).wantIn("L2", "Disallow: /cart/")
	f.get("/generate"+answer).wantIn("generated", "Disallow: /cart/")

	f.fetchBodies("august", map[string]string{"shop.example": old})
	f.get("/sites/www.shop.example").want(http.StatusOK, `also asked <a href="/sites/shop.example">`)
	f.get("/sites/other.example").want(http.StatusNotFound, "No crawl has asked", "/check?site=other.example")
	f.get("/sites/%00%ff'").want(http.StatusNotFound)
	f.get("/sites/www.shop.example?crawl=may").want(http.StatusNotFound, "no answer from that crawl")
	f.get("/check?crawl=may&origin=https://www.shop.example").want(http.StatusNotFound, "no file from that origin")
}

func TestSitePageChoosesTheMainOriginAndOffersNoPartOfAFile(t *testing.T) {
	t.Parallel()
	f := newFixture(t, explorer.Config{})
	f.importTable("c", time.June, [][]string{
		{"url", "status", "body"}, {"http://p.test", "200", "# main"}, {"http://p.test:8080", "200", "# port"}, {"https://p.test", "503", "no"},
	})
	f.get("/sites/p.test").wantIn("L1", "# main")

	f.fetchBodies("big", map[string]string{"big.test": strings.Repeat("# A long file.\n", 100_000)})
	if page := f.get("/sites/big.test").want(http.StatusOK); strings.Contains(page.body, "Download it") {
		t.Error("the page offers a file that was cut short")
	}
	f.get("/sites/big.test/robots.txt?crawl=big&origin=https://big.test").want(http.StatusConflict, "Only the start")
}

func TestSitePagesAgreeWithTheViews(t *testing.T) {
	t.Parallel()
	f := newFixture(t, explorer.Config{})
	f.addSample()
	labels := filepath.Join(t.TempDir(), "owners.csv")
	f.check(os.WriteFile(labels, []byte("host,owner\ncode-host.test,Ada\ncode-host.test,Bo\n"), 0o644))
	_, err := f.AddLabels(t.Context(), labels, pipeline.LabelOptions{})
	f.check(err)

	rows := strings.Split(pgtest.Rows(t, f.database, `SELECT concat_ws('~', host, origin, stance,
		(SELECT count(*) FROM rules r WHERE r.crawl = s.crawl AND r.origin = s.origin AND effect = 'dead'),
		(SELECT string_agg(label || ': ' || value, ' ' ORDER BY label, value) FROM labels l WHERE l.crawl = s.crawl AND l.origin = s.origin), '')
		FROM stances s WHERE agent = 'gptbot'`), "\n")
	if len(rows) < 100 {
		t.Fatalf("the sample web has only %d origins", len(rows))
	}
	for _, row := range rows {
		cells := strings.Split(row, "~")
		got := f.get(fmt.Sprintf("/sites/%s?url=/&origin=%s", cells[0], cells[1])).want(http.StatusOK).wantIn("main", cells[4])
		if stance := got.stanceTowards("GPTBot"); stance != cells[2] {
			t.Errorf("%s: the page has the stance %q, and the view %q", cells[1], stance, cells[2])
		}
		if strings.Contains(got.body, "--allow-private") {
			t.Errorf("%s: the page names a flag", cells[1])
		}
		if dead := fmt.Sprint(strings.Count(got.body, `class="dead`)); dead != cells[3] {
			t.Errorf("%s: the page has %s dead rules, and the view %s", cells[1], dead, cells[3])
		}
	}
}

// stanceTowards finds the stance under which a crawler is listed, or else the only one.
func (r reply) stanceTowards(crawler string) string {
	groups := strings.Split(r.body, `data-stance="`)[1:]
	for _, group := range groups {
		group, _, _ = strings.Cut(group, "</dd>")
		if stance, _, _ := strings.Cut(group, `"`); len(groups) == 1 || strings.Contains(group, crawler) {
			return stance
		}
	}
	return ""
}
