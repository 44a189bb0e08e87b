package engine

import (
	"sync"

	"github.com/robotscensus/robotscensus/engine/internal/finding"
	"github.com/robotscensus/robotscensus/engine/internal/parse"
	"github.com/robotscensus/robotscensus/engine/internal/scan"
	"github.com/robotscensus/robotscensus/engine/internal/template"
)

// Findings are gathered in a reused list, since their number is known only at the end.
var roomForFindings = sync.Pool{New: func() any { return new([]finding.Finding) }}

// describe adds findings, template and generators to an analysis whose rules and access are proved.
func (a *Analysis) describe(body []byte, file *parse.File, lines []scan.Line) {
	html := len(file.Groups) == 0 && IsHTML(body)
	a.StrayText = html || isStrayText(file.Text.Content)
	subject := finding.File{
		File:      file,
		Lines:     lines,
		HTML:      html,
		StrayText: a.StrayText,
		Proof: func(rule int) finding.Proof {
			return finding.Proof{Reason: string(a.Rules[rule].Reason), Witness: a.Rules[rule].Witness}
		},
	}
	for _, access := range a.Access {
		if access.Class == ClassBlocked {
			if subject.Blocked == nil {
				subject.Blocked = make(map[string]bool, len(a.Access))
			}
			subject.Blocked[access.Token] = true
		}
	}
	room := roomForFindings.Get().(*[]finding.Finding)
	*room = finding.InFile(&subject, *room)
	a.Findings = exportFindings(*room)
	roomForFindings.Put(room)
	a.Template = template.Hash(lines)
	a.Generators = template.Generators(lines)
}
