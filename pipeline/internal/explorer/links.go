package explorer

import (
	"cmp"
	"maps"
	"net/url"
	"slices"

	"github.com/robotscensus/robotscensus/seeds"
)

// crawlLinks turns the links of a report on one crawl, or on a series, into URLs.
func (c *choices) crawlLinks(crawl string) func(link string) string {
	return func(link string) string {
		query, _ := url.ParseQuery(link) // figures.Link wrote it
		crawl := cmp.Or(query.Get("crawl"), crawl)
		page := c.Address.Without("section")
		switch {
		case query.Has("origin"):
			return sitePath(query.Get("origin"), crawl)
		case query.Has("lead"):
			return fitting(page.With("agent", query.Get("lead")))
		case query.Has("only"):
			label, _ := c.cutCondition(query.Get("only"))
			others := slices.DeleteFunc(slices.Clone(page.query["where"]), func(condition string) bool {
				other, _ := c.cutCondition(condition)
				return sameWords(other, label)
			})
			return fitting(page.Without("by").With("where", append(others, query.Get("only"))...))
		}
		sites := page.At(crawlPath(crawl)+"/sites", "where")
		if query.Has("figure") {
			sites = page.At(sites.path, "where", "by", "weight").With("lead", page.query["agent"]...)
		}
		maps.Copy(sites.query, query)
		return fitting(sites.Without("crawl"))
	}
}

// changesLinks turns the links of a report on changes into URLs.
func (c *choices) changesLinks(link string) string {
	query, _ := url.ParseQuery(link) // figures.Link wrote it
	if query.Has("origin") {
		return sitePath(query.Get("origin"), "")
	}
	sites := c.Address.At("/changes/sites", "old", "new", "pair", "where", "agent")
	if query.Has("of") {
		sites = sites.With("by", c.selection.By).With("weight", c.Address.query["weight"]...)
	}
	maps.Copy(sites.query, query)
	return fitting(sites)
}

// fitting gives no URL that the server would refuse.
func fitting(a address) string {
	if len(a.String()) > maxQueryBytes {
		return ""
	}
	return a.String()
}

// sitePath leads to an origin's answer in a crawl, or else to its latest.
func sitePath(origin, crawl string) string {
	parsed, _, err := seeds.ParseOrigin(origin)
	if err != nil {
		return ""
	}
	page := address{path: "/sites/" + url.PathEscape(parsed.Host)}.With("origin", origin)
	if crawl != "" {
		page = page.With("crawl", crawl)
	}
	return page.String()
}
