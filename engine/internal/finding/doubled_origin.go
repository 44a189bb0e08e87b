package finding

import (
	"regexp"
	"strings"
)

func init() {
	register(Check{
		Code:    "doubled_origin",
		Class:   syntax,
		Summary: "A Sitemap has its origin twice, or holds two URLs",
		Source:  googleSpec,
		record:  doubledOrigin,
	})
}

var (
	// twoURLs parts a value at a second scheme that stands before any query. Servers often merge its slashes.
	twoURLs = regexp.MustCompile(`(?i)^(?:https?|ftp)://([^?]+?)((?:https?|ftp)://?)([^/].*)$`)
	// wholeSitemap matches a URL that was complete before the next began.
	wholeSitemap = regexp.MustCompile(`(?i)(/.*\.(xml|gz|txt)[,;|]?|\s)$`)
)

// A URL may rightly hold another, as those of archives and proxies do: in its
// query, or after a slash if it is not the same base again.
func doubledOrigin(_ *File, r *record) note {
	if !r.is(keySitemap) {
		return note{}
	}
	if rest, isURL := afterScheme(r.Value); isURL && !strings.Contains(rest, ":/") {
		return doubledHost(r, rest)
	}
	parts := twoURLs.FindStringSubmatch(r.Value)
	if parts == nil {
		return note{}
	}
	first, scheme, second := parts[1], strings.TrimRight(parts[2], "/")+"//", parts[3]
	host, path := splitURL(first)
	secondHost, secondPath := splitURL(second)
	twice := say("The sitemap " + quote(r.Value) + " has two origins, so no crawler finds it.")
	switch {
	case wholeSitemap.MatchString(first):
		own := strings.TrimRight(strings.TrimSuffix(r.Value, parts[2]+second), " \t,;|")
		return say(quote(r.Value) + " is read as one URL: each sitemap needs a line of its own.").
			with(rewriting(Mends, r.Number, withValue(r.Line, own), withValue(r.Line, scheme+second)))
	case host == secondHost && strings.HasPrefix(secondPath, path):
		return twice.with(rewriting(Mends, r.Number, withValue(r.Line, scheme+second)))
	case !strings.Contains(first, "/"):
		return say(twice.fact + " Keep the one that serves it.")
	}
	return note{}
}

// doubledHost finds a host that is repeated without a scheme: a.com//a.com/s.xml or a.comwww.a.com/s.xml.
// After one slash it may be the name of a folder.
func doubledHost(r *record, rest string) note {
	authority := rest[:strings.IndexAny(rest+"/", "/?")]
	host, path := splitURL(rest)
	again := ""
	if next, doubled := strings.CutPrefix(path, "//"); doubled {
		if nextHost, _ := splitURL(next); nextHost == host {
			again = next
		}
	}
	for _, www := range [...]string{"", "www."} {
		half := host[:max(len(host)-len(www), 0)/2]
		if strings.Contains(half, ".") && host == half+www+half {
			again = rest[len(authority)-len(www+half):]
		}
	}
	if host == "" || again == "" {
		return note{}
	}
	return say("The sitemap " + quote(r.Value) + " has its host twice, so no crawler finds it.").
		with(rewriting(Mends, r.Number, withValue(r.Line, strings.TrimSuffix(r.Value, rest)+again)))
}
