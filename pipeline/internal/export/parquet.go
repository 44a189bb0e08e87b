// Package export writes rows of Postgres as files: Parquet, CSV, JSON and Markdown.
//
// arrow-go compresses and frames Parquet's pages, and writes its footer. The
// values are encoded here: its column writers hash every value, while most rows
// of a report repeat earlier ones, and can be copied as numbers.
package export

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"io"
	"runtime"

	"github.com/apache/arrow-go/v18/arrow/memory"
	"github.com/apache/arrow-go/v18/parquet"
	"github.com/apache/arrow-go/v18/parquet/compress"
	"github.com/apache/arrow-go/v18/parquet/file"
	"github.com/apache/arrow-go/v18/parquet/metadata"
	"github.com/apache/arrow-go/v18/parquet/schema"
	"golang.org/x/sync/errgroup"

	"github.com/robotscensus/robotscensus/pipeline/internal/store"
)

// Row groups end at counts of rows and of bytes, never by the clock or the
// number of cores, so that the same rows give the same file.
const rowGroupRows, rowGroupBytes = 1 << 19, 24 << 20

const magic, zstdLevel = "PAR1", 1

// ParquetWriter fills one row group while it compresses the one before.
// Until Close the file has no footer, so one that was cut short cannot pass for whole.
type ParquetWriter struct {
	out              *countedWriter
	footer           *metadata.FileMetaDataBuilder
	filling, earlier *rowGroup
	groups           int
}

type rowGroup struct {
	columns []column
	rows    int
	shared  map[block][]span // where each column has the rows of a block

	compressing errgroup.Group
	described   *metadata.RowGroupMetaDataBuilder
	chunks      []file.PageWriter // which hold the compressed pages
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

// NewParquetWriter starts a file. It leaves w open.
func NewParquetWriter(w io.Writer, columns []store.Column) (*ParquetWriter, error) {
	return newParquetWriter(w, table{fields: fieldsOf(columns)})
}

func newParquetWriter(w io.Writer, t table) (*ParquetWriter, error) {
	root, err := t.schema()
	if err != nil {
		return nil, err
	}
	descriptions, err := t.descriptions()
	if err != nil {
		return nil, err
	}
	p := &ParquetWriter{
		out:     &countedWriter{buffered: bufio.NewWriterSize(w, 1<<16)},
		footer:  metadata.NewFileMetadataBuilder(schema.NewSchema(root), parquet.NewWriterProperties(parquet.WithCompression(compress.Codecs.Zstd)), descriptions),
		filling: newRowGroup(t.fields), earlier: newRowGroup(t.fields),
	}
	_, err = io.WriteString(p.out, magic)
	return p, err
}

func newRowGroup(fields []field) *rowGroup {
	g := &rowGroup{columns: make([]column, len(fields)), shared: map[block][]span{}}
	for i, f := range fields {
		g.columns[i].reset(f)
	}
	return g
}

func (g *rowGroup) reset() {
	g.rows, g.shared, g.chunks = 0, map[block][]span{}, nil
	for i := range g.columns {
		g.columns[i].reset(g.columns[i].field)
	}
}

// Add copies a row in the format store.AsBinary.
func (p *ParquetWriter) Add(values [][]byte) error {
	if err := p.makeRoom(); err != nil {
		return err
	}
	p.filling.rows++
	return addRow(p.filling.columns, values)
}

func addRow(columns []column, values [][]byte) error {
	for i, value := range values {
		if err := columns[i].add(value); err != nil {
			return fmt.Errorf("column %q: %w", columns[i].Name, err)
		}
	}
	return nil
}

// addShared adds the rows of a block, each after the same leading values.
func (p *ParquetWriter) addShared(leading [][]byte, from *spool, b block) error {
	if err := p.makeRoom(); err != nil {
		return err
	}
	g := p.filling
	g.rows += b.rows
	for i, value := range leading {
		if err := g.columns[i].fill(value, b.rows); err != nil {
			return fmt.Errorf("column %q: %w", g.columns[i].Name, err)
		}
	}
	rest := g.columns[len(leading):]
	if spans, seen := g.shared[b]; seen {
		for i, s := range spans {
			rest[i].repeat(s)
		}
		return nil
	}
	var spans []span
	const fewestRemembered = 8 // the spans of fewer rows would take more memory than the rows
	if b.rows >= fewestRemembered {
		spans = make([]span, len(rest))
		g.shared[b] = spans
	}
	for i := range spans {
		spans[i].from = rest[i].end()
	}
	err := from.read(b, func(values [][]byte) error { return addRow(rest, values) })
	for i := range spans {
		spans[i].to = rest[i].end()
	}
	return err
}

func (p *ParquetWriter) makeRoom() error {
	size := 0
	for i := range p.filling.columns {
		size += p.filling.columns[i].size
	}
	if p.filling.rows < rowGroupRows && size < rowGroupBytes {
		return nil
	}
	return p.turn()
}

// turn writes the earlier group, and starts to compress the one that was being filled.
func (p *ParquetWriter) turn() error {
	if err := p.writeEarlier(); err != nil || p.filling.rows == 0 {
		return err
	}
	g := p.filling
	p.filling, p.earlier = p.earlier, g
	g.described = p.footer.AppendRowGroup()
	g.described.SetNumRows(g.rows)
	cores := make(chan struct{}, runtime.GOMAXPROCS(0))
	for i := range g.columns {
		c, described := &g.columns[i], g.described.NextColumnChunk()
		pages, err := file.NewPageWriter(p.out, compress.Codecs.Zstd, zstdLevel, described, int16(p.groups), int16(i), memory.DefaultAllocator, true, nil, nil)
		if err != nil {
			return err
		}
		g.chunks = append(g.chunks, pages)
		g.compressing.Go(func() error {
			cores <- struct{}{}
			defer func() { <-cores }()
			described.SetStats(c.statistics(described.Descr()))
			return c.writePages(pages)
		})
	}
	return nil
}

func (p *ParquetWriter) writeEarlier() error {
	g := p.earlier
	if err := g.compressing.Wait(); err != nil || g.rows == 0 {
		return err
	}
	for i, chunk := range g.chunks {
		if err := chunk.Close(g.columns[i].hasDictionary(), false); err != nil {
			return err
		}
	}
	err := g.described.Finish(0, int16(p.groups))
	p.groups++
	g.reset()
	return err
}

// Close ends the file.
func (p *ParquetWriter) Close() error {
	if err := p.turn(); err != nil {
		return err
	}
	if err := p.writeEarlier(); err != nil {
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
