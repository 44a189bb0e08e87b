package pgtest

import (
	"context"
	"strings"
	"sync"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

// A new connection costs more than most queries, so those to a test's schema are kept, by its URL.
var (
	pools      = map[string]*pgxpool.Pool{}
	poolsMutex sync.Mutex
)

func keepConnections(t testing.TB, url string) string {
	pool := newPool(t, url)
	t.Cleanup(pool.Close)
	poolsMutex.Lock()
	defer poolsMutex.Unlock()
	pools[url] = pool
	return url
}

func newPool(t testing.TB, url string) *pgxpool.Pool {
	config, err := pgxpool.ParseConfig(url)
	check(t, err)
	config.AfterRelease = func(conn *pgx.Conn) bool { // settings and temporary tables end with their statements
		return conn.PgConn().Exec(context.Background(), "DISCARD ALL").Close() == nil
	}
	pool, err := pgxpool.NewWithConfig(context.Background(), config)
	check(t, err)
	return pool
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Exec runs one or more statements.
func Exec(t testing.TB, url, statements string) {
	t.Helper()
	Rows(t, url, statements)
}

// Rows runs statements and returns the last result as text: a line for each
// row, with "|" between the values and nothing for a null.
func Rows(t testing.TB, url, statements string) string {
	t.Helper()
	ctx := context.Background() // the test's own is cancelled before its clean-up
	poolsMutex.Lock()
	pool := pools[url]
	poolsMutex.Unlock()
	if pool == nil {
		pool = newPool(t, url)
		defer pool.Close()
	}
	conn, err := pool.Acquire(ctx)
	check(t, err)
	defer conn.Release()
	results, err := conn.Conn().PgConn().Exec(ctx, statements).ReadAll()
	if err != nil {
		t.Fatalf("%.200s: %v", statements, err)
	}
	var lines []string
	for _, row := range results[len(results)-1].Rows {
		values := make([]string, len(row))
		for i, value := range row {
			values[i] = string(value)
		}
		lines = append(lines, strings.Join(values, "|"))
	}
	return strings.Join(lines, "\n")
}

// Want fails the test unless Rows gives want.
func Want(t testing.TB, url, query, want string) {
	t.Helper()
	if got := Rows(t, url, query); got != want {
		t.Errorf("%s\ngot:\n%s\nwant:\n%s", query, got, want)
	}
}
