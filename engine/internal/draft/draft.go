// Package draft edits a file line by line, and leaves every other byte as it was.
package draft

import (
	"cmp"
	"encoding/binary"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/robotscensus/robotscensus/engine/internal/scan"
)

// Draft is all of a body, even past the limit that crawlers read.
type Draft struct {
	Lines   []Line // line n is at index n-1
	LineEnd string // the first in the file, for lines that are added
	mark    string
}

// Line is a line as it was read, and what is to be written in its place.
type Line struct {
	scan.Line
	End  string
	Text string // with its end; empty once the line is removed
}

// New reads a body. UTF-16 becomes UTF-8, and a UTF-8 byte order mark stays.
func New(body []byte) *Draft {
	d, text := &Draft{}, string(body)
	if scan.IsUTF16(body) {
		text = string(scan.FromUTF16(body, len(body)))
	}
	if rest, found := strings.CutPrefix(text, scan.BOM); found {
		d.mark, text = scan.BOM, rest
	}
	for s := scan.New(text, scan.Strict); s.Next(); text = s.Rest() {
		whole := text[:len(text)-len(s.Rest())]
		d.Lines = append(d.Lines, Line{s.Line, whole[len(s.Raw):], whole})
	}
	if d.LineEnd = "\n"; len(d.Lines) > 0 && d.Lines[0].End != "" {
		d.LineEnd = d.Lines[0].End
	}
	return d
}

// Bytes writes the draft.
func (d *Draft) Bytes() []byte {
	body := []byte(d.mark)
	for i := range d.Lines {
		body = append(body, d.Lines[i].Text...)
	}
	return body
}

// BytesLike writes the draft in the encoding of the body that it was read from.
func (d *Draft) BytesLike(body []byte) []byte {
	if !scan.IsUTF16(body) {
		return d.Bytes()
	}
	var order binary.AppendByteOrder = binary.LittleEndian
	if body[0] == 0xFE {
		order = binary.BigEndian
	}
	out := slices.Clone(body[:2])
	for _, unit := range utf16.Encode([]rune(string(d.Bytes()))) {
		out = order.AppendUint16(out, unit)
	}
	return out
}

// Rewrite puts other lines, or none, in the place of a line. They end as it did.
func (d *Draft) Rewrite(number int, lines []string) {
	line := &d.Lines[number-1]
	if line.Text = ""; len(lines) > 0 {
		line.Text = strings.Join(lines, cmp.Or(line.End, d.LineEnd)) + line.End
	}
}

// Size is the bytes that the first lines of the draft take.
func (d *Draft) Size(lines int) int {
	size := len(d.mark)
	for i := range lines {
		size += len(d.Lines[i].Text)
	}
	return size
}

// Is reports whether the line has a key, given in lower case.
func (l *Line) Is(key string) bool { return l.Kind == scan.Other && scan.Lower(l.Key) == key }

// Replace puts other content, or none, before the line's comment. A line with neither goes.
func (l *Line) Replace(content string) {
	if l.Flags&scan.Commented != 0 {
		content = strings.TrimLeft(content+" #", " ") + l.Comment()
	}
	if l.Text = ""; content != "" {
		indent := len(l.Raw) - len(strings.TrimLeft(l.Raw, " \t"))
		l.Text = l.Raw[:indent] + content + l.End
	}
}

// SetValue changes the value and nothing around it.
func (l *Line) SetValue(value string) {
	key, rest, _ := strings.Cut(l.Raw, ":")
	l.Text = key + ":" + strings.Replace(rest, l.Value, value, 1) + l.End
}

// CommentOut keeps the line's text from every crawler.
func (l *Line) CommentOut() { l.Text = "# " + l.Raw + l.End }
