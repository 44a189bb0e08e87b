package engine

import (
	"github.com/robotscensus/robotscensus/engine/internal/compare"
	"github.com/robotscensus/robotscensus/engine/internal/parse"
)

// PathChange is a rule whose coming or going closed or opened some path.
type PathChange struct {
	Tokens  []string // for which it did; "*" is every crawler that neither file names. Shared, so do not change it
	Rule    Rule     // as it stands in the new file if it came, and in the old if it went
	Came    bool
	Witness string // a path that the rule matches and whose verdict has changed
}

// Closed reports whether the witness is now disallowed: a Disallow came or an Allow went.
func (c PathChange) Closed() bool { return c.Came == (c.Rule.Kind == Disallow) }

// PathChanges says which rules account for the changes of verdict between two
// bodies, read as RFC 9309 says. A rule comes or goes for a token, which may
// also be because the token now reads another group. Of equal lines it names the first.
//
// For the undecided tokens the budget of steps ended, so rules may be missing.
// For any other token, no change is a proof that every path is decided as before.
func PathChanges(old, updated []byte) (changes []PathChange, undecided []string) {
	for _, edit := range compare.Edits(parse.Body(old, parse.RFC9309), parse.Body(updated, parse.RFC9309), compare.Steps) {
		for _, c := range edit.Changes {
			changes = append(changes, PathChange{edit.Tokens, Rule{int(c.Rule.Line), kindOf(c.Rule.Allow), c.Rule.Value}, c.Came, c.Witness})
		}
		if edit.Undecided {
			undecided = append(undecided, edit.Tokens...)
		}
	}
	return changes, undecided
}
