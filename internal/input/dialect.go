package input

import (
	"bytes"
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
	sepLine   int  // the line that names the delimiter, if any
}

var sepLine = regexp.MustCompile(`(?i)^"?sep=([^"\x00\r\n\x{fffd}])"?[,;\t]*([\r\n]|$)`)

// findDialect tries each delimiter on the first rows. The best sets a host
// column's name apart, or else lines up the most hosts in one column, or else
// splits most rows. headed reports the first of these.
func findDialect(head []byte, o Options) (best dialect, headed bool) {
	start := afterComments(head)
	if sep := sepLine.FindSubmatch(head[start:]); sep != nil {
		delimiter, _ := utf8.DecodeRune(sep[1])
		return dialect{delimiter: delimiter, everyRow: o.EveryRow, sepLine: countLineEnds(head[:start]) + 1}, true
	}
	var bestScore []int
	for _, delimiter := range []rune{oneColumn, '\t', ',', ';', '|', spaces} {
		d := dialect{delimiter: delimiter, everyRow: o.EveryRow}
		t := &Table{options: o, next: newCSVReader(bytes.NewReader(head), d).next}
		_ = t.readSample() // a true error comes again when the reading gets there
		rows := t.surveyed
		named, hosts, split := 0, 0, 0
		if len(t.header) > 1 && delimiter != spaces && slices.ContainsFunc(t.header, o.namesHosts) {
			named = 1
			d.padded = delimiter != '\t' && strings.Count(t.Header, string(delimiter)+" ") >= len(t.header)-1
		}
		for column := range t.Columns {
			hosts = max(hosts, t.survey(column).hosts)
		}
		for _, r := range rows {
			if len(r.cells) > 1 && (delimiter != spaces || r.hashed || isNumber(r.cells[0].raw) || origin.IsHost(r.cells[0].raw)) {
				split++
			}
		}
		score := []int{named, hosts, split}
		switch {
		case delimiter == oneColumn:
		case slices.Compare(score, bestScore) <= 0:
			continue
		case delimiter == spaces && (hosts <= 2*bestScore[1] || 3*min(hosts, split) < 2*len(rows) || split < 2):
			continue // prose splits at spaces too, so nearly every row must bear them out
		case named == 0 && o.WholeURLs && split <= len(rows)/2:
			continue // one odd row must not cut the paths of the others
		case named == 0 && hosts == bestScore[1] && (len(t.header) == 1 || split < max(hosts, len(rows)/2+1)):
			continue // the character is part of some URLs
		}
		best, bestScore = d, score
	}
	return best, bestScore[0] == 1
}
