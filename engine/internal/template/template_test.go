package template

import (
	"slices"
	"strings"
	"testing"

	"github.com/robotscensus/robotscensus/engine/internal/scan"
)

func linesOf(text string) []scan.Line { return scan.Lines(text, scan.Strict) }

func TestHash(t *testing.T) {
	long := strings.Repeat("Disallow: /a-rule-that-fills-the-buffer\n", 400)
	for _, c := range []struct {
		name, a, b string
		same       bool
	}{
		{"comments, blank lines and spacing", "User-agent: *\nDisallow: /a", "# hello\r\n\r\n user-agent :*\r\nDISALLOW:\t/a # why\r\n", true},
		{"the case of a token", "User-agent: GPTBot", "User-agent: gptbot", true},
		{"a sitemap's origin", "Sitemap: https://a.example/s.xml", "sitemap: http://www.b.example:8080/s.xml", true},
		{"a sitemap's bare host", "Sitemap: a.example/s.xml", "Sitemap: b.example/s.xml", true},
		{"Host", "Host: a.example", "Host: https://b.example", true},
		{"a pattern's host", "Disallow: https://a.example/x", "Disallow: http://b.example/x", true},
		{"a shop's id", "Disallow: /123/checkouts\nDisallow: /123/orders", "Disallow: /98765/checkouts\nDisallow: /98765/orders", true},
		{"another number", "Disallow: /2024/", "Disallow: /2025/", false},
		{"a sitemap's path", "Sitemap: https://a.example/s.xml", "Sitemap: https://a.example/t.xml", false},
		{"a URL and its path", "Disallow: https://a.example/x", "Disallow: /x", false},
		{"the case of a path", "Disallow: /a", "Disallow: /A", false},
		{"the kind of a rule", "Disallow: /a", "Allow: /a", false},
		{"a delay", "Crawl-delay: 1", "Crawl-delay: 2", false},
		{"the start of a long file", "Allow: /a\n" + long, "Allow: /b\n" + long, false},
	} {
		t.Run(c.name, func(t *testing.T) {
			if a, b := Hash(linesOf(c.a)), Hash(linesOf(c.b)); (a == b) != c.same || len(a) != 16 {
				t.Errorf("got %s and %s; the same: want %v", a, b, c.same)
			}
		})
	}
}

func TestGenerators(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"a comment", "# we use Shopify as our platform", "shopify"},
		{"patterns without the comment", "Disallow: /*preview_theme_id*\nDisallow: /collections/*%2b*", "shopify"},
		{"one pattern twice is not two", "Disallow: /*preview_theme_id*\nDisallow: /*preview_theme_id*", ""},
		{"a mention", "# moved away from Shopify\nDisallow: /shopify/", ""},
		{"a block in front of a file", "#BEGIN Cloudflare managed content\nDisallow: /wp-admin/", "cloudflare wordpress"},
		{"a plug-in", "# START YOAST BLOCK", "wordpress yoast"},
		{"Drupal", "Disallow: /comment/reply/\nDisallow: /node/add/\nDisallow: /filter/tips", "drupal"},
		{"Wix", "Disallow: /pro-gallery-webapp/v1/galleries/*", "wix"},
		{"WordPress in a subfolder", "Disallow: /blog/wp-admin/", "wordpress"},
		{"MediaWiki", "Disallow: /wiki/Special:", "mediawiki"},
		{"HubSpot", "Disallow: /_hcms/preview/\nDisallow: /hs/manage-preferences/", "hubspot"},
		{"Zendesk", "Disallow: /hc/activity\nDisallow: /hc/*/signin", "zendesk"},
		{"TYPO3", "Disallow: /typo3/", "typo3"},
		{"Salesforce", "# default robots.txt for sfdc communities sites", "salesforce"},
		{"Substack", "Disallow: /lovestack/*\nDisallow: /inbox/post/*", "substack"},
		{"Discourse", "Disallow: /user-api-key\nDisallow: /t/*/*.rss", "discourse"},
		{"common paths", "Disallow: /search\nDisallow: /libraries/\nDisallow:\n#", ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got := Generators(linesOf(c.text)); !slices.Equal(got, strings.Fields(c.want)) {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}
