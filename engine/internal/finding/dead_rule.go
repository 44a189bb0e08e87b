package finding

import (
	"slices"
	"strings"

	"github.com/robotscensus/robotscensus/engine/internal/reach"
	"github.com/robotscensus/robotscensus/engine/internal/scan"
)

func init() {
	register(Check{
		Code:    "dead_rule",
		Class:   information,
		Summary: "A rule changes the verdict on no path",
		Source:  rfcRules,
		rule:    deadRule,
	})
}

func deadRule(f *File, r *rule) note {
	var n note
	switch f.Report.Proofs[r.index].Reason {
	case reach.NoReason:
		return n
	case reach.MatchesNoPath:
		return say("This matches no path that a rule can decide. Correct the pattern.")
	case reach.NoReader:
		return say("No crawler reads this rule, because its group names none. Correct the User-agent line.")
	case reach.Duplicate:
		n = say("Another line says the same, so one of the two is enough.")
	case reach.Covered:
		n = say("A broader rule already gives the same verdicts.")
	case reach.Outranked:
		n = say("A rule of the other kind wins wherever this one matches.")
	default:
		n = say("This allows only what is allowed anyway.")
	}
	ends := f.endsGroup(r)
	if ends {
		n.fact += " But its group needs a rule line, if only an empty Disallow, or it takes the rules of any group below."
	}
	switch {
	case f.Removable == nil || !f.Removable[r.index]:
	case ends:
		n.Fix = rewriting(Tidies, int(r.Line), strings.Replace(f.line(r.Line).Raw, recordText(f.line(r.Line)), keyDisallow+":", 1))
	default:
		n.Fix = Fix{Line: int(r.Line), Purpose: Tidies, action: remove}
	}
	return n
}

// endsGroup picks the first rule of a group whose rules are all dead, and which has no empty one.
// While that stays, no removal of the others can join the group to the next.
func (f *File) endsGroup(r *rule) bool {
	span := f.Groups[r.group].Rules
	if r.index != int(span.Start) {
		return false
	}
	for i := span.Start; i < span.End; i++ {
		if !f.isDead(int(i)) {
			return false
		}
	}
	end := len(f.Lines)
	if next := r.group + 1; int(next) < len(f.Groups) {
		end = f.GroupLine(next)
	}
	return !slices.ContainsFunc(f.Lines[f.GroupLine(r.group):end], func(line scan.Line) bool { return line.IsRule() && line.Value == "" })
}
