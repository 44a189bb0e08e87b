package library

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/robotscensus/robotscensus/engine/internal/scan"
)

// NewSource keeps the lines that RFC 9309 finds in a body, unless it has a character that may make a library find others.
func NewSource(body []byte, text scan.Text, lines []scan.Line) Source {
	if text.Cut {
		text.Content, lines = strings.TrimPrefix(string(body), scan.BOM), nil
	}
	if text.UTF16 || hasUnusualCharacter(text.Content) {
		return Source{Body: body}
	}
	if lines == nil {
		lines = scan.Lines(text.Content, scan.Strict)
	}
	return Source{body, lines}
}

var usual = func() *byteSet {
	set := printableBut("")
	set[' '], set['\t'], set['\r'], set['\n'] = true, true, true, true
	return set
}()

func hasUnusualCharacter(text string) bool {
	for text = text[usual.span(text):]; text != ""; text = text[usual.span(text):] {
		r, size := utf8.DecodeRuneInString(text)
		if size == 1 || isPythonSpace(r) || isScriptSpace(r) {
			return true
		}
		text = text[size:]
	}
	return false
}

func isPythonSpace(r rune) bool { return unicode.IsSpace(r) || 0x1C <= r && r <= 0x1F }

func isScriptSpace(r rune) bool { return unicode.IsSpace(r) && r != 0x85 || r == 0xFEFF }

// pythonLineEnds are those besides CR and LF.
const pythonLineEnds = "\v\f\x1C\x1D\x1E\u0085\u2028\u2029"

// lines splits the decoded body at CR, LF and the other ends, and trims keys and values.
func (s Source) lines(decode func(string) string, otherEnds string, isSpace func(rune) bool) []scan.Line {
	if len(s.Lines) > 0 {
		if !bytes.HasPrefix(s.Body, []byte(scan.BOM)) || strings.TrimFunc(decode(scan.BOM), isSpace) == "" {
			return s.Lines
		}
		return slices.Concat([]scan.Line{splitLine(scan.BOM+s.Lines[0].Raw, 1, isSpace)}, s.Lines[1:])
	}
	text := decode(string(s.Body))
	lines := make([]scan.Line, 0, strings.Count(text, "\n")+1)
	for scanner := scan.New(text, scan.Strict); scanner.Next(); {
		rest := scanner.Raw
		if usual.span(rest) == len(rest) {
			lines = append(lines, scanner.Line)
			continue
		}
		for end := strings.IndexAny(rest, otherEnds); end >= 0; end = strings.IndexAny(rest, otherEnds) {
			_, size := utf8.DecodeRuneInString(rest[end:])
			lines, rest = append(lines, splitLine(rest[:end], scanner.Number, isSpace)), rest[end+size:]
		}
		lines = append(lines, splitLine(rest, scanner.Number, isSpace))
	}
	return lines
}

func splitLine(raw string, number int, isSpace func(rune) bool) scan.Line {
	content, _, _ := strings.Cut(raw, "#")
	key, value, hasColon := strings.Cut(content, ":")
	line := scan.Line{Raw: raw, Key: strings.TrimFunc(key, isSpace), Value: strings.TrimFunc(value, isSpace), Number: number}
	if hasColon {
		line.Kind = scan.KindOf(line.Key)
	} else if line.Key != "" {
		line.Kind = scan.Invalid
	}
	return line
}

func asItIs(text string) string { return text }

// replaceInvalid writes U+FFFD once for each broken sequence, as Python and browsers do.
func replaceInvalid(text string) string {
	if utf8.ValidString(text) {
		return text
	}
	var valid strings.Builder
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		for r == utf8.RuneError && size < len(text) && !utf8.FullRuneInString(text[:size+1]) {
			size++
		}
		valid.WriteRune(r)
		text = text[size:]
	}
	return valid.String()
}

// lower is Unicode's full mapping, which strings.ToLower follows but for one letter.
func lower(s string) string { return strings.ToLower(strings.ReplaceAll(s, "İ", "i\u0307")) }
