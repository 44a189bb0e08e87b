package finding_test

import "testing"

func TestMisspeltKey(t *testing.T) {
	expect(t, "misspelt_key", []example{
		{"letters", all + "Dissalow: /a\nAlow: /b\nDiasllow: /c\n", at(2, 3, 4), "Write Disallow"},
		{"punctuation", "User agent: *\nuseragent: a\nCrawl_delay: 1\nSite-map: /s\n" + all, at(1, 2, 3, 4), "Write User-agent"},
		{"a mark inside the file", all + "\uFEFFDisallow: /a\n", at(2), "\\ufeff"},
		{"case", "USER-AGENT: *\nSITEMAP: https://example.com/s\n", nil, ""},
		{"another word", "Post: a\nFollow: b\n", nil, ""},
	})
}
