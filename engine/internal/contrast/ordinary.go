package contrast

import (
	"strings"

	"github.com/robotscensus/robotscensus/engine/internal/parse"
	"github.com/robotscensus/robotscensus/engine/internal/pattern"
	"github.com/robotscensus/robotscensus/engine/internal/scan"
)

// IsOrdinary reports whether another dialect reads the same groups and patterns
// in a file as rfc9309 does, and none of the paths that Find tries is respelled
// or exempt. Find would then find nothing, so the body need not be read again.
func IsOrdinary(standard *parse.File, lines []scan.Line, other parse.Dialect) bool {
	for i := range standard.Rules {
		rule := &standard.Rules[i]
		if !pattern.IsSpelledAlike(rule.Value) || other.Spelling == pattern.Google && rule.Allow && strings.Contains(rule.Value, "/index.htm") {
			return false
		}
	}
	return findsSameLines(standard, lines, other)
}

// Reread gives a body as another dialect reads it. Mostly that only spells the patterns in its own way.
func Reread(body []byte, standard *parse.File, lines []scan.Line, other parse.Dialect) *parse.File {
	if findsSameLines(standard, lines, other) {
		return standard.Respelled(other)
	}
	return parse.Body(body, other)
}

// findsSameLines reports whether another dialect finds the agents and rules that rfc9309 does.
func findsSameLines(standard *parse.File, lines []scan.Line, other parse.Dialect) bool {
	if other.Syntax == scan.Strict {
		return true
	}
	for _, a := range standard.Agents {
		if other.Token(a.Value) != a.Token {
			return false
		}
	}
	return scan.IsAlikeForGoogle(standard.Text, lines)
}
