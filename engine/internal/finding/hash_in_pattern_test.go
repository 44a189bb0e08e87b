package finding_test

import "testing"

func TestHashInPattern(t *testing.T) {
	expectAdvice(t, "hash_in_pattern", []advised{
		{"a route", all + "Disallow: /#/account\n", fails, `cut to "/"`, ""},
		{"at the end", all + "Disallow: /list#\n", fails, `cut to "/list"`, ""},
		{"all of the pattern", all + "Disallow: #!/cart\n", fails, "is empty", ""},
		{"a link to a document", all + "Disallow: /a.pdf#page=2\n", harmless, "", ""},
	})
	expect(t, "hash_in_pattern", []example{
		{"comments", all + "Disallow: /a #old\nDisallow: /b# old\nDisallow: # nothing\n", nil, ""},
	})
}
