package input

import "fmt"

// Fault says why a row's cells cannot be trusted: its syntax is bad, or it has
// more than the table has columns, so that they may have shifted. Else it is nil.
func (r *Row) Fault() error {
	for i := len(r.table.Columns); i < len(r.cells); i++ {
		if r.Text(i) != "" {
			return fmt.Errorf("the row has %d cells, and the table %d columns; put quotes around a cell that holds the separator", len(r.cells), len(r.table.Columns))
		}
	}
	return r.Err
}
