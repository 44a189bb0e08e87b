package input

import (
	"cmp"
	"io"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/robotscensus/robotscensus/internal/origin"
)

// A worksheet is one sheet of an open workbook.
type worksheet struct {
	sheetAreas
	file *File
	book *excelize.File
	name string
}

// table reads links for their addresses only where hosts are expected, so that a linked name elsewhere stays a label.
func (s worksheet) table(o Options) (*Table, error) {
	t, err := s.open(o, func(int) bool { return false })
	if err != nil || s.links == nil {
		return t, err
	}
	host, err := t.HostColumn()
	if err != nil || !t.survey(host).mostlyHosts() {
		if t, err = s.open(o, func(int) bool { return true }); err != nil {
			return nil, err
		}
		if host, _ = t.HostColumn(); host == NoColumn {
			return t, nil // its reader gets the error
		}
	}
	named := t.Called(hostNames...)
	return s.open(o, func(column int) bool { return column == host || slices.Contains(named, column) })
}

// open starts reading the sheet from its top.
func (s worksheet) open(o Options, linked func(column int) bool) (*Table, error) {
	rows, err := s.book.Rows(s.name)
	if err != nil {
		return nil, damaged("workbook", err)
	}
	s.file.closers = append(s.file.closers, closerFunc(func() error { _ = rows.Close(); return nil })) // its error is that of the reading
	t := s.file.newTable(o, Workbook)
	t.book, t.sheet = s.book, s.name
	merged, links, line := newAreaCursor(s.merged), newAreaCursor(s.links), 0
	t.next = func(r *Row) error {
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
		for _, link := range links.at(line) {
			if linked(link.left) && standsForLink(cleanText(r.Raw(link.left)), link.text, o) {
				r.set(link.left, link.text)
			}
		}
		fillMerged(r, merged.at(line))
		return nil
	}
	return t, t.readSample()
}

// standsForLink reports whether a linked cell shows a name, or its address cut short.
// An address that is shown whole counts, since editing a cell leaves its old link behind.
func standsForLink(shown, link string, o Options) bool {
	return origin.KindOf(shown) < origin.Address || strings.HasSuffix(shown, "…") || strings.HasSuffix(shown, "...") ||
		o.WholeURLs && !strings.Contains(shown, "://") && strings.Contains(strings.ToLower(link), strings.ToLower(shown))
}

// fillMerged gives each cell of a merged area the value of its first. An empty
// row stays empty. A host or a title does not spread sideways, where it would
// make further columns of hosts, or a header.
func fillMerged(r *Row, areas []area) {
	for i, a := range areas {
		if a.top == r.Line {
			areas[i].text = r.Raw(a.left)
		}
	}
	if len(areas) == 0 || r.isBlank() {
		return
	}
	for _, a := range areas {
		r.set(a.left, a.text)
	}
	host := r.firstHost()
	for _, a := range areas {
		for column := a.left + 1; host != NoColumn && a.left != host && column <= a.right && r.Raw(column) == ""; column++ {
			r.set(column, a.text)
		}
	}
}

type closerFunc func() error

func (f closerFunc) Close() error { return f() }
