package finding

import (
	"fmt"
	"net/url"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/robotscensus/robotscensus/engine/internal/parse"
	"github.com/robotscensus/robotscensus/engine/internal/scan"
)

var invisibleCharacterCheck = register(Check{
	Code:    "invisible_character",
	Class:   syntax,
	Summary: "A key or a value holds a character that does not show",
	Source:  rfcSyntax,
	damage:  invisibleCharacter,
})

// longSlug is the length from which a path was made from a title by software, which keeps such characters in the URL.
const longSlug = 50

func invisibleCharacter(f *File, line *scan.Line) note {
	content := contentOf(line)
	at, c := nextInvisible(content)
	if at < 0 {
		return note{}
	}
	meant := readLine(withoutInvisible(content))
	if meant.Kind == scan.Other || meant.Kind == scan.Invalid {
		if recordOf(meant).key == "" {
			return note{} // the line is no record either way
		}
	} else if line.IsRule() && damagedCharacters(f, &rule{Rule: &parse.Rule{Value: line.Value}}).fact != "" {
		return note{}
	}
	fact := fmt.Sprintf("The line holds the invisible character %U, which a crawler reads as part of the key or the value.", c)
	fix := f.mend(line)
	if within := strings.TrimFunc(line.Value, isInvisible); line.IsRule() && strings.ContainsFunc(within, isInvisible) {
		fact += " If the URL really has it, write it as " + url.PathEscape(string(c)) + "."
		if len(within) > longSlug {
			return say(fact).harmlessIf(true)
		}
		if unicode.IsSpace(c) && strings.ContainsRune(within, c) {
			fix = Fix{} // it may stand for a space, or for nothing
		}
	}
	sameToken := line.Kind == scan.UserAgent && f.Dialect.Token(line.Value) == f.Dialect.Token(meant.Value)
	return say(fact).with(fix).harmlessIf(sameToken || meant.Kind == scan.Blank)
}

func isInvisible(c rune) bool {
	return c != ' ' && c != '\t' && (c < ' ' || c > '~' && unicode.In(c, unicode.Cc, unicode.Cf, unicode.Z))
}

// nextInvisible passes over the joiners that Persian, Indic scripts and emoji need.
func nextInvisible(text string) (at int, c rune) {
	previous := ' '
	for at, c := range text {
		joins := (c == '\u200C' || c == '\u200D') && previous > unicode.MaxLatin1 && !isInvisible(previous)
		if isInvisible(c) && !joins {
			return at, c
		}
		previous = c
	}
	return -1, 0
}

// withoutInvisible keeps a space where one that does not show parted two words.
func withoutInvisible(text string) string {
	var visible strings.Builder
	for at, c := nextInvisible(text); at >= 0; at, c = nextInvisible(text) {
		// A no-break space that was read in the wrong encoding has gained a letter.
		visible.WriteString(strings.TrimSuffix(text[:at], "Â"))
		text = text[at+utf8.RuneLen(c):]
		if kept := visible.String(); unicode.IsSpace(c) && kept != "" && text != "" && !scan.IsSpace(kept[len(kept)-1]) && !scan.IsSpace(text[0]) {
			visible.WriteByte(' ')
		}
	}
	return visible.String() + text
}
