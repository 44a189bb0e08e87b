package finding_test

import "testing"

func TestLiteralLineEnd(t *testing.T) {
	expectAdvice(t, "literal_line_end", []advised{
		{"a whole file", `User-agent: *\nDisallow: /a\n# b\r\nDisallow: /c\n`, fails, "no line end", all + "Disallow: /a\n# b\nDisallow: /c"},
		{"after a rule", all + `Disallow: /a\n` + "\n", fails, "", all + "Disallow: /a\n"},
	})
	expect(t, "literal_line_end", []example{
		{"a backslash in a path", all + `Disallow: /docs\news`, nil, ""},
	})
	expectOnly(t, "literal_line_end", `User-agent: *\nDisallow: /a`)
}
