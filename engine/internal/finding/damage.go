package finding

import (
	"slices"
	"strings"

	"github.com/robotscensus/robotscensus/engine/internal/scan"
)

// damageChecks find text that an editor, a template or a paste has damaged. A
// line gets the first that applies, and no other finding of syntax.
var damageChecks = []*Check{
	literalLineEndCheck, rulesInCommentCheck, rulesBehindMarkupCheck, markupInRuleCheck, invisibleCharacterCheck, doubledKeyCheck, severalPathsCheck,
}

var oddBytes = func() (odd [256]bool) {
	for c := range odd {
		odd[c] = c < ' ' && c != '\t' || c > '~' || c == '\\' || c == '<' || c == '&' || c == ':'
	}
	return odd
}()

// mayBeDamaged quickly passes by nearly every line that none of damageChecks would fault.
func mayBeDamaged(line *scan.Line) bool {
	switch line.Kind {
	case scan.Blank:
		return strings.Contains(line.Raw, "t:") || strings.Contains(line.Raw, "T:") || strings.Contains(line.Raw, `\n`)
	case scan.Other, scan.Invalid:
		if slices.ContainsFunc([]byte(line.Key), func(c byte) bool { return oddBytes[c] }) {
			return true
		}
	}
	for i, c := range []byte(line.Value) {
		if oddBytes[c] && !isUsual(line.Value, i) {
			return true
		}
	}
	return line.Flags&scan.Commented != 0 && strings.Contains(line.Raw, `\n`)
}

// isUsual recognises the & of a query, and a colon that ends no key.
func isUsual(value string, i int) bool {
	switch value[i] {
	case '&':
		return !strings.HasPrefix(value[i:], "&nbsp;")
	case ':':
		return i == 0 || strings.IndexByte("wtpy", lower(value[i-1])) < 0 || strings.HasPrefix(value[i:], "://")
	}
	return false
}

func (f *File) checkDamage() {
	last, counts := map[*Check]int{}, map[*Check]int{}
	for i := range f.Lines {
		line := &f.Lines[i]
		if !mayBeDamaged(line) {
			continue
		}
		for _, c := range damageChecks {
			n := c.damage(f, line)
			if n.fact == "" {
				continue
			}
			if f.damaged == nil {
				f.damaged = map[int]bool{}
			}
			f.damaged[line.Number] = true
			if counts[c]++; counts[c] <= maxLineFindings || f.unlimited {
				last[c], f.found = len(f.found), append(f.found, Finding{Line: line.Number, Check: c, note: n})
			} else if counts[c] == maxLineFindings+1 {
				f.found[last[c]].fact += notListed
			}
			break
		}
	}
}

// contentOf is a line without its comment.
func contentOf(line *scan.Line) string {
	content, _, _ := strings.Cut(line.Raw, "#")
	return content
}

// keyAt gives the key that a text starts with, if a colon and a value of that key's sort follow.
func keyAt(text string) string {
	if text == "" || !strings.Contains("dausc", string(lower(text[0]))) {
		return ""
	}
	for _, key := range [...]string{keyDisallow, keyAllow, keyUserAgent, keySitemap, keyCrawlDelay} {
		if !hasPrefixFold(text, key) || !strings.HasPrefix(text[len(key):], ":") {
			continue
		}
		value := strings.TrimLeft(text[len(key)+1:], " \t")
		_, isURL := afterScheme(value)
		switch spaced := len(value) < len(text)-len(key)-1; {
		case key == keySitemap && isURL,
			key == keyCrawlDelay && value != "" && isDigit(value[0]),
			key == keyUserAgent && value != "",
			(key == keyAllow || key == keyDisallow) && (spaced || value == "" || value[0] == '/' || value[0] == '*'):
			return key
		}
	}
	return ""
}

// splitAtKeys cuts a text where line ends were lost.
func splitAtKeys(text string) (parts []string) {
	start := 0
	for i := 0; i < len(text); i++ {
		key := keyAt(text[i:])
		if key == "" {
			continue
		}
		if before := strings.TrimRight(text[start:i], " \t"); before != "" {
			parts, start = append(parts, before), i
		}
		i += len(key)
	}
	return append(parts, text[start:])
}
