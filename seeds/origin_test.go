package seeds

import "testing"

func TestParseOrigin(t *testing.T) {
	for _, c := range []struct {
		text, want string
		bare       bool
	}{
		{"example.com", "https://example.com", true},
		{" \u00a0WWW.Example.COM.\u200b\t", "https://www.example.com", true},
		{"example.com/a//b?u=http://other.org", "https://example.com", true},
		{"example.com/?u=1,http://a.org|b.org", "https://example.com", true},
		{"example.com/web/2020/https://other.org/", "https://example.com", true},
		{"example.com/a,b.pl", "https://example.com", true},
		{"example.com/a, b.aspx", "https://example.com", true},
		{"//example.com/a", "https://example.com", true},
		{"HTTP://Example.com:80/a b#c", "http://example.com", false},
		{"https://example.com?q", "https://example.com", false},
		{"http://example.com:443", "http://example.com:443", false},
		{"example.com:443", "https://example.com", false},
		{"example.com:80", "http://example.com", false},
		{"example.com.:8443", "https://example.com:8443", false},
		{"-a_b-.example.com", "https://-a_b-.example.com", true},
		{"BÜCHER.example", "https://xn--bcher-kva.example", true},
		{"a_-.faß.de", "https://a_-.xn--fa-hia.de", true},
		{"пример。рф", "https://xn--e1afmkfd.xn--p1ai", true},
		{"192.0.2.1", "https://192.0.2.1", true},
		{"http://[2001:DB8:0::1]:81/", "http://[2001:db8::1]:81", false},
		{"2001:db8::1", "https://[2001:db8::1]", true},
		{"localhost:8443", "https://localhost:8443", false},
		{"http://intranet", "http://intranet", false},
		{"https://ann:p@ss@example.com/@ann", "https://example.com", false},
	} {
		o, bare, err := ParseOrigin(c.text)
		if err != nil || o.String() != c.want || bare != c.bare {
			t.Errorf("ParseOrigin(%q) = %v, %v, %v; want %s, %v", c.text, o, bare, err, c.want, c.bare)
		}
	}
}
