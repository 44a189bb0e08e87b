package finding_test

import "testing"

func TestRuleBeforeGroup(t *testing.T) {
	expect(t, "rule_before_group", []example{
		{"before", "Disallow: /a\nAllow: /b\nUser-agent: *\nDisallow: /c\n", at(1, 2), ""},
		{"empty", "Disallow:\n", nil, ""},
	})
}

func TestRuleBeforeGroupAdvice(t *testing.T) {
	expectAdvice(t, "rule_before_group", []advised{
		{"for all", "Disallow: /a\nDisallow: /b\n", fails, "", all + "Disallow: /a\nDisallow: /b\n"},
		{"that would close the site", "Disallow: /a\nDisallow: /\n", fails, "whole site", ""},
	})
}
