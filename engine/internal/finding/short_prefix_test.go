package finding_test

import "testing"

func TestShortPrefix(t *testing.T) {
	expect(t, "short_prefix", []example{
		{"one letter", all + "Disallow: /p\nDisallow: /q*\n", at(2, 3), "/p/"},
		{"bounded", all + "Disallow: /p/\nDisallow: /q$\nDisallow: /?\n", nil, ""},
		{"an Allow", all + "Disallow: /\nAllow: /p\n", nil, ""},
		{"dead", all + "Disallow: /\nDisallow: /p\n", nil, ""},
	})
}

func TestShortPrefixAdvice(t *testing.T) {
	expectAdvice(t, "short_prefix", []advised{
		{"a short link", all + "Disallow: /s\n", harmless, "", ""},
		{"reaching further than its owner knows", all + "Disallow: /p\nDisallow: /private\n", fails, "", ""},
	})
}
