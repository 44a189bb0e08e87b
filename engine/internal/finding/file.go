package finding

import (
	"math/bits"
	"slices"
	"strconv"

	"github.com/robotscensus/robotscensus/engine/internal/parse"
	"github.com/robotscensus/robotscensus/engine/internal/scan"
)

// A File is a body that has been read and proved.
type File struct {
	*parse.File
	Lines     []scan.Line // all of them, so line n is Lines[n-1]
	HTML      bool
	StrayText bool
	// Proof tells what is proved of the rule with this index.
	Proof func(rule int) Proof
	// Blocked holds the tokens that may fetch nothing.
	Blocked map[string]bool

	records []record
	check   *Check // the one that is running
	found   []Finding
}

// A Proof is what a rule does. Neither field is set if that is undecided.
type Proof struct {
	Reason  string // why it is dead
	Witness string // a path on which it takes effect
}

// A rule is a rule and its place among the file's.
type rule struct {
	*parse.Rule
	index int
	group int32
}

// InFile runs the checks that need only the bytes. The findings are ordered by
// line, and are written over those in room.
func InFile(f *File, room []Finding) []Finding {
	f.found = room[:0]
	if f.HTML {
		return f.found // each line would be a fault; html_answer says it once
	}
	if f.StrayText {
		return append(f.found, strayText(f))
	}
	f.records = recordsOf(f.Lines)
	for _, f.check = range checks {
		switch {
		case f.check.file != nil:
			f.check.file(f)
		case f.check.record != nil:
			f.checkRecords()
		}
	}
	slices.SortStableFunc(f.found, func(a, b Finding) int { return a.Line - b.Line })
	f.checkRules()
	return f.found
}

func (f *File) report(line int, message string) {
	f.found = append(f.found, Finding{line, f.check, message})
}

// maxRecordFindings keeps a body that is no robots.txt at all, such as a
// script or an image, from giving a finding for each of its lines.
const maxRecordFindings = 100

func (f *File) checkRecords() {
	count := 0
	for i := range f.records {
		message := f.check.record(&f.records[i])
		if message == "" {
			continue
		}
		if count++; count > maxRecordFindings {
			f.found[len(f.found)-1].Message += " Later lines of this kind are not listed."
			return
		}
		f.report(f.records[i].Number, message)
	}
}

// Each check of rules has a bit. One pass over a pattern gathers the bits of
// the checks that its bytes call for, and an ordinary pattern calls for few.
var (
	ruleChecks []*Check
	everyRule  uint64
	wakes      [256]uint64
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
		wakes[c.anyOf[i]] |= bit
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
			awake := everyRule
			for _, c := range []byte(r.Value) {
				awake |= wakes[c]
			}
			for ; awake != 0; awake &= awake - 1 {
				c := ruleChecks[bits.TrailingZeros64(awake)]
				if message := c.rule(f, &r); message != "" {
					for ; len(earlier) > 0 && earlier[0].Line <= int(r.Line); earlier = earlier[1:] {
						f.found = append(f.found, earlier[0])
					}
					f.found = append(f.found, Finding{int(r.Line), c, message})
				}
			}
		}
	}
	f.found = append(f.found, earlier...)
	f.found = f.found[:copy(f.found, f.found[count:])]
}

func (f *File) agentsOf(group int32) []parse.Agent {
	span := f.Groups[group].Agents
	return f.Agents[span.Start:span.End]
}

func (f *File) rulesOf(group int32) []parse.Rule {
	span := f.Groups[group].Rules
	return f.Rules[span.Start:span.End]
}

// groupsOf lists the groups that name a token.
func (f *File) groupsOf(token string) []int32 {
	var groups []int32
	for i := range f.Agents {
		if a := &f.Agents[i]; a.Token == token && (groups == nil || groups[len(groups)-1] != a.Group) {
			groups = append(groups, a.Group)
		}
	}
	return groups
}

func lineName(line int32) string { return "line " + strconv.Itoa(int(line)) }
