package finding_test

import "testing"

func TestRulesInComment(t *testing.T) {
	expectAdvice(t, "rules_in_comment", []advised{
		{"a whole file", "# ours User-agent: * Disallow: /a", fails, "were lost", "# ours\n" + all + "Disallow: /a"},
		{"one line end", "# END BLOCKUser-agent: *\nDisallow: /a\n", fails, "", "# END BLOCK\n" + all + "Disallow: /a\n"},
	})
	expect(t, "rules_in_comment", []example{
		{"commented out", "# User-agent: * Disallow: /\n", nil, ""},
		{"an example", "# To block all, write: User-agent: * Disallow: /\n", nil, ""},
		{"an example beside groups", "# to block all use User-agent: * Disallow: /\n" + all + "Disallow: /a\n", nil, ""},
		{"a mention", "# see the line User-agent: GPTBot\n", nil, ""},
	})
	expectOnly(t, "rules_in_comment", "# END BLOCKUser-agent: *\nDisallow: /a\n")
}
