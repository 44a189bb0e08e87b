package engine

import (
	"fmt"
	"strings"

	"github.com/robotscensus/robotscensus/engine/internal/library"
	"github.com/robotscensus/robotscensus/engine/internal/parse"
)

// Dialect says how a file is read and a path is decided.
type Dialect uint8

const (
	// RFC9309 is the standard, and the dialect of every measure.
	RFC9309 Dialect = iota
	// Google is the behaviour of Google's open-source parser.
	Google
	// Literal reads lines as RFC9309 does, but compares patterns and paths as they are written.
	Literal
	// Python311 is the behaviour of urllib.robotparser in Python 3.11.
	Python311
	// Python314 is that of its rewrite, in Python 3.14.
	Python314
	// Protego is that of Scrapy's parser.
	Protego
	// RobotsParser is that of npm's robots-parser, which Crawlee uses.
	RobotsParser
)

// definition is a dialect of our own scanner and matcher, or else a library.
type definition struct {
	name, title string
	standard    parse.Dialect
	library     *library.Library
	parse       func(body []byte) *File
}

// dialects is the one list of them, in the order of the constants.
var dialects = func() []definition {
	all := []definition{
		standardDialect(parse.RFC9309, "RFC 9309"),
		standardDialect(parse.Google, "Google's open-source parser"),
		standardDialect(parse.Literal, "A matcher of bytes as they are written"),
	}
	for _, l := range library.All {
		all = append(all, definition{name: l.Name, title: l.Title, library: l, parse: func(body []byte) *File { return parseAs(l, body) }})
	}
	return all
}()

func standardDialect(d parse.Dialect, title string) definition {
	return definition{name: d.Name, title: title, standard: d, parse: func(body []byte) *File {
		parsed := parse.Body(body, d)
		return &File{parsed: parsed, reading: standardReading{parsed}}
	}}
}

// Dialects lists every dialect, RFC9309 first.
func Dialects() []Dialect {
	all := make([]Dialect, len(dialects))
	for d := range all {
		all[d] = Dialect(d)
	}
	return all
}

// Libraries lists the dialects that imitate a crawler library.
func Libraries() []Dialect { return Dialects()[Python311:] }

// DialectNames lists them for a message or a help text: "rfc9309, google, ... or robots-parser".
func DialectNames() string {
	var names []string
	for _, d := range dialects {
		names = append(names, d.name)
	}
	return strings.Join(names[:len(names)-1], ", ") + " or " + names[len(names)-1]
}

// ParseDialect returns the dialect with one of [DialectNames].
func ParseDialect(name string) (Dialect, error) {
	for d := range dialects {
		if dialects[d].name == name {
			return Dialect(d), nil
		}
	}
	return RFC9309, fmt.Errorf("unknown dialect %q: use %s", name, DialectNames())
}

// String returns the name that ParseDialect reads.
func (d Dialect) String() string { return d.definition().name }

// Title says what the dialect follows; for a library, with its version.
func (d Dialect) Title() string { return d.definition().title }

// IsLibrary reports whether the dialect imitates a crawler library. Such a one
// has no limit on a file's size, may fail on a file, and proves nothing in [Diff].
func (d Dialect) IsLibrary() bool { return d.definition().library != nil }

// MarshalText writes the dialect's name.
func (d Dialect) MarshalText() ([]byte, error) { return []byte(d.String()), nil }

// UnmarshalText reads a dialect's name.
func (d *Dialect) UnmarshalText(name []byte) (err error) {
	*d, err = ParseDialect(string(name))
	return err
}

// definition takes a value that is none of the constants for the default.
func (d Dialect) definition() *definition {
	if int(d) >= len(dialects) {
		d = RFC9309
	}
	return &dialects[d]
}
