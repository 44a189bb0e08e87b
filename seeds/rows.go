package seeds

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/robotscensus/robotscensus/internal/input"
	"github.com/robotscensus/robotscensus/internal/origin"
)

const (
	maxLeadingBad  = 10_000
	maxStrataInRow = 100
)

// An output passes on seeds and bad rows. It holds a table's bad rows until its
// first host, so that a file without any gets one error, not thousands.
type output struct {
	yield   func(Seed, error) bool
	badRow  func(BadRow)
	holding bool
	held    []BadRow
}

func (o *output) report(bad BadRow) {
	if o.holding {
		o.held = append(o.held, bad)
	} else {
		o.badRow(bad)
	}
}

func (o *output) release() {
	for _, bad := range o.held {
		o.badRow(bad)
	}
	o.holding, o.held = false, nil
}

// noHosts explains itself by the first bad row.
func (o *output) noHosts(how string) error {
	if o.held == nil {
		return input.ErrEmpty
	}
	return fmt.Errorf("%w%s; line %d: %w", input.ErrNoHosts, how, o.held[0].Line, o.held[0].Err)
}

// A list turns the rows of one table into seeds and bad rows.
type list struct {
	*output
	layout
	table   *input.Table
	renamed bool // a stratum "all" has been reported
}

func readTable(t *input.Table, o Options, out *output) error {
	host, err := t.HostColumn()
	if err != nil {
		return err
	}
	l := list{output: out, table: t}
	if l.layout, err = findLayout(t, host, o); err != nil {
		return err
	}
	out.holding = true
	defer func() { out.holding, out.held = false, nil }()
	t.WarnOfOtherHosts()
	known := len(t.Columns)
	for r, err := range t.Rows(slices.Concat(l.host, l.stratum, l.rank)...) {
		if err == nil && len(t.Columns) > known { // a JSON field that the first rows lacked
			known = len(t.Columns)
			l.layout, err = findLayout(t, host, o)
		}
		if err != nil {
			return err
		}
		if len(out.held) >= maxLeadingBad {
			return out.noHosts(fmt.Sprintf(" in the first %d rows, which is the limit", maxLeadingBad))
		}
		if !l.take(r) {
			return errStopped
		}
	}
	if out.holding {
		return out.noHosts(": every row is bad")
	}
	return nil
}

func (l *list) reject(r *input.Row, err error) {
	l.report(BadRow{List: l.table.Name, Line: r.Line, Err: err})
}

func (l *list) warn(r *input.Row, format string, values ...any) {
	l.report(BadRow{List: l.table.Name, Line: r.Line, Err: fmt.Errorf(format, values...), Kept: true})
}

// firstFilled gives the texts in the first of columns that has any.
func firstFilled(r *input.Row, columns []int) []string {
	for _, column := range columns {
		if texts := r.Texts(column); texts != nil {
			return texts
		}
	}
	return nil
}

// take reports whether more seeds are wanted.
func (l *list) take(r *input.Row) bool {
	hosts := firstFilled(r, l.host)
	switch {
	case r.Err != nil:
		l.reject(r, r.Err)
	case hosts == nil:
		l.reject(r, errors.New("the row has no host"))
	case l.isShifted(r):
		l.reject(r, fmt.Errorf("the row has %d cells, not %d, and more than one could be its host; put quotes around a cell that holds the delimiter", r.Width(), len(l.table.Columns)))
		return true
	}
	var strata []string
	var rank int64
	for _, text := range hosts {
		parsed, bare, err := origin.ParseCell(text)
		if err != nil {
			l.reject(r, err)
			continue
		}
		if l.release(); strata == nil {
			strata, rank = l.strataOf(r), l.rankOf(r)
			l.checkWidth(r)
		}
		for _, stratum := range strata {
			if !l.yield(Seed{Origin: Origin(parsed), Bare: bare, Stratum: stratum, Rank: rank}, nil) {
				return false
			}
		}
	}
	return true
}

// isShifted knows a row in which a delimiter in a name may have pushed the host
// to the right, as in "Foo, Amazon.com,foo.com".
func (l *list) isShifted(r *input.Row) bool {
	host, extra := l.host[0], r.Width()-len(l.table.Columns)
	return extra > 0 && slices.ContainsFunc(r.Glance()[host+1:][:extra], origin.IsHost) && slices.ContainsFunc(r.Glance()[:host], func(text string) bool {
		_, number := parseRank(text, l.thousands)
		return isFilled(text) && !number && !origin.IsHost(text)
	})
}

func (l *list) checkWidth(r *input.Row) {
	width := len(l.table.Columns)
	if r.Width() <= width {
		return
	}
	extra := r.Glance()[width:]
	if i := slices.IndexFunc(extra, origin.IsHost); i >= 0 {
		l.warn(r, "%s is left out; give each host a row of its own", origin.Quote(extra[i]))
	} else if width > 1 && l.table.HasHeader() && slices.ContainsFunc(extra, isFilled) {
		l.warn(r, "the row has %d cells and the header %d, so they may be in the wrong columns; the host is kept", r.Width(), width)
	}
}

var noStratum = []string{""}

// strataOf gives at least one, which may be "".
func (l *list) strataOf(r *input.Row) []string {
	var strata []string
	for _, text := range firstFilled(r, l.stratum) {
		stratum := cleanStratum(text)
		switch {
		case len(strata) == maxStrataInRow:
			l.warn(r, "the row has more than %d strata; the host is kept in the first of them", maxStrataInRow)
			return strata
		case len(stratum) > maxStratum:
			l.warn(r, "the stratum is longer than %d bytes; the host is kept without it", maxStratum)
			continue
		case strings.EqualFold(stratum, wholeCrawl):
			stratum = listedAsAll
			if !l.renamed {
				l.renamed = true
				l.warn(r, "the stratum %q is reserved for the whole crawl; here and below it becomes %q", wholeCrawl, listedAsAll)
			}
		}
		strata = append(strata, stratum)
	}
	if strata == nil {
		return noStratum
	}
	return strata
}

func (l *list) rankOf(r *input.Row) int64 {
	texts := firstFilled(r, l.rank)
	if texts == nil {
		return 0
	}
	rank, ok := parseRank(texts[0], l.thousands)
	if !ok {
		l.warn(r, "the rank %s is not plainly a whole number from 1 up; the host is kept without it", origin.Quote(texts[0]))
	}
	return rank
}
