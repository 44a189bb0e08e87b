package finding

import (
	"strconv"
	"unicode/utf8"
)

// maxQuoted is how many bytes of a site's text one quotation shows.
const maxQuoted = 60

// quote makes a site's text fit for a message: short, in quotes, and with
// whatever is not printable UTF-8 escaped.
func quote(text string) string {
	if len(text) <= maxQuoted {
		if isPlain(text) {
			return `"` + text + `"`
		}
		return strconv.Quote(text)
	}
	end := maxQuoted
	for end > maxQuoted-utf8.UTFMax && !utf8.RuneStart(text[end]) {
		end--
	}
	return strconv.Quote(text[:end]) + "..."
}

func isPlain(text string) bool {
	for _, c := range []byte(text) {
		if c < ' ' || c > '~' || c == '"' || c == '\\' {
			return false
		}
	}
	return true
}

func lineName[N int | int32](line N) string { return "line " + strconv.Itoa(int(line)) }

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }
func isDigit(c byte) bool  { return '0' <= c && c <= '9' }

func lower(c byte) byte {
	if 'A' <= c && c <= 'Z' {
		return c | 0x20
	}
	return c
}

// withinEdits reports whether at most n insertions, deletions, replacements
// and swaps of neighbours turn a into b. The work grows as 4^n.
func withinEdits(a, b []byte, n int) bool {
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	switch {
	case len(a) == 0 || len(b) == 0:
		return len(a)+len(b) <= n
	case n == 0 || len(a) > len(b)+n || len(b) > len(a)+n:
		return false
	case len(a) > 1 && len(b) > 1 && a[0] == b[1] && a[1] == b[0] && withinEdits(a[2:], b[2:], n-1):
		return true
	}
	return withinEdits(a[1:], b[1:], n-1) || withinEdits(a[1:], b, n-1) || withinEdits(a, b[1:], n-1)
}

// hasPrefixFold ignores the case of ASCII letters only.
func hasPrefixFold(s, prefix string) bool {
	if len(s) < len(prefix) {
		return false
	}
	for i := range len(prefix) {
		if lower(s[i]) != lower(prefix[i]) {
			return false
		}
	}
	return true
}

// afterScheme returns what follows http:// or https://.
func afterScheme(url string) (rest string, ok bool) {
	for _, scheme := range [...]string{"https://", "http://"} {
		if hasPrefixFold(url, scheme) {
			return url[len(scheme):], true
		}
	}
	return url, false
}

// highBytes is every byte from 0x80.
var highBytes = func() string {
	var all []byte
	for c := 0x80; c <= 0xFF; c++ {
		all = append(all, byte(c))
	}
	return string(all)
}()

// Quote is quote, for what others add to a message.
func Quote(text string) string { return quote(text) }
