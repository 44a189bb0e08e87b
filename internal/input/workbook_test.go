package input

import (
	"fmt"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"
)

type sheet struct {
	name   string
	rows   [][]any // cells of several types
	format map[string]string
	hidden bool
}

func workbookOf(t *testing.T, sheets ...sheet) string {
	check := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	book := excelize.NewFile()
	for _, s := range sheets {
		_, err := book.NewSheet(s.name)
		check(err)
		for i, row := range s.rows {
			check(book.SetSheetRow(s.name, fmt.Sprint("A", i+1), &row))
		}
		for cell, format := range s.format {
			style, err := book.NewStyle(&excelize.Style{CustomNumFmt: &format})
			check(err)
			check(book.SetCellStyle(s.name, cell, cell, style))
		}
		check(book.SetSheetVisible(s.name, !s.hidden))
	}
	content, err := book.WriteToBuffer()
	check(err)
	return content.String()
}

func TestWorkbooks(t *testing.T) {
	day := time.Date(2024, 2, 1, 13, 30, 0, 0, time.UTC)
	typed := sheet{name: "Data", rows: [][]any{{"Our sites"}, {}, {"host", "weight", "seen", "day", "ok"}, {"a.com", 1234.5678, day, 45323, true}},
		format: map[string]string{"A4": "dd/mm/yy", "B4": `#,##0 "days";[Red]0`, "D4": "dd/mm/yy"}}
	notes := sheet{name: "Notes", rows: [][]any{{"Source", "https://source.org"}}}
	sites := sheet{name: "Top sites", rows: [][]any{{"domain"}, {"a.com"}}}
	old := sheet{name: "Old", rows: [][]any{{"domain"}, {"b.com"}}, hidden: true}
	checkTables(t, []tableCase{
		{name: "values, not their show", content: workbookOf(t, typed), want: "host|weight|seen|day|ok\n4 a.com|1234.5678|2024-02-01 13:30:00|2024-02-01 00:00:00|TRUE"},
		{name: "notes first", content: workbookOf(t, notes, sites),
			want: `t: sheet "Top sites" is read, and "Notes", which also holds hosts, is not; --column names the sheet to read` + "\ndomain\n2 a.com"},
		{name: "hidden sheet", content: workbookOf(t, old, sites), want: "domain\n2 a.com"},
		{name: "sheet by flag", content: workbookOf(t, sites, old), options: Options{Column: "old"}, want: "domain\n2 b.com"},
		{name: "no hosts", content: workbookOf(t, sheet{name: "A", rows: [][]any{{"a", "b"}, {1, 2}}}), err: "no hosts found in any of the columns"},
		{name: "OpenDocument", content: zipOf("mimetype", "x"), err: "save it as CSV"},
	})
}
