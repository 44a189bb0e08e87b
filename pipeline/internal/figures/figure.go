// Package figures defines each figure of a crawl once, for any selection of
// its origins.
//
// A [Figure] is plain data. From it come the SQL that counts it, which is also
// the SQL that a report shows, and the SQL that lists the origins behind any one
// of its counts. Both read only the public views.
package figures

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Figure is a table of counts.
type Figure struct {
	Name     string // unique within a Scope
	Columns  []Column
	Weighted bool

	grain   grain
	with    []query // beside those of its grain
	from    string  // the default is the grain's own query
	where   string
	having  string
	orderBy string
	limit   int
}

// Column is a key, a count, another value or a pair of bounds.
type Column struct {
	Name string
	// Heading is empty for a total that is written within the share before it.
	Heading string
	Kind    Kind
	// Of names the column that this one is a share of. For Bounds it names the share.
	Of string

	sql  string // the expression of a key or a value; the condition of a count
	each string // what one origin adds to an Amount
	// filters are those of Sites that give the same origins for the crawler of the row, as the query of a URL.
	filters string
	whole   bool // the count is over the whole grain, whatever the row
}

// Kind tells what a column holds.
type Kind int

// The kinds of column.
const (
	Key     Kind = iota // names the row
	Origins             // counts origins, each at most once
	Amount              // adds up something that an origin can have many of, such as rules
	Value               // any other fact of the row's origins
	Bounds              // the extremes of a share, given the column unknown; it has no SQL
)

func key(name, heading, expression string) Column {
	return Column{Name: name, Heading: heading, Kind: Key, sql: expression}
}

func value(name, heading, aggregate string) Column {
	return Column{Name: name, Heading: heading, Kind: Value, sql: aggregate}
}

// count counts the row's origins that meet a condition, or all of them.
func count(name, heading, condition string) Column {
	return Column{Name: name, Heading: heading, Kind: Origins, sql: condition}
}

// total is a count that is written within the share before it.
func total(name, condition string) Column { return count(name, "", condition) }

// wholeTotal is a total that is the same in each row.
func wholeTotal(name, condition string) Column {
	c := total(name, condition)
	c.whole = true
	return c
}

func (c Column) of(total string) Column {
	c.Of = total
	return c
}

func (c Column) listedBy(filters string) Column {
	c.filters = filters
	return c
}

func (c Column) adding(each string) Column {
	c.Kind, c.each = Amount, each
	return c
}

// IsCount reports whether there are origins behind the column's cells.
func (c Column) IsCount() bool { return c.Kind == Origins || c.Kind == Amount }

// IsWhole reports whether the column counts the same origins in each row.
func (c Column) IsWhole() bool { return c.whole }

// Column finds a column by its name.
func (f Figure) Column(name string) Column {
	return f.Columns[slices.IndexFunc(f.Columns, func(c Column) bool { return c.Name == name })]
}

// HoldsTotal reports whether a column is a share with a total of its own beside it.
func (f Figure) HoldsTotal(c Column) bool {
	next := slices.Index(f.Columns, c) + 1
	return next < len(f.Columns) && f.Columns[next].Name == c.Of && f.Columns[next].Heading == ""
}

// A query is a named part of a WITH clause.
type query struct {
	name, sql string
	hint      string // whether its rows are stored; empty leaves that to the planner
}

const inlined, stored = "NOT MATERIALIZED ", "MATERIALIZED "

func withClause(queries []query) string {
	var parts []string
	for _, q := range queries {
		parts = append(parts, q.name+" AS "+q.hint+"(\n  "+strings.ReplaceAll(q.sql, "\n", "\n  ")+")")
	}
	if len(parts) == 0 {
		return ""
	}
	return "WITH " + strings.Join(parts, ",\n") + "\n"
}

// SQL gives the figure's rows: its columns in order, then their weights if it has any.
func (f Figure) SQL() string {
	return withClause(slices.Concat(f.grain.queries, f.with)) + f.selectClause() + ";"
}

func (f Figure) selectClause() string {
	var columns, weights, keys []string
	for _, c := range f.Columns {
		switch c.Kind {
		case Key, Value:
			columns = append(columns, strings.TrimPrefix(c.sql+" AS "+c.Name, c.Name+" AS "))
			if c.Kind == Key {
				keys = append(keys, strconv.Itoa(len(columns)))
			}
		case Origins, Amount:
			columns = append(columns, f.sum(c, "origins")+" AS "+c.Name)
			if f.Weighted {
				weights = append(weights, f.sum(c, "weight")+" AS "+c.Name+"_weight")
			}
			if f.Weighted && c.Kind == Origins && f.HoldsTotal(c) {
				weights = append(weights, f.sum(c, "heaviest")+" AS "+c.Name+"_heaviest")
			}
		case Bounds:
		}
	}
	sql := "SELECT " + strings.Join(append(columns, weights...), ",\n       ") + "\nFROM " + cmp.Or(f.from, f.grain.name()) +
		clause("\nWHERE ", f.where) + clause("\nGROUP BY ", strings.Join(keys, ", ")) + clause("\nHAVING ", f.having) + clause("\nORDER BY ", f.orderBy)
	if f.limit > 0 {
		sql += " LIMIT " + strconv.Itoa(f.limit)
	}
	return sql
}

func clause(keyword, text string) string {
	if text == "" {
		return ""
	}
	return keyword + text
}

// sum adds up a column of the grain: origins, weight or heaviest.
func (f Figure) sum(c Column, what string) string {
	if c.each != "" {
		what += " * " + c.each
	}
	switch {
	case c.whole:
		return fmt.Sprintf("(SELECT sum(%s) FROM %s%s)", what, f.grain.name(), clause(" WHERE ", c.sql))
	case c.sql == "":
		return "sum(" + what + ")"
	}
	return fmt.Sprintf("coalesce(sum(%s) FILTER (WHERE %s), 0)", what, c.sql)
}

// Behind gives a query for the origins that a count is made of, each once and
// in no order. The keys are those of the count's row, in the order of their columns.
func (f Figure) Behind(c Column, keys ...string) string {
	from, conditions := f.grain.name(), []string{c.sql}
	if !c.whole {
		from, conditions = cmp.Or(f.from, from), append(conditions, f.where)
		for i, column := range f.Keys() {
			conditions = append(conditions, fmt.Sprintf("coalesce((%s)::text, '') = %s", column.sql, literal(keys[i])))
		}
	}
	sql, keyword := withClause(slices.Concat(f.grain.ungrouped, f.with))+"SELECT DISTINCT origin\nFROM "+from, "\nWHERE "
	for _, condition := range conditions {
		if condition != "" {
			sql, keyword = sql+keyword+"("+condition+")", " AND "
		}
	}
	return sql
}

// values writes rows of SQL expressions as a table, a few short rows to a line.
func values(rows [][]string, alias string) string {
	const lineWidth = 110
	var text strings.Builder
	width := lineWidth
	for i, row := range rows {
		written := "(" + strings.Join(row, ", ") + ")"
		if i > 0 {
			text.WriteString(",")
		}
		if width += len(written) + 2; width > lineWidth {
			width = len(written)
			text.WriteString("\n ")
		}
		text.WriteString(" " + written)
	}
	return "(VALUES" + text.String() + ") AS " + alias
}
