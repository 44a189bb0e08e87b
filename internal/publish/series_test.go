package publish_test

import (
	"crypto/sha256"
	"encoding/csv"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/robotscensus/robotscensus/pipeline"
)

const (
	open    = "User-agent: *\nDisallow: /search\n"
	blocks  = "User-agent: GPTBot\nDisallow: /\n"
	hostile = "User-agent: <img src=x onerror=alert(1)>\nDisallow: /</script><script>alert(1)</script>\n" + blocks
)

var longHost = strings.Repeat(strings.Repeat("a", 60)+".", 4) + "example"

func webOf(news string) map[string]string {
	return map[string]string{
		"https://news.example": news, "http://news.example:8080": open, "https://bücher.example": hostile,
		"https://" + longHost: blocks, "https://[2001:db8::1]": open, "https://shop.example": open,
	}
}

// TestSeries follows one folder through the months.
func TestSeries(t *testing.T) {
	t.Parallel()
	census, options := openCensus(t), pipeline.PublishOptions{Out: t.TempDir()}
	june := webOf(open)
	june["https://gone.example"] = blocks
	addCrawl(t, census, "June", time.June, june)
	addCrawl(t, census, "unpublished", time.July, map[string]string{"https://news.example": "User-agent: *\nDisallow: /embargoed\n"})
	addCrawl(t, census, "août", time.August, webOf(blocks))
	_, err := census.AddLabels(t.Context(), writeFile(t, "labels.csv",
		"host,contact,sector,stratum,rank\nnews.example,secret@news.example,Press,Confidential,987654\nshop.example,secret@shop.example,Retail,Suspect,987653\n"), pipeline.LabelOptions{})
	check(t, err)

	august := publish(t, census, options)
	if counts := august.checkLinks(t); counts < 20 {
		t.Errorf("only %d counts lead to their sites", counts)
	}
	august.wantIn(t, "index.html", "What changed since 1 Jun 2025", "began blocking GPTBot", "The trend since")
	august.wantIn(t, "sites/news.example.html", "the file was edited", `<code>User-agent: GPTBot</code>`, "news.example~http~8080.html")
	august.wantIn(t, "sites/xn--bcher-kva.example.html", "&lt;script&gt;alert(1)")
	august.wantIn(t, "sites/shop.example.html", "saw it on 1 Aug 2025", `<dt>GPTBot</dt><dd><span class="stance partial">Partial</span><small>through *</small>`)
	august.wantIn(t, "sites/news.example.html", `<dt>GPTBot</dt><dd><span class="stance blocked">Blocked</span><small>by name</small>`)
	august.wantIn(t, "sites/xn--bcher-kva.example.html", "<code>Disallow: /&lt;/script&gt;", "<bdi>/")
	august.wantIn(t, "sites.html", "gone.example", "Not in the latest crawl")
	august.wantNowhere(t, "secret@", "Retail", "Confidential", "987654", "987,654", "private-folder", "unpublished", "embargoed", "<script>alert")
	august.checkDataPackage(t, "")
	august.wantIn(t, "data.html", "no licence")
	if again := publish(t, census, options); !maps.Equal(again, august) {
		t.Error("the same data gave other bytes")
	}

	t.Run("addresses outlast a later crawl, and one that comes between", func(t *testing.T) {
		addCrawl(t, census, "june", time.July, webOf(open))
		addCrawl(t, census, "september", time.September, webOf(blocks+"Allow: /about\n"))
		september := publish(t, census, options)
		september.checkLinks(t)
		for name := range august {
			if _, kept := september[name]; !kept {
				t.Errorf("%s is gone", name)
			}
		}
		before, now := august.feed(t), september.feed(t)
		if len(now.Entries) != 4 || now.ID != before.ID || now.Entries[1] != before.Entries[0] || now.Entries[3] != before.Entries[1] {
			t.Errorf("the feed went from %+v to %+v", before, now)
		}
	})

	t.Run("what was given is published, and only the best ranked have pages", func(t *testing.T) {
		given := publish(t, census, pipeline.PublishOptions{
			Out: t.TempDir(), Title: `"Bots" & <b>us</b>`, Author: "Zoë: the desk", License: "odbl-1.0", Labels: []string{"Sector", "rank"}, MaxSites: 1,
		}, "août")
		given.checkLinks(t)
		given.checkDataPackage(t, "ODbL-1.0")
		given.wantIn(t, "CITATION.cff", `title: "\"Bots\" & <b>us</b>"`, `- name: "Zoë: the desk"`, "\nlicense: ODbL-1.0\n", `date-released: "2025-08-01"`)
		given.wantIn(t, "index.html", "&lt;b&gt;us", "Zoë: the desk")
		given.wantIn(t, "sites.html", "the best ranked", "All 6 of this crawl")
		given.wantIn(t, "sites/shop.example.html", "Retail")
		given.wantNowhere(t, "secret@", "Confidential", "sites/news.example")
		folder := strings.TrimSuffix(given.feed(t).Entries[0].Link.Href, "index.html")
		given.wantIn(t, folder+"labels.csv", "https://news.example,sector,Press")
		given.wantIn(t, folder+"lists/asked-stances.blocked.gptbot.html", "3 sites", "This page lists the first 1 of them")
	})

	t.Run("leaving out a crawl that the folder shows is refused", func(t *testing.T) {
		if _, err := census.Publish(t.Context(), []string{"août"}, options); err == nil || !strings.Contains(err.Error(), `shows the crawl "June"`) {
			t.Errorf("error %v", err)
		}
	})

	t.Run("a title of two lines is refused", func(t *testing.T) {
		if _, err := census.Publish(t.Context(), nil, pipeline.PublishOptions{Out: options.Out, Title: "a\nlicense: MIT"}); err == nil || !strings.Contains(err.Error(), "--title") {
			t.Errorf("error %v", err)
		}
	})
}

// The front page has no table of edits for a number to point to.
func TestFrontPageNumbersNoEdit(t *testing.T) {
	t.Parallel()
	census := openCensus(t)
	for month, body := range map[time.Month]string{time.June: open, time.July: open + blocks} {
		addCrawl(t, census, strings.ToLower(month.String()), month, map[string]string{"https://a.example": body, "https://b.example": body, "https://c.example": body})
	}
	site := publish(t, census, pipeline.PublishOptions{Out: t.TempDir()})
	site.wantIn(t, "changes/june/july/index.html", "made the same edit (edit 1;")
	site.wantIn(t, "index.html", "made the same edit (all now serve")
}

func TestASiteIsNotSaidToBeSeenOnTheDayOfAnImport(t *testing.T) {
	t.Parallel()
	census := openCensus(t)
	_, err := census.Import(t.Context(), []string{writeFile(t, "saved.jsonl", `{"url": "https://a.example/robots.txt", "body": "Sitemap: /map"}`)}, pipeline.ImportOptions{Name: "saved"})
	check(t, err)
	site := publish(t, census, pipeline.PublishOptions{Out: t.TempDir()})
	site.wantIn(t, "sites/a.example.html", "may be much older")
	site.wantNowhere(t, "saw it on")
}

type feed struct {
	XMLName xml.Name  `xml:"http://www.w3.org/2005/Atom feed"`
	ID      string    `xml:"id"`
	Author  string    `xml:"author>name"`
	Updated time.Time `xml:"updated"`
	Entries []struct {
		ID    string `xml:"id"`
		Title string `xml:"title"`
		Link  struct {
			Href string `xml:"href,attr"`
		} `xml:"link"`
	} `xml:"entry"`
}

func (f folder) feed(t *testing.T) (read feed) {
	t.Helper()
	check(t, xml.Unmarshal([]byte(f["feed.xml"]), &read))
	if !strings.HasPrefix(read.ID, "urn:uuid:") || read.Author == "" || read.Updated.IsZero() {
		t.Errorf("the feed lacks what Atom demands: %+v", read)
	}
	for _, entry := range read.Entries {
		if f[entry.Link.Href] == "" || entry.ID == read.ID || entry.Title == "" {
			t.Errorf("the feed has the entry %+v", entry)
		}
	}
	return read
}

func (f folder) records(t *testing.T, name string) [][]string {
	records, err := csv.NewReader(strings.NewReader(f[name])).ReadAll()
	check(t, err)
	return records
}

// checkDataPackage wants each CSV file to be described as it is, with a word on every column.
func (f folder) checkDataPackage(t *testing.T, licence string) {
	t.Helper()
	type field struct{ Name, Description string }
	var pack struct {
		Licenses  []struct{ Name string }
		Resources []struct {
			Name, Path, Hash string
			Bytes            int
			Schema           struct{ Fields []field }
		}
	}
	check(t, json.Unmarshal([]byte(f["datapackage.json"]), &pack))
	if licence == "" && pack.Licenses != nil || licence != "" && (len(pack.Licenses) != 1 || pack.Licenses[0].Name != licence) {
		t.Errorf("the licences are %v, want %q", pack.Licenses, licence)
	}
	described, names, validName := map[string]bool{}, map[string]bool{}, regexp.MustCompile(`^[a-z0-9._-]+$`)
	for _, r := range pack.Resources {
		if content := f[r.Path]; r.Bytes != len(content) || r.Hash != fmt.Sprintf("sha256:%x", sha256.Sum256([]byte(content))) || !validName.MatchString(r.Name) || names[r.Name] {
			t.Errorf("the resource %s does not describe %s", r.Name, r.Path)
		}
		if !slices.EqualFunc(r.Schema.Fields, f.records(t, r.Path)[0], func(f field, column string) bool { return f.Name == column && f.Description != "" }) {
			t.Errorf("%s has the fields %v", r.Path, r.Schema.Fields)
		}
		described[r.Path], names[r.Name] = true, true
	}
	for name := range f {
		if strings.HasSuffix(name, ".csv") && !described[name] {
			t.Errorf("%s is no resource", name)
		}
	}
}
