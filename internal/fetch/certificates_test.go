package fetch

import (
	"cmp"
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"errors"
	"fmt"
	"math/big"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/robotscensus/robotscensus/internal/capture"
	"github.com/robotscensus/robotscensus/internal/loopback"
)

// issued is a certificate with its key.
type issued struct {
	*x509.Certificate
	key *ecdsa.PrivateKey
}

type flaw func(*x509.Certificate)

func dated(fromDays, toDays int) flaw {
	return func(c *x509.Certificate) {
		c.NotBefore, c.NotAfter = time.Now().AddDate(0, 0, fromDays), time.Now().AddDate(0, 0, toDays)
	}
}

func issuerAt(urls ...string) flaw {
	return func(c *x509.Certificate) { c.IssuingCertificateURL = urls }
}

var expired, early = dated(-90, -30), dated(30, 90)

// issue makes a server's certificate for a name with a dot, and else an authority's. The zero issued signs it with its own key.
func (by issued) issue(name string, flaws ...flaw) issued {
	return by.certify(must(ecdsa.GenerateKey(elliptic.P256(), rand.Reader)), name, flaws...)
}

func (by issued) certify(key *ecdsa.PrivateKey, name string, flaws ...flaw) issued {
	c := &x509.Certificate{Subject: pkix.Name{CommonName: name}, BasicConstraintsValid: true, IsCA: !strings.Contains(name, ".")}
	if !c.IsCA {
		c.DNSNames = []string{name}
	}
	for _, apply := range append([]flaw{dated(-1, 1)}, flaws...) {
		apply(c)
	}
	der := must(x509.CreateCertificate(rand.Reader, c, cmp.Or(by.Certificate, c), &key.PublicKey, cmp.Or(by.key, key)))
	return issued{must(x509.ParseCertificate(der)), key}
}

// certifiedWeb serves each host's chain on port 443, and what authorities publish on port 80.
type certifiedWeb struct {
	*testWeb
	root   issued
	secure func(net.Conn)
	asked  map[string]int // by host and path
}

func newCertifiedWeb(t *testing.T, root issued, chainOf func(host string) []issued, pages map[string]loopback.Handler) *certifiedWeb {
	w := &certifiedWeb{root: root, asked: map[string]int{}}
	handle := func(conn net.Conn, request *http.Request) {
		page := request.Host + request.URL.Path
		w.mu.Lock()
		w.asked[page]++
		w.mu.Unlock()
		if serve := pages[page]; serve != nil {
			serve(conn, request)
		} else if request.URL.Path == "/robots.txt" {
			serveRules(conn, request)
		} else {
			loopback.Answer(http.StatusNotFound, nil)(conn, request)
		}
	}
	w.testWeb = newTestWeb(t, publicRecord, handle)
	config := &tls.Config{GetCertificate: func(hello *tls.ClientHelloInfo) (*tls.Certificate, error) {
		chain := chainOf(hello.ServerName)
		sent := &tls.Certificate{PrivateKey: chain[0].key}
		for _, c := range chain {
			sent.Certificate = append(sent.Certificate, c.Raw)
		}
		return sent, nil
	}}
	w.secure = func(conn net.Conn) { loopback.HTTP(nil, handle)(tls.Server(conn, config)) }
	return w
}

func (w *certifiedWeb) fetcher(o Options) *Fetcher {
	f := w.testWeb.fetcher(o)
	f.tls.RootCAs = x509.NewCertPool()
	f.tls.RootCAs.AddCert(w.root.Certificate)
	plain := f.dial
	f.dial = func(ctx context.Context, network, address string) (net.Conn, error) {
		if network == "tcp" && strings.HasSuffix(address, ":443") {
			return dialTCP(ctx, w.secure)
		}
		return plain(ctx, network, address)
	}
	return f
}

func (w *certifiedWeb) times(page string) int {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.asked[page]
}

func publish(body []byte) loopback.Handler { return loopback.Answer(http.StatusOK, body) }

// certsOnly is a PKCS#7 message in BER, with indefinite lengths.
func certsOnly(certificates ...issued) []byte {
	const data, signedData = "\x06\x09\x2a\x86\x48\x86\xf7\x0d\x01\x07\x01", "\x06\x09\x2a\x86\x48\x86\xf7\x0d\x01\x07\x02"
	message := []byte("\x30\x80" + signedData + "\xa0\x80\x30\x80\x02\x01\x01\x31\x00\x30\x0b" + data + "\xa0\x80")
	for _, c := range certificates {
		message = append(message, c.Raw...)
	}
	return append(message, "\x00\x00\x31\x00\x00\x00\x00\x00\x00\x00"...)
}

func TestCertificates(t *testing.T) { simulate(t, testCertificates) }

func testCertificates(t *testing.T) {
	const ca = "http://ca.test/"
	root, stranger := issued{}.issue("root"), issued{}.issue("stranger")
	middle := root.issue("middle")
	lower := middle.issue("lower", issuerAt(ca+"middle.der"))
	lapsed, premature := root.issue("lapsed", expired), root.issue("premature", early)
	foreign := stranger.issue("foreign", issuerAt(ca+"stranger.der"))
	server := root.issue("server.test")
	negative := stranger.issue("negative", func(c *x509.Certificate) { c.SerialNumber = big.NewInt(0x7a7a7a7a) })
	negative.Raw[strings.Index(string(negative.Raw), "zzzz")] |= 0x80
	pages := map[string]loopback.Handler{
		"ca.test/middle.der":   publish(middle.Raw),
		"ca.test/middle.pem":   publish(append([]byte("\uFEFF"), pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: middle.Raw})...)),
		"ca.test/both.p7c":     publish(certsOnly(stranger, middle, lower)),
		"ca.test/middle.p7b":   publish(pem.EncodeToMemory(&pem.Block{Type: "PKCS7", Bytes: certsOnly(middle)})),
		"ca.test/lower.der":    publish(lower.Raw),
		"ca.test/foreign.der":  publish(foreign.Raw),
		"ca.test/stranger.der": publish(stranger.Raw),
		"ca.test/page":         publish([]byte("<html>")),
		"ca.test/huge":         publish(append(slices.Clone(middle.Raw), make([]byte, 100<<10)...)),
		"ca.test/moved":        loopback.Redirect(http.StatusFound, "https://cdn.test/middle.der"),
		"cdn.test/middle.der":  publish(middle.Raw),
		"ca.test/inward":       loopback.Redirect(http.StatusFound, "http://127.0.0.1/middle.der"),
		"ca.test/to-opted-out": loopback.Redirect(http.StatusFound, "http://opted-out.test/middle.der"),
		"ca.test/loop":         loopback.Redirect(http.StatusFound, "/loop"),
		"hop.test/robots.txt":  loopback.Redirect(http.StatusFound, "https://target.test/robots.txt"),
	}
	var many []string
	for i := range 30 {
		many = append(many, fmt.Sprint(ca, "many/", i))
	}
	const missing, refused = "missing_intermediate", "refused"
	cases := []struct {
		host  string
		by    issued
		flaws []flaw
		sent  []issued
		want  string
	}{
		{"sound", middle, nil, []issued{middle}, ""},
		{"cdn", root, nil, nil, ""},
		{"with-root", middle, nil, []issued{root, middle, middle}, ""},
		{"cross-signed", middle, nil, []issued{middle, stranger.certify(root.key, "root"), stranger}, ""},
		{"expired", middle, []flaw{expired}, []issued{middle}, "expired"},
		{"early", middle, []flaw{early}, []issued{middle}, "not_yet_valid"},
		{"lapsed-issuer", lapsed, nil, []issued{lapsed}, "expired"},
		{"never-both-valid", premature, []flaw{expired}, []issued{premature}, "expired,not_yet_valid"},
		{"old-cross-sign", middle, nil, []issued{middle, stranger.certify(root.key, "root", expired)}, "unused_certificate"},
		{"old-copy", middle, []flaw{early}, []issued{root.certify(middle.key, "middle", expired), middle}, "not_yet_valid,unused_certificate"},
		{"unrelated", middle, nil, []issued{stranger, middle}, "unused_certificate"},
		{"negative-serial", middle, nil, []issued{middle, negative}, "unused_certificate"},

		{"der", middle, []flaw{issuerAt(ca + "middle.der")}, nil, missing},
		{"pem", middle, []flaw{issuerAt(ca + "middle.pem")}, nil, missing},
		{"pkcs7", lower, []flaw{issuerAt(ca + "both.p7c")}, nil, missing},
		{"pkcs7-in-pem", middle, []flaw{issuerAt(ca + "middle.p7b")}, nil, missing},
		{"two-missing", lower, []flaw{issuerAt(ca + "lower.der")}, nil, missing},
		{"upper-missing", lower, nil, []issued{lower}, missing},
		{"third-url", middle, []flaw{issuerAt("ldap://ca.test/cn=middle", ca+"gone", ca+"middle.der")}, nil, missing},
		{"moved", middle, []flaw{issuerAt(ca + "moved")}, nil, missing},
		{"all-at-once", middle, []flaw{expired, issuerAt(ca + "middle.der")}, []issued{lapsed}, "expired,missing_intermediate,unused_certificate"},
		{"target", middle, []flaw{issuerAt(ca + "middle.der")}, nil, missing},
		{"hop", root, []flaw{expired}, nil, "expired,missing_intermediate"},

		{"no-url", middle, nil, nil, refused},
		{"gone", middle, []flaw{issuerAt(ca + "gone")}, nil, refused},
		{"url-of-no-host", middle, []flaw{issuerAt("http://dead.test/")}, nil, refused},
		{"page", middle, []flaw{issuerAt(ca + "page")}, nil, refused},
		{"huge", middle, []flaw{issuerAt(ca + "huge")}, nil, refused},
		{"loop", middle, []flaw{issuerAt(ca + "loop")}, nil, refused},
		{"many", middle, []flaw{issuerAt(many...)}, nil, refused},
		{"private", middle, []flaw{issuerAt("http://127.0.0.1/middle.der")}, nil, refused},
		{"inward", middle, []flaw{issuerAt(ca + "inward")}, nil, refused},
		{"excluded", middle, []flaw{issuerAt(ca + "to-opted-out")}, nil, refused},
		{"own-issuer", middle, []flaw{issuerAt("https://own-issuer.test/middle.der")}, nil, refused},
		{"fetched-root", foreign, []flaw{issuerAt(ca + "foreign.der")}, nil, refused},
		{"signed-by-a-server", server, []flaw{expired}, []issued{server}, refused},
		{"self-signed", issued{}, []flaw{expired}, nil, refused},
		{"unknown", foreign, []flaw{expired}, []issued{foreign, stranger}, refused},
		{"for-clients", root, []flaw{expired, func(c *x509.Certificate) { c.ExtKeyUsage = []x509.ExtKeyUsage{x509.ExtKeyUsageClientAuth} }}, nil, refused},
		{"wrong-name", middle, []flaw{expired, issuerAt(ca + "unasked"), func(c *x509.Certificate) { c.DNSNames = []string{"x.test"} }}, nil, refused},
	}
	chains, hosts := map[string][]issued{}, []string{}
	for _, tc := range cases {
		host := tc.host + ".test"
		chains[host], hosts = append([]issued{tc.by.issue(host, tc.flaws...)}, tc.sent...), append(hosts, host)
	}
	web := newCertifiedWeb(t, root, func(host string) []issued { return chains[host] }, pages)
	f := web.fetcher(Options{Concurrency: 4, Exclude: []string{"opted-out.test"}})
	captures, err := crawl(t, t.Context(), f, hosts...)
	if err != nil {
		t.Fatal(err)
	}
	for i, tc := range cases {
		c := captures[hosts[i]]
		if tc.want == refused {
			if row(c) != "unreachable 0 tls" || c.CertificateFault != "" || web.times(hosts[i]+"/robots.txt") > 0 || strings.Contains(c.Error, capture.IssuerUnavailable) {
				t.Errorf("%s: got %q, %q (%s)", tc.host, row(c), c.CertificateFault, c.Error)
			}
		} else if string(c.Body) != rules || c.Attempts != 1 || string(c.CertificateFault) != tc.want {
			t.Errorf("%s: got %q, %q (%s), want %q", tc.host, row(c), c.CertificateFault, c.Error, tc.want)
		}
	}
	for page, want := range map[string]int{
		"ca.test/middle.der": 1, "ca.test/gone": 1, "ca.test/unasked": 0, "127.0.0.1/middle.der": 0, "opted-out.test/middle.der": 0,
		fmt.Sprint("ca.test/many/", maxIssuerURLs-1): 1, fmt.Sprint("ca.test/many/", maxIssuerURLs): 0,
	} {
		if got := web.times(page); got != want {
			t.Errorf("%s was asked %d times, want %d", page, got, want)
		}
	}

	for _, host := range []string{"unknown.test", "gone.test"} {
		conn := must(dialTCP(t.Context(), web.secure))
		_, _, err := f.exchange(&connection{socket: conn}, newRequest("", "https://"+host))
		_ = conn.Close()
		unverified, ok := errors.AsType[*tls.CertificateVerificationError](err)
		if !ok || len(unverified.UnverifiedCertificates) != len(chains[host]) || !errors.As(err, new(x509.UnknownAuthorityError)) {
			t.Errorf("%s: the error is %#v", host, err)
		}
	}
}

// incompleteWeb has sites that all leave out one intermediate. Its URL answers as trouble says, or else with the certificate.
func incompleteWeb(t *testing.T, sites int, trouble func(n int) loopback.Handler) (*certifiedWeb, []string) {
	root := issued{}.issue("root")
	middle := root.issue("middle")
	chain := []issued{middle.issue("*.sites.test", issuerAt("http://ca.sites.test/middle"))}
	var asked atomic.Int32
	var hosts []string
	for i := range sites {
		hosts = append(hosts, fmt.Sprintf("s%d.sites.test", i))
	}
	return newCertifiedWeb(t, root, func(string) []issued { return chain }, map[string]loopback.Handler{
		"ca.sites.test/middle": func(conn net.Conn, request *http.Request) {
			serve := trouble(int(asked.Add(1)))
			if serve == nil {
				serve = publish(middle.Raw)
			}
			serve(conn, request)
		},
	}), hosts
}

func TestSitesShareOneDownloadAndOutlastItsTrouble(t *testing.T) {
	t.Parallel()
	for _, tc := range []struct {
		name                  string
		concurrency, failures int
		failure               loopback.Handler
	}{
		{"one slot", 1, 0, nil},
		{"many slots", 32, 0, nil},
		{"503", 8, 3, loopback.Answer(http.StatusServiceUnavailable, nil)},
		{"lost connections", 8, 3, loopback.Raw("")},
		{"a timeout", 8, 1, loopback.Stall},
	} {
		simulateCase(t, tc.name, func(t *testing.T) {
			web, hosts := incompleteWeb(t, 40, func(n int) loopback.Handler {
				if n <= tc.failures {
					return tc.failure
				}
				return nil
			})
			captures := must(crawl(t, t.Context(), web.fetcher(Options{Concurrency: tc.concurrency, Timeout: 3 * time.Second}), hosts...))
			for _, host := range hosts {
				if c := captures[host]; c.Outcome() != capture.OutcomeFile || c.CertificateFault != capture.MissingIntermediate {
					t.Fatalf("%s: got %q (%s)", host, row(c), c.Error)
				}
			}
			if got := web.times("ca.sites.test/middle"); got != tc.failures+1 {
				t.Errorf("the issuer was asked %d times", got)
			}
		})
	}
}

func TestTheResolversTroubleWithAnIssuerBlamesNoSite(t *testing.T) {
	simulate(t, func(t *testing.T) {
		web, hosts := incompleteWeb(t, 20, func(int) loopback.Handler { return nil })
		var questions atomic.Int32
		web.lookUp = func(name string) loopback.Record {
			// That is more than it takes to store a site's own name as failed.
			if name == "ca.sites.test" && questions.Add(1) <= 6 {
				return serverFail
			}
			return publicRecord(name)
		}
		for host, c := range must(crawl(t, t.Context(), web.fetcher(Options{}), hosts...)) {
			if row(c) != "file 200 rules" {
				t.Errorf("%s: got %q (%s)", host, row(c), c.Error)
			}
		}
	})
}

func TestAnIssuerThatStaysDownIsAskedAgainForLaterSites(t *testing.T) {
	simulate(t, func(t *testing.T) {
		var back atomic.Bool
		web, hosts := incompleteWeb(t, 1, func(int) loopback.Handler {
			if back.Load() {
				return nil
			}
			return loopback.Answer(http.StatusBadGateway, nil)
		})
		f, target := web.fetcher(Options{}), Target{Origin: "https://" + hosts[0]}
		if c := must(f.Fetch(t.Context(), target)).Robots; row(c) != "unreachable 0 tls" || !strings.Contains(c.Error, capture.IssuerUnavailable) {
			t.Errorf("got %q (%s)", row(c), c.Error)
		}
		back.Store(true)
		if c := must(f.Fetch(t.Context(), target)).Robots; row(c) != "file 200 rules" {
			t.Errorf("once it is back, got %q (%s)", row(c), c.Error)
		}
	})
}

func TestADownloadOutlivesTheRunThatBeganIt(t *testing.T) {
	simulate(t, func(t *testing.T) {
		began := make(chan struct{})
		web, hosts := incompleteWeb(t, 2, func(n int) loopback.Handler {
			if n > 1 {
				return nil
			}
			close(began)
			return loopback.Stall
		})
		f := web.fetcher(Options{})
		first, cancel := context.WithCancel(t.Context())
		var runs sync.WaitGroup
		runs.Go(func() {
			if captures, err := crawl(t, first, f, hosts[0]); !errors.Is(err, context.Canceled) || len(captures) > 0 {
				t.Errorf("the first run gave %v, %v", captures, err)
			}
		})
		<-began
		runs.Go(func() {
			if c := must(crawl(t, t.Context(), f, hosts[1]))[hosts[1]]; row(c) != "file 200 rules" {
				t.Errorf("the second run gave %q (%s)", row(c), c.Error)
			}
		})
		for f.Status().Waiting[waitsForIssuer] < 2 && sleep(t.Context(), time.Millisecond) {
		}
		cancel()
		runs.Wait()
	})
}

func TestDownloadsStayWithinTheirMemory(t *testing.T) {
	t.Parallel()
	cache := issuers{answers: map[string]*issuerAnswer{}}
	for i := range 1000 {
		cache.keep(fmt.Sprint("http://ca.test/", i), &issuerAnswer{bytes: maxIssuerBytes})
	}
	if want := maxIssuerCacheBytes / maxIssuerBytes; len(cache.answers) != want || cache.answers["http://ca.test/999"] == nil {
		t.Errorf("%d are kept, want %d with the last", len(cache.answers), want)
	}
}
