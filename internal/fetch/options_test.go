package fetch

import (
	"net"
	"net/http"
	"net/netip"
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/robotscensus/robotscensus/internal/loopback"
)

func TestBadOptionsNameTheirFlag(t *testing.T) {
	for flag, cases := range map[string][]Options{
		"--concurrency": {{Concurrency: -1}},
		"--timeout":     {{Timeout: -1}},
		"--user-agent":  {{UserAgent: "a\r\nX-Injected: 1"}, {UserAgent: "a\x00"}},
		"--contact":     {{Contact: "a\nX-Injected: 1"}},
		"--fallback":    {{Fallback: []string{"ftp"}}},
		"--connect-to":  {{ConnectTo: []string{"127.0.0.1:8443"}}, {ConnectTo: []string{"::127.0.0.1:70000"}}},
		"--exclude":     {{Exclude: []string{"a.test b.test"}}, {Exclude: []string{"*"}}},
		"--cacert":      {{CACert: "not PEM"}},
		"--resolver":    {{Resolver: "dns.test"}, {Resolver: "127.0.0.1:0"}},
	} {
		for _, o := range cases {
			if _, err := New(o); err == nil || !strings.HasPrefix(err.Error(), flag) {
				t.Errorf("%+v: got %v", o, err)
			}
		}
	}
}

func TestTheRequest(t *testing.T) {
	t.Setenv("HTTPS_PROXY", "http://proxy.test")
	synctest.Test(t, func(t *testing.T) {
		web := newTestWeb(t, publicRecord, func(conn net.Conn, r *http.Request) {
			loopback.Answer(http.StatusOK, []byte(r.Method+" "+r.Host+r.RequestURI+" "+r.UserAgent()))(conn, r)
		})
		for want, o := range map[string]Options{
			"robotscensus/1.0":                        {},
			"robotscensus/1.0 (+https://lab.example)": {Contact: "https://lab.example"},
			"Survey/2 (+me@lab.example)":              {UserAgent: "Survey/2", Contact: "me@lab.example"},
		} {
			c := must(web.fetcher(o).Fetch(t.Context(), Target{Origin: "https://a.test"})).Robots
			if want = "GET a.test/robots.txt " + want; string(c.Body) != want {
				t.Errorf("got %q, want %q", c.Body, want)
			}
		}
	})
}

func TestWhatIsDialled(t *testing.T) {
	t.Parallel()
	for _, tc := range []struct {
		name, origin string
		options      Options
		want         []string
	}{
		{"everything diverted", "https://dead.test", Options{ConnectTo: []string{"::127.0.0.1:8443"}}, []string{"127.0.0.1:8443"}},
		{"the first match", "http://a.test", Options{ConnectTo: []string{":443:127.0.0.1:1", "b.test::127.0.0.1:2", "A.test:80:[::1]:", "::127.0.0.1:3"}}, []string{"[::1]:80"}},
		{"diverted to a name", "https://a.test", Options{ConnectTo: []string{"::localhost:9"}}, []string{"127.0.0.1:9"}},
		{"no match", "https://a.test", Options{ConnectTo: []string{":80:127.0.0.1:1"}}, []string{addressOf("a.test", "443")}},
		{"a new port alone lifts no guard", "http://localhost", Options{ConnectTo: []string{":::8080"}}, nil},
		{"private allowed", "http://localhost:81", Options{AllowPrivate: true}, []string{"127.0.0.1:81"}},
		{"excluded though diverted", "https://a.test", Options{ConnectTo: []string{"::127.0.0.1:1"}, Exclude: []string{"a.test"}}, nil},
		{"excluded by address", "https://a.test", Options{Exclude: []string{"11.0.0.0/8"}}, nil},
	} {
		simulateCase(t, tc.name, func(t *testing.T) {
			web := newTestWeb(t, publicRecord, serveRules)
			must(web.fetcher(tc.options).Fetch(t.Context(), Target{Origin: tc.origin}))
			if !slices.Equal(web.dialled, tc.want) {
				t.Errorf("dialled %v, want %v", web.dialled, tc.want)
			}
		})
	}
}

func TestExclusionList(t *testing.T) {
	f := must(New(Options{Exclude: []string{"\uFEFF# opted out", "", " A.test. # by mail\r", "*.b.test", "https://c.test:8443/page", "café.test", "192.0.2.1", "2001:db8::/32"}}))
	for host, want := range map[string]bool{
		"a.test": true, "x.y.a.test:81": true, "b.test": true, "c.test": true, "xn--caf-dma.test": true, "192.0.2.1": true, "[2001:db8::5]": true,
		"aa.test": false, "a.test.example": false, "192.0.2.2": false,
	} {
		if got := f.Excludes("https://" + host); got != want {
			t.Errorf("%s: got %t", host, got)
		}
	}
}

func TestGuard(t *testing.T) {
	for want, addresses := range map[bool]string{
		true: "11.0.0.1 100.128.0.1 172.32.0.1 223.255.255.255 2a00::1 ::ffff:11.0.0.1 64:ff9b::11.0.0.1",
		false: `0.0.0.0 10.1.2.3 100.64.0.1 127.9.9.9 169.254.1.1 172.31.0.1 192.0.0.1 192.168.1.1 198.19.0.1 224.0.0.1 255.255.255.255
			:: ::1 ::10.0.0.1 ::ffff:127.0.0.1 64:ff9b::10.0.0.1 64:ff9b:1::1 100::1 2001::1 2001:db8::1 2002:7f00:1:: fd00::1 fe80::1%eth0 ff02::1`,
	} {
		for address := range strings.FieldsSeq(addresses) {
			if isPublic(netip.MustParseAddr(address)) != want {
				t.Errorf("%s: want public = %t", address, want)
			}
		}
	}
}
