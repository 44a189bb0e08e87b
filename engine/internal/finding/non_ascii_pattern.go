package finding

import "github.com/robotscensus/robotscensus/engine/internal/pattern"

func init() {
	register(Check{
		Code:    "non_ascii_pattern",
		Class:   information,
		Summary: "A pattern holds raw bytes from 0x80",
		Source:  rfcRules,
		anyOf:   highBytes,
		rule:    nonASCIIPattern,
	})
}

func nonASCIIPattern(f *File, r *rule) note {
	escaped := pattern.EscapeHigh(r.Value)
	return say("A crawler that compares bytes as written misses this pattern, because URLs arrive escaped, as " + quote(escaped) + ".").with(f.respelling(r, escaped))
}
