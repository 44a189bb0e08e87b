package input

import (
	"bytes"
	"errors"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/robotscensus/robotscensus/internal/origin"
)

// Besides these, a delimiter is the one character between cells.
const (
	oneColumn = 0
	spaces    = ' ' // any run of spaces and tabs
)

// A dialect is how a text table separates its cells.
type dialect struct {
	delimiter rune
	padded    bool // a space follows each delimiter
	everyRow  bool // as in Options
	exact     bool // cells hold whole files, so a misplaced quote cannot be taken for text
	unquoted  bool // quotes are text
	sepLine   int  // the line that names the delimiter, if any
}

func (o Options) dialect(delimiter rune) dialect {
	return dialect{delimiter: delimiter, everyRow: o.EveryRow, exact: o.EveryRow && !o.WholeURLs, unquoted: o.Quotes == noQuotes}
}

// hasCellsOfSeveralLines reports whether the first rows have any, and all split. The links in such cells are no rows.
func (t *Table) hasCellsOfSeveralLines() bool {
	return slices.ContainsFunc(t.surveyed, (*Row).spansLines) && !slices.ContainsFunc(t.surveyed, func(r *Row) bool { return r.Width() < 2 })
}

// try reads the first rows. It counts the hosts of the column that has most, and reports whether a quote joined lines.
func (d dialect) try(head []byte, o Options) (t *Table, hosts int, joined bool) {
	t = &Table{options: o, next: newCSVReader(bytes.NewReader(head), d).next}
	err := t.readSample() // a true error comes again when the reading gets there
	for column := range t.Columns {
		hosts = max(hosts, t.survey(column).hosts)
	}
	return t, hosts, errors.Is(err, errOpenQuote) || slices.ContainsFunc(t.sample, (*Row).spansLines)
}

var sepLine = regexp.MustCompile(`(?i)^"?sep=([^"\x00\r\n\x{fffd}])"?[,;\t]*([\r\n]|$)`)

// findDialect tries each delimiter on the first rows. The best sets a host
// column's name apart, or else explains cells of several lines, or else lines up
// the most hosts in one column, or else splits most rows. headed reports the first of these.
func findDialect(head []byte, o Options) (best dialect, headed bool) {
	start := afterComments(head)
	if sep := sepLine.FindSubmatch(head[start:]); sep != nil {
		delimiter, _ := utf8.DecodeRune(sep[1])
		best = o.dialect(delimiter)
		best.sepLine = countLineEnds(head[:start]) + 1
		return best, true
	}
	var bestScore []int
	for _, delimiter := range []rune{oneColumn, '\t', ',', ';', '|', spaces} {
		d := o.dialect(delimiter)
		t, hosts, joined := d.try(head, o)
		enclosed := 0
		if t.hasCellsOfSeveralLines() && 2*hosts > len(t.surveyed) {
			enclosed = 1
		} else if joined && o.Quotes == "" {
			// A stray quote must not count against the right delimiter. The reading will refuse it.
			plain := d
			plain.unquoted = true
			if other, more, _ := plain.try(head, o); more > hosts && t.header == nil {
				t, hosts = other, more
			}
		}
		rows := t.surveyed
		named, split := 0, 0
		if len(t.header) > 1 && delimiter != spaces && slices.ContainsFunc(t.header, o.namesHosts) {
			named = 1
			d.padded = delimiter != '\t' && strings.Count(t.Header, string(delimiter)+" ") >= len(t.header)-1
		}
		for _, r := range rows {
			if len(r.cells) > 1 && (delimiter != spaces || r.hashed || isNumber(r.cells[0].raw) || origin.IsHost(r.cells[0].raw)) {
				split++
			}
		}
		score := []int{named, enclosed, hosts, split}
		switch {
		case delimiter == oneColumn:
		case slices.Compare(score, bestScore) <= 0:
			continue
		case delimiter == spaces && (hosts <= 2*bestScore[2] || 3*min(hosts, split) < 2*len(rows) || split < 2):
			continue // prose splits at spaces too, so nearly every row must bear them out
		case named == 0 && o.WholeURLs && split <= len(rows)/2:
			continue // one odd row must not cut the paths of the others
		case named == 0 && hosts == bestScore[2] && (len(t.header) == 1 || split < max(hosts, len(rows)/2+1)):
			continue // the character is part of some URLs
		}
		best, bestScore = d, score
	}
	return best, bestScore[0] == 1
}
