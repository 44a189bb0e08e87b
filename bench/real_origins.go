package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/robotscensus/robotscensus/bench/internal/corpus"
)

// run gives the wall time of one command, whose output is dropped.
func (d *database) run(name string, arguments ...string) (time.Duration, error) {
	var messages bytes.Buffer
	command := exec.Command(filepath.Join("../bin", name), arguments...)
	command.Env, command.Stderr = append(os.Environ(), "DATABASE_URL="+d.URL()), &messages
	took, err := timed(wallTime, command.Run)
	if err != nil {
		return 0, fmt.Errorf("%s: %w: %s", command, err, &messages)
	}
	return took, nil
}

// realCrawl names the crawl that importRealOrigins makes.
const realCrawl = "real"

// importRealOrigins imports every corpus and the file of Common Crawl as one crawl.
func (d *database) importRealOrigins(data dataset) error {
	arguments, err := importOfRealOrigins(data, d.dir)
	if err == nil {
		_, err = d.run("crawl", arguments...)
	}
	return err
}

// importOfRealOrigins writes the corpora into a folder as one archive, and gives the arguments of crawl that import it.
// Hosts recur between corpora, so each gets the number of its corpus as a subdomain.
// One small corpus comes twice, which takes the origins past 30,000.
func importOfRealOrigins(data dataset, dir string) ([]string, error) {
	corpora, err := filepath.Glob(filepath.Join(string(data), "corpora", "*.tar.gz"))
	if err != nil {
		return nil, err
	}
	var all []corpus.File
	for number, path := range append(corpora, filepath.Join(string(data), "corpora", "top1k-2024-07-14.tar.gz")) {
		files, err := corpus.Read(path)
		if err != nil {
			return nil, err
		}
		for _, file := range files {
			all = append(all, corpus.File{Host: fmt.Sprintf("corpus%d.%s", number, file.Host), Body: file.Body})
		}
	}
	path := filepath.Join(dir, "real.tar")
	err = corpus.Write(path, len(all), func(i int) corpus.File { return all[i] })
	return []string{"import", path, filepath.Join(string(data), "warc", "CC-MAIN-2025-51.warc.gz"), "--name", realCrawl, "--date", "2025-03-01"}, err
}

// withRealOrigins prepares a contest on a new database that holds the real origins, analyzed.
func withRealOrigins(prepare func(*database) (*contest, error)) func(dataset) (*contest, error) {
	return withDatabase(func(data dataset, db *database) (*contest, error) {
		if err := db.importRealOrigins(data); err != nil {
			return nil, err
		}
		if _, err := db.run("analyze"); err != nil {
			return nil, err
		}
		return prepare(db)
	})
}
