// Package scan turns a body into text, and text into lines of key and value.
package scan

import (
	"bytes"
	"encoding/binary"
	"unicode/utf16"
	"unicode/utf8"
)

// Limit is the most text that is read: the 500 KiB of RFC 9309, section 2.5.
const Limit = 512_000

// BOM is the UTF-8 byte order mark.
const BOM = "\xEF\xBB\xBF"

// Syntax says how text and lines are read.
type Syntax uint8

const (
	// Strict reads what RFC 9309 defines.
	Strict Syntax = iota
	// Google also reads the slips that Google's parser forgives.
	Google
)

// Text is the part of a body that is read, and how it was reached.
type Text struct {
	Content string // a copy: it shares no memory with the body
	BOM     bool   // a whole UTF-8 byte order mark was dropped
	UTF16   bool   // the body was converted from UTF-16
	Cut     bool   // the body went on past Limit
}

// Decode gives the text of a body.
func Decode(body []byte, syntax Syntax) Text {
	var text Text
	if syntax == Strict && IsUTF16(body) {
		body, text.UTF16 = FromUTF16(body, Limit+2), true
	}
	if len(body) > Limit {
		body, text.Cut = body[:bytes.LastIndexAny(body[:Limit], "\r\n")+1], true
	}
	mark := 0
	for mark < len(BOM) && mark < len(body) && body[mark] == BOM[mark] {
		mark++
	}
	text.BOM = mark == len(BOM)
	if text.BOM || syntax == Google {
		body = body[mark:]
	}
	text.Content = string(body)
	return text
}

// IsUTF16 reports whether a body starts with a UTF-16 byte order mark.
func IsUTF16(body []byte) bool {
	return len(body) >= 2 && (body[0] == 0xFF && body[1] == 0xFE || body[0] == 0xFE && body[1] == 0xFF)
}

// FromUTF16 converts what follows the mark, up to so many code units.
func FromUTF16(body []byte, most int) []byte {
	var order binary.ByteOrder = binary.LittleEndian
	if body[0] == 0xFE {
		order = binary.BigEndian
	}
	body = body[2:]
	units := make([]uint16, min(len(body)/2, most))
	for i := range units {
		units[i] = order.Uint16(body[2*i:])
	}
	text := []byte(string(utf16.Decode(units)))
	if len(body)%2 == 1 {
		text = utf8.AppendRune(text, utf8.RuneError)
	}
	return text
}

// Lower puts ASCII letters in lower case and, unlike strings.ToLower, keeps every other byte.
func Lower(s string) string {
	for i := range len(s) {
		if s[i]-'A' < 26 {
			return string(AppendLower(make([]byte, 0, 64), s))
		}
	}
	return s
}

// AppendLower appends what Lower returns.
func AppendLower(out []byte, s string) []byte {
	for i := range len(s) {
		out = append(out, lowerByte(s[i]))
	}
	return out
}

func lowerByte(c byte) byte {
	if c-'A' < 26 {
		return c + 'a' - 'A'
	}
	return c
}
