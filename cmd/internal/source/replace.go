package source

import (
	"fmt"
	"os"

	"github.com/robotscensus/robotscensus/internal/atomicfile"
)

// Replace gives an existing file new contents, all at once.
func Replace(path string, body []byte) error {
	old, err := os.Stat(path)
	if err != nil {
		return err
	}
	if !old.Mode().IsRegular() {
		return fmt.Errorf("%s is not a regular file", path)
	}
	draft, err := atomicfile.Begin(path)
	if err != nil {
		return err
	}
	defer draft.Discard()
	if _, err := draft.Write(body); err != nil {
		return err
	}
	return draft.Commit()
}
