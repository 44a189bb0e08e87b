package seeds

import "github.com/robotscensus/robotscensus/internal/origin"

// An Origin is what has one robots.txt: a scheme, a host and a port.
// Origins from [ParseOrigin] are normalized, so == compares them.
type Origin struct {
	Scheme string // "https" or "http"
	Host   string // lower case and punycode; an IPv6 address has no brackets
	Port   int    // 0 for the scheme's default
}

// String gives the origin as a URL with no path: "https://example.com:8443".
func (o Origin) String() string { return origin.Origin(o).String() }

// ParseOrigin reads a host name, an IP address or an http(s) URL. With no
// scheme it means https, or http if the port is 80. bare reports that neither
// a scheme nor a port was written.
//
// A name with no dot needs a scheme, except localhost. A URL's user name and
// password appear neither in the origin nor in an error.
func ParseOrigin(text string) (o Origin, bare bool, err error) {
	parsed, bare, err := origin.Parse(text)
	return Origin(parsed), bare, err
}
