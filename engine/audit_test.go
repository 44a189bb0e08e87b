package engine_test

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"testing"

	"github.com/robotscensus/robotscensus/engine"
)

func audit(t *testing.T, body string) *engine.Analysis {
	t.Helper()
	a := engine.Audit([]byte(body))
	if err := checkEvidence([]byte(body), a); err != nil {
		t.Error(err)
	}
	want := &engine.Analysis{Groups: a.Groups, Rules: a.Rules, Access: a.Access, Stances: a.Stances, StrayText: a.StrayText}
	if got := engine.AuditRules([]byte(body)); !reflect.DeepEqual(got, want) {
		t.Errorf("AuditRules gives %+v, and Audit %+v", got, want)
	}
	return a
}

func TestRuleProofs(t *testing.T) {
	tests := []struct {
		name, rules string
		want        string // of the last rule: probe, effect, and witness or reason
	}{
		{"plain", "Disallow: /a", "changed effective /a"},
		{"respelled witness", "Disallow: /é", "changed effective /%C3%A9"},
		{"the probe misses it", "Disallow: /*.php\nAllow: /blog/public/", "unchanged effective /blog/public/x.phpx"},
		{"runs must overlap", "Disallow: /*ab\nAllow: /*b*b\nAllow: /*bcd", "unchanged effective /xabcdx"},
		{"the star must be empty", "Disallow: /*/a\nDisallow: /a$\nDisallow: */a", "unchanged effective /ax"},
		{"the usual filler is taken", "Disallow: /a$\nDisallow: /ax\nDisallow: /a", "unchanged effective /az"},
		{"the usual filler spells robots.txt", "Disallow: /robots.tt$\nDisallow: /robots.t*t$", "unchanged effective /robots.tzt"},
		{"stray percent", "Disallow: /%%32f$", "changed effective /%%32f"},
		{"second spelling of a query", "Disallow: /b?cd%\nAllow: /b?cd/", "unchanged effective /b?cd%2Fx"},
		{"duplicate", "Disallow: /a\nDisallow: /%61", "unchanged dead duplicate"},
		{"covered", "Disallow: /a\nDisallow: /ab", "unchanged dead covered"},
		{"outranked", "Allow: /a\nDisallow: /a", "unchanged dead outranked"},
		{"nothing to override", "Disallow: /a/b\nAllow: /a", "unchanged dead nothing_to_override"},
		{"no leading slash", "Disallow: a", "unprobed dead matches_no_path"},
		{"only robots.txt", "Disallow: /robots.txt$", "unchanged dead matches_no_path"},
		{"no reader", "Allow:\nUser-agent: ?\nDisallow: /", "unprobed dead no_reader"},
		{"one reader is enough", "Disallow: /\nUser-agent: *\nUser-agent: bot\nDisallow: /a", "changed effective /a"},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			rules := audit(t, everyone+tt.rules).Rules
			r := rules[len(rules)-1]
			if got := fmt.Sprintf("%s %s %s", r.Probe, r.Effect, cmp.Or(r.Witness, string(r.Reason))); got != tt.want {
				t.Errorf("got %q, want %q", got, tt.want)
			}
		})
	}
}

func TestNoFreeFillerIsUndecided(t *testing.T) {
	body := everyone + "Disallow: /a$\n"
	for c := byte('!'); c <= '~'; c++ {
		if c != '#' && c != '*' && c != '$' {
			body += "Disallow: /a" + string(c) + "\n"
		}
	}
	rules := audit(t, body+"Disallow: /a").Rules
	if last := rules[len(rules)-1]; last.Effect != engine.EffectUndecided {
		t.Errorf("got %+v", last)
	}
}

func TestGroupsAccessAndRecords(t *testing.T) {
	a := audit(t, "Sitemap: /s\nUser-agent: GPTBot/1\nUser-agent: ?\nCrawl-Delay: 2 # slow\nDisallow: /\nAllow: /robots.txt$\n"+
		everyone+"Disallow: /\nAllow: /$\nUser-agent: b\nDisallow: a\nwords\n\xFFX: y")
	tests := []struct {
		name      string
		got, want string
	}{
		{"groups", fmt.Sprint(a.Groups), "[{2 [{2 GPTBot/1 gptbot} {3 ? }]} {7 [{7 * *}]} {10 [{10 b b}]}]"},
		{"access", fmt.Sprint(a.Access), "[{gptbot blocked false} {* partial true} {b open true}]"},
		{"records", fmt.Sprint(a.Records), "[{1 -1 sitemap /s} {4 0 crawl-delay 2} {13 2 \xFFx y}]"},
	}
	for _, tt := range tests {
		if tt.got != tt.want {
			t.Errorf("%s are %q, want %q", tt.name, tt.got, tt.want)
		}
	}
}

func TestDisagreements(t *testing.T) {
	tests := []struct{ name, body, want string }{
		{"none", everyone + "Disallow: /a*\nAllow: /ab$", "[]"},
		{"a form feed before a token", "User-agent: \fbot\nDisallow: /a", "[{google 2 bot /a false}]"},
		{"non-ASCII", everyone + "Disallow: /é", "[{google 2 * /é true} {literal 2 * /%C3%A9 true}]"},
		{"misspelt rule", everyone + "Disalow: /a", "[{google 2 * /a false}]"},
		{"misspelt agent", "Useragent: bot\nDisallow: /", "[{google 2 bot / false}]"},
		{"digit", "User-agent: MJ12bot\nDisallow: /", "[{google 2 mj12bot / true}]"},
		{"robots.txt", everyone + "Disallow: /robots.txt", "[{google 2 * /robots.txt false} {literal 2 * /robots.txt false}]"},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			if got := fmt.Sprint(audit(t, tt.body).Disagreements); got != tt.want {
				t.Errorf("got %s, want %s", got, tt.want)
			}
		})
	}
}

func TestCounts(t *testing.T) {
	tests := []struct {
		name, body string
		want       map[string]int
	}{
		{"a mark is not text", "\xEF\xBB\xBF" + everyone, map[string]int{"bom_files": 1, "non_ascii_files": 0}},
		{"non-ASCII comment", everyone + "Allow: / # é", map[string]int{"non_ascii_elsewhere_files": 1, "non_ascii_rule_files": 0}},
		{"non-ASCII rules", everyone + "Disallow: /é\nDisallow: é\nDisallow: /%20", map[string]int{
			"non_ascii_rules": 2, "non_ascii_bound:rfc9309": 1, "non_ascii_bound:google": 1, "non_ascii_bound:literal": 0,
			"raw_and_escaped_files": 1, "escape_numerals_only_files": 1, "disagree_files:literal": 1,
		}},
		{"escapes", everyone + "Disallow: /%2B%2b%2F\nDisallow: /%zZ*", map[string]int{
			"escape_rules": 1, "escape_both_cases_files": 1, "escaped_octets": 2, "doubled_octets": 1, "doubled_files": 1,
			"capital_rules": 1, "trailing_star_rules": 1,
		}},
		{"allow rules", everyone + "Disallow: /a\nAllow: /a\nDisallow: /*z\nAllow: /bcd\nAllow: x", map[string]int{
			"allow_tie_wins": 1, "allow_probe_changed": 1, "allow_probe_missed": 1, "allow_unprobed": 1, "allow_effective": 2,
			"dead_reason:allow:matches_no_path": 1, "dead_reason:disallow:outranked": 1, "allow_all_dead_files": 0,
		}},
		{"inert file", everyone + "Allow: /", map[string]int{"allow_probe_inert_files": 1, "allow_all_dead_files": 1}},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			got := map[string]int{}
			for id := range tt.want {
				got[id] = 0
			}
			for _, c := range audit(t, tt.body).Counts {
				if _, asked := got[c.Measure]; asked {
					got[c.Measure] = c.N
				}
			}
			if !reflect.DeepEqual(got, tt.want) {
				t.Errorf("got %v, want %v", got, tt.want)
			}
		})
	}
}

func TestMeasuresHaveDenominatorsOfTheirUnit(t *testing.T) {
	units := map[string]string{"parsed": "files"}
	measures := engine.Measures()
	for _, m := range measures {
		if units[m.ID] != "" || m.Label == "" {
			t.Errorf("%+v is repeated or has no label", m)
		}
		units[m.ID] = m.Unit
	}
	if i := slices.IndexFunc(measures, func(m engine.Measure) bool { return units[m.Of] != m.Unit }); i >= 0 {
		t.Errorf("%+v is of %q", measures[i], units[measures[i].Of])
	}
}
