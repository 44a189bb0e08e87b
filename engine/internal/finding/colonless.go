package finding

import (
	"regexp"
	"strings"

	"github.com/robotscensus/robotscensus/engine/internal/scan"
)

var (
	word = regexp.MustCompile(`\pL+`)
	// falseColon matches what is typed in a colon's place, such as "=", " -> " or the marks of a Chinese keyboard.
	falseColon = regexp.MustCompile(`^(\.\s|-+[\s>]|[\s:=;,|>]|[^\x00-\x7F\pL\pN])*`)
	inflected  = regexp.MustCompile(`(?i)(s|ed|ing)$`)
)

func afterFalseColon(text string) string { return text[len(falseColon.FindString(text)):] }

// keyWithoutColon finds a key, however misspelt, that no colon follows, as in "Disalow admin/".
// Only a value of the key's sort tells such a line from a comment that lacks its #.
func keyWithoutColon(line *scan.Line) (key string, size int) {
	const mostWords = 3 // of a key that was typed apart
	text := recordText(line)
	for _, at := range word.FindAllStringIndex(line.Key, mostWords) {
		written := line.Key[:at[1]]
		if key = nearestKey(written); key == "" || strings.Contains(written, "/") {
			continue
		}
		value := afterFalseColon(text[len(written):])
		_, isURL := afterScheme(value)
		colonIsInValue := isURL && len(text)-len(value) < len(line.Key) || strings.Contains(line.Key, "/")
		if (line.Kind == scan.Invalid || colonIsInValue) && isLikelyValue(key, written, value) {
			return key, len(written)
		}
	}
	return "", 0
}

func isLikelyValue(key, written, value string) bool {
	first, _, severalWords := strings.Cut(value, " ")
	// "Disalow admin" is a rule, and "Disallowed paths" a heading. Too many words are near to "allow".
	isName := !severalWords && !inflected.MatchString(written)
	switch key {
	case keyAllow:
		return strings.ContainsAny(first, "/*")
	case keyDisallow, keyUserAgent:
		return strings.ContainsAny(first, "/*") || isName
	case keySitemap, keyCrawlDelay, keyNoindex:
		return fitsKey(key, " "+value)
	}
	return startsAsPattern(value)
}
