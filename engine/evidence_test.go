package engine_test

import (
	"fmt"
	"strings"

	"github.com/robotscensus/robotscensus/engine"
	"github.com/robotscensus/robotscensus/engine/internal/scan"
)

// withoutRule empties one rule's value, which removes the rule and leaves the groups as they were.
func withoutRule(body []byte, line int) []byte {
	var text strings.Builder
	text.WriteString(scan.BOM) // so that no mark in the text is dropped a second time
	for s := scan.New(scan.Decode(body, scan.Strict).Content, scan.Strict); s.Next(); {
		switch {
		case s.Number == line:
			text.WriteString("allow:")
		case s.Kind == scan.UserAgent || s.Kind == scan.Allow || s.Kind == scan.Disallow:
			text.WriteString(s.Key + ":" + s.Value)
		}
		text.WriteByte('\n')
	}
	return []byte(text.String())
}

// checkEvidence tests what an analysis claims with the public matcher alone.
// Each witness costs a parse, so of a large file it takes an even sample.
func checkEvidence(body []byte, a *engine.Analysis) error {
	file := engine.Parse(body, engine.RFC9309)
	for i, r := range a.Rules {
		if (r.Effect == engine.EffectEffective) != (r.Witness != "" && r.WitnessAgent != "") || (r.Effect == engine.EffectDead) != (r.Reason != "") {
			return fmt.Errorf("the evidence does not fit the effect: %+v", r)
		}
		if r.Probe == engine.ProbeChanged && r.Effect != engine.EffectEffective {
			return fmt.Errorf("changed, yet not effective: %+v", r)
		}
		if r.Effect != engine.EffectEffective || i%(len(a.Rules)/32+1) != 0 {
			continue
		}
		with := file.For(r.WitnessAgent).Allowed(r.Witness)
		without := engine.Parse(withoutRule(body, r.Line), engine.RFC9309).For(r.WitnessAgent).Allowed(r.Witness)
		if with == without || with != (r.Kind == engine.Allow) {
			return fmt.Errorf("the witness proves nothing: %+v", r)
		}
	}
	for _, access := range a.Access[:min(len(a.Access), 32)] {
		if file.For(access.Token).Allowed("/") != access.HomeAllowed {
			return fmt.Errorf("wrong verdict on the home page: %+v", access)
		}
	}
	for _, d := range a.Disagreements {
		if engine.Parse(body, d.Dialect).For(d.Agent).Allowed(d.Path) != d.Allowed || file.For(d.Agent).Allowed(d.Path) == d.Allowed {
			return fmt.Errorf("the dialects agree: %+v", d)
		}
	}
	return checkLibraryEvidence(body, a)
}
