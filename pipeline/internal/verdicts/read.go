package verdicts

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"strings"

	"github.com/robotscensus/robotscensus/internal/input"
	"github.com/robotscensus/robotscensus/internal/origin"
	"github.com/robotscensus/robotscensus/pipeline/internal/weight"
)

// A table that is mistaken has a cell that is no URL on every line.
const maxNamed = 10

// Reader gives an audit the rows of tables.
type Reader struct {
	Audit   *Audit
	Options input.Options
	Weight  string  // the column of weights, or ""
	Keeper  *Keeper // nil unless rows are kept

	Unweighed int64 // the rows whose weight is empty
	named     int
}

// Read reads the tables at path.
func (r *Reader) Read(ctx context.Context, path string) error {
	return input.ReadTables(path, r.Options, func(t *input.Table) error { return r.readTable(ctx, t) })
}

// ReadSeq reads URLs that are in no file.
func (r *Reader) ReadSeq(ctx context.Context, urls iter.Seq[string]) error {
	line := 0
	for url := range urls {
		line++
		fault, err := r.Audit.addURL(ctx, origin.TrimSpace(url), 1, "")
		if err != nil {
			return err
		}
		r.name("URLs", line, fault)
	}
	return nil
}

// name warns of a fault, if there is one and it is among the first.
func (r *Reader) name(file string, line int, fault error) {
	if fault != nil && r.named < maxNamed {
		r.named++
		r.Options.Warn(input.Warning{File: file, Line: line, Err: fault})
	}
}

func (r *Reader) readTable(ctx context.Context, t *input.Table) error {
	urls, err := t.HostColumn("url", "urls", "uri", "link")
	if err != nil {
		return err
	}
	weights, err := t.Column("--weight", r.Weight)
	if err != nil {
		return err
	}
	if !t.HasHeader() && urls < len(t.Columns)-1 && strings.ContainsRune(",;|", t.Delimiter) {
		t.Warn(0, fmt.Errorf("there is no header, and each URL was taken to end at %q; if that belongs to the URLs, put them in quotes", t.Delimiter))
	}
	var numbers weight.Column
	if weights != input.NoColumn {
		numbers = weight.NewColumn(t.Sample(weights), t.Delimiter)
	}
	if r.Keeper != nil {
		if err := r.Keeper.begin(t); err != nil {
			return err
		}
	}
	for row, err := range t.Rows(urls, weights) {
		if err != nil {
			return err
		}
		url, heavy, source := row.Text(urls), 1.0, ""
		if r.Keeper != nil {
			source = row.Source
		}
		fault := faultOf(row, urls)
		if weights != input.NoColumn {
			var ok bool
			text := row.Text(weights)
			if heavy, ok = numbers.Parse(text); !ok && text != "" && fault == nil {
				return t.Errorf(row, "%s is no weight: %s", origin.Quote(text), weight.Advice)
			} else if !ok || fault != nil {
				heavy, r.Unweighed = 0, r.Unweighed+1
			}
		}
		if fault == nil {
			fault, err = r.Audit.addURL(ctx, url, heavy, source)
		} else {
			err = r.Audit.addBad(ctx, url, heavy, source)
		}
		if err != nil {
			return err
		}
		r.name(t.Name, row.Line, fault)
	}
	if r.Keeper == nil || t.Format != input.Parquet {
		return nil
	}
	if err := r.Audit.Flush(ctx); err != nil {
		return err
	}
	return r.Keeper.copyParquet(ctx, t.ParquetFile())
}

// faultOf says why a row's URL cannot be trusted, whatever it looks like.
func faultOf(row *input.Row, urls int) error {
	if strings.Contains(row.Raw(urls), ", ") && len(row.Texts(urls)) > 1 {
		return errors.New("the cell holds several URLs")
	}
	return row.Fault()
}
