package input

import (
	"fmt"
	"strings"
	"testing"

	"github.com/parquet-go/parquet-go"
)

func TestIndexesOfWebArchives(t *testing.T) {
	const (
		names   = "urlkey|timestamp|original|mimetype|statuscode|digest|"
		capture = "com,a)/x,y 20240102030405 https://a.com/x,y text/html 200 ABC "
		cells   = "com,a)/x,y|20240102030405|https://a.com/x,y|text/html|200|ABC|"
		record  = `com,a)/x 20240102030405 {"url": "https://a.com/x", "status": "200"}` + "\n"
	)
	checkTables(t, []tableCase{
		{name: "Wayback", content: capture + "17\n", want: names + "length\n1 " + cells + "17"},
		{name: "eleven fields", content: capture + "http://b.com/ - 17 0 f.warc.gz\r\n", want: names + "redirect|robotflags|length|offset|filename\n1 " + cells + "http://b.com/|-|17|0|f.warc.gz"},
		{name: "joined, with headers", content: " CDX a b\nhttp://a.com/ 2024\n CDX a b\nhttp://b.com/ 2025\n", want: "original|timestamp\n2 http://a.com/|2024\n4 http://b.com/|2025"},
		{name: "keys that are not reversed", content: "a.com/ 20240102030405 http://www.a.com/ text/html 200 ABC 17\n", want: names + "length\n1 a.com/|20240102030405|http://www.a.com/|text/html|200|ABC|17"},
		{name: "chosen fields", content: "com,a)/ http://a.com/ 200\n", want: "urlkey|original|\n1 com,a)/|http://a.com/|200"},
		{name: "CDXJ", content: "!meta 0 {}\n" + record + "com,b)/ 20240102030405 {\"url\n", want: "url|status\n2 https://a.com/x|200\n3 invalid CDXJ: the line is not a key, a time and a JSON object"},
		{name: "Wayback's JSON", content: "[[\"urlkey\",\"timestamp\",\"original\"],\n[\"com,a)/\",\"20240102030405\",\"http://a.com:80/\"]]\n",
			want: "urlkey|timestamp|original\n2 com,a)/|20240102030405|http://a.com:80/"},
	})
}

func TestFilesBesideTheData(t *testing.T) {
	const (
		pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n"
		list    = "url\na.com\n"
		one     = `{"url": "https://a.com/1"}`
		read    = "url\n1 https://a.com/1\n"
		left    = "t: media files and their captions are passed over: "
	)
	many := []string{"0.json", one}
	for i := range maxPassedOver {
		many = append(many, fmt.Sprint(i, ".jpg"), "x", fmt.Sprint(i, ".txt"), "https://b.com/")
	}
	checkTables(t, []tableCase{
		{name: "pointer", content: pointer, err: "Git LFS"},
		{name: "packed pointer", content: packed(t, "gzip", pointer), err: "Git LFS"},
		{name: "pointer among shards", content: zipOf("b.jsonl.gz", pointer, "a.csv", list), err: "b.jsonl.gz: it is a Git LFS pointer"},
		{name: "pointer to a picture", content: tarOf("chart.png", pointer, "a.json", one), want: read + left + "1"},
		{name: "caption that is a URL", content: tarOf("0.jpg", "x", "0.txt", "https://b.com/", "0.json", one), want: read + left + "2"},
		{name: "caption before its picture", content: tarOf("0.en.txt", "b.com", "1.json", one, "0.jpg", "x"), want: read + left + "2"},
		{name: "document beside its record", content: zipOf("0.txt", "https://b.com/\nhttps://c.com/", "0.json", one), want: read + left + "1"},
		{name: "a full shard", content: tarOf(many...), want: read + left + "20000"},
		{name: "sample without a URL", content: tarOf("0.json", `{"url": null}`), want: "url\n1 ∅"},
		{name: "list beside its chart", content: zipOf("top.png", "x", "top.txt", "a.com\nb.com"), want: "\n1 a.com\n2 b.com\n" + left + "1"},
		{name: "error page", content: zipOf("b.csv", "<html>Not found", "a.csv", list), err: "b.csv: no hosts found: it is HTML or XML, not a table; it seems to be part"},
		{name: "shard without hosts", content: zipOf("p-1.json", one, "p-2.json", `{"error": "gone"}`), want: strings.TrimSpace(read), err: "p-2.json: no hosts found"},
	})
}

func TestColumnOfURLs(t *testing.T) {
	const document = `{"id": "https://b.com/1", "metadata": {"url": "https://a.com/1", "site": "a.com"}}` + "\n"
	for _, c := range []struct{ name, content, want string }{
		{"Dolma", document + document, "metadata.url"},
		{"one row", `{"meta": {"url": "https://a.com/1"}}`, "meta.url"},
		{"before a domain", `{"domain": "a.com", "metadata": {"url": "https://a.com/1"}}`, "metadata.url"},
		{"a lone name", "image_url\nhttps://a.com/1\n", "image_url"},
		{"not the origin of a page", "origin,page\nhttps://a.com,https://a.com/1\n", ""},
		{"not a link to metadata", "page,metadata_url\nhttps://a.com/1,https://b.com/1\n", ""},
	} {
		got := ""
		err := New("t", strings.NewReader(c.content)).Tables(Options{WholeURLs: true}, func(t *Table) error {
			column, err := t.HostColumn(URLNames()...)
			if err == nil {
				got = t.Columns[column]
			}
			return err
		})
		if got != c.want || (err != nil) != (c.want == "") || err != nil && !strings.Contains(err.Error(), "ambiguous") {
			t.Errorf("%s: got %q, %v; want %s", c.name, got, err, c.want)
		}
	}
}

func TestParquetWithAllItsTextsInOnePage(t *testing.T) {
	const rows, length = 230, 300_000 // more than the 64 MiB that the library takes by default
	type document struct {
		Text string `parquet:"text,plain"`
	}
	text, documents := strings.Repeat("x", length), make([]document, rows)
	for i := range documents {
		documents[i].Text = text
	}
	f := New("t", strings.NewReader(parquetOf(t, documents, parquet.PageBufferSize(maxPage), parquet.DataPageStatistics(false), parquet.SkipPageBounds("text"))))
	defer f.Close()
	whole := 0
	err := f.Tables(Options{}, func(t *Table) error {
		for r, err := range t.Rows() {
			if err != nil {
				return err
			}
			if r.Raw(0) == text {
				whole++
			}
		}
		return nil
	})
	if err != nil || whole != rows {
		t.Errorf("read %d of %d texts: %v", whole, rows, err)
	}
}
