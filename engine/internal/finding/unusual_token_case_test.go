package finding_test

import "testing"

func TestUnusualTokenCase(t *testing.T) {
	expect(t, "unusual_token_case", []example{
		{"unusual", "User-agent: GoogleBot\nUser-agent: GPTBOT\nDisallow: /\n", at(1, 2), "for Googlebot"},
		{"usual", "User-agent: GPTBot\nUser-agent: gptbot\nUser-agent: Gptbot\nUser-agent: bingbot\nDisallow: /\n", nil, ""},
		{"unknown", "User-agent: oDdBoT\nDisallow: /\n", nil, ""},
	})
}
