//go:build !linux

package atomicfile

import (
	"errors"
	"io/fs"
	"os"
)

// Only Linux can give a name to a file that has none.

func createNameless(string, fs.FileMode) (*os.File, error) { return nil, errors.ErrUnsupported }

func link(*os.File, string) error { return errors.ErrUnsupported }
