package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

const duckDBPackage = "duckdb-cli=1.5.1"

func init() {
	register(comparison{
		order: 100, name: "parquet", work: "a report's Parquet files, from Postgres, by the wall clock",
		peer: "DuckDB writing the same rows from memory, with zstd", unit: "rows", target: timesTheCost(1), prepare: prepareParquetExport,
	})
}

func prepareParquetExport(data dataset) (*contest, error) {
	install := exec.Command("sh", ".ci/install", "library", "duckdb", duckDBPackage)
	install.Dir = ".."
	if output, err := install.CombinedOutput(); err != nil {
		return nil, fmt.Errorf("%s: %w: %s", install, err, output)
	}
	return withRealOrigins(data, func(b build, _ int) (*contest, error) {
		out := filepath.Join(b.db.dir, "report")
		if _, err := b.run("report", "--out", out); err != nil {
			return nil, err
		}
		views, err := viewsBySize(out)
		return &contest{
			ours:   func() (sample, error) { return exportViews(b.db, views) },
			theirs: func() (sample, error) { return copyInDuckDB(out, views) },
		}, err
	})
}

// viewsBySize names the Parquet files of a report, the largest first.
func viewsBySize(report string) (views []string, err error) {
	entries, err := os.ReadDir(report)
	sizes := map[string]int{}
	for _, entry := range entries {
		if view, ok := strings.CutSuffix(entry.Name(), ".parquet"); ok {
			info, err := entry.Info()
			if err != nil {
				return nil, err
			}
			views, sizes[view] = append(views, view), int(info.Size())
		}
	}
	slices.SortFunc(views, func(a, b string) int { return sizes[b] - sizes[a] })
	return views, err
}

// exportViews writes as many files at once as a report does.
func exportViews(db *database, views []string) (sample, error) {
	var total atomic.Int64
	var group errgroup.Group
	group.SetLimit(min(runtime.GOMAXPROCS(0), 3))
	start := time.Now()
	for _, view := range views {
		group.Go(func() error {
			file, err := os.Create(filepath.Join(db.dir, view+".parquet"))
			if err != nil {
				return err
			}
			rows, err := db.ExportView(context.Background(), file, realCrawl, view)
			total.Add(rows)
			return errors.Join(err, file.Close())
		})
	}
	err := group.Wait()
	return sample{time.Since(start), int(total.Load())}, err
}

// copyInDuckDB loads a report's files into tables, and times only their writing.
func copyInDuckDB(report string, views []string) (s sample, err error) {
	var load, write, count strings.Builder
	for _, view := range views {
		fmt.Fprintf(&load, "CREATE TABLE %[1]q AS FROM '%[1]s.parquet';\n", view)
		fmt.Fprintf(&write, "COPY %[1]q TO '%[1]s.copy' (FORMAT parquet, COMPRESSION zstd);\n", view)
		fmt.Fprintf(&count, " + (SELECT count(*) FROM read_parquet('%s.copy'))", view)
	}
	binary, err := filepath.Abs("../.tools/libraries/duckdb/bin/duckdb")
	if err != nil {
		return s, err
	}
	command := exec.Command(binary, "-bail", "-list", "-noheader")
	command.Dir, command.Stderr = report, os.Stderr
	command.Stdin = strings.NewReader(load.String() + "SELECT epoch_us(now());\n" + write.String() + "SELECT epoch_us(now());\nSELECT 0" + count.String() + ";\n")
	output, err := command.Output()
	if err != nil {
		return s, fmt.Errorf("%s: %w", command, err)
	}
	var start, end int64
	_, err = fmt.Sscan(string(output), &start, &end, &s.work)
	s.cost = time.Duration(end-start) * time.Microsecond
	return s, err
}
