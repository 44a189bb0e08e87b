package finding

import (
	"net/netip"
	"net/url"
	"slices"
	"strings"
)

func init() {
	register(Check{
		Code:    "sitemap_local",
		Class:   likelyMistake,
		Summary: "A Sitemap is on localhost, or another host that only its own network can reach",
		Source:  googleSpec,
		record:  sitemapLocal,
	})
}

func sitemapLocal(_ *File, r *record) note {
	rest, isURL := afterScheme(r.Value)
	if !r.is(keySitemap) || !isURL {
		return note{}
	}
	authority, _ := splitURL(rest)
	host := (&url.URL{Host: authority}).Hostname()
	if !isLocalHost(host) {
		return note{}
	}
	return say("The sitemap is on " + quote(host) + ", a local host that no crawler can reach. Give the site's public host.")
}

func isLocalHost(host string) bool {
	if host != "" && (isDigit(host[len(host)-1]) || strings.Contains(host, ":")) {
		if address, err := netip.ParseAddr(host); err == nil {
			return address.IsLoopback() || address.IsPrivate() || address.IsUnspecified() || address.IsLinkLocalUnicast()
		}
	}
	dot := strings.LastIndexByte(host, '.')
	return host != "" && (dot < 0 && !strings.HasPrefix(host, "http") || slices.Contains([]string{"localhost", "local", "internal", "lan", "localdomain"}, host[dot+1:]))
}
