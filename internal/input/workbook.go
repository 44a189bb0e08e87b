package input

import (
	"cmp"
	"fmt"
	"io"
	"slices"

	"github.com/xuri/excelize/v2"

	"github.com/robotscensus/robotscensus/internal/origin"
)

// workbookTable visits one visible sheet that holds hosts: the one that
// --column names, or the first with a header, or the first.
func (f *File) workbookTable(o Options, visit func(*Table) error) error {
	book, err := excelize.OpenReader(io.NewSectionReader(f.whole, 0, f.whole.Size()), excelize.Options{RawCellValue: true})
	if err != nil {
		return damaged("workbook", err)
	}
	defer book.Close()
	var tables []*Table
	var sheets []string
	var passed error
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
			passed = cmp.Or(passed, err)
			continue
		}
		tables, sheets = append(tables, t), append(sheets, origin.Quote(sheet))
	}
	if tables == nil {
		return cmp.Or(passed, ErrEmpty)
	}
	chosen := max(0, slices.IndexFunc(tables, func(t *Table) bool { return slices.ContainsFunc(t.header, o.namesHosts) }))
	for i, sheet := range sheets {
		if i != chosen {
			tables[i].Warn(0, fmt.Errorf("sheet %s is read, and %s, which also holds hosts, is not; --column names the sheet to read", sheets[chosen], sheet))
		}
	}
	return visit(tables[chosen])
}

func sheetRows(rows *excelize.Rows) func(*Row) error {
	line := 0
	return func(r *Row) error {
		if !rows.Next() {
			return cmp.Or(rows.Error(), io.EOF)
		}
		line++
		r.Line = line
		cells, err := rows.Columns(excelize.Options{RawCellValue: true})
		if err != nil {
			return damaged("workbook", err)
		}
		for i, text := range cells {
			r.add(i, text)
		}
		return nil
	}
}
