package figures

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/robotscensus/robotscensus/pipeline/internal/store"
	"github.com/robotscensus/robotscensus/reports"
)

// Table is a figure with its rows.
type Table struct {
	Figure
	Rows []Row
}

// Row is what the figure's SQL gave, by the name of the column. The zero Row counts nothing.
type Row struct {
	figure *Figure
	cells  map[string]cell
}

// A cell is a string, a number or null, as text.
type cell string

func (c *cell) UnmarshalJSON(data []byte) error {
	if bytes.HasPrefix(data, []byte(`"`)) {
		return json.Unmarshal(data, (*string)(c))
	}
	*c = cell(strings.TrimPrefix(string(data), "null"))
	return nil
}

// Text gives a key or a value. It is empty for null.
func (r Row) Text(column string) string { return string(r.cells[column]) }

// N gives a count.
func (r Row) N(column string) int64 {
	n, _ := json.Number(r.cells[column]).Int64() // null counts nothing
	return n
}

func (r Row) float(column string) float64 {
	x, _ := json.Number(r.cells[column]).Float64() // null weighs nothing
	return x
}

// Share gives a count as a share of its total.
func (r Row) Share(column string) reports.WeightedShare {
	if r.figure == nil {
		return reports.WeightedShare{}
	}
	return r.ShareOf(column, r.figure.Column(column).Of)
}

// ShareOf gives a count as a share of any other.
func (r Row) ShareOf(column, total string) reports.WeightedShare {
	_, weighted := r.cells[column+"_weight"]
	return reports.WeightedShare{
		Share: reports.Share{N: r.N(column), Total: r.N(total)}, Weighted: weighted,
		Weight: r.float(column + "_weight"), TotalWeight: r.float(total + "_weight"), Heaviest: r.float(column + "_heaviest"),
		Link: r.link(column), TotalLink: r.link(total),
	}
}

// Bounds gives a share of all origins, if none of those in the column unknown belong to it, and if all do.
func (r Row) Bounds(column string) (low, high reports.WeightedShare) {
	low, unknown := r.Share(column), r.ShareOf("unknown", "unknown")
	low.Total, low.TotalWeight = low.Total+unknown.N, low.TotalWeight+unknown.Weight
	low.Link, low.TotalLink = "", ""
	high = low
	high.N, high.Weight = low.N+unknown.N, low.Weight+unknown.Weight
	return low, high
}

// Row finds the first row with this first key, or gives the zero Row.
func (t Table) Row(key string) Row {
	if i := slices.IndexFunc(t.Rows, func(r Row) bool { return r.Text(t.Columns[0].Name) == key }); i >= 0 {
		return t.Rows[i]
	}
	return Row{}
}

// Tables holds figures that were read, by name.
type Tables map[string]Table

// Read counts figures. Those that share a grain are counted in one statement,
// which holds each one's own SQL, with the queries that they have in common written once.
func Read(ctx context.Context, snapshot *store.Snapshot, figures []Figure) (Tables, error) {
	var batches [][]Table
	for _, f := range figures {
		at := slices.IndexFunc(batches, func(b []Table) bool { return b[0].grain.shared() == f.grain.shared() })
		if at < 0 {
			at, batches = len(batches), append(batches, nil)
		}
		batches[at] = append(batches[at], Table{Figure: f})
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(min(runtime.GOMAXPROCS(0), 4))
	for _, batch := range batches {
		group.Go(func() error { return readBatch(ctx, snapshot, batch) })
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	tables := Tables{}
	for _, table := range slices.Concat(batches...) {
		tables[table.Name] = table
	}
	return tables, nil
}

func readBatch(ctx context.Context, snapshot *store.Snapshot, batch []Table) error {
	var shared []query
	var selects []string
	for _, t := range batch {
		for _, q := range t.grain.queries {
			if !slices.Contains(shared, q) {
				shared = append(shared, q)
			}
		}
		selects = append(selects, "(SELECT coalesce(json_agg(figure_row), '[]') FROM ("+withClause(t.with)+t.selectClause()+") figure_row)")
	}
	var results [][]map[string]cell
	document, err := snapshot.JSON(ctx, withClause(shared)+"SELECT to_json(ARRAY["+strings.Join(selects, ",\n")+"])")
	if err == nil {
		err = json.Unmarshal(document, &results)
	}
	if err != nil {
		return fmt.Errorf("counting the figures of %s: %w", batch[0].grain.shared(), err)
	}
	for i, rows := range results {
		for _, cells := range rows {
			batch[i].Rows = append(batch[i].Rows, Row{&batch[i].Figure, cells})
		}
	}
	return nil
}
