package fetch

import (
	"bytes"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	"net/url"
	"slices"
	"time"

	"github.com/robotscensus/robotscensus/internal/capture"
)

const (
	// maxIssuerURLs is how many are tried for one chain, which bounds its depth too.
	maxIssuerURLs      = 5
	maxIssuerURLLength = 1 << 10
	// maxIssuerWaits ends a request whose downloads keep being dropped from a full cache.
	maxIssuerWaits = 4 * maxIssuerURLs
	// maxMendedChain bounds the work that one handshake can ask for.
	maxMendedChain = 32
)

// errIssuerWanted ends a handshake that is made again once a certificate has been downloaded.
var errIssuerWanted = errors.New("an intermediate certificate is missing")

// handshake secures a connection to the request's present hop, and adds to the
// capture what was wrong with certificates that it accepts.
func (f *Fetcher) handshake(conn net.Conn, q *request) (net.Conn, error) {
	var fault capture.CertificateFault
	config := f.tls.Clone()
	config.ServerName = q.url.Hostname()
	// VerifyConnection takes the place of the library's own verification.
	config.InsecureSkipVerify = true
	config.VerifyConnection = func(state tls.ConnectionState) (err error) {
		fault, err = f.verify(q, state.PeerCertificates)
		return err
	}
	secured := tls.Client(conn, config)
	if err := secured.Handshake(); err != nil {
		return nil, err
	}
	q.capture.CertificateFault = q.capture.CertificateFault.With(fault)
	return secured, nil
}

// verify accepts a certificate that has the host's name and leads to a trusted
// root, whatever the dates, and through downloaded intermediates if need be.
// It never waits: for a download it sets q.issuers.wanted, and fails.
func (f *Fetcher) verify(q *request, sent []*x509.Certificate) (capture.CertificateFault, error) {
	options := x509.VerifyOptions{Roots: f.tls.RootCAs, DNSName: q.url.Hostname(), CurrentTime: time.Now()}
	chain, err := f.chains.chainOf(sent, options)
	if err == nil {
		return faultOf(chain, sent, nil, options.CurrentTime), nil
	}
	if len(sent) > maxMendedChain {
		return "", &tls.CertificateVerificationError{UnverifiedCertificates: sent, Err: err}
	}
	var fetched []*x509.Certificate
	var tried []string
	var failed *issuerAnswer
	for {
		known := slices.Concat(sent, fetched)
		chain, err := chainAtAnyDate(known, options)
		if err == nil {
			return faultOf(chain, sent, fetched, options.CurrentTime), nil
		}
		err = &tls.CertificateVerificationError{UnverifiedCertificates: sent, Err: err}
		next := nextIssuerURL(known, tried)
		if next == nil || len(tried) == maxIssuerURLs || q.issuers.forbidden || !errors.As(err, new(x509.UnknownAuthorityError)) {
			if failed != nil {
				err = fmt.Errorf("%w; %s", err, failed.failure)
			}
			return "", err
		}
		tried = append(tried, next.String())
		answer := f.issuers.answerFor(q, next.String())
		if answer == nil && q.issuers.waits == maxIssuerWaits {
			return "", fmt.Errorf("%w; %s: too many were wanted at once", err, capture.IssuerUnavailable)
		} else if answer == nil {
			q.issuers.wanted = next
			return "", errIssuerWanted
		}
		fetched = append(fetched, answer.certificates...)
		if answer.failure != "" && (failed == nil || answer.mayPass) {
			failed = answer
		}
	}
}

// chainsOf verifies the first certificate. The others can only be intermediates.
func chainsOf(certificates []*x509.Certificate, options x509.VerifyOptions) ([][]*x509.Certificate, error) {
	options.Intermediates = x509.NewCertPool()
	for _, c := range certificates[1:] {
		options.Intermediates.AddCert(c)
	}
	return certificates[0].Verify(options)
}

// chainAtAnyDate verifies copies that are always valid, since x509 cannot be told
// to ignore dates. It gives the chain with the fewest certificates out of date.
func chainAtAnyDate(certificates []*x509.Certificate, options x509.VerifyOptions) ([]*x509.Certificate, error) {
	leaf, now := certificates[0], options.CurrentTime
	var undated []*x509.Certificate
	outOfDate := map[*x509.Certificate]int{}
	for _, c := range certificates {
		always := *c
		always.NotBefore, always.NotAfter = time.Time{}, now.AddDate(10_000, 0, 0)
		if undated = append(undated, &always); dateFault(c, now) != "" {
			outOfDate[&always] = 1
		}
	}
	chains, err := chainsOf(undated, options)
	if err != nil && dateFault(leaf, now) != "" {
		// The verifiers of macOS and Windows read the dates from the signed bytes.
		options.CurrentTime = leaf.NotBefore.Add(leaf.NotAfter.Sub(leaf.NotBefore) / 2)
		if then, _ := chainsOf(undated, options); then != nil {
			return then[0], nil
		}
	}
	if err != nil {
		return nil, err
	}
	return slices.MinFunc(chains, func(a, b []*x509.Certificate) (difference int) {
		for _, c := range a {
			difference += outOfDate[c]
		}
		for _, c := range b {
			difference -= outOfDate[c]
		}
		return difference
	}), nil
}

// nextIssuerURL follows issuers' names up from the leaf, and gives the highest
// certificate's first URL that has not been tried, or nil.
func nextIssuerURL(known []*x509.Certificate, tried []string) *url.URL {
	path := []*x509.Certificate{known[0]}
	for i := 0; i < len(path); i++ {
		for _, c := range known {
			if namesAsIssuer(path[i], c) && !slices.ContainsFunc(path, c.Equal) {
				path = append(path, c)
			}
		}
	}
	for _, c := range slices.Backward(path) {
		for _, text := range c.IssuingCertificateURL {
			u, err := capture.RedirectTarget(&url.URL{}, text)
			if err == nil && len(text) <= maxIssuerURLLength && !slices.Contains(tried, u.String()) {
				return u
			}
		}
	}
	return nil
}

// faultOf checks no signature. A spare certificate is sound if it is in date
// and another names it as its issuer: a cross-sign for other clients' roots.
func faultOf(chain, sent, fetched []*x509.Certificate, now time.Time) (fault capture.CertificateFault) {
	for _, c := range sent {
		issued := func(child *x509.Certificate) bool { return namesAsIssuer(child, c) }
		if slices.ContainsFunc(chain, c.Equal) {
			fault = fault.With(dateFault(c, now))
		} else if dateFault(c, now) != "" || !slices.ContainsFunc(sent, issued) && !slices.ContainsFunc(chain, issued) {
			fault = fault.With(capture.UnusedCertificate)
		}
	}
	for _, c := range fetched {
		if slices.ContainsFunc(chain, c.Equal) {
			fault = fault.With(capture.MissingIntermediate).With(dateFault(c, now))
		}
	}
	return fault
}

func namesAsIssuer(child, parent *x509.Certificate) bool {
	return bytes.Equal(child.RawIssuer, parent.RawSubject) && !child.Equal(parent)
}

func dateFault(c *x509.Certificate, now time.Time) capture.CertificateFault {
	switch {
	case now.After(c.NotAfter):
		return capture.CertificateExpired
	case now.Before(c.NotBefore):
		return capture.CertificateNotYetValid
	}
	return ""
}
