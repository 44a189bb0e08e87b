package engine

import (
	"fmt"
	"slices"
	"strings"

	"github.com/robotscensus/robotscensus/engine/internal/parse"
	"github.com/robotscensus/robotscensus/engine/internal/scan"
	"github.com/robotscensus/robotscensus/engine/internal/template"
)

// checkSitemaps refuses a new file that keeps a crawler from a sitemap while it
// lets it into the site, unless the old file did so too. It lists the sitemaps
// of a site that lets nobody in.
func checkSitemaps(old, updated []byte) (unread []string, err error) {
	before, after, analysis := Parse(old, RFC9309), Parse(updated, RFC9309), Audit(updated)
	closed := !slices.ContainsFunc(analysis.Stances, func(s Stance) bool { return s != StanceBlocked })
	for _, name := range []string{parse.Wildcard, "Googlebot", "Bingbot"} {
		stance, _ := analysis.Stance(FindAgent(nil, name))
		closed = closed && stance == StanceBlocked
		was, is := before.For(name), after.For(name)
		for _, r := range analysis.Records {
			if r.Key != "sitemap" || stance == StanceBlocked {
				continue
			}
			isNew := was.Allowed(r.Value) || !strings.Contains(before.parsed.Text.Content, r.Value)
			if d := is.Decide(r.Value); !d.Allowed && isNew {
				return nil, fmt.Errorf("the rule %q would keep %s from the file's own sitemap %q; narrow it, or allow the sitemap's path", "Disallow: "+d.Rule.Pattern, name, r.Value)
			}
		}
	}
	for _, r := range analysis.Records {
		if closed && r.Key == "sitemap" {
			unread = append(unread, r.Value)
		}
	}
	return unread, nil
}

func managedBlock(body []byte) string {
	lines := scan.Lines(scan.Decode(body, scan.Strict).Content, scan.Strict)
	start, end := template.ManagedBlock(lines)
	var text strings.Builder
	for _, line := range lines[start:end] {
		text.WriteString(line.Raw + "\n")
	}
	return text.String()
}
