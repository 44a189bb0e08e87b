package input

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// spell gives a file's columns, rows and warnings, one a line. A row is its line number and its cells; "∅" is null.
func spell(content io.Reader, o Options) (string, error) {
	var out []string
	o.Warn = func(w Warning) { out = append(out, w.Error()) }
	f := New("t", content)
	defer f.Close()
	err := f.Tables(o, func(t *Table) error {
		if _, err := t.HostColumn(); err != nil {
			return err
		}
		out = append(out, strings.Join(t.Columns, "|"))
		for r, err := range t.Rows() {
			if err != nil {
				return err
			}
			cells := make([]string, len(t.Columns))
			for i := range cells {
				if cells[i] = r.Text(i); r.Null(i) {
					cells[i] = "∅"
				}
			}
			if r.Err != nil {
				cells = []string{r.Err.Error()}
			}
			out = append(out, fmt.Sprint(r.Line, " ", strings.Join(cells, "|")))
		}
		return nil
	})
	return strings.Join(out, "\n"), err
}

type tableCase struct {
	name, content string
	options       Options
	want, err     string
}

func checkTables(t *testing.T, cases []tableCase) {
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			path := filepath.Join(t.TempDir(), "t")
			if err := os.WriteFile(path, []byte(c.content), 0o600); err != nil {
				t.Fatal(err)
			}
			onDisk, err := os.Open(path)
			if err != nil {
				t.Fatal(err)
			}
			defer onDisk.Close()
			for _, content := range []io.Reader{onDisk, strings.NewReader(c.content)} {
				got, err := spell(content, c.options)
				if (err == nil) != (c.err == "") || err != nil && !strings.Contains(err.Error(), c.err) {
					t.Errorf("%T: error = %v, want %q", content, err, c.err)
				}
				if got != c.want {
					t.Errorf("%T: got\n%.500s\nwant\n%s", content, got, c.want)
				}
			}
		})
	}
}

func TestTextTables(t *testing.T) {
	const assumed = " is not UTF-8, and was read as Windows-1252; if that is wrong, name the encoding with --encoding"
	checkTables(t, []tableCase{
		{name: "title and empty rows", content: "Sites;;\n;;\nhost;a;b\n\na.com;;1\n;;\nb.com;x\n", want: "host|a|b\n5 a.com||1\n7 b.com|x|∅"},
		{name: "space after each comma", content: "host, note\na.com, \"x,\ny\"\n", want: "host|note\n2 a.com|x,\ny"},
		{name: "hosts inside a cell", content: "url,body\na.com,\"\nSitemap: b.com\nSitemap: c.com\nSitemap: d.com\"\n", want: "url|body\n2 a.com|Sitemap: b.com\nSitemap: c.com\nSitemap: d.com"},
		{name: "comment", content: "body,url\n# none,a.com\nx,b.com\n", want: "body|url\n3 x|b.com"},
		{name: "every row", content: "# a, b\nbody,url\n# none,a.com\n# a remark\n// x,b.com\n```,\n", options: Options{EveryRow: true},
			want: "body|url\n3 # none|a.com\n5 // x|b.com\n6 ```|"},
		{name: "every row of one column", content: "url\n\"\"\n\n\"a.com/\"\"x\"\"\"\n", options: Options{EveryRow: true}, want: "url\n2 \n4 a.com/\"x\""},
		{name: "empty JSON rows", content: "{\"url\":null}\n{}\n{\"url\":\"a.com\"}", want: "url\n1 ∅\n2 ∅\n3 a.com"},
		{name: "quotes that are text", content: "name\thost\n\"Best\" shop\ta.com\n\"Joe \"J\" Li\"\tb.com\n", want: "name|host\n2 \"Best\" shop|a.com\n3 Joe \"J\" Li|b.com"},
		{name: "a quote that may hide a delimiter", content: "name,host\nx,a.com\n\"A,B\" shop,b.com\n", want: "name|host\n2 x|a.com\n3 " + errQuote.Error()},
		{name: "commas in all URLs", content: "url\na.com/1,2\na.com/3,4\n", want: "url\n2 a.com/1,2\n3 a.com/3,4"},
		{name: "commas in most URLs", content: "a.com/1,2\na.com/3,4\na.com/5\n", want: "\n1 a.com/1,2\n2 a.com/3,4\n3 a.com/5"},
		{name: "reversed", content: "#pos\t#host_rev\n1\torg.example.www\n", want: "#pos|#host_rev\n2 1|www.example.org"},
		{name: "JSON nulls and numbers", content: `[{"url":"a.com","n":20240105120000,"x":{"y":null}},{"url":"b.com","n":"","x":{"y":[true,1.50]}}]`,
			want: "url|n|x.y\n1 a.com|20240105120000|∅\n1 b.com||true, 1.50"},
		{name: "broken JSON line", content: "{\"url\":\"a.com\"}\n{\"url\":None}\n", want: "url\n1 a.com\n2 invalid JSON: invalid character 'N' looking for beginning of value"},
		{name: "Python's NaN", content: `{"n":[NaN],"url":"a.com/\"NaN"}` + "\n" + `{"n":-Infinity,"url":"b.com"}`, want: "n|url\n1 ∅|a.com/\"NaN\n2 ∅|b.com"},
		{name: "assumed encoding", content: "host,city\na.com,K\xf6ln\nb.com,M\xfcnchen\n", want: "host|city\nt: line 2: \"Köln\"" + assumed + "\n2 a.com|Köln\n3 b.com|München"},
		{name: "named encoding", content: "host,city\na.com,\xa3\xf3d\x9f\n", options: Options{Encoding: "windows-1250"}, want: "host|city\n2 a.com|Łódź"},
		{name: "mark overrules the name", content: "\ufeffhost,city\na.com,Łódź\n", options: Options{Encoding: "windows-1250"}, want: "host|city\n2 a.com|Łódź"},
		{name: "too wide", content: "host,a\na.com,1\n" + strings.Repeat(",x", maxColumns), want: "host|a\n2 a.com|1\n3 " + errWideRow.Error()},

		{name: "unknown encoding", content: "a.com", options: Options{Encoding: "polish"}, err: `unknown encoding "polish"`},
		{name: "cut inside quotes", content: "url,body\na.com,\"x\ny\n", err: "line 2: a quote in this row is not closed"},
	})
}

// Bodies come back byte for byte, and the rows' sources add up to the file.
func TestCellsKeepTheirBytes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"\n", "\r\n", "\r", "\n\n", `"`, ",", "\t", " ", "#", "\xe9", "é", "\x00", `\`, "Sitemap: https://x.org/", "url"}
	bodies := []string{strings.Repeat("Disallow: /\"\r\n", 80_000)}
	for range sampleRows + 100 {
		body := ""
		for range random.IntN(8) {
			body += pieces[random.IntN(len(pieces))]
		}
		bodies = append(bodies, body)
	}
	var table bytes.Buffer
	w := csv.NewWriter(&table)
	_ = w.Write([]string{"url", "body"})
	var lines strings.Builder
	escape := strings.NewReplacer("\n", `\n`, "\r", `\r`, "\t", `\t`, "\x00", `\u0000`, `"`, `\"`, `\`, `\\`)
	for _, body := range bodies {
		_ = w.Write([]string{"https://a.com/robots.txt", body})
		fmt.Fprintf(&lines, "{\"url\":\"a.com\",\"body\":\"%s\"}\r\n", escape.Replace(body))
	}
	w.Flush()
	for format, content := range map[Format]string{CSV: table.String(), JSONLines: lines.String()} {
		var got []string
		var source strings.Builder
		err := New("t", strings.NewReader(content)).Tables(Options{}, func(table *Table) error {
			if table.Format != format {
				t.Errorf("%s is read as %s", format, table.Format)
			}
			source.WriteString(table.Header)
			for r, err := range table.Rows() {
				if err != nil {
					return err
				}
				got = append(got, r.Raw(1))
				source.WriteString(r.Source)
			}
			return nil
		})
		if err != nil || !slices.Equal(got, bodies) || source.String() != content {
			t.Errorf("%s: %d of %d bodies, equal: %v; %d of %d bytes; %v", format, len(got), len(bodies), slices.Equal(got, bodies), source.Len(), len(content), err)
		}
	}
}

func BenchmarkRows(b *testing.B) {
	var list, table, lines strings.Builder
	type record struct {
		URL    string `parquet:"url"`
		Tokens int64  `parquet:"tokens"`
	}
	records := make([]record, 1_000_000)
	table.WriteString("url,tokens\n")
	for i := range records {
		records[i] = record{fmt.Sprintf("https://www.site%d.example.com/news/2024/an-article-%d.html", i%5000, i), int64(i)}
		fmt.Fprintln(&list, records[i].URL)
		fmt.Fprintf(&table, "%s,%d\n", records[i].URL, i)
		fmt.Fprintf(&lines, "{\"url\":%q,\"tokens\":%d}\n", records[i].URL, i)
	}
	for name, content := range map[string]string{"text": list.String(), "CSV": table.String(), "JSONLines": lines.String(), "Parquet": parquetOf(b, records)} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				f := New("t", strings.NewReader(content))
				err := f.Tables(Options{}, func(t *Table) error {
					for r, err := range t.Rows(0) {
						if err != nil || r.Text(0) == "" {
							return fmt.Errorf("no URL: %w", err)
						}
					}
					return nil
				})
				if f.Close(); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(b.N*len(records))/b.Elapsed().Seconds(), "rows/s")
		})
	}
}
