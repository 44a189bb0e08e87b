package sections

import (
	"github.com/robotscensus/robotscensus/internal/query"
	"github.com/robotscensus/robotscensus/internal/store"
	"github.com/robotscensus/robotscensus/reports"
)

// refusalColumns count the origins that told one of two crawls their policy and refused the other.
var refusalColumns = []query.Column{
	query.Origins("refused_now", "Answered the old crawl and refused the new", "old_outcome IN ('file', 'missing') AND new_outcome = 'refused'"),
	query.Origins("refused_before", "Refused the old crawl and answered the new", "old_outcome = 'refused' AND new_outcome IN ('file', 'missing')"),
}

// userAgentsDiffer is false for two archives, whose user agents are not recorded, and for a replay, which asks no site.
func userAgentsDiffer(a, b store.Crawl) bool {
	return query.MethodOf(a).UserAgent != query.MethodOf(b).UserAgent && a.Source != store.SourceReplay && b.Source != store.SourceReplay
}

// userAgentNotice is for two crawls whose user agents differ. The row has the refusalColumns.
func userAgentNotice(before, now store.Crawl, refusals row, unit string) reports.Text {
	differ := "differ"
	asked := func(crawl store.Crawl) reports.Text {
		if agent := query.MethodOf(crawl).UserAgent; agent != "" {
			return say("`{}` asked as `{}`", crawl.Name, agent)
		}
		differ = "may differ"
		return say("that of `{}` is not recorded", crawl.Name)
	}
	first, second := asked(before), asked(now)
	return say("**The user agents {}**: {}, and {}. A site can answer each differently, so a change may not be one over time. "+
		"{} answered the first and refused the second, and {} refused the first and answered the second.",
		differ, first, second, countOf(refusals, "refused_now", unit), refusals.Count("refused_before"))
}
