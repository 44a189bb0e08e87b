package pipeline_test

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"github.com/robotscensus/robotscensus/internal/pgtest"
	"github.com/robotscensus/robotscensus/internal/warc/warctest"
	"github.com/robotscensus/robotscensus/pipeline"
)

func (f *fixture) run(name string, paths ...string) pipeline.ImportSummary {
	f.t.Helper()
	summary, err := f.Import(f.t.Context(), paths, pipeline.ImportOptions{Name: name})
	f.check(err)
	return summary
}

func (f *fixture) wantNoLeftovers() {
	f.t.Helper()
	f.want(`SELECT tablename FROM pg_tables WHERE schemaname = current_schema() AND tablename LIKE 'staged%'
		UNION ALL (SELECT sha256 FROM bodies EXCEPT SELECT sha256 FROM fetches EXCEPT SELECT sha256 FROM documents)
		UNION ALL (SELECT sha256 FROM fetches WHERE sha256 IS NOT NULL UNION SELECT sha256 FROM documents WHERE sha256 IS NOT NULL EXCEPT SELECT sha256 FROM bodies)`)
}

// importedRows selects what the crawl named c has for each origin.
const importedRows = `SELECT host, outcome, status, failure, redirects, text FROM fetches LEFT JOIN bodies USING (sha256) WHERE crawl = 'c' ORDER BY origin`

func robotsOf(host string) string { return "http://" + host + "/robots.txt" }

func warcDay(day int) string { return fmt.Sprintf("WARC-Date: 2024-05-%02dT00:00:00Z", day) }

func warcRedirect(from, to string) string {
	return warctest.Record("response", from, warctest.HTTP(301, "", "Location: "+to))
}

func warcRevisit(host, block, digest string) string {
	return warctest.Record("revisit", robotsOf(host), block, "WARC-Truncated: length", "WARC-Payload-Digest: sha1:"+digest)
}

func zipOfBody(name, body string) string {
	var b bytes.Buffer
	w := zip.NewWriter(&b)
	f, _ := w.Create(name)
	_, _ = io.WriteString(f, body)
	_ = w.Close()
	return b.String()
}

func TestImportLatestResponseWins(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	ok := warctest.OK
	f.file("in/1.warc", ok(robotsOf("date.example"), "new", warcDay(9)), ok(robotsOf("files.example"), "old", warcDay(2)),
		ok(robotsOf("tie.example"), "old"), ok("<http://TIE.example:80/robots.txt>", "new"), ok("http://page.example/", "page"))
	f.file("in/2", warctest.Gzip(ok(robotsOf("date.example"), "old", warcDay(1)), ok(robotsOf("files.example"), "new", warcDay(2)),
		warctest.Record("response", robotsOf("odd.example"), warctest.HTTP(200, "a\x00\xff", "X-\xff: \x00", "ETag: \"a\tb\"", "etag: é"))))
	f.file("in/paths.list", "no host")
	summary := f.run("c", filepath.Join(f.folder, "in"), filepath.Join(f.folder, "in/1.warc"))

	f.want(importedRows, "date.example|file|200||0|new", "files.example|file|200||0|new", `odd.example|file|200||0|a\x00\xFF`, "tie.example|file|200||0|new")
	f.want("SELECT key, value FROM fetches, jsonb_each_text(headers) ORDER BY 1", "etag|\"a\tb\", é", `x-\xff|\x00`)
	f.want("SELECT state, source, asked, (started_at AT TIME ZONE 'UTC')::date, (finished_at AT TIME ZONE 'UTC')::date FROM crawls", "finished|import|4|2024-05-02|2024-05-09")
	f.wantNoLeftovers()
	if summary.PassedFiles != 1 || len(f.warnings) != 1 || !strings.Contains(f.warnings[0], "paths.list") {
		t.Errorf("passed over %d: %q", summary.PassedFiles, f.warnings)
	}
}

func TestImportFollowsRedirects(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	var chains string
	for host, hops := range map[string]int{"ten.example": 10, "eleven.example": 11} {
		from := robotsOf(host)
		for i := range hops {
			to := fmt.Sprintf("http://%s/%d", host, i)
			chains, from = chains+warcRedirect(from, to), to
		}
		chains += warctest.OK(from, "far")
	}
	f.run("other", f.file("other.warc", warctest.OK(robotsOf("elsewhere.example"), "other")))
	f.run("c",
		f.file("1.warc", chains, warctest.OK("https://b.example/rules?v=1", "new", warcDay(9)),
			warcRedirect(robotsOf("lacking.example"), robotsOf("elsewhere.example")),
			warcRedirect(robotsOf("loop.example"), "/robots.txt"), warcRedirect(robotsOf("nowhere.example"), "")),
		f.file("2.warc", warcRedirect(robotsOf("a.example"), "HTTPS://B.example:443/robots.txt"),
			warcRedirect("https://b.example/robots.txt", "rules?v=1#top"), warctest.OK("https://b.example/rules?v=1", "old", warcDay(1))))

	f.want(importedRows, "a.example|file|200||2|new", "eleven.example|redirect|301||10|", "lacking.example|redirect|301||0|",
		"loop.example|redirect|301||10|", "nowhere.example|redirect|301||0|", "ten.example|file|200||10|far", "b.example|file|200||1|new")
	f.want("SELECT final_url, chain FROM fetches WHERE host = 'a.example'",
		`https://b.example/rules?v=1|[{"url": "http://a.example/robots.txt", "status": 301}, {"url": "https://b.example/robots.txt", "status": 301}]`)
	f.want("SELECT error FROM fetches WHERE outcome = 'redirect' ORDER BY host", "more than 10 redirects",
		"the archive lacks http://elsewhere.example/robots.txt", "more than 10 redirects", "redirect without a Location")
	f.wantNoLeftovers()
}

func TestImportResolvesRevisits(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	digest := func(name string) string { return "WARC-Payload-Digest: sha1:" + name }
	head := warctest.HTTP(200, "")
	f.run("earlier", f.file("0.warc", warctest.OK(robotsOf("old.example"), "old", digest("OLD"))))
	f.run("c",
		f.file("1.warc", warcRevisit("a.example", head, "NOW"), warcRevisit("b.example", head, "OLD"), warcRevisit("c.example", head, "NONE"),
			warcRevisit("d.example", warctest.HTTP(404, ""), "NONE"), warcRevisit("e.example", head, "PAGE"), warcRevisit("f.example", "", "PAGE"),
			warcRevisit("g.example", "", "NONE"), warcRevisit("h.example", warctest.HTTP(302, "", "Location: "+robotsOf("a.example")), "NONE"),
			warcRevisit("i.example", head, "EMPTY")),
		f.file("2.warc", warctest.OK("http://z.example/any", "now", digest("NOW")), warctest.OK("http://z.example/", "<html>", digest("PAGE")),
			warctest.OK("http://z.example/empty", "", digest("EMPTY")),
			warctest.Record("response", robotsOf("f.example"), warctest.HTTP(410, "<html>"), digest("PAGE"), warcDay(1))))
	_, err := f.Remove(t.Context(), "earlier")
	f.check(err)

	f.want(importedRows, "a.example|file|200||0|now", "b.example|file|200||0|old", "c.example|unreachable|200|revisit_missing|0|",
		"d.example|missing|404||0|", "e.example|html|200||0|<html>", "f.example|missing|410||0|<html>",
		"g.example|unreachable||revisit_missing|0|", "h.example|file|200||1|now", "i.example|file|200||0|")
	f.want("SELECT count(*) FROM fetches WHERE truncated", "0")
	f.wantNoLeftovers()
}

func TestImportNamesDamageAndKeepsTheRest(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	member := func(host string) string { return warctest.Gzip(warctest.OK(robotsOf(host), host)) }
	long := warctest.Gzip(warctest.OK(robotsOf("unchecked.example"), "x") + warctest.Record("resource", "file:x", strings.Repeat("x", 3<<20)))
	summary := f.run("c", f.file("bad.warc.gz", member("a.example"), warctest.Flip(member("b.example"), -6), member("c.example"),
		warctest.Flip(long, -6), member("d.example"), member("e.example")[:40]))

	f.want("SELECT host FROM fetches ORDER BY 1", "a.example", "c.example", "d.example")
	f.wantNoLeftovers()
	first := fmt.Sprintf("bad.warc.gz: damaged record at offset %d: the gzip checksum is wrong", len(member("a.example")))
	if summary.DamagedRecords != 3 || len(f.warnings) != 3 || f.warnings[0] != first {
		t.Errorf("%d damaged: %q", summary.DamagedRecords, f.warnings)
	}
}

func TestImportSavedFiles(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.file("in/a.example", "first path")
	f.file("in/b.example.txt", "<html>")
	summary, err := f.Import(t.Context(), []string{filepath.Join(f.folder, "in"), "-"},
		pipeline.ImportOptions{Name: "c", Date: time.Unix(86400, 0), Stdin: strings.NewReader(zipOfBody("a.example", "second path"))})
	f.check(err)

	f.want(importedRows, "a.example|file|200||0|second path", "b.example|html|200||0|<html>")
	f.want("SELECT DISTINCT extract(epoch FROM fetched_at)::int, started_at = fetched_at AND finished_at = fetched_at FROM fetches, crawls", "86400|t")
	f.want("SELECT import_kind, observed, dated_by FROM crawls", "files|bodies|user")
	f.wantNoLeftovers()
	if want := "passed over the file for https://a.example in in: standard input has a later one"; summary.PassedFiles != 1 || f.warnings[0] != want {
		t.Errorf("warnings %q", f.warnings)
	}
}

func TestImportOfBadInputChangesNothing(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	good := f.file("good.warc", warctest.OK(robotsOf("new.example"), "new"))
	f.run("c", f.file("kept.warc", warctest.OK(robotsOf("kept.example"), "kept")))
	for _, c := range []struct {
		name, want string
		paths      []string
	}{
		{"missing", "no such file", []string{good, filepath.Join(f.folder, "none")}},
		{"damaged", "damaged zip", []string{good, f.file("cut.zip", zipOfBody("a.example", "a")[:50])}},
		{"text", "not a WARC file", []string{good, f.file("notes.txt", "Some words\n")}},
		{"list", "no column of bodies", []string{good, f.file("hosts.csv", "a.example\n")}},
		{"arc", "it is an ARC file", []string{good, f.file("old.gz", warctest.Gzip("filedesc://old.arc 0.0.0.0 20080430204825 text/plain 0\n"))}},
		{"notes", `nothing to import`, []string{filepath.Dir(f.file("notes/notes.txt", "x"))}},
		{"pages", "nothing to import", []string{f.file("pages.warc", warctest.OK("http://a.example/", "x"))}},
		{"garbage", "no record starts here", []string{f.file("garbage.warc", "garbage, and more of it")}},
		{"c", "the name is taken", []string{good}},
	} {
		_, err := f.Import(t.Context(), c.paths, pipeline.ImportOptions{Name: c.name})
		if err == nil || !strings.Contains(err.Error(), c.want) || strings.Contains(err.Error(), "\n") || len(f.warnings) > 0 {
			t.Errorf("%s: got %v after %q, want %q", c.name, err, f.warnings, c.want)
		}
	}
	f.want("SELECT name FROM crawls UNION ALL SELECT text FROM bodies", "c", "kept")
	f.wantNoLeftovers()
}

// pausedImport starts an import of a file and then standard input, and returns
// once the file is staged. finish supplies the standard input.
func (f *fixture) pausedImport(name, file string) (finish func(stdin io.Reader) error) {
	stdin, feed := io.Pipe()
	result := make(chan error, 1)
	go func() {
		_, err := f.Import(context.Background(), []string{file, "-"}, pipeline.ImportOptions{Name: name, Stdin: stdin})
		result <- err
	}()
	for staged := false; !staged; time.Sleep(5 * time.Millisecond) {
		if len(result) > 0 {
			f.t.Fatal(<-result)
		}
		id := pgtest.Rows(f.t, f.url, "SELECT id FROM stored_crawls WHERE finished_at IS NULL")
		staged = id != "" && pgtest.Rows(f.t, f.url, "SELECT count(*) FROM staged_inputs_"+id) == "1"
	}
	return func(r io.Reader) error {
		_, err := io.Copy(feed, r)
		feed.CloseWithError(err)
		return <-result
	}
}

func TestInterruptedImportIsResumed(t *testing.T) {
	t.Parallel()
	piped := warctest.OK(robotsOf("b.example"), "piped")
	for _, c := range []struct {
		name, crawl string
		touched     bool
		want        string
	}{
		{"a file that seems unchanged is not read again", "named", false, "first"},
		{"without a name", "", false, "first"},
		{"a changed file is read again", "named", true, "again"},
	} {
		t.Run(c.name, func(t *testing.T) {
			f := newFixture(t)
			write := func(body string, changed int64) string {
				path := f.file("1.warc", warctest.OK(robotsOf("a.example"), body))
				f.check(os.Chtimes(path, time.Time{}, time.Unix(changed, 0)))
				return path
			}
			file, broken := write("first", 1), errors.New("broken pipe")
			half := warctest.OK(robotsOf("half.example"), strings.Repeat("x", 1<<20))
			if err := f.pausedImport(c.crawl, file)(io.MultiReader(strings.NewReader(half+half), iotest.ErrReader(broken))); !errors.Is(err, broken) {
				t.Fatal(err)
			}
			f.want("SELECT state, (SELECT count(*) FROM bodies) FROM crawls", "interrupted|0")

			if write("again", 1); c.touched {
				write("again", 2)
			}
			_, err := f.Import(t.Context(), []string{file, "-"}, pipeline.ImportOptions{Name: c.crawl, Stdin: strings.NewReader(piped)})
			f.check(err)
			f.want("SELECT state, asked FROM crawls", "finished|2")
			f.want("SELECT text FROM fetches JOIN bodies USING (sha256) ORDER BY host", c.want, "piped")
			f.wantNoLeftovers()
		})
	}
}

func TestRemoveBesideImport(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	file := f.file("1.warc", warctest.OK(robotsOf("a.example"), "shared"))
	f.run("old", file)
	finish := f.pausedImport("c", file)
	if bodies, err := f.Remove(t.Context(), "old"); bodies != 1 || err != nil {
		t.Errorf("removed %d bodies: %v", bodies, err)
	}
	f.check(finish(strings.NewReader(warctest.OK("http://a.example/", ""))))
	f.want(importedRows, "a.example|file|200||0|shared")

	if err := f.pausedImport("dropped", file)(io.MultiReader(strings.NewReader("WARC/1.0\r\n"), iotest.ErrReader(io.ErrClosedPipe))); err == nil {
		t.Fatal("the import was not interrupted")
	}
	_, err := f.Remove(t.Context(), "dropped")
	f.check(err)
	f.wantNoLeftovers()
}

// A crash of the server empties unlogged tables, perhaps under a running import.
func TestImportNoticesLostStaging(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	finish := f.pausedImport("c", f.file("1.warc", warctest.OK(robotsOf("a.example"), "a")))
	pgtest.Exec(t, f.url, "DELETE FROM staged_inputs_1; DELETE FROM staged_answers_1")
	if err := finish(strings.NewReader(warctest.OK(robotsOf("b.example"), "b"))); err == nil {
		t.Error("an import finished without one of its files")
	}
	f.want("SELECT count(*) FROM fetches", "0")
}
