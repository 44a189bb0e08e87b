package input

import (
	"archive/tar"
	"bytes"
	"compress/bzip2"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/klauspost/compress/zip"
	"github.com/klauspost/compress/zstd"
)

const (
	tarBlock = 512
	zipBzip2 = 12 // the method's number in a zip directory
)

// Members visits all that a folder, a tar or a zip holds, but for its folders,
// in the same order each time. A member has its bytes as they were stored, is
// opened only if it is read, and lasts until visit returns. An error from visit
// ends the walk, and comes back under the member's name.
func (f *File) Members(visit func(*File) error) error {
	format, err := f.Unpack()
	if err != nil {
		return err
	}
	each := func(m *File) error {
		defer m.Close()
		m.Name = f.Name + ": " + QuotePath(m.Member)
		if m.path = filepath.Join(f.path, m.Member); format != Folder {
			m.path = filepath.Join(filepath.Dir(f.path), m.Member)
		}
		if m.Special {
			m.stream = strings.NewReader("")
		}
		if err := visit(m); err != nil {
			return fmt.Errorf("%s: %w", QuotePath(m.Member), err)
		}
		return nil
	}
	switch format {
	case Folder:
		return f.folderMembers(each)
	case Tar:
		return f.tarMembers(each)
	case Zip:
		return f.zipMembers(each)
	}
	return errors.New("not a folder, a tar or a zip")
}

func (f *File) folderMembers(visit func(*File) error) error {
	// The closing separator follows a root that is itself a link.
	return filepath.WalkDir(f.folder+string(filepath.Separator), func(path string, d fs.DirEntry, err error) error {
		if err != nil || d.IsDir() {
			return err
		}
		name, err := filepath.Rel(f.folder, path)
		if err != nil {
			return err
		}
		m := &File{Member: filepath.ToSlash(name), Special: !d.Type().IsRegular()}
		m.open = func() error { return m.openPath(path) }
		return visit(m)
	})
}

func (f *File) zipReader() (*zip.Reader, error) {
	whole, err := f.randomAccess()
	if err != nil {
		return nil, err
	}
	z, err := zip.NewReader(whole, whole.Size())
	if z == nil { // Otherwise err is only about a name, and names are the caller's to judge.
		return nil, damaged("zip", err)
	}
	z.RegisterDecompressor(zipBzip2, func(r io.Reader) io.ReadCloser { return io.NopCloser(bzip2.NewReader(r)) })
	z.RegisterDecompressor(zstd.ZipMethodWinZip, zstd.ZipDecompressor())
	// The reader holds each file to its declared size.
	left := uint64(max(f.budget.left(), 0))
	for _, entry := range z.File {
		if entry.UncompressedSize64 > left {
			return nil, errTooLarge
		}
		left -= entry.UncompressedSize64
	}
	return z, nil
}

func (f *File) zipMembers(visit func(*File) error) error {
	z, err := f.zipReader()
	if err != nil {
		return err
	}
	for _, entry := range z.File {
		if entry.Mode().IsDir() {
			continue
		}
		m := &File{Member: entry.Name, Special: !entry.Mode().IsRegular(), layers: f.layers + 1, budget: f.budget}
		stored := io.Reader(strings.NewReader(""))
		m.open = func() error {
			r, err := entry.Open()
			switch {
			case entry.Flags&1 != 0:
				return errors.New("it is encrypted; unpack it first")
			case errors.Is(err, zip.ErrAlgorithm):
				return errPacking
			case err != nil:
				return damaged("zip", err)
			}
			stored = f.budget.meter("zip", r)
			m.stream = stored
			return nil
		}
		if err := visit(m); err != nil {
			return err
		}
		// A checksum is compared only at the member's end.
		if _, err := io.Copy(io.Discard, stored); err != nil {
			return fmt.Errorf("%s: %w", QuotePath(entry.Name), err)
		}
	}
	return nil
}

func (f *File) tarMembers(visit func(*File) error) error {
	var read, end int64 // end is where the last member's data stops
	r := tar.NewReader(readerFunc(func(p []byte) (int, error) {
		n, err := f.Read(p)
		read += int64(n)
		return n, err
	}))
	content := readerFunc(func(p []byte) (int, error) {
		before := read
		n, err := r.Read(p)
		// The holes of a sparse member come from no bytes at all.
		if f.budget.unpacked += max(0, int64(n)-(read-before)); f.budget.left() < 0 && !f.budget.unlimited {
			return 0, errTooLarge
		}
		if err != nil && !errors.Is(err, io.EOF) {
			err = damaged("tar", err)
		}
		return n, err
	})
	for {
		h, err := r.Next()
		switch {
		case errors.Is(err, io.EOF) && read-end >= tarBlock:
			return f.checkTarEnd()
		case h == nil: // archive/tar takes a cut between two members for the end
			return damaged("tar", err)
		case f.rewound != nil && h.Size > f.budget.left(): // the size of a stream is not known yet
			return errTooLarge
		}
		m := &File{Member: strings.TrimPrefix(h.Name, "./"), Special: h.Typeflag != tar.TypeReg && h.Typeflag != tar.TypeGNUSparse,
			stream: content, layers: f.layers + 1, budget: f.budget}
		if h.Typeflag != tar.TypeDir && h.Typeflag != tar.TypeXGlobalHeader {
			err = visit(m)
		}
		if err == nil {
			_, err = io.Copy(io.Discard, content)
		}
		if err != nil {
			return err
		}
		end = read
	}
}

// checkTarEnd finds what archive/tar lets pass: members beyond a zeroed block, and a wrong gzip checksum.
func (f *File) checkTarEnd() error {
	buffer := make([]byte, bufferBytes)
	for {
		n, err := f.Read(buffer)
		switch {
		case bytes.Count(buffer[:n], []byte{0}) != n:
			return damaged("tar", errors.New("data follows its end marker"))
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		}
	}
}
