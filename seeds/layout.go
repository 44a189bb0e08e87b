package seeds

import (
	"slices"
	"strings"

	"github.com/robotscensus/robotscensus/internal/input"
	"github.com/robotscensus/robotscensus/internal/origin"
)

// The names of columns, best first.
var (
	stratumNames = []string{"stratum", "strata", "category", "categories"}
	rankNames    = []string{"rank", "globalrank"}
)

// A layout says where a list keeps what. Each field is read from the first of
// its columns that a row fills, since JSON rows need not be alike.
type layout struct {
	host, stratum, rank []int
	thousands           string // the separator that the delimiter suggests
}

func findLayout(t *input.Table, host int, o Options) (l layout, err error) {
	l = layout{host: []int{host}, thousands: ","}
	if t.Delimiter == ';' {
		l.thousands = "."
	}
	if t.Keyed() && o.Column == "" {
		// "" is the name of an element that is a bare string.
		for _, other := range t.Called(append(input.HostNames(), "")...) {
			if sample := t.Sample(other); !slices.ContainsFunc(sample, isFilled) || slices.ContainsFunc(sample, origin.IsHost) {
				l.host = append(l.host, other)
			}
		}
	}
	if l.stratum, err = columns(t, "--stratum-column", o.StratumColumn, stratumNames); err != nil {
		return l, err
	}
	if l.rank, err = columns(t, "--rank-column", o.RankColumn, rankNames); err != nil {
		return l, err
	}
	if l.rank == nil && !t.HasHeader() {
		l.rank = l.unnamedRank(t)
	}
	return l, nil
}

func columns(t *input.Table, flag, value string, usual []string) ([]int, error) {
	if value == "" && t.Keyed() {
		return t.Called(usual...), nil
	}
	column, err := t.Column(flag, value, usual...)
	if column == input.NoColumn {
		return nil, err
	}
	return []int{column}, nil
}

// unnamedRank knows Tranco's "1,example.com", and any column that counts up from 1.
func (l layout) unnamedRank(t *input.Table) []int {
	for column := range min(len(t.Columns), 3) {
		sample, numbers, inOrder := t.Sample(column), 0, 0
		for _, text := range sample {
			if rank, ok := parseRank(text, l.thousands); ok {
				if numbers++; rank == int64(numbers) {
					inOrder++
				}
			}
		}
		tranco := column == 0 && l.host[0] == 1 && len(t.Columns) == 2 && t.Delimiter != ' '
		if 2*numbers >= len(sample) && (tranco || inOrder == numbers && numbers > 1) {
			return []int{column}
		}
	}
	return nil
}

func isFilled(text string) bool { return strings.TrimSpace(text) != "" }
