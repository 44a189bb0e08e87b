package template

import (
	"regexp"
	"slices"
	"strings"

	"github.com/robotscensus/robotscensus/engine/internal/scan"
)

// A platform is a generator that writes its lines itself, so that an owner has
// no part in their faults. It lists the values in its default file that have findings.
type platform struct {
	title                              string
	agents, allows, disallows, records []string
	// moreDisallows matches those that come in too many forms to list.
	moreDisallows *regexp.Regexp
}

// platforms is keyed by the generator's name.
var platforms = map[string]*platform{
	"civicplus": {
		title: "CivicPlus", agents: []string{"Siteimprove", "Siteimprovebot", "Baiduspider"}, records: []string{"/sitemap.xml", "20"},
		disallows: []string{
			"/search.aspx", "/Search.asp", "/Search.aspx", "/map.aspx", "/Map.aspx", "/currenteventsview.aspx", "/CurrentEventsView.aspx",
		},
	},
	"discourse":  {title: "Discourse", disallows: []string{"/*?api_key*", "/*?*api_key*", "/user-api-key/", "/session/", "/search/", "/tags/", "/admin/", "/groups/"}},
	"dnn":        {title: "DNN", agents: []string{"Yahoo Pipes 1.0", "msnbot", "Slurp"}, disallows: []string{"/js/"}},
	"hubspot":    {title: "HubSpot", disallows: []string{"/*?*hs_preview=*", "/*?*hsCacheBuster=*"}},
	"salesforce": {title: "Salesforce", allows: []string{"/"}, disallows: []string{"*/secur/forgotpassword.jsp?*"}},
	"shopify": {
		title: "Shopify", agents: []string{"MJ12bot", "Pinterest", "AhrefsBot", "AhrefsSiteAudit"}, records: []string{"1", "10"},
		disallows:     []string{"/*?*oseid=*", "/*preview_theme_id*", "/*preview_script_id*", "/a/downloads/-/*", "/carts", "/checkouts/"},
		moreDisallows: regexp.MustCompile(`^(/?\*)?(/(collections|blogs)/\*(sort_by|\+|%2[Bb]|filter\*&\*filter)\*|(/collections/\*)?/products/\*-(\[a-f0-9\])+-remote|/\*\?\*ls(=|%3[Dd]).*)$`),
	},
	"squarespace": {title: "Squarespace", moreDisallows: regexp.MustCompile(`^/\*[?&]((author|tag|month|view|reversePaginate)=\*|format=json-pretty)$`)},
	"substack":    {title: "Substack", disallows: []string{"/lovestack/*", "/inbox/post/*", "/notes/post/*", "/p/*/comment/*"}},
	"wix": {
		title: "Wix", agents: []string{"dotbot", "AhrefsBot", "PetalBot"}, records: []string{"10"},
		allows: []string{"/"}, disallows: []string{"/_partials*", "/pro-gallery-webapp/v1/galleries/*"},
	},
}

func (p *platform) wrote(line *scan.Line) bool {
	switch line.Kind {
	case scan.UserAgent:
		return slices.Contains(p.agents, line.Value)
	case scan.Allow:
		return slices.Contains(p.allows, line.Value)
	case scan.Disallow:
		return slices.Contains(p.disallows, line.Value) || p.moreDisallows != nil && p.moreDisallows.MatchString(line.Value)
	}
	return slices.Contains(p.records, line.Value) && (strings.EqualFold(line.Key, "sitemap") || strings.EqualFold(line.Key, "crawl-delay"))
}

// Platforms tells which lines of one file a platform wrote. The zero value knows of none.
type Platforms struct {
	found []*platform
	// The lines that open and close the block that Cloudflare puts in front of a site's file.
	managedStart, managedEnd int
}

// PlatformsOf takes a file's lines and its generators.
func PlatformsOf(lines []scan.Line, generators []string) (p Platforms) {
	for _, name := range generators {
		if known, ok := platforms[name]; ok {
			p.found = append(p.found, known)
		}
	}
	if slices.Contains(generators, "cloudflare") {
		p.managedStart, p.managedEnd = ManagedBlock(lines)
	}
	return p
}

// ManagedBlock gives the first and last line of Cloudflare's block, or zeros.
func ManagedBlock(lines []scan.Line) (start, end int) {
	for i := range lines {
		switch comment := scan.Lower(strings.TrimSpace(lines[i].Comment())); {
		case strings.HasPrefix(comment, "begin cloudflare managed"):
			start = i + 1
		case strings.HasPrefix(comment, "end cloudflare managed") && start > 0:
			return start, i + 1
		}
	}
	return 0, 0
}

// Of gives the platform that wrote a line, or "".
func (p *Platforms) Of(line *scan.Line) string {
	if p.managedStart < line.Number && line.Number < p.managedEnd {
		return "Cloudflare"
	}
	for _, known := range p.found {
		if known.wrote(line) {
			return known.title
		}
	}
	return ""
}
