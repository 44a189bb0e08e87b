package pipeline_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/robotscensus/robotscensus/pipeline"
)

// splitBy gives each value with its disallowed and all its URLs, as in "en 1/2", or else the error.
func (f *fixture) splitBy(folder, column string) string {
	summary, err := f.DecideURLs(f.t.Context(), pipeline.URLOptions{Files: []string{filepath.Join(f.folder, folder)}, By: column})
	if err != nil {
		return err.Error()
	}
	var values []string
	for _, v := range summary.Values {
		values = append(values, fmt.Sprintf("%s %d/%d", v.Value, v.Agents[0].Disallow.URLs, v.URLs))
	}
	return "[" + strings.Join(values, "; ") + "]"
}

func TestSplitOfTheSummary(t *testing.T) {
	t.Parallel()
	f := newKeepFixture(t)
	const bare, english = `{"url": "http://a.test/"}` + "\n", `{"url": "http://a.test/no", "lang": "en"}` + "\n"
	var distinct strings.Builder
	for i := range 10_001 {
		fmt.Fprintf(&distinct, "http://a.test/,v%d\n", i)
	}
	type shards = map[string]string
	for _, c := range []struct {
		name, by string
		shards   shards
		want     string
	}{
		{"spellings", "lang", shards{"0.csv": "url,Lang\nhttp://a.test/no,EN\nhttp://a.test/, en\nhttp://a.test/,NA\nhttp://a.test/no,\n", "1.tsv": "lang\turl\nen\thttp://a.test/\n"}, "[en 1/3;  1/1; NA 0/1]"},
		{"accents", "lang", shards{"0.csv": "url,lang\nhttp://a.test/no,\u00e9\nhttp://a.test/,\u00e9\nhttp://a.test/,E\u0301\n"}, "[\u00e9 1/3]"},
		{"shifted cells", "lang", shards{"0.csv": "url,lang\nhttp://a.test/a,b,en\nhttp://a.test/no,en\nhttp://a.test/,en\n"}, "[en 1/2;  0/1]"},
		{"position", "2", shards{"0.txt": "http://a.test/no,en\nhttp://a.test/,de\n"}, "[de 0/1; en 1/1]"},
		{"nested lists", "meta.lang", shards{"0.jsonl": `{"url": "http://a.test/no", "meta": {"lang": ["en", "de", "en"]}}` + "\n" + `{"url": "http://a.test/", "meta": {"lang": ["en"]}}` + "\n" + `{"url": "http://a.test/", "meta": {"lang": []}}`}, "[en 1/2;  0/1; de 1/1]"},
		{"late field", "lang", shards{"0.jsonl": bare + bare, "1.jsonl": strings.Repeat(bare, 20_000) + english}, "[ 0/20002; en 1/1]"},
		{"partitions", "lang", shards{
			"lang=a%2Cb/0.csv": "url\nhttp://a.test/no\n", "lang=__HIVE_DEFAULT_PARTITION__/0.csv": "url\nhttp://a.test/1\n", "lang=fr/0.jsonl": bare + english,
		}, "[ 0/1; a,b 1/1; en 1/1; fr 0/1]"},
		{"unknown column", "lang", shards{"year=1/0.csv": "url,n\nhttp://a.test/,1\n"}, `no such column; the columns are "url", "n", "year"`},
		{"unknown field", "language", shards{"0.jsonl": bare + english}, `no such column; the columns are "url", "lang"`},
		{"unknown field of many rows", "lang", shards{"0.jsonl": strings.Repeat(bare, 100_001) + english}, "in the first 100,000 rows"},
		{"two such columns", "lang", shards{"lang=en/0.csv": "url,lang,LANG\nhttp://a.test/,a,b\n"}, "several columns have that name"},
		{"many values", "id", shards{"0.csv": "url,id\n" + distinct.String()}, `line 10002: --by "id": the column has more than 10,000 values`},
		{"long value", "text", shards{"0.csv": "url,text\nhttp://a.test/," + strings.Repeat("x", 1001)}, "more than 1,000 bytes"},
	} {
		for name, content := range c.shards {
			f.file(c.name+"/"+name, content)
		}
		if got := f.splitBy(c.name, c.by); !strings.Contains(got, c.want) {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}

func TestSplitOfParquet(t *testing.T) {
	t.Parallel()
	type meta struct {
		Year int32    `parquet:"year"`
		Tags []string `parquet:"tags,list"`
	}
	type page struct {
		URL  string `parquet:"url"`
		Meta *meta  `parquet:"meta,optional"`
	}
	f := newKeepFixture(t)
	writeShard(f, "set/lang=en/0.parquet", page{"http://a.test/no", &meta{2024, []string{"x", "y"}}}, page{"http://a.test/1", nil})
	writeShard(f, "set/lang=de/0.parquet", page{"http://a.test/2", &meta{2024, []string{"y"}}})
	for by, want := range map[string]string{"lang": "[en 1/2; de 0/1]", "meta.year": "[2024 1/2;  0/1]", "meta.tags": "[y 1/2;  0/1; x 1/1]"} {
		if got := f.splitBy("set", by); got != want {
			t.Errorf("--by %s: got %s, want %s", by, got, want)
		}
	}
}
