// Package localpg runs a private Postgres server for as long as any command
// uses it. The server listens on a Unix socket only, in a folder that other
// users cannot enter.
package localpg

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"syscall"
)

// role owns the database of the same name. It is no superuser, so a query
// cannot reach the machine's files or programs.
const role = "robotscensus"

// Server is one process's hold on the private server.
type Server struct {
	cluster *cluster
	home    string
	// Every user holds a shared lock on this file, and the kernel drops it
	// however the user ends. Whoever can lock it alone is the last.
	users *os.File
}

// DefaultHome is the folder used when the user names none.
func DefaultHome() (string, error) {
	if os.Geteuid() == 0 {
		return "/var/lib/robotscensus", nil
	}
	if data := os.Getenv("XDG_DATA_HOME"); data != "" {
		return filepath.Join(data, "robotscensus"), nil
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return "", fmt.Errorf("choose a folder for the database with --home: %w", err)
	}
	return filepath.Join(home, ".local", "share", "robotscensus"), nil
}

// Join returns the server under home, which it creates and starts if need be.
func Join(ctx context.Context, home string) (*Server, error) {
	home, err := filepath.Abs(home)
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(home, 0o755); err != nil {
		return nil, err
	}
	if home, err = filepath.EvalSymlinks(home); err != nil {
		return nil, err
	}
	turn, err := lock(home, "start.lock", syscall.LOCK_EX)
	if err != nil {
		return nil, err
	}
	defer turn.Close()

	c, err := openCluster(filepath.Join(home, "postgres"))
	if err != nil {
		return nil, err
	}
	if err := c.ensureRunning(ctx); err != nil {
		return nil, err
	}
	users, err := lock(home, "users.lock", syscall.LOCK_SH)
	if err != nil {
		return nil, err
	}
	return &Server{cluster: c, home: home, users: users}, nil
}

// Revive starts the server again if it has died.
func (s *Server) Revive(ctx context.Context) error {
	turn, err := lock(s.home, "start.lock", syscall.LOCK_EX)
	if err != nil {
		return err
	}
	defer turn.Close()
	return s.cluster.ensureRunning(ctx)
}

// URL is the connection URL of the server's one database.
func (s *Server) URL() string { return s.cluster.url() }

func (c *cluster) url() string {
	// libpq does not read "+" as a space. The port is stated to keep PGPORT out of it.
	host := strings.NewReplacer("+", "%20", "%2F", "/").Replace(url.QueryEscape(c.socketDir))
	return fmt.Sprintf("postgresql:///%s?host=%s&port=%s&user=%s", role, host, port, role)
}

// Leave gives up this process's hold, and stops the server if it was the last.
func (s *Server) Leave() error {
	defer s.users.Close()
	turn, err := lock(s.home, "start.lock", syscall.LOCK_EX)
	if err != nil {
		return err
	}
	defer turn.Close()
	err = syscall.Flock(int(s.users.Fd()), syscall.LOCK_EX|syscall.LOCK_NB)
	if errors.Is(err, syscall.EWOULDBLOCK) {
		return s.users.Close() // before the next user's turn, who must not count us
	}
	if err != nil {
		return err
	}
	return s.cluster.stop()
}

func lock(home, name string, how int) (*os.File, error) {
	file, err := os.OpenFile(filepath.Join(home, name), os.O_CREATE|os.O_RDWR, 0o600)
	if err != nil {
		return nil, err
	}
	for {
		if err = syscall.Flock(int(file.Fd()), how); !errors.Is(err, syscall.EINTR) {
			break
		}
	}
	if err != nil {
		file.Close()
		return nil, fmt.Errorf("lock %s: %w", file.Name(), err)
	}
	return file, nil
}
