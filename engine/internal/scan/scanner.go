package scan

import (
	"slices"
	"strings"
)

// Kind says what a line is.
type Kind uint8

const (
	Blank     Kind = iota // white space, perhaps with a comment
	UserAgent             // a user-agent line
	Allow                 // an allow line, even an empty one or one outside a group
	Disallow              // a disallow line, likewise
	Other                 // a colon after any other key, or after none
	Invalid               // text that is no key and value; Key holds all of it
)

// Flags are the oddities of a line.
type Flags uint8

const (
	Commented Flags = 1 << iota // the line holds a '#'
	NoColon                     // every Invalid line, and the two-word lines that Google reads
	Misspelt                    // only Google takes the key for its Kind
)

// Line is one line of text. Its strings are slices of that text.
type Line struct {
	Raw    string // the whole line, without its line end
	Key    string // as written, trimmed
	Value  string // as written, trimmed, without the comment
	Number int    // from 1
	Kind   Kind
	Flags  Flags
}

// IsRule reports whether the line is an Allow or a Disallow, even an empty one.
func (l *Line) IsRule() bool { return l.Kind == Allow || l.Kind == Disallow }

// Comment is what follows the line's first '#'.
func (l *Line) Comment() string {
	_, comment, _ := strings.Cut(l.Raw, "#")
	return comment
}

// HasKey reports whether the line has a key, given in lower case.
func (l *Line) HasKey(lower string) bool { return len(l.Key) == len(lower) && startsWith(l.Key, lower) }

// Scanner reads text a line at a time, without allocating.
type Scanner struct {
	Line // the line that Next last read

	text   string
	syntax Syntax
	start  int
	// The next place of each byte, or len(text). One is searched for only once
	// the last has been passed, so a byte that is rare costs nothing for each line.
	lf, cr, hash int
}

// New returns a scanner that stands before the first line.
func New(text string, syntax Syntax) Scanner {
	return Scanner{text: text, syntax: syntax, lf: -1, cr: -1, hash: -1}
}

// Lines reads all of a text.
func Lines(text string, syntax Syntax) []Line { return AppendLines(nil, text, syntax) }

// AppendLines appends what Lines returns.
func AppendLines(lines []Line, text string, syntax Syntax) []Line {
	lines = slices.Grow(lines, strings.Count(text, "\n")+1)
	for s := New(text, syntax); s.Next(); {
		lines = append(lines, s.Line)
	}
	return lines
}

// Rest is the text that has not been read yet.
func (s *Scanner) Rest() string { return s.text[min(s.start, len(s.text)):] }

// Next reads a line, and reports whether there was one.
func (s *Scanner) Next() bool {
	if s.start >= len(s.text) {
		return false
	}
	raw, content := s.advance()
	s.Raw, s.Flags = raw, 0
	if s.syntax == Google {
		s.Kind, s.Key, s.Value, s.Flags = splitGoogle(content)
	} else if s.Kind, s.Key, s.Value = split(content); s.Kind == Invalid {
		s.Flags = NoColon
	}
	if len(content) < len(raw) {
		s.Flags |= Commented
	}
	return true
}

// NextPastDisallows is Next, but may pass over Disallow lines that have no comment.
func (s *Scanner) NextPastDisallows() bool {
	for s.start < len(s.text) && strings.HasPrefix(s.text[s.start:], "Disallow:") {
		start := s.start
		if raw, content := s.advance(); len(content) < len(raw) {
			s.start, s.Number = start, s.Number-1
			break
		}
	}
	return s.Next()
}

// NextDirective reads on to the next UserAgent, Allow or Disallow line, and
// gives Blank at the end. It is quicker than Next, and sets only Number in Line.
func (s *Scanner) NextDirective() (kind Kind, value string) {
	for s.start < len(s.text) {
		_, content := s.advance()
		// Three lines in four start with exactly these bytes.
		const usual = "Disallow: "
		switch {
		case s.syntax == Google:
			kind, _, value, _ = splitGoogle(content)
		case len(content) >= len(usual) && content[:len(usual)] == usual:
			return Disallow, Trim(content[len(usual):])
		case content == "":
			continue
		default:
			kind, _, value = split(content)
		}
		if kind == UserAgent || kind == Allow || kind == Disallow {
			return kind, value
		}
	}
	return Blank, ""
}

// advance passes one line, and gives it whole and without its comment.
func (s *Scanner) advance() (raw, content string) {
	text, start := s.text, s.start
	if s.lf < start {
		s.lf = find(text, start, '\n')
	}
	if s.cr < start {
		s.cr = find(text, start, '\r')
	}
	if s.hash < start {
		s.hash = find(text, start, '#')
	}
	end := min(s.lf, s.cr)
	s.start = end + 1
	if s.lf == end+1 {
		s.start++ // CRLF
	}
	s.Number++
	return text[start:end], text[start:min(end, s.hash)]
}

func find(text string, start int, c byte) int {
	if i := strings.IndexByte(text[start:], c); i >= 0 {
		return start + i
	}
	return len(text)
}

func split(content string) (kind Kind, key, value string) {
	colon := strings.IndexByte(content, ':')
	if colon >= 0 {
		key = Trim(content[:colon])
		return KindOf(key), key, Trim(content[colon+1:])
	}
	if key = Trim(content); key != "" {
		return Invalid, key, ""
	}
	return Blank, "", ""
}

// KindOf is the kind of a line with this key and a colon.
func KindOf(key string) Kind {
	switch key { // the usual spellings take no loop
	case "Disallow":
		return Disallow
	case "Allow":
		return Allow
	case "User-agent":
		return UserAgent
	}
	switch {
	case len(key) == len("disallow") && startsWith(key, "disallow"):
		return Disallow
	case len(key) == len("allow") && startsWith(key, "allow"):
		return Allow
	case len(key) == len("user-agent") && startsWith(key, "user-agent"):
		return UserAgent
	}
	return Other
}

// startsWith ignores ASCII case only: Unicode folding would take "ſ" for "s".
func startsWith(s, lower string) bool {
	if len(s) < len(lower) {
		return false
	}
	for i := range len(lower) {
		if lowerByte(s[i]) != lower[i] {
			return false
		}
	}
	return true
}

// Trim drops the white space of RFC 9309: spaces and tabs. Any other is part of a key or a value.
func Trim(s string) string {
	for s != "" && (s[0] == ' ' || s[0] == '\t') {
		s = s[1:]
	}
	for s != "" && (s[len(s)-1] == ' ' || s[len(s)-1] == '\t') {
		s = s[:len(s)-1]
	}
	return s
}
