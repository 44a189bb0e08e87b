package reports

import (
	"math"
	"testing"
)

// The values are those published for the score method without continuity
// correction by Newcombe, Statistics in Medicine 17 (1998), pages 857 to 872.
func TestWilsonMatchesPublishedValues(t *testing.T) {
	for _, c := range []struct {
		share     Share
		low, high float64
	}{
		{Share{N: 81, Total: 263}, 0.2553, 0.3662},
		{Share{N: 15, Total: 148}, 0.0624, 0.1605},
		{Share{N: 0, Total: 20}, 0, 0.1611},
		{Share{N: 1, Total: 29}, 0.0061, 0.1718},
		{Share{N: 29, Total: 29}, 0.8830, 1},
	} {
		if low, high := c.share.wilson(); math.Abs(low-c.low) > 0.00005 || math.Abs(high-c.high) > 0.00005 {
			t.Errorf("%v: got %.4f to %.4f, want %.4f to %.4f", c.share, low, high, c.low, c.high)
		}
	}
}

func TestShareInWords(t *testing.T) {
	for _, c := range []struct {
		name           string
		n, total       int64
		text, interval string
	}{
		{"ordinary", 1063, 1419, "1,063 of 1,419 (74.9%)", "72.6% to 77.1%"},
		{"of nothing", 0, 0, "0 of 0", "–"},
		{"none", 0, 20, "0 of 20 (0%)", "0% to 16.1%"},
		{"all", 29, 29, "29 of 29 (100%)", "88.3% to 100%"},
		{"few is not none", 1, 1000000, "1 of 1,000,000 (<0.1%)", "0.000% to 0.001%"},
		{"a narrow interval", 10000, 1000000, "10,000 of 1,000,000 (1.0%)", "0.98% to 1.02%"},
		{"most is not all", 9326, 9327, "9,326 of 9,327 (>99.9%)", "99.9% to >99.9%"},
	} {
		share := Share{N: c.n, Total: c.total}
		if share.String() != c.text || share.Interval() != c.interval {
			t.Errorf("%s: got %q and %q, want %q and %q", c.name, share, share.Interval(), c.text, c.interval)
		}
	}
}
