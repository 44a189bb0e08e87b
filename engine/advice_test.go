package engine_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/robotscensus/robotscensus/engine"
)

// checkAdvice applies each fix alone, then all safe ones that tidy, then all slips.
// It counts the fixes, and the safe ones.
func checkAdvice(body []byte) (fixes, safe int, err error) {
	known := engine.Agents()
	tokens := engine.NewTokenCheck(known)
	findingsOf := func(body []byte) []engine.Finding {
		a := engine.Audit(body)
		var agents []engine.AgentLine
		for _, g := range a.Groups {
			agents = append(agents, g.Agents...)
		}
		return append(a.Findings, tokens.Findings(agents)...)
	}
	var tidies []engine.Edit
	for _, a := range engine.Advise(body, known) {
		if a.Fix == nil {
			continue
		}
		fixed, err := engine.Apply(body, a.Fix.Edits)
		if err != nil {
			return 0, 0, err
		}
		// The finding's line has moved if lines were added above it, and is gone if it was removed.
		edit, line := a.Fix.Edits[0], a.Line
		if edit.Line < line || a.Code == "rule_before_group" {
			line += len(edit.Replacement) - 1
		}
		isLeft := func(f engine.Finding) bool { return f.Code == a.Code && f.Line == line }
		if len(edit.Replacement) > 0 && slices.ContainsFunc(findingsOf(fixed), isLeft) {
			return 0, 0, fmt.Errorf("the fix leaves its finding: %+v, %+v", a, a.Fix)
		}
		if fixes++; a.Fix.Safe {
			safe++
			if d := engine.Diff(body, fixed, engine.RFC9309); !d.Equal() {
				return 0, 0, fmt.Errorf("a safe fix changes %+v: %+v", d, a)
			}
		}
		if a.Fix.Safe && (a.Code == "dead_rule" || a.Code == "trailing_star") {
			tidies = append(tidies, edit)
		}
	}
	if tidied, _ := engine.Apply(body, tidies); len(tidies) > 1 && !engine.Diff(body, tidied, engine.RFC9309).Equal() {
		return 0, 0, fmt.Errorf("the fixes that tidy together change verdicts: %+v", tidies)
	}
	var edits []engine.Edit
	for _, slip := range engine.Slips(body) {
		edits = append(edits, slip.Fix.Edits...)
	}
	if mended, _ := engine.Apply(body, edits); edits != nil && len(engine.Slips(mended)) > 0 {
		return 0, 0, fmt.Errorf("mending leaves %+v", engine.Slips(mended)[0])
	}
	return fixes, safe, nil
}

func TestEveryFixDoesWhatItSays(t *testing.T) {
	lines := []string{
		"User-agent: *", "User-agent: Googlebot", "User-agent: GPTBot/1", "User-agent: a, b", "User agent: c", "", "Crawl-delay: 1",
		"Allow: /", "Disallow: /", "Disallow:", "Disallow: /a", "Allow: /a*", "Allow: /*b", "Disallow: /ab$", "Disallow: /ab*",
		"Disallow: a", "Disalow /b", "Disallow: /a<br>", "Allow:\u00A0/b", "Disallow: /a Allow: /b", "Sitemap: https://a.example/a.xml",
	}
	random, all := rand.New(rand.NewPCG(17, 1)), 0
	for range 500 {
		var body []byte
		for range 2 + random.IntN(7) {
			body = append(body, lines[random.IntN(len(lines))]+"\n"...)
		}
		fixes, _, err := checkAdvice(body)
		if all += fixes; err != nil {
			t.Fatalf("%q: %v", body, err)
		}
	}
	if all < 500 {
		t.Errorf("only %d fixes were offered", all)
	}
}

func TestAuditNeverAdvisesARemovalThatItHasNotProved(t *testing.T) {
	body := "User-agent: Googlebot\nAllow: /\nAllow: /a*\n\nUser-agent: GPTBot\nDisallow: /\n"
	for _, f := range engine.Audit([]byte(body)).Findings {
		if strings.Contains(strings.ToLower(f.Message), "remove") || f.Line == 2 && !strings.Contains(f.Message, "empty Disallow") {
			t.Errorf("line %d: %s", f.Line, f.Message)
		}
	}
}

func TestApplyKeepsAllElse(t *testing.T) {
	inUTF16 := func(bigEndian bool, text string) string {
		var out []byte
		for _, unit := range utf16.Encode([]rune("\uFEFF" + text)) {
			if out = append(out, byte(unit), byte(unit>>8)); bigEndian {
				slices.Reverse(out[len(out)-2:])
			}
		}
		return string(out)
	}
	tests := []struct{ name, body, want string }{
		{"mixed line ends", "a\nb\r\nc\r", "a\nx\r\ny\r\nc\r"},
		{"no last line end", "a\rb", "a\rx\ry"},
		{"a mark and Latin-1", "\uFEFF\xE9\nb\n", "\uFEFF\xE9\nx\ny\n"},
		{"UTF-16LE", inUTF16(false, "é😀\r\nb\r\n"), inUTF16(false, "é😀\r\nx\r\ny\r\n")},
		{"UTF-16BE", inUTF16(true, "a\nb\n"), inUTF16(true, "a\nx\ny\n")},
		{"damaged UTF-16 is refused", inUTF16(true, "a\nb\n") + "\x00", ""},
		{"a line that is not there is refused", "a\n", ""},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			got, err := engine.Apply([]byte(tt.body), []engine.Edit{{Line: 2, Replacement: []string{"x", "y"}}})
			if string(got) != tt.want || (err != nil) != (tt.want == "") {
				t.Errorf("got %q, %v", got, err)
			}
		})
	}
}

func BenchmarkAdviseHostile(b *testing.B) {
	for _, file := range hostileFiles() {
		b.Run(file.name, func(b *testing.B) {
			for b.Loop() {
				engine.Advise([]byte(file.body), engine.Agents())
			}
		})
	}
}

func TestFixesThatTidyAreSafeBesideTheOthers(t *testing.T) {
	tests := []struct {
		name, rules string
		tidied      []int
	}{
		{"each star alone can go", "Disallow: /aa/\nAllow: /*b**\nAllow: /*b*\n", []int{3}},
		{"an exception to a slip", "Disallow: a/\nAllow: /a/b\nAllow: /c\n", []int{4}},
		{"one fix for a line", "Disallow: /a/\nDisallow: /a/b*\n", []int{3}},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			var tidied []int
			for _, a := range engine.Advise([]byte("User-agent: *\n"+tt.rules), nil) {
				if a.Fix != nil && a.Fix.Safe {
					tidied = append(tidied, a.Line)
				}
			}
			if !slices.Equal(tidied, tt.tidied) {
				t.Errorf("safe fixes on lines %v, want %v", tidied, tt.tidied)
			}
		})
	}
}

func TestACommentIsNeverMendedIntoABlockOfAll(t *testing.T) {
	body := []byte("# To ban all spiders use User-agent: * Disallow: /\n")
	if slips := engine.Slips(body); slips != nil {
		t.Errorf("mended: %+v", slips)
	}
}

func TestTidyKeepsWhatAMendedSlipWillNeed(t *testing.T) {
	const needed = "User-agent: *\nDisallow: a/\nAllow: /a/b\nDisallow: /c\n"
	body := []byte(needed + "Disallow: /c/d\n")
	if tidied, err := engine.Tidy(body, engine.Slips(body)); err != nil || string(tidied.Body) != needed {
		t.Errorf("got %+v, %v", tidied, err)
	}
}
