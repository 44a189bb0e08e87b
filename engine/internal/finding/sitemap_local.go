package finding

import (
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"github.com/robotscensus/robotscensus/engine/internal/scan"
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
	if _, isURL := afterScheme(r.Value); !r.is(keySitemap) || !isURL {
		return note{}
	}
	address, err := url.Parse(r.Value)
	if err != nil || !isLocalHost(scan.Lower(address.Hostname())) {
		return note{}
	}
	return say("The sitemap is on " + quote(address.Hostname()) + ", a local host that no crawler can reach. Give the site's public host.")
}

func isLocalHost(host string) bool {
	if address, err := netip.ParseAddr(host); err == nil {
		return address.IsLoopback() || address.IsPrivate() || address.IsUnspecified() || address.IsLinkLocalUnicast()
	}
	dot := strings.LastIndexByte(host, '.')
	return host != "" && (dot < 0 && !strings.HasPrefix(host, "http") || slices.Contains([]string{"localhost", "local", "internal", "lan", "localdomain"}, host[dot+1:]))
}
