package engine_test

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/robotscensus/robotscensus/engine"
)

func tokensByGroup(a *engine.Analysis) (groups []string) {
	for _, g := range a.Groups {
		groups = append(groups, "")
		for _, agent := range g.Agents {
			groups[len(groups)-1] += agent.Value + "\n"
		}
	}
	return groups
}

// checkTidy tidies a body, and tests the result by other means than Tidy's own proof.
func checkTidy(body []byte) (*engine.Tidied, error) {
	tidied, err := engine.Tidy(body, nil)
	if err != nil {
		return nil, err
	}
	before, after := engine.Audit(body), engine.Audit(tidied.Body)
	if !slices.Equal(tokensByGroup(before), tokensByGroup(after)) || !slices.Equal(before.Access, after.Access) {
		return nil, errors.New("the groups or their access changed")
	}
	if len(after.Rules) != len(before.Rules)-len(tidied.Removed) || len(after.Records) < len(before.Records) {
		return nil, errors.New("lines were lost")
	}
	if i := slices.IndexFunc(after.Rules, func(r engine.RuleProof) bool { return r.Effect != engine.EffectEffective }); i >= 0 {
		return nil, fmt.Errorf("%+v is left", after.Rules[i])
	}
	file, policies := engine.Parse(tidied.Body, engine.RFC9309), map[string]*engine.Policy{}
	for _, r := range before.Rules {
		if policies[r.WitnessAgent] == nil {
			policies[r.WitnessAgent] = file.For(r.WitnessAgent)
		}
		if r.Witness != "" && policies[r.WitnessAgent].Allowed(r.Witness) != (r.Kind == engine.Allow) {
			return nil, fmt.Errorf("the witness of %+v has another verdict", r)
		}
	}
	if again, err := engine.Tidy(tidied.Body, nil); err != nil || !bytes.Equal(again.Body, tidied.Body) {
		return nil, errors.Join(errors.New("tidying again changes it"), err)
	}
	return tidied, nil
}

func TestTidy(t *testing.T) {
	const padding = "# Padding: it keeps the lines below past the 500 KiB that crawlers read.\n"
	// These leave 15 bytes of the 500 KiB.
	nearlyFull := everyone + "#" + strings.Repeat("-", 512_000-len(everyone)-17) + "\n"
	tests := []struct{ name, body, want string }{
		{"nothing", "", ""},
		{"the first of two stays", everyone + "Disallow: /a # one\nDisallow: /a\nDisallow: /a", everyone + "Disallow: /a # one\n"},
		{"among very many wildcards", everyone + strings.Repeat(repeat(200, "Disallow: /*file%d$\n")+"Disallow: /*a\n", 2), everyone + repeat(200, "Disallow: /*file%d$\n") + "Disallow: /*a\n"},
		{"each covers the other", everyone + "Disallow: /a\nDisallow: /a*\n", everyone + "Disallow: /a\n"},
		{"one removal leads to another", everyone + "Allow: /a\nDisallow: /a\nDisallow: /b\n", everyone + "Disallow: /b\n"},
		{"a comment outlives its rule", everyone + "Disallow: /\n  Disallow: /a  # why\n", everyone + "Disallow: /\n  # why\n"},
		{"a group keeps a rule line", "User-agent: a\nAllow: / # all\nAllow: /b\n" + everyone + "Disallow: /", "User-agent: a\nDisallow: # all\n" + everyone + "Disallow: /"},
		{"an empty rule is one", everyone + "Allow: /\nAllow:\n", everyone + "Allow:\n"},
		{"one reader is enough", "User-agent: a\nDisallow: /\nUser-agent: a\nUser-agent: b\nDisallow: /x\n", "User-agent: a\nDisallow: /\nUser-agent: a\nUser-agent: b\nDisallow: /x\n"},
		{"other lines stay", "Disallow: /x\r\n" + everyone + "Crawl-delay: 1\rAllow: /\r\nwords\nSitemap: /é", "Disallow: /x\r\n" + everyone + "Crawl-delay: 1\rDisallow:\r\nwords\nSitemap: /é"},
		{"raw paths", everyone + "disallow :\t/é\xFF%7e| # é\n", everyone + "disallow :\t/%C3%A9%FF%7e| # é\n"},
		{"byte order mark", "\uFEFF" + everyone + "Allow: /\n", "\uFEFF" + everyone + "Disallow:\n"},
		{"UTF-16", utf16LE(everyone + "Disallow: /é\r\nDisallow: /éa # ü"), everyone + "Disallow: /%C3%A9\r\n# ü"},
		{"no room for escapes", nearlyFull + "Disallow: /é\n", nearlyFull + "Disallow: /é\n"},
		{"past the limit", nearlyFull + "Allow: /a/b/c\n\nA:\nDisallow: /", nearlyFull + "Disallow:\n\n" + padding + "A:\nDisallow: /"},
		{"UTF-16 past the limit", utf16LE(nearlyFull + "Disallow: /a\nDisallow: /b\n"), nearlyFull + "Disallow: /a\nDisallow: /b\n"},
		{"the limit parts CR from LF", nearlyFull + "Disallow: /abc\r\nAllow: /abcd", nearlyFull + "Disallow: /abc\r\nAllow: /abcd"},
		{"rules past the limit stay there", everyone + "Disallow: /a\n" + strings.Repeat("Disallow: /a\n", 39_382) + "Disallow: /\n", everyone + "Disallow: /a\n" + strings.Repeat(padding, 7014) + "Disallow: /\n"},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			tidied, err := checkTidy([]byte(tt.body))
			if err != nil {
				t.Fatal(err)
			}
			if got := string(tidied.Body); got != tt.want {
				t.Errorf("got %.300q, want %.300q", strings.TrimPrefix(got, nearlyFull), strings.TrimPrefix(tt.want, nearlyFull))
			}
		})
	}
}

func TestTidyKeepsEveryVerdict(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 2))
	for range 300 {
		body := []byte(strings.Join(randomLines(random), "\n"))
		tidied, err := checkTidy(body)
		if err != nil {
			t.Fatalf("%q: %v", body, err)
		}
		if changed := enumerateChanges(body, tidied.Body, engine.RFC9309); len(changed) > 0 {
			t.Fatalf("%q became %q: %v", body, tidied.Body, changed)
		}
	}
}
