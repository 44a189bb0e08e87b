package pattern

import "strings"

// Spelling says how patterns and paths are written before they are compared.
type Spelling uint8

const (
	// Normal gives patterns and paths one spelling, as RFC 9309 asks.
	Normal Spelling = iota
	// Google escapes a pattern's bytes from 0x80, puts its escapes in upper case, and leaves paths alone.
	Google
	// Literal changes nothing.
	Literal
)

// The classes of a byte.
const (
	percent    = 1 << iota // starts an escape
	high                   // from 0x80
	unfit                  // never stands in a URL unescaped
	star                   // '*'
	dollar                 // '$'
	question               // '?'
	separator              // ':' and '/'
	unreserved             // never needs an escape
)

var classes = func() (table [256]uint8) {
	mark := func(class uint8, bytes string) {
		for i := range len(bytes) {
			table[bytes[i]] |= class
		}
	}
	for c := range 0x21 {
		table[c] = unfit
	}
	for c := 0x80; c < len(table); c++ {
		table[c] = unfit | high
	}
	mark(unfit, "\x7F\"<>\\^`{|}")
	mark(percent, "%")
	mark(star, "*")
	mark(dollar, "$")
	mark(question, "?")
	mark(separator, ":/")
	mark(unreserved, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-._~")
	return table
}()

// classesIn is the union of the classes of the bytes of s.
func classesIn(s string) (found uint8) {
	if len(s) < 8 {
		for i := range len(s) {
			found |= classes[s[i]]
		}
		return found
	}
	// The last eight may overlap those before, which saves a loop whose length is hard to predict.
	for i := 0; i < len(s); i += 8 {
		b := s[min(i, len(s)-8):][:8]
		found |= classes[b[0]] | classes[b[1]] | classes[b[2]] | classes[b[3]] | classes[b[4]] | classes[b[5]] | classes[b[6]] | classes[b[7]]
	}
	return found
}

// Append adds the patterns of one rule, whose value is not empty, to a list.
func (s Spelling) Append(list []Pattern, value string, allow bool, rule int32) []Pattern {
	found := classesIn(value)
	switch {
	case s == Normal && found&(percent|unfit|dollar|question) != 0:
		return appendNormal(list, value, found, allow, rule)
	case s == Google:
		return appendGoogle(list, value, found, allow, rule)
	}
	return add(list, value, found, rule, RankOf(len(value), allow))
}

// IsSpelledAlike reports whether every spelling leaves a rule's value and its own path as they are, and exempts neither.
func IsSpelledAlike(value string) bool {
	found := classesIn(value)
	switch {
	case found&(percent|unfit) != 0,
		found&dollar != 0 && strings.IndexByte(value, '$') < len(value)-1,
		found&question != 0 && classesIn(value[strings.IndexByte(value, '?'):])&separator != 0:
		return false
	case found&(star|dollar) != 0 && strings.IndexByte(value, 'x') >= 0:
		value, _ = OwnPath(value)
	}
	return value != RobotsPath
}

func appendGoogle(list []Pattern, text string, found uint8, allow bool, rule int32) []Pattern {
	if found&(percent|high) != 0 {
		text = string(respell(make([]byte, 0, 256), text, high, 0))
	}
	list = add(list, text, found, rule, RankOf(len(text), allow))
	if !allow {
		return list
	}
	if slash := strings.LastIndexByte(text, '/'); slash >= 0 && strings.HasPrefix(text[slash:], "/index.htm") {
		list = add(list, text[:slash+1]+"$", found|dollar, rule, RankOf(slash+2, allow))
	}
	return list
}

func appendNormal(list []Pattern, text string, found uint8, allow bool, rule int32) []Pattern {
	if open, anchored := strings.CutSuffix(text, "$"); found&(percent|unfit) != 0 || found&dollar != 0 && strings.Contains(open, "$") {
		spelled := respell(make([]byte, 0, 256), open, unfit|dollar, unreserved)
		if anchored {
			spelled = append(spelled, '$')
		}
		if string(spelled) != text {
			text = string(spelled)
		}
	}
	if found&question != 0 {
		if query := strings.IndexByte(text, '?'); classesIn(text[query:])&(separator|percent) != 0 {
			return appendQueries(list, text, found, query, allow, rule)
		}
	}
	return add(list, text, found, rule, RankOf(len(text), allow))
}

// appendQueries adds a pattern as it is, with every ':' and '/' of its query
// escaped as RFC 9309 does, and with none escaped as browsers do.
func appendQueries(list []Pattern, text string, found uint8, query int, allow bool, rule int32) []Pattern {
	escaped := append(make([]byte, 0, 256), text[:query]...)
	unescaped := append(make([]byte, 0, 256), text[:query]...)
	for rest := text[query:]; rest != ""; {
		c, width := rest[0], 1
		if strings.HasPrefix(rest, "%3A") || strings.HasPrefix(rest, "%2F") {
			c, _ = EscapeAt(rest, 0)
			width = 3
		}
		if classes[c]&separator != 0 {
			escaped = AppendEscape(escaped, c)
		} else {
			escaped = append(escaped, c)
		}
		unescaped, rest = append(unescaped, c), rest[width:]
	}
	rank := RankOf(len(escaped), allow)
	list = add(list, text, found, rule, rank)
	for _, other := range [...][]byte{escaped, unescaped} {
		if len(other) != len(text) {
			list = add(list, string(other), found, rule, rank)
		}
	}
	return list
}

// respell appends s with the bytes of one set of classes escaped, the escapes
// of another set undone, and all other escapes in upper case.
func respell(out []byte, s string, escape, unescape uint8) []byte {
	kept := 0 // where the run of bytes that stay starts
	for i := 0; i < len(s); i++ {
		if classes[s[i]]&(escape|percent) == 0 {
			continue
		}
		out = append(out, s[kept:i]...)
		c, escaped := s[i], classes[s[i]]&escape != 0
		if octet, ok := EscapeAt(s, i); ok {
			c, escaped = octet, classes[octet]&unescape == 0
			i += 2
		}
		if escaped {
			out = AppendEscape(out, c)
		} else {
			out = append(out, c)
		}
		kept = i + 1
	}
	return append(out, s[kept:]...)
}

// AppendEscape appends the escape of a byte, in upper case.
func AppendEscape(out []byte, c byte) []byte {
	const digits = "0123456789ABCDEF"
	return append(out, '%', digits[c>>4], digits[c&15])
}

// EscapeAt gives the octet of the escape that starts at s[i], if one does.
func EscapeAt(s string, i int) (octet byte, ok bool) {
	if s[i] != '%' || i+2 >= len(s) {
		return 0, false
	}
	upper, lower := hexValue(s[i+1]), hexValue(s[i+2])
	return upper<<4 | lower, upper|lower < 16
}

// hexValue is 16 for a byte that is no hex digit.
func hexValue(c byte) byte {
	switch {
	case c-'0' < 10:
		return c - '0'
	case c|0x20-'a' < 6:
		return c | 0x20 - 'a' + 10
	}
	return 16
}

// EscapeHigh escapes the bytes from 0x80 and nothing else.
func EscapeHigh(s string) string {
	out := make([]byte, 0, 3*len(s))
	for i := range len(s) {
		if s[i] < 0x80 {
			out = append(out, s[i])
		} else {
			out = AppendEscape(out, s[i])
		}
	}
	return string(out)
}
