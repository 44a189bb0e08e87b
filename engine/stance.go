package engine

import (
	"slices"

	"github.com/robotscensus/robotscensus/engine/internal/parse"
	"github.com/robotscensus/robotscensus/engine/internal/reach"
	"github.com/robotscensus/robotscensus/engine/internal/scan"
)

// Stance answers "does this site block that crawler?".
type Stance string

// The stances. An origin has exactly one towards each crawler.
const (
	StanceBlocked         Stance = "blocked"           // no path is allowed
	StanceClosedByDefault Stance = "closed_by_default" // only paths that a rule singles out are allowed
	StancePartial         Stance = "partial"           // only paths that a rule singles out are disallowed
	StanceOpen            Stance = "open"              // every path is allowed
	StanceNoFile          Stance = "no_file"           // the site says that it has no robots.txt; no body gives this
	StanceUnknown         Stance = "unknown"           // no usable answer, a stray text, or an undecided class
)

// Stances lists the stances, from the most closed to unknown.
func Stances() []Stance {
	return []Stance{StanceBlocked, StanceClosedByDefault, StancePartial, StanceOpen, StanceNoFile, StanceUnknown}
}

// reads picks the token whose groups the crawler obeys, given which tokens a
// file names. The SQL function stance_of is its twin.
func (a Agent) reads(names func(token string) bool) (token string, via Via) {
	switch {
	case a.Token != parse.Wildcard && names(a.Token):
		return a.Token, ViaNamed
	case a.Fallback != "" && names(a.Fallback):
		return a.Fallback, ViaFallback
	case names(parse.Wildcard):
		return parse.Wildcard, ViaWildcard
	}
	return "", ViaNone
}

// Stance gives the file's stance towards a crawler, and the groups that it
// follows from. Only the crawler's Token and Fallback count; see [FindAgent].
func (a *Analysis) Stance(agent Agent) (Stance, Via) {
	if a.StrayText {
		return StanceUnknown, ViaNone
	}
	index := func(name string) int {
		token := parse.RFC9309.CallerToken(name)
		return slices.IndexFunc(a.Access, func(access Access) bool { return access.Token == token })
	}
	token, via := agent.reads(func(token string) bool { return index(token) >= 0 })
	if via == ViaNone {
		return StanceOpen, via
	}
	return a.Stances[index(token)], via
}

// ForAgent is [File.For] with the crawler's fallback token, which RFC 9309 does not know.
func (f *File) ForAgent(agent Agent) *Policy {
	if agent.Fallback != "" {
		if token, via := agent.reads(f.names); via == ViaFallback {
			policy := f.For(token)
			policy.fallback = true
			return policy
		}
	}
	return f.For(agent.Token)
}

func (f *File) names(token string) bool {
	found := f.For(token).token
	return found != "" && (found != parse.Wildcard || token == parse.Wildcard)
}

func stancesOf(report *reach.Report) []Stance {
	stances := make([]Stance, len(report.Tokens))
	for i, token := range report.Tokens {
		switch reader := report.ReaderOf(token); {
		case reader.Class == reach.Blocked:
			stances[i] = StanceBlocked
		case reader.Class == reach.Open:
			stances[i] = StanceOpen
		case reader.Class == reach.ClassUndecided:
			stances[i] = StanceUnknown
		case reader.UsuallyAllowed:
			stances[i] = StancePartial
		default:
			stances[i] = StanceClosedByDefault
		}
	}
	return stances
}

// IsStrayText reports whether a body is no robots.txt at all, such as an error
// message, JSON or a web page: some line is neither blank nor a comment, yet
// none has the key User-agent, Allow, Disallow, Sitemap, Crawl-delay,
// Content-Signal or Content-Usage. It scans only up to the first such line.
func IsStrayText(body []byte) bool {
	return IsHTML(body) || isStrayText(scan.Decode(body, scan.Strict).Content)
}

func isStrayText(text string) (stray bool) {
	for s := scan.New(text, scan.Strict); s.Next(); {
		switch s.Kind {
		case scan.Blank:
			continue
		case scan.UserAgent, scan.Allow, scan.Disallow:
			return false
		case scan.Other:
			switch scan.Lower(s.Key) {
			case "sitemap", "crawl-delay", "content-signal", "content-usage":
				return false
			}
		}
		stray = true
	}
	return stray
}
