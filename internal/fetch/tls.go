package fetch

import (
	"crypto/tls"
	"crypto/x509"
	"errors"
	"strings"
)

// newTLSConfig verifies certificates but is otherwise generous: the request
// holds no secret, and an old server still has a robots.txt.
func newTLSConfig(caCert string) (config *tls.Config, trustsNobody bool, err error) {
	roots, err := x509.SystemCertPool()
	if err != nil {
		roots = x509.NewCertPool()
	}
	if caCert != "" && !roots.AppendCertsFromPEM([]byte(caCert)) {
		return nil, false, errors.New("--cacert holds no PEM certificate")
	}
	var suites []uint16
	for _, suite := range append(tls.CipherSuites(), tls.InsecureCipherSuites()...) {
		if !strings.Contains(suite.Name, "RC4") && !strings.Contains(suite.Name, "3DES") {
			suites = append(suites, suite.ID)
		}
	}
	return &tls.Config{
		RootCAs:      roots,
		MinVersion:   tls.VersionTLS10,
		CipherSuites: suites,
		// A post-quantum key share would cost CPU on every host and protect nothing.
		CurvePreferences:       []tls.CurveID{tls.X25519, tls.CurveP256, tls.CurveP384, tls.CurveP521},
		NextProtos:             []string{"http/1.1"},
		Renegotiation:          tls.RenegotiateOnceAsClient,
		SessionTicketsDisabled: true,
	}, roots.Equal(x509.NewCertPool()), nil
}
