package pipeline_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/parquet-go/parquet-go"

	"github.com/robotscensus/robotscensus/engine"
	"github.com/robotscensus/robotscensus/internal/dataset"
	"github.com/robotscensus/robotscensus/pipeline"
)

func TestDecideURLs(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.crawlEachStance("c")
	f.want(`INSERT INTO stored_fetches SELECT (jsonb_populate_record(f, to_jsonb(copy))).* FROM stored_fetches f,
		(VALUES ('https://www.other.test'), ('https://refused.test'), ('http://xn--bcher-kva.test:8080')) copy (origin) WHERE host = 'wildcard.test';
		INSERT INTO stored_fetches SELECT (jsonb_populate_record(f, '{"origin": "https://other.test"}')).* FROM stored_fetches f WHERE outcome = 'refused'`)
	for _, c := range []struct{ name, url, match, want string }{
		{"by name", "http://named.test/a", "", "disallow named 2 http://named.test"},
		{"its fallback allows", "http://fallback.test/a", "", "allow fallback 0 http://fallback.test"},
		{"its fallback disallows", "http://fallback.test/cart", "", "disallow fallback 4 http://fallback.test"},
		{"an Allow", "http://wildcard.test/%61bout/100%", "", "allow wildcard 3 http://wildcard.test"},
		{"no path", "http://wildcard.test?/about/", "", "disallow wildcard 2 http://wildcard.test"},
		{"another spelling", " HTTP://me:pw@Wildcard.Test.:80#/about/ ", "", "disallow wildcard 2 http://wildcard.test"},
		{"an international name", "http://BÜCHER.test:8080/", "", "disallow wildcard 2 http://xn--bcher-kva.test:8080"},
		{"no group", "http://none.test/", "", "allow none 0 http://none.test"},
		{"no file", "http://missing.test/", "", "allow none 0 http://missing.test no_file"},
		{"a stray text", "http://stray.test/", "", "unknown none 0 http://stray.test stray_text"},
		{"nothing stands in for a refusal", "http://refused.test/", "site", "unknown none 0 http://refused.test no_answer"},
		{"another scheme", "https://named.test/", "", "unknown none 0 https://named.test not_in_crawl"},
		{"another scheme by host", "https://named.test/", "host", "disallow named 2 http://named.test"},
		{"www by host", "http://www.named.test/", "host", "unknown none 0 http://www.named.test not_in_crawl"},
		{"www by site", "https://www.named.test/", "site", "disallow named 2 http://named.test"},
		{"the host before www", "http://www.other.test/", "site", "disallow wildcard 2 https://www.other.test"},
		{"an answer before a refusal", "https://www.refused.test/", "site", "disallow wildcard 2 https://refused.test"},
		{"another port", "http://named.test:81/", "site", "unknown none 0 http://named.test:81 not_in_crawl"},
		{"no scheme", "wildcard.test/about/", "", "unknown none 0  no_url"},
		{"no scheme by host", "wildcard.test/about/?to=http://a.test", "host", "allow wildcard 3 http://wildcard.test"},
		{"a path", "/about/", "site", "unknown none 0  no_url"},
		{"another protocol", "ftp://named.test/", "site", "unknown none 0  no_url"},
		{"a backslash", `http://wildcard.test\x/about/`, "site", "unknown none 0  no_url"},
		{"nothing", "", "site", "unknown none 0  no_url"},
	} {
		t.Run(c.name, func(t *testing.T) {
			f.t, f.warnings = t, nil
			var got string
			_, err := f.DecideURLs(t.Context(), pipeline.URLOptions{URLs: slices.Values([]string{c.url}), Agents: []string{"Applebot"}, Match: c.match, Save: "one",
				Each: func(u pipeline.DecidedURL) error {
					got = strings.TrimSpace(fmt.Sprint(u.Verdict, " ", u.Agents[0].Via, " ", u.Agents[0].Line, " ", u.Origin, " ", u.Reason))
					return nil
				}})
			if f.check(err); got != c.want || (f.warnings != nil) != strings.HasSuffix(c.want, "no_url") {
				t.Errorf("got %q with the warnings %q, want %q", got, f.warnings, c.want)
			}
			f.want(`SELECT trim(concat(verdict, ' ', via, ' ', coalesce(line, 0), ' ', origin, ' ', reason)) FROM verdicts`, c.want)
		})
	}
}

// The URLs fill several batches, and the crawlers share their policies in many ways.
func TestDecideURLsAgreesWithTheEngine(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	random := rand.New(rand.NewPCG(16, 1))
	pick := func(from ...string) string { return from[random.IntN(len(from))] }
	agents := []string{"gptbot", "applebot", "googlebot", "ccbot"}
	bodies := map[string]string{}
	for i := range 40 {
		body := "User-agent: " + pick(agents...) + "\n"
		for range 12 {
			body += pick("User-agent: *", "User-agent: "+pick(agents...), "User-agent:", "", "Crawl-delay: 1",
				"Disallow: /"+pick("", "a", "a/b", "*b$"), "Allow: /"+pick("a", "b", "a/*"), "Disallow: /b") + "\n"
		}
		bodies[fmt.Sprintf("s%d.example", i)] = body
	}
	f.snapshot("c", "2025-01-01", bodies)
	for _, dialect := range engine.Dialects() {
		urls := make([]string, 2000)
		if dialect == engine.RFC9309 {
			urls = make([]string, 40_000)
		}
		for i := range urls {
			urls[i] = fmt.Sprintf("https://s%d.example/%s", random.IntN(len(bodies)), pick("", "a", "b", "a/b", "a/c", "c"))
		}
		policies, seen, disallowed := map[string]*engine.Policy{}, 0, int64(0)
		summary, err := f.DecideURLs(t.Context(), pipeline.URLOptions{URLs: slices.Values(urls), Agents: agents, Dialect: dialect, Each: func(u pipeline.DecidedURL) error {
			host, anyDisallowed := strings.Split(urls[seen], "/")[2], false
			for i, agent := range agents {
				if policies[host+agent] == nil {
					policies[host+agent] = engine.Parse([]byte(bodies[host]), dialect).ForAgent(engine.FindAgent(engine.Agents(), agent))
				}
				d := policies[host+agent].Decide(urls[seen])
				if got := u.Agents[i]; u.URL != urls[seen] || (got.Verdict == dataset.Allow) != d.Allowed || got.Line != d.Rule.Line || got.Via != d.Via {
					return fmt.Errorf("%s: row %d is %+v, want %s with %+v for %s", dialect, seen, u, urls[seen], d, agent)
				}
				anyDisallowed = anyDisallowed || !d.Allowed
			}
			if seen++; anyDisallowed {
				disallowed++
			}
			return nil
		}})
		if f.check(err); seen != len(urls) || summary.URLs != int64(seen) || summary.Any.Disallow.URLs != disallowed || disallowed == 0 {
			t.Errorf("%s: saw %d rows and %d disallowed; the summary is %+v", dialect, seen, disallowed, summary.Any)
		}
	}
}

func TestARowThatMayMeanAnotherURLIsUnknown(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.snapshot("c", "2025-01-01", map[string]string{"a.example": closesCart})
	for table, want := range map[string]string{
		"url,n\nhttps://a.example/a,1\nhttps://a.example/b,2\nhttps://a.example/c,d,3":                "line 4: the row has 3 cells",
		`[{"url": "https://a.example/"}, {"url": ["https://a.example/a", "https://a.example/cart"]}]`: "the cell holds several URLs",
	} {
		f.warnings = nil
		summary, err := f.DecideURLs(t.Context(), pipeline.URLOptions{Files: []string{f.file("urls", table)}})
		if f.check(err); summary.Reasons["no_url"].URLs != 1 || len(f.warnings) != 1 || !strings.Contains(f.warnings[0], want) {
			t.Errorf("got %+v and the warnings %q, want %q", summary.Reasons, f.warnings, want)
		}
	}
}

func TestALibrarysErrorIsUnknown(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.snapshot("c", "2025-01-01", map[string]string{"a.example": "# caf\xe9\n" + opensAll})
	summary, err := f.DecideURLs(t.Context(), pipeline.URLOptions{Paths: []string{"/"}, Dialect: engine.Python311, Save: "s"})
	if f.check(err); summary.Reasons["library_error"].URLs != 1 {
		t.Errorf("got %+v", summary.Reasons)
	}
	f.want(`SELECT DISTINCT verdict, reason FROM verdicts`, "unknown|library_error")
}

type datasetRow struct {
	Text   *string  `parquet:"text,optional"`
	Tags   []string `parquet:"tags,list"`
	URL    *string  `parquet:"url,optional"`
	Detail struct {
		Tokens int64   `parquet:"tokens"`
		Score  float32 `parquet:"score"`
		Kept   bool    `parquet:"kept"`
	} `parquet:"detail"`
}

func TestKeepCopiesParquetRowsWhole(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.snapshot("c", "2025-01-01", map[string]string{"a.example": closesCart})
	var files []string
	var want []datasetRow
	var tokens int64
	for _, name := range []string{"first.parquet", "second.parquet"} {
		documents := make([]datasetRow, 2500)
		for i := range documents {
			d := &documents[i]
			d.Tags = slices.Repeat([]string{fmt.Sprint(i)}, i%4)
			d.Detail.Tokens, d.Detail.Score, d.Detail.Kept = int64(i), float32(i)/2, i%2 == 0
			if i%5 != 0 {
				d.Text = new(fmt.Sprint(name, i))
			}
			if i%7 == 0 || i/1000 == 1 { // the second row group goes whole
				d.URL, tokens = new("https://a.example/cart"), tokens+int64(i)
				continue
			}
			if i%11 != 0 {
				d.URL = new("https://a.example/news")
			}
			want = append(want, *d)
		}
		var file bytes.Buffer
		f.check(parquet.Write(&file, documents, parquet.MaxRowsPerRowGroup(1000), parquet.PageBufferSize(2000)))
		files = append(files, f.file(name, file.String()))
	}
	out := filepath.Join(f.folder, "kept.parquet")
	summary, err := f.DecideURLs(t.Context(), pipeline.URLOptions{Files: files, Weight: "detail.tokens", Keep: []dataset.Verdict{"allow", "unknown"}, Out: out})
	f.check(err)
	got, err := parquet.ReadFile[datasetRow](out)
	if f.check(err); !reflect.DeepEqual(got, want) || summary.Kept != int64(len(want)) || summary.Any.Disallow.Weight != float64(tokens) {
		t.Errorf("kept %d rows of %d, or other values; disallowed %+v, want the weight %d", len(got), len(want), summary.Any.Disallow, tokens)
	}

	_, err = f.DecideURLs(t.Context(), pipeline.URLOptions{URLs: slices.Values([]string{"https://a.example/cart", "\xff"}), Agents: []string{"*"}, Explain: true, Out: out})
	f.check(err)
	content, err := os.ReadFile(out)
	f.check(err)
	if _, rows := readParquet(t, content); !slices.Equal(rows, []string{"https://a.example/cart|https://a.example|disallow|2|Disallow: /cart|", `\xFF||unknown|||no_url`}) {
		t.Errorf("the table of verdicts is %q", rows)
	}
}

func TestAFailedDecidingLeavesWhatWasThere(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.snapshot("c", "2025-01-01", map[string]string{"a.example": closesCart})
	options := pipeline.URLOptions{Paths: []string{"/cart"}, Agents: []string{"gptbot"}, Out: f.file("out/verdicts.csv"), Save: "s"}
	_, err := f.DecideURLs(t.Context(), options)
	f.check(err)

	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	options.Paths, options.URLs = nil, func(yield func(string) bool) {
		for i := 0; yield("https://a.example/"); i++ {
			if i == 40_000 {
				cancel()
			}
		}
	}
	if _, err := f.DecideURLs(ctx, options); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	if left, _ := os.ReadDir(filepath.Dir(options.Out)); len(left) != 1 {
		t.Errorf("the folder holds %v", left)
	}
	f.wantInFile(options.Out, "/cart,https://a.example,disallow,unstated\n")
	f.want(`SELECT url, verdict FROM verdicts`, "https://a.example/cart|disallow")

	_, err = f.Remove(t.Context(), "c")
	f.check(err)
	f.want(`SELECT (SELECT count(*) FROM verdict_lists), (SELECT count(*) FROM stored_verdicts)`, "0|0")
}
