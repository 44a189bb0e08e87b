// Package atomicfile gives a file new contents all at once, or not at all. It also makes temporary files.
//
// A killed process leaves no draft on Linux. Where a draft needs a name, as on
// macOS or NFS, the next one in that folder deletes those that were abandoned.
package atomicfile

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
)

// A draft is written beside the file whose place it will take.
type draft struct {
	file   *os.File
	name   string // "" while it has none
	target string
	old    fs.FileInfo // nil if there is no file yet
}

// begin starts a draft of path, which is a regular file or does not exist. A
// symbolic link stays, and its target is replaced. Call discard in any case.
func begin(path string) (*draft, error) {
	d, mode := &draft{target: path}, fs.FileMode(0o666)
	old, err := os.Stat(path)
	if err == nil {
		d.old, mode = old, old.Mode().Perm()
		if d.target, err = filepath.EvalSymlinks(path); err != nil {
			return nil, err
		}
	}
	dir := filepath.Dir(d.target)
	removeAbandoned(dir)
	if d.file, err = createNameless(dir, mode); err == nil {
		lock(d.file)
		return d, nil
	}
	d.file, err = createLocked(dir, func(name string) (*os.File, error) {
		return os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	})
	if err != nil {
		return nil, err
	}
	d.name = d.file.Name()
	return d, nil
}

func (d *draft) Write(content []byte) (int, error) { return d.file.Write(content) }

// commit puts the draft in the file's place. It keeps the mode, and the owner where it may.
func (d *draft) commit() error {
	if d.old != nil {
		if owner, ok := d.old.Sys().(*syscall.Stat_t); ok {
			_ = d.file.Chown(int(owner.Uid), int(owner.Gid)) // only root may give a file away
		}
		if err := d.file.Chmod(d.old.Mode()); err != nil {
			return err
		}
	}
	if err := d.file.Sync(); err != nil {
		return err
	}
	if d.name == "" { // a link cannot replace the target
		d.name = newName(filepath.Dir(d.target))
		if err := link(d.file, d.name); err != nil {
			return err
		}
	}
	return os.Rename(d.name, d.target) // while it is open, and so locked
}

// discard closes the draft, and deletes it unless it was committed.
func (d *draft) discard() {
	_ = d.file.Close()
	if d.name != "" {
		_ = os.Remove(d.name)
	}
}

// Write leaves the file at path as it was unless write succeeds. flag is the one that named it, for errors.
func Write(flag, path string, write func(io.Writer) error) error {
	refused := func(err error) error {
		if cause, ok := errors.AsType[*fs.PathError](err); ok {
			err = cause.Err // without the name of the temporary file
		}
		return fmt.Errorf("%s: cannot write %s: %w", flag, path, err)
	}
	old, err := os.Stat(path)
	if err == nil && !old.Mode().IsRegular() { // a pipe or a device must be written to, not replaced
		file, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err != nil {
			return refused(err)
		}
		return cmp.Or(write(file), file.Close())
	}
	d, err := begin(path)
	if err != nil {
		return refused(err)
	}
	defer d.discard()
	if err := write(d); err != nil {
		return err
	}
	return d.commit()
}
