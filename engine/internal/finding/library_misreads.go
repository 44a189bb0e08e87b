package finding

import (
	"slices"
	"strings"

	"github.com/robotscensus/robotscensus/engine/internal/library"
	"github.com/robotscensus/robotscensus/engine/internal/misread"
	"github.com/robotscensus/robotscensus/engine/internal/parse"
	"github.com/robotscensus/robotscensus/engine/internal/pattern"
	"github.com/robotscensus/robotscensus/engine/internal/scan"
)

func init() {
	register(Check{
		Code:    "library_misreads",
		Class:   information,
		Summary: "A common crawler library reads a line otherwise than RFC 9309 does",
		Source:  "The libraries' own answers",
		file:    libraryMisreads,
	})
}

// libraryMisreads tells of each library's example in each direction, if its path is an ordinary one, once for a line and cause.
func libraryMisreads(f *File) {
	examples := slices.DeleteFunc(slices.Clone(f.Misreadings), func(e misread.Example) bool {
		return e.OddPath || e.Line > len(f.Lines) // too_large tells of the latter
	})
	for len(examples) > 0 {
		first := examples[0]
		var others []string
		examples = slices.DeleteFunc(examples, func(e misread.Example) bool {
			alike := e.Line == first.Line && e.Cause == first.Cause
			if title := library.All[e.Library].Title; alike && e.Library != first.Library && !slices.Contains(others, title) {
				others = append(others, title)
			}
			return alike
		})
		message := misreading(first)
		if len(others) > 0 {
			message += " The line is also misread by " + strings.Join(others, " and ") + "."
		}
		f.report(first.Line, message+f.readAlike(first))
	}
}

func misreading(e misread.Example) string {
	who, because := library.All[e.Library].Title, ", because "+library.Explanations[e.Cause]+"."
	if e.Agent != parse.Wildcard && e.Agent != "" {
		who += ", as " + quote(e.Agent) + ","
	}
	switch e.Kind {
	case misread.Fails:
		return who + " raises an error on this file" + because
	case misread.StaysOut:
		return who + " stays out of " + quote(e.Path) + ", which RFC 9309 opens" + because
	default:
		return who + " fetches " + quote(e.Path) + ", which RFC 9309 closes" + because
	}
}

// readAlike says how to write the line so that the libraries and RFC 9309 read it alike, if there is a way.
func (f *File) readAlike(e misread.Example) string {
	const alike = " All of them read it alike "
	line, rival := f.line(int32(e.Line)), lineName(int32(e.Rival))
	switch e.Cause {
	case library.BlankLine:
		return " Remove it: RFC 9309 and the other libraries pass over it."
	case library.CrawlDelay, library.OtherRecord:
		return alike + "if this line stands below the group's last User-agent line. To part the crawlers instead, put an empty Disallow below it."
	case library.RepeatedGroup:
		return alike + "if this crawler has one group of its own, with these rules and those below " + rival + "."
	case library.ByteOrderMark, library.Encoding:
		return alike + "if the file is saved as UTF-8 with no byte order mark."
	case library.FirstMatch:
		if f.line(int32(e.Rival)).Value == "" {
			return alike + "without " + rival + "."
		}
		return alike + "if this line stands above " + rival + "."
	case library.AgentName:
		if e.Rival == 0 && !strings.EqualFold(line.Value, e.Agent) && e.Agent != parse.Wildcard && hasPrefixFold(line.Value, e.Agent) {
			return alike + "as " + quote(keyUserAgent+": "+line.Value[:len(e.Agent)]) + "."
		}
	case library.NoWildcards, library.Parameter, library.Spelling:
		if value, exists := f.commonSpelling(line); exists {
			return alike + "as " + quote(line.Key+": "+value) + "."
		}
		return " No spelling of it is known that all of them read alike."
	default:
	}
	return ""
}

// commonSpelling tries a rule as crawlers send it, without its last stars.
func (f *File) commonSpelling(rule *scan.Line) (value string, exists bool) {
	prefix := strings.TrimRight(rule.Value, "*")
	if strings.ContainsAny(prefix, "*$") || prefix != "" && prefix[0] != '/' {
		return "", false
	}
	value = pattern.Normal.Path(prefix)
	// Without its stars the rule is shorter, and might lose to one that it beats now.
	overtakes := func(other parse.Rule) bool {
		return other.Allow != (rule.Kind == scan.Allow) && len(prefix) <= len(other.Value) && len(other.Value) <= len(rule.Value) &&
			(strings.HasPrefix(other.Value, prefix) || strings.Contains(other.Value, "*"))
	}
	return value, value != rule.Value && library.ReadAlike(value) && (prefix == rule.Value || !slices.ContainsFunc(f.Rules, overtakes))
}
