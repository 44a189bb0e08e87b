package main

import (
	"path/filepath"

	"github.com/robotscensus/robotscensus/bench/internal/corpus"
)

// A dataset is the folder that -data names.
type dataset string

// corpusPath is the archive that the comparisons run on.
func (d dataset) corpusPath() string {
	return filepath.Join(string(d), "corpora", "popular-2019.tar.gz")
}

// bodies reads every body of the corpus.
func (d dataset) bodies() ([][]byte, error) { return archiveBodies(d.corpusPath()) }

func archiveBodies(path string) (bodies [][]byte, err error) {
	files, err := corpus.Read(path)
	for _, f := range files {
		bodies = append(bodies, f.Body)
	}
	return bodies, err
}
