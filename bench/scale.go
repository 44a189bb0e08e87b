package main

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"syscall"
	"time"
)

// runScale takes a number of origins through the built commands, with a
// distinct body for every three origins, and prints what each stage cost.
func runScale(data dataset, binaries string, origins int) error {
	archives, err := filepath.Glob(filepath.Join(string(data), "corpora", "*.tar.gz"))
	if err != nil {
		return err
	}
	w, err := startWeb(webPlan{Archives: archives, Variants: max(origins/3, 1)})
	if err != nil {
		return err
	}
	defer w.close()
	db, err := openDatabase()
	if err != nil {
		return err
	}
	defer db.close()
	list, authority, out := filepath.Join(db.dir, "hosts.csv"), filepath.Join(db.dir, "ca.pem"), filepath.Join(db.dir, "report")
	if err := writeList(list, origins); err != nil {
		return err
	}
	if err := os.WriteFile(authority, []byte(w.CACert), 0o600); err != nil {
		return err
	}

	fmt.Printf("%d origins over TLS, with the web and Postgres on the same %d CPUs\n", origins, runtime.NumCPU())
	var total, reporting time.Duration
	for _, stage := range [][]string{
		{"crawl", list, "--name", "scale", "--connect-to", "::" + w.Address, "--cacert", authority},
		{"analyze"},
		{"report", "--out", out},
	} {
		took, err := runStage(db, binaries, stage)
		if err != nil {
			return err
		}
		total, reporting = total+took, took
	}
	fmt.Printf("in all   %7.1f s, %.0f µs an origin (the targets are 600 s for a million, and 512 MB)\n", total.Seconds(), float64(total.Microseconds())/float64(origins))
	fmt.Println("The documents alone, with --no-parquet (the target is 10 s for a million):")
	if _, err := runStage(db, binaries, []string{"report", "--no-parquet", "--out", out + "-documents"}); err != nil {
		return err
	}
	fmt.Printf("Published as a site (the target is 10 s more than the report, so %.1f s):\n", reporting.Seconds()+10)
	if _, err := runStage(db, binaries, []string{"report", "publish", "--out", out + "-site"}); err != nil {
		return err
	}
	if err := printSize("site", out+"-site"); err != nil {
		return err
	}
	if err := describeScale(db, origins, out); err != nil {
		return err
	}

	if err := timeExplorer(db, binaries, origins); err != nil {
		return err
	}

	fmt.Println("A small crawl in the same database:")
	for _, stage := range [][]string{{"crawl", "import", data.corpusPath()}, {"analyze"}, {"report", "--out", out + "-small"}} {
		if _, err := runStage(db, binaries, stage); err != nil {
			return err
		}
	}
	return nil
}

func writeList(path string, origins int) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	defer file.Close()
	list := bufio.NewWriter(file)
	fmt.Fprintln(list, "host,rank,stratum")
	for i := range origins {
		fmt.Fprintf(list, "%s,%d,stratum-%d\n", siteName(i), i+1, i%10)
	}
	return list.Flush()
}

func runStage(db *database, binaries string, stage []string) (time.Duration, error) {
	command := exec.Command(filepath.Join(binaries, stage[0]), stage[1:]...)
	command.Env, command.Stderr = append(os.Environ(), "DATABASE_URL=", "ROBOTSCENSUS_HOME="+db.home()), os.Stderr
	serverBefore, _ := db.cpuTime() // 0 without /proc, like its memory
	start, ended := time.Now(), make(chan error)
	go func() { ended <- command.Run() }()
	for servers := int64(0); ; {
		select {
		case <-time.After(250 * time.Millisecond):
			servers = max(servers, db.peakMemory())
		case err := <-ended:
			if err != nil {
				return 0, fmt.Errorf("%s: %w", command, err)
			}
			took, peak := time.Since(start), command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss<<10
			own := command.ProcessState.UserTime() + command.ProcessState.SystemTime()
			serverAfter, _ := db.cpuTime()
			fmt.Printf("%-8s %7.1f s; CPU %.1f s, and %.1f s in Postgres; peak memory %d MB, and %d MB in the largest Postgres process\n",
				filepath.Base(command.Path), took.Seconds(), own.Seconds(), (serverAfter - serverBefore).Seconds(), peak/1e6, servers/1e6)
			return took, nil
		}
	}
}

func describeScale(db *database, origins int, report string) error {
	host := siteName(origins / 2)
	for _, figure := range [][2]string{
		{"answers with status 200", "SELECT n FROM measures WHERE measure = 'status:200' AND stratum = 'all'"},
		{"rule rows in the view", "SELECT n FROM measures WHERE measure = 'rules' AND stratum = 'all'"},
		{"distinct bodies", "SELECT count(*) FROM bodies"},
		{"MB of database", "SELECT pg_database_size(current_database()) / 1000000"},
		{"MB of that in fetches", "SELECT pg_total_relation_size('stored_fetches') / 1000000"},
		{"rules of one host", "SELECT count(r.*) FROM rules r WHERE host = '" + host + "'"},
		{"fetches in one host's history", "SELECT count(f.*) FROM fetches f WHERE host = '" + host + "'"},
		{"findings of one host", "SELECT count(f.*) FROM findings f WHERE host = '" + host + "'"},
		{"crawlers' access to one host", "SELECT count(a.*) FROM access a WHERE host = '" + host + "'"},
	} {
		start := time.Now()
		n, err := db.count(figure[1])
		if err != nil {
			return err
		}
		fmt.Printf("%10d %s (asked in %.1f ms)\n", n, figure[0], 1000*time.Since(start).Seconds())
	}
	return printSize("report", report)
}
