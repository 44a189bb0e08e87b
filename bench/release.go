package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
)

var release = flag.String("release", "ea125b1", "the `commit` that the comparison named release builds")

func init() {
	register(comparison{
		order: 61, name: "release", work: "analyze and report on all corpora as one crawl, by the wall clock", peer: "the same commands of an earlier release", unit: "rules",
		target: timesAsFast(1.5), prepare: prepareRelease,
	})
}

func prepareRelease(data dataset) (_ *contest, err error) {
	dir, err := os.MkdirTemp("", "robotscensus-bench-")
	if err != nil {
		return nil, err
	}
	build := exec.Command("sh", "-ec", `git -C .. archive -o "$1/source.tar" "$2"; cd "$1"; tar -xf source.tar; go build -o bin/ ./cmd/...`, "build", dir, *release)
	build.Stderr = os.Stderr
	importing, err := importOfRealOrigins(data, dir)
	if err = errors.Join(err, build.Run()); err != nil {
		return nil, errors.Join(err, os.RemoveAll(dir))
	}
	side := func(binaries string) func() (sample, error) {
		return func() (sample, error) { return analyzeAndReport(binaries, filepath.Join(dir, "round"), importing) }
	}
	return &contest{ours: side("../bin"), theirs: side(filepath.Join(dir, "bin")), close: func() { os.RemoveAll(dir) }}, nil
}

// analyzeAndReport works on a private server in a new folder, which each command starts and stops.
func analyzeAndReport(binaries, dir string, importing []string) (s sample, err error) {
	defer os.RemoveAll(dir)
	var output []byte
	run := func(name string, arguments ...string) {
		if err != nil {
			return
		}
		command := exec.Command(filepath.Join(binaries, name), arguments...)
		command.Env = append(os.Environ(), "DATABASE_URL=", "ROBOTSCENSUS_HOME="+filepath.Join(dir, "home"))
		if output, err = command.CombinedOutput(); err != nil {
			err = fmt.Errorf("%s: %w: %s", command, err, output)
		}
	}
	run("crawl", importing...)
	s.cost, err = timed(wallTime, func() error {
		run("analyze")
		run("report", "--out", filepath.Join(dir, "report"))
		return err
	})
	if run("report", "sql", "SELECT count(*) FROM rules", "--format", "csv"); err != nil {
		return s, err
	}
	s.work, err = strconv.Atoi(strings.TrimSpace(strings.TrimPrefix(string(output), "count")))
	return s, err
}
