package engine_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/robotscensus/robotscensus/engine"
)

// binary writes a number with two chosen texts for digits, so that no filter can tell rules apart by their bytes.
func binary(n int, zero, one string) string {
	return strings.NewReplacer("0", zero, "1", one).Replace(fmt.Sprintf("%014b", n))
}

func alternating(n int, pattern func(int) string) string {
	var text strings.Builder
	for i := range n {
		text.WriteString([]string{"allow:", "disallow:"}[i%2] + pattern(i) + "\n")
	}
	return text.String()
}

// namesWithinNames gives one name in many letter cases, each of which occurs inside many callers' names.
func namesWithinNames() (text string) {
	for group := range 2 {
		text += repeat(4_000, "user-agent:aaaaaaaaaaaaaa%d/1\n")
		for i := range 2_000 {
			text += "user-agent:" + binary(2*i+group, "a", "A") + "\n"
		}
		text += "allow:/\n"
	}
	return text
}

func hostileFiles() []struct{ name, body string } {
	return []struct{ name, body string }{
		{"crossing wildcards", everyone + alternating(20_000, func(i int) string { return fmt.Sprintf("/*%d*%d", i, 20_000-i) })},
		{"crossing wildcards of two letters", everyone + alternating(20_000, func(i int) string { return "/*" + binary(i, "a", "b") })},
		{"crossing and dead", everyone + repeat(10_000, "disallow:/*a%d*b$\n") + repeat(10_000, "allow:/*ccccc%d*d$\n")},
		{"many stars", everyone + alternating(12_000, func(i int) string { return "/" + binary(i, "*a", "*b") + "$" })},
		{"many alignments", everyone + "allow:/*c*d$\nallow:/*d*c*e$\n" + repeat(100, "disallow:/"+strings.Repeat("*a*b", 20)+"%d*e$\n") + repeat(100, "allow:/"+strings.Repeat("*b*a", 21)+"%d*f$\n")},
		{"many tokens on many rules", repeat(10_000, "user-agent:t%d\n") + repeat(10_000, "disallow:/%d/\n")},
		{"a policy for each token", repeat(6_000, "user-agent:t%d\n") + repeat(10_000, "disallow:/%d/\n") + repeat(6_000, "user-agent:t%d\nallow:/\n")},
		{"many groups for one token", repeat(15_000, "user-agent:*\ndisallow:/%d/\n")},
		{"many tokens and many wildcard groups", repeat(8_000, "user-agent:*\ndisallow:/%d/\n") + repeat(8_000, "user-agent:t%d\ndisallow:/\n")},
		{"one rule repeated", everyone + strings.Repeat("allow:/\ndisallow:/\n", 26_000)},
		{"nested prefixes", everyone + alternating(980, func(i int) string { return "/" + strings.Repeat("a", i) })},
		{"long line", everyone + "disallow:/" + strings.Repeat("a", 500_000)},
		{"long line to escape", everyone + "disallow:/?" + strings.Repeat("\xFF/", 250_000)},
		{"long lines of stars", everyone + "allow:/" + strings.Repeat("*a", 125_001) + "*b$\ndisallow:/" + strings.Repeat("*a", 125_000) + "*c$"},
		{"long path and many wildcards", everyone + "allow:/" + strings.Repeat("ab", 125_000) + "\n" + alternating(9_000, func(i int) string { return "/*" + binary(i, "ab", "a") })},
		{"a long Allow against the shared rules", everyone + repeat(9_000, "disallow:/a%d\n") + "user-agent:t\nallow:/" + strings.Repeat("*", 300_000) + "a"},
		{"many joined groups", everyone + repeat(500, "disallow:/a%d\n") + repeat(8_000, "user-agent:bingbot\nhost:a\nuser-agent:t%d\ndisallow:/\n")},
		{"many slips", everyone + repeat(20_000, "disallow:\u00A0a%d<br>\n")},
		{"many lost line ends", everyone + repeat(30_000, "disallow:/%d ")},
		{"names within names", namesWithinNames() + "disallow:/a\n"},
		{"a run that is reopened", repeat(12_000, "user-agent:t%d\nallow:/\nuser-agent:\n")},
		{"index pages within index pages", everyone + "allow:" + strings.Repeat("/index.html", 40_000) + "\nallow:/" + strings.Repeat("index.html$", 5_000)},
		{"wildcards past the size limit", everyone + strings.Repeat("#\n", 256_000) + alternating(20_000, func(i int) string { return "/*" + binary(i, "a", "b") })},
		{"many lines", strings.Repeat("\n", 512_000)},
		{"many records", strings.Repeat("a:\n", 170_000)},
	}
}

func BenchmarkAuditHostile(b *testing.B) {
	for _, file := range hostileFiles() {
		b.Run(file.name, func(b *testing.B) {
			b.ReportAllocs()
			undecided := 0
			for b.Loop() {
				undecided = countUndecided(engine.Audit([]byte(file.body)))
			}
			b.ReportMetric(float64(undecided), "undecided")
		})
	}
}

func countUndecided(a *engine.Analysis) (n int) {
	for _, r := range a.Rules {
		if r.Effect == engine.EffectUndecided {
			n++
		}
	}
	return n
}

func TestTokensThatShareAPolicyShareAProof(t *testing.T) {
	a := engine.Audit([]byte(repeat(10_000, "user-agent:t%d\n") + repeat(10_000, "disallow:/%d/\n")))
	if n := countUndecided(a); n != 0 || len(a.Access) != 10_000 || a.Access[9_999].Class != engine.ClassPartial {
		t.Errorf("%d rules undecided, %d tokens", n, len(a.Access))
	}
}

func TestLargeButOrdinaryFilesAreDecided(t *testing.T) {
	for name, rules := range map[string]string{
		"wildcards with one prefix": repeat(10_000, "Disallow: /*/catalogue/product-%d-details.html\n") + "Allow: /*/catalogue/",
		"one rule repeated":         strings.Repeat("allow:/\ndisallow:/\n", 26_000),
	} {
		if n := countUndecided(engine.Audit([]byte(everyone + rules))); n != 0 {
			t.Errorf("%s: %d rules are undecided", name, n)
		}
	}
}
