package engine_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/robotscensus/robotscensus/engine"
)

var libraries = engine.Libraries()

func verdictOf(f *engine.File, agent, url string) string {
	switch allowed := f.For(agent).Allowed(url); {
	case f.Err() != nil && !allowed:
		return "error"
	case allowed:
		return "allow"
	}
	return "disallow"
}

func TestDialectsHaveTheirNames(t *testing.T) {
	for d, name := range map[engine.Dialect]string{
		engine.Literal: "literal", engine.Python311: "python-3.11", engine.Python314: "python-3.14", engine.Protego: "protego", engine.RobotsParser: "robots-parser",
	} {
		if parsed, err := engine.ParseDialect(name); parsed != d || err != nil || d.IsLibrary() == (d == engine.Literal) {
			t.Errorf("%s is dialect %d, %v", name, parsed, err)
		}
	}
}

// The verdicts are those that the real libraries give.
var libraryCases = []struct {
	name, body, agent, path string
	want                    string // A, D or E, in python-3.11, python-3.14, protego and robots-parser
}{
	{"prefix", everyone + "Disallow: /a", "bot", "/ab", "DDDD"},
	{"wildcard", everyone + "Disallow: /*.pdf$", "bot", "/a.pdf", "ADDD"},
	{"order of rules", everyone + "Disallow: /\nAllow: /a", "bot", "/a", "DAAA"},
	{"an empty rule first", everyone + "Disallow:\nDisallow: /a", "bot", "/a", "ADDD"},
	{"a last star stretches", everyone + "Allow: /a\nDisallow: /*", "bot", "/ab", "ADAA"},
	{"blank line", everyone + "\nDisallow: /", "bot", "/", "ADDD"},
	{"line of spaces", everyone + " \nDisallow: /", "bot", "/", "DDDD"},
	{"form feed", everyone + "Allow: /a\fDisallow: /b", "bot", "/b", "DDDA"},
	{"no-break space", everyone + "Disallow:\u00a0/a", "bot", "/a", "DDDD"},
	{"crawl-delay in a run", "User-agent: bot\nCrawl-delay: 1\nUser-agent: x\nDisallow: /", "bot", "/", "AAAA"},
	{"sitemap in a run", "User-agent: bot\nSitemap: /s\nUser-agent: x\nDisallow: /", "bot", "/", "DDAA"},
	{"second group", everyone + "Disallow: /a\n" + everyone + "Disallow: /b", "bot", "/b", "ADDD"},
	{"a name beside the wildcard", "User-agent: bot\nDisallow: /a\nUser-agent: gptbot\n" + everyone + "Disallow: /b", "GPTBot", "/a", "DAAA"},
	{"part of a name", "User-agent: bot\nDisallow: /", "GPTBot", "/", "DDDA"},
	{"version", "User-agent: GPTBot/1.0\nDisallow: /", "GPTBot", "/", "AAAD"},
	{"name with a star", "User-agent: GPTBot*\nDisallow: /", "GPTBot", "/", "AADA"},
	{"group without rules", everyone + "Disallow: /\nUser-agent: bot", "bot", "/", "DAAD"},
	{"an empty name", "User-agent: x\nAllow: /a\nUser-agent:\nDisallow: /b", "x", "/b", "AADA"},
	{"byte order mark", "\uFEFF" + everyone + "Disallow: /", "bot", "/", "AADD"},
	{"UTF-16", utf16LE(everyone + "Disallow: /"), "bot", "/", "EAAA"},
	{"past 500 KiB", everyone + strings.Repeat("#\n", 256_000) + "Disallow: /", "bot", "/", "DDDD"},
	{"invalid UTF-8", everyone + "Disallow: /a\xE9b", "bot", "/ab", "EADA"},
	{"bad host", everyone + "Allow: //[a", "bot", "/", "EAAA"},
	{"raised digit", everyone + "Crawl-delay: ²", "bot", "/", "EAAA"},
	{"misspelt key", everyone + "Disalow: /", "bot", "/", "AADA"},
	{"no colon", everyone + "disallow /", "bot", "/", "AADA"},
	{"a rule's bare ?", everyone + "Disallow: /?", "bot", "/a", "DAAA"},
	{"a URL's bare ?", everyone + "Disallow: /*?", "bot", "/a?", "ADAA"},
	{"= in a path", everyone + "Disallow: /a=b", "bot", "/a=b", "DDAD"},
	{"= in a query", everyone + "Disallow: /*sort=", "bot", "/?sort=1", "AADD"},
	{"end of a query", everyone + "Disallow: /a?b$", "bot", "/a?b", "ADAD"},
	{"needless escape", everyone + "Disallow: /%7ea", "bot", "/~a", "DDDA"},
	{"escaped slash", everyone + "Disallow: /a%2Fb", "bot", "/a/b", "DDAA"},
	{"bracket", everyone + "Disallow: /a[", "bot", "/a[", "DDDA"},
	{"dot segments", everyone + "Disallow: /b", "bot", "/a/%2e./b", "AAAD"},
	{"two slashes", everyone + "Disallow: //a", "bot", "//a", "DADD"},
	{"index page", everyone + "Allow: /a/index.html\nDisallow: /", "bot", "/a/", "DDAD"},
	{"the file itself", everyone + "Disallow: /", "bot", "/robots.txt", "DADD"},
}

func TestLibraryVerdicts(t *testing.T) {
	for _, tt := range libraryCases {
		t.Run(tt.name, func(t *testing.T) {
			for _, url := range []string{tt.path, "https://example.com" + tt.path} {
				got := ""
				for _, d := range libraries {
					got += strings.ToUpper(verdictOf(engine.Parse([]byte(tt.body), d), tt.agent, url)[:1])
				}
				if got != tt.want {
					t.Errorf("%s: got %s, want %s", url, got, tt.want)
				}
			}
		})
	}
}

func TestALibraryGivesItsGrounds(t *testing.T) {
	body := []byte("User-agent: x\nDisallow: /\n\nUser-agent: Bot\nDisallow: /a\nAllow: /ab\n")
	policy := engine.Parse(body, engine.Python311).For("GPTBot")
	d := policy.Decide("/ab")
	if d.Allowed || d.Via != engine.ViaNamed || d.Token != "bot" || !slices.Equal(d.GroupLines, []int{4}) || d.Rule.Line != 5 {
		t.Errorf("got %+v", d)
	}
	if matches := policy.Matches("/ab"); len(matches) != 2 || matches[0].Line != 5 {
		t.Errorf("got %+v", matches)
	}
	failure, ok := errors.AsType[*engine.LibraryError](engine.Parse(append(body, "# caf\xE9"...), engine.Python311).For("x").Err())
	if !ok || failure.Line != 7 || failure.Cause != "encoding" {
		t.Errorf("got %+v", failure)
	}
}

func TestALibraryProvesNoDiff(t *testing.T) {
	old, updated := []byte(everyone+"Disallow: /a\n"), []byte(everyone+"\nDisallow: /a\n")
	if d := engine.Diff(old, old, engine.Protego); d.Equal() || len(d.Changes) > 0 {
		t.Errorf("the same file: %+v", d)
	}
	if d := engine.Diff(old, updated, engine.Python311); len(d.Changes) != 1 || d.Changes[0].Path != "/a" || !d.Changes[0].Allowed {
		t.Errorf("a blank line: %+v", d)
	}
}
