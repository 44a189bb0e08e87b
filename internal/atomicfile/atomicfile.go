// Package atomicfile gives a file new contents all at once, or not at all.
package atomicfile

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
)

// A Draft is written beside the file whose place it will take.
type Draft struct {
	file   *os.File
	target string
	old    fs.FileInfo // nil if there is no file yet
}

// Begin starts a draft of path, which is a regular file or does not exist. A
// symbolic link stays, and its target is replaced. Call Discard in any case.
func Begin(path string) (*Draft, error) {
	d, mode := &Draft{target: path}, fs.FileMode(0o666)
	old, err := os.Stat(path)
	if err == nil {
		d.old, mode = old, old.Mode().Perm()
		if d.target, err = filepath.EvalSymlinks(path); err != nil {
			return nil, err
		}
	}
	d.file, err = os.OpenFile(filepath.Join(filepath.Dir(d.target), ".robotscensus-"+rand.Text()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return nil, err
	}
	return d, nil
}

func (d *Draft) Write(content []byte) (int, error) { return d.file.Write(content) }

// Commit puts the draft in the file's place. It keeps the mode, and the owner where it may.
func (d *Draft) Commit() error {
	if d.old != nil {
		if owner, ok := d.old.Sys().(*syscall.Stat_t); ok {
			_ = d.file.Chown(int(owner.Uid), int(owner.Gid)) // only root may give a file away
		}
		if err := d.file.Chmod(d.old.Mode()); err != nil {
			return err
		}
	}
	if err := cmp.Or(d.file.Sync(), d.file.Close()); err != nil {
		return err
	}
	return os.Rename(d.file.Name(), d.target)
}

// Discard deletes a draft that was not committed.
func (d *Draft) Discard() {
	_ = d.file.Close()
	_ = os.Remove(d.file.Name())
}

// Write leaves the file at path as it was unless write succeeds. The path is that of an --out flag.
func Write(path string, write func(io.Writer) error) error {
	refused := func(err error) error {
		if cause, ok := errors.AsType[*fs.PathError](err); ok {
			err = cause.Err // without the name of the temporary file
		}
		return fmt.Errorf("--out: cannot write %s: %w", path, err)
	}
	old, err := os.Stat(path)
	if err == nil && !old.Mode().IsRegular() { // a pipe or a device must be written to, not replaced
		file, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err != nil {
			return refused(err)
		}
		return cmp.Or(write(file), file.Close())
	}
	draft, err := Begin(path)
	if err != nil {
		return refused(err)
	}
	defer draft.Discard()
	if err := write(draft); err != nil {
		return err
	}
	return draft.Commit()
}
