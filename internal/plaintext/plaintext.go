// Package plaintext writes sites' text and counts as people can read them.
package plaintext

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Printable shows as an escape whatever could move the cursor, change the
// colours or reorder the text of a terminal.
func Printable(s string) string {
	return Escape(s, func(r rune) bool { return unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp) })
}

// Escape spells out bytes that are not UTF-8, control characters, and the runes beyond ASCII that are hidden.
func Escape(s string, hidden func(rune) bool) string {
	if !strings.ContainsFunc(s, func(r rune) bool { return r < ' ' || r > '~' }) {
		return s
	}
	var text strings.Builder
	for len(s) > 0 {
		r, size := utf8.DecodeRuneInString(s)
		switch {
		case size == 1 && (r == utf8.RuneError || unicode.IsControl(r)):
			fmt.Fprintf(&text, `\x%02X`, s[0])
		case size > 1 && (unicode.IsControl(r) || hidden(r)):
			fmt.Fprintf(&text, `\u%04X`, r)
		default:
			text.WriteString(s[:size])
		}
		s = s[size:]
	}
	return text.String()
}

// Clip shortens a line that would fill the screen.
func Clip(text string) string {
	const most = 200
	if len(text) <= most {
		return text
	}
	end := most
	for end > most-utf8.UTFMax && !utf8.RuneStart(text[end]) {
		end--
	}
	return text[:end] + "..."
}

// Number writes a count with commas between the thousands.
func Number[N int | int64](n N) string {
	digits := strconv.FormatInt(int64(n), 10)
	for i := len(digits) - 3; i > 0 && digits[i-1] != '-'; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}

// Count writes a number with its noun: "1 body", "2 bodies".
func Count[N int | int64](n N, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return Number(n) + " " + many
}
