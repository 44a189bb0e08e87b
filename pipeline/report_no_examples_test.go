package pipeline_test

import (
	"fmt"
	"net/http"
	"path/filepath"
	"strings"
	"testing"

	"github.com/robotscensus/robotscensus/pipeline"
	"github.com/robotscensus/robotscensus/seeds"
)

// Every host and every text that a site chooses holds the mark zq.
const markedBody = `# zqcomment
zqstray
User-agent: zqbot
User-agent: GPT-Bot-zq
Disallow: /zqpath
Disallow: /zqpath/dead
Disallow: zqrelative
Allow: /zqé%2b*
Disallow: /zq%2B$x
User-agent: GPTBot
Disallow: /
Zqkey: zqvalue
Crawl-delay: zq
Content-Signal: zqsignal=no, ai-train=zq
Content-Usage: zq=n
License: https://zqlicense.test/zq.xml
Sitemap: https://zqmaps.test/zq.xml
`

func TestNoFileOfAReportWithoutExamplesNamesASite(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	web := serveWeb(t, func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/zqtype")
		switch r.Host {
		case "zqmoved.test":
			http.Redirect(w, r, "http://zqtarget.test/zqelsewhere", http.StatusFound)
		case "zqpage.test":
			fmt.Fprint(w, "<!doctype html><html><title>zq</title></html>")
		case "zqbroken.test":
			w.Header().Set("Content-Encoding", "zqcoding")
			fallthrough
		default:
			fmt.Fprint(w, markedBody)
		}
	})
	web.Contact = "https://zqone.test/about"
	f.crawlSeeds([]seeds.Seed{
		seedOf("zqone.test", "ZqOne.test", 1), seedOf("www.zqone.test", "news", 2), seedOf("a.zqone.test", "news", 300),
		seedOf("zqmoved.test", "from-zqmoved.test-2024", 4), seedOf("zqpage.test", "news", 5), seedOf("zqbroken.test", "news", 6),
		seedOf("xn--zqbcher-p2a.test", "news", 7), seedOf("zqintranet", "zqintranet", 8),
	}, pipeline.CrawlOptions{Name: "c", List: "zqone.test.csv", Fetch: web})
	_, err := f.AddLabels(t.Context(), f.file("owners.csv", "host,owner,visits\n",
		"zqone.test,https://www.zqone.test/,900\nzqmoved.test,zqparent.com,2\nzqpage.test,zqbücher.test,3\nzqbroken.test,co.uk,4\n"), pipeline.LabelOptions{Column: "host"})
	f.check(err)

	out := filepath.Join(f.folder, "out")
	_, err = f.Report(t.Context(), pipeline.ReportOptions{Out: out})
	f.check(err)
	for _, c := range []struct {
		selection pipeline.Selection
		want      string
	}{
		{pipeline.Selection{}, "all,gptbot,blocked,"},
		{pipeline.Selection{By: "stratum"}, "\nnews,gptbot,blocked,"},
		{pipeline.Selection{By: "owner", Weight: "visits"}, "\nco.uk,gptbot,"},
		{pipeline.Selection{By: "owner", Weight: "visits"}, `"(group 2, named after a site)",gptbot,unknown,1,3`},
	} {
		_, err := f.Report(t.Context(), pipeline.ReportOptions{Out: out, Force: true, NoExamples: true, Focus: &pipeline.Focus{Selection: c.selection}})
		f.check(err)
		files := f.readFolder(out)
		f.wantWords(files["stances.csv"], c.want)
		for name, content := range files {
			if at := strings.Index(strings.ToLower(content), "zq"); at >= 0 || strings.HasSuffix(name, ".parquet") {
				t.Errorf("%+v: %s names or quotes a site: %q", c.selection, name, content[max(0, at-60):min(len(content), at+60)])
			}
		}
	}

	f.importBody("a.example-2024", 1, "")
	for want, options := range map[string]pipeline.ReportOptions{
		`repeat "zqparent.com"`:   {Crawl: "c", Focus: &pipeline.Focus{Selection: pipeline.Selection{Where: []string{"owner=zqparent.com"}}}},
		`repeat "a.example-2024"`: {Crawl: "a.example-2024"},
	} {
		options.Out, options.NoExamples = t.TempDir(), true
		if _, err := f.Report(t.Context(), options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
