package finding_test

import "testing"

func TestMissingColon(t *testing.T) {
	expect(t, "missing_colon", []example{
		{"a rule", all + "Disallow /a\n", at(2), "\"Disallow:\""},
		{"a colon later in the line", "Sitemap https://example.com/s.xml\n" + all, at(1), "\"Sitemap:\""},
		{"a wide colon", "User-agent：*\nDisallow: /a\n", at(1), "\"User-agent:\""},
		{"stray text", all + "keep out\n", at(2), "put # in front"},
		{"other keys", all + "Allow-origin:*\nSitemap-index: https://a.example/s\nSitemaps: https://a.example/s\n", nil, ""},
		{"a comment", all + "# keep out\n", nil, ""},
	})
}

func TestOtherWhiteSpaceBeforeAMisspeltKey(t *testing.T) {
	expectAdvice(t, "invisible_character", []advised{
		{"vertical tabs", all + "\v\vllOw:\n", fails, "U+000B", all + "Allow:\n"},
		{"no-break spaces", all + "\u00A0\u00A0\u00A0Disalow:/a\n", fails, "U+00A0", all + "Disallow:/a\n"},
	})
	expect(t, "stray_text", []example{{"alone", "\v\vllOw:", at(0), `start it with "Allow:"`}})
}

func TestMissingColonAdvice(t *testing.T) {
	expectAdvice(t, "missing_colon", []advised{
		{"a rule", all + "Disallow /a # old\n", fails, "", all + "Disallow: /a # old\n"},
		{"misspelt too", all + "Disalow /a\n", fails, "", all + "Disallow: /a\n"},
		{"misspelt, and without a slash", all + "Disalow admin/\n", fails, "", all + "Disallow: /admin/\n"},
		{"misspelt, with a bare word", all + "Disalow admin\n", fails, "", ""},
		{"misspelt, with no space", all + "Disalow/admin\n", fails, "", all + "Disallow: /admin\n"},
		{"misspelt, with a colon in the path", all + "Disalow /wiki/Talk:A\n", fails, "", all + "Disallow: /wiki/Talk:A\n"},
		{"misspelt, with two paths", all + "Disalow /a /b\n", fails, "", ""},
		{"a wide semicolon", all + "Disallow；/admin/\n", fails, "", all + "Disallow: /admin/\n"},
		{"a wide comma", all + "Alow，/a\n", fails, "", all + "Allow: /a\n"},
		{"a wide colon in another code page", all + "Disallow\xa3\xba/a\n", fails, "", all + "Disallow: /a\n"},
		{"a garbled wide colon", all + "Disallowï¼š/a\n", fails, "", ""},
		{"wide letters", all + "Ｄｉｓａｌｌｏｗ：/a\n", fails, "", all + "Disallow: /a\n"},
		{"an arrow", all + "Disallow->/a\n", fails, "", all + "Disallow: /a\n"},
		{"a dash that may be the path's", all + "Disallow -old/\n", fails, "", ""},
		{"a crawler", all + "Allow: /\nUser agent GPTBot\n", fails, "", all + "Allow: /\nUser-agent: GPTBot\n"},
		{"a delay", all + "Crawl delay 5\n", fails, "", all + "Crawl-delay: 5\n"},
		{"a misspelt sitemap", all + "Site map https://a.example/s\n", fails, "", all + "Sitemap: https://a.example/s\n"},
		{"a made-up key", all + "Block /admin\n", fails, "", ""},
		{"a path that spells a key", all + "/allow/me\n", fails, "", ""},
		{"a heading", all + "Disallowed paths\n", harmless, "", ""},
		{"a word near a key", all + "Alloy wheels\n", harmless, "", ""},
		{"a file's name", all + "sitemap.xml\n", harmless, "", ""},
		{"a sitemap", all + "Sitemap https://a.example/s\n", fails, "", all + "Sitemap: https://a.example/s\n"},
		{"the whole site", all + "Disallow /\n", fails, "closes the whole site", all + "Disallow: /\n"},
		{"a sentence", all + "Disallow all bad robots\n", fails, "", ""},
		{"a lone path", all + "/login\n", fails, "", ""},
		{"a comment without its mark", all + "written by hand\n", harmless, "", ""},
	})
}
