package input

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"

	"github.com/xuri/excelize/v2"

	"github.com/robotscensus/robotscensus/internal/atomicfile"
	"github.com/robotscensus/robotscensus/internal/origin"
)

// workbookTable visits one sheet: the one that --column names, or the only visible
// one whose header names hosts, or else the only one that holds any.
func (f *File) workbookTable(o Options, visit func(*Table) error) error {
	files, err := f.zipReader()
	if err != nil {
		return err
	}
	scratch, remove, err := atomicfile.Scratch() // the library unpacks large sheets there
	if err != nil {
		return err
	}
	defer remove()
	var book *excelize.File
	var parts map[string]string
	err = guard("workbook", func() (err error) {
		if book, err = excelize.OpenReader(io.NewSectionReader(f.whole, 0, f.whole.Size()), excelize.Options{TmpDir: scratch, ShortDatePattern: "yyyy-mm-dd hh:mm:ss"}); err == nil {
			dropNumberFormats(book)
			parts, err = sheetParts(files, book)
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
		named := isName(sheet, o.Column)
		if visible, _ := book.GetSheetVisible(sheet); !visible && !named {
			continue
		}
		s := worksheet{file: f, book: book, name: sheet}
		if s.sheetAreas, err = readSheetAreas(files, parts[sheet], book); err != nil {
			return damaged("workbook", errors.New(QuotePath(err.Error())))
		}
		t, err := s.table(o)
		if err != nil {
			return err
		}
		if named && t.Called(o.Column) == nil {
			o.Column = ""
			if t, err = s.table(o); err != nil {
				return err
			}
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
	headed := func(t *Table) bool { return slices.ContainsFunc(t.header, o.namesHosts) }
	chosen := max(0, slices.IndexFunc(tables, headed))
	for i := chosen + 1; i < len(tables); i++ {
		if headed(tables[i]) == headed(tables[chosen]) {
			return fmt.Errorf("the workbook is ambiguous: sheets %s and %s both hold hosts; choose one with --column, or save each as CSV", sheets[chosen], sheets[i])
		}
	}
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
