package parquetfile

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"sync"

	"github.com/apache/arrow-go/v18/arrow/memory"
	"github.com/apache/arrow-go/v18/parquet"
	"github.com/apache/arrow-go/v18/parquet/file"
	"github.com/apache/arrow-go/v18/parquet/metadata"
	"github.com/apache/arrow-go/v18/parquet/schema"

	"github.com/robotscensus/robotscensus/internal/store"
)

// A page has about so many bytes of plain values, and so many levels at most.
const pageBytes, pageLevels = 1 << 20, 1 << 17

type pageBuffers struct {
	page       []byte
	compressed bytes.Buffer
}

var sparePageBuffers = sync.Pool{New: func() any { return new(pageBuffers) }}

func (c *column) hasDictionary() bool {
	return !c.givenUp && c.Kind != store.Boolean && 2*c.entryCount() < len(c.values)
}

// valueLevel is the level of definition that has a value.
func (c *column) valueLevel() byte {
	if c.List {
		return anyElement
	}
	return present
}

// writePages writes the column as pages of version 1, each of whole rows.
func (c *column) writePages(w file.PageWriter) error {
	encoding, step := parquet.Encodings.Plain, min(pageLevels, len(c.definition)/(c.size/pageBytes+1)+1)
	if c.hasDictionary() {
		if _, err := w.WriteDictionaryPage(file.NewDictionaryPage(memory.NewBufferBytes(c.entries), int32(c.entryCount()), encoding)); err != nil {
			return err
		}
		encoding, step = parquet.Encodings.RLEDict, pageLevels
	}
	buffers := sparePageBuffers.Get().(*pageBuffers)
	defer sparePageBuffers.Put(buffers)
	for from, to, values := 0, 0, c.values; from < len(c.definition); from = to {
		page := buffers.page[:0]
		if to = min(from+step, len(c.definition)); c.List {
			for to < len(c.repetition) && c.repetition[to] != 0 {
				to++
			}
			page = appendLevels(page, c.repetition[from:to], 1)
		}
		count := bytes.Count(c.definition[from:to], []byte{c.valueLevel()})
		page = c.appendValues(appendLevels(page, c.definition[from:to], c.valueLevel()), values[:count])
		buffers.page, values = page, values[count:]
		compressed := memory.NewBufferBytes(w.Compress(&buffers.compressed, page))
		if _, err := w.WriteDataPage(file.NewDataPageV1(compressed, int32(to-from), encoding, parquet.Encodings.RLE, parquet.Encodings.RLE, int32(len(page)))); err != nil {
			return err
		}
	}
	return nil
}

func (c *column) appendValues(page []byte, values []uint32) []byte {
	switch {
	case c.hasDictionary():
		width := max(1, bits.Len(uint(c.entryCount()-1)))
		if width > 4 {
			width = (width + 7) &^ 7 // zstd finds repeated rows only if they start on whole bytes
		}
		return appendRuns(append(page, byte(width)), values, width)
	case c.Kind == store.Boolean:
		for i, number := range values {
			if i%8 == 0 {
				page = append(page, 0)
			}
			page[len(page)-1] |= c.entries[number] << (i % 8)
		}
	default:
		for _, number := range values {
			page = append(page, c.entry(number)...)
		}
	}
	return page
}

func appendLevels(page, levels []byte, greatest byte) []byte {
	start := len(page)
	page = appendRuns(append(page, 0, 0, 0, 0), levels, bits.Len8(greatest))
	binary.LittleEndian.PutUint32(page[start:], uint32(len(page)-start-lengthBytes))
	return page
}

// appendRuns writes Parquet's mixture of runs of one value and packed groups of eight.
func appendRuns[T byte | uint32](out []byte, values []T, width int) []byte {
	const shortestRun = 24
	written := 0
	for at := 0; at < len(values); {
		value, end := values[at], at+1
		for end < len(values) && values[end] == value {
			end++
		}
		if end-at < shortestRun {
			at += 8
			continue
		}
		out = binary.AppendUvarint(appendPacked(out, values[written:at], width), uint64(end-at)<<1)
		for shift := 0; shift < width; shift += 8 {
			out = append(out, byte(uint32(value)>>shift))
		}
		written, at = end, end
	}
	return appendPacked(out, values[written:], width)
}

func appendPacked[T byte | uint32](out []byte, values []T, width int) []byte {
	groups := (len(values) + 7) / 8
	if groups == 0 {
		return out
	}
	out = binary.AppendUvarint(out, uint64(groups)<<1|1)
	end := len(out) + groups*width
	var waiting uint64
	held := 0
	for _, value := range values {
		waiting |= uint64(value) << (held & 63)
		if held += width; held >= 32 {
			out, waiting, held = binary.LittleEndian.AppendUint32(out, uint32(waiting)), waiting>>32, held-32
		}
	}
	for ; len(out) < end; waiting >>= 8 {
		out = append(out, byte(waiting))
	}
	return out
}

// statistics lets a reader pass over a row group that cannot hold what it looks for.
func (c *column) statistics(described *schema.Column) metadata.EncodedStatistics {
	stats := metadata.EncodedStatistics{Signed: described.SortOrder() == schema.SortSIGNED}
	stats.SetNullCount(int64(len(c.definition) - len(c.values)))
	order, skipped := c.order(), 0
	if order == nil || len(c.values) == 0 {
		return stats
	}
	if described.PhysicalType() == parquet.Types.ByteArray {
		skipped = lengthBytes
	}
	least, greatest := c.entry(0)[skipped:], c.entry(0)[skipped:]
	for number := range uint32(c.entryCount()) {
		if value := c.entry(number)[skipped:]; order(value, least) < 0 {
			least = value
		} else if order(value, greatest) > 0 {
			greatest = value
		}
	}
	if max(len(least), len(greatest)) <= int(parquet.DefaultMaxStatsSize) {
		stats.SetMin(bytes.Clone(least)).SetMax(bytes.Clone(greatest))
	}
	return stats
}
