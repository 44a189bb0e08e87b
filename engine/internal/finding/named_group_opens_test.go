package finding_test

import "testing"

func TestNamedGroupOpens(t *testing.T) {
	expect(t, "named_group_opens", []example{
		{"rules not repeated", all + "Disallow: /private/\nDisallow: /*.pdf$\n\nUser-agent: Googlebot\nDisallow: /tmp/\n", at(5), "\"/private/\", which line 2"},
		{"one rule forgotten", all + "Disallow: /private/\nDisallow: /*.pdf$\n\nUser-agent: a\nUser-agent: b\nDisallow: /private/\n", at(5), "line 3"},
		{"only a delay", all + "Disallow: /private/\nDisallow: /*.pdf$\n\nUser-agent: Bingbot\nCrawl-delay: 5\n", at(5), ""},
		{"a blanket Allow", all + "Disallow: /private/\nDisallow: /*.pdf$\n\nUser-agent: GPTBot\nAllow: /\n", at(5), ""},
		{"closed twice", all + "Disallow: /a/\nDisallow: /a/\nUser-agent: b\nDisallow: /c\n", at(4), ""},
		{"repeated in another order", all + "Disallow: /private/\nDisallow: /*.pdf$\n\nUser-agent: a\nDisallow: /*.pdf$\nDisallow: /priv\n", nil, ""},
		{"repeated in a second group", all + "Disallow: /private/\nDisallow: /*.pdf$\n\nUser-agent: a\nDisallow: /private/\nUser-agent: a\nDisallow: /*.pdf\n", nil, ""},
		{"blocked by name", all + "Disallow: /private/\nDisallow: /*.pdf$\n\nUser-agent: GPTBot\nDisallow: /\n", nil, ""},
		{"singled out", all + "Disallow: /private/\nDisallow: /*.pdf$\n\nUser-agent: a\nAllow: /private/\nDisallow: /*.pdf$\n", nil, ""},
		{"a list of who may enter", all + "Disallow: /\nUser-agent: Googlebot\nAllow: /\n", nil, ""},
		{"freed by an empty Disallow", all + "Disallow: /private/\nDisallow: /*.pdf$\n\nUser-agent: a\nCrawl-delay: 1\nDisallow:\n", nil, ""},
		{"advertising", all + "Disallow: /private/\nDisallow: /*.pdf$\n\nUser-agent: Mediapartners-Google\nAllow: /\n", nil, ""},
	})
}

func TestNamedGroupOpensAdvice(t *testing.T) {
	expectAdvice(t, "named_group_opens", []advised{
		{"a search engine", all + "Disallow: /a\nUser-agent: Bingbot\nCrawl-delay: 1\n", fails, "becomes blocked for Bingbot", all + "Disallow: /a\nUser-agent: Bingbot\nDisallow: /a\nCrawl-delay: 1\n"},
		{"the copy is exact", all + "Disallow: /\u00A0\nUser-agent: Bingbot\n", fails, "", all + "Disallow: /\u00A0\nUser-agent: Bingbot\nDisallow: /\u00A0\n"},
		{"any other crawler", all + "Disallow: /a\nUser-agent: b\nCrawl-delay: 1\n", harmless, "", ""},
		{"a choice among the rules", all + "Disallow: /a\nDisallow: /b\nUser-agent: Bingbot\nDisallow: /a\n", harmless, "", ""},
	})
}
