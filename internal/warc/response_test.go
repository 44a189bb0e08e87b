package warc

import (
	"strings"
	"testing"
	"time"

	"github.com/robotscensus/robotscensus/internal/capture"
	"github.com/robotscensus/robotscensus/internal/warc/warctest"
)

const robotsURL = "http://a.example/robots.txt"

func readOne(t *testing.T, record string) *capture.Capture {
	t.Helper()
	kept, damage := readAll(t, strings.NewReader(record))
	if len(kept) != 1 || len(damage) > 0 {
		t.Fatalf("%d responses, damage %q", len(kept), damage)
	}
	return kept[0]
}

func TestAnswerCutByTheWriter(t *testing.T) {
	answer, packed := warctest.HTTP, warctest.Gzip("rul")
	for name, block := range map[string]string{
		"gzip":   answer(200, packed[:len(packed)-4]),
		"length": answer(200, "rul", "Content-Length: 5"),
		"chunk":  answer(200, "5\r\nrul", "Transfer-Encoding: chunked"),
	} {
		r := readOne(t, warctest.Record("response", robotsURL, block, "WARC-Truncated: length"))
		if string(r.Body) != "rul" || !r.Truncated || r.Failure != "" {
			t.Errorf("%s: got %+v", name, r)
		}
	}
}

func TestLongBodyIsCut(t *testing.T) {
	r := readOne(t, warctest.OK(robotsURL, strings.Repeat("x", 3<<20)))
	if len(r.Body) != capture.MaxBodyBytes || !r.Truncated {
		t.Errorf("kept %d bytes, truncated %v", len(r.Body), r.Truncated)
	}
}

func TestTarget(t *testing.T) {
	for _, c := range []struct{ uri, url, origin string }{
		{"<HTTP://A.Example:80/robots.txt>", robotsURL, "http://a.example"},
		{"https://user:secret@a.example:8443/robots.txt", "https://a.example:8443/robots.txt", "https://a.example:8443"},
		{"http://a.example./robots.txt", "http://a.example./robots.txt", "http://a.example"},
		{"http://a.example/robots.txt?x", "http://a.example/robots.txt?x", ""},
		{"http://a.example/Robots.txt", "http://a.example/Robots.txt", ""},
		{"http://a.example/x/robots.txt", "http://a.example/x/robots.txt", ""},
		{"http://a.example", "http://a.example/", ""},
	} {
		other := warctest.Record("response", "dns:a.example", "x") + warctest.Record("request", robotsURL, "GET")
		if r := readOne(t, other+warctest.OK(c.uri, "")); r.FinalURL != c.url || r.Origin != c.origin {
			t.Errorf("%s gives %s of %q", c.uri, r.FinalURL, r.Origin)
		}
	}
}

func TestFields(t *testing.T) {
	r := readOne(t, warctest.Record("response", robotsURL, warctest.HTTP(302, "", "location: //B.example:80/x#y", "set-cookie: a=b", "X: one", " two"),
		"WARC-Date: 2020-01-02T03:04:05.5Z", "warc-ip-address: 192.0.2.1"))
	if r.Redirect != "http://b.example/x" || r.Address != "192.0.2.1" || len(r.Header) != 2 || r.Header.Get("X") != "one two" ||
		!r.FetchedAt.Equal(time.Date(2020, 1, 2, 3, 4, 5, 5e8, time.UTC)) {
		t.Errorf("got %+v", r)
	}
}

func TestRevisitSharesItsOriginalsDigest(t *testing.T) {
	original := readOne(t, warctest.OK(robotsURL, "abc"))
	for _, digest := range []string{"SHA-1:a9993e364706816aba3e25717850c26c9cd0d89d", "sha1:vgmt4nsha2awvor6evyxqugcnsonbwe5"} {
		r := readOne(t, warctest.Record("revisit", robotsURL, warctest.HTTP(200, "", "Content-Length: 3"), "WARC-Truncated: length", "WARC-Payload-Digest: "+digest))
		if r.Digest != original.Digest || r.Original == nil || r.Body != nil || r.Truncated || r.Failure != "" {
			t.Errorf("got %+v, want the digest %s", r, original.Digest)
		}
	}
}
