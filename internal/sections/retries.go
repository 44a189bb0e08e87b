package sections

import (
	"cmp"
	"slices"
	"time"

	"github.com/robotscensus/robotscensus/internal/capture"
	"github.com/robotscensus/robotscensus/internal/query"
	"github.com/robotscensus/robotscensus/internal/store"
	"github.com/robotscensus/robotscensus/reports"
)

// troubleFigures are about the crawl and not about the sites, so they have no weights.
func (s scope) troubleFigures() []query.Figure {
	if s.Crawl.Source == store.SourceImport {
		return nil
	}
	return []query.Figure{s.timeline(), s.retries(), s.inferredTimeouts()}
}

func (s scope) ofCrawl() string { return " WHERE crawl = " + query.Literal(s.Crawl.Name) }

// retries counts the origins that were asked again, by the cause.
func (s scope) retries() query.Figure {
	source := s.Origins().Unweighted().Select("retried", "SELECT selected.*, cause, retries, "+store.Answered+" AS answered\n"+
		"FROM selected JOIN profiles USING (crawl, profile)\nJOIN (SELECT origin, cause, count(*) AS retries FROM retries"+s.ofCrawl()+" GROUP BY 1, 2) r USING (origin)")
	return query.Figure{Name: "retries", Source: source, OrderBy: "2 DESC, 1", Columns: []query.Column{
		query.Key("cause", "Asked again because", "cause"), query.Origins("retries", "Retries").Adding("retries"),
		query.Origins("n", "Origins"), query.Origins("answered", "Then answered", "answered").Of("n"),
	}}
}

// inferredTimeouts counts the origins whose timeout was judged by their neighbours'.
func (s scope) inferredTimeouts() query.Figure {
	source := s.Origins().Unweighted().Select("inferred", "SELECT * FROM selected\nWHERE origin IN (SELECT origin FROM fetches"+s.ofCrawl()+
		" AND starts_with(error, "+query.Literal(capture.InferredTimeout)+"))")
	return query.Figure{Name: "inferred-timeouts", Source: source, Columns: []query.Column{query.Origins("n", "Timeouts inferred from their neighbours'")}}
}

// The kinds of event in a timeline, beside the causes of retries.
const (
	storedAnswer  = "answered"
	storedFailure = "unreachable"
)

// timeline has a row for each sixtieth or so of the crawl's time in which
// anything happened. It counts the origins that were stored then, and those that
// were first retried for each cause. It leaves out `crawl retry`, which may be days later.
func (s scope) timeline() query.Figure {
	source := s.Origins().Unweighted().Select("events", `SELECT kind, at
FROM (SELECT origin, fetched_at AS at, CASE WHEN outcome IN ('unreachable', 'skipped') THEN outcome ELSE 'answered' END AS kind
      FROM fetches`+s.ofCrawl()+`
      UNION ALL
      SELECT origin, min(failed_at), CASE WHEN cause <> 'replaced' THEN cause WHEN error LIKE 'status %' THEN 'answered' ELSE 'unreachable' END
      FROM retries`+s.ofCrawl()+` GROUP BY 1, 3) e
JOIN (SELECT origin FROM selected) o USING (origin)
LEFT JOIN (SELECT origin, min(failed_at) AS first_stored FROM retries`+s.ofCrawl()+` AND cause = 'replaced' GROUP BY 1) r USING (origin)
WHERE first_stored IS NULL OR at <= first_stored`).
		Add("stepped", "(SELECT greatest(1, ceil(extract(epoch FROM max(at) - min(at)) / 60))::bigint FROM events) AS step")
	f := query.Figure{Name: "timeline", Source: source, OrderBy: "1", Unlisted: true, Columns: []query.Column{
		query.Key("second", "From", "(floor(date_part('epoch', at) / step) * step)::bigint"), query.Value("step", "Seconds", "min(step)"),
	}}
	for _, kind := range []capture.RetryCause{storedAnswer, storedFailure, capture.CauseResolver, capture.CauseNetwork, capture.CauseThrottled, capture.CauseConnection} {
		f.Columns = append(f.Columns, query.Origins(string(kind), string(kind), "kind = "+query.Literal(string(kind))))
	}
	return f
}

// trouble tells how much trouble the crawl had, and when.
func (w *writer) trouble() {
	if w.Crawl.Source == store.SourceImport || w.asked() == 0 {
		return
	}
	w.Add(reports.Subheading("Trouble during the crawl"))
	if w.has(w.retries()) {
		w.Add(say("An origin was asked again after a failure that could have been the crawler's own, or an answer that told it to wait. A name that is itself broken counts under the resolver too, but is never answered."))
		w.show(w.retries(), wording{"cause": causeLabel})
	} else {
		w.Add(say("No retry is recorded."))
	}
	if inferred := w.table(w.inferredTimeouts()).Row().N("n"); inferred > 0 {
		w.Add(say("Of the timeouts, {} {} a verdict shared among the hosts of a silent address: such a host was asked only briefly, or not at all.",
			w.table(w.inferredTimeouts()).Row().Count("n"), agree(inferred, "is", "are")))
	}
	w.failuresOverTime()
}

func causeLabel(cause string) reports.Text {
	return say("{}", cmp.Or(capture.RetryCause(cause).Label(), cause))
}

// failuresOverTime draws running totals. Shares of each moment's attempts would
// make the end of every crawl, when only failing origins are left, look like an outage.
func (w *writer) failuresOverTime() {
	timeline := w.table(w.timeline())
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
		series, rows := reports.TimeSeries{Name: seriesNames[capture.RetryCause(column.Name)]}, timeline.Rows
		soFar := reports.Share{Total: w.asked()}
		for _, moment := range chart.Times {
			if len(rows) > 0 && rows[0].N("second") < moment.Unix() {
				soFar.N, rows = soFar.N+rows[0].N(column.Name), rows[1:]
			}
			series.Values = append(series.Values, soFar)
		}
		if column.IsCount() && soFar.N > 0 {
			chart.Series = append(chart.Series, series)
		}
	}
	w.Add(chart)
}

// seriesNames are short enough to stand at the ends of their lines.
var seriesNames = map[capture.RetryCause]string{
	storedAnswer: "Answered", storedFailure: "Could not be reached",
	capture.CauseResolver: "Retried: DNS failed", capture.CauseNetwork: "Retried: network down",
	capture.CauseThrottled: "Retried: told to wait", capture.CauseConnection: "Retried: no connection",
}
