package finding_test

import "testing"

func TestMarkupInRule(t *testing.T) {
	expectAdvice(t, "markup_in_rule", []advised{
		{"a break", all + "Disallow: /a<br />\n", fails, `"<br />"`, all + "Disallow: /a\n"},
		{"for line ends", "User-agent: *<br>Disallow: /a<BR>Allow: /a/b\n", fails, "", all + "Disallow: /a\nAllow: /a/b\n"},
		{"an entity", all + "Disallow:&nbsp;/a\n", fails, "&nbsp;", all + "Disallow:/a\n"},
		{"a placeholder", all + "Disallow: /user/<id>/edit\n", fails, "<id>", ""},
	})
	expect(t, "markup_in_rule", []example{
		{"meant to match markup", all + "Disallow: /*<script>\nDisallow: /*<b>\nDisallow: /<\nDisallow: /*a&nbsp;b\n", nil, ""},
	})
	expectOnly(t, "markup_in_rule", all+"Disallow: <b>/a</b>\n")
}
