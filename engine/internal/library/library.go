// Package library reads robots.txt as the libraries of real crawlers do. Each
// library is one file, written from what the named version is seen to answer.
package library

import (
	"github.com/robotscensus/robotscensus/engine/internal/pattern"
	"github.com/robotscensus/robotscensus/engine/internal/scan"
)

// All lists the libraries. A dialect's number follows from its place here, so add to the end.
var All = [...]*Library{&python311, &python314, &protego, &robotsParser}

// A Library is one version's way to read a file and decide a URL.
type Library struct {
	Name  string // of its dialect
	Title string // with its version
	// Precedence says which of the matching rules wins, unless it is the longest.
	Precedence Cause
	// LacksWildcards is set if * and $ are ordinary characters.
	LacksWildcards bool

	// read fills in a file's lines and names, or its failure.
	read func(*File, Source)
	// choose appends the names whose rules a crawler obeys, in the order of the file.
	choose func(f *File, chosen []*Name, caller string, budget *pattern.Budget) []*Name
	// patterns appends what a rule matches.
	patterns func(list []pattern.Pattern, value string, allow bool, rule int32) []pattern.Pattern
	// path respells a URL's path, query and fragment.
	path func(string) string
	// score orders the patterns that match a path. The highest wins, and the first of equals.
	score          func(p *pattern.Pattern, path string) int
	exemptsOwnFile bool // /robots.txt is always allowed
	// These only spare work, so a library may leave them out.
	keptInRules, keptInPaths Traits
}

// A Source is a body, and its lines if they are at hand and every library would find the same.
type Source struct {
	Body  []byte
	Lines []scan.Line // without a byte order mark
}

// File is a body as one library reads it. Nothing changes it once it is read.
type File struct {
	*Library
	Lines   []scan.Line // numbered as RFC 9309 does, so several may share a number
	Names   []Name
	Failure Failure

	pairs []uint64 // of each name's Text; see pairsIn
}

// A Failure is why a library raises an error on a file. Its Line is 0 if it raises none.
type Failure struct {
	Line  int
	Cause Cause
}

// Read reads a body.
func (l *Library) Read(source Source) *File {
	f := &File{Library: l}
	l.read(f, source)
	f.pairs = make([]uint64, len(f.Names))
	for i := range f.Names {
		f.pairs[i] = pairsIn(f.Names[i].Text)
	}
	return f
}

func byRank(p *pattern.Pattern, _ string) int { return int(p.Rank) }
