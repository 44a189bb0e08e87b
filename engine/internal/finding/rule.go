package finding

import (
	"math/bits"

	"github.com/robotscensus/robotscensus/engine/internal/parse"
)

// A rule is a rule and its place among the file's.
type rule struct {
	*parse.Rule
	index int
	group int32
}

// Each check of rules has a bit. One pass over a pattern gathers the bits of
// the checks that its bytes call for, and an ordinary pattern calls for few.
var (
	ruleChecks   []*Check
	everyRule    uint64
	checksByByte [256]uint64
)

func registerRuleCheck(c *Check) {
	bit := uint64(1) << len(ruleChecks)
	if bit == 0 {
		panic("finding: more than 64 checks of rules")
	}
	ruleChecks = append(ruleChecks, c)
	if c.anyOf == "" {
		everyRule |= bit
	}
	for i := range len(c.anyOf) {
		checksByByte[c.anyOf[i]] |= bit
	}
}

// checkRules merges its findings, which come in order and may be many, with the
// sorted ones that it is given.
func (f *File) checkRules() {
	earlier, count := f.found, len(f.found)
	var r rule
	for group, g := range f.Groups {
		for i := g.Rules.Start; i < g.Rules.End; i++ {
			r = rule{&f.Rules[i], int(i), int32(group)}
			wanted := everyRule
			for _, c := range []byte(r.Value) {
				wanted |= checksByByte[c]
			}
			for ; wanted != 0; wanted &= wanted - 1 {
				c := ruleChecks[bits.TrailingZeros64(wanted)]
				if n := c.rule(f, &r); n.fact != "" && !f.isExplained(c, int(r.Line)) {
					for ; len(earlier) > 0 && earlier[0].Line <= int(r.Line); earlier = earlier[1:] {
						f.found = append(f.found, earlier[0])
					}
					f.found = append(f.found, Finding{Line: int(r.Line), Check: c, note: n})
				}
			}
		}
	}
	f.found = append(f.found, earlier...)
	f.found = f.found[:copy(f.found, f.found[count:])]
}

// respelling gives the fix that writes a rule's pattern in another way, if such fixes are wanted.
func (f *File) respelling(r *rule, value string) Fix {
	if f.Removable == nil || f.Removable[r.index] || f.damaged[int(r.Line)] || !startsAsPattern(r.Value) {
		return Fix{}
	}
	return rewriting(Tidies, int(r.Line), withValue(f.line(r.Line), value))
}
