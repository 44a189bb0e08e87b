package engine

import (
	"sync"

	"github.com/robotscensus/robotscensus/engine/internal/contrast"
	"github.com/robotscensus/robotscensus/engine/internal/measure"
	"github.com/robotscensus/robotscensus/engine/internal/misread"
	"github.com/robotscensus/robotscensus/engine/internal/parse"
	"github.com/robotscensus/robotscensus/engine/internal/reach"
	"github.com/robotscensus/robotscensus/engine/internal/scan"
)

// Audit analyzes a body, whatever its bytes. Like Parse, it keeps no hold on body.
//
// A fixed budget of steps bounds its work, so the result is the same on every
// machine. What a hostile file leaves unproven is marked undecided.
func Audit(body []byte) *Analysis {
	file := parse.Body(body, parse.RFC9309)
	room := roomForLines.Get().(*[]scan.Line)
	lines := scan.AppendLines((*room)[:0], file.Text.Content, scan.Strict)
	report := reach.Prove(file)
	a := proved(body, file, report)
	a.Records, a.Disagreements = recordsOf(file, lines), disagreementsOf(body, file, lines, report)
	misreadings := findMisreadings(body, file, lines, report)
	a.LibraryDisagreements = libraryDisagreementsOf(misreadings.Examples)
	a.Counts = countsOf(file, report, a.Disagreements, misreadings)
	a.describe(body, file, lines, report, misreadings.Examples)
	clear(lines) // or they would keep the text in memory
	*room = lines
	roomForLines.Put(room)
	return a
}

// The lines take more memory than their text, and no result points to them.
var roomForLines = sync.Pool{New: func() any { return new([]scan.Line) }}

// AuditRules is the quick first part of Audit. It gives only Groups, Rules, Access, Stances and StrayText.
func AuditRules(body []byte) *Analysis {
	file := parse.Body(body, parse.RFC9309)
	return proved(body, file, reach.Prove(file))
}

func proved(body []byte, file *parse.File, report *reach.Report) *Analysis {
	stray, _ := strayOrHTML(body, file)
	return &Analysis{Groups: groupsOf(file), Rules: rulesOf(file, report), Access: accessOf(report), Stances: stancesOf(report), StrayText: stray}
}

// Measures lists the figures that Audit counts, in the order of a report.
func Measures() []Measure {
	var measures []Measure
	for _, m := range measure.All() {
		measures = append(measures, Measure(m))
	}
	return measures
}

func groupsOf(file *parse.File) []Group {
	agents := make([]AgentLine, len(file.Agents))
	for i, a := range file.Agents {
		agents[i] = AgentLine{int(a.Line), a.Value, a.Token}
	}
	groups := make([]Group, len(file.Groups))
	for i, g := range file.Groups {
		groups[i] = Group{agents[g.Agents.Start].Line, agents[g.Agents.Start:g.Agents.End:g.Agents.End]}
	}
	return groups
}

var (
	probeWords  = [...]Probe{reach.Unprobed: ProbeUnprobed, reach.Unchanged: ProbeUnchanged, reach.Changed: ProbeChanged}
	effectWords = [...]Effect{reach.Dead: EffectDead, reach.Undecided: EffectUndecided, reach.Effective: EffectEffective}
	classWords  = [...]Class{reach.ClassUndecided: ClassUndecided, reach.Open: ClassOpen, reach.Partial: ClassPartial, reach.Blocked: ClassBlocked}
)

func rulesOf(file *parse.File, report *reach.Report) []RuleProof {
	rules := make([]RuleProof, len(file.Rules))
	for group, g := range file.Groups {
		for i := g.Rules.Start; i < g.Rules.End; i++ {
			rule, proof := &file.Rules[i], &report.Proofs[i]
			rules[i] = RuleProof{
				Line: int(rule.Line), Group: group, Kind: kindOf(rule.Allow), Pattern: rule.Value,
				Probe: probeWords[proof.Probe], Effect: effectWords[proof.Effect], Reason: Reason(reach.ReasonNames[proof.Reason]),
				Witness: proof.Witness, WitnessAgent: proof.Agent,
			}
		}
	}
	return rules
}

func accessOf(report *reach.Report) []Access {
	access := make([]Access, len(report.Tokens))
	for i, token := range report.Tokens {
		reader := report.ReaderOf(token)
		access[i] = Access{token, classWords[reader.Class], reader.HomeAllowed}
	}
	return access
}

func recordsOf(file *parse.File, lines []scan.Line) []Record {
	var records []Record
	started := 0
	for i := range lines {
		line := &lines[i]
		if line.Kind != scan.Other || line.Key == "" {
			continue
		}
		for started < len(file.Groups) && file.GroupLine(int32(started)) < line.Number {
			started++
		}
		records = append(records, Record{line.Number, started - 1, scan.Lower(line.Key), line.Value})
	}
	return records
}

func disagreementsOf(body []byte, file *parse.File, lines []scan.Line, report *reach.Report) []Disagreement {
	var found []Disagreement
	var compared *parse.File
	var example contrast.Disagreement
	var differs bool
	for _, d := range [...]Dialect{Google, Literal} {
		other := d.definition().standard
		if contrast.IsOrdinary(file, lines, other) {
			continue
		}
		// Most often both dialects read the file alike, and then one search serves them.
		if read := contrast.Reread(body, file, lines, other); compared == nil || !read.ReadsAs(compared) {
			compared = read
			example, differs = contrast.Find(file, report, read)
		}
		if differs {
			found = append(found, Disagreement{d, example.Line, example.Agent, example.Path, example.Allowed})
		}
	}
	return found
}

func countsOf(file *parse.File, report *reach.Report, disagreements []Disagreement, misreadings misread.Result) []Count {
	subject := measure.Subject{File: file, Proofs: report.Proofs, Misreadings: misreadings}
	for _, d := range disagreements {
		subject.Disagreeing = append(subject.Disagreeing, d.Dialect.String())
	}
	measured := measure.Counts(&subject)
	counts := make([]Count, len(measured))
	for i, c := range measured {
		counts[i] = Count(c)
	}
	return counts
}
