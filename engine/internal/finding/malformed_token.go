package finding

import (
	"cmp"
	"strings"
	"unicode"

	"github.com/robotscensus/robotscensus/engine/internal/parse"
	"github.com/robotscensus/robotscensus/engine/internal/scan"
)

func init() {
	register(Check{
		Code:    "malformed_token",
		Class:   syntax,
		Summary: "A User-agent value has a version, spaces or other text that is no part of a token",
		Source:  rfcAgents,
		file:    malformedToken,
	})
}

func malformedToken(f *File) {
	for i := range f.Agents {
		if a := &f.Agents[i]; a.Token == "" || len(a.Value) > len(a.Token) && !holdsSeveral(a) {
			f.add(int(a.Line), f.malformed(a))
		}
	}
}

// Such a line is harmless unless it misses a known crawler, or hits one that it
// did not mean. Most come from copied lists of crawlers that are long gone.
func (f *File) malformed(a *parse.Agent) note {
	fact := quote(a.Value) + " names no crawler."
	if a.Token != "" {
		fact = quote(a.Value) + " is read as " + quote(a.Value[:len(a.Token)]) + "."
	}
	rename := func(purpose Purpose, name string) Fix {
		return rewriting(purpose, int(a.Line), withValue(f.line(a.Line), name))
	}
	known := f.Known.byToken[a.Token] != nil
	if meant := f.Known.meantBy(a.Value); meant != nil && meant.Token != a.Token && (known || !f.names(meant.Token)) {
		return say(f.blockedFirst(a.Token) + fact + " " + meant.Name + " will not read this group.").with(rename(Suggests, meant.Name))
	}
	switch rest := a.Value[len(a.Token):]; {
	case a.Token == "":
		if len(splitAtKeys(a.Value)) > 1 {
			return say(fact + " A line end was lost.").with(f.mend(f.line(a.Line)))
		}
		hasName := strings.ContainsFunc(a.Value, func(c rune) bool { return unicode.IsLetter(c) || unicode.IsDigit(c) })
		return say(fact + " Write a crawler's token, or * alone for all of them.").harmlessIf(hasName || f.Groups[a.Group].Rules.Len() == 0)
	case !known:
		return say(fact + " A token has no version, spaces or *.").harmlessIf(true)
	case scan.IsSpace(rest[0]) && isLetter(strings.TrimSpace(rest + ".")[0]):
		return say(f.blockedFirst(a.Token) + fact + " The words after it do not narrow the group; give the token of the crawler that is meant.")
	}
	return say(f.blockedFirst(a.Token) + fact + " A token has no version, spaces or *.").with(rename(Tidies, a.Value[:len(a.Token)])).harmlessIf(true)
}

// blockedFirst opens a message about a line that leaves a known crawler blocked.
func (f *File) blockedFirst(token string) string {
	if c := f.Known.byToken[token]; c != nil && f.blocks(token) {
		return c.Name + " ends up blocked altogether. "
	}
	return ""
}

// meantBy finds the known crawler that a value names in another way: "Google bot",
// "*Bingbot", or a whole User-Agent header.
func (t *Table) meantBy(value string) *Crawler {
	value = scan.Lower(value[:min(len(value), 300)])
	words := strings.FieldsFunc(value, func(c rune) bool { return c > '~' || strings.ContainsRune(" \t;()/*\"'", c) })
	if len(words) == 0 {
		return nil
	}
	if c := cmp.Or(t.byToken[strings.Join(words, "")], t.byToken[strings.Join(words, "-")]); c != nil && len(words) > 1 {
		return c
	}
	if len(words) > 1 && words[0] != "mozilla" {
		return nil
	}
	for _, word := range words {
		if c := t.byToken[word]; c != nil && (c.AI || isMainEngine(word)) {
			return c
		}
	}
	return nil
}
