package engine_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/robotscensus/robotscensus/engine"
)

func closing(agent, pattern string) engine.PathRule {
	return engine.PathRule{Agent: agent, Kind: engine.Disallow, Pattern: pattern}
}

func opening(agent, pattern string) engine.PathRule {
	return engine.PathRule{Agent: agent, Kind: engine.Allow, Pattern: pattern}
}

func TestPresets(t *testing.T) {
	agents := []string{"GPTBot", "NewBot", "OAI-SearchBot", "CCBot", "Googlebot", "other"}
	more := []engine.Agent{{Token: "newbot", Name: "NewBot", Purpose: "training", AI: true}, {Token: "ccbot", Name: "CCBot", Purpose: "other", AI: true}}
	for preset, blocked := range map[engine.Preset]int{engine.AllowAll: 0, engine.BlockAITraining: 2, engine.BlockAI: 4, engine.BlockAll: 6} {
		t.Run(string(preset), func(t *testing.T) {
			g, err := engine.Generate(engine.Plan{Preset: preset, Agents: more})
			if err != nil {
				t.Fatal(err)
			}
			if len(g.Kept) > 0 || (len(g.Waived) > 0) != (preset == engine.BlockAll) {
				t.Errorf("defects: %v, %v", g.Kept, g.Waived)
			}
			for i, agent := range agents {
				if allowed := engine.Parse(g.Body, engine.RFC9309).For(agent).Allowed("/a"); allowed != (i >= blocked) {
					t.Errorf("%s is allowed: %t", agent, allowed)
				}
			}
		})
	}
}

func TestGenerate(t *testing.T) {
	const bot, keptOut = "User-agent: bot\n", "User-agent: bot\nDisallow: /\n"
	type paths = []engine.PathRule
	tests := []struct {
		name, existing string
		plan           engine.Plan
		want           string
	}{
		{"shared rules are repeated", "", engine.Plan{Paths: paths{closing("", "/é x"), closing("bot", "/own/")}},
			everyone + "Disallow: /%C3%A9%20x\n\n" + bot + "Disallow: /%C3%A9%20x\nDisallow: /own/\n"},
		{"an own rule replaces its opposite", "", engine.Plan{Paths: paths{closing("", "/in/"), closing("", "/up/"), opening("bot", "/in/")}},
			everyone + "Disallow: /in/\nDisallow: /up/\n\n" + bot + "Disallow: /up/\nAllow: /in/\n"},
		{"a shared Allow opens nothing to the blocked", "", engine.Plan{BlockAgents: []string{"bot"}, Paths: paths{closing("", "/in/"), opening("", "/in/x")}},
			everyone + "Disallow: /in/\nAllow: /in/x\n\n" + keptOut},
		{"an own Allow brings the shared rules back", "", engine.Plan{BlockAgents: []string{"bot"}, Paths: paths{closing("", "/in/x"), opening("bot", "/in/")}},
			everyone + "Disallow: /in/x\n\n" + keptOut + "Disallow: /in/x\nAllow: /in/\n"},
		{"one guest", "", engine.Plan{Preset: engine.BlockAll, AllowAgents: []string{"bot"}},
			everyone + "Disallow: / # intended: site_blocked\n\n" + bot + "Disallow:\n"},
		{"an open last group is ended", "User-agent: *\r\nCrawl-delay: 1", engine.Plan{BlockAgents: []string{"bot"}},
			"User-agent: *\r\nCrawl-delay: 1\r\nDisallow:\r\n\r\nUser-agent: bot\r\nDisallow: /\r\n"},
		{"a crawler leaves a shared group", everyone + bot + "Allow: /a\n", engine.Plan{BlockAgents: []string{"bot"}},
			everyone + "# " + bot + "Allow: /a\n\n" + keptOut},
		{"its own group goes with it", everyone + "Allow:\n" + bot + "Crawl-delay: 1\nAllow: /a\nSitemap: https://a.example/s\n", engine.Plan{BlockAgents: []string{"bot"}, Sitemaps: []string{"https://a.example/s"}},
			everyone + "Allow:\n# " + bot + "# Crawl-delay: 1\n# Allow: /a\nSitemap: https://a.example/s\n\n" + keptOut},
		{"a guest gets the wildcard's rules", everyone + "Disallow: /in/\n" + keptOut, engine.Plan{AllowAgents: []string{"bot"}},
			everyone + "Disallow: /in/\n# " + bot + "# Disallow: /\n\n" + bot + "Disallow: /in/\n"},
		{"a guest is let past a block with an exception", everyone + "Disallow: / # intended: site_blocked\nAllow: /ads.txt\n", engine.Plan{AllowAgents: []string{"bot"}},
			everyone + "Disallow: / # intended: site_blocked\nAllow: /ads.txt\n\nUser-agent: bot\nAllow: /ads.txt\n"},
		{"a guest keeps the rest of its own group", everyone + "Disallow: /in/\n" + bot + "Crawl-delay: 2\nDisallow: /\nAllow: /ads.txt\n", engine.Plan{AllowAgents: []string{"bot"}},
			everyone + "Disallow: /in/\n# " + bot + "# Crawl-delay: 2\n# Disallow: /\n# Allow: /ads.txt\n\nUser-agent: bot\nCrawl-delay: 2\nAllow: /ads.txt\n"},
		{"a new group takes over the wildcard's records", everyone + "Crawl-delay: 10\nContent-Signal: ai-train=no\nDisallow: /in/\nSitemap: https://a.example/s\n", engine.Plan{Paths: paths{closing("bot", "/own/")}},
			everyone + "Crawl-delay: 10\nContent-Signal: ai-train=no\nDisallow: /in/\nSitemap: https://a.example/s\n\n" + bot + "Crawl-delay: 10\nContent-Signal: ai-train=no\nDisallow: /in/\nDisallow: /own/\n"},
		{"so does a blocked crawler that has a way in", everyone + "Crawl-delay: 10\nDisallow:\n", engine.Plan{BlockAgents: []string{"bot", "b"}, Paths: paths{opening("bot", "/in/")}},
			everyone + "Crawl-delay: 10\nDisallow:\n\n" + bot + "Crawl-delay: 10\nDisallow: /\nAllow: /in/\n\nUser-agent: b\nDisallow: /\n"},
		{"paths go into the groups that are there", everyone + "Disallow: /in/\n\nUser-agent: b\nDisallow: /in/\n\n" + keptOut, engine.Plan{Paths: paths{opening("", "/in/x")}},
			everyone + "Disallow: /in/\nAllow: /in/x\n\nUser-agent: b\nDisallow: /in/\nAllow: /in/x\n\n" + keptOut},
		{"but not where others would read them", everyone + bot + "Disallow: /in/\n", engine.Plan{Paths: paths{closing("bot", "/own/")}},
			everyone + bot + "Disallow: /in/\n\n" + bot + "Disallow: /own/\n"},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			if tt.plan.Preset == "" {
				tt.plan.Preset = engine.AllowAll
			}
			for _, existing := range []string{tt.existing, tt.want} {
				tt.plan.Existing = []byte(existing)
				g, err := engine.Generate(tt.plan)
				if err != nil {
					t.Fatal(err)
				}
				if string(g.Body) != tt.want || len(g.Kept) > 0 {
					t.Errorf("from %q got %q, want %q; defects: %v", existing, g.Body, tt.want, g.Kept)
				}
			}
		})
	}
}

func TestGenerateCopiesLinesExactly(t *testing.T) {
	const lines = "\u00A0Disallow: /a\nDisallow: /\u00A0\n" // without their no-break spaces, they would close more
	g, err := engine.Generate(engine.Plan{Preset: engine.AllowAll, Paths: []engine.PathRule{closing("bot", "/own/")}, Existing: []byte(everyone + lines)})
	if err != nil {
		t.Fatal(err)
	}
	if bot := engine.Parse(g.Body, engine.RFC9309).For("bot"); !bot.Allowed("/a") || bot.Allowed("/%C2%A0") {
		t.Errorf("got %q", g.Body)
	}
}

func TestGenerateKeepsASitemapThatUTF16BlockedAlready(t *testing.T) {
	const existing = everyone + "Disallow: /s\nSitemap: https://a.example/s\n"
	if g, err := engine.Generate(engine.Plan{Preset: engine.AllowAll, Existing: []byte(utf16LE(existing))}); err != nil || string(g.Body) != existing {
		t.Errorf("got %+v, %v", g, err)
	}
}

func TestGenerateLiftsOnlyTheBlockOfTheSite(t *testing.T) {
	for _, token := range []string{"*", "bot"} {
		for _, block := range []string{"/", "/*", "*", "/**", "/*$", "*/"} {
			for _, exception := range []string{"", "Allow: /ads.txt\n"} {
				existing := "User-agent: " + token + "\nDisallow: /admin\nDisallow: " + block + "\n" + exception
				for _, shared := range [][]engine.PathRule{nil, {closing("", "/")}} {
					g, err := engine.Generate(engine.Plan{Preset: engine.AllowAll, AllowAgents: []string{"bot"}, Paths: shared, Existing: []byte(existing)})
					if err != nil {
						t.Fatal(err)
					}
					file := engine.Parse(g.Body, engine.RFC9309)
					if bot := file.For("bot"); !bot.Allowed("/") || !bot.Allowed("/page") || bot.Allowed("/admin") || token == "*" && file.For("other").Allowed("/page") {
						t.Errorf("from %q got %q", existing, g.Body)
					}
				}
			}
		}
	}
}

func TestGenerateNamesTheBlocksThatStay(t *testing.T) {
	const existing = "User-agent: GPTBot\nDisallow: /*\nAllow: /ads.txt\n\nUser-agent: open\nDisallow: /\nAllow: /\n\n" + everyone + "Disallow: /\n"
	for name, tt := range map[string]struct {
		plan engine.Plan
		want []string
	}{
		"allow all":    {engine.Plan{Preset: engine.AllowAll}, []string{"*", "gptbot"}},
		"block AI":     {engine.Plan{Preset: engine.BlockAI}, []string{"*"}},
		"block all":    {engine.Plan{Preset: engine.BlockAll}, nil},
		"admit others": {engine.Plan{Preset: engine.AllowAll, AllowAgents: []string{"*"}}, []string{"gptbot"}},
	} {
		tt.plan.Existing = []byte(existing)
		if g, err := engine.Generate(tt.plan); err != nil || !slices.Equal(g.KeptOut, tt.want) {
			t.Errorf("%s: got %+v and %v, want %q kept out", name, g, err, tt.want)
		}
	}
}

func TestGenerateRefuses(t *testing.T) {
	type paths = []engine.PathRule
	tests := []struct {
		want string
		plan engine.Plan
	}{
		{"line break", engine.Plan{Paths: paths{closing("", "/a\nAllow: /")}}},
		{"line break", engine.Plan{Paths: paths{closing("", "/a\u2028")}}},
		{"line break", engine.Plan{Sitemaps: []string{"https://a.example/\rAllow: /"}}},
		{"not a crawler's token", engine.Plan{BlockAgents: []string{"a\nAllow: /"}}},
		{"not a crawler's token", engine.Plan{AllowAgents: []string{"GPTBot/1.2"}}},
		{"starts a comment", engine.Plan{Paths: paths{closing("", "/#a")}}},
		{"must start with", engine.Plan{Paths: paths{closing("", "")}}},
		{`the path "/a /b"`, engine.Plan{Paths: paths{closing("", "/a /b")}}},
		{"full http", engine.Plan{Sitemaps: []string{"/sitemap.xml"}}},
		{"both allowed and disallowed", engine.Plan{Paths: paths{closing("", "/a"), opening("", "/a")}}},
		{"both let in and kept out", engine.Plan{AllowAgents: []string{"a"}, BlockAgents: []string{"A"}}},
		{"contradicts", engine.Plan{Paths: paths{closing("", "/a")}, Existing: []byte(everyone + "Allow: /a")}},
		{"is over the 500 KiB", engine.Plan{Existing: bytes.Repeat([]byte("\n"), 512_001)}},
		{"would be over the 500 KiB", engine.Plan{Existing: bytes.Repeat([]byte("#"), 511_999)}},
	}
	for _, tt := range tests {
		t.Run(tt.want, func(t *testing.T) {
			tt.plan.Preset = engine.AllowAll
			if _, err := engine.Generate(tt.plan); err == nil || !strings.Contains(err.Error(), tt.want) {
				t.Errorf("got %v", err)
			}
		})
	}
}

// checkMerge blocks some crawlers in an existing file, and tests that nobody else is touched.
func checkMerge(existing []byte, blocked ...string) error {
	plan := engine.Plan{Preset: engine.AllowAll, BlockAgents: blocked, Existing: existing}
	g, err := engine.Generate(plan)
	if err != nil {
		return err
	}
	d := engine.Diff(existing, g.Body, engine.RFC9309)
	if len(d.Undecided) > 0 || slices.ContainsFunc(d.Changes, func(c engine.Change) bool { return !slices.Contains(blocked, c.Agent) }) {
		return fmt.Errorf("others are touched: %+v", d)
	}
	access := engine.Audit(g.Body).Access
	for _, token := range blocked {
		if !slices.Contains(access, engine.Access{Token: token, Class: engine.ClassBlocked}) {
			return fmt.Errorf("%s is not blocked", token)
		}
	}
	plan.Existing = g.Body
	if again, err := engine.Generate(plan); err != nil || !bytes.Equal(again.Body, g.Body) {
		return fmt.Errorf("merging again changes it: %w", err)
	}
	return nil
}

func TestMergeTouchesNobodyElse(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 3))
	for range 1000 {
		existing := []byte(strings.Join(randomLines(random)[random.IntN(2):], "\n"))
		if err := checkMerge(existing, "one", "three"); err != nil {
			t.Fatalf("%q: %v", existing, err)
		}
	}
}
