package cmd_test

import (
	"net/http"
	"os"
	"regexp"
	"strings"
	"testing"
)

func TestServePrintsItsURLAndStopsCleanly(t *testing.T) {
	m := newMachine(t, nil)
	p := m.start("report", "serve", "--addr", "127.0.0.1:0", m.web)
	m.await("the URL", func() bool { return strings.Contains(p.output.String(), "Ctrl-C") })
	url, _, _ := strings.Cut(p.output.String(), "\n")
	if !regexp.MustCompile(`^http://127\.0\.0\.1:\d+/$`).MatchString(url) {
		t.Fatalf("the first line is %q", url)
	}
	response, err := http.Get(url)
	m.check(err)
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		t.Errorf("status %d", response.StatusCode)
	}
	for addr, want := range map[string]string{
		strings.Trim(strings.TrimPrefix(url, "http:"), "/"): "choose another --addr",
		":0":        "add --public",
		"0.0.0.0:0": "add --public",
		"8309":      "not of the form HOST:PORT",
	} {
		if got := m.wait(m.start("report", "serve", "--addr", addr), 2); !strings.Contains(got, want) {
			t.Errorf("--addr %s: %s", addr, got)
		}
	}
	m.check(p.Process.Signal(os.Interrupt))
	if got := m.wait(p, 0); strings.Contains(got, "warning") {
		t.Errorf("on loopback it said: %s", got)
	}
}
