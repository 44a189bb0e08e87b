package input

import (
	"errors"
	"fmt"
	"strings"

	"github.com/robotscensus/robotscensus/internal/origin"
)

// Quotes is the value of --quotes: what a quote means in a text table. Without
// one, it is as in CSV, and a table is refused if quotes seem to hide its hosts.
type Quotes string

const (
	csvQuotes Quotes = "csv"  // they enclose a cell, which may hold separators and line ends
	noQuotes  Quotes = "none" // they are text
)

// Validate lets the command line refuse an unknown value.
func (q Quotes) Validate() error {
	if q != "" && q != csvQuotes && q != noQuotes {
		return fmt.Errorf("--quotes must be csv or none, not %q", string(q))
	}
	return nil
}

const quotesAdvice = "if quotes are plain text in this file, give --quotes none"

var (
	errQuote     = errors.New(`a quote is out of place; put the cell in quotes, and write each quote in it as ""; ` + quotesAdvice)
	errOpenQuote = errors.New("a quote in this row is not closed properly")
)

// checkQuotes refuses a row in which two quotes may have paired up by chance:
//
//	"the lighthouse	https://a.com/1.jpg
//	a pizza of 12"	https://b.com/2.jpg
//
// That is valid CSV with one URL, and a table without quoting that has two.
func (t *Table) checkQuotes(r *Row) error {
	if t.options.Quotes != "" || t.host == NoColumn || !r.quoted || !r.spansLines() && r.Width() >= len(t.Columns) {
		return nil
	}
	own := cleanText(r.Raw(t.host))
	// Among URLs, a line of prose that starts with "Amazon.com, Inc." is no row.
	needsPath := t.options.WholeURLs && strings.Contains(own, "/")
	lines, rows, hidden, full := 0, 0, 0, 0
	if origin.IsHost(own) {
		hidden--
	}
	for _, line := range strings.FieldsFunc(r.Source, func(c rune) bool { return c == '\n' || c == '\r' }) {
		lines++
		cells := splitPlainly(line, t.Delimiter)
		if len(cells) == len(t.Columns) {
			full++
		}
		if len(cells) > max(t.host, 1) && (!needsPath || strings.Contains(cells[t.host], "/")) && origin.IsHost(cleanText(cells[t.host])) {
			rows, hidden = rows+1, hidden+1
		} else if len(cells) == len(t.Columns) {
			rows++
		}
	}
	// One line looks like a row in any case. Most of the others must too.
	hidesHosts := hidden > 0 && (lines == 1 || 2*(rows-1) > lines-1)
	// Without hosts, every line must have all its cells. One comma shows nothing, nor does a tab in a dataset's text.
	hidesCells := full == lines && (t.Delimiter == '\t' && !t.options.WholeURLs || lines > 1 && len(t.Columns) > 2)
	if !hidesHosts && !hidesCells {
		return nil
	}
	return t.Errorf(r, "a quote in this row makes one cell of what looks like several cells or rows, up to line %d; %s; if the cell is right, give --quotes csv", r.lastLine, quotesAdvice)
}

// splitPlainly splits a line at each delimiter, whatever its quotes.
func splitPlainly(line string, delimiter rune) []string {
	if delimiter == spaces {
		return strings.Fields(line)
	}
	return strings.SplitN(trimLineEnd(line), string(delimiter), maxColumns+1)
}
