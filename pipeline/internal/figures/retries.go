package figures

import (
	"github.com/robotscensus/robotscensus/pipeline/internal/capture"
	"github.com/robotscensus/robotscensus/pipeline/internal/store"
)

// Retries counts the origins that were asked again, by the cause. Like Timeline
// it is about the crawl and not about the sites, so it has no weights.
func (s Scope) Retries() Figure {
	sql := "SELECT origin, 1 AS origins, cause, retries, " + store.Answered + " AS answered\n" +
		"FROM selected JOIN (SELECT origin, cause, count(*) AS retries FROM retries WHERE crawl = " + literal(s.Crawl.Name) + " GROUP BY 1, 2) r USING (origin)"
	return Figure{
		Name: "retries", grain: selected(s.SQL(s.Crawl.Name)).then("retried", sql, sql), orderBy: "2 DESC, 1",
		Columns: []Column{
			key("cause", "Asked again because", "cause"), count("retries", "Retries", "").adding("retries"),
			count("n", "Origins", ""), count("answered", "Then answered", "answered").of("n"),
		},
	}
}

// The kinds of event in a Timeline, beside the causes of retries.
const (
	StoredAnswer  = "answered"
	StoredFailure = "unreachable"
)

// Timeline has a row for each sixtieth or so of the crawl's time in which
// anything happened. It counts the origins that were stored then, and those that
// were first retried for each cause. It leaves out `crawl retry`, which may be days later.
func (s Scope) Timeline() Figure {
	ofCrawl := " WHERE crawl = " + literal(s.Crawl.Name)
	sql := `SELECT origin, 1 AS origins, kind, step, (floor(extract(epoch FROM at) / step) * step)::bigint AS second
FROM (SELECT *, greatest(1, ceil(extract(epoch FROM max(at) OVER () - min(at) OVER ()) / 60))::bigint AS step
      FROM (SELECT origin, fetched_at AS at, CASE WHEN outcome IN ('unreachable', 'skipped') THEN outcome ELSE 'answered' END AS kind
            FROM fetches` + ofCrawl + `
            UNION ALL
            SELECT origin, min(failed_at), CASE WHEN cause <> 'replaced' THEN cause WHEN error LIKE 'status %' THEN 'answered' ELSE 'unreachable' END
            FROM retries` + ofCrawl + ` GROUP BY 1, 3) events
      JOIN (SELECT origin FROM selected) o USING (origin)
      LEFT JOIN (SELECT origin, min(failed_at) AS first_stored FROM retries` + ofCrawl + ` AND cause = 'replaced' GROUP BY 1) r USING (origin)
      WHERE first_stored IS NULL OR at <= first_stored) timed`
	f := Figure{
		Name: "timeline", grain: selected(s.SQL(s.Crawl.Name)).then("timeline", sql, sql), orderBy: "1",
		Columns: []Column{key("second", "From", "second"), value("step", "Seconds", "min(step)")},
	}
	for _, kind := range []capture.Cause{StoredAnswer, StoredFailure, capture.CauseResolver, capture.CauseNetwork, capture.CauseThrottled, capture.CauseConnection} {
		f.Columns = append(f.Columns, count(string(kind), string(kind), "kind = "+literal(string(kind))))
	}
	return f
}

// SharedVerdicts counts the origins whose timeout was judged by their neighbours'.
func (s Scope) SharedVerdicts() Figure {
	sql := "SELECT origin, 1 AS origins FROM selected\nWHERE origin IN (SELECT origin FROM fetches WHERE crawl = " + literal(s.Crawl.Name) +
		" AND starts_with(error, " + literal(capture.SharedVerdict) + "))"
	return Figure{Name: "shared-verdicts", grain: selected(s.SQL(s.Crawl.Name)).then("shared", sql, sql), Columns: []Column{count("n", "Origins", "")}}
}
