// Package labels reads a table of hosts whose other columns are their labels.
package labels

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"github.com/robotscensus/robotscensus/internal/input"
	"github.com/robotscensus/robotscensus/internal/origin"
	"github.com/robotscensus/robotscensus/internal/store"
	"github.com/robotscensus/robotscensus/internal/weight"
)

// A mistaken table has a bad row on every line.
const maxWarnings = 10

// Reading says what a table held.
type Reading struct {
	store.LabelColumns
	Skipped int64 // bad rows
	Repeats int64 // rows that say the same as an earlier one, and were left out
}

// Options say how to read a table of labels.
type Options struct {
	input.Options
	Mark        weight.Mark // without one, each column must show its own
	SkipBadRows bool        // even those that hold a host
}

type reader struct {
	Reading
	Options
	add  func(store.LabelRow) error
	seen map[[16]byte]bool
	rows int
}

// Read gives add each distinct row of the tables at path.
func Read(path string, o Options, add func(store.LabelRow) error) (Reading, error) {
	r := reader{Options: o, add: add, seen: map[[16]byte]bool{}}
	err := input.ReadTables(path, o.Options, r.readTable)
	switch {
	case err != nil:
	case r.rows == 0:
		err = fmt.Errorf("%s: no row has a host", path)
	case len(r.Labels) == 0:
		err = fmt.Errorf("%s: no column beside the hosts has a value, so there is no label to store", path)
	}
	return r.Reading, err
}

// A column is one that has had a value.
type column struct {
	label         int // an index into Labels
	weights       weight.Column
	lastAmbiguous int // the last row whose cell came before any that shows the decimal mark
}

func (r *reader) readTable(t *input.Table) error {
	hostColumn, err := t.HostColumn()
	if err != nil {
		return err
	}
	t.WarnOfOtherHosts()
	columns, firstRow := map[int]*column{}, r.rows+1
	for row, err := range t.Rows() {
		if err != nil {
			return err
		}
		hosts, err := hostsOf(row, hostColumn)
		if err != nil {
			if !r.SkipBadRows && mayHoldHost(row, hostColumn, len(t.Columns)) {
				return t.Errorf(row, "%w; mend the row, or give --skip-bad-rows to leave its labels out", err)
			}
			if r.Skipped++; r.Skipped <= maxWarnings {
				t.Warn(row.Line, err)
			}
			continue
		}
		labelled := store.LabelRow{File: t.Name, Line: row.Line, Hosts: hosts}
		for i := range row.Width() {
			value := row.Text(i)
			if i == hostColumn || value == "" {
				continue
			}
			c, known := columns[i]
			if !known {
				if c, err = r.newColumn(t, i); err != nil {
					return err
				}
				columns[i] = c
			}
			labelled.Cells = append(labelled.Cells, make([]store.LabelCell, max(0, c.label+1-len(labelled.Cells)))...)
			cell := &labelled.Cells[c.label]
			cell.Value = value
			cell.Weight, err = c.weights.Read(row, i)
			if cell.IsWeight = err == nil; errors.Is(err, weight.ErrAmbiguous) {
				c.lastAmbiguous = r.rows + 1
			}
		}
		if r.isRepeat(row.Text(hostColumn), labelled.Cells) {
			r.Repeats++
			continue
		}
		r.rows++
		if err := r.add(labelled); err != nil {
			return err
		}
	}
	for _, c := range columns {
		if c.lastAmbiguous > 0 && c.weights.Mark != "" {
			r.LateMarks = append(r.LateMarks, store.LateMark{Label: c.label, FirstRow: firstRow, LastRow: min(c.lastAmbiguous, r.rows), Mark: string(c.weights.Mark)})
		}
	}
	return nil
}

func hostsOf(row *input.Row, hostColumn int) (hosts []string, err error) {
	if err := row.Fault(); err != nil {
		return nil, err
	}
	for _, text := range row.Texts(hostColumn) {
		o, _, err := origin.ParseCell(text)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(hosts, o.Host) {
			hosts = append(hosts, o.Host)
		}
	}
	if hosts == nil {
		return nil, errors.New("the row has no host")
	}
	return hosts, nil
}

// mayHoldHost tells a bad row whose labels some origin would miss from one such as "Total,900".
func mayHoldHost(row *input.Row, hostColumn, width int) bool {
	return row.Err != nil || slices.ContainsFunc(row.Texts(hostColumn), origin.IsHost) || row.Width() != width && slices.ContainsFunc(row.Glance(), origin.IsHost)
}

func (r *reader) newColumn(t *input.Table, i int) (*column, error) {
	name := strings.Join(strings.Fields(strings.ToLower(t.Columns[i])), " ")
	if same := t.Called(name); name != "" && len(same) > 1 {
		return nil, fmt.Errorf("columns %d and %d are both called %s: rename one", same[0]+1, same[1]+1, origin.Quote(name))
	}
	name = cmp.Or(name, "column "+strconv.Itoa(i+1))
	label := slices.Index(r.Labels, name) // an archive may hold several tables
	if label < 0 {
		label, r.Labels = len(r.Labels), append(r.Labels, name)
	}
	return &column{label: label, weights: weight.Column{Mark: r.Mark}}, nil
}

// isRepeat goes by the host as written, since two pages of one host may well weigh the same. It ignores letter case.
func (r *reader) isRepeat(written string, cells []store.LabelCell) bool {
	text := []byte(written)
	for _, cell := range cells {
		text = append(append(text, 0), cell.Value...)
	}
	sum := sha256.Sum256(norm.NFC.Bytes(cases.Fold().Bytes(text)))
	key := [16]byte(sum[:16])
	repeat := r.seen[key]
	r.seen[key] = true
	return repeat
}
