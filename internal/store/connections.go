package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"strings"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
)

const (
	connectTimeout = 10 * time.Second
	// MaxWriters bounds how many batches one process should write at once.
	MaxWriters = 24

	// defaultConnections lets three workers share PgBouncer's default pool of 20.
	defaultConnections = 7
	// ownConnections are outside the pool, because they hold locks or a user's statement. No command has more at once.
	ownConnections = 2
	// leastConnections leaves the pool one connection to keep open and one to work on.
	leastConnections = ownConnections + 2
	// idleTime is under connectTimeout, so that a process that waits at a pooler gets what others do not use.
	idleTime = 3 * time.Second
)

// Unshared adds to the URL of a server that has no other users the settings that make full use of it.
func Unshared(url string) string {
	return fmt.Sprintf("%s&pool_max_conns=%d&pool_max_conn_idle_time=30m", url, min(2*runtime.GOMAXPROCS(0), MaxWriters)+12)
}

// Crawls differ in size by millions, so a plan made for one must not be kept
// for another. Locks and snapshots are rightly held for hours, and the
// keep-alives free those of a machine that vanished. transaction_timeout is new in Postgres 17.
const sessionSettings = `
	SET timezone = 'UTC'; SET client_encoding = 'UTF8'; SET plan_cache_mode = force_custom_plan; SET jit = off;
	SET statement_timeout = 0; SET lock_timeout = 0; SET idle_session_timeout = 0; SET idle_in_transaction_session_timeout = 0;
	SELECT set_config('transaction_timeout', '0', false) WHERE current_setting('transaction_timeout', true) IS NOT NULL;
	SET tcp_keepalives_idle = 15; SET tcp_keepalives_interval = 5; SET tcp_keepalives_count = 3`

// poolConfig takes pool_max_conns for all the connections of the process, those outside the pool too.
func poolConfig(url string) (*pgxpool.Config, error) {
	config, err := pgxpool.ParseConfig(url)
	if err != nil {
		// The parser's own message may quote the password.
		return nil, errors.New("the database URL is not valid: write it as postgres://USER:PASSWORD@HOST:PORT/DATABASE, with special characters percent-encoded")
	}
	written, err := pgconn.ParseConfig(url) // which keeps the pool's settings, and so tells which were given
	if err != nil {
		return nil, err
	}
	if written.RuntimeParams["pool_max_conns"] == "" {
		config.MaxConns = defaultConnections
	}
	if written.RuntimeParams["pool_max_conn_idle_time"] == "" {
		config.MaxConnIdleTime, config.HealthCheckPeriod = idleTime, time.Second
	}
	if config.MaxConns < leastConnections {
		return nil, fmt.Errorf("pool_max_conns in the database URL is %d, but a command needs up to %d connections at once: raise it", config.MaxConns, leastConnections)
	}
	config.MaxConns -= ownConnections
	config.ConnConfig.ConnectTimeout = cmp.Or(config.ConnConfig.ConnectTimeout, connectTimeout)
	config.AfterConnect = setUpSession
	return config, nil
}

// setUpSession has a time limit, since a pooler that is full takes a client in and then keeps it waiting.
func setUpSession(ctx context.Context, conn *pgx.Conn) error {
	limit := conn.Config().ConnectTimeout
	limited, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	_, err := conn.Exec(limited, sessionSettings)
	if err != nil && ctx.Err() == nil && limited.Err() != nil {
		return fmt.Errorf("the server took a connection but ran nothing on it for %s, as a pooler such as PgBouncer does when its pool is full: "+
			"enlarge that pool, run fewer commands at once, or lower pool_max_conns in the database URL (at least %d)", limit, leastConnections)
	}
	return err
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

// keepOpen waits until the caller may keep one of the pool's connections while it works
// through others. Such callers get half the pool, or they could all wait for each other.
func (s *Store) keepOpen(ctx context.Context) (release func(), err error) {
	select {
	case s.keptOpen <- struct{}{}:
		return sync.OnceFunc(func() { <-s.keptOpen }), nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// ownConnection opens a connection beside the pool, whose own have read the catalog and are worth keeping.
// Its locks last until release is called or the process dies.
func (s *Store) ownConnection(ctx context.Context) (conn *pgx.Conn, release func(), err error) {
	if conn, err = pgx.ConnectConfig(ctx, s.pool.Config().ConnConfig); err != nil {
		return nil, nil, err
	}
	if err := setUpSession(ctx, conn); err != nil {
		_ = conn.Close(ctx)
		return nil, nil, err
	}
	return conn, sync.OnceFunc(func() {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), connectTimeout)
		defer cancel()
		// Closing would unlock too, but only some time after we return.
		_, _ = conn.Exec(ctx, "SELECT pg_advisory_unlock_all()")
		_ = conn.Close(ctx)
	}), nil
}
