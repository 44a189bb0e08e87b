package engine_test

import (
	"testing"

	"github.com/robotscensus/robotscensus/engine"
)

func TestStance(t *testing.T) {
	const closed, googleOnly = "User-agent: *\nDisallow: /\n", "User-agent: *\nDisallow: /\nUser-agent: Googlebot\nDisallow: /cart\n"
	for _, c := range []struct {
		name, body, agent string
		stance            engine.Stance
		via               engine.Via
		allowsPage        bool
	}{
		{"everything closed", closed, "GPTBot", "blocked", "wildcard", false},
		{"one exception", closed + "Allow: /about/", "GPTBot", "closed_by_default", "wildcard", false},
		{"only the home page open", closed + "Allow: /$", "GPTBot", "closed_by_default", "wildcard", false},
		{"only the home page closed", "User-agent: *\nDisallow: /$", "GPTBot", "partial", "wildcard", true},
		{"an exception that opens all", closed + "Allow: /*", "GPTBot", "open", "wildcard", true},
		{"named", closed + "User-agent: gptbot\nDisallow:", "GPTBot/1.2", "open", "named", true},
		{"a crawler that is not known", "User-agent: OwnBot\nDisallow: /", "OwnBot", "blocked", "named", false},
		{"any crawler", googleOnly, "*", "blocked", "wildcard", false},
		{"a name that is no token", "User-agent: ?\nDisallow: /", "?", "open", "none", true},
		{"fallback before the wildcard", googleOnly, "Applebot", "partial", "fallback", true},
		{"its own group before the fallback", googleOnly + "User-agent: Applebot\nDisallow: /", "Applebot", "blocked", "named", false},
		{"a fallback that is not named", closed, "YandexBot", "blocked", "wildcard", false},
		{"no fallback by a shared prefix", googleOnly, "GoogleOther", "blocked", "wildcard", false},
		{"empty", "", "GPTBot", "open", "none", true},
		{"stray text", "Not found", "GPTBot", "unknown", "none", true},
	} {
		t.Run(c.name, func(t *testing.T) {
			agent := engine.FindAgent(engine.Agents(), c.agent)
			if stance, via := engine.Audit([]byte(c.body)).Stance(agent); stance != c.stance || via != c.via {
				t.Errorf("got %s via %s, want %s via %s", stance, via, c.stance, c.via)
			}
			if d := engine.Parse([]byte(c.body), engine.RFC9309).ForAgent(agent).Decide("/page"); d.Allowed != c.allowsPage || d.Via != c.via {
				t.Errorf("the policy decides %+v", d)
			}
		})
	}
}

func TestIsStrayText(t *testing.T) {
	for body, want := range map[string]bool{
		"":                                       false,
		"\uFEFF \t\r\n# a comment":               false,
		"Oops\nDISALLOW : /":                     false,
		"Oops\nCrawl-Delay: 5":                   false,
		"Content-Signal: ai-train=no":            false,
		"Content-Usage: train-ai=n":              false,
		"\xFF\xFEA\x00l\x00l\x00o\x00w\x00:\x00": false,
		"Not found # sorry":                      true,
		"Host: a.example":                        true,
		"User-agent *\nDisallow /":               true,
		`{"sitemap": "none"}`:                    true,
		"<html>\nSitemap: /map\n</html>":         true,
	} {
		if got, audited := engine.IsStrayText([]byte(body)), engine.Audit([]byte(body)).StrayText; got != want || audited != want {
			t.Errorf("%q: got %t, and %t from Audit; want %t", body, got, audited, want)
		}
	}
}
