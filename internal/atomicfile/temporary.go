package atomicfile

import (
	"errors"
	"os"
)

// Temporary opens a file under TMPDIR that has no name, so that not even a kill leaves it behind.
func Temporary() (*os.File, error) {
	file, err := os.CreateTemp("", "robotscensus-")
	if err != nil {
		return nil, err
	}
	if err := os.Remove(file.Name()); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return file, nil
}
