package main

import (
	"archive/tar"
	"bytes"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/robotscensus/robotscensus/bench/internal/corpus"
)

// releaseCommit is the last release.
const releaseCommit = "afa9e55"

var releaseFolder = flag.String("release", "", "the `folder` of the binaries of release "+releaseCommit+"; the default builds them from Git")

// A build is the three commands of one version, with a schema of its own.
type build struct {
	db               *database
	binaries, schema string
}

// currentBuild is the commands in ../bin, on the tables that db has.
func currentBuild(db *database) build { return build{db, "../bin", "public"} }

// releaseBuild is the release's commands, on an empty schema of the same server.
func releaseBuild(db *database) (build, error) {
	b := build{db, *releaseFolder, "release"}
	if b.binaries == "" {
		b.binaries = filepath.Join(db.dir, "release", "bin")
		compile := exec.Command("sh", "-c", `mkdir "$1" && git -C .. archive "$2" | tar -x -C "$1" && cd "$1" && go build -o bin/ ./cmd/...`,
			"sh", filepath.Dir(b.binaries), releaseCommit)
		if output, err := compile.CombinedOutput(); err != nil {
			return b, fmt.Errorf("cannot build release %s, so name its binaries with -release: %w: %s", releaseCommit, err, output)
		}
	}
	return b, db.exec("CREATE SCHEMA " + b.schema)
}

// run gives the wall time of one command, whose output is dropped.
func (b build) run(name string, arguments ...string) (time.Duration, error) {
	var messages bytes.Buffer
	command := exec.Command(filepath.Join(b.binaries, name), arguments...)
	command.Env, command.Stderr = append(os.Environ(), "DATABASE_URL="+b.db.URL()+"&options=-csearch_path%3D"+b.schema), &messages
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
func (b build) importRealOrigins(data dataset) error {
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
	path := filepath.Join(b.db.dir, "real.tar")
	if err := errors.Join(archive.Close(), os.WriteFile(path, content.Bytes(), 0o600)); err != nil {
		return err
	}
	_, err = b.run("crawl", "import", path, filepath.Join(string(data), "warc", "CC-MAIN-2025-51.warc.gz"), "--name", realCrawl, "--date", "2025-03-01")
	return err
}
