package report

import (
	"time"

	"github.com/robotscensus/robotscensus/pipeline/internal/capture"
	"github.com/robotscensus/robotscensus/pipeline/internal/figures"
	"github.com/robotscensus/robotscensus/reports"
)

// retries tells how much trouble the crawl had, and when.
func (w *writer) retries() {
	if w.Crawl.Imported() || w.asked() == 0 {
		return
	}
	w.Add(reports.Subheading("Trouble during the crawl"))
	if w.has(w.Retries()) {
		w.Add(say("A failure was stored only once it had been repeated while the resolver and other sites were working. Until then the origin was asked again. A name that is itself broken counts under the resolver, but is not answered in the end."))
		w.show(w.Retries(), wording{"cause": causeLabel})
	} else {
		w.Add(say("No retry is recorded."))
	}
	if shared := w.onlyRow(w.SharedVerdicts()).N("n"); shared > 0 {
		w.Add(say("Of the timeouts, {} {} a verdict shared among the hosts of a silent address: such a host was asked only briefly, or not at all.",
			shared, agree(shared, "is", "are")))
	}
	w.failuresOverTime()
}

func causeLabel(cause string) reports.Text {
	for _, known := range capture.Causes() {
		if string(known.Cause) == cause {
			return say("{}", known.Label)
		}
	}
	return say("{}", cause)
}

func (w *writer) failuresOverTime() {
	attempts := w.table(w.Attempts())
	chart := reports.TimeChart{
		Name: "failures-over-time", Title: "Attempts that failed, as a share of those made at the time.", Stacked: true,
		Note: "An outage is a peak that few stored failures go with. At the end of a crawl only failing origins are left to ask. A gap is a time without attempts.",
	}
	var kinds []string
	for _, column := range attempts.Columns {
		var failed int64
		for _, row := range attempts.Rows {
			failed += row.N(column.Name)
		}
		if column.Of != "" && failed > 0 {
			kinds = append(kinds, column.Name)
			chart.Series = append(chart.Series, reports.TimeSeries{Name: seriesName(column.Name)})
		}
	}
	if len(kinds) == 0 || len(attempts.Rows) < 2 {
		return
	}
	add := func(second int64, share func(kind string) reports.WeightedShare) {
		chart.Times = append(chart.Times, time.Unix(second, 0))
		for i, kind := range kinds {
			chart.Series[i].Values = append(chart.Series[i].Values, share(kind))
		}
	}
	next := attempts.Rows[0].N("second")
	for _, row := range attempts.Rows {
		if row.N("second") > next {
			add(next, func(string) reports.WeightedShare { return reports.WeightedShare{} })
		}
		add(row.N("second"), row.Share)
		next = row.N("second") + row.N("step")
	}
	w.Add(chart)
}

func seriesName(kind string) string {
	if kind == figures.Unreachable {
		return "stored as unreachable"
	}
	return "retried: " + kind
}
