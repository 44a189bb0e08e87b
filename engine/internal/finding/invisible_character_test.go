package finding_test

import "testing"

func TestInvisibleCharacter(t *testing.T) {
	expectAdvice(t, "invisible_character", []advised{
		{"after the pattern", all + "Disallow: /a\u00A0\n", fails, "U+00A0", all + "Disallow: /a\n"},
		{"in place of the space", all + "Disallow:\u00A0/a\n", fails, "", all + "Disallow: /a\n"},
		{"within the pattern", all + "Disallow: /ca\u200Brt\n", fails, "%E2%80%8B", all + "Disallow: /cart\n"},
		{"a space within the pattern", all + "Disallow: /a\u00A0b\n", fails, "%C2%A0", ""},
		{"before the key", all + "\uFEFFDisallow: /a\n", fails, "U+FEFF", all + "Disallow: /a\n"},
		{"read in the wrong encoding", "Sitemap:\u00C2\u00A0https://a.example/s\n", fails, "", "Sitemap: https://a.example/s\n"},
		{"a control character", all + "Disallow: /a\x1A\n", fails, "U+001A", all + "Disallow: /a\n"},
		{"after the star", "User-agent: *\u200E\nDisallow: /a\n", fails, "", all + "Disallow: /a\n"},
		{"after a token", "User-agent: GPTBot\u200E\nDisallow: /\n", harmless, "changes no verdict", "User-agent: GPTBot\nDisallow: /\n"},
		{"in a path made from a title", all + "Disallow: /departments/housing-and-human-services\u200B/annual-reports\n", harmless, "", ""},
	})
	expect(t, "invisible_character", []example{
		{"a Persian joiner", all + "Disallow: /کتاب\u200Cها\n", nil, ""},
		{"in a comment", all + "Disallow: /a #\u00A0old\n", nil, ""},
		{"damaged characters", all + "Disallow: /s\u00C3\u00ADn\n", nil, ""},
	})
	expectOnly(t, "invisible_character", all+"Disallow:\u00A0/a\n")
}
