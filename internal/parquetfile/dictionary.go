package parquetfile

import (
	"bytes"
	"hash/maphash"
)

// A dictionary numbers values in the order in which they first come. It does
// without a Go map, whose keys would be a second copy for the collector to trace.
type dictionary struct {
	entries []byte   // in the plain encoding
	starts  []int    // of each entry, and of the next to come
	slots   []uint32 // a hash table of entries' numbers plus one, at most half full
	givenUp bool     // each value is then a new entry
}

var hashSeed = maphash.MakeSeed()

// emptied keeps the memory.
func (d *dictionary) emptied() dictionary {
	return dictionary{entries: d.entries[:0], starts: append(d.starts[:0], 0), slots: make([]uint32, 64)}
}

func (d *dictionary) entryCount() int { return len(d.starts) - 1 }

func (d *dictionary) entry(number uint32) []byte {
	return d.entries[d.starts[number]:d.starts[number+1]]
}

// endEntry numbers the value that was just appended to entries, and takes it off again if it was known.
func (d *dictionary) endEntry() (number uint32, isNew bool) {
	number = uint32(d.entryCount())
	if !d.givenUp {
		start := d.starts[number]
		slot := d.slot(d.entries[start:])
		if *slot != 0 {
			d.entries = d.entries[:start]
			return *slot - 1, false
		}
		*slot = number + 1
	}
	if d.starts = append(d.starts, len(d.entries)); !d.givenUp && 2*d.entryCount() > len(d.slots) {
		d.slots = make([]uint32, 4*len(d.slots))
		for known := range number + 1 {
			*d.slot(d.entry(known)) = known + 1
		}
	}
	return number, true
}

// slot finds the place of a value, which is 0 if it has no entry.
func (d *dictionary) slot(value []byte) *uint32 {
	for at := maphash.Bytes(hashSeed, value); ; at++ {
		if slot := &d.slots[at&uint64(len(d.slots)-1)]; *slot == 0 || bytes.Equal(d.entry(*slot-1), value) {
			return slot
		}
	}
}
