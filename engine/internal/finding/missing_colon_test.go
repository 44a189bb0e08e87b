package finding_test

import "testing"

func TestMissingColon(t *testing.T) {
	expect(t, "missing_colon", []example{
		{"a rule", all + "Disallow /a\n", at(2), "\"Disallow:\""},
		{"a colon later in the line", "Sitemap https://example.com/s.xml\n" + all, at(1), "\"Sitemap:\""},
		{"a wide colon", "User-agent：*\nDisallow: /a\n", at(1), "\"User-agent:\""},
		{"stray text", all + "keep out\n", at(2), "put # in front"},
		{"a comment", all + "# keep out\n", nil, ""},
	})
}

func TestMissingColonAdvice(t *testing.T) {
	expectAdvice(t, "missing_colon", []advised{
		{"a rule", all + "Disallow /a # old\n", fails, "", all + "Disallow: /a # old\n"},
		{"misspelt too", all + "Disalow /a\n", fails, "", all + "Disallow: /a\n"},
		{"a sitemap", all + "Sitemap https://a.example/s\n", fails, "", all + "Sitemap: https://a.example/s\n"},
		{"the whole site", all + "Disallow /\n", fails, "closes the whole site", all + "Disallow: /\n"},
		{"a sentence", all + "Disallow all bad robots\n", fails, "", ""},
		{"a lone path", all + "/login\n", fails, "", ""},
		{"a comment without its mark", all + "written by hand\n", harmless, "", ""},
	})
}
