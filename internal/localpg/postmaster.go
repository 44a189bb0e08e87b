package localpg

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
)

const (
	pollEvery = 5 * time.Millisecond
	// After kill -9 the old server's children linger for a moment, and a new one will not start beside them.
	retryStartsFor = 15 * time.Second
	// Recovery and the last checkpoint can each take minutes on a slow disk.
	patience = 10 * time.Minute
)

// ensureRunning returns once the server accepts connections.
func (c *cluster) ensureRunning(ctx context.Context) error {
	if _, err := os.Stat(c.path("data")); errors.Is(err, fs.ErrNotExist) {
		if err := c.create(); err != nil {
			return err
		}
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	var exited <-chan struct{} // of the server that we started, while it lives
	began := time.Now()
	for {
		running := c.postmaster() != 0
		if running {
			conn, err := pgconn.Connect(ctx, c.url())
			if err == nil {
				return conn.Close(ctx)
			}
			if refusal, ok := errors.AsType[*pgconn.PgError](err); ok && !strings.HasPrefix(refusal.Code, "57") {
				return err // class 57 is a server on its way up or down
			}
		}
		if !running && exited == nil {
			var err error
			if exited, err = c.launch(); err != nil {
				return err
			}
		}
		select {
		case <-exited:
			if time.Since(began) > retryStartsFor {
				return fmt.Errorf("the server did not start: %s", c.lastComplaint())
			}
			exited = nil
			time.Sleep(200 * time.Millisecond)
		case <-time.After(pollEvery):
		case <-ctx.Done():
			return fmt.Errorf("the server is not ready (see %s): %w", c.path("server.log"), ctx.Err())
		}
	}
}

func (c *cluster) launch() (exited <-chan struct{}, err error) {
	text, err := os.ReadFile(c.path("data/PG_VERSION"))
	if err != nil {
		return nil, err
	}
	version, err := strconv.Atoi(string(bytes.TrimSpace(text)))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", c.path("data/PG_VERSION"), err)
	}
	programs, err := findPrograms(version)
	if err != nil {
		return nil, err
	}
	if err := c.disownLockFiles(); err != nil {
		return nil, err
	}
	log, err := os.OpenFile(c.path("server.log"), os.O_CREATE|os.O_WRONLY|os.O_TRUNC|os.O_APPEND, 0o600)
	if err != nil {
		return nil, err
	}
	defer log.Close()
	cmd := exec.Command(filepath.Join(programs, "postgres"), "-h", "", "-p", port, "-k", `"`+c.socketDir+`"`)
	cmd.Stdout, cmd.Stderr = log, log
	if err := c.start(cmd, "data"); err != nil {
		return nil, err
	}
	done := make(chan struct{})
	go func() {
		_ = cmd.Wait() // the log says why it ended
		close(done)
	}()
	return done, nil
}

// postmaster returns the id of the running server's first process, or 0.
func (c *cluster) postmaster() int {
	text, _ := os.ReadFile(c.path("data/postmaster.pid")) // no file, no server
	first, _, _ := bytes.Cut(text, []byte("\n"))
	pid, err := strconv.Atoi(string(first))
	if err != nil || pid <= 0 || syscall.Kill(pid, 0) != nil {
		return 0
	}
	if runtime.GOOS != "linux" {
		return pid
	}
	// The id may belong to a zombie, or after a reboot to another program.
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	if err != nil || !bytes.Contains(stat, []byte("(postgres) ")) || bytes.Contains(stat, []byte(") Z ")) {
		return 0
	}
	cwd, cwdErr := os.Stat(fmt.Sprintf("/proc/%d/cwd", pid))
	data, dataErr := os.Stat(c.path("data"))
	if cwdErr == nil && dataErr == nil && !os.SameFile(cwd, data) {
		return 0
	}
	return pid
}

// disownLockFiles takes a dead server's id out of its lock files, since
// Postgres would take any process with that id for a live server. The rest of
// postmaster.pid stays: it tells Postgres whether old children still run.
func (c *cluster) disownLockFiles() error {
	const noProcess = "2147483646\n"
	text, err := os.ReadFile(c.path("data/postmaster.pid"))
	if _, rest, whole := bytes.Cut(text, []byte("\n")); whole {
		err = os.WriteFile(c.path("data/postmaster.pid"), append([]byte(noProcess), rest...), 0o600)
	} else if err == nil {
		err = os.Remove(c.path("data/postmaster.pid"))
	}
	for _, err := range []error{err, os.Remove(filepath.Join(c.socketDir, ".s.PGSQL."+port+".lock"))} {
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

func (c *cluster) stop() error {
	pid := c.postmaster()
	if pid == 0 {
		return nil
	}
	if err := syscall.Kill(pid, syscall.SIGINT); err != nil && !errors.Is(err, syscall.ESRCH) { // a fast shutdown
		return err
	}
	for deadline := time.Now().Add(patience); c.postmaster() != 0; time.Sleep(pollEvery) {
		if time.Now().After(deadline) {
			return fmt.Errorf("the server did not stop (see %s)", c.path("server.log"))
		}
	}
	if c.socketDir != c.dir {
		_ = os.Remove(c.socketDir) // the next start reuses it if it stays
	}
	return nil
}

func (c *cluster) lastComplaint() string {
	log, _ := os.ReadFile(c.path("server.log"))
	complaint := "no reason was given"
	for line := range strings.Lines(string(log)) {
		ourOwnKnocking := strings.Contains(line, "the database system is")
		if (strings.Contains(line, "FATAL") || strings.Contains(line, "PANIC")) && !ourOwnKnocking {
			complaint = strings.TrimSpace(line)
		}
	}
	return fmt.Sprintf("%s (see %s)", complaint, c.path("server.log"))
}
