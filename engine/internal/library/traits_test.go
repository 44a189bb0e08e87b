package library

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/robotscensus/robotscensus/engine/internal/pattern"
)

func TestWhatALibraryKeepsItReadsAsTheRFCDoes(t *testing.T) {
	random, pieces := rand.New(rand.NewPCG(18, 2)), strings.Fields("/ / a b * $ ? = & . .. ; : ~ %2F index.html")
	kept := 0
	for range 20_000 {
		text := []string{"/", "/", "*"}[random.IntN(3)]
		for range random.IntN(6) {
			text += pieces[random.IntN(len(pieces))]
		}
		traits := TraitsOf(text)
		if traits.IsSent() && pattern.Normal.Path(text) != text {
			t.Fatalf("RFC 9309 respells the path %q", text)
		}
		for _, l := range All {
			if l.KeepsPath(traits) && (!traits.IsSent() || l.path(text) != text) {
				t.Fatalf("%s respells the path %q", l.Name, text)
			}
			if !l.KeepsRule(traits) {
				continue
			}
			if kept++; !slices.Equal(l.patterns(nil, text, true, 0), pattern.Normal.Append(nil, text, true, 0)) {
				t.Fatalf("%s respells the rule %q", l.Name, text)
			}
		}
	}
	if kept < 10_000 {
		t.Errorf("only %d rules were kept", kept)
	}
}
