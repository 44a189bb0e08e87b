package pipeline_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/robotscensus/robotscensus/internal/store"
	"github.com/robotscensus/robotscensus/pipeline"
	"github.com/robotscensus/robotscensus/seeds"
)

// serveWeb returns options that send every request to handler.
func serveWeb(t *testing.T, handler http.HandlerFunc) pipeline.FetchOptions {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return pipeline.FetchOptions{ConnectTo: []string{"::" + server.Listener.Addr().String()}}
}

// listOf reads text as a list's file.
func listOf(text string) iter.Seq2[seeds.Seed, error] {
	return func(yield func(seeds.Seed, error) bool) {
		file, err := os.CreateTemp("", "list-")
		if err == nil {
			defer os.Remove(file.Name())
			err = errors.Join(file.Close(), os.WriteFile(file.Name(), []byte(text), 0o600))
		}
		if err != nil {
			yield(seeds.Seed{}, err)
			return
		}
		seeds.Open([]string{file.Name()}, seeds.Options{})(yield)
	}
}

func numberedHosts(n int) string {
	var list strings.Builder
	for i := range n {
		fmt.Fprintf(&list, "http://site%d.test\n", i)
	}
	return list.String()
}

func TestOddBytesAreKeptAndShown(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	web := serveWeb(t, func(w http.ResponseWriter, _ *http.Request) {
		w.Header()["X-Odd"] = []string{"a\xffb", "c"}
		w.Header().Set("Content-Type", "text/\xfe")
		w.Header().Set("Set-Cookie", "secret=1")
		_, _ = io.WriteString(w, "User-agent: a\xff\nDisallow: /\x00é\xe9\nSitemap: \x00")
	})
	_, err := f.Crawl(t.Context(), listOf("http://odd.test"), pipeline.CrawlOptions{Fetch: web})
	f.check(err)
	_, err = f.Analyze(t.Context(), "")
	f.check(err)
	f.want(`SELECT headers ->> 'x-odd', content_type, headers ? 'set-cookie' FROM fetches`, `a\xFFb, c|text/\xFE|f`)
	f.want(`SELECT text, sha256 = encode(sha256(body), 'hex'), length(body) FROM bodies`, `User-agent: a\xFF`, `Disallow: /\x00é\xE9`, `Sitemap: \x00|t|41`)
	f.want(`SELECT pattern, pattern_bytes, agents, effect FROM rules`, `/\x00é\xE9|\x2f00c3a9e9|{a}|effective`)
	f.want(`SELECT agents_written[1] FROM groups`, `a\xFF`)
	f.want(`SELECT key, value FROM records`, `sitemap|\x00`)
}

func TestARepeatedOriginIsAskedOnceAndCountsInEachStratum(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	var requests atomic.Int32
	web := serveWeb(t, func(http.ResponseWriter, *http.Request) { requests.Add(1) })
	list := "url,stratum,rank\nhttp://www.a.co.uk,news,9\nhttp://b.test,news,\nhttp://WWW.a.co.uk/x,shops,3\nhttp://www.a.co.uk,news,5\n"
	_, err := f.Crawl(t.Context(), listOf(list), pipeline.CrawlOptions{Fetch: web})
	f.check(err)
	_, err = f.Analyze(t.Context(), "")
	f.check(err)
	if requests.Load() != 2 {
		t.Errorf("%d requests, want 2", requests.Load())
	}
	f.want(`SELECT origin, domain, strata, rank, outcome, bytes FROM fetches ORDER BY 1`,
		"http://b.test|b.test|{news}||file|0", "http://www.a.co.uk|a.co.uk|{news,shops}|3|file|0")
	f.want(`SELECT stratum, n, total FROM measures WHERE measure = 'parsed' ORDER BY 1`, "all|2|2", "news|2|2", "shops|1|1")
}

func TestAListThatFailsLeavesNoCrawl(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	broken := errors.New("the list broke")
	list := func(yield func(seeds.Seed, error) bool) {
		_ = yield(seeds.Seed{Origin: seeds.Origin{Scheme: "http", Host: "a.test"}}, nil) && yield(seeds.Seed{}, broken)
	}
	if _, err := f.Crawl(t.Context(), list, pipeline.CrawlOptions{Fetch: serveWeb(t, http.NotFound)}); !errors.Is(err, broken) {
		t.Errorf("got %v, want the list's error", err)
	}
	f.want(`SELECT (SELECT count(*) FROM crawls), (SELECT count(*) FROM pending)`, "0|0")
}

func TestAStoppedCrawlKeepsWhatArrivedAndResumes(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	open := make(chan struct{})
	var asked sync.Map
	web := serveWeb(t, func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.Host, "0.test") { // 3 of 30
			select {
			case <-open:
			case <-r.Context().Done():
				return
			}
		}
		if _, again := asked.LoadOrStore(r.Host, true); again {
			t.Errorf("%s was answered twice", r.Host)
		}
		_, _ = io.WriteString(w, "User-agent: *\nDisallow: /"+r.Host)
	})
	options := pipeline.CrawlOptions{Name: "c", Fetch: web}
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	stopped := make(chan error)
	go func() {
		_, err := f.Crawl(ctx, listOf(numberedHosts(30)), options)
		stopped <- err
	}()
	f.await(`SELECT state, pending FROM crawls`, "running|3")

	// While it runs, it can be analyzed but not taken over or removed.
	analysis, err := f.Analyze(t.Context(), "c")
	if f.check(err); analysis.Finished() || analysis.Pending != 3 || analysis.Bodies != 27 {
		t.Errorf("analysis of the running crawl: %+v", analysis)
	}
	if _, err := f.Remove(t.Context(), "c"); err == nil || !strings.Contains(err.Error(), "running in another process") {
		t.Errorf("removing the running crawl: %v", err)
	}
	stop()
	if err := <-stopped; !errors.Is(err, context.Canceled) {
		t.Errorf("the stopped crawl returned %v", err)
	}
	f.want(`SELECT state, asked, pending, (SELECT n FROM measures WHERE measure = 'asked') FROM crawls`, "interrupted|30|3|27")
	if _, err := f.Crawl(t.Context(), listOf(numberedHosts(31)), options); !errors.Is(err, pipeline.ErrNameTaken) {
		t.Errorf("another list under the same name: %v", err)
	}

	close(open)
	summary, err := f.Resume(t.Context(), "")
	if f.check(err); !summary.Finished() || summary.Outcomes[0] != (store.OutcomeCount{Outcome: "file", Origins: 30}) {
		t.Errorf("resumed: %+v", summary)
	}
	analysis, err = f.Analyze(t.Context(), "c")
	if f.check(err); analysis.Bodies != 3 {
		t.Errorf("analyzed %d more bodies, want 3", analysis.Bodies)
	}
	f.want(`SELECT n FROM measures WHERE measure = 'rules'`, "30")
}

// A failed write, as on a full disk, loses no origin.
func TestAFailedWriteLeavesItsOriginsPending(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.want(`ALTER TABLE stored_fetches ADD CONSTRAINT no_room CHECK (host <> 'site7.test')`)
	options := pipeline.CrawlOptions{Name: "c", Fetch: serveWeb(t, http.NotFound)}
	if summary, err := f.Crawl(t.Context(), listOf(numberedHosts(200)), options); err == nil || summary.Name != "c" || summary.Pending == 0 {
		t.Fatalf("got %+v and %v, want an unfinished crawl and an error", summary, err)
	}
	f.want(`ALTER TABLE stored_fetches DROP CONSTRAINT no_room`)
	_, err := f.Crawl(t.Context(), listOf(numberedHosts(200)), options) // the same job again resumes it
	f.check(err)
	f.want(`SELECT count(*), count(DISTINCT origin), (SELECT state FROM crawls) FROM fetches`, "200|200|finished")
}

func TestAReplayIsResumedFromItsSource(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.file("web/a.example", "User-agent: *\nDisallow: /")
	f.want(`ALTER TABLE stored_fetches ADD CONSTRAINT no_room CHECK (false)`)
	if _, err := f.Replay(t.Context(), f.folder+"/web", pipeline.CrawlOptions{Name: "c"}); err == nil {
		t.Fatal("the replay was to fail")
	}
	f.want(`ALTER TABLE stored_fetches DROP CONSTRAINT no_room`)
	_, err := f.Resume(t.Context(), "c")
	f.check(err)
	f.want(`SELECT origin, outcome FROM fetches`, "https://a.example|file")
}
