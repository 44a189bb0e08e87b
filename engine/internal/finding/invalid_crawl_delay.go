package finding

import "strings"

func init() {
	register(Check{
		Code:    "invalid_crawl_delay",
		Class:   syntax,
		Summary: "A Crawl-delay is not a number",
		Source:  rfcRecords,
		record:  invalidCrawlDelay,
	})
}

func invalidCrawlDelay(_ *File, r *record) note {
	if !r.is(keyCrawlDelay) || isDecimal(r.Value) {
		return note{}
	}
	return say("The delay " + quote(r.Value) + " is not a number. Write the seconds alone, as in 10 or 0.5.")
}

func isDecimal(text string) bool {
	whole, fraction, _ := strings.Cut(text, ".")
	return len(whole)+len(fraction) > 0 && isDigits(whole) && isDigits(fraction)
}

func isDigits(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r < '0' || r > '9' })
}
