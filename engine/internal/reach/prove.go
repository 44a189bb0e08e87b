// Package reach proves statements about all paths at once: whether a rule
// changes any verdict, how much a policy allows, and where two policies differ.
// docs/reference/dialects.md explains the method.
package reach

import (
	"github.com/robotscensus/robotscensus/engine/internal/parse"
	"github.com/robotscensus/robotscensus/engine/internal/pattern"
)

// The budgets of one file. Each stage has its own, so that a costly one does
// not starve the rest, and no rule may use all of the last.
const (
	mergeSteps  = 400_000 * StepsPerPattern
	accessSteps = 200_000_000
	probeSteps  = 600_000_000
	effectSteps = 600_000_000
	ruleSteps   = effectSteps / 8
)

// Probe says whether a rule changes the verdict on its own path.
type Probe uint8

// The results of a probe.
const (
	Unprobed Probe = iota
	Unchanged
	Changed
)

// Effect says whether a rule changes the verdict on any path.
type Effect uint8

// The effects.
const (
	Dead Effect = iota
	Undecided
	Effective
)

// Proof is what is known of one rule, over all of its readers.
type Proof struct {
	Witness string // of an Effective rule
	Agent   string // the token for which Witness holds
	Probe   Probe
	Effect  Effect
	Reason  Reason // of a Dead rule, for its first reader
	TieWin  bool   // an Allow that opens its own path against a Disallow of its own length

	probeCut bool // a reader's probe was never finished
}

// Report is the proofs of one file.
type Report struct {
	Proofs  []Proof  // one for each of the file's rules
	Tokens  []string // each once, in the order of the file; the wildcard is one
	Readers []*Reader

	readerOf map[string]*Reader
}

// ReaderOf gives the reader of a token that the file names, or else nil.
func (r *Report) ReaderOf(token string) *Reader { return r.readerOf[token] }

// Prove judges every rule and every token of a file.
func Prove(file *parse.File) *Report {
	r := &Report{Proofs: make([]Proof, len(file.Rules))}
	r.gatherReaders(file, pattern.NewBudget(mergeSteps))
	access, probe, effect := pattern.NewBudget(accessSteps), pattern.NewBudget(probeSteps), pattern.NewBudget(effectSteps)
	unmerged := make([]bool, len(file.Groups))
	for _, reader := range r.Readers {
		if reader.Set == nil {
			for _, g := range reader.Groups {
				unmerged[g] = true
			}
			continue
		}
		reader.Class, reader.UsuallyAllowed = classify(reader.Set, access)
		r.probe(file, reader, probe)
	}
	for _, reader := range r.Readers {
		if reader.Set != nil {
			r.judge(file, reader, effect)
		}
	}
	for g, group := range file.Groups {
		for i := group.Rules.Start; i < group.Rules.End; i++ {
			r.Proofs[i].conclude(unmerged[g])
		}
	}
	return r
}

// probe tries each rule's own path, which is the witness of most rules.
func (r *Report) probe(file *parse.File, reader *Reader, budget *pattern.Budget) {
	index, spelling := reader.Set.Index(), reader.Set.Spelling
	for rule := range reader.Set.Rules() {
		proof, allow := &r.Proofs[rule[0].Rule], rule[0].Rank.Allows()
		if proof.Probe == Changed && (!allow || proof.TieWin) {
			continue
		}
		value := file.Rules[rule[0].Rule].Value
		if !budget.Spend(4 * len(value)) {
			proof.probeCut = true
			continue
		}
		own, ok := pattern.OwnPath(value)
		if !ok {
			continue
		}
		path := spelling.Path(own)
		flipped, without := flips(index, rule, path, budget)
		switch {
		case budget.Spent():
			proof.probeCut = true
		case !flipped || spelling.Exempt(path):
			proof.Probe = max(proof.Probe, Unchanged)
		default:
			proof.TieWin = allow && without.Length() == rule[0].Rank.Length()
			if proof.Probe != Changed {
				proof.Probe, proof.Effect = Changed, Effective
				proof.Witness, proof.Agent = printable(spelling, own, path), reader.Tokens[0]
			}
		}
	}
}

// printable prefers the respelled form of a path, which is ASCII, where a matcher reads it the same.
func printable(spelling pattern.Spelling, written, respelled string) string {
	if written != respelled {
		if path := spelling.Unspell(respelled); spelling.Path(path) == respelled {
			return path
		}
	}
	return written
}

func (r *Report) judge(file *parse.File, reader *Reader, budget *pattern.Budget) {
	for rule := range reader.Set.Rules() {
		proof := &r.Proofs[rule[0].Rule]
		if proof.Effect == Effective {
			continue
		}
		if !budget.Spend(200 + 4*len(rule[0].Text)) {
			proof.Effect = Undecided
			continue
		}
		budget.Within(ruleSteps, func() {
			witness, answer, reason := Judge(file, reader.Set, rule, budget)
			switch {
			case answer == Found:
				proof.Effect, proof.Witness, proof.Agent = Effective, witness, reader.Tokens[0]
			case answer == Unknown:
				proof.Effect = Undecided
			case proof.Reason == NoReason:
				proof.Reason = reason
			}
		})
	}
}

// conclude withdraws what holds only if every reader was heard, where one was not.
func (p *Proof) conclude(unmerged bool) {
	if unmerged {
		p.Effect = max(p.Effect, Undecided)
	}
	if (unmerged || p.probeCut) && p.Probe == Unchanged {
		p.Probe = Unprobed
	}
	if p.Effect != Dead {
		p.Reason = NoReason
	} else if p.Reason == NoReason {
		p.Reason = NoReader
	}
}
