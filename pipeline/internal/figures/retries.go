package figures

import (
	"github.com/robotscensus/robotscensus/pipeline/internal/capture"
	"github.com/robotscensus/robotscensus/pipeline/internal/store"
)

// Retries counts the origins that were asked again, by the cause. Like Attempts
// it is about the crawl and not about the sites, so it has no weights.
func (s Scope) Retries() Figure {
	sql := "SELECT origin, 1 AS origins, cause, retries, " + store.Answered + " AS answered\n" +
		"FROM selected JOIN (SELECT origin, cause, count(*) AS retries FROM retries WHERE crawl = " + Literal(s.Crawl.Name) + " GROUP BY 1, 2) r USING (origin)"
	return Figure{
		Name: "retries", grain: selected(s.SQL(s.Crawl.Name)).then("retried", sql, sql), orderBy: "2 DESC, 1",
		Columns: []Column{
			key("cause", "Asked again because", "cause"), count("retries", "Retries", "").adding("retries"),
			count("n", "Origins", ""), count("answered", "Then answered", "answered").of("n"),
		},
	}
}

// Unreachable is the kind of an attempt that was stored without a complete answer.
const Unreachable = "unreachable"

// Attempts has a row for each sixtieth or so of the crawl's time in which any
// was made, with how many failed for each cause. It leaves out those of `crawl
// retry`, which may be days later.
func (s Scope) Attempts() Figure {
	crawl := Literal(s.Crawl.Name)
	sql := `SELECT origin, 1 AS origins, kind, step, (floor(extract(epoch FROM at) / step) * step)::bigint AS second
FROM (SELECT *, greatest(1, ceil(extract(epoch FROM max(at) OVER () - min(at) OVER ()) / 60))::bigint AS step
      FROM (SELECT origin, fetched_at AS at, outcome AS kind FROM fetches WHERE crawl = ` + crawl + `
            UNION ALL
            SELECT origin, failed_at, CASE WHEN cause = 'replaced' AND error NOT LIKE 'status %' THEN 'unreachable' ELSE cause END
            FROM retries WHERE crawl = ` + crawl + `) attempts
      JOIN (SELECT origin FROM selected) o USING (origin)
      LEFT JOIN (SELECT origin, min(failed_at) AS first_stored FROM retries WHERE crawl = ` + crawl + ` AND cause = 'replaced' GROUP BY 1) r USING (origin)
      WHERE first_stored IS NULL OR at <= first_stored) timed`
	f := Figure{
		Name: "attempts", grain: selected(s.SQL(s.Crawl.Name)).then("attempts", sql, sql), orderBy: "1",
		Columns: []Column{key("second", "From", "second"), value("step", "Seconds", "min(step)"), count("n", "Attempts", "").adding("1")},
	}
	for _, kind := range []capture.Cause{Unreachable, capture.CauseConnection, capture.CauseThrottled, capture.CauseNetwork, capture.CauseResolver} {
		f.Columns = append(f.Columns, count(string(kind), string(kind), "kind = "+Literal(string(kind))).adding("1").of("n"))
	}
	return f
}

// SharedVerdicts counts the origins whose timeout was judged by their neighbours'.
func (s Scope) SharedVerdicts() Figure {
	sql := "SELECT origin, 1 AS origins FROM selected\nWHERE origin IN (SELECT origin FROM fetches WHERE crawl = " + Literal(s.Crawl.Name) +
		" AND starts_with(error, " + Literal(capture.SharedVerdict) + "))"
	return Figure{Name: "shared-verdicts", grain: selected(s.SQL(s.Crawl.Name)).then("shared", sql, sql), Columns: []Column{count("n", "Origins", "")}}
}
