package seeds

import (
	"embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"slices"

	"github.com/robotscensus/robotscensus/internal/input"
)

//go:embed industry.csv platform.csv
var bundled embed.FS

// Open reads the lists at paths, one after another, as [Read] does. The path
// "-" is standard input. With no paths it reads the bundled lists, whatever
// columns o names.
func Open(paths []string, o Options) iter.Seq2[Seed, error] {
	if len(paths) == 0 {
		return readEach([]string{"industry.csv", "platform.csv"}, bundled.Open, Options{BadRow: o.BadRow})
	}
	return func(yield func(Seed, error) bool) {
		// A mistyped last path should not wait for a long first list.
		for _, path := range paths {
			if err := checkPath(path); err != nil {
				yield(Seed{}, err)
				return
			}
		}
		readEach(paths, func(path string) (fs.File, error) { return os.Open(path) }, o)(yield)
	}
}

func checkPath(path string) error {
	if path == "-" {
		return nil
	}
	info, err := os.Stat(path)
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("host list %s: %w", input.QuotePath(path), pathErr.Err)
	}
	if err == nil && info.IsDir() {
		return fmt.Errorf("host list %s is a folder; name the files in it", input.QuotePath(path))
	}
	return err
}

func readEach(paths []string, open func(string) (fs.File, error), o Options) iter.Seq2[Seed, error] {
	readOne := func(path string, yield func(Seed, error) bool) error {
		if path == "-" {
			return read("standard input", os.Stdin, o, yield)
		}
		f, err := open(path)
		if err != nil {
			return err
		}
		defer f.Close()
		return read(input.QuotePath(path), f, o, yield)
	}
	return func(yield func(Seed, error) bool) {
		for _, path := range paths {
			if err := readOne(path, yield); err != nil {
				yieldError(yield, err)
				return
			}
		}
	}
}

// Read streams the seeds of one list, whose form it tells from the content.
// name appears in messages. An origin that is listed twice is yielded twice.
//
// An error ends the sequence, perhaps after some seeds, and means that the list
// was not read in full. A list without a single host is an error.
func Read(name string, r io.Reader, o Options) iter.Seq2[Seed, error] {
	return func(yield func(Seed, error) bool) {
		yieldError(yield, read(name, r, o, yield))
	}
}

// errStopped unwinds a reading whose consumer has had enough.
var errStopped = errors.New("stopped")

func yieldError(yield func(Seed, error) bool, err error) {
	if err != nil && !errors.Is(err, errStopped) {
		yield(Seed{}, err)
	}
}

func read(name string, r io.Reader, o Options, yield func(Seed, error) bool) error {
	if o.BadRow == nil {
		o.BadRow = func(BadRow) {}
	}
	f := input.New(name, r)
	defer f.Close()
	out := &output{badRow: o.BadRow, yield: yield}
	err := f.Tables(input.Options{
		Encoding: input.Encoding(o.Encoding),
		Column:   o.Column,
		Names:    slices.Concat(stratumNames, rankNames, []string{o.StratumColumn, o.RankColumn}),
		Warn: func(w input.Warning) {
			if errors.Is(w.Err, input.ErrTitle) || errors.Is(w.Err, input.ErrNoHosts) {
				out.report(BadRow{List: w.File, Line: w.Line, Err: w.Err})
			} else if o.Note != nil {
				o.Note(w.Error())
			}
		},
	}, func(t *input.Table) error { return readTable(t, o, out) })
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}
