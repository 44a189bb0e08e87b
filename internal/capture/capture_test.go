package capture_test

import (
	"bytes"
	"compress/flate"
	"compress/gzip"
	"compress/zlib"
	"errors"
	"io"
	"net/http"
	"net/url"
	"reflect"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/zstd"

	"github.com/robotscensus/robotscensus/internal/capture"
)

const rules = "User-agent: *\nDisallow: /private/\n"

func pack(encoding, text string) string {
	var packed bytes.Buffer
	var w io.WriteCloser
	switch encoding {
	case "gzip":
		w = gzip.NewWriter(&packed)
	case "zlib":
		w = zlib.NewWriter(&packed)
	case "flate":
		w, _ = flate.NewWriter(&packed, flate.BestSpeed)
	case "br":
		w = brotli.NewWriter(&packed)
	case "zstd":
		w, _ = zstd.NewWriter(&packed)
	}
	_, _ = io.WriteString(w, text)
	_ = w.Close()
	return packed.String()
}

func cut(text string, n int) string { return text[:len(text)-n] }

func TestReadBody(t *testing.T) {
	full := strings.Repeat("a", capture.MaxBodyBytes)
	gzipped := pack("gzip", rules)
	for _, tc := range []struct {
		name, sent, declared, want             string
		knownCut, gzip, truncated, undecodable bool
	}{
		{name: "plain", sent: rules, want: rules},
		{name: "empty"},
		{name: "one byte of the gzip mark", sent: "\x1f", want: "\x1f"},
		{name: "empty though declared", declared: "br"},
		{name: "identity", sent: rules, declared: "Identity", want: rules},
		{name: "gzip declared", sent: gzipped, declared: "GZIP", want: rules, gzip: true},
		{name: "gzip undeclared", sent: gzipped, want: rules, gzip: true},
		{name: "gzip falsely declared", sent: rules, declared: "gzip", want: rules},
		{name: "gzip twice", sent: pack("gzip", gzipped), declared: "gzip", want: rules, gzip: true},
		{name: "gzip four times", sent: pack("gzip", pack("gzip", pack("gzip", gzipped))), gzip: true, undecodable: true},
		{name: "two members", sent: gzipped + gzipped, want: rules + rules, gzip: true},
		{name: "bytes after the stream", sent: gzipped + "\n<!-- cached -->", want: rules, gzip: true},
		{name: "gzip cut", sent: cut(gzipped, 12), gzip: true, undecodable: true},
		{name: "gzip known to be cut", sent: cut(gzipped, 6), knownCut: true, want: rules, gzip: true, truncated: true},
		{name: "gzip with a wrong checksum", sent: cut(gzipped, 8) + "12345678", gzip: true, undecodable: true},
		{name: "gzip of endless nothing", sent: gzipped[:10] + strings.Repeat("\x00\x00\x00\xff\xff", 1<<20), gzip: true, undecodable: true},
		{name: "zlib", sent: pack("zlib", rules), declared: "deflate", want: rules},
		{name: "bare deflate", sent: pack("flate", rules), declared: "deflate", want: rules},
		{name: "brotli", sent: pack("br", rules), declared: "br", want: rules},
		{name: "brotli cut", sent: cut(pack("br", rules), 6), declared: "br", undecodable: true},
		{name: "brotli with bytes after it", sent: pack("br", rules) + "more", declared: "br", undecodable: true},
		{name: "brotli under gzip", sent: pack("gzip", pack("br", rules)), declared: "br, gzip", want: rules, gzip: true},
		{name: "zstd", sent: pack("zstd", rules), declared: "zstd", want: rules},
		{name: "zstd cut", sent: cut(pack("zstd", rules), 6), declared: "zstd", undecodable: true},
		{name: "zstd left over", sent: rules, declared: "zstd", want: rules},
		{name: "brotli left over", sent: rules, declared: "br", want: rules},
		{name: "brotli left over Latin-1", sent: rules + "# caf\xe9", declared: "br", want: rules + "# caf\xe9"},
		{name: "brotli of nothing", sent: ";", declared: "br"},
		{name: "deflate left over", sent: "# a\n", declared: "deflate", want: "# a\n"},
		{name: "a character set", sent: rules, declared: "UTF-8", want: rules},
		{name: "unknown encoding beside gzip", sent: gzipped, declared: "gzip,aws-chunked", want: rules, gzip: true},
		{name: "unknown encoding of no text", sent: "\x1f\x9d\x90U", declared: "compress", undecodable: true},
		{name: "exactly the limit", sent: full, want: full},
		{name: "a byte over the limit", sent: full + "b", want: full, truncated: true},
		{name: "gzip bomb", sent: pack("gzip", full+full), want: full, gzip: true, truncated: true},
		{name: "brotli bomb", sent: pack("br", full+full), declared: "br", want: full, truncated: true},
		{name: "brotli after a bomb", sent: pack("br", rules), declared: "br", want: rules},
	} {
		t.Run(tc.name, func(t *testing.T) {
			c := capture.Capture{Truncated: tc.knownCut}
			err := c.ReadBody(strings.NewReader(tc.sent), tc.declared)
			if _, undecodable := errors.AsType[*capture.DecodeError](err); undecodable != tc.undecodable || (c.Body == nil) != undecodable {
				t.Fatalf("got error %v and body %.40q", err, c.Body)
			}
			if string(c.Body) != tc.want || c.Gzip != tc.gzip || c.Truncated != tc.truncated || c.Encoding != strings.ToLower(tc.declared) {
				t.Errorf("got %.40q, gzip %t, truncated %t, encoding %q", c.Body, c.Gzip, c.Truncated, c.Encoding)
			}
		})
	}
}

func TestReadBodyReturnsTheReadersOwnError(t *testing.T) {
	for _, sent := range []string{"", rules, cut(pack("gzip", rules), 12)} {
		var c capture.Capture
		err := c.ReadBody(io.MultiReader(strings.NewReader(sent), iotest.ErrReader(io.ErrUnexpectedEOF)), "")
		if _, undecodable := errors.AsType[*capture.DecodeError](err); undecodable || err == nil || c.Body != nil {
			t.Errorf("after %q: got %v and body %q", sent, err, c.Body)
		}
	}
}

func TestOutcome(t *testing.T) {
	page := []byte("\n <html></html>")
	for want, captures := range map[capture.Outcome][]capture.Capture{
		"file":         {{Status: 200, Body: []byte{}}, {Status: 200, Body: []byte("<pre>\n" + rules)}},
		"html":         {{Status: 200, Body: page}},
		"missing":      {{Status: 404, Body: page}, {Status: 410}},
		"refused":      {{Status: 400}, {Status: 429}, {Status: 499}},
		"server_error": {{Status: 500}, {Status: 599}},
		"redirect":     {{Status: 301}, {Status: 302}, {Status: 303}, {Status: 307}, {Status: 308}},
		"other_status": {{Status: 101}, {Status: 202}, {Status: 204}, {Status: 300}, {Status: 304}, {Status: 999}},
		"unreachable":  {{}, {Failure: "dns"}, {Status: 200, Failure: "reset"}, {Status: 301, Failure: "tls"}},
		"skipped":      {{Failure: "excluded"}, {Status: 302, Failure: "private_address"}},
	} {
		for _, c := range captures {
			if got := c.Outcome(); got != want {
				t.Errorf("status %d, failure %q: got %s, want %s", c.Status, c.Failure, got, want)
			}
		}
	}
}

func TestRedirectTarget(t *testing.T) {
	from, _ := url.Parse("https://a.example:8443/dir/robots.txt")
	for location, want := range map[string]string{
		"next":                           "https://a.example:8443/dir/next",
		" ../up#part% ":                  "https://a.example:8443/up",
		"/100%/robots.txt":               "https://a.example:8443/100%25/robots.txt",
		"%%2F%zz%4?q=5%":                 "https://a.example:8443/dir/%25%2F%25zz%254?q=5%",
		"https://b%.example/":            "",
		"//b.example":                    "https://b.example/",
		"HTTP://B.Example:80/X":          "http://b.example/X",
		"https://b.example:0443/":        "https://b.example/",
		"https://me:p@ss@b.example/?a@b": "https://b.example/?a@b",
		"https://café.example/é x?é y":   "https://xn--caf-dma.example/%C3%A9%20x?%C3%A9%20y",
		"http://[2001:DB8::1]:81/":       "http://[2001:db8::1]:81/",
		"http://_a-.example./":           "http://_a-.example./",
		"":                               "",
		"ftp://b.example/":               "",
		"https:///robots.txt":            "",
		"https://b.example:99999/":       "",
		"https://b example/":             "",
		"https://me:secret@[/":           "",
		"/a\r\nX-Injected: 1":            "",
	} {
		got, err := capture.RedirectTarget(from, location)
		if (err != nil) != (want == "") || err == nil && got.String() != want || err != nil && strings.Contains(err.Error(), "secret") {
			t.Errorf("%q: got %v, %v; want %q", location, got, err, want)
		}
	}
}

func TestSetHeaderKeepsNoSecret(t *testing.T) {
	var c capture.Capture
	c.SetHeader(http.Header{"Set-Cookie": {"id=1"}, "Server": {"x"}, "Location": {"https://me:secret@b.example/@x"}})
	if want := (http.Header{"Server": {"x"}, "Location": {"https://b.example/@x"}}); !reflect.DeepEqual(c.Header, want) {
		t.Errorf("got %v", c.Header)
	}
}

func TestDomain(t *testing.T) {
	for host, want := range map[string]string{
		"a.b.example.co.uk": "example.co.uk", "www.example.com.": "example.com", "gov.uk": "gov.uk",
		"localhost": "localhost", "192.0.2.1": "192.0.2.1", "2001:db8::1": "2001:db8::1",
	} {
		if got := capture.Domain(host); got != want {
			t.Errorf("%s: got %s, want %s", host, got, want)
		}
	}
}
