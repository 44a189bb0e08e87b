package pipeline_test

import (
	"compress/gzip"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/robotscensus/robotscensus/pipeline"
)

func TestHostileSitemapsEndWithTheirCause(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	var web documentWeb
	options := web.options(t, "sitemap")
	web.setTrouble(func(w http.ResponseWriter, r *http.Request) bool {
		start := "<urlset><url><loc>http://" + r.Host + "/page</loc></url>"
		// No stream here goes on beyond twice the limit.
		flood := func(to io.Writer, text string) {
			block := []byte(start + strings.Repeat(text, 1<<20/len(text)))
			for range 100 {
				if _, err := to.Write(block); err != nil {
					return
				}
			}
		}
		switch r.Host + r.URL.Path {
		case "loop.test/sitemap.xml":
			fmt.Fprint(w, "<sitemapindex><sitemap><loc>http://loop.test/sitemap.xml</loc></sitemap><sitemap><loc>http://loop.test/1.txt</loc></sitemap></sitemapindex>")
		case "loop.test/1.txt":
			fmt.Fprint(w, "http://loop.test/page\nhttp://other.test/page")
		case "bomb.test/sitemap.xml":
			packed, _ := gzip.NewWriterLevel(w, gzip.BestSpeed)
			flood(packed, "\x00")
			_ = packed.Close()
		case "endless.test/sitemap.xml":
			flood(w, "<url><loc>http://endless.test/"+strings.Repeat("a", 200)+"</loc></url>")
		case "cut.test/sitemap.xml":
			fmt.Fprint(w, start, "<url><loc>http://cut.test/ha")
		case "html.test/sitemap.xml":
			fmt.Fprint(w, "<!doctype html><a href='http://html.test/page'>")
		default:
			return false
		}
		return true
	})
	_, err := f.Crawl(t.Context(), listOf("http://loop.test\nhttp://bomb.test\nhttp://endless.test\nhttp://cut.test\nhttp://html.test"),
		pipeline.CrawlOptions{Name: "c", Fetch: options})
	f.check(err)
	f.want("SELECT url, outcome, failure, attempts FROM documents ORDER BY 1",
		"http://bomb.test/sitemap.xml|file|too_large|1", "http://cut.test/sitemap.xml|file|malformed|1", "http://endless.test/sitemap.xml|file|too_large|1",
		"http://html.test/sitemap.xml|html||1", "http://loop.test/1.txt|file||1", "http://loop.test/sitemap.xml|file|loop|1")
	f.want("SELECT left(url, 24) FROM pages ORDER BY 1",
		"http://bomb.test/page", "http://cut.test/page", "http://endless.test/aaaa", "http://endless.test/page", "http://loop.test/page")
	f.want("SELECT count(*) FROM documents WHERE sha256 IS NOT NULL", "0")
	for url := range web.setTrouble(nil) {
		if !strings.HasSuffix(url, ".txt") && !strings.HasSuffix(url, "/sitemap.xml") {
			t.Errorf("the listed page %s was fetched", url)
		}
	}
}

func TestADrippingSitemapEndsAsATimeout(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	var web documentWeb
	options := web.options(t, "sitemap")
	options.Timeout = time.Second
	web.setTrouble(func(w http.ResponseWriter, r *http.Request) bool {
		for i := 0; r.URL.Path == "/sitemap.xml" && r.Context().Err() == nil && i < 3000; i++ {
			fmt.Fprintf(w, "http://drip.test/%d\n", i)
			_ = http.NewResponseController(w).Flush()
			time.Sleep(20 * time.Millisecond)
		}
		return r.URL.Path == "/sitemap.xml"
	})
	_, err := f.Crawl(t.Context(), listOf("http://drip.test"), pipeline.CrawlOptions{Name: "c", Fetch: options})
	f.check(err)
	// How far it got depends on the clock, so none of it is kept.
	f.want("SELECT failure, attempts < 4, (SELECT count(*) FROM pages) FROM documents", "timeout|t|0")
}

func TestWhatCameOfEachSitemap(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	const index = "<sitemapindex><sitemap><loc>1.txt</loc></sitemap><sitemap><loc>index.xml</loc></sitemap></sitemapindex>"
	files := map[string]string{
		"words.test/sitemap.xml":    "Page not found",
		"empty.test/sitemap.xml":    "",
		"cut.test/sitemap.xml":      "<urlset><url><loc>http://cut.test/ha",
		"others.test/sitemap.xml":   "<urlset><url><loc>http://other.test/?a&b</loc></url></urlset>",
		"moved.test/maps/index.xml": index,
		"moved.test/maps/1.txt":     "http://moved.test/page",
	}
	options := serveWeb(t, func(w http.ResponseWriter, r *http.Request) {
		if file, found := files[r.Host+r.URL.Path]; found {
			fmt.Fprint(w, file)
		} else if r.Host+r.URL.Path == "moved.test/sitemap.xml" {
			http.Redirect(w, r, "/maps/index.xml", http.StatusMovedPermanently)
		} else {
			http.NotFound(w, r)
		}
	})
	options.Also = []string{"sitemap"}
	_, err := f.Crawl(t.Context(), listOf("http://words.test\nhttp://empty.test\nhttp://cut.test\nhttp://others.test\nhttp://moved.test"),
		pipeline.CrawlOptions{Name: "c", Fetch: options})
	f.check(err)
	_, err = f.Analyze(t.Context(), "c")
	f.check(err)
	f.want("SELECT substr(url, 8), failure, listed_elsewhere, state, files_failed FROM documents JOIN listings USING (crawl, origin) ORDER BY 1",
		"cut.test/sitemap.xml|malformed|0|failed|t", "empty.test/sitemap.xml|not_sitemap|0|no_sitemap|f",
		"moved.test/maps/1.txt||0|decided|f", "moved.test/sitemap.xml|loop|0|decided|f",
		"others.test/sitemap.xml|malformed|1|no_pages|t", "words.test/sitemap.xml|not_sitemap|0|no_sitemap|f")
}
