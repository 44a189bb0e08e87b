package finding

import (
	"slices"

	"github.com/robotscensus/robotscensus/engine/internal/scan"
)

func init() {
	register(Check{
		Code:    "rule_before_group",
		Class:   syntax,
		Summary: "A rule stands before any User-agent line",
		Source:  rfcRules,
		file:    ruleBeforeGroup,
	})
}

// Rules below a damaged or misspelt User-agent line are left to that line's finding.
func ruleBeforeGroup(f *File) {
	var stranded []*scan.Line
	for i := range f.Lines {
		line := &f.Lines[i]
		if line.Kind == scan.UserAgent || f.hidesAgent(line) {
			break
		}
		if line.IsRule() && line.Value != "" {
			stranded = append(stranded, line)
		}
	}
	if stranded == nil {
		return
	}
	n := say("No User-agent line comes before this rule, so no crawler reads it.")
	if slices.ContainsFunc(stranded, func(line *scan.Line) bool { return closesSite(line.Raw) }) {
		n.fact += " With one above them, these rules would close the whole site; remove them if that is not meant."
	} else {
		n.Fix = Fix{stranded[0].Number, Suggests, addAbove, []string{keyUserAgent + ": *"}}
	}
	for _, line := range stranded {
		f.add(line.Number, n)
	}
}

func (f *File) hidesAgent(line *scan.Line) bool {
	if f.damaged[line.Number] {
		return slices.ContainsFunc(f.mend(line).lines, func(text string) bool { return readLine(text).Kind == scan.UserAgent })
	}
	return line.Kind != scan.Blank && recordOf(line).key == keyUserAgent
}
