package warc

import (
	"crypto/sha1"
	"errors"
	"hash"
	"io"
	"net/netip"
	"net/url"
	"strings"

	"github.com/robotscensus/robotscensus/pipeline/internal/capture"
	"github.com/robotscensus/robotscensus/seeds"
)

// readResponse gives nil for a URL that is not http or https.
func readResponse(h header, block io.Reader) (*capture.Capture, error) {
	uri := strings.TrimSuffix(strings.TrimPrefix(h.uri, "<"), ">")
	scheme, _, ok := strings.Cut(uri, ":")
	if !ok {
		return nil, errors.New("it has no usable WARC-Target-URI")
	}
	if !strings.EqualFold(scheme, "http") && !strings.EqualFold(scheme, "https") {
		return nil, nil
	}
	r := &capture.Capture{Revisit: h.isRevisit, Digest: normalDigest(h.digest)}
	target, err := capture.RedirectTarget(&url.URL{}, uri)
	if err != nil && (!strings.HasSuffix(uri, "/robots.txt") || strings.Count(uri, "/") > 3) {
		return nil, nil // No redirect can lead to a URL that does not parse.
	}
	if err == nil && target.RequestURI() == "/robots.txt" {
		var origin seeds.Origin
		origin, _, err = seeds.ParseOrigin(target.Scheme + "://" + target.Host)
		r.Origin = origin.String()
	}
	if err != nil {
		return nil, errors.New("its WARC-Target-URI has no usable host")
	}
	r.FinalURL, r.Answered, r.Attempts = target.String(), r.Origin, 1
	if r.FetchedAt, ok = parseDate(h.date); !ok {
		return nil, errors.New("it has no usable WARC-Date")
	}
	if address, err := netip.ParseAddr(h.address); err == nil {
		r.Address = address.WithZone("").String()
	}
	if !r.Revisit || h.length > 0 {
		readAnswer(r, target, block, h.truncated)
	}
	return r, nil
}

func readAnswer(r *capture.Capture, target *url.URL, block io.Reader, truncated bool) {
	if r.Revisit { // Some writers leave out the end of the headers along with the body.
		block = io.MultiReader(block, strings.NewReader("\r\n\r\n"))
	}
	answer := capture.OpenMessage(block)
	defer answer.Close()
	if err := answer.ReadHead(r); err != nil {
		r.Digest = ""
		fail(r, err, "ends inside its headers")
		return
	}
	if capture.IsRedirect(r.Status) {
		if next, err := capture.RedirectTarget(target, r.Header.Get("Location")); err != nil {
			r.Error = err.Error()
		} else {
			r.Redirect = next.String()
		}
	}
	if r.Revisit {
		return
	}
	var sum hash.Hash
	if r.Digest == "" {
		sum = sha1.New()
	}
	r.Truncated = truncated
	if err := answer.ReadBody(r, sum); err != nil {
		fail(r, err, "is shorter than its headers declare")
	} else if sum != nil && r.Body != nil {
		r.Digest = "sha1:" + digestBase32.EncodeToString(sum.Sum(nil))
	}
}

func fail(r *capture.Capture, err error, ifCut string) {
	if r.Failure, r.Error = capture.FailureOf(err), err.Error(); r.Failure == capture.FailureReset {
		r.Error = "the archived answer " + ifCut
	}
}
