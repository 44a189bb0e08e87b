package pipeline

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/jackc/pgx/v5/pgconn"

	"github.com/robotscensus/robotscensus/internal/export"
	"github.com/robotscensus/robotscensus/internal/store"
)

// Format is a way to write the result of a query.
type Format string

// The formats of Export.
const (
	CSV      Format = "csv"     // with an apostrophe before text that a spreadsheet would run
	RawCSV   Format = "raw-csv" // without it
	JSON     Format = "json"    // an array of objects
	Markdown Format = "markdown"
	Parquet  Format = "parquet"
)

// Row is a row of a query's result. Its values are text, with every digit of a
// number; a null is nil.
type Row []*string

// Query runs one SQL statement that can read and not write. It calls header
// once with the names of the columns, then row with each row as it arrives.
// A fault in the statement is a *QueryError. Config.Warn hears if the database
// user is a superuser, whose statements can also reach the server's files.
func (c *Census) Query(ctx context.Context, statement string, header func(columns []string), row func(Row) error) error {
	return c.query(ctx, statement, store.AsText, func(query *store.Query) error {
		names := make([]string, len(query.Columns))
		for i, column := range query.Columns {
			names[i] = column.Name
		}
		header(names)
		return query.Rows(ctx, func(values [][]byte) error {
			cells := make(Row, len(values))
			for i, value := range values {
				if value != nil {
					cells[i] = new(string(export.Cell(&query.Columns[i], value)))
				}
			}
			return row(cells)
		})
	})
}

// Export runs a statement as Query does, and streams its result to w.
func (c *Census) Export(ctx context.Context, w io.Writer, statement string, format Format) error {
	arrival := store.AsText
	if format == Parquet {
		arrival = store.AsBinary
	}
	return c.query(ctx, statement, arrival, func(query *store.Query) error {
		switch format {
		case CSV, RawCSV:
			return export.CSV(ctx, w, query, format == RawCSV)
		case JSON:
			return export.JSON(ctx, w, query)
		case Markdown:
			return export.Markdown(ctx, w, query)
		case Parquet:
			return export.Parquet(ctx, w, query)
		}
		return fmt.Errorf("%q is not a format", format)
	})
}

func (c *Census) query(ctx context.Context, statement string, format store.Format, do func(*store.Query) error) error {
	return locate(statement, c.store.Query(ctx, statement, format, func(query *store.Query) error {
		if query.Superuser {
			c.warn("warning: the database user is a superuser, so a query can reach the server's files. Run only SQL that you trust, or connect as another user.")
		}
		return do(query)
	}))
}

// QueryError is Postgres's refusal of a statement.
type QueryError struct {
	Message, Detail, Hint string
	// Line and Column count from 1, in characters. They are 0 if the fault has no place.
	Line, Column int
}

func (e *QueryError) Error() string {
	if e.Line == 0 {
		return e.Message
	}
	return fmt.Sprintf("line %d, column %d: %s", e.Line, e.Column, e.Message)
}

func locate(statement string, err error) error {
	refusal, ok := errors.AsType[*pgconn.PgError](err)
	if !ok {
		return err
	}
	located := &QueryError{Message: refusal.Message, Detail: refusal.Detail, Hint: refusal.Hint}
	if refusal.Position > 0 {
		characters := []rune(statement)
		lines := strings.Split(string(characters[:min(int(refusal.Position)-1, len(characters))]), "\n")
		located.Line, located.Column = len(lines), len([]rune(lines[len(lines)-1]))+1
	}
	const syntaxError, undefinedTable, readOnly, notPermitted = "42601", "42P01", "25006", "42501"
	switch {
	case refusal.Code == syntaxError && refusal.Routine == "exec_parse_message":
		located.Message = "the query holds several statements: give one at a time"
	case refusal.Code == undefinedTable && located.Hint == "" && located.Detail == "":
		located.Hint = "SELECT DISTINCT view FROM dictionary lists the views."
	case refusal.Code == readOnly, refusal.Code == notPermitted:
		located.Hint = "Only reading is allowed here."
	}
	return located
}
