// Package capture is the one shape of an answer, for /robots.txt or another
// document, whether it came from the network or from an archive, and its one
// HTTP reader.
package capture

import (
	"net/http"
	"net/netip"
	"strings"
	"time"

	"golang.org/x/net/publicsuffix"
)

// MaxHeaderBytes bounds the status line and headers of one answer.
const MaxHeaderBytes = 256 << 10

// Capture is all that is known about one origin's answer.
type Capture struct {
	Origin    string  // as listed
	Status    int     // of the last answer; 0 if there was none
	Failure   Failure // empty if there was none
	Error     string  // the failure's own text, or why a redirect led nowhere
	Attempts  int
	Answered  string // the origin whose request this records: Origin, or the fallback that answered
	FinalURL  string
	Chain     []Hop       // each redirect that was followed
	Address   string      // the IP address of the last hop; empty if unknown
	Header    http.Header // of the last answer; see SetHeader
	Body      []byte      // decoded, whatever the status; nil if there was none, as opposed to empty
	Truncated bool
	Gzip      bool   // the body was gzip by its first bytes
	Encoding  string // the declared Content-Encoding, in lower case
	FetchedAt time.Time
	Elapsed   time.Duration
	Retries   []Retry // what came before this answer

	CertificateFault CertificateFault // of every hop together
	Imported
}

// Imported is what only an answer from a file has. An archive holds each hop
// as a capture of its own, which has an Origin only if its FinalURL is exactly
// that origin's /robots.txt. The store joins them.
type Imported struct {
	From          string    // FromWARC, FromFiles or FromTable
	FileName      string    // of a saved file
	PathDate      time.Time // what the folders above it tell; it orders answers that have the same FetchedAt
	StatusAssumed bool
	Redirect      string // where a redirect leads, spelled as FinalURL is; or empty
	RecordID      string
	Digest        string // of the payload; a revisit may share it with its original
	OtherDigest   string // by another algorithm, which a revisit may have used
	Damage        string // why a page must not be used; empty if it is sound
	Long          *Long  // nil unless LongBodies asked for it
	// Original is set for a revisit, which has no Body, and no Status if it has no headers of its own.
	Original *Original
}

// The kinds of file that answers are imported from.
const (
	FromWARC  = "warc"
	FromFiles = "files"
	FromTable = "table"
)

// Original is what a revisit tells of the answer that it repeats. Any field may be empty.
type Original struct {
	RecordID, URL string
	Date          time.Time
	SHA256        string // in hex
}

// SetHeader takes h over as the answer's headers, less the secrets in it:
// cookies, and a user name and password in a Location.
func (c *Capture) SetHeader(h http.Header) {
	for _, name := range []string{"Set-Cookie", "Set-Cookie2", "Cookie"} {
		delete(h, name)
	}
	for i, location := range h["Location"] {
		h["Location"][i] = withoutCredentials(location)
	}
	c.Header = h
}

// Domain returns the registrable domain of a host in lower case. An IP address
// or a name that is itself a public suffix is its own domain.
func Domain(host string) string {
	host = strings.TrimSuffix(host, ".")
	if _, err := netip.ParseAddr(strings.Trim(host, "[]")); err == nil {
		return host
	}
	domain, err := publicsuffix.EffectiveTLDPlusOne(host)
	if err != nil {
		return host
	}
	return domain
}
