package input

import (
	"os"
	"path/filepath"
	"strings"
)

// RealPath is the same for every way to write a file's path. It is empty for a
// pipe, which can be read only once, and holds something else each time.
func RealPath(path string) string {
	if info, err := os.Stat(path); path == "-" || err != nil || !info.Mode().IsRegular() && !info.IsDir() {
		return ""
	}
	if !filepath.IsAbs(path) {
		folder, err := os.Getwd()
		if err != nil {
			return ""
		}
		path = folder + "/" + path // Join would resolve ".." before the links
	}
	path, err := filepath.EvalSymlinks(path)
	if err != nil || strings.HasPrefix(path, "/dev/fd/") {
		return ""
	}
	return path
}

// IsFile reports whether an input, which is a path or "-", is the regular file at another path.
func IsFile(input, path string) bool {
	in, err := os.Stat(input)
	if input == "-" {
		in, err = os.Stdin.Stat()
	}
	other, otherErr := os.Stat(path)
	return err == nil && otherErr == nil && in.Mode().IsRegular() && os.SameFile(in, other)
}
