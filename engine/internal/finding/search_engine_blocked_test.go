package finding_test

import "testing"

func TestSearchEngineBlocked(t *testing.T) {
	expectAdvice(t, "search_engine_blocked", []advised{
		{"Google", "User-agent: googlebot\nDisallow: /a\nDisallow: /*\n", fails, "Googlebot is blocked altogether by line 3", ""},
		{"of another country", "User-agent: Baiduspider\nDisallow: /\n", harmless, "Baiduspider", ""},
	})
	expect(t, "search_engine_blocked", []example{
		{"an AI crawler", "User-agent: OAI-SearchBot\nDisallow: /\n", nil, ""},
		{"pictures", "User-agent: Googlebot-Image\nDisallow: /\n", nil, ""},
		{"in part", "User-agent: Googlebot\nDisallow: /a\n", nil, ""},
		{"with all the others", all + "User-agent: Googlebot\nDisallow: /\n", nil, ""},
	})
}
