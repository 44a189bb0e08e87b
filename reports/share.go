package reports

import (
	"math"
	"regexp"
	"strconv"

	"github.com/robotscensus/robotscensus/internal/plaintext"
)

// Share is N of a Total.
type Share struct{ N, Total int64 }

// undefined stands for a share of nothing.
const undefined = "–"

// figure matches the cells that this file and [Say] write for numbers.
var figure = regexp.MustCompile(`^(?:[-+−–<>\d,.% ()]|of|to|by weight|ten heaviest:)*$|^[\d,]+ of [\d,]+ [a-z]+$`)

// fraction is N over Total, and 0 if Total is.
func (s Share) fraction() float64 {
	if s.Total == 0 {
		return 0
	}
	return float64(s.N) / float64(s.Total)
}

// Percent writes the share to one decimal, as in "12.3%". Only none is "0%"
// and only all is "100%"; a share of nothing is a dash.
func (s Share) Percent() string {
	if s.Total == 0 {
		return undefined
	}
	return percent(s.fraction())
}

// String writes the share as in "1,063 of 1,419 (74.9%)".
func (s Share) String() string {
	counts := number(s.N) + " of " + number(s.Total)
	if s.Total == 0 {
		return counts
	}
	return counts + " (" + s.Percent() + ")"
}

// wilson gives the 95% Wilson score interval, without continuity correction.
// With a Total of 0 it is the whole range.
func (s Share) wilson() (low, high float64) {
	if s.Total == 0 {
		return 0, 1
	}
	const z = 1.959963984540054
	n, total := float64(s.N), float64(s.Total)
	centre := (n + z*z/2) / (total + z*z)
	reach := z * math.Sqrt(n*(total-n)/total+z*z/4) / (total + z*z)
	low, high = centre-reach, centre+reach
	if s.N == 0 {
		low = 0
	}
	if s.N == s.Total {
		high = 1
	}
	return low, high
}

// Interval writes the Wilson interval, as in "72.6% to 77.1%".
func (s Share) Interval() string {
	if s.Total == 0 {
		return undefined
	}
	low, high := s.wilson()
	if percent(low) != percent(high) {
		return percent(low) + " to " + percent(high)
	}
	// The ends of a narrow interval get as many decimals as tell them apart.
	for decimals := 2; ; decimals++ {
		from, to := strconv.FormatFloat(100*low, 'f', decimals, 64), strconv.FormatFloat(100*high, 'f', decimals, 64)
		if from != to || decimals == 9 {
			return from + "% to " + to + "%"
		}
	}
}

func percent(fraction float64) string { return plaintext.Percent(fraction, 1) }

func number(n int64) string { return plaintext.Number(n) }
