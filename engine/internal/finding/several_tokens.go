package finding

import (
	"strings"

	"github.com/robotscensus/robotscensus/engine/internal/parse"
	"github.com/robotscensus/robotscensus/engine/internal/scan"
)

func init() {
	register(Check{
		Code:    "several_tokens",
		Class:   syntax,
		Summary: "One User-agent line holds several tokens, or a rule as well",
		Source:  rfcAgents,
		file:    severalTokens,
	})
}

func severalTokens(f *File) {
	for i := range f.Agents {
		a := &f.Agents[i]
		if !holdsSeveral(a) {
			continue
		}
		line := f.line(a.Line)
		n := say(f.blockedFirst(a.Token) + "All that follows " + quote(a.Value[:len(a.Token)]) + " is ignored: each token, and each rule, needs a line of its own.")
		if parts := splitAtKeys(contentOf(line)); len(parts) > 1 {
			// In a list of crawlers to block, the rule of the next one does the same.
			n = n.with(f.mend(line)).harmlessIf(len(parts) == 2 && closesSite(parts[1]) && f.blocks(a.Token))
		} else if names := listedTokens(a.Value); names != nil {
			for i, name := range names {
				names[i] = withValue(line, name)
			}
			n.Fix = rewriting(Suggests, line.Number, names...)
		} else {
			n.harmless = a.Token != parse.Wildcard && f.Known.byToken[a.Token] == nil
		}
		f.add(line.Number, n)
	}
}

// listedTokens gives the items of a list, if each is a token.
func listedTokens(value string) []string {
	separators := " \t"
	if strings.ContainsAny(value, ",;|") {
		separators = ",;|"
	}
	names := strings.FieldsFunc(value, func(c rune) bool { return strings.ContainsRune(separators, c) })
	for i := range names {
		if names[i] = strings.TrimSpace(names[i]); names[i] == "" || len(parse.RFC9309.Token(names[i])) != len(names[i]) {
			return nil
		}
	}
	if len(names) > maxItems || names[0] == parse.Wildcard && separators != ",;|" {
		return nil // the words after * are more often a remark
	}
	return names
}

// holdsSeveral tells a list from one name of several words, such as
// "Sogou web spider" or a browser's whole User-Agent header.
func holdsSeveral(a *parse.Agent) bool {
	rest := a.Value[len(a.Token):]
	if rest == "" || a.Token == "" {
		return false
	}
	if a.Token == parse.Wildcard {
		return true
	}
	if strings.Contains(rest, ":") && len(splitAtKeys(a.Value)) > 1 {
		return true
	}
	if comment := strings.IndexAny(rest, "([+&"); comment >= 0 {
		rest = rest[:comment]
	}
	if list := strings.IndexAny(rest, ",;|"); list >= 0 && list < len(rest)-1 {
		return true
	}
	// "Googlebot Bingbot", but not "Linguee Bot".
	if rest == "" || rest[0] != ' ' && rest[0] != '\t' || !namesBot(a.Token) {
		return false
	}
	for word := range strings.FieldsSeq(rest) {
		if namesBot(word) {
			return true
		}
	}
	return false
}

func namesBot(word string) bool {
	word = scan.Lower(word)
	return strings.Index(word, "bot") > 0 || strings.Index(word, "spider") > 0
}
