package finding_test

import "testing"

func TestJoinedAgents(t *testing.T) {
	expect(t, "joined_agents", []example{
		{"across a delay", all + "Crawl-delay: 5\n\nUser-agent: BadBot\nDisallow: /\n", at(4), "\"*\" on line 1"},
		{"across a blank line", "User-agent: Googlebot\n\nUser-agent: BadBot\nDisallow: /\n", at(3), ""},
		{"side by side", "User-agent: a\n# and\nUser-agent: b\nDisallow: /\n", nil, ""},
		{"double spaced", "User-agent: a\n\nUser-agent: b\n\nDisallow: /\n", nil, ""},
		{"a list in sections", "User-agent: a\nUser-agent: b\n\nUser-agent: c\nUser-agent: d\nDisallow: /\n", nil, ""},
		{"no rules to share", "User-agent: a\nCrawl-delay: 1\n\nUser-agent: b\nCrawl-delay: 2\n", nil, ""},
	})
}

func TestJoinedAgentsAdvice(t *testing.T) {
	expectAdvice(t, "joined_agents", []advised{
		{"into a block", all + "Disallow: /a\nUser-agent: Bingbot\nCrawl-delay: 1\n\nUser-agent: b\nDisallow: /\n", fails, "Bingbot ends up blocked altogether. This", all + "Disallow: /a\nUser-agent: Bingbot\nCrawl-delay: 1\nDisallow: /a\n\nUser-agent: b\nDisallow: /\n"},
		{"everyone into a block", all + "\nUser-agent: b\nDisallow: /\n", fails, "does not name ends up blocked", all + "Disallow:\n\nUser-agent: b\nDisallow: /\n"},
		{"into the shared rules", "User-agent: b\nCrawl-delay: 1\n\n" + all + "Disallow: /a\n", harmless, "", ""},
	})
	expectOnly(t, "joined_agents", "User-agent: Bingbot\nCrawl-delay: 1\nUser-agent: b\nDisallow: /\n")
}
