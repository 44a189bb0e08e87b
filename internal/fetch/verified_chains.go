package fetch

import (
	"crypto/sha256"
	"crypto/x509"
	"slices"
	"sync"
)

const maxVerifiedChains = 1000

// verifiedChains spares the signatures of certificates that were verified a moment ago. They come
// again after a redirect to www, for a site's other documents, and from each site of a hosting service.
type verifiedChains struct {
	mu     sync.Mutex
	bySent map[[sha256.Size]byte][]*x509.Certificate
}

// chainOf gives a chain from the first certificate to a root. The roots must be the same in every call.
func (v *verifiedChains) chainOf(sent []*x509.Certificate, options x509.VerifyOptions) ([]*x509.Certificate, error) {
	hash := sha256.New()
	for _, c := range sent {
		hash.Write(c.Raw)
	}
	key := [sha256.Size]byte(hash.Sum(nil))
	v.mu.Lock()
	chain := v.bySent[key]
	v.mu.Unlock()
	outOfDate := func(c *x509.Certificate) bool { return dateFault(c, options.CurrentTime) != "" }
	if chain != nil && chain[0].VerifyHostname(options.DNSName) == nil && !slices.ContainsFunc(chain, outOfDate) {
		return chain, nil
	}
	chains, err := chainsOf(sent, options)
	if err != nil {
		return nil, err
	}
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.bySent == nil || len(v.bySent) >= maxVerifiedChains {
		v.bySent = map[[sha256.Size]byte][]*x509.Certificate{}
	}
	v.bySent[key] = chains[0]
	return chains[0], nil
}
