package finding_test

import "testing"

func TestUnknownKey(t *testing.T) {
	expect(t, "unknown_key", []example{
		{"unknown", all + "Block: /a\n", at(2), "\"Block\""},
		{"a URL", "https://example.com/sitemap.xml\n" + all, at(1), "Sitemap:"},
		{"extensions", all + "Host: example.com\nClean-param: a\nContent-Signal: ai-train=no\nContent-Usage: train-ai=n\nLicense: https://example.com/l.xml\n", nil, ""},
		{"misspelt", all + "Disalow: /a\n", nil, ""},
	})
}

func TestUnknownKeyAdvice(t *testing.T) {
	expectAdvice(t, "unknown_key", []advised{
		{"made up", all + "Deny: /a\n", fails, "", ""},
		{"a sitemap's URL", all + "https://a.example/sitemap.xml\n", fails, "", all + "Sitemap: https://a.example/sitemap.xml\n"},
		{"an extension", all + "ACAP-disallow-crawl: /a\n", harmless, "", ""},
	})
}
