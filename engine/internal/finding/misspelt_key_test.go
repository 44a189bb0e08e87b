package finding_test

import "testing"

func TestMisspeltKey(t *testing.T) {
	expect(t, "misspelt_key", []example{
		{"letters", all + "Dissalow: /a\nAlow: /b\nDiasllow: /c\n", at(2, 3, 4), `Write "Disallow: /a"`},
		{"punctuation", "User agent: *\nuseragent: a\nCrawl_delay: 1\nSite-map: /s\n" + all, at(1, 2, 3, 4), `Write "User-agent: *"`},
		{"case", "USER-AGENT: *\nSITEMAP: https://example.com/s\n", nil, ""},
		{"another word", "Post: a\nFollow: b\n", nil, ""},
	})
}

func TestMisspeltKeyAdvice(t *testing.T) {
	expectAdvice(t, "misspelt_key", []advised{
		{"with another slip", all + "Dissalow : old/\n", fails, "", all + "Disallow : /old/\n"},
		{"either rule", all + "Dallow: /a\n", fails, "", ""},
	})
	expectOnly(t, "misspelt_key", "User agent: *\nDisallow: /a\n")
}
