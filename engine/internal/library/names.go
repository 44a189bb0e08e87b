package library

import (
	"strings"

	"github.com/robotscensus/robotscensus/engine/internal/parse"
	"github.com/robotscensus/robotscensus/engine/internal/scan"
)

// A Name is what a library makes of a user-agent line.
type Name struct {
	Text    string     // what a caller's name is compared with
	Line    int32      // an index into File.Lines
	Lines   parse.Span // those among which its rules stand
	EndedBy Cause      // what ends them, if RFC 9309 would read on
	EndedAt int32      // the index of that line
	Bare    bool       // they hold no rule and no delay
	Ignored bool       // no caller reads it
}

// A role is what a line that is no rule does to the groups.
type role uint8

const (
	nothing     role = iota
	naming           // a user-agent line
	delay            // ends the run of names, and counts as content
	record           // ends the run of names
	closesGroup      // what follows belongs to nobody
	reopensRun       // later names join the group, though not for its rules so far
)

// group gathers the names, each with the value as it is written for its Text.
func (f *File) group(roleOf func(*scan.Line) role) {
	names := 0
	for i := range f.Lines {
		if f.Lines[i].Kind == scan.UserAgent {
			names++
		}
	}
	f.Names = make([]Name, 0, names)
	first, start, inRun, bare, split := 0, int32(0), false, true, Cause("")
	splitAt := 0
	end := func(at int) {
		for ; first < len(f.Names); first++ {
			n := &f.Names[first]
			n.Lines.End, n.EndedBy, n.EndedAt, n.Bare = int32(at), split, int32(splitAt), bare
		}
		inRun, bare, split = false, true, ""
	}
	for i := range f.Lines {
		line := &f.Lines[i]
		if line.IsRule() {
			inRun, bare, split = false, false, ""
			continue
		}
		switch role := roleOf(line); role {
		case naming:
			if !inRun {
				end(i)
				inRun, start = true, int32(i)
			}
			f.Names = append(f.Names, Name{Text: line.Value, Line: int32(i), Lines: parse.Span{Start: start}})
		case delay, record:
			if inRun && role == delay {
				split, splitAt = CrawlDelay, i
			} else if inRun {
				split, splitAt = OtherRecord, i
			}
			inRun, bare = false, bare && role == record
		case closesGroup:
			split, splitAt = BlankLine, i
			end(i)
		case reopensRun:
			inRun, start = true, int32(i)
		case nothing:
		}
	}
	end(len(f.Lines))
}

// groups yields the names of each group in turn.
func (f *File) groups(yield func([]Name) bool) {
	for rest := f.Names; len(rest) > 0; {
		n := 1
		for n < len(rest) && rest[n].Lines == rest[0].Lines {
			n++
		}
		if !yield(rest[:n]) {
			return
		}
		rest = rest[n:]
	}
}

// pairsIn hashes each two neighbouring bytes to one bit. A file may have a
// thousand names to set against each other, and these rule out nearly all at once.
func pairsIn(s string) (pairs uint64) {
	for i := 1; i < len(s); i++ {
		pairs |= 1 << ((uint32(s[i-1])<<8 | uint32(s[i])) * 0x9E3779B1 >> 26)
	}
	return pairs
}

// named appends the names with this text.
func (f *File) named(chosen []*Name, text string) []*Name {
	wanted := pairsIn(text)
	for i, pairs := range f.pairs {
		if pairs == wanted && f.Names[i].Text == text && !f.Names[i].Ignored {
			chosen = append(chosen, &f.Names[i])
		}
	}
	return chosen
}

// namedWithin appends the names, other than the wildcard, that occur in a text.
func (f *File) namedWithin(chosen []*Name, text string) []*Name {
	lacking := ^pairsIn(text)
	for i, pairs := range f.pairs {
		if pairs&lacking != 0 {
			continue
		}
		if n := &f.Names[i]; !n.Ignored && n.Text != parse.Wildcard && strings.Contains(text, n.Text) {
			chosen = append(chosen, n)
		}
	}
	return chosen
}

func beforeSlash(name string) string {
	name, _, _ = strings.Cut(name, "/")
	return name
}
