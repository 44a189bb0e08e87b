// Package measure declares and counts the figures that are facts of one body.
// Each file holds one family of measures and the function that counts them.
package measure

import (
	"cmp"
	"slices"
	"sync"

	"github.com/robotscensus/robotscensus/engine/internal/misread"
	"github.com/robotscensus/robotscensus/engine/internal/parse"
	"github.com/robotscensus/robotscensus/engine/internal/reach"
)

// Measure describes a figure.
type Measure struct {
	ID    string
	Label string
	Unit  string
	Of    string // the ID of the denominator
}

// The units.
const (
	files  = "files"
	rules  = "rules"
	octets = "octets"
)

// parsed is the ID of the number of files, which only a crawl can count.
const parsed = "parsed"

// Subject is what is known of a body.
type Subject struct {
	File        *parse.File
	Proofs      []reach.Proof
	Disagreeing []string // the names of the dialects that were seen to give another verdict
	Misreadings misread.Result
}

// Count is a body's share of a measure.
type Count struct {
	Measure string
	N       int
}

type family struct {
	order    int // its place in a report
	measures []Measure
	count    func(*Subject, tally)
}

var families []family

func declare(f family) { families = append(families, f) }

// declared gives every measure in order, and the place of each ID.
var declared = sync.OnceValues(func() (all []Measure, places map[string]int) {
	places = map[string]int{}
	for _, f := range slices.SortedStableFunc(slices.Values(families), func(a, b family) int { return cmp.Compare(a.order, b.order) }) {
		for _, m := range f.measures {
			places[m.ID] = len(all)
			all = append(all, m)
		}
	}
	return all, places
})

// All lists the measures in the order of a report.
func All() []Measure {
	all, _ := declared()
	return slices.Clone(all)
}

// Counts gives the measures of a body that are not zero, in the order of All.
func Counts(s *Subject) []Count {
	all, _ := declared()
	t := make(tally, len(all))
	for _, f := range families {
		f.count(s, t)
	}
	counts := make([]Count, 0, 16)
	for i, n := range t {
		if n != 0 {
			counts = append(counts, Count{all[i].ID, n})
		}
	}
	return counts
}

// tally holds a number for each measure.
type tally []int

func (t tally) add(id string, n int) {
	if n == 0 {
		return
	}
	_, places := declared()
	place, ok := places[id]
	if !ok {
		panic("measure " + id + " is counted but not declared")
	}
	t[place] += n
}

// file counts the file itself, if something holds of it.
func (t tally) file(id string, holds bool) {
	if holds {
		t.add(id, 1)
	}
}
