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
	var n note
	var first *parse.Rule
	for _, token := range [...]string{googlebot, bingbot} {
		if f.blocks(token) || !f.names(token) && f.closes(parse.Wildcard) {
			continue
		}
		switch closer := f.closer(token, path); {
		case closer == nil || closer == first:
		case first != nil:
			n = say(n.fact + " The rule on " + lineName(closer.Line) + " does the same to Bingbot.")
		default:
			first, n = closer, say("The rule on "+lineName(closer.Line)+" keeps "+f.Known.nameOf(token)+" from this sitemap, if it is on this host.")
			if len(path) >= len(closer.Value) && !strings.ContainsAny(path, "*$") {
				n.Fix = addingBelow(int(closer.Line), keyAllow+": "+path+"$")
			}
		}
		if !f.names(googlebot) && !f.names(bingbot) {
			break // both read the rules of *
		}
	}
	return n.harmlessIf(first != nil && f.host() == severalHosts)
}
