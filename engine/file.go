// Package engine reads robots.txt. It decides whether a crawler may fetch a
// URL, in several dialects, and audits a file: for every rule it proves whether
// the rule changes any verdict. It does no I/O, and no input makes it fail.
package engine

import (
	"bytes"

	"github.com/robotscensus/robotscensus/engine/internal/parse"
	"github.com/robotscensus/robotscensus/engine/internal/scan"
)

// File is a parsed robots.txt. It is safe for concurrent use.
type File struct {
	parsed  *parse.File // for a library, all of the text as RFC9309 reads it
	reading reading
	err     error
}

// A reading is a file in some dialect.
type reading interface{ policyOf(agent string) *Policy }

// Parse reads the first 500 KiB of a body, whatever its bytes. A library's dialect reads all of it.
//
// It copies the text once, so the caller may reuse body as soon as Parse
// returns. Strings that come from the File are slices of that copy, and keep it in memory.
func Parse(body []byte, d Dialect) *File {
	return d.definition().parse(body)
}

// IsHTML reports whether a body is a web page served in place of robots.txt:
// its text starts with '<', after any white space, and holds no group.
func IsHTML(body []byte) bool {
	if !scan.IsUTF16(body) && !startsWithTag(bytes.TrimPrefix(body, []byte(scan.BOM))) {
		return false
	}
	text := scan.Decode(body, scan.Strict).Content
	if !startsWithTag(text) {
		return false
	}
	for s := scan.New(text, scan.Strict); ; {
		if kind, _ := s.NextDirective(); kind == scan.Blank || kind == scan.UserAgent {
			return kind == scan.Blank
		}
	}
}

func startsWithTag[Text string | []byte](text Text) bool {
	for i := range len(text) {
		if c := text[i]; c != ' ' && c != '\t' && c != '\r' && c != '\n' {
			return c == '<'
		}
	}
	return false
}
