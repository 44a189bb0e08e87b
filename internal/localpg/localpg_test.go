package localpg

import (
	"os"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/jackc/pgx/v5/pgconn"
)

func join(t *testing.T, home string) *Server {
	t.Helper()
	server, err := Join(t.Context(), home)
	if err != nil {
		t.Fatal(err)
	}
	return server
}

func leave(t *testing.T, server *Server) {
	t.Helper()
	if err := server.Leave(); err != nil {
		t.Error(err)
	}
}

func value(t *testing.T, server *Server, statements string) string {
	t.Helper()
	conn, err := pgconn.Connect(t.Context(), server.URL())
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close(t.Context())
	results, err := conn.Exec(t.Context(), statements).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	return string(results[len(results)-1].Rows[0][0])
}

func TestLifeOfAServer(t *testing.T) {
	// Too long for a socket, and closed to other users.
	home := filepath.Join(t.TempDir(), "a folder, with "+strings.Repeat("x", 100))
	servers := make([]*Server, 4)
	var joined sync.WaitGroup
	for i := range servers {
		joined.Go(func() {
			var err error
			if servers[i], err = Join(t.Context(), home); err != nil {
				t.Error(err)
			}
		})
	}
	if joined.Wait(); t.Failed() {
		return
	}
	for _, server := range servers[1:] {
		leave(t, server)
	}
	first := servers[0]
	if got := value(t, first, "CREATE TABLE kept AS SELECT 7 AS n; SELECT current_setting('is_superuser') || current_setting('listen_addresses')"); got != "off" {
		t.Errorf("superuser and addresses = %q, want off and none", got)
	}

	if err := syscall.Kill(first.cluster.postmaster(), syscall.SIGKILL); err != nil {
		t.Fatal(err)
	}
	second := join(t, home)
	if got := value(t, second, "SELECT n FROM kept"); got != "7" {
		t.Errorf("after kill -9 the table holds %s, want 7", got)
	}
	leave(t, first)
	leave(t, second)
	if _, err := os.Stat(second.cluster.path("data/postmaster.pid")); err == nil {
		t.Error("the last user left the server running")
	}

	if err := os.WriteFile(second.cluster.path("data/PG_VERSION"), []byte("9999\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := Join(t.Context(), home); err == nil || !strings.Contains(err.Error(), "Postgres 9999") {
		t.Errorf("data of another version: %v", err)
	}
}

func TestMissingProgramsNameTheRemedy(t *testing.T) {
	t.Setenv(programsVariable, t.TempDir())
	if _, err := Join(t.Context(), t.TempDir()); err == nil || !strings.Contains(err.Error(), installCommand()) {
		t.Errorf("got %v, want the command that installs Postgres", err)
	}
}

func TestAFailedStartNamesItsCause(t *testing.T) {
	c := &cluster{dir: t.TempDir()}
	log := "LOG:  starting\nFATAL:  could not extend file: No space left on device\nFATAL:  the database system is not yet accepting connections\n"
	if err := os.WriteFile(c.path("server.log"), []byte(log), 0o600); err != nil {
		t.Fatal(err)
	}
	if got := c.lastComplaint(); !strings.Contains(got, "No space left") {
		t.Errorf("got %q", got)
	}
}
