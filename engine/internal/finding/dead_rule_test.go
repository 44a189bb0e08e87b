package finding_test

import "testing"

func TestDeadRule(t *testing.T) {
	expect(t, "dead_rule", []example{
		{"covered", all + "Disallow: /a\nDisallow: /a/b\n", at(3), "broader"},
		{"twice", all + "Disallow: /a\nDisallow: /a\n", at(2, 3), "one of the two"},
		{"nothing to override", all + "Allow: /\n", at(2), "allowed anyway"},
		{"outranked", all + "Disallow: /a\nAllow: /a\n", at(2), "other kind"},
		{"no path", all + "Disallow: a\n", at(2), "no path"},
		{"no reader", "User-agent: \nDisallow: /\n", at(2), "names none"},
		{"effective away from its own path", all + "Disallow: /*.php\nAllow: /blog/public/\n", nil, ""},
	})
}

func TestDeadRuleAdvice(t *testing.T) {
	expectAdvice(t, "dead_rule", []advised{
		{"the last of its group", "User-agent: a\nAllow: / # welcome\nUser-agent: b\nDisallow: /\n", harmless, "group needs a rule line", "User-agent: a\nDisallow: # welcome\nUser-agent: b\nDisallow: /\n"},
		{"one that ends in a no-break space", all + "Allow: /a\u00A0\n", harmless, "group needs a rule line", all + "Disallow:\n"},
		{"beside an empty rule", "User-agent: a\nAllow: /\nDisallow:\n", harmless, "Remove it. That changes no verdict.", "User-agent: a\nDisallow:\n"},
		{"the later of two", all + "Disallow: /a\nDisallow: /a # again\n", harmless, "", all + "Disallow: /a\n# again\n"},
		{"one that Google needs", all + "Disallow: /$\nAllow: /index.html\n", harmless, "", ""},
		{"a slip", all + "Disallow: a\n", harmless, "Correct", ""},
	})
}
