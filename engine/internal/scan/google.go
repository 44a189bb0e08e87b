package scan

import "strings"

// googleLineLimit is how many bytes of a line Google's parser keeps.
const googleLineLimit = 16_663

var googleKeys = [...]struct {
	start string
	kind  Kind
}{
	{"disallow", Disallow}, {"allow", Allow}, {"user-agent", UserAgent},
	{"useragent", UserAgent}, {"user agent", UserAgent},
	{"dissallow", Disallow}, {"dissalow", Disallow}, {"disalow", Disallow},
	{"diasllow", Disallow}, {"disallaw", Disallow},
}

func splitGoogle(content string) (kind Kind, key, value string, flags Flags) {
	content = content[:min(len(content), googleLineLimit)]
	if nul := strings.IndexByte(content, 0); nul >= 0 {
		content = content[:nul]
	}
	if content = trimSpace(content); content == "" {
		return Blank, "", "", 0
	}
	gap := strings.IndexByte(content, ':')
	if gap < 0 {
		gap, flags = strings.IndexAny(content, " \t"), NoColon
		if gap < 0 || strings.ContainsAny(Trim(content[gap:]), " \t") {
			return Invalid, content, "", flags
		}
	}
	key, value = trimSpace(content[:gap]), trimSpace(content[gap+1:])
	if kind = KindOf(key); kind != Other {
		return kind, key, value, flags
	}
	for i := range googleKeys {
		if startsWith(key, googleKeys[i].start) {
			return googleKeys[i].kind, key, value, flags | Misspelt
		}
	}
	return Other, key, value, flags
}

// IsAlikeForGoogle reports whether Google finds the same directives, with the same values, as the Strict syntax has found.
func IsAlikeForGoogle(text Text, lines []Line) bool {
	for _, c := range []byte("\x00\v\f") { // it cuts or trims a value at these
		if strings.IndexByte(text.Content, c) >= 0 {
			return false
		}
	}
	for i := range lines {
		if !lines[i].isAlikeForGoogle() {
			return false
		}
	}
	return !text.UTF16 && !strings.HasPrefix(text.Content, BOM[:1])
}

func (l *Line) isAlikeForGoogle() bool {
	if l.Kind != Other && l.Kind != Invalid {
		return len(l.Raw) <= googleLineLimit
	}
	content, _, _ := strings.Cut(l.Raw, "#")
	kind, _, _, _ := splitGoogle(content)
	return kind == Other || kind == Invalid || kind == Blank
}

// IsSpace reports whether c is ASCII white space.
func IsSpace(c byte) bool { return c == ' ' || c-'\t' <= '\r'-'\t' }

func trimSpace(s string) string {
	for s != "" && IsSpace(s[0]) {
		s = s[1:]
	}
	for s != "" && IsSpace(s[len(s)-1]) {
		s = s[:len(s)-1]
	}
	return s
}
