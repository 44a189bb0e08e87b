package dataset

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/robotscensus/robotscensus/internal/document"
	"github.com/robotscensus/robotscensus/internal/origin"
	"github.com/robotscensus/robotscensus/internal/store"
)

// pageColumns are those of the view pages.
var pageColumns = []store.Column{{Name: "crawl"}, {Name: "origin"}, {Name: "url"}, {Name: "cut", Kind: store.Boolean}}

// pageColumn gives the place of a column of the view pages, or -1.
func pageColumn(name string) int {
	return slices.IndexFunc(pageColumns, func(c store.Column) bool { return strings.EqualFold(c.Name, name) })
}

// addPages asks about each page of the crawl. The origin that lists a page decides it,
// even if the page is on the origin to which its robots.txt redirects.
func (j *job) addPages(ctx context.Context, d *decider) error {
	crawl, by := j.run.Crawl, pageColumn(j.By)
	if document.ListingKinds(crawl.Also()) == nil {
		return fmt.Errorf("--pages: crawl %s did not ask for sitemaps; make one with `crawl --also sitemap`, or name another with --crawl", crawl.Name)
	}
	pages := 0
	err := d.snapshot.EachPage(ctx, crawl, func(site, url []byte, cut bool) error {
		if pages++; cut {
			j.sampledPages++
		}
		if by >= 0 {
			value, err := j.splitter.count([...]string{crawl.Name, borrow(site), borrow(url), strconv.FormatBool(cut)}[by])
			if err != nil {
				return fmt.Errorf("--by %s: %w; use --save, and group the view verdicts in SQL", origin.Quote(j.By), err)
			}
			d.countNextUnder([]int32{value})
		}
		return d.add(ctx, &row{url: borrow(url), weight: 1, origin: d.origins.find(borrow(site)), cut: cut})
	})
	if err == nil && pages == 0 {
		return fmt.Errorf("--pages: the sitemaps of crawl %s list no page; the view documents says what became of each", crawl.Name)
	}
	return err
}

// keepPages writes the rows of the view pages that are kept.
func (j *job) keepPages(out *outFile) error {
	t, err := newTable(out, pageColumns)
	if err != nil {
		return err
	}
	j.finishOut = t.Finish
	j.question.Outputs = append(j.question.Outputs, func(r *decidedRow) error {
		if !r.kept {
			return nil
		}
		t.text(j.run.Crawl.Name)
		t.text(r.Origin)
		t.text(r.URL)
		t.boolean(r.cut)
		return t.endRow()
	})
	return nil
}
