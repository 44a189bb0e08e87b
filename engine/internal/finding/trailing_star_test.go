package finding_test

import "testing"

func TestTrailingStar(t *testing.T) {
	expect(t, "trailing_star", []example{
		{"last", all + "Disallow: /a*\n", at(2), "matches nothing more"},
		{"alone", all + "Disallow: *\n", at(2), "as / does"},
		{"inside", all + "Disallow: /*/a\nDisallow: /b*$\n", nil, ""},
	})
}

func TestTrailingStarAdvice(t *testing.T) {
	expectAdvice(t, "trailing_star", []advised{
		{"needless", all + "Disallow: /a*\n", harmless, "changes no verdict", all + "Disallow: /a\n"},
		{"needed for its length", all + "Allow: /*b\nDisallow: /ab*\n", harmless, "", ""},
	})
}
