package store

import (
	"context"
	"errors"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
)

// Query is a statement that is ready to run once.
type Query struct {
	Columns   []Column
	Superuser bool // whether a user's statement came in on a superuser's connection
	conn      *pgconn.PgConn
	wire      []int16
	arguments [][]byte
}

// Three things keep a user's statement from writing. The extended protocol
// takes one statement only. One that gives no rows, such as SET, DO or COPY, is
// never run. The transaction is read-only and never committed.
//
// A superuser's functions can also reach the server's files, which no
// transaction covers, so it steps down to a role that reads. That stops only
// mistakes: a statement can step up again with set_config.
const beginReading = `
	BEGIN READ ONLY ISOLATION LEVEL REPEATABLE READ;
	SET LOCAL DateStyle = ISO; SET LOCAL bytea_output = hex; SET LOCAL extra_float_digits = 3; SET LOCAL statement_timeout TO DEFAULT;
	SELECT set_config('transaction_timeout', NULL, true) WHERE current_setting('transaction_timeout', true) IS NOT NULL;
	SELECT set_config('search_path', coalesce(string_agg(quote_ident(name), ', '), ''), true) FROM unnest(current_schemas(false)) AS name;
	SELECT set_config('role', rolname, true) FROM pg_roles WHERE rolname = 'pg_read_all_data' AND current_setting('is_superuser')::boolean`

var errNoColumns = errors.New("the statement gives no columns, and only reading is allowed here: write one SELECT, WITH, VALUES, TABLE, SHOW or EXPLAIN")

// Query hands do a user's statement, which cannot write to the database. A fault
// in the statement is a *pgconn.PgError.
func (s *Store) Query(ctx context.Context, statement string, format Format, do func(*Query) error) error {
	if strings.ContainsRune(statement, 0) {
		return errors.New("the query holds a NUL byte: save it as UTF-8")
	}
	pooled, err := s.pool.Acquire(ctx)
	if err != nil {
		return err
	}
	// The connection is not used again, so no lock or setting outlives the query.
	query := &Query{conn: pooled.Hijack().PgConn()}
	defer query.close(ctx)
	query.Superuser = query.conn.ParameterStatus("is_superuser") == "on"
	if err := query.conn.Exec(ctx, beginReading).Close(); err != nil {
		return err
	}
	description, err := query.conn.Prepare(ctx, "", statement, nil)
	switch {
	case err != nil:
		return err
	case len(description.Fields) == 0:
		return errNoColumns
	case len(description.ParamOIDs) > 0:
		return errors.New("the query has a parameter such as $1: write its value in its place")
	}
	query.Columns, query.wire = describeFields(description.Fields, format)
	return do(query)
}

// close waits for the server to be told, which stops a query that still runs.
func (q *Query) close(ctx context.Context) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), connectTimeout)
	defer cancel()
	_ = q.conn.Close(ctx) // nothing was written, so nothing can be lost
	select {
	case <-q.conn.CleanupDone():
	case <-ctx.Done():
	}
}

// Rows runs the statement and calls row with each row. A null is nil, and the
// values are valid only during the call.
func (q *Query) Rows(ctx context.Context, row func(values [][]byte) error) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	return eachRow(q.conn.ExecPrepared(ctx, "", q.arguments, nil, q.wire), cancel, row)
}

// query hands do one of our own statements, in the format AsText.
func (s *Snapshot) query(ctx context.Context, do func(*Query) error, statement string, arguments ...string) error {
	return s.read(ctx, func(tx pgx.Tx) error {
		query := &Query{conn: tx.Conn().PgConn()}
		if _, err := tx.Exec(ctx, "SET LOCAL DateStyle = ISO"); err != nil {
			return err
		}
		description, err := query.conn.Prepare(ctx, "", statement, nil)
		if err != nil {
			return err
		}
		query.Columns, query.wire = describeFields(description.Fields, AsText)
		for _, argument := range arguments {
			query.arguments = append(query.arguments, []byte(argument))
		}
		return do(query)
	})
}
