package input

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/robotscensus/robotscensus/internal/origin"
)

const (
	// The layout is told from the first rows.
	sampleRows  = 1000
	sampleBytes = 4 << 20
	headBytes   = 1 << 20 // tell the format and the delimiter

	maxRow     = 16 << 20
	maxColumns = 16384 // as in Excel
)

var (
	errLongRow = fmt.Errorf("the row has not ended after %d MiB, which is the limit", maxRow>>20)
	errWideRow = fmt.Errorf("the row has more than %d columns, which is the limit", maxColumns)
)

// A Table is rows with named columns. Titles, comments, empty rows and repeated headers are no rows.
type Table struct {
	Name      string   // for messages
	Format    Format   // CSV (which CDX is too), JSON, JSONLines, CDXJ, Parquet, Workbook or Sitemap
	Path      string   // as it was given, with a member where it would be if its archive were unpacked
	Columns   []string // "" where there is no header. A nested field is "site.url". In JSON, later rows may add to them
	Header    string   // the header's [Row.Source], if there is one
	Delimiter rune     // of CSV: ' ' for any run of spaces, 0 for one column

	options   Options
	next      func(*Row) error // fills an empty row, or gives io.EOF for good
	sample    []*Row           // the first rows of data
	surveyed  []*Row           // those of them that are surely no comments
	byName    map[string][]int // the columns, by their folded names
	titles    []int            // the lines above the header that hold hosts
	header    []string
	fields    map[string]int // the columns of JSON objects
	positions int            // the width of the JSON rows that are no objects
	parquet   *parquetFile
	book      *excelize.File
	sheet     string
	host      int  // the column that HostColumn found
	numbered  bool // the rows start with plain numbers
	reversed  []bool
	assumed   []int // the columns in which a cell was read as Windows-1252

	afterEmpty bool // the last row was an empty array
}

// Keyed reports whether rows name their own cells, as JSON objects do, and so need not be alike.
func (t *Table) Keyed() bool { return len(t.fields) > 0 }

// HasHeader reports whether the file names its columns.
func (t *Table) HasHeader() bool { return t.header != nil || t.Keyed() || t.parquet != nil }

// Warn gives a warning about a line, or about the whole table if line is 0.
func (t *Table) Warn(line int, err error) {
	if t.options.Warn != nil {
		t.options.Warn(Warning{t.Name, line, err})
	}
}

// Errorf makes an error that names a row's place in the table.
func (t *Table) Errorf(r *Row, format string, values ...any) error {
	unit := "line"
	if t.Format == Parquet || t.Format == Workbook {
		unit = "row"
	}
	return fmt.Errorf("%s %d: %w", unit, r.Line, fmt.Errorf(format, values...))
}

// readSample reads the first rows, and finds the header among them.
func (t *Table) readSample() error {
	for size := 0; len(t.sample) < sampleRows && size < sampleBytes; {
		r := &Row{table: t}
		if err := t.next(r); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			t.findHeader()
			return err
		}
		if !r.isBlank() {
			t.sample = append(t.sample, r)
			size += len(r.Source) + 32*len(r.cells)
		}
	}
	t.findHeader()
	return nil
}

// Rows streams the rows, once. If columns are given, others may be left out:
// Parquet does not read them. An error ends the sequence.
func (t *Table) Rows(columns ...int) iter.Seq2[*Row, error] {
	return func(yield func(*Row, error) bool) {
		if t.parquet != nil {
			t.next = t.parquet.rows(columns)
		}
		for _, line := range t.titles {
			t.Warn(line, ErrTitle)
		}
		give := func(r *Row) (more bool) {
			if err := t.checkQuotes(r); err != nil {
				yield(nil, err)
				return false
			}
			return !t.isData(r) || yield(r, nil)
		}
		for _, r := range t.sample {
			if !give(r) {
				return
			}
		}
		for r := new(Row); ; {
			*r = Row{table: t, cells: r.cells[:0]}
			if err := t.next(r); errors.Is(err, io.EOF) {
				return
			} else if err != nil {
				yield(nil, err)
				return
			}
			if !give(r) {
				return
			}
		}
	}
}

// ErrTitle is the warning about a host that is in no row.
var ErrTitle = errors.New("the row is above the header, and was taken for a title")

func (t *Table) isData(r *Row) bool {
	switch {
	case r.isBlank(), t.isResumeKey(r):
		return false
	case t.header != nil && slices.EqualFunc(t.header, r.cells, func(name string, c cell) bool {
		return len(c.raw) < len(name)+16 && strings.EqualFold(name, cleanText(c.raw))
	}):
		return false // the header of a second file that was joined to the first
	case r.hashed && (!t.options.EveryRow || len(t.header) < 2):
		// Among plain numbers, "#2" is one commented out. Under a header, rows may leave their last cells out.
		fits := len(r.cells) == len(t.Columns) || len(r.cells) < len(t.header)
		return !t.numbered && fits && origin.IsHost(cleanText(r.Raw(t.host)))
	}
	return true
}

// Sample gives a column's text in each of the first rows, without warnings.
func (t *Table) Sample(column int) []string {
	var texts []string
	rows := t.surveyed
	if t.parquet != nil {
		rows = t.parquet.sample(column)
	}
	for _, r := range rows {
		text := ""
		if !r.Null(column) {
			text = t.unreversed(column, cleanText(r.cells[column].raw))
		}
		texts = append(texts, text)
	}
	return texts
}
