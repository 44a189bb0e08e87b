package loopback

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"net"
	"strings"
	"time"
)

const certificateLife = 30 * 24 * time.Hour

// Authority certifies whatever name a client asks for. Two kinds of name get a
// bad certificate, if Flawed is set: "expired.*" and "mismatched.*".
type Authority struct {
	Flawed    bool
	Addresses []net.IP // certified to clients that ask for no name

	key  *ecdsa.PrivateKey
	root *x509.Certificate
}

// NewAuthority makes a key that is never written anywhere.
func NewAuthority() (*Authority, error) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return nil, err
	}
	template := validNow("robotscensus loopback authority")
	template.IsCA, template.BasicConstraintsValid, template.KeyUsage = true, true, x509.KeyUsageCertSign
	der, err := x509.CreateCertificate(rand.Reader, template, template, &key.PublicKey, key)
	if err != nil {
		return nil, err
	}
	root, err := x509.ParseCertificate(der)
	return &Authority{key: key, root: root}, err
}

// PEM is the certificate that clients must trust.
func (a *Authority) PEM() string {
	return string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: a.root.Raw}))
}

func (a *Authority) certificateFor(name string) (*tls.Certificate, error) {
	template := validNow("robotscensus loopback server")
	template.DNSNames = []string{name}
	switch {
	case name == "":
		template.DNSNames, template.IPAddresses = nil, a.Addresses
	case a.Flawed && strings.HasPrefix(name, "expired."):
		template.NotAfter = template.NotBefore
	case a.Flawed && strings.HasPrefix(name, "mismatched."):
		template.DNSNames = []string{"someone-else.example"}
	}
	der, err := x509.CreateCertificate(rand.Reader, template, a.root, &a.key.PublicKey, a.key)
	return &tls.Certificate{Certificate: [][]byte{der}, PrivateKey: a.key}, err
}

func validNow(subject string) *x509.Certificate {
	now := time.Now()
	return &x509.Certificate{Subject: pkix.Name{CommonName: subject}, NotBefore: now.Add(-time.Hour), NotAfter: now.Add(certificateLife)}
}
