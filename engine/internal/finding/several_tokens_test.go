package finding_test

import "testing"

func TestSeveralTokens(t *testing.T) {
	expect(t, "several_tokens", []example{
		{"a list", "User-agent: GPTBot, CCBot\nUser-agent: Googlebot Bingbot\nDisallow: /\n", at(1, 2), "\"GPTBot\""},
		{"a lost line end", "User-agent: * Disallow: /\nUser-agent: a Disallow: /\n", at(1, 2), ""},
		{"one name", "User-agent: Sogou web spider\nUser-agent: Linguee Bot\nUser-agent: HTTrack [NC,OR]\nUser-agent: Spider/2.0;+http://example.com\nUser-agent: Mozilla/4.0 (compatible; MSIE 6.0)\nDisallow: /\n", nil, ""},
	})
}

func TestSeveralTokensAdvice(t *testing.T) {
	expectAdvice(t, "several_tokens", []advised{
		{"a list", "User-agent: GPTBot, CCBot\nDisallow: /\n", fails, "becomes blocked for CCBot", "User-agent: GPTBot\nUser-agent: CCBot\nDisallow: /\n"},
		{"a lost rule", "User-agent: Bingbot Allow: /\nUser-agent: b\nDisallow: /\n", fails, "Bingbot ends up blocked", "User-agent: Bingbot\nAllow: /\nUser-agent: b\nDisallow: /\n"},
		{"in a list to block", "User-agent: a/1 Disallow: /\nUser-agent: b\nDisallow: /\n", harmless, "", "User-agent: a/1\nDisallow: /\nUser-agent: b\nDisallow: /\n"},
	})
}
