package finding_test

import "testing"

func TestSitemapBlocked(t *testing.T) {
	expectAdvice(t, "sitemap_blocked", []advised{
		{"by its folder", all + "Disallow: /data/\nSitemap: https://a.example/data/s.xml\n", fails, "line 2", all + "Disallow: /data/\nAllow: /data/s.xml$\nSitemap: https://a.example/data/s.xml\n"},
		{"by a rule that no Allow outranks", "User-agent: Bingbot\nDisallow: /*s*.xml*\nSitemap: https://a.example/s.xml\n", fails, "Bingbot", ""},
		{"by two rules", all + "Disallow: /s\nUser-agent: Googlebot\nDisallow: /s\nSitemap: https://a.example/s.xml\n", fails, "line 2 does the same", ""},
		{"on several hosts", all + "Disallow: /*s*.xml*\nSitemap: https://a.example/s\nSitemap: https://b.example/s.xml\n", harmless, "", ""},
	})
	expect(t, "sitemap_blocked", []example{
		{"opened again", all + "Disallow: /*.xml\nAllow: /sitemap.xml\nSitemap: https://a.example/sitemap.xml\n", nil, ""},
		{"a closed site", all + "Disallow: /\nSitemap: https://a.example/s.xml\n", nil, ""},
	})
}
