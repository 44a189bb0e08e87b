package source

import (
	"os"
	"strings"

	"github.com/robotscensus/robotscensus/internal/inspect"
)

// IsSite reports whether an argument is to be fetched: a URL, or a host name that no file has.
func IsSite(argument string) bool {
	if inspect.HasScheme(argument) {
		return true
	}
	first, _, _ := strings.Cut(argument, "/")
	_, err := os.Lstat(first)
	return err != nil && inspect.StartsWithHost(argument)
}
