package dataset

import (
	"runtime"
	"slices"
)

// A chunk is as many queries as a worker holds at once, with their verdicts. Few tasks need a second.
type chunk struct {
	records []byte
	places  []queryPlace   // in the order of the records
	sorted  []queryPlace   // in that of their bodies
	groups  [][]queryPlace // the part of sorted for each body
	shares  []share
	queries []query // of one body
	cells
}

type queryPlace struct{ index, offset, body int32 }

// A share is how many of a chunk's queries came from one bucket.
type share struct {
	from    *bucket
	queries int
}

// fill takes the next queries of some buckets, which have width bodies each. It gives the buckets that are left.
func (c *chunk) fill(buckets []bucket, width int32) ([]bucket, error) {
	const placeBytes = 24
	rowBytes := placeBytes + c.cellBytes()
	hasRoom := func() bool { return len(c.records)+len(c.places)*rowBytes < limits.chunkBytes }
	c.records, c.places, c.sorted, c.groups, c.shares = c.records[:0], c.places[:0], c.sorted[:0], c.groups[:0], c.shares[:0]
	for len(buckets) > 0 && hasRoom() {
		from, first := &buckets[0], len(c.places)
		for hasRoom() {
			if more, err := from.queries.next(); err != nil {
				return nil, err
			} else if !more {
				buckets = buckets[1:]
				break
			}
			c.add(from.queries.take(len(from.queries.unread)))
		}
		if taken := c.places[first:]; len(taken) > 0 {
			c.shares = append(c.shares, share{from, len(taken)})
			c.groupByBody(taken, width)
		}
	}
	c.reset(len(c.places))
	return buckets, nil
}

func (c *chunk) add(records []byte) {
	start := len(c.records)
	c.records = append(c.records, records...)
	for r := (fieldReader{c.records[start:]}); len(r.unread) > 0; {
		offset := len(c.records) - len(r.unread)
		c.places = append(c.places, queryPlace{int32(len(c.places)), int32(offset), readQuery(&r).body})
	}
}

// groupByBody takes the queries of one bucket. It is a counting sort, which keeps the order of each body's.
func (c *chunk) groupByBody(places []queryPlace, width int32) {
	groupOf := func(p queryPlace) int32 {
		if p.body < firstBody { // these are in every bucket
			return p.body
		}
		return firstBody + p.body%width
	}
	next := make([]int, firstBody+width) // at first, the size of each group
	for _, p := range places {
		next[groupOf(p)]++
	}
	start := len(c.sorted)
	c.sorted = append(c.sorted, places...) // for the room
	for group, size := range next {
		if size > 0 {
			c.groups = append(c.groups, c.sorted[start:start+size])
		}
		next[group], start = start, start+size
	}
	for _, p := range places {
		at := &next[groupOf(p)]
		c.sorted[*at] = p
		*at++
	}
}

// writeVerdicts gives each bucket those on its queries.
func (c *chunk) writeVerdicts() error {
	row := 0
	for _, share := range c.shares {
		for end := row + share.queries; row < end; row++ {
			if err := c.write(&share.from.verdicts, row); err != nil {
				return err
			}
		}
	}
	return nil
}

const cacheLine = 64

// queriesAt gives a list that holds until the next call.
func (c *chunk) queriesAt(places []queryPlace) []query {
	// The queries lie all over the chunk. In this tight loop the processor waits for many at once, not for each in turn.
	var touched byte
	for _, p := range places {
		touched += c.records[p.offset] + c.records[min(int(p.offset)+cacheLine, len(c.records)-1)]
	}
	runtime.KeepAlive(touched) // or the compiler would drop those reads
	c.queries = slices.Grow(c.queries[:0], len(places))[:len(places)]
	for i, p := range places {
		c.queries[i] = readQuery(&fieldReader{c.records[p.offset:]})
		c.queries[i].index = p.index
	}
	return c.queries
}
