package cmd_test

import (
	"context"
	"fmt"
	"hash/fnv"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/jackc/pgx/v5/pgconn"

	"github.com/robotscensus/robotscensus/pipeline"
)

// machine is a folder with a private database, a loopback web, and commands to run there.
type machine struct {
	*testing.T
	dir    string
	census *pipeline.Census // keeps the server up between commands
	conn   *pgconn.PgConn   // for value, which is asked often
	web    string           // the flag that reaches the web
}

// newMachine's web calls before, if it is given, ahead of each answer.
func newMachine(t *testing.T, before func(*http.Request)) *machine {
	t.Parallel()
	m := &machine{T: t, dir: t.TempDir()}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if before != nil {
			before(r)
		}
		status, body := siteOf(r.Host)
		w.Header()["Date"] = nil
		w.WriteHeader(status)
		fmt.Fprint(w, body)
	}))
	m.web = "--connect-to=::" + server.Listener.Addr().String()
	m.check(copyEmptyHome(m.home()))
	m.reopen()
	t.Cleanup(func() {
		server.Close()
		m.disconnect()
		m.check(m.census.Close())
	})
	return m
}

// siteOf makes up a host's answer. Some hosts share a body.
func siteOf(host string) (status int, body string) {
	hash := fnv.New32a()
	hash.Write([]byte(host))
	n := int(hash.Sum32() % 600)
	if n%10 == 0 {
		return []int{404, 403, 503}[n%3], "no"
	}
	body = "User-agent: " + []string{"GPTBot", "anthropic-ai", "Googlebot"}[n%3] + "\nDisallow: /\n\nUser-agent: *\n"
	for i := range n % 40 {
		body += fmt.Sprintf("Disallow: /%d/%d*\nAllow: /%d/é\n", n, i%30, i)
	}
	return http.StatusOK, body
}

func (m *machine) check(err error) {
	m.Helper()
	if err != nil {
		m.Fatal(err)
	}
}

func (m *machine) home() string { return filepath.Join(m.dir, "home") }

func (m *machine) reopen() {
	census, err := pipeline.Open(m.Context(), pipeline.Config{Home: m.home()})
	m.check(err)
	if m.census != nil {
		m.check(m.census.Close())
	}
	m.census = census
}

// hosts writes a list of n origins, four to a domain, and returns its name.
func (m *machine) hosts(n int) string {
	list := "url,stratum\n"
	for i := range n {
		list += fmt.Sprintf("http://h%d.domain%d.test,s%d\n", i, i%(n/4), i%3)
	}
	m.write("hosts.csv", list)
	return "hosts.csv"
}

type process struct {
	*exec.Cmd
	output *lockedText
}

type lockedText struct {
	sync.Mutex
	text strings.Builder
}

func (l *lockedText) Write(p []byte) (int, error) {
	l.Lock()
	defer l.Unlock()
	return l.text.Write(p)
}

func (l *lockedText) String() string {
	l.Lock()
	defer l.Unlock()
	return l.text.String()
}

// start runs a command in the background, until the test ends at the latest.
func (m *machine) start(name string, args ...string) process {
	p := process{Cmd: exec.CommandContext(m.Context(), filepath.Join(binaries, name), args...), output: &lockedText{}}
	p.Dir, p.Stdout, p.Stderr = m.dir, p.output, p.output
	p.Env = append(os.Environ(), "DATABASE_URL=", "ROBOTSCENSUS_HOME="+m.home())
	m.check(p.Start())
	m.Cleanup(func() { _ = p.Wait() })
	return p
}

func (m *machine) run(name string, args ...string) string {
	m.Helper()
	return m.wait(m.start(name, args...), 0)
}

// wait returns the output of a process that must end with this exit code.
func (m *machine) wait(p process, want int) string {
	m.Helper()
	if _ = p.Wait(); p.ProcessState.ExitCode() != want {
		m.Fatalf("%s: %s, want exit code %d\n%s", p.Cmd, p.ProcessState, want, p.output)
	}
	return p.output.String()
}

// killPostgres ends the machine's server as a crash would.
func (m *machine) killPostgres() {
	m.disconnect()
	text, err := os.ReadFile(filepath.Join(m.home(), "postgres", "data", "postmaster.pid"))
	m.check(err)
	first, _, _ := strings.Cut(string(text), "\n")
	pid, err := strconv.Atoi(first)
	m.check(err)
	m.check(syscall.Kill(pid, syscall.SIGKILL))
}

// value runs a query that gives one value.
func (m *machine) value(query string) string {
	m.Helper()
	if m.conn == nil {
		var err error
		m.conn, err = pgconn.Connect(m.Context(), m.census.URL())
		m.check(err)
	}
	results, err := m.conn.Exec(m.Context(), query).ReadAll()
	m.check(err)
	return string(results[len(results)-1].Rows[0][0])
}

func (m *machine) disconnect() {
	if m.conn != nil {
		m.check(m.conn.Close(context.Background()))
		m.conn = nil
	}
}

func (m *machine) await(what string, done func() bool) {
	m.Helper()
	for deadline := time.Now().Add(3 * time.Minute); !done(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			m.Fatalf("gave up waiting for %s", what)
		}
	}
}

func (m *machine) awaitTrue(query string) {
	m.Helper()
	m.await(query, func() bool { return m.value(query) == "t" })
}

// figures counts and hashes a crawl's rows, less its name, its times and how often it asked.
func (m *machine) figures(crawl string) string {
	var views []string
	for _, view := range []string{"fetches", "files", "rules", "findings", "tokens", "stances", "measures"} {
		columns := m.value(`SELECT string_agg(quote_ident(attname), ', ' ORDER BY attnum) FROM pg_attribute
			WHERE attrelid = '` + view + `'::regclass AND attname NOT IN ('crawl', 'fetched_at', 'elapsed_ms', 'attempts')`)
		// A sum is the same in any order, so the rows need no sorting.
		views = append(views, fmt.Sprintf(`(SELECT format('%[1]s %%s %%s', count(*), sum(hashtextextended(ROW(%[2]s)::text, 0))) FROM %[1]s WHERE crawl = '%[3]s')`,
			view, columns, crawl))
	}
	figures := m.value("SELECT concat_ws(E'\\n', " + strings.Join(views, ", ") + ")")
	if strings.Contains(figures, " 0 ") {
		m.Errorf("crawl %s has an empty view:\n%s", crawl, figures)
	}
	return figures
}

func (m *machine) wantFigures(crawl, want string) {
	m.Helper()
	if got := m.figures(crawl); got != want {
		m.Errorf("crawl %s has\n%s\nwant\n%s", crawl, got, want)
	}
}

// gate lets a number of requests through, and holds the rest until it is opened.
type gate struct {
	passes chan struct{}
}

func newGate() *gate { return &gate{passes: make(chan struct{}, 10_000)} }

func (g *gate) let(n int) {
	for range n {
		g.passes <- struct{}{}
	}
}

func (g *gate) open() { close(g.passes) }

func (g *gate) hold(r *http.Request) {
	select {
	case <-g.passes:
	case <-r.Context().Done():
	}
}
