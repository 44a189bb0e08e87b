package finding

import (
	"slices"
	"strconv"
	"strings"

	"github.com/robotscensus/robotscensus/engine/internal/scan"
)

// A Fix changes one line, or adds lines beside it. The zero value is no fix.
type Fix struct {
	Line    int
	Purpose Purpose

	action action
	lines  []string
}

// A Purpose says why a fix is offered.
type Purpose uint8

// The purposes.
const (
	Suggests Purpose = iota // a guess at what the owner wants
	Mends                   // writes a slip as it was plainly meant
	Tidies                  // is to change no verdict
)

type action uint8

const (
	none action = iota
	remove
	rewrite
	addAbove
	addBelow
)

func rewriting(purpose Purpose, line int, lines ...string) Fix {
	if len(lines) == 0 {
		return Fix{}
	}
	return Fix{line, purpose, rewrite, lines}
}

func addingBelow(line int, lines ...string) Fix { return Fix{line, Suggests, addBelow, lines} }

// Exists reports whether there is anything to do.
func (f Fix) Exists() bool { return f.action != none }

// Replacement gives the lines that take the place of the fix's line.
func (f Fix) Replacement(line *scan.Line) []string {
	switch f.action {
	case remove:
		if line.Flags&scan.Commented == 0 {
			return []string{}
		}
		return []string{"#" + line.Comment()}
	case addAbove:
		return append(slices.Clone(f.lines), line.Raw)
	case addBelow:
		return append([]string{line.Raw}, f.lines...)
	}
	return f.lines
}

// Instruction says in words what the fix does.
func (f Fix) Instruction() string {
	var text string
	switch f.action {
	case remove:
		return "Remove it."
	case rewrite:
		text = "Write " + f.quoteLines() + "."
	case addAbove:
		text = "Add " + f.quoteLines() + " above " + lineName(f.Line) + "."
	case addBelow:
		text = "Add " + f.quoteLines() + " below " + lineName(f.Line) + "."
	}
	if f.Purpose != Tidies && f.action == rewrite && slices.ContainsFunc(f.lines, closesSite) {
		text += " That closes the whole site to its group."
	}
	return text
}

// quoteLines never cuts a line short, since the reader may copy it.
func (f Fix) quoteLines() string {
	const most = 250
	var quoted []string
	size := 0
	for _, line := range f.lines {
		if content, _, _ := strings.Cut(line, "#"); strings.TrimSpace(content) != "" {
			line = content
		}
		quoted = append(quoted, strconv.Quote(strings.TrimSpace(line[:min(len(line), most)])))
		if size += len(quoted[len(quoted)-1]) + len(", then "); size > most {
			if len(f.lines) == 1 {
				return "the corrected line"
			}
			return strconv.Itoa(len(f.lines)) + " lines (the first is " + quote(f.lines[0]) + ")"
		}
	}
	return strings.Join(quoted, ", then ")
}

func closesSite(text string) bool {
	line := readLine(text)
	return line.Kind == scan.Disallow && matchesAll(line.Value)
}

// matchesAll recognises /, /* and *.
func matchesAll(value string) bool {
	return value != "" && len(strings.Trim(value, "*")) <= 1 && strings.Trim(value, "/*") == ""
}

func readLine(text string) *scan.Line {
	s := scan.New(text, scan.Strict)
	s.Next()
	return &s.Line
}

// withValue gives a line with another value, and all around it unchanged.
func withValue(line *scan.Line, value string) string {
	key, rest, _ := strings.Cut(line.Raw, ":")
	return key + ":" + strings.Replace(rest, line.Value, value, 1)
}
