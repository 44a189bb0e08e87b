package engine_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/robotscensus/robotscensus/engine"
	"github.com/robotscensus/robotscensus/engine/internal/contrast"
	"github.com/robotscensus/robotscensus/engine/internal/parse"
	"github.com/robotscensus/robotscensus/engine/internal/pattern"
	"github.com/robotscensus/robotscensus/engine/internal/reach"
	"github.com/robotscensus/robotscensus/engine/internal/scan"
)

func TestLibraryDisagreements(t *testing.T) {
	const old, rewritten, protego, npm = engine.Python311, engine.Python314, engine.Protego, engine.RobotsParser
	tests := []struct {
		name, body string
		dialect    engine.Dialect
		want       string // direction, agent, path, cause and line of each
	}{
		{"plain rules", everyone + "Allow: /a/b\nDisallow: /a\n", old, ""},
		{"a wildcard, with a word for the star", everyone + "Disallow: /*.pdf$", old, "fetches * /page.pdf no_wildcards 2"},
		{"a blank line", everyone + "Disallow: /a\n\nDisallow: /b", old, "fetches * /b blank_line 3"},
		{"the first match", everyone + "Disallow: /a\nAllow: /a/b", old, "stays_out * /a/b first_match 3"},
		{"an empty rule first", everyone + "Disallow:\nDisallow: /a", old, "fetches * /a first_match 3"},
		{"a second group", everyone + "Disallow: /a\n" + everyone + "Disallow: /b", old, "fetches * /b repeated_group 3"},
		{"a rule's bare ?", everyone + "Disallow: /?", old, "stays_out * / bare_query 2"},
		{"the widest match", everyone + "Allow: /a*\nDisallow: /abc", rewritten, "fetches * /abc widest_match 3"},
		{"only a bare ?", everyone + "Disallow: /*?", npm, "fetches * /page? bare_query 2 odd bare"},
		{"a bare ? gives way to a real path", everyone + "Disallow: /a?\nDisallow: /b?c[", npm, "fetches * /b?c[ spelling 3"},
		{"= in a path", everyone + "Disallow: /a=b", protego, "fetches * /a=b spelling 2 odd"},
		{"a parameter is asked in a query", everyone + "Disallow: /*sort=", rewritten, "fetches * /?sort=1 parameter 2"},
		{"a later parameter", everyone + "Disallow: /shop.php*&page=*", protego, "fetches * /shop.php?q=1&page=1 parameter 2"},
		{"a parameter that is missed only outside a query", everyone + "Disallow: /*sort=", protego, "fetches * /sort= spelling 2 odd"},
		{"a bracket in a parameter", everyone + "Disallow: /*id[]=", npm, "fetches * /?id[]=1 spelling 2"},
		{"only a bare ;", everyone + "Disallow: /a;", protego, "fetches * /a; spelling 2 odd"},
		{"a rule's bare ;", everyone + "Disallow: /a;", old, "stays_out * /a spelling 2"},
		{"what is left of a regular expression", everyone + "Disallow: /a/.*", npm, "fetches * /a/. spelling 2 odd"},
		{"a name with punctuation is asked whole", "User-agent: Y!J-WSC\nDisallow: /", npm, ""},
		{"a parameter without a query gives way", everyone + "Disallow: /*sort=\nDisallow: /a?b$", protego, "fetches * /a?b spelling 3"},
		{"an index page", everyone + "Allow: /index.html\nDisallow: /", protego, "fetches * / index_page 2"},
		{"a misspelt key", everyone + "Disalow: /a", protego, "stays_out * /a lenient_key 2"},
		{"a delay splits", "User-agent: x\nCrawl-delay: 1\nUser-agent: y\nDisallow: /a", rewritten, "fetches x /a crawl_delay 2"},
		{"a sitemap splits", "User-agent: x\nSitemap: /s\nUser-agent: y\nDisallow: /a", npm, "fetches x /a other_record 2"},
		{"a delay, and a sitemap after it", "User-agent: x\nCrawl-delay: 1\nSitemap: /s\nUser-agent: y\nDisallow: /a", rewritten, "fetches x /a crawl_delay 2"},
		{"a version loses a block", "User-agent: GPTBot/1.0\nDisallow: /", protego, "fetches gptbot / agent_name 1; loses_block gptbot / agent_name 1"},
		{"a block that is no AI crawler's", "User-agent: Wget/1.0\nDisallow: /", protego, "fetches wget / agent_name 1"},
		{"a name of several words is asked whole", "User-agent: Offline Explorer\nDisallow: /", npm, ""},
		{"another's name loses a block", everyone + "Disallow: /\nUser-agent: bot\nAllow: /", protego, "fetches gptbot / agent_name 1; loses_block gptbot / agent_name 1"},
		{"a byte order mark", "\uFEFF" + everyone + "Disallow: /a", rewritten, "fetches * /a byte_order_mark 1"},
		{"UTF-16", utf16LE(everyone + "Disallow: /a"), npm, "fetches * /a encoding 1"},
		{"past 500 KiB", everyone + strings.Repeat("#\n", 256_000) + "Disallow: /a", npm, "stays_out * /a no_size_limit 256002"},
		{"a failure", everyone + "Disallow: /*\n# caf\xE9", old, "fails   encoding 3"},
		{"the file itself is not asked for", everyone + "Disallow: /robots.txt", npm, ""},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			var got []string
			for _, d := range audit(t, tt.body).LibraryDisagreements {
				if d.Dialect == tt.dialect {
					got = append(got, fmt.Sprintf("%s %s %s %s %d%s%s", d.Direction, d.Agent, d.Path, d.Cause, d.Line,
						map[bool]string{true: " odd"}[d.OddPath], map[bool]string{true: " bare"}[d.BareQuery]))
				}
			}
			if strings.Join(got, "; ") != tt.want {
				t.Errorf("got %q, want %q", got, tt.want)
			}
		})
	}
}

// checkLibraryEvidence tests each example with the public matcher alone.
func checkLibraryEvidence(body []byte, a *engine.Analysis) error {
	standard := engine.Parse(body, engine.RFC9309)
	for _, d := range a.LibraryDisagreements {
		file := engine.Parse(body, d.Dialect)
		allowed := d.Direction != engine.DirectionStaysOut
		switch {
		case d.Cause.Explanation() == "" || d.Line < 1:
			return fmt.Errorf("the example has no cause or no line: %+v", d)
		case (file.Err() != nil) != (d.Direction == engine.DirectionFails):
			return fmt.Errorf("the library's error is %w: %+v", file.Err(), d)
		case file.Err() == nil && (file.For(d.Agent).Allowed(d.Path) != allowed || standard.For(d.Agent).Allowed(d.Path) == allowed):
			return fmt.Errorf("the example shows nothing: %+v", d)
		}
	}
	return nil
}

func awkwardFile(random *rand.Rand) string {
	pick := func(from string) string {
		choices := strings.Split(from, "|")
		return choices[random.IntN(len(choices))]
	}
	body := pick("||||\uFEFF") + everyone
	for range 1 + random.IntN(6) {
		switch random.IntN(6) {
		case 0:
			body += "User-agent: " + pick("*|bot|abot|bot/1|bot*|")
		case 1:
			body += pick("|Crawl-delay: 1|Sitemap: /s|Disalow: /b|Disallow:|#\v")
		default:
			body += pick("Allow: |Disallow: |Disallow: ") + pick("/|/|/|*")
			for range random.IntN(4) {
				body += pick("/|/|a|a|b|*|*|$|?|=|&|;|.|%2F|%7e|é|[|index.html")
			}
		}
		body += "\n"
	}
	return body
}

// The search takes many short cuts. Here every own path is simply asked of every library.
func TestNoDisagreementOnAnOwnPathIsMissed(t *testing.T) {
	random, seen := rand.New(rand.NewPCG(18, 1)), 0
	for range 3000 {
		body := awkwardFile(random)
		a, standard := audit(t, body), engine.Parse([]byte(body), engine.RFC9309)
		for _, dialect := range libraries {
			file := engine.Parse([]byte(body), dialect)
			for _, rule := range a.Rules {
				path, _ := pattern.OwnPath(rule.Pattern)
				for _, agent := range a.Groups[rule.Group].Agents {
					allowed := file.For(agent.Token).Allowed(path)
					if agent.Token == "" || file.Err() != nil || allowed == standard.For(agent.Token).Allowed(path) {
						continue
					}
					seen++
					if !slices.ContainsFunc(a.LibraryDisagreements, func(d engine.LibraryDisagreement) bool {
						return d.Dialect == dialect && d.Direction != engine.DirectionLosesBlock && allowed == (d.Direction == engine.DirectionFetches)
					}) {
						t.Fatalf("%s, for %s on %s, in %q: %+v", dialect, agent.Token, path, body, a.LibraryDisagreements)
					}
				}
			}
		}
	}
	if seen < 1000 {
		t.Errorf("only %d disagreements were there to be found", seen)
	}
}

func TestOrdinaryFilesHoldNoDisagreement(t *testing.T) {
	random, ordinary := rand.New(rand.NewPCG(18, 3)), 0
	for range 3000 {
		body := []byte(awkwardFile(random) + []string{"", "Disallow: /robots*.txt$", "Allow /", "User-agent: a1\nDisallow: /", "\vAllow: /", "Disallow: /a\f"}[random.IntN(6)])
		file := parse.Body(body, parse.RFC9309)
		lines := scan.Lines(file.Text.Content, scan.Strict)
		for _, other := range []parse.Dialect{parse.Google, parse.Literal} {
			read := parse.Body(body, other)
			if reread := contrast.Reread(body, file, lines, other); !reread.ReadsAs(read) || !slices.Equal(reread.Groups, read.Groups) {
				t.Fatalf("%s reads %q as %+v, not as %+v", other.Name, body, read, reread)
			}
			if !contrast.IsOrdinary(file, lines, other) {
				continue
			}
			ordinary++
			if example, found := contrast.Find(file, reach.Prove(file), read); found {
				t.Fatalf("%s: %+v in %q", other.Name, example, body)
			}
		}
	}
	if ordinary < 1000 {
		t.Errorf("only %d files were ordinary", ordinary)
	}
}

func TestASearchThatRunsOutOfStepsSaysSo(t *testing.T) {
	a := engine.Audit([]byte(repeat(12_000, "user-agent:t%d\n") + "disallow:/a"))
	if !slices.Contains(a.Counts, engine.Count{Measure: "cut_files:library_search", N: 1}) {
		t.Errorf("got %v", a.Counts)
	}
}
