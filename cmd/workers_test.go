package cmd_test

import (
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
)

func (m *machine) stopWorkers(workers ...process) {
	m.Helper()
	for _, worker := range workers {
		m.check(worker.Process.Signal(syscall.SIGTERM))
		for line := range strings.Lines(m.wait(worker, 0)) {
			if !json.Valid([]byte(line)) {
				m.Errorf("a line of the log is not JSON: %s", line)
			}
		}
	}
}

func jobsOf(worker process) string {
	return fmt.Sprintf(`FROM river_job WHERE state = 'running' AND attempted_by[cardinality(attempted_by)] LIKE '%%-%d-%%'`, worker.Process.Pid)
}

func TestThreeWorkersOneKilledGiveTheRowsOfALocalRun(t *testing.T) {
	gate := newGate()
	m := newMachine(t, gate.hold)
	m.run("crawl", m.hosts(1200), "--name", "queued", "--queue", m.web, "--concurrency", "30", "--timeout", "5m")
	if split := m.value(`
		SELECT count(*) FROM (
			SELECT FROM stored_pending JOIN river_job j ON position BETWEEN (args ->> 'first')::int AND (args ->> 'last')::int
			GROUP BY domain HAVING count(DISTINCT j.id) > 1 OR count(*) <> 4) domains`); split != "0" {
		t.Errorf("%s domains are not whole in one batch", split)
	}

	victim := m.start("crawl", "worker")
	workers := []process{m.start("crawl", "worker", "--metrics-addr", "127.0.0.1:0"), m.start("crawl", "worker")}
	m.awaitTrue("SELECT count(*) > 0 " + jobsOf(victim))
	gate.let(100)
	m.awaitTrue("SELECT count(*) = 100 FROM fetches")
	if out := m.run("crawl", "list"); !regexp.MustCompile(`queued +network +queued .* 100 +1,200`).MatchString(out) {
		t.Errorf("crawl list shows no progress:\n%s", out)
	}
	m.check(victim.Process.Kill())
	m.wait(victim, -1)
	gate.open()
	m.awaitTrue("SELECT state = 'finished' AND analyzer_version IS NOT NULL FROM crawls")

	response, err := http.Get(regexp.MustCompile(`http://127[^"]+`).FindString(workers[0].output.String()))
	m.check(err)
	defer response.Body.Close()
	metrics, err := io.ReadAll(response.Body)
	if m.check(err); !regexp.MustCompile(`robotscensus_fetches_total\{outcome="file"\} [1-9]`).Match(metrics) ||
		!strings.Contains(string(metrics), `robotscensus_retries_total{cause="throttled"} 0`) ||
		!strings.Contains(string(metrics), `robotscensus_origins_waiting{for="resolver"} 0`) {
		t.Errorf("the metrics count no file, or lack retries and waits:\n%s", metrics)
	}
	m.stopWorkers(workers...)
	if logs := workers[0].output.String() + workers[1].output.String(); !strings.Contains(logs, "took back the jobs of a dead worker") {
		t.Errorf("no worker took over:\n%s", logs)
	}

	m.run("crawl", "hosts.csv", "--name", "local", m.web)
	m.run("analyze")
	m.wantFigures("queued", m.figures("local"))
}

func TestAWorkerOutlastsPostgresAndARemovedCrawl(t *testing.T) {
	gate := newGate()
	m := newMachine(t, gate.hold)
	m.run("crawl", m.hosts(100), "--name", "c", "--queue", m.web, "--timeout", "5m")
	worker := m.start("crawl", "worker")
	m.awaitTrue("SELECT count(*) > 0 " + jobsOf(worker))

	// The jobs that are running belong to the old crawl, whose list was longer.
	m.run("crawl", "remove", "c")
	m.run("crawl", m.hosts(40), "--name", "c", "--queue", m.web, "--timeout", "5m")
	m.killPostgres()
	m.await("the worker to notice", func() bool { return strings.Contains(worker.output.String(), "worker paused") })
	gate.open()
	m.await("the worker to go on", func() bool { return strings.Count(worker.output.String(), "worker started") > 1 })
	m.awaitTrue("SELECT count(*) = 1 FROM measures WHERE (measure, stratum, n) = ('asked', 'all', 40)")
	m.stopWorkers(worker)
}

func TestEachTickOfAScheduleStartsOneRunAcrossRestarts(t *testing.T) {
	gate := newGate()
	m := newMachine(t, gate.hold)
	m.run("crawl", "schedule", "add", "yearly", "--cron", "0 0 1 1 *", m.hosts(20), m.web, "--timeout", "5m")
	m.check(os.Remove(filepath.Join(m.dir, "hosts.csv")))
	startWorkers := func() (workers []process) {
		for range 3 {
			workers = append(workers, m.start("crawl", "worker", "--reports", "runs"))
		}
		for _, worker := range workers {
			m.await("a worker to start", func() bool { return strings.Contains(worker.output.String(), "worker started") })
		}
		return workers
	}
	// A tick is made to happen by moving the schedule's clock, so that the test does not depend on timing.
	ticksPass := func(n int) {
		m.value(fmt.Sprintf("UPDATE stored_schedules SET next_run = date_trunc('year', now(), 'UTC') - interval '%d years' RETURNING 1", n-1))
	}
	wantRuns := func(want string) {
		t.Helper()
		if got := m.value("SELECT count(*) FROM crawls WHERE schedule = 'yearly'"); got != want {
			t.Fatalf("%s runs, want %s", got, want)
		}
	}

	ticksPass(3) // while all are down
	workers := startWorkers()
	m.awaitTrue("SELECT count(*) > 0 FROM river_job WHERE state = 'running'")
	wantRuns("1")

	ticksPass(1) // while that run is held up
	m.stopWorkers(workers...)
	workers = startWorkers()
	m.awaitTrue("SELECT count(*) > 0 FROM river_job WHERE state = 'running'")
	wantRuns("1")

	gate.open()
	m.await("two reports, and the changes between the runs", func() bool {
		reports, _ := filepath.Glob(filepath.Join(m.dir, "runs", "yearly-*", "report.md"))
		changes, _ := filepath.Glob(filepath.Join(m.dir, "runs", "yearly-*", "changes.md"))
		return len(reports) == 2 && len(changes) == 1
	})
	m.stopWorkers(workers...)
	m.stopWorkers(startWorkers()...)
	wantRuns("2")
	if got := m.value(`SELECT max(started_at) >= min(finished_at) AND (SELECT next_run > now() FROM stored_schedules) FROM crawls`); got != "t" {
		t.Error("the runs overlap, or the schedule is still due")
	}
}

func TestOneCrawlsOutageHoldsUpNoOtherOfAWorker(t *testing.T) {
	m := newMachine(t, nil)
	deadResolver, err := net.ListenPacket("udp", "127.0.0.1:0") // it never answers
	m.check(err)
	defer deadResolver.Close()
	m.run("crawl", m.hosts(20), "--name", "stuck", "--queue", "--resolver", deadResolver.LocalAddr().String())
	worker := m.start("crawl", "worker")
	m.await("the outage", func() bool { return strings.Contains(worker.output.String(), "this machine cannot crawl") })

	m.run("crawl", "hosts.csv", "--name", "sound", "--queue", m.web)
	m.awaitTrue("SELECT analyzer_version IS NOT NULL FROM crawls WHERE name = 'sound'")
	m.stopWorkers(worker)
	if got := m.value("SELECT pending FROM crawls WHERE name = 'stuck'"); got != "20" || strings.Contains(worker.output.String(), "worker paused") {
		t.Errorf("%s origins are pending, want 20 and a worker that went on:\n%s", got, worker.output)
	}

	// In one process the crawl stops, and says what else to try.
	if out := m.wait(m.start("crawl", "resume", "stuck"), 2); !strings.Contains(out, "make demo") || m.value("SELECT count(*) FROM fetches WHERE crawl = 'stuck'") != "0" {
		t.Errorf("a crawl with no network:\n%s", out)
	}
}

func TestAWorkerLeavesAnEditedReportAlone(t *testing.T) {
	gate := newGate()
	m := newMachine(t, gate.hold)
	m.run("crawl", "schedule", "add", "yearly", "--cron", "0 0 1 1 *", m.hosts(20), m.web, "--timeout", "5m")
	m.value("UPDATE stored_schedules SET next_run = date_trunc('year', now(), 'UTC') RETURNING 1")
	worker := m.start("crawl", "worker", "--reports", "runs")
	m.awaitTrue("SELECT count(*) > 0 FROM crawls")
	edited := filepath.Join(m.dir, "runs", m.value("SELECT name FROM crawls"), "report.md")
	m.check(os.MkdirAll(filepath.Dir(edited), 0o700))
	m.check(os.WriteFile(edited, []byte("my words"), 0o600))
	gate.open()
	m.await("the refusal", func() bool { return strings.Contains(worker.output.String(), "--force") })
	m.stopWorkers(worker)
	if got, err := os.ReadFile(edited); string(got) != "my words" {
		t.Errorf("the report holds %.40q, %v", got, err)
	}
}

func TestAWorkerKeepsASiteCurrentAndOutlastsAFailureToPublish(t *testing.T) {
	m := newMachine(t, nil)
	m.run("crawl", m.hosts(5), "--name", "pilot", m.web)
	m.run("report", "publish", "--out", "site", "--title", "Our census")
	m.run("crawl", "schedule", "add", "often", "--cron", "0 0 1 1 *", "hosts.csv", m.web)
	front := filepath.Join(m.dir, "site", "index.html")
	published := readPage(t, front)
	m.check(os.WriteFile(front, []byte("my words"), 0o600))
	worker := m.start("crawl", "worker", "--reports", "runs", "--publish", "site", "--author", "The desk")
	runUntil := func(message string) {
		m.value("UPDATE stored_schedules SET next_run = date_trunc('year', now(), 'UTC') RETURNING 1")
		m.await(message, func() bool { return strings.Contains(worker.output.String(), message) })
	}

	runUntil("publishing failed")
	if got := readPage(t, front); got != "my words" || !strings.Contains(worker.output.String(), "index.html was changed") {
		t.Errorf("the front page holds %.40q, and the log:\n%s", got, worker.output)
	}
	m.check(os.WriteFile(front, []byte(published), 0o600))
	runUntil("site published")
	m.stopWorkers(worker)
	reports, _ := filepath.Glob(filepath.Join(m.dir, "site", "crawls", "*", "index.html"))
	if page := readPage(t, front); len(reports) != 3 || !strings.Contains(page, "Our census") || !strings.Contains(page, "The desk") {
		t.Errorf("the site has the reports %q, want the pilot's and two runs', and the front page:\n%.1500s", reports, page)
	}
}
