package library

import (
	"net/netip"
	"regexp"
	"strings"
)

// splitPythonPath gives the path part of what follows a host, and its
// parameters, query and fragment as Python rejoins them: an empty one loses its mark.
func splitPythonPath(url string) (path, rest string) {
	rest, fragment, _ := strings.Cut(url, "#")
	path, query, _ := strings.Cut(rest, "?")
	parameters := ""
	if segment := strings.LastIndexByte(path, '/') + 1; strings.IndexByte(path[segment:], ';') >= 0 {
		semicolon := segment + strings.IndexByte(path[segment:], ';')
		path, parameters = path[:semicolon], path[semicolon+1:]
	}
	if whole := len(path) + prefixedLength(parameters) + prefixedLength(query) + prefixedLength(fragment); whole == len(url) {
		return path, url[len(path):]
	}
	return path, prefixed(";", parameters) + prefixed("?", query) + prefixed("#", fragment)
}

func prefixedLength(part string) int { return len(part) + min(len(part), 1) }

func prefixed(prefix, part string) string {
	if part == "" {
		return ""
	}
	return prefix + part
}

var schemeBytes = setOf(strings.TrimSuffix(unreserved, "_~") + "+")

// splitPythonStart takes the scheme and the host from a rule's value.
func splitPythonStart(value string) (scheme, host, rest string) {
	rest = withoutTabs(strings.TrimLeftFunc(value, isControlOrSpace))
	if end := schemeBytes.span(rest); end > 0 && rest[0]|0x20-'a' < 26 && strings.HasPrefix(rest[end:], ":") {
		scheme, rest = rest[:end], rest[end+1:]
	}
	if after, ok := strings.CutPrefix(rest, "//"); ok {
		end := strings.IndexAny(after+"/", "/?#")
		host, rest = after[:end], after[end:]
	}
	return scheme, host, rest
}

var futureAddress = regexp.MustCompile(`^v[0-9A-Fa-f]+\..+$`)

// isBadHost reports whether brackets enclose anything but an IPv6 address.
func isBadHost(host string) bool {
	_, inside, opened := strings.Cut(host, "[")
	if closed := strings.Contains(host, "]"); !opened || !closed {
		return opened != closed
	}
	inside, _, _ = strings.Cut(inside, "]")
	address, _ := netip.ParseAddr(inside) // the zero address is not IPv6
	return !address.Is6() && !futureAddress.MatchString(inside)
}
