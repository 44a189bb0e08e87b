package pattern

import (
	"strings"
	"unsafe"
)

// RobotsPath is the one path that RFC 9309 always allows.
const RobotsPath = "/robots.txt"

// Exempt reports whether a respelled path is allowed whatever the rules say.
func (s Spelling) Exempt(path string) bool { return s == Normal && path == RobotsPath }

// Path gives the respelled path and query of a path or URL.
func (s Spelling) Path(pathOrURL string) string { return s.pathIn(nil, pathOrURL) }

// pathIn is Path, but builds its result in scratch if it has to build one and
// there is room. The result holds only for as long as scratch is left alone.
func (s Spelling) pathIn(scratch []byte, pathOrURL string) string {
	path := s.cut(pathOrURL)
	rooted := path != "" && path[0] == '/'
	if rooted && s.keeps(path) {
		return path
	}
	if scratch == nil {
		scratch = make([]byte, 0, len(path)+16)
	}
	if !rooted {
		scratch = append(scratch, '/')
	}
	if s == Normal {
		scratch = respell(scratch, path, unfit|star|dollar, unreserved)
	} else {
		scratch = append(scratch, path...)
	}
	return unsafe.String(unsafe.SliceData(scratch), len(scratch))
}

// keeps reports whether a path has no byte that respelling could change.
func (s Spelling) keeps(path string) bool {
	return s != Normal || classesIn(path)&(percent|unfit|star|dollar) == 0
}

// cut drops the fragment, the scheme and the authority.
func (s Spelling) cut(url string) string {
	if hash := strings.IndexByte(url, '#'); hash >= 0 {
		url = url[:hash]
	}
	if url == "" || url[0] == '/' {
		return url
	}
	end := s.pathStart(url)
	if end > 0 && url[end-1] == ':' && strings.HasPrefix(url[end:], "//") {
		url = url[end+2:]
		return url[s.pathStart(url):]
	}
	if s == Google {
		return url[end:] // it takes whatever precedes the path for a host
	}
	return url
}

func (s Spelling) pathStart(url string) int {
	for i := range len(url) {
		if c := url[i]; c == '/' || c == '?' || c == ';' && s == Google {
			return i
		}
	}
	return len(url)
}

// Unspell gives a path that is respelled to the given one. They differ only
// where a stray '%' stands before two hex digits that are not its own.
func (s Spelling) Unspell(path string) string {
	if s != Normal || !strings.Contains(path, "%") {
		return path
	}
	var out []byte
	kept := 0
	for i := range len(path) {
		if path[i] != '%' {
			continue
		}
		if octet, ok := EscapeAt(path, i); ok && (classes[octet]&unreserved != 0 || path[i+1] >= 'a' || path[i+2] >= 'a') {
			out, kept = AppendEscape(append(out, path[kept:i+1]...), path[i+1]), i+2
		}
	}
	if out == nil {
		return path
	}
	return string(out) + path[kept:]
}

// OwnPath is the one path that a rule's value suggests: the value without a
// last '$' and without stars. A value that starts with neither '/' nor '*' has none.
func OwnPath(value string) (path string, ok bool) {
	if value == "" || value[0] != '/' && value[0] != '*' {
		return "", false
	}
	path = strings.Trim(strings.TrimSuffix(value, "$"), "*")
	if strings.HasPrefix(path, "/") && strings.IndexByte(path, '*') < 0 {
		return path, true
	}
	own := append(make([]byte, 0, 128), '/')
	for _, c := range []byte(strings.TrimPrefix(path, "/")) {
		if c != '*' {
			own = append(own, c)
		}
	}
	return string(own), true
}
