package finding_test

import "testing"

func TestGluedRecord(t *testing.T) {
	const sitemap = "Sitemap: https://a.example/s.xml"
	expect(t, "glued_record", []example{
		{"each key", sitemap + "User-agent: A\n" + sitemap + "Disallow: /\n" + sitemap + "Allow:/a\n" + sitemap + sitemap + "\n" +
			sitemap + "Crawl-delay: 5\n" + sitemap + "Host: a.example\n" + sitemap + "Noindex: /a\n" + sitemap + "Clean-param: ref\n" +
			sitemap + "Request-rate: 1/5\n" + sitemap + "Visit-time: 0600-0845\n" + sitemap + "Content-Signal: ai-train=no\n" +
			sitemap + "Content-Usage: train-ai=n\n" + sitemap + "License: https://a.example/l.xml\n", at(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13), `"User-agent: A"`},
		{"other records", "Host: a.exampleUser-agent: *\nCrawl-delay: 5Disallow: /\nContent-Signal: search=yesAllow: /\n", at(1, 2, 3), ""},
		{"other spellings", "HOST:a.exampleuser-agent:*\n" + sitemap + " DISALLOW : /\n" + sitemap + "host:a.example\nHost: https://a.example/User-agent:A\n", at(1, 2, 3, 4), ""},
		{"keys within a URL", "Sitemap: https://a.example/wiki/User-agent:Bot\nSitemap: https://a.example/s?q=host:a.example\n" +
			"Sitemap: https://a.example/get/sitemap:https://b.example/s.xml\nHost: localhost:8080\nSitemap: http://myhost:80/s.xml\n", nil, ""},
		{"a comment", sitemap + " # User-agent: A\n", nil, ""},
	})
	expectOnly(t, "glued_record", all+"Disallow: /a/\nCrawl-delay: 5Disallow: /b/\n")
	expectOnly(t, "glued_record", all+"Disallow: /a/\n"+sitemap+sitemap+"\n")
	expect(t, "several_paths", []example{
		{"after a rule", all + "Disallow: /a/Host: a.example\nDisallow: /wiki/Host:a.png\nDisallow: /ghost:a.b\n", at(2), ""},
	})
}

func TestGluedRecordAdvice(t *testing.T) {
	expectAdvice(t, "glued_record", []advised{
		{"a group", "Sitemap: https://a.example/s.xmlUser-agent: A\nDisallow: /\n", fails, "was lost", "Sitemap: https://a.example/s.xml\nUser-agent: A\nDisallow: /\n"},
		{"several", all + "Allow: /\nHost: a.exampleUser-agent: ADisallow: /a # why\n", fails, "", all + "Allow: /\nHost: a.example\nUser-agent: A\nDisallow: /a # why\n"},
	})
}
