package finding_test

import "testing"

func TestSeveralPaths(t *testing.T) {
	expect(t, "several_paths", []example{
		{"spaces and commas", all + "Disallow: /a/ /b/\nDisallow: /c,/d\nDisallow: /*.gif *.png\n", at(2, 3, 4), ""},
		{"a lost line end", all + "Disallow: /a/Disallow: /b/\n", at(2), ""},
		{"a space in a name", all + "Disallow: /My Documents/\nDisallow: /a / b\nDisallow: /* */\nDisallow: /a,b\n", nil, ""},
	})
}

func TestSeveralPathsAdvice(t *testing.T) {
	expectAdvice(t, "several_paths", []advised{
		{"a list", all + "Disallow: /a, /b\n", fails, "", all + "Disallow: /a\nDisallow: /b\n"},
		{"a lost line end", all + "Allow: /aDisallow: /a/b\n", fails, "was lost", all + "Allow: /a\nDisallow: /a/b\n"},
		{"a sentence", all + "Disallow: /a to /b\n", fails, "", ""},
	})
}
