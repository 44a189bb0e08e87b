//go:build conformance

package engine_test

import (
	"runtime"
	"sync"
	"sync/atomic"
	"testing"
)

// Each fix costs an audit of its whole file, so the files are shared among the cores.
func TestConformanceEveryFixDoesWhatItSays(t *testing.T) {
	var fixes, safe atomic.Int64
	var running sync.WaitGroup
	cores := make(chan struct{}, runtime.GOMAXPROCS(0))
	for host, body := range bodiesByHost(t, dataFiles(t, "corpora/popular-2019.tar.gz")[0]) {
		cores <- struct{}{}
		running.Go(func() {
			n, proved, err := checkAdvice(body)
			if err != nil {
				t.Errorf("%s: %v", host, err)
			}
			fixes.Add(int64(n))
			safe.Add(int64(proved))
			<-cores
		})
	}
	running.Wait()
	if t.Logf("%d fixes, of which %d are safe", fixes.Load(), safe.Load()); safe.Load() == 0 || safe.Load() == fixes.Load() {
		t.Error("want fixes of both kinds")
	}
}
