package verdicts

import (
	"math"
	"slices"
	"strings"

	"github.com/robotscensus/robotscensus/internal/input"
	"github.com/robotscensus/robotscensus/internal/origin"
	"github.com/robotscensus/robotscensus/pipeline/internal/weight"
)

// missingNumbers are how spreadsheets, R, pandas and databases write that there is none.
var missingNumbers = []string{"", "na", "n/a", "#n/a", "nan", "null", "none", `\n`}

// A weigher reads the weights of one table's rows.
type weigher struct {
	table   *input.Table
	column  int
	numbers weight.Column

	unweighed, weighed int64
	sum                float64
	total              error // while the last row is the total of the others, which would halve every share
}

func newWeigher(t *input.Table, name string) (w *weigher, err error) {
	w = &weigher{table: t}
	if w.column, err = t.Column("--weight", name); err == nil && w.column != input.NoColumn {
		w.numbers = weight.NewColumn(t.Sample(w.column), t.Delimiter)
	}
	return w, err
}

// weigh gives 1 without a column, and 0 for a row whose cells have a fault.
func (w *weigher) weigh(row *input.Row, fault error) (float64, error) {
	if w.column == input.NoColumn {
		return 1, nil
	}
	text := row.Text(w.column)
	switch heavy, ok := w.numbers.Parse(text); {
	case fault == nil && ok:
		return heavy, nil
	case fault == nil && !slices.Contains(missingNumbers, strings.ToLower(text)):
		return 0, w.table.Errorf(row, "%s is no weight: %s", origin.Quote(text), weight.Advice)
	}
	w.unweighed++
	return 0, nil
}

// note adds up the rows. Among the first few, a weight may equal the sum by chance.
func (w *weigher) note(row *input.Row, heavy float64, noURL error) {
	if heavy == 0 {
		return
	}
	if w.total = nil; noURL != nil && w.weighed >= 3 && math.Abs(heavy-w.sum) <= w.sum/1e6 {
		w.total = w.table.Errorf(row, "the last row has no URL, and its weight is the total of the others: delete it")
	}
	w.weighed, w.sum = w.weighed+1, w.sum+heavy
}
