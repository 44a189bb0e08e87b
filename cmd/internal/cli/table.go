package cli

import (
	"bufio"
	"bytes"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/robotscensus/robotscensus/internal/plaintext"
)

var numeric = regexp.MustCompile(`^(-?[\d,]+(\.\d+)?%?|[<>]\d+\.\d%)?$`)

func isNumeric(cell string) bool {
	return !strings.ContainsFunc(cell, func(r rune) bool { return r < '0' || r > '9' }) || numeric.MatchString(cell)
}

// widthOf gives the columns that printable text takes. Only what is not ASCII
// is looked up, with the character on either side, to which it may be joined.
func widthOf(text string) (width int) {
	for state := -1; ; {
		plain := plaintext.PlainPrefix(text)
		if plain == len(text) {
			return width + plain
		}
		if plain > 1 {
			width, text, state = width+plain-1, text[plain-1:], -1
		}
		var cluster int
		_, text, cluster, state = uniseg.FirstGraphemeClusterInString(text, state)
		width += cluster
	}
}

// Table writes rows under a header, in columns. Cells are made printable, and
// a column of numbers is set to the right.
func Table(w io.Writer, header []string, rows [][]string) error {
	rows = slices.Concat([][]string{header}, rows)
	widths, left, widest := make([]int, len(header)), make([]bool, len(header)), 0
	type shownCell struct {
		text  string
		width int
	}
	cells := make([]shownCell, 0, len(rows)*len(header))
	for i, row := range rows {
		for column, cell := range row {
			text := plaintext.Printable(cell)
			width := widthOf(text)
			cells = append(cells, shownCell{text, width})
			widths[column], widest = max(widths[column], width), max(widest, width)
			left[column] = left[column] || i > 0 && !isNumeric(cell)
		}
	}
	buffered, spaces := bufio.NewWriterSize(w, 1<<16), strings.Repeat(" ", widest)
	var line []byte
	for _, row := range rows {
		shown := cells[:len(row)]
		line, cells = line[:0], cells[len(row):]
		for len(shown) > 0 && shown[len(shown)-1].text == "" { // padding that would only be trimmed
			shown = shown[:len(shown)-1]
		}
		for column, cell := range shown {
			switch padding := spaces[:widths[column]-cell.width]; {
			case !left[column]:
				line = append(append(line, padding...), cell.text...)
			case column < len(shown)-1:
				line = append(append(line, cell.text...), padding...)
			default:
				line = append(line, cell.text...)
			}
			line = append(line, "  "...)
		}
		line = append(bytes.TrimRight(line, " "), '\n')
		_, _ = buffered.Write(line) // Flush has the error
	}
	return buffered.Flush()
}
