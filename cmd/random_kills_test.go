package cmd_test

import (
	"crypto/sha256"
	"encoding/csv"
	"flag"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"
)

var faultRounds = flag.Int("fault-rounds", 1, "how often each long command, and Postgres under it, is killed at a random moment")

// A stage is a long command that must give the same result however it was cut short before.
type stage struct {
	prepare func() // puts back the state that the command starts from
	command string
	// A command that was killed after its last commit refuses to run again, with these words.
	alreadyDone string
	// If result is atomic, a kill leaves it as it was or complete.
	atomic bool
	result func() string
}

func TestCrawlsSurviveKillsAtRandomMoments(t *testing.T) {
	var someAreDown atomic.Bool
	m := newMachine(t, func(r *http.Request) {
		if someAreDown.Load() && strings.Contains(r.Host, "7.domain") {
			panic(http.ErrAbortHandler)
		}
	})
	crawl := "crawl " + m.hosts(200) + " --name c " + m.web
	analyzed := func() string {
		m.run("analyze", "--crawl", "c")
		return m.figures("c")
	}
	want := m.survive(stage{prepare: m.removeCrawls, command: crawl, alreadyDone: "name is taken", result: analyzed})
	got := m.survive(stage{command: "crawl retry c", result: analyzed, prepare: func() {
		m.removeCrawls()
		someAreDown.Store(true)
		m.runLine(crawl)
		someAreDown.Store(false)
		m.run("analyze")
	}})
	if got != want {
		t.Errorf("the retried crawl has\n%s\nwant\n%s", got, want)
	}
}

func TestImportsSurviveKillsAtRandomMoments(t *testing.T) {
	m := newMachine(t, nil)
	m.writeSeries(400)
	const stored = `SELECT concat(count(*), ' ', md5(string_agg(concat(crawl, origin, outcome, sha256), '' ORDER BY crawl, origin))) FROM fetches`
	for _, command := range []string{"crawl import saved --name i --date 2026-01-01", "crawl import series.csv --name s --split month"} {
		m.survive(stage{prepare: m.removeCrawls, command: command, alreadyDone: "name is taken", result: func() string { return m.value(stored) }})
	}
	m.survive(stage{
		prepare: func() { m.runLine("crawl label add few.csv --name sites") },
		command: "crawl label add sites.csv --name sites", atomic: true,
		result: func() string { return m.rows("labels") },
	})
	imported := func() {
		m.removeCrawls()
		m.runLine("crawl import series.csv --name s --split month")
	}
	m.survive(stage{prepare: imported, command: "analyze --all", result: func() string { return m.figures("s-2026-01") + m.figures("s-2026-02") }})
	m.survive(stage{
		prepare: func() { imported(); m.run("analyze", "--all") },
		command: "crawl remove s-2026-01", alreadyDone: "no such crawl",
		result: func() string { return m.figures("s-2026-02") + m.value("SELECT count(*) FROM bodies") },
	})
}

func TestReportsSurviveKillsAtRandomMoments(t *testing.T) {
	m := newMachine(t, nil)
	m.writeSeries(400)
	m.runLine("crawl import series.csv --name s --split month")
	m.run("analyze", "--all")
	for _, command := range []string{"report --out out", "report changes s-2026-01 s-2026-02 --out out", "report trend --out out"} {
		m.survive(stage{command: command, result: func() string { return m.folder("out") }, prepare: func() {
			m.check(os.RemoveAll(filepath.Join(m.dir, "out")))
			m.value("WITH gone AS (DELETE FROM stored_edits RETURNING 1) SELECT count(*) FROM gone")
		}})
	}
	m.survive(stage{
		prepare: func() { m.write("open.csv", "an earlier result") },
		command: "analyze urls urls.txt --keep allow --out open.csv --agent Googlebot", atomic: true,
		result: func() string { return m.checksum("open.csv") },
	})
	m.survive(stage{
		prepare: func() { m.runLine("analyze urls --path / --save kept") },
		command: "analyze urls urls.txt --save kept --agent Googlebot", atomic: true,
		result: func() string { return m.rows("verdicts") },
	})
}

// survive runs a stage undisturbed, then kills the command and Postgres in turn. It returns the result.
func (m *machine) survive(s stage) string {
	m.Helper()
	s.prepare()
	began := time.Now()
	m.runLine(s.command)
	took, want := time.Since(began), s.result()
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 2 * *faultRounds {
		var before string
		earliest, latest := time.Duration(0), took
		for try := 0; ; try++ {
			if try == 50 {
				m.Fatalf("round %d: no kill landed in %s", round, s.command)
			}
			if s.prepare(); s.atomic {
				before = s.result()
			}
			delay := earliest + time.Duration(random.Int64N(int64(latest-earliest)+1))
			landed, ended := m.kill(s.command, round%2 == 1, delay)
			if landed {
				break
			}
			if ended {
				earliest, latest = earliest/2, delay
			} else { // Postgres died before the command needed it, and was started again
				earliest, latest = delay, latest+latest/4
			}
		}
		if s.atomic {
			if got := s.result(); got != before && got != want || before == want {
				m.Fatalf("round %d: a killed %s left\n%s\nwant\n%s\nor\n%s", round, s.command, got, before, want)
			}
		}
		p := m.startLine(s.command)
		if err := p.Wait(); err != nil && (s.alreadyDone == "" || !strings.Contains(p.output.String(), s.alreadyDone)) {
			m.Fatalf("round %d: %s: %v\n%s", round, s.command, err, p.output)
		}
		if got := s.result(); got != want {
			m.Fatalf("round %d: after %s\ngot\n%s\nwant\n%s", round, s.command, got, want)
		}
	}
	return want
}

// kill starts a command and ends it, or Postgres under it, after a delay.
// It reports whether the command was cut short, and whether it had ended before.
func (m *machine) kill(command string, postgres bool, delay time.Duration) (landed, ended bool) {
	p, done := m.startLine(command), make(chan struct{})
	go func() {
		_ = p.Wait()
		close(done)
	}()
	select {
	case <-done:
		return false, true
	case <-time.After(delay):
	}
	if postgres {
		m.killPostgres()
	} else {
		_ = p.Process.Kill() // it may have ended already
	}
	<-done
	m.reopen()
	if strings.Contains(p.output.String(), "goroutine ") {
		m.Fatalf("%s crashed:\n%s", command, p.output)
	}
	if postgres {
		return p.ProcessState.ExitCode() == 2, false
	}
	return !p.ProcessState.Exited(), p.ProcessState.Exited()
}

func (m *machine) startLine(command string) process {
	words := strings.Fields(command)
	return m.start(words[0], words[1:]...)
}

func (m *machine) runLine(command string) {
	m.Helper()
	m.wait(m.startLine(command), 0)
}

func (m *machine) removeCrawls() {
	for name := range strings.FieldsSeq(m.value("SELECT string_agg(name, ' ') FROM crawls")) {
		m.run("crawl", "remove", name)
	}
}

// writeSeries writes n sites as saved files, as a table of two months, as labels and as URLs.
func (m *machine) writeSeries(n int) {
	m.check(os.Mkdir(filepath.Join(m.dir, "saved"), 0o700))
	var series, labels, urls strings.Builder
	rows := [][]string{{"host", "date", "body"}}
	labels.WriteString("host,sector,visits\n")
	for i := range n {
		host := fmt.Sprintf("saved%d.test", i)
		_, body := siteOf(host)
		m.write(filepath.Join("saved", host), body)
		rows = append(rows, []string{host, "2026-01-15", body}, []string{host, "2026-02-15", body + strings.Repeat("Disallow: /new\n", i%2)})
		for j := range 25 {
			fmt.Fprintf(&labels, "saved%d.test,s%d,%d\n", i+j*n, i%7, j)
			fmt.Fprintf(&urls, "https://%s/%d\n", host, j)
		}
	}
	m.check(csv.NewWriter(&series).WriteAll(rows))
	m.write("series.csv", series.String())
	m.write("sites.csv", labels.String())
	m.write("few.csv", "host,sector\nsaved1.test,news\n")
	m.write("urls.txt", urls.String())
}

func (m *machine) write(name, content string) {
	m.check(os.WriteFile(filepath.Join(m.dir, name), []byte(content), 0o600))
}

func (m *machine) checksum(name string) string {
	content, err := os.ReadFile(filepath.Join(m.dir, name))
	m.check(err)
	return fmt.Sprintf("%s %x\n", name, sha256.Sum256(content))
}

// folder lists the files of a folder with their hashes.
func (m *machine) folder(name string) (list string) {
	m.check(fs.WalkDir(os.DirFS(m.dir), name, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			list += m.checksum(path)
		}
		return err
	}))
	return list
}

// rows counts and hashes the rows of a view.
func (m *machine) rows(view string) string {
	return m.value("SELECT concat(count(*), ' ', md5(string_agg(v::text, '' ORDER BY v::text))) FROM " + view + " v")
}
