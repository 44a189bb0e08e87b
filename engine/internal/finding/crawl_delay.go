package finding

func init() {
	register(Check{
		Code:    "crawl_delay",
		Class:   information,
		Summary: "A Crawl-delay, which Google ignores",
		Source:  googleSpec,
		record:  crawlDelay,
	})
}

func crawlDelay(_ *File, r *record) note {
	if !r.is(keyCrawlDelay) {
		return note{}
	}
	return say("Crawl-delay is not in RFC 9309: some crawlers obey it, and Google does not. Limit the rate at the server if it must hold for all.")
}
