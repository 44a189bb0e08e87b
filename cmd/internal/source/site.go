package source

import (
	"os"
	"strings"

	"github.com/robotscensus/robotscensus/internal/inspect"
)

const robotsPath = "/robots.txt"

// IsSite reports whether an argument is to be fetched: a URL, or a host name that no file has.
func IsSite(argument string) bool {
	if inspect.HasScheme(argument) {
		return true
	}
	first, _, _ := strings.Cut(argument, "/")
	_, err := os.Lstat(first)
	return err != nil && inspect.StartsWithHost(argument)
}

// PageOf gives the path and query of a site argument, unless it has none or names the file itself.
func PageOf(argument string) string {
	if inspect.HasScheme(argument) {
		_, argument, _ = strings.Cut(argument, "://")
	}
	argument, _, _ = strings.Cut(argument, "#")
	start := strings.IndexAny(argument, "/?")
	if start < 0 || argument[start:] == robotsPath {
		return ""
	}
	return "/" + strings.TrimPrefix(argument[start:], "/")
}
