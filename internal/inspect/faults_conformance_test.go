//go:build conformance

package inspect

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/robotscensus/robotscensus/engine"
)

func faultySource(t *testing.T, name string) *Source {
	t.Helper()
	body, err := os.ReadFile(filepath.Join(os.Getenv("ROBOTSCENSUS_DATA"), "faults", name))
	if err != nil {
		t.Fatal(err)
	}
	s, err := NewSource(name, body)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestConformanceFaultsAreNamed(t *testing.T) {
	tests := []struct {
		name, failsOn, says string
		alone               bool // there is no other finding, not even information
	}{
		{"search-blocked.txt", "search_engine_blocked", "Googlebot", false},
		{"closed-by-default.txt", "closed_by_default", "closed by default", false},
		{"hash-in-pattern.txt", "hash_in_pattern", "#", false},
		{"invisible-tail.txt", "invisible_character", "U+00A0", false},
		{"junk-tail.txt", "markup_in_rule", "<br>", false},
		{"lost-line-ends.txt", "rules_in_comment", "Line ends were lost", false},
		{"sitemap-blocked.txt", "sitemap_blocked", "line 2", false},
		{"sitemap-local.txt", "sitemap_local", "localhost", false},
		{"markup-first.txt", "rules_behind_markup", "markup", true},
		{"rich-text.txt", "rich_text", "rich text", true},
		{"not-robots/example.net", "stray_text", "no robots.txt", true},
		{"not-robots/example.org", "stray_text", "JSON", true},
		{"joined-into-block.txt", "joined_agents", "Bingbot ends up blocked altogether", false},
		{"harmless-token.txt", "", "", false},
		{"delay-only.txt", "", "", false},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			c := NewCheck(faultySource(t, tt.name), engine.Agents(), DefaultStrictness)
			var codes, messages string
			for _, f := range c.Findings {
				if f.Fails {
					codes, messages = codes+f.Code, messages+f.Message
				}
			}
			if c.Passed != (tt.failsOn == "") || codes != tt.failsOn || !strings.Contains(messages, tt.says) || tt.alone && len(c.Findings) > 1 {
				t.Errorf("got %+v", c.Findings)
			}
		})
	}
}

func TestConformanceFaultsAreMended(t *testing.T) {
	for name, paths := range map[string][]string{
		"doubled-key.txt":    {"/drafts/"},
		"no-break-space.txt": {"/cart/"},
		"long-url.txt":       {"/a-rather-long-folder-name/with-another-long-folder-name/and-a-long-page-name.html"},
		"mendable.txt":       {"/private/", "/staff/", "/cart/"},
	} {
		t.Run(name, func(t *testing.T) {
			f, err := NewFix(faultySource(t, name))
			if err != nil || f.Defects > 0 {
				t.Fatalf("got %+v, %v", f, err)
			}
			policy := engine.Parse(f.Body, engine.RFC9309).For("*")
			if slices.ContainsFunc(paths, policy.Allowed) || !policy.Allowed("/") {
				t.Errorf("got %q", f.Body)
			}
		})
	}
}

func TestConformanceTheLastRuleOfAGroupStays(t *testing.T) {
	f := NewCheck(faultySource(t, "last-rule-of-group.txt"), engine.Agents(), DefaultStrictness).Findings[0]
	if f.Fix == nil || !f.Fix.Safe || !slices.Equal(f.Fix.Edits[0].Replacement, []string{"Disallow:"}) {
		t.Errorf("got %+v with the fix %+v", f, f.Fix)
	}
}

func TestConformanceTheManagedBlockIsNamed(t *testing.T) {
	w, err := NewGenerated(engine.Plan{Preset: engine.AllowAll, AllowAgents: []string{"GPTBot"}}, faultySource(t, "managed-block.txt"))
	if err != nil || len(w.Warnings) == 0 || !strings.Contains(w.Warnings[0].Text, "at Cloudflare, not in the file") {
		t.Errorf("got %+v, %v", w, err)
	}
}
