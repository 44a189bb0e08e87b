package finding_test

import "testing"

func TestBrokenEscape(t *testing.T) {
	expect(t, "broken_escape", []example{
		{"broken", all + "Disallow: /100%\nDisallow: /a%2G\nDisallow: /%s/\n", at(2, 3, 4), "%25"},
		{"sound", all + "Disallow: /a%2f%C3%A9\n", nil, ""},
		{"any escape", all + "Disallow: /*%\nDisallow: /a/%*\nDisallow: /*url%2*\n", nil, ""},
	})
}

func TestBrokenEscapeAdvice(t *testing.T) {
	expectAdvice(t, "broken_escape", []advised{
		{"a percent sign", all + "Disallow: /50%-off\n", fails, "", ""},
		{"every escape", all + "Disallow: /query%\n", harmless, "", ""},
	})
}
