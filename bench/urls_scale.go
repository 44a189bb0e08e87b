package main

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"github.com/robotscensus/robotscensus/pipeline"
)

// runURLScale decides a dataset against a crawl of many origins, and a tenth of each before that.
func runURLScale(data dataset, binaries string, origins int) error {
	tenth, err := decideAtScale(data, binaries, max(origins/10, 1), max(*datasetURLs/10, 1))
	if err != nil {
		return err
	}
	whole, err := decideAtScale(data, binaries, origins, *datasetURLs)
	if err != nil {
		return err
	}
	fmt.Printf("For one crawler, ten times the job cost %.1f times the CPU, with that of Postgres\n", whole.Seconds()/tenth.Seconds())
	fmt.Println("The targets, for a million origins: at most 12 times, and 600,000 URLs a second within 512 MB")
	return nil
}

// decideAtScale gives the CPU time that one crawler's verdicts took.
func decideAtScale(data dataset, binaries string, origins, count int) (time.Duration, error) {
	db, err := openDatabase()
	if err != nil {
		return 0, err
	}
	defer db.close()
	if err := writeScaleCrawl(context.Background(), db, data, origins); err != nil {
		return 0, err
	}
	urls := filepath.Join(db.dir, "urls.txt")
	if err := writeURLs(db, "scale", urls, count); err != nil {
		return 0, err
	}
	// Or the server would do this beside the first run, which would be charged for it.
	if err := db.exec("VACUUM ANALYZE stored_fetches, stored_bodies"); err != nil {
		return 0, err
	}
	fmt.Printf("%d shuffled URLs against %d origins\n", count, origins)
	decide := func(agents string, flags ...string) error {
		took, err := runStage(db, binaries, append([]string{"analyze", "urls", urls, "--agent", agents}, flags...))
		if err == nil {
			fmt.Printf("%8.0f URLs a second; crawlers: %d\n", float64(count)/took.Seconds(), 1+strings.Count(agents, ","))
		}
		return err
	}
	cost, err := timed(db.cpuTimeWithCommands, func() error { return decide("GPTBot") })
	if err != nil {
		return 0, err
	}
	return cost, decide(thirteen, "--out", filepath.Join(db.dir, "verdicts.parquet"))
}

// cpuTimeWithCommands adds what the commands that have ended used.
func (d *database) cpuTimeWithCommands() (time.Duration, error) {
	var commands syscall.Rusage
	err := syscall.Getrusage(syscall.RUSAGE_CHILDREN, &commands)
	server, serverErr := d.cpuTime()
	return server + time.Duration(commands.Utime.Nano()+commands.Stime.Nano()), cmp.Or(err, serverErr)
}

// writeScaleCrawl writes the crawl "scale" straight into the tables, with a distinct body for every three origins.
func writeScaleCrawl(ctx context.Context, db *database, data dataset, origins int) error {
	if _, err := db.Import(ctx, []string{data.corpusPath()}, pipeline.ImportOptions{Name: "scale"}); err != nil {
		return err
	}
	return db.exec(fmt.Sprintf(`
		CREATE TEMPORARY TABLE corpus AS
		SELECT row_number() OVER (ORDER BY origin) - 1 AS n, body, escaped FROM files JOIN stored_bodies USING (sha256);
		CREATE TEMPORARY TABLE variants AS
		SELECT v, encode(sha256(body || rule), 'hex') AS sha256, length(body || rule) AS bytes, n, rule
		FROM generate_series(0, %[2]d - 1) AS v JOIN corpus ON n = v %% (SELECT count(*) FROM corpus), convert_to(E'\nDisallow: /variant-' || v, 'UTF8') AS rule;
		INSERT INTO stored_bodies (sha256, body, escaped) SELECT sha256, body || rule, escaped || convert_from(rule, 'UTF8') FROM variants JOIN corpus USING (n);
		DELETE FROM stored_fetches;
		INSERT INTO stored_fetches (crawl, origin, host, domain, outcome, status, sha256, bytes, fetched_at, attempts, redirects, truncated, gzip, strata, chain, headers)
		SELECT 'scale', 'https://' || host, host, host, 'file', 200, sha256, bytes, now(), 1, 0, false, false, '{}', '[]', '{}'
		FROM generate_series(0, %[1]d - 1) AS i JOIN variants ON v = i %% %[2]d, format('www.site-%%s.example', i) AS host;
		UPDATE stored_crawls SET asked = %[1]d;
		ANALYZE stored_fetches, stored_bodies`, origins, max(origins/3, 1)))
}
