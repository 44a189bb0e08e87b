// Package cmd_test runs the built commands as a user would.
package cmd_test

import (
	"encoding/pem"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"golang.org/x/text/encoding/htmlindex"
)

// binaries is the folder that holds crawl, analyze and report.
var binaries string

func TestMain(m *testing.M) {
	var err error
	if binaries, err = os.MkdirTemp("", "robotscensus-bin-"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(binaries)
	if out, err := exec.Command("go", "build", "-ldflags=-s -w", "-o", binaries, "./...").CombinedOutput(); err != nil {
		panic(fmt.Sprintf("go build: %v\n%s", err, out))
	}
	m.Run()
}

// TestScripts runs each file in testdata, with a private database of its own.
func TestScripts(t *testing.T) {
	t.Parallel()
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata",
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Setenv("PATH", binaries+string(os.PathListSeparator)+env.Getenv("PATH"))
			env.Setenv("ROBOTSCENSUS_HOME", filepath.Join(env.WorkDir, ".home"))
			env.Setenv("ROBOTSCENSUS_PG_BIN", os.Getenv("ROBOTSCENSUS_PG_BIN"))
			env.Setenv("XDG_DATA_HOME", os.Getenv("XDG_DATA_HOME"))
			env.Setenv("HOME", os.Getenv("HOME")) // make may have put Postgres under it
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"database": database, "encode": encode, "exits": exits, "numbered": numbered, "serve": serve},
	})
}

// encode NAME FILE... saves files again in an encoding; UTF-16 gets a byte order mark.
func encode(ts *testscript.TestScript, _ bool, args []string) {
	to, err := htmlindex.Get(args[0])
	ts.Check(err)
	mark, _ := to.NewEncoder().String("\uFEFF") // empty in a code page
	for _, name := range args[1:] {
		text, err := to.NewEncoder().String(ts.ReadFile(name))
		ts.Check(err)
		ts.Check(os.WriteFile(ts.MkAbs(name), []byte(mark+text), 0o600))
	}
}

// exits CODE COMMAND... runs a command that must end with that exit code.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	want, err := strconv.Atoi(args[0])
	ts.Check(err)
	got := 0
	err = ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		got = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if got != want {
		ts.Fatalf("exit code %d, want %d", got, want)
	}
}

// numbered COUNT TEXT FILE writes that many lines, each of the text and its number.
func numbered(ts *testscript.TestScript, _ bool, args []string) {
	count, err := strconv.Atoi(args[0])
	ts.Check(err)
	var lines []byte
	for i := range count {
		lines = fmt.Appendf(lines, "%s%d\n", args[1], i)
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[2]), lines, 0o600))
}

// serve DIR serves DIR/<host> as the robots.txt of example.com and its
// subdomains, over TLS on loopback. Reach it with `--connect-to $WEB --cacert ca.pem`.
func serve(ts *testscript.TestScript, _ bool, args []string) {
	dir := ts.MkAbs(args[0])
	server := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		file := filepath.Join(dir, r.Host)
		if info, err := os.Stat(file); err == nil && info.IsDir() { // it holds the site's files
			file = filepath.Join(file, r.URL.Path)
		}
		http.ServeFile(w, r, file)
	}))
	ts.Defer(server.Close)
	ts.Setenv("WEB", "::"+server.Listener.Addr().String())
	ts.Check(os.WriteFile(ts.MkAbs("ca.pem"), pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw}), 0o600))
}
