package cmd_test

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

var faultRounds = flag.Int("fault-rounds", 1, "how often each stage, and Postgres under it, is killed at a random moment")

func TestACrawlSurvivesCtrlCAKillAndAPostgresCrash(t *testing.T) {
	gate := newGate()
	m := newMachine(t, gate.hold)
	stored := func(n int) string { return fmt.Sprintf("SELECT count(*) = %d FROM fetches", n) }

	crawl := m.start("crawl", m.hosts(200), "--name", "c", m.web, "--timeout", "5m")
	gate.let(50)
	m.awaitTrue(stored(50))
	m.check(crawl.Process.Signal(os.Interrupt))
	if out := m.wait(crawl, 2); !strings.Contains(out, "50 of 200 origins are stored") || !strings.Contains(out, "crawl resume c\n") {
		t.Errorf("after Ctrl-C:\n%s", out)
	}
	for _, command := range []string{"analyze", "report"} {
		if out := m.run(command); !strings.Contains(out, "unfinished") || !strings.Contains(out, "150 of 200") {
			t.Errorf("%s of an unfinished crawl:\n%s", command, out)
		}
	}

	crawl = m.start("crawl", "resume")
	gate.let(50)
	m.awaitTrue(stored(100))
	m.check(crawl.Process.Kill())
	m.wait(crawl, -1)
	m.awaitTrue("SELECT state = 'interrupted' FROM crawls")

	crawl = m.start("crawl", "resume", "c")
	gate.let(50)
	m.awaitTrue(stored(150))
	m.killPostgres()
	gate.open()
	if out := m.wait(crawl, 2); !strings.Contains(out, "crawl resume c\n") || !strings.Contains(out, "the database server was killed") {
		t.Errorf("after Postgres died:\n%s", out)
	}

	m.run("crawl", "resume", "c")
	m.run("crawl", "hosts.csv", "--name", "undisturbed", m.web)
	m.run("analyze", "--all")
	m.wantFigures("c", m.figures("undisturbed"))
}

func TestEachStageSurvivesKillsAtRandomMoments(t *testing.T) {
	m := newMachine(t, nil)
	m.check(os.Mkdir(filepath.Join(m.dir, "saved"), 0o700))
	for i := range 400 {
		host := fmt.Sprintf("saved%d.test", i)
		_, body := siteOf(host)
		m.check(os.WriteFile(filepath.Join(m.dir, "saved", host), []byte(body), 0o600))
	}
	stages := []struct {
		command []string
		// A stage that was killed after its last commit refuses to run again.
		alreadyDone string
		result      func() string
	}{
		{[]string{"crawl", m.hosts(400), "--name", "c", m.web}, "name is taken", nil},
		{[]string{"crawl", "import", "saved", "--name", "i", "--date", "2026-01-01"}, "name is taken", nil},
		{[]string{"analyze", "--all"}, "", func() string { return m.figures("c") + m.figures("i") }},
		{[]string{"report", "--crawl", "i", "--out", "out"}, "", func() string { return m.folder("out") }},
		{[]string{"crawl", "remove", "c"}, "no such crawl", func() string { return m.figures("i") + m.value("SELECT count(*) FROM bodies") }},
	}
	took, want := make([]time.Duration, len(stages)), make([]string, len(stages))
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 1 + 2**faultRounds { // the first is undisturbed; then the command and Postgres die in turn
		for i, stage := range stages {
			began := time.Now()
			p := m.start(stage.command[0], stage.command[1:]...)
			if round > 0 {
				time.Sleep(time.Duration(random.Int64N(int64(took[i]))))
				if round%2 == 1 {
					_ = p.Process.Kill() // it may have ended already
				} else {
					m.killPostgres()
				}
				_ = p.Wait()
				m.reopen()
				p = m.start(stage.command[0], stage.command[1:]...)
			}
			if err := p.Wait(); err != nil && (round == 0 || stage.alreadyDone == "" || !strings.Contains(p.output.String(), stage.alreadyDone)) {
				t.Fatalf("round %d: %s: %v\n%s", round, p.Cmd, err, p.output)
			}
			if round == 0 {
				took[i] = time.Since(began)
			}
			if stage.result == nil {
				continue
			}
			if got := stage.result(); round == 0 {
				want[i] = got
			} else if got != want[i] {
				t.Fatalf("round %d: after %s\ngot\n%s\nwant\n%s", round, p.Cmd, got, want[i])
			}
		}
		m.run("crawl", "remove", "i")
	}
}

// folder lists the files of a folder with their hashes.
func (m *machine) folder(name string) string {
	var list strings.Builder
	files := os.DirFS(filepath.Join(m.dir, name))
	m.check(fs.WalkDir(files, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := fs.ReadFile(files, path)
		fmt.Fprintf(&list, "%s %x\n", path, sha256.Sum256(content))
		return err
	}))
	return list.String()
}

func TestFourCommandsShareANewServer(t *testing.T) {
	m := newMachine(t, nil)
	fresh := filepath.Join(m.dir, "fresh")
	list := m.hosts(100)
	together := func(commands ...[]string) {
		var running []process
		for _, command := range commands {
			running = append(running, m.start(command[0], append(command[1:], "--home", fresh)...))
		}
		for _, p := range running {
			m.wait(p, 0)
		}
	}
	crawl := []string{"crawl", list, m.web}
	together(crawl, crawl, []string{"crawl", list, m.web, "--name", "c"}, []string{"crawl", "list"})
	together(crawl, []string{"analyze", "--crawl", "c"}, []string{"analyze", "--crawl", "c"}, []string{"report", "--crawl", "c"})
	if _, err := os.Stat(filepath.Join(fresh, "postgres", "data", "postmaster.pid")); err == nil {
		t.Error("the last command left the server running")
	}
	out := m.run("report", "sql", "--home", fresh, "--format", "csv",
		"SELECT count(*), (SELECT count(*) FROM rules WHERE crawl = 'c') = (SELECT n FROM measures WHERE (crawl, measure, stratum) = ('c', 'rules', 'all')) AS same FROM fetches")
	if !strings.Contains(out, "400,t") {
		t.Errorf("got %q, want 400 fetches and each rule once", out)
	}
}
