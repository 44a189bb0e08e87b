package finding

import "github.com/robotscensus/robotscensus/engine/internal/pattern"

func init() {
	register(Check{
		Code:    "noindex",
		Class:   likelyMistake,
		Summary: "A Noindex line, which Google does not obey",
		Source:  googleNote,
		record:  noindex,
	})
}

// The line is harmless where a Disallow keeps Google from the page anyway.
func noindex(f *File, r *record) note {
	if !r.is(keyNoindex) {
		return note{}
	}
	path, _ := pattern.OwnPath(r.Value)
	return say("Google has ignored Noindex in robots.txt since 2019. Use a robots meta tag or an X-Robots-Tag header, and leave the page open to crawling.").
		harmlessIf(f.closer(googlebot, path) != nil || r.Value == "")
}
