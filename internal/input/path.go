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
