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
