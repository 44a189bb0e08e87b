// Package weight reads the numbers by which origins and URLs are weighted.
package weight

import (
	"regexp"
	"strconv"
	"strings"
)

// Sums of weights within these bounds neither overflow nor underflow.
const smallest, largest = 1e-100, 1e100

// Advice ends the message about a cell that is no weight.
const Advice = "write a plain number of 0 or more, such as 1500 or 1.5"

// A Column reads the cells of one column, whose decimal mark is a point or a comma.
type Column struct {
	// Which marks a number such as 1.500 or 1,500 may have here. With both, it is refused.
	point, comma bool
}

// NewColumn tells the decimal mark from a column's first cells. If they leave it
// open it is a point, except among semicolons, which spreadsheets write with either.
func NewColumn(sample []string, delimiter rune) Column {
	var c Column
	for _, text := range sample {
		_, point := withPoint.parse(text)
		_, comma := withComma.parse(text)
		c.point, c.comma = c.point || point && !comma, c.comma || comma && !point
	}
	if !c.point && !c.comma {
		return Column{point: true, comma: delimiter == ';'}
	}
	return c
}

// Parse reports false for a cell that is no number, negative or ambiguous.
func (c Column) Parse(text string) (float64, bool) {
	if n, err := strconv.ParseUint(text, 10, 64); err == nil {
		return float64(n), true
	}
	// A dataset has millions of such cells, which can have only one meaning.
	if n, err := strconv.ParseFloat(text, 64); err == nil && !c.comma && strings.Trim(text, "0123456789") == "." && smallest <= n && n <= largest {
		return n, true
	}
	byPoint, point := withPoint.parse(text)
	byComma, comma := withComma.parse(text)
	if point && comma && byPoint != byComma {
		point, comma = !c.comma, !c.point
	}
	if point {
		return byPoint, true
	}
	return byComma, comma
}

type notation struct {
	syntax *regexp.Regexp
	plain  *strings.Replacer
}

var withPoint, withComma = newNotation(".", ","), newNotation(",", ".")

func newNotation(decimal, thousands string) notation {
	return notation{
		regexp.MustCompile(`^\+?(\d*|[1-9]\d{0,2}([` + thousands + ` '\x{A0}\x{202F}]\d{3})+)([` + decimal + `]\d*)?([eE][-+]?\d+)?$`),
		strings.NewReplacer(decimal, ".", thousands, "", " ", "", "'", "", "\u00A0", "", "\u202F", ""),
	}
}

func (n notation) parse(text string) (float64, bool) {
	if !n.syntax.MatchString(text) {
		return 0, false
	}
	number, err := strconv.ParseFloat(n.plain.Replace(text), 64)
	if number < smallest {
		number = 0
	}
	return number, err == nil && number <= largest
}
