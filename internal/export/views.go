package export

import (
	"context"
	"fmt"
	"io"
	"runtime"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/robotscensus/robotscensus/internal/document"
	"github.com/robotscensus/robotscensus/internal/parquetfile"
	"github.com/robotscensus/robotscensus/internal/store"
)

// The slowest come first, so that none is left to run alone at the end.
var views = []string{
	"rules", "bodies", "findings", "access", "stances", "origins", "files", "records", "fetches", "facts", "pages", "documents", "usage", "statements",
	"library_disagreements", "profiles", "labels", "label_rows", "measures", "retries", "agents", "draws", "undrawn", "samples", "listings", "page_findings",
}

// Files names the files that Views may write.
func Files() (names []string) {
	for _, view := range views {
		names = append(names, view+".parquet")
	}
	return names
}

// maxViewsAtOnce bounds the memory: each view holds a row group, and an entry for each of its sets.
const maxViewsAtOnce = 3

// AddFile makes a file, and has write fill it and count its rows.
type AddFile func(name string, write func(io.Writer) (rows int64, err error)) error

// Views writes a part of the crawl's rows of each exported view, as <view>.parquet.
// It tells progress the rows written so far, in all the files together.
func Views(ctx context.Context, snapshot *store.Snapshot, crawl store.Crawl, part store.Part, add AddFile, progress func(rows int64)) error {
	var total int64
	var counting sync.Mutex
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(min(runtime.GOMAXPROCS(0), maxViewsAtOnce))
	for _, name := range views {
		if (name == "measures" || name == "undrawn") && part.Origins != "" { // they are of the whole crawl
			continue
		}
		if (name == "draws" || name == "undrawn" || name == "samples") && crawl.Sample == nil {
			continue
		}
		if (name == "listings" || name == "page_findings") && document.ListingKinds(crawl.Also()) == nil {
			continue
		}
		if (name == "documents" || name == "pages") && crawl.Also() == nil {
			continue
		}
		if name == "label_rows" && len(part.Labels) == 0 {
			continue
		}
		group.Go(func() error {
			err := add(name+".parquet", func(w io.Writer) (rows int64, err error) {
				err = View(ctx, snapshot, crawl, name, &part, w, func(more int64) {
					counting.Lock()
					defer counting.Unlock()
					rows, total = rows+more, total+more
					progress(total)
				})
				return rows, err
			})
			if err != nil {
				return fmt.Errorf("writing %s.parquet: %w", name, err)
			}
			return nil
		})
	}
	return group.Wait()
}

// View writes the crawl's rows of one view as Parquet, all if part is nil, and tells written of every few thousand more.
func View(ctx context.Context, snapshot *store.Snapshot, crawl store.Crawl, name string, part *store.Part, w io.Writer, written func(rows int64)) error {
	view, err := snapshot.View(ctx, crawl, name, part)
	if err != nil {
		return err
	}
	t := parquetfile.Table{Description: view.Description, Fields: fieldsOf(view.Columns)}
	return writeParquet(w, t, func(out *parquetfile.Writer) error {
		if view.Shared() {
			return addSharedRows(ctx, out, view, written)
		}
		var untold int64
		defer func() { written(untold) }()
		return view.Rows(ctx, func(values [][]byte) error {
			if untold++; untold == 4096 {
				written(untold)
				untold = 0
			}
			return out.Add(values)
		})
	})
}

// An originsPage is some origins in order, with the block of rows that each has.
type originsPage struct {
	origins []store.AlikeOrigin
	blocks  []block
}

// addSharedRows reads each set of rows once, into a spool, and adds it for every origin that has it.
func addSharedRows(ctx context.Context, out *parquetfile.Writer, view store.View, written func(rows int64)) error {
	sets, err := newSpool(len(view.Columns) - store.LeadingColumns)
	if err != nil {
		return err
	}
	defer sets.close()
	group, ctx := errgroup.WithContext(ctx)
	pages := make(chan originsPage, 8)
	group.Go(func() error {
		defer close(pages)
		return spoolSets(ctx, view, sets, pages)
	})
	group.Go(func() error {
		for page := range pages {
			rows := 0
			for i := 0; i < len(page.blocks) && ctx.Err() == nil; i++ {
				b := page.blocks[i]
				read := func(row func([][]byte) error) error { return sets.read(b, row) }
				added, err := out.AddBlock(page.origins[i].Leading[:], b.offset, read)
				if err != nil {
					return err
				}
				rows += added
			}
			written(int64(rows))
		}
		return ctx.Err()
	})
	return group.Wait()
}

func spoolSets(ctx context.Context, view store.View, sets *spool, pages chan<- originsPage) error {
	var blocks []block // by the number of the set
	endSetsBefore := func(set int) {
		for len(blocks) < set {
			blocks = append(blocks, sets.endBlock())
		}
	}
	row := func(set int, values [][]byte) {
		endSetsBefore(set)
		sets.add(values)
	}
	return view.SharedRows(ctx, row, func(origins []store.AlikeOrigin) error {
		var page originsPage
		for _, o := range origins {
			if endSetsBefore(o.Set + 1); blocks[o.Set].rows > 0 {
				page.origins, page.blocks = append(page.origins, o), append(page.blocks, blocks[o.Set])
			}
		}
		if err := sets.flush(); err != nil {
			return err
		}
		select {
		case pages <- page:
			return nil
		case <-ctx.Done():
			return ctx.Err()
		}
	})
}
