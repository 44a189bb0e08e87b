package fetch

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/robotscensus/robotscensus/internal/capture"
	"github.com/robotscensus/robotscensus/internal/loopback"
)

func gzipped(text string) []byte {
	var packed bytes.Buffer
	w := must(gzip.NewWriterLevel(&packed, gzip.BestSpeed))
	_, _ = io.WriteString(w, text)
	_ = w.Close()
	return packed.Bytes()
}

// row is what a capture comes to, in one line.
func row(c *capture.Capture) string {
	words := []string{string(c.Outcome()), fmt.Sprint(c.Status)}
	for _, word := range []struct {
		due  bool
		text string
	}{
		{c.Failure != "", string(c.Failure)},
		{len(c.Chain) > 0, fmt.Sprint("redirects=", len(c.Chain))},
		{c.Attempts != 1, fmt.Sprint("attempts=", c.Attempts)},
		{c.Gzip, "gzip"},
		{c.Encoding != "", "declared=" + c.Encoding},
		{c.Truncated, "truncated"},
		{string(c.Body) == rules, "rules"},
		{string(c.Body) != rules && len(c.Body) > 0, fmt.Sprint("bytes=", len(c.Body))},
		{c.Answered != c.Origin, "answered=" + c.Answered},
	} {
		if word.due {
			words = append(words, word.text)
		}
	}
	return strings.Join(words, " ")
}

func repeating(status int, text string, pause time.Duration) loopback.Handler {
	return func(conn net.Conn, _ *http.Request) {
		loopback.Head(conn, status)
		for err := error(nil); err == nil; _, err = io.WriteString(conn, text) {
			time.Sleep(pause)
		}
	}
}

// elsewhere answers for the hosts that cases redirect to.
func elsewhere(conn net.Conn, request *http.Request) {
	var hops int
	_, _ = fmt.Sscanf(request.Host, "hop%d.test", &hops)
	switch {
	case request.Header.Get("Authorization") != "":
		loopback.Answer(http.StatusTeapot, nil)(conn, request)
	case hops > 1:
		loopback.Redirect([]int{301, 302, 303, 307, 308}[hops%5], fmt.Sprintf("https://hop%d.test/robots.txt", hops-1))(conn, request)
	case request.URL.Path == "/a/b/start":
		loopback.Redirect(http.StatusFound, "../rules?x=1")(conn, request)
	case request.Host == "plain.test" && request.TLS != nil:
		loopback.Answer(http.StatusTeapot, nil)(conn, request)
	default:
		serveRules(conn, request)
	}
}

func TestEveryKindOfAnswer(t *testing.T) { simulate(t, testEveryKindOfAnswer) }

func testEveryKindOfAnswer(t *testing.T) {
	const ok = "HTTP/1.1 200 OK\r\n"
	var asked atomic.Int32
	answer, redirect, raw := loopback.Answer, loopback.Redirect, loopback.Raw
	cases := []struct {
		name, host string
		serve      loopback.Handler
		want       string
		finalURL   string
	}{
		{name: "file", serve: serveRules, want: "file 200 rules"},
		{name: "empty file", serve: answer(200, nil), want: "file 200"},
		{name: "page", serve: answer(200, []byte("<html>"), "Content-Type: text/plain"), want: "html 200 bytes=6"},
		{name: "file sent as a page", serve: answer(200, []byte(rules), "Content-Type: text/html"), want: "file 200 rules"},
		{name: "101", serve: answer(101, nil), want: "other_status 101"},
		{name: "202", serve: answer(202, []byte(rules)), want: "other_status 202 rules"},
		{name: "204", serve: answer(204, nil), want: "other_status 204"},
		{name: "304", serve: redirect(304, "/x"), want: "other_status 304"},
		{name: "403", serve: answer(403, []byte("no")), want: "refused 403 bytes=2"},
		{name: "404", serve: answer(404, []byte(rules)), want: "missing 404 rules"},
		{name: "410", serve: answer(410, nil), want: "missing 410"},
		{name: "429", serve: answer(429, nil), want: "refused 429 attempts=4"},
		{name: "503", serve: answer(503, nil), want: "server_error 503"},
		{name: "999", serve: answer(999, nil), want: "other_status 999"},
		{name: "404 with a short body", serve: raw("HTTP/1.1 404 x\r\nContent-Length: 9\r\n\r\nab"), want: "missing 404"},
		{name: "404 that drips", serve: repeating(404, "x", 50*time.Millisecond), want: "missing 404"},

		{name: "five redirects", serve: redirect(301, "https://hop5.test/"), want: "file 200 redirects=5 rules", finalURL: "https://hop1.test/robots.txt"},
		{name: "ten redirects", serve: redirect(301, "https://hop10.test/"), want: "file 200 redirects=10 rules"},
		{name: "eleven redirects", serve: redirect(301, "https://hop11.test/"), want: "redirect 303 redirects=10"},
		{name: "relative after a change of host", serve: redirect(302, "//other.test/a/b/start"), want: "file 200 redirects=2 rules", finalURL: "https://other.test/a/rules?x=1"},
		{name: "loop", serve: redirect(307, "/robots.txt"), want: "redirect 307 redirects=10"},
		{name: "down to http", serve: redirect(301, "http://plain.test/"), want: "file 200 redirects=1 rules", finalURL: "http://plain.test/"},
		{name: "no Location", serve: answer(302, nil), want: "redirect 302"},
		{name: "malformed Location", serve: redirect(302, "https://[bad/"), want: "redirect 302"},
		{name: "Location of another scheme", serve: redirect(302, "ftp://other.test/"), want: "redirect 302"},
		{name: "credentials", serve: redirect(302, "https://me:secret@other.test/"), want: "file 200 redirects=1 rules", finalURL: "https://other.test/"},
		{name: "credentials to a dead name", serve: redirect(302, "https://me:secret@dead.test/"), want: "unreachable 302 dns redirects=1"},
		{name: "to a private address", serve: redirect(302, "http://127.0.0.1/"), want: "skipped 302 private_address redirects=1"},
		{name: "to a private name", serve: redirect(302, "http://private.test/"), want: "skipped 302 private_address redirects=1"},
		{name: "to an excluded name", serve: redirect(302, "https://A.Opted-Out.test./"), want: "skipped 302 excluded redirects=1"},

		{name: "gzip declared", serve: answer(200, gzipped(rules), "Content-Encoding: gzip"), want: "file 200 gzip declared=gzip rules"},
		{name: "gzip undeclared", serve: answer(200, gzipped(rules)), want: "file 200 gzip rules"},
		{name: "gzip falsely declared", serve: answer(200, []byte(rules), "Content-Encoding: gzip"), want: "file 200 declared=gzip rules"},
		{name: "gzip broken", serve: answer(200, gzipped(rules)[:20]), want: "unreachable 200 decode gzip"},
		{name: "gzip bomb", serve: answer(200, gzipped(strings.Repeat("a", 8<<20))), want: "file 200 gzip truncated bytes=1048576"},
		{name: "endless body", serve: repeating(200, strings.Repeat("#\n", 8<<10), 0), want: "file 200 truncated bytes=1048576"},
		{name: "dripping body", serve: repeating(200, "#", 50*time.Millisecond), want: "unreachable 200 timeout attempts=2"},
		{name: "short body", serve: raw(ok + "Content-Length: 99\r\n\r\n" + rules), want: "unreachable 200 reset attempts=2"},

		{name: "no answer", serve: loopback.Stall, want: "unreachable 0 timeout attempts=2"},
		{name: "closed unanswered", serve: raw(""), want: "unreachable 0 reset attempts=2"},
		{name: "headers cut", serve: raw(ok + "Server: x"), want: "unreachable 0 reset attempts=2"},
		{name: "bad luck once", serve: func(conn net.Conn, request *http.Request) {
			if asked.Add(1) > 1 {
				serveRules(conn, request)
			}
		}, want: "file 200 attempts=2 rules"},
		{name: "odd headers", host: "odd.test", serve: raw("HTTP/1.0 200\nx-odd : a\x00\xff\n b\nno colon\nSet-Cookie: secret\n\n" + rules), want: "file 200 rules"},

		{name: "expired certificate", host: "expired.test", want: "file 200 rules"},
		{name: "mismatched certificate", host: "mismatched.test", want: "unreachable 0 tls"},
		{name: "NXDOMAIN", host: "dead.test", want: "unreachable 0 dns"},
		{name: "SERVFAIL", host: "servfail.test", want: "unreachable 0 dns attempts=5"},
		{name: "refused", host: "refusing.test", want: "unreachable 0 connect"},
		{name: "no route beyond this machine", host: "unroutable.test", want: "unreachable 0 connect attempts=2"},
		{name: "second address", host: "two-addresses.test", want: "file 200 rules"},
		{name: "IPv6 only", host: "six.test", want: "file 200 rules"},
		{name: "odd name", host: "-odd_name-.test", want: "file 200 rules"},
		{name: "another port", host: "port.test:8443", serve: serveRules, want: "file 200 rules", finalURL: "https://port.test:8443/robots.txt"},
		{name: "private", host: "private.test", want: "skipped 0 private_address"},
		{name: "excluded", host: "www.opted-out.test", want: "skipped 0 excluded"},
		{name: "only like an excluded name", host: "not-opted-out.test", want: "file 200 rules"},
		{name: "no host", host: "no host", want: "unreachable 0 dns"},
	}
	handlers, hosts := map[string]loopback.Handler{}, []string{}
	for i, tc := range cases {
		hosts = append(hosts, cmp.Or(tc.host, fmt.Sprintf("case%d.test", i)))
		handlers[hosts[i]] = tc.serve
	}
	records := map[string]loopback.Record{
		"private.test":       recordOf("127.0.0.1"),
		"six.test":           recordOf("2a00::1"),
		"two-addresses.test": recordOf("127.0.0.1", publicRecord("refusing.test").Addresses[0].String(), "11.0.0.2"),
	}
	web := newTestWeb(t, func(name string) loopback.Record {
		if record, special := records[name]; special {
			return record
		}
		return publicRecord(name)
	}, func(conn net.Conn, request *http.Request) {
		if serve := handlers[request.Host]; serve != nil {
			serve(conn, request)
		} else {
			elsewhere(conn, request)
		}
	})
	web.intercept = func(_ context.Context, network, address string) error {
		switch network + " " + address {
		case "tcp " + addressOf("refusing.test", "443"):
			return connectError(syscall.ECONNREFUSED)
		case "tcp " + addressOf("unroutable.test", "443"):
			return connectError(syscall.ENETUNREACH)
		}
		return nil
	}
	f := web.fetcher(Options{Concurrency: 6, Timeout: 2 * time.Second, Exclude: []string{"opted-out.test"}})
	captures, err := crawl(t, t.Context(), f, hosts...)
	if err != nil {
		t.Fatal(err)
	}
	for i, tc := range cases {
		c := captures[hosts[i]]
		if got := row(c); got != tc.want || c.FinalURL != cmp.Or(tc.finalURL, c.FinalURL) {
			t.Errorf("%s: got %q at %s (%s), want %q", tc.name, got, c.FinalURL, c.Error, tc.want)
		}
		if c.Failure != "" && c.Error == "" || strings.Contains(fmt.Sprint(c.Error, c.Chain, c.Header, c.FinalURL), "secret") {
			t.Errorf("%s: error %q, chain %v, header %v", tc.name, c.Error, c.Chain, c.Header)
		}
	}
	if got := captures["odd.test"].Header.Get("X-Odd"); got != "a\x00\xff b" {
		t.Errorf("the odd header is %q", got)
	}
	if !slices.Contains(web.dialled, addressOf("port.test", "8443")) || captures["two-addresses.test"].Address != "11.0.0.2" {
		t.Errorf("dialled %v", web.dialled)
	}
	if i := slices.IndexFunc(web.dialled, func(address string) bool { return strings.HasPrefix(address, "127.") }); i >= 0 {
		t.Errorf("the guard let %s through", web.dialled[i])
	}
}

// These are on real sockets, whose errors the kernel words.
func TestTroubleBelowHTTP(t *testing.T) {
	t.Parallel()
	for _, tc := range []struct {
		name    string
		serve   func(net.Conn)
		timeout time.Duration
		want    string
	}{
		{"stalled handshake", func(conn net.Conn) { loopback.Stall(conn, nil) }, testTick, "unreachable 0 timeout attempts=2"},
		{"reset", func(conn net.Conn) {
			_, _ = conn.Read(make([]byte, 1))
			_ = conn.(*net.TCPConn).SetLinger(0)
		}, time.Hour, "unreachable 0 reset attempts=2"},
		{"plain HTTP on the TLS port", func(conn net.Conn) {
			loopback.Head(conn, http.StatusBadRequest)
			loopback.Stall(conn, nil)
		}, time.Hour, "unreachable 0 tls"},
	} {
		t.Run(tc.name, func(t *testing.T) {
			t.Parallel()
			server := must(loopback.Listen(tc.serve))
			defer server.Close()
			f := must(newWithTick(Options{Timeout: tc.timeout, ConnectTo: []string{"::" + server.Address()}}, testTick))
			if c := must(f.Fetch(t.Context(), Target{Origin: "https://a.test"})).Robots; row(c) != tc.want {
				t.Errorf("got %q (%s), want %q", row(c), c.Error, tc.want)
			}
		})
	}
}

func TestFallback(t *testing.T) {
	t.Parallel()
	var unlucky atomic.Bool
	serve := func(conn net.Conn, request *http.Request) {
		switch {
		case request.Host == "moved.test":
			loopback.Redirect(http.StatusFound, "https://dead.test/")(conn, request)
		case request.Host == "not-http.test" && request.TLS != nil:
			loopback.Raw("SSH-2.0-server")(conn, request)
		case request.Host == "resetting.test" && request.TLS != nil:
		case request.Host == "unlucky.test" && !unlucky.Swap(true):
		default:
			serveRules(conn, request)
		}
	}
	intercept := func(ctx context.Context, network, address string) error {
		switch address {
		case addressOf("www.dead-old.test", "443"):
			return connectError(syscall.ECONNREFUSED)
		case addressOf("filtered.test", "443"):
			return dropping(ctx, network, address)
		}
		return nil
	}
	for _, tc := range []struct{ name, fallback, host, want string }{
		{"off", "", "dead.test", "unreachable 0 dns"},
		{"www first", "http,www", "mismatched.test", "file 200 rules answered=https://www.mismatched.test"},
		{"http", "http", "mismatched.test", "file 200 rules answered=http://mismatched.test"},
		{"port 443 times out", "http", "filtered.test", "file 200 rules answered=http://filtered.test"},
		{"port 443 resets", "http", "resetting.test", "file 200 rules answered=http://resetting.test"},
		{"port 443 speaks no HTTP", "http", "not-http.test", "file 200 rules answered=http://not-http.test"},
		{"a lame name", "www", "servfail.test", "file 200 rules answered=https://www.servfail.test"},
		{"not for a failure that passes", "www,http", "unlucky.test", "file 200 attempts=2 rules"},
		{"both at once", "www,http", "dead-old.test", "file 200 rules answered=http://www.dead-old.test"},
		{"none answers", "www", "dead-old.test", "unreachable 0 dns"},
		{"not bare", "www,http", "https://dead.test", "unreachable 0 dns"},
		{"the origin answered", "www,http", "moved.test", "unreachable 302 dns redirects=1"},
		{"excluded fallback", "www", "dead-shy.test", "unreachable 0 dns"},
	} {
		simulateCase(t, tc.name, func(t *testing.T) {
			web := newTestWeb(t, publicRecord, serve)
			web.intercept = intercept
			f := web.fetcher(Options{Timeout: 2 * time.Second, Fallback: []string{tc.fallback}, Exclude: []string{"www.dead-shy.test"}})
			c := must(crawl(t, t.Context(), f, tc.host))[strings.TrimPrefix(tc.host, "https://")]
			if row(c) != tc.want {
				t.Errorf("got %q (%s), want %q", row(c), c.Error, tc.want)
			}
		})
	}
}
