// Package corpus reads an archive of saved files, each named after its host.
package corpus

import (
	"archive/tar"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
)

// A File is what one host served.
type File struct {
	Host string
	Body []byte
}

// Read reads every file of a .tar.gz.
func Read(name string) ([]File, error) {
	archive, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer archive.Close()
	files, err := readArchive(archive)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return files, nil
}

func readArchive(r io.Reader) (files []File, err error) {
	unzipped, err := gzip.NewReader(r)
	if err != nil {
		return nil, err
	}
	for archive := tar.NewReader(unzipped); ; {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			return files, nil
		} else if err != nil {
			return nil, err
		}
		if header.Typeflag == tar.TypeReg {
			body, err := io.ReadAll(archive)
			if err != nil {
				return nil, err
			}
			files = append(files, File{path.Base(header.Name), body})
		}
	}
}
