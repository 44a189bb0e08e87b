package report

import (
	"slices"
	"time"

	"github.com/robotscensus/robotscensus/pipeline/internal/capture"
	"github.com/robotscensus/robotscensus/pipeline/internal/figures"
	"github.com/robotscensus/robotscensus/reports"
)

// retries tells how much trouble the crawl had, and when.
func (w *writer) retries() {
	if w.Crawl.Source == "import" || w.asked() == 0 {
		return
	}
	w.Add(reports.Subheading("Trouble during the crawl"))
	if w.has(w.Retries()) {
		w.Add(say("An origin was asked again after a failure that could have been the crawler's own, or an answer that told it to wait. A name that is itself broken counts under the resolver too, but is never answered."))
		w.show(w.Retries(), wording{"cause": causeLabel})
	} else {
		w.Add(say("No retry is recorded."))
	}
	if shared := w.onlyRow(w.SharedVerdicts()).N("n"); shared > 0 {
		w.Add(say("Of the timeouts, {} {} a verdict shared among the hosts of a silent address: such a host was asked only briefly, or not at all.",
			w.onlyRow(w.SharedVerdicts()).Count("n"), agree(shared, "is", "are")))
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

// failuresOverTime draws running totals. Shares of each moment's attempts would
// make the end of every crawl, when only failing origins are left, look like an outage.
func (w *writer) failuresOverTime() {
	timeline := w.table(w.Timeline())
	if len(timeline.Rows) < 2 {
		return
	}
	chart := reports.TimeChart{
		Name: "failures-over-time", Title: "Answers, failures and retries so far, as shares of all origins.",
		Note: "In an outage the answers level off and the retries step up. Failures that were replaced later stand as they first were.",
	}
	for _, row := range timeline.Rows {
		chart.Times = append(chart.Times, time.Unix(row.N("second"), 0), time.Unix(row.N("second")+row.N("step"), 0))
	}
	chart.Times = slices.Compact(chart.Times)
	for _, column := range timeline.Columns {
		series, rows := reports.TimeSeries{Name: seriesName(column.Name)}, timeline.Rows
		soFar := reports.Share{Total: w.asked()}
		for _, moment := range chart.Times {
			if len(rows) > 0 && rows[0].N("second") < moment.Unix() {
				soFar.N, rows = soFar.N+rows[0].N(column.Name), rows[1:]
			}
			series.Values = append(series.Values, reports.WeightedShare{Share: soFar})
		}
		if column.IsCount() && soFar.N > 0 {
			chart.Series = append(chart.Series, series)
		}
	}
	w.Add(chart)
}

func seriesName(kind string) string {
	if kind == figures.StoredAnswer || kind == figures.StoredFailure {
		return kind
	}
	return "retried: " + kind
}
