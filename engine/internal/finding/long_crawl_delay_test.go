package finding_test

import "testing"

func TestLongCrawlDelay(t *testing.T) {
	expectAdvice(t, "long_crawl_delay", []advised{
		{"for all", all + "Crawl-delay: 600\n", fails, "144 pages a day", ""},
		{"for one nuisance", all + "Disallow: /a\nUser-agent: BadBot\nCrawl-delay: 600\n", harmless, "", ""},
	})
	expect(t, "long_crawl_delay", []example{
		{"a minute", all + "Crawl-delay: 60\n", nil, ""},
	})
}
