package pipeline

import (
	"context"
	"fmt"

	"github.com/robotscensus/robotscensus/internal/reportfolder"
	"github.com/robotscensus/robotscensus/internal/store"
)

// ErrOccupied is wrapped by the error for a folder in which a report would
// replace anything but its own untouched files. The option Force overrides it.
var ErrOccupied = reportfolder.ErrOccupied

// CheckOut refuses to let a single result be written over a file of a report.
func CheckOut(path string) error {
	if reportfolder.Lists(path) {
		return fmt.Errorf("%s is part of a report: choose another --out", path)
	}
	return nil
}

// checkFolder refuses, before any long work, a folder that the report on these crawls may not be written in.
func (c *Census) checkFolder(ctx context.Context, target *reportfolder.Target, crawls ...store.Crawl) (err error) {
	target.Version, target.Checksums = Version(), map[int32]string{}
	for _, crawl := range crawls {
		if target.Checksums[crawl.ID], err = c.store.Checksum(ctx, crawl); err != nil {
			return err
		}
	}
	return target.Check(ctx, crawls)
}
