package finding_test

import "testing"

func TestFullURLPattern(t *testing.T) {
	expect(t, "full_url_pattern", []example{
		{"a URL", all + "Disallow: HTTPS://example.com/a?b\n", at(2), "\"Disallow: /a?b\""},
		{"a host", all + "Disallow: http://example.com\n", at(2), "\"/\""},
		{"in a query", all + "Disallow: /go?to=https://example.com/\n", nil, ""},
	})
}

func TestFullURLPatternAdvice(t *testing.T) {
	expectAdvice(t, "full_url_pattern", []advised{
		{"of the sitemap's host", all + "Disallow: http://www.a.example/b\nSitemap: https://a.example/s\n", fails, "", all + "Disallow: /b\nSitemap: https://a.example/s\n"},
		{"of another host", all + "Disallow: http://b.example/b\nSitemap: https://a.example/s\n", fails, `robots.txt of "b.example"`, ""},
		{"of a subdomain", all + "Disallow: http://shop.a.com/b\n", fails, "", ""},
		{"of a domain under a suffix", all + "Disallow: http://www.a.co.uk/b\n", fails, "", all + "Disallow: /b\n"},
		{"of a whole site", all + "Disallow: https://staging.a.example/\n", fails, "whole site", ""},
	})
}
