package library

import "strings"

// Traits say what a rule's value or a path holds besides unreserved characters
// and slashes. Most have none or few, and a library names those that it reads
// just as RFC 9309 does, so such a text need not be put through it.
type Traits uint8

const (
	star        Traits = 1 << iota // single stars
	endMark                        // a last '$'
	query                          // a '?' that is followed by unreserved characters, '=', '&' and stars
	pathEquals                     // '=' before any '?'
	pathAmp                        // '&' likewise
	doubleSlash                    // at the start
	indexPage                      // it ends in /index.html
	// Unusual is anything else, and no library is taken to read it as the RFC does.
	Unusual
)

// TraitsOf looks at a rule's value or a path.
func TraitsOf(text string) (t Traits) {
	if text == "" || text[0] != '/' && text[0] != '*' {
		return Unusual
	}
	if strings.HasPrefix(text, "//") {
		t = doubleSlash
	}
	if strings.HasSuffix(text, "/index.html") {
		t |= indexPage
	}
	plain := traitlessInPath
	for i := range len(text) {
		c := text[i]
		if plain[c] {
			continue
		}
		next := byte('/')
		if i+1 < len(text) {
			next = text[i+1]
		}
		switch {
		case c == '.' && (text[i-1] != '/' || traitless[next]), (c == '=' || c == '&') && t&query != 0:
		case c == '*' && next != '*':
			t |= star
		case c == '$' && i == len(text)-1:
			t |= endMark
		case c == '?' && next != '/' && t&query == 0:
			t, plain = t|query, traitless
		case c == '=':
			t |= pathEquals
		case c == '&':
			t |= pathAmp
		default:
			return Unusual
		}
	}
	return t
}

var (
	traitless       = setOf(strings.ReplaceAll(unreserved, ".", ""))
	traitlessInPath = setOf(strings.ReplaceAll(unreserved, ".", "/"))
)

// KeepsRule reports whether a rule with these traits has the one pattern that it has in RFC 9309.
func (l *Library) KeepsRule(t Traits) bool { return t&^l.keptInRules == 0 }

// KeepsPath reports whether the library and RFC 9309 both leave a path with these traits as it is.
func (l *Library) KeepsPath(t Traits) bool { return t&^l.keptInPaths == 0 }

// IsSent reports whether RFC 9309 leaves a path with these traits as it is.
func (t Traits) IsSent() bool { return t&(star|endMark|Unusual) == 0 }
