package finding_test

import "testing"

func TestClosedByDefault(t *testing.T) {
	expectAdvice(t, "closed_by_default", []advised{
		{"with one exception", all + "Disallow: /\nAllow: /$\n", fails, "shuts out the search engines", ""},
		{"search engines by name", all + "Disallow: /\nAllow: /$\nUser-agent: Googlebot\nDisallow:\n", harmless, "(Googlebot)", ""},
	})
	expect(t, "closed_by_default", []example{
		{"blocked altogether", all + "Disallow: /\n", nil, ""},
		{"open by default", all + "Disallow: /a\n", nil, ""},
	})
}
