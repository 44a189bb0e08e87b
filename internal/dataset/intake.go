package dataset

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/robotscensus/robotscensus/internal/origin"
)

// An intake parts the reading of rows from their filing in a batch, so that each has a processor.
// The reader fills one tray while the other is filed.
type intake struct {
	filling, spare *tray
	filing         errgroup.Group // at most one tray

	forReader, forFiler locator
}

// A tray is some rows in memory. It has copies of their texts, and so no hold on the rest of what was read.
type tray struct {
	rows       []row
	text       []byte
	values     []int32
	nextValues int // where those of the next row start
}

const trayBytes = 1 << 20

func newIntake(known *origins) intake {
	return intake{filling: &tray{}, spare: &tray{}, forReader: locator{known, map[string]location{}}, forFiler: locator{known, map[string]location{}}}
}

// countNextUnder has the next row count under these values of --by.
func (d *decider) countNextUnder(values []int32) {
	d.intake.filling.values = append(d.intake.filling.values, values...)
}

// addURL asks about one URL. A text that is none is asked about all the same, and noURL says why.
func (d *decider) addURL(ctx context.Context, url string, weight float64, source string) (noURL, err error) {
	r := row{url: url, source: source, weight: weight}
	if plain := origin.PlainPrefix(url); plain != "" { // it has no fault to tell the reader of
		r.toLocate = int32(len(plain))
	} else if fault := d.place(&r, d.intake.forReader.locate(url[:originEnd(url)])); fault != nil {
		noURL = fmt.Errorf("%s is no URL: %w", origin.Quote(url), fault)
	}
	return noURL, d.add(ctx, &r)
}

// place gives a row its origin.
func (d *decider) place(r *row, at location) (noURL error) {
	r.origin, r.distance, r.noScheme = at.nearest, at.distance, at.err != nil && at.own != ""
	if r.noURL = at.err != nil && (!r.noScheme || d.Match == MatchOrigin); r.noURL {
		return at.err
	}
	r.shownOrigin = at.own
	return nil
}

// addBad adds a row whose URL cannot be trusted.
func (d *decider) addBad(ctx context.Context, url string, weight float64, source string) error {
	return d.add(ctx, &row{url: url, source: source, weight: weight, origin: none, noURL: true})
}

// addPaths asks about the paths on each origin of the crawl, in the order of the origins' names.
func (d *decider) addPaths(ctx context.Context, paths []string) error {
	order := make([]int32, len(d.origins.ends))
	for i := range order {
		order[i] = int32(i)
	}
	slices.SortFunc(order, func(x, y int32) int { return strings.Compare(d.origins.name(x), d.origins.name(y)) })
	for _, i := range order {
		for _, path := range paths {
			if err := d.add(ctx, &row{url: d.origins.name(i) + path, weight: 1, origin: i}); err != nil {
				return err
			}
		}
	}
	return nil
}

func (d *decider) add(ctx context.Context, r *row) error {
	t := d.intake.filling
	if r.url = t.copy(r.url); d.Outputs != nil {
		r.shownOrigin, r.source = t.copy(r.shownOrigin), t.copy(r.source)
	}
	r.values, t.nextValues = t.values[t.nextValues:], len(t.values)
	if t.rows = append(t.rows, *r); len(t.rows) < limits.trayRows && len(t.text)+4*len(t.values) < trayBytes {
		return nil
	}
	return d.startFiling(ctx)
}

func (t *tray) copy(text string) string {
	t.text = append(t.text, text...)
	return borrow(t.text[len(t.text)-len(text):])
}

// startFiling waits for the last tray, and starts on the one that has been filled.
func (d *decider) startFiling(ctx context.Context) error {
	in := &d.intake
	if err := in.filing.Wait(); err != nil {
		return err
	}
	full := in.filling
	in.filling, in.spare = in.spare, full
	*in.filling = tray{rows: in.filling.rows[:0], text: in.filling.text[:0], values: in.filling.values[:0]}
	in.filing.Go(func() error { return d.file(ctx, full) })
	d.Progress(len(full.rows))
	return ctx.Err()
}

func (d *decider) file(ctx context.Context, t *tray) error {
	for rows := range slices.Chunk(t.rows, findAtOnce) {
		found := d.origins.findAll(rows)
		for i := range rows {
			r := &rows[i]
			if r.toLocate > 0 && found[i] != none {
				r.origin = found[i]
			} else if r.toLocate > 0 {
				_ = d.place(r, d.intake.forFiler.locate(r.head())) // a plain origin has no fault
			}
			if d.Outputs != nil && d.matches(r) {
				r.shownOrigin = d.origins.name(r.origin)
			}
			if err := d.gathering.add(r); err != nil {
				return err
			}
			if !d.gathering.isFull() {
				continue
			}
			if err := d.startBatch(ctx); err != nil {
				return err
			}
		}
	}
	return nil
}
