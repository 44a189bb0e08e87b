package finding_test

import "testing"

func TestSiteBlocked(t *testing.T) {
	expect(t, "site_blocked", []example{
		{"a slash", all + "Disallow: /a\nDisallow: /\n", at(3), ""},
		{"a star", all + "Disallow: *\n", at(2), ""},
		{"with an exception", all + "Disallow: /\nAllow: /public/\n", nil, ""},
		{"a named crawler", "User-agent: GPTBot\nDisallow: /\n", nil, ""},
	})
}

func TestSiteBlockedAdvice(t *testing.T) {
	expectAdvice(t, "site_blocked", []advised{
		{"removal would join the next group", all + "Disallow: /\nUser-agent: a\nDisallow: /\n", fails, `an empty "Disallow:" in its place`, ""},
		{"all are shut out", all + "Disallow: /\n", fails, "shuts out the search engines", ""},
		{"search engines by name", "User-agent: Googlebot\nUser-agent: bingbot\nDisallow: /a\n" + all + "Disallow: /\n", harmless, "(Googlebot, Bingbot)", ""},
		{"but not Google", "User-agent: Yeti\nDisallow:\n" + all + "Disallow: /\n", fails, "Yeti by name, but not Googlebot", ""},
	})
}
