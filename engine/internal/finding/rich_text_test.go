package finding_test

import "testing"

func TestRichText(t *testing.T) {
	expectAdvice(t, "rich_text", []advised{
		{"with a rule that is read", "{\\rtf1\\ansi\n\\f0 User-agent: *\\\nDisallow: /a\\\n}", fails, "rich text", ""},
	})
	expectOnly(t, "rich_text", "{\\rtf1\\ansi\n\\f0 User-agent: *\\\nDisallow: /a\\\n}")
}
