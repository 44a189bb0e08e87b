package edition

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/robotscensus/robotscensus/pipeline/internal/store"
)

const reportManifest = "manifest.json"

// FetchesFile is the file without which a report cannot restore its crawl.
const FetchesFile = "fetches.parquet"

// IsFolder reports whether a path is the folder of one crawl's report, whole or damaged.
func IsFolder(dir string) bool {
	has := func(name string) bool {
		_, err := os.Stat(filepath.Join(dir, name))
		return err == nil
	}
	return readEdition(filepath.Join(dir, reportManifest)).Generator != "" || has(FetchesFile) && (has("bodies.parquet") || has("report.md"))
}

// ReadCrawl gives what a report's manifest tells of its crawl, once it has found the named files as they were written.
func ReadCrawl(dir string, files ...string) (store.Crawl, error) {
	e := readEdition(filepath.Join(dir, reportManifest))
	if len(e.Crawls) != 1 {
		return store.Crawl{}, errors.New("its " + reportManifest + " is missing or damaged")
	}
	c := e.Crawls[0]
	if !c.Finished {
		return store.Crawl{}, errors.New("it is the report of an unfinished crawl, and lacks the origins that were pending")
	}
	for _, name := range files {
		i := slices.IndexFunc(e.Files, func(f manifestFile) bool { return f.Name == name })
		if i < 0 {
			return store.Crawl{}, fmt.Errorf("the report was made without %s, as by --no-parquet, so it does not hold its crawl", name)
		}
		if sum, err := hashFile(filepath.Join(dir, name)); err != nil {
			return store.Crawl{}, fmt.Errorf("%s: %w", name, errors.Unwrap(err))
		} else if sum != e.Files[i].SHA256 {
			return store.Crawl{}, fmt.Errorf("%s is damaged or was changed: its SHA-256 is not the one in %s", name, reportManifest)
		}
	}
	return store.Crawl{
		Name: c.Name, Source: c.Source, StartedAt: c.StartedAt, FinishedAt: &c.FinishedAt, Asked: c.Asked,
		ListSHA256: c.ListSHA256, ToolVersion: c.ToolVersion, Provenance: c.Provenance, Series: c.Series, Period: c.Period,
	}, nil
}

func hashFile(path string) (string, error) {
	f, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer f.Close()
	hash := sha256.New()
	_, err = io.Copy(hash, f)
	return fmt.Sprintf("%x", hash.Sum(nil)), err
}
