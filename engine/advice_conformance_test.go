//go:build conformance

package engine_test

import "testing"

func TestConformanceEveryFixDoesWhatItSays(t *testing.T) {
	fixes, safe := 0, 0
	for host, body := range bodiesByHost(t, dataFiles(t, "corpora/popular-2019.tar.gz")[0]) {
		n, proved, err := checkAdvice(body)
		if fixes, safe = fixes+n, safe+proved; err != nil {
			t.Errorf("%s: %v", host, err)
		}
	}
	if t.Logf("%d fixes, of which %d are safe", fixes, safe); safe == 0 || safe == fixes {
		t.Error("want fixes of both kinds")
	}
}
