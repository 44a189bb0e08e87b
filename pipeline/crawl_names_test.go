package pipeline_test

import (
	"strings"
	"testing"

	"github.com/robotscensus/robotscensus/internal/store"
)

func TestANameHasUpToAHundredCharacters(t *testing.T) {
	for length, valid := range map[int]bool{0: false, 1: true, 100: true, 101: false} {
		if err := store.CheckSpelling("crawl", strings.Repeat("é", length)); (err == nil) != valid {
			t.Errorf("%d characters: got %v", length, err)
		}
	}
}
