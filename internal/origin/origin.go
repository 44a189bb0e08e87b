// Package origin reads host names and URLs as users write them.
package origin

import (
	"cmp"
	"errors"
	"fmt"
	"net/netip"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/idna"
	"golang.org/x/net/publicsuffix"
)

// An Origin has the fields of the public seeds.Origin, which documents them.
type Origin struct {
	Scheme string
	Host   string
	Port   int
}

func (o Origin) String() string {
	host := o.Host
	if strings.Contains(host, ":") {
		host = "[" + host + "]"
	}
	if o.Port == 0 {
		return o.Scheme + "://" + host
	}
	return o.Scheme + "://" + host + ":" + strconv.Itoa(o.Port)
}

// Parse is the public seeds.ParseOrigin.
func Parse(text string) (o Origin, bare bool, err error) {
	o, bare, err = parseOrigin(text)
	if err != nil {
		return Origin{}, false, &originError{text, err}
	}
	return o, bare, nil
}

type originError struct {
	text  string
	cause error
}

func (e *originError) Error() string {
	return fmt.Sprintf("%s is not a host or URL: %v", Quote(e.text), e.cause)
}

func (e *originError) Unwrap() error { return e.cause }

var (
	errEmpty     = errors.New("the host is empty")
	errScheme    = errors.New("the scheme must be http or https")
	errEmail     = errors.New("it looks like an e-mail address")
	errPort      = errors.New("the port must be a number from 1 to 65535")
	errIPv6      = errors.New("the IPv6 address is malformed")
	errNoDot     = errors.New("the name has no dot")
	errLabel     = errors.New("each part of a name must have 1 to 63 characters")
	errLength    = errors.New("a name has at most 253 characters")
	errCharacter = errors.New("a name has only letters, digits, hyphens, underscores and dots")
	errEnding    = errors.New("it does not end in a top-level domain")
	errIDN       = errors.New("it is not a valid international name")
	errSeveral   = errors.New("it holds more than one URL")
	errRange     = errors.New("it is a range of addresses")
)

func parseOrigin(text string) (o Origin, bare bool, err error) {
	scheme, rest, err := cutScheme(TrimSpace(text))
	if err != nil {
		return o, false, err
	}
	authority, path := rest, ""
	if i := strings.IndexAny(rest, `/?#\`); i >= 0 {
		authority, path = rest[:i], rest[i:]
	}
	if i := strings.LastIndexByte(authority, '@'); i >= 0 {
		if scheme == "" {
			return o, false, errEmail
		}
		authority = authority[i+1:]
	}
	host, port, err := cutPort(authority)
	if err != nil {
		return o, false, err
	}
	// In https://user:12/34@example.com, "user" is no host.
	dotless := scheme != "" && !strings.Contains(path, "@")
	if o.Host, err = normalHost(host, dotless); err != nil {
		return Origin{}, false, err
	}
	if holdsSecondURL(path) {
		return Origin{}, false, errSeveral
	}
	if scheme == "" && len(path) > 1 && isDigit(path[1]) {
		if _, err := netip.ParsePrefix(rest); err == nil {
			return Origin{}, false, errRange
		}
	}
	bare = scheme == "" && port == 0
	if o.Scheme = cmp.Or(scheme, "https"); scheme == "" && port == 80 {
		o.Scheme = "http"
	}
	if (o.Scheme != "https" || port != 443) && (o.Scheme != "http" || port != 80) {
		o.Port = port
	}
	return o, bare, nil
}

var (
	// Spaces end a URL anywhere; in a query or fragment, other separators are part of it.
	secondURL = regexp.MustCompile(`(?i)([\s\pZ]|^[^?#]*[,;|])["'<(\[]*https?://`)
	// With no scheme, it takes a plainer break to tell a host from the rest of a path.
	secondHost = regexp.MustCompile(`(?i)([\r\n]|[,;|]\s|^([^?#]*/)?[,;|\s]|^[^?#]*(\||[,;\s]www\.))\s*([\pL\d-]+\.)+\pL{2,}([/:,;|\s]|$)`)
)

// holdsSecondURL looks at what follows a URL's host.
func holdsSecondURL(path string) bool {
	if !strings.ContainsFunc(path, func(r rune) bool { return r == ',' || r == ';' || r == '|' || unicode.IsSpace(r) }) {
		return false
	}
	if secondURL.MatchString(path) {
		return true
	}
	name := strings.TrimRight(secondHost.FindString(path), "/:,;| \t\r\n")
	_, icann := publicsuffix.PublicSuffix(strings.ToLower(name))
	return icann
}

func cutScheme(text string) (scheme, rest string, err error) {
	i := strings.IndexByte(text, '/')
	switch {
	case i < 0 || !strings.HasPrefix(text[i:], "//") || i > 0 && text[i-1] != ':':
		return "", text, nil
	case i == 0:
		return "", text[2:], nil
	case strings.EqualFold(text[:i], "https:"):
		return "https", text[i+2:], nil
	case strings.EqualFold(text[:i], "http:"):
		return "http", text[i+2:], nil
	}
	return "", "", errScheme
}

// cutPort leaves the brackets on an IPv6 address.
func cutPort(authority string) (host string, port int, err error) {
	i := strings.LastIndexByte(authority, ':')
	if i < 0 || strings.HasSuffix(authority, "]") {
		return authority, 0, nil
	}
	if a, err := netip.ParseAddr(authority); err == nil && !a.IsUnspecified() {
		return "[" + authority + "]", 0, nil
	}
	if i == len(authority)-1 {
		return authority[:i], 0, nil
	}
	n, err := strconv.ParseUint(authority[i+1:], 10, 16)
	if err != nil || n == 0 {
		return "", 0, errPort
	}
	return authority[:i], int(n), nil
}

// international maps names as browsers do. Real hosts have underscores, and
// hyphens at a label's edge, so the textbook checks are off.
var international = idna.New(idna.MapForLookup(), idna.BidiRule(), idna.Transitional(false),
	idna.StrictDomainName(false), idna.CheckHyphens(false))

func normalHost(host string, dotless bool) (string, error) {
	if inner, ok := strings.CutPrefix(host, "["); ok {
		inner, closed := strings.CutSuffix(inner, "]")
		a, err := netip.ParseAddr(inner)
		if err != nil || !closed || !a.Is6() || a.Zone() != "" {
			return "", errIPv6
		}
		return a.String(), nil
	}
	if strings.ContainsFunc(host, func(r rune) bool { return r >= utf8.RuneSelf }) {
		// Punycode is quadratic, so length comes first.
		if len(host) > 1024 {
			return "", errLength
		}
		ascii, err := international.ToASCII(host)
		if err != nil || !utf8.ValidString(host) {
			return "", errIDN
		}
		host = ascii
	}
	host = strings.TrimSuffix(strings.ToLower(host), ".")
	return host, checkName(host, dotless)
}

func checkName(host string, dotless bool) error {
	if host == "" {
		return errEmpty
	}
	if len(host) > 253 {
		return errLength
	}
	start := 0 // of the last label
	for i := range len(host) + 1 {
		switch {
		case i < len(host) && inLabel[host[i]]:
		case i < len(host) && host[i] != '.':
			return errCharacter
		case i == start || i-start > 63:
			return errLabel
		case i < len(host):
			start = i + 1
		}
	}
	last := host[start:]
	switch {
	case last == host && !dotless && host != "localhost":
		return errNoDot
	case !isLetter(last[0]) && !IsAddress(host), last != host && len(last) < 2 && isLetter(last[0]):
		return errEnding
	}
	return nil
}

var inLabel = func() (is [256]bool) {
	for c := range is {
		is[c] = isLetter(byte(c)) || isDigit(byte(c)) || c == '-' || c == '_'
	}
	return is
}()

// PlainPrefix is a quick way to the origin of most URLs. It gives "" unless all that
// precedes the path is an origin with no port, which is spelled as its String is.
func PlainPrefix(url string) string {
	rest, found := strings.CutPrefix(url, "https://")
	if !found {
		rest, found = strings.CutPrefix(url, "http://")
	}
	host, _, _ := strings.Cut(rest, "/")
	if !found || checkName(host, true) != nil {
		return ""
	}
	return url[:len(url)-len(rest)+len(host)]
}

// IsAddress tells an IP address, with no brackets, from a name.
func IsAddress(host string) bool {
	_, err := netip.ParseAddr(host)
	return err == nil
}

func isLetter(c byte) bool { return 'a' <= c && c <= 'z' }
func isDigit(c byte) bool  { return '0' <= c && c <= '9' }

// TrimSpace also drops the invisible marks that come along with pasted text.
func TrimSpace(s string) string {
	// Nearly every cell starts and ends in plain ASCII, once its line end is off.
	if s = strings.TrimSuffix(s, "\n"); s != "" && s[0]-'!' <= '~'-'!' && s[len(s)-1]-'!' <= '~'-'!' {
		return s
	}
	return strings.TrimFunc(s, func(r rune) bool {
		return unicode.IsSpace(r) || r == '\ufeff' || r == '\u2060' || '\u200b' <= r && r <= '\u200f'
	})
}

// Quote makes a user's text fit for a message: short, escaped, and without
// anything that could be a password.
func Quote(text string) string {
	if i := strings.LastIndexByte(text, '@'); i >= 0 {
		text = "..." + text[i:]
	}
	if utf8.RuneCountInString(text) > 80 {
		return fmt.Sprintf("%.80q...", text)
	}
	return strconv.Quote(text)
}
