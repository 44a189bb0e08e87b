package weight_test

import (
	"testing"

	"github.com/robotscensus/robotscensus/pipeline/internal/weight"
)

func TestParse(t *testing.T) {
	const refused = -1
	for _, c := range []struct {
		name, text, other string // other is another cell of the column
		delimiter         rune
		want              float64
	}{
		{"whole", "12", "", ',', 12},
		{"zero", "0.0", "", ',', 0},
		{"exponent", "2.5E-03", "", ',', 0.0025},
		{"no leading zero", ".5", "", ',', 0.5},
		{"decimal comma", "0,125", "", ';', 0.125},
		{"thousands by commas", "1,234,567.5", "", '\t', 1234567.5},
		{"thousands by points", "1.234.567,5", "", ';', 1234567.5},
		{"thousands by spaces", "1\u00A0234", "", ';', 1234},
		{"a point by default", "1.500", "", ',', 1.5},
		{"a thousand by default", "1,500", "", ',', 1500},
		{"the column has decimal commas", "1.500", "0,5", ';', 1500},
		{"the column has decimal points", "1.500", "0.5", ';', 1.5},
		{"nothing tells among semicolons", "1.500", "7", ';', refused},
		{"negative", "-1", "", ',', refused},
		{"empty", "", "", ',', refused},
		{"a word", "many", "", ',', refused},
		{"NaN", "NaN", "", ',', refused},
		{"infinite", "1e999", "", ',', refused},
		{"too large to add up", "1e308", "", ',', refused},
		{"hexadecimal", "0x10", "", ',', refused},
		{"a percentage", "5%", "", ',', refused},
	} {
		t.Run(c.name, func(t *testing.T) {
			got, ok := weight.NewColumn([]string{c.text, c.other}, c.delimiter).Parse(c.text)
			if ok != (c.want != refused) || ok && got != c.want {
				t.Errorf("got %v, %t; want %v", got, ok, c.want)
			}
		})
	}
}
