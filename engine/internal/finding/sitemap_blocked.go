package finding

import (
	"strings"

	"github.com/robotscensus/robotscensus/engine/internal/parse"
)

func init() {
	register(Check{
		Code:    "sitemap_blocked",
		Class:   likelyMistake,
		Summary: "The file blocks a sitemap that it names",
		Source:  googleSpec,
		record:  sitemapBlocked,
	})
}

// A site that is closed as a whole has a finding of its own. Sitemaps on several
// hosts are mostly not under this file.
func sitemapBlocked(f *File, r *record) note {
	rest, isURL := afterScheme(r.Value)
	if !r.is(keySitemap) || !isURL {
		return note{}
	}
	_, path := splitURL(rest)
	for _, token := range [...]string{googlebot, bingbot} {
		if token == bingbot && !f.names(bingbot) && !f.names(googlebot) {
			break // both read the rules of *
		}
		closer := f.closer(token, path)
		if closer == nil || f.blocks(token) || !f.names(token) && f.closes(parse.Wildcard) {
			continue
		}
		n := say("The rule on " + lineName(closer.Line) + " keeps " + f.Known.nameOf(token) + " from this sitemap, if it is on this host.")
		if len(path) >= len(closer.Value) && !strings.ContainsAny(path, "*$") {
			n.Fix = addingBelow(int(closer.Line), keyAllow+": "+path+"$")
		}
		return n.harmlessIf(f.host() == severalHosts)
	}
	return note{}
}
