package input

import (
	"github.com/apache/arrow-go/v18/parquet"
	"github.com/apache/arrow-go/v18/parquet/schema"
	"github.com/xuri/excelize/v2"
)

// IsNumber reports whether the file stores a cell as a number, as JSON, Parquet
// and workbooks can. A point in its text is then the decimal mark, in any country.
func (r *Row) IsNumber(column int) bool {
	switch t := r.table; {
	case r.Null(column):
		return false
	case t.parquet != nil:
		c := t.parquet.MetaData().Schema.Column(column)
		_, decimal := c.LogicalType().(schema.DecimalLogicalType)
		return decimal || c.PhysicalType() == parquet.Types.Float || c.PhysicalType() == parquet.Types.Double
	case t.book != nil:
		name, _ := excelize.CoordinatesToCellName(column+1, r.Line) // GetCellType refuses a bad name
		kind, err := t.book.GetCellType(t.sheet, name)
		return err == nil && (kind == excelize.CellTypeUnset || kind == excelize.CellTypeNumber)
	}
	return r.cells[column].number
}
