// Package plaintext writes sites' text and counts as people can read them.
package plaintext

import (
	"fmt"
	"strconv"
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
	const hex = "0123456789ABCDEF"
	var text []byte
	kept := 0
	for at := PlainPrefix(s); at < len(s); at += PlainPrefix(s[at:]) {
		r, size := utf8.DecodeRuneInString(s[at:])
		switch {
		case size == 1:
			text, kept = append(append(text, s[kept:at]...), '\\', 'x', hex[s[at]>>4], hex[s[at]&15]), at+size
		case unicode.IsControl(r) || hidden(r):
			text, kept = fmt.Appendf(append(text, s[kept:at]...), `\u%04X`, r), at+size
		}
		at += size
	}
	if kept == 0 {
		return s
	}
	return string(append(text, s[kept:]...))
}

// PlainPrefix counts the leading bytes that are printable ASCII, each of which is one column wide.
func PlainPrefix(s string) int {
	for i := range len(s) {
		if s[i]-' ' > '~'-' ' {
			return i
		}
	}
	return len(s)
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
