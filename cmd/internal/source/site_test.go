package source

import (
	"os"
	"testing"
)

func TestIsSite(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("saved.example.com", nil, 0o600); err != nil {
		t.Fatal(err)
	}
	tests := map[bool][]string{
		true: {
			"example.com", "example.com/a?b", "https://robots.txt", "shop.example.co.za", "me.github.io",
			"site.test", "localhost", "intranet.corp:8080", "192.0.2.1", "münchen.de",
		},
		false: {
			"robots.txt", "old.txt", "ROBOTS.TXT", "robots", "robots.dev", "site.txt.live", "notes.md", "a.bak", "example.com.txt",
			"./example.com", "../example.com", "/example.com", "sites/example.com", "saved.example.com", "saved.example.com/x", "",
		},
	}
	for want, arguments := range tests {
		for _, argument := range arguments {
			if IsSite(argument) != want {
				t.Errorf("IsSite(%q) is %t", argument, !want)
			}
		}
	}
}
