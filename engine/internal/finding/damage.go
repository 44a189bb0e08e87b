package finding

import (
	"regexp"
	"slices"
	"strings"

	"github.com/robotscensus/robotscensus/engine/internal/scan"
)

// damageChecks find text that an editor, a template or a paste has damaged. A
// line gets the first that applies, and no other finding of syntax.
var damageChecks = []*Check{
	literalLineEndCheck, rulesInCommentCheck, rulesBehindMarkupCheck, markupInRuleCheck, invisibleCharacterCheck, doubledKeyCheck,
	severalPathsCheck, gluedRecordCheck,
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
		before := strings.TrimRight(value[:i], " \t")
		return strings.HasPrefix(value[i:], "://") || !slices.ContainsFunc(knownKeys, func(key string) bool {
			return len(before) >= len(key) && hasPrefixFold(before[len(before)-len(key):], key)
		})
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

// recordText is a line from the start of its key to the end of its value.
func recordText(line *scan.Line) string { return scan.Trim(contentOf(line)) }

// keyAt gives the key that a text starts with, if a colon and a value of that key's sort follow.
func keyAt(text string) string {
	for _, key := range knownKeys {
		if !hasPrefixFold(text, key) {
			continue
		}
		if value, found := strings.CutPrefix(strings.TrimLeft(text[len(key):], " \t"), ":"); found && fitsKey(key, value) {
			return key
		}
	}
	return ""
}

var startsWithHost = regexp.MustCompile(`^[\pL\pN-]+(\.[\pL\pN-]+)*\.\pL`)

// fitsKey judges all that follows a key's colon.
func fitsKey(key, text string) bool {
	value := strings.TrimLeft(text, " \t")
	spaced := len(value) < len(text)
	_, isURL := afterScheme(value)
	switch key {
	case keySitemap, keyLicense:
		return isURL || spaced && strings.HasPrefix(value, "/")
	case keyHost:
		return isURL || startsWithHost.MatchString(value)
	case keyCrawlDelay:
		return value != "" && isDigit(value[0])
	case keyAllow, keyDisallow:
		return spaced || value == "" || startsAsPattern(value)
	case keyNoindex:
		return startsAsPattern(value)
	}
	return value != ""
}

// splitAtKeys cuts a text where line ends were lost.
func splitAtKeys(text string) (parts []string) {
	start := 0
	for i := 0; i < len(text); i++ {
		key := keyAt(text[i:])
		if key == "" {
			continue
		}
		if before := strings.TrimRight(text[start:i], " \t"); before != "" && !continuesValue(text[start:i], key, text[i+len(key):]) {
			parts, start = append(parts, before), i
		}
		i += len(key)
	}
	return append(parts, text[start:])
}

// continuesValue tells a key that may be a word of the URL or the path before it, as in
// https://a.example/wiki/User-agent:Bot and /search?q=host:a.example. Neither holds a space.
func continuesValue(before, key, after string) bool {
	last := before[len(before)-1]
	if last == ' ' || last == '\t' || len(after) < 2 || after[0] != ':' || after[1] == ' ' || after[1] == '\t' {
		return false
	}
	const enough = 64 // bytes for a key and a scheme
	ownKey, value, _ := strings.Cut(before[:min(len(before), enough)], ":")
	value = strings.TrimLeft(value, " \t")
	if _, isURL := afterScheme(value); isURL {
		return strings.IndexByte("/?=&+-_,;:", last) >= 0 && !strings.EqualFold(ownKey, keyHost) // a Host has no path
	}
	return startsAsPattern(value) && (key == keyHost || key == keyLicense || key == keyNoindex)
}
