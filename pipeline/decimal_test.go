package pipeline_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/robotscensus/robotscensus/pipeline"
)

func (f *fixture) wantNoWeights(label, refusal string) {
	f.t.Helper()
	_, err := f.export("SELECT weight_label_named('"+label+"')", pipeline.CSV)
	if err == nil || !strings.Contains(err.Error(), refusal) || !strings.Contains(err.Error(), "--decimal") {
		f.t.Errorf("%s: got %v, want %q and the flag", label, err, refusal)
	}
}

// workbookWith has one row, whose weight is a cell of the type of T.
func workbookWith[T string | float64](f *fixture, weight T) string {
	book := excelize.NewFile()
	defer book.Close()
	f.check(book.SetSheetRow("Sheet1", "A1", &[]string{"url", "n"}))
	f.check(book.SetCellStr("Sheet1", "A2", "http://a.test/"))
	f.check(book.SetCellValue("Sheet1", "B2", weight))
	var file bytes.Buffer
	f.check(book.Write(&file))
	return file.String()
}

// Labels and datasets read their weights alike.
func TestDecimalMarks(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.crawlBodies("c", map[string]string{"a.test": ""})
	const first, second = "url;n\nhttp://a.test/;", "\nhttp://a.test/last;"
	var zeros strings.Builder
	for i := range 1500 {
		fmt.Fprintf(&zeros, "\nhttp://a.test/%d;0", i)
	}
	stored, err := f.export("SELECT 'http://a.test/' AS url, 1.125::float8 AS n", pipeline.Parquet)
	f.check(err)
	for _, c := range []struct {
		name, table, decimal string
		sum                  float64
		refusal              string
	}{
		{name: "a point", table: first + "1.500" + second + "900", refusal: `2: "1.500" can be read in two ways`},
		{name: "a comma", table: "url,n\nhttp://a.test/,\"1,500\"", refusal: `2: "1,500" can be read in two ways`},
		{name: "a given point", table: first + "1.500", decimal: ".", sum: 1.5},
		{name: "a given comma", table: first + "1.500", decimal: ",", sum: 1500},
		{name: "a comma far below", table: first + "1.500" + zeros.String() + second + "0,5", sum: 1500.5},
		{name: "a point far below", table: first + "1,500" + zeros.String() + second + "0.5", sum: 1500.5},
		{name: "both marks", table: first + "0.5" + zeros.String() + second + "0,5", refusal: `1503: "0,5" does not fit`},
		{name: "against the flag", table: first + "0.5", decimal: ",", refusal: `2: "0.5" does not fit`},
		{name: "a number of JSON", table: `{"url": "http://a.test/", "n": 1.500}`, decimal: ",", sum: 1.5},
		{name: "a string of JSON", table: `{"url": "http://a.test/", "n": "1.500"}` + "\n" + `{"url": "http://a.test/2", "n": 0.5}`, refusal: "two ways"},
		{name: "a number of Parquet", table: stored, sum: 1.125},
		{name: "a number in a workbook", table: workbookWith(f, 1.125), sum: 1.125},
		{name: "text in a workbook", table: workbookWith(f, "1.125"), refusal: "two ways"},
	} {
		t.Run(c.name, func(t *testing.T) {
			f.t = t
			path := f.file("weights", c.table)
			_, err := f.AddLabels(t.Context(), path, pipeline.LabelOptions{Decimal: c.decimal})
			f.check(err)
			summary, err := f.DecideURLs(t.Context(), pipeline.URLOptions{Files: []string{path}, Weight: "n", Decimal: c.decimal})
			if c.refusal != "" {
				f.wantNoWeights("n", c.refusal)
				if err == nil || !strings.Contains(err.Error(), c.refusal) || !strings.Contains(err.Error(), "--decimal") {
					t.Errorf("the dataset gives %v, want %q and the flag", err, c.refusal)
				}
				return
			}
			f.want("SELECT weight FROM weights('c', 'n')", fmt.Sprint(c.sum))
			if f.check(err); summary.Any.Allow.Weight != c.sum {
				t.Errorf("the dataset weighs %v, want %v", summary.Any.Allow.Weight, c.sum)
			}
		})
	}
}
