package library

import (
	"strings"

	"github.com/robotscensus/robotscensus/engine/internal/pattern"
)

type byteSet [256]bool

const unreserved = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-._~"

func setOf(bytes string) *byteSet {
	var set byteSet
	for i := range len(bytes) {
		set[bytes[i]] = true
	}
	return &set
}

// printableBut is ASCII without controls, space and some others.
func printableBut(others string) *byteSet {
	var set byteSet
	for c := byte('!'); c <= '~'; c++ {
		set[c] = strings.IndexByte(others, c) < 0
	}
	return &set
}

var (
	noBytes   = setOf("")
	pathBytes = setOf(unreserved + "/")
)

// span counts the bytes at the start of s that are in the set.
func (set *byteSet) span(s string) int {
	for i := range len(s) {
		if !set[s[i]] {
			return i
		}
	}
	return len(s)
}

// escape escapes every byte that is not to stay raw.
func escape(s string, raw *byteSet) string {
	done := raw.span(s)
	if done == len(s) {
		return s
	}
	out := make([]byte, 0, 256)
	for ; done < len(s); done = raw.span(s) {
		out, s = pattern.AppendEscape(append(out, s[:done]...), s[done]), s[done+1:]
	}
	return string(append(out, s...))
}

// respell is escape, but knows the escapes that s has already. It undoes
// those of some bytes, and puts the others in upper case.
func respell(s string, raw, undone *byteSet) string {
	if raw.span(s) == len(s) && strings.IndexByte(s, '%') < 0 {
		return s
	}
	out, kept := make([]byte, 0, 256), 0
	for i := 0; i < len(s); i++ {
		c, stays := s[i], raw[s[i]]
		if stays && c != '%' {
			continue
		}
		out = append(out, s[kept:i]...)
		if octet, ok := pattern.EscapeAt(s, i); ok {
			c, stays, i = octet, undone[octet], i+2
		}
		if stays {
			out = append(out, c)
		} else {
			out = pattern.AppendEscape(out, c)
		}
		kept = i + 1
	}
	return string(append(out, s[kept:]...))
}

// unescape undoes escapes as Python does, but for those of some bytes, which it puts in upper case.
func unescape(s string, kept *byteSet) string {
	if strings.IndexByte(s, '%') < 0 {
		return s
	}
	out := make([]byte, 0, 256)
	for i := strings.IndexByte(s, '%'); i >= 0; i = strings.IndexByte(s, '%') {
		out = append(out, s[:i]...)
		switch octet, ok := pattern.EscapeAt(s, i); {
		case !ok:
			out, s = append(out, '%'), s[i+1:]
		case kept[octet]:
			out, s = pattern.AppendEscape(out, octet), s[i+3:]
		default:
			out, s = append(out, octet), s[i+3:]
		}
	}
	return replaceInvalid(string(append(out, s...)))
}

// withoutTabs removes what parsers of URLs pass over wherever it stands.
func withoutTabs(url string) string {
	for i := range len(url) {
		if url[i] < ' ' {
			return tabsAndLineEnds.Replace(url)
		}
	}
	return url
}

var tabsAndLineEnds = strings.NewReplacer("\t", "", "\r", "", "\n", "")

func isControlOrSpace(r rune) bool { return r <= ' ' }
