package store

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// asText shows each NUL or invalid byte as \xNN, since one such byte in a text
// value fails a whole COPY. Valid text is returned as it is.
func asText(s string) string {
	if utf8.ValidString(s) && strings.IndexByte(s, 0) < 0 {
		return s
	}
	var text strings.Builder
	for len(s) > 0 {
		r, size := utf8.DecodeRuneInString(s)
		if r == 0 || r == utf8.RuneError && size == 1 {
			fmt.Fprintf(&text, `\x%02X`, s[0])
		} else {
			text.WriteString(s[:size])
		}
		s = s[size:]
	}
	return text.String()
}
