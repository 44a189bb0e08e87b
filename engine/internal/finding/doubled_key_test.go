package finding_test

import "testing"

func TestDoubledKey(t *testing.T) {
	expectAdvice(t, "doubled_key", []advised{
		{"a rule", all + "Disallow: Disallow: /old/\n", fails, "twice", all + "Disallow: /old/\n"},
		{"with another slip", all + "disallow:Disallow: old/ # gone\n", fails, "", all + "Disallow: /old/ # gone\n"},
		{"a token", "User-agent: User-agent: Bingbot\nDisallow: /a\n", fails, "", "User-agent: Bingbot\nDisallow: /a\n"},
		{"a sitemap", "Sitemap: Sitemap: https://a.example/s\n", fails, "", "Sitemap: https://a.example/s\n"},
	})
	expect(t, "doubled_key", []example{
		{"a key in a path", all + "Disallow: /disallow:x\n", nil, ""},
		{"no key", all + "ha: ha: ha\n", nil, ""},
	})
	expectOnly(t, "doubled_key", all+"Disallow: Disallow: /old/\n")
}
