package dataset

import "testing"

// LowerLimits has a few thousand rows fill many trays, batches, blocks and chunks, until the test ends.
func LowerLimits(t *testing.T, keptBytes int64) {
	usual := limits
	t.Cleanup(func() { limits = usual })
	limits.bytesPerBody, limits.leastBatchBytes, limits.trayRows, limits.taskQueries = 1500, 1, 150, 100
	limits.blockBytes, limits.chunkBytes, limits.loadBytes, limits.keptBytes = 200, 5000, 100, keptBytes
}
