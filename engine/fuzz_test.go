package engine_test

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/robotscensus/robotscensus/engine"
	"github.com/robotscensus/robotscensus/engine/terms"
)

// fuzzSeeds are short, since a long input is slow to check and to shrink.
var fuzzSeeds = []string{
	everyone + "Disallow: /*.php$\nAllow: /blog/*/\nAllow: */a?b=%2f:\n",
	"\xEF\xBB\xBFUser-agent: a1\rUseragent: b\r\nDisallow: /é%\nAllow: /*2f\nUser-agent: a1\nAllow: /index.html\nSitemap: x",
	utf16LE(everyone + "Disallow: /robots.t*t$"),
	"\v\vllOw:",
	everyone + "Disalow admin/\nAllow：/a\nUser agent GPTBot\nBlock /b\nCrawl-delay: 99\nNoindex: /c",
	everyone + "Disallow: Disallow: a\nAllow: /a, /b\nDisallow: /c<br>\nAllow:\u00A0/d\nDisallow: /e#f",
	"<p>User-agent: *\\nDisallow: /a\n# by us User-agent: a Allow: /b Allow: /c\nHost: a.comAllow: /",
	"Allow: /x\n" + everyone + "Disallow: https://a.com/s\nDisallow: /s\nSitemap: https://a.coma.com/s\nSitemap: http://a.lan/1.xmlhttp://b",
	everyone + "Disallow: /js/\nDisallow: /[a-z]$/Ã©*\nAllow: /js/\nUser-agent: Bingbot\nCrawl-delay: 1\nUser-agent: GTPBot, b\nDisallow: /",
	"User-agent: Google bot\n\nUser-agent: anthropic-ai/1\nUser-agent: gPTBOT\nDisallow: /\nAllow: /%2b%2B\n" + everyone + "Disallow: *",
	"Content-Usage: ai=n\n" + everyone + "Content-Signal: /a ai-train=n\nAllow: /\nUser-agent: a\nAllow: /\n\nLicense: /l\n# No TDM.",
}

func fuzzBodies(f *testing.F, check func(body []byte) error) {
	for _, seed := range fuzzSeeds {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, body []byte) {
		if len(body) > 20_000 {
			t.Skip("the checks rewrite the body, which must stay within the parse limit")
		}
		if err := check(body); err != nil {
			t.Fatal(err)
		}
	})
}

func FuzzAudit(f *testing.F) { fuzzBodies(f, checkAudit) }

func checkAudit(body []byte) error {
	a := engine.Audit(body)
	if engine.IsHTML(body) && len(a.Groups) > 0 {
		return errors.New("a web page holds a group")
	}
	return checkEvidence(body, a)
}

// FuzzRewrites holds all that changes a file to its promises.
func FuzzRewrites(f *testing.F) { fuzzBodies(f, checkRewrites) }

func checkRewrites(body []byte) error {
	if _, err := engine.Apply(body, nil); err != nil {
		return nil //nolint:nilerr // damaged UTF-16 is rightly refused
	}
	_, tidied := checkTidy(body)
	return errors.Join(checkFixes(body), checkMending(body), tidied, checkMerge(body, "gptbot"), checkCopy(body), checkReservation(body), checkDiff(body, body[:len(body)/2]))
}

// checkFixes asks less than checkAdvice, since on a line of many faults one fix may uncover the next.
func checkFixes(body []byte) error {
	for _, a := range engine.Advise(body, engine.Agents()) {
		if a.Fix == nil {
			continue
		}
		fixed, err := engine.Apply(body, a.Fix.Edits)
		if err != nil {
			return err
		}
		if bytes.Equal(fixed, body) || a.Fix.Safe && !engine.Diff(body, fixed, engine.RFC9309).Equal() {
			return fmt.Errorf("the fix changes nothing, or is not safe: %+v, %+v", a, a.Fix)
		}
	}
	return nil
}

// checkMending mends until no slip is left, and tests that no refusal is lost on the way.
func checkMending(body []byte) error {
	for range 10 {
		var edits []engine.Edit
		for _, slip := range engine.Slips(body) {
			edits = append(edits, slip.Fix.Edits...)
		}
		mended, err := engine.Apply(body, edits)
		if err != nil || edits == nil {
			return err
		}
		if terms.Diff(terms.Read(body), terms.Read(mended)).LosesRefusal() {
			return fmt.Errorf("mending loses a refusal: %q", mended)
		}
		body = mended
	}
	return fmt.Errorf("mending never ends: %q", body)
}

// checkCopy gives a new crawler a rule of its own, and tests that all else stays as * has it.
func checkCopy(existing []byte) error {
	own := closing("newcomer", "/of-its-own/")
	g, err := engine.Generate(engine.Plan{Preset: engine.AllowAll, Paths: []engine.PathRule{own}, Existing: existing})
	if err != nil {
		return err
	}
	changes, _ := engine.PathChanges(existing, g.Body)
	if slices.ContainsFunc(changes, func(c engine.PathChange) bool { return c.Rule.Pattern != own.Pattern }) {
		return fmt.Errorf("the copy %q changes %+v", g.Body, changes)
	}
	return nil
}

// checkReservation reserves a use, and tests that this reaches every crawler and path, and closes nothing.
func checkReservation(existing []byte) error {
	g, err := engine.Generate(engine.Plan{Preset: engine.AllowAll, Reserve: []terms.Use{terms.Search}, Existing: existing})
	if err != nil {
		return err
	}
	if d := engine.Diff(existing, g.Body, engine.RFC9309); !d.Equal() {
		return fmt.Errorf("the reservation %q changes %+v", g.Body, d)
	}
	stated := terms.Read(g.Body)
	paths, _ := terms.Paths(stated)
	for _, token := range stated.Tokens() {
		for _, path := range paths {
			if !slices.ContainsFunc(stated.Tables(token), func(t *terms.Table) bool {
				s := t.Decide(path, terms.Search)
				return s != nil && s.Verdict == terms.Reserved
			}) {
				return fmt.Errorf("the reservation %q does not reach %s on %q", g.Body, token, path)
			}
		}
	}
	return nil
}

// checkDiff tests each change with the public matcher.
func checkDiff(old, updated []byte) error {
	for _, dialect := range slices.Concat([]engine.Dialect{engine.RFC9309, engine.Google}, engine.Libraries()) {
		before, after := engine.Parse(old, dialect), engine.Parse(updated, dialect)
		for _, c := range engine.Diff(old, updated, dialect).Changes {
			if before.For(c.Agent).Allowed(c.Path) == c.Allowed || after.For(c.Agent).Allowed(c.Path) != c.Allowed {
				return fmt.Errorf("no change in %s: %+v", dialect, c)
			}
		}
	}
	return nil
}
