package store

import (
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgtype"
)

// Kind is what a column holds, as far as a file format needs to know.
type Kind int

// Text is also the kind of every type that is not named here.
const (
	Text Kind = iota
	JSON
	Numeric
	Boolean
	Bytes
	Int16
	Int32
	Int64
	Float32
	Float64
	Date
	Timestamp // without a time zone
	Instant   // with one
)

// Column describes a column of a view or of a query's result.
type Column struct {
	Name        string
	Description string // only of a view's column
	Kind        Kind
	List        bool // an array of Kind
	// Unnested says that one row arrives for several: this column as an array with an element for each,
	// or as null if all are null, and the others once. If any column is, the first after the leading ones is.
	Unnested bool
}

var kinds = []struct {
	kind          Kind
	scalar, array uint32
}{
	{Text, pgtype.TextOID, pgtype.TextArrayOID},
	{Text, pgtype.VarcharOID, pgtype.VarcharArrayOID},
	{Text, pgtype.NameOID, pgtype.NameArrayOID},
	{JSON, pgtype.JSONOID, pgtype.JSONArrayOID},
	{JSON, pgtype.JSONBOID, pgtype.JSONBArrayOID},
	{Numeric, pgtype.NumericOID, pgtype.NumericArrayOID},
	{Boolean, pgtype.BoolOID, pgtype.BoolArrayOID},
	{Bytes, pgtype.ByteaOID, pgtype.ByteaArrayOID},
	{Int16, pgtype.Int2OID, pgtype.Int2ArrayOID},
	{Int32, pgtype.Int4OID, pgtype.Int4ArrayOID},
	{Int64, pgtype.Int8OID, pgtype.Int8ArrayOID},
	{Float32, pgtype.Float4OID, pgtype.Float4ArrayOID},
	{Float64, pgtype.Float8OID, pgtype.Float8ArrayOID},
	{Date, pgtype.DateOID, pgtype.DateArrayOID},
	{Timestamp, pgtype.TimestampOID, pgtype.TimestampArrayOID},
	{Instant, pgtype.TimestamptzOID, pgtype.TimestamptzArrayOID},
}

// Format is the form in which values arrive from Postgres.
type Format int

const (
	// AsText is every value as psql would show it.
	AsText Format = iota
	// AsBinary is Postgres's binary format, except that JSON, numerics and
	// unknown types stay text. So does an array of them, which is then no List.
	AsBinary
)

// describeFields gives the columns of a result, and the wire format to ask of each.
func describeFields(fields []pgconn.FieldDescription, format Format) (columns []Column, wire []int16) {
	columns, wire = make([]Column, len(fields)), make([]int16, len(fields))
	for i, field := range fields {
		columns[i].Name = field.Name
		for _, k := range kinds {
			list, staysText := field.DataTypeOID == k.array, k.kind == JSON || k.kind == Numeric
			if !list && field.DataTypeOID != k.scalar || list && staysText && format == AsBinary {
				continue
			}
			columns[i].Kind, columns[i].List = k.kind, list
			if format == AsBinary && !staysText {
				wire[i] = pgx.BinaryFormatCode
			}
		}
	}
	return columns, wire
}
