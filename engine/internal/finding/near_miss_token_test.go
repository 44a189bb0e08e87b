package finding_test

import "testing"

func TestNearMissToken(t *testing.T) {
	expect(t, "near_miss_token", []example{
		{"a hyphen too many", "User-agent: GPT-Bot\nDisallow: /\n", at(1), "GPTBot"},
		{"a space for a hyphen", "User-agent: Google Extended\nDisallow: /\n", at(1), "Google-Extended"},
		{"letters swapped", "User-agent: GTPBot\nDisallow: /\n", at(1), "GPTBot"},
		{"a letter lost", "User-agent: PerplexitBot/1.0\nDisallow: /\n", at(1), "PerplexityBot"},
		{"a typographic hyphen", "User-agent: ChatGPT‑User\nDisallow: /\n", at(1), "ChatGPT-User"},
		{"no ending", "User-agent: Perplexity\nUser-agent: ChatGPT\nDisallow: /\n", at(1, 2), "PerplexityBot"},
		{"a namesake", "User-agent: ICCrawler\nDisallow: /\n", nil, ""},
		{"beside the right token", "User-agent: GPT-Bot\nUser-agent: GPTBot\nDisallow: /\n", nil, ""},
		{"another short name", "User-agent: CCCBot\nUser-agent: YodBot\nDisallow: /\n", nil, ""},
		{"a classic search engine", "User-agent: Google-bot\nDisallow: /\n", nil, ""},
		{"with a version", "User-agent: GPTBot/1.2\nDisallow: /\n", nil, ""},
	})
}

func TestNearMissTokenAdvice(t *testing.T) {
	expectAdvice(t, "near_miss_token", []advised{
		{"swapped", "user-agent: GTPBot # AI\nDisallow: /\n", fails, "", "user-agent: GPTBot # AI\nDisallow: /\n"},
	})
}
