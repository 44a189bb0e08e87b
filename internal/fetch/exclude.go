package fetch

import (
	"fmt"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"github.com/robotscensus/robotscensus/internal/capture"
)

// exclusions are the domains and networks that asked not to be visited.
type exclusions struct {
	domains  map[string]bool
	networks []netip.Prefix
}

// parseExclusions refuses a line that it cannot read: passing over it would
// visit a site that opted out.
func parseExclusions(lines []string) (exclusions, error) {
	e := exclusions{domains: map[string]bool{}}
	for _, line := range lines {
		entry, _, _ := strings.Cut(strings.TrimPrefix(line, "\uFEFF"), "#")
		if entry = strings.TrimSpace(entry); entry != "" && !e.add(entry) {
			return e, fmt.Errorf("--exclude: %q is no domain, URL, address or network", line)
		}
	}
	return e, nil
}

func (e *exclusions) add(entry string) bool {
	if network, err := netip.ParsePrefix(entry); err == nil {
		e.networks = append(e.networks, network)
		return true
	}
	host := entry
	if _, err := netip.ParseAddr(entry); err != nil {
		if !strings.Contains(entry, "://") {
			entry = "https://" + strings.TrimLeft(entry, "*.")
		}
		u, err := capture.RedirectTarget(&url.URL{}, entry)
		if err != nil {
			return false
		}
		host = strings.TrimSuffix(u.Hostname(), ".")
	}
	if address, err := netip.ParseAddr(host); err == nil {
		address = address.Unmap()
		e.networks = append(e.networks, netip.PrefixFrom(address, address.BitLen()))
	} else {
		e.domains[host] = true
	}
	return true
}

func (e *exclusions) coverHost(host string) bool {
	for name := strings.TrimSuffix(host, "."); name != ""; _, name, _ = strings.Cut(name, ".") {
		if e.domains[name] {
			return true
		}
	}
	if len(e.networks) == 0 {
		return false
	}
	address, err := netip.ParseAddr(host)
	return err == nil && e.coverAddress(address)
}

func (e *exclusions) coverAddress(address netip.Addr) bool {
	return within(e.networks, address.Unmap())
}

func within(networks []netip.Prefix, address netip.Addr) bool {
	return slices.ContainsFunc(networks, func(network netip.Prefix) bool { return network.Contains(address) })
}
