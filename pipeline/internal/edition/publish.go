package edition

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"
)

// Publish has write make an edition in a hidden folder within dir, and only
// then moves it into place, its manifest last. Editions with manifests of
// other names can share dir. A file that the last manifest does not list is
// neither replaced nor deleted.
//
// The folder itself is never swapped, since it may be a mount point or
// someone's working directory. A run that is killed during the few renames is
// finished by the next.
func Publish(ctx context.Context, dir, manifest, version string, write func(*Edition) error) (err error) {
	_, absent := os.Stat(dir)
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return fmt.Errorf("cannot make the folder for the report: %w", err)
	}
	folder, err := lockFolder(ctx, dir)
	if err != nil {
		return err
	}
	defer folder.Close()
	next := &Edition{Generator: generator, Version: version, staging: filepath.Join(dir, "."+generator+"-"+manifest+".next")}
	if err := moveIn(next.staging, dir, manifest); err != nil {
		return err
	}
	if err := next.stage(ctx, dir, manifest, write); err != nil {
		_ = os.RemoveAll(next.staging) // the next run clears what this cannot
		if absent != nil {
			_ = os.Remove(dir)
		}
		return err
	}
	return moveIn(next.staging, dir, manifest)
}

// lockFolder waits for any other run that writes there.
func lockFolder(ctx context.Context, dir string) (*os.File, error) {
	folder, err := os.Open(dir)
	if err != nil {
		return nil, err
	}
	// Any other error is a file system without locks, which is no reason to stop.
	for errors.Is(syscall.Flock(int(folder.Fd()), syscall.LOCK_EX|syscall.LOCK_NB), syscall.EWOULDBLOCK) {
		select {
		case <-ctx.Done():
			return nil, errors.Join(ctx.Err(), folder.Close())
		case <-time.After(50 * time.Millisecond):
		}
	}
	return folder, nil
}

// stage ends by writing the manifest, which marks the edition as whole.
func (e *Edition) stage(ctx context.Context, dir, manifest string, write func(*Edition) error) error {
	last := readEdition(filepath.Join(dir, manifest))
	if err := checkReplaceable(dir, manifest, last.Generator == generator); err != nil {
		return err
	}
	if err := os.Mkdir(e.staging, 0o777); err != nil {
		return fmt.Errorf("cannot write in %s: %w", dir, errors.Unwrap(err))
	}
	if err := write(e); err != nil {
		return err
	}
	slices.SortFunc(e.Files, func(a, b manifestFile) int { return strings.Compare(a.Name, b.Name) })
	for _, file := range e.Files {
		if err := checkReplaceable(dir, file.Name, last.has(file.Name)); err != nil {
			return err
		}
		if err := syncFile(filepath.Join(e.staging, file.Name)); err != nil {
			return err
		}
	}
	content, err := json.MarshalIndent(e, "", "  ")
	if err := errors.Join(err, ctx.Err()); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(e.staging, manifest), append(content, '\n'), 0o666)
}

func checkReplaceable(dir, name string, ours bool) error {
	path := filepath.Join(dir, name)
	info, err := os.Lstat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err == nil && (info.IsDir() || !ours):
		return fmt.Errorf("%s is in the way, and no earlier report's manifest lists it: move it, or choose another --out", path)
	}
	return err
}

func syncFile(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	return errors.Join(file.Sync(), file.Close())
}

// readEdition gives an empty edition for anything but a whole manifest of ours.
func readEdition(path string) *Edition {
	var e Edition
	content, err := os.ReadFile(path)
	if err != nil || json.Unmarshal(content, &e) != nil || e.Generator != generator {
		return &Edition{}
	}
	e.Files = slices.DeleteFunc(e.Files, func(f manifestFile) bool { return f.Name != filepath.Base(f.Name) })
	return &e
}

// moveIn moves a whole edition from staging to dir, and discards one that is not whole.
func moveIn(staging, dir, manifest string) error {
	next, last := readEdition(filepath.Join(staging, manifest)), readEdition(filepath.Join(dir, manifest))
	if next.Generator == "" {
		return os.RemoveAll(staging)
	}
	for _, file := range last.Files {
		// Freeing a large file takes time, so a second link puts that off until the renames are done.
		_ = os.Link(filepath.Join(dir, file.Name), filepath.Join(staging, ".last-"+file.Name))
	}
	for _, file := range next.Files {
		if err := os.Rename(filepath.Join(staging, file.Name), filepath.Join(dir, file.Name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	for _, file := range last.Files {
		if path := filepath.Join(dir, file.Name); !next.has(file.Name) && unchanged(path, file) {
			if err := os.Remove(path); err != nil {
				return err
			}
		}
	}
	if err := os.Rename(filepath.Join(staging, manifest), filepath.Join(dir, manifest)); err != nil {
		return err
	}
	return os.RemoveAll(staging)
}

// unchanged reports whether a file is still as we wrote it. One that was edited is its editor's.
func unchanged(path string, file manifestFile) bool {
	sum, err := hashFile(path)
	return err == nil && sum == file.SHA256
}
