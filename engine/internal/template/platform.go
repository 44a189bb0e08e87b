package template

import (
	"regexp"
	"slices"
	"strings"

	"github.com/robotscensus/robotscensus/engine/internal/scan"
)

// A platform is a generator that writes its lines itself, so that an owner has
// no part in their faults.
type platform struct {
	title string
	// stock matches, as "key: value" with the key in lower case, the lines of its
	// default file that have findings.
	stock *regexp.Regexp
}

func stockOf(lines ...string) *regexp.Regexp {
	return regexp.MustCompile("^(" + strings.Join(lines, "|") + ")$")
}

// platforms is keyed by the generator's name.
var platforms = map[string]platform{
	"civicplus":  {"CivicPlus", stockOf(`sitemap: /sitemap\.xml`, `user-agent: (Siteimprove.*|Baiduspider|Yandex)`, `disallow: /([Ss]earch|[Mm]ap|[Cc]urrent[Ee]vents[Vv]iew)\.aspx?`)},
	"discourse":  {"Discourse", stockOf(`(disallow|noindex): /(\*\?\*?api_key\*|(user-api-key|session|search|tags|admin|groups)/?)`)},
	"dnn":        {"DNN", stockOf(`disallow: /js/`, `user-agent: (Yahoo Pipes 1\.0|msnbot|Slurp)`)},
	"hubspot":    {"HubSpot", stockOf(`disallow: /\*\?\*(hs_preview|hsCacheBuster)=\*`)},
	"salesforce": {"Salesforce", stockOf(`allow: /`, `disallow: \*/secur/forgotpassword\.jsp\?\*`)},
	"shopify": {"Shopify", stockOf(
		`disallow: (/\*|\*)?/(collections|blogs)/\*(sort_by|\+|%2[Bb]|filter\*&\*filter)\*`,
		`disallow: (/\*)?(/collections/\*)?/products/\*-(\[a-f0-9\])+-remote`,
		`disallow: /(\*\?\*oseid=\*|\*preview_(theme|script)_id\*|\*/\*\?\*ls(=|%3[Dd]).*|a/downloads/-/\*|carts|checkouts/)`,
		`user-agent: (MJ12bot|Pinterest|AhrefsBot|AhrefsSiteAudit)`, `crawl-delay: 10?`,
	)},
	"squarespace": {"Squarespace", stockOf(`disallow: /\*[?&]((author|tag|month|view|reversePaginate)=\*|format=json-pretty)`)},
	"substack":    {"Substack", stockOf(`disallow: /(lovestack|inbox/post|notes/post|p/\*/comment)/\*`)},
	"wix":         {"Wix", stockOf(`allow: /`, `disallow: /(_partials|pro-gallery-webapp/v1/galleries/)\*`, `user-agent: (dotbot|AhrefsBot|PetalBot)`, `crawl-delay: 10`)},
}

// Platforms tells which lines of one file a platform wrote. The zero value knows of none.
type Platforms struct {
	found []platform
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
		if known.stock.MatchString(scan.Lower(line.Key) + ": " + line.Value) {
			return known.title
		}
	}
	return ""
}
