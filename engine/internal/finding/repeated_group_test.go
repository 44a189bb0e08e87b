package finding_test

import "testing"

func TestRepeatedGroup(t *testing.T) {
	expect(t, "repeated_group", []example{
		{"alone in both", "User-agent: a\nDisallow: /a\nUser-agent: a\nDisallow: /b\n", at(3), "remove this User-agent line"},
		{"beside another crawler", "User-agent: a\nUser-agent: b\nDisallow: /a\nUser-agent: a\nDisallow: /b\n", at(4), "one group of its own"},
		{"twice", "User-agent: a\nDisallow: /\nUser-agent: A\nDisallow: /\n", at(3), "line 1"},
		{"twice in one group", "User-agent: a\nUser-agent: a\nDisallow: /\nUser-agent: b\nDisallow: /\n", nil, ""},
	})
}
