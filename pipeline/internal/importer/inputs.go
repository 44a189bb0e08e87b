package importer

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/robotscensus/robotscensus/internal/warc"
)

// An inputFile is what one worker reads from start to end.
type inputFile struct {
	path string // as the user wrote it
	kind inputKind
	size int64 // 0 for a folder or a stream
	// version changes whenever the content may have. It is empty for a folder
	// or a stream, which are read again when an import is resumed.
	version string
}

type inputKind int

const (
	warcInput   inputKind = iota // plain or gzip, so that a reader can seek in it
	otherInput                   // any other file, or a folder
	streamInput                  // standard input or a pipe
)

const standardInput = "-"

func (in inputFile) name() string { return inputName(in.path) }

func inputName(path string) string {
	if path == standardInput {
		return "standard input"
	}
	return path
}

// inputList turns paths into inputs: in the order given, a folder's WARC files
// by name, and a file that is given twice only once.
type inputList struct {
	inputs []inputFile
	seen   map[string]bool
	passed func(path, why string)
}

func listInputs(paths []string, passed func(path, why string)) ([]inputFile, error) {
	list := inputList{seen: map[string]bool{}, passed: passed}
	for _, path := range paths {
		if err := list.addPath(path); err != nil {
			if cause, ok := errors.AsType[*fs.PathError](err); ok {
				err = fmt.Errorf("%s: %w", cause.Path, cause.Err)
			}
			return nil, err
		}
	}
	return list.inputs, nil
}

func (l *inputList) addPath(path string) error {
	if path == standardInput {
		l.add(path, streamInput, nil)
		return nil
	}
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return err
	case info.IsDir():
		return l.addFolder(path)
	case !info.Mode().IsRegular():
		l.add(path, streamInput, info)
		return nil
	}
	kind, err := kindOfFile(path, make([]byte, warc.HeadBytes))
	l.add(path, kind, info)
	return err
}

func (l *inputList) add(path string, kind inputKind, info fs.FileInfo) {
	key := absolutePath(path)
	if l.seen[key] {
		return
	}
	l.seen[key] = true
	in := inputFile{path: path, kind: kind}
	if info != nil && info.Mode().IsRegular() {
		in.size, in.version = info.Size(), fmt.Sprintf("%q %d %d", key, info.Size(), info.ModTime().UnixNano())
	}
	l.inputs = append(l.inputs, in)
}

// addFolder takes a folder with any WARC in it as a folder of WARC files, so
// that the indexes and lists beside them are not mistaken for hosts.
func (l *inputList) addFolder(root string) error {
	head := make([]byte, warc.HeadBytes)
	warcs := map[string]bool{}
	err := walkFiles(root, func(path string, d fs.DirEntry) error {
		if strings.HasPrefix(d.Name(), ".") {
			return nil
		}
		// Large files are often linked into place, so a link named as a WARC is followed.
		if !d.Type().IsRegular() && (d.Type() != fs.ModeSymlink || !namedAsWebArchive(path)) {
			return nil
		}
		kind, err := kindOfFile(path, head)
		if err != nil || kind != warcInput && !namedAsWebArchive(path) {
			return err
		}
		info, err := os.Stat(path)
		l.add(path, kind, info)
		warcs[path] = true
		return err
	})
	if err != nil {
		return err
	}
	if len(warcs) == 0 {
		l.add(root, otherInput, nil)
		return nil
	}
	return walkFiles(root, func(path string, _ fs.DirEntry) error {
		if !warcs[path] {
			l.passed(path, whyNoWARC)
		}
		return nil
	})
}

func walkFiles(root string, visit func(path string, d fs.DirEntry) error) error {
	// The closing separator follows a root that is itself a link.
	return filepath.WalkDir(root+string(filepath.Separator), func(path string, d fs.DirEntry, err error) error {
		if err != nil || d.IsDir() {
			return err
		}
		return visit(path, d)
	})
}

func kindOfFile(path string, head []byte) (inputKind, error) {
	f, err := os.Open(path)
	if err != nil {
		return 0, err
	}
	defer f.Close()
	n, err := io.ReadFull(f, head)
	if err != nil && !errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF) {
		return 0, err
	}
	if warc.Is(head[:n]) {
		return warcInput, nil
	}
	return otherInput, nil
}

func absolutePath(path string) string {
	if absolute, err := filepath.Abs(path); err == nil && path != standardInput {
		return absolute
	}
	return path
}
