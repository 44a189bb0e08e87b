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
		{"a key inside the misspelling", all + "Dissallow: /a\n", fails, "", all + "Disallow: /a\n"},
		{"a bullet", all + "- Disallow: /a\n", fails, "", all + "Disallow: /a\n"},
		{"two words", all + "Dis allow: /a\n", fails, "", all + "Disallow: /a\n"},
		{"with another slip", all + "Dissalow : old/\n", fails, "", all + "Disallow : /old/\n"},
		{"either rule", all + "Dallow: /a\n", fails, "", ""},
	})
	expectOnly(t, "misspelt_key", "User agent: *\nDisallow: /a\n")
}
