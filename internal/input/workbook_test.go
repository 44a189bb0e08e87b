package input

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"
)

type sheet struct {
	name   string
	rows   [][]any // cells of several types
	format map[string]string
	hidden bool
	merged []string          // as "A1:B2"
	links  map[string]string // an address, or a formula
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
		for cell, link := range s.links {
			if formula, is := strings.CutPrefix(link, "="); is {
				check(book.SetCellFormula(s.name, cell, formula))
			} else {
				check(book.SetCellHyperLink(s.name, cell, link, "External"))
			}
		}
		for _, ref := range s.merged {
			first, last, _ := strings.Cut(ref, ":")
			check(book.MergeCell(s.name, first, last))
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
		{name: "two sheets of hosts", content: workbookOf(t, sites, typed), err: `sheets "Top sites" and "Data" both hold hosts; choose one with --column`},
		{name: "hidden sheet", content: workbookOf(t, old, sites), want: "domain\n2 a.com"},
		{name: "sheet by flag", content: workbookOf(t, sites, old), options: Options{Column: "old"}, want: "domain\n2 b.com"},
		{name: "no hosts", content: workbookOf(t, sheet{name: "A", rows: [][]any{{"a", "b"}, {1, 2}}}), err: "no hosts found in any of the columns"},
		{name: "OpenDocument", content: zipOf("mimetype", "x"), err: "save it as CSV"},
	})
}

func TestMergedCells(t *testing.T) {
	checkTables(t, []tableCase{
		{name: "down and across", content: workbookOf(t, sheet{name: "A", merged: []string{"A1:C1", "A3:A5", "A6:B6", "C6:C7"},
			rows: [][]any{{"Domains"}, {"sector", "kind", "site"}, {"News", "TV", "a.com"}, {}, {nil, nil, "b.com"}, {"Shop", nil, "c.com"}, {"Blog"}}}),
			want: "sector|kind|site\n3 News|TV|a.com\n5 News||b.com\n6 Shop|Shop|c.com\n7 Blog|∅|c.com"},
		{name: "header of two rows", content: workbookOf(t, sheet{name: "A", merged: []string{"A1:A2", "B1:C1"},
			rows: [][]any{{"host", "Readers"}, {nil, "web", "print"}, {"a.com", 1, 2}}}), want: "host|web|print\n3 a.com|1|2"},
	})
}

func TestLinkedCells(t *testing.T) {
	papers := sheet{name: "A", rows: [][]any{{"Paper", "Owner"}, {"The A", "Ann"}, {"The B", "Bo"}, {"The C", "Cy"}},
		links: map[string]string{"A2": "https://a.com/", "A3": `=HYPERLINK("https://b.com/","The B")`, "A4": "https://c.com/", "B4": "mailto:cy@d.com"}}
	sites := sheet{name: "A", rows: [][]any{{"Name", "Website"}, {"A", "a.com"}, {"B", "home"}, {"C", "https://c.com/a..."}},
		links: map[string]string{"A2": "https://wiki.org/A", "B2": "https://old.com/", "B3": "https://b.com/", "B4": "https://c.com/about"}}
	twice := sheet{name: "A", rows: [][]any{{"Paper", "Owner"}, {"The A", "Ann"}}, links: map[string]string{"A2": "https://a.com/", "B2": "https://ann.org/"}}
	checkTables(t, []tableCase{
		{name: "names", content: workbookOf(t, papers), want: "Paper|Owner\n2 https://a.com/|Ann\n3 https://b.com/|Bo\n4 https://c.com/|Cy"},
		{name: "among addresses", content: workbookOf(t, sites), want: "Name|Website\n2 A|a.com\n3 B|https://b.com/\n4 C|https://c.com/about"},
		{name: "two columns", content: workbookOf(t, twice), err: "choose one with --column"},
		{name: "by flag", content: workbookOf(t, twice), options: Options{Column: "paper"}, want: "Paper|Owner\n2 https://a.com/|Ann"},
	})
}
