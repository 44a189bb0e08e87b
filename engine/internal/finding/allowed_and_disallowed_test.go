package finding_test

import "testing"

func TestAllowedAndDisallowed(t *testing.T) {
	expect(t, "allowed_and_disallowed", []example{
		{"in one group", all + "Disallow: /a\nAllow: /a\n", at(2), "line 3"},
		{"in merged groups", all + "Allow: /\n\nUser-agent: *\nDisallow: /\n", at(5), `an empty "Disallow:"`},
		{"for one of two tokens", "User-agent: a\nAllow: /\nUser-agent: a\nUser-agent: b\nDisallow: /\n", at(5), ""},
		{"for different crawlers", all + "Allow: /a\nUser-agent: b\nDisallow: /a\nDisallow: /a\n", nil, ""},
	})
}
