package cmd_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestKilledOutputLeavesNoDraft(t *testing.T) {
	m := newMachine(t, nil)
	m.shell("mkdir out web; echo 'User-agent: *' > web/a.example; crawl import web")
	urls := exec.CommandContext(t.Context(), filepath.Join(binaries, "analyze"), "urls", "-", "--out", "out/killed.csv")
	urls.Dir, urls.Env = m.dir, append(os.Environ(), "DATABASE_URL=", "ROBOTSCENSUS_HOME="+m.home())
	stdin, err := urls.StdinPipe()
	m.check(err)
	m.check(urls.Start())
	// This is more than a pipe holds, so the command has begun its output when the write returns.
	_, err = stdin.Write([]byte(strings.Repeat("https://a.example/\n", 100_000)))
	m.check(err)
	m.check(urls.Process.Kill())
	_ = urls.Wait()

	m.run("analyze", "urls", "--path", "/", "--out", "out/next.csv")
	if left := m.shell("ls -A out"); left != "next.csv\n" {
		t.Errorf("the folder holds:\n%s", left)
	}
}
