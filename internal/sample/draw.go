package sample

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"iter"
	"slices"
	"strings"

	"github.com/robotscensus/robotscensus/seeds"
)

// List is a list that has been read to its end, and perhaps drawn from.
type List struct {
	Design *Design // nil if the list is kept whole, without a plan

	rows   *spool
	strata strata
	drawn  []uint64 // sorted hashes
}

// An entry is all that is held in memory of one row.
type entry struct {
	hash    uint64
	stratum int
}

// Read reads a list once, into a temporary file, and draws from it unless the plan is nil. The caller closes the List.
func Read(list iter.Seq2[seeds.Seed, error], plan *Plan) (_ *List, err error) {
	l := &List{}
	if plan != nil {
		if err := plan.Validate(); err != nil {
			return nil, err
		}
		l.Design = &Design{Plan: *plan}
		l.Design.Seed = cmp.Or(plan.Seed, defaultSeed)
	}
	if l.rows, err = newSpool(); err != nil {
		return nil, err
	}
	entries, err := l.load(list)
	if err == nil && plan != nil {
		err = l.draw(entries)
	}
	if err != nil {
		l.Close()
		return nil, err
	}
	return l, nil
}

// Close deletes the temporary file.
func (l *List) Close() { l.rows.close() }

func (l *List) load(list iter.Seq2[seeds.Seed, error]) (entries []entry, _ error) {
	for row, err := range list {
		if err == nil {
			err = l.rows.add(row)
		}
		if err != nil {
			return nil, err
		}
		if l.Design == nil {
			continue
		}
		if !l.Design.PerStratum {
			row.Stratum = ""
		}
		stratum, err := l.strata.add(row.Stratum)
		if err != nil {
			return nil, err
		}
		entries = append(entries, entry{l.Design.hash(row.Origin), stratum})
	}
	return entries, nil
}

// hash is the first 8 bytes of the SHA-256 of the seed, a line feed and the origin.
// Changing it would change every sample that users repeat.
func (p Plan) hash(origin seeds.Origin) uint64 {
	sum := sha256.Sum256([]byte(p.Seed + "\n" + origin.String()))
	return binary.BigEndian.Uint64(sum[:])
}

func (l *List) draw(entries []entry) error {
	if l.Design.PerStratum && !l.strata.anyNamed() {
		return errors.New("--per-stratum needs strata, and the list has none: name their column with --stratum-column")
	}
	slices.SortFunc(entries, func(a, b entry) int { return cmp.Or(cmp.Compare(a.hash, b.hash), cmp.Compare(a.stratum, b.stratum)) })
	entries = slices.Compact(entries)
	places, names := l.strata.smallestFirst(entries)
	parts := make([]Stratum, len(names))
	for len(entries) > 0 {
		hash, place := entries[0].hash, len(parts)
		for ; len(entries) > 0 && entries[0].hash == hash; entries = entries[1:] {
			place = min(place, places[entries[0].stratum])
		}
		part := &parts[place]
		part.Name = names[place]
		if part.Listed++; part.Drawn < l.Design.Size {
			part.Drawn++
			l.drawn = append(l.drawn, hash)
		}
	}
	l.Design.Strata = slices.DeleteFunc(parts, func(part Stratum) bool { return part.Listed == 0 })
	return nil
}

// Rows yields every row of the drawn origins, in the order of the list.
func (l *List) Rows() iter.Seq2[seeds.Seed, error] {
	return func(yield func(seeds.Seed, error) bool) {
		for row, err := range l.rows.read() {
			if err == nil && l.Design != nil {
				if !l.isDrawn(row.Origin) {
					continue
				}
				row.Stratum = l.strata.respell(row.Stratum)
			}
			if !yield(row, err) {
				return
			}
		}
	}
}

func (l *List) isDrawn(origin seeds.Origin) bool {
	_, drawn := slices.BinarySearch(l.drawn, l.Design.hash(origin))
	return drawn
}

// Undrawn yields the origins that were not drawn, but that one row of labels could match together
// with a drawn one. Such a row names at least the last two labels of both hosts. An origin may come twice.
func (l *List) Undrawn() iter.Seq2[seeds.Origin, error] {
	return func(yield func(seeds.Origin, error) bool) {
		if !l.Design.Partial() {
			return
		}
		drawnUnder := map[string]bool{}
		for row, err := range l.Rows() {
			if err != nil {
				yield(seeds.Origin{}, err)
				return
			}
			drawnUnder[lastTwoLabels(row.Origin.Host)] = true
		}
		for row, err := range l.rows.read() {
			if (err != nil || drawnUnder[lastTwoLabels(row.Origin.Host)] && !l.isDrawn(row.Origin)) && !yield(row.Origin, err) {
				return
			}
		}
	}
}

// lastTwoLabels gives co.uk for www.example.co.uk.
func lastTwoLabels(host string) string {
	lastDot := max(strings.LastIndexByte(host, '.'), 0)
	return host[strings.LastIndexByte(host[:lastDot], '.')+1:]
}
