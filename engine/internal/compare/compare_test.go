package compare

import (
	"testing"

	"github.com/robotscensus/robotscensus/engine/internal/parse"
)

func TestNoBudgetMakesDifferentFilesEqual(t *testing.T) {
	const rules = "User-agent: *\nDisallow: /*.php\nDisallow: /*a*b\n"
	old, updated := parse.Body([]byte(rules), parse.RFC9309), parse.Body([]byte(rules+"Allow: /blog/public/"), parse.RFC9309)
	var decided, open int
	for steps := 0; steps < 40_000; steps += 13 {
		changes, undecided := Files(old, updated, steps)
		if len(changes)+len(undecided) == 0 {
			t.Fatalf("equal with %d steps", steps)
		}
		decided, open = decided+len(changes), open+len(undecided)
	}
	if decided == 0 || open == 0 {
		t.Errorf("%d decided and %d undecided: the budgets do not span the search", decided, open)
	}
}

func TestNoBudgetHidesACause(t *testing.T) {
	const rules = "User-agent: *\nDisallow: /*.php\n"
	old, updated := parse.Body([]byte(rules), parse.RFC9309), parse.Body([]byte(rules+"Allow: /blog/public/\nDisallow: /a"), parse.RFC9309)
	seen := map[bool]int{}
	for steps := 0; steps < 40_000; steps += 13 {
		edits := Edits(old, updated, steps)
		if len(edits) != 1 || !edits[0].Undecided && len(edits[0].Changes) != 2 {
			t.Fatalf("with %d steps: %+v", steps, edits)
		}
		seen[edits[0].Undecided]++
	}
	if len(seen) != 2 {
		t.Errorf("undecided %v: the budgets do not span the search", seen)
	}
}
