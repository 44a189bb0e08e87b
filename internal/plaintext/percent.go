package plaintext

import (
	"math"
	"strconv"
)

// Percent writes a share to one decimal. Only none is 0%, and only all is 100%.
func Percent(part, whole float64) string {
	switch tenths := math.Round(1000 * part / whole); {
	case part == 0:
		return "0%"
	case part >= whole:
		return "100%"
	case tenths == 0:
		return "<0.1%"
	case tenths == 1000:
		return ">99.9%"
	default:
		return strconv.FormatFloat(tenths/10, 'f', 1, 64) + "%"
	}
}
