package finding_test

import "testing"

func TestRulesBehindMarkup(t *testing.T) {
	expectAdvice(t, "rules_behind_markup", []advised{
		{"in a page", "<!-- v2 -->User-agent: *\nDisallow: /a\n", fails, "no group", all + "Disallow: /a\n"},
		{"in a file", all + "<p>Disallow: /a</p>\n", fails, "before Disallow", all + "Disallow: /a\n"},
	})
	expect(t, "rules_behind_markup", []example{
		{"a page about robots", "<html>\n<p>Write a User-agent: line, then Disallow: /</p>\n", nil, ""},
		{"commented out", all + "<!-- Disallow: /a -->\n", nil, ""},
	})
	expectOnly(t, "rules_behind_markup", "# ours\n<pre>User-agent: *\nDisallow: /a\n")
}
