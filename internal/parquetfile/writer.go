// Package parquetfile writes rows in the binary format of Postgres as a Parquet file.
//
// arrow-go compresses and frames Parquet's pages, and writes its footer. The
// values are encoded here: its column writers hash every value, while most rows
// of a report repeat earlier ones, and can be copied as numbers.
// docs/architecture.md says what that saves.
package parquetfile

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"io"
	"runtime"
	"slices"

	"github.com/apache/arrow-go/v18/arrow/memory"
	"github.com/apache/arrow-go/v18/parquet"
	"github.com/apache/arrow-go/v18/parquet/compress"
	"github.com/apache/arrow-go/v18/parquet/file"
	"github.com/apache/arrow-go/v18/parquet/metadata"
	"github.com/apache/arrow-go/v18/parquet/schema"
	"golang.org/x/sync/errgroup"
)

// Row groups end at counts of rows and of bytes, never by the clock or the
// number of cores, so that the same rows give the same file.
const rowGroupRows, rowGroupBytes = 1 << 19, 16 << 20

// maxColumnsAtOnce bounds the memory: each has a compressor of 8 MB.
const maxColumnsAtOnce = 3

const magic, zstdLevel = "PAR1", 1

// Writer holds one row group at a time. Until Close the file has no
// footer, so one that was cut short cannot pass for whole.
type Writer struct {
	out    *countedWriter
	footer *metadata.FileMetaDataBuilder
	groups int // written so far

	columns    []column
	rows       int
	shared     map[int64]sharedBlock // by id
	spareSpans []span
}

type countedWriter struct {
	buffered *bufio.Writer
	written  int64
}

func (w *countedWriter) Write(b []byte) (int, error) {
	w.written += int64(len(b))
	return w.buffered.Write(b)
}

func (w *countedWriter) Tell() int64 { return w.written }

// NewWriter starts a file. It leaves w open.
func NewWriter(w io.Writer, t Table) (*Writer, error) {
	root, err := t.schema()
	if err != nil {
		return nil, err
	}
	descriptions, err := t.descriptions()
	if err != nil {
		return nil, err
	}
	p := &Writer{
		out:     &countedWriter{buffered: bufio.NewWriterSize(w, 1<<16)},
		footer:  metadata.NewFileMetadataBuilder(schema.NewSchema(root), parquet.NewWriterProperties(parquet.WithCompression(compress.Codecs.Zstd)), descriptions),
		columns: make([]column, len(t.Fields)), shared: map[int64]sharedBlock{},
	}
	for i, f := range t.Fields {
		p.columns[i].reset(f)
	}
	_, err = io.WriteString(p.out, magic)
	return p, err
}

// Add copies a row in the format store.AsBinary.
func (p *Writer) Add(values [][]byte) error {
	if err := p.makeRoom(); err != nil {
		return err
	}
	rows, err := addRow(p.columns, values)
	p.rows += rows
	return err
}

// addRow gives the number of rows that it made, which is 1 unless the first column is Unnested.
func addRow(columns []column, values [][]byte) (rows int, err error) {
	if rows = 1; len(columns) > 0 && columns[0].Unnested {
		rows = elementCount(values[0])
	}
	for i, value := range values {
		if c := &columns[i]; c.Unnested && value != nil {
			err = c.addElements(value)
		} else {
			err = c.fill(value, rows)
		}
		if err != nil {
			return 0, fmt.Errorf("column %q: %w", columns[i].Name, err)
		}
	}
	return rows, nil
}

// A sharedBlock is where each column of the row group has the rows of a block.
type sharedBlock struct {
	rows  int
	spans []span
}

// AddBlock adds the rows of a block, each after the same leading values, and gives their number.
// Blocks of one id have the same rows, so read may not be called for one that recurs.
func (p *Writer) AddBlock(leading [][]byte, id int64, read func(row func(values [][]byte) error) error) (rows int, err error) {
	if err := p.makeRoom(); err != nil {
		return 0, err
	}
	rest := p.columns[len(leading):]
	block, seen := p.shared[id]
	if seen {
		for i, s := range block.spans {
			rest[i].repeat(s)
		}
	} else if block, err = p.readBlock(rest, id, read); err != nil {
		return 0, err
	}
	for i, value := range leading {
		if err := p.columns[i].fill(value, block.rows); err != nil {
			return 0, fmt.Errorf("column %q: %w", p.columns[i].Name, err)
		}
	}
	p.rows += block.rows
	return block.rows, nil
}

func (p *Writer) readBlock(columns []column, id int64, read func(row func(values [][]byte) error) error) (block sharedBlock, _ error) {
	block.spans = slices.Grow(p.spareSpans[:0], len(columns))
	for i := range columns {
		block.spans = append(block.spans, span{from: columns[i].end()})
	}
	p.spareSpans = block.spans
	err := read(func(values [][]byte) error {
		rows, err := addRow(columns, values)
		block.rows += rows
		return err
	})
	const fewestRemembered = 3 // fewer rows are not worth the memory of their spans
	if block.rows >= fewestRemembered {
		for i := range columns {
			block.spans[i].to = columns[i].end()
		}
		p.shared[id], p.spareSpans = block, nil
	}
	return block, err
}

func (p *Writer) makeRoom() error {
	size := 0
	for i := range p.columns {
		size += p.columns[i].size
	}
	if p.rows < rowGroupRows && size < rowGroupBytes {
		return nil
	}
	return p.writeGroup()
}

// writeGroup compresses the columns side by side, writes them in order, and empties them.
func (p *Writer) writeGroup() error {
	if p.rows == 0 {
		return nil
	}
	group, chunks := p.footer.AppendRowGroup(), make([]file.PageWriter, len(p.columns))
	group.SetNumRows(p.rows)
	var compressing errgroup.Group
	compressing.SetLimit(min(runtime.GOMAXPROCS(0), maxColumnsAtOnce))
	for i := range p.columns {
		c, described := &p.columns[i], group.NextColumnChunk()
		compressing.Go(func() (err error) {
			const buffered = true // until it is closed
			chunks[i], err = file.NewPageWriter(p.out, compress.Codecs.Zstd, zstdLevel, described, int16(p.groups), int16(i), memory.DefaultAllocator, buffered, nil, nil)
			if err != nil {
				return err
			}
			described.SetStats(c.statistics(described.Descr()))
			return c.writePages(chunks[i])
		})
	}
	if err := compressing.Wait(); err != nil {
		return err
	}
	for i, chunk := range chunks {
		if err := chunk.Close(p.columns[i].hasDictionary(), false); err != nil {
			return err
		}
		p.columns[i].reset(p.columns[i].Field)
	}
	clear(p.shared)
	p.rows, p.groups = 0, p.groups+1
	return group.Finish(0, int16(p.groups-1))
}

// Close ends the file.
func (p *Writer) Close() error {
	if err := p.writeGroup(); err != nil {
		return err
	}
	footer, err := p.footer.Finish()
	if err != nil {
		return err
	}
	length, err := footer.WriteTo(p.out, nil)
	if err != nil {
		return err
	}
	if _, err := p.out.Write(append(binary.LittleEndian.AppendUint32(nil, uint32(length)), magic...)); err != nil {
		return err
	}
	return p.out.buffered.Flush()
}
