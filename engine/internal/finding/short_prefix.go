package finding

import (
	"slices"
	"strings"

	"github.com/robotscensus/robotscensus/engine/internal/parse"
)

func init() {
	register(Check{
		Code:    "short_prefix",
		Class:   likelyMistake,
		Summary: "A Disallow of a single letter blocks every path that starts with it",
		Source:  googleSpec,
		rule:    shortPrefix,
	})
}

// Most such rules are meant. A longer Disallow under one shows an owner who does not know how far it reaches.
func shortPrefix(f *File, r *rule) note {
	if len(r.Value) > 3 || r.Allow {
		return note{}
	}
	prefix := strings.TrimSuffix(r.Value, "*")
	if len(prefix) != 2 || prefix[0] != '/' || !isLetter(prefix[1]) || f.isDead(r.index) {
		return note{}
	}
	unaware := slices.ContainsFunc(f.rulesOf(r.group), func(other parse.Rule) bool {
		return !other.Allow && len(other.Value) > 2 && other.Value[:2] == prefix && isLetter(other.Value[2])
	})
	return say("This blocks every path that starts with " + prefix + ". Write " + prefix + "/ for a folder, or " + prefix + "$ for one page.").harmlessIf(!unaware)
}
