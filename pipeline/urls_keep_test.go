package pipeline_test

import (
	"bytes"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	arrow "github.com/apache/arrow-go/v18/parquet"
	"github.com/apache/arrow-go/v18/parquet/file"
	"github.com/apache/arrow-go/v18/parquet/schema"
	"github.com/parquet-go/parquet-go"

	"github.com/robotscensus/robotscensus/internal/dataset"
	"github.com/robotscensus/robotscensus/pipeline"
)

// newKeepFixture has a crawl by which only paths that start with /no are disallowed.
func newKeepFixture(t *testing.T) *fixture {
	f := newFixture(t)
	f.crawlBodies("c", map[string]string{"a.test": "User-agent: *\nDisallow: /no\n"})
	return f
}

// keepAllowed filters a folder of the fixture, and gives the path of the output.
func (f *fixture) keepAllowed(folder, ending string) (string, error) {
	out := filepath.Join(f.t.TempDir(), "kept"+ending)
	_, err := f.DecideURLs(f.t.Context(), pipeline.URLOptions{
		Files: []string{filepath.Join(f.folder, folder)}, Out: out, Keep: []dataset.Verdict{dataset.Allow},
	})
	return out, err
}

func TestKeepJoinsShardsOfText(t *testing.T) {
	t.Parallel()
	f := newKeepFixture(t)
	for _, c := range []struct {
		name, ending string
		shards       map[string]string
		want         string // the output, or else a part of the error
	}{
		{"reordered", ".csv", map[string]string{
			"0.csv": "url,a,b\nhttp://a.test/0,1,2\n",
			"1.csv": "b,url,a\r\n\"x,\n\"\"y\"\"\",http://a.test/1,\"\"\r\n1,http://a.test/no,1\r\n3,http://a.test/2",
		}, "url,a,b\nhttp://a.test/0,1,2\nhttp://a.test/1,\"\",\"x,\n\"\"y\"\"\"\r\nhttp://a.test/2,,3\n"},
		{"other columns", ".csv", map[string]string{
			"0.csv": "url,a\nhttp://a.test/0,1\n", "1.csv": "url,b\nhttp://a.test/1,1\n",
		}, `it lacks the column "a"`},
		{"partitioned", ".csv", map[string]string{
			"lang=a%2Cb/year=007/0.csv":                     "url,n\nhttp://a.test/0,1\n",
			"lang=en/year=__HIVE_DEFAULT_PARTITION__/0.csv": "n,url\n2,http://a.test/1\n",
			"lang=fr/year=100%/0.csv":                       "lang,n,url\nFR,3,http://a.test/2\n",
		}, "url,n,lang,year\nhttp://a.test/0,1,\"a,b\",007\nhttp://a.test/1,2,en,\nhttp://a.test/2,3,FR,100%\n"},
		{"one column", ".csv", map[string]string{"lang=en/0.csv": "url\n\"http://a.test/0,1\"\n"}, "url,lang\n\"http://a.test/0,1\",en\n"},
		{"JSON Lines", ".jsonl", map[string]string{
			"lang=%22é/0.jsonl":                       `{"url": "http://a.test/0", "in": {"lang": 1}}` + "\n" + `{"url": "http://a.test/1", "lang": "own"}`,
			"lang=__HIVE_DEFAULT_PARTITION__/0.jsonl": `{"url": "http://a.test/2"}`,
		}, `{"url": "http://a.test/0", "in": {"lang": 1},"lang":"\"é"}` + "\n" + `{"url": "http://a.test/1", "lang": "own"}` + "\n" + `{"url": "http://a.test/2","lang":null}` + "\n"},
		{"no objects", ".json", map[string]string{"lang=en/0.json": `["http://a.test/0"]`}, "it is no JSON object"},
	} {
		for name, content := range c.shards {
			f.file(c.name+"/"+name, content)
		}
		out, err := f.keepAllowed(c.name, c.ending)
		if got, _ := os.ReadFile(out); err == nil && string(got) != c.want || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %q, %v; want %q", c.name, got, err, c.want)
		}
	}
}

func writeShard[T any](f *fixture, name string, rows ...T) {
	var content bytes.Buffer
	f.check(parquet.Write(&content, rows))
	f.file(name, content.String())
}

// writeNullShard writes one URL, and then columns of the null type, as pyarrow does.
func writeNullShard(f *fixture, name, url string, nulls ...string) {
	fields := schema.FieldList{schema.Must(schema.NewPrimitiveNodeLogical("url", arrow.Repetitions.Required, schema.StringLogicalType{}, arrow.Types.ByteArray, -1, -1))}
	for _, null := range nulls {
		fields = append(fields, schema.Must(schema.NewPrimitiveNodeLogical(null, arrow.Repetitions.Optional, schema.NullLogicalType{}, arrow.Types.Int32, -1, -1)))
	}
	var content bytes.Buffer
	w := file.NewParquetWriter(&content, schema.MustGroup(schema.NewGroupNode("schema", arrow.Repetitions.Required, fields, -1)))
	group, err := w.AppendRowGroupChecked()
	f.check(err)
	for range fields {
		column, err := group.NextColumn()
		f.check(err)
		if text, ok := column.(*file.ByteArrayColumnChunkWriter); ok {
			_, err = text.WriteBatch([]arrow.ByteArray{[]byte(url)}, nil, nil)
		} else {
			_, err = column.(*file.Int32ColumnChunkWriter).WriteBatch(nil, []int16{0}, nil)
		}
		f.check(err)
	}
	f.check(w.Close())
	f.file(name, content.String())
}

func TestKeepJoinsParquetShards(t *testing.T) {
	t.Parallel()
	type detail struct {
		Tags  []string `parquet:"tags,list"`
		Score float64  `parquet:"score"`
	}
	type reordered struct {
		Detail detail `parquet:"detail"`
		Text   string `parquet:"text"`
		URL    string `parquet:"url"`
	}
	type kept struct {
		URL    string  `parquet:"url"`
		Text   *string `parquet:"text,optional"`
		Detail *detail `parquet:"detail,optional"`
		Lang   *string `parquet:"lang,optional"`
	}
	f := newKeepFixture(t)
	writeNullShard(f, "set/lang=__HIVE_DEFAULT_PARTITION__/0.parquet", "http://a.test/0", "text", "detail")
	writeShard(f, "set/lang=en%2FGB/0.parquet", reordered{detail{[]string{"x"}, 1}, "gone", "http://a.test/no"}, reordered{detail{[]string{"a", "b"}, 2}, "one", "http://a.test/1"})
	writeNullShard(f, "set/lang=fr/0.parquet", "http://a.test/2", "detail", "text")
	out, err := f.keepAllowed("set", ".parquet")
	f.check(err)
	got, err := parquet.ReadFile[kept](out)
	want := []kept{
		{URL: "http://a.test/0"},
		{"http://a.test/1", new("one"), &detail{[]string{"a", "b"}, 2}, new("en/GB")},
		{URL: "http://a.test/2", Lang: new("fr")},
	}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}

	type retyped struct {
		URL    string `parquet:"url"`
		Text   int64  `parquet:"text"`
		Detail detail `parquet:"detail"`
	}
	writeShard(f, "set/lang=it/0.parquet", retyped{URL: "http://a.test/3"})
	if _, err := f.keepAllowed("set", ".parquet"); err == nil || !strings.Contains(err.Error(), `its column "text" is INT64`) {
		t.Errorf("with another type: %v", err)
	}
}
