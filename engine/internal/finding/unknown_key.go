package finding

import (
	"regexp"
	"strings"

	"github.com/robotscensus/robotscensus/engine/internal/scan"
)

func init() {
	register(Check{
		Code:    "unknown_key",
		Class:   syntax,
		Summary: "A key is neither in RFC 9309 nor a known extension",
		Source:  rfcRecords,
		record:  unknownKey,
	})
}

// meantKey matches the keys that were made up for what a known key does. Any
// other is some crawler's extension, which RFC 9309 permits.
var meantKey = regexp.MustCompile(`(?i)^[a-z -]*(sitemap|allow|block|deny|exclude|agent)[a-z]{0,2}$`)

func unknownKey(_ *File, r *record) note {
	if r.form != unknown {
		return note{}
	}
	text := strings.TrimSpace(r.Raw)
	if _, isURL := afterScheme(text); isURL {
		if !strings.Contains(scan.Lower(text), "sitemap") && !strings.Contains(text, ".xml") {
			return say("A URL alone on a line is ignored. Put # in front.").harmlessIf(true)
		}
		return say("A sitemap's URL alone on a line is ignored.").with(rewriting(Suggests, r.Number, keySitemap+": "+text))
	}
	return say("The key " + quote(r.Key) + " is unknown, and crawlers ignore the line. Correct it, or put # in front.").
		harmlessIf(!meantKey.MatchString(r.Key) || hasPrefixFold(r.Key, "ACAP"))
}
