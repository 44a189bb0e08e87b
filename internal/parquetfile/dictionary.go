package parquetfile

import (
	"bytes"
	"hash/maphash"
)

// A dictionary numbers values in the order in which they first come. It does
// without a Go map, whose keys would be a second copy for the collector to trace.
type dictionary struct {
	entries []byte // in the plain encoding
	starts  []int  // of each entry, and of the next to come
	slots   []slot // a hash table, at most half full
	givenUp bool   // each value is then a new entry
}

// A slot has its entry's hash, so that neither a collision nor growing has to read the entry.
type slot struct {
	hash   uint32
	number uint32 // plus one, so 0 is an empty slot
}

var hashSeed = maphash.MakeSeed()

// emptied keeps the memory.
func (d *dictionary) emptied() dictionary {
	return dictionary{entries: d.entries[:0], starts: append(d.starts[:0], 0), slots: make([]slot, 64)}
}

func (d *dictionary) entryCount() int { return len(d.starts) - 1 }

func (d *dictionary) entry(number uint32) []byte {
	return d.entries[d.starts[number]:d.starts[number+1]]
}

// endEntry numbers the value that was just appended to entries, and takes it off again if it was known.
func (d *dictionary) endEntry() (number uint32, isNew bool) {
	number = uint32(d.entryCount())
	if !d.givenUp {
		value := d.entries[d.starts[number]:]
		hash := uint32(maphash.Bytes(hashSeed, value))
		found := d.find(hash, value)
		if found.number != 0 {
			d.entries = d.entries[:d.starts[number]]
			return found.number - 1, false
		}
		*found = slot{hash, number + 1}
	}
	if d.starts = append(d.starts, len(d.entries)); !d.givenUp && 2*d.entryCount() > len(d.slots) {
		old := d.slots
		d.slots = make([]slot, 4*len(old))
		for _, s := range old {
			if s.number != 0 {
				*d.find(s.hash, d.entry(s.number-1)) = s
			}
		}
	}
	return number, true
}

// find gives the slot of a value, or the empty one where it belongs.
func (d *dictionary) find(hash uint32, value []byte) *slot {
	for at := int(hash); ; at++ {
		if s := &d.slots[at&(len(d.slots)-1)]; s.number == 0 || s.hash == hash && bytes.Equal(d.entry(s.number-1), value) {
			return s
		}
	}
}
