package main

import (
	"archive/tar"
	"bytes"
	"errors"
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
// Hosts recur between corpora, so each gets the number of its corpus as a subdomain.
// One small corpus comes twice, which takes the origins past 30,000.
func (d *database) importRealOrigins(data dataset) error {
	corpora, err := filepath.Glob(filepath.Join(string(data), "corpora", "*.tar.gz"))
	if err != nil {
		return err
	}
	var content bytes.Buffer
	archive := tar.NewWriter(&content)
	for number, path := range append(corpora, filepath.Join(string(data), "corpora", "top1k-2024-07-14.tar.gz")) {
		files, err := corpus.Read(path)
		for i := 0; err == nil && i < len(files); i++ {
			name := fmt.Sprintf("corpus%d.%s", number, files[i].Host)
			if err = archive.WriteHeader(&tar.Header{Name: name, Size: int64(len(files[i].Body)), Mode: 0o644}); err == nil {
				_, err = archive.Write(files[i].Body)
			}
		}
		if err != nil {
			return err
		}
	}
	path := filepath.Join(d.dir, "real.tar")
	if err := errors.Join(archive.Close(), os.WriteFile(path, content.Bytes(), 0o600)); err != nil {
		return err
	}
	_, err = d.run("crawl", "import", path, filepath.Join(string(data), "warc", "CC-MAIN-2025-51.warc.gz"), "--name", realCrawl, "--date", "2025-03-01")
	return err
}

// withRealOrigins prepares a contest on a new database that holds the real origins, analyzed.
func withRealOrigins(data dataset, prepare func(*database) (*contest, error)) (sides *contest, err error) {
	db, err := openDatabase()
	if err != nil {
		return nil, err
	}
	if err = db.importRealOrigins(data); err == nil {
		_, err = db.run("analyze")
	}
	if err == nil {
		sides, err = prepare(db)
	}
	if err != nil {
		db.close()
		return nil, err
	}
	sides.close = db.close
	return sides, nil
}
