package fetch

import (
	"crypto/x509"
	"testing"
	"time"
)

func TestAVerifiedChainHoldsOnlyForItsNamesAndDates(t *testing.T) {
	root := issued{}.issue("root")
	middle := root.issue("middle")
	leaf, forged := middle.issue("*.host.test", dated(-1, 30)), issued{}.issue("middle").issue("*.host.test")
	roots := x509.NewCertPool()
	roots.AddCert(root.Certificate)
	var verified verifiedChains
	for _, c := range []struct {
		name, host string
		sent       []*x509.Certificate
		days       int
		want       bool
	}{
		{"first", "a.host.test", []*x509.Certificate{leaf.Certificate, middle.Certificate}, 0, true},
		{"another of its names", "b.host.test", []*x509.Certificate{leaf.Certificate, middle.Certificate}, 0, true},
		{"a name that it lacks", "other.test", []*x509.Certificate{leaf.Certificate, middle.Certificate}, 0, false},
		{"once its issuer has expired", "a.host.test", []*x509.Certificate{leaf.Certificate, middle.Certificate}, 2, false},
		{"without its issuer", "a.host.test", []*x509.Certificate{leaf.Certificate}, 0, false},
		{"another with the same names", "a.host.test", []*x509.Certificate{forged.Certificate, middle.Certificate}, 0, false},
	} {
		chain, err := verified.chainOf(c.sent, x509.VerifyOptions{Roots: roots, DNSName: c.host, CurrentTime: time.Now().AddDate(0, 0, c.days)})
		if (err == nil) != c.want || c.want && len(chain) != 3 {
			t.Errorf("%s: got %d certificates and %v", c.name, len(chain), err)
		}
	}
}
