package input

import (
	"io"
	"slices"
	"strings"

	"github.com/apache/arrow-go/v18/parquet"
	"github.com/apache/arrow-go/v18/parquet/file"
	"github.com/apache/arrow-go/v18/parquet/schema"
)

// maxPage bounds what is unpacked at once. pyarrow puts 1,024 values in a page, however long they are.
const maxPage = 1 << 30

type parquetFile struct{ *file.Reader }

// ParquetFile gives the file behind a table of that format, in which [Row.Line] counts from 1.
func (t *Table) ParquetFile() *file.Reader { return t.parquet.Reader }

func (f *File) parquetTable(o Options, visit func(*Table) error) error {
	whole, err := f.randomAccess()
	if err != nil {
		return err
	}
	t := f.newTable(o, Parquet)
	err = guard("Parquet file", func() error {
		properties := parquet.NewReaderProperties(nil)
		properties.BufferedStreamEnabled, properties.BufferSize = true, bufferBytes // or a whole column chunk is held
		properties.PageStreamingEnabled = true
		properties.MaxCompressedPageSize, properties.MaxUncompressedPageSize = min(maxPage, whole.Size()), maxPage
		r, err := file.NewParquetReader(whole, file.WithReadProps(properties))
		if err != nil {
			return err
		}
		t.parquet = &parquetFile{r}
		for _, column := range r.MetaData().Schema.Columns() {
			t.setColumns([]string{parquetName(column)})
		}
		return nil
	})
	if err != nil {
		return err
	}
	return visit(t)
}

// parquetName leaves out the levels that wrap a list, so "domains.list.element" is "domains".
func parquetName(column *schema.Column) string {
	var parts []string
	for node := column.SchemaNode(); node.Parent() != nil; node = node.Parent() {
		if !isList(node.Parent()) && !isList(node.Parent().Parent()) {
			parts = slices.Insert(parts, 0, node.Name())
		}
	}
	return cleanText(strings.Join(parts, "."))
}

func isList(node schema.Node) bool {
	return node != nil && node.ConvertedType() == schema.ConvertedTypes.List
}

// rows reads the given columns, or all.
func (p *parquetFile) rows(columns []int) func(*Row) error {
	if columns == nil {
		for i := range p.MetaData().Schema.NumColumns() {
			columns = append(columns, i)
		}
	}
	columns = slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(columns))), func(i int) bool { return i == NoColumn })
	cursors := make([]*columnCursor, len(columns))
	group, left, line := 0, int64(0), 0
	return func(r *Row) error {
		err := guard("Parquet file", func() error {
			for ; left <= 0; group++ {
				if group == p.NumRowGroups() {
					return nil
				}
				rows := p.RowGroup(group)
				left = rows.NumRows()
				for i, column := range columns {
					chunk, err := rows.Column(column)
					if err != nil {
						return err
					}
					cursors[i] = newColumnCursor(chunk)
				}
			}
			left, line = left-1, line+1
			r.Line = line
			for i, column := range columns {
				if err := cursors[i].readRow(r, column); err != nil {
					return err
				}
			}
			return nil
		})
		if err == nil && r.Line == 0 {
			return io.EOF
		}
		return err
	}
}

// sample reads the first rows of one column. Damage shows when the rows are read.
func (p *parquetFile) sample(column int) (rows []*Row) {
	next := p.rows([]int{column})
	for size := 0; len(rows) < sampleRows && size < sampleBytes; {
		r := new(Row)
		if next(r) != nil {
			break
		}
		rows, size = append(rows, r), size+len(r.Raw(column))
	}
	return rows
}
