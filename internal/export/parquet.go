package export

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"slices"

	"github.com/robotscensus/robotscensus/internal/parquetfile"
	"github.com/robotscensus/robotscensus/internal/store"
)

// NewParquet starts a file of rows in the format store.AsBinary. Its numerics are text.
func NewParquet(w io.Writer, columns []store.Column) (Writer, error) {
	return parquetfile.NewWriter(w, parquetfile.Table{Fields: fieldsOf(columns)})
}

func fieldsOf(columns []store.Column) []parquetfile.Field {
	fields := make([]parquetfile.Field, len(columns))
	for i, name := range distinctNames(columns) {
		fields[i].Column = columns[i]
		fields[i].Name = name
	}
	return fields
}

// Parquet writes a result in the format store.AsBinary.
//
// Every sum and average in Postgres is a numeric of no stated size, while
// Parquet wants a decimal's scale before the first row. So a result with
// numerics waits in a temporary file until all their digits have been seen.
func Parquet(ctx context.Context, w io.Writer, query *store.Query) error {
	t := parquetfile.Table{Fields: fieldsOf(query.Columns)}
	if !slices.ContainsFunc(query.Columns, func(c store.Column) bool { return c.Kind == store.Numeric }) {
		return writeParquet(w, t, func(out *parquetfile.Writer) error { return query.Rows(ctx, out.Add) })
	}
	waiting, err := newSpool(len(t.Fields))
	if err != nil {
		return err
	}
	defer waiting.close()
	blocks, err := spoolAndFit(ctx, waiting, query, t.Fields)
	if err != nil {
		return err
	}
	return writeParquet(w, t, func(out *parquetfile.Writer) error {
		for _, b := range blocks {
			if err := waiting.read(b, out.Add); err != nil || ctx.Err() != nil {
				return cmp.Or(err, ctx.Err())
			}
		}
		return nil
	})
}

func writeParquet(w io.Writer, t parquetfile.Table, addRows func(*parquetfile.Writer) error) error {
	out, err := parquetfile.NewWriter(w, t)
	if err != nil {
		return err
	}
	if err := addRows(out); err != nil {
		return err
	}
	return out.Close()
}

// digits is the most that a column's numerics have on each side of the point.
type digits struct {
	whole, fraction int
	infinite        bool
}

func (d *digits) add(number []byte) {
	whole, fraction, _ := bytes.Cut(bytes.TrimLeft(number, "-0"), []byte("."))
	*d = digits{max(d.whole, len(whole)), max(d.fraction, len(fraction)), d.infinite || !isFinite(number)}
}

// spoolAndFit makes a decimal of each numeric field whose values all fit one. The others stay text.
func spoolAndFit(ctx context.Context, waiting *spool, query *store.Query, fields []parquetfile.Field) (blocks []block, err error) {
	const blockBytes = 1 << 20
	seen := make([]digits, len(fields))
	err = query.Rows(ctx, func(values [][]byte) error {
		for i, value := range values {
			if fields[i].Kind == store.Numeric {
				seen[i].add(value)
			}
		}
		if waiting.add(values); len(waiting.pending) < blockBytes {
			return nil
		}
		blocks = append(blocks, waiting.endBlock())
		return waiting.flush()
	})
	if err != nil {
		return nil, err
	}
	for i, d := range seen {
		if fields[i].Kind == store.Numeric && !d.infinite && d.whole+d.fraction <= parquetfile.DecimalDigits {
			fields[i].Decimal, fields[i].Scale = true, d.fraction
		}
	}
	return append(blocks, waiting.endBlock()), waiting.flush()
}
