// Package weight reads the numbers by which origins and URLs are weighted.
package weight

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/robotscensus/robotscensus/internal/input"
)

// Sums of weights within these bounds neither overflow nor underflow.
const smallest, largest = 1e-100, 1e100

// A Mark is the decimal mark of a column: "." or ",", or empty if it is not known.
type Mark string

// Check refuses any other mark.
func (m Mark) Check() error {
	if m != "" && m != "." && m != "," {
		return fmt.Errorf("--decimal takes . or , and not %q", m)
	}
	return nil
}

// These errors complete a sentence that starts with the cell.
var (
	ErrAmbiguous = errors.New("can be read in two ways, and the column does not show which mark is the decimal one: give --decimal . or --decimal ,") //nolint:revive // the comma is the flag's value
	errOtherMark = errors.New("does not fit the decimal mark that --decimal or another row gives: write all the weights with one mark")
	errNoWeight  = errors.New("is no weight: write a plain number of 0 or more, such as 1500 or 1.5")
)

// A Column reads the cells of one column. Unless its Mark is given, the first
// cell that fits only one mark sets it: 0.5 and 1,234,567 do, and 1.500 does not.
type Column struct{ Mark Mark }

// Read reads a row's cell. One that the file stores as a number has no mark to tell.
func (c *Column) Read(row *input.Row, column int) (float64, error) {
	text := row.Text(column)
	if strings.Contains(text, ".") && row.IsNumber(column) {
		n, err := strconv.ParseFloat(text, 64)
		return bounded(n, err)
	}
	return c.Parse(text)
}

// Parse reads a cell of text.
func (c *Column) Parse(text string) (float64, error) {
	// A dataset has millions of cells of these two forms.
	if n, err := strconv.ParseUint(text, 10, 64); err == nil {
		return float64(n), nil
	}
	if c.Mark == "." && strings.Trim(text, "0123456789") == "." {
		return bounded(strconv.ParseFloat(text, 64))
	}
	byPoint, pointErr := withPoint.parse(text)
	byComma, commaErr := withComma.parse(text)
	switch {
	case pointErr != nil && commaErr != nil:
		return 0, errNoWeight
	case pointErr != nil:
		return byComma, c.shows(",")
	case commaErr != nil:
		return byPoint, c.shows(".")
	case byPoint == byComma || c.Mark == ".":
		return byPoint, nil
	case c.Mark == ",":
		return byComma, nil
	}
	return 0, ErrAmbiguous
}

func (c *Column) shows(mark Mark) error {
	if c.Mark != "" && c.Mark != mark {
		return errOtherMark
	}
	c.Mark = mark
	return nil
}

type notation struct {
	syntax *regexp.Regexp
	plain  *strings.Replacer
}

var withPoint, withComma = newNotation(".", ","), newNotation(",", ".")

// newNotation takes thousands parted by the other mark, or else by spaces or
// apostrophes. What fits both notations must be what stored_is_ambiguous knows in SQL.
func newNotation(decimal, thousands string) notation {
	fraction := `([` + decimal + `]\d*)?`
	return notation{
		regexp.MustCompile(`^\+?(\d*` + fraction + `([eE][-+]?\d+)?|[1-9]\d{0,2}(([` + thousands + `]\d{3})+|([ '’\x{A0}\x{202F}]\d{3})+)` + fraction + `)$`),
		strings.NewReplacer(decimal, ".", thousands, "", " ", "", "'", "", "’", "", "\u00A0", "", "\u202F", ""),
	}
}

func (n notation) parse(text string) (float64, error) {
	if !n.syntax.MatchString(text) {
		return 0, errNoWeight
	}
	return bounded(strconv.ParseFloat(n.plain.Replace(text), 64))
}

func bounded(n float64, err error) (float64, error) {
	switch {
	case err != nil || n < 0 || n > largest:
		return 0, errNoWeight
	case n < smallest:
		return 0, nil
	}
	return n, nil
}
