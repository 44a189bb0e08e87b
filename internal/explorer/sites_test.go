package explorer_test

import (
	"encoding/json"
	"html"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/robotscensus/robotscensus/internal/explorer"
	"github.com/robotscensus/robotscensus/internal/pgtest"
	"github.com/robotscensus/robotscensus/pipeline"
)

var (
	listedSite = regexp.MustCompile(`<a class="name" href="/sites/[^"]*">([^<]*)</a>`)
	nextPage   = regexp.MustCompile(`rel="next" href="([^"]*)"`)
	shownSQL   = regexp.MustCompile(`(?s)<code id="sql">(.*?)</code>`)
)

// allPages gives the sites of a list as its pages name them.
func (f *fixture) allPages(path string) (sites []string) {
	f.t.Helper()
	for {
		page := f.get(path).want(http.StatusOK)
		for _, site := range listedSite.FindAllStringSubmatch(page.body, -1) {
			sites = append(sites, site[1])
		}
		next := nextPage.FindStringSubmatch(page.body)
		if next == nil {
			return sites
		}
		path = html.UnescapeString(next[1])
	}
}

func TestLists(t *testing.T) {
	t.Parallel()
	f := newFixture(t, explorer.Config{})
	f.addTwoCrawls()
	sites := "/crawls/" + url.PathEscape(hostileCrawl) + "/sites?"

	t.Run("filters", func(t *testing.T) {
		for query, want := range map[string]string{
			"q=SITE1&agent=GPTBot&stance=Blocked":               "site11.example site12.example",
			"q=site1&stance=blocked&via=named":                  "site12.example",
			"q=site1&agent=*&stance=blocked":                    "site11.example",
			"q=site1&agent=any+training&stance=blocked":         "site11.example site12.example",
			"q=site1&agent=NewBot&stance=closed+by+default":     "site13.example",
			"q=site1&agent=applebot&via=fallback":               "site13.example",
			"q=site1&outcome=missing&agent=&stance=":            "site17.example",
			"q=site1&finding=noindex":                           "site12.example",
			"q=site1&generator=wordpress":                       "site13.example",
			"q=site1&stance=blocked&sort=bytes":                 "site12.example site11.example",
			"q=https://site12.example/robots.txt":               "site12.example",
			"q=%25":                                             "",
			"q=%00%ff'":                                         "",
			"q=site1&label=visits&value=4":                      "site14.example site19.example",
			"q=site1&" + encoded("where", hostileLabel+"=NEWS"): "site10.example site11.example site17.example site18.example",
		} {
			if got := strings.Join(f.allPages(sites+query), " "); got != want {
				t.Errorf("%s lists %q, want %q", query, got, want)
			}
		}
		f.get(sites+"figure=concentration&column=rest&key=blocks_agent&key=generator&key=wordpress").want(http.StatusOK, "Block GPTBot · Without the generator WordPress")
		f.get(sites+"where=visits%3D9").want(http.StatusOK, "No site of this crawl has “9” for the label “visits”. Its commonest values are")
	})

	t.Run("pages, files and SQL have the same rows", func(t *testing.T) {
		for _, path := range []string{
			sites + "sort=rules", sites + encoded("figure", "coverage", "column", "known", "where", hostileLabel+"="+hostileValues[1]),
			"/changes/sites?" + encoded("old", "old", "new", hostileCrawl, "move", "known"), "/changes/sites?" + encoded("old", "old", "new", hostileCrawl),
		} {
			var inCSV, inJSON []string
			for _, row := range f.csvOf(path)[1:] {
				inCSV = append(inCSV, strings.TrimPrefix(row[0], "https://"))
			}
			var rows []struct{ Origin string }
			f.check(json.Unmarshal([]byte(f.get(path+"&format=json").want(http.StatusOK).body), &rows))
			for _, row := range rows {
				inJSON = append(inJSON, strings.TrimPrefix(row.Origin, "https://"))
			}
			if onPages := f.allPages(path); len(onPages) == 0 || !slices.Equal(onPages, inCSV) || !slices.Equal(onPages, inJSON) {
				t.Errorf("%s:\npages %v\nCSV   %v\nJSON  %v", path, onPages, inCSV, inJSON)
			}
			var fromSQL strings.Builder
			f.check(f.Export(t.Context(), &fromSQL, html.UnescapeString(shownSQL.FindStringSubmatch(f.get(path).body)[1]), pipeline.CSV))
			if file := f.get(path + "&format=csv").body; fromSQL.String() != file {
				t.Errorf("%s: the SQL gives\n%s\nand the file is\n%s", path, &fromSQL, file)
			}
		}
		f.get(sites+"format=count").want(http.StatusOK, "84 sites")
	})

	t.Run("a spreadsheet runs no cell", func(t *testing.T) {
		file := f.get(sites+"agent=-cmd&q=site12&format=csv").want(http.StatusOK, ",'-cmd,")
		if name := file.header.Get("Content-Disposition"); !strings.HasPrefix(name, "attachment; filename*=utf-8''new%27%22%3Ci%3E") {
			t.Errorf("the file is sent as %s", name)
		}
	})

	t.Run("mistakes are told, with no flag", func(t *testing.T) {
		pair := encoded("old", "old", "new", hostileCrawl)
		for _, c := range []struct {
			path    string
			status  int
			message string
		}{
			{"/crawls/nope", 404, "No crawl is named “nope”"},
			{"/crawls/%00%ff/sites", 404, "No crawl is named"},
			{"/crawls/old?by=colour", 400, `id="by-error">No label is called “colour”`},
			{"/crawls/old?agent=%3C%3E", 400, `id="agent-error">“&lt;&gt;” is not the name of a crawler`},
			{"/crawls/old?weight=" + url.QueryEscape(hostileLabel), 400, `id="weight-error">Not all values of this label are numbers`},
			{"/crawls/old?where=visits", 400, "“visits” is no condition"},
			{"/crawls/old?label=visits&value=", 400, `id="value-error"`},
			{"/crawls/old?label=&value=kept", 400, `value="kept"`},
			{"/crawls/old?where=visits%3D0&weight=visits", 200, "nothing to count, since no site meets the conditions and has a weight above 0"},
			{"/crawls/old?where=visits%3D9", 200, "No site of this crawl has “9”"},
			{"/crawls/old?" + strings.Repeat("where=visits%3D1&", 21), 400, "at most 20 conditions"},
			{"/crawls/old/sites?stance=shut", 400, `id="stance-error">“shut” is not among the choices`},
			{"/crawls/old/sites?stance=shut&format=csv", 400, "not among the choices"},
			{"/crawls/old/sites?sort=1%3B", 400, `id="sort-error"`},
			{"/crawls/old/sites?stance=%zz", 400, "address is damaged"},
			{"/crawls/old/sites?page=0", 400, "not the number of a page"},
			{"/crawls/old/sites?page=3", 404, "ends before page 3"},
			{"/crawls/old/sites?format=xml", 400, "csv or json"},
			{"/crawls/old/sites?figure=sizes&column=n", 404, "no such figure"},
			{"/crawls/old/sites?figure=coverage&column=known&by=colour", 400, "No label is called"},
			{"/sites?host=not+a+host", 400, `value="not a host"`},
			{"/changes?old=old&new=old", 400, "Choose another crawl"},
			{"/changes?old=nope&new=old", 400, `id="old-error"`},
			{"/changes?agent=NewBot&" + pair, 400, "not a known crawler"},
			{"/changes?where=visits%3D9&" + pair, 200, "nothing to count"},
			{"/changes/sites?move=nope&" + pair, 400, "not among the choices"},
			{"/changes/sites?figure=pairs&column=pairs&key=left&move=began&" + pair, 400, "cannot have both"},
			{"/changes/sites?old=old", 400, "Choose another crawl"},
			{"/trend?crawl=old&crawl=nope", 400, `id="crawl-error"`},
			{"/trend?crawl=old&panel=yes&where=visits%3D9", 200, "has a known stance in every crawl"},
		} {
			page := f.get(c.path).want(c.status, c.message)
			if flag := flagOrFile.FindString(linkOrCommand.ReplaceAllString(page.body, "")); flag != "" {
				t.Errorf("%s names %s", c.path, flag)
			}
		}
	})

	t.Run("a connection that cannot write sees every page", func(t *testing.T) {
		reader := serveDatabase(t, f.database+"&default_transaction_read_only=on", explorer.Config{})
		pgtest.Want(t, reader.database, "SHOW transaction_read_only", "on")
		pair := encoded("old", "old", "new", hostileCrawl)
		for _, path := range []string{"/", "/crawls/old/?by=visits", sites, sites + "format=csv", "/changes", "/changes?" + pair, "/changes/sites?" + pair, "/trend", "/trend?crawl=old", "/sites?host=site1.example"} {
			reader.page(path)
		}
	})
}
