package finding_test

import "testing"

func TestNoLeadingSlash(t *testing.T) {
	expect(t, "no_leading_slash", []example{
		{"a name", all + "Disallow: admin/\nDisallow: ?q=\n", at(2, 3), "\"admin/\""},
		{"a slash or a star", all + "Disallow: /a\nDisallow: *.pdf\nDisallow: \n", nil, ""},
		{"a URL has its own finding", all + "Disallow: https://example.com/a\n", nil, ""},
	})
}

func TestNoLeadingSlashAdvice(t *testing.T) {
	expectAdvice(t, "no_leading_slash", []advised{
		{"a word that is no path", all + "Disallow: None\n", fails, "Give a path", ""},
		{"a folder", all + "  disallow:admin/\t# ours\n", fails, `"/admin/" becomes blocked for *`, all + "  disallow:/admin/\t# ours\n"},
		{"a query", all + "Disallow: ?sort=\n", fails, "", all + "Disallow: /*?sort=\n"},
		{"an ending", all + "Disallow: .pdf$\n", fails, "", all + "Disallow: /*.pdf$\n"},
		{"in quotes", all + "Disallow: \"/a\"\n", fails, "", all + "Disallow: /a\n"},
		{"a bare host", all + "Disallow: www.example.com\n", fails, "", ""},
		{"another key", all + "Allow: Sitemap:\n", fails, "", ""},
		{"unclear", all + "Disallow: ./\n", fails, "", ""},
	})
}
