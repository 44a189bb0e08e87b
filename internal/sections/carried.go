package sections

import (
	"github.com/robotscensus/robotscensus/internal/query"
	"github.com/robotscensus/robotscensus/internal/store"
	"github.com/robotscensus/robotscensus/reports"
)

// carried counts the answers that a split import took over from an earlier period. Only an import has that figure.
func carried(crawls ...store.Crawl) (figures []query.Figure) {
	for _, crawl := range crawls {
		if crawl.Source == store.SourceImport {
			source := query.Rows("SELECT origin FROM fetches WHERE crawl = "+query.Literal(crawl.Name)+" AND carried", crawl.Name)
			figures = append(figures, query.Figure{Name: "carried-" + crawl.Name, Source: source, Columns: []query.Column{query.Origins("n", "Origins")}, Unlisted: true})
		}
	}
	return figures
}

func (c counted) carriedIn(crawl store.Crawl) (origins int64) {
	for _, f := range carried(crawl) {
		origins += c.table(f).Row().N("n")
	}
	return origins
}

// carriedNotice says how many answers were not given in their own period. It is nil if there are none.
func (c counted) carriedNotice(crawls ...store.Crawl) reports.Text {
	var carried reports.Share
	for _, crawl := range crawls {
		carried.N, carried.Total = carried.N+c.carriedIn(crawl), carried.Total+crawl.Asked
	}
	if carried.N == 0 {
		return nil
	}
	return say("Of the answers in these crawls, {} were carried over from an earlier period, in which the site was last seen. "+
		"A carried answer cannot show a change, so changes appear late or not at all.", carried)
}
