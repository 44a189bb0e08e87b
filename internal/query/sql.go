package query

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// Literal writes text as a constant of SQL. What a page could not show is
// escaped, so that a query means the same when it is copied from one.
func Literal(text string) string {
	text = strings.ToValidUTF8(strings.ReplaceAll(text, "\x00", "\uFFFD"), "\uFFFD")
	quoted := strings.ReplaceAll(text, "'", "''")
	if !strings.ContainsFunc(text, needsEscape) {
		return "'" + quoted + "'"
	}
	var escaped strings.Builder
	for _, r := range quoted {
		if needsEscape(r) {
			fmt.Fprintf(&escaped, `\U%08X`, r)
		} else {
			escaped.WriteRune(r)
		}
	}
	return "E'" + escaped.String() + "'"
}

func needsEscape(r rune) bool { return r == '\\' || !unicode.IsPrint(r) }

// Literals is Literal for a list, with commas between.
func Literals(texts []string) string {
	quoted := make([]string, len(texts))
	for i, text := range texts {
		quoted[i] = Literal(text)
	}
	return strings.Join(quoted, ", ")
}

// Values writes rows of SQL expressions as a table, a few short rows to a line.
func Values(rows [][]string, alias string) string {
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

// CTE is a named query of a WITH clause.
type CTE struct {
	Name, SQL string
	hint      string // whether its rows are kept; empty leaves that to the planner
}

const inlined, materialized = "NOT MATERIALIZED ", "MATERIALIZED "

func withClause(queries []CTE) string {
	var parts []string
	for _, q := range queries {
		parts = append(parts, q.Name+" AS "+q.hint+"(\n  "+indented(q.SQL)+")")
	}
	if len(parts) == 0 {
		return ""
	}
	return "WITH " + strings.Join(parts, ",\n") + "\n"
}

func indented(sql string) string { return strings.ReplaceAll(sql, "\n", "\n  ") }

// clause leaves out the keyword if there is no text.
func clause(keyword, text string) string {
	if text == "" {
		return ""
	}
	return keyword + text
}

// allOf joins those of the conditions that are not empty.
func allOf(conditions []string) string {
	conditions = slices.DeleteFunc(slices.Clone(conditions), func(condition string) bool { return condition == "" })
	if len(conditions) < 2 {
		return strings.Join(conditions, "")
	}
	return "(" + strings.Join(conditions, ") AND (") + ")"
}

// bothSides is the condition that makes an outer join give the rows of an inner one. The planner takes labels and
// pairs for a row or two, and would join a million in a nested loop. Behind this, it keeps the outer join and expects many rows.
func bothSides(columns string) string { return "num_nulls(" + columns + ") < 1" }

// hashJoin is a query that joins two others, c and s, on their column origin and any further condition.
// OFFSET 0 keeps a condition from outside from turning the full join, which is always hashed or merged, into another.
func hashJoin(columns, c, s, andOn string) string {
	return fmt.Sprintf("SELECT %s FROM (\n  %s\n) c FULL JOIN (\n  %s\n) s ON s.origin = c.origin%s WHERE %s OFFSET 0",
		columns, indented(c), indented(s), andOn, bothSides("c.origin, s.origin"))
}
