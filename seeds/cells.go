package seeds

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

const (
	wholeCrawl  = "all"
	listedAsAll = "all (listed)"
	maxStratum  = 500
)

// cleanStratum makes one name of spellings that look the same.
func cleanStratum(text string) string {
	words := strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) })
	return norm.NFC.String(strings.Join(words, " "))
}

var (
	groupedNumber = regexp.MustCompile(`^[1-9]\d{0,2}((,\d{3})+|(\.\d{3})+|([ '’]\d{3})+)$`)
	notDigit      = regexp.MustCompile(`\D`)
	decimalNumber = regexp.MustCompile(`^\d+([.,]\d*)?([eE]\+?\d+)?$`)
)

// parseRank reads a whole number as spreadsheets write it. "1.000" is a
// thousand in one country and one in another, so a lone separator before three
// digits counts only if it is the one that the list's delimiter suggests.
func parseRank(text, thousands string) (int64, bool) {
	text = strings.TrimLeft(norm.NFKC.String(text), "#'")
	if rank, err := strconv.ParseInt(text, 10, 64); err == nil {
		return max(rank, 0), rank > 0
	}
	if groupedNumber.MatchString(text) {
		if strings.Count(text, ".")+strings.Count(text, ",") == 1 && !strings.Contains(text, thousands) {
			return 0, false
		}
		return parseRank(notDigit.ReplaceAllString(text, ""), thousands)
	}
	if !decimalNumber.MatchString(text) {
		return 0, false
	}
	rank, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	if err != nil || rank < 1 || rank > 1<<53 || rank != math.Trunc(rank) {
		return 0, false
	}
	return int64(rank), true
}
