package engine_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/robotscensus/robotscensus/engine"
)

func TestPathChanges(t *testing.T) {
	tests := []struct{ name, old, updated, want string }{
		{"a rule comes and one goes", "Disallow: /a", "Disallow: /b", "* closed disallow /b /b; * opened disallow /a /a; "},
		{"a line that repeats what was blocked", "Disallow: /a", "Disallow: /a\nDisallow: /a/b\nDisallow: /a", ""},
		{"one of two equal lines goes", "Disallow: /a\nDisallow: /a", "Disallow: /a", ""},
		{"two equal lines come", "", "Disallow: /~a\nDisallow: /%7Ea", "* closed disallow /~a /~a; "},
		{"two lines that each would do", "", "Disallow: /a\nDisallow: /a*", "* closed disallow /a /a; * closed disallow /a* /a; "},
		{"other words, one meaning", "Disallow: /a", "Disallow: /a*", ""},
		{"a narrower rule opens the rest", "Disallow: /a", "Disallow: /a/", "* opened disallow /a /a; "},
		{"edits that only matter together", "Allow: /", "Disallow: /", "* closed disallow / /; * closed allow / /; "},
		{"an idle Allow goes", "Allow: /", "Disallow: /a", "* closed disallow /a /a; "},
		{"an idle Disallow comes", "Disallow: /\nAllow: /a/b", "Disallow: /\nDisallow: /a", "* closed allow /a/b /a/b; "},
		{"edits that cancel out", "", "Disallow: /a\nAllow: /a", ""},
		{"only where two rules cross", "Disallow: /*.php", "Disallow: /*.php\nAllow: /blog/x/", "* opened allow /blog/x/ /blog/x/x.phpx; "},
		{"a query in two spellings", "", "Disallow: /a?b=/\nDisallow: /a?b=%2F", "* closed disallow /a?b=/ /a?b=/; "},
		{"robots.txt is always allowed", "", "Disallow: /robots.txt$", ""},
		{"a token leaves the wildcard", "Disallow: /a", "Disallow: /a\nUser-agent: B\nUser-agent: c\nDisallow: /b", "b,c closed disallow /b /b; b,c opened disallow /a /a; "},
		{"a token joins the wildcard", "Disallow: /a\nUser-agent: b\nDisallow: /", "Disallow: /a", "b opened disallow / /; "},
		{"a token keeps what the wildcard had", "Disallow: /a", "Disallow:\nUser-agent: b\nDisallow: /a", "* opened disallow /a /a; "},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			changes, undecided := engine.PathChanges([]byte(everyone+tt.old), []byte(everyone+tt.updated))
			got := ""
			for _, c := range changes {
				direction := map[bool]string{true: "closed", false: "opened"}[c.Closed()]
				got += fmt.Sprintf("%s %s %s %s %s; ", strings.Join(c.Tokens, ","), direction, c.Rule.Kind, c.Rule.Pattern, c.Witness)
			}
			if got != tt.want || undecided != nil {
				t.Errorf("got %q, undecided %v; want %q", got, undecided, tt.want)
			}
		})
	}
}

// plainRule is a rule of randomLine, matched without the engine.
type plainRule struct {
	allow bool
	rank  int
	text  string // the same for rules that are alike
	match *regexp.Regexp
}

func plainRuleOf(line string) plainRule {
	key, value, _ := strings.Cut(line, ": ")
	r := plainRule{allow: strings.EqualFold(key, "allow"), rank: 2 * len(value)}
	if r.allow {
		r.rank++
	}
	if strings.HasSuffix(value, "*$") || !strings.HasSuffix(value, "$") {
		value = strings.TrimRight(value, "*$")
	}
	r.text, r.match = fmt.Sprint(r.rank, " ", value), regexp.MustCompile("^"+strings.ReplaceAll(value, "*", ".*"))
	return r
}

// plainPolicies gives the rules of each token that the lines name.
func plainPolicies(lines []string) map[string][]plainRule {
	policies, inRun := map[string][]plainRule{}, false
	var group []string
	for _, line := range lines {
		token, isAgent := strings.CutPrefix(line, "User-agent: ")
		if isAgent && !inRun {
			group = nil
		}
		if inRun = isAgent; isAgent {
			group, policies[token] = append(group, token), append([]plainRule{}, policies[token]...)
			continue
		}
		for _, token := range group {
			policies[token] = append(policies[token], plainRuleOf(line))
		}
	}
	return policies
}

// accountedFor gives the rules of own that account for the change of a path, by the definition.
func accountedFor(own, other []plainRule, path string) (texts []string) {
	matching := func(rules []plainRule) []plainRule {
		return slices.DeleteFunc(slices.Clone(rules), func(r plainRule) bool { return !r.match.MatchString(path) })
	}
	allows := func(rules ...plainRule) bool {
		return len(rules) == 0 || slices.MaxFunc(rules, func(a, b plainRule) int { return a.rank - b.rank }).allow
	}
	own, other = matching(own), matching(other)
	verdict := allows(own...)
	if verdict == allows(other...) {
		return nil
	}
	edited := func(r plainRule) bool {
		return r.allow == verdict && !slices.ContainsFunc(other, func(o plainRule) bool { return o.text == r.text })
	}
	for _, r := range own {
		for _, base := range [][]plainRule{other, slices.DeleteFunc(slices.Clone(own), edited)} {
			if edited(r) && allows(base...) != verdict && allows(append(slices.Clone(base), r)...) == verdict {
				texts = append(texts, r.text)
			}
		}
	}
	return texts
}

func TestPathChangesAgreeWithEnumeration(t *testing.T) {
	type cause struct {
		token, text string
		came        bool
	}
	random, equal := rand.New(rand.NewPCG(15, 1)), 0
	const rounds = 300
	for range rounds {
		old := randomLines(random)
		updated := slices.Clone(old)
		for range 1 + random.IntN(4) {
			at := 1 + random.IntN(len(updated))
			updated = slices.Replace(updated, at, min(at+random.IntN(2), len(updated)), randomLine(random))
		}
		policies := map[bool]map[string][]plainRule{false: plainPolicies(old), true: plainPolicies(updated)}
		accounted := func(token, path string, came bool) []string {
			read := func(side bool) []plainRule {
				if rules, named := policies[side][token]; named {
					return rules
				}
				return policies[side]["*"]
			}
			return accountedFor(read(came), read(!came), path)
		}
		before, after := []byte(strings.Join(old, "\n")), []byte(strings.Join(updated, "\n"))
		changes, undecided := engine.PathChanges(before, after)
		found := map[cause]bool{}
		for _, c := range changes {
			for _, token := range c.Tokens {
				key := cause{token, plainRuleOf(string(c.Rule.Kind) + ": " + c.Rule.Pattern).text, c.Came}
				if found[key] || !slices.Contains(accounted(token, c.Witness, c.Came), key.text) {
					t.Fatalf("%q to %q: %+v is repeated, or no cause for %s", old, updated, c, token)
				}
				found[key] = true
			}
		}
		named := maps.Clone(policies[false])
		maps.Copy(named, policies[true])
		for token := range named {
			was, is := engine.Parse(before, engine.RFC9309).For(token), engine.Parse(after, engine.RFC9309).For(token)
			for _, path := range shortPaths {
				if was.Allowed(path) == is.Allowed(path) {
					continue
				}
				came, went := accounted(token, path, true), accounted(token, path, false)
				if len(came)+len(went) == 0 || slices.ContainsFunc(came, func(text string) bool { return !found[cause{token, text, true}] }) ||
					slices.ContainsFunc(went, func(text string) bool { return !found[cause{token, text, false}] }) {
					t.Fatalf("%q to %q: for %s on %s, want %q and %q among %+v", old, updated, token, path, came, went, changes)
				}
			}
		}
		if undecided != nil || (changes == nil) != engine.Diff(before, after, engine.RFC9309).Equal() {
			t.Fatalf("%q to %q: undecided %v, or Diff disagrees with %+v", old, updated, undecided, changes)
		}
		if changes == nil {
			equal++
		}
	}
	if equal < rounds/20 || equal > rounds/2 {
		t.Errorf("%d of %d pairs are equal, which tests one answer too little", equal, rounds)
	}
}

func TestPathChangesOfManyTokensAndRulesAreBounded(t *testing.T) {
	var body strings.Builder
	for i := range 5000 {
		fmt.Fprintf(&body, "User-agent: bot%d\n", i)
	}
	for i := range 5000 {
		fmt.Fprintf(&body, "Disallow: /%d/\n", i)
	}
	changes, undecided := engine.PathChanges(nil, []byte(body.String()))
	if len(changes) == 0 || len(changes) > 100 || len(undecided) != 5000 {
		t.Errorf("%d rules for 5,000 tokens, %d of them undecided; want at most 100, and all", len(changes), len(undecided))
	}
}
