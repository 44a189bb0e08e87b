package inspect

import (
	"slices"
	"strings"

	"github.com/robotscensus/robotscensus/internal/origin"
)

var (
	// privateEndings are no top-level domains, yet only hosts end in them.
	privateEndings = []string{"localhost", "test", "example", "invalid", "local", "internal"}
	// fileEndings are top-level domains, yet more often end a file's name.
	fileEndings = []string{"md", "sh", "py", "zip", "new", "next", "prod", "save", "map", "data"}
	// pageEndings are top-level domains, yet where a page is expected they more often end its name.
	pageEndings = []string{"do", "pl", "ps", "mov"}
)

// HasScheme reports whether a text starts as a URL does.
func HasScheme(text string) bool {
	scheme, _, found := strings.Cut(text, "://")
	return found && !strings.ContainsAny(scheme, "/?#")
}

// StartsWithHost reports whether a text with no scheme reads as a host, with or
// without a path. A mistyped file name must not be sent to a DNS server.
func StartsWithHost(text string) bool {
	o, bare, err := origin.Parse(text)
	if err != nil || strings.HasPrefix(text, "/") || strings.HasPrefix(text, ".") {
		return false
	}
	if origin.IsAddress(o.Host) || !bare {
		return true
	}
	labels := strings.Split(o.Host, ".")
	ending := labels[len(labels)-1]
	if labels[0] == "robots" || slices.Contains(labels, "txt") || slices.Contains(fileEndings, ending) {
		return false
	}
	return origin.IsListed(o.Host) || slices.Contains(privateEndings, ending)
}

// isAmbiguous reports whether target has to guess what a text is.
func isAmbiguous(text string) bool { return !HasScheme(text) && !strings.HasPrefix(text, "/") }

// namesPage reports whether a text such as page.do is a page, though it could be a host.
func (s *Source) namesPage(text string) bool {
	name, _, _ := strings.Cut(strings.ToLower(text), "?")
	_, ending, _ := strings.Cut(name, ".")
	return slices.Contains(pageEndings, ending) && !strings.HasSuffix(s.Origin, "://"+name)
}

// target makes a URL or a path of what a user gave as one, so that every dialect
// reads it alike. It also gives the URL's origin; a path has none.
func (s *Source) target(text string) (target, site string, err error) {
	switch {
	case HasScheme(text):
	case !StartsWithHost(text) || s.namesPage(text):
		return "/" + strings.TrimPrefix(text, "/"), "", nil
	case strings.HasPrefix(s.Origin, "http:"):
		text = "http://" + text
	default:
		text = "https://" + text
	}
	// Only the origin is parsed, since the rest may be anything.
	authority := strings.Index(text, "://") + len("://")
	end := authority + strings.IndexAny(text[authority:]+"/", "/?#")
	parsed, _, err := origin.Parse(text[:end])
	return parsed.String() + text[end:], parsed.String(), err
}

// PageOf gives the path and query of a host or URL as it was typed, unless it has none or names the file itself.
func PageOf(site string) string {
	if HasScheme(site) {
		_, site, _ = strings.Cut(site, "://")
	}
	site, _, _ = strings.Cut(site, "#")
	start := strings.IndexAny(site, "/?")
	if start < 0 || site[start:] == "/robots.txt" {
		return ""
	}
	return "/" + strings.TrimPrefix(site[start:], "/")
}
