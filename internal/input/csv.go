package input

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/robotscensus/robotscensus/internal/origin"
)

// A csvReader hands encoding/csv one line at a time. So it can leave out
// comments, whose quotes mean nothing, and knows each row's source.
type csvReader struct {
	dialect
	lines   *lines
	parser  *csv.Reader
	taken   []string // the lines of the row that is being read
	size    int
	pending strings.Reader // what the parser has not had of the last line
}

func newCSVReader(r io.Reader, d dialect) *csvReader {
	c := &csvReader{dialect: d, lines: newLines(r)}
	c.parser = d.newParser(c)
	return c
}

func (d dialect) newParser(r io.Reader) *csv.Reader {
	p := csv.NewReader(r)
	p.Comma, p.TrimLeadingSpace, p.FieldsPerRecord, p.ReuseRecord = d.delimiter, d.padded, -1, true
	return p
}

// Read takes a further line only when the parser is inside quotes.
func (c *csvReader) Read(p []byte) (int, error) {
	if c.pending.Len() == 0 {
		line, err := c.lines.next()
		if err != nil {
			return 0, err
		}
		if c.size+len(line) > maxRow {
			return 0, fmt.Errorf("line %d: %w; is a quote never closed? %s", c.lines.number-len(c.taken), errLongRow, quotesAdvice)
		}
		c.take(line)
	}
	return c.pending.Read(p)
}

func (c *csvReader) take(line string) {
	c.taken, c.size = append(c.taken, line), c.size+len(line)
	if !strings.HasSuffix(line, "\n") {
		line = trimLineEnd(line) + "\n"
	}
	c.pending.Reset(line)
}

func (c *csvReader) next(r *Row) error {
	for {
		source, err := c.lines.next()
		if err != nil {
			return err
		}
		// Joined files have a byte order mark in mid-text; DOS files end in Ctrl-Z.
		line := strings.TrimSuffix(strings.TrimPrefix(source, byteOrderMark), "\x1a")
		r.hashed = isComment(line) && !errorValue.MatchString(line) && (!c.everyRow || !schemeless.MatchString(line))
		if r.hashed && !c.mayBeRow(line) || c.lines.number == c.sepLine {
			continue
		}
		r.Line, r.Source = c.lines.number, source
		var cells []string
		switch line = c.cutComment(line); {
		case c.delimiter == oneColumn:
			r.add(0, unquoted(trimLineEnd(line)))
		case c.unquoted || !c.padded && !strings.Contains(line, `"`): // most rows need no parser
			cells = splitPlainly(line, c.delimiter)
		case c.delimiter == spaces:
			cells = c.splitAlone(line)
		default:
			if cells, err = c.parse(r, line); err != nil {
				return err
			}
			r.quoted, r.lastLine = r.Err == nil, c.lines.number
		}
		if len(cells) > maxColumns {
			cells, r.Err = nil, errWideRow
		}
		for _, text := range cells {
			r.cells = append(r.cells, cell{raw: text, set: true})
		}
		return nil
	}
}

// unquoted reads the one cell of a line, which no delimiter ends.
func unquoted(line string) string {
	if cell := strings.TrimSpace(line); len(cell) > 1 && cell[0] == '"' && cell[len(cell)-1] == '"' {
		return strings.ReplaceAll(cell[1:len(cell)-1], `""`, `"`)
	}
	return line
}

func (c *csvReader) parse(r *Row, line string) ([]string, error) {
	c.taken, c.size = c.taken[:0], 0
	c.take(line)
	cells, err := c.parser.Read()
	syntax, _ := errors.AsType[*csv.ParseError](err)
	switch {
	case syntax == nil && len(c.taken) == 1:
		return cells, err
	case syntax == nil:
		r.Source = strings.Join(c.taken, "")
		restoreLineEnds(cells, c.taken)
		return cells, err
	case len(c.taken) > 1: // where the next row starts is not known
		return nil, fmt.Errorf("line %d: %w by line %d; %s", r.Line, errOpenQuote, c.lines.number, quotesAdvice)
	case errors.Is(err, csv.ErrBareQuote):
		return c.splitAlone(line), nil
	}
	// Spaces after a closing quote are no fault.
	if cells, err = c.newParser(strings.NewReader(spacedQuote.ReplaceAllString(trimLineEnd(line), `"$1`))).Read(); err == nil {
		return cells, nil
	}
	// A list may have a name such as `"Best" shop`, since TSV and simple writers never quote.
	cells = splitPlainly(line, c.delimiter)
	for i, text := range cells {
		if c.exact || c.delimiter != '\t' && strings.Count(text, `"`)%2 != 0 {
			r.Err = errQuote
			return nil, nil
		}
		cells[i] = unquoted(text)
	}
	return cells, nil
}

// restoreLineEnds undoes the parser's turning of each line end in a cell into LF.
func restoreLineEnds(cells, lines []string) {
	for i, text := range cells {
		var restored strings.Builder
		for part := range strings.Lines(text) {
			if before, ended := strings.CutSuffix(part, "\n"); ended {
				part, lines = before+lines[0][len(trimLineEnd(lines[0])):], lines[1:]
			}
			restored.WriteString(part)
		}
		cells[i] = restored.String()
	}
}

// splitAlone splits a line that no other continues, and takes a stray quote for text.
func (d dialect) splitAlone(line string) []string {
	if d.unquoted || !strings.Contains(line, `"`) {
		return splitPlainly(line, d.delimiter)
	}
	if line = trimLineEnd(line); d.delimiter == spaces {
		line = strings.TrimSpace(strings.ReplaceAll(line, "\t", " "))
	}
	p := d.newParser(strings.NewReader(line))
	p.LazyQuotes, p.TrimLeadingSpace = true, d.delimiter != '\t'
	cells, _ := p.Read() // with lazy quotes, only an empty line fails
	return cells
}

var (
	spacedQuote = regexp.MustCompile(`" +([,;|\t]|$)`)
	errorValue  = regexp.MustCompile(`^#(N/A|REF!|VALUE!|NAME\?|DIV/0!)`)
	schemeless  = regexp.MustCompile(`^//[\w-]+\.\w`)
	remark      = regexp.MustCompile(`^#(#| +\D)`)
	hashedRank  = regexp.MustCompile(`^#\d+\s`)
)

// mayBeRow knows lines such as "#1 Auto,a.com" and "#,Domain". Only the layout can tell them from comments.
func (d dialect) mayBeRow(line string) bool {
	line = strings.TrimSpace(line)
	switch {
	case d.delimiter == oneColumn, d.delimiter == spaces && !hashedRank.MatchString(line):
		return false
	case !d.everyRow && (!strings.HasPrefix(line, "#") || remark.MatchString(line)):
		return false
	}
	cells := d.splitAlone(line)
	return len(cells) > 1 && (d.everyRow || slices.ContainsFunc(cells[1:], func(c string) bool { return origin.IsHost(cleanText(c)) || namesHosts(c) }))
}

// cutComment drops what follows a lone host. Elsewhere "#" is text, as in "Store #5".
func (d dialect) cutComment(line string) string {
	if !strings.Contains(line, " ") && !strings.Contains(line, "\t") {
		return line
	}
	for _, mark := range [...]string{" #", "\t#", " //", "\t//"} {
		before, _, found := strings.Cut(line, mark)
		if found && (d.delimiter == oneColumn || d.delimiter == spaces || !strings.ContainsRune(line[:len(before)+1], d.delimiter) && origin.IsHost(cleanText(before))) {
			line = before
		}
	}
	return line
}
