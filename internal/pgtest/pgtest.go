// Package pgtest gives each test an empty schema on a real Postgres.
//
// The server is a private one that the test binaries share, or the one that
// the URL in TEST_DATABASE_URL names. DATABASE_URL is never used, so tests
// cannot touch a user's crawls.
package pgtest

import (
	"context"
	"crypto/rand"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/robotscensus/robotscensus/internal/localpg"
)

var serverURL = os.Getenv("TEST_DATABASE_URL")

// Main runs a package's tests with the server up. Call it from TestMain.
func Main(m *testing.M) {
	if serverURL != "" {
		m.Run()
		return
	}
	// A folder for each choice of programs, since data belongs to the version that wrote it.
	home := fmt.Sprintf("robotscensus-test-%d-%x", os.Geteuid(), crc32.ChecksumIEEE([]byte(os.Getenv("ROBOTSCENSUS_PG_BIN"))))
	server, err := localpg.Join(context.Background(), filepath.Join(os.TempDir(), home))
	if err == nil {
		serverURL = server.URL()
		m.Run()
		err = server.Leave()
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "test database:", err)
		os.Exit(2)
	}
}

// URL returns a connection URL whose search path is a new, empty schema,
// which is dropped when the test ends.
func URL(t testing.TB) string {
	t.Helper()
	schema := "test_" + strings.ToLower(rand.Text())
	Exec(t, serverURL, "CREATE SCHEMA "+schema)
	t.Cleanup(func() { Exec(t, serverURL, "DROP SCHEMA "+schema+" CASCADE") })
	separator := "?"
	if strings.Contains(serverURL, "?") {
		separator = "&"
	}
	return serverURL + separator + "options=-csearch_path%3D" + schema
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
	conn, err := pgx.Connect(ctx, url)
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close(ctx)
	results, err := conn.PgConn().Exec(ctx, statements).ReadAll()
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
