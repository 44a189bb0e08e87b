package finding_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/robotscensus/robotscensus/engine"
)

func TestSoundFilesHaveNoDefect(t *testing.T) {
	const shared = "Disallow: /cart/\nDisallow: /*?sort=\nAllow: /cart/help$\n"
	var everyAI strings.Builder
	for _, a := range engine.Agents() {
		if a.AI {
			fmt.Fprintf(&everyAI, "# %s\nUser-agent: %s\n\n", a.Operator, a.Name)
		}
	}
	for name, body := range map[string]string{
		"WordPress":             all + "Disallow: /wp-admin/\nAllow: /wp-admin/admin-ajax.php\n\nSitemap: https://example.com/wp-sitemap.xml\n",
		"open to all":           all + "Disallow:\n",
		"AI blocked by name":    "User-agent: GPTBot\nUser-agent: CCBot\nDisallow: /\n\nUser-agent: Googlebot\n" + shared + "\n" + all + shared,
		"every AI crawler":      everyAI.String() + "Disallow: /\n\n" + all + shared,
		"signals and a licence": "License: https://example.com/license.xml\n" + all + "Content-Signal: search=yes, ai-train=no\nCrawl-delay: 2\nAllow: /\n",
	} {
		t.Run(name, func(t *testing.T) {
			for _, body := range []string{body, "\uFEFF" + strings.ReplaceAll(body, "\n", " \r\n"), strings.ReplaceAll(body, "\n", "\r\r\n")} {
				for _, f := range findingsIn(body) {
					if f.Class == engine.FindingSyntax || f.Class == engine.FindingLikelyMistake {
						t.Errorf("%+v in %q", f, body)
					}
				}
			}
		})
	}
}

func TestAPageHasNoFindingsOfItsLines(t *testing.T) {
	if found := findingsIn("<html>\n<p style=\"color: red\">\n"); len(found) > 0 {
		t.Errorf("found %v", found)
	}
}

func TestStrayLinesAreListedUpToALimit(t *testing.T) {
	found := slices.DeleteFunc(findingsIn(all+strings.Repeat("x\n", 500)), func(f engine.Finding) bool { return f.Code != "missing_colon" })
	if len(found) != 100 || !strings.HasSuffix(found[99].Message, "are not listed.") {
		t.Errorf("found %d, the last %v", len(found), found[len(found)-1])
	}
}

// The long text is made from a short one, since the fuzzer spends its time on shrinking a long input.
func FuzzMessagesAreShortPrintableText(f *testing.F) {
	for _, text := range []string{"\x00\x1b[2J\xff", "é", "[a-z]\u202e", "%", "a, ", "http://", "/ /", "Ã©$", "(a|\x07)", "<br>", `\n`, "\u00A0", "Allow: ", "#User-agent:"} {
		for _, place := range []string{"@", "@:", "User-agent: a@\nDisallow: /b", "Crawl-delay:@", "Disallow: /@", "Allow: @", "Sitemap:@", "Content-Usage: ai=n @"} {
			f.Add(place, text)
		}
	}
	const longest = 1200
	f.Fuzz(func(t *testing.T, place, text string) {
		body := all + strings.Replace(place, "@", strings.Repeat(text, 1+longest/max(len(text), 1)), 1)
		found := findingsIn(body)
		for _, a := range engine.Advise([]byte(body), engine.Agents()) {
			found = append(found, a.Finding)
		}
		for _, f := range found {
			unprintable := strings.ContainsFunc(f.Message, func(r rune) bool { return !unicode.IsPrint(r) })
			if len(f.Message) > longest || unprintable || !utf8.ValidString(f.Message) {
				t.Errorf("%s: %q", f.Code, f.Message)
			}
		}
		if !slices.IsSortedFunc(engine.Audit([]byte(body)).Findings, func(a, b engine.Finding) int { return a.Line - b.Line }) {
			t.Error("the findings are not ordered by line")
		}
	})
}
