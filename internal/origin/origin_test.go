package origin

import (
	"errors"
	"strings"
	"testing"
)

func TestParseRefuses(t *testing.T) {
	for text, want := range map[string]error{
		"": errEmpty, "https://": errEmpty, "Total": errNoDot, "n/a": errNoDot,
		"1.5": errEnding, "1.5e10": errEnding, "25.12.2026": errEnding, "U.S.": errEnding,
		"010.1.1.1": errEnding, "http://2130706433": errEnding, "192.0.2.0/24": errRange,
		"a b.com": errCharacter, "*.example.com": errCharacter, "a\x00.com": errCharacter,
		"a..com": errLabel, ".com": errLabel, strings.Repeat("a", 64) + ".com": errLabel,
		strings.Repeat("a.", 126) + "com": errLength, "b\xfccher.de": errIDN,
		"example.com:0": errPort, "example.com:65536": errPort, "[::1": errIPv6, "[fe80::1%eth0]": errIPv6,
		"https://a.com/ https://b.com/":    errSeveral,
		"https://a.com/,https://b.com/":    errSeveral,
		"https://a.com/x|HTTP://b.com/":    errSeveral,
		"https://a.com/?q\nhttps://b.com/": errSeveral,
		"a.com/;b.com/":                    errSeveral,
		"https://a.com/x, b.co.uk":         errSeveral,
		"https://a.com/x,www.b.com":        errSeveral,
		"https://a.com/x\nb.com":           errSeveral,
		"secret@example.com":               errEmail,
		"ftp://ann:secret@example.com":     errScheme,
		"https://ann:secret@a b.com":       errCharacter,
		"https://ann:secret/x@a.com":       errPort,
		"https://secret:12/x@a.com":        errNoDot,
	} {
		o, _, err := Parse(text)
		if !errors.Is(err, want) || strings.Contains(err.Error(), "secret") {
			t.Errorf("Parse(%q) = %v, %v; want %v", text, o, err, want)
		}
	}
}

func TestAPlainPrefixIsTheParsedOrigin(t *testing.T) {
	for url, want := range map[string]string{
		"https://a-1.example/b?c": "https://a-1.example", "http://a_b.example": "http://a_b.example", "http://192.0.2.1/": "http://192.0.2.1",
		"https://A.example/": "", "HTTP://a.example/": "", "a.example/": "", "https://a.example./": "", "https://a.example:443/": "",
		"https://a.example?b/": "", `https://a.example\b/`: "", "https://me@a.example/": "", "https:///a": "", "https://1.5/": "",
		"https://š.example/": "", // its low byte is that of "a"
	} {
		got := PlainPrefix(url)
		if parsed, _, _ := Parse(url); got != want || got != "" && got != parsed.String() {
			t.Errorf("PlainPrefix(%q) = %q, want %q; it is parsed as %s", url, got, want, parsed)
		}
	}
}
