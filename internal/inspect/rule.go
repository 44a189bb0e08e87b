package inspect

import (
	"fmt"

	"github.com/robotscensus/robotscensus/engine"
	"github.com/robotscensus/robotscensus/internal/plaintext"
)

// Failed is the verdict where a dialect's library would raise an error on the file.
const Failed engine.Kind = "error"

func verdictOf(allowed bool) engine.Kind {
	if allowed {
		return engine.Allow
	}
	return engine.Disallow
}

// verdictWord is "allowed" or "blocked".
func verdictWord(verdict engine.Kind) string {
	if verdict == engine.Allow {
		return "allowed"
	}
	return "blocked"
}

// Rule is a rule whose pattern can be shown: a byte that is not UTF-8 is an escape.
type Rule struct {
	Line    int         `json:"line"`
	Kind    engine.Kind `json:"kind"`
	Pattern string      `json:"pattern"`
}

// ruleOf is nil for no rule.
func ruleOf(r engine.Rule) *Rule {
	if r.Line == 0 {
		return nil
	}
	return &Rule{r.Line, r.Kind, plaintext.Printable(r.Pattern)}
}

func (r *Rule) String() string {
	if r == nil {
		return "no rule matches"
	}
	key := "Disallow"
	if r.Kind == engine.Allow {
		key = "Allow"
	}
	return fmt.Sprintf("line %d, %s: %s", r.Line, key, plaintext.Clip(r.Pattern))
}
