package finding_test

import "testing"

func TestNoindex(t *testing.T) {
	expect(t, "noindex", []example{
		{"a line", all + "NOINDEX: /a\n", at(2), "X-Robots-Tag"},
		{"a path", all + "Disallow: /noindex/\n", nil, ""},
	})
}

func TestNoindexAdvice(t *testing.T) {
	expectAdvice(t, "noindex", []advised{
		{"alone", all + "Noindex: /a\n", fails, "", ""},
		{"beside a Disallow", all + "Disallow: /a\nNoindex: /a/b\n", harmless, "", ""},
	})
}
