package input

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"

	"github.com/xuri/excelize/v2"

	"github.com/robotscensus/robotscensus/internal/origin"
)

// workbookTable visits one visible sheet that holds hosts: the one that
// --column names, or the first with a header, or the first.
func (f *File) workbookTable(o Options, visit func(*Table) error) error {
	var book *excelize.File
	err := guard("workbook", func() (err error) {
		if book, err = excelize.OpenReader(io.NewSectionReader(f.whole, 0, f.whole.Size()), excelize.Options{ShortDatePattern: "yyyy-mm-dd hh:mm:ss"}); err == nil {
			dropNumberFormats(book)
		}
		return err
	})
	if err != nil {
		return err
	}
	defer book.Close()
	var tables []*Table
	var sheets []string
	passed := ErrEmpty
	for _, sheet := range book.GetSheetList() {
		t, named := f.newTable(o, Workbook), isName(sheet, o.Column)
		if visible, _ := book.GetSheetVisible(sheet); !visible && !named {
			continue
		}
		rows, err := book.Rows(sheet)
		if err != nil {
			return damaged("workbook", err)
		}
		defer rows.Close()
		t.next = sheetRows(rows)
		if err := t.readSample(); err != nil {
			return err
		}
		if named && t.Called(o.Column) == nil {
			t.options.Column = ""
			return visit(t)
		}
		if err := t.holdsHosts(); err != nil {
			if errors.Is(passed, ErrEmpty) {
				passed = err
			}
			continue
		}
		tables, sheets = append(tables, t), append(sheets, origin.Quote(sheet))
	}
	if tables == nil {
		return passed
	}
	chosen := max(0, slices.IndexFunc(tables, func(t *Table) bool { return slices.ContainsFunc(t.header, o.namesHosts) }))
	for i, sheet := range sheets {
		if i != chosen {
			tables[i].Warn(0, fmt.Errorf("sheet %s is read, and %s, which also holds hosts, is not; --column names the sheet to read", sheets[chosen], sheet))
		}
	}
	return visit(tables[chosen])
}

// shortDate is the built-in number format that ShortDatePattern spells.
const shortDate = 14

var (
	formatLiteral = regexp.MustCompile(`"[^"]*"|\[[^\]]*\]|[\\_*].`)
	dateCode      = regexp.MustCompile(`(?i)[dy]`)
)

// dropNumberFormats makes each number come as it is stored, not rounded or
// grouped for show, and each date in ISO form, not as a count of days.
func dropNumberFormats(book *excelize.File) {
	if book.Styles == nil || book.Styles.CellXfs == nil {
		return
	}
	for i := range book.Styles.CellXfs.Xf {
		format := -1
		if style, err := book.GetStyle(i); err == nil && isDateStyle(style) {
			format = shortDate
		}
		book.Styles.CellXfs.Xf[i].NumFmtID = &format
	}
}

func isDateStyle(style *excelize.Style) bool {
	if style.CustomNumFmt != nil {
		return dateCode.MatchString(formatLiteral.ReplaceAllString(*style.CustomNumFmt, ""))
	}
	id := style.NumFmt // from 27 up, the dates of East Asia
	return 14 <= id && id <= 17 || id == 22 || 27 <= id && id <= 31 || id == 36 || 50 <= id && id <= 58
}

func sheetRows(rows *excelize.Rows) func(*Row) error {
	line := 0
	return func(r *Row) error {
		more := false
		err := guard("workbook", func() error {
			if more = rows.Next(); !more {
				return rows.Error()
			}
			cells, err := rows.Columns()
			for i, text := range cells {
				r.add(i, text)
			}
			return err
		})
		if err != nil || !more {
			return cmp.Or(err, io.EOF)
		}
		line++
		r.Line = line
		return nil
	}
}
