package input

import (
	"bytes"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/parquet-go/parquet-go"
)

// parquetOf writes with another library than the one that reads.
func parquetOf[T any](t testing.TB, rows []T, options ...parquet.WriterOption) string {
	var b bytes.Buffer
	if err := parquet.Write(&b, rows, options...); err != nil {
		t.Fatal(err)
	}
	return b.String()
}

type listRow struct {
	Domains []string `parquet:"domains,list"`
	Body    string   `parquet:"body"`
}

func TestParquet(t *testing.T) {
	type typed struct {
		Site struct {
			URL string `parquet:"url"`
		} `parquet:"site"`
		Body   *string   `parquet:"body"`
		At     time.Time `parquet:"at,timestamp(millisecond)"`
		Day    int32     `parquet:"day,date"`
		Weight float64   `parquet:"weight"`
		Price  int64     `parquet:"price,decimal(3:10)"`
		Count  uint32    `parquet:"count"`
		OK     bool      `parquet:"ok"`
	}
	rows := []typed{{At: time.Date(2024, 1, 5, 12, 0, 0, 5e8, time.UTC), Day: 19727, Weight: 1e-7, Price: -1500, Count: 1 << 31, OK: true}, {Body: new(""), At: time.Unix(0, 0)}}
	rows[0].Site.URL, rows[1].Site.URL = "a.com", "b.com"
	whole := parquetOf(t, rows)
	const want = "site.url|body|at|day|weight|price|count|ok\n" +
		"1 a.com|∅|2024-01-05T12:00:00.5Z|2024-01-05|0.0000001|-1.5|2147483648|true\n" +
		"2 b.com||1970-01-01T00:00:00Z|1970-01-01|0|0|0|false"

	// Lists that run across batches and row groups.
	var lists []listRow
	wantLists := "domains|body"
	for i := range 100 {
		domains := strings.Fields(strings.Repeat(fmt.Sprintf("s%d.com ", i), i%4))
		lists = append(lists, listRow{domains, "x"})
		if len(domains) == 0 {
			domains = []string{"∅"}
		}
		wantLists += fmt.Sprintf("\n%d %s|x", i+1, strings.Join(domains, ", "))
	}
	checkTables(t, []tableCase{
		{name: "types", content: whole, want: want},
		{name: "packed", content: packed(t, "gzip", whole), want: want},
		{name: "lists", content: parquetOf(t, lists, parquet.MaxRowsPerRowGroup(70)), want: wantLists},
		{name: "no rows", content: parquetOf(t, []listRow{}), want: "domains|body"},
		{name: "cut short", content: whole[:len(whole)-20], err: "damaged Parquet file"},
	})
}

func TestParquetReadsOnlyTheColumnsAskedFor(t *testing.T) {
	content := parquetOf(t, []listRow{{[]string{"a.com"}, "x"}})
	file, err := parquet.OpenFile(strings.NewReader(content), int64(len(content)))
	if err != nil {
		t.Fatal(err)
	}
	body := file.Metadata().RowGroups[0].Columns[1].MetaData.DataPageOffset
	content = content[:body] + "\xff\xff\xff\xff" + content[body+4:]
	for column, want := range []string{"a.com", "damaged Parquet file"} {
		got := ""
		f := New("t", strings.NewReader(content))
		err := f.Tables(Options{}, func(t *Table) error {
			for r, err := range t.Rows(column) {
				if err != nil {
					return err
				}
				got = r.Text(column)
			}
			return nil
		})
		if f.Close(); !strings.Contains(fmt.Sprint(got, err), want) {
			t.Errorf("column %d: %q, %v; want %s", column, got, err, want)
		}
	}
}
