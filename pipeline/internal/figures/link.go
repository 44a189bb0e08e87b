package figures

import (
	"net/url"
	"slices"

	"github.com/robotscensus/robotscensus/pipeline/internal/measure"
	"github.com/robotscensus/robotscensus/reports"
)

// Link names the origins behind a count, or a site, as the query of a URL. It takes names and values in turn.
func Link(pairs ...string) string {
	query := url.Values{}
	for pair := range slices.Chunk(pairs, 2) {
		query.Add(pair[0], pair[1])
	}
	return query.Encode()
}

// Keys lists the columns that name a row.
func (f Figure) Keys() []Column {
	return slices.DeleteFunc(slices.Clone(f.Columns), func(c Column) bool { return c.Kind != Key })
}

// Count gives a count that leads to its origins.
func (r Row) Count(column string) reports.Text { return reports.Count(r.N(column), r.link(column)) }

// link is empty for anything but a number of origins.
func (r Row) link(column string) string {
	if r.figure == nil {
		return ""
	}
	at := slices.IndexFunc(r.figure.Columns, func(c Column) bool { return c.Name == column })
	if at < 0 || !r.countsOrigins(r.figure.Columns[at]) {
		return ""
	}
	c := r.figure.Columns[at]
	if token := r.Text("token"); c.filters != "" && token != "" {
		return Link("agent", token) + "&" + c.filters
	}
	pairs := []string{"figure", r.figure.Name, "column", column}
	for _, key := range r.figure.Keys() {
		pairs = append(pairs, "key", r.Text(key.Name))
	}
	return Link(pairs...)
}

func (r Row) countsOrigins(c Column) bool {
	if id := r.Text("measure"); c.Kind == Amount && id != "" {
		if c.Name == "total" {
			id = measure.ByID(id).Of
		}
		return countsFiles(measure.ByID(id))
	}
	return c.Kind == Origins
}

// Counted is one count of a figure.
type Counted struct {
	Figure Figure
	Column Column
	Keys   []string
}

// Find gives the count that a link names. The scope need not come from NewScope, which may read a whole crawl to find that it has no strata.
func (s Scope) Find(figure, column string, keys []string) (_ Counted, found bool) {
	s.hasStrata = true
	for _, f := range s.All() {
		for _, c := range f.Columns {
			if f.Name == figure && c.Name == column && c.IsCount() && len(keys) == len(f.Keys()) {
				return Counted{f, c, keys}, true
			}
		}
	}
	return Counted{}, false
}
