package finding

import (
	"bytes"
	"maps"
	"slices"

	"github.com/robotscensus/robotscensus/engine/internal/parse"
)

func init() {
	register(Check{
		Code:    "near_miss_token",
		Class:   likelyMistake,
		Summary: "A token is nearly that of an AI crawler which the file does not name",
		Source:  agentsTable,
		token:   nearMissToken,
	})
}

func nearMissToken(n *naming, a Agent) note {
	if n.byToken[a.Token] != nil || a.Token == namesake {
		return note{}
	}
	meant := n.nearest(a.Value)
	if meant == nil || n.names(meant.Token) {
		return note{}
	}
	fix := rewriting(Suggests, a.Line, a.renamed(meant.Name))
	return say(quote(a.Value) + " does not name " + meant.Name + ", which will not read this group.").with(fix)
}

// namesake is a crawler of its own, one letter from ICC-Crawler.
const namesake = "iccrawler"

// minLettersForTypo keeps short names apart: CCBot is one letter from many a
// real crawler.
const minLettersForTypo = 9

// minLettersForStem admits "Claude" and "ChatGPT", but not "You" or "Diff".
const minLettersForStem = 6

// nearest returns the AI crawler whose token differs from the value only in
// punctuation, in a swap of two letters or, if it is long, in its ending
// or in one letter.
func (t *Table) nearest(value string) *Crawler {
	var buffer [maxLetters + 1]byte
	letters := appendLetters(buffer[:0], value)
	size := len(letters)
	if size == 0 || size > maxLetters {
		return nil
	}
	for _, c := range t.byLetters[size] {
		if bytes.Equal(letters, c.letters) || isSwap(letters, c.letters) {
			return c.Crawler
		}
	}
	for _, ending := range [...]string{"bot", "user"} {
		if size < minLettersForStem || size+len(ending) > maxLetters {
			break
		}
		for _, c := range t.byLetters[size+len(ending)] {
			if bytes.HasPrefix(c.letters, letters) && string(c.letters[size:]) == ending {
				return c.Crawler
			}
		}
	}
	for length := max(size-1, minLettersForTypo); length <= size+1; length++ {
		for _, c := range t.byLetters[length] {
			if letters[0] == c.letters[0] && withinEdits(letters, c.letters, 1) {
				return c.Crawler
			}
		}
	}
	return nil
}

// isSwap reports whether a and b, of one length, differ by two neighbours swapped.
func isSwap(a, b []byte) bool {
	for i := range len(a) - 1 {
		if a[i] != b[i] {
			return a[i] == b[i+1] && a[i+1] == b[i] && bytes.Equal(a[i+2:], b[i+2:])
		}
	}
	return false
}

// NearMiss gives the name of the crawler that a name nearly is. Unlike the
// check it covers every crawler, since someone has just typed the name.
func (t *Table) NearMiss(name string) (meant string, found bool) {
	token := parse.RFC9309.Token(name)
	if t.byToken[token] != nil || token == namesake {
		return "", false
	}
	if c := t.nearest(name); c != nil {
		return c.Name, true
	}
	letters := appendLetters(nil, name)
	for _, token := range slices.Sorted(maps.Keys(t.byToken)) {
		own := appendLetters(nil, token)
		if len(own) >= minLettersForStem && withinEdits(letters, own, 1) || bytes.Equal(letters, own) {
			return t.byToken[token].Name, true
		}
	}
	return "", false
}
