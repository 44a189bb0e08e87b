package terms

import (
	"bytes"
	"slices"
	"strings"
	"sync"
	"unsafe"

	"github.com/robotscensus/robotscensus/engine/internal/parse"
	"github.com/robotscensus/robotscensus/engine/internal/scan"
)

// File is the terms of one body. It holds nothing of the origin, so all origins
// with that body can share it. It is safe for concurrent use, and nil has no terms.
type File struct {
	Lines  []Line
	Groups []Group
	Notice *Statement // the first, if there is one

	order      order
	tokens     []string         // in the order of their first lines
	groupsOf   map[string][]int // by token
	directives []*directive
	tables     sync.Map // []*Table by token
}

// Line is a line that states terms.
type Line struct {
	Signal  Signal
	Number  int
	Text    string
	Pattern string
	Value   string // without the pattern
	Says    Preferences
	Group   int // an index into Groups, or -1 before the first
}

// Group is a run of User-agent lines. A line of terms ends it, as a rule does.
type Group struct {
	Tokens   []string
	LastLine int // of the run
}

// A directive is the lines of one signal, by their place.
type directive struct {
	signal   Signal
	byGroup  map[int][]*Line
	wildcard []*Line
	trailing []*Line // after a blank line that follows the last group's rules
}

// Read reads a robots.txt. It gives nil, at little cost, for one without terms.
func Read(body []byte) *File {
	if !scan.IsUTF16(body) {
		body := bytes.TrimPrefix(body, []byte(scan.BOM))
		if !mayHaveTerms(unsafe.String(unsafe.SliceData(body), min(len(body), scan.Limit))) { // it keeps no part of the text
			return nil
		}
	}
	if f := ReadGroups(body); f.Notice != nil || len(f.Lines) > 0 {
		return f
	}
	return nil
}

// ReadGroups is Read, but also gives the groups of a file without terms.
func ReadGroups(body []byte) *File {
	text := scan.Decode(body, scan.Strict).Content
	f := &File{Notice: findNotice(text)}
	f.gather(text, termsOf)
	return f
}

// ReadLines is Read for a text that is decoded already. It leaves out the notice, which takes longer to find.
func ReadLines(text string) *File {
	f := &File{}
	f.gather(text, termsOf)
	return f
}

func mayHaveTerms(text string) bool {
	for s := scan.New(text, scan.Strict); s.NextPastDisallows(); {
		if signalOf(&s.Line) != "" || s.Flags&scan.Commented != 0 && hasCue(s.Comment()) {
			return true
		}
	}
	return false
}

func signalOf(line *scan.Line) Signal {
	switch {
	case line.Kind != scan.Other:
		return ""
	case line.HasKey("content-signal"), line.HasKey("content-signals"):
		return ContentSignal
	case line.HasKey("content-usage"):
		return ContentUsage
	case line.HasKey("license"):
		return RSL
	}
	return ""
}

func termsOf(written *scan.Line) Line {
	line := Line{Signal: signalOf(written), Value: written.Value}
	if line.Signal == "" || line.Signal == RSL {
		return line
	}
	if strings.HasPrefix(line.Value, "/") {
		end := strings.IndexAny(line.Value+" ", " \t")
		line.Pattern, line.Value = line.Value[:end], strings.TrimLeft(line.Value[end:], " \t")
	}
	line.Says = ReadValue(line.Signal, line.Value)
	return line
}

// ReadRules reads a file that is written as a robots.txt, but whose Disallow
// reserves a use and whose Allow permits it.
func ReadRules(body []byte, signal Signal, use Use) *File {
	f := &File{order: longestThenPermitted}
	f.gather(scan.Decode(body, scan.Strict).Content, func(written *scan.Line) (line Line) {
		if !written.IsRule() || len(f.Groups) == 0 || strings.IndexAny(written.Value, "/*") != 0 {
			return line
		}
		line.Signal, line.Pattern, line.Says[use].Verdict = signal, written.Value, Reserved
		if written.Kind == scan.Allow {
			line.Says[use].Verdict = Permitted
		}
		return line
	})
	return f
}

// gather sorts into groups the lines to which read gives a signal.
func (f *File) gather(text string, read func(*scan.Line) Line) {
	f.groupsOf = map[string][]int{}
	inRun, gap := false, 0 // gap is the first blank line since the last rule
	for s := scan.New(text, scan.Strict); s.Next(); {
		if line := read(&s.Line); line.Signal != "" {
			line.Number, line.Text, line.Group = s.Number, scan.Trim(s.Raw), len(f.Groups)-1
			f.Lines, inRun = append(f.Lines, line), false
		}
		switch {
		case s.Kind == scan.UserAgent:
			f.addAgent(&s.Line, !inRun)
			inRun, gap = true, 0
		case s.IsRule():
			inRun, gap = false, 0
		case s.Kind == scan.Blank && s.Flags&scan.Commented == 0 && !inRun && gap == 0:
			gap = s.Number
		}
	}
	for i := range f.Lines {
		f.place(&f.Lines[i], gap)
	}
}

func (f *File) addAgent(line *scan.Line, startsGroup bool) {
	if startsGroup {
		f.Groups = append(f.Groups, Group{})
	}
	last, token := len(f.Groups)-1, parse.RFC9309.Token(line.Value)
	f.Groups[last].LastLine = line.Number
	groups := f.groupsOf[token]
	if token == "" || len(groups) > 0 && groups[len(groups)-1] == last {
		return
	}
	if groups == nil {
		f.tokens = append(f.tokens, token)
	}
	f.Groups[last].Tokens, f.groupsOf[token] = append(f.Groups[last].Tokens, token), append(groups, last)
}

func (f *File) place(line *Line, gap int) {
	at := slices.IndexFunc(f.directives, func(d *directive) bool { return d.signal == line.Signal })
	if at < 0 {
		at, f.directives = len(f.directives), append(f.directives, &directive{signal: line.Signal, byGroup: map[int][]*Line{}})
	}
	d := f.directives[at]
	d.byGroup[line.Group] = append(d.byGroup[line.Group], line)
	switch _, forWildcard := slices.BinarySearch(f.groupsOf[parse.Wildcard], line.Group); {
	case f.order == longestThenPermitted: // nobody expects a named crawler to obey the rules of another group
	case forWildcard:
		d.wildcard = append(d.wildcard, line)
	case line.Group >= 0 && gap > 0 && line.Number > gap:
		d.trailing = append(d.trailing, line)
	}
}
