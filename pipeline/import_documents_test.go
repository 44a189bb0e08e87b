package pipeline_test

import (
	"fmt"
	"io"
	"maps"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/robotscensus/robotscensus/internal/pgtest"
	"github.com/robotscensus/robotscensus/internal/warc/warctest"
	"github.com/robotscensus/robotscensus/pipeline"
)

func (f *fixture) importAlso(options pipeline.ImportOptions, also string, paths ...string) pipeline.ImportSummary {
	f.t.Helper()
	options.Also = []string{also}
	summary, err := f.Import(f.t.Context(), paths, options)
	f.check(err)
	return summary
}

func (f *fixture) saveFolder(name string, files map[string]string) string {
	for path, content := range files {
		f.file(name+"/"+path, content)
	}
	return filepath.Join(f.folder, name)
}

func urlset(urls ...string) string {
	return "<urlset><url><loc>" + strings.Join(urls, "</loc></url><url><loc>") + "</loc></url></urlset>"
}

// longSitemap lists its last page beyond the first MiB.
func longSitemap(site, last string) string {
	return urlset(append(slices.Repeat([]string{site + "/same"}, 40_000), site+last)...)
}

const documentTexts = `SELECT url, outcome, status, failure, text FROM documents LEFT JOIN bodies USING (sha256) WHERE crawl = 'c' ORDER BY origin, url`

type archivedAnswer struct {
	status  int
	body    string
	headers []string
}

// troubledSite has an answer for every URL that a crawl with all kinds asks for.
var troubledSite = map[string]archivedAnswer{
	"/robots.txt":              {200, "License: /terms.xml\nSitemap: http://site0.test/index.xml\nUser-agent: *\nAllow: /\n", []string{"X-Robots-Tag: a: noai", "X-Robots-Tag: noindex"}},
	"/":                        {302, "", []string{"Location: /en/"}},
	"/en/":                     {200, `<head><link type="application/rsl+xml" href="more.xml"></head><body>Private words`, []string{"X-Robots-Tag: b: noai", "X-Robots-Tag: noindex"}},
	"/terms.xml":               {200, `<rsl><content url="/"><license><prohibits type="usage">ai-train</prohibits></license></content></rsl>`, nil},
	"/en/more.xml":             {200, "<!doctype html><p>No such page", nil},
	"/.well-known/tdmrep.json": {403, "Go away", []string{"Cf-Mitigated: challenge"}},
	"/ai.txt":                  {200, strings.Repeat("# long\n", 200_000), nil},
	"/trust.txt":               {404, "Nothing", nil},
	"/llms.txt":                {301, "", []string{"Location: /llms.txt"}},
	"/index.xml":               {200, "<sitemapindex><sitemap><loc>http://site0.test/1.xml.gz</loc></sitemap><sitemap><loc>http://site0.test/2.xml</loc></sitemap></sitemapindex>", nil},
	"/1.xml.gz":                {200, warctest.Gzip(longSitemap("http://site0.test", "/last")), nil},
	"/2.xml":                   {200, urlset("http://site0.test/b", "http://other.test/"), nil},
}

// troubledWARCs holds that site in two files, each document before whatever names it.
func (f *fixture) troubledWARCs() []string {
	var files [2][]string
	for i, path := range slices.Sorted(maps.Keys(troubledSite)) {
		a := troubledSite[path]
		files[i%2] = append(files[i%2], warctest.Record("response", "http://site0.test"+path, warctest.HTTP(a.status, a.body, append(a.headers, "Content-Type: text/plain")...)))
	}
	return []string{f.file("1.warc.gz", warctest.Gzip(files[1]...)), f.file("0.warc", files[0]...)}
}

func TestImportedDocumentsEqualThoseOfALiveCrawl(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	options := serveWeb(t, func(w http.ResponseWriter, r *http.Request) {
		a := troubledSite[r.URL.Path]
		for _, line := range append(a.headers, "Content-Type: text/plain") {
			name, value, _ := strings.Cut(line, ": ")
			w.Header().Add(name, value)
		}
		w.WriteHeader(a.status)
		_, _ = io.WriteString(w, a.body)
	})
	options.Also = []string{"all"}
	_, err := f.Crawl(t.Context(), listOf(numberedHosts(1)), pipeline.CrawlOptions{Name: "live", Fetch: options})
	f.check(err)
	paths := f.troubledWARCs()
	f.importAlso(pipeline.ImportOptions{Name: "c"}, "all", paths...)
	f.run("plain", paths...)
	for _, query := range []string{
		`SELECT kind, url, outcome, status, failure, error, challenge, final_url, redirects, content_type, headers -> 'x-robots-tag', repeated_headers,
			bytes, sha256, listed_pages, listed_elsewhere, listed_files, cut_files FROM documents WHERE crawl = '%s' ORDER BY url`,
		"SELECT url, cut FROM pages WHERE crawl = '%s' ORDER BY url",
		"SELECT origin, sha256, repeated_headers FROM fetches WHERE crawl = '%s'",
	} {
		f.want(fmt.Sprintf(query, "c"), strings.Split(pgtest.Rows(t, f.url, fmt.Sprintf(query, "live")), "\n")...)
	}
	f.want("SELECT url FROM pages WHERE crawl = 'c' ORDER BY url", "http://site0.test/b", "http://site0.test/last", "http://site0.test/same")
	f.want("SELECT count(DISTINCT to_jsonb(f) - 'crawl'), count(repeated_headers) FROM fetches f WHERE crawl <> 'live'", "1|2")
	f.want("SELECT crawl, count(*) FROM documents GROUP BY 1 ORDER BY 1", "c|10", "live|10")
	f.want("SELECT FROM bodies WHERE text LIKE '%Private%' OR text LIKE '%<loc>%'")
	f.wantNoLeftovers()
}

func TestImportAccountsForWhatTheArchiveLacks(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	stream := strings.Join([]string{
		warctest.OK(robotsOf("a.test"), "License: http://terms.test/l.xml"), warcRedirect("http://a.test/", "http://gone.test/"),
		warctest.OK("http://a.test/ai.txt", "spoilt", "WARC-Block-Digest: sha1:"+strings.Repeat("A", 32)),
		warctest.OK("http://a.test/logo.png", "spoilt", "WARC-Block-Digest: sha1:"+strings.Repeat("A", 32)),
		warctest.OK("http://terms.test/l.xml", "<rsl/>"),
		warctest.Record("response", robotsOf("b.test"), warctest.HTTP(500, "")), warcRedirect("http://b.test/", "http://target.test/"),
		warctest.OK("http://target.test/", "<head></head>"),
		warctest.Record("revisit", "http://b.test/ai.txt", warctest.HTTP(200, ""), "WARC-Payload-Digest: sha1:LOST"),
		warctest.OK("http://lone.test/ai.txt", "Disallow: /"), warcRedirect("http://alias.test/", "http://a.test/en"),
	}, "")
	summary := f.importAlso(pipeline.ImportOptions{Name: "c", Stdin: strings.NewReader(stream)}, "page,license,ai-txt", "-")
	f.want("SELECT host, outcome, attempts FROM fetches ORDER BY 1", "a.test|file|1", "b.test|server_error|1", "lone.test|absent|0")
	f.want(documentTexts, "http://a.test/|absent|301||", "http://a.test/ai.txt|absent|||", "http://terms.test/l.xml|file|200||<rsl/>",
		"http://b.test/|file|200||<head></head>", "http://b.test/ai.txt|unreachable|200|revisit_missing|",
		"http://lone.test/|absent|||", "http://lone.test/ai.txt|file|200||Disallow: /")
	if f.want("SELECT damaged_records, asked FROM crawls", "1|3"); summary.DamagedRecords != 1 {
		t.Errorf("%d records are damaged, want the one that is a document: %q", summary.DamagedRecords, f.warnings)
	}

	list := importList("lone.test\nother.test\n")
	f.importAlso(pipeline.ImportOptions{Name: "listed", List: list, Stdin: strings.NewReader(stream)}, "ai-txt", "-")
	f.want("SELECT origin, url, outcome FROM documents WHERE crawl = 'listed' ORDER BY 1",
		"https://lone.test|http://lone.test/ai.txt|file", "https://other.test|https://other.test/ai.txt|absent")
}

func TestImportedDocumentsKeepToTheirPeriods(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	const site = "http://a.test"
	file := f.file("a.warc",
		warctest.OK(robotsOf("a.test"), "", "WARC-Date: 2024-05-01T23:50:00Z"), warctest.OK(site+"/ai.txt", "first", "WARC-Date: 2024-05-02T00:10:00Z"),
		warctest.OK(site+"/sitemap.xml", longSitemap(site, "/old"), warcDay(1), "WARC-Record-ID: <urn:old>"),
		warctest.OK(site+"/sitemap.xml", longSitemap(site, "/new"), warcDay(3)), warctest.OK(robotsOf("a.test"), "", warcDay(3)),
		warctest.OK(site+"/ai.txt", "second", warcDay(5)),
		warctest.OK(robotsOf("a.test"), "", warcDay(7)), warctest.Record("revisit", site+"/sitemap.xml", "", warcDay(7), "WARC-Refers-To: <urn:old>"))
	const query = `SELECT right(crawl, 2), f.outcome, carried, coalesce(text, d.outcome), (SELECT right(min(url), 3) FROM pages p WHERE p.crawl = f.crawl)
		FROM fetches f JOIN documents d USING (crawl, origin) LEFT JOIN bodies b ON b.sha256 = d.sha256 WHERE kind = 'ai-txt' AND crawl LIKE '%s%%' ORDER BY 1`
	f.importAlso(pipeline.ImportOptions{Name: "split", Split: "day"}, "ai-txt,sitemap", file)
	f.want(fmt.Sprintf(query, "split"), "01|file|f|first|old", "03|file|f|absent|new", "05|absent|f|second|", "07|file|f|absent|old")
	f.importAlso(pipeline.ImportOptions{Name: "carry", Split: "day", Carry: true}, "ai-txt,sitemap", file)
	f.want(fmt.Sprintf(query, "carry"), "01|file|f|first|old", "03|file|f|first|new", "05|file|t|second|new", "07|file|f|second|old")
	f.want("SELECT started_at = '2024-05-05Z' FROM crawls WHERE name = 'carry-2024-05-05'", "t")
	f.importAlso(pipeline.ImportOptions{Name: "latest"}, "ai-txt,sitemap", file)
	f.want(fmt.Sprintf(query, "latest"), "st|file|f|second|old")
	f.wantNoLeftovers()
}

func TestImportTakesDocumentsFromSitesFolders(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	const licence = `<rsl><content url="http://a.test/"><license><prohibits type="usage">ai-train</prohibits></license></content></rsl>`
	folder := f.saveFolder("saved", map[string]string{
		"a.test/robots.txt": "License: http://a.test/Terms%20of/use.xml?v=1\n", "a.test/Terms of/use.xml?v=1": licence,
		"a.test/index.html": "<head></head>Private", "a.test/2024/index.html": "<head>A year</head>", "a.test/shop.pl": "",
		"a.test/.well-known/tdmrep.json": "[]", "a.test/sitemap.xml.gz": warctest.Gzip(longSitemap("http://a.test", "/last")),
		"lone.test/.well-known/tdmrep.json": "[ ]", "flat.test.txt": "User-agent: *\nDisallow:", "docs/index.html": "<head></head>",
	})
	summary := f.importAlso(pipeline.ImportOptions{Name: "c"}, "page,tdmrep,license,sitemap", folder)
	f.want("SELECT host, outcome FROM fetches ORDER BY 1", "a.test|file", "flat.test|file", "lone.test|absent")
	f.want(strings.Replace(documentTexts, "'c'", "'c' AND outcome <> 'absent'", 1),
		"http://a.test/Terms%20of/use.xml?v=1|file|200||"+licence, "https://a.test/|file|200||<head></head>",
		"https://a.test/.well-known/tdmrep.json|file|200||[]", "https://a.test/sitemap.xml|file|200||", "https://lone.test/.well-known/tdmrep.json|file|200||[ ]")
	f.want("SELECT count(*) FILTER (WHERE outcome = 'absent'), count(headers) FROM documents", "5|0")
	f.want("SELECT origin, url FROM pages ORDER BY 2", "https://a.test|http://a.test/last", "https://a.test|http://a.test/same")
	if f.wantWords(strings.Join(f.warnings, "\n"), `"a.test/2024/index.html"`, `"a.test/shop.pl"`, `"docs/index.html"`); summary.PassedFiles != 3 {
		t.Errorf("%d files were passed over: %q", summary.PassedFiles, f.warnings)
	}
	f.analyze("c")
	f.want("SELECT verdict FROM usage WHERE host = 'a.test' AND use = 'training'", "reserved")
	f.run("plain", folder)
	f.want("SELECT host FROM fetches WHERE crawl = 'plain' ORDER BY 1", "a.test", "flat.test")

	// The first moment of February is no part of a visit in January.
	snapshots := f.saveFolder("snapshots", map[string]string{"2024-01-31/b.test/robots.txt": "", "2024-02-01/b.test/ai.txt": "new", "2024-02-01/b.test/robots.txt": ""})
	f.importAlso(pipeline.ImportOptions{Name: "s", Split: "month"}, "ai-txt", snapshots)
	f.want("SELECT crawl, outcome FROM documents WHERE kind = 'ai-txt' ORDER BY 1", "s-2024-01|absent", "s-2024-02|file")
	f.wantNoLeftovers()
}

func TestDocumentsAreRefusedWhereTheyCannotBeRead(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	table := f.file("answers.csv", "host,status,body\na.test,200,Disallow: /\n")
	_, err := f.Import(t.Context(), []string{table}, pipeline.ImportOptions{Also: []string{"page"}})
	f.wantWords(fmt.Sprint(err), "a table holds only answers for /robots.txt")
	folder := f.saveFolder("saved", map[string]string{"a.test/robots.txt": ""})
	_, err = f.Replay(t.Context(), folder, pipeline.CrawlOptions{Fetch: pipeline.FetchOptions{Also: []string{"page"}}})
	f.wantWords(fmt.Sprint(err), "`crawl import --also`")
	f.want("SELECT name FROM crawls")
}

func TestAReportPublishesAndRestoresDocuments(t *testing.T) {
	t.Parallel()
	f, reader := newFixture(t), newFixture(t)
	paths := append(f.troubledWARCs(), f.file("lone.warc", warctest.OK("http://lone.test/ai.txt", "User-agent: *\nDisallow: /")))
	f.importAlso(pipeline.ImportOptions{Name: "c", MaxPages: 2}, "all", paths...)
	folder := f.publish("c")
	if rows := f.wantFilesEqualViews("c", ""); rows["documents"] != 16 || rows["pages"] != 2 || rows["usage"] != 6 || rows["statements"] < 3 {
		t.Errorf("got the rows %v", rows)
	}
	if rows := f.wantFilesEqualViews("c", "SELECT origin FROM fetches WHERE host = 'lone.test'"); rows["documents"] != 6 || rows["bodies"] != 1 {
		t.Errorf("a selection has the rows %v", rows)
	}
	reader.run("", folder)
	again := reader.report(pipeline.ReportOptions{Crawl: "c"})
	for name, want := range f.readFolder(folder) {
		if got := again[name]; got != want {
			t.Errorf("%s differs: %s", name, firstDifference(readable(t, name, got), readable(t, name, want)))
		}
	}
	reader.want("SELECT jsonb_array_length(options -> 'also'), options -> 'max_pages' FROM crawls", "7|2")
	reader.wantNoLeftovers()

	// Another import that differs only in a document must not replace the report.
	_, err := f.Remove(t.Context(), "c")
	f.check(err)
	f.file("lone.warc", warctest.OK("http://lone.test/ai.txt", "User-agent: *\nAllow: /"))
	f.importAlso(pipeline.ImportOptions{Name: "c", MaxPages: 2}, "all", paths...)
	if _, err = f.Report(t.Context(), pipeline.ReportOptions{Crawl: "c", Out: folder}); err == nil {
		t.Error("the report of other documents was replaced")
	}
}
