package cli

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/rivo/uniseg"
)

func TestWidthIsThatOfTheWholeText(t *testing.T) {
	pieces := []string{"a", "bc", " ", "1", "é", "\u0301", "\u200d", "\ufe0f", "\u20e3", "\u0600", "日", "👩", "🇩", "🇪", "ᄀ", "ᅡ"}
	random := rand.New(rand.NewPCG(1, 2))
	for range 20_000 {
		var text strings.Builder
		for range random.IntN(8) {
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		if got, want := widthOf(text.String()), uniseg.StringWidth(text.String()); got != want {
			t.Fatalf("%+q: got %d, want %d", text.String(), got, want)
		}
	}
}

func TestTable(t *testing.T) {
	var out strings.Builder
	err := Table(&out, []string{"name", "n", "note"}, [][]string{{"日本", "1,200", "a\tb"}, {"x", "7", ""}, nil, {"", "", "z "}})
	if want := "name      n  note\n日本  1,200  a\\x09b\nx         7\n\n             z\n"; err != nil || out.String() != want {
		t.Errorf("got %q and %v, want %q", out.String(), err, want)
	}
}
