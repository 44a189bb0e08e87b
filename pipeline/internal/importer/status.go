package importer

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/robotscensus/robotscensus/internal/origin"
)

// noAnswer stands for a collector's own code for a failure, such as 0 or -1.
const noAnswer = -1

var statusInWords = regexp.MustCompile(`^(?i:http(?:/[\d.]+)? +|<response \[)?([1-5]\d\d)\b\D*$`)

// parseStatus reads a table's cell, and gives 0 for one without a number.
func parseStatus(text string) (int, error) {
	if !strings.ContainsAny(text, "0123456789") {
		return 0, nil
	}
	n, err := strconv.ParseFloat(strings.Replace(text, ",0", ".0", 1), 64)
	switch words := statusInWords.FindStringSubmatch(text); {
	case err == nil && n >= 100 && n <= 999 && n == math.Trunc(n):
		return int(n), nil
	case err == nil:
		return noAnswer, nil
	case words != nil:
		return strconv.Atoi(words[1])
	}
	return 0, fmt.Errorf("%s is no HTTP status; write one number, such as 200", origin.Quote(text))
}

func isStatus(cell string) bool {
	status, _ := parseStatus(cell)
	return status > 0
}
