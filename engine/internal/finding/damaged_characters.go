package finding

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

func init() {
	register(Check{
		Code:    "damaged_characters",
		Class:   likelyMistake,
		Summary: "A pattern holds U+FFFD, or UTF-8 that was read as Latin-1",
		Source:  rfcAccess,
		anyOf:   "\xC3\xEF",
		rule:    damagedCharacters,
	})
}

func damagedCharacters(_ *File, r *rule) note {
	if strings.Contains(r.Value, "\uFFFD") {
		return say("The pattern holds U+FFFD where a character was lost, so it misses the URL that it was meant for. Copy the path again, with its escapes.")
	}
	for i, c := range r.Value {
		if c < 0xC2 || c > 0xF4 {
			continue
		}
		if meant, size := readAgainAsUTF8(r.Value[i:]); size > 0 {
			return say(quote(r.Value[i:i+size]) + " looks like " + quote(string(meant)) + " read in the wrong encoding. Copy the path again, with its escapes.")
		}
	}
	return note{}
}

// windows1252 is what that encoding shows for the bytes from 0x80 to 0x9F.
var windows1252 = []rune("€\u0081‚ƒ„…†‡ˆ‰Š‹Œ\u008DŽ\u008F\u0090‘’“”•–—˜™š›œ\u009DžŸ")

// readAgainAsUTF8 takes the first characters of text for bytes, and gives the
// character that those encode and how much of text they take, or 0.
func readAgainAsUTF8(text string) (meant rune, size int) {
	octets := make([]byte, 0, utf8.UTFMax)
	for !utf8.FullRune(octets) {
		c, width := utf8.DecodeRuneInString(text[size:])
		if c > 0xFF {
			at := slices.Index(windows1252, c)
			if at < 0 {
				return 0, 0
			}
			c = rune(0x80 + at)
		}
		octets, size = append(octets, byte(c)), size+width
	}
	meant, width := utf8.DecodeRune(octets)
	// Czech "ÍŠ" and "Úž" are valid UTF-8 by chance. Real damage seldom starts so.
	byChance := width == 2 && octets[0] > 0xC5 && unicode.IsLetter([]rune(text[:size])[1])
	if width < 2 || byChance {
		return 0, 0
	}
	return meant, size
}
