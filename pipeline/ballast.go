package pipeline

import "runtime"

// holdBallast makes the collector run less often until release is called.
// A stage keeps a few megabytes alive and allocates hundreds a second, so
// collecting whenever the heap doubles would take a tenth of its CPU. Unlike
// GOGC, ballast adds a fixed amount of memory and sets nothing in the caller's process.
func holdBallast() (release func()) {
	ballast := make([]byte, 48<<20)
	return func() { runtime.KeepAlive(ballast) }
}
