package pipeline_test

import (
	"crypto/sha1"
	"crypto/sha256"
	"fmt"
	"testing"

	"github.com/robotscensus/robotscensus/internal/warc/warctest"
)

func TestRevisitFindsItsOriginalWithoutASharedDigest(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	ok, notModified, packed := warctest.HTTP(200, ""), warctest.HTTP(304, ""), warctest.Gzip("packed")
	bySHA1 := func(body string) string { return fmt.Sprintf("WARC-Payload-Digest: sha1:%x", sha1.Sum([]byte(body))) }
	bySHA256 := func(body string) string {
		return fmt.Sprintf("WARC-Payload-Digest: sha-256:%x", sha256.Sum256([]byte(body)))
	}
	const other = "http://z.example/rules"
	const byURL, onFirst = "WARC-Refers-To-Target-URI: <" + other + ">", "WARC-Refers-To-Date: 2024-05-01T00:00:00Z"
	f.run("earlier", f.file("0.warc", warctest.OK(robotsOf("earlier-import.example"), "stored", warcDay(1))))
	records := []string{
		warctest.OK(other, "first", warcDay(1), "WARC-Record-ID: <urn:uuid:1>"), warctest.OK(other, "second", warcDay(2), bySHA256("second")),
		warctest.OK(other, "later", warcDay(20)), warctest.OK("http://z.example/empty", ""),
		warctest.Record("response", "http://z.example/packed", warctest.HTTP(200, packed, "Content-Encoding: gzip"), bySHA1(packed)),
		warctest.OK(robotsOf("not-modified.example"), "own", warcDay(1)),
		warctest.Record("response", robotsOf("not-modified.example"), warctest.HTTP(503, "down"), warcDay(2)),
	}
	cases := []struct {
		host, head string
		fields     []string
		want       string
	}{
		{"not-modified", notModified, []string{bySHA1("")}, "file|own"},
		{"earlier-import", notModified, nil, "file|stored"},
		{"never-seen", notModified, nil, "unreachable|"},
		{"sha256-of-sha1", ok, []string{bySHA256("first")}, "file|first"},
		{"sha1-of-sha256", ok, []string{bySHA1("second")}, "file|second"},
		{"sha256-of-gzip", ok, []string{bySHA256(packed)}, "file|packed"},
		{"record-id", ok, []string{"WARC-Refers-To: <urn:uuid:1>"}, "file|first"},
		{"url-and-date", ok, []string{byURL, onFirst, "WARC-Payload-Digest: md5:X"}, "file|first"},
		{"url-alone", "", []string{byURL}, "file|second"},
		{"date-not-there", ok, []string{byURL, "WARC-Refers-To-Date: 2024-05-03T00:00:00Z"}, "unreachable|"},
		{"digest-contradicts", ok, []string{byURL, onFirst, bySHA1("another")}, "unreachable|"},
	}
	for _, c := range cases {
		records = append(records, warctest.Record("revisit", robotsOf(c.host+".example"), c.head, append(c.fields, warcDay(9))...))
	}
	f.run("c", f.file("1.warc", records...))
	for _, c := range cases {
		f.want("SELECT host, outcome, text FROM fetches LEFT JOIN bodies USING (sha256) WHERE crawl = 'c' AND host = '"+c.host+".example'", c.host+".example|"+c.want)
	}
	f.wantNoLeftovers()
}
