package localpg

import (
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
)

const oldestVersion = 15

// programsVariable names a folder of Postgres programs to use and no other.
const programsVariable = "ROBOTSCENSUS_PG_BIN"

var versionPattern = regexp.MustCompile(`\(PostgreSQL\) (\d+)`)

// findPrograms returns the folder that holds Postgres of the wanted major
// version, or the newest one if wanted is 0.
func findPrograms(wanted int) (string, error) {
	best, bestVersion := "", oldestVersion-1
	for _, dir := range programFolders("initdb") {
		version := versionOf(filepath.Join(dir, "postgres"))
		if wanted != 0 && version == wanted {
			return dir, nil
		}
		if version > bestVersion {
			best, bestVersion = dir, version
		}
	}
	switch {
	case wanted != 0:
		return "", fmt.Errorf("its data was written by Postgres %d, whose programs were not found: install them, or name their folder in %s", wanted, programsVariable)
	case best == "":
		return "", fmt.Errorf("no Postgres %d or newer was found: run `%s`, or name a server in DATABASE_URL", oldestVersion, installCommand())
	}
	return best, nil
}

// FindClient returns the path of a program such as pg_dump, for a server of that
// major version. It takes the oldest that will do, whose files most others can read.
func FindClient(name string, server int) (string, error) {
	best, bestVersion := "", math.MaxInt
	for _, dir := range programFolders(name) {
		path := filepath.Join(dir, name)
		if version := versionOf(path); server <= version && version < bestVersion {
			best, bestVersion = path, version
		}
	}
	if best == "" {
		return "", fmt.Errorf("no %s of Postgres %d or newer was found: install it, or name its folder in %s", name, server, programsVariable)
	}
	return best, nil
}

// programFolders gives the usual folders, and the one in which PATH has this program.
func programFolders(program string) []string {
	if dir := os.Getenv(programsVariable); dir != "" {
		return []string{dir}
	}
	var dirs []string
	if path, err := exec.LookPath(program); err == nil {
		if path, err = filepath.EvalSymlinks(path); err == nil {
			dirs = append(dirs, filepath.Dir(path))
		}
	}
	patterns := []string{
		"/usr/lib/postgresql/*/bin",
		"/usr/pgsql-*/bin",
		"/opt/homebrew/opt/postgresql*/bin",
		"/usr/local/opt/postgresql*/bin",
		"/home/linuxbrew/.linuxbrew/opt/postgresql*/bin",
		"/Applications/Postgres.app/Contents/Versions/*/bin",
	}
	if home, err := DefaultHome(); err == nil {
		patterns = append(patterns, filepath.Join(home, "programs", "bin")) // where make puts conda-forge's build
	}
	for _, pattern := range patterns {
		matches, _ := filepath.Glob(pattern) // fails only on a malformed pattern
		dirs = append(dirs, matches...)
	}
	return dirs
}

// versionOf is 0 where there is no such program.
func versionOf(program string) int {
	out, err := exec.Command(program, "--version").Output()
	match := versionPattern.FindSubmatch(out)
	if err != nil || match == nil {
		return 0
	}
	version, _ := strconv.Atoi(string(match[1]))
	return version
}

func installCommand() string {
	if runtime.GOOS == "darwin" {
		return "brew install postgresql@17"
	}
	if _, err := exec.LookPath("apt-get"); err == nil {
		return "sudo apt-get install postgresql"
	}
	return "conda install -c conda-forge postgresql"
}
