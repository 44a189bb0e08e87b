package inspect

import (
	"testing"
)

func TestTarget(t *testing.T) {
	tests := []struct{ text, target, origin string }{
		{"/a?to=https://b.example/", "/a?to=https://b.example/", ""},
		{"//a", "//a", ""},
		{"docs/a.pdf", "/docs/a.pdf", ""},
		{"page.do", "/page.do", ""},
		{"search.pl?q=a.b", "/search.pl?q=a.b", ""},
		{"example.pl/a", "https://example.pl/a", "https://example.pl"},
		{"a.html", "/a.html", ""},
		{"example.com/a", "https://example.com/a", "https://example.com"},
		{"HTTP://me:secret@Example.com:80?q", "http://example.com?q", "http://example.com"},
	}
	for _, tt := range tests {
		if target, origin, err := new(Source).target(tt.text); target != tt.target || origin != tt.origin || err != nil {
			t.Errorf("%q gives %q, %q, %v", tt.text, target, origin, err)
		}
	}
}
