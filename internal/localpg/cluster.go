package localpg

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"syscall"
)

const (
	port = "5432" // only names the socket file
	// A socket's path has at most 103 bytes on macOS and 107 on Linux.
	longestSocketDir = 103 - len("/.s.PGSQL."+port)
)

// setUpScript runs once on a new data folder. Users can change its settings
// afterwards in postgresql.auto.conf.
const setUpScript = `CREATE ROLE ` + role + ` LOGIN
CREATE DATABASE ` + role + ` OWNER ` + role + `
ALTER SYSTEM SET shared_buffers = '192MB'
ALTER SYSTEM SET work_mem = '32MB'
ALTER SYSTEM SET max_connections = 200
ALTER SYSTEM SET max_wal_size = '2GB'
ALTER SYSTEM SET random_page_cost = 1.1
ALTER SYSTEM SET jit = off
ALTER SYSTEM SET log_checkpoints = off
`

// cluster is the folder that holds the server's data, log and socket.
type cluster struct {
	dir       string
	socketDir string
	// owner is the user that the server runs as when we are root, whom Postgres refuses.
	owner *syscall.Credential
	// hidden is set when a folder above dir shuts the owner out. The server
	// then inherits dir as an open file, and reaches it through that.
	hidden bool
}

func openCluster(dir string) (*cluster, error) {
	c := &cluster{dir: dir, socketDir: dir}
	if os.Geteuid() == 0 {
		var err error
		if c.owner, err = ownerOf(dir); err != nil {
			return nil, err
		}
		closed := closedAbove(dir)
		if c.hidden = closed != ""; c.hidden && runtime.GOOS != "linux" {
			return nil, fmt.Errorf("the server cannot run as root, and no other user may enter %s: choose another --home", closed)
		}
	}
	if c.hidden || len(dir) > longestSocketDir || strings.ContainsAny(dir, `,"`) {
		sum := sha256.Sum256([]byte(dir))
		c.socketDir = fmt.Sprintf("/tmp/robotscensus-%x", sum[:8])
	}
	return c, errors.Join(c.makePrivate(c.dir), c.makePrivate(c.socketDir))
}

// ownerOf keeps the owner of an existing folder, and otherwise picks an unprivileged user.
func ownerOf(dir string) (*syscall.Credential, error) {
	if info, err := os.Stat(dir); err == nil {
		if stat := info.Sys().(*syscall.Stat_t); stat.Uid != 0 {
			return &syscall.Credential{Uid: stat.Uid, Gid: stat.Gid}, nil
		}
	}
	for _, name := range []string{"postgres", "nobody"} {
		account, err := user.Lookup(name)
		if err != nil {
			continue
		}
		uid, uidErr := strconv.ParseInt(account.Uid, 10, 64)
		gid, gidErr := strconv.ParseInt(account.Gid, 10, 64)
		return &syscall.Credential{Uid: uint32(uid), Gid: uint32(gid)}, errors.Join(uidErr, gidErr)
	}
	return nil, errors.New("the server cannot run as root, and there is no user postgres or nobody to run it as")
}

// closedAbove returns a folder above dir that other users may not pass, or "".
func closedAbove(dir string) string {
	for dir != "/" {
		dir = filepath.Dir(dir)
		if info, err := os.Stat(dir); err != nil || info.Mode()&0o001 == 0 {
			return dir
		}
	}
	return ""
}

// makePrivate makes a folder that only the server's user can enter, and
// refuses one that somebody else has put in its place.
func (c *cluster) makePrivate(dir string) error {
	if err := os.Mkdir(dir, 0o700); err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}
	info, err := os.Lstat(dir)
	if err != nil {
		return err
	}
	uid := info.Sys().(*syscall.Stat_t).Uid
	ours := int(uid) == os.Geteuid() || c.owner != nil && uid == c.owner.Uid
	if !info.IsDir() || !ours {
		return fmt.Errorf("%s is not a folder of this user", dir)
	}
	if c.owner != nil {
		if err := os.Chown(dir, int(c.owner.Uid), int(c.owner.Gid)); err != nil {
			return err
		}
	}
	return os.Chmod(dir, 0o700)
}

func (c *cluster) path(name string) string { return filepath.Join(c.dir, name) }

// start runs a Postgres program on the data folder of that name, in a session
// of its own so that a Ctrl-C meant for one command does not reach it.
func (c *cluster) start(cmd *exec.Cmd, dataName string) error {
	data := c.path(dataName)
	if c.hidden {
		dir, err := os.Open(c.dir)
		if err != nil {
			return err
		}
		defer dir.Close()
		cmd.ExtraFiles = []*os.File{dir}
		data = "/proc/self/fd/3/" + dataName
	}
	cmd.Dir = "/"
	cmd.Env = []string{"PGDATA=" + data, "LC_ALL=C", "TZ=UTC", "PATH=" + os.Getenv("PATH")}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Credential: c.owner}
	return cmd.Start()
}

// create makes the data folder under another name and then renames it, so
// that a folder named data is always whole.
func (c *cluster) create() error {
	programs, err := findPrograms(0)
	if err != nil {
		return err
	}
	abandoned, _ := fs.Glob(os.DirFS(c.dir), "new-*")
	for _, name := range abandoned {
		_ = os.RemoveAll(c.path(name)) // at worst it wastes space
	}
	name := fmt.Sprintf("new-%d", os.Getpid())
	initdb := exec.Command(filepath.Join(programs, "initdb"), "-E", "UTF8", "--locale=C", "--auth=trust", "--username=postgres")
	setUp := exec.Command(filepath.Join(programs, "postgres"), "--single", "-c", "exit_on_error=on", "postgres")
	setUp.Stdin = strings.NewReader(setUpScript)
	for _, cmd := range []*exec.Cmd{initdb, setUp} {
		var complaints strings.Builder
		cmd.Stderr = &complaints
		if err = c.start(cmd, name); err == nil {
			err = cmd.Wait()
		}
		if err != nil {
			return fmt.Errorf("%s: %w: %s", cmd.Path, err, strings.TrimSpace(complaints.String()))
		}
	}
	return os.Rename(c.path(name), c.path("data"))
}
