package input

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/robotscensus/robotscensus/internal/origin"
)

// A survey counts what a column holds in the sample.
type survey struct {
	filled, hosts int
	paths         int // the hosts that a path or a query follows
	kinds         [origin.Site + 1]int
}

func (t *Table) survey(column int) (s survey) {
	for _, text := range t.Sample(column) {
		if text != "" {
			s.filled++
			kind := origin.KindOf(text)
			s.kinds[kind]++
			if kind != origin.None && t.options.WholeURLs && len(text) > len(beforePath.FindString(text))+len("/") {
				s.paths++
			}
		}
	}
	s.hosts = s.filled - s.kinds[origin.None]
	return s
}

func (s survey) mostlyHosts() bool { return s.hosts > 0 && 2*s.hosts >= s.filled }

// HostColumn finds the column of hosts or URLs: the one that [Options.Column]
// gives; or the first that holds hosts among the preferred names, "host",
// "domain", "origin" and "url"; or the only one that holds hosts. Call it before
// [Table.Rows], which needs it to tell a row such as "#1 Auto,a.com" from a comment.
func (t *Table) HostColumn(preferred ...string) (column int, err error) {
	switch {
	case len(t.Columns) == 0 && len(t.sample) > 0:
		return NoColumn, fmt.Errorf("%w: every row is bad; %w", ErrNoHosts, t.Errorf(t.sample[0], "%w", t.sample[0].Err))
	case len(t.Columns) == 0:
		return NoColumn, ErrEmpty
	case t.options.Column != "":
		t.host, err = t.Column("--column", t.options.Column)
	default:
		t.host, err = t.findHosts(slices.Concat(preferred, hostNames))
	}
	return t.host, err
}

// findHosts does not go by a name alone: "origin" may hold countries, and "domain" fields of study.
func (t *Table) findHosts(names []string) (int, error) {
	for _, name := range names {
		if found := slices.DeleteFunc(t.Called(name), func(i int) bool { return !t.survey(i).mostlyHosts() }); len(found) > 0 {
			if t.options.WholeURLs && !slices.Contains(URLNames(), name) && t.survey(found[0]).paths == 0 {
				// A "domain" beside a "page" would have every URL decided as its home page.
				found = append(found, t.columnsWithPaths()...)
			}
			return t.only(found)
		}
	}
	surveys := make([]survey, len(t.Columns))
	for i := range surveys {
		surveys[i] = t.survey(i)
	}
	where := func(keep func(survey) bool) (columns []int) {
		for i, s := range surveys {
			if keep(s) {
				columns = append(columns, i)
			}
		}
		return columns
	}
	for _, i := range t.Called(names...) {
		if surveys[i].filled == 0 || where(func(s survey) bool { return s.hosts > surveys[i].hosts }) == nil {
			return i, nil
		}
	}
	filled := where(func(s survey) bool { return s.filled > 0 })
	if len(filled) == 0 {
		return NoColumn, ErrEmpty
	} else if len(filled) == 1 && t.Columns[filled[0]] == "" {
		return filled[0], nil
	}
	for _, kind := range []origin.Kind{origin.Site, origin.Address} {
		most := slices.MaxFunc(surveys, func(a, b survey) int { return a.kinds[kind] - b.kinds[kind] }).kinds[kind]
		found := where(func(s survey) bool { return most > 0 && 2*s.kinds[kind] >= most })
		// A column of companies may hold a "Booking.com" or two.
		if slices.ContainsFunc(found, func(i int) bool { return surveys[i].mostlyHosts() }) {
			return t.only(found)
		}
	}
	return NoColumn, fmt.Errorf("%w in any of the columns %s; if one holds them, name it with --column", ErrNoHosts, t.Describe(filled...))
}

func (t *Table) columnsWithPaths() (columns []int) {
	for i := range t.Columns {
		if s := t.survey(i); 2*s.paths > s.filled {
			columns = append(columns, i)
		}
	}
	return columns
}

func (t *Table) only(columns []int) (int, error) {
	if len(columns) > 1 {
		return NoColumn, fmt.Errorf("the host column is ambiguous: columns %s all hold hosts; choose one with --column, by name or position", t.Describe(columns...))
	}
	return columns[0], nil
}

// holdsHosts gives the reason, if an array or a sheet is not the one to read.
func (t *Table) holdsHosts() error {
	column, err := t.HostColumn()
	switch {
	case errors.Is(err, ErrNoHosts), errors.Is(err, errNoSuchColumn):
		return err
	case err == nil && t.survey(column).hosts == 0:
		return fmt.Errorf("%w in column %s", ErrNoHosts, t.Describe(column))
	}
	return nil
}

// WarnOfOtherHosts says which column [Table.HostColumn] chose, if another with a host's name names different hosts.
func (t *Table) WarnOfOtherHosts() {
	if t.options.Column != "" {
		return
	}
	taken := t.Sample(t.host)
	for _, other := range t.Called(slices.Concat(hostNames, siteNames)...) {
		for i, text := range t.Sample(other) {
			theirs, _, err := origin.ParseCell(text)
			if err != nil || i >= len(taken) {
				continue
			}
			if ours, _, err := origin.ParseCell(taken[i]); err == nil && ours.Host != theirs.Host {
				t.Warn(0, fmt.Errorf("hosts are taken from column %s; column %s names other hosts, such as %s for %s; choose with --column",
					t.Describe(t.host), t.Describe(other), theirs.Host, ours.Host))
				return
			}
		}
	}
}

// CheckWholeURLs refuses a text without a header if most of its first rows could be URLs that
// hold the delimiter, as in https://a.com/w_100,h_200/x.jpg. Cut there, they may get other verdicts.
func (t *Table) CheckWholeURLs() error {
	if t.HasHeader() || t.options.Column != "" || t.host == len(t.Columns)-1 || !strings.ContainsRune(",;|", t.Delimiter) {
		return nil
	}
	doubtful := slices.DeleteFunc(slices.Clone(t.surveyed), func(r *Row) bool {
		url := cleanText(r.Raw(t.host))
		_, rest, _ := strings.Cut(strings.TrimSpace(r.Source), url)
		return url == beforePath.FindString(url) || len(rest) < 2 || strings.ContainsAny(rest, " \t\"")
	})
	if 2*len(doubtful) <= len(t.surveyed) {
		return nil
	}
	otherwise := "--column " + wholeLine + " if each line is one URL"
	if t.host > 0 {
		otherwise = "put the URLs in quotes"
	}
	return t.Errorf(doubtful[0], "no header shows whether %q ends the URL or belongs to it; give --column %d if it ends it, or %s", t.Delimiter, t.host+1, otherwise)
}
