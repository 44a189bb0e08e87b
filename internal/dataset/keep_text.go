package dataset

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/robotscensus/robotscensus/internal/input"
)

// A rewriter gives a row of text as it goes into the output.
type rewriter func(*input.Row) (string, error)

func asWritten(row *input.Row) (string, error) { return row.Source, nil }

// A csvLayout is the columns of a CSV file: its own, and then its partitions.
type csvLayout struct {
	columns    []string
	partitions []partition
	delimiter  string
}

func newCSVLayout(t *input.Table, out *outFile) csvLayout {
	l := csvLayout{columns: slices.Clone(t.Columns), partitions: partitionsOf(t.Path, t.Columns), delimiter: string(cmp.Or(t.Delimiter, ','))}
	if t.Delimiter == 0 && out.ending == ".tsv" {
		l.delimiter = "\t"
	}
	for _, p := range l.partitions {
		l.columns = append(l.columns, p.name)
	}
	return l
}

// header is that of the output, if t is the first table.
func (l csvLayout) header(t *input.Table) string {
	if t.Header == "" || l.partitions == nil {
		return t.Header
	}
	cells, end := l.spell(t.Header, l.columns)
	return strings.Join(cells, l.delimiter) + end
}

// rewriterTo puts the cells of each row in the order of the output's columns.
func (l csvLayout) rewriterTo(out csvLayout) (rewriter, error) {
	if l.partitions == nil && slices.Equal(l.columns, out.columns) {
		return asWritten, nil
	}
	order, err := matchColumns(out.columns, l.columns)
	if err != nil {
		return nil, err
	}
	own := len(l.columns) - len(l.partitions)
	values, ordered := make([]string, len(l.columns)), make([]string, len(l.columns))
	for i, p := range l.partitions {
		values[own+i] = p.value
	}
	return func(row *input.Row) (string, error) {
		if err := row.Fault(); err != nil {
			return "", fmt.Errorf("its cells cannot be put under the output's columns: %w", err)
		}
		for i := range own {
			values[i] = row.Raw(i)
		}
		cells, end := l.spell(row.Source, values)
		for i, from := range order {
			ordered[i] = cells[from]
		}
		return strings.Join(ordered, out.delimiter) + end, nil
	}, nil
}

// spell gives each value as the line has it, so that "" stays apart from a
// null, or else quoted where it must be. It also gives the line's end.
func (l csvLayout) spell(line string, values []string) (cells []string, end string) {
	rest := strings.TrimRight(line, "\r\n")
	end, rest = line[len(rest):], rest+l.delimiter
	for _, value := range values {
		cell := quoteCell(value)
		switch {
		case strings.HasPrefix(rest, cell+l.delimiter):
		case strings.ContainsAny(value, l.delimiter+"\r\n"):
		case strings.HasPrefix(rest, value+l.delimiter), !strings.Contains(value, `"`):
			cell = value
		}
		cells, rest = append(cells, cell), strings.TrimPrefix(rest, cell+l.delimiter)
	}
	return cells, end
}

func quoteCell(value string) string { return `"` + strings.ReplaceAll(value, `"`, `""`) + `"` }

// matchColumns finds each wanted name among a file's, which must have no others.
func matchColumns(wanted, names []string) (order []int, err error) {
	places := map[string][]int{}
	for i, name := range names {
		places[name] = append(places[name], i)
	}
	for _, name := range wanted {
		if len(places[name]) == 0 {
			return nil, fmt.Errorf("it lacks the column %.60q", name)
		}
		order, places[name] = append(order, places[name][0]), places[name][1:]
	}
	for _, name := range names {
		if len(places[name]) > 0 {
			return nil, fmt.Errorf("it has the further column %.60q", name)
		}
	}
	return order, nil
}

// jsonRewriter ends each object with the partitions that it lacks.
func jsonRewriter(partitions []partition) rewriter {
	if partitions == nil {
		return asWritten
	}
	members := make([]string, len(partitions))
	for i, p := range partitions {
		name, _ := json.Marshal(p.name) // a string always encodes
		value, _ := json.Marshal(p.value)
		if p.null {
			value = []byte("null")
		}
		members[i] = string(name) + ":" + string(value)
	}
	return func(row *input.Row) (string, error) {
		object, isObject := strings.CutSuffix(strings.TrimRight(row.Source, ", \t\r\n"), "}")
		if !isObject || row.Err != nil {
			return "", errors.New("it is no JSON object, so it has no place for the column in its folder's name")
		}
		end := row.Source[len(object):]
		for i, p := range partitions {
			if gjson.Get(row.Source, gjson.Escape(p.name)).Exists() {
				continue
			}
			if !strings.HasSuffix(strings.TrimSpace(object), "{") {
				object += ","
			}
			object += members[i]
		}
		return object + end, nil
	}
}
