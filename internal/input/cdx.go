package input

import (
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"
)

// A web archive's index has a line for each capture: a sort key, a time, and
// then either more fields (CDX) or a JSON object (CDXJ).
var (
	cdxHeader = regexp.MustCompile(`^ ?CDX(?: [A-Za-z])+\s*$`)
	cdxLine   = regexp.MustCompile(`^\s*(\S+\)\S* +\d{14,17} +[^\s{]|[\w,:.-]+\)/\S* +https?://|\S+ \d{14,17} (https?://|dns:)\S+ \S+ (\d{3}|-) )`)
	cdxjLine  = regexp.MustCompile(`^([^\s"{\[]\S*) (\d{14,17}|\d{4}-\d\d-\d\dT\S+) (?:[a-z]+ )?(\{.*)`)
	cdxjNote  = regexp.MustCompile(`^[!@]\w`) // as in "!meta 0 {...}"
)

// cdxNames gives the letters of a header the names that the Wayback Machine uses.
var cdxNames = map[string]string{
	"N": "urlkey", "A": "urlkey", "b": "timestamp", "a": "original", "m": "mimetype", "s": "statuscode",
	"k": "digest", "r": "redirect", "M": "robotflags", "S": "length", "V": "offset", "g": "filename",
}

// cdxLayouts are the usual fields of an index without a header, by their number.
var cdxLayouts = map[int]string{7: "N b a m s k S", 9: "N b a m s k r V g", 11: "N b a m s k r M S V g"}

// indexTable gives nil unless the text is CDX or CDXJ.
func (f *File) indexTable(o Options, head string, text io.Reader) *Table {
	for line := range strings.FieldsFuncSeq(head, func(c rune) bool { return c == '\n' || c == '\r' }) {
		switch {
		case isComment(line), cdxjNote.MatchString(line):
		case cdxjLine.MatchString(line):
			return f.cdxjTable(o, newLines(text))
		case cdxHeader.MatchString(line):
			t := f.cdxTable(o, strings.Fields(line)[1:], newLines(text))
			t.Header = line
			return t
		case cdxLine.MatchString(line):
			return f.cdxTable(o, usualLetters(strings.Fields(line)), newLines(text))
		default:
			return nil
		}
	}
	return nil
}

// usualLetters stands in for a header, by the fields of a line.
func usualLetters(fields []string) []string {
	layout := cmp.Or(cdxLayouts[len(fields)], "N b a")
	if !isNumber(fields[1]) { // the Wayback Machine lets one leave fields out
		layout = "N a"
	}
	letters := make([]string, min(len(fields), maxColumns))
	copy(letters, strings.Fields(layout))
	return letters
}

func (f *File) cdxTable(o Options, letters []string, ls *lines) *Table {
	o.Column = cmp.Or(o.Column, cdxNames["a"])
	t := f.newTable(o, CSV)
	for _, letter := range letters {
		t.header = append(t.header, cdxNames[letter])
	}
	t.setColumns(t.header)
	t.Delimiter, t.next = spaces, func(r *Row) error {
		line, err := nextCapture(ls, r)
		fields := strings.Fields(line)
		for i, text := range fields[:min(len(fields), len(letters))] { // joined indexes may differ in their last fields
			r.add(i, text)
		}
		return err
	}
	return t
}

func (f *File) cdxjTable(o Options, ls *lines) *Table {
	t := f.newTable(o, CDXJ)
	t.next = func(r *Row) error {
		line, err := nextCapture(ls, r)
		if parts := cdxjLine.FindStringSubmatch(line); parts != nil && json.Valid([]byte(parts[3])) {
			t.fill(r, parts[3])
		} else {
			r.Err = errors.New("invalid CDXJ: the line is not a key, a time and a JSON object")
		}
		return err
	}
	return t
}

// nextCapture passes over headers, of which joined indexes have several, and the
// key with which the Wayback Machine ends a page: one word after an empty line.
func nextCapture(ls *lines, r *Row) (string, error) {
	for afterEmpty := false; ; {
		source, err := ls.next()
		if err != nil {
			return "", err
		}
		line := strings.TrimSpace(source)
		isKey := afterEmpty && !strings.ContainsAny(line, " \t")
		if !isKey && !isComment(line) && !cdxHeader.MatchString(line) && !cdxjNote.MatchString(line) {
			r.Line, r.Source = ls.number, source
			return line, nil
		}
		afterEmpty = line == ""
	}
}

// isResumeKey knows the two rows that end a page of the Wayback Machine's JSON: [] and ["key"].
func (t *Table) isResumeKey(r *Row) bool {
	if t.Format != JSON || r.Err != nil || !slices.Contains(t.header, cdxNames["a"]) {
		return false
	}
	isKey := t.afterEmpty && r.Width() == 1
	t.afterEmpty = r.Width() == 0
	return isKey || t.afterEmpty
}
