package single

import (
	"fmt"
	"slices"
	"strings"

	"github.com/robotscensus/robotscensus/internal/inspect"
	"github.com/robotscensus/robotscensus/internal/plaintext"
)

// Diff is the output of `analyze diff`.
func Diff(d *inspect.Diff) Result {
	return Result{d, d.Warnings, func(p *page) { p.diff(d) }}
}

func (p *page) diff(d *inspect.Diff) {
	if d.Equal != nil && *d.Equal {
		p.line(span{green, "Equal."}, span{plain, " The files decide every path alike for every crawler, in " + d.Dialect.String() + "."})
		return
	}
	// Crawlers with the same changes are listed together.
	var blocks [][]inspect.Change
	var agents [][]string
	place, changed := map[string]int{}, 0
	for rest := d.Changes; len(rest) > 0; changed++ {
		n, key := 0, ""
		for ; n < len(rest) && rest[n].Agent == rest[0].Agent; n++ {
			key += fmt.Sprintln(rest[n].Path, rest[n].OldRule, rest[n].NewRule)
		}
		if _, known := place[key]; !known {
			place[key], blocks, agents = len(blocks), append(blocks, rest[:n]), append(agents, nil)
		}
		agents[place[key]], rest = append(agents[place[key]], rest[0].Agent), rest[n:]
	}
	for i, block := range blocks {
		if at := slices.Index(agents[i], "*"); at >= 0 {
			agents[i][at] = "* (every crawler that neither file names)"
		}
		p.list(span{bold, "For "}, agents[i])
		for _, c := range block {
			word := verdictWords[c.New]
			p.line(span{word.style, "  now " + word.text + "  "}, span{plain, c.Path})
			p.line(span{faint, "    old: "}, span{plain, c.OldRule.String()})
			p.line(span{faint, "    new: "}, span{plain, c.NewRule.String()})
		}
		p.line()
	}
	if len(d.Undecided) > 0 && !d.Dialect.IsLibrary() {
		p.line(span{yellow, "Undecided"}, span{plain, " for " + plaintext.Clip(strings.Join(d.Undecided, ", ")) + "."})
	}
	if changed > 0 {
		p.line(span{red, "Different"}, span{plain, " for " + plaintext.Count(changed, "token", "tokens") + ". Each path is one example; others may have changed with it."})
	}
}
