package pipeline_test

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/parquet-go/parquet-go"

	"github.com/robotscensus/robotscensus/internal/dataset"
	"github.com/robotscensus/robotscensus/pipeline"
)

// crawlStatingWeb crawls sites that each state a use in another way. Several share one robots.txt.
func (f *fixture) crawlStatingWeb(name string, also ...string) {
	const open, signal = "User-agent: *\nDisallow: /cart\n", "User-agent: *\nContent-Signal: ai-train=no, search=yes\nDisallow: /cart\n"
	files := map[string]string{
		"silent.test/robots.txt": open, "silent.test/": "<head><title>Nothing</title></head>",
		"signal.test/robots.txt": signal, "signal.test/": "<head></head>",
		"both.test/robots.txt": signal, "both.test/ai.txt": "User-agent: *\nDisallow: /news\n",
		"named.test/robots.txt": "User-agent: CCBot\nContent-Usage: train-ai=n\n\nUser-agent: *\nContent-Usage: train-ai=y\n",
		"tag.test/robots.txt":   open, "tag.test/": "<head>\n<meta name=\"robots\" content=\"noai\"></head>",
		"header.test/robots.txt":              open,
		"nofile.test/.well-known/tdmrep.json": `[{"location": "/news", "tdm-reservation": 1}]`,
		"closed.test/robots.txt":              "User-agent: *\nDisallow: /ai.txt\n",
		"licence.test/robots.txt":             "License: /terms.xml\n" + open,
		"licence.test/terms.xml":              `<rsl><content url="/"><license><prohibits type="usage">ai-train</prohibits></license></content></rsl>`,
		"signal.test/sitemap.xml":             "http://signal.test/a\n",
		"silent.test/sitemap.xml":             "http://silent.test/a\nhttp://silent.test/cart\n",
	}
	options := serveWeb(f.t, func(w http.ResponseWriter, r *http.Request) {
		if r.Host == "header.test" {
			w.Header().Set("X-Robots-Tag", "GPTBot: noai")
		}
		if body, found := files[r.Host+r.URL.Path]; found {
			fmt.Fprint(w, body)
		} else if r.Host == "refused.test" {
			w.WriteHeader(http.StatusForbidden)
		} else {
			http.NotFound(w, r)
		}
	})
	options.Also, options.Exclude = also, []string{"excluded.test"}
	var list strings.Builder
	for _, host := range strings.Fields("silent signal both named tag header nofile closed licence refused excluded") {
		list.WriteString("http://" + host + ".test\n")
	}
	_, err := f.Crawl(f.t.Context(), listOf(list.String()), pipeline.CrawlOptions{Name: name, Fetch: options})
	f.check(err)
}

var statedURLs = []struct{ url, want string }{ // GPTBot's verdict, CCBot's, the strictest, and its statement
	{"http://silent.test/a", "unstated unstated unstated 0"},
	{"http://signal.test/a", "reserved reserved reserved 2 content_signal http://signal.test/robots.txt"},
	{"http://signal.test/cart", "reserved reserved reserved 2 content_signal http://signal.test/robots.txt"},
	{"http://both.test/news", "reserved reserved reserved 2 content_signal http://both.test/robots.txt"},
	{"http://named.test/a", "permitted reserved reserved 2 content_usage http://named.test/robots.txt"},
	{"http://tag.test", "reserved reserved reserved 2 robots_tag http://tag.test/"},
	{"http://tag.test/a", "unclear unclear unclear 2 robots_tag http://tag.test/"},
	{"http://header.test/a", "unclear unstated unclear 0 robots_tag http://header.test/robots.txt"},
	{"http://nofile.test/news/1", "reserved reserved reserved 1 tdmrep http://nofile.test/.well-known/tdmrep.json"},
	{"http://nofile.test/a", "unstated unstated unstated 0"},
	{"http://licence.test/a", "reserved reserved reserved 1 rsl http://licence.test/terms.xml"},
	{"http://closed.test/a", "unstated unstated unstated 0"},
	{"http://refused.test/a", "unstated unstated unstated 0"},
	{"http://excluded.test/a", "unknown unknown unknown 0"},
	{"https://signal.test/a", "unknown unknown unknown 0"},
	{"n/a", "unknown unknown unknown 0"},
}

func urlsOfStated() (urls []string) {
	for _, c := range statedURLs {
		urls = append(urls, c.url)
	}
	return urls
}

func TestURLsGetTheirVerdictOnAUse(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.crawlStatingWeb("c", "page", "tdmrep", "license", "ai-txt")
	const repeats = 2500 // so that later batches use what the first one kept
	row := 0
	options := pipeline.URLOptions{URLs: slices.Values(slices.Repeat(urlsOfStated(), repeats)), Agents: []string{"GPTBot", "CCBot"}}
	options.Each = func(u pipeline.DecidedURL) error {
		use, want := u.Uses[0], statedURLs[row%len(statedURLs)].want
		row++
		if got := fmt.Sprintln(u.Agents[0].Training, u.Agents[1].Training, use.Verdict, use.Line, use.Signal, use.Source); strings.TrimSpace(got) != want {
			return fmt.Errorf("row %d, %s: got %q, want %q", row, u.URL, got, want)
		}
		return nil
	}
	summary, err := f.DecideURLs(t.Context(), options)
	f.check(err)
	_, err = f.Analyze(t.Context(), "c") // which tells what need not be loaded
	f.check(err)
	again, err := f.DecideURLs(t.Context(), options)
	if f.check(err); !reflect.DeepEqual(again.Totals, summary.Totals) {
		t.Errorf("once the crawl is analyzed, the totals are %+v", again.Totals)
	}
	counts := func(amounts ...dataset.Amount) (text string) {
		for _, a := range amounts {
			text += fmt.Sprint(" ", float64(a.URLs)/repeats)
		}
		return text
	}
	use := summary.Uses[0]
	got := []string{use.Use + counts(use.Reserved, use.Unclear, use.Permitted, use.Unstated, use.Unread, use.Unknown, use.Cost)}
	for _, s := range use.Signals {
		got = append(got, fmt.Sprint(s.Signal, " ", s.Asked, counts(s.Reserved, s.Unclear, s.Cost, s.CostAlone)))
	}
	for _, d := range summary.Documents {
		got = append(got, fmt.Sprint(d.Kind, " ", d.Asked, counts(d.Read, d.Absent, d.Unread)))
	}
	want := []string{
		"training 7 2 0 2 2 3 8",
		"content_signal true 3 0 2 1", "content_usage true 1 0 1 1", "rsl true 1 0 1 1", "notice true 0 0 0 0", "tdmrep true 1 0 1 1",
		"robots_tag true 1 2 3 3", "ai_txt true 1 0 1 0", "trust_txt false 0 0 0 0",
		"page true 5 7 4", "tdmrep true 2 10 4", "license true 1 11 4", "ai-txt true 1 10 5", "trust-txt false 0 0 0",
	}
	if !slices.Equal(got, want) {
		t.Errorf("the summary has\n%s", strings.Join(got, "\n"))
	}

	options = pipeline.URLOptions{URLs: slices.Values([]string{"named.test/a", "signal.test/a", "other.test/"}), Match: "host",
		Agents: options.Agents, Uses: []string{"search", "training"}, Save: "s"}
	_, err = f.DecideURLs(t.Context(), options)
	f.check(err)
	f.want("SELECT position, agent, training, ai_input, search FROM verdicts ORDER BY 1, 2",
		"1|ccbot|reserved||unstated", "1|gptbot|permitted||unstated", "2|ccbot|reserved||permitted", "2|gptbot|reserved||permitted",
		"3|ccbot|unknown||unknown", "3|gptbot|unknown||unknown")
	f.want("SELECT position, use, verdict, signal, source_url, line, text FROM verdict_statements WHERE use = 'training' ORDER BY 1",
		"1|training|reserved|content_usage|http://named.test/robots.txt|2|Content-Usage: train-ai=n",
		"2|training|reserved|content_signal|http://signal.test/robots.txt|2|Content-Signal: ai-train=no, search=yes")
}

func TestKeepDropsWhatIsReservedOrUnclear(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.crawlStatingWeb("c", "all")
	type row struct {
		URL string `parquet:"url"`
	}
	var rows []row
	for _, url := range urlsOfStated() {
		rows = append(rows, row{url})
	}
	in, out := filepath.Join(t.TempDir(), "in.parquet"), filepath.Join(t.TempDir(), "out.parquet")
	f.check(parquet.WriteFile(in, rows))
	for _, c := range []struct {
		name         string
		agents, uses []string
		kept         int
	}{
		{"another use", nil, []string{"search"}, 11},
		{"no use", nil, []string{"none"}, 11},
		{"a search crawler among them", []string{"GPTBot", "Googlebot"}, nil, 11},
		{"the default", nil, nil, 3},
	} {
		summary, err := f.DecideURLs(t.Context(), pipeline.URLOptions{Files: []string{in}, Out: out, Keep: []dataset.Verdict{dataset.Allow}, Agents: c.agents, Uses: c.uses})
		f.check(err)
		rows, err = parquet.ReadFile[row](out)
		if f.check(err); len(rows) != c.kept || summary.Kept != int64(c.kept) {
			t.Errorf("%s: the summary has %d, and the file %v", c.name, summary.Kept, rows)
		}
	}
	if want := []row{{"http://silent.test/a"}, {"http://nofile.test/a"}, {"http://closed.test/a"}}; !slices.Equal(rows, want) {
		t.Errorf("kept %v", rows)
	}
}

func TestTheCrawlsPagesAreDecided(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.crawlStatingWeb("plain")
	if _, err := f.DecideURLs(t.Context(), pipeline.URLOptions{Pages: true}); err == nil || !strings.Contains(err.Error(), "did not ask for sitemaps") {
		t.Errorf("got %v", err)
	}
	f.crawlStatingWeb("c", "sitemap")
	out := filepath.Join(t.TempDir(), "pages.csv")
	summary, err := f.DecideURLs(t.Context(), pipeline.URLOptions{Pages: true, Agents: []string{"GPTBot"}, By: "origin", Out: out})
	f.check(err)
	written, err := os.ReadFile(out)
	f.check(err)
	const want = "url,origin,gptbot,training\nhttp://signal.test/a,http://signal.test,allow,reserved\n" +
		"http://silent.test/a,http://silent.test,allow,unstated\nhttp://silent.test/cart,http://silent.test,disallow,unstated\n"
	if string(written) != want {
		t.Errorf("wrote\n%s", written)
	}
	if v := summary.Values; len(v) != 2 || v[0].Value != "http://silent.test" || v[0].Any.Disallow.URLs != 1 || v[1].Uses[0].Reserved.URLs != 1 {
		t.Errorf("by origin: %+v", v)
	}

	type page struct {
		Crawl  string `parquet:"crawl"`
		Origin string `parquet:"origin"`
		URL    string `parquet:"url"`
		Cut    bool   `parquet:"cut"`
	}
	f.want("UPDATE stored_pages SET cut = true WHERE origin = 'http://silent.test'")
	summary, err = f.DecideURLs(t.Context(), pipeline.URLOptions{Pages: true, Keep: []dataset.Verdict{dataset.Allow}, Out: out + ".parquet"})
	f.check(err)
	kept, err := parquet.ReadFile[page](out + ".parquet")
	if f.check(err); !reflect.DeepEqual(kept, []page{{"c", "http://silent.test", "http://silent.test/a", true}}) || summary.SampledPages != 2 {
		t.Errorf("kept %v, with %d sampled", kept, summary.SampledPages)
	}

	f.want("DELETE FROM stored_pages")
	if _, err := f.DecideURLs(t.Context(), pipeline.URLOptions{Pages: true}); err == nil || !strings.Contains(err.Error(), "list no page") {
		t.Errorf("got %v", err)
	}
}
