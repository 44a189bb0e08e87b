package dataset

import (
	"errors"
	"strings"

	"github.com/robotscensus/robotscensus/internal/origin"
)

// Match says how far the origin whose file is read may be from a URL's own.
type Match uint8

// The matches, each looser than the last.
const (
	MatchOrigin Match = iota
	MatchHost         // the other scheme may stand in
	MatchSite         // so may the host with or without "www."
)

// A location is a URL's origin, and the nearest to it that the crawl holds.
type location struct {
	own      string // normalized; "" if the cell names none
	nearest  int32
	distance Match
	err      error // why the cell is no URL
}

var (
	errNoScheme  = errors.New("it has no scheme; --match host takes either")
	errBackslash = errors.New("a backslash follows the host")
)

// maxRemembered bounds the origins that are remembered as URLs spell them.
const maxRemembered = 1 << 15

// A locator serves one goroutine.
type locator struct {
	*origins
	remembered map[string]location
}

// locate takes a URL up to the end of its origin.
func (l *locator) locate(head string) location {
	if exact := l.find(head); exact != none {
		return location{own: head, nearest: exact}
	}
	found, known := l.remembered[head]
	if !known {
		if len(l.remembered) == maxRemembered {
			clear(l.remembered)
		}
		if found = l.search(head); found.own != "" && len(head) < 300 {
			l.remembered[strings.Clone(head)] = found
		}
	}
	return found
}

// originEnd finds where the engine takes the path to start. Unlike net/url it looks no further.
func originEnd(url string) int {
	start := 0
	if slash := strings.IndexByte(url, '/'); slash >= 0 && strings.HasPrefix(url[slash:], "//") && (slash == 0 || url[slash-1] == ':') && slash <= len("https:") {
		start = slash + 2
	}
	for i := start; i < len(url); i++ {
		if c := url[i]; c == '/' || c == '?' || c == '#' {
			return i
		}
	}
	return len(url)
}

// search lets another origin stand in only for one that the crawl lacks, and
// prefers one that gave an answer.
func (l *locator) search(head string) location {
	own, _, err := origin.Parse(head)
	switch {
	case err != nil:
		return location{nearest: none, err: errors.Unwrap(err)}
	case strings.Contains(head, `\`):
		return location{nearest: none, err: errBackslash}
	}
	found := location{own: own.String(), nearest: none}
	candidates := []origin.Origin{own, otherScheme(own), otherWWW(own), otherScheme(otherWWW(own))}
	distances := [...]Match{MatchOrigin, MatchHost, MatchSite, MatchSite}
	if !hasScheme(head) {
		found.err, distances[0] = errNoScheme, MatchHost
	}
	for i, candidate := range candidates {
		if found.nearest != none && (distances[i] > found.distance || l.bodyOf[found.nearest] != noAnswer) {
			break
		}
		if at := l.find(candidate.String()); at != none && (found.nearest == none || l.bodyOf[at] != noAnswer) {
			found.nearest, found.distance = at, distances[i]
		}
	}
	return found
}

func hasScheme(head string) bool { return strings.Contains(head, "://") }

func otherScheme(o origin.Origin) origin.Origin {
	if o.Scheme == "http" {
		o.Scheme = "https"
	} else {
		o.Scheme = "http"
	}
	return o
}

func otherWWW(o origin.Origin) origin.Origin {
	host, had := strings.CutPrefix(o.Host, "www.")
	if !had {
		host = "www." + host
	}
	o.Host = host
	return o
}
