// Package store holds the project's SQL. Every write is one transaction that
// can be repeated, so any stage may be killed at any moment and run again.
package store

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"runtime"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

// Store is a database with the current schema. It is safe for concurrent use.
type Store struct {
	pool *pgxpool.Pool
	// A snapshot holds one connection and reads through others, so snapshots must never hold them all.
	snapshots chan struct{}
}

const (
	connectTimeout = 10 * time.Second
	// MaxWriters bounds how many batches one process should write at once.
	MaxWriters = 24
	// Beside its writers a process holds locks, a stream of work and a snapshot.
	spareConnections = 10
)

// Crawls differ in size by millions, so a plan made for one must not be kept
// for another. Locks and snapshots are rightly held for hours, and the
// keep-alives free those of a machine that vanished. transaction_timeout is new in Postgres 17.
const sessionSettings = `
	SET timezone = 'UTC'; SET client_encoding = 'UTF8'; SET plan_cache_mode = force_custom_plan; SET jit = off;
	SET statement_timeout = 0; SET lock_timeout = 0; SET idle_session_timeout = 0; SET idle_in_transaction_session_timeout = 0;
	SELECT set_config('transaction_timeout', '0', false) WHERE current_setting('transaction_timeout', true) IS NOT NULL;
	SET tcp_keepalives_idle = 15; SET tcp_keepalives_interval = 5; SET tcp_keepalives_count = 3`

// Open connects and brings the schema up to date.
func Open(ctx context.Context, url string) (*Store, error) {
	s, err := Connect(ctx, url)
	if err != nil {
		return nil, err
	}
	for _, step := range []func(context.Context) error{s.migrate, s.addBundledAgents} {
		if err := step(ctx); err != nil {
			s.Close()
			return nil, err
		}
	}
	return s, nil
}

// Connect leaves the schema as it is, so only the methods that need none may be called.
func Connect(ctx context.Context, url string) (*Store, error) {
	config, err := pgxpool.ParseConfig(url)
	if err != nil {
		// The parser's own message may quote the password.
		return nil, errors.New("the database URL is not valid: write it as postgres://USER:PASSWORD@HOST:PORT/DATABASE, with special characters percent-encoded")
	}
	config.MaxConns = int32(min(2*runtime.GOMAXPROCS(0), MaxWriters) + spareConnections)
	if config.ConnConfig.ConnectTimeout == 0 {
		config.ConnConfig.ConnectTimeout = connectTimeout
	}
	config.AfterConnect = func(ctx context.Context, conn *pgx.Conn) error {
		_, err := conn.Exec(ctx, sessionSettings)
		return err
	}
	pool, err := pgxpool.NewWithConfig(ctx, config)
	if err != nil {
		return nil, err
	}
	s := &Store{pool: pool, snapshots: make(chan struct{}, config.MaxConns/2)}
	if err := s.ping(ctx); err != nil {
		pool.Close()
		return nil, err
	}
	return s, nil
}

// ServerVersion is the major version of Postgres.
func (s *Store) ServerVersion(ctx context.Context) (version int, err error) {
	err = s.pool.QueryRow(ctx, "SELECT current_setting('server_version_num')::integer / 10000").Scan(&version)
	return version, err
}

func (s *Store) ping(ctx context.Context) error {
	err := s.pool.Ping(ctx)
	if err == nil || ctx.Err() != nil {
		return err
	}
	// One line is given for each way that was tried, and the last says enough.
	lines := strings.Split(strings.TrimPrefix(err.Error(), "failed to connect to "), "\n")
	return fmt.Errorf("cannot reach the database: %s", strings.TrimSpace(lines[len(lines)-1]))
}

// Close ends all connections.
func (s *Store) Close() { s.pool.Close() }

// write runs one transaction. The locks rely on each statement seeing what
// was committed before it, whatever the server's default level is.
func (s *Store) write(ctx context.Context, do func(pgx.Tx) error) error {
	return pgx.BeginTxFunc(ctx, s.pool, pgx.TxOptions{IsoLevel: pgx.ReadCommitted}, do)
}

// stream yields the rows of a query as they arrive, each scanned into the
// fields of a T in order. The arguments are whatever pgx can encode.
func stream[T any](ctx context.Context, s *Store, query string, arguments ...any) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		ctx, cancel := context.WithCancel(ctx)
		rows, _ := s.pool.Query(ctx, query, arguments...) // rows.Err has the error
		defer rows.Close()
		defer cancel() // first, or Close would read every remaining row
		for rows.Next() {
			row, err := pgx.RowToStructByPos[T](rows)
			if !yield(row, err) || err != nil {
				return
			}
		}
		if err := rows.Err(); err != nil {
			var none T
			yield(none, err)
		}
	}
}

// refreshStatistics tells the planner about a bulk load. A private server
// seldom lives long enough for autovacuum to do it.
func (s *Store) refreshStatistics(ctx context.Context, tables string) error {
	_, err := s.pool.Exec(ctx, "ANALYZE (SKIP_LOCKED) "+tables)
	return err
}

// RefreshAllStatistics does so for every table, as a restore needs.
func (s *Store) RefreshAllStatistics(ctx context.Context) error { return s.refreshStatistics(ctx, "") }
