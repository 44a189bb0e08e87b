package export

import (
	"io"

	"github.com/robotscensus/robotscensus/pipeline/internal/store"
)

// AppendCSVField appends text as CSV has it, safe for a spreadsheet.
func AppendCSVField(line []byte, text string) []byte { return appendField(line, []byte(text), true) }

// ParquetWriter writes rows that do not come from Postgres.
type ParquetWriter struct {
	file  *parquetFile
	batch *batch
}

// NewParquetWriter starts a file. It leaves w open.
func NewParquetWriter(w io.Writer, columns []store.Column) (*ParquetWriter, error) {
	file, err := newParquetFile(w, table{fields: fieldsOf(columns)})
	return &ParquetWriter{file, newBatch(len(columns))}, err
}

// Add copies a row in the format store.AsBinary.
func (p *ParquetWriter) Add(values [][]byte) error {
	if p.batch.rows == batchRows || len(p.batch.bytes) >= batchBytes {
		if err := p.flush(); err != nil {
			return err
		}
	}
	return p.batch.add(p.file.fields, values)
}

func (p *ParquetWriter) flush() error {
	err := p.file.add(p.batch)
	spareBatches.Put(p.batch)
	p.batch = newBatch(len(p.file.fields))
	return err
}

// Close ends the file.
func (p *ParquetWriter) Close() error {
	if p.batch.rows > 0 {
		if err := p.flush(); err != nil {
			return err
		}
	}
	return p.file.Close()
}
