package reach

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/robotscensus/robotscensus/engine/internal/parse"
	"github.com/robotscensus/robotscensus/engine/internal/pattern"
)

// everyPath lists the paths of up to six bytes after the slash. No pattern holds 'x'.
func everyPath() []string {
	paths := []string{"/"}
	for i := 0; len(paths[i]) <= 6; i++ {
		for _, c := range "a/bx" {
			paths = append(paths, paths[i]+string(c))
		}
	}
	return paths
}

func randomRules(r *rand.Rand) []string {
	rules := make([]string, 1+r.IntN(6))
	for i := range rules {
		value := string("////**a"[r.IntN(7)])
		for range r.IntN(5) {
			value += string("aab/**"[r.IntN(6)])
		}
		rules[i] = []string{"allow:", "disallow:"}[r.IntN(2)] + value + []string{"", "", "$"}[r.IntN(3)]
	}
	return rules
}

func fileOf(rules []string) *parse.File {
	return parse.Body([]byte("user-agent:*\n"+strings.Join(rules, "\n")), parse.RFC9309)
}

func allows(set *pattern.Set, path string) bool { return set.Decide(path).Rank.Allows() }

// A claim that a path exists is checked on its witness; a claim that none does, on every short path.
func TestProofsAgreeWithEnumeration(t *testing.T) {
	r, paths := rand.New(rand.NewPCG(3, 3)), everyPath()
	for range 250 {
		rules := randomRules(r)
		file := fileOf(rules)
		report, with := Prove(file), file.For("*")
		for i, proof := range report.Proofs {
			without := fileOf(slices.Delete(slices.Clone(rules), i, i+1)).For("*")
			flipped := func(path string) bool { return allows(with, path) != allows(without, path) }
			if proof.Effect == Effective && flipped(proof.Witness) || proof.Effect == Dead && !slices.ContainsFunc(paths, flipped) {
				continue
			}
			t.Fatalf("rule %d of %q: %+v", i, rules, proof)
		}
		want := map[bool]Class{true: Open, false: Blocked}[allows(with, "/")]
		if slices.ContainsFunc(paths, func(path string) bool { return allows(with, path) != allows(with, "/") }) {
			want = Partial
		}
		if got := report.ReaderOf("*"); got.Class != want || got.HomeAllowed != allows(with, "/") {
			t.Fatalf("%q: %+v, want class %d", rules, got, want)
		}
	}
}

func TestOpenedAgreesWithEnumeration(t *testing.T) {
	r, paths := rand.New(rand.NewPCG(4, 4)), everyPath()
	for range 500 {
		first, shared := randomRules(r), randomRules(r)
		second := slices.Concat(shared, first[1:])
		first = slices.Concat(first, shared[1:])
		a, b := fileOf(first).For("*"), fileOf(second).For("*")
		opened := func(path string) bool { return allows(a, path) && !allows(b, path) }
		path, answer := Opened(a, b, nil)
		if answer == Found && opened(path) || answer == None && !slices.ContainsFunc(paths, opened) {
			continue
		}
		t.Fatalf("%q against %q: %q, answer %d", first, second, path, answer)
	}
}

func TestOverlapsCoverEveryCommonPath(t *testing.T) {
	r, paths := rand.New(rand.NewPCG(5, 5)), everyPath()
	for range 250 {
		patterns := fileOf(slices.Concat(randomRules(r), randomRules(r))).Patterns
		p, q := &patterns[0], &patterns[1]
		var overlaps []pattern.Pattern
		o := overlap{found: func(general string) bool {
			if !p.Matches(general) || !q.Matches(general) {
				t.Fatalf("%q is not common to %+v and %+v", general, p, q)
			}
			overlaps = pattern.Literal.Append(overlaps, strings.ReplaceAll(general, string(filler), "*")+"$", true, 0)
			return false
		}}
		for _, a := range shapesOf(p) {
			for _, b := range shapesOf(q) {
				o.walk(a, b)
			}
		}
		for _, path := range paths {
			if p.Matches(path) && q.Matches(path) && !slices.ContainsFunc(overlaps, func(o pattern.Pattern) bool { return o.Matches(path) }) {
				t.Fatalf("%q is common to %+v and %+v, but not in %+v", path, p, q, overlaps)
			}
		}
	}
}

// Wherever the budget ends, the answer is the true one or none at all.
func TestASmallBudgetNeverGivesAWrongAnswer(t *testing.T) {
	r, unknown := rand.New(rand.NewPCG(6, 6)), 0
	for range 3000 {
		file, steps := fileOf(randomRules(r)), r.IntN(600)
		set, other := file.For("*"), fileOf(randomRules(r)).For("*")
		_, effect, _ := Judge(file, set, set.Patterns[:1], nil)
		_, cutEffect, _ := Judge(file, set, set.Patterns[:1], pattern.NewBudget(steps))
		_, opened := Opened(set, other, nil)
		_, cutOpened := Opened(set, other, pattern.NewBudget(steps))
		class, _ := classify(set, pattern.NewBudget(steps))
		fullClass, _ := classify(set, nil)
		if cutEffect != Unknown && cutEffect != effect || cutOpened != Unknown && cutOpened != opened || class != ClassUndecided && class != fullClass {
			t.Fatalf("%+v against %+v in %d steps", set.Patterns, other.Patterns, steps)
		}
		if cutEffect == Unknown {
			unknown++
		}
	}
	if unknown == 0 {
		t.Error("the budget never ended")
	}
}

func TestUnmergedPoliciesLeaveTheirRulesUndecided(t *testing.T) {
	// Each token has a policy of its own, and there are too many to merge them all.
	const tokens, shared = 100, 5000
	var runs, own strings.Builder
	for i := range tokens {
		agent := "user-agent:" + strings.Repeat("t", i+1) + "\n"
		runs.WriteString(agent)
		own.WriteString(agent + "disallow:/$\n")
	}
	report := Prove(parse.Body([]byte(runs.String()+strings.Repeat("allow:a\n", shared)+own.String()), parse.RFC9309))
	first, last := report.Readers[0], report.Readers[tokens-1]
	if first.Class != Partial || last.Class != ClassUndecided || last.HomeAllowed {
		t.Errorf("first reader %+v, last %+v", first, last)
	}
	for rule, want := range map[int]Effect{0: Undecided, shared: Effective, shared + tokens - 1: Undecided} {
		if got := report.Proofs[rule]; got.Effect != want || got.Reason != NoReason {
			t.Errorf("rule %d: %+v, want effect %d", rule, got, want)
		}
	}
}
