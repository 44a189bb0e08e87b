// Package pgtest gives each test a schema of its own on a real Postgres.
//
// The server is a private one that the test binaries share, or the one that
// the URL in TEST_DATABASE_URL names. DATABASE_URL is never used, so tests
// cannot touch a user's crawls.
package pgtest

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5/pgconn"

	"github.com/robotscensus/robotscensus/internal/localpg"
)

var (
	serverURL = os.Getenv("TEST_DATABASE_URL")
	private   = serverURL == ""
)

// Main runs a package's tests with the server up. Call it from TestMain.
func Main(m *testing.M) {
	if !private {
		m.Run()
		return
	}
	// A folder for each choice of programs, since data belongs to the version that wrote it.
	home := fmt.Sprintf("robotscensus-test-%d-%x", os.Geteuid(), crc32.ChecksumIEEE([]byte(os.Getenv("ROBOTSCENSUS_PG_BIN"))))
	server, err := localpg.Join(context.Background(), filepath.Join(os.TempDir(), home))
	if err == nil {
		serverURL = server.URL()
		if err = SpareTheDisk(serverURL); err == nil {
			m.Run()
		}
		err = errors.Join(err, asSuperuser(serverURL, dropDatabase(template)), server.Leave())
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "test database:", err)
		os.Exit(2)
	}
}

// SpareTheDisk stops a private server from guarding against a power cut. It still recovers from a kill as any other does.
func SpareTheDisk(url string) error {
	return asSuperuser(url, "ALTER SYSTEM SET fsync = off", "ALTER SYSTEM SET full_page_writes = off",
		"ALTER SYSTEM SET wal_init_zero = off", "SELECT pg_reload_conf()")
}

// asSuperuser runs statements on a private server, each as a transaction of its own.
func asSuperuser(url string, statements ...string) error {
	ctx := context.Background()
	conn, err := pgconn.Connect(ctx, url+"&user=postgres")
	if err != nil {
		return err
	}
	defer conn.Close(ctx)
	for _, statement := range statements {
		if err := conn.Exec(ctx, statement).Close(); err != nil {
			return fmt.Errorf("%s: %w", statement, err)
		}
	}
	return nil
}

// URL returns a connection URL whose search path is a new, empty schema,
// which is dropped when the test ends.
func URL(t testing.TB) string {
	t.Helper()
	schema := newName()
	Exec(t, serverURL, "CREATE SCHEMA "+schema)
	t.Cleanup(func() { Exec(t, serverURL, "DROP SCHEMA "+schema+" CASCADE") })
	return keepConnections(t, withSchema(serverURL, schema))
}

func newName() string { return "test_" + strings.ToLower(rand.Text()) }

func withSchema(url, schema string) string {
	separator := "?"
	if strings.Contains(url, "?") {
		separator = "&"
	}
	return url + separator + "options=-csearch_path%3D" + schema
}
