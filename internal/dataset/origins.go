package dataset

import (
	"context"
	"hash/maphash"
	"math/bits"
	"runtime"
	"strings"

	"github.com/robotscensus/robotscensus/internal/capture"
	"github.com/robotscensus/robotscensus/internal/document"
	"github.com/robotscensus/robotscensus/internal/store"
)

// none stands for no origin of the crawl.
const none = -1

// An origin without a file has one of these for its body.
const (
	noFile = iota
	noAnswer
	firstBody
)

// origins is what each origin of a crawl answered. A million take 70 MB, and
// hold no pointer for the collector to follow; a map would take twice that.
type origins struct {
	names   string  // one after another
	ends    []int   // of each name
	bodyOf  []int32 // an index into bodies
	bodies  []store.BodyKey
	unheard []bool // no answer came at all

	seed  maphash.Seed
	slots []slot // a hash table with linear probing
}

type slot struct {
	origin int32  // plus 1
	tag    uint32 // of its hash, which spares looking at the names of others
}

func loadOrigins(ctx context.Context, snapshot *store.Snapshot, crawl store.Crawl) (*origins, error) {
	o := &origins{bodies: make([]store.BodyKey, firstBody), seed: maphash.MakeSeed()}
	var names strings.Builder
	numbers := map[store.BodyKey]int32{}
	err := snapshot.Answers(ctx, crawl, func(name []byte, outcome capture.Outcome, key store.BodyKey) {
		body := int32(noAnswer)
		switch outcome {
		case capture.OutcomeMissing:
			body = noFile
		case capture.OutcomeFile:
			var known bool
			if body, known = numbers[key]; !known {
				body, numbers[key], o.bodies = int32(len(o.bodies)), int32(len(o.bodies)), append(o.bodies, key)
			}
		default:
		}
		names.Write(name)
		o.ends, o.bodyOf = append(o.ends, names.Len()), append(o.bodyOf, body)
		o.unheard = append(o.unheard, document.IsUnheard(outcome))
	})
	o.names, o.slots = names.String(), make([]slot, 2<<bits.Len(uint(len(o.ends))))
	for i := range int32(len(o.ends)) {
		hash := maphash.String(o.seed, o.name(i))
		at := hash
		for o.slotAt(at).origin != 0 {
			at++
		}
		*o.slotAt(at) = slot{i + 1, tagOf(hash)}
	}
	return o, err
}

func (o *origins) name(i int32) string {
	if i == 0 {
		return o.names[:o.ends[0]]
	}
	return o.names[o.ends[i-1]:o.ends[i]]
}

func (o *origins) slotAt(at uint64) *slot { return &o.slots[at&uint64(len(o.slots)-1)] }

func tagOf(hash uint64) uint32 { return uint32(hash >> 32) }

// find gives the origin that is spelled just so, or none.
func (o *origins) find(name string) int32 {
	hash := maphash.String(o.seed, name)
	for at := hash; ; at++ {
		if s := o.slotAt(at); s.origin == 0 || s.tag == tagOf(hash) && o.name(s.origin-1) == name {
			return s.origin - 1
		}
	}
}

// findAtOnce is the most rows that findAll takes.
const findAtOnce = 128

// findAll is find for the rows that are yet to be located, and brings their elements of bodyOf into the cache.
// In a large crawl a look-up waits for memory three times. In these tight loops the waits of many overlap.
func (o *origins) findAll(rows []row) (found [findAtOnce]int32) {
	var hashes [findAtOnce]uint64
	var names [findAtOnce]string
	for i := range rows {
		hashes[i] = maphash.String(o.seed, rows[i].head())
	}
	for i := range rows {
		found[i] = o.slotAt(hashes[i]).origin - 1
	}
	for i := range rows {
		for at := hashes[i]; found[i] != none && o.slotAt(at).tag != tagOf(hashes[i]); {
			at++
			found[i] = o.slotAt(at).origin - 1
		}
	}
	var touched int32
	for i, at := range found[:len(rows)] {
		if at != none {
			names[i], touched = o.name(at), touched+o.bodyOf[at]
		}
	}
	for _, name := range names[:len(rows)] {
		if name != "" {
			touched += int32(name[0] + name[len(name)-1])
		}
	}
	runtime.KeepAlive(touched) // or the compiler would drop those reads
	for i := range rows {
		if found[i] != none && names[i] != rows[i].head() { // another origin has the same tag
			found[i] = o.find(rows[i].head())
		}
	}
	return found
}
