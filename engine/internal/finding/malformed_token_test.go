package finding_test

import "testing"

func TestMalformedToken(t *testing.T) {
	expect(t, "malformed_token", []example{
		{"a version", "User-agent: GPTBot/1.2\nDisallow: /\n", at(1), "read as \"GPTBot\""},
		{"spaces and a star", "User-agent: Sogou web spider\nUser-agent: Googlebot*\nDisallow: /\n", at(1, 2), ""},
		{"nobody", "User-agent: \nUser-agent: *bot\nDisallow: /\n", at(1, 2), "names no crawler"},
		{"sound", "User-agent: *\nUser-agent: AI2Bot\nUser-agent: archive.org_bot # a comment\nDisallow: /\n", nil, ""},
		{"a list has its own finding", "User-agent: a, b\nDisallow: /\n", nil, ""},
	})
}

func TestMalformedTokenAdvice(t *testing.T) {
	expectAdvice(t, "malformed_token", []advised{
		{"long gone", "User-agent: Web Site Copier\nDisallow: /\n", harmless, "", ""},
		{"a version", "User-agent: GPTBot/1.2\nDisallow: /\n", harmless, "changes no verdict", "User-agent: GPTBot\nDisallow: /\n"},
		{"hits another crawler", "User-agent: Googlebot Image\nDisallow: /\n", fails, "Googlebot ends up blocked altogether", "User-agent: Googlebot-Image\nDisallow: /\n"},
		{"does not narrow", "User-agent: Bingbot Mobile\nDisallow: /\n", fails, "Bingbot ends up blocked altogether", ""},
		{"a whole header", "User-agent: Mozilla/5.0 (compatible; GPTBot/1.0)\nDisallow: /\n", fails, "", "User-agent: GPTBot\nDisallow: /\n"},
		{"meant for all", "User-agent: **\nDisallow: /a\n", fails, "", ""},
	})
}
