// Package input opens what a user hands over, packed or not: as named files
// ([File.Members]), as text ([ReadText]), or as rows with named
// columns ([File.Tables]). Formats are told by content, and everything streams.
//
// Errors do not name the file that was given; the caller adds [File.Name].
package input

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/robotscensus/robotscensus/internal/atomicfile"
)

const (
	bufferBytes = 64 << 10
	// A stream that can only be read from its end goes through a temporary file of at most this size.
	maxSpool = 1 << 30
)

// A File is a path, a stream, or a member of a folder or an archive. Read gives
// its bytes as they are, until [File.Unpack] takes compression off.
type File struct {
	Name    string // for messages: "lists.zip: a.csv"
	Member  string // its path in the folder or archive that holds it, with slashes
	Special bool   // it is a link or a device, and has no content

	path    string // see Table.Path
	folder  string
	stream  io.Reader
	whole   *io.SectionReader // the bytes of stream, if they can be read in any order
	rewound *io.SectionReader // what Rewind goes back to
	open    func() error      // sets stream, when a member is first read
	closers []io.Closer
	layers  int
	format  Format // once it is unpacked
	budget  *budget
}

// Open opens a file or a folder. The path "-" is standard input. Its error names the path.
func Open(path string) (*File, error) {
	if path == "-" {
		return New("standard input", os.Stdin), nil
	}
	f := &File{Name: QuotePath(path), path: path}
	if err := f.openPath(path); err != nil {
		return nil, fmt.Errorf("%s: %w", f.Name, err)
	}
	return f, nil
}

// New reads r, which [File.Close] leaves open.
func New(name string, r io.Reader) *File {
	f := &File{Name: name}
	f.start(r)
	return f
}

func (f *File) openPath(path string) error {
	file, err := os.Open(path)
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		return cause.Err
	}
	f.closers = append(f.closers, file)
	f.start(file)
	return nil
}

func (f *File) start(r io.Reader) {
	b := &budget{}
	f.budget, f.stream = b, readerFunc(func(p []byte) (int, error) {
		n, err := r.Read(p)
		b.packed += int64(n)
		return n, err
	})
	file, ok := r.(*os.File)
	if !ok {
		return
	}
	info, err := file.Stat()
	if err == nil && info.IsDir() {
		f.folder = file.Name()
	} else if at, seekErr := file.Seek(0, io.SeekCurrent); err == nil && seekErr == nil && info.Mode().IsRegular() && info.Size() > at {
		f.rewound = io.NewSectionReader(file, at, info.Size()-at)
		f.Rewind()
	}
}

func (f *File) Read(p []byte) (int, error) {
	if err := f.ready(); err != nil {
		return 0, err
	}
	return f.stream.Read(p)
}

func (f *File) ready() error {
	if f.stream != nil {
		return nil
	}
	return f.open()
}

// Peek gives the next bytes, up to 64 KiB, and leaves them to be read. The end of the file is no error.
func (f *File) Peek(n int) ([]byte, error) {
	if err := f.ready(); err != nil {
		return nil, err
	}
	buffered := bufio.NewReaderSize(f.stream, bufferBytes)
	f.stream = buffered
	head, err := buffered.Peek(n)
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return head, err
}

// Spool lets a stream be read again, by copying what is left of it to a
// nameless temporary file. It leaves a file on disk, or a folder, as it is.
func (f *File) Spool() error {
	if f.rewound != nil || f.folder != "" {
		return nil
	}
	var err error
	if f.rewound, err = f.copyToDisk(f); err == nil {
		f.Rewind()
	}
	return err
}

// Rewind goes back to the first byte of a file on disk or a spooled stream, packed as it was.
func (f *File) Rewind() {
	if f.rewound != nil {
		f.whole = io.NewSectionReader(f.rewound, 0, f.rewound.Size())
		f.stream, f.layers, f.format, f.budget = f.whole, 0, "", &budget{packed: f.whole.Size()}
	}
}

// randomAccess serves the formats whose directory is at their end.
func (f *File) randomAccess() (*io.SectionReader, error) {
	if f.whole != nil {
		return f.whole, nil
	}
	whole, err := f.copyToDisk(io.LimitReader(f, maxSpool+1))
	if err == nil && whole.Size() > maxSpool {
		return nil, fmt.Errorf("a zip or Parquet file in a stream or an archive may have %d GiB at most; save it and name the file", maxSpool>>30)
	}
	f.whole = whole
	return whole, err
}

func (f *File) copyToDisk(r io.Reader) (*io.SectionReader, error) {
	file, err := atomicfile.Temporary()
	if err != nil {
		return nil, err
	}
	f.closers = append(f.closers, file)
	size, err := io.Copy(file, r)
	return io.NewSectionReader(file, 0, size), err
}

// Close frees what the file holds. Members are closed by the walk that gave them.
func (f *File) Close() error {
	var errs []error
	for _, c := range f.closers {
		errs = append(errs, c.Close())
	}
	f.closers = nil
	return errors.Join(errs...)
}

// QuotePath leaves an ordinary file name as it is, and escapes any other.
func QuotePath(name string) string {
	if name != "" && utf8.ValidString(name) && !strings.ContainsFunc(name, func(r rune) bool { return !strconv.IsPrint(r) }) {
		return name
	}
	return strconv.Quote(name)
}

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(p []byte) (int, error) { return f(p) }
