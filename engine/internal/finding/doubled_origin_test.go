package finding_test

import "testing"

func TestDoubledOrigin(t *testing.T) {
	expect(t, "doubled_origin", []example{
		{"URLs that hold another", "Sitemap: https://archive.example/web/2020/https://a.example/s.xml\nSitemap: https://proxy.example/https://a.example/s.xml\n" +
			"Sitemap: https://a.example/s.php?site=https://a.example/\nSitemap: https://a.example/cache/https://a.example/s.xml\n", nil, ""},
		{"its own host in a query", "Sitemap: https://a.example?site=//a.example/s.xml\n", nil, ""},
		{"a host as a name", "Sitemap: https://a.example/a.example/s.xml\nSitemap: https://a.example/a.example.xml\nSitemap: https://a.example//s.xml\n", nil, ""},
	})
	expectOnly(t, "relative_sitemap", all+"Disallow: /a/\nSitemap: https://https://a.example/s.xml\n")
}

func TestDoubledOriginAdvice(t *testing.T) {
	var examples []advised
	for value, fixed := range map[string]string{
		"https://a.examplehttps://a.example/s.xml":         "https://a.example/s.xml",
		"HTTP://A.example/https://www.a.example/s.xml":     "https://www.a.example/s.xml",
		"https://a.example/https:/a.example/s.xml":         "https://a.example/s.xml",
		"https://a.example/en/https://a.example/en/s.xml":  "https://a.example/en/s.xml",
		"ftp://a.exampleftp://a.example/s.xml":             "ftp://a.example/s.xml",
		"https://a.example//a.example/s.xml":               "https://a.example/s.xml",
		"https://a.examplea.example?feed=sitemap":          "https://a.example?feed=sitemap",
		"https://www.a.examplewww.a.example/s.xml":         "https://www.a.example/s.xml",
		"https://a.example/1.xmlhttps://a.example/2.xml":   "https://a.example/1.xml\nSitemap: https://a.example/2.xml",
		"https://a.example/1.xml, https://b.example/2.xml": "https://a.example/1.xml\nSitemap: https://b.example/2.xml",
	} {
		examples = append(examples, advised{value, "Sitemap: " + value + "\n", fails, "", "Sitemap: " + fixed + "\n"})
	}
	expectAdvice(t, "doubled_origin", append(examples, advised{"two hosts", "Sitemap: https://a.examplehttps://cdn.example/s.xml\n", fails, "Keep the one", ""}))
}
