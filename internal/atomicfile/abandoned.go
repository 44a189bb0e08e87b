package atomicfile

import (
	"crypto/rand"
	"os"
	"path/filepath"
	"regexp"
	"syscall"
)

// A process locks each draft and scratch folder that it uses, and the kernel
// drops the lock however the process ends. One that is not locked is abandoned.

const draftPrefix = ".robotscensus-draft-"

var draftName = regexp.MustCompile(`^` + regexp.QuoteMeta(draftPrefix) + `[A-Z2-7]{26,}$`)

func newName(dir string) string { return filepath.Join(dir, draftPrefix+rand.Text()) }

// lock marks a file as in use. Where the file system has no locks, removeAbandoned gets none either.
func lock(file *os.File) { _ = syscall.Flock(int(file.Fd()), syscall.LOCK_EX) }

// createLocked has create make something under a new name in dir, and locks it.
func createLocked(dir string, create func(name string) (*os.File, error)) (*os.File, error) {
	for {
		file, err := create(newName(dir))
		if err != nil {
			return nil, err
		}
		lock(file)
		// Until it was locked, another process could take it for abandoned.
		if _, err := os.Lstat(file.Name()); !os.IsNotExist(err) {
			return file, nil
		}
		_ = file.Close()
	}
}

// removeAbandoned deletes what killed processes left in dir. If it fails, only space is wasted.
func removeAbandoned(dir string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if !draftName.MatchString(entry.Name()) {
			continue
		}
		file, err := os.OpenFile(filepath.Join(dir, entry.Name()), os.O_RDONLY|syscall.O_NOFOLLOW|syscall.O_NONBLOCK, 0)
		if err != nil {
			continue
		}
		if syscall.Flock(int(file.Fd()), syscall.LOCK_SH|syscall.LOCK_NB) == nil {
			_ = os.RemoveAll(file.Name())
		}
		_ = file.Close()
	}
}

// Scratch makes a temporary folder, for a library that names its own files.
// If the process is killed before it calls remove, the next Scratch deletes the folder.
func Scratch() (dir string, remove func(), err error) {
	removeAbandoned(os.TempDir())
	folder, err := createLocked(os.TempDir(), func(name string) (*os.File, error) {
		for {
			if err := os.Mkdir(name, 0o700); err != nil {
				return nil, err
			}
			if folder, err := os.Open(name); !os.IsNotExist(err) { // or it was taken for abandoned
				return folder, err
			}
		}
	})
	if err != nil {
		return "", nil, err
	}
	return folder.Name(), func() {
		_ = os.RemoveAll(folder.Name())
		_ = folder.Close()
	}, nil
}
