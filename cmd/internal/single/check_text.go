package single

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/robotscensus/robotscensus/engine"
	"github.com/robotscensus/robotscensus/internal/inspect"
	"github.com/robotscensus/robotscensus/internal/plaintext"
)

// notesPerCode is how many findings of one code are shown if they are mere information.
const notesPerCode = 20

var classWords = map[engine.FindingClass]span{
	engine.FindingDelivery:      {yellow, "delivery"},
	engine.FindingSyntax:        {red, "syntax"},
	engine.FindingLikelyMistake: {yellow, "likely mistake"},
	engine.FindingInformation:   {cyan, "information"},
}

type check struct{ *inspect.Check }

func (c check) text(p *page) {
	p.source(c.Source)
	c.findingsText(p, "Failures", true)
	if c.Source.IsFile() && c.Stances[0].Stance != engine.StanceUnknown || len(c.Groups) > 0 {
		c.groupsText(p)
		c.stancesText(p)
	}
	c.usesText(p)
	c.pagesText(p)
	c.findingsText(p, "Notes", false)
	p.line()
	c.summaryText(p)
}

// usesText is left out for a source that states nothing, unless other documents were asked for.
func (c check) usesText(p *page) {
	if len(c.Source.Also) > 0 || slices.ContainsFunc(c.Uses, func(v inspect.UseVerdict) bool { return len(v.Statements) > 0 }) {
		p.heading("Uses of /, for a crawler that the site does not name")
		p.uses("  ", c.Uses)
		p.documents(c.Source, c.Documents)
	}
}

func (c check) groupsText(p *page) {
	p.heading("Groups")
	if len(c.Groups) == 0 {
		p.say("  None, so everything is allowed.")
		return
	}
	sizes, width := make([]string, len(c.Groups)), 0
	for i, g := range c.Groups {
		if sizes[i] = plaintext.Count(g.Rules, "rule", "rules"); g.Dead > 0 {
			sizes[i] += ", " + plaintext.Number(g.Dead) + " dead"
		}
		width = max(width, len(sizes[i]))
	}
	digits := len(strconv.Itoa(c.Groups[len(c.Groups)-1].Line))
	for i, g := range c.Groups {
		agents := g.Agents
		if len(agents) == 0 {
			agents = []string{"(nobody)"}
		}
		p.list(span{plain, fmt.Sprintf("  line %-*d  %-*s  ", digits, g.Line, width, sizes[i])}, agents)
	}
}

var stanceWords = map[engine.Stance]span{
	engine.StanceBlocked: {red, "blocked"}, engine.StanceClosedByDefault: {red, "closed by default"}, engine.StancePartial: {yellow, "partly blocked"},
	engine.StanceOpen: {green, "open"}, engine.StanceNoFile: {green, "no file"}, engine.StanceUnknown: {plain, "unknown"},
}

func (c check) stancesText(p *page) {
	p.heading("Known crawlers")
	others, known := c.Stances[0], c.Stances[1:]
	for _, stance := range engine.Stances() {
		var names []string
		unnamed := 0
		for _, s := range known {
			switch {
			case s.Via != engine.ViaNamed && s.Via != engine.ViaFallback:
				unnamed++
			case s.Stance == stance && s.Via == engine.ViaFallback:
				names = append(names, s.Name+" (falls back on "+s.Fallback+")")
			case s.Stance == stance:
				names = append(names, s.Name)
			}
		}
		if others.Stance == stance {
			names = append(names, fmt.Sprintf("every crawler that the file does not name (%d of the %d known)", unnamed, len(known)))
		}
		if word := stanceWords[stance]; len(names) > 0 {
			p.list(span{word.style, "  " + pad(word.text, 19)}, names)
		}
	}
	for _, s := range known {
		if s.Caveat != "" && (s.Stance == engine.StanceBlocked || s.Stance == engine.StanceClosedByDefault) {
			p.say("  " + s.Caveat)
		}
	}
}

func (c check) findingsText(p *page, heading string, failing bool) {
	mendable := map[int]bool{}
	for _, f := range c.Findings {
		if f.Class == engine.FindingSyntax && f.Fix != nil {
			mendable[f.Line] = true
		}
	}
	findings := slices.DeleteFunc(slices.Clone(c.Findings), func(f inspect.Finding) bool { return f.Fails != failing })
	if len(findings) > 0 {
		p.heading(heading)
	}
	shown, hidden, consequences := map[[2]string]int{}, map[string]int{}, 0
	for _, f := range findings {
		most, kind := notesPerCode, [2]string{f.Code, f.Platform}
		if f.Platform != "" {
			most = 1 // there is nothing for the owner to do
		}
		if !failing && f.Source == "" && mendable[f.Line] && f.Fix == nil && f.Class == engine.FindingInformation {
			consequences++
			continue
		}
		if shown[kind]++; shown[kind] > most && f.Class == engine.FindingInformation && !f.Fails {
			hidden[f.Code]++
			continue
		}
		place, class := cmp.Or(f.Source, c.Source.Name), classWords[f.Class]
		if f.Line > 0 {
			place += ":" + strconv.Itoa(f.Line)
		}
		p.line(span{bold, place + ": "}, span{class.style, class.text + ": "}, span{plain, f.Message}, span{faint, " [" + f.Code + "]"})
		if f.Source == "" {
			c.quote(p, f.Line, "")
		}
		if f.Rival != nil {
			c.quote(p, f.Rival.Line, "  <- decides in its place")
		}
	}
	if consequences > 0 {
		p.say(plaintext.Count(consequences, "note on a line with a slip is", "notes on lines with slips are") + " left out; --format json lists all.")
	}
	for _, code := range slices.Sorted(maps.Keys(hidden)) {
		p.say(fmt.Sprintf("... and %s more of [%s]; --format json lists all.", plaintext.Number(hidden[code]), code))
	}
}

func (c check) quote(p *page, line int, remark string) {
	if text := c.Line(line); text != "" {
		margin := fmt.Sprintf("  %*d | ", len(strconv.Itoa(len(c.Lines))), line)
		p.line(span{faint, margin}, span{plain, plaintext.Clip(strings.ReplaceAll(text, "\t", " "))}, span{faint, remark})
	}
}

func (c check) summaryText(p *page) {
	effects, classes := map[engine.Effect]int{}, map[engine.FindingClass]int{}
	for _, r := range c.Rules {
		effects[r.Effect]++
	}
	if len(c.Rules) > 0 {
		text := plaintext.Count(len(c.Rules), "rule", "rules") + ": " + plaintext.Number(effects[engine.EffectEffective]) + " effective, " + plaintext.Number(effects[engine.EffectDead]) + " dead"
		if n := effects[engine.EffectUndecided]; n > 0 {
			text += ", " + plaintext.Number(n) + " undecided"
		}
		if effects[engine.EffectDead] > 0 {
			text += ". `analyze tidy` removes those that can go"
		}
		p.say(text + ".")
	}
	if c.Slips > 0 {
		p.say("`analyze fix` mends the slips on " + plaintext.Count(c.Slips, "line", "lines") + ".")
	}
	for _, f := range c.Findings {
		classes[f.Class]++
	}
	var counts []string
	for _, class := range []engine.FindingClass{engine.FindingDelivery, engine.FindingSyntax, engine.FindingLikelyMistake, engine.FindingInformation} {
		if classes[class] > 0 {
			counts = append(counts, classWords[class].text+" "+plaintext.Number(classes[class]))
		}
	}
	if c.Ignored > 0 {
		counts = append(counts, "ignored or intended "+plaintext.Number(c.Ignored))
	}
	verdict, detail := span{green, "Passed."}, " Findings: "+cmp.Or(strings.Join(counts, ", "), "none")+"."
	if !c.Passed {
		verdict = span{red, "Failed."}
	}
	if c.Source.Challenge != "" {
		detail = " The file was not checked."
	} else if !c.Source.IsFile() && len(counts) == 0 {
		detail = " There is no file to check."
	}
	p.line(verdict, span{plain, detail})
}
